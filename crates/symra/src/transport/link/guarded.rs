//! A value that threads share, and that one thread which keeps using it reaches without a lock.

use std::cell::UnsafeCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::flags::Bias;
use crate::process::lock;

/// So many uses in a row are worth the microseconds that the next other thread pays.
const STREAK: u32 = 256;
const NOBODY: usize = 0;

pub(super) struct Guarded<T> {
    value: UnsafeCell<T>,
    bias: Bias,
    /// The first thread that had a streak. It never changes, since the bias has one flag for it.
    favourite: AtomicUsize,
    uses: Mutex<Uses>,
}

#[derive(Default)]
struct Uses {
    may_favour: bool,
    last: usize,
    streak: u32,
    locks: u64,
}

// SAFETY: one thread at a time has the value.
unsafe impl<T: Send> Sync for Guarded<T> {}

#[inline(always)]
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| &raw const *mark as usize)
}

impl<T> Guarded<T> {
    pub(super) fn new(value: T, may_favour: bool) -> Self {
        let uses = Uses { may_favour: may_favour && crate::flags::can_fence_for_all(), ..Uses::default() };
        Self { value: value.into(), bias: Bias::default(), favourite: NOBODY.into(), uses: uses.into() }
    }

    /// How often the mutex was taken.
    pub(super) fn locks(&self) -> u64 {
        lock(&self.uses).locks
    }

    #[inline(always)]
    fn enter_as_favourite(&self) -> Option<Inside<'_>> {
        (self.favourite.load(Ordering::Relaxed) == this_thread() && self.bias.try_enter()).then(|| Inside(&self.bias))
    }

    /// `work` neither waits nor comes back here.
    #[inline(always)]
    pub(super) fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let inside = self.enter_as_favourite();
        let mut uses = inside.is_none().then(|| lock(&self.uses));
        if let Some(uses) = &mut uses {
            while !self.bias.turn_off() {
                std::thread::yield_now();
            }
            self.count(uses);
        }
        // SAFETY: either way in keeps all others out.
        work(unsafe { &mut *self.value.get() })
    }

    /// The same, unless another thread has the value.
    pub(super) fn try_with<R>(&self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        let inside = self.enter_as_favourite();
        let _uses = match inside {
            Some(_) => None,
            None => Some(self.uses.try_lock().ok().filter(|_| self.bias.turn_off())?),
        };
        // SAFETY: as in `with`.
        Some(work(unsafe { &mut *self.value.get() }))
    }

    fn count(&self, uses: &mut Uses) {
        let me = this_thread();
        uses.locks += 1;
        uses.streak = if std::mem::replace(&mut uses.last, me) == me { uses.streak + 1 } else { 0 };
        if uses.streak == STREAK {
            uses.streak = 0;
            if uses.may_favour && [NOBODY, me].contains(&self.favourite.load(Ordering::Relaxed)) {
                self.favourite.store(me, Ordering::Relaxed);
                self.bias.turn_on();
            }
        }
    }
}

struct Inside<'a>(&'a Bias);

impl Drop for Inside<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.exit();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_favourite_takes_few_locks_and_loses_no_update_to_an_intruder() {
        let count = Guarded::new(0u64, true);
        let add = || count.with(|count| *count = std::hint::black_box(*count) + 1);
        (0..10_000).for_each(|_| add());
        assert!(count.locks() < 300, "{}", count.locks());
        let mut own = 10_000;
        std::thread::scope(|scope| {
            let intruder = scope.spawn(|| (0..2000).for_each(|_| (add(), std::thread::yield_now()).0));
            while !intruder.is_finished() {
                add();
                own += 1;
            }
        });
        assert_eq!(count.with(|count| *count), own + 2000);
    }
}
