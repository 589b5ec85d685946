//! Sends memory over a socket without copying it: its pages are *lent* to the kernel, through a pipe.
//!
//! The kernel reads them until the peer has received them, so they are free only once the peer has answered.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::sync::Mutex;

use rustix::pipe::{PipeFlags, SpliceFlags, fcntl_setpipe_size, pipe_with, splice};

use super::Span;
use crate::process::{lock, without_sigpipe};

/// Few and small, since all of a user's pipes share 64 MiB.
const MOST_PIPES: usize = 4;
const PIPE_LEN: usize = 512 << 10;

/// A connection takes a pipe for as long as it has pages in it.
#[derive(Default)]
pub(super) struct Pipes(Mutex<Pool>);

#[derive(Default)]
struct Pool {
    idle: Vec<Pipe>,
    made: usize,
}

impl Pipes {
    pub(super) fn take(&self) -> Option<Pipe> {
        let pool = &mut *lock(&self.0);
        if pool.idle.is_empty() && pool.made < MOST_PIPES {
            pool.made += 1;
            pool.idle.extend(Pipe::new().ok());
        }
        pool.idle.pop()
    }

    pub(super) fn give_back(&self, pipe: Pipe) {
        let pool = &mut *lock(&self.0);
        if pipe.is_empty() { pool.idle.push(pipe) } else { pool.made -= 1 }
    }
}

pub(super) struct Pipe {
    outlet: OwnedFd,
    inlet: OwnedFd,
    held: usize,
}

impl Pipe {
    fn new() -> io::Result<Self> {
        let (outlet, inlet) = pipe_with(PipeFlags::CLOEXEC | PipeFlags::NONBLOCK)?;
        fcntl_setpipe_size(&inlet, PIPE_LEN)?;
        Ok(Self { outlet, inlet, held: 0 })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.held == 0
    }

    /// Takes the first pages of the spans, or none if the kernel will not borrow them.
    ///
    /// # Safety
    /// The spans are readable.
    pub(super) unsafe fn fill(&mut self, spans: &[Span]) {
        // SAFETY: the caller's promise.
        let taken = unsafe {
            libc::vmsplice(self.inlet.as_raw_fd(), spans.as_ptr().cast(), spans.len(), libc::SPLICE_F_NONBLOCK)
        };
        self.held += usize::try_from(taken).unwrap_or(0);
    }

    /// Returns how many bytes the socket took.
    pub(super) fn pour(&mut self, socket: BorrowedFd, more: bool) -> io::Result<usize> {
        let flags = SpliceFlags::NONBLOCK | if more { SpliceFlags::MORE } else { SpliceFlags::empty() };
        let poured = without_sigpipe(|| splice(&self.outlet, None, socket, None, self.held, flags))?;
        self.held -= poured;
        Ok(poured)
    }
}
