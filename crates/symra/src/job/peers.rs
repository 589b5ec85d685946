//! Which PEs have left or died.
//!
//! A PE says in its control memory that it has left. The kernel says, by closing its sockets, that its
//! process has ended. One that ends without having left has died; one that is merely stopped has not.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use crate::process::{exit_now, lock};

/// Zero while the PE takes part.
#[repr(transparent)]
pub(crate) struct Presence(AtomicU64);

const LEFT: u64 = 1;
/// The high half holds the exit status.
const ENDS_JOB: u64 = 2;

impl Presence {
    pub(crate) fn leave(&self) {
        // Release: pairs with the Acquire in `has_left`, so all that the PE did is seen first.
        let _ = self.0.compare_exchange(0, LEFT, Ordering::Release, Ordering::Relaxed);
    }

    pub(crate) fn takes_part(&self) -> bool {
        self.0.load(Ordering::Relaxed) == 0
    }

    pub(crate) fn has_left(&self) -> bool {
        self.0.load(Ordering::Acquire) == LEFT
    }

    /// Has every other PE exit with this status as soon as this one hangs up.
    pub(crate) fn end_job(&self, status: i32) {
        self.0.store(ENDS_JOB | u64::from(status as u32) << 32, Ordering::Release);
    }
}

/// Something that must hear at once that a PE is gone, since it cannot ask: a waiting kernel.
pub(crate) trait Alarm: Send + Sync {
    fn gone(&self, pe: usize, died: bool);
}

#[derive(Default)]
pub(crate) struct Peers {
    first_death: OnceLock<usize>,
    alarms: Mutex<Alarms>,
}

#[derive(Default)]
struct Alarms {
    set: Vec<Weak<dyn Alarm>>,
    /// Who has gone so far, and whether they died, for the alarms that are set later.
    gone: Vec<(usize, bool)>,
}

impl Peers {
    pub(crate) fn first_death(&self) -> Option<usize> {
        self.first_death.get().copied()
    }

    pub(crate) fn add_alarm(&self, alarm: &Arc<impl Alarm + 'static>) {
        let mut alarms = lock(&self.alarms);
        alarms.gone.iter().for_each(|&(pe, died)| alarm.gone(pe, died));
        alarms.set.retain(|alarm| alarm.strong_count() > 0);
        alarms.set.push(Arc::downgrade(alarm) as _);
    }

    pub(super) fn hung_up(&self, pe: usize, presence: &Presence) {
        let presence = presence.0.load(Ordering::Acquire);
        if presence & ENDS_JOB != 0 {
            exit_now((presence >> 32) as i32);
        }
        self.gone(pe, presence != LEFT);
    }

    pub(super) fn gone(&self, pe: usize, died: bool) {
        if died {
            let _ = self.first_death.set(pe);
        }
        let mut alarms = lock(&self.alarms);
        alarms.gone.push((pe, died));
        alarms.set.iter().filter_map(Weak::upgrade).for_each(|alarm| alarm.gone(pe, died));
    }
}
