//! Has a GPU do copies and atomics for a world's links and its host, without a CUDA call that the program could hold up.
//!
//! While a kernel waits for them, the program may sit in `cudaFree`, which stops every launch, or our stream may
//! share a hardware queue with the kernel's. So errands go to a ring in pinned memory. A thread that nobody waits for
//! launches a kernel to run them, and any kernel that waits in `symra.cuh` runs those that are overdue.

use std::cell::UnsafeCell;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use cudarc::driver::sys;

use super::driver::{Device, Pinned, ask, check};
use super::module::{Module, arguments};
use super::queue::{PTX, SHORT, urgent_stream};
use crate::error::{Doing, Error, Result};
use crate::process::{lock, spawn_aside};
use crate::transport::link::Span;
use crate::transport::mapped::Atomic;
use crate::transport::staging::{BUFFER_LEN, BUFFERS, Copier};
use crate::transport::verbs::Direction;
use crate::wait::{YIELD_FOR, nap_after};

/// As in `symra.cuh`.
const RING_LEN: usize = 1024;
const COPY: u64 = u64::MAX;
pub(super) const PARCEL_LEN: usize = 4096;
/// Several times what a launch takes. A waiting kernel has one thread to spare, and so is slow at copies.
const OVERDUE_AFTER: Duration = Duration::from_micros(200);
/// Blocks and threads: enough loads in flight to fill PCIe.
const SHAPE: (usize, [usize; 2]) = (4, [256, 1]);

/// `detail::Errands`. Tickets count errands, and only grow.
#[repr(C)]
struct Board {
    posted: AtomicU64,
    overdue: AtomicU64,
    /// The address of the next ticket to run, in GPU memory.
    claimed: AtomicU64,
    /// What the last atomic has found.
    old: AtomicU64,
    ring: [Errand; RING_LEN],
    /// What the host's short copies pass through.
    parcel: UnsafeCell<[u8; PARCEL_LEN]>,
}

#[repr(C, align(64))]
struct Errand {
    /// [`COPY`] or an atomic's operator; the target; its length; the source or operand; the expected word.
    words: [AtomicU64; 5],
    /// One more than the last ticket that was run here.
    done: AtomicU64,
}

// SAFETY: the parcel is used under a lock.
unsafe impl Sync for Board {}

impl Board {
    fn has_run(&self, ticket: u64) -> bool {
        // Acquire: pairs with the release in `detail::run`.
        self.ring[ticket as usize % RING_LEN].done.load(Ordering::Acquire) > ticket
    }

    /// One thread at a time. Returns the errands' tickets. `wait` is asked for one whose place is needed.
    fn post(&self, errands: impl Iterator<Item = [u64; 5]>, wait: impl Fn(u64) -> Result<()>) -> Result<Range<u64>> {
        let first = self.posted.load(Ordering::Relaxed);
        for (ticket, words) in (first..).zip(errands) {
            ticket.checked_sub(RING_LEN as u64).map(&wait).transpose()?;
            let places = &self.ring[ticket as usize % RING_LEN].words;
            places.iter().zip(words).for_each(|(place, word)| place.store(word, Ordering::Relaxed));
            // Release: pairs with the acquire in `detail::claim`.
            self.posted.store(ticket + 1, Ordering::Release);
        }
        Ok(first..self.posted.load(Ordering::Relaxed))
    }

    fn wait(&self, mut tickets: Range<u64>, failure: &OnceLock<Error>) -> Result<()> {
        let start = Instant::now();
        while let Some(ticket) = tickets.find(|&ticket| !self.has_run(ticket)) {
            failure.get().cloned().map_or(Ok(()), Err)?;
            let waited = start.elapsed();
            if waited > OVERDUE_AFTER {
                // Passes on the release of `post`.
                self.overdue.fetch_max(self.posted.load(Ordering::Acquire), Ordering::Release);
            }
            if waited < YIELD_FOR {
                std::thread::yield_now()
            } else {
                std::thread::sleep(nap_after(waited))
            }
            tickets.start = ticket;
        }
        Ok(())
    }
}

pub(super) struct Errands {
    shared: Arc<Shared>,
    launcher: Option<JoinHandle<()>>,
    posting: Mutex<()>,
    /// Held by whoever uses the parcel, or the word for an atomic's result.
    borrowing: Mutex<()>,
}

struct Shared {
    memory: Pinned,
    failure: OnceLock<Error>,
    is_stopping: AtomicBool,
    kernel: Module<1>,
    stream: usize,
    device: Arc<Device>,
}

impl Errands {
    pub(super) fn new(device: Arc<Device>) -> Result<Self> {
        let (memory, kernel) = (
            Pinned::zeroed(device.clone(), size_of::<Board>())?,
            Module::load(device.clone(), PTX, [c"symra_errands"])?,
        );
        let (stream, (failure, is_stopping)) = (device.with(urgent_stream)? as usize, Default::default());
        let shared = Arc::new(Shared { memory, failure, is_stopping, kernel, stream, device: device.clone() });
        // SAFETY: fills in the address, of a word that nobody else has yet.
        unsafe {
            let claimed = device.with(|| ask("allocate a counter", |word| sys::cuMemAlloc_v2(word, 8)))?;
            shared.board().claimed.store(claimed, Ordering::Relaxed);
            device.zero(claimed, 8)?;
        }
        let own = shared.clone();
        let launcher =
            spawn_aside("symra-launcher", move || own.launch_as_needed()).doing("start a thread for the GPU")?;
        Ok(Self { shared, launcher: Some(launcher), posting: Mutex::default(), borrowing: Mutex::default() })
    }

    /// Of the kernels' `detail::Errands`.
    pub(super) fn address(&self) -> u64 {
        self.shared.memory.address() as u64
    }

    fn wait(&self, tickets: Range<u64>) -> Result<()> {
        self.launcher.iter().filter(|_| !tickets.is_empty()).for_each(|launcher| launcher.thread().unpark());
        self.shared.board().wait(tickets, &self.shared.failure)
    }

    fn post(&self, errands: impl Iterator<Item = [u64; 5]>) -> Result<Range<u64>> {
        let (_one_at_a_time, board) = (lock(&self.posting), self.shared.board());
        let tickets = board.post(errands, |ticket| self.wait(ticket..ticket + u64::from(!board.has_run(ticket))));
        self.launcher.iter().for_each(|launcher| launcher.thread().unpark());
        tickets
    }

    /// Returns the word from before.
    ///
    /// # Safety
    /// It is this GPU's, has 4 or 8 bytes, and is aligned.
    pub(super) unsafe fn apply(&self, word: Span, atomic: Atomic) -> Result<u64> {
        let (_result, [operator, operand, expected]) = (lock(&self.borrowing), atomic.to_words());
        self.wait(self.post([[operator, word.start as u64, word.len as u64, operand, expected]].into_iter())?)?;
        Ok(self.shared.board().old.load(Ordering::Relaxed))
    }

    /// Copies at most [`PARCEL_LEN`] bytes of the host to or from an address.
    ///
    /// # Safety
    /// This GPU reaches that, and both sides have the bytes.
    pub(super) unsafe fn copy_short(&self, direction: Direction, host: Span, on_gpu: usize) -> Result<()> {
        let (_parcel, parcel) = (lock(&self.borrowing), self.shared.board().parcel.get().cast::<u8>());
        let run = |start, to| self.wait(self.post(cut((Span { start, ..host }, to)))?);
        // SAFETY: the caller's promise, and the lock.
        unsafe {
            match direction {
                Direction::Write => (parcel.copy_from(host.start as _, host.len), run(parcel as usize, on_gpu)).1,
                Direction::Read => run(on_gpu, parcel as usize).map(|()| parcel.copy_to(host.start as _, host.len)),
            }
        }
    }
}

impl Drop for Errands {
    fn drop(&mut self) {
        self.shared.is_stopping.store(true, Ordering::Relaxed);
        self.launcher.take().inspect(|launcher| launcher.thread().unpark()).map(JoinHandle::join);
    }
}

impl Shared {
    fn board(&self) -> &Board {
        // SAFETY: allocated and zeroed in `Errands::new`.
        unsafe { &*self.memory.address().cast() }
    }

    /// A kernel runs until it finds no errand, so one at a time is enough.
    fn launch_as_needed(&self) {
        let (mut launched_for, mut idle_since) = (0, Instant::now());
        while !self.is_stopping.load(Ordering::Relaxed) {
            let (posted, stream) = (self.board().posted.load(Ordering::Relaxed), self.stream as sys::CUstream);
            if std::mem::replace(&mut launched_for, posted) == posted {
                if idle_since.elapsed() < YIELD_FOR {
                    std::thread::yield_now()
                } else {
                    std::thread::park()
                }
                continue;
            }
            // SAFETY: the kernel's parameter, and whoever posts an errand keeps its memory until it has run.
            let ran = self.device.with(|| unsafe {
                self.kernel.launch(0, SHAPE, stream, arguments![self.memory.address()])?;
                check(sys::cuStreamSynchronize(stream), "copy for a link")
            });
            if let Err(error) = ran {
                return drop(self.failure.set(error));
            }
            idle_since = Instant::now();
        }
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        let claimed = self.board().claimed.load(Ordering::Relaxed);
        // SAFETY: both are ours, and not used again.
        let _ =
            self.device.with(|| Ok(unsafe { (sys::cuStreamDestroy_v2(self.stream as _), sys::cuMemFree_v2(claimed)) }));
    }
}

/// Staging buffers whose copies are errands.
pub(super) struct Buffers {
    errands: Arc<Errands>,
    memory: Pinned,
    under_way: [Range<u64>; BUFFERS],
}

impl Buffers {
    pub(super) fn new(errands: Arc<Errands>) -> Result<Self> {
        let memory = Pinned::new(errands.shared.device.clone(), BUFFERS * BUFFER_LEN)?;
        Ok(Self { errands, memory, under_way: Default::default() })
    }
}

/// Errands that one warp each can run.
fn cut((from, to): (Span, usize)) -> impl Iterator<Item = [u64; 5]> {
    let errand = move |at| [COPY, (to + at) as u64, SHORT.min(from.len - at) as u64, (from.start + at) as u64, 0];
    (0..from.len).step_by(SHORT).map(errand)
}

impl Copier for Buffers {
    fn buffer(&self, index: usize) -> usize {
        self.memory.address() as usize + index * BUFFER_LEN
    }

    unsafe fn start(&mut self, index: usize, copies: &mut dyn Iterator<Item = (Span, usize)>) -> io::Result<()> {
        self.under_way[index] = self.errands.post(copies.flat_map(cut)).map_err(io::Error::other)?;
        Ok(())
    }

    fn wait(&mut self, index: usize) -> io::Result<()> {
        self.errands.wait(std::mem::take(&mut self.under_way[index])).map_err(io::Error::other)
    }
}

/// Two threads stand in for waiting kernels, and no launch ever gets through.
#[test]
fn overdue_errands_lap_the_ring_and_a_failure_ends_the_wait() {
    // SAFETY: it holds only integers.
    let board: Box<Board> = Box::new(unsafe { std::mem::zeroed() });
    let (source, failure, claimed) =
        (Vec::from_iter((0..40 << 20).map(|at| (at % 251) as u8)), OnceLock::new(), AtomicU64::new(0));
    let mut target = vec![0u8; source.len()];
    let help = || {
        while failure.get().is_none() {
            let next = |ticket| (ticket < board.overdue.load(Ordering::Acquire)).then_some(ticket + 1);
            let Ok(ticket) = claimed.fetch_update(Ordering::Relaxed, Ordering::Relaxed, next) else {
                std::thread::yield_now();
                continue;
            };
            let errand = &board.ring[ticket as usize % RING_LEN];
            let [_, to, len, from, _] = errand.words.each_ref().map(|word| word.load(Ordering::Relaxed) as usize);
            // SAFETY: the test's own memory.
            unsafe { std::ptr::copy(from as *const u8, to as _, len) };
            errand.done.store(ticket + 1, Ordering::Release);
        }
    };
    let all = (Span::of(&source[3..]), target.as_mut_ptr() as usize);
    let is_whole = std::thread::scope(|scope| {
        let _helpers = [scope.spawn(help), scope.spawn(help)];
        let tickets = board.post(cut(all), |ticket| board.wait(ticket..ticket + 1, &failure));
        let is_whole =
            tickets.and_then(|tickets| board.wait(tickets, &failure)).map(|()| target.starts_with(&source[3..]));
        failure.set(Error::Cancelled).unwrap();
        is_whole
    });
    assert_eq!((is_whole, &target[source.len() - 3..]), (Ok(true), &[0; 3][..]));
    assert_eq!(board.wait(board.post(cut(all).take(1), |_| Ok(())).unwrap(), &failure), Err(Error::Cancelled));
}
