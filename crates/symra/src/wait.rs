//! The one wait loop on the host: it spins, then yields, then sleeps, and never fails to say why.

use std::cell::Cell;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::flags::Doorbell;
use crate::job::{Job, Shown};
use crate::yielding;

/// A few microseconds: several times what a running peer takes to answer.
const SPINS: u32 = 256;
/// Well above the cost of sleeping and being woken.
pub(crate) const YIELD_FOR: Duration = Duration::from_millis(1);
/// In place of that, where yields are slow, unless PEs need the core.
const SPIN_FOR: Duration = Duration::from_micros(20);
/// While it drives the network on a core of its own, a waiter yields only this seldom.
const YIELD_EVERY: u32 = 32;
/// Also the head start that a failed PE gets, so that its launcher sees it end first.
pub(crate) const CHECK_EVERY: Duration = Duration::from_millis(100);
const LEAST_PATIENCE: Duration = Duration::from_millis(10);
pub(crate) const REPORT_AFTER: Duration = Duration::from_secs(60);

/// Where a wait stands, asked only once it is slow.
pub(crate) struct Stall {
    /// Completes "this PE waits for ...".
    pub(crate) waiting_for: String,
    /// A PE that is needed and has left.
    pub(crate) left: Option<usize>,
}

impl Job {
    /// Waits until `ready` holds. Without a doorbell, nothing wakes a sleeper, so it polls.
    #[inline(always)]
    pub(crate) fn wait(
        &self,
        doorbell: Option<&Doorbell>,
        ready: impl FnMut() -> bool,
        stall: impl Fn() -> Stall,
    ) -> Result<()> {
        self.wait_for_pes(doorbell, ready, |_| true, stall)
    }

    /// The same, where `any_awaited` can tell whether a PE that is still awaited passes a test.
    #[inline(always)]
    pub(crate) fn wait_for_pes(
        &self,
        doorbell: Option<&Doorbell>,
        mut ready: impl FnMut() -> bool,
        any_awaited: impl Fn(&dyn Fn(usize) -> bool) -> bool,
        stall: impl Fn() -> Stall,
    ) -> Result<()> {
        // What comes over a link comes only if somebody drives the network.
        let spins = match (&self.links, doorbell) {
            (None, _) => SPINS,
            (Some(links), Some(doorbell)) if !std::ptr::eq(doorbell, &links.network.served) => SPINS / 4,
            _ => 1,
        };
        for spin in 0..spins {
            if ready() {
                return Ok(());
            }
            // With more PEs than cores, spinning may be what keeps an awaited PE from running.
            if self.crowded && spin == 0 && any_awaited(&self.shares_core()) {
                break;
            }
            std::hint::spin_loop();
        }
        self.wait_slowly(doorbell, &mut ready, &stall)
    }

    /// Tells whether a PE last waited on the core that this thread is on.
    fn shares_core(&self) -> impl Fn(usize) -> bool {
        let (core, own) = (rustix::thread::sched_getcpu() as u32, self.control.core(self.me));
        if own.load(Ordering::Relaxed) != core {
            own.store(core, Ordering::Relaxed);
        }
        move |pe| self.control.core(pe).load(Ordering::Relaxed) == core
    }

    /// For callers that poll in a loop of their own.
    #[inline(always)]
    pub(crate) fn let_others_run(&self) {
        let moved = self.links.as_ref().is_some_and(|links| links.network.drive());
        if self.crowded && !moved {
            std::thread::yield_now();
        }
    }

    #[inline(never)]
    fn wait_slowly(
        &self,
        doorbell: Option<&Doorbell>,
        ready: &mut dyn FnMut() -> bool,
        stall: &dyn Fn() -> Stall,
    ) -> Result<()> {
        let (network, start) = (self.links.as_ref().map(|links| &links.network), Instant::now());
        let (mut waited, mut last_moved, _span) = (Duration::ZERO, Duration::ZERO, crate::trace::span("wait"));
        let mut slow = SlowWait::new(self, start);
        let (mut next_check, mut turns) = (CHECK_EVERY.min(slow.limit), 0u32);
        // With links, a sleeper would first have to wait for the network's own thread.
        let yields = network.is_some() || yielding::pays_off();
        let awake_for = match yields {
            true => YIELD_FOR,
            false if self.crowded && doorbell.is_some() => Duration::ZERO,
            false => SPIN_FOR,
        };
        loop {
            let (idle, mut done) = (waited - last_moved, false);
            let moved = if idle < awake_for {
                let moved = network.is_some_and(|network| network.drive());
                turns = turns.wrapping_add(1);
                if yields && !moved && (network.is_none() || self.crowded || turns.is_multiple_of(YIELD_EVERY)) {
                    yielding::yield_now(start + waited);
                }
                moved
            } else {
                let nap = nap_after(idle);
                match (doorbell, network) {
                    (Some(doorbell), _) => done = doorbell.sleep_unless(&mut *ready, next_check.saturating_sub(waited)),
                    (None, Some(network)) => done = network.served.sleep_unless(&mut *ready, nap),
                    (None, None) => std::thread::sleep(nap),
                }
                network.is_some_and(|network| network.pump())
            };
            if done || ready() {
                return Ok(());
            }
            waited = start.elapsed();
            if moved {
                last_moved = waited;
            }
            if waited < next_check {
                continue;
            }
            next_check = slow.limit.min(waited + CHECK_EVERY);
            let (died, stall) = (slow.loss(), stall());
            // Asked again, since a PE may have done its part just before it went.
            if ready() {
                return Ok(());
            }
            slow.go_on(waited, died, stall)?;
        }
    }
}

thread_local!(static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) });

/// Runs `work`, in which a wait of this thread for other PEs fails with [`Error::Overdue`] once `time` has passed.
///
/// Each wait still gets 10 ms, so one that goes as usual is not cut short.
pub fn within<R>(time: Duration, work: impl FnOnce() -> R) -> R {
    struct Restore(Option<Instant>);
    impl Drop for Restore {
        fn drop(&mut self) {
            DEADLINE.set(self.0);
        }
    }
    let outer = Restore(DEADLINE.get());
    DEADLINE.set([outer.0, Instant::now().checked_add(time)].into_iter().flatten().min());
    work()
}

/// Decides whether a wait that is slow goes on, and lets others see it.
pub(crate) struct SlowWait<'a> {
    job: &'a Job,
    start: Instant,
    era: usize,
    limit: Duration,
    /// Its thread is in the wait loop, and has no deadline.
    is_stuck: bool,
    shown: Option<Shown<'a>>,
    is_reported: bool,
}

impl<'a> SlowWait<'a> {
    fn new(job: &'a Job, start: Instant) -> Self {
        let own = DEADLINE.get().map(|deadline| deadline.saturating_duration_since(start).max(LEAST_PATIENCE));
        let limit = [own, job.settings.timeout].into_iter().flatten().min().unwrap_or(Duration::MAX);
        Self {
            job,
            start,
            era: job.peers.losses.era(),
            limit,
            is_stuck: own.is_none(),
            shown: None,
            is_reported: false,
        }
    }

    /// For a wait outside that loop, which is never taken for part of a deadlock.
    pub(crate) fn unattended(job: &'a Job) -> Self {
        Self { is_stuck: false, ..Self::new(job, Instant::now()) }
    }

    pub(crate) fn waited(&self) -> Duration {
        self.start.elapsed()
    }

    /// The first PE whose loss ends it.
    pub(crate) fn loss(&self) -> Option<usize> {
        self.job.loss_since(self.era)
    }

    /// `died` was known before the wait last looked.
    pub(crate) fn go_on(
        &mut self,
        waited: Duration,
        died: Option<usize>,
        Stall { waiting_for, left }: Stall,
    ) -> Result<()> {
        let job = self.job;
        if self.shown.as_ref().is_some_and(Shown::is_condemned) {
            // Before the others' ends, which follow from it.
            self.shown = None;
            return Err(job.deadlock());
        } else if let Some(pe) = died.or(left) {
            return Err(job.peers.absence(pe, waiting_for));
        } else if job.peers.is_aborted() || crate::interrupt::is_interrupted() {
            return Err(Error::Aborted { waiting_for });
        } else if waited >= self.limit {
            return Err(Error::Overdue { waited, waiting_for });
        } else if waited >= CHECK_EVERY {
            self.shown.get_or_insert_with(|| job.peers.standing.show(waited, self.is_stuck)).update(&waiting_for);
            self.is_stuck.then(|| job.look_for_deadlock());
        }
        if waited > REPORT_AFTER && !std::mem::replace(&mut self.is_reported, true) {
            eprintln!("symra: PE {}: has waited {} s for {waiting_for}, and goes on", job.me, waited.as_secs());
        }
        Ok(())
    }
}

/// How long a poller sleeps: a small part of what it has waited already, so that it is neither late nor costly.
pub(crate) fn nap_after(idle: Duration) -> Duration {
    (idle / 128).clamp((idle / 16).min(Duration::from_millis(1)), Duration::from_millis(10))
}

/// "PE 3", or "PEs 1, 2, 5", cut short if there are many.
pub(crate) fn name_pes(pes: &[usize]) -> String {
    const SHOWN: usize = 16;
    let list = pes.iter().take(SHOWN).map(usize::to_string).collect::<Vec<_>>().join(", ");
    match pes.len() {
        1 => format!("PE {list}"),
        ..=SHOWN => format!("PEs {list}"),
        len => format!("PEs {list} and {} more", len - SHOWN),
    }
}
