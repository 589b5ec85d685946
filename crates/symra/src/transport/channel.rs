//! An authenticated connection for control messages and, within a host, file descriptors.
//!
//! Any user can reach an abstract Unix socket or a TCP port. So both sides prove a secret in a Noise
//! handshake, and every message is sealed with the resulting keys.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;
use snow::{HandshakeState, TransportState};

use super::frames::Frames;
use super::socket::Patience;
use super::{Address, Socket};
use crate::limits;

/// The longest message, sealed.
const MAX_MESSAGE: usize = 16 << 10;
/// What sealing adds.
const TAG: usize = 16;
/// The length of both messages of the handshake, and so the most that a stranger can make us hold.
pub(super) const HANDSHAKE: usize = 48;
/// In place of the handshake's answer, before the listener's limit of open files.
const IS_FULL: &[u8] = b"symra is full";

/// The file that came with a message. The error says that this process had no descriptor left for it.
pub(crate) type Enclosure = io::Result<Option<OwnedFd>>;

pub(crate) struct Channel {
    frames: Frames,
    noise: TransportState,
}

impl Channel {
    /// Fails with `ConnectionRefused` if nobody listens, `WouldBlock` if a local listener is swamped,
    /// `PermissionDenied` if the listener has another secret, `InvalidData` if it is another's, and with one of
    /// [`limits`] if either side has reached it.
    pub(crate) fn connect(address: &Address, deadline: Instant) -> io::Result<Self> {
        Self::call(address, &mut Patience::Until(deadline))
    }

    /// Without a deadline: asks `go_on` before each sleep of at most 100 ms, and else fails with `TimedOut`.
    pub(crate) fn connect_while(address: &Address, go_on: &mut dyn FnMut() -> bool) -> io::Result<Self> {
        Self::call(address, &mut Patience::While(go_on))
    }

    fn call(address: &Address, patience: &mut Patience) -> io::Result<Self> {
        let mut frames = Frames::new(Socket::connect(address, patience)?, address);
        let mut noise = address.noise().and_then(snow::Builder::build_initiator).map_err(invalid)?;
        // A listener that is full answers and hangs up without hearing this.
        let written = write_handshake(&mut noise, &frames, patience);
        let (answer, _) = frames.receive(HANDSHAKE, patience).map_err(|error| written.err().unwrap_or(error))?;
        if let Some(limit) = answer.strip_prefix(IS_FULL).and_then(|limit| limit.try_into().ok()) {
            return Err(limits::no_descriptor_left("the process that was called", u64::from_le_bytes(limit)));
        } else if answer == address.name {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the other side has another secret"));
        }
        noise.read_message(&answer, &mut []).map_err(|_| invalid("another job or program listens there"))?;
        Ok(Self { frames, noise: noise.into_transport_mode().map_err(invalid)? })
    }

    /// Answers a caller's first message, without waiting. One without the secret is told the listener's name.
    pub(super) fn answer(frames: Frames, first: &[u8], address: &Address) -> io::Result<Self> {
        let at_once = &mut Patience::Until(Instant::now());
        let mut noise = address.noise().and_then(snow::Builder::build_responder).map_err(invalid)?;
        if noise.read_message(first, &mut []).is_err() {
            frames.send(&address.name, None, at_once)?;
            return Err(ErrorKind::PermissionDenied.into());
        }
        write_handshake(&mut noise, &frames, at_once)?;
        Ok(Self { frames, noise: noise.into_transport_mode().map_err(invalid)? })
    }

    /// Tells a caller that this process has no descriptor for it.
    pub(super) fn turn_away(caller: Frames) {
        let words = [IS_FULL, &limits::open_files().to_le_bytes()].concat();
        let _ = caller.send(&words, None, &mut Patience::Until(Instant::now()));
    }

    pub(crate) fn send(
        &mut self,
        message: &impl Serialize,
        file: Option<BorrowedFd>,
        deadline: Instant,
    ) -> io::Result<()> {
        self.send_plain(&postcard::to_stdvec(message).map_err(invalid)?, file, deadline)
    }

    pub(crate) fn send_plain(&mut self, plain: &[u8], file: Option<BorrowedFd>, deadline: Instant) -> io::Result<()> {
        let mut sealed = vec![0; MAX_MESSAGE.min(plain.len() + TAG)];
        let len = self.noise.write_message(plain, &mut sealed).map_err(invalid)?;
        self.frames.send(&sealed[..len], file, &mut Patience::Until(deadline))
    }

    /// After `TimedOut` it can be called again.
    pub(crate) fn receive<M: DeserializeOwned>(&mut self, deadline: Instant) -> io::Result<(M, Enclosure)> {
        self.open_next(&mut Patience::Until(deadline))
    }

    /// Waits as [`connect_while`](Self::connect_while) does.
    pub(crate) fn receive_while<M: DeserializeOwned>(
        &mut self,
        go_on: &mut dyn FnMut() -> bool,
    ) -> io::Result<(M, Enclosure)> {
        self.open_next(&mut Patience::While(go_on))
    }

    fn open_next<M: DeserializeOwned>(&mut self, patience: &mut Patience) -> io::Result<(M, Enclosure)> {
        let (plain, file) = self.receive_plain(patience)?;
        Ok((postcard::from_bytes(&plain).map_err(invalid)?, file))
    }

    pub(super) fn receive_plain(&mut self, patience: &mut Patience) -> io::Result<(Vec<u8>, Enclosure)> {
        let (sealed, file) = self.frames.receive(MAX_MESSAGE, patience)?;
        let mut plain = vec![0; sealed.len()];
        // Even if its file was lost: messages are counted, and skipping one would spoil all that follow.
        let len = self.noise.read_message(&sealed, &mut plain).map_err(invalid)?;
        plain.truncate(len);
        Ok((plain, file))
    }

    /// Whether the other side is on this host, and can be passed files.
    pub(crate) fn is_local(&self) -> bool {
        self.socket().local().is_none()
    }

    pub(crate) fn socket(&self) -> &Socket {
        &self.frames.socket
    }

    /// The bare connection. No byte that follows the last message has been read.
    pub(crate) fn into_socket(self) -> Socket {
        self.frames.socket
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket().as_fd()
    }
}

fn write_handshake(noise: &mut HandshakeState, frames: &Frames, patience: &mut Patience) -> io::Result<()> {
    let mut message = [0; 2 * HANDSHAKE];
    let len = noise.write_message(&[], &mut message).map_err(invalid)?;
    frames.send(&message[..len], None, patience)
}

fn invalid(error: impl std::fmt::Display) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, error.to_string())
}
