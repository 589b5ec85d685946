//! Pinned host memory through which kernels and the host tell each other what has gone wrong.
//! Kernels read it only off their fast paths. Its layout is `detail::Status` in `symra.cuh`.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use super::driver::{Device, Pinned};
use crate::error::{Error, Result};
use crate::job::{Alarm, Fate, Job};

#[repr(C)]
struct Words {
    heap_len: AtomicU64,
    errands: AtomicU64,
    /// In milliseconds.
    patience: AtomicU64,
    /// Zero, or the milliseconds of a slow wait and, below bit 32, its PE.
    slow: AtomicU64,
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
const LINK_FAILED: u64 = 5;
const MISALIGNED: u64 = 6;
const MISMATCH: u64 = 7;
const OVERDUE: u64 = 8;
const ABORTED: u64 = 9;

pub(super) struct Status {
    job: Weak<Job>,
    me: usize,
    n_pes: usize,
    memory: Pinned,
    link_failure: OnceLock<Error>,
    excluded: Box<[AtomicBool]>,
}

impl Status {
    /// `errands` is their address. They stay for as long as kernels may.
    pub(super) fn new(device: Arc<Device>, job: &Arc<Job>, errands: u64) -> Result<Self> {
        let memory = Pinned::zeroed(device, size_of::<Words>())?;
        let (link_failure, excluded) = (OnceLock::new(), (0..job.n_pes).map(|_| false.into()).collect());
        let status = Self { job: Arc::downgrade(job), me: job.me, n_pes: job.n_pes, memory, link_failure, excluded };
        status.words().errands.store(errands, Ordering::Relaxed);
        let patience = job.settings.timeout.map_or(u64::MAX, |timeout| timeout.as_millis() as u64);
        status.words().patience.store(patience, Ordering::Relaxed);
        Ok(status)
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

    pub(super) fn excludes(&self, pe: usize) -> bool {
        self.excluded[pe].load(Ordering::Relaxed)
    }

    /// Ends every wait, now and later.
    pub(super) fn fail_links(&self, error: Error) {
        self.link_failure.get_or_init(|| error);
        self.mark(0..self.n_pes, LINK_FAILED);
    }

    fn mark(&self, pes: std::ops::Range<usize>, why: u64) {
        self.words().gone[pes]
            .iter()
            .for_each(|word| _ = word.compare_exchange(0, why, Ordering::Release, Ordering::Relaxed));
    }

    /// It lasts.
    fn link_failure(&self) -> Result<()> {
        self.link_failure.get().cloned().map_or(Ok(()), Err)
    }

    fn describe(&self, awaited: usize) -> String {
        if awaited == self.me { "a word, in a kernel".into() } else { format!("PE {awaited}, in a kernel") }
    }

    /// How long a kernel has waited and for what, if it has said so since the last call.
    pub(super) fn take_slow_wait(&self) -> Option<(Duration, String)> {
        let slow = self.words().slow.swap(0, Ordering::Relaxed);
        (slow != 0).then(|| (Duration::from_millis(slow >> 32), self.describe(slow as u32 as usize)))
    }

    pub(super) fn take_fault(&self) -> Result<()> {
        let words = self.words();
        // Acquire: pairs with the system fence in `detail::fail`.
        let fault = words.fault.swap(0, Ordering::Acquire);
        let [first, second] = words.details.each_ref().map(|detail| detail.load(Ordering::Relaxed) as usize);
        let waiting_for = || self.describe(second);
        let error = match fault {
            NO_SUCH_PE if first as isize >= 0 => Error::NoSuchPe { pe: first, n_pes: self.n_pes },
            NO_SUCH_PE => Error::Argument(format!("a kernel named PE {}", first as isize)),
            NOT_SYMMETRIC => Error::NotSymmetric {
                address: first,
                bytes: second,
                why: "a kernel named them, outside the GPU heap".into(),
            },
            DIED => self.job.upgrade().expect("a GPU keeps its job").peers.absence(first, waiting_for()),
            OVERDUE => Error::Overdue {
                waited: Duration::from_millis(words.patience.load(Ordering::Relaxed)),
                waiting_for: waiting_for(),
            },
            ABORTED => Error::Aborted { waiting_for: waiting_for() },
            LEFT => Error::Left { pe: first, waiting_for: waiting_for() },
            MISALIGNED => Error::Misaligned { address: first, size: second },
            MISMATCH => Error::StreamMismatch { pe: first },
            _ => return self.link_failure(),
        };
        words.claimed.store(0, Ordering::Release);
        Err(error)
    }
}

impl Alarm for Status {
    fn gone(&self, pe: usize, died: bool) {
        let (affected, fault) = if died { (0..self.n_pes, DIED) } else { (pe..pe + 1, LEFT) };
        self.mark(affected, (pe as u64) << 32 | fault);
    }

    fn abort(&self) {
        self.mark(0..self.n_pes, ABORTED);
    }

    fn exclude(&self, pes: &[(usize, Fate)]) {
        self.words().gone[..self.n_pes].iter().for_each(|word| word.store(0, Ordering::Release));
        for &(pe, fate) in pes {
            self.excluded[pe].store(true, Ordering::Relaxed);
            self.mark(pe..pe + 1, (pe as u64) << 32 | if fate == Fate::Left { LEFT } else { DIED });
        }
        self.link_failure.get().inspect(|_| self.mark(0..self.n_pes, LINK_FAILED));
    }
}
