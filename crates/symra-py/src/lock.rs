//! Locks, with the methods of Python's own.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::array::Array;
use crate::wait;

/// A fair lock across all PEs and their threads, made by `Array.lock`. It is not reentrant.
#[pyclass(frozen, module = "symra")]
pub struct Lock {
    pub words: Array,
    pub index: usize,
}

#[pymethods]
impl Lock {
    /// Takes the lock, and returns whether it has. Without `blocking`, only if nobody holds it or waits for it.
    #[pyo3(signature = (blocking = true))]
    fn acquire(&self, py: Python, blocking: bool) -> PyResult<bool> {
        wait::blocking(py, || {
            self.words.with(|words| {
                let guard = if blocking { Some(words.lock(self.index)?) } else { words.try_lock(self.index)? };
                Ok(guard.map(std::mem::forget).is_some())
            })
        })
    }

    /// Completes the transfers of the array's context, then releases the lock.
    fn release(&self, py: Python) -> PyResult<()> {
        wait::blocking(py, || self.words.with(|words| words.unlock(self.index)))
    }

    fn __enter__(&self, py: Python) -> PyResult<()> {
        self.acquire(py, true).map(drop)
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Bound<PyTuple>) -> PyResult<()> {
        self.release(_exception.py())
    }
}
