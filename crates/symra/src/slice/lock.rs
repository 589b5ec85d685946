//! Fair locks across all PEs and their threads.
//!
//! One PE's copy of the element is a ticket lock: PE 0's, or after a recovery the first survivor's. From then on the
//! counter of tickets runs ahead by a *generation* in its high bits, which tells a lock from before the recovery.

use std::time::{Duration, Instant};

use super::Slice;
use crate::error::{Error, Result, require};
use crate::flags::TicketLock;
use crate::job::GENERATIONS;
use crate::memory::Reach;
use crate::process::lock;
use crate::transport::mapped::Atomic;
use crate::wait::Stall;

const GENERATION: u32 = u32::MAX / GENERATIONS + 1;
/// An answer that took longer was held up, as by the opening of its link.
const LONGEST_TRIP: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

enum Home<'a> {
    /// On PE 0, before any recovery.
    Mapped(&'a TicketLock),
    Asked(Counters),
}

/// A lock that is worked with the atomics of a context.
#[derive(Clone, Copy)]
struct Counters {
    pe: usize,
    word: Reach,
    generation: u32,
}

impl Counters {
    /// The word in which `serving` is served, and so many tickets are out.
    fn with(self, serving: u32, out: u32) -> u64 {
        u64::from(serving.wrapping_add(self.generation * GENERATION + out)) << 32 | u64::from(serving)
    }
}

/// When a linked waiter asks for its turn. Each question delays the holder's own work on the home PE, so only the next in
/// line asks at once, and ever more seldom while nothing changes.
struct Asking {
    next: Instant,
    /// How many tickets come before this one, and since when.
    ahead: (u32, Instant),
    round_trip: Duration,
}

impl Asking {
    fn new(asked: Instant, ahead: u32) -> Self {
        let mut asking = Self { next: asked, ahead: (ahead, asked), round_trip: LONGEST_TRIP };
        asking.hear(asked, ahead);
        asking
    }

    fn hear(&mut self, asked: Instant, ahead: u32) {
        let now = Instant::now();
        self.round_trip = self.round_trip.min(now - asked);
        if ahead != self.ahead.0 {
            self.ahead = (ahead, now);
        }
        // Each holder takes at least a round trip.
        let pause = self.round_trip * ahead.saturating_sub(1) + (now - self.ahead.1) / 8;
        self.next = asked + pause.min(LONGEST_PAUSE);
    }
}

/// Holds a lock. Dropping it completes the slice's transfers, then releases the lock.
#[must_use = "the lock is released when this is dropped"]
#[derive(Debug)]
pub struct LockGuard<'a> {
    words: &'a Slice<'a, u64>,
    index: usize,
    era: usize,
}

impl Drop for LockGuard<'_> {
    fn drop(&mut self) {
        // After a recovery, another thread may have seized it.
        if self.era == self.words.era() {
            let _ = self.words.unlock(self.index);
        }
    }
}

impl Slice<'_, u64> {
    /// Takes the lock that an element stands for. Callers get it in the order in which they asked.
    ///
    /// The element starts as zero on every PE and is used for nothing else. The lock is not reentrant.
    /// One that was held as the survivors of a death recovered fails with [`Error::Abandoned`].
    #[inline]
    pub fn lock(&self, index: usize) -> Result<LockGuard<'_>> {
        let job = &self.context.job;
        let stall =
            || Stall { waiting_for: format!("the lock at {:p}", self.as_ptr().wrapping_add(index)), left: None };
        match self.home(index)? {
            Home::Mapped(lock) => {
                if let Some(ticket) = lock.enqueue() {
                    // A linked PE that unlocks rings no doorbell.
                    let doorbell = job.links.is_none().then(|| job.control.lock_doorbell(0));
                    job.wait(doorbell, || lock.serves(ticket), stall)
                        .inspect_err(|_| self.give_up(index, 0, ticket))?;
                }
            }
            Home::Asked(counters) => {
                let start = Instant::now();
                let (serving, ticket) = self.ask(counters, Atomic::Add(1 << 32))?;
                let (mut seen, mut asking) = (Ok(serving), Asking::new(start, ticket.wrapping_sub(serving)));
                let has_come = || {
                    if let Some(now) = (seen != Ok(ticket)).then(Instant::now).filter(|&now| now >= asking.next) {
                        seen = self.ask(counters, Atomic::Load).map(|(serving, _)| serving);
                        seen.iter().for_each(|&serving| asking.hear(now, ticket.wrapping_sub(serving)));
                    }
                    !seen.as_ref().is_ok_and(|&serving| serving != ticket)
                };
                let outcome = job.wait(None, has_come, stall).and(seen);
                outcome.inspect_err(|_| self.give_up(index, counters.generation, ticket))?;
            }
        }
        Ok(self.guard(index))
    }

    /// Takes the lock if nobody holds it or waits for it.
    pub fn try_lock(&self, index: usize) -> Result<Option<LockGuard<'_>>> {
        let taken = match self.home(index)? {
            Home::Mapped(lock) => lock.try_lock(),
            Home::Asked(counters) => {
                let (serving, next) = self.ask(counters, Atomic::Load)?;
                let take = Atomic::CompareSwap { expected: counters.with(serving, 0), new: counters.with(serving, 1) };
                serving == next && self.ask(counters, take)? == (serving, next)
            }
        };
        if !taken {
            self.context.job.let_others_run();
        }
        Ok(taken.then(|| self.guard(index)))
    }

    /// [`lock`](Self::lock) that also takes an abandoned lock, so that the caller can mend what it guards. From then on it
    /// is an ordinary lock. Of several callers, each gets it in turn.
    pub fn seize_lock(&self, index: usize) -> Result<LockGuard<'_>> {
        if self.era() > 0 && self.renew(index, true)?.1 { Ok(self.guard(index)) } else { self.lock(index) }
    }

    /// Releases a lock whose guard was forgotten.
    #[inline]
    #[doc(hidden)]
    pub fn unlock(&self, index: usize) -> Result<()> {
        let was_held = match self.home(index)? {
            Home::Mapped(lock) => {
                self.complete_transfers(0)?;
                (lock.unlock(), self.context.job.control.lock_doorbell(0).ring()).0
            }
            Home::Asked(counters @ Counters { pe, word, .. }) => {
                self.complete_transfers(pe)?;
                // Another PE may have seized what this one had before the recovery.
                let is_own = self.era() == 0 || lock(&self.context.job.locks).held.remove(&self.place_of(index));
                require!(is_own, "the lock at {:p} is not held by this PE", self.as_ptr().wrapping_add(index));
                // Check mode would let the question overtake an update that fetches nothing.
                let fetches = self.context.check.is_some();
                let serve = |step: i32| self.context.atomic(pe, word, 4, Atomic::Add(step as u64), fetches);
                let (serving, next) = serve(1).and_then(|_| self.ask(counters, Atomic::Load))?;
                serving.wrapping_sub(1) != next || serve(-1).map(|_| false)?
            }
        };
        require!(was_held, "the lock at {:p} is not held", self.as_ptr().wrapping_add(index));
        Ok(())
    }

    #[inline(always)]
    fn era(&self) -> usize {
        self.context.job.peers.losses.era()
    }

    #[inline(always)]
    fn guard(&self, index: usize) -> LockGuard<'_> {
        let era = self.era();
        (era > 0).then(|| self.note_held(index));
        LockGuard { words: self, index, era }
    }

    #[cold]
    fn note_held(&self, index: usize) {
        lock(&self.context.job.locks).held.insert(self.place_of(index));
    }

    /// Those to mapped PEs are released by the unlocking itself.
    #[inline(always)]
    fn complete_transfers(&self, home: usize) -> Result<()> {
        if self.context.defers { self.complete_pending(home) } else { Ok(()) }
    }

    #[inline(never)]
    fn complete_pending(&self, home: usize) -> Result<()> {
        let context = self.context;
        context.check.iter().for_each(|check| check.deliver_context(context));
        context.lane.as_ref().map_or(Ok(()), |lane| context.job.quiet_before_atomic(lane, home))
    }

    #[inline(always)]
    fn home(&self, index: usize) -> Result<Home<'_>> {
        if self.era() > 0 {
            return self.renew(index, false).map(|(counters, _)| Home::Asked(counters));
        }
        Ok(match self.word_on_pe(0, index)? {
            // SAFETY: the word is mapped and aligned, and valid whatever it holds.
            Reach::Mapped(word) => Home::Mapped(unsafe { &*word.cast() }),
            word => Home::Asked(Counters { pe: 0, word, generation: 0 }),
        })
    }

    /// Works on both counters at once. Returns the ticket served, and the next to be drawn.
    fn ask(&self, Counters { pe, word, generation }: Counters, operation: Atomic) -> Result<(u32, u32)> {
        let both = self.context.atomic(pe, word, 8, operation, true)?;
        Ok((both as u32, ((both >> 32) as u32).wrapping_sub(generation * GENERATION)))
    }

    fn place_of(&self, index: usize) -> u64 {
        self.place() + 16 * index as u64
    }

    #[cold]
    fn give_up(&self, index: usize, generation: u32, ticket: u32) {
        lock(&self.context.job.locks).give_up((self.place_of(index), generation, ticket));
    }

    /// Brings a lock into this generation, unless it is abandoned and not to be seized. Returns whether this call took it.
    #[cold]
    fn renew(&self, index: usize, seizes: bool) -> Result<(Counters, bool)> {
        let job = &self.context.job;
        let (pe, generation) = lock(&job.locks).home_and_generation();
        let counters = Counters { pe, word: self.word_on_pe(pe, index)?, generation };
        loop {
            let old = self.context.atomic(pe, counters.word, 8, Atomic::Load, true)?;
            let (serving, ahead) = (old as u32, ((old >> 32) as u32).wrapping_sub(old as u32));
            if ahead / GENERATION == generation {
                return Ok((counters, false));
            }
            let (place, locks) = (self.place_of(index), lock(&job.locks));
            let why = if old == 0 && locks.has_moved((place & 1 == 1).then_some(place as usize >> 1)) {
                Some("the PE that kept it is lost, and may have held it")
            } else {
                let is_free = ahead % GENERATION == 0 || locks.was_given_up((place, ahead / GENERATION, serving));
                (!is_free).then_some("its holder died, or still had it at the recovery")
            };
            drop(locks);
            if let Some(why) = why.filter(|_| !seizes) {
                return Err(Error::Abandoned { address: self.as_ptr().wrapping_add(index) as usize, why: why.into() });
            }
            let renew = Atomic::CompareSwap { expected: old, new: counters.with(0, seizes.into()) };
            if self.context.atomic(pe, counters.word, 8, renew, true)? == old {
                return Ok((counters, seizes));
            }
        }
    }
}
