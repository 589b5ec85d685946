//! The protocols by which PEs signal each other through shared memory.
//!
//! Each is a plain struct of atomics that is valid when zeroed, and none of them loops. They take
//! their atomics from [`primitives`], so that `tests/loom.rs` can check these very files under loom.

mod doorbell;
mod notice;
mod slot;
mod ticket_lock;

pub(crate) use {doorbell::Doorbell, notice::Notice, slot::Slot, ticket_lock::TicketLock};

mod primitives {
    pub(super) use std::sync::atomic::{AtomicU32, AtomicU64, Ordering, fence};
    use std::time::Duration;

    use rustix::thread::futex;

    /// Sleeps while `word` holds `value`. Any early return is harmless, since callers loop.
    pub(super) fn sleep_while(word: &AtomicU32, value: u32, at_most: Duration) {
        let _ = futex::wait(word, futex::Flags::empty(), value, at_most.try_into().ok().as_ref());
    }

    pub(super) fn wake_all(word: &AtomicU32) {
        let _ = futex::wake(word, futex::Flags::empty(), i32::MAX as u32);
    }
}
