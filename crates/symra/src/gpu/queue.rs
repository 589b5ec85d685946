//! Lists of copies on a GPU: short ones by a kernel, and long ones by its copy engines.

use std::sync::Arc;

use cudarc::driver::sys::{self, CUresult};

use super::driver::{Device, Pinned, ask, check};
use super::module::{Module, arguments};
use crate::Piece;
use crate::error::Result;
use crate::transport::link::Span;
use crate::transport::staging::BUFFERS;

pub(super) const PTX: &str = concat!(include_str!("copy.ptx"), "\0");
/// As in the kernel.
const WARPS: usize = 16;
/// The most that one warp copies.
pub(crate) const SHORT: usize = 16 << 10;

/// Two offsets and a length.
type Entry = [usize; 3];

/// What the offsets of a list count from. As in the kernel.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Bases {
    pub(crate) first: usize,
    pub(crate) second: usize,
    /// Not zero if the copies go from the second to the first.
    pub(crate) backwards: usize,
}

/// In the current context. It has the highest priority that there is, so that copies get SMs beside the program's kernels.
pub(super) fn urgent_stream() -> Result<sys::CUstream> {
    let flags = sys::CUstream_flags::CU_STREAM_NON_BLOCKING as u32;
    // SAFETY: fills in the stream.
    unsafe { ask("make a stream", |stream| sys::cuStreamCreateWithPriority(stream, flags, -100)) }
}

/// Has up to [`BUFFERS`] lists under way, each in its own slot and in no order with the others.
pub(crate) struct Queue {
    device: Arc<Device>,
    kernels: Module<1>,
    /// Slots take them in turn, so that one kernel starts while the last one ends.
    streams: Vec<sys::CUstream>,
    events: Vec<sys::CUevent>,
    is_busy: [bool; BUFFERS],
    lists: Pinned,
    capacity: usize,
    /// From this length on, a copy is one for the engines.
    long: usize,
}

// SAFETY: driver handles can be used from any thread.
unsafe impl Send for Queue {}

impl Queue {
    /// Loads and allocates all that it will ever need, since that could later wait for the program's kernels.
    pub(super) fn new(device: Arc<Device>, capacity: usize, long: usize) -> Result<Self> {
        let lists = Pinned::new(device.clone(), BUFFERS * capacity * size_of::<Entry>())?;
        let (kernels, streams, events) = (Module::load(device.clone(), PTX, [c"symra_copy"])?, Vec::new(), Vec::new());
        let mut queue =
            Self { device: device.clone(), kernels, streams, events, is_busy: [false; BUFFERS], lists, capacity, long };
        device.with(|| {
            (0..2).try_for_each(|_| urgent_stream().map(|stream| queue.streams.push(stream)))?;
            (0..BUFFERS).try_for_each(|_| super::driver::new_event().map(|event| queue.events.push(event)))
        })?;
        Ok(queue)
    }

    /// Starts copies from the first of each pair to the second, until the list has about `most` entries.
    ///
    /// # Safety
    /// The slot is idle, and both sides of each copy stay valid until it is again.
    pub(crate) unsafe fn start(
        &mut self,
        slot: usize,
        mut copies: impl Iterator<Item = (Span, usize)>,
        most: usize,
    ) -> Result<()> {
        let (long, most) = (self.long, most.min(self.capacity - self.long / SHORT));
        let fill = |list: &mut [Entry], stream| {
            let by_engine = |[from, to, len]: Entry| {
                // SAFETY: the caller's promise.
                check(unsafe { sys::cuMemcpyAsync(to as u64, from as u64, len, stream) }, "copy")
            };
            let mut count = 0;
            while let Some((mut from, mut to)) = (count < most).then(|| copies.next()).flatten() {
                if from.len >= long {
                    by_engine([from.start, to, from.len])?;
                    continue;
                }
                while from.len > 0 {
                    let part = from.take(SHORT);
                    (list[count], count, to) = ([part.start, to, part.len], count + 1, to + part.len);
                }
            }
            if count == 1 { by_engine(list[0]).map(|()| 0) } else { Ok(count) }
        };
        // SAFETY: the caller's promise.
        unsafe { self.launch(slot, Bases::default(), fill) }
    }

    /// The same for a list that the kernel can take as it is: it fits, and no piece is longer than [`SHORT`].
    ///
    /// # Safety
    /// As for [`start`](Self::start).
    pub(crate) unsafe fn start_as_is(&mut self, slot: usize, pieces: &[Piece], bases: Bases) -> Result<()> {
        // SAFETY: a piece has the layout of an entry, and the caller's promise.
        unsafe {
            let entries = std::slice::from_raw_parts(pieces.as_ptr().cast(), pieces.len());
            self.launch(slot, bases, |list, _| Ok((list[..entries.len()].copy_from_slice(entries), entries.len()).1))
        }
    }

    /// `fill` returns how many entries it has left to the kernel.
    unsafe fn launch(
        &mut self,
        slot: usize,
        bases: Bases,
        fill: impl FnOnce(&mut [Entry], sys::CUstream) -> Result<usize>,
    ) -> Result<()> {
        let (stream, list) =
            (self.streams[slot % 2], self.lists.address().cast::<Entry>().wrapping_add(slot * self.capacity));
        self.is_busy[slot] = true;
        // SAFETY: the slot's own list, which no kernel reads now, and the kernel's parameters.
        self.device.with(|| unsafe {
            let launched = fill(std::slice::from_raw_parts_mut(list, self.capacity), stream).and_then(|count| {
                let shape = (count.div_ceil(WARPS), [WARPS * 32, 1]);
                if count == 0 { Ok(()) } else { self.kernels.launch(0, shape, stream, arguments![list, count, bases]) }
            });
            // After an error, what did start must not outlast the caller's memory.
            let recorded = launched.and_then(|()| check(sys::cuEventRecord(self.events[slot], stream), "copy"));
            recorded.inspect_err(|_| _ = sys::cuStreamSynchronize(stream))
        })
    }

    /// Whether a slot is idle. With `wait`, it is.
    pub(super) fn is_idle(&mut self, slot: usize, wait: bool) -> Result<bool> {
        if self.is_busy[slot] {
            let event = self.events[slot];
            // SAFETY: the event is ours.
            let ask = || Ok(unsafe { if wait { sys::cuEventSynchronize(event) } else { sys::cuEventQuery(event) } });
            match self.device.with(ask)? {
                CUresult::CUDA_ERROR_NOT_READY => return Ok(false),
                code => check(code, "finish a copy")?,
            }
        }
        self.is_busy[slot] = false;
        Ok(true)
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // SAFETY: all are ours, and not used again.
        let _ = self.device.with(|| unsafe {
            self.streams
                .iter()
                .for_each(|&stream| _ = (sys::cuStreamSynchronize(stream), sys::cuStreamDestroy_v2(stream)));
            self.events.iter().for_each(|&event| _ = sys::cuEventDestroy_v2(event));
            Ok(())
        });
    }
}
