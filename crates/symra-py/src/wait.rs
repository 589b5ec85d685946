//! How a call waits: without the GIL, until the thread's deadline, and answering Ctrl-C.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use symra::Error;

use crate::error::{OrRaise, exception, require};

const CHECK_EVERY: Duration = Duration::from_millis(100);

thread_local! {
    /// One for each `within` that the thread is inside. `None` is too far off to tell.
    static DEADLINES: RefCell<Vec<Option<Instant>>> = const { RefCell::new(Vec::new()) };
    /// What a signal's handler has raised during the call under way.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Makes a call that may wait for other PEs.
#[inline]
pub fn blocking<R: Send>(py: Python, call: impl FnOnce() -> symra::Result<R> + Send) -> PyResult<R> {
    let (mut call, mut outcome) = (Some(call), None);
    run(py, &mut || outcome = call.take().map(|call| call()))?;
    outcome.expect("it has run").or_raise()
}

fn run(py: Python, call: &mut (dyn FnMut() + Send)) -> PyResult<()> {
    let deadline = DEADLINES.with_borrow(|deadlines| deadlines.iter().flatten().min().copied());
    py.detach(|| {
        symra::internal::interruptible(is_interrupted, || match deadline {
            Some(deadline) => symra::within(deadline.saturating_duration_since(Instant::now()), call),
            None => call(),
        })
    });
    RAISED.take().map_or(Ok(()), Err)
}

fn is_interrupted() -> bool {
    // Only the main thread runs handlers, so the others need not ask for the GIL.
    let is_main = rustix::thread::gettid() == rustix::process::getpid();
    let raised = RAISED.take().or_else(|| is_main.then(|| Python::attach(|py| py.check_signals().err()))?);
    let is_interrupted = raised.is_some();
    RAISED.set(raised);
    is_interrupted
}

/// Repeats a wait that takes a timeout of its own, for as long as it ends with [`Error::TimedOut`] and time is left.
pub fn in_slices<R: Send>(
    py: Python,
    timeout: Option<f64>,
    mut wait: impl FnMut(Duration) -> symra::Result<R> + Send,
) -> PyResult<symra::Result<R>> {
    let (start, timeout) = (Instant::now(), timeout.map_or(Ok(Duration::MAX), duration)?);
    loop {
        let left = timeout.saturating_sub(start.elapsed());
        match py.detach(|| wait(left.min(CHECK_EVERY))) {
            Err(Error::TimedOut) if left > CHECK_EVERY => py.check_signals()?,
            outcome => return Ok(outcome),
        }
    }
}

/// Makes a call that nothing can interrupt on a thread of its own, which Ctrl-C leaves behind.
pub fn aside<R: Send + 'static>(py: Python, call: impl FnOnce() -> symra::Result<R> + Send + 'static) -> PyResult<R> {
    let (sender, receiver) = channel();
    let thread = std::thread::Builder::new().spawn(move || drop(sender.send(call())))?;
    let outcome = in_slices(py, None, move |time| match receiver.recv_timeout(time) {
        Ok(outcome) => outcome,
        Err(RecvTimeoutError::Timeout) => Err(Error::TimedOut),
        Err(RecvTimeoutError::Disconnected) => panic!("the thread of a call has panicked"),
    })?;
    drop(thread.join());
    outcome.map_err(exception)
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    require!(seconds >= 0.0, "a time is 0 or more seconds, not {seconds}");
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A context manager, in which this thread's waits for other PEs raise `OverdueError` once the time has passed.
///
/// Each wait still gets 10 ms, so one that goes as usual is not cut short.
#[pyfunction]
pub fn within(seconds: f64) -> PyResult<Deadline> {
    duration(seconds).map(Deadline)
}

/// What `within` returns. Its time starts as it is entered.
#[pyclass(frozen, module = "symra")]
pub struct Deadline(Duration);

#[pymethods]
impl Deadline {
    fn __enter__(&self) {
        DEADLINES.with_borrow_mut(|deadlines| deadlines.push(Instant::now().checked_add(self.0)));
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Bound<PyTuple>) {
        DEADLINES.with_borrow_mut(Vec::pop);
    }
}
