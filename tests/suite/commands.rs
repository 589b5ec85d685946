//! `symra demo`, `symra bench`, and what the manual shows.

use crate::built::{built, symra};
use crate::harness::run;
use crate::layout::Layout;

pub fn every_demo_mode_passes(n_pes: usize, memory: &str) {
    let bases = ["sync_all", "barrier_all", "sync_team", "barrier_team"];
    let modes = bases.into_iter().flat_map(|base| [format!("sync --mode {base}"), format!("sync --mode {base}_buf")]);
    for demo in modes.chain(["graph".into()]) {
        let mut launcher = symra(&format!("run -n {n_pes}"));
        Layout::of_run().start_through(&mut launcher);
        assert_passes(launcher.arg(built("symra")).arg("demo").args(demo.split(' ')).args(["--memory", memory]), n_pes);
    }
}

fn assert_demo_passes(args: &str, n_pes: usize) {
    assert_passes(&mut symra(args), n_pes);
}

pub fn assert_passes(demo: &mut std::process::Command, n_pes: usize) {
    let output = run(demo);
    let mut lines: Vec<&str> = output.stdout.lines().collect();
    lines.sort_by_key(|line| (line.len(), *line));
    let expected: Vec<String> = (0..n_pes).map(|pe| format!("[PASS] check success, pe={pe}")).collect();
    assert!(output.status.success() && lines == expected && output.stderr.is_empty(), "{demo:?}: {output}");
}

/// Runs the benchmark, and returns the operation and size of each row.
pub fn bench_rows(args: &str) -> Vec<(String, u64)> {
    let output = run(&mut symra(&format!("bench ops --json {args}")));
    assert!(output.status.success(), "{output}");
    let report: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    let row = |row: &serde_json::Value| {
        let fields = if row["floor"].is_null() { &["micros"][..] } else { &["micros", "floor_micros", "ratio"] };
        assert!(fields.iter().all(|field| row[field].as_f64().unwrap() > 0.0), "{row}");
        (row["operation"].as_str().unwrap().to_owned(), row["bytes"].as_u64().unwrap())
    };
    report["rows"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn every_demo_mode_passes_on_host_memory() {
    [1, 2, 3, 4, 16].into_iter().for_each(|n_pes| every_demo_mode_passes(n_pes, "host"));
}

#[test]
fn the_demo_has_four_pes_unless_a_launcher_says_otherwise() {
    assert_demo_passes("demo sync", 4);
    assert_demo_passes("demo sync --mode Barrier_Team --memory HOST", 4);
    assert_demo_passes(&format!("run -n 3 {} demo sync", built("symra").display()), 3);
}

#[test]
fn the_benchmark_checks_and_times_every_operation() {
    let rows = bench_rows("--quick --sizes 1001 --offset 3");
    let of_numbers = ["get_strided", "broadcast", "all_to_all_varying", "all_reduce_bf16", "scan"].map(|it| (it, 1004));
    let others = [("put", 1001), ("alloc_among_many", 256), ("threads_sync", 8), ("register+export", 4096)];
    for (operation, bytes) in of_numbers.into_iter().chain(others) {
        assert!(rows.contains(&(operation.into(), bytes)), "{operation} is not in {rows:?}");
    }
    assert_eq!(bench_rows("-n 5 --teams 2 --offset 1 --quick --only all_,sync --sizes 600").len(), 8);
    assert_eq!(bench_rows("-n 3 --private --only scan --sizes 8,1.5k"), [("scan".into(), 8), ("scan".into(), 1536)]);
}

#[test]
fn the_benchmark_runs_over_links() {
    let output = run(symra("bench ops --json --sizes 100 --only put,lock,all_reduce").env("SYMRA_TRANSPORT", " TCP"));
    let report: serde_json::Value = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output}"));
    assert!(report["path"] == "TCP" && report["rows"].as_array().unwrap().len() == 9, "{report}");
}

#[test]
fn bad_arguments_and_settings_are_named() {
    let cases = [
        ("demo sync -n 0", ("", ""), "1 to 16384 PEs, not 0"),
        ("demo sync --mode fence", ("", ""), "barrier_team_buf"),
        ("demo sync", ("SYMRA_HEAP_LIMIT", "much"), "SYMRA_HEAP_LIMIT=\"much\" is not valid"),
        ("demo sync", ("SYMRA_PE", "1"), "go together"),
        ("demo sync -n 16", ("SYMRA_HEAP_LIMIT", "2M"), "cannot allocate 4.0 MiB"),
        ("demo sync --memory gpu", ("CUDA_VISIBLE_DEVICES", ""), "symra: PE 1: "),
        ("bench ops -n 1", ("", ""), "at least 2 PEs"),
        ("bench ops -n 3 --teams 2", ("", ""), "3 PEs do not make 2 teams"),
        ("bench ops --sizes 1x", ("", ""), "expected a size"),
        ("bench ops --sizes 8 --only nothing", ("", ""), "starts with nothing"),
    ];
    for (args, (name, value), message) in cases {
        let output = run(symra(args).envs((!name.is_empty()).then_some((name, value))));
        assert!(matches!(output.status.code(), Some(1 | 2)) && output.stderr.contains(message), "{args}: {output}");
    }
}
