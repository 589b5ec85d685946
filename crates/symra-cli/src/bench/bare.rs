//! The floors: bare loads, stores and copies on mapped memory, with no checks and no way out.

use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use symra::{Element, Op, Slice, Sym, Team, World};

/// The address of every member's copy. Floors are not run if a PE is linked, so its address is never used.
pub fn addresses<T: Element>(team: &Team, slice: &Slice<T>) -> Vec<*mut u8> {
    team.world_pes().iter().map(|&pe| slice.as_ptr_on(pe).unwrap_or(slice.as_ptr()).cast()).collect()
}

/// The C library's `memcpy`.
///
/// # Safety
/// Both ranges are mapped and apart.
#[inline(always)]
pub unsafe fn memcpy(from: *const u8, to: *mut u8, len: usize) {
    // SAFETY: the caller's promise.
    black_box(unsafe { libc::memcpy(to.cast(), from.cast(), len) });
}

/// Counters in cache lines of their own.
pub struct Flags {
    me: usize,
    crowded: bool,
    lines: Vec<*mut u8>,
    others: Vec<*mut u8>,
    rounds: Cell<u64>,
    rallies: Cell<u64>,
    _memory: Sym<u64>,
}

// SAFETY: the lines are only used as atomics.
unsafe impl Send for Flags {}

impl Flags {
    const LINE: usize = 128;

    pub fn new(world: &World, team: &Team) -> Result<Self> {
        let memory = world.alloc(4 * Self::LINE / 8)?;
        let cores = rustix::thread::sched_getaffinity(None)?;
        let mut used: Vec<u8> = (0..rustix::thread::CpuSet::MAX_CPU).map(|core| cores.is_set(core).into()).collect();
        world.all_reduce(Op::Or, symra::InPlace, &mut used)?;
        let crowded = used.iter().filter(|&&used| used != 0).count() < world.n_pes();
        let (me, lines) = (team.my_pe(), addresses(team, &memory));
        let others = [&lines[..me], &lines[me + 1..]].concat();
        Ok(Self { me, crowded, lines, others, rounds: 0.into(), rallies: 0.into(), _memory: memory })
    }

    /// For a thread that has no core of its own.
    pub fn crowded(self) -> Self {
        Self { crowded: true, ..self }
    }

    #[inline(always)]
    fn word(&self, pe: usize, line: usize) -> &AtomicU64 {
        // SAFETY: within the array, and aligned.
        unsafe { AtomicU64::from_ptr(self.lines[pe].add(line * Self::LINE).cast()) }
    }

    #[inline(always)]
    fn spin_until(&self, holds: impl Fn() -> bool) {
        while !holds() {
            if self.crowded { std::thread::yield_now() } else { std::hint::spin_loop() }
        }
    }

    /// Each PE stores a counter and waits to see all the others'.
    #[inline(always)]
    pub fn exchange(&self) {
        self.rounds.update(|round| round + 1);
        let round = self.rounds.get();
        self.word(self.me, 0).store(round, Ordering::Release);
        // SAFETY: as in `word`.
        let arrived = |&flag: &*mut u8| unsafe { AtomicU64::from_ptr(flag.cast()) }.load(Ordering::Acquire) >= round;
        self.spin_until(|| self.others.iter().fold(true, |all, flag| all & arrived(flag)));
    }

    /// One way of a ping-pong between PEs 0 and 1.
    #[inline(always)]
    pub fn hop(&self) {
        self.rallies.update(|count| count + 1);
        let count = self.rallies.get();
        if self.me == count as usize % 2 {
            self.word(1 - self.me, 1).store(count, Ordering::Release);
        } else if self.me < 2 {
            self.spin_until(|| self.word(self.me, 1).load(Ordering::Acquire) >= count);
        }
    }

    /// Adds one to a word on PE 0, under a ticket lock.
    #[inline(always)]
    pub fn locked_increment(&self) {
        let (lock, word) = (self.word(0, 2), self.word(0, 3));
        let ticket = lock.fetch_add(1 << 32, Ordering::Acquire) >> 32;
        self.spin_until(|| lock.load(Ordering::Acquire) as u32 == ticket as u32);
        word.store(word.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
        lock.fetch_add(1, Ordering::Release);
    }
}

/// Small whole numbers, so that sums are exact in every type, and differ from PE to PE.
pub fn value(pe: usize, index: usize) -> f32 {
    ((index * 7 + pe * 13) % 251) as f32
}
