//! `symra doctor` on this machine, alone and as a job of made-up hosts.

use std::process::Command;

use serde_json::Value;

use crate::built::{built, symra};
use crate::harness::run;

/// The findings of a run with `--json`, each as `hosts | check | subject | status | detail`.
#[derive(Debug)]
pub struct Findings(Vec<String>);

impl Findings {
    /// Asserts that every bad one has a remedy, and that the exit status tells of faults.
    pub fn of(doctor: &mut Command) -> Self {
        let output = run(doctor.arg("--json"));
        let report: Value = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output}"));
        let mut lines = Vec::new();
        for section in report["sections"].as_array().unwrap() {
            let hosts = Vec::from_iter(section["hosts"].as_array().unwrap().iter().map(|host| host.as_str().unwrap()));
            for finding in section["findings"].as_array().unwrap() {
                let fields = ["check", "subject", "status", "detail"].map(|field| finding[field].as_str().unwrap());
                assert_eq!(finding["remedy"].is_string(), ["warning", "fault"].contains(&fields[2]), "{finding}");
                lines.push(format!("{} | {}", hosts.join("+"), fields.join(" | ")));
            }
        }
        let findings = Self(lines);
        let faults = findings.with("| fault |").len();
        assert!(report["faults"] == faults && output.status.code() == Some((faults > 0).into()), "{output}");
        findings
    }

    pub fn with(&self, words: &str) -> Vec<&str> {
        self.0.iter().map(String::as_str).filter(|line| line.contains(words)).collect()
    }

    #[track_caller]
    pub fn has(&self, words: &str) -> &Self {
        assert_eq!(self.with(words).len(), 1, "{words:?} in {self:#?}");
        self
    }
}

#[test]
fn absent_hardware_is_no_fault_unless_it_is_asked_for() {
    let doctor = || {
        let mut doctor = symra("doctor");
        doctor.env("SYMRA_HOST", "a \"host\"").env("CUDA_VISIBLE_DEVICES", "");
        doctor
    };
    if std::fs::read_dir("/sys/class/infiniband").is_err() {
        let findings = Findings::of(&mut doctor());
        findings.has("a \"host\" | rdma | devices | absent").has("| path | to other hosts | ok | TCP, since");
        assert!(findings.has("within this host | ok | shared memory").with("| fault |").is_empty());
    }
    let mut forced = doctor();
    let text = run(forced.env("SYMRA_TRANSPORT", "verbs").env("SYMRA_VERBS_DEVICES", "no_such_device"));
    let says = |words| text.stdout.contains(words);
    assert!(text.status.code() == Some(1) && says("FAULT    path") && says("remedy: unset SYMRA_TRANSPORT"), "{text}");
    Findings::of(&mut forced).has("| path | to other hosts | fault | none: SYMRA_TRANSPORT is verbs, but");
    assert!(run(&mut symra("doctor --register-up-to 1x")).stderr.contains("expected a size"));
}

#[test]
fn as_a_job_every_host_is_examined_once_and_every_pair_is_tested() {
    for count in [1, 3, 4] {
        let script = format!("SYMRA_HOST=n$((SYMRA_PE % {count})) exec \"$0\" doctor \"$@\"");
        let findings = Findings::of(symra("run -n 5 sh -c").arg(script).arg(built("symra")));
        assert_eq!(
            [findings.with("| memlock |").len(), findings.with("| tcp |").len()],
            [count, count * (count - 1) / 2]
        );
        for (a, b) in (0..count).flat_map(|b| (0..b).map(move |a| (a, b))) {
            findings.has(&format!("n{a}+n{b} | tcp | between them | ok")).has(&format!("n{a}+n{b} | path |"));
        }
    }
}
