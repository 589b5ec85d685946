//! The tests of every transport again, in a guest whose PEs reach each other through its one NIC.

use std::process::Command;

use super::{LIMIT, in_guests};
use crate::harness::Process;

/// Runs the tests whose names hold one of `names`. The harness asserts the paths of each job.
fn pass_under(layout: &str, names: &[&str]) {
    in_guests(1, || {
        let mut suite = Command::new(std::env::current_exe().unwrap());
        suite.env("SUITE_LAYOUT", layout).args(["--test-threads=1", "--skip=gpu::"]).args(names);
        let output = Process::spawn(&mut suite).wait(LIMIT);
        assert!(output.status.success() && names.iter().all(|name| output.stdout.contains(name)), "{output}");
    });
}

#[test]
#[ignore = "needs root"]
fn transfers_deadlocks_and_exclusion_are_the_same_over_verbs() {
    pass_under("verbs", &["transfers::", "hangs::a_deadlock_is", "recovery::a_pe_that_was_only_cut_off"]);
}

#[test]
#[ignore = "needs root"]
fn atomics_and_collectives_are_the_same_over_verbs_beside_shared_memory() {
    let collectives =
        ["collectives::no_payload", "collectives::arrays_vectors", "collectives::half_floats", "teams::a_team_meets"];
    pass_under("mixed", &[&["atomics::"], &collectives[..]].concat());
}
