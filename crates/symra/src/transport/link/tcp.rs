//! A link's bytes over a TCP socket.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::sync::Arc;
use std::time::Duration;

use rustix::net::sockopt;

use super::pipes::{Pipe, Pipes};
use super::{Manner, Span, Wire};
use crate::transport::Socket;

/// From here on lending saves more than the round trip costs that frees the pages: within a host, and beyond.
pub(super) const LEND_NEAR: usize = 32 << 10;
const LEND_FAR: usize = 1 << 20;

pub(super) struct Tcp {
    /// The halves of a pair share it.
    socket: Arc<Socket>,
    pipes: Arc<Pipes>,
    /// Holds the first of the bytes that the last `send` did not take.
    pipe: Option<Pipe>,
    lends_from: usize,
}

impl Tcp {
    /// The traffic class becomes the DSCP.
    pub(super) fn new(socket: Socket, traffic_class: u8, pipes: Arc<Pipes>) -> io::Result<Self> {
        // An IPv6 socket may carry either version.
        let _ = sockopt::set_ipv6_tclass(&socket, traffic_class.into());
        sockopt::set_ip_tos(&socket, traffic_class)?;
        let is_near = socket.local().map(|at| at.ip()) == socket.peer().map(|at| at.ip());
        if is_near {
            // Nothing within a host is congested, and BBR's pacing would only hold packets back.
            let _ = sockopt::set_tcp_congestion(&socket, "reno");
        }
        Ok(Self { socket: socket.into(), pipes, pipe: None, lends_from: if is_near { LEND_NEAR } else { LEND_FAR } })
    }

    /// The same connection again, for frames that go the other way. Neither lends, since neither can carry answers.
    pub(super) fn both_ways(&mut self) -> Self {
        self.lends_from = usize::MAX;
        Self { socket: self.socket.clone(), pipes: self.pipes.clone(), pipe: None, lends_from: usize::MAX }
    }

    /// `None` if the bytes must be copied after all.
    ///
    /// # Safety
    /// As for [`Wire::send`].
    unsafe fn lend(&mut self, spans: &[Span], more: bool) -> Option<io::Result<usize>> {
        let mut pipe = self.pipe.take().or_else(|| self.pipes.take())?;
        if pipe.is_empty() {
            // SAFETY: the caller's promise.
            unsafe { pipe.fill(spans) };
        }
        let sent = (!pipe.is_empty()).then(|| or_nothing(pipe.pour(self.socket.as_fd(), more)));
        if pipe.is_empty() {
            self.pipes.give_back(pipe)
        } else {
            self.pipe = Some(pipe)
        }
        sent
    }
}

fn message(spans: &[Span]) -> libc::msghdr {
    // SAFETY: zeros ask for no address and no control data.
    libc::msghdr { msg_iov: spans.as_ptr().cast_mut().cast(), msg_iovlen: spans.len(), ..unsafe { std::mem::zeroed() } }
}

fn moved(result: isize) -> io::Result<usize> {
    or_nothing(usize::try_from(result).map_err(|_| io::Error::last_os_error()))
}

fn or_nothing(moved: io::Result<usize>) -> io::Result<usize> {
    match moved {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(0),
        other => other,
    }
}

impl Wire for Tcp {
    unsafe fn send(&mut self, spans: &[Span], Manner { lend, more }: Manner) -> io::Result<usize> {
        // SAFETY: the caller's promise.
        if let Some(sent) = (lend || self.pipe.is_some()).then(|| unsafe { self.lend(spans, more) }).flatten() {
            return sent;
        }
        let (fd, flags) = (self.as_fd().as_raw_fd(), libc::MSG_NOSIGNAL | if more { libc::MSG_MORE } else { 0 });
        // SAFETY: the caller's promise.
        moved(unsafe {
            match spans {
                [one] => libc::send(fd, one.start as _, one.len, flags),
                _ => libc::sendmsg(fd, &message(spans), flags),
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

    fn lends_from(&self) -> usize {
        self.lends_from
    }

    fn abandon(&mut self) {
        let _ = sockopt::set_socket_linger(&self.socket, Some(Duration::ZERO));
    }
}

impl AsFd for Tcp {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Tcp {
    fn drop(&mut self) {
        self.pipe.take().into_iter().for_each(|pipe| self.pipes.give_back(pipe));
    }
}
