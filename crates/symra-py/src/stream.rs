//! Symmetric arrays on a GPU, and teams there: the calls that go on a stream.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use symra::Element;
use symra::gpu::{GpuSlice, GpuSym, StreamTeam};

use crate::array::require_words;
use crate::buffer::{Buffer, Side};
use crate::dtype::{Dtype, UINT, by_number, by_size, comparison, reduction};
use crate::error::{refusal, require};
use crate::gpu::{Kept, handle_bytes};
use crate::view::View;

type StreamArgument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Elements that every PE's GPU has a copy of, made by `Gpu.alloc`. `torch()` views them, and kernels take `address`.
///
/// Operations name a PE of the world, and count elements as if the array were flat. Indexing gives rows as symmetric
/// arrays. Keep it for as long as a graph that uses it is replayed.
#[pyclass(frozen, extends = View, mapping, module = "symra")]
pub struct GpuArray(Arc<Kept<GpuSym<u8>>>);

impl GpuArray {
    pub fn whole(py: Python, block: Kept<GpuSym<u8>>, dtype: Dtype, shape: &[isize]) -> PyResult<Py<Self>> {
        let block = Arc::new(block);
        let view =
            View::new(block.clone(), block.device_ptr() as usize, Some(block.opened.gpu.ordinal()), dtype, shape);
        Self(block).part(py, view)
    }

    fn part(&self, py: Python, view: View) -> PyResult<Py<Self>> {
        Py::new(py, PyClassInitializer::from(view).add_subclass(Self(self.0.clone())))
    }

    fn transfer(
        slf: &Bound<Self>,
        (pe, offset): (usize, usize),
        local: &Bound<PyAny>,
        is_put: bool,
        stream: StreamArgument,
    ) -> PyResult<()> {
        let (py, view, opened) = (slf.py(), slf.as_super().get(), &slf.get().0.opened);
        let stream = opened.stream(py, stream)?;
        let local =
            if is_put { Buffer::source } else { Buffer::sink }(local, Side::Gpu(stream))?.of_dtype(view.dtype)?;
        opened.launch(py, stream, |stream| {
            by_size!(view.dtype, T => {
                let (remote, local) = (elements::<T>(view, offset, local.nbytes / size_of::<T>())?, local.on_gpu());
                if is_put { stream.put(remote, local, pe) } else { stream.get(local, remote, pe) }
            })
        })
    }
}

fn elements<T: Element>(view: &View, offset: usize, count: usize) -> symra::Result<GpuSlice<T>> {
    GpuSlice::new(view.address as u64, view.size()).slice(offset..offset.wrapping_add(count))
}

#[pymethods]
impl GpuArray {
    fn __getitem__(slf: &Bound<Self>, key: &Bound<PyAny>) -> PyResult<Py<Self>> {
        slf.get().part(slf.py(), slf.as_super().get().rows(key)?)
    }

    /// The same bytes as other elements, or in another shape. A new size of element alone makes it flat.
    #[pyo3(signature = (dtype = None, shape = None))]
    fn view(slf: &Bound<Self>, dtype: Option<&Bound<PyAny>>, shape: Option<&Bound<PyAny>>) -> PyResult<Py<Self>> {
        slf.get().part(slf.py(), slf.as_super().get().recast(dtype, shape)?)
    }

    /// A PE's copy, for the loads and stores of this GPU's kernels. None if that is not mapped here.
    fn peer(slf: &Bound<Self>, pe: usize) -> Option<View> {
        let (block, view) = (&slf.get().0, slf.as_super().get());
        block.device_ptr_on(pe).map(|start| view.at(start as usize + (view.address - block.device_ptr() as usize)))
    }

    /// Copies elements of this GPU to a PE. A signal or a barrier on the same stream follows them there.
    #[pyo3(signature = (pe, source, offset = 0, *, stream = None))]
    fn put(slf: &Bound<Self>, pe: usize, source: &Bound<PyAny>, offset: usize, stream: StreamArgument) -> PyResult<()> {
        Self::transfer(slf, (pe, offset), source, true, stream)
    }

    /// Fills an output on this GPU with elements from a PE.
    #[pyo3(signature = (pe, output, offset = 0, *, stream = None))]
    fn get(slf: &Bound<Self>, pe: usize, output: &Bound<PyAny>, offset: usize, stream: StreamArgument) -> PyResult<()> {
        Self::transfer(slf, (pe, offset), output, false, stream)
    }

    /// Sets a 64-bit integer of a PE, or adds to it, once the stream's earlier puts to that PE have arrived.
    #[pyo3(signature = (pe, index, value, *, add = false, stream = None))]
    fn signal(
        slf: &Bound<Self>,
        pe: usize,
        index: usize,
        value: &Bound<PyAny>,
        add: bool,
        stream: StreamArgument,
    ) -> PyResult<()> {
        let (py, view, opened) = (slf.py(), slf.as_super().get(), &slf.get().0.opened);
        let value = require_words(view.dtype, "a signal").and_then(|()| view.dtype.encode(value))?;
        opened.launch(py, opened.stream(py, stream)?, |stream| {
            let word = elements(view, index, 1)?;
            if add { stream.signal_add(word, value, pe) } else { stream.signal_set(word, value, pe) }
        })
    }

    /// Holds the stream back until a uint64 of this PE's copy compares so with `value`.
    #[pyo3(signature = (index, cmp, value, *, stream = None))]
    fn wait_until(slf: &Bound<Self>, index: usize, cmp: &str, value: u64, stream: StreamArgument) -> PyResult<()> {
        let (py, view, opened, cmp) = (slf.py(), slf.as_super().get(), &slf.get().0.opened, comparison(cmp)?);
        require!(view.dtype == Dtype { code: UINT, size: 8 }, "a stream waits on a uint64, not {}", view.dtype.name());
        opened.launch(py, opened.stream(py, stream)?, |stream| stream.wait_until(elements(view, index, 1)?, cmp, value))
    }
}

pub enum Kind {
    Kernels(symra::gpu::GpuTeam),
    Streams(Box<StreamTeam>),
}

/// A team's collectives on a stream, one at a time, and its syncs in kernels. `Gpu.team` makes it.
///
/// They take ordinary tensors or symmetric arrays of this GPU, need no barrier around them, and work in place without
/// an output. Keep it for as long as a graph that uses it is replayed.
#[pyclass(frozen, module = "symra")]
pub struct GpuTeam(pub Kept<Kind>);

impl GpuTeam {
    /// What a collective needs: the team, the stream, the input if that is separate, and the output.
    fn prepare(
        &self,
        input: &Bound<PyAny>,
        output: Option<&Bound<PyAny>>,
        stream: StreamArgument,
    ) -> PyResult<(&StreamTeam, usize, Option<Buffer>, Buffer)> {
        let Kind::Streams(team) = &*self.0 else { return Err(refusal!("the team was made with kernels_only")) };
        let stream = self.0.opened.stream(input.py(), stream)?;
        Buffer::pair(input, output, Side::Gpu(stream)).map(|(from, to)| (&**team, stream, from, to))
    }

    fn exchange(
        &self,
        input: &Bound<PyAny>,
        output: Option<&Bound<PyAny>>,
        gathers: bool,
        stream: StreamArgument,
    ) -> PyResult<()> {
        let (team, stream, from, to) = self.prepare(input, output, stream)?;
        let from = from.as_ref().unwrap_or(&to);
        self.0.opened.launch(input.py(), stream, |stream| {
            by_size!(to.dtype, T => match gathers {
                true => stream.all_gather::<T>(team, from.on_gpu(), to.on_gpu()),
                false => stream.all_to_all::<T>(team, from.on_gpu(), to.on_gpu()),
            })
        })
    }

    fn reduce(
        &self,
        input: &Bound<PyAny>,
        output: Option<&Bound<PyAny>>,
        (op, scatters): (&str, bool),
        stream: StreamArgument,
    ) -> PyResult<()> {
        let (team, stream, from, to) = self.prepare(input, output, stream)?;
        let (from, (op, number)) = (from.as_ref().unwrap_or(&to), reduction(op, to.dtype)?);
        by_number!(number, T => self.0.opened.launch(input.py(), stream, |stream| match scatters {
            true => stream.reduce_scatter::<T>(team, op, from.on_gpu(), to.on_gpu()),
            false => stream.all_reduce::<T>(team, op, from.on_gpu(), to.on_gpu()),
        })?)
    }
}

#[pymethods]
impl GpuTeam {
    /// The bytes of a kernel's `symra::Team` or `symra::SyncSlot` argument.
    #[getter]
    fn handle(&self, py: Python) -> Py<PyBytes> {
        let team = match &*self.0 {
            Kind::Kernels(team) => team,
            Kind::Streams(team) => team.for_kernels(),
        };
        // SAFETY: 64-bit words, and a pair of 32-bit ones.
        unsafe { handle_bytes(py, team.handle()) }
    }

    /// Holds the stream back until every member's has come this far, and all their earlier transfers are complete.
    #[pyo3(signature = (*, stream = None))]
    fn barrier(&self, py: Python, stream: StreamArgument) -> PyResult<()> {
        self.0.opened.launch(py, self.0.opened.stream(py, stream)?, |stream| match &*self.0 {
            Kind::Kernels(team) => stream.handle_wait(team),
            Kind::Streams(team) => stream.barrier(team),
        })
    }

    /// Copies the buffer of member `root` to every member's.
    #[pyo3(signature = (buffer, root, *, stream = None))]
    fn broadcast(&self, py: Python, buffer: &Bound<PyAny>, root: usize, stream: StreamArgument) -> PyResult<()> {
        let (team, stream, _, it) = self.prepare(buffer, None, stream)?;
        self.0.opened.launch(
            py,
            stream,
            |stream| by_size!(it.dtype, T => stream.broadcast::<T>(team, root, it.on_gpu(), it.on_gpu())),
        )
    }

    /// Fills the output with every member's input, in their order. The input may be this member's part of it.
    #[pyo3(signature = (input, output, *, stream = None))]
    fn all_gather(&self, input: &Bound<PyAny>, output: &Bound<PyAny>, stream: StreamArgument) -> PyResult<()> {
        self.exchange(input, Some(output), true, stream)
    }

    /// Cuts the input into an equal part for each member, and fills the output with the parts from each.
    #[pyo3(signature = (input, output = None, *, stream = None))]
    fn all_to_all(&self, input: &Bound<PyAny>, output: Option<&Bound<PyAny>>, stream: StreamArgument) -> PyResult<()> {
        self.exchange(input, output, false, stream)
    }

    /// Combines the members' inputs element by element, to the same bits as `Team.all_reduce` gives on one host.
    #[pyo3(signature = (input, output = None, *, op = "sum", stream = None))]
    fn all_reduce(
        &self,
        input: &Bound<PyAny>,
        output: Option<&Bound<PyAny>>,
        op: &str,
        stream: StreamArgument,
    ) -> PyResult<()> {
        self.reduce(input, output, (op, false), stream)
    }

    /// The same, but each member gets only its equal part. That may be its part of the input.
    #[pyo3(signature = (input, output, *, op = "sum", stream = None))]
    fn reduce_scatter(
        &self,
        input: &Bound<PyAny>,
        output: &Bound<PyAny>,
        op: &str,
        stream: StreamArgument,
    ) -> PyResult<()> {
        self.reduce(input, Some(output), (op, true), stream)
    }
}
