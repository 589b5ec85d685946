//! Lets waiters sleep, at no more than a fence and a cached load to a waker when nobody does.

use std::time::Duration;

use super::primitives::{AtomicU32, Ordering, fence, sleep_while, wake_all};

/// Bit 0 says that somebody sleeps; the rest counts the rings.
#[derive(Default)]
#[repr(transparent)]
pub(crate) struct Doorbell(AtomicU32);

const SLEEPER: u32 = 1;

impl Doorbell {
    /// Sleeps until the next ring, unless `ready` holds already. Returns what `ready` said.
    pub(crate) fn sleep_unless(&self, ready: impl FnOnce() -> bool, at_most: Duration) -> bool {
        let armed = self.0.fetch_or(SLEEPER, Ordering::Relaxed) | SLEEPER;
        // Pairs with the fence in `ring`: either we see the waker's store, or it sees our bit.
        fence(Ordering::SeqCst);
        let ready = ready();
        if !ready {
            sleep_while(&self.0, armed, at_most);
        }
        ready
    }

    /// Wakes every sleeper. Call it after the store that makes them ready.
    #[inline]
    pub(crate) fn ring(&self) {
        fence(Ordering::SeqCst);
        let seen = self.0.load(Ordering::Relaxed);
        if seen & SLEEPER != 0 {
            self.wake(seen);
        }
    }

    #[cold]
    fn wake(&self, seen: u32) {
        // Adding one clears the bit and counts the ring. Whoever loses leaves the waking to the winner.
        if self.0.compare_exchange(seen, seen.wrapping_add(1), Ordering::Relaxed, Ordering::Relaxed).is_ok() {
            wake_all(&self.0);
        }
    }
}
