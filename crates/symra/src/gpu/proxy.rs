//! Carries out what kernels ask for linked PEs, in the order of a ring in pinned memory.
//!
//! Its thread makes no CUDA call, so that a kernel can wait for it whatever the program does.
//! After a failure it answers every request at once, with that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Place;
use super::links::{Links, Started, finish};
use crate::error::{Doing, Error, Result};
use crate::process::spawn_aside;
use crate::transport::link::Span;
use crate::transport::mapped::Atomic;
use crate::transport::verbs::Direction;
use crate::wait::{YIELD_FOR, nap_after};

/// All these are as in `symra.cuh`.
const RING_LEN: usize = 1024;
const PUT: u8 = 2;
const GET: u8 = 4;
const PUT_INLINE: u8 = 6;
const GET_INLINE: u8 = 7;
const FENCE: u8 = 8;
const QUIET: u8 = 9;
const ATOMIC: u8 = 10;
const FETCH: u8 = 11;
pub(super) const RING_BYTES: usize = RING_LEN * size_of::<Request>();

const MOST_UNDER_WAY: usize = 256;

/// `detail::Request`. Whoever has the turn owns the body.
#[repr(C, align(128))]
struct Request {
    turn: AtomicU64,
    body: std::cell::UnsafeCell<Body>,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Body {
    operation: u64,
    remote: usize,
    first: u64,
    second: u64,
    bytes: [u8; 64],
}

pub(super) struct Proxy {
    stopping: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Proxy {
    /// `failed` hears of the first failure.
    ///
    /// # Safety
    /// The ring has [`RING_BYTES`] zeroed bytes and outlives this, and its requests name valid buffers.
    pub(super) unsafe fn start(
        ring: *mut u8,
        links: Arc<Links>,
        failed: impl Fn(Error) + Send + 'static,
    ) -> Result<Self> {
        let (ring, stopping) = (ring as usize, Arc::new(AtomicBool::new(false)));
        let stop = stopping.clone();
        let serve = move || {
            // SAFETY: the caller's promise.
            let ring = unsafe { std::slice::from_raw_parts(ring as *const Request, RING_LEN) };
            Server { links, started: Vec::new(), has_failed: false, failed: &failed }.run(ring, &stop);
        };
        Ok(Self {
            stopping,
            thread: Some(spawn_aside("symra-proxy", serve).doing("start a thread for kernels' requests")?),
        })
    }
}

impl Drop for Proxy {
    /// Completes what was asked.
    fn drop(&mut self) {
        self.stopping.store(true, Ordering::Release);
        self.thread.take().map(JoinHandle::join);
    }
}

struct Server<'a> {
    links: Arc<Links>,
    started: Vec<Started>,
    has_failed: bool,
    failed: &'a dyn Fn(Error),
}

impl Server<'_> {
    fn run(&mut self, ring: &[Request], stopping: &AtomicBool) {
        for ticket in 0.. {
            let (request, turn, idle_since) =
                (&ring[ticket % RING_LEN], (ticket / RING_LEN * 4) as u64, Instant::now());
            loop {
                // Acquire: the second pairs with the kernel's release of the request.
                let is_stopping = stopping.load(Ordering::Acquire);
                if request.turn.load(Ordering::Acquire) == turn + 1 {
                    break;
                } else if !self.started.is_empty() {
                    // Waiting drives them, and shows a failure that no quiet would ask about.
                    self.attempt(|server| finish(&mut server.started));
                } else if is_stopping {
                    return;
                } else if idle_since.elapsed() < YIELD_FOR {
                    std::thread::yield_now();
                } else {
                    std::thread::sleep(nap_after(idle_since.elapsed()).min(Duration::from_millis(1)));
                }
            }
            // SAFETY: it is our turn.
            let body = unsafe { &mut *request.body.get() };
            self.attempt(|server| server.carry_out(body));
            let next = if body.operation & 1 == 0 { 4 } else { 2 + u64::from(self.has_failed) };
            request.turn.store(turn + next, Ordering::Release);
        }
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) {
        if let Some(Err(error)) = (!self.has_failed).then(|| work(self)) {
            // No buffer is touched once a kernel has heard of it.
            let _ = finish(&mut self.started);
            self.has_failed = true;
            (self.failed)(error);
        }
    }

    fn carry_out(&mut self, body: &mut Body) -> Result<()> {
        let (Self { links, started, .. }, Body { operation, remote, first, second, .. }) = (self, *body);
        let [kind, operator, size, ..] = operation.to_le_bytes();
        let (in_global_memory, inline) =
            (Span { start: first as usize, len: second as usize }, (second as usize).min(64));
        if matches!(kind, FENCE | QUIET) || started.len() >= MOST_UNDER_WAY {
            finish(started)?;
        }
        // SAFETY: the kernel keeps its buffers until a quiet, and an inline one is kept here.
        unsafe {
            match (kind, Atomic::from_words([operator.into(), first, second])) {
                (PUT, _) => links.start(Direction::Write, remote, (in_global_memory, &links.place), started),
                (GET, _) => links.start(Direction::Read, remote, (in_global_memory, &links.place), started),
                (PUT_INLINE, _) => {
                    let bytes = body.bytes[..inline].to_vec();
                    let outcome = links.start(Direction::Write, remote, (Span::of(&bytes), &Place::Host), started);
                    started.push(Box::new(move || Ok(bytes.len() as u64)));
                    outcome
                }
                (GET_INLINE, _) => {
                    let bytes = Span::new(body.bytes.as_mut_ptr(), inline);
                    links.start(Direction::Read, remote, (bytes, &Place::Host), started).and(finish(started))
                }
                (FENCE | QUIET, _) => Ok(()),
                (ATOMIC | FETCH, Some(atomic)) => {
                    let wait = links.start_atomic(Span { start: remote, len: size.into() }, atomic)?;
                    if kind == ATOMIC {
                        started.push(wait)
                    } else {
                        body.bytes[..8].copy_from_slice(&wait()?.to_le_bytes())
                    }
                    Ok(())
                }
                _ => Err(Error::Gpu(format!("a kernel has made the unknown request {operation:#x}"))),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Endpoint, Settings, Transport};

    const FAR: usize = 1 << 40;

    /// What `detail::ask` does in a kernel. `None` if the link has failed.
    fn ask(ring: &[Request], posted: &AtomicU64, body: Body) -> Option<u64> {
        let ticket = posted.fetch_add(1, Ordering::Relaxed);
        let (request, turn) = (&ring[ticket as usize % RING_LEN], ticket / RING_LEN as u64 * 4);
        let wait = |until: &dyn Fn(u64) -> bool| loop {
            match request.turn.load(Ordering::Acquire) {
                seen if until(seen) => return seen,
                _ => std::thread::yield_now(),
            }
        };
        wait(&|seen| seen == turn);
        // SAFETY: it is this thread's turn, here and below.
        unsafe { request.body.get().write(body) };
        request.turn.store(turn + 1, Ordering::Release);
        if body.operation & 1 == 0 {
            return Some(0);
        }
        let seen = wait(&|seen| seen != turn + 1);
        // SAFETY: as above.
        let old = u64::from_le_bytes(*unsafe { *request.body.get() }.bytes.first_chunk().unwrap());
        request.turn.store(turn + 4, Ordering::Release);
        (seen == turn + 2).then_some(old)
    }

    /// Threads stand in for kernels, and host memory for a GPU's. The far memory is two regions.
    #[test]
    fn requests_lap_the_ring_keep_their_fences_and_fail_once_the_peer_is_gone() {
        const HALF: usize = 100_000;
        let settings = Settings {
            transport: Some(Transport::Tcp),
            endpoint_address: "127.0.0.1:0".parse().ok(),
            ..Settings::default()
        };
        let (links, peer) = (
            Arc::new(Links::new(Endpoint::with(&settings).unwrap(), Place::Host, std::sync::Weak::new())),
            Endpoint::with(&settings).unwrap(),
        );
        let regions = [(); 2].map(|()| peer.alloc(HALF).unwrap());
        (0..2).for_each(|half| links.add(7, Span { start: FAR + half * HALF, len: HALF }, regions[half].export()));
        let (memory, posted, (tell, told)) =
            (peer.alloc(RING_BYTES).unwrap(), AtomicU64::new(0), std::sync::mpsc::channel());
        let (ring, report) = (memory.as_ptr() as usize, move |error| tell.send(error).unwrap());
        // SAFETY: the memory is zeroed, and dropped after the proxy.
        let _proxy = unsafe { Proxy::start(ring as _, links, report) }.unwrap();
        let ask = |operation: u64, offset: usize, first: u64, second: u64| {
            let body = Body { operation, remote: FAR + offset, first, second, bytes: [first as u8; 64] };
            // SAFETY: as above.
            ask(unsafe { std::slice::from_raw_parts(ring as _, RING_LEN) }, &posted, body)
        };
        let add = |kind: u8, offset, value| ask(u64::from(kind) | 4 << 8 | 8 << 16, offset, value, 0);

        std::thread::scope(|scope| {
            (0..3).for_each(|_| _ = scope.spawn(|| (0..900).for_each(|_| _ = add(ATOMIC, 0, 1).unwrap())))
        });
        assert_eq!(add(FETCH, 0, 0), Some(2700));
        for round in 1..=20 {
            let (source, mut found, mut word) = (vec![round; HALF], vec![0; HALF], [0; 8]);
            ask(PUT.into(), HALF / 2, source.as_ptr() as u64, HALF as u64)
                .and(ask(FENCE.into(), 0, 0, 0))
                .and(add(ATOMIC, 8, 1));
            while regions[0].read(8, &mut word).is_ok() && word[0] != round {}
            regions[1].read(HALF / 2 - 1, &mut word).unwrap();
            assert_eq!(word[..2], [round, 0]);
            ask(GET.into(), HALF / 2, found.as_mut_ptr() as u64, HALF as u64).and(ask(QUIET.into(), 0, 0, 0)).unwrap();
            assert!(found == source);
        }
        ask(PUT_INLINE.into(), 16, 9, 2).and(ask(QUIET.into(), 0, 0, 0));
        assert_eq!(ask(GET_INLINE.into(), 16, 0, 3), Some(0x0909));

        drop(regions);
        assert_eq!(
            (ask(PUT_INLINE.into(), 16, 9, 2), ask(QUIET.into(), 0, 0, 0), add(FETCH, 0, 0)),
            (Some(0), None, None)
        );
        assert!(matches!(Vec::from_iter(told.try_iter())[..], [Error::Link { pe: 7, .. }]));
    }
}
