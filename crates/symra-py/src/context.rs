//! Contexts, and the buffers that their non-blocking transfers still use.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::buffer::Buffer;
use crate::error::OrRaise;
use crate::open::lock;
use crate::wait::blocking;

/// Keeps buffers from Python's collector until their context has completed its transfers.
#[derive(Default)]
pub struct InFlight(Mutex<Vec<Buffer>>);

impl InFlight {
    pub fn hold(&self, buffer: Buffer) {
        lock(&self.0).push(buffer);
    }

    /// Makes a call that completes the transfers which were started before it.
    pub fn complete(&self, py: Python, quiet: impl FnOnce() -> symra::Result<()> + Send) -> PyResult<()> {
        let mut earlier = std::mem::take(&mut *lock(&self.0));
        blocking(py, quiet).inspect_err(|_| lock(&self.0).append(&mut earlier))
    }
}

impl Drop for InFlight {
    /// No quiet can follow, so nothing will ever say that the links are done with them.
    fn drop(&mut self) {
        lock(&self.0).drain(..).for_each(std::mem::forget);
    }
}

/// Transfers that are ordered and completed apart from all others. `array.on(context)` uses it.
///
/// The end of a `with` block is a quiet.
#[pyclass(frozen, module = "symra")]
#[derive(Clone)]
pub struct Context {
    pub inner: Arc<symra::Context>,
    pub in_flight: Arc<InFlight>,
}

#[pymethods]
impl Context {
    /// Makes earlier puts and atomics to each PE arrive before later ones to that PE.
    fn fence(&self) -> PyResult<()> {
        self.inner.fence().or_raise()
    }

    /// Completes all transfers: puts have arrived, and the buffers of non-blocking calls are free or filled.
    fn quiet(&self, py: Python) -> PyResult<()> {
        self.in_flight.complete(py, || self.inner.quiet())
    }

    fn __enter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Bound<PyTuple>) -> PyResult<()> {
        self.quiet(_exception.py())
    }
}
