//! `symra run`: starts a program as several PEs, and leaves nothing running.
//!
//! It is two processes, so that either can be killed. The *front* is the one that the user sees: it
//! passes signals down a pipe. The *keeper* is the parent of the PEs, and ends them if that pipe closes.

mod children;
mod cores;
mod keeper;
pub mod mps;
mod output;
mod signals;

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, WaitOptions, waitpid};

use signals::Signals;

#[derive(clap::Args, Default)]
pub struct Args {
    /// The number of PEs
    #[arg(short, value_name = "N")]
    pub n_pes: usize,
    /// Let every PE use all cores, instead of an equal share
    #[arg(long)]
    pub no_bind: bool,
    /// Start no MPS server, even if PEs outnumber the GPUs
    #[arg(long)]
    pub no_mps: bool,
    /// Leave the other PEs running when one fails, and succeed if they outlive one that is killed
    #[arg(long)]
    pub keep_going: bool,
    /// Variables for the PEs, beyond those that they inherit
    #[arg(skip)]
    pub environment: Vec<(OsString, OsString)>,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    pub command: Vec<OsString>,
}

/// Returns the exit status. The process must not have other threads.
pub fn run(args: &Args) -> Result<u8> {
    ensure!((1..=symra::MAX_PES).contains(&args.n_pes), "a job has 1 to {} PEs, not {}", symra::MAX_PES, args.n_pes);
    symra::Settings::from_env()?;
    let signals = Signals::block()?;
    // Both processes remove it as they end.
    let mps_folder = mps::folder_if_needed(args)?;
    let inherited = children::adopt_orphans()?;
    let (from_front, mut to_keeper) = std::io::pipe()?;

    // SAFETY: there is only this thread.
    let keeper = match unsafe { libc::fork() } {
        -1 => return Err(symra::internal::of_tasks(std::io::Error::last_os_error())).context("cannot start the job"),
        0 => {
            drop(to_keeper);
            return keeper::keep(args, &signals, from_front, mps_folder.as_ref().map(|folder| folder.path()));
        }
        pid => Pid::from_raw(pid).expect("positive"),
    };
    drop(from_front);
    loop {
        let signal = signals.next()?;
        if signal.number != libc::SIGCHLD {
            let _ = to_keeper.write_all(&[signal.number as u8, signal.from_terminal.into()]);
        } else if let Some((_, status)) = waitpid(Some(keeper), WaitOptions::NOHANG)? {
            if status.signaled() {
                children::kill_all_but(&inherited);
            }
            return Ok(children::shell_status(status));
        }
    }
}
