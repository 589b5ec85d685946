//! The parent of the PEs: starts them, hears how they end, and unless told to keep going ends the rest once one has failed.

use std::collections::HashMap;
use std::io::{ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, WaitStatus, getpid, getppid, getrlimit,
    kill_process, set_parent_process_death_signal, setpgid, setrlimit, wait, waitid,
};
use symra::internal::{of_descriptors, of_tasks};

use super::mps::Mps;
use super::output::{Forwarding, Output};
use super::signals::Signals;
use super::{Args, children, cores};

/// After a failure the others get time to notice it, so that their kernels end and they can say why.
const ENDING: [(Duration, Signal); 2] =
    [(Duration::from_secs(1), Signal::TERM), (Duration::from_secs(3), Signal::KILL)];
/// For helpers of the PEs, such as a `tee`, to finish their work.
const LINGER: Duration = Duration::from_millis(500);

pub fn keep(args: &Args, signals: &Signals, front: PipeReader, mps_folder: Option<&Path>) -> Result<u8> {
    children::adopt_orphans()?;
    allow_files(args.n_pes);
    let mps = mps_folder.and_then(|folder| Mps::start(folder, signals));
    let mut output = Output::default();
    let words = Some(output.own_words().map_err(of_descriptors)?);
    let mut job = Job {
        running: HashMap::new(),
        keeps_going: args.keep_going,
        status: None,
        killed: None,
        unannounced: None,
        any_succeeded: false,
        ending: Vec::new(),
        front: Some(front),
        words,
        signals,
    };
    let started = job.start(args, mps.as_ref(), &mut output);
    // Out of the PEs' group, so that it can clean up even after a signal to all of them.
    let _ = setpgid(None, None);
    let outcome = started
        .and_then(|()| output.forward().map_err(of_tasks).context("cannot forward the job's output"))
        .and_then(|forwarding| {
            while !job.running.is_empty() && job.front.is_some() {
                job.next_event(None)?;
            }
            Ok(forwarding)
        });
    job.signal_all(Signal::KILL);
    drop(mps);
    if job.running.is_empty() {
        children::linger(LINGER);
    }
    children::kill_all_but(&[]);

    // Whoever reads our output may be slow, but must not keep us from being stopped.
    let forwarding = outcome?;
    job.words = None;
    while job.front.is_some() && !job.next_event(Some(&forwarding))? {}
    let lost_output = job.front.is_some() && !forwarding.finish();
    Ok(job.status.or(job.killed.filter(|_| !job.any_succeeded)).unwrap_or(lost_output.into()))
}

struct Job<'a> {
    running: HashMap<Pid, usize>,
    keeps_going: bool,
    /// Of the first failure.
    status: Option<u8>,
    /// If it keeps going, that of the first PE that was killed, which counts only if none succeeds.
    killed: Option<u8>,
    unannounced: Option<(usize, WaitStatus)>,
    any_succeeded: bool,
    /// Signals still to be sent, the next one last.
    ending: Vec<(Instant, Signal)>,
    /// `None` once nobody waits for us.
    front: Option<PipeReader>,
    words: Option<PipeWriter>,
    signals: &'a Signals,
}

impl Job<'_> {
    fn start(&mut self, args: &Args, mps: Option<&Mps>, output: &mut Output) -> Result<()> {
        let ticket = symra::Ticket::new()?.to_string();
        let shares = cores::shares(args.n_pes).filter(|_| !args.no_bind);
        for pe in 0..args.n_pes {
            let mut command = child_command(&args.command[0], self.signals);
            command
                .args(&args.command[1..])
                .envs(args.environment.clone())
                .envs(mps.iter().flat_map(|mps| mps.environment()));
            command
                .env("SYMRA_N_PES", args.n_pes.to_string())
                .env("SYMRA_PE", pe.to_string())
                .env("SYMRA_TICKET", &ticket);
            if pe > 0 {
                command.stdin(Stdio::null());
            }
            if args.n_pes > 1 {
                output
                    .capture(pe, &mut command)
                    .map_err(of_descriptors)
                    .with_context(|| format!("cannot start PE {pe}"))?;
            }
            if let Some(share) = shares.as_ref().map(|shares| shares[pe]) {
                // SAFETY: one system call.
                unsafe { command.pre_exec(move || Ok(rustix::thread::sched_setaffinity(None, &share)?)) };
            }
            match command.spawn().map_err(of_tasks) {
                Ok(child) => self.running.insert(Pid::from_child(&child), pe),
                Err(error) => {
                    eprintln!("symra: cannot start {}: {error}{}", args.command[0].display(), hint(args));
                    self.status = Some(if error.kind() == ErrorKind::NotFound { 127 } else { 126 });
                    self.signal_all(Signal::KILL);
                    break;
                }
            };
        }
        Ok(())
    }

    /// Handles what happens next. Returns whether the output has all been forwarded.
    fn next_event(&mut self, forwarding: Option<&Forwarding>) -> Result<bool> {
        let front = self.front.as_ref().expect("the callers check");
        let mut sources = vec![PollFd::new(self.signals, PollFlags::IN), PollFd::new(front, PollFlags::IN)];
        sources.extend(forwarding.map(|forwarding| PollFd::new(&forwarding.done, PollFlags::IN)));
        let timeout =
            self.ending.last().and_then(|(when, _)| when.saturating_duration_since(Instant::now()).try_into().ok());
        rustix::io::retry_on_intr(|| poll(&mut sources, timeout.as_ref()))?;
        let ready: Vec<bool> = sources.iter().map(|source| !source.revents().is_empty()).collect();

        // Signals count only if they come through the front, since one sent by name reaches us both.
        if ready[0] && self.signals.next()?.number == libc::SIGCHLD {
            self.reap();
        }
        if ready[1] {
            self.hear_front();
        }
        if let Some((_, signal)) = self.ending.pop_if(|(when, _)| *when <= Instant::now()) {
            self.announce();
            self.signal_all(signal);
        }
        Ok(ready.get(2) == Some(&true))
    }

    fn hear_front(&mut self) {
        let mut message = [0; 2];
        if self.front.as_ref().is_none_or(|mut front| front.read_exact(&mut message).is_err()) {
            self.front = None;
        } else if self.running.is_empty() {
            self.status.get_or_insert(128 + message[0]);
            self.front = None;
        } else if let ([_, 0], Some(signal)) = (message, Signal::from_named_raw(message[0].into())) {
            self.signal_all(signal);
        }
    }

    fn reap(&mut self) {
        // The other PEs can read how one has ended only until it is reaped.
        let ended = waitid(WaitId::All, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT);
        if self.status.is_none() && ended.is_ok_and(|ended| ended.is_some_and(|it| it.exit_status() != Some(0))) {
            std::thread::sleep(Duration::from_millis(20));
        }
        while let Ok(Some((pid, status))) = wait(WaitOptions::NOHANG) {
            let Some(pe) = self.running.remove(&pid) else { continue };
            if status.exit_status() != Some(0) && self.keeps_going {
                let first = if status.signaled() { &mut self.killed } else { &mut self.status };
                first.get_or_insert(children::shell_status(status));
                self.unannounced = Some((pe, status));
                self.announce();
            } else if status.exit_status() != Some(0) && self.status.is_none() {
                self.status = Some(children::shell_status(status));
                self.ending = ENDING.iter().rev().map(|&(delay, signal)| (Instant::now() + delay, signal)).collect();
                self.unannounced = Some((pe, status));
            }
            self.any_succeeded |= status.exit_status() == Some(0);
            if self.any_succeeded || status.exit_status() != self.status.map(i32::from) {
                self.announce();
            }
        }
    }

    /// Names the first failure. That is put off while all PEs may still exit with one status, as they do
    /// after a global exit, when the first to be seen is no more to blame than any other.
    fn announce(&mut self) {
        let failure = self.unannounced.take().and_then(|(pe, status)| Some((pe, describe(status)?)));
        if let Some((words, (pe, how))) = self.words.as_mut().zip(failure) {
            let _ = words.write_all(format!("symra: PE {pe} {how}\n").as_bytes());
        }
    }

    fn signal_all(&self, signal: Signal) {
        self.running.keys().for_each(|&pid| _ = kill_process(pid, signal));
    }
}

/// A command whose process gets the user's signal mask, and is killed if the keeper is.
pub fn child_command(program: impl AsRef<std::ffi::OsStr>, signals: &Signals) -> Command {
    let (mut command, restore_mask, keeper) = (Command::new(program), signals.restorer(), getpid());
    let prepare = move || {
        restore_mask();
        set_parent_process_death_signal(Some(Signal::KILL))?;
        if getppid() == Some(keeper) { Ok(()) } else { Err(ErrorKind::BrokenPipe.into()) }
    };
    // SAFETY: only system calls.
    unsafe { command.pre_exec(prepare) };
    command
}

fn describe(status: WaitStatus) -> Option<String> {
    Some(match status.terminating_signal() {
        // As in a shell, these two are what the user asked for.
        Some(libc::SIGINT | libc::SIGPIPE) => return None,
        Some(signal) => {
            // SAFETY: it returns a string that stays valid until this thread's next call.
            let name = unsafe { std::ffi::CStr::from_ptr(libc::strsignal(signal)) };
            format!("was killed by signal {signal} ({})", name.to_string_lossy())
        }
        None => format!("exited with status {}", children::shell_status(status)),
    })
}

fn hint(args: &Args) -> String {
    let program = Path::new(&args.command[0]);
    let only_here = program.components().count() == 1 && program.is_file();
    if only_here { format!(" (write ./{} for the file in this folder)", program.display()) } else { String::new() }
}

/// The keeper and each PE hold about two descriptors for every PE.
fn allow_files(n_pes: usize) {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = (3 * n_pes as u64 + 256).min(maximum.unwrap_or(u64::MAX));
    if current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    }
}
