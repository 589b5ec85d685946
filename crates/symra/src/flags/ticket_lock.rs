//! A first-come, first-served lock in eight bytes.

use super::primitives::{AtomicU32, Ordering};

/// Both counters wrap.
#[derive(Default)]
#[repr(C)]
pub(crate) struct TicketLock {
    pub(crate) serving: AtomicU32,
    pub(crate) next: AtomicU32,
}

impl TicketLock {
    /// Joins the queue. Returns the ticket to wait for, or `None` if the lock is now held.
    #[inline]
    pub(crate) fn enqueue(&self) -> Option<u32> {
        Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|&ticket| !self.serves(ticket))
    }

    #[inline]
    pub(crate) fn serves(&self, ticket: u32) -> bool {
        // Acquire, here and below: pairs with the Release in `unlock`.
        self.serving.load(Ordering::Acquire) == ticket
    }

    pub(crate) fn try_lock(&self) -> bool {
        let ticket = self.serving.load(Ordering::Acquire);
        self.next.compare_exchange(ticket, ticket.wrapping_add(1), Ordering::Relaxed, Ordering::Relaxed).is_ok()
    }

    /// Serves the next ticket. Returns false, and leaves the lock as it was, if nobody held it.
    #[inline]
    pub(crate) fn unlock(&self) -> bool {
        // Asked afterwards: asking first would fetch the contended line twice.
        let held = self.serving.fetch_add(1, Ordering::Release) != self.next.load(Ordering::Relaxed);
        if !held {
            self.serving.fetch_sub(1, Ordering::Relaxed);
        }
        held
    }
}
