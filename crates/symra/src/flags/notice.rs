//! A value that one PE posts under a key, for a known number of others to read once each.

use super::primitives::{AtomicU64, Ordering};

#[derive(Default)]
#[repr(C)]
pub(crate) struct Notice {
    /// The low 48 bits of the key, and below them how many have yet to read it.
    state: AtomicU64,
    value: AtomicU64,
}

impl Notice {
    /// Posts unless the previous notice is still unread. Keys are never used twice, and only one thread posts at a time.
    pub(crate) fn try_post(&self, key: u64, value: u64, readers: u16) -> bool {
        // Acquire: pairs with the Release in `take`, so that no reader sees the new value.
        if self.state.load(Ordering::Acquire) as u16 != 0 {
            return false;
        }
        self.value.store(value, Ordering::Relaxed);
        // Release: pairs with the Acquire in `take`.
        self.state.store(key << 16 | u64::from(readers), Ordering::Release);
        true
    }

    /// Makes room, also if a reader never comes. One that is reading gets the old value or none.
    pub(crate) fn withdraw(&self) {
        // Acquire: as in `try_post`.
        self.state.swap(0, Ordering::Acquire);
    }

    pub(crate) fn take(&self, key: u64) -> Option<u64> {
        let read_once = |state: u64| (state >> 16 << 16 == key << 16 && state as u16 != 0).then(|| state - 1);
        read_once(self.state.load(Ordering::Acquire))?;
        let value = self.value.load(Ordering::Relaxed);
        self.state.fetch_update(Ordering::Release, Ordering::Relaxed, read_once).ok().map(|_| value)
    }
}
