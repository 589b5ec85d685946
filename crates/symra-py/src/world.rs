//! Joining a job, and leaving it.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use symra::{Settings, Ticket};

use crate::array::Array;
use crate::context::Context;
use crate::dtype::Dtype;
use crate::error::{OrRaise, refusal, require};
use crate::gpu::{Gpu, Opened, retire};
use crate::open::{Open, lock};
use crate::team::{Members, Team};
use crate::view::shape_of;
use crate::wait::{aside, blocking, duration};

/// Joins the job that this process was started in, or makes a job of one PE.
///
/// With a `ticket`, it is PE `pe` of the `n_pes` that were given the same. `timeout` is how many seconds the meeting,
/// and any one later wait for other PEs, may take, in place of `SYMRA_MEETING_TIMEOUT` and `SYMRA_TIMEOUT`.
#[pyfunction]
#[pyo3(signature = (*, ticket = None, pe = None, n_pes = None, timeout = None))]
pub fn init(
    py: Python,
    ticket: Option<&str>,
    pe: Option<usize>,
    n_pes: Option<usize>,
    timeout: Option<f64>,
) -> PyResult<Py<World>> {
    let mut settings = Settings::from_env().or_raise()?;
    require!(ticket.is_some() == pe.is_some() && pe.is_some() == n_pes.is_some(), "ticket, pe and n_pes go together");
    if let Some(ticket) = ticket {
        (settings.ticket, settings.pe, settings.n_pes) = (Some(ticket.parse().or_raise()?), pe, n_pes);
    }
    if let Some(seconds) = timeout {
        require!(seconds > 0.0, "a timeout is more than 0 seconds, not {seconds}");
        let time = Some(duration(seconds)?.min(A_YEAR));
        (settings.meeting_timeout, settings.timeout) = (time, time);
    }
    let joined = Arc::new(aside(py, move || symra::World::join(&settings))?);
    let team = Team::new(Members::All(joined.clone()), Arc::default());
    let world = World { joined: Open::new("world", joined), gpus: Mutex::default() };
    Py::new(py, PyClassInitializer::from(team).add_subclass(world))
}

/// As good as for ever, and a clock can count that far.
const A_YEAR: std::time::Duration = std::time::Duration::from_secs(365 * 24 * 3600);

/// A meeting place and a fresh secret, for `init`. Whoever has it can join the job and use its memory.
///
/// It is for one host and opens no port, unless `across_hosts` or an `ip` is given. Then PE 0 must make it.
#[pyfunction]
#[pyo3(signature = (*, across_hosts = false, ip = None))]
pub fn new_ticket(across_hosts: bool, ip: Option<&str>) -> PyResult<String> {
    let ticket = match ip {
        Some(ip) => Ticket::at(ip.parse::<IpAddr>().map_err(|_| refusal!("{ip:?} is not an IP address"))?),
        None if across_hosts => Ticket::across_hosts(),
        None => Ticket::new(),
    };
    ticket.map(|ticket| ticket.to_string()).or_raise()
}

/// This PE's place in a job, and the team of all PEs. Threads can share it.
///
/// A `with` block ends in `finalize`, or after an exception in `abort` and `close`. Being collected changes nothing:
/// the PE then stays until its process exits, where any status but 0 is a death.
#[pyclass(frozen, extends = Team, module = "symra")]
pub struct World {
    joined: Open<symra::World>,
    gpus: Mutex<Vec<Arc<Opened>>>,
}

impl Drop for World {
    /// Leaving is the program's decision. And an interpreter that ends on an exception collects everything, which would
    /// pass for leaving in good order.
    fn drop(&mut self) {
        std::mem::forget((self.joined.take(), std::mem::take(&mut *lock(&self.gpus))));
    }
}

impl World {
    fn run<R: Send>(&self, py: Python, call: impl FnOnce(&symra::World) -> symra::Result<R> + Send) -> PyResult<R> {
        let world = self.joined.get()?;
        blocking(py, move || call(&world))
    }

    /// Their kernels need the world, and other PEs may need their kernels.
    fn finish_gpus(&self, py: Python) -> PyResult<()> {
        let gpus = lock(&self.gpus).clone();
        gpus.iter().try_for_each(|gpu| gpu.synchronize(py))
    }
}

#[pymethods]
impl World {
    /// Allocates zeroed elements on every PE. Collective. If it fails on one PE, it fails on all.
    ///
    /// `dtype` is a name such as "float32" or "bfloat16", or a dtype of NumPy or PyTorch.
    fn alloc(slf: &Bound<Self>, shape: &Bound<PyAny>, dtype: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let (py, dtype) = (slf.py(), Dtype::named(dtype)?);
        let (shape, nbytes) = shape_of(shape, dtype)?;
        let block = slf.get().run(py, |world| world.alloc(nbytes))?;
        Array::whole(py, block, dtype, &shape, slf.as_super().get().in_flight.clone())
    }

    /// Makes a team of any PEs, in the given order. Only its members call this. Among threads, equal tags meet.
    #[pyo3(signature = (pes, *, tag = 0))]
    fn team(slf: &Bound<Self>, pes: Vec<usize>, tag: u64) -> PyResult<Team> {
        slf.get().run(slf.py(), |world| world.tagged_team(&pes, tag)).map(|team| slf.as_super().get().beside(team))
    }

    /// Makes a team of the PEs of this host. They all call it.
    fn host_team(slf: &Bound<Self>) -> PyResult<Team> {
        slf.get().run(slf.py(), symra::World::host_team).map(|team| slf.as_super().get().beside(team))
    }

    /// Makes a context of this PE's own. The transfers of a `background` one give way to all others on a link.
    #[pyo3(signature = (*, background = false))]
    fn new_context(&self, py: Python, background: bool) -> PyResult<Context> {
        let context =
            self.run(py, if background { symra::World::new_background_context } else { symra::World::new_context })?;
        Ok(Context { inner: context.into(), in_flight: Arc::default() })
    }

    /// How this PE reaches a PE's memory: "shared memory", "verbs" or "TCP".
    fn path_to(&self, py: Python, pe: usize) -> PyResult<String> {
        self.run(py, |world| world.path_to(pe)).map(|path| path.to_string())
    }

    /// On the default context, makes earlier puts and atomics to each PE arrive before later ones to that PE.
    fn fence(&self) -> PyResult<()> {
        self.joined.get()?.fence().or_raise()
    }

    /// Completes all transfers of the default context.
    fn quiet(slf: &Bound<Self>) -> PyResult<()> {
        let world = slf.get().joined.get()?;
        slf.as_super().get().in_flight.complete(slf.py(), move || world.quiet())
    }

    /// Opens this PE's GPU, by its CUDA device number, with a symmetric heap. Collective.
    fn open_gpu(&self, py: Python, device: usize) -> PyResult<Gpu> {
        retire(py, Vec::new());
        let gpu = Opened::new(self.run(py, |world| world.open_gpu(device))?);
        lock(&self.gpus).push(gpu.clone());
        Ok(Gpu(gpu))
    }

    /// Ends this PE's waits, on every thread and in kernels, with `AbortedError`, and every later one that is slow.
    fn abort(&self) -> PyResult<()> {
        self.joined.get().map(|world| world.abort())
    }

    /// Waits for this PE's GPU, then leaves together with every other PE. The world is closed even if that fails.
    fn finalize(slf: &Bound<Self>) -> PyResult<()> {
        let (py, world) = (slf.py(), slf.get().joined.get()?);
        let meet = |()| slf.as_super().get().in_flight.complete(py, move || world.meet_to_finalize());
        let met = slf.get().finish_gpus(py).and_then(meet);
        Self::leave(slf, met.is_err()).and(met)
    }

    /// Waits for this PE's GPU, then leaves without waiting for the others. One that needs this PE gets `LeftError`.
    fn close(slf: &Bound<Self>) -> PyResult<()> {
        Self::leave(slf, false)
    }

    #[pyo3(signature = (*exception))]
    fn __exit__(slf: &Bound<Self>, exception: &Bound<PyTuple>) -> PyResult<()> {
        let has_failed = exception.iter().any(|part| !part.is_none());
        let is_closed = slf.get().joined.get().is_err();
        if has_failed || is_closed { Self::leave(slf, true) } else { Self::finalize(slf) }
    }
}

impl World {
    /// After a failure, kernels are told to give up, and what they report is only its consequence.
    fn leave(slf: &Bound<Self>, has_failed: bool) -> PyResult<()> {
        let (py, world) = (slf.py(), slf.get());
        if has_failed {
            drop(world.abort());
        }
        let finished = world.finish_gpus(py);
        let gpus = std::mem::take(&mut *lock(&world.gpus));
        retire(py, gpus);
        slf.as_super().get().members.close(py);
        world.joined.close(py);
        if has_failed { Ok(()) } else { finished }
    }
}
