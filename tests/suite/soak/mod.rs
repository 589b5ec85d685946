//! Kills, stops or cuts off random PEs at random moments. `cargo xtask soak` runs it at length.
//!
//! No job may hang, move a wrong byte, lose a PE that nothing befell, or leave a process or a socket behind.

mod fault;
mod privileged;
mod verbs;
mod work;

use std::collections::BTreeMap;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::SystemTime;

use fault::{Cable, Kind, Kind::*, Plan};
use symra::{Error, Path, Result};

use crate::harness::{Job, Output, report};
use crate::launcher::marked;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

/// Has a PE say when something happened.
fn stamp(event: &str) {
    println!("{event} {}", SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis());
}

/// The milliseconds from a job's only fault until the last survivor had its error, and its new team.
type Delays = Option<[u64; 2]>;

fn delays(plan: &Plan, outputs: &[Output]) -> Delays {
    let time =
        |pe: usize, event| outputs[pe].stdout.lines().find_map(|line| line.strip_prefix(event)?.parse::<u64>().ok());
    let start =
        (plan.faults.len() == 1 && outputs.len() == plan.n_pes).then(|| time(plan.faults[0].pe, "fault "))??;
    let last = |event| Some(plan.survivors().into_iter().map(|pe| time(pe, event)).max()?? - start);
    Some([last("error ")?, last("recovery ")?])
}

/// Runs jobs until they have had `SUITE_FAULTS` faults, or else `faults`.
fn soak(faults: u64, kinds: &[Kind], slowness: u32, mut job: impl FnMut(&Plan) -> Delays) {
    let mut times: BTreeMap<Kind, Vec<[u64; 2]>> = BTreeMap::new();
    let (mut seeds, mut counts) = (fastrand::Rng::with_seed(setting("SUITE_SEED").unwrap_or(1)), BTreeMap::new());
    while counts.values().sum::<u64>() < setting("SUITE_FAULTS").unwrap_or(faults) {
        // The first jobs have one kind each, so that a short run has all.
        let unseen = kinds.iter().find(|kind| !counts.contains_key(*kind)).map(std::slice::from_ref);
        let plan = Plan::new(seeds.u64(..), unseen.unwrap_or(kinds), slowness);
        job(&plan).into_iter().for_each(|delays| times.entry(plan.faults[0].kind).or_default().push(delays));
        plan.faults.iter().for_each(|fault| *counts.entry(fault.kind).or_insert(0) += 1);
    }
    let told = times.iter().map(|(kind, times)| {
        let [errors, recoveries] = [0, 1].map(|event| {
            let mut times = Vec::from_iter(times.iter().map(|delays| delays[event]));
            times.sort();
            format!("{} to {} ms, median {}", times[0], times[times.len() - 1], times[times.len() / 2])
        });
        format!("; {kind:?}: error after {errors}, new team after {recoveries}")
    });
    println!("survived: {counts:?}{}", String::from_iter(told));
}

/// Runs these PEs of a plan's job, of which the first fault's reaches the others by `path`.
fn run_pes(plan: &Plan, pes: &[usize], (path, cable): (Path, Cable), place: impl Fn(usize, &mut Command)) -> Delays {
    let mut found = None;
    let mark = format!("soak-{}-{path:?}-{}", std::process::id(), plan.seed);
    let prepare = |index: usize, command: &mut Command| {
        command.env("SYMRA_PE", pes[index].to_string()).env("SYMRA_N_PES", plan.n_pes.to_string());
        place(pes[index], command.env("SUITE_MARK", &mark));
    };
    let as_a_pe = |index: usize| -> Result<()> {
        let (world, apart) = (symra::init()?, plan.faults[0].pe);
        assert!(pes[index] == apart || world.path_to(apart)? == path);
        match work::work(&world, plan, cable) {
            Err(Error::CutOff(_)) if plan.befalls(pes[index]).is_some_and(|fault| fault.kind == Cut) => return Ok(()),
            left => assert_eq!(left?, plan.survivors()),
        }
        world.finalize()
    };
    let ended_as_planned = |(&pe, output): (&usize, &Output)| match plan.befalls(pe) {
        Some(fault) if fault.kind == Kill => output.status.signal() == Some(libc::SIGKILL),
        _ => output.status.success(),
    };
    Job::new(pes.len()).prepare(prepare).outputs(as_a_pe, |outputs| {
        assert!(pes.iter().zip(outputs).all(ended_as_planned), "{plan:?}, PEs {pes:?}: {}", report(outputs));
        assert_eq!(marked(&mark), [], "{plan:?}");
        found = delays(plan, outputs);
    });
    found
}
