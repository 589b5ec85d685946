//! The library's place in its process: its threads, and what must happen at a fork or an exit.
//!
//! A forked child is not a PE. It must neither hold the parent's sockets open, which would hide the
//! parent's death, nor write to the parent's memory, nor say on exit that the parent has left.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Event {
    /// In the child, before `fork` returns.
    Forked,
    /// `exit(0)`, or a return of 0 from `main`.
    CleanExit,
    /// [`exit_now`].
    SuddenExit,
}

type Actions = BTreeMap<u64, (Event, Box<dyn Fn() + Send>)>;

static ACTIONS: Mutex<Actions> = Mutex::new(BTreeMap::new());

thread_local! {
    /// Held across `fork`, so that the child finds the table whole.
    static FORKING: RefCell<Option<MutexGuard<'static, Actions>>> = const { RefCell::new(None) };
}

/// An action that runs at an event, until this is dropped.
pub(crate) struct Hook {
    key: u64,
    origin: Origin,
}

impl Hook {
    pub(crate) fn new(event: Event, action: impl Fn() + Send + 'static) -> Self {
        static INSTALL: Once = Once::new();
        // SAFETY: the handlers are plain functions that live as long as the process.
        INSTALL.call_once(|| unsafe {
            libc::pthread_atfork(Some(before_fork), Some(in_parent), Some(in_child));
            on_exit(at_exit, std::ptr::null_mut());
        });
        static KEYS: AtomicU64 = AtomicU64::new(0);
        let key = KEYS.fetch_add(1, Ordering::Relaxed);
        lock(&ACTIONS).insert(key, (event, Box::new(action)));
        Self { key, origin: Origin::here() }
    }
}

impl Drop for Hook {
    fn drop(&mut self) {
        if self.origin.is_here() {
            // Dropped after the lock is released: an action may own other hooks.
            let _action = lock(&ACTIONS).remove(&self.key);
        }
    }
}

/// The process in which a value was made, as opposed to a child that inherited a copy.
#[derive(Clone, Copy)]
pub(crate) struct Origin(u32);

impl Default for Origin {
    fn default() -> Self {
        Self::here()
    }
}

impl Origin {
    pub(crate) fn here() -> Self {
        Self(std::process::id())
    }

    pub(crate) fn is_here(self) -> bool {
        self.0 == std::process::id()
    }
}

/// Locks a mutex. No critical section of ours runs a caller's code, so poison means nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

unsafe extern "C" {
    /// glibc's `atexit` that also passes the exit status.
    fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;

    // glibc's list of open streams.
    fn _IO_list_lock();
    fn _IO_list_unlock();
    fn _IO_iter_begin() -> *mut c_void;
    fn _IO_iter_end() -> *mut c_void;
    fn _IO_iter_next(place: *mut c_void) -> *mut c_void;
    fn _IO_iter_file(place: *mut c_void) -> *mut libc::FILE;
    fn __fpending(stream: *mut libc::FILE) -> usize;
}

fn run(actions: &Actions, now: Event) {
    actions.values().filter(|(event, _)| *event == now).for_each(|(_, action)| action());
}

extern "C" fn before_fork() {
    let _ = FORKING.try_with(|held| held.replace(Some(lock(&ACTIONS))));
}

extern "C" fn in_parent() {
    let _ = FORKING.try_with(RefCell::take);
}

extern "C" fn in_child() {
    if let Ok(Some(mut actions)) = FORKING.try_with(RefCell::take) {
        run(&actions, Event::Forked);
        std::mem::forget(std::mem::take(&mut *actions));
    }
}

static EXITS_CLEANLY: AtomicBool = AtomicBool::new(false);

extern "C" fn at_exit(status: c_int, _: *mut c_void) {
    EXITS_CLEANLY.store(status == 0, Ordering::Relaxed);
    exit_step();
}

/// The second call runs the actions. That is usually the destructor's, but a handler that a shared
/// library's constructor has registered runs after the destructors.
fn exit_step() {
    static HALF_WAY: AtomicBool = AtomicBool::new(false);
    if HALF_WAY.swap(true, Ordering::Relaxed) && EXITS_CLEANLY.load(Ordering::Relaxed) {
        let actions = std::mem::take(&mut *lock(&ACTIONS));
        run(&actions, Event::CleanExit);
        // Kept, since other threads may use what they own, and reachable, for leak checkers.
        static DONE: Mutex<Actions> = Mutex::new(BTreeMap::new());
        *lock(&DONE) = actions;
    }
}

/// Runs after the program's exit handlers and destructors, which may still use a world.
#[used]
#[unsafe(link_section = ".fini_array")]
static AT_LAST: extern "C" fn() = {
    extern "C" fn at_last() {
        exit_step();
    }
    at_last
};

/// Flushes C's streams and exits. Exit handlers are skipped: the program's threads are still running.
pub(crate) fn exit_now(status: i32) -> ! {
    flush_c_streams();
    run(&lock(&ACTIONS), Event::SuddenExit);
    // SAFETY: always allowed.
    unsafe { libc::_exit(status) }
}

pub(crate) fn flush_c_streams() {
    // On a thread of its own, since another may hold a stream's lock for good.
    let (flushed, done) = std::sync::mpsc::channel();
    // Only streams with output: `fflush(NULL)` would wait for a thread that is blocked in a read, and
    // meanwhile hold the list's lock, which `exit` needs.
    // SAFETY: the list's lock keeps the streams open.
    let flush = move || unsafe {
        _IO_list_lock();
        let mut place = _IO_iter_begin();
        while place != _IO_iter_end() {
            if __fpending(_IO_iter_file(place)) > 0 {
                libc::fflush(_IO_iter_file(place));
            }
            place = _IO_iter_next(place);
        }
        _IO_list_unlock();
        flushed.send(())
    };
    let _ = std::thread::Builder::new().spawn(flush);
    let _ = done.recv_timeout(Duration::from_secs(1));
}

/// Starts a thread that takes none of the program's signals and is not bound to its cores.
pub(crate) fn spawn_aside(name: &str, work: impl FnOnce() + Send + 'static) -> std::io::Result<JoinHandle<()>> {
    let unbound = || {
        let mut cores = rustix::thread::CpuSet::new();
        (0..rustix::thread::CpuSet::MAX_CPU).for_each(|core| cores.set(core));
        let _ = rustix::thread::sched_setaffinity(None, &cores);
        work();
    };
    // SAFETY: the sets are plain data. The thread inherits the mask, which is then put back.
    unsafe {
        let (mut all, mut old) = (std::mem::zeroed(), std::mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut old);
        let thread = std::thread::Builder::new().name(name.into()).spawn(unbound);
        libc::pthread_sigmask(libc::SIG_SETMASK, &old, std::ptr::null_mut());
        thread.map_err(crate::limits::of_tasks)
    }
}

/// Makes a call that has no flag against SIGPIPE, which would end a C program.
pub(crate) fn without_sigpipe<R>(call: impl FnOnce() -> R) -> R {
    // SAFETY: the sets and the time are plain data, and the mask is put back.
    unsafe {
        let (mut pipe, mut old) = (std::mem::zeroed(), std::mem::zeroed());
        libc::sigaddset(&mut pipe, libc::SIGPIPE);
        libc::pthread_sigmask(libc::SIG_BLOCK, &pipe, &mut old);
        let result = call();
        if libc::sigismember(&old, libc::SIGPIPE) == 0 {
            libc::sigtimedwait(&pipe, std::ptr::null_mut(), &std::mem::zeroed());
            libc::pthread_sigmask(libc::SIG_SETMASK, &old, std::ptr::null_mut());
        }
        result
    }
}
