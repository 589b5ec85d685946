//! A value that one PE posts under a key, for a known number of others to read once each.

use super::primitives::{AtomicU64, Ordering};

#[derive(Default)]
#[repr(C)]
pub(crate) struct Notice {
    key: AtomicU64,
    value: AtomicU64,
    unread: AtomicU64,
}

impl Notice {
    /// Posts unless the previous notice is still unread. Keys are never zero and never used twice,
    /// and only one thread posts at a time.
    pub(crate) fn try_post(&self, key: u64, value: u64, readers: usize) -> bool {
        // Acquire: pairs with the Release in `take`, so that no reader sees the new value.
        if self.unread.load(Ordering::Acquire) != 0 {
            return false;
        }
        self.unread.store(readers as u64, Ordering::Relaxed);
        self.value.store(value, Ordering::Relaxed);
        // Release: pairs with the Acquire in `take`.
        self.key.store(key, Ordering::Release);
        true
    }

    pub(crate) fn take(&self, key: u64) -> Option<u64> {
        (self.key.load(Ordering::Acquire) == key).then(|| {
            let value = self.value.load(Ordering::Relaxed);
            self.unread.fetch_sub(1, Ordering::Release);
            value
        })
    }
}
