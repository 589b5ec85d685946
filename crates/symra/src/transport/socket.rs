//! A non-blocking socket that a forked child lets go of, and the ways to wait for it.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::net::{
    AddressFamily, SocketFlags, SocketType, bind, connect, getpeername, getsockname, socket_with, sockopt,
};

use super::Address;
use crate::limits::{no_port_left, of_descriptors};
use crate::process::{Event, Hook};

/// After so long, a host counts as silent.
pub(crate) const LONGEST_OUTAGE: Duration = Duration::from_secs(8);

/// How long to wait for a socket. Giving up is the error `TimedOut`.
pub(super) enum Patience<'a> {
    Until(Instant),
    While(&'a mut dyn FnMut() -> bool),
}

impl Patience<'_> {
    /// How long to sleep before asking again.
    fn nap(&mut self) -> Option<Duration> {
        match self {
            Self::Until(deadline) => deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero()),
            Self::While(go_on) => go_on().then_some(Duration::from_millis(100)),
        }
    }
}

pub(crate) struct Socket {
    _hook: Hook,
    fd: OwnedFd,
}

impl Socket {
    pub(super) const FLAGS: SocketFlags = SocketFlags::CLOEXEC.union(SocketFlags::NONBLOCK);

    fn unix() -> io::Result<Self> {
        Ok(socket_with(AddressFamily::UNIX, SocketType::SEQPACKET, Self::FLAGS, None).map_err(of_descriptors)?.into())
    }

    fn tcp(at: SocketAddr) -> io::Result<Self> {
        let family = if at.is_ipv4() { AddressFamily::INET } else { AddressFamily::INET6 };
        let socket = Self::from(socket_with(family, SocketType::STREAM, Self::FLAGS, None).map_err(of_descriptors)?);
        // An accepted socket inherits both. The second lets a port serve again while old connections linger.
        sockopt::set_tcp_nodelay(&socket, true)?;
        sockopt::set_socket_reuseaddr(&socket, true)?;
        Ok(socket)
    }

    /// Takes the address, without listening yet. A wildcard IP stands for IPv4 and, if the host has it, IPv6.
    pub(crate) fn bind(address: &Address) -> io::Result<Self> {
        let bind_tcp = |at: SocketAddr| -> io::Result<Self> {
            let socket = Self::tcp(at)?;
            if at.ip() == Ipv6Addr::UNSPECIFIED {
                sockopt::set_ipv6_v6only(&socket, false)?;
            }
            bind(&socket, &at).map_err(|error| address.explain(error))?;
            Ok(socket)
        };
        match address.tcp {
            Some(at) if at.ip().is_unspecified() => match bind_tcp((Ipv6Addr::UNSPECIFIED, at.port()).into()) {
                Err(error) if error.kind() != ErrorKind::AddrInUse => {
                    bind_tcp((Ipv4Addr::UNSPECIFIED, at.port()).into())
                }
                bound => bound,
            },
            Some(at) => bind_tcp(at),
            None => {
                let socket = Self::unix()?;
                bind(&socket, &address.unix()?)?;
                Ok(socket)
            }
        }
    }

    pub(super) fn connect(address: &Address, patience: &mut Patience) -> io::Result<Self> {
        let Some(at) = address.tcp else {
            let socket = Self::unix()?;
            connect(&socket, &address.unix()?)?;
            return Ok(socket);
        };
        let socket = Self::tcp(at)?;
        // Asked again, `connect` tells how the first attempt went.
        socket
            .when_ready(PollFlags::OUT, patience, || match connect(&socket, &at) {
                Err(Errno::INPROGRESS | Errno::ALREADY) => Err(Errno::AGAIN),
                Err(Errno::ISCONN) => Ok(()),
                outcome => outcome,
            })
            // A host that has no IP to call from gives the same error.
            .map_err(|error| {
                if error.kind() == ErrorKind::AddrNotAvailable && has_ip_for(at) { no_port_left() } else { error }
            })?;
        // Where nobody listens, the kernel may pick the port that is called as the caller's own.
        if socket.local() == socket.peer() {
            return Err(ErrorKind::ConnectionRefused.into());
        }
        Ok(socket)
    }

    /// Has a TCP connection fail once its other host has been silent for the longest outage. That host's kernel
    /// answers the probes even while its process is stopped.
    pub(crate) fn keep_alive(&self) -> io::Result<()> {
        const IDLE: Duration = Duration::from_secs(2);
        sockopt::set_socket_keepalive(self, true)?;
        sockopt::set_tcp_keepidle(self, IDLE)?;
        sockopt::set_tcp_keepintvl(self, Duration::from_secs(1))?;
        Ok(sockopt::set_tcp_keepcnt(self, (LONGEST_OUTAGE - IDLE).as_secs() as u32)?)
    }

    /// The same also while it has bytes to send, which suits only a connection that never fills its peer's buffer.
    pub(crate) fn keep_alive_strictly(&self) -> io::Result<()> {
        self.keep_alive().and_then(|()| Ok(sockopt::set_tcp_user_timeout(self, LONGEST_OUTAGE.as_millis() as u32)?))
    }

    /// This end, if the socket is TCP.
    pub(crate) fn local(&self) -> Option<SocketAddr> {
        getsockname(self).ok()?.try_into().ok().map(canonical)
    }

    /// The other end, if the socket is TCP and still connected.
    pub(crate) fn peer(&self) -> Option<SocketAddr> {
        getpeername(self).ok()??.try_into().ok().map(canonical)
    }

    /// Whether it is ready in this way now, or has ended.
    pub(crate) fn shows(&self, ready: PollFlags) -> bool {
        poll(&mut [PollFd::new(self, ready)], Some(&Default::default())) == Ok(1)
    }

    pub(super) fn when_ready<T>(
        &self,
        ready: PollFlags,
        patience: &mut Patience,
        mut attempt: impl FnMut() -> rustix::io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match attempt() {
                Err(Errno::AGAIN) => {
                    let nap = patience.nap().ok_or(ErrorKind::TimedOut)?;
                    match poll(&mut [PollFd::new(self, ready)], nap.try_into().ok().as_ref()) {
                        Ok(_) | Err(Errno::INTR) => {}
                        Err(error) => return Err(error.into()),
                    }
                }
                done => return Ok(done?),
            }
        }
    }
}

/// Sends nothing.
fn has_ip_for(peer: SocketAddr) -> bool {
    let any = if peer.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" };
    UdpSocket::bind(any).and_then(|socket| socket.connect(peer)).is_ok()
}

/// A dual-stack socket shows IPv4 addresses in IPv6's form, which a host without IPv6 could not call.
fn canonical(at: SocketAddr) -> SocketAddr {
    (at.ip().to_canonical(), at.port()).into()
}

impl From<OwnedFd> for Socket {
    fn from(fd: OwnedFd) -> Self {
        let raw = fd.as_raw_fd();
        // Replaced and not closed, since the child's copy of this value still owns the number.
        // SAFETY: the hook is dropped before `fd`, so `raw` is ours.
        let let_go = move || unsafe {
            let stand_in = libc::eventfd(0, libc::EFD_CLOEXEC);
            libc::dup3(stand_in, raw, libc::O_CLOEXEC);
            libc::close(stand_in);
        };
        Self { _hook: Hook::new(Event::Forked, let_go), fd }
    }
}

impl AsFd for Socket {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.fd.as_fd()
    }
}

/// Repeats a call while there is no route, which an interface that is down for a moment causes too, or while
/// the listener has more callers than it holds.
pub(crate) fn through_outage<T>(
    patience: Duration,
    go_on: &mut dyn FnMut() -> bool,
    mut call: impl FnMut(&mut dyn FnMut() -> bool) -> io::Result<T>,
) -> io::Result<T> {
    use io::ErrorKind::{ConnectionReset, HostUnreachable, NetworkDown, NetworkUnreachable, UnexpectedEof};
    let start = Instant::now();
    loop {
        let outcome = call(go_on);
        let may_pass = matches!(
            outcome.as_ref().map_err(io::Error::kind),
            Err(HostUnreachable | NetworkDown | NetworkUnreachable | UnexpectedEof | ConnectionReset)
        );
        if !may_pass || start.elapsed() >= patience || !go_on() {
            return outcome;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}
