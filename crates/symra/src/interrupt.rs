//! Lets a language's runtime end a slow wait, as Python does on Ctrl-C.

use std::cell::Cell;

type Ask = fn() -> bool;

thread_local!(static ASK: Cell<Option<Ask>> = const { Cell::new(None) });

/// Runs `work`, in which a slow wait of this thread calls `is_interrupted` every 0.1 s, and fails with
/// [`Error::Aborted`](crate::Error::Aborted) if that says so.
#[inline]
pub fn interruptible<R>(is_interrupted: fn() -> bool, work: impl FnOnce() -> R) -> R {
    struct Restore(Option<Ask>);
    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            ASK.set(self.0);
        }
    }
    let _outer = Restore(ASK.replace(Some(is_interrupted)));
    work()
}

pub(crate) fn is_interrupted() -> bool {
    ASK.get().is_some_and(|ask| ask())
}
