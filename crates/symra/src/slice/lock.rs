//! Fair locks across all PEs and their threads.

use std::time::{Duration, Instant};

use super::Slice;
use crate::error::{Result, require};
use crate::flags::TicketLock;
use crate::memory::Reach;
use crate::transport::mapped::Atomic;
use crate::wait::Stall;

/// The PE whose copy of the element holds the lock.
const HOME: usize = 0;

enum Home<'a> {
    Mapped(&'a TicketLock),
    Linked(Reach),
}

/// Holds a lock. Dropping it completes the slice's transfers, then releases the lock.
#[must_use = "the lock is released when this is dropped"]
#[derive(Debug)]
pub struct LockGuard<'a> {
    words: &'a Slice<'a, u64>,
    index: usize,
}

impl Drop for LockGuard<'_> {
    fn drop(&mut self) {
        let _ = self.words.unlock(self.index);
    }
}

impl Slice<'_, u64> {
    /// Takes the lock that an element stands for. Callers get it in the order in which they asked.
    ///
    /// The element starts as zero on every PE and is used for nothing else. The lock is not reentrant.
    #[inline]
    pub fn lock(&self, index: usize) -> Result<LockGuard<'_>> {
        let job = &self.context.job;
        let stall =
            || Stall { waiting_for: format!("the lock at {:p}", self.as_ptr().wrapping_add(index)), left: None };
        match self.home(index)? {
            Home::Mapped(lock) => {
                if let Some(ticket) = lock.enqueue() {
                    // A linked PE that unlocks rings no doorbell.
                    let doorbell = job.links.is_none().then(|| job.control.lock_doorbell(HOME));
                    job.wait(doorbell, || lock.serves(ticket), stall)?;
                }
            }
            Home::Linked(word) => {
                let (serving, ticket) = self.ask(word, Atomic::Add(1 << 32))?;
                let (mut seen, start, mut ask_at) = (Ok(serving), Instant::now(), Duration::ZERO);
                let has_come = || {
                    // Asking takes time of the home PE too, so a long wait does it ever more seldom.
                    let waited = start.elapsed();
                    if seen != Ok(ticket) && waited >= ask_at {
                        ask_at = waited + (waited / 8).min(Duration::from_millis(100));
                        seen = self.ask(word, Atomic::Load).map(|(serving, _)| serving);
                    }
                    !seen.as_ref().is_ok_and(|&serving| serving != ticket)
                };
                job.wait(None, has_come, stall).and(seen)?;
            }
        }
        Ok(LockGuard { words: self, index })
    }

    /// Takes the lock if nobody holds it or waits for it.
    pub fn try_lock(&self, index: usize) -> Result<Option<LockGuard<'_>>> {
        let taken = match self.home(index)? {
            Home::Mapped(lock) => lock.try_lock(),
            Home::Linked(word) => {
                let (serving, next) = self.ask(word, Atomic::Load)?;
                let free = u64::from(serving) << 32 | u64::from(serving);
                let take = Atomic::CompareSwap { expected: free, new: free.wrapping_add(1 << 32) };
                serving == next && self.ask(word, take)? == (serving, next)
            }
        };
        if !taken {
            self.context.job.let_others_run();
        }
        Ok(taken.then(|| LockGuard { words: self, index }))
    }

    /// Releases a lock whose guard was forgotten.
    #[inline]
    pub fn unlock(&self, index: usize) -> Result<()> {
        let home = self.home(index)?;
        // Transfers to mapped PEs are released by the unlocking itself.
        if self.context.defers {
            self.quiet_deliver_context()?;
        }
        let was_held = match home {
            Home::Mapped(lock) => (lock.unlock(), self.context.job.control.lock_doorbell(HOME).ring()).0,
            Home::Linked(word) => {
                // Check mode would let the question overtake an update that fetches nothing.
                let fetches = self.context.check.is_some();
                let serve = |step: i32| self.context.atomic(HOME, word, 4, Atomic::Add(step as u64), fetches);
                let (serving, next) = serve(1).and_then(|_| self.ask(word, Atomic::Load))?;
                serving.wrapping_sub(1) != next || serve(-1).map(|_| false)?
            }
        };
        require!(was_held, "the lock at {:p} is not held", self.as_ptr().wrapping_add(index));
        Ok(())
    }

    #[inline(never)]
    fn quiet_deliver_context(&self) -> Result<()> {
        let context = self.context;
        context.check.iter().for_each(|check| check.deliver_context(context));
        context.lane.as_ref().map_or(Ok(()), |lane| context.job.quiet_before_atomic(lane, HOME))
    }

    #[inline(always)]
    fn home(&self, index: usize) -> Result<Home<'_>> {
        Ok(match self.word_on_pe(HOME, index)? {
            // SAFETY: the word is mapped and aligned, and valid whatever it holds.
            Reach::Mapped(word) => Home::Mapped(unsafe { &*word.cast() }),
            linked => Home::Linked(linked),
        })
    }

    /// Works on both counters of a linked lock at once. Returns the ticket served, and the next to be drawn.
    fn ask(&self, word: Reach, operation: Atomic) -> Result<(u32, u32)> {
        self.context.atomic(HOME, word, 8, operation, true).map(|both| (both as u32, (both >> 32) as u32))
    }
}
