//! Which PEs have left or died.
//!
//! A PE says in its control memory that it has left. The kernel says, by closing its sockets, that its
//! process has ended. One that ends without having left has died; one that is merely stopped has not.
//!
//! A PE that ends the job, or hears that it ends, says so on every path that its exit will show on. So
//! the end reaches all, and no PE that obeys it is taken for dead.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::Control;
use super::deadlock::{Detector, Door};
use super::losses::{Fate, Losses};
use super::roll::Member;
use super::standing::Standing;
use crate::error::Error;
use crate::process::{exit_now, lock};
use crate::transport::link::{Mesh, News};

#[repr(C)]
pub(crate) struct Presence {
    /// Zero while the PE takes part.
    state: AtomicU64,
    /// Zero, or a death that it has heard of: one more than the PE, and [`BY_SILENCE`].
    cause: AtomicU64,
    /// Set by a PE that recovers from its leaving.
    is_excluded: AtomicBool,
}

const LEFT: u64 = 1;
/// The high half holds the exit status.
const ENDS_JOB: u64 = 2;
const BY_SILENCE: u64 = 1 << 32;

impl Presence {
    pub(crate) fn leave(&self) {
        // Release: pairs with the Acquire in `has_left`, so all that the PE did is seen first.
        let _ = self.state.compare_exchange(0, LEFT, Ordering::Release, Ordering::Relaxed);
    }

    pub(crate) fn takes_part(&self) -> bool {
        self.state.load(Ordering::Relaxed) == 0
    }

    pub(crate) fn has_left(&self) -> bool {
        self.state.load(Ordering::Acquire) == LEFT
    }

    pub(super) fn exclude(&self) {
        self.is_excluded.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_excluded(&self) -> bool {
        self.is_excluded.load(Ordering::Relaxed)
    }

    /// Has the PEs of this host exit with this status as soon as this one hangs up.
    fn end_job(&self, status: i32) {
        self.state.store(ENDS_JOB | u64::from(status as u32) << 32, Ordering::Release);
    }
}

/// Something that must hear at once that a PE is gone, since it cannot ask: a waiting kernel.
pub(crate) trait Alarm: Send + Sync {
    /// A loss ends every wait, and otherwise only those for that PE end.
    fn gone(&self, pe: usize, is_lost: bool);
    fn abort(&self);
    /// Forgets every death, and goes on without these PEs.
    fn exclude(&self, pes: &[(usize, Fate)]);
}

pub(crate) struct Peers {
    me: usize,
    members: Box<[Known]>,
    pub(crate) standing: Standing,
    pub(super) detector: Detector,
    _door: Door,
    is_aborted: AtomicBool,
    /// The address of this PE's [`Presence`].
    own: usize,
    pub(super) network: OnceLock<Weak<Mesh>>,
    job_ends: AtomicBool,
    pub(crate) losses: Losses,
    alarms: Mutex<Alarms>,
}

struct Known {
    member: Member,
    is_on_this_machine: bool,
    /// How it has ended, once that is known.
    status: OnceLock<i32>,
}

#[derive(Default)]
struct Alarms {
    set: Vec<Weak<dyn Alarm>>,
    /// Those that have let go of the job without dying.
    left: BTreeSet<usize>,
}

impl Peers {
    /// Each member comes with whether it is on this machine.
    ///
    /// # Safety
    /// The control memory outlives every thread that hears of peers.
    pub(super) unsafe fn new(me: usize, members: impl Iterator<Item = (Member, bool)>, control: &Control) -> Self {
        Self {
            me,
            members: members
                .map(|(member, is_on_this_machine)| Known { member, is_on_this_machine, status: OnceLock::new() })
                .collect(),
            // SAFETY: the caller's promise.
            standing: unsafe { Standing::new(control.board(me)) },
            detector: Detector::default(),
            _door: Door::open(),
            is_aborted: false.into(),
            own: &raw const *control.presence(me) as usize,
            network: OnceLock::new(),
            job_ends: false.into(),
            losses: Losses::default(),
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
            News::Left(pe) => self.note_leaver(pe),
            News::Excluded(pe) if pe == self.me || self.losses.fate_of(pe).is_some() => {}
            News::Excluded(pe) => self.lose(pe, Fate::Left),
            News::Silent(pe) => self.lose(pe, Fate::Silent),
            News::Died(pe) if pe == self.me => self.lose(pe, Fate::Silent),
            News::Died(pe) => self.lose(pe, Fate::Died),
            News::JobEnds(status) if self.end_job(status) => exit_now(status),
            News::JobEnds(_) => {}
            News::Ended(pe, status) => _ = self.members.get(pe).map(|known| known.status.set(status)),
            News::Probe(from, token) if from == self.first() => {
                let next = self.detector.hear(from == self.me, &self.standing, token);
                next.into_iter().for_each(|token| self.pass_on(token));
            }
            News::Probe(..) | News::GaveUp(..) => {}
        }
    }

    /// The first PE from this one on that is not excluded, around the ring.
    fn member_from(&self, pe: usize) -> usize {
        let mut pes = (pe..pe + self.members.len()).map(|pe| pe % self.members.len());
        pes.find(|&pe| !self.losses.excludes(pe)).unwrap_or(self.me)
    }

    pub(super) fn first(&self) -> usize {
        self.member_from(0)
    }

    pub(super) fn pass_on(&self, token: u64) {
        self.mesh().inspect(|mesh| mesh.tell_one(self.member_from(self.me + 1), News::Probe(self.first(), token)));
    }

    fn presence(&self) -> &Presence {
        // SAFETY: the promise of `new`.
        unsafe { &*(self.own as *const Presence) }
    }

    fn mesh(&self) -> Option<Arc<Mesh>> {
        self.network.get().and_then(Weak::upgrade)
    }

    /// The error of a wait for a PE that is lost, or has left.
    pub(crate) fn absence(&self, pe: usize, waiting_for: String) -> Error {
        let Known { member, status, .. } = &self.members[pe];
        let how = member.describe(status.get().copied());
        match self.losses.fate_of(pe) {
            Some(_) if pe == self.me => {
                Error::CutOff(format!("the others do without it, so it cannot wait for {waiting_for}"))
            }
            Some(Fate::Died) => Error::Died { pe, how, waiting_for },
            Some(Fate::Silent) => Error::Died { pe, how: how + ", fell silent", waiting_for },
            Some(Fate::Left) | None => Error::Left { pe, waiting_for },
        }
    }

    /// On one host: whether a PE has let go of the job, and so can no longer act in it.
    pub(super) fn has_gone(&self, pe: usize) -> bool {
        self.losses.fate_of(pe) == Some(Fate::Died) || lock(&self.alarms).left.contains(&pe)
    }

    pub(crate) fn abort(&self) {
        let alarms = lock(&self.alarms);
        self.is_aborted.store(true, Ordering::Relaxed);
        alarms.set.iter().filter_map(Weak::upgrade).for_each(|alarm| alarm.abort());
    }

    pub(crate) fn is_aborted(&self) -> bool {
        self.is_aborted.load(Ordering::Relaxed)
    }

    pub(crate) fn add_alarm(&self, alarm: &Arc<impl Alarm + 'static>) {
        let mut alarms = lock(&self.alarms);
        self.bring_up_to_date(&**alarm, &alarms);
        alarms.set.retain(|alarm| alarm.strong_count() > 0);
        alarms.set.push(Arc::downgrade(alarm) as _);
    }

    /// After a recovery.
    pub(crate) fn rearm(&self) {
        let alarms = lock(&self.alarms);
        alarms.set.iter().filter_map(Weak::upgrade).for_each(|alarm| self.bring_up_to_date(&*alarm, &alarms));
    }

    fn bring_up_to_date(&self, alarm: &dyn Alarm, alarms: &Alarms) {
        let (excluded, new): (Vec<_>, Vec<_>) = self.losses.all().iter().partition(|loss| self.losses.excludes(loss.0));
        alarm.exclude(&excluded);
        alarms.left.iter().for_each(|&pe| alarm.gone(pe, false));
        new.iter().for_each(|&(pe, _)| alarm.gone(pe, true));
        self.is_aborted().then(|| alarm.abort());
    }

    pub(super) fn hung_up(&self, pe: usize, presence: &Presence) {
        // It may have fallen because of another, whose news is still on its way here.
        let cause = presence.cause.load(Ordering::Relaxed);
        if let Some(first) =
            (cause as u32 as usize).checked_sub(1).filter(|&it| it < self.members.len() && it != self.me)
        {
            self.lose(first, if cause & BY_SILENCE == 0 { Fate::Died } else { Fate::Silent });
        }
        self.hear(match presence.state.load(Ordering::Acquire) {
            LEFT => News::Left(pe),
            presence if presence & ENDS_JOB != 0 => News::JobEnds((presence >> 32) as i32),
            _ => News::Died(pe),
        });
    }

    fn note_leaver(&self, pe: usize) {
        let mut alarms = lock(&self.alarms);
        alarms.left.insert(pe);
        alarms.set.iter().filter_map(Weak::upgrade).for_each(|alarm| alarm.gone(pe, false));
    }

    fn lose(&self, pe: usize, mut fate: Fate) {
        let Known { member, is_on_this_machine, status: known } = &self.members[pe];
        let is_near = fate != Fate::Left && *is_on_this_machine;
        if let Some(status) = is_near.then(|| member.status()).flatten() {
            known.get_or_init(|| status);
            self.mesh().map(|mesh| mesh.announce(News::Ended(pe, status)));
            fate = Fate::Died;
        }
        let alarms = lock(&self.alarms);
        self.losses.add(pe, fate);
        if let Some(first) = self.losses.first_since(self.losses.era()).filter(|&first| first != self.me) {
            let how = match self.losses.fate_of(first) {
                Some(Fate::Died) => Some(0),
                fate => (fate == Some(Fate::Silent)).then_some(BY_SILENCE),
            };
            how.inspect(|how| self.presence().cause.store(how | (first as u64 + 1), Ordering::Relaxed));
        }
        if !self.losses.excludes(pe) {
            alarms.set.iter().filter_map(Weak::upgrade).for_each(|alarm| alarm.gone(pe, true));
        }
    }
}
