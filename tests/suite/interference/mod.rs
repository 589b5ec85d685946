//! `symra bench interference` and `symra bench qos`.

mod privileged;
pub mod verdict;

use std::process::Command;

use serde_json::Value;

use crate::built::symra;
use crate::harness::{DEADLINE, Output, Process, run};

/// `symra bench`, with none of the variables that its user may have set.
pub fn bench(args: &str) -> Command {
    let mut command = symra(&format!("bench {args}"));
    let is_ours = |name: &String| ["BENCH_", "NCCL_", "NODE0", "NODE1"].iter().any(|start| name.starts_with(start));
    std::env::vars().map(|variable| variable.0).filter(is_ours).for_each(|name| _ = command.env_remove(name));
    command
}

#[track_caller]
pub fn json(output: &Output) -> Value {
    serde_json::from_str(&output.stdout).unwrap_or_else(|error| panic!("{error}: {output}"))
}

/// Asserts that all five phases have figures that fit together, and returns the report.
#[track_caller]
pub fn five_phases(output: &Output) -> Value {
    let report = json(output);
    let rows = report["rows"].as_array().unwrap();
    let names = rows.iter().map(|row| (row["traffic"].as_str().unwrap(), row["beside"].as_str()));
    let (down, up) = ("D2H copy", "H2D copy");
    let together = [down, up].into_iter().flat_map(|copy| [("flow", Some(copy)), (copy, Some("flow"))]);
    assert!(names.eq([(down, None), (up, None), ("flow", None)].into_iter().chain(together)), "{output}");
    for row in rows {
        let number = |group: &str, name: &str| row[group][name].as_f64().unwrap_or_else(|| panic!("{name} of {row}"));
        assert!(0.0 < number("gib_per_s", "min") && number("gib_per_s", "min") <= number("gib_per_s", "max"), "{row}");
        if row["beside"].is_null() {
            assert!(
                0.0 < number("latency_us", "p50") && number("latency_us", "p50") <= number("latency_us", "p99"),
                "{row}"
            );
        } else {
            assert_eq!(row["interference"], number("ratio", "median") < 0.95, "{row}");
        }
    }
    report
}

pub fn warns(report: &Value, words: &str) -> bool {
    report["warnings"].as_array().unwrap().iter().any(|warning| warning.as_str().unwrap().contains(words))
}

/// Starts rank0 and rank1 on loopback, each after `prepare` has seen it.
pub fn start_by_hand(args: &str, prepare: impl Fn(usize, &mut Command)) -> [Process; 2] {
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    [0, 1].map(|rank| {
        let mut command = bench(&format!("{args} rank{rank} --port {port}"));
        command.env("NODE0", "127.0.0.1").env("NODE1", "127.0.0.1").env("SYMRA_ENDPOINT_ADDRESS", "127.0.0.1");
        prepare(rank, command.env("SYMRA_KEY", "a key for this test alone"));
        Process::spawn(&mut command)
    })
}

fn by_hand(args: &str, prepare: impl Fn(usize, &mut Command)) -> [Output; 2] {
    start_by_hand(args, prepare).map(|rank| rank.wait(DEADLINE))
}

#[test]
fn the_defaults_run_without_a_gpu_or_say_what_to_pass() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = bench("interference --seconds 0.01 --repeats 2 --samples 3 --progress --plot Plot.SVG");
    let output = run(command.env("CUDA_VISIBLE_DEVICES", "").current_dir(&folder));
    let row = output.stdout.lines().find(|line| line.starts_with("H2D copy beside flow"));
    assert!(output.status.success() && row.is_some_and(|row| row.contains(" 4194304 ")), "{output}");
    assert!(output.stderr.contains("[17/17] H2D copy beside the flow"), "{output}");
    let plot = std::fs::read_to_string(folder.path().join("Plot.SVG")).unwrap();
    assert!(
        plot.starts_with("<svg") && plot.matches("% of solo").count() == 4 && plot.contains("flow alone"),
        "{plot}"
    );

    let output = run(bench("qos").env("CUDA_VISIBLE_DEVICES", ""));
    assert!(output.status.code() == Some(1) && output.stderr.contains("pass `--copy remote --flow symra`"), "{output}");
}

#[test]
fn ranks_that_are_started_by_hand_follow_the_variables() {
    let variables = [
        ("SYMRA_TRANSPORT", "tcp"),
        ("BENCH_BUF_KB", " 4\r\n"),
        ("BENCH_BUF_GB", "1"),
        ("BENCH_P2P_BUF_GB", "0.001953125"),
        ("BENCH_GDR_ITERS", "70"),
        ("BENCH_GDR_WARMUP", "0"),
        ("BENCH_NCCL_ITERS", "3"),
        ("BENCH_GDR_IB_TC", "32"),
        ("BENCH_QOS_MIN_NCCL_RATIO", "0.0001"),
    ];
    let args = "qos --copy Remote --flow symra --memory host --repeats 1 --samples 4 --seconds 10 --json";
    let [first, second] = by_hand(args, |_, command| _ = command.envs(variables));
    assert!(first.status.success() && second.status.success() && second.stdout.is_empty(), "{first}{second}");
    let report = five_phases(&first);
    let shape = |row: &Value| {
        [&row["bytes"], &row["iters"]["median"], &row["latency_us"]["samples"]].map(|it| it.as_f64().unwrap())
    };
    assert_eq!([0, 2].map(|row| shape(&report["rows"][row])), [[4096.0, 70.0, 4.0], [2097152.0, 3.0, 4.0]]);
    let way =
        |index: usize| ["path", "interfaces", "class"].map(|field| report["ways"][index][field].to_string()).join(" ");
    assert_eq!([way(0), way(1)], [r#""symra by TCP" ["lo"] 104"#, r#""symra by TCP" ["lo"] 32"#]);
    assert!(
        report["verdict"]["pass"] == true && warns(&report, "did not share a NIC") && warns(&report, "one repeat"),
        "{first}"
    );
}

#[test]
fn ranks_whose_settings_disagree_both_say_so() {
    let differ = |rank: usize, command: &mut Command| {
        command.env("BENCH_BUF_KB", ["64", "128"][rank]).env("BENCH_P2P_BUF_KB", ["1024", "1M"][rank]);
        command.envs((rank == 1).then_some(("NCCL_IB_TC", "96")));
    };
    for output in by_hand("interference --memory host", differ) {
        let lines = Vec::from_iter(output.stderr.lines().skip(1).map(str::trim));
        let expected = [
            "--copy-size (BENCH_BUF_KB) is 65536 bytes on rank 0, and 131072 bytes on rank 1",
            "--flow-class (NCCL_IB_TC) is 0 on rank 0, and 96 on rank 1",
        ];
        assert!(output.status.code() == Some(1) && lines == expected, "{output}");
    }
    for output in by_hand("interference --memory host --plot /no/such/folder.svg", |_, _| {}) {
        assert!(output.status.code() == Some(1) && output.stderr.contains("cannot write the plot"), "{output}");
    }
}

#[test]
fn a_rank_that_dies_ends_the_other() {
    let args = "interference --memory host --progress --seconds 0.05 --repeats 1000";
    let [mut first, mut second] = start_by_hand(args, |_, command| _ = command.env("SYMRA_TRANSPORT", "tcp"));
    first.wait_for_error_output("flow beside");
    second.signal(rustix::process::Signal::KILL);
    let output = first.wait(DEADLINE);
    assert!(output.status.code() == Some(1) && output.stderr.contains("symra: PE 0: "), "{output}");
}

#[test]
fn bad_flags_and_variables_are_named() {
    let cases = [
        ("qos --protect --flow nccl", ("", ""), "can only protect --flow symra from --copy remote"),
        ("qos --protect --copy rdma", ("", ""), "no hold on --flow symra beside --copy rdma"),
        ("interference --copy cuda --memory host", ("", ""), "--copy cuda needs --memory gpu"),
        ("interference --copy rdma --memory host", ("BENCH_GDR_NIC", "none"), "device"),
        ("interference --copy-size 2G", ("", ""), "at most 1G"),
        ("interference --plot plot.png", ("", ""), "does not end in .svg"),
        ("interference", ("BENCH_GDR_ITERS", "many"), "BENCH_GDR_ITERS=\"many\" is not valid"),
        ("interference rank1", ("", ""), "need NODE0"),
        ("interference rank0", ("NODE0", "localhost:7000"), "without a port"),
        ("interference rank1 --node0 localhost", ("NODE1", "192.0.2.99"), "is no address of this host"),
    ];
    for (args, (name, value), message) in cases {
        let output = run(bench(args).envs((!name.is_empty()).then_some((name, value))));
        assert!(matches!(output.status.code(), Some(1 | 2)) && output.stderr.contains(message), "{args}: {output}");
    }
}
