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

use fault::{Kind, Kind::*, Plan};
use symra::{Error, Path, Result};

use crate::harness::{Job, Output, report};
use crate::launcher::marked;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

/// Runs jobs until they have had `SUITE_FAULTS` faults, or else `faults`.
fn soak(faults: u64, kinds: &[Kind], slowness: u32, mut job: impl FnMut(&Plan)) {
    let (mut seeds, mut counts) = (fastrand::Rng::with_seed(setting("SUITE_SEED").unwrap_or(1)), BTreeMap::new());
    while counts.values().sum::<u64>() < setting("SUITE_FAULTS").unwrap_or(faults) {
        // The first jobs have one kind each, so that a short run has all.
        let unseen = kinds.iter().find(|kind| !counts.contains_key(*kind)).map(std::slice::from_ref);
        let plan = Plan::new(seeds.u64(..), unseen.unwrap_or(kinds), slowness);
        job(&plan);
        plan.faults.iter().for_each(|fault| *counts.entry(fault.kind).or_insert(0) += 1);
    }
    println!("survived: {counts:?}");
}

/// Runs these PEs of a plan's job, of which the first fault's reaches the others by `path`.
fn run_pes(plan: &Plan, pes: &[usize], (path, interface): (Path, &'static str), place: impl Fn(usize, &mut Command)) {
    let mark = format!("soak-{}-{}", std::process::id(), plan.seed);
    let prepare = |index: usize, command: &mut Command| {
        command.env("SYMRA_PE", pes[index].to_string()).env("SYMRA_N_PES", plan.n_pes.to_string());
        place(pes[index], command.env("SUITE_MARK", &mark));
    };
    let as_a_pe = |index: usize| -> Result<()> {
        let (world, apart) = (symra::init()?, plan.faults[0].pe);
        assert!(pes[index] == apart || world.path_to(apart)? == path);
        match work::work(&world, plan, interface) {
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
    });
}
