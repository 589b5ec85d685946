//! Names calls for Nsight Systems, and writes them to a timeline in the trace event format, which Perfetto opens.
//!
//! All PEs append to one file, as a JSON array that is never closed, which that format allows. So the timeline of a
//! job that hangs or is killed is whole but for its last moment, and shows the call that each PE is in.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, SystemTime};

use crate::error::{Doing, Result};
use crate::process::{Origin, lock, spawn_aside};

const WRITE_EVERY: Duration = Duration::from_millis(100);

/// All that a call looks at while nobody listens.
static IS_ON: AtomicBool = AtomicBool::new(false);
static TIMELINE: OnceLock<Timeline> = OnceLock::new();

struct Timeline {
    file: Mutex<File>,
    /// Whole lines. Those who add to it never wait for the file.
    unwritten: Mutex<Vec<u8>>,
    pe: AtomicUsize,
    origin: Origin,
}

/// Lasts for as long as a call does.
pub(crate) struct Span(bool);

/// The name is shown only if somebody listens.
#[inline(always)]
pub(crate) fn span(name: impl Display) -> Span {
    let is_on = IS_ON.load(Ordering::Relaxed);
    if is_on {
        begin(name);
    }
    Span(is_on)
}

impl Drop for Span {
    #[inline(always)]
    fn drop(&mut self) {
        if self.0 {
            end();
        }
    }
}

#[cold]
#[inline(never)]
fn begin(name: impl Display) {
    nvtx::range_push!("symra: {name}");
    record(format_args!(r#""ph":"B","name":"{name}""#));
}

#[cold]
fn end() {
    record(r#""ph":"E""#);
    nvtx::range_pop!();
}

/// A forked child has no thread that would write it.
fn timeline() -> Option<&'static Timeline> {
    TIMELINE.get().filter(|timeline| timeline.origin.is_here())
}

/// The names are all ours, and need no escapes.
fn record(fields: impl Display) {
    let Some(timeline) = timeline() else { return };
    thread_local!(static THREAD: i32 = rustix::thread::gettid().as_raw_nonzero().get());
    // The time of day, so that hosts line up.
    let (now, pe) = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), timeline.pe.load(Ordering::Relaxed));
    let (micros, nanos, thread) = (now.as_micros(), now.subsec_nanos() % 1000, THREAD.with(|id| *id));
    let _ = writeln!(lock(&timeline.unwritten), r#"{{{fields},"pid":{pe},"tid":{thread},"ts":{micros}.{nanos:03}}},"#);
}

/// Before the PEs meet, so that none empties the file after another has written to it. The first path holds.
pub(crate) fn open(path: Option<&Path>) -> Result<()> {
    if let Some(path) = path.filter(|_| TIMELINE.get().is_none()) {
        let file = File::create(path).and_then(|_| File::options().append(true).open(path));
        let file = file.doing(&format!("write SYMRA_TRACE={}", path.display()))?.into();
        if TIMELINE.set(Timeline { file, unwritten: Mutex::default(), pe: 0.into(), origin: Origin::here() }).is_ok() {
            let keep_writing = || loop {
                std::thread::sleep(WRITE_EVERY);
                write_out();
            };
            spawn_aside("symra-trace", keep_writing).doing("start a thread for the timeline")?;
            // SAFETY: a plain function.
            unsafe { libc::atexit(write_out) };
        }
    }
    Ok(())
}

/// Once they have met.
pub(crate) fn start(pe: usize) {
    TIMELINE.get().inspect(|timeline| timeline.pe.store(pe, Ordering::Relaxed));
    record(format_args!(r#""ph":"M","name":"process_name","args":{{"name":"PE {pe}"}}"#));
    // A profiler names its library there, and NVTX does nothing without one.
    IS_ON.store(TIMELINE.get().is_some() || std::env::var_os("NVTX_INJECTION64_PATH").is_some(), Ordering::Relaxed);
}

extern "C" fn write_out() {
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    let Some(timeline) = timeline() else { return };
    let file = &mut *lock(&timeline.file);
    let lines = std::mem::take(&mut *lock(&timeline.unwritten));
    if let Some(Err(error)) = (!lines.is_empty() && !HAS_FAILED.load(Ordering::Relaxed)).then(|| append(file, &lines)) {
        HAS_FAILED.store(true, Ordering::Relaxed);
        eprintln!("symra: the timeline of SYMRA_TRACE ends here: {error}");
    }
}

/// Under a lock, since appending is not atomic on a file system that hosts share.
fn append(file: &mut File, lines: &[u8]) -> io::Result<()> {
    file.lock()?;
    let opening: &[u8] = if file.metadata()?.len() == 0 { b"[\n" } else { b"" };
    file.write_all(opening).and_then(|()| file.write_all(lines)).and(file.unlock())
}
