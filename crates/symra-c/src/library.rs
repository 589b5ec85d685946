//! The library's state, from the first init to the last finalize.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int};
use std::sync::atomic::{AtomicI32, AtomicPtr, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use symra::{Error, Op, Result, Settings, Team, Ticket, World};

use crate::active_sets::ActiveSets;
use crate::call::Call;
use crate::contexts::TeamContext;
use crate::gpu::OpenGpu;
use crate::handles::Handles;
use crate::teams::SplitTeam;

/// `SHMEM_THREAD_*`. Threads can always make calls at once, except for collectives on one active set.
pub const SERIALIZED: c_int = 2;
pub const MULTIPLE: c_int = 3;

pub struct Library {
    pub gpu: OnceLock<OpenGpu>,
    pub contexts: Handles<TeamContext>,
    pub teams: Handles<SplitTeam>,
    pub active_sets: ActiveSets,
    pub shared: Team,
    pub world: World,
    pub debug: bool,
}

static LIBRARY: AtomicPtr<Library> = AtomicPtr::new(std::ptr::null_mut());
/// Inits that no finalize has matched yet.
static INITS: Mutex<usize> = Mutex::new(0);
pub static THREAD_LEVEL: AtomicI32 = AtomicI32::new(SERIALIZED);
/// This PE's number and the number of PEs, kept after finalize, since programs print them then.
pub static IDENTITY: OnceLock<(c_int, c_int)> = OnceLock::new();
/// Why the library has gone for good.
static END: OnceLock<End> = OnceLock::new();

enum End {
    JobEnds(c_int),
    Forked,
}

thread_local! {
    /// Whether this is the thread that ends the job, and so runs the exit handlers.
    static ENDS_JOB: Cell<bool> = const { Cell::new(false) };
}

/// Runs before `main`, and in the shared library before any other constructor.
#[used]
#[unsafe(link_section = ".init_array.00099")]
static AT_LOAD: extern "C" fn() = {
    extern "C" fn at_load() {
        // SAFETY: it is what OpenSHMEM promises a program.
        unsafe { symra::internal::share_globals() }
    }
    at_load
};

#[inline(always)]
pub fn current() -> Option<&'static Library> {
    // SAFETY: it lives until the last finalize, after which a program makes no more calls.
    unsafe { LIBRARY.load(Ordering::Acquire).as_ref() }
}

/// Ends a call that needs the library when there is none.
#[cold]
#[inline(never)]
pub fn missing(call: Call) -> ! {
    let status = match END.get() {
        // An exit handler or another thread has made a call that the other PEs will never answer.
        Some(End::JobEnds(status)) => *status,
        end => {
            call.say(match end {
                Some(_) => "called in a forked child, which is not a PE",
                None if IDENTITY.get().is_some() => "called after shmem_finalize",
                None => "called before shmem_init",
            });
            1
        }
    };
    exit_without_handlers(status)
}

/// `exit` may be running already, and must not run twice.
pub fn exit_without_handlers(status: c_int) -> ! {
    unsafe extern "C" {
        /// Flushes as `exit` does. `fflush(NULL)` would wait for a thread that is blocked in a read.
        fn fcloseall() -> c_int;
    }
    if matches!(END.get(), Some(End::JobEnds(_))) && !ENDS_JOB.get() {
        // Lets the exit handlers finish. Not for ever, since one of them may wait for this thread.
        std::thread::sleep(Duration::from_secs(3));
    }
    // SAFETY: always allowed.
    unsafe {
        fcloseall();
        libc::_exit(status)
    }
}

/// Whether exit handlers that clean up have nothing left to do.
pub fn is_over() -> bool {
    END.get().is_some()
}

/// This PE's number, for messages.
pub fn own_name() -> String {
    let given = || Settings::from_env().map_or("?".into(), |settings| settings.pe.unwrap_or(0).to_string());
    IDENTITY.get().map_or_else(given, |(me, _)| me.to_string())
}

fn inits() -> MutexGuard<'static, usize> {
    INITS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn init(call: Call, level: c_int) {
    try_init(call, level, Settings::from_env).unwrap_or_else(|error| call.abort(error));
}

/// # Safety
/// `provided` is null or valid.
pub unsafe fn init_thread(call: Call, requested: c_int, provided: *mut c_int) -> c_int {
    // SAFETY: the caller's promise.
    let provided = unsafe { call.output("provided", provided) };
    if !(0..=MULTIPLE).contains(&requested) {
        call.say(format_args!("requested: {requested} is no thread level"));
        return 1;
    }
    let outcome = try_init(call, requested, Settings::from_env).inspect_err(|error| call.say(error));
    provided.set(THREAD_LEVEL.load(Ordering::Relaxed));
    outcome.is_err().into()
}

/// # Safety
/// `ticket` is null, or has room for `size` bytes.
pub unsafe fn create_ticket(call: Call, ticket: *mut c_char, size: usize) -> c_int {
    let fits = |text: String| match text.len() < size && !ticket.is_null() {
        true => Ok(text + "\0"),
        false => Err(Error::Argument(format!("ticket: it needs room for {} bytes", text.len() + 1))),
    };
    let text = Ticket::across_hosts().and_then(|made| fits(made.to_string())).inspect_err(|error| call.say(error));
    // SAFETY: the caller's promise.
    text.map(|text| unsafe { ticket.copy_from(text.as_ptr().cast(), text.len()) }).is_err().into()
}

/// # Safety
/// `meeting` is null or a C string.
pub unsafe fn init_at(call: Call, meeting: *const c_char, pe: c_int, npes: c_int) -> c_int {
    // SAFETY: the caller's promise.
    let meeting = if meeting.is_null() { c"" } else { unsafe { CStr::from_ptr(meeting) } }.to_string_lossy();
    let number =
        |name, given: c_int| given.try_into().map_err(|_| Error::Argument(format!("{name}: {given} is negative")));
    let settings = || {
        let mut settings = Settings::from_env()?;
        (settings.pe, settings.n_pes) = (Some(number("pe", pe)?), Some(number("npes", npes)?));
        (settings.meeting, settings.ticket) =
            if meeting.contains(':') { (Some(meeting.parse()?), None) } else { (None, Some(meeting.parse()?)) };
        Ok(settings)
    };
    try_init(call, SERIALIZED, settings).inspect_err(|error| call.say(error)).is_err().into()
}

pub fn start_pes(call: Call) {
    if current().is_none() {
        init(call, SERIALIZED);
    }
}

fn try_init(call: Call, level: c_int, settings: impl FnOnce() -> Result<Settings>) -> Result<()> {
    if is_over() {
        missing(call);
    }
    let mut inits = inits();
    if *inits == 0 {
        LIBRARY.store(Box::into_raw(Box::new(open(&settings()?)?)), Ordering::Release);
        THREAD_LEVEL.store(SERIALIZED, Ordering::Relaxed);
        call.debug("joined the job");
    }
    *inits += 1;
    // The level decides which team serves an active set, so all PEs must have the same.
    THREAD_LEVEL.fetch_max(call.library().world.reduce_value(Op::Max, level)?, Ordering::Relaxed);
    Ok(())
}

fn open(settings: &Settings) -> Result<Library> {
    // Again, for a process that was forked before its first init.
    std::hint::black_box(&AT_LOAD)();
    let mut world = World::join(settings)?;
    world.finalize_on_exit();
    IDENTITY.get_or_init(|| {
        // SAFETY: a plain function.
        unsafe { libc::pthread_atfork(None, None, Some(in_forked_child)) };
        if world.my_pe() == 0 && settings.print_version.or(settings.print_info).is_some() {
            println!("symra {}, OpenSHMEM 1.6", env!("CARGO_PKG_VERSION"));
            settings.print_info.inspect(|()| print!("{}", Settings::help()));
        }
        (world.my_pe() as c_int, world.n_pes() as c_int)
    });
    let (shared, debug) = (world.host_team()?, settings.debug.is_some());
    Ok(Library {
        gpu: OnceLock::new(),
        contexts: Handles::new(),
        teams: Handles::new(),
        active_sets: ActiveSets::default(),
        shared,
        world,
        debug,
    })
}

extern "C" fn in_forked_child() {
    if !LIBRARY.swap(std::ptr::null_mut(), Ordering::Relaxed).is_null() {
        let _ = END.set(End::Forked);
    }
}

pub fn finalize(call: Call) {
    // One too many is harmless, and common in exit handlers.
    if is_over() || current().is_none() && IDENTITY.get().is_some() {
        return;
    }
    let (library, mut inits) = (call.library(), inits());
    *inits -= 1;
    let last = *inits == 0;
    if last {
        call.debug("leaving the job");
    }
    let finished = if last { crate::gpu::finish(library) } else { Ok(()) };
    if let Err(error) =
        finished.and_then(|()| if last { library.world.meet_to_finalize() } else { library.world.barrier() })
    {
        drop(inits);
        call.abort(error);
    }
    if last {
        // SAFETY: made by `try_init`, and no other call is under way.
        drop(unsafe { Box::from_raw(LIBRARY.swap(std::ptr::null_mut(), Ordering::AcqRel)) });
    }
}

pub fn global_exit(status: c_int) -> ! {
    if END.set(End::JobEnds(status)).is_err() {
        exit_without_handlers(status);
    }
    ENDS_JOB.set(true);
    // SAFETY: it is never freed now.
    match unsafe { LIBRARY.swap(std::ptr::null_mut(), Ordering::AcqRel).as_ref() } {
        Some(library) => library.world.end_job(status),
        None => std::process::exit(status),
    }
}
