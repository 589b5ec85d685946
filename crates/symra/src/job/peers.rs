//! Which PEs have left or died.
//!
//! A PE says in its control memory that it has left. The kernel says, by closing its sockets, that its
//! process has ended. One that ends without having left has died; one that is merely stopped has not.
//!
//! A PE that ends the job, or hears that it ends, says so on every path that its exit will show on. So
//! the end reaches all, and no PE that obeys it is taken for dead.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use crate::process::{exit_now, lock};
use crate::transport::link::{Mesh, News};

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

    /// Has the PEs of this host exit with this status as soon as this one hangs up.
    fn end_job(&self, status: i32) {
        self.0.store(ENDS_JOB | u64::from(status as u32) << 32, Ordering::Release);
    }
}

/// Something that must hear at once that a PE is gone, since it cannot ask: a waiting kernel.
pub(crate) trait Alarm: Send + Sync {
    fn gone(&self, pe: usize, died: bool);
}

pub(crate) struct Peers {
    /// The address of this PE's [`Presence`].
    own: usize,
    pub(super) network: OnceLock<Weak<Mesh>>,
    job_ends: AtomicBool,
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
    /// # Safety
    /// The presence outlives every thread that hears of peers.
    pub(super) unsafe fn new(own: &Presence) -> Self {
        let (own, job_ends) = (&raw const *own as usize, false.into());
        Self { own, network: OnceLock::new(), job_ends, first_death: OnceLock::new(), alarms: Mutex::default() }
    }

    /// Passes the end of the job on. Returns false if another thread has, which then sees to the exit.
    pub(super) fn end_job(&self, status: i32) -> bool {
        let is_first = !self.job_ends.swap(true, Ordering::Relaxed);
        if is_first {
            // SAFETY: the promise of `new`.
            unsafe { &*(self.own as *const Presence) }.end_job(status);
            self.network.get().and_then(Weak::upgrade).map(|network| network.announce(News::JobEnds(status)));
        }
        is_first
    }

    pub(super) fn hear(&self, news: News) {
        match news {
            News::Left(pe) => self.gone(pe, false),
            News::Died(pe) => self.gone(pe, true),
            News::JobEnds(status) if self.end_job(status) => exit_now(status),
            News::JobEnds(_) => {}
        }
    }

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
        self.hear(match presence.0.load(Ordering::Acquire) {
            LEFT => News::Left(pe),
            presence if presence & ENDS_JOB != 0 => News::JobEnds((presence >> 32) as i32),
            _ => News::Died(pe),
        });
    }

    fn gone(&self, pe: usize, died: bool) {
        if died {
            let _ = self.first_death.set(pe);
        }
        let mut alarms = lock(&self.alarms);
        alarms.gone.push((pe, died));
        alarms.set.iter().filter_map(Weak::upgrade).for_each(|alarm| alarm.gone(pe, died));
    }
}
