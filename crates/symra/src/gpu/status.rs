//! Pinned host memory through which kernels and the host tell each other what has gone wrong.
//! Kernels read it only off their fast paths. Its layout is `detail::Status` in `symra.cuh`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::driver::{Device, Pinned};
use crate::error::{Error, Result};
use crate::job::Alarm;

#[repr(C)]
struct Words {
    heap_len: AtomicU64,
    /// Set by the one thread that gets to describe a fault.
    claimed: AtomicU64,
    /// A `symra::Result`, stored after its details.
    fault: AtomicU64,
    details: [AtomicU64; 2],
    /// For each PE: zero, or why it is no use waiting for it, as a fault and, above bit 32, a PE.
    gone: [AtomicU64; crate::MAX_PES],
}

const NO_SUCH_PE: u64 = 1;
const NOT_SYMMETRIC: u64 = 2;
const DIED: u64 = 3;
const LEFT: u64 = 4;

pub(super) struct Status {
    n_pes: usize,
    memory: Pinned,
}

impl Status {
    pub(super) fn new(device: Arc<Device>, n_pes: usize) -> Result<Self> {
        let memory = Pinned::new(device, size_of::<Words>())?;
        // SAFETY: it has that many bytes.
        unsafe { memory.address().cast::<Words>().write_bytes(0, 1) };
        Ok(Self { n_pes, memory })
    }

    fn words(&self) -> &Words {
        // SAFETY: allocated and zeroed in `new`.
        unsafe { &*(self.memory.address() as *const Words) }
    }

    pub(super) fn device_address(&self) -> u64 {
        self.memory.address() as u64
    }

    pub(super) fn heap_len(&self) -> u64 {
        self.words().heap_len.load(Ordering::Acquire)
    }

    pub(super) fn set_heap_len(&self, len: u64) {
        self.words().heap_len.store(len, Ordering::Release);
    }

    pub(super) fn take_fault(&self) -> Result<()> {
        let words = self.words();
        // Acquire: pairs with the system fence in `detail::fail`.
        let fault = words.fault.swap(0, Ordering::Acquire);
        let [first, second] = words.details.each_ref().map(|detail| detail.load(Ordering::Relaxed) as usize);
        let waiting_for = || format!("PE {second} to join a kernel's sync or barrier");
        let error = match fault {
            NO_SUCH_PE if first as isize >= 0 => Error::NoSuchPe { pe: first, n_pes: self.n_pes },
            NO_SUCH_PE => Error::Argument(format!("a kernel named PE {}", first as isize)),
            NOT_SYMMETRIC => Error::NotSymmetric {
                address: first,
                bytes: second,
                why: "a kernel named them, outside the GPU heap".into(),
            },
            DIED => Error::Died { pe: first, waiting_for: waiting_for() },
            LEFT => Error::Left { pe: first, waiting_for: waiting_for() },
            _ => return Ok(()),
        };
        words.claimed.store(0, Ordering::Release);
        Err(error)
    }
}

impl Alarm for Status {
    fn gone(&self, pe: usize, died: bool) {
        let (affected, fault) = if died { (0..self.n_pes, DIED) } else { (pe..pe + 1, LEFT) };
        for word in &self.words().gone[affected] {
            let _ = word.compare_exchange(0, (pe as u64) << 32 | fault, Ordering::Release, Ordering::Relaxed);
        }
    }
}
