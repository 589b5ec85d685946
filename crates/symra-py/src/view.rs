//! Elements in symra's memory, as NumPy and PyTorch see them.

use std::sync::Arc;

use pyo3::exceptions::{PyBufferError, PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice, PyTuple};

use crate::dlpack;
use crate::dtype::{BOOL, COMPLEX, Dtype, INT, UINT};
use crate::error::{refusal, require};

/// Contiguous elements in symra's memory, which NumPy, PyTorch and others view without a copy.
///
/// The memory stays for as long as any view of it does.
#[pyclass(frozen, subclass, module = "symra")]
#[derive(Clone)]
pub struct View {
    /// Of the first element.
    #[pyo3(get)]
    pub address: usize,
    pub dtype: Dtype,
    pub shape: Box<[isize]>,
    /// In bytes.
    pub strides: Box<[isize]>,
    pub gpu: Option<usize>,
    owner: Arc<dyn Send + Sync>,
}

/// A shape from a number or a sequence of them, and its length in bytes.
pub fn shape_of(shape: &Bound<PyAny>, dtype: Dtype) -> PyResult<(Vec<isize>, usize)> {
    let shape: Vec<isize> = if shape.hasattr("__iter__")? { shape.extract()? } else { vec![shape.extract()?] };
    // Strides must fit even where there is no element.
    let room =
        shape.iter().try_fold(dtype.size as isize, |bytes, &len| bytes.checked_mul(len.max(1)).filter(|_| len >= 0));
    let room = room.ok_or_else(|| refusal!("no array has the shape {shape:?}"))?;
    let nbytes = if shape.contains(&0) { 0 } else { room as usize };
    Ok((shape, nbytes))
}

impl View {
    /// `owner` keeps that many elements at the address.
    pub fn new(owner: Arc<dyn Send + Sync>, address: usize, gpu: Option<usize>, dtype: Dtype, shape: &[isize]) -> Self {
        let stride = |axis: usize| shape[axis + 1..].iter().product::<isize>() * dtype.size as isize;
        Self { address, dtype, shape: shape.into(), strides: (0..shape.len()).map(stride).collect(), gpu, owner }
    }

    /// The same on another PE, whose memory has the same owner.
    pub fn at(&self, address: usize) -> Self {
        Self { address, ..self.clone() }
    }

    /// A row, or a range of rows.
    pub fn rows(&self, key: &Bound<PyAny>) -> PyResult<Self> {
        let (first, shape) = match key.cast::<PySlice>() {
            Ok(slice) => {
                let range = slice.indices(self.__len__()? as isize)?;
                require!(range.step == 1, "a view is contiguous, so its step is 1 and not {}", range.step);
                (range.start as usize, [&[range.slicelength as isize], &self.shape[1..]].concat())
            }
            Err(_) => (self.row(key.extract()?)?, self.shape[1..].into()),
        };
        Ok(Self::new(self.owner.clone(), self.address + first * self.strides[0] as usize, self.gpu, self.dtype, &shape))
    }

    pub fn row(&self, index: isize) -> PyResult<usize> {
        let len = self.__len__()?;
        let row = if index < 0 { len.checked_add_signed(index) } else { Some(index as usize) };
        row.filter(|&row| row < len).ok_or_else(|| PyIndexError::new_err(format!("{index} is no index among {len}")))
    }

    /// The same bytes as other elements, or in another shape. A new size of element alone makes it flat.
    pub fn recast(&self, dtype: Option<&Bound<PyAny>>, shape: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let (dtype, own) = (dtype.map_or(Ok(self.dtype), Dtype::named)?, self.nbytes());
        let (shape, nbytes) = match shape {
            Some(shape) => shape_of(shape, dtype)?,
            None if dtype.size == self.dtype.size => (self.shape.to_vec(), own),
            None => (vec![(own / dtype.size) as isize], own - own % dtype.size),
        };
        require!(nbytes == own, "{own} bytes are not {} of the shape {shape:?}", dtype.name());
        require!(self.address.is_multiple_of(dtype.size), "{:#x} is not aligned for {}", self.address, dtype.name());
        Ok(Self::new(self.owner.clone(), self.address, self.gpu, dtype, &shape))
    }

    pub fn dlpack_device(&self) -> [i32; 2] {
        self.gpu.map_or([dlpack::CPU, 0], |gpu| [dlpack::CUDA, gpu as i32])
    }
}

#[pymethods]
impl View {
    /// The length of each axis.
    #[getter(shape)]
    fn axes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.shape)
    }

    /// The name of the elements' type.
    #[getter(dtype)]
    fn dtype_name(&self) -> &'static str {
        self.dtype.name()
    }

    /// The number of elements.
    #[getter]
    pub fn size(&self) -> usize {
        self.shape.iter().product::<isize>() as usize
    }

    /// Their length in bytes.
    #[getter]
    pub fn nbytes(&self) -> usize {
        self.size() * self.dtype.size
    }

    /// "cpu", or "cuda:" and a number.
    #[getter]
    fn device(&self) -> String {
        self.gpu.map_or("cpu".into(), |gpu| format!("cuda:{gpu}"))
    }

    /// A NumPy array of the same memory.
    fn numpy<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("numpy")?.call_method1("asarray", (slf,))
    }

    /// A PyTorch tensor of the same memory.
    fn torch<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        slf.py().import("torch")?.call_method1("from_dlpack", (slf,))
    }

    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        if self.gpu.is_some() || self.dtype.format().is_none() {
            let (dtype, device) = (self.dtype.name(), self.device());
            return Err(PyTypeError::new_err(format!("NumPy cannot view {dtype} on {device}: use torch()")));
        }
        let kind =
            [(INT, 'i'), (UINT, 'u'), (COMPLEX, 'c'), (BOOL, 'b')].into_iter().find(|it| it.0 == self.dtype.code);
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", self.axes(py)?)?;
        interface.set_item("typestr", format!("={}{}", kind.map_or('f', |it| it.1), self.dtype.size))?;
        interface.set_item("data", (self.address, false)).map(|()| interface)
    }

    #[pyo3(signature = (*, stream = None, max_version = None, dl_device = None, copy = None))]
    fn __dlpack__(
        &self,
        py: Python,
        stream: Option<&Bound<PyAny>>,
        max_version: Option<(u32, u32)>,
        dl_device: Option<(i32, i32)>,
        copy: Option<bool>,
    ) -> PyResult<Py<PyAny>> {
        // The memory has no stream of its own to be ordered after.
        let _ = stream;
        if copy == Some(true) || dl_device.is_some_and(|device| device != self.__dlpack_device__()) {
            return Err(PyBufferError::new_err("symra's memory is viewed where it is: copy the view"));
        }
        dlpack::export(py, self.clone(), max_version.is_some_and(|(major, _)| major >= 1))
    }

    fn __dlpack_device__(&self) -> (i32, i32) {
        self.dlpack_device().into()
    }

    fn __len__(&self) -> PyResult<usize> {
        self.shape.first().map(|&len| len as usize).ok_or_else(|| PyTypeError::new_err("the array has no axis"))
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        let (class, view) = (slf.get_type().name()?, slf.get());
        Ok(format!("<symra.{class} of {}{:?} on {}>", view.dtype.name(), view.shape, view.device()))
    }
}
