//! This PE's GPU, and what keeps its arrays and teams until their kernels have ended.

use std::ops::Deref;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use symra::gpu::Stream;

use crate::dtype::Dtype;
use crate::error::OrRaise;
use crate::open::lock;
use crate::stream::{GpuArray, GpuTeam, Kind};
use crate::team::Team;
use crate::view::shape_of;
use crate::wait::{aside, blocking};

/// The number of GPUs that this process can use. Having none, or no driver, is a `GpuError` that says so.
#[pyfunction]
pub fn gpu_count(py: Python) -> PyResult<usize> {
    py.detach(symra::gpu::count).or_raise()
}

pub struct Opened {
    /// What Python has collected, and what kernels that were launched earlier may still use.
    collected: Mutex<Vec<Box<dyn Send>>>,
    pub gpu: symra::gpu::Gpu,
}

impl Opened {
    pub fn new(gpu: symra::gpu::Gpu) -> Arc<Self> {
        Arc::new(Self { collected: Mutex::default(), gpu })
    }

    pub fn synchronize(self: &Arc<Self>, py: Python) -> PyResult<()> {
        let opened = self.clone();
        aside(py, move || opened.gpu.synchronize())
    }

    /// Makes something that kernels will use, once what was collected is free for that.
    fn make<T: Send + 'static>(
        self: &Arc<Self>,
        py: Python,
        make: impl FnOnce(&symra::gpu::Gpu) -> symra::Result<T> + Send,
    ) -> PyResult<Kept<T>> {
        let mut collected = std::mem::take(&mut *lock(&self.collected));
        if !collected.is_empty() {
            // A kernel's error would keep only this PE out of the collective.
            let opened = self.clone();
            aside(py, move || opened.gpu.wait_until_idle())
                .inspect_err(|_| lock(&self.collected).append(&mut collected))?;
        }
        let value = blocking(py, move || (drop(collected), make(&self.gpu)).1)?;
        Ok(Kept { value: Some(value), opened: self.clone() })
    }

    /// The `cudaStream_t` for a call's `stream` argument.
    pub fn stream(&self, py: Python, given: Option<&Bound<PyAny>>) -> PyResult<usize> {
        crate::torch::stream(py, given, self.gpu.ordinal())
    }

    /// Without the GIL, since a launch waits while the stream is full.
    pub fn launch(
        &self,
        py: Python,
        stream: usize,
        call: impl FnOnce(Stream) -> symra::Result<()> + Send,
    ) -> PyResult<()> {
        // SAFETY: the program names a stream. Arrays and teams are kept, and its tensors are its own to keep.
        py.detach(|| call(unsafe { self.gpu.on_stream(stream as _) })).or_raise()
    }
}

/// Takes the GPUs of a world that is closed, and lets go of all such that Python no longer uses.
///
/// That waits for the GPU, so it must not happen as the last view is collected, which may be during a capture.
pub fn retire(py: Python, gpus: Vec<Arc<Opened>>) {
    static RETIRED: Mutex<Vec<Arc<Opened>>> = Mutex::new(Vec::new());
    lock(&RETIRED).extend(gpus);
    let unused = Vec::from_iter(lock(&RETIRED).extract_if(.., |opened| Arc::strong_count(opened) == 1));
    // Views may have been used since the world was closed.
    py.detach(|| unused.into_iter().for_each(|opened| drop(opened.gpu.wait_until_idle())));
}

/// Dropping it makes no CUDA call, so it may be collected during a capture, or while its kernels run.
pub struct Kept<T: Send + 'static> {
    value: Option<T>,
    pub opened: Arc<Opened>,
}

impl<T: Send> Deref for Kept<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_ref().expect("only the drop takes it")
    }
}

impl<T: Send> Drop for Kept<T> {
    fn drop(&mut self) {
        lock(&self.opened.collected).push(Box::new(self.value.take()));
    }
}

/// A kernel's argument, as its bytes.
///
/// # Safety
/// It has no padding.
pub unsafe fn handle_bytes<H: Copy>(py: Python, handle: H) -> Py<PyBytes> {
    // SAFETY: the caller's promise.
    PyBytes::new(py, unsafe { std::slice::from_raw_parts((&raw const handle).cast(), size_of::<H>()) }).unbind()
}

/// This PE's GPU, with a symmetric heap. `World.open_gpu` makes it.
///
/// Calls with a `stream` only launch kernels, and can be captured in a graph. It is PyTorch's current one unless a
/// `torch.cuda.Stream` or the number of a `cudaStream_t` is given. Tensors of another stream must then be kept until
/// the call has run, as with `record_stream`. What goes wrong in a kernel comes from `check`.
#[pyclass(frozen, module = "symra")]
pub struct Gpu(pub Arc<Opened>);

#[pymethods]
impl Gpu {
    /// The CUDA device number.
    #[getter]
    fn device(&self) -> usize {
        self.0.gpu.ordinal()
    }

    /// The bytes of a kernel's `symra::World` argument. Take it after allocating: on later arrays, calls are slower.
    #[getter]
    fn handle(&self, py: Python) -> Py<PyBytes> {
        // SAFETY: 64-bit words, and a pair of 32-bit ones.
        unsafe { handle_bytes(py, self.0.gpu.handle()) }
    }

    /// Allocates zeroed elements on every PE's GPU. Collective over the world.
    ///
    /// If an array or team has been collected since the last such call, it first waits for this PE's GPU.
    fn alloc(&self, py: Python, shape: &Bound<PyAny>, dtype: &Bound<PyAny>) -> PyResult<Py<GpuArray>> {
        let dtype = Dtype::named(dtype)?;
        let (shape, nbytes) = shape_of(shape, dtype)?;
        GpuArray::whole(py, self.0.make(py, |gpu| gpu.alloc(nbytes))?, dtype, &shape)
    }

    /// Makes a team's state for collectives on one stream, and for syncs in kernels. Collective over that team.
    ///
    /// With `kernels_only` it has only `handle` and `barrier`, and saves 10 MiB. It may wait as `alloc` does.
    #[pyo3(signature = (team, *, kernels_only = false))]
    fn team(&self, py: Python, team: &Team, kernels_only: bool) -> PyResult<GpuTeam> {
        let members = team.members.get()?;
        let make = |gpu: &symra::gpu::Gpu| match kernels_only {
            true => gpu.team(&members).map(Kind::Kernels),
            false => gpu.stream_team(&members).map(|team| Kind::Streams(team.into())),
        };
        self.0.make(py, make).map(GpuTeam)
    }

    /// Whether kernels here can load from and store to a PE's heap.
    fn is_mapped(&self, pe: usize) -> bool {
        self.0.gpu.is_mapped(pe)
    }

    /// Holds the stream back until its earlier transfers, and those of its earlier kernels, are complete.
    #[pyo3(signature = (*, stream = None))]
    fn quiet(&self, py: Python, stream: Option<&Bound<PyAny>>) -> PyResult<()> {
        self.0.launch(py, self.0.stream(py, stream)?, |stream| stream.quiet())
    }

    /// Raises, once, the first error that a kernel of this PE has met since the last call.
    fn check(&self) -> PyResult<()> {
        self.0.gpu.check().or_raise()
    }

    /// Waits for all of this process's work on the GPU, then checks it.
    fn synchronize(&self, py: Python) -> PyResult<()> {
        self.0.synchronize(py)
    }
}
