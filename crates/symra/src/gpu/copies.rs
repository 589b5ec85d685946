//! What a process keeps for the regions on a GPU: its staging buffers, and a queue for copies within its reach.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use cudarc::driver::sys;

use super::driver::{Device, Pinned};
use super::errands::{self, Errands};
use super::queue::Queue;
use crate::error::{Error, Result};
use crate::process::lock;
use crate::transport::link::Span;
use crate::transport::mapped::Atomic;
use crate::transport::scattered::MOST_SPANS;
use crate::transport::staging::{BUFFER_LEN, BUFFERS, Copier, Staging};

/// The entries of a launch. The first ones are short, so that the GPU soon has work.
const FIRST_LIST: usize = 4096;
const LIST: usize = 20 << 10;

pub(crate) struct Copies {
    pub(crate) staging: Arc<Staging>,
    worker: Worker,
    pub(super) device: Arc<Device>,
}

enum Worker {
    /// With the number of launches so far.
    Queue(Mutex<(Queue, u64)>),
    /// For a world's links, which kernels wait for. They map nothing, so nothing is within their reach.
    Errands(Arc<Errands>),
}

impl Copies {
    pub(crate) fn of(ordinal: usize) -> Result<Arc<Self>> {
        static OPEN: Mutex<BTreeMap<usize, Weak<Copies>>> = Mutex::new(BTreeMap::new());
        let mut open = lock(&OPEN);
        if let Some(copies) = open.get(&ordinal).and_then(Weak::upgrade) {
            return Ok(copies);
        }
        let device = Arc::new(Device::open(ordinal)?);
        let buffers = Buffers {
            queue: Queue::new(device.clone(), 2 * MOST_SPANS, 128 << 10)?,
            memory: Pinned::new(device.clone(), BUFFERS * BUFFER_LEN)?,
        };
        let worker = Worker::Queue(Mutex::new((Queue::new(device.clone(), LIST, 16 << 20)?, 0)));
        let copies = Arc::new(Self { staging: Staging::new(Box::new(buffers)).into(), worker, device });
        open.insert(ordinal, Arc::downgrade(&copies));
        Ok(copies)
    }

    pub(super) fn by_errands(device: Arc<Device>, errands: Arc<Errands>) -> Result<Self> {
        let staging = Staging::new(Box::new(errands::Buffers::new(errands.clone())?)).into();
        Ok(Self { staging, worker: Worker::Errands(errands), device })
    }

    /// Whether only links may get at its regions.
    pub(crate) fn is_for_links(&self) -> bool {
        matches!(self.worker, Worker::Errands(_))
    }

    fn queue(&self) -> MutexGuard<'_, (Queue, u64)> {
        let Worker::Queue(queue) = &self.worker else { unreachable!("a world's links map nothing") };
        lock(queue)
    }

    pub(crate) fn ordinal(&self) -> usize {
        self.device.ordinal
    }

    /// Has `start` fill an idle slot with up to so many entries, and returns the launch's number.
    pub(crate) fn try_launch(
        &self,
        earlier: usize,
        start: impl FnOnce(&mut Queue, usize, usize) -> Result<()>,
    ) -> Result<Option<u64>> {
        let (queue, launches) = &mut *self.queue();
        let slot = *launches as usize % BUFFERS;
        if !queue.is_idle(slot, false)? {
            return Ok(None);
        }
        start(queue, slot, LIST.min(FIRST_LIST << earlier.min(3)))?;
        *launches += 1;
        Ok(Some(*launches - 1))
    }

    /// # Safety
    /// As for [`Place::apply`](super::Place::apply).
    pub(super) unsafe fn apply(&self, word: Span, atomic: Atomic) -> Result<u64> {
        let Worker::Errands(errands) = &self.worker else { return Err(Error::Gpu("it takes no atomics".into())) };
        // SAFETY: the caller's promise.
        unsafe { errands.apply(word, atomic) }
    }

    fn look(&self, launch: u64, wait: bool) -> Result<bool> {
        let (queue, launches) = &mut *self.queue();
        Ok(*launches - launch > BUFFERS as u64 || queue.is_idle(launch as usize % BUFFERS, wait)?)
    }

    pub(crate) fn has_ended(&self, launch: u64) -> Result<bool> {
        self.look(launch, false)
    }

    pub(crate) fn wait(&self, launch: u64) -> Result<()> {
        self.look(launch, true).map(drop)
    }

    /// Makes them visible to kernels that are running already. A GPU that cannot do this orders them at the next launch.
    pub(crate) fn take_in_what_nics_wrote(&self) {
        if self.device.orders_nic_writes {
            return;
        }
        let target = sys::CUflushGPUDirectRDMAWritesTarget::CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TARGET_CURRENT_CTX;
        let scope = sys::CUflushGPUDirectRDMAWritesScope::CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TO_OWNER;
        // SAFETY: it takes no memory.
        let _ = self.device.with(|| Ok(unsafe { sys::cuFlushGPUDirectRDMAWrites(target, scope) }));
    }
}

struct Buffers {
    queue: Queue,
    memory: Pinned,
}

impl Copier for Buffers {
    fn buffer(&self, index: usize) -> usize {
        self.memory.address() as usize + index * BUFFER_LEN
    }

    unsafe fn start(&mut self, index: usize, copies: &mut dyn Iterator<Item = (Span, usize)>) -> io::Result<()> {
        // SAFETY: the caller's promise. The list has room for all that a buffer holds.
        unsafe { self.queue.start(index, copies, usize::MAX) }.map_err(io::Error::other)
    }

    fn wait(&mut self, index: usize) -> io::Result<()> {
        self.queue.is_idle(index, true).map(drop).map_err(io::Error::other)
    }
}
