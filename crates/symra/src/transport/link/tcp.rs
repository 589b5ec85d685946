//! A link's bytes over a TCP socket.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::time::Duration;

use rustix::net::sockopt;

use super::{Span, Wire};
use crate::transport::Socket;

pub(super) struct Tcp(Socket);

impl Tcp {
    /// The traffic class becomes the DSCP.
    pub(super) fn new(socket: Socket, traffic_class: u8) -> io::Result<Self> {
        // The peer's kernel answers these probes even while its process is stopped, so only a silent
        // host fails them, after ten seconds.
        sockopt::set_socket_keepalive(&socket, true)?;
        sockopt::set_tcp_keepidle(&socket, Duration::from_secs(4))?;
        sockopt::set_tcp_keepintvl(&socket, Duration::from_secs(1))?;
        sockopt::set_tcp_keepcnt(&socket, 6)?;
        // An IPv6 socket may carry either version.
        let _ = sockopt::set_ipv6_tclass(&socket, traffic_class.into());
        sockopt::set_ip_tos(&socket, traffic_class)?;
        Ok(Self(socket))
    }
}

fn message(spans: &[Span]) -> libc::msghdr {
    // SAFETY: zeros ask for no address and no control data.
    libc::msghdr { msg_iov: spans.as_ptr().cast_mut().cast(), msg_iovlen: spans.len(), ..unsafe { std::mem::zeroed() } }
}

fn moved(result: isize) -> io::Result<usize> {
    match usize::try_from(result).map_err(|_| io::Error::last_os_error()) {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(0),
        other => other,
    }
}

impl Wire for Tcp {
    unsafe fn send(&mut self, spans: &[Span]) -> io::Result<usize> {
        let fd = self.as_fd().as_raw_fd();
        // SAFETY: the caller's promise.
        moved(unsafe {
            match spans {
                [one] => libc::send(fd, one.start as _, one.len, libc::MSG_NOSIGNAL),
                _ => libc::sendmsg(fd, &message(spans), libc::MSG_NOSIGNAL),
            }
        })
    }

    unsafe fn receive(&mut self, spans: &[Span]) -> io::Result<usize> {
        let fd = self.as_fd().as_raw_fd();
        // SAFETY: the caller's promise.
        let result = unsafe {
            match spans {
                [one] => libc::recv(fd, one.start as _, one.len, 0),
                _ => libc::recvmsg(fd, &mut message(spans), 0),
            }
        };
        if result == 0 { Err(io::Error::new(ErrorKind::UnexpectedEof, "it hung up")) } else { moved(result) }
    }
}

impl AsFd for Tcp {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
