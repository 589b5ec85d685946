//! A first-come, first-served lock in one word.

use super::primitives::{AtomicU64, Ordering};

/// The high half is the next ticket and the low half the one being served. Both wrap.
#[derive(Default)]
#[repr(transparent)]
pub(crate) struct TicketLock(pub(crate) AtomicU64);

const ONE_TICKET: u64 = 1 << 32;

fn is_free(word: u64) -> bool {
    (word >> 32) as u32 == word as u32
}

impl TicketLock {
    /// Joins the queue. Returns the ticket to wait for, or `None` if the lock is now held.
    #[inline]
    pub(crate) fn enqueue(&self) -> Option<u32> {
        // Acquire, here and below: pairs with the Release in `unlock`.
        let word = self.0.fetch_add(ONE_TICKET, Ordering::Acquire);
        (!is_free(word)).then_some((word >> 32) as u32)
    }

    #[inline]
    pub(crate) fn serves(&self, ticket: u32) -> bool {
        self.0.load(Ordering::Acquire) as u32 == ticket
    }

    pub(crate) fn try_lock(&self) -> bool {
        let take = |word| is_free(word).then(|| u64::wrapping_add(word, ONE_TICKET));
        self.0.fetch_update(Ordering::Acquire, Ordering::Relaxed, take).is_ok()
    }

    /// Serves the next ticket. Returns false, and changes nothing, if nobody held the lock.
    #[inline]
    pub(crate) fn unlock(&self) -> bool {
        let serve_next =
            |word| (!is_free(word)).then(|| word & !(ONE_TICKET - 1) | (word as u32).wrapping_add(1) as u64);
        self.0.fetch_update(Ordering::Release, Ordering::Relaxed, serve_next).is_ok()
    }
}
