//! Ends the process if the other rank dies or NCCL's network fails. NCCL's calls and kernels would wait for ever.

use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;
use symra::{Sym, World};

use super::library::{Comm, Library};

/// For a rank that is not stuck to say what has happened by itself.
const GRACE: Duration = Duration::from_secs(2);
/// A longer wait would report itself.
const TURN: Duration = Duration::from_secs(30);

#[derive(Default)]
struct Shared {
    comm: AtomicPtr<c_void>,
    is_stopped: AtomicBool,
}

pub struct Watch {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Watch {
    /// Collective.
    pub fn start(world: &World, library: Library) -> Result<Self> {
        let (word, me, shared) = (world.alloc::<u64>(1)?, world.my_pe(), Arc::<Shared>::default());
        let own = shared.clone();
        let thread = std::thread::Builder::new().spawn(move || {
            let Err(failure) = own.watch(&word, library) else { return };
            let start = Instant::now();
            while !own.is_stopped.load(Ordering::Relaxed) {
                if start.elapsed() > GRACE {
                    eprintln!("symra: PE {me}: NCCL's flow cannot go on: {failure:#}");
                    // SAFETY: it only ends the process. CUDA's exit handlers would wait for the kernels.
                    unsafe { libc::_exit(1) };
                }
                std::thread::sleep(GRACE / 100);
            }
        })?;
        Ok(Self { shared, thread: Some(thread) })
    }

    /// # Safety
    /// The communicator lives until the watch is stopped.
    pub unsafe fn include(&self, comm: Comm) {
        // Release: pairs with the Acquire in `watch`.
        self.shared.comm.store(comm, Ordering::Release);
    }

    pub fn stop(&mut self) {
        self.shared.is_stopped.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Shared {
    /// A wait on any symmetric word fails when a PE dies.
    fn watch(&self, word: &Sym<u64>, library: Library) -> Result<()> {
        let (is_stopped, mut code) = (|| self.is_stopped.load(Ordering::Relaxed), 0);
        while code == 0 && !is_stopped() {
            let start = Instant::now();
            word.wait_for(|| {
                let comm = self.comm.load(Ordering::Acquire);
                // SAFETY: promised to `include`. NCCL allows this call beside another thread's.
                (!comm.is_null()).then(|| unsafe { (library.comm_get_async_error)(comm, &mut code) });
                (code != 0 || is_stopped() || start.elapsed() > TURN).then_some(())
            })?;
        }
        library.check(code, "reach the other rank")
    }
}
