//! Lists of copies on a GPU: short ones by a kernel, and long ones by its copy engines.

use std::ffi::c_void;
use std::sync::Arc;

use cudarc::driver::sys::{self, CUresult};

use super::driver::{Device, Pinned, ask, check};
use crate::error::Result;
use crate::transport::link::Span;
use crate::transport::staging::BUFFERS;

const PTX: &str = concat!(include_str!("copy.ptx"), "\0");
/// As in the kernel.
const WARPS: usize = 16;
/// The most that one warp copies.
const SHORT: usize = 16 << 10;

/// Has up to [`BUFFERS`] lists under way, each in its own slot and in no order with the others.
pub(super) struct Queue {
    device: Arc<Device>,
    module: sys::CUmodule,
    kernel: sys::CUfunction,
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
        let lists = Pinned::new(device.clone(), BUFFERS * capacity * size_of::<[usize; 3]>())?;
        let (module, kernel, streams, events) = (std::ptr::null_mut(), std::ptr::null_mut(), Vec::new(), Vec::new());
        let mut queue = Self {
            device: device.clone(),
            module,
            kernel,
            streams,
            events,
            is_busy: [false; BUFFERS],
            lists,
            capacity,
            long,
        };
        // SAFETY: each call fills in the value that it is asked for.
        device.with(|| unsafe {
            queue.module = ask("load the copy kernel", |module| sys::cuModuleLoadData(module, PTX.as_ptr().cast()))?;
            queue.kernel =
                ask("load the copy kernel", |it| sys::cuModuleGetFunction(it, queue.module, c"symra_copy".as_ptr()))?;
            for _ in 0..2 {
                // The highest priority that there is, so that copies get SMs beside the program's kernels.
                let flags = sys::CUstream_flags::CU_STREAM_NON_BLOCKING as u32;
                queue
                    .streams
                    .push(ask("make a stream", |stream| sys::cuStreamCreateWithPriority(stream, flags, -100))?);
            }
            (0..BUFFERS).try_for_each(|_| super::driver::new_event().map(|event| queue.events.push(event)))
        })?;
        Ok(queue)
    }

    /// Starts copies from the first of each pair to the second, until the list has about `most` entries.
    ///
    /// # Safety
    /// The slot is idle, and both sides of each copy stay valid until it is again.
    pub(super) unsafe fn start(
        &mut self,
        slot: usize,
        mut copies: impl Iterator<Item = (Span, usize)>,
        most: usize,
    ) -> Result<()> {
        let (stream, most) = (self.streams[slot % 2], most.min(self.capacity - self.long / SHORT));
        // SAFETY: the slot's own list, which no kernel reads now.
        let list = unsafe {
            std::slice::from_raw_parts_mut(
                self.lists.address().cast::<[usize; 3]>().add(slot * self.capacity),
                self.capacity,
            )
        };
        let by_engine = |[from, to, len]: [usize; 3]| {
            // SAFETY: the caller's promise.
            check(unsafe { sys::cuMemcpyAsync(to as u64, from as u64, len, stream) }, "copy")
        };
        let mut start = || {
            let mut count = 0;
            while let Some((mut from, mut to)) = (count < most).then(|| copies.next()).flatten() {
                if from.len >= self.long {
                    by_engine([from.start, to, from.len])?;
                    continue;
                }
                while from.len > 0 {
                    let part = from.take(SHORT);
                    (list[count], count, to) = ([part.start, to, part.len], count + 1, to + part.len);
                }
            }
            if count <= 1 {
                return list[..count].iter().copied().try_for_each(by_engine);
            }
            let (mut first, mut entries) = (list.as_ptr(), count as u32);
            let mut arguments = [(&raw mut first).cast::<c_void>(), (&raw mut entries).cast()];
            let (blocks, threads, none) = (count.div_ceil(WARPS) as u32, WARPS as u32 * 32, std::ptr::null_mut());
            // SAFETY: these are the kernel's parameters.
            check(
                unsafe {
                    sys::cuLaunchKernel(
                        self.kernel,
                        blocks,
                        1,
                        1,
                        threads,
                        1,
                        1,
                        0,
                        stream,
                        arguments.as_mut_ptr(),
                        none,
                    )
                },
                "copy",
            )
        };
        self.is_busy[slot] = true;
        self.device.with(|| {
            let started = start();
            // SAFETY: both are ours. After an error too, so that what did start is waited for.
            let recorded = check(unsafe { sys::cuEventRecord(self.events[slot], stream) }, "copy");
            // SAFETY: as above.
            started.and(recorded).inspect_err(|_| _ = unsafe { sys::cuStreamSynchronize(stream) })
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
            Ok((!self.module.is_null()).then(|| sys::cuModuleUnload(self.module)))
        });
    }
}
