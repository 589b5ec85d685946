//! The protocols by which PEs and threads signal each other through shared memory.
//!
//! Each is a plain struct of atomics that is valid when zeroed, and none of them loops. They take
//! their atomics from [`primitives`], so that `tests/loom.rs` can check these very files under loom.

mod bias;
mod doorbell;
mod notice;
mod slot;
mod ticket_lock;

pub(crate) use {bias::Bias, doorbell::Doorbell, notice::Notice, slot::Slot, ticket_lock::TicketLock};

/// Whether a [`Bias`] can be turned on. The first call may take milliseconds.
pub(crate) fn can_fence_for_all() -> bool {
    rustix::thread::membarrier(rustix::thread::MembarrierCommand::RegisterPrivateExpedited).is_ok()
}

mod primitives {
    pub(super) use std::sync::atomic::{AtomicU32, AtomicU64, Ordering, fence};
    use std::time::Duration;

    use rustix::thread::{MembarrierCommand, futex, membarrier};

    /// Has every running thread of this process execute a full fence.
    pub(super) fn fence_for_all() {
        membarrier(MembarrierCommand::PrivateExpedited).expect("registered before any bias was on");
    }

    /// A place that [`fence_for_all`] makes a full fence.
    #[inline(always)]
    pub(super) fn fence_when_asked() {
        std::sync::atomic::compiler_fence(Ordering::SeqCst);
    }

    /// Sleeps while `word` holds `value`. Any early return is harmless, since callers loop.
    pub(super) fn sleep_while(word: &AtomicU32, value: u32, at_most: Duration) {
        let _ = futex::wait(word, futex::Flags::empty(), value, at_most.try_into().ok().as_ref());
    }

    pub(super) fn wake_all(word: &AtomicU32) {
        let _ = futex::wake(word, futex::Flags::empty(), i32::MAX as u32);
    }
}
