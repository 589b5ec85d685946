//! The local side of a call: the contiguous elements of any Python object. What cannot be that is refused.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use symra::gpu::GpuSlice;
use symra::{Element, Raw};

use crate::dlpack::{self, Tensor};
use crate::dtype::Dtype;
use crate::error::{refusal, require};
use crate::protocol::Lent;
use crate::torch::Torch;
use crate::view::View;

/// Where a call needs its buffers.
#[derive(Clone, Copy)]
pub enum Side {
    Host,
    /// With the stream that will use them. The library checks which GPU it is.
    Gpu(usize),
    Either,
}

pub struct Buffer {
    pub address: usize,
    pub nbytes: usize,
    pub dtype: Dtype,
    /// The length of the last axis.
    pub columns: usize,
    is_on_gpu: bool,
    is_writable: bool,
    _keeper: Keeper,
}

#[expect(dead_code, reason = "it is only held")]
enum Keeper {
    Lent(Box<Lent>),
    Object(Py<PyAny>),
}

// SAFETY: a keeper is only dropped, for which it takes the GIL.
unsafe impl Send for Keeper {}
// SAFETY: as above.
unsafe impl Sync for Keeper {}

impl Buffer {
    /// Elements that a call reads.
    pub fn source(object: &Bound<PyAny>, side: Side) -> PyResult<Self> {
        let buffer = Self::of(object, side)?;
        match (side, buffer.is_on_gpu) {
            (Side::Host, true) => Err(refusal!("the buffer is on a GPU, and this call takes host memory")),
            (Side::Gpu(_), false) => Err(refusal!("the buffer is on the host, and this call takes GPU memory")),
            _ => Ok(buffer),
        }
    }

    /// Elements that a call writes.
    pub fn sink(object: &Bound<PyAny>, side: Side) -> PyResult<Self> {
        let buffer = Self::source(object, side)?;
        require!(buffer.is_writable, "the buffer is read-only, and this call writes to it");
        Ok(buffer)
    }

    /// The input and the output of a collective.
    pub fn both(input: &Bound<PyAny>, output: &Bound<PyAny>, side: Side) -> PyResult<(Self, Self)> {
        let output = Self::sink(output, side)?;
        Ok((Self::source(input, side)?.of_dtype(output.dtype)?, output))
    }

    /// The same where the output may be left out, so that there is no separate input.
    pub fn pair(input: &Bound<PyAny>, output: Option<&Bound<PyAny>>, side: Side) -> PyResult<(Option<Self>, Self)> {
        match output {
            Some(output) => Self::both(input, output, side).map(|(input, output)| (Some(input), output)),
            None => Ok((None, Self::sink(input, side)?)),
        }
    }

    /// Elements that stay in use after the call. A tensor could be given other memory by then, so an alias is held.
    pub fn lasting(object: &Bound<PyAny>, side: Side, is_written: bool) -> PyResult<Self> {
        let is_tensor = Torch::imported(object.py()).is_some_and(|torch| torch.is_tensor(object));
        let object = if is_tensor { &object.call_method0(intern!(object.py(), "detach"))? } else { object };
        if is_written { Self::sink(object, side) } else { Self::source(object, side) }
    }

    pub fn of_dtype(self, dtype: Dtype) -> PyResult<Self> {
        require!(self.dtype == dtype, "a buffer of {} was given for one of {}", self.dtype.name(), dtype.name());
        Ok(self)
    }

    #[inline(always)]
    pub fn raw<T: Element>(&self) -> Raw<T> {
        // SAFETY: the keeper holds them, and callers hold the buffer until their operation is complete.
        unsafe { Raw::new(self.address as _, self.nbytes / size_of::<T>()) }
    }

    pub fn on_gpu<T: Element>(&self) -> GpuSlice<T> {
        GpuSlice::new(self.address as u64, self.nbytes / size_of::<T>())
    }

    /// For calls that take a slice. They only copy it, so what Python's other threads write can only tear the data.
    ///
    /// # Safety
    /// It is on the host.
    pub unsafe fn bytes(&self) -> &[u8] {
        // SAFETY: the caller's promise. An empty buffer may have no address.
        unsafe { std::slice::from_raw_parts(self.address.max(1) as _, self.nbytes) }
    }

    /// # Safety
    /// It is a sink on the host.
    pub unsafe fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: as above.
        unsafe { std::slice::from_raw_parts_mut(self.address.max(1) as _, self.nbytes) }
    }

    fn of(object: &Bound<PyAny>, side: Side) -> PyResult<Self> {
        let (py, stream) = (object.py(), if let Side::Gpu(stream) = side { Some(stream) } else { None });
        let has_dlpack = || object.hasattr(intern!(py, "__dlpack__")).unwrap_or(false);
        if let Ok(view) = object.cast::<View>() {
            return Ok(Self::of_view(view));
        }
        match Lent::of(object) {
            Ok(Some(lent)) => return Self::of_lent(lent),
            // An array on a GPU, or of a type that the protocol lacks.
            Err(error) if !has_dlpack() => return Err(error),
            _ => {}
        }
        if let Some(torch) = Torch::imported(py).filter(|torch| torch.is_tensor(object)) {
            let (tensor, keeper) = torch.describe(object)?;
            Self::of_tensor(tensor, true, keeper)
        } else if has_dlpack() {
            let capsule = dlpack::ask(object, stream)?;
            dlpack::open(&capsule).and_then(|(tensor, is_writable)| Self::of_tensor(tensor, is_writable, capsule))
        } else {
            let class = object.get_type().name()?;
            Err(PyTypeError::new_err(format!("a {class} is no buffer: it has neither the buffer protocol nor DLPack")))
        }
    }

    fn of_view(object: &Bound<View>) -> Self {
        let view = object.get();
        Self {
            address: view.address,
            nbytes: view.nbytes(),
            dtype: view.dtype,
            columns: view.shape.last().map_or(1, |&len| len as usize),
            is_on_gpu: view.gpu.is_some(),
            is_writable: true,
            _keeper: Keeper::Object(object.clone().into_any().unbind()),
        }
    }

    fn of_lent(lent: Box<Lent>) -> PyResult<Self> {
        let unknown =
            || refusal!("elements of the format {:?} are not supported", String::from_utf8_lossy(lent.format()));
        let dtype = Dtype::of_format(lent.format(), lent.item_size as usize).ok_or_else(unknown)?;
        // SAFETY: as the protocol promises.
        let (_, columns) = unsafe { extent(lent.ndim, lent.shape, lent.strides, lent.item_size) }?;
        Ok(Self {
            address: lent.data as usize,
            nbytes: lent.nbytes as usize,
            dtype,
            columns,
            is_on_gpu: false,
            is_writable: lent.read_only == 0,
            _keeper: Keeper::Lent(lent),
        })
    }

    fn of_tensor(tensor: Tensor, is_writable: bool, keeper: Bound<PyAny>) -> PyResult<Self> {
        let Tensor { code, bits, lanes, device: [kind, _], .. } = tensor;
        let dtype = Dtype::new(code, usize::from(bits / 8)).filter(|_| lanes == 1 && bits % 8 == 0);
        let dtype = dtype.ok_or_else(|| refusal!("DLPack's type {code} of {lanes} × {bits} bits is not supported"))?;
        let is_known = [dlpack::CPU, dlpack::PINNED, dlpack::CUDA].contains(&kind);
        require!(is_known, "the buffer is on DLPack's device {kind}, which is neither the host nor a CUDA GPU");
        // SAFETY: as DLPack promises.
        let (len, columns) = unsafe { extent(tensor.ndim, tensor.shape, tensor.strides, 1) }?;
        require!(len == 0 || !tensor.data.is_null(), "the tensor has no memory");
        Ok(Self {
            address: tensor.data as usize + tensor.byte_offset,
            nbytes: len * dtype.size,
            dtype,
            columns,
            is_on_gpu: kind == dlpack::CUDA,
            is_writable,
            _keeper: Keeper::Object(keeper.unbind()),
        })
    }
}

/// The number of elements and the length of the last axis, if they lie in C's order with no gaps.
///
/// # Safety
/// Each pointer is null or has `ndim` numbers. Neighbours have the stride `unit`.
unsafe fn extent(ndim: i32, shape: *const isize, strides: *const isize, unit: isize) -> PyResult<(usize, usize)> {
    // SAFETY: the caller's promise.
    let list = |at: *const isize| if at.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(at, ndim as _) } };
    let (shape, strides): (&[isize], &[isize]) = (list(shape), list(strides));
    let next = |expected, (&len, &stride): (&isize, &isize)| (len == 1 || stride == expected).then(|| expected * len);
    let is_contiguous = shape.contains(&0) || shape.iter().zip(strides).rev().try_fold(unit, next).is_some();
    require!(
        is_contiguous,
        "the buffer is not contiguous in C's order: its shape is {shape:?} and its strides {strides:?}"
    );
    Ok((shape.iter().product::<isize>() as usize, shape.last().map_or(1, |&len| len as usize)))
}
