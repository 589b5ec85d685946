//! PyTorch's tensors and streams, if the program has imported it. This never does.

use std::mem::MaybeUninit;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyCapsule, PyInt, PyType};
use pyo3::{ffi, intern};

use crate::dlpack::{self, Exchange, Tensor};
use crate::dtype::COMPLEX;
use crate::error::require;

pub struct Torch {
    tensor: Py<PyType>,
    /// From 2.10 on, a tensor is described by a call in C. Its `__dlpack__` takes microseconds.
    exchange: Option<&'static Exchange>,
    to_dlpack: Py<PyAny>,
    /// Missing without CUDA.
    current_stream: Option<Py<PyAny>>,
}

impl Torch {
    #[inline]
    pub fn imported(py: Python) -> Option<&'static Self> {
        static FOUND: PyOnceLock<Torch> = PyOnceLock::new();
        FOUND.get(py).or_else(|| Self::find(py).ok().map(|found| FOUND.get_or_init(py, || found)))
    }

    fn find(py: Python) -> PyResult<Self> {
        // SAFETY: it borrows `sys.modules`, which lasts as long as the interpreter.
        let torch = unsafe { Bound::from_borrowed_ptr(py, ffi::PyImport_GetModuleDict()) }.get_item("torch")?;
        let (tensor, inner) = (torch.getattr("Tensor")?.cast_into::<PyType>()?, torch.getattr("_C")?);
        let capsule = tensor.getattr("__dlpack_c_exchange_api__").ok().and_then(|it| it.cast_into::<PyCapsule>().ok());
        let table = capsule.and_then(|capsule| capsule.pointer_checked(Some(c"dlpack_exchange_api")).ok());
        // SAFETY: the name says what it is, and DLPack has it last as long as the process.
        let exchange = table.map(|table| unsafe { table.cast::<Exchange>().as_ref() });
        Ok(Self {
            tensor: tensor.unbind(),
            exchange: exchange.filter(|exchange| exchange.version[0] == 1),
            to_dlpack: inner.getattr("_to_dlpack")?.unbind(),
            current_stream: inner.getattr("_cuda_getCurrentRawStream").ok().map(Bound::unbind),
        })
    }

    pub fn is_tensor(&self, object: &Bound<PyAny>) -> bool {
        // SAFETY: both are classes.
        unsafe { ffi::PyObject_TypeCheck(object.as_ptr(), self.tensor.as_ptr().cast()) != 0 }
    }

    /// Where a tensor's elements are, and what keeps that true. It waits for no stream.
    pub fn describe<'py>(&self, tensor: &Bound<'py, PyAny>) -> PyResult<(Tensor, Bound<'py, PyAny>)> {
        let (py, class) = (tensor.py(), tensor.get_type());
        if !class.is(&self.tensor) {
            let dispatch = intern!(py, "__torch_dispatch__");
            let is_plain = class.getattr(dispatch)?.is(self.tensor.getattr(py, dispatch)?);
            require!(is_plain, "a {} has no elements of its own: pass a plain tensor", class.name()?);
        }
        let (described, keeper) = match self.exchange.and_then(|exchange| exchange.describe) {
            // SAFETY: it is a tensor, and a call that succeeds fills in the description.
            Some(describe) => unsafe {
                let mut described = MaybeUninit::uninit();
                if describe(tensor.as_ptr(), described.as_mut_ptr()) != 0 {
                    return Err(PyErr::fetch(py));
                }
                (described.assume_init(), tensor.clone())
            },
            None => {
                let capsule = self.to_dlpack.bind(py).call1((tensor,))?;
                (dlpack::open(&capsule)?.0, capsule)
            }
        };
        // Such a tensor's values are not those in its memory.
        let is = |question| tensor.call_method0(question)?.is_truthy();
        let is_lazy = is(intern!(py, "is_neg"))? || described.code == COMPLEX && is(intern!(py, "is_conj"))?;
        require!(!is_lazy, "the tensor is lazily negated or conjugated: call resolve_neg() and resolve_conj()");
        Ok((described, keeper))
    }
}

/// The `cudaStream_t` for a call's `stream` argument.
pub fn stream(py: Python, given: Option<&Bound<PyAny>>, device: usize) -> PyResult<usize> {
    match given {
        // A missing attribute would cost an exception.
        Some(given) if given.is_instance_of::<PyInt>() => given.extract(),
        Some(given) => given.getattr_opt(intern!(py, "cuda_stream"))?.as_ref().unwrap_or(given).extract(),
        None => match Torch::imported(py).and_then(|torch| torch.current_stream.as_ref()) {
            Some(current) => current.bind(py).call1((device,))?.extract(),
            None => Ok(0),
        },
    }
}
