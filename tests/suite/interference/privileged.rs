//! The verdict over TCP, between two network namespaces.

use std::process::Command;

use super::bench;
use super::verdict::ShapedLink;
use crate::built::symra;
use crate::harness::{DEADLINE, Process, run};
use crate::links::privileged::Hosts;

#[test]
#[ignore = "needs root"]
fn the_verdict_flips_behind_an_htb() {
    let (hosts, state) = (Hosts::two(), tempfile::tempdir().unwrap());
    let succeeds = |command: &mut Command| {
        let output = run(hosts.place(0, command));
        assert!(output.status.success(), "{command:?}: {output}");
    };
    for shaper in [
        "qdisc add dev cable root handle 1: htb default 1",
        "class add dev cable parent 1: classid 1:1 htb rate 20mbit",
    ] {
        succeeds(Command::new("tc").args(shaper.split(' ')));
    }
    let on_both = |args: &str| {
        let start = |rank| {
            let mut command = bench(&format!("{args} rank{rank}"));
            Process::spawn(hosts.place(rank, command.env("NODE0", "192.0.2.1").env("NODE1", "192.0.2.2")))
        };
        let [first, second] = [0, 1].map(start).map(|rank| rank.wait(DEADLINE));
        assert_eq!(first.status, second.status, "{first}{second}");
        first
    };
    let qos =
        |command: &str| succeeds(symra(&format!("qos {command} --interface cable --state-dir")).arg(state.path()));
    ShapedLink { megabits: 20.0, seconds: 0.2, path: "symra by TCP", bench: &on_both, qos: &qos }
        .assert_that_the_verdict_flips();
}
