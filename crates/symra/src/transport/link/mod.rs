//! Peers whose memory is not mapped here. An operation is a *frame*, which the peer carries out.
//!
//! A [`Link`] is the asking side of a connection, and the [`Server`] has the answering sides. Both only
//! ever do what they can without waiting. [`Network`] owns them, and has them make progress.

mod frame;
mod guarded;
mod lanes;
mod mailbox;
mod mesh;
mod network;
mod news;
mod opening;
mod outbound;
mod pace;
mod pacer;
mod pieces;
mod pipes;
mod rdma;
mod server;
mod session;
mod tcp;

use std::io;
use std::os::fd::AsFd;

use rustix::event::epoll::EventFlags;
use rustix::event::{PollFd, PollFlags, poll};

pub(crate) use frame::{Blocks, Frame, News, Remote};
pub(crate) use lanes::{Lane, Shared};
#[cfg(test)]
pub(crate) use mailbox::Mailbox;
pub(crate) use mailbox::Sender;
pub(crate) use mesh::{Contact, Doorway, Mesh};
pub(crate) use network::{Arrival, Network};
pub(crate) use opening::{Wires, call_for_control, peek};
pub(crate) use outbound::{COPY_UP_TO, Link, Payload, Ticket, Transfer};
use server::Server;
#[cfg(any(test, fuzzing))]
pub(crate) use {opening::fuzz as fuzz_opening, session::tests::fuzz as fuzz_frames};

/// Bytes that may be in shared memory, and so are not borrowed. It has the layout of an `iovec`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) len: usize,
}

impl Span {
    pub(crate) fn new<T>(start: *const T, len: usize) -> Self {
        Self { start: start as usize, len }
    }

    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self::new(bytes.as_ptr(), bytes.len())
    }

    /// Splits off up to `len` bytes from the front.
    pub(crate) fn take(&mut self, len: usize) -> Self {
        let front = Self { start: self.start, len: len.min(self.len) };
        *self = Self { start: self.start + front.len, len: self.len - front.len };
        front
    }
}

/// How bytes are sent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Manner {
    /// The wire may go on reading them until the peer has received them.
    lend: bool,
    /// More follow at once.
    more: bool,
}

/// An ordered, reliable stream of bytes that never blocks. Its descriptor tells when to try again.
///
/// Both calls return how many bytes they moved, which may be none. The stream's end is an error.
pub(crate) trait Wire: AsFd + Send {
    /// # Safety
    /// The spans are readable. The next call starts with the bytes that this one did not take.
    unsafe fn send(&mut self, spans: &[Span], manner: Manner) -> io::Result<usize>;

    /// # Safety
    /// The spans are writable, and not all empty.
    unsafe fn receive(&mut self, spans: &[Span]) -> io::Result<usize>;

    /// The shortest payload that is worth lending.
    fn lends_from(&self) -> usize {
        usize::MAX
    }

    /// Has what is still unsent be dropped with the wire.
    fn abandon(&mut self) {}

    /// Over TCP: whether the other side has closed it, or it has broken.
    fn has_ended(&self) -> bool {
        poll(&mut [PollFd::from_borrowed_fd(self.as_fd(), PollFlags::RDHUP)], Some(&Default::default())) == Ok(1)
    }

    /// What the descriptor shows when it is worth trying to send again.
    fn when_writable(&self) -> EventFlags {
        EventFlags::OUT
    }

    /// The queue pairs under it, if it has any.
    fn rdma(&mut self) -> Option<&mut rdma::Rdma> {
        None
    }
}
