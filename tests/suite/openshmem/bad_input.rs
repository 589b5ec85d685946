//! Calls that the specification leaves undefined. Those that return a failure are tested with their routines.

use super::{Folder, is_refusal, succeeds};
use crate::harness::run;

#[test]
fn a_bad_call_ends_the_job_with_a_line_that_names_routine_pe_and_argument() {
    let folder = Folder::new();
    folder.compile("cc bad_input.c -o bad_input");
    let cases = succeeds(&mut folder.command(folder.path("bad_input"), ""));
    assert!(cases.lines().count() > 100, "{cases}");
    let fault = |(number, case): (usize, &str)| {
        let (who, beginning) = case.split_once(' ').unwrap();
        let output = run(&mut folder.job(2, &format!("./bad_input {number}")));
        let pes: &[usize] = if who == "one" { &[1] } else { &[0, 1] };
        (!is_refusal(&output, pes, beginning)).then(|| format!("\n--- {number}, {case}: {output}"))
    };
    let faults: String = cases.lines().enumerate().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults}");
}
