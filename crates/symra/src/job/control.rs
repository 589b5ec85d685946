//! The library's own shared memory: one region for each PE, which the others of its host map.
//!
//! It starts with a header. The rest is a pool of *seats*: a PE takes one, without asking anybody, for
//! each team that it joins. The region is sparse, so only the pages that are used cost memory.

use std::ops::Range;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use super::{Board, Presence};
use crate::error::{Error, Result};
use crate::flags::{Doorbell, Notice};
use crate::memory::{GRANULE, MemoryFile, Ranges, Windows, budget};
use crate::process::lock;

/// Enough for more than ten thousand teams.
const POOL: usize = 4 << 30;
/// The pool is accessible only this far beyond the start of the last seat, which is more than a seat's
/// length. Otherwise valgrind's leak check, or `mlockall`, would commit all of it.
const AHEAD: usize = 16 << 20;

/// Keeps a value from sharing a cache line, or the pair of lines that is fetched together.
#[repr(C, align(128))]
struct Apart<T>(T);

#[repr(C)]
struct Header {
    /// First, where `symra status` looks for it.
    board: Apart<Board>,
    presence: Apart<Presence>,
    /// Rung when a lock that lives on this PE is released.
    locks: Apart<Doorbell>,
    /// In a crowded job, the core on which this PE last waited.
    core: Apart<AtomicU32>,
    notices: [Notice; 64],
}

/// The start of every seat.
#[repr(C, align(128))]
pub(crate) struct SeatHeader {
    /// The team uses its first member's.
    pub(crate) doorbell: Doorbell,
    /// Not zero once the owner has dropped the team.
    pub(crate) closed: AtomicU32,
    /// How many members will never touch this seat again.
    pub(crate) released: AtomicU32,
}

/// A range of this PE's control memory, taken from the pool.
pub(crate) type Seat = Range<usize>;

pub(crate) struct Control {
    me: usize,
    len: usize,
    windows: Windows,
    bases: Box<[usize]>,
    /// How much of each PE's memory is accessible.
    open: Box<[AtomicUsize]>,
    pool: Mutex<Pool>,
    posting: Mutex<()>,
}

struct Pool {
    free: Ranges,
    /// Seats of dropped teams, each with the number of members that must release it.
    retired: Vec<(Seat, u32)>,
}

impl Control {
    /// With its length.
    pub(super) fn new_file() -> Result<(MemoryFile, usize)> {
        let len = POOL.min(budget::file_len().max(GRANULE) / GRANULE * GRANULE);
        Ok((MemoryFile::new(c"symra-control", len)?, len))
    }

    /// Seats stay within `len`, which every PE can map.
    pub(super) fn new(me: usize, n_pes: usize, file: MemoryFile, windows: Windows, len: usize) -> Result<Self> {
        let pool = Mutex::new(Pool { free: Ranges::new(size_of::<Header>()..len), retired: Vec::new() });
        let open = (0..n_pes).map(|_| AHEAD.into()).collect();
        let control = Self { me, len, bases: windows.bases(n_pes), open, windows, pool, posting: Mutex::new(()) };
        control.map(me, file.0.as_fd())?;
        Ok(control)
    }

    pub(super) fn map(&self, pe: usize, file: BorrowedFd) -> Result<()> {
        self.windows.map_partly(pe, self.len, AHEAD.min(self.len), file)
    }

    /// The address of a seat, which is accessible from then on.
    pub(crate) fn address(&self, pe: usize, offset: usize) -> usize {
        let end = (offset + AHEAD).next_multiple_of(GRANULE).min(self.len);
        // Acquire: pairs with the Release below.
        if end > self.open[pe].load(Ordering::Acquire) {
            self.windows.open(pe, end).expect("moving the border between two mappings takes no resources");
            self.open[pe].fetch_max(end, Ordering::Release);
        }
        self.bases[pe] + offset
    }

    #[inline]
    fn header(&self, pe: usize) -> &Header {
        // SAFETY: mapped since the job was joined, made of atomics, and valid when zeroed.
        unsafe { &*(self.bases[pe] as *const Header) }
    }

    pub(super) fn board(&self, pe: usize) -> &Board {
        &self.header(pe).board.0
    }

    pub(crate) fn presence(&self, pe: usize) -> &Presence {
        &self.header(pe).presence.0
    }

    #[inline]
    pub(crate) fn lock_doorbell(&self, pe: usize) -> &Doorbell {
        &self.header(pe).locks.0
    }

    pub(crate) fn core(&self, pe: usize) -> &AtomicU32 {
        &self.header(pe).core.0
    }

    /// Posts a value for `readers` PEs. Fails while all of this PE's notices are still being read.
    pub(crate) fn try_post(&self, key: u64, value: u64, readers: usize) -> bool {
        let _one_at_a_time = lock(&self.posting);
        self.header(self.me).notices.iter().any(|notice| notice.try_post(key, value, readers as u16))
    }

    pub(crate) fn withdraw_notices(&self) {
        let _one_at_a_time = lock(&self.posting);
        self.header(self.me).notices.iter().for_each(Notice::withdraw);
    }

    pub(crate) fn take_notice(&self, pe: usize, key: u64) -> Option<u64> {
        self.header(pe).notices.iter().find_map(|notice| notice.take(key))
    }

    /// Takes a seat, whose contents are whatever its last team left.
    pub(crate) fn take_seat(&self, len: usize) -> Result<Seat> {
        assert!(len <= AHEAD);
        let Pool { free, retired } = &mut *lock(&self.pool);
        retired.retain(|(seat, members)| {
            // SAFETY: every seat starts with a header.
            let header = unsafe { &*(self.address(self.me, seat.start) as *const SeatHeader) };
            // Acquire: pairs with each member's Release, its last touch of the seat.
            let in_use = header.released.load(Ordering::Acquire) < *members;
            if !in_use {
                free.give_back(seat.clone());
            }
            in_use
        });
        free.take(len, align_of::<SeatHeader>()).ok_or_else(|| {
            let limit = "for teams and sync slots: drop those that are done with, on every member".into();
            Error::OutOfMemory { pe: self.me, requested: len as u64, available: 0, limit }
        })
    }

    /// Returns a seat to the pool as soon as `members` have released it.
    pub(crate) fn retire_seat(&self, seat: Seat, members: usize) {
        lock(&self.pool).retired.push((seat, members as u32));
    }
}
