//! An operation that is held back, and the watch on the buffer that it has borrowed.

use std::fmt;
use std::hash::Hasher;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use crate::job::{Job, Return};
use crate::memory::check_mapped;
use crate::transport::RegionKey;
use crate::transport::link::{Lane, Remote};
use crate::transport::mapped::Atomic;
use crate::{Context, Error, Raw, Result};

pub(super) struct Held {
    /// Counts this PE's operations.
    pub(super) number: u64,
    pub(super) context: u64,
    pub(super) pe: usize,
    /// The number of the first operation after the fence that follows this one.
    pub(super) fenced_at: Option<u64>,
    pub(super) since: Instant,
    pub(super) lane: Option<Arc<Lane>>,
    pub(super) work: Work,
}

pub(super) enum Work {
    Put { to: Remote, from: Lent, signal: Option<(Remote, Atomic)> },
    Get { from: Remote, to: Lent },
    Atomic { word: Remote, size: usize, operation: Atomic },
}

impl Held {
    pub(super) fn new(context: &Context, pe: usize, work: Work) -> Self {
        let (context, lane) = (context.number, context.lane.clone());
        Self { number: 0, context, pe, fenced_at: None, since: Instant::now(), lane, work }
    }

    /// No fence orders one.
    pub(super) fn is_get(&self) -> bool {
        matches!(self.work, Work::Get { .. })
    }

    pub(super) fn is_fenced_on(&self, context: u64, pe: usize) -> bool {
        (self.context, self.pe) == (context, pe) && self.fenced_at.is_some()
    }

    pub(super) fn must_precede(&self, later: &Self) -> bool {
        self.is_fenced_on(later.context, later.pe) && self.fenced_at <= Some(later.number) && !later.is_get()
    }

    pub(super) fn copied(&self) -> usize {
        if let Work::Put { from, .. } = &self.work { from.copy.len() } else { 0 }
    }

    /// The destination of a get, if it overlaps a buffer.
    pub(super) fn destination_within(&mut self, buffer: Raw<u8>) -> Option<&mut Lent> {
        let Work::Get { to, .. } = &mut self.work else { return None };
        to.raw().overlaps(buffer).then_some(to)
    }

    /// Whether it touches a block of the heap, on this PE or the other. The addresses are this PE's.
    pub(super) fn uses(&self, job: &Job, block: &Range<usize>) -> bool {
        let here = |start: usize, len: usize| len > 0 && start < block.end && block.start < start + len;
        let there = |at: Remote, len| at.region == RegionKey::HEAP && here(job.heap.local(at.offset) as usize, len);
        let either = |remote, local: &Lent| there(remote, local.len) || here(local.start, local.len);
        match &self.work {
            Work::Put { to, from, signal } => either(*to, from) || signal.is_some_and(|(word, _)| there(word, 8)),
            Work::Get { from, to } => either(*from, to),
            Work::Atomic { word, size, .. } => there(*word, *size),
        }
    }

    /// Its buffer is free afterwards, and whatever is delivered later on its context arrives later.
    pub(super) fn deliver(&self, job: &Arc<Job>) -> Result<()> {
        let (context, pe) = (Context::plain(job.clone(), self.lane.clone()), self.pe);
        let reach = |remote: &Remote| job.reach(pe, *remote);
        // SAFETY: a buffer is a copy, or lent until a quiet, which has not come yet. The other side was checked.
        let outcome = unsafe {
            match &self.work {
                Work::Put { to, from, signal: None } => {
                    self.using("source", from, |from| context.put(pe, reach(to), from, Return::WhenDone))
                }
                Work::Put { to, from, signal: Some((word, update)) } => self.using("source", from, |from| {
                    context.put_signal(pe, reach(to), from, (reach(word), *update), Return::WhenDone)
                }),
                Work::Get { from, to } => {
                    self.using("destination", to, |to| context.get(pe, reach(from), to, Return::WhenDone))
                }
                Work::Atomic { word, size, operation } => {
                    context.atomic(pe, reach(word), *size, *operation, false).map(drop)
                }
            }
        };
        outcome.and(context.fence())
    }

    /// Makes the transfer unless that could harm memory which has another owner by now, and reports any change.
    fn using(&self, role: &str, buffer: &Lent, transfer: impl FnOnce(Raw<u8>) -> Result<()>) -> Result<()> {
        let report = |what| Err(Error::Pending(format!("the {role} at {:#x} of {self} was {what}", buffer.start)));
        if !buffer.is_mapped() {
            return report("freed");
        }
        match buffer.has_changed() {
            false => transfer(buffer.raw()),
            true if self.is_get() => report("changed or freed"),
            true => report("changed or freed").and(transfer(buffer.raw())),
        }
    }
}

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self.work {
            Work::Put { .. } => "put to",
            Work::Get { .. } => "get from",
            Work::Atomic { .. } => "atomic on",
        };
        write!(f, "a pending {kind} PE {}", self.pe)
    }
}

/// The local side of a transfer: the program's own buffer, or a copy where the program may reuse that.
pub(super) struct Lent {
    start: usize,
    len: usize,
    /// Of what it held at the call, if it must not change.
    hash: Option<u64>,
    copy: Vec<u8>,
}

impl Lent {
    /// # Safety
    /// The buffer is readable, and stays so in a correct program.
    pub(super) unsafe fn new(buffer: Raw<u8>) -> Self {
        Self { start: buffer.start as usize, len: buffer.len, hash: Some(hash(buffer)), copy: Vec::new() }
    }

    /// # Safety
    /// The buffer is readable.
    pub(super) unsafe fn copy_of(buffer: Raw<u8>) -> Self {
        let mut copy = Vec::new();
        buffer.append_to(&mut copy);
        Self { start: copy.as_ptr() as usize, len: copy.len(), hash: None, copy }
    }

    pub(super) fn allow_change(&mut self) {
        self.hash = None;
    }

    fn raw(&self) -> Raw<u8> {
        Raw { start: self.start as *mut u8, len: self.len }
    }

    fn is_mapped(&self) -> bool {
        self.len == self.copy.len() || check_mapped(self.start, self.len, false).is_ok()
    }

    fn has_changed(&self) -> bool {
        self.hash.is_some_and(|before| before != hash(self.raw()))
    }
}

/// By way of a copy, since no reference may point into symmetric memory.
fn hash(buffer: Raw<u8>) -> u64 {
    const PIECE: usize = 4096;
    let (mut hasher, mut piece) = (rustc_hash::FxHasher::default(), Vec::new());
    for start in (0..buffer.len).step_by(PIECE) {
        piece.clear();
        buffer.range(start..buffer.len.min(start + PIECE)).append_to(&mut piece);
        hasher.write(&piece);
    }
    hasher.finish()
}
