//! DLPack 1: its structures, and the capsules that carry them in both directions.

use std::ffi::{CStr, c_int, c_void};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use pyo3::{ffi, intern};

use crate::view::View;

pub const CPU: i32 = 1;
pub const CUDA: i32 = 2;
pub const PINNED: i32 = 3;

const READ_ONLY: u64 = 1;
const COPIED: u64 = 2;
const LEGACY: &CStr = c"dltensor";
const VERSIONED: &CStr = c"dltensor_versioned";

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Tensor {
    pub data: *mut u8,
    /// Its kind and number.
    pub device: [i32; 2],
    pub ndim: i32,
    pub code: u8,
    pub bits: u8,
    pub lanes: u16,
    pub shape: *const isize,
    /// In elements. Null for contiguous ones.
    pub strides: *const isize,
    pub byte_offset: usize,
}

#[repr(C)]
struct Legacy {
    tensor: Tensor,
    manager: *mut c_void,
    deleter: unsafe extern "C" fn(*mut Self),
}

#[repr(C)]
struct Versioned {
    version: [u32; 2],
    manager: *mut c_void,
    deleter: unsafe extern "C" fn(*mut Self),
    flags: u64,
    tensor: Tensor,
}

/// A library's `__dlpack_c_exchange_api__`, as far as it is used here.
#[repr(C)]
pub struct Exchange {
    pub version: [u32; 2],
    _unused: [usize; 4],
    pub describe: Option<unsafe extern "C" fn(*mut ffi::PyObject, *mut Tensor) -> c_int>,
}

/// Asks an object for a capsule. Its GPU work so far comes before what is then put on `stream`.
pub fn ask<'py>(object: &Bound<'py, PyAny>, stream: Option<usize>) -> PyResult<Bound<'py, PyAny>> {
    let py = object.py();
    let export = object.getattr(intern!(py, "__dlpack__"))?;
    let (kind, _): (i32, i32) = object.call_method0(intern!(py, "__dlpack_device__"))?.extract()?;
    // DLPack calls the default stream 1.
    let old: Bound<PyDict> = [("stream", stream.filter(|_| kind == CUDA).map(|it| it.max(1)))].into_py_dict(py)?;
    let new = old.copy()?;
    new.set_item("max_version", (1, 0))?;
    match export.call((), Some(&new)) {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => export.call((), Some(&old)),
        capsule => capsule,
    }
}

/// The tensor in a capsule, which keeps it, and whether writing to that is known to change the original.
pub fn open(capsule: &Bound<PyAny>) -> PyResult<(Tensor, bool)> {
    // SAFETY: a capsule's name says what it holds, and the version is read before what depends on it.
    unsafe {
        let held = |name: &CStr| {
            let is_so_named = ffi::PyCapsule_IsValid(capsule.as_ptr(), name.as_ptr()) != 0;
            is_so_named.then(|| ffi::PyCapsule_GetPointer(capsule.as_ptr(), name.as_ptr()))
        };
        match (held(VERSIONED).map(<*mut c_void>::cast::<Versioned>), held(LEGACY)) {
            (Some(it), _) if (*it).version[0] == 1 => Ok(((*it).tensor, (*it).flags & (READ_ONLY | COPIED) == 0)),
            (_, Some(it)) => Ok(((*it.cast::<Legacy>()).tensor, false)),
            _ => Err(PyTypeError::new_err("__dlpack__ has returned no capsule of DLPack 0 or 1")),
        }
    }
}

/// What a consumer gets a pointer to. It holds nothing of Python's, so any thread can delete it.
#[repr(C)]
struct Export<M> {
    managed: M,
    view: View,
    strides: Box<[isize]>,
}

pub fn export(py: Python, view: View, is_versioned: bool) -> PyResult<Py<PyAny>> {
    let strides: Box<[isize]> = view.strides.iter().map(|stride| stride / view.dtype.size as isize).collect();
    let tensor = Tensor {
        data: view.address as _,
        device: view.dlpack_device(),
        ndim: view.shape.len() as i32,
        code: view.dtype.code,
        bits: (view.dtype.size * 8) as u8,
        lanes: 1,
        shape: view.shape.as_ptr(),
        strides: strides.as_ptr(),
        byte_offset: 0,
    };
    let manager = std::ptr::null_mut();
    if is_versioned {
        let managed = Versioned { version: [1, 1], manager, deleter: delete, flags: 0, tensor };
        wrap(py, Export { managed, view, strides }, VERSIONED)
    } else {
        wrap(py, Export { managed: Legacy { tensor, manager, deleter: delete }, view, strides }, LEGACY)
    }
}

fn wrap<M>(py: Python, export: Export<M>, name: &'static CStr) -> PyResult<Py<PyAny>> {
    let export = Box::into_raw(Box::new(export));
    // SAFETY: the capsule owns the export, and otherwise nothing has seen it.
    unsafe {
        let capsule = ffi::PyCapsule_New(export.cast(), name.as_ptr(), Some(delete_unless_taken::<M>));
        Bound::from_owned_ptr_or_err(py, capsule).map(Bound::unbind).inspect_err(|_| delete(export.cast::<M>()))
    }
}

unsafe extern "C" fn delete<M>(managed: *mut M) {
    // SAFETY: it is the first field of an export, which is deleted once.
    drop(unsafe { Box::from_raw(managed.cast::<Export<M>>()) });
}

/// A consumer that takes the tensor renames the capsule.
unsafe extern "C" fn delete_unless_taken<M>(capsule: *mut ffi::PyObject) {
    for name in [LEGACY, VERSIONED] {
        // SAFETY: under its first name it still owns what `wrap` gave it.
        unsafe {
            if ffi::PyCapsule_IsValid(capsule, name.as_ptr()) != 0 {
                delete(ffi::PyCapsule_GetPointer(capsule, name.as_ptr()).cast::<M>());
            }
        }
    }
}
