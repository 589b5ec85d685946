//! Batches of pieces between regions and imports, and their transfers.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use symra::Piece;

use crate::buffer::{Buffer, Side};
use crate::error::{OrRaise, require};
use crate::region::{Import, Region};
use crate::wait::{blocking, in_slices};

struct List {
    is_write: bool,
    local: Py<Region>,
    remote: Py<Import>,
    pieces: Vec<Piece>,
}

/// Lists of pieces, between any regions and imports of one endpoint, that complete as one and in no order.
///
/// A piece is `(local offset, remote offset, length)` in bytes. A list of them may also be an array of 64-bit integers
/// with three columns.
#[pyclass(module = "symra")]
pub struct Batch {
    endpoint: Arc<symra::Endpoint>,
    is_background: bool,
    lists: Vec<List>,
    notifications: Vec<(Py<Import>, u64)>,
}

impl Batch {
    pub fn new(endpoint: Arc<symra::Endpoint>, is_background: bool) -> Self {
        Self { endpoint, is_background, lists: Vec::new(), notifications: Vec::new() }
    }
}

fn pieces_of(pieces: &Bound<PyAny>) -> PyResult<Vec<Piece>> {
    let piece = |[local, remote, len]: [usize; 3]| Piece { local, remote, len };
    if pieces.is_instance_of::<PyList>() || pieces.is_instance_of::<PyTuple>() {
        return pieces.try_iter()?.map(|item| item?.extract().map(piece)).collect();
    }
    let table = Buffer::source(pieces, Side::Host)?;
    let fits = table.dtype.is_integer() && table.dtype.size == 8 && table.columns == 3;
    require!(fits, "pieces are 3 columns of 64-bit integers, not {} of {}", table.columns, table.dtype.name());
    // SAFETY: it is on the host.
    let (numbers, _) = unsafe { table.bytes() }.as_chunks();
    Ok(numbers.as_chunks().0.iter().map(|row| piece(row.map(usize::from_ne_bytes))).collect())
}

#[pymethods]
impl Batch {
    /// Adds pieces that come to a region from an import.
    fn read<'py>(
        slf: Bound<'py, Self>,
        local: Py<Region>,
        remote: Py<Import>,
        pieces: &Bound<PyAny>,
    ) -> PyResult<Bound<'py, Self>> {
        let list = List { is_write: false, local, remote, pieces: pieces_of(pieces)? };
        slf.try_borrow_mut()?.lists.push(list);
        Ok(slf)
    }

    /// Adds pieces that go from a region to an import.
    fn write<'py>(
        slf: Bound<'py, Self>,
        local: Py<Region>,
        remote: Py<Import>,
        pieces: &Bound<PyAny>,
    ) -> PyResult<Bound<'py, Self>> {
        let list = List { is_write: true, local, remote, pieces: pieces_of(pieces)? };
        slf.try_borrow_mut()?.lists.push(list);
        Ok(slf)
    }

    /// Once all the data is there, gives the owner of an import a notification with this tag.
    fn notify(mut slf: PyRefMut<Self>, remote: Py<Import>, tag: u64) -> PyRefMut<Self> {
        slf.notifications.push((remote, tag));
        slf
    }

    /// Checks the batch and starts it. It can be started again.
    ///
    /// GPU memory must be ready by now, or else by the recorded `torch.cuda.Event` that is given as `after`.
    #[pyo3(signature = (*, after = None))]
    fn start(slf: &Bound<Self>, after: Option<&Bound<PyAny>>) -> PyResult<Transfer> {
        let event: Option<usize> = after.map(|event| event.getattr("cuda_event")?.extract()).transpose()?;
        require!(event != Some(0), "the event has not been recorded");
        let borrowed = slf.try_borrow()?;
        let Self { endpoint, is_background, lists, notifications } = &*borrowed;
        let ends = lists.iter().map(|list| Ok((list.local.get().registered.get()?, list.remote.get().0.get()?)));
        let ends: Vec<_> = ends.collect::<PyResult<_>>()?;
        let notified: Vec<_> = notifications.iter().map(|(import, _)| import.get().0.get()).collect::<PyResult<_>>()?;
        let inner = blocking(slf.py(), || {
            let mut batch = endpoint.batch();
            for (list, (local, remote)) in lists.iter().zip(&ends) {
                let add = if list.is_write { symra::Batch::write } else { symra::Batch::read };
                add(&mut batch, &local.region, remote, &list.pieces);
            }
            for (import, (_, tag)) in notified.iter().zip(notifications) {
                batch.notify(import, *tag);
            }
            if *is_background {
                batch.background();
            }
            if let Some(event) = event {
                // SAFETY: the caller holds the event until this returns.
                unsafe { batch.after_cuda_event(event as _) };
            }
            batch.start()
        })?;
        Ok(Transfer { inner, _batch: slf.clone().unbind() })
    }
}

/// A batch on its way, which goes on whether or not anybody waits. Keep it until then: being collected cancels it.
#[pyclass(frozen, module = "symra")]
pub struct Transfer {
    inner: symra::Transfer,
    /// With its regions and imports.
    _batch: Py<Batch>,
}

#[pymethods]
impl Transfer {
    /// Whether it has an outcome, good or bad. From then on no more of its bytes move.
    fn done(&self, py: Python) -> bool {
        py.detach(|| self.inner.try_wait().is_some())
    }

    /// Waits for its end, and raises its failure, or `TimedOutError` if it still goes on after `timeout` seconds.
    #[pyo3(signature = (timeout = None))]
    fn wait(&self, py: Python, timeout: Option<f64>) -> PyResult<()> {
        in_slices(py, timeout, |time| self.inner.wait(time))?.or_raise()
    }

    /// Starts no more of it. It ends with `CancelledError` once the exporter has what is on its way.
    fn cancel(&self, py: Python) {
        py.detach(|| self.inner.cancel());
    }

    /// Cancels it without waiting for the exporter. That may end the link, and the other transfers on it.
    fn abort(&self, py: Python) {
        py.detach(|| self.inner.abort());
    }
}
