//! `symra._symra`, the compiled part of the Python package. It translates arguments and errors.
//!
//! Comments on what Python sees are its docstrings. The types are in `python/symra/_symra.pyi`.

#![expect(clippy::unnecessary_cast, reason = "the same code is expanded for each type of element")]

mod array;
mod batch;
mod buffer;
mod closing;
mod context;
mod dlpack;
mod dtype;
mod error;
mod gpu;
mod lock;
mod open;
mod protocol;
mod region;
mod stream;
mod team;
mod torch;
mod view;
mod wait;
mod world;

use pyo3::prelude::*;

/// The compiled part of symra. Use the names in `symra` itself.
#[pymodule(gil_used = true)]
mod _symra {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::{Batch, Transfer},
        context::Context,
        gpu::{Gpu, gpu_count},
        lock::Lock,
        region::{Endpoint, Import, Region},
        stream::{GpuArray, GpuTeam},
        team::Team,
        view::View,
        wait::{Deadline, within},
        world::{World, init, new_ticket},
    };

    #[pymodule_init]
    fn complete(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("Array", crate::array::class(module.py())?)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        // The package has the list.
        module.delattr("__all__")
    }
}
