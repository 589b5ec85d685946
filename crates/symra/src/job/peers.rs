//! Which PEs have left or died.
//!
//! A PE says in its control memory that it has left. The kernel says, by closing its sockets, that its
//! process has ended. One that ends without having left has died; one that is merely stopped has not.
//!
//! A PE that ends the job, or hears that it ends, says so on every path that its exit will show on. So
//! the end reaches all, and no PE that obeys it is taken for dead.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::Control;
use super::deadlock::{Detector, Door};
use super::roll::Member;
use super::standing::Standing;
use crate::error::Error;
use crate::process::{exit_now, lock};
use crate::transport::link::{Mesh, News};

/// The first word is zero while the PE takes part. The second is one more than the first PE of whose death it has heard.
#[repr(C)]
pub(crate) struct Presence(AtomicU64, AtomicU64);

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
    fn abort(&self);
}

pub(crate) struct Peers {
    me: usize,
    /// Each with how it has ended, once that is known.
    members: Box<[(Member, OnceLock<i32>)]>,
    pub(crate) standing: Standing,
    pub(super) detector: Detector,
    _door: Door,
    is_aborted: AtomicBool,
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
    /// The control memory outlives every thread that hears of peers.
    pub(super) unsafe fn new(me: usize, members: Vec<Member>, control: &Control) -> Self {
        Self {
            me,
            members: members.into_iter().map(|member| (member, OnceLock::new())).collect(),
            // SAFETY: the caller's promise.
            standing: unsafe { Standing::new(control.board(me)) },
            detector: Detector::default(),
            _door: Door::open(),
            is_aborted: false.into(),
            own: &raw const *control.presence(me) as usize,
            network: OnceLock::new(),
            job_ends: false.into(),
            first_death: OnceLock::new(),
            alarms: Mutex::default(),
        }
    }

    /// Passes the end of the job on. Returns false if another thread has, which then sees to the exit.
    pub(super) fn end_job(&self, status: i32) -> bool {
        let is_first = !self.job_ends.swap(true, Ordering::Relaxed);
        if is_first {
            self.presence().end_job(status);
            self.mesh().map(|network| network.announce(News::JobEnds(status)));
        }
        is_first
    }

    pub(super) fn hear(&self, news: News) {
        match news {
            News::Left(pe) => self.gone(pe, false),
            News::Died(pe) => self.gone(pe, true),
            News::JobEnds(status) if self.end_job(status) => exit_now(status),
            News::JobEnds(_) => {}
            News::Ended(pe, status) => _ = self.members.get(pe).map(|member| member.1.set(status)),
            News::Probe(token) => {
                let next = self.detector.hear(self.me, &self.standing, token);
                self.mesh().zip(next).inspect(|(mesh, token)| mesh.tell_next(News::Probe(*token)));
            }
        }
    }

    fn presence(&self) -> &Presence {
        // SAFETY: the promise of `new`.
        unsafe { &*(self.own as *const Presence) }
    }

    fn mesh(&self) -> Option<Arc<Mesh>> {
        self.network.get().and_then(Weak::upgrade)
    }

    pub(crate) fn died(&self, pe: usize, waiting_for: String) -> Error {
        let (member, status) = &self.members[pe];
        Error::Died { pe, how: member.describe(status.get().copied()), waiting_for }
    }

    /// On one host: whether a PE has let go of the job, and so can no longer act in it.
    pub(super) fn has_gone(&self, pe: usize) -> bool {
        lock(&self.alarms).gone.contains(&(pe, false))
    }

    pub(crate) fn abort(&self) {
        let alarms = lock(&self.alarms);
        self.is_aborted.store(true, Ordering::Relaxed);
        alarms.set.iter().filter_map(Weak::upgrade).for_each(|alarm| alarm.abort());
    }

    pub(crate) fn is_aborted(&self) -> bool {
        self.is_aborted.load(Ordering::Relaxed)
    }

    pub(crate) fn first_death(&self) -> Option<usize> {
        self.first_death.get().copied()
    }

    pub(crate) fn add_alarm(&self, alarm: &Arc<impl Alarm + 'static>) {
        let mut alarms = lock(&self.alarms);
        alarms.gone.iter().for_each(|&(pe, died)| alarm.gone(pe, died));
        self.is_aborted().then(|| alarm.abort());
        alarms.set.retain(|alarm| alarm.strong_count() > 0);
        alarms.set.push(Arc::downgrade(alarm) as _);
    }

    pub(super) fn hung_up(&self, pe: usize, presence: &Presence) {
        // It may have fallen because of another, whose news is still on its way here.
        let cause = (presence.1.load(Ordering::Relaxed) as usize).checked_sub(1);
        cause.filter(|&cause| cause < self.members.len() && cause != self.me).inspect(|&cause| self.gone(cause, true));
        self.hear(match presence.0.load(Ordering::Acquire) {
            LEFT => News::Left(pe),
            presence if presence & ENDS_JOB != 0 => News::JobEnds((presence >> 32) as i32),
            _ => News::Died(pe),
        });
    }

    fn gone(&self, pe: usize, died: bool) {
        if died {
            let (member, known) = &self.members[pe];
            if let Some(status) = (member.machine == self.members[self.me].0.machine).then(|| member.status()).flatten()
            {
                known.get_or_init(|| status);
                self.mesh().map(|mesh| mesh.announce(News::Ended(pe, status)));
            }
            self.presence().1.store(*self.first_death.get_or_init(|| pe) as u64 + 1, Ordering::Relaxed);
        }
        let mut alarms = lock(&self.alarms);
        alarms.gone.push((pe, died));
        alarms.set.iter().filter_map(Weak::upgrade).for_each(|alarm| alarm.gone(pe, died));
    }
}
