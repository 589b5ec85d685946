//! Every way in which a call can fail. A message says what happened, to whom, and with which values.

use std::io;

use bytesize::ByteSize;
use rustix::io::Errno;
use serde::{Deserialize, Serialize};

use crate::limits::of_descriptors;

/// The result of a call into symra.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. An error about an argument is raised before any byte changes.
///
/// Each variant says what to do. Of the fields, `pe` is the PE that the error is about, `address` one of this process, and
/// `bytes`, `size`, `requested` and `available` count bytes. `offset`, `count` and `len` count elements, or a region's
/// bytes. Texts are parts of the message: they are for people, and may change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are documented together")]
pub enum Error {
    /// Pass a PE number below the size of the world or team.
    #[error("PE {pe} is out of range: there are {n_pes} PEs")]
    NoSuchPe { pe: usize, n_pes: usize },

    /// Keep the access inside the allocation.
    #[error("{count} elements at offset {offset} do not fit in {len} elements")]
    OutOfRange { offset: usize, count: usize, len: usize },

    /// Pass an address in symmetric memory.
    #[error("the {bytes} bytes at {address:#x} are not symmetric: {why}")]
    NotSymmetric { address: usize, bytes: usize, why: String },

    /// Use the heap, which is symmetric among different programs too.
    #[error("the globals of PE {pe} are out of reach: it runs another executable, or could not share them")]
    OtherExecutable { pe: usize },

    /// Align the word to its own size.
    #[error("address {address:#x} is not aligned to the {size} bytes of an atomic word")]
    Misaligned { address: usize, size: usize },

    /// Only members form a team.
    #[error("PE {pe} is not one of the team's PEs {members:?}")]
    NotAMember { pe: usize, members: Vec<usize> },

    /// Any other argument that cannot be right.
    #[error("{0}")]
    Argument(String),

    /// Allocate less, or raise the limit that is named. The heap stays usable.
    #[error("cannot allocate {}: PE {pe} has {} left {limit}", size(*requested), size(*available))]
    #[non_exhaustive]
    OutOfMemory { pe: usize, requested: u64, available: u64, limit: String },

    /// Correct the environment variable.
    #[error("{name}={value:?} is not valid: expected {expected}")]
    Setting { name: String, value: String, expected: String },

    /// The PEs could not form a job.
    #[error("the PEs did not meet: {0}")]
    Meeting(String),

    /// Make the same collective calls in the same order on every member. The team stays usable.
    #[error("PEs disagree: PE {pe} called {call}, but PE {other_pe} called {other_call}")]
    #[non_exhaustive]
    Mismatch { pe: usize, call: String, other_pe: usize, other_call: String },

    /// Make the same calls on a stream, in the same order, on every member. Make a new team to go on.
    #[error(
        "PE {pe} has called another collective on the stream, or with another length, type or root: the team cannot be used again"
    )]
    StreamMismatch { pe: usize },

    /// Give each thread its own team or sync slot.
    #[error("another thread is inside a collective on this team: give each thread its own team or sync slot")]
    Busy,

    /// Check mode has found a mistake. Complete the operation with a quiet on its context first.
    #[error("{0}: a quiet must complete it first")]
    Pending(String),

    /// A PE ended without leaving the world, or its host is silent. The others can [recover](crate::World::recover).
    #[error("PE {pe} died ({how}) while this PE waited for {waiting_for}")]
    #[non_exhaustive]
    Died { pe: usize, how: String, waiting_for: String },

    /// Use only the PEs of the team that [`recover`](crate::World::recover) has returned.
    #[error("PE {pe} is no longer part of the job")]
    Excluded { pe: usize },

    /// The others go on without this PE, or may do so. End the program.
    #[error("this PE is cut off from the job: {0}")]
    CutOff(String),

    /// What the lock guards may be half changed. Mend that under [`seize_lock`](crate::Slice::seize_lock).
    #[error("the lock at {address:#x} is abandoned: {why}")]
    #[non_exhaustive]
    Abandoned { address: usize, why: String },

    /// Every PE waits for another, and no thread could still act. Correct the program.
    #[error("the job is in a deadlock:\n  {}", places.join("\n  "))]
    #[non_exhaustive]
    Deadlock { places: Vec<String> },

    /// A wait has outlasted `SYMRA_TIMEOUT`, or the time that [`within`](crate::within) gave it.
    #[error("gave up after {waited:.1?} of waiting for {waiting_for}")]
    #[non_exhaustive]
    Overdue { waited: std::time::Duration, waiting_for: String },

    /// [`World::abort`](crate::World::abort) was called.
    #[error("the world was aborted while this PE waited for {waiting_for}")]
    #[non_exhaustive]
    Aborted { waiting_for: String },

    /// A PE dropped the world or team, gave up a wait on it, or exited, while it was still needed.
    #[error("PE {pe} has left, but this PE waits for {waiting_for}")]
    #[non_exhaustive]
    Left { pe: usize, waiting_for: String },

    /// The link to a PE could not be opened, or has ended, and no death is known that explains it.
    #[error("the link to PE {pe} has failed: {cause}")]
    #[non_exhaustive]
    Link { pe: usize, cause: String },

    /// A collective call failed on another PE, and so fails on all.
    #[error("on PE {pe}: {cause}")]
    OnPeer { pe: usize, cause: Box<Error> },

    /// Pass all the bytes that `Region::export` gave, of the same version of the format.
    #[error("this is not a usable descriptor: {0}")]
    Descriptor(String),

    /// The region was released, or its exporter has ended. Get a new descriptor.
    #[error("the descriptor is stale: {0}")]
    Stale(String),

    /// The exporter's host or process does not answer, or the link to it failed. The import stays valid: try again.
    #[error("the exporter cannot be reached: {0}")]
    Unreachable(String),

    /// Allow staging, or see to the limit that is named.
    #[error("cannot register {} without staging: {cause}, or allow staging", size(*requested))]
    #[non_exhaustive]
    NeedsStaging { requested: u64, cause: String },

    /// The transfer goes on: wait again, or cancel it.
    #[error("the time is up")]
    TimedOut,

    /// The transfer was cancelled or dropped, or one of its local regions was released. No more bytes move.
    #[error("the transfer was cancelled")]
    Cancelled,

    /// Pass memory of the GPU that the world has opened.
    #[error("the {bytes} bytes at {address:#x} must be memory of GPU {gpu}, but are {}", whose(*found))]
    WrongDevice { address: usize, bytes: usize, gpu: usize, found: Option<usize> },

    /// Make the call outside the capture, or on the stream that captures. CUDA has given that capture up.
    #[error("CUDA cannot {action} while a graph is being captured: {cause}")]
    NotCapturable { action: String, cause: String },

    /// CUDA is missing or refused a call. Host memory works regardless.
    #[error("{0}")]
    Gpu(String),

    /// The operating system refused a call.
    #[error("cannot {action}: {cause}")]
    System { action: String, cause: String },
}

impl Error {
    /// Whether a wait for other PEs was cut short. The team, link or lock that it waited on cannot be used again.
    pub fn is_of_a_wait(&self) -> bool {
        use Error::*;
        self.is_of_a_loss() || matches!(self, CutOff(_) | Deadlock { .. } | Overdue { .. } | Aborted { .. })
    }

    /// Whether another PE is gone or out of reach, so that [`recover`](crate::World::recover) may help.
    pub fn is_of_a_loss(&self) -> bool {
        matches!(self, Self::Died { .. } | Self::Left { .. } | Self::Link { .. })
    }
}

fn whose(gpu: Option<usize>) -> String {
    gpu.map_or("not all of any GPU".into(), |gpu| format!("that of GPU {gpu}"))
}

/// A size as people read it, such as `1.5 GiB`.
pub fn size(bytes: u64) -> impl std::fmt::Display {
    ByteSize(bytes).display().iec()
}

/// Says what the library was doing when a system call failed.
pub(crate) trait Doing<T> {
    fn doing(self, action: &str) -> Result<T>;
}

impl<T, E: std::fmt::Display + 'static> Doing<T> for Result<T, E> {
    fn doing(self, action: &str) -> Result<T> {
        self.map_err(|cause| {
            // Nearly any step may need a descriptor.
            let any: &dyn std::any::Any = &cause;
            let code = any.downcast_ref().and_then(io::Error::raw_os_error);
            let code = code.or(any.downcast_ref::<Errno>().map(|errno| errno.raw_os_error()));
            let named = code.map(|code| of_descriptors(io::Error::from_raw_os_error(code)).to_string());
            Error::System { action: action.into(), cause: named.unwrap_or_else(|| cause.to_string()) }
        })
    }
}

/// Returns [`Error::Argument`] with the formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::error::argument(format_args!($($message)+)));
        }
    };
}
pub(crate) use require;

#[cold]
pub(crate) fn argument(message: std::fmt::Arguments) -> Error {
    Error::Argument(message.to_string())
}

/// Checks that `count` elements at `offset` lie within `len` elements.
#[inline(always)]
pub(crate) fn check_range(offset: usize, count: usize, len: usize) -> Result<()> {
    match offset.checked_add(count) {
        Some(end) if end <= len => Ok(()),
        _ => Err(Error::OutOfRange { offset, count, len }),
    }
}
