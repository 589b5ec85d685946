//! Symmetric arrays in host memory.

use std::ops::Range;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PySlice, PyType};
use symra::{Element, Signal, Slice, Stride, Sym};

use crate::buffer::{Buffer, Side::Host};
use crate::context::{Context, InFlight};
use crate::dtype::{Dtype, by_integer, by_size, comparison, with_type};
use crate::error::{OrRaise, require};
use crate::lock::Lock;
use crate::view::View;
use crate::wait::blocking;

/// A copy of this many bytes takes microseconds. Getting the GIL back from another thread takes milliseconds.
const KEEPS_THE_GIL: usize = 64 << 10;

/// Elements that every PE has a copy of, made by `World.alloc`. It has the buffer protocol and DLPack.
///
/// Operations name a PE of the world. Their offsets and indices count elements, as if the array were flat. Indexing
/// gives rows as symmetric arrays, or an element of this PE's copy. The memory is reused once no PE has a view of it.
#[pyclass(frozen, subclass, extends = View, mapping, name = "_Array", module = "symra")]
#[derive(Clone)]
pub struct Array {
    block: Arc<Sym<u8>>,
    bytes: Range<usize>,
    dtype: Dtype,
    /// `None` is the world's default one.
    context: Option<Arc<symra::Context>>,
    in_flight: Arc<InFlight>,
}

/// `symra.Array`: the class above, with the buffer protocol.
pub fn class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let derive = || crate::protocol::lending_class(py.get_type::<Array>(), c"symra.Array").map(Bound::unbind);
    CLASS.get_or_try_init(py, derive).map(|class| class.bind(py))
}

/// Makes an atomic call on an array of words, whose result is the bits of the old element, or nothing.
macro_rules! atomic {
    ($array:ident, $py:ident, $method:ident($pe:ident, $index:ident $(, $value:ident)*) $(-> $then:expr)?) => {{
        let dtype = $array.dtype;
        require!(matches!(dtype.size, 4 | 8), "atomics take words of 32 or 64 bits, not {}", dtype.name());
        $(let $value = dtype.encode($value)?;)*
        with_type!(dtype.size, T => {
            $array.reach::<T, _>($py, $pe, 0, |it| it.$method($pe, $index $(, $value as T)*))
                $(.and_then(|old| $then($py, old as u64)))?
        }; 4 => u32, _ => u64)
    }};
}

impl Array {
    pub fn whole(
        py: Python,
        block: Sym<u8>,
        dtype: Dtype,
        shape: &[isize],
        in_flight: Arc<InFlight>,
    ) -> PyResult<Py<PyAny>> {
        let block = Arc::new(block);
        let view = View::new(block.clone(), block.as_ptr() as usize, None, dtype, shape);
        Self { bytes: 0..block.len(), block, dtype, context: None, in_flight }.part(py, view)
    }

    /// The array of a view within the same block.
    fn part(&self, py: Python, view: View) -> PyResult<Py<PyAny>> {
        let start = view.address - self.block.as_ptr() as usize;
        let part = Self { bytes: start..start + view.nbytes(), dtype: view.dtype, ..self.clone() };
        class(py)?.call1((Bound::new(py, PyClassInitializer::from(view).add_subclass(part))?,)).map(Bound::unbind)
    }

    #[inline(always)]
    pub fn with<T: Element, R>(&self, call: impl FnOnce(&Slice<T>) -> symra::Result<R>) -> symra::Result<R> {
        let bytes = self.block.slice(self.bytes.clone())?;
        let elements = bytes.cast()?;
        let elsewhere = self.context.as_ref().map(|context| elements.on(context)).transpose()?;
        call(elsewhere.as_ref().unwrap_or(&elements))
    }

    /// Makes a call that moves so many bytes to or from a PE.
    #[inline(always)]
    fn reach<T: Element, R: Send>(
        &self,
        py: Python,
        pe: usize,
        nbytes: usize,
        call: impl FnOnce(&Slice<T>) -> symra::Result<R> + Send,
    ) -> PyResult<R> {
        let call = || self.with(call);
        if nbytes <= KEEPS_THE_GIL && self.block.is_mapped_on(pe) { call().or_raise() } else { blocking(py, call) }
    }

    fn source(&self, source: &Bound<PyAny>) -> PyResult<Buffer> {
        Buffer::source(source, Host)?.of_dtype(self.dtype)
    }

    fn sink(&self, output: &Bound<PyAny>) -> PyResult<Buffer> {
        Buffer::sink(output, Host)?.of_dtype(self.dtype)
    }

    fn start(&self, pe: usize, local: &Bound<PyAny>, offset: usize, is_get: bool) -> PyResult<()> {
        let (py, local) = (local.py(), Buffer::lasting(local, Host, is_get)?.of_dtype(self.dtype)?);
        by_size!(self.dtype, T => self.reach::<T, _>(py, pe, local.nbytes, |it| match is_get {
            true => it.get_nbi(pe, offset, local.raw()),
            false => it.put_nbi(pe, offset, local.raw()),
        }))?;
        if !self.block.is_mapped_on(pe) {
            self.in_flight.hold(local);
        }
        Ok(())
    }

    fn stride(&self, local: &Buffer, stride: usize, block: usize) -> PyResult<Stride> {
        let len = local.nbytes / self.dtype.size;
        require!(block > 0 && len.is_multiple_of(block), "{len} elements are no whole number of blocks of {block}");
        Ok(Stride { remote: stride.try_into()?, local: block.try_into()?, block, count: len / block })
    }

    fn integers(&self) -> PyResult<&Self> {
        require!(self.dtype.is_integer(), "this needs integers, not {}", self.dtype.name());
        Ok(self)
    }

    fn decode(&self) -> impl Fn(Python, u64) -> PyResult<Py<PyAny>> + use<> {
        let dtype = self.dtype;
        move |py, bits| dtype.decode(py, bits)
    }
}

/// Signals and locks are such words.
pub fn require_words(dtype: Dtype, what: &str) -> PyResult<()> {
    require!(dtype.is_integer() && dtype.size == 8, "{what} is a uint64 or an int64, not {}", dtype.name());
    Ok(())
}

#[pymethods]
impl Array {
    #[new]
    #[pyo3(signature = (array, /))]
    fn alias(array: &Bound<Self>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(array.as_super().get().clone()).add_subclass(array.get().clone())
    }

    fn __getitem__(slf: &Bound<Self>, key: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let (array, view) = (slf.get(), slf.as_super().get());
        if view.shape.len() != 1 || key.is_instance_of::<PySlice>() {
            return array.part(slf.py(), view.rows(key)?);
        }
        let index = view.row(key.extract()?)?;
        let bits = by_size!(array.dtype, T => {
            let mut element: [T; 1] = [0];
            array.with(|it| it.read(index, &mut element)).map(|()| element[0] as u64)
        });
        array.dtype.decode(slf.py(), bits.or_raise()?)
    }

    fn __setitem__(slf: &Bound<Self>, key: isize, value: &Bound<PyAny>) -> PyResult<()> {
        let (array, view) = (slf.get(), slf.as_super().get());
        require!(view.shape.len() == 1, "only an element can be assigned: use numpy() or torch() for rows");
        let (index, bits) = (view.row(key)?, array.dtype.encode(value)?);
        by_size!(array.dtype, T => array.with(|it| it.write(index, &[bits as T]))).or_raise()
    }

    /// The same bytes as other elements, or in another shape. A new size of element alone makes it flat.
    #[pyo3(signature = (dtype = None, shape = None))]
    fn view(slf: &Bound<Self>, dtype: Option<&Bound<PyAny>>, shape: Option<&Bound<PyAny>>) -> PyResult<Py<PyAny>> {
        slf.get().part(slf.py(), slf.as_super().get().recast(dtype, shape)?)
    }

    /// The same elements, with operations that run on another context.
    fn on(slf: &Bound<Self>, context: &Context) -> PyResult<Py<PyAny>> {
        let Context { inner, in_flight } = context.clone();
        slf.get().block.on(&inner).or_raise()?;
        Self { context: Some(inner), in_flight, ..slf.get().clone() }.part(slf.py(), slf.as_super().get().clone())
    }

    /// A PE's copy, for loads and stores. None if that is not mapped here, or there is no such PE.
    fn peer(slf: &Bound<Self>, pe: usize) -> Option<View> {
        let array = slf.get();
        array.block.as_ptr_on(pe).map(|start| slf.as_super().get().at(start as usize + array.bytes.start))
    }

    /// Copies elements to a PE. The source is free on return; a quiet or a barrier completes the put.
    #[pyo3(signature = (pe, source, offset = 0))]
    fn put(&self, py: Python, pe: usize, source: &Bound<PyAny>, offset: usize) -> PyResult<()> {
        let from = self.source(source)?;
        by_size!(self.dtype, T => self.reach::<T, _>(py, pe, from.nbytes, |it| it.put(pe, offset, from.raw())))
    }

    /// Fills the output with elements from a PE.
    #[pyo3(signature = (pe, output, offset = 0))]
    fn get(&self, py: Python, pe: usize, output: &Bound<PyAny>, offset: usize) -> PyResult<()> {
        let to = self.sink(output)?;
        by_size!(self.dtype, T => self.reach::<T, _>(py, pe, to.nbytes, |it| it.get(pe, offset, to.raw())))
    }

    /// Starts a put. The source is kept alive, and must not change, until the next quiet or barrier.
    #[pyo3(signature = (pe, source, offset = 0))]
    fn put_nbi(&self, pe: usize, source: &Bound<PyAny>, offset: usize) -> PyResult<()> {
        self.start(pe, source, offset, false)
    }

    /// Starts a get. The output is filled by the next quiet or barrier.
    #[pyo3(signature = (pe, output, offset = 0))]
    fn get_nbi(&self, pe: usize, output: &Bound<PyAny>, offset: usize) -> PyResult<()> {
        self.start(pe, output, offset, true)
    }

    /// Puts one number.
    fn put_one(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<()> {
        let bits = self.dtype.encode(value)?;
        by_size!(self.dtype, T => self.reach(py, pe, 0, |it| it.put_one(pe, index, bits as T)))
    }

    /// Gets one number.
    fn get_one(&self, py: Python, pe: usize, index: usize) -> PyResult<Py<PyAny>> {
        self.dtype
            .decode(py, by_size!(self.dtype, T => self.reach::<T, _>(py, pe, 0, |it| it.get_one(pe, index))? as u64))
    }

    /// Cuts the source into blocks, and puts them with their starts `stride` elements apart.
    #[pyo3(signature = (pe, source, offset = 0, *, stride, block = 1))]
    fn put_strided(
        &self,
        pe: usize,
        source: &Bound<PyAny>,
        offset: usize,
        stride: usize,
        block: usize,
    ) -> PyResult<()> {
        let (py, from) = (source.py(), self.source(source)?);
        let stride = self.stride(&from, stride, block)?;
        by_size!(self.dtype, T => {
            self.reach::<T, _>(py, pe, from.nbytes, |it| it.put_strided(pe, offset, from.raw(), stride))
        })
    }

    /// Fills the output with blocks whose starts lie `stride` elements apart on a PE.
    #[pyo3(signature = (pe, output, offset = 0, *, stride, block = 1))]
    fn get_strided(
        &self,
        pe: usize,
        output: &Bound<PyAny>,
        offset: usize,
        stride: usize,
        block: usize,
    ) -> PyResult<()> {
        let (py, to) = (output.py(), self.sink(output)?);
        let stride = self.stride(&to, stride, block)?;
        by_size!(self.dtype, T => {
            self.reach::<T, _>(py, pe, to.nbytes, |it| it.get_strided(pe, offset, to.raw(), stride))
        })
    }

    /// Puts, then sets `signal[index]` on that PE to `value`, or adds that to it. Whoever sees this sees all the data.
    #[pyo3(signature = (pe, source, offset = 0, *, signal, index = 0, value, add = false))]
    #[expect(clippy::too_many_arguments, reason = "Python names them")]
    fn put_signal(
        &self,
        pe: usize,
        source: &Bound<PyAny>,
        offset: usize,
        signal: &Self,
        index: usize,
        value: &Bound<PyAny>,
        add: bool,
    ) -> PyResult<()> {
        require_words(signal.dtype, "a signal")?;
        let (py, from, value) = (source.py(), self.source(source)?, signal.dtype.encode(value)?);
        by_size!(self.dtype, T => self.reach::<T, _>(py, pe, from.nbytes, |it| signal.with(|words| {
            let signal = if add { Signal::add(words, index, value) } else { Signal::set(words, index, value) };
            it.put_signal(pe, offset, from.raw(), signal)
        })))
    }

    /// Reads an element atomically. Atomics take words of 32 or 64 bits.
    fn atomic_load(&self, py: Python, pe: usize, index: usize) -> PyResult<Py<PyAny>> {
        atomic!(self, py, atomic_load(pe, index) -> self.decode())
    }

    /// Writes an element atomically. Like a put, it is complete at the next quiet.
    fn atomic_store(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<()> {
        atomic!(self, py, atomic_store(pe, index, value))
    }

    /// Replaces an element, and returns the old one.
    fn swap(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        atomic!(self, py, swap(pe, index, value) -> self.decode())
    }

    /// Replaces an element if it has the bits of `expected`. Returns the old one either way.
    fn compare_swap(
        &self,
        pe: usize,
        index: usize,
        expected: &Bound<PyAny>,
        new: &Bound<PyAny>,
    ) -> PyResult<Py<PyAny>> {
        let py = new.py();
        atomic!(self, py, compare_swap(pe, index, expected, new) -> self.decode())
    }

    /// Adds to an integer, wrapping around, and returns the old one.
    fn fetch_add(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.integers().and_then(|it| atomic!(it, py, fetch_add(pe, index, value) -> it.decode()))
    }

    /// Clears the bits of an integer that `value` lacks, and returns the old one.
    fn fetch_and(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.integers().and_then(|it| atomic!(it, py, fetch_and(pe, index, value) -> it.decode()))
    }

    /// Sets the bits of an integer that `value` has, and returns the old one.
    fn fetch_or(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.integers().and_then(|it| atomic!(it, py, fetch_or(pe, index, value) -> it.decode()))
    }

    /// Flips the bits of an integer that `value` has, and returns the old one.
    fn fetch_xor(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.integers().and_then(|it| atomic!(it, py, fetch_xor(pe, index, value) -> it.decode()))
    }

    /// `fetch_add` without a result. Like a put, it is complete at the next quiet.
    fn atomic_add(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<()> {
        self.integers().and_then(|it| atomic!(it, py, atomic_add(pe, index, value)))
    }

    /// `fetch_and` without a result.
    fn atomic_and(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<()> {
        self.integers().and_then(|it| atomic!(it, py, atomic_and(pe, index, value)))
    }

    /// `fetch_or` without a result.
    fn atomic_or(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<()> {
        self.integers().and_then(|it| atomic!(it, py, atomic_or(pe, index, value)))
    }

    /// `fetch_xor` without a result.
    fn atomic_xor(&self, py: Python, pe: usize, index: usize, value: &Bound<PyAny>) -> PyResult<()> {
        self.integers().and_then(|it| atomic!(it, py, atomic_xor(pe, index, value)))
    }

    /// An integer of this PE's copy, with all that its writer put before it, signalled or fenced.
    fn peek(&self, py: Python, index: usize) -> PyResult<Py<PyAny>> {
        self.dtype.decode(
            py,
            by_integer!(self.dtype, T => self.with(|it| it.peek(index)).or_raise().map(|it: T| it as u64)?)?,
        )
    }

    /// Whether an integer of this PE's copy compares so with `value` now, as in `test(0, ">=", 5)`.
    fn test(&self, py: Python, index: usize, cmp: &str, value: &Bound<PyAny>) -> PyResult<bool> {
        let (cmp, value) = (comparison(cmp)?, self.dtype.encode(value)?);
        by_integer!(self.dtype, T => blocking(py, || self.with(|it| it.test(index, cmp, value as T)))?)
    }

    /// Waits until an integer of this PE's copy compares so with `value`, and returns it.
    fn wait_until(&self, py: Python, index: usize, cmp: &str, value: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let (cmp, value) = (comparison(cmp)?, self.dtype.encode(value)?);
        let seen = by_integer!(self.dtype, T => {
            blocking(py, || self.with(|it| it.wait_until(index, cmp, value as T)))? as u64
        });
        self.dtype.decode(py, seen?)
    }

    /// Waits until every element has compared so with `value`.
    fn wait_all(&self, py: Python, cmp: &str, value: &Bound<PyAny>) -> PyResult<()> {
        let (cmp, value) = (comparison(cmp)?, self.dtype.encode(value)?);
        by_integer!(self.dtype, T => blocking(py, || self.with(|it| it.wait_all(cmp, value as T)))?)
    }

    /// Waits until some element compares so with `value`, and returns its index.
    fn wait_any(&self, py: Python, cmp: &str, value: &Bound<PyAny>) -> PyResult<usize> {
        let (cmp, value) = (comparison(cmp)?, self.dtype.encode(value)?);
        by_integer!(self.dtype, T => blocking(py, || self.with(|it| it.wait_any(cmp, value as T)))?)
    }

    /// The lock that an element stands for: a 64-bit integer that starts as zero, and is used for nothing else.
    #[pyo3(signature = (index = 0))]
    fn lock(&self, index: usize) -> PyResult<Lock> {
        require_words(self.dtype, "a lock")?;
        self.with::<u64, _>(|words| words.peek(index)).or_raise().map(|_| Lock { words: self.clone(), index })
    }
}
