//! Sees batches through. Whoever waits for one drives it, and the engine's thread drives the others.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::task::Waker;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::control::{Answer, Ending, Pending, Question};
use super::import::{Attachment, endings};
use super::moves::{Move, Order, Step};
use super::peer::PATIENCE;
use super::region::Local;
use crate::error::{Doing, Error, Result};
use crate::gpu::Gate;
use crate::process::{lock, spawn_aside};
use crate::transport::link::Network;
use crate::wait::{REPORT_AFTER, YIELD_FOR, nap_after};

/// A batch looks at so many of its lists at a time.
const LISTS_AT_ONCE: usize = 64;
/// While batches keep coming the thread looks in this often, which costs their callers less than waking it.
const TICK: Duration = Duration::from_micros(500);

pub(super) struct Work<'a> {
    gate: Option<Gate>,
    moves: VecDeque<Move<'a>>,
    notifications: Vec<(Arc<Attachment>, u64)>,
    notified: Vec<(Arc<Attachment>, Pending)>,
    failure: Option<Error>,
    /// The count of [`endings`] at which its imports were last looked at.
    endings_seen: Option<u64>,
}

impl<'a> Work<'a> {
    pub(super) fn new(
        gate: Option<Gate>,
        moves: VecDeque<Move<'a>>,
        notifications: Vec<(Arc<Attachment>, u64)>,
    ) -> Self {
        Self { gate, moves, notifications, notified: Vec::new(), failure: None, endings_seen: None }
    }

    fn step(&mut self, wish: Order) -> Step {
        match self.gate.as_ref().map(Gate::is_open) {
            _ if wish >= Order::Stop => _ = self.failure.get_or_insert(Error::Cancelled),
            Some(Ok(true)) => self.gate = None,
            Some(Err(error)) => _ = self.failure.get_or_insert(error),
            _ => {}
        }
        if self.failure.is_none() && self.endings_seen.replace(endings()) != self.endings_seen {
            let of_notifications = || self.notifications.iter().find_map(|(import, _)| import.ended.get());
            self.failure = self.moves.iter().find_map(Move::obstacle).or_else(of_notifications).cloned();
        }
        if self.failure.is_some() {
            // None of these has begun, and their exporters may be waiting for them to let go.
            self.notifications.clear();
            self.moves.truncate(LISTS_AT_ONCE);
        }
        let (mut index, mut moved) = (0, false);
        for _ in 0..self.moves.len().min(LISTS_AT_ONCE) {
            let order = match self.failure {
                Some(_) if wish == Order::Abort => wish,
                Some(_) => Order::Stop,
                None if self.gate.is_some() => Order::Wait,
                None => Order::Go,
            };
            match self.moves[index].step(order, &mut self.failure) {
                Step::Copied => return Step::Copied,
                Step::Ended => moved = self.moves.remove(index).is_some(),
                step => (index, moved) = (index + 1, moved || step == Step::Moved),
            }
        }
        if self.moves.is_empty() && (self.failure.is_some() || (self.gate.is_none() && self.notify())) {
            return Step::Ended;
        }
        if moved { Step::Moved } else { Step::Idle }
    }

    /// Returns whether every owner has answered.
    fn notify(&mut self) -> bool {
        for (import, tag) in self.notifications.drain(..) {
            let pending = import.hold.peer.call.ask(None, import.hold.token, Question::Notify(tag));
            self.notified.push((import, pending));
        }
        while let Some((import, pending)) = self.notified.last() {
            let failure = match pending.wait(Instant::now()) {
                Ok((Answer::Notified, _)) => None,
                Ok((Answer::Refused(why), _)) => Err::<(), _>(why).doing("notify the exporter").err(),
                Ok(_) => Some(Ending::Revoked.as_error(false)),
                Err(error) if error.kind() == io::ErrorKind::TimedOut => return false,
                Err(_) => Some(import.hold.peer.hung_up()),
            };
            self.failure = self.failure.take().or(failure);
            self.notified.pop();
        }
        true
    }

    fn into_owned(self) -> Work<'static> {
        let Self { gate, moves, notifications, notified, failure, endings_seen } = self;
        Work {
            gate,
            moves: moves.into_iter().map(Move::into_owned).collect(),
            notifications,
            notified,
            failure,
            endings_seen,
        }
    }
}

/// A batch that did not end as it was started.
pub(super) struct Task {
    number: u64,
    /// Taken before the outcome is set, so that its imports are free by then.
    work: Mutex<Option<Work<'static>>>,
    pub(super) outcome: OnceLock<Result<()>>,
    locals: Vec<Arc<Local>>,
    wish: Mutex<Order>,
    waiters: AtomicUsize,
    pub(super) waker: Mutex<Option<Waker>>,
}

pub(super) struct Engine {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

struct Shared {
    network: Arc<Network>,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    tasks: BTreeMap<u64, Arc<Task>>,
    begun: u64,
    /// With no tick to come.
    is_asleep: bool,
    is_stopping: bool,
}

impl Engine {
    pub(super) fn start(network: Arc<Network>) -> io::Result<Self> {
        let shared = Arc::new(Shared { network, state: Mutex::default(), changed: Condvar::new() });
        let own = shared.clone();
        Ok(Self { shared, thread: Some(spawn_aside("symra-transfers", move || own.run())?) })
    }

    /// Takes the first step, and gives the outcome if that was all.
    pub(super) fn begin(
        &self,
        mut work: Work,
        locals: impl FnOnce() -> Vec<Arc<Local>>,
    ) -> Result<Arc<Task>, Result<()>> {
        if work.step(Order::Go) == Step::Ended {
            return Err(work.failure.map_or(Ok(()), Err));
        }
        let (work, locals) = (Some(work.into_owned()).into(), locals());
        let (outcome, waiters, waker) = Default::default();
        locals.iter().for_each(|local| _ = local.tasks.fetch_add(1, Ordering::Relaxed));
        let mut state = lock(&self.shared.state);
        state.begun += 1;
        let task =
            Arc::new(Task { number: state.begun, work, outcome, locals, wish: Order::Go.into(), waiters, waker });
        state.tasks.insert(task.number, task.clone());
        if state.is_asleep {
            self.wake();
        }
        Ok(task)
    }

    pub(super) fn wake(&self) {
        self.shared.changed.notify_one();
    }

    pub(super) fn wish(&self, task: &Task, order: Order) {
        let mut wish = lock(&task.wish);
        *wish = if order > *wish { order } else { *wish };
        self.wake();
    }

    /// Drives the tasks until all have ended, and takes at least one step.
    pub(super) fn wait_for_all(&self, tasks: &[Arc<Task>], timeout: Duration) -> Result<()> {
        let (start, mut pace, mut reported) = (Instant::now(), Pace::default(), false);
        tasks.iter().for_each(|task| _ = task.waiters.fetch_add(1, Ordering::Relaxed));
        let has_ended = loop {
            let nap = self.shared.drive(tasks, &mut pace);
            let (has_ended, waited) = (tasks.iter().all(|task| task.outcome.get().is_some()), start.elapsed());
            if has_ended || waited >= timeout {
                break has_ended;
            } else if waited > REPORT_AFTER && !std::mem::replace(&mut reported, true) {
                eprintln!(
                    "symra: has waited {REPORT_AFTER:?} for an exporter or a GPU to finish a transfer, and goes on"
                );
            }
            nap.into_iter().for_each(|nap| std::thread::sleep(nap.min(timeout - waited)));
        };
        tasks.iter().for_each(|task| _ = task.waiters.fetch_sub(1, Ordering::Relaxed));
        if !has_ended && lock(&self.shared.state).is_asleep {
            self.wake();
        }
        has_ended.then_some(()).ok_or(Error::TimedOut)
    }

    pub(super) fn tasks_using(&self, local: &Arc<Local>) -> Vec<Arc<Task>> {
        // Acquire: pairs with the Release in `step`, which follows the last use of the memory.
        if local.tasks.load(Ordering::Acquire) == 0 {
            return Vec::new();
        }
        let uses = |task: &&Arc<Task>| task.locals.iter().any(|used| Arc::ptr_eq(used, local));
        lock(&self.shared.state).tasks.values().filter(uses).cloned().collect()
    }

    /// Cancels the tasks that use a region, and aborts those whose exporter does not answer.
    pub(super) fn stop_using(&self, local: &Arc<Local>) {
        let tasks = self.tasks_using(local);
        for (order, timeout) in
            [(Order::Stop, PATIENCE), (Order::Abort, Duration::MAX)].into_iter().filter(|_| !tasks.is_empty())
        {
            tasks.iter().for_each(|task| self.wish(task, order));
            let _ = self.wait_for_all(&tasks, timeout);
        }
    }
}

impl Drop for Engine {
    /// No task has a region by now, so none moves bytes.
    fn drop(&mut self) {
        let tasks =
            std::mem::replace(&mut *lock(&self.shared.state), State { is_stopping: true, ..State::default() }).tasks;
        drop(tasks);
        self.wake();
        // A waker that runs on the thread may drop the endpoint.
        self.thread.take().filter(|thread| thread.thread().id() != std::thread::current().id()).map(JoinHandle::join);
    }
}

/// When a thread that drives last saw anything move.
#[derive(Default)]
struct Pace(Option<Instant>);

impl Shared {
    /// Takes a step of each task. Returns how long to sleep, once nothing has moved for a while.
    fn drive(&self, tasks: &[Arc<Task>], Pace(idle_since): &mut Pace) -> Option<Duration> {
        let idle = idle_since.map_or(Duration::ZERO, |since| since.elapsed());
        let pumped = if idle < YIELD_FOR { self.network.drive() } else { self.network.pump() };
        // A pump may bring only one answer, and a pass over all tasks for each would be quadratic.
        (1..tasks.len()).take_while(|_| pumped && self.network.pump()).for_each(drop);
        if tasks.iter().fold(pumped, |moved, task| moved | self.step(task)) {
            *idle_since = None;
        } else if idle < YIELD_FOR {
            idle_since.get_or_insert_with(Instant::now);
            std::thread::yield_now();
        } else {
            return Some(nap_after(idle));
        }
        None
    }

    fn step(&self, task: &Task) -> bool {
        let Ok(mut guard) = task.work.try_lock() else { return false };
        let wish = *lock(&task.wish);
        match guard.as_mut().map(|work| work.step(wish)) {
            Some(Step::Ended) => {
                let failure = guard.take().and_then(|work| work.failure);
                task.outcome.get_or_init(|| failure.map_or(Ok(()), Err));
                task.locals.iter().for_each(|local| _ = local.tasks.fetch_sub(1, Ordering::Release));
                let (_task, waker) = (lock(&self.state).tasks.remove(&task.number), lock(&task.waker).take());
                drop(guard);
                waker.into_iter().for_each(Waker::wake);
                true
            }
            step => step.is_some_and(|step| step != Step::Idle),
        }
    }

    fn run(&self) {
        let (mut pace, mut seen, mut state) = (Pace::default(), 0, lock(&self.state));
        while !state.is_stopping {
            let is_left_to_us = |task: &&Arc<Task>| task.waiters.load(Ordering::Relaxed) == 0;
            let tasks = Vec::from_iter(state.tasks.values().filter(is_left_to_us).cloned());
            let has_new = std::mem::replace(&mut seen, state.begun) != seen;
            let nap = if tasks.is_empty() {
                Some(if has_new { TICK } else { Duration::MAX })
            } else {
                drop(state);
                pace.0.take_if(|_| has_new);
                let nap = self.drive(&tasks, &mut pace);
                drop(tasks);
                state = lock(&self.state);
                nap.filter(|_| state.begun == seen && !state.is_stopping)
            };
            if let Some(nap) = nap {
                state.is_asleep = nap > TICK;
                state = self.changed.wait_timeout(state, nap).unwrap_or_else(PoisonError::into_inner).0;
                state.is_asleep = false;
            }
        }
    }
}
