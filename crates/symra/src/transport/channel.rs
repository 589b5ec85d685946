//! An authenticated connection for control messages and file descriptors between processes of one host.
//!
//! It is an abstract Unix socket, which leaves no file behind but which any user can reach. So both
//! sides prove a secret in a Noise handshake, and every message is sealed with the resulting keys.

use std::io::{self, ErrorKind, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, ReturnFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketAddrUnix, SocketFlags, SocketType, connect, recvmsg, sendmsg, socket_with,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use snow::{HandshakeState, TransportState};

use crate::error::{Doing, Result};
use crate::process::{Event, Hook};

/// The longest message, sealed. Longer ones are cut off by the kernel and then fail to open.
const MAX_MESSAGE: usize = 16 << 10;

pub(crate) fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).doing("draw a secret")?;
    Ok(bytes)
}

/// Where a listener is, and the secret that it asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Address {
    name: [u8; 16],
    secret: [u8; 32],
}

impl Address {
    pub(crate) fn random() -> Result<Self> {
        Ok(Self { name: random()?, secret: random()? })
    }

    pub(super) fn socket_address(&self) -> io::Result<SocketAddrUnix> {
        Ok(SocketAddrUnix::new_abstract_name(format!("symra-{}", hex::encode(self.name)).as_bytes())?)
    }

    fn noise(&self) -> Result<snow::Builder<'_>, snow::Error> {
        snow::Builder::new("Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s".parse()?).prologue(&self.name)?.psk(0, &self.secret)
    }
}

/// A non-blocking socket that keeps message boundaries, and that a forked child lets go of.
pub(super) struct Socket {
    _hook: Hook,
    fd: OwnedFd,
}

impl Socket {
    pub(super) const FLAGS: SocketFlags = SocketFlags::CLOEXEC.union(SocketFlags::NONBLOCK);

    pub(super) fn new() -> io::Result<Self> {
        Ok(socket_with(AddressFamily::UNIX, SocketType::SEQPACKET, Self::FLAGS, None)?.into())
    }

    fn send(&self, bytes: &[u8], file: Option<BorrowedFd>, deadline: Instant) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if file.is_some() {
            control.push(SendAncillaryMessage::ScmRights(file.as_slice()));
        }
        let send = || sendmsg(self, &[IoSlice::new(bytes)], &mut control, SendFlags::NOSIGNAL);
        self.when_ready(PollFlags::OUT, deadline, send).map(drop)
    }

    /// The inner error says that a message came, but this process had no descriptor left for its file.
    fn receive(&self, deadline: Instant) -> io::Result<(Vec<u8>, io::Result<Option<OwnedFd>>)> {
        let mut bytes = vec![0; MAX_MESSAGE];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let receive = || recvmsg(self, &mut [IoSliceMut::new(&mut bytes)], &mut control, RecvFlags::CMSG_CLOEXEC);
        let received = self.when_ready(PollFlags::IN, deadline, receive)?;
        if received.bytes == 0 {
            return Err(io::Error::new(ErrorKind::UnexpectedEof, "the other side hung up"));
        }
        bytes.truncate(received.bytes);
        if received.flags.contains(ReturnFlags::CTRUNC) {
            return Ok((bytes, Err(Errno::MFILE.into())));
        }
        let file = control.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut files) => files.next(),
            _ => None,
        });
        Ok((bytes, Ok(file)))
    }

    fn when_ready<T>(
        &self,
        ready: PollFlags,
        deadline: Instant,
        mut attempt: impl FnMut() -> rustix::io::Result<T>,
    ) -> io::Result<T> {
        let left = || deadline.saturating_duration_since(Instant::now());
        loop {
            match attempt() {
                Err(Errno::AGAIN) if left().is_zero() => return Err(ErrorKind::TimedOut.into()),
                Err(Errno::AGAIN) => {
                    retry_on_intr(|| poll(&mut [PollFd::new(self, ready)], left().try_into().ok().as_ref()))?;
                }
                done => return Ok(done?),
            }
        }
    }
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

pub(crate) struct Channel {
    socket: Socket,
    noise: TransportState,
}

impl Channel {
    /// Fails with `ConnectionRefused` if nobody listens, and with `WouldBlock` if the listener is swamped.
    pub(crate) fn connect(address: &Address, deadline: Instant) -> io::Result<Self> {
        let socket = Socket::new()?;
        connect(&socket, &address.socket_address()?)?;
        let mut noise = address.noise().and_then(snow::Builder::build_initiator).map_err(invalid)?;
        write_handshake(&mut noise, &socket, deadline)?;
        read_handshake(&mut noise, &socket, deadline)?;
        Ok(Self { socket, noise: noise.into_transport_mode().map_err(invalid)? })
    }

    /// Answers the handshake that waits on an accepted socket.
    pub(super) fn answer(socket: Socket, address: &Address) -> io::Result<Self> {
        let mut noise = address.noise().and_then(snow::Builder::build_responder).map_err(invalid)?;
        read_handshake(&mut noise, &socket, Instant::now())?;
        write_handshake(&mut noise, &socket, Instant::now())?;
        Ok(Self { socket, noise: noise.into_transport_mode().map_err(invalid)? })
    }

    pub(crate) fn send(
        &mut self,
        message: &impl Serialize,
        file: Option<BorrowedFd>,
        deadline: Instant,
    ) -> io::Result<()> {
        let mut sealed = vec![0; MAX_MESSAGE];
        let plain = postcard::to_stdvec(message).map_err(invalid)?;
        let len = self.noise.write_message(&plain, &mut sealed).map_err(invalid)?;
        self.socket.send(&sealed[..len], file, deadline)
    }

    pub(crate) fn receive<M: DeserializeOwned>(&mut self, deadline: Instant) -> io::Result<(M, Option<OwnedFd>)> {
        let (sealed, file) = self.socket.receive(deadline)?;
        let mut plain = vec![0; sealed.len()];
        // Even if its file was lost: messages are counted, and skipping one would spoil all that follow.
        let len = self.noise.read_message(&sealed, &mut plain).map_err(invalid)?;
        Ok((postcard::from_bytes(&plain[..len]).map_err(invalid)?, file?))
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

fn write_handshake(noise: &mut HandshakeState, socket: &Socket, deadline: Instant) -> io::Result<()> {
    let mut message = [0; 128];
    let len = noise.write_message(&[], &mut message).map_err(invalid)?;
    socket.send(&message[..len], None, deadline)
}

fn read_handshake(noise: &mut HandshakeState, socket: &Socket, deadline: Instant) -> io::Result<()> {
    noise.read_message(&socket.receive(deadline)?.0, &mut []).map(drop).map_err(invalid)
}

fn invalid(error: impl std::fmt::Display) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, error.to_string())
}
