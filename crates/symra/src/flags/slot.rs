//! The flag with which a member of a team announces a round, and the words that travel with it.
//!
//! A member owns two slots and uses them in turn. It publishes round `r + 2` only after it has seen
//! everybody's `r + 1`, which each publishes only after it has finished reading `r`. So a slot, and
//! the payload behind it, is never rewritten under a reader.

use super::primitives::{AtomicU64, Ordering};

#[derive(Default)]
#[repr(C)]
pub(crate) struct Slot {
    round: AtomicU64,
    words: [AtomicU64; 3],
}

impl Slot {
    #[inline]
    pub(crate) fn publish(&self, round: u64, words: [u64; 3]) {
        for (word, value) in self.words.iter().zip(words) {
            word.store(value, Ordering::Relaxed);
        }
        // Release: pairs with the Acquire in `arrived`, so whoever sees the round sees the payload.
        self.round.store(round, Ordering::Release);
    }

    #[inline]
    pub(crate) fn arrived(&self, round: u64) -> bool {
        self.round.load(Ordering::Acquire) == round
    }

    /// What was published with the round that has [`arrived`](Self::arrived).
    #[inline]
    pub(crate) fn word(&self, index: usize) -> u64 {
        self.words[index].load(Ordering::Relaxed)
    }
}
