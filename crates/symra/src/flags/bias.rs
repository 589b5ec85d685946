//! Lets one favoured thread into a critical section with plain stores, for as long as no other wants in.
//!
//! All others, and the favourite while the bias is off, hold a mutex. They pay for both sides' fences.

use super::primitives::{AtomicU32, Ordering, fence_for_all, fence_when_asked};

#[derive(Default)]
pub(crate) struct Bias {
    is_on: AtomicU32,
    is_inside: AtomicU32,
}

impl Bias {
    /// For the favourite, which holds the mutex.
    pub(crate) fn turn_on(&self) {
        self.is_on.store(1, Ordering::Relaxed);
    }

    /// For the favourite. If it fails, the mutex is the way in.
    #[inline(always)]
    pub(crate) fn try_enter(&self) -> bool {
        self.is_inside.store(1, Ordering::Relaxed);
        // Pairs with the fence in `turn_off`: either we see the bias off, or that thread sees us inside.
        fence_when_asked();
        let entered = self.is_on.load(Ordering::Relaxed) == 1;
        if !entered {
            self.exit();
        }
        entered
    }

    #[inline(always)]
    pub(crate) fn exit(&self) {
        // Release: pairs with the Acquire in `turn_off`.
        self.is_inside.store(0, Ordering::Release);
    }

    /// For whoever holds the mutex. Returns whether the favourite is outside, and else is called again.
    pub(crate) fn turn_off(&self) -> bool {
        if self.is_on.load(Ordering::Relaxed) == 1 {
            self.is_on.store(0, Ordering::Relaxed);
            fence_for_all();
        }
        self.is_inside.load(Ordering::Acquire) == 0
    }
}
