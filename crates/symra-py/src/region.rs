//! Endpoints, with the regions that they export and import.

use std::sync::Arc;
use std::time::Duration;

use pyo3::exceptions::PyBufferError;
use pyo3::prelude::*;
use symra::{Access, Error, Memory};

use crate::batch::Batch;
use crate::buffer::{Buffer, Side};
use crate::closing::Closing;
use crate::dtype::Dtype;
use crate::error::{OrRaise, require};
use crate::open::Open;
use crate::view::View;
use crate::wait::{aside, blocking, in_slices};

/// Exports regions of this process's memory, and imports those of any other. It needs no job.
///
/// It serves its importers until it, and all its regions, are closed or collected.
#[pyclass(frozen, extends = Closing, module = "symra")]
pub struct Endpoint(Open<symra::Endpoint>);

#[pymethods]
impl Endpoint {
    #[new]
    fn new(py: Python) -> PyResult<PyClassInitializer<Self>> {
        blocking(py, symra::Endpoint::open).map(|endpoint| Closing::under(Self(Open::new("endpoint", endpoint))))
    }

    /// Allocates a zeroed, writable region: on the host, where importers of this host map it, or on a GPU.
    #[pyo3(signature = (nbytes, *, gpu = None))]
    fn alloc(&self, py: Python, nbytes: usize, gpu: Option<usize>) -> PyResult<Py<Region>> {
        let endpoint = self.0.get()?;
        let region =
            blocking(py, || gpu.map_or_else(|| endpoint.alloc(nbytes), |gpu| endpoint.alloc_on_gpu(gpu, nbytes)))?;
        Region::new(py, Registered { region, buffer: None }, gpu)
    }

    /// Makes a region of a contiguous buffer on the host or a GPU, and keeps that alive. Do not resize it meanwhile.
    ///
    /// Importers and batches may write to it only if it is `writable`. Without `staging`, it is an error if a NIC
    /// cannot reach it in place.
    #[pyo3(signature = (buffer, *, writable = false, staging = true))]
    fn register(&self, py: Python, buffer: &Bound<PyAny>, writable: bool, staging: bool) -> PyResult<Py<Region>> {
        let (endpoint, buffer) = (self.0.get()?, Buffer::lasting(buffer, Side::Either, writable)?);
        let access = if writable { Access::ReadWrite } else { Access::ReadOnly };
        let options = if staging { access.into() } else { access.without_staging() };
        // SAFETY: the buffer is dropped after the region, and is writable if the region is.
        let region = blocking(py, || unsafe { endpoint.register(buffer.address as _, buffer.nbytes, options) })?;
        Region::new(py, Registered { region, buffer: Some(buffer) }, None)
    }

    /// Imports the region that `Region.export` gave these bytes for.
    fn import_region(&self, py: Python, descriptor: &[u8]) -> PyResult<Py<Import>> {
        let endpoint = self.0.get()?;
        // On this thread, since its CUDA context decides where GPU memory is mapped.
        let import = blocking(py, || endpoint.import(descriptor))?;
        Py::new(py, Closing::under(Import(Open::new("import", import))))
    }

    /// An empty batch. A `background` one gives way to the others on a link.
    #[pyo3(signature = (*, background = false))]
    fn batch(&self, background: bool) -> PyResult<Batch> {
        self.0.get().map(|endpoint| Batch::new(endpoint, background))
    }

    /// The oldest notification, as the region's `id` and the tag. None if none has come within `timeout` seconds.
    #[pyo3(signature = (timeout = None))]
    fn next_notification(&self, py: Python, timeout: Option<f64>) -> PyResult<Option<(u64, u64)>> {
        let endpoint = self.0.get()?;
        let next = in_slices(py, timeout, |time| endpoint.next_notification(time).ok_or(Error::TimedOut))?;
        Ok(next.ok().map(|notification| (notification.region, notification.tag)))
    }

    /// Lets go of the endpoint. Its regions and imports stay usable until they are closed too.
    fn close(&self, py: Python) {
        self.0.close(py);
    }
}

/// In the order in which they go.
pub struct Registered {
    pub region: symra::Region,
    buffer: Option<Buffer>,
}

/// Memory that others can import, and that batches use as their local side. Offsets count bytes.
///
/// Once it is closed, or collected with all its views, its imports are stale, and none of them changes a byte of it.
#[pyclass(frozen, extends = Closing, module = "symra")]
pub struct Region {
    pub registered: Open<Registered>,
    gpu: Option<usize>,
    /// Each view has a clone.
    viewed: Arc<()>,
}

impl Region {
    fn new(py: Python, registered: Registered, gpu: Option<usize>) -> PyResult<Py<Self>> {
        Py::new(py, Closing::under(Self { registered: Open::new("region", registered), gpu, viewed: Arc::new(()) }))
    }

    fn ask<R>(&self, question: impl FnOnce(&symra::Region) -> R) -> PyResult<R> {
        self.registered.get().map(|registered| question(&registered.region))
    }
}

#[pymethods]
impl Region {
    /// No other region of its endpoint ever has the same. Notifications name it.
    #[getter]
    fn id(&self) -> PyResult<u64> {
        self.ask(|region| region.info().id)
    }

    /// Its length.
    #[getter]
    fn nbytes(&self) -> PyResult<usize> {
        self.ask(|region| region.info().len)
    }

    /// Whether importers and batches may write to it.
    #[getter]
    fn writable(&self) -> PyResult<bool> {
        self.ask(|region| region.info().access == Access::ReadWrite)
    }

    /// How links get at it, such as "pinned" or "staged", and why.
    #[getter]
    fn route(&self) -> PyResult<(String, String)> {
        self.ask(|region| (region.info().route.to_string(), region.info().why.clone()))
    }

    /// How many imports of it there are now.
    #[getter]
    fn imports(&self) -> PyResult<usize> {
        self.ask(symra::Region::imports)
    }

    /// The descriptor with which any process can import it. Keep it as secret as the memory.
    fn export(&self) -> PyResult<Vec<u8>> {
        self.ask(symra::Region::export)
    }

    /// The memory of a region from `Endpoint.alloc`, for NumPy and PyTorch. By default it is flat, and of bytes.
    #[pyo3(signature = (dtype = None, shape = None))]
    fn view(&self, dtype: Option<&Bound<PyAny>>, shape: Option<&Bound<PyAny>>) -> PyResult<View> {
        let registered = self.registered.get()?;
        require!(registered.buffer.is_none(), "the region is of a registered buffer: use that itself");
        let (address, len) = (registered.region.info().address, registered.region.info().len as isize);
        View::new(
            Arc::new((Open::<Registered>::new("region", registered), self.viewed.clone())),
            address,
            self.gpu,
            Dtype::BYTE,
            &[len],
        )
        .recast(dtype, shape)
    }

    /// Fills an output on the host with some of its bytes.
    #[pyo3(signature = (output, offset = 0))]
    fn read(&self, py: Python, output: &Bound<PyAny>, offset: usize) -> PyResult<()> {
        let (registered, mut to) = (self.registered.get()?, Buffer::sink(output, Side::Host)?);
        // SAFETY: a sink on the host.
        blocking(py, || registered.region.read(offset, unsafe { to.bytes_mut() }))
    }

    /// Changes some of its bytes to those of a source on the host.
    #[pyo3(signature = (source, offset = 0))]
    fn write(&self, py: Python, source: &Bound<PyAny>, offset: usize) -> PyResult<()> {
        let (registered, from) = (self.registered.get()?, Buffer::source(source, Side::Host)?);
        // SAFETY: it is on the host.
        blocking(py, || registered.region.write(offset, unsafe { from.bytes() }))
    }

    /// Waits until the transfers that have it as their local side have ended, or raises `TimedOutError`.
    #[pyo3(signature = (timeout = None))]
    fn wait_until_idle(&self, py: Python, timeout: Option<f64>) -> PyResult<()> {
        // It must not hold up a `close`, which makes the region idle.
        let registered = Arc::downgrade(&self.registered.get()?);
        let wait = |time| registered.upgrade().map_or(Ok(()), |it| it.region.wait_until_idle(time));
        in_slices(py, timeout, wait)?.or_raise()
    }

    /// Releases it, which cancels its transfers and waits for its importers to let go.
    ///
    /// As with an `mmap`, that is a `BufferError` while there are views of it.
    fn close(&self, py: Python) -> PyResult<()> {
        if Arc::strong_count(&self.viewed) > 1 {
            return Err(PyBufferError::new_err("the region's memory would go with it, and there are views of that"));
        }
        let Some(mut registered) = self.registered.take() else { return Ok(()) };
        aside(py, move || {
            // Other threads' calls end first, so that the release is over when this returns.
            while let Err(shared) = Arc::try_unwrap(registered) {
                registered = shared;
                std::thread::sleep(Duration::from_millis(1));
            }
            Ok(())
        })
    }
}

/// Another endpoint's region, which is read and written by offsets in bytes.
///
/// It outlasts a failure of the network. It is stale once the region is released or its exporter has ended.
#[pyclass(frozen, extends = Closing, module = "symra")]
pub struct Import(pub Open<symra::Import>);

#[pymethods]
impl Import {
    /// Its length.
    #[getter]
    fn nbytes(&self) -> PyResult<usize> {
        self.0.get().map(|import| import.len())
    }

    /// Whether it can be written.
    #[getter]
    fn writable(&self) -> PyResult<bool> {
        self.0.get().map(|import| import.access() == Access::ReadWrite)
    }

    /// Whether the region is GPU memory.
    #[getter]
    fn on_gpu(&self) -> PyResult<bool> {
        self.0.get().map(|import| import.memory() == Memory::Gpu)
    }

    /// How it was reached when it was imported.
    #[getter]
    fn path(&self) -> PyResult<String> {
        self.0.get().map(|import| import.path().to_string())
    }

    /// Fills an output on the host from it.
    #[pyo3(signature = (output, offset = 0))]
    fn read(&self, py: Python, output: &Bound<PyAny>, offset: usize) -> PyResult<()> {
        let (import, mut to) = (self.0.get()?, Buffer::sink(output, Side::Host)?);
        // SAFETY: a sink on the host.
        blocking(py, || import.read(offset, unsafe { to.bytes_mut() }))
    }

    /// Writes a source on the host to it. The bytes have arrived on return.
    #[pyo3(signature = (source, offset = 0))]
    fn write(&self, py: Python, source: &Bound<PyAny>, offset: usize) -> PyResult<()> {
        let (import, from) = (self.0.get()?, Buffer::source(source, Side::Host)?);
        // SAFETY: it is on the host.
        blocking(py, || import.write(offset, unsafe { from.bytes() }))
    }

    /// Releases it.
    fn close(&self, py: Python) {
        self.0.close(py);
    }
}
