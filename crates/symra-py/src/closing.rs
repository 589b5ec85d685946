//! The base of the classes that the end of a `with` closes.

use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

#[pyclass(frozen, subclass, name = "_Closing", module = "symra")]
pub struct Closing;

impl Closing {
    /// Makes the base of a value that has a method `close`.
    pub fn under<T: PyClass<BaseType = Self>>(value: T) -> PyClassInitializer<T> {
        PyClassInitializer::from(Self).add_subclass(value)
    }
}

#[pymethods]
impl Closing {
    fn __enter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(slf: &Bound<Self>, _exception: &Bound<PyTuple>) -> PyResult<()> {
        slf.call_method0("close").map(drop)
    }
}
