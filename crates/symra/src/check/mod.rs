//! Check mode: transfers are held back and reordered as far as OpenSHMEM allows, so that a program which lacks a
//! quiet or a fence fails on any machine.
//!
//! Every PE looks linked, this one too, so operations come here by the path that is out of line anyway.
//! One lock is held from taking operations off the list until they are delivered, so no quiet overtakes a delivery.

mod held;
mod order;
mod pace;
mod routes;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering, fence};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use held::Held;
use pace::Pace;

use crate::Settings;
use crate::error::{Doing, Error, Result};
use crate::job::Job;
use crate::memory::Reach;
use crate::process::{Origin, lock, spawn_aside};
use crate::transport::RegionKey;
use crate::transport::link::Remote;

/// With more operations than this, or more bytes copied from blocking puts, all are delivered.
const MOST_HELD: usize = 1024;
const MOST_COPIED: usize = 32 << 20;

/// The number of the default context, which is made first.
const DEFAULT: u64 = 0;

pub(crate) struct Check {
    job: Weak<Job>,
    /// The job's, mixed with this PE's number.
    seed: u64,
    contexts: AtomicU64,
    /// The second is for a forked child, which must neither repeat its parent's operations nor hold any.
    states: [Mutex<State>; 2],
    origin: Origin,
}

#[derive(Default)]
struct State {
    /// In the order of their calls.
    held: Vec<Held>,
    /// How many operations have been held so far.
    started: u64,
    pace: Pace,
    /// The PEs whose memory the program may store to: this one, and those that it has asked a pointer for.
    stored_to: Vec<usize>,
    has_thread: bool,
    has_left: bool,
    /// For each context, the first one that no call has returned yet.
    failures: BTreeMap<u64, Error>,
}

/// The seed that a PE proposes, if its settings ask for check mode.
pub(crate) fn propose_seed(settings: &Settings) -> Result<Option<u64>> {
    let seed = || settings.check_seed.map_or_else(|| getrandom::u32().map(u64::from).doing("draw a seed"), Ok);
    settings.check.unwrap_or(settings.check_seed.is_some()).then(seed).transpose()
}

impl Job {
    /// Turns check mode on if any PE has proposed a seed. The first one holds.
    pub(crate) fn checked(mut self, mut seeds: impl Iterator<Item = Option<u64>>) -> Arc<Self> {
        let Some(seed) = seeds.find_map(|seed| seed) else { return Arc::new(self) };
        if self.me == 0 {
            eprintln!("symra: check mode is on; SYMRA_CHECK_SEED={seed} repeats it");
        }
        self.heap.look_linked();
        self.globals.variables.look_linked();
        let states =
            [false, true].map(|has_left| Mutex::new(State { stored_to: vec![self.me], has_left, ..State::default() }));
        let seed = order::draw(seed, self.me as u64);
        Arc::new_cyclic(|job| {
            self.check = Some(Arc::new(Check {
                job: job.clone(),
                seed,
                contexts: DEFAULT.into(),
                states,
                origin: Origin::here(),
            }));
            self.defers = true;
            self
        })
    }

    /// Where bytes really are that look linked.
    fn reach(&self, pe: usize, remote: Remote) -> Reach {
        let segment = if remote.region == RegionKey::HEAP { &self.heap } else { &self.globals.variables };
        match self.is_mapped(pe) {
            true => Reach::Mapped((segment.bases()[pe] + remote.offset) as *mut u8),
            false => Reach::Linked(remote),
        }
    }

    /// The address of bytes that only look linked, for the program's own loads and stores.
    #[inline(never)]
    pub(crate) fn lend(&self, pe: usize, remote: Remote) -> Option<*mut u8> {
        let (Some(check), Reach::Mapped(address)) = (&self.check, self.reach(pe, remote)) else { return None };
        let state = &mut *check.state();
        if !state.stored_to.contains(&pe) {
            state.stored_to.push(pe);
            // An earlier fence orders those stores too.
            check.deliver(state, |held| held.is_fenced_on(held.context, pe));
        }
        Some(address)
    }

    /// Delivers what the default context holds, as a barrier must.
    pub(crate) fn deliver_default(&self) -> Result<()> {
        self.check.as_ref().map_or(Ok(()), |check| check.complete(Some(DEFAULT), |_| true))
    }

    /// Delivers what any context holds.
    pub(crate) fn deliver_all(&self) -> Result<()> {
        self.check.as_ref().map_or(Ok(()), |check| check.complete(None, |_| true))
    }

    /// The same, for good: nothing would complete what an array that outlives its world starts.
    pub(crate) fn stop_holding(&self) {
        self.check.iter().for_each(|check| check.state().has_left = true);
        self.deliver_all().unwrap_or_else(|error| self.say(&error));
    }

    /// Fails if a block of the heap is in use on a context that freeing it does not complete: any but the default.
    pub(crate) fn check_unused(&self, block: *const u8, len: usize) -> Result<()> {
        let Some(check) = &self.check else { return Ok(()) };
        let (block, state) = (block as usize..block as usize + len, check.state());
        let Some(user) = state.held.iter().find(|held| held.context != DEFAULT && held.uses(self, &block)) else {
            return Ok(());
        };
        Err(Error::Pending(format!("the block at {:#x} is freed while {user} on another context uses it", block.start)))
    }

    fn say(&self, error: &Error) {
        eprintln!("symra: PE {}: {error}", self.me);
    }
}

impl Check {
    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.states[usize::from(!self.origin.is_here())])
    }

    pub(crate) fn number_context(&self) -> u64 {
        self.contexts.fetch_add(1, Ordering::Relaxed)
    }

    fn hold(self: &Arc<Self>, state: &mut State, held: Held) {
        let copied: usize = state.held.iter().chain([&held]).map(Held::copied).sum();
        if state.held.len() == MOST_HELD || copied > MOST_COPIED {
            self.deliver(state, |_| true);
        }
        state.held.push(Held { number: state.started, ..held });
        state.started += 1;
        if !state.has_thread && !state.has_left {
            let check = self.clone();
            let watch = move || std::iter::from_fn(|| check.deliver_overdue()).for_each(std::thread::sleep);
            state.has_thread = spawn_aside("symra-check", watch).is_ok();
        }
        if !state.has_thread || state.has_left {
            self.deliver(state, |_| true);
        }
    }

    /// A turn of the thread, without which a PE that waits for the answer to a held put would wait for ever.
    /// Returns the time until the next turn. The thread ends when nothing is held.
    fn deliver_overdue(&self) -> Option<Duration> {
        let state = &mut *self.state();
        if let Some(oldest) = state.held.first() {
            if let Some(left) = state.pace.time_left(oldest.since) {
                return Some(left);
            }
            let had_failed = !state.failures.is_empty();
            self.deliver(state, |_| true);
            // The program may never come to another quiet.
            if let (false, Some(error), Some(job)) = (had_failed, state.failures.values().next(), self.job.upgrade()) {
                job.say(error);
            }
        }
        state.has_thread = false;
        None
    }

    /// Delivers for one context or all, and returns what has gone wrong there since the last time.
    fn complete(&self, context: Option<u64>, is_meant: impl Fn(usize) -> bool) -> Result<()> {
        let state = &mut *self.state();
        self.deliver(state, |held| context.is_none_or(|it| it == held.context) && is_meant(held.pe));
        let failure = match context {
            Some(context) => state.failures.remove(&context),
            None => std::mem::take(&mut state.failures).into_values().next(),
        };
        failure.map_or(Ok(()), Err)
    }

    /// What a fence puts before a due operation must be due too. None of them is held afterwards, even if it failed.
    fn deliver(&self, state: &mut State, is_due: impl Fn(&Held) -> bool) {
        let due = Vec::from_iter(state.held.extract_if(.., |held| is_due(held)));
        let Some(job) = self.job.upgrade() else { return };
        for wave in order::waves(self.seed, &due) {
            state.pace.pause(self.seed);
            for held in wave {
                if let Err(error) = held.deliver(&job) {
                    state.failures.entry(held.context).or_insert(error);
                }
            }
        }
        // As in a quiet: the puts come before this thread's later gets.
        fence(Ordering::SeqCst);
    }
}
