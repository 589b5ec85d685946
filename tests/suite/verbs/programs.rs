//! The demo and the C programs between two guests.

use std::process::Command;
use std::time::Duration;

use super::{folder, host, in_guests, meeting, prepared_in_guests};
use crate::built::symra;
use crate::harness::{Process, all_passed, report, run};

/// Runs a program as `each` PEs in either guest, and passes if each ends with `last_words` and has no complaint.
fn passes(each: usize, program: impl Fn() -> Command, last_words: impl Fn(usize) -> String) {
    let meeting = meeting(each);
    let start = |index| {
        let mut command = program();
        meeting(index, &mut command);
        Process::spawn(&mut command)
    };
    let pes = Vec::from_iter((0..each).map(start));
    let pes = Vec::from_iter(pes.into_iter().map(|pe| pe.wait(Duration::from_secs(120))));
    all_passed(&pes);
    for (index, pe) in pes.iter().enumerate() {
        // TCP beside a device would have been explained on standard error.
        let passed = pe.stdout.ends_with(&last_words(host() * each + index)) && pe.stderr.is_empty();
        assert!(passed, "{:?}: {}", program(), report(&pes));
    }
}

#[test]
#[ignore = "needs root"]
fn every_mode_of_the_demo_passes_between_two_hosts_and_with_sixteen_pes() {
    let demo = |each, mode: &str| {
        let arguments = format!("demo sync --mode {mode}");
        passes(each, || symra(&arguments), |pe| format!("[PASS] check success, pe={pe}\n"));
    };
    in_guests(2, || {
        for mode in ["sync_all", "barrier_all", "sync_team", "barrier_team"] {
            demo(2, mode);
            demo(2, &format!("{mode}_buf"));
        }
        demo(8, "barrier_team");
    });
}

#[test]
#[ignore = "needs root"]
fn the_c_programs_pass_between_two_hosts() {
    const PROGRAMS: [&str; 7] = ["transfers", "atomics", "waits", "collectives", "reductions", "globals", "children"];
    let compile = |folder: &std::path::Path| {
        for name in PROGRAMS {
            let source = format!("{}/c/{name}.c", env!("CARGO_MANIFEST_DIR"));
            let output = run(symra("cc -pthread -DWITH_CTX -o").arg(folder.join(name)).arg(source));
            assert!(output.status.success(), "{output}");
        }
    };
    prepared_in_guests(2, compile, || {
        for name in PROGRAMS {
            passes(1, || Command::new(folder().join(name)), |_| "passed\n".into());
        }
    });
}
