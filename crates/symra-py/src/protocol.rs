//! Python's buffer protocol, in both directions.
//!
//! It joined the stable ABI in 3.11, unchanged from 3.10. So PyO3 leaves it out of a module that 3.10 can load, and it
//! is declared here.

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use pyo3::exceptions::PyBufferError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::view::View;

/// The `PyBUF_*` requests.
const FORMAT: c_int = 0x04;
const SHAPE: c_int = 0x08;
const STRIDES: c_int = 0x18;
const FORTRAN_ORDER: c_int = 0x58;
/// `Py_bf_getbuffer`.
const SLOT: c_int = 1;

/// `Py_buffer`.
#[repr(C)]
pub struct Lent {
    pub data: *mut u8,
    object: *mut ffi::PyObject,
    pub nbytes: isize,
    pub item_size: isize,
    pub read_only: c_int,
    pub ndim: c_int,
    format: *const c_char,
    pub shape: *const isize,
    pub strides: *const isize,
    suboffsets: *const isize,
    internal: *mut c_void,
}

unsafe extern "C" {
    fn PyObject_CheckBuffer(object: *mut ffi::PyObject) -> c_int;
    fn PyObject_GetBuffer(object: *mut ffi::PyObject, lent: *mut Lent, request: c_int) -> c_int;
    fn PyBuffer_Release(lent: *mut Lent);
}

impl Lent {
    /// `None` if the object has no such protocol. It is boxed, since its shape may point into it.
    pub fn of(object: &Bound<PyAny>) -> PyResult<Option<Box<Self>>> {
        // SAFETY: the GIL is held, and a call that succeeds fills it in.
        unsafe {
            if PyObject_CheckBuffer(object.as_ptr()) == 0 {
                return Ok(None);
            }
            let mut lent: Box<MaybeUninit<Self>> = Box::new_uninit();
            match PyObject_GetBuffer(object.as_ptr(), lent.as_mut_ptr(), STRIDES | FORMAT) {
                0 => Ok(Some(lent.assume_init())),
                _ => Err(PyErr::fetch(object.py())),
            }
        }
    }

    pub fn format(&self) -> &[u8] {
        // SAFETY: the lender keeps it until the release.
        if self.format.is_null() { b"B" } else { unsafe { CStr::from_ptr(self.format) }.to_bytes() }
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        // SAFETY: it was lent, and is released once, under the GIL.
        Python::try_attach(|_| unsafe { PyBuffer_Release(self) });
    }
}

/// Derives a class that lends its elements from a subclass of [`View`] in host memory.
pub fn lending_class<'py>(base: Bound<'py, PyType>, name: &'static CStr) -> PyResult<Bound<'py, PyType>> {
    let (py, doc) = (base.py(), CString::new(base.getattr("__doc__")?.extract::<String>()?)?);
    let slot = |slot, pfunc| ffi::PyType_Slot { slot, pfunc };
    let mut slots = [slot(SLOT, lend as _), slot(ffi::Py_tp_doc, doc.as_ptr() as _), slot(0, null_mut())];
    let flags = ffi::Py_TPFLAGS_DEFAULT as c_uint;
    let mut spec =
        ffi::PyType_Spec { name: name.as_ptr(), basicsize: 0, itemsize: 0, flags, slots: slots.as_mut_ptr() };
    let bases = PyTuple::new(py, [base])?;
    // SAFETY: the specification is whole, and Python keeps only the name.
    Ok(unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyType_FromSpecWithBases(&mut spec, bases.as_ptr())) }?
        .cast_into()?)
}

unsafe extern "C" fn lend(object: *mut ffi::PyObject, lent: *mut Lent, request: c_int) -> c_int {
    Python::attach(|py| {
        // SAFETY: Python calls the slot with an instance of its class, and a place to fill in.
        unsafe {
            (*lent).object = null_mut();
            match describe(Bound::from_borrowed_ptr(py, object).cast_into_unchecked(), request) {
                Ok(described) => (lent.write(described), 0).1,
                Err(error) => (error.restore(py), -1).1,
            }
        }
    })
}

fn describe(object: Bound<View>, request: c_int) -> PyResult<Lent> {
    let (view, wants) = (object.get(), |what| request & what == what);
    if wants(FORTRAN_ORDER) && view.shape.len() > 1 {
        return Err(PyBufferError::new_err("a symmetric array is in C's order"));
    }
    let has_none = || PyBufferError::new_err(format!("the buffer protocol has no {}: use DLPack", view.dtype.name()));
    Ok(Lent {
        data: view.address as _,
        nbytes: view.nbytes() as isize,
        item_size: view.dtype.size as isize,
        read_only: 0,
        ndim: if wants(SHAPE) { view.shape.len() as c_int } else { 1 },
        format: if wants(FORMAT) { view.dtype.format().ok_or_else(has_none)?.as_ptr() } else { null() },
        shape: if wants(SHAPE) { view.shape.as_ptr() } else { null() },
        strides: if wants(STRIDES) { view.strides.as_ptr() } else { null() },
        suboffsets: null(),
        internal: null_mut(),
        object: object.clone().into_ptr(),
    })
}
