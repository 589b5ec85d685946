//! Batches on a CUDA stream, and the asynchronous copies of `--copy cuda`.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result};
use cudarc::driver::{CudaContext, CudaEvent, CudaStream, PinnedHostSlice, sys};
use symra::{Access, Region};

use super::load::{Load, Target, Traffic, Way, private_endpoint};
use super::options::Direction;
use super::plan::Plan;

/// Two runs of so many calls fit in the driver's queue. A call that waits there could hold up other threads' calls.
const RUN: u64 = 128;

/// A stream that waits for no other, with an event behind each batch.
pub struct Stream {
    /// One for each of the two batches that can be under way. The oldest is first.
    ends: VecDeque<CudaEvent>,
    under_way: usize,
    /// Behind the last two runs of [`RUN`] calls, the older first.
    marks: [CudaEvent; 2],
    calls: u64,
    stream: Arc<CudaStream>,
}

impl Stream {
    pub fn new(gpu: usize) -> Result<Self> {
        let context = CudaContext::new(gpu).with_context(|| format!("cannot open GPU {gpu}"))?;
        let events = || anyhow::Ok([context.new_event(None)?, context.new_event(None)?]);
        Ok(Self { ends: events()?.into(), under_way: 0, marks: events()?, calls: 0, stream: context.new_stream()? })
    }

    /// Makes its GPU the calling thread's.
    pub fn enter(&self) -> Result<()> {
        Ok(self.stream.context().bind_to_thread()?)
    }

    /// For one more call, once there is room for it.
    pub fn take_place(&mut self) -> Result<sys::CUstream> {
        self.enter()?;
        self.calls += 1;
        if self.calls.is_multiple_of(RUN) {
            self.marks.swap(0, 1);
            self.marks[1].record(&self.stream)?;
            self.marks[0].synchronize()?;
        }
        Ok(self.stream.cu_stream())
    }

    pub fn end_batch(&mut self) -> Result<()> {
        self.ends[self.under_way].record(&self.stream)?;
        self.under_way += 1;
        Ok(())
    }

    pub fn wait_for_batch(&mut self) -> Result<()> {
        self.ends[0].synchronize()?;
        self.ends.rotate_left(1);
        self.under_way -= 1;
        Ok(())
    }

    pub fn wait_for_all(&self) -> Result<()> {
        Ok(self.stream.synchronize()?)
    }
}

/// Both directions use the same two.
pub struct Buffers {
    gpu: usize,
    device: Region,
    host: Region,
    _pinned: PinnedHostSlice<u8>,
}

impl Buffers {
    pub fn new(gpu: usize, len: usize) -> Result<Arc<Self>> {
        let endpoint = private_endpoint()?;
        let device = endpoint.alloc_on_gpu(gpu, len)?;
        let context = CudaContext::new(gpu)?;
        // SAFETY: it is written before it is read.
        let pinned = unsafe { context.alloc_pinned_with_flags(len, 0) }.context("cannot pin host memory")?;
        // SAFETY: it is dropped after the region, here and in a load.
        let host = unsafe { endpoint.register(pinned.as_ptr()?, len, Access::ReadWrite) }?;
        Ok(Arc::new(Self { gpu, device, host, _pinned: pinned }))
    }

    pub fn load(self: &Arc<Self>, plan: &Plan, name: String, direction: Direction) -> Result<Load<'static>> {
        let [source, target] = direction.order(&self.device, &self.host).map(Region::clone);
        let way = Way { path: format!("CUDA, between GPU {} and pinned host memory", self.gpu), ..Way::default() };
        let traffic = Box::new(Copies { stream: Stream::new(self.gpu)?, direction, buffers: self.clone() });
        Ok(Load { name, traffic, shape: plan.copy_shape, way, source, target: Target::Here(target) })
    }
}

struct Copies {
    stream: Stream,
    direction: Direction,
    buffers: Arc<Buffers>,
}

impl Traffic for Copies {
    fn post(&mut self, count: u64) -> Result<()> {
        let Buffers { device, host, .. } = &*self.buffers;
        let (len, device, host) = (host.info().len, device.as_ptr() as u64, host.as_ptr().cast());
        for _ in 0..count {
            let stream = self.stream.take_place()?;
            // SAFETY: both have that many bytes, and are freed only once the stream is idle.
            let code = unsafe {
                match self.direction {
                    Direction::D2h => sys::cuMemcpyDtoHAsync_v2(host, device, len, stream),
                    Direction::H2d => sys::cuMemcpyHtoDAsync_v2(device, host, len, stream),
                }
            };
            code.result().context("CUDA cannot copy")?;
        }
        self.stream.end_batch()
    }

    fn wait(&mut self) -> Result<()> {
        self.stream.wait_for_batch()
    }
}

impl Drop for Copies {
    fn drop(&mut self) {
        let _ = self.stream.wait_for_all();
    }
}
