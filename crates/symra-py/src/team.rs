//! Teams, and their collectives on host memory.

use std::ops::Deref;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use symra::{InPlace, Number, Op};

use crate::buffer::{Buffer, Side::Host};
use crate::context::InFlight;
use crate::dtype::{by_number, by_size, reduction};
use crate::open::Open;
use crate::wait::blocking;

pub enum Members {
    All(Arc<symra::World>),
    Some(Box<symra::Team>),
}

impl Deref for Members {
    type Target = symra::Team;

    fn deref(&self) -> &symra::Team {
        match self {
            Self::All(world) => world,
            Self::Some(team) => team,
        }
    }
}

/// An ordered set of PEs that make collective calls together: the same ones, in the same order, one at a time.
///
/// A collective takes any contiguous host memory, and needs no sync before or after it. Without an output, it works
/// in place. Closing a team, or its being collected, never waits.
#[pyclass(frozen, subclass, module = "symra")]
pub struct Team {
    pub members: Open<Members>,
    /// This PE's number in the team.
    #[pyo3(get)]
    my_pe: usize,
    /// Each member's number in the world, which is what puts and gets take.
    #[pyo3(get)]
    world_pes: Vec<usize>,
    /// Of the world's default context, which a barrier completes.
    pub in_flight: Arc<InFlight>,
}

#[derive(Clone, Copy)]
enum Reduction {
    All,
    Scatter,
    Inclusive,
    Exclusive,
}

impl Team {
    pub fn new(members: Members, in_flight: Arc<InFlight>) -> Self {
        let (my_pe, world_pes) = (members.my_pe(), members.world_pes().into());
        let name = if matches!(members, Members::All(_)) { "world" } else { "team" };
        Self { members: Open::new(name, members), my_pe, world_pes, in_flight }
    }

    /// Another team of the same world.
    pub fn beside(&self, team: symra::Team) -> Self {
        Self::new(Members::Some(team.into()), self.in_flight.clone())
    }

    fn run<R: Send>(&self, py: Python, call: impl FnOnce(&symra::Team) -> symra::Result<R> + Send) -> PyResult<R> {
        let members = self.members.get()?;
        blocking(py, move || call(&members))
    }

    fn reduce(&self, kind: Reduction, input: &Bound<PyAny>, output: Option<&Bound<PyAny>>, op: &str) -> PyResult<()> {
        fn of<T: Number>(team: &symra::Team, kind: Reduction, op: Op, from: &Buffer, to: &Buffer) -> symra::Result<()> {
            let (from, to) = (from.raw::<T>(), to.raw());
            match kind {
                Reduction::All => team.all_reduce(op, from, to),
                Reduction::Scatter => team.reduce_scatter(op, from, to),
                Reduction::Inclusive => team.inclusive_scan(op, from, to),
                Reduction::Exclusive => team.exclusive_scan(op, from, to),
            }
        }
        let (from, to) = Buffer::pair(input, output, Host)?;
        let (op, number) = reduction(op, to.dtype)?;
        let reduce = by_number!(number, T => of::<T> as fn(&_, _, _, &_, &_) -> _)?;
        self.run(input.py(), |team| reduce(team, kind, op, from.as_ref().unwrap_or(&to), &to))
    }
}

#[pymethods]
impl Team {
    /// The number of members.
    #[getter]
    fn n_pes(&self) -> usize {
        self.world_pes.len()
    }

    /// Makes a team of the `size` members `start`, `start + stride` and so on. All call it; the others get None.
    fn split_strided(&self, py: Python, start: usize, stride: isize, size: usize) -> PyResult<Option<Self>> {
        Ok(self.run(py, |team| team.split_strided(start, stride, size))?.map(|team| self.beside(team)))
    }

    /// Lays the members out in rows of `columns`, and returns the teams of this PE's row and column.
    fn split_2d(&self, py: Python, columns: usize) -> PyResult<(Self, Self)> {
        self.run(py, |team| team.split_2d(columns)).map(|(row, column)| (self.beside(row), self.beside(column)))
    }

    /// Waits until every member has called it. It does not complete puts; `barrier` does.
    fn sync(&self, py: Python) -> PyResult<()> {
        self.run(py, symra::Team::sync)
    }

    /// Completes this PE's transfers on the default context, then waits for every member to do so.
    fn barrier(&self, py: Python) -> PyResult<()> {
        let members = self.members.get()?;
        self.in_flight.complete(py, move || members.barrier())
    }

    /// Copies the buffer of member `root` to every member's.
    fn broadcast(&self, py: Python, buffer: &Bound<PyAny>, root: usize) -> PyResult<()> {
        let buffer = Buffer::sink(buffer, Host)?;
        self.run(py, |team| by_size!(buffer.dtype, T => team.broadcast::<T>(root, InPlace, buffer.raw())))
    }

    /// Fills the output with every member's input, in their order. The input may be this member's part of it.
    fn all_gather(&self, py: Python, input: &Bound<PyAny>, output: &Bound<PyAny>) -> PyResult<()> {
        let (from, to) = Buffer::both(input, output, Host)?;
        self.run(py, |team| by_size!(to.dtype, T => team.all_gather(from.raw::<T>(), to.raw())))
    }

    /// Packs inputs of any lengths into the start of the output, and returns each member's number of elements.
    fn all_gather_varying(&self, py: Python, input: &Bound<PyAny>, output: &Bound<PyAny>) -> PyResult<Vec<usize>> {
        let (from, to) = Buffer::both(input, output, Host)?;
        self.run(py, |team| by_size!(to.dtype, T => team.all_gather_varying(from.raw::<T>(), to.raw())))
    }

    /// Cuts the input into an equal part for each member, and fills the output with the parts from each.
    #[pyo3(signature = (input, output = None))]
    fn all_to_all(&self, py: Python, input: &Bound<PyAny>, output: Option<&Bound<PyAny>>) -> PyResult<()> {
        let (from, to) = Buffer::pair(input, output, Host)?;
        self.run(py, |team| by_size!(to.dtype, T => team.all_to_all(from.as_ref().unwrap_or(&to).raw::<T>(), to.raw())))
    }

    /// Sends the next `counts[member]` elements to each member. Packs what arrives into the start of the output, and
    /// returns how many came from each.
    fn all_to_all_varying(
        &self,
        input: &Bound<PyAny>,
        counts: Vec<usize>,
        output: &Bound<PyAny>,
    ) -> PyResult<Vec<usize>> {
        let (from, to) = Buffer::both(input, output, Host)?;
        self.run(
            input.py(),
            |team| by_size!(to.dtype, T => team.all_to_all_varying(from.raw::<T>(), &counts, to.raw())),
        )
    }

    /// Combines the members' inputs element by element, to the same bits on every member and in every run.
    ///
    /// `op` is "sum", "product", "min" or "max", or for integers "and", "or" or "xor".
    #[pyo3(signature = (input, output = None, *, op = "sum"))]
    fn all_reduce(&self, input: &Bound<PyAny>, output: Option<&Bound<PyAny>>, op: &str) -> PyResult<()> {
        self.reduce(Reduction::All, input, output, op)
    }

    /// Reduces as `all_reduce` does, but each member gets only its equal part. That may be its part of the input.
    #[pyo3(signature = (input, output, *, op = "sum"))]
    fn reduce_scatter(&self, input: &Bound<PyAny>, output: &Bound<PyAny>, op: &str) -> PyResult<()> {
        self.reduce(Reduction::Scatter, input, Some(output), op)
    }

    /// Gives each member the reduction of the inputs of the members up to and including itself.
    #[pyo3(signature = (input, output = None, *, op = "sum"))]
    fn inclusive_scan(&self, input: &Bound<PyAny>, output: Option<&Bound<PyAny>>, op: &str) -> PyResult<()> {
        self.reduce(Reduction::Inclusive, input, output, op)
    }

    /// Gives each member the reduction of the inputs of the members before it. The first gets zeros.
    #[pyo3(signature = (input, output = None, *, op = "sum"))]
    fn exclusive_scan(&self, input: &Bound<PyAny>, output: Option<&Bound<PyAny>>, op: &str) -> PyResult<()> {
        self.reduce(Reduction::Exclusive, input, output, op)
    }

    /// Gives up this PE's place in the team. A member that still needs it gets `LeftError`.
    fn close(&self, py: Python) {
        self.members.close(py);
    }

    fn __enter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Bound<PyTuple>) {
        self.close(_exception.py());
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        Ok(format!("<symra.{}: PE {} of {}>", slf.get_type().name()?, slf.get().my_pe, slf.get().n_pes()))
    }
}
