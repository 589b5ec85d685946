//! Fair locks across all PEs and their threads.

use super::Slice;
use crate::error::{Result, require};
use crate::flags::TicketLock;
use crate::wait::Stall;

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
    /// The lock that an element stands for, and the PE whose copy holds it.
    #[inline(always)]
    fn lock_word(&self, index: usize) -> Result<(&TicketLock, usize)> {
        // SAFETY: the word is mapped and aligned, and valid whatever it holds.
        Ok((unsafe { &*self.word_on_pe(0, index)?.cast() }, 0))
    }

    /// Takes the lock that an element stands for. Callers get it in the order in which they asked.
    ///
    /// The element starts as zero on every PE and is used for nothing else. The lock is not reentrant.
    #[inline]
    pub fn lock(&self, index: usize) -> Result<LockGuard<'_>> {
        let (job, (lock, home)) = (&self.context.job, self.lock_word(index)?);
        if let Some(ticket) = lock.enqueue() {
            let stall =
                || Stall { waiting_for: format!("the lock at {:p}", self.as_ptr().wrapping_add(index)), left: None };
            job.wait(Some(job.control.lock_doorbell(home)), || lock.serves(ticket), stall)?;
        }
        Ok(LockGuard { words: self, index })
    }

    /// Takes the lock if nobody holds it or waits for it.
    pub fn try_lock(&self, index: usize) -> Result<Option<LockGuard<'_>>> {
        if self.lock_word(index)?.0.try_lock() {
            return Ok(Some(LockGuard { words: self, index }));
        }
        self.context.job.let_others_run();
        Ok(None)
    }

    /// Releases a lock whose guard was forgotten.
    #[inline]
    pub fn unlock(&self, index: usize) -> Result<()> {
        let (lock, home) = self.lock_word(index)?;
        // Transfers to mapped PEs are released by the unlocking itself.
        require!(lock.unlock(), "the lock at {:p} is not held", self.as_ptr().wrapping_add(index));
        self.context.job.control.lock_doorbell(home).ring();
        Ok(())
    }
}
