//! Links over verbs, in guests that have Soft-RoCE. A boot takes seconds, so a test holds several jobs.
//!
//! A test starts itself again in each guest, where it starts its PEs as any other does.

mod conformance;
mod doctor;
mod fabric;
mod interference;
mod one_sided;
mod programs;
mod regions;

use std::cell::Cell;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use symra::{Path, Result, World};

use crate::built::built;
use crate::harness::{Job, Process, is_a_pe, run};

/// The longest test takes a minute, and several times that on a machine that is busy.
const LIMIT: Duration = Duration::from_secs(400);
/// Set only in a guest.
const FOLDER: &str = "SUITE_GUEST_FOLDER";

/// Runs `work` in each of one or two guests.
pub fn in_guests(guests: usize, work: impl FnOnce()) {
    prepared_in_guests(guests, |_| {}, work);
}

/// The same, after `prepare` has filled their [`folder`] on this machine, which is much faster.
fn prepared_in_guests(guests: usize, prepare: impl FnOnce(&std::path::Path), work: impl FnOnce()) {
    if is_in_guest() {
        return work();
    }
    let folder = tempfile::tempdir_in(built("")).unwrap();
    prepare(folder.path());
    let mut rig = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/with-softroce"));
    rig.args((guests == 2).then_some("--two")).arg(std::env::current_exe().unwrap());
    rig.args(["--exact", std::thread::current().name().unwrap(), "--include-ignored", "--nocapture"]);
    // Without CARGO, nothing is built on the emulated processor.
    rig.env(FOLDER, folder.path()).env("LIMIT_S", LIMIT.as_secs().to_string()).env_remove("CARGO").stdin(Stdio::null());
    let output = Process::spawn(&mut rig).wait(2 * LIMIT);
    assert!(output.status.success(), "{output}");
    print!("{}", output.stdout);
}

pub fn is_in_guest() -> bool {
    std::env::var_os(FOLDER).is_some()
}

fn folder() -> PathBuf {
    std::env::var_os(FOLDER).unwrap().into()
}

/// The number of this guest.
pub fn host() -> usize {
    std::env::var("HOST").unwrap().parse().unwrap()
}

/// Runs a script in this guest, with `$ME` as the last byte of its addresses, and gives its output.
fn sh(script: &str) -> String {
    let output = run(Command::new("bash").args(["-ec", script]).env("ME", (host() + 1).to_string()));
    assert!(output.status.success(), "{script}: {output}");
    output.stdout
}

/// The same between jobs, once both guests have come this far. Both then wait for each other again.
pub fn set_up(script: &str) {
    let step = next_number();
    if !is_a_pe() {
        sh(&format!("meet before{step}\n{script}\nmeet after{step}"));
    }
}

/// The same in both guests, since they take the same steps.
fn next_number() -> usize {
    thread_local!(static STEPS: Cell<usize> = const { Cell::new(0) });
    STEPS.replace(STEPS.get() + 1)
}

/// The variables of a PE in a job that has `each` PEs in either guest.
fn meeting(each: usize) -> impl Fn(usize, &mut Command) {
    let port = 7000 + next_number();
    move |index, command| {
        command.env_remove("SYMRA_TICKET").env("SYMRA_KEY", "the key of both guests");
        command.env("SYMRA_MEETING", format!("tcp://192.0.2.1:{port}")).env("SYMRA_MEETING_TIMEOUT", "40");
        command.env("SYMRA_N_PES", (2 * each).to_string()).env("SYMRA_PE", (host() * each + index).to_string());
    }
}

/// This guest's half of such a job.
fn across(each: usize) -> Job<'static> {
    Job::new(each).prepare(meeting(each))
}

/// Runs `work` on every PE of it, having asserted that those of the other guest are reached by verbs.
fn over_verbs(job: Job, work: impl FnOnce(&World) -> Result<()>) {
    job.run(|world| {
        for pe in world.pes() {
            let is_here = pe / (world.n_pes() / 2) == host();
            assert_eq!(world.path_to(pe)?, if is_here { Path::Mapped } else { Path::Verbs }, "to PE {pe}");
        }
        work(world)
    });
}

/// Makes `ulimit -l` hold for this thread, and for those that it starts.
fn drop_the_right_to_lock_memory() {
    let mut own = capabilities(None).unwrap();
    own.effective.remove(CapabilitySet::IPC_LOCK);
    set_capabilities(None, own).unwrap();
}

/// Bytes that differ from place to place, and from seed to seed.
pub fn pattern(seed: usize, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(seed as u64).fill(&mut bytes);
    bytes
}
