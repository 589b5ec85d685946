//! `symra bench interference --copy cuda`, with both ranks on this host.

use std::process::Command;

use rustix::process::Signal;

use crate::harness::{DEADLINE, run};
use crate::interference::{bench, five_phases, start_by_hand, warns};

const SHORT: &str = "--json --seconds 0.04 --repeats 2 --samples 5";

/// The folder of pip's NCCL, which comes with PyTorch.
fn nccl() -> String {
    let output = run(Command::new("python3").args(["-c", "import nvidia.nccl; print(list(nvidia.nccl.__path__)[0])"]));
    assert!(output.status.success(), "{output}");
    output.stdout
}

#[test]
#[ignore = "needs a GPU"]
fn cuda_copies_run_beside_the_flow_of_symra() {
    let output = run(bench(&format!("interference {SHORT} --copy cuda --flow symra")).env("SYMRA_TRANSPORT", "tcp"));
    assert!(output.status.success(), "{output}");
    let report = five_phases(&output);
    assert!(report["memory"] == "gpu" && report["ways"][0]["path"] == "symra by TCP, staged", "{output}");
    assert!(report["ways"][1]["path"].as_str().unwrap().starts_with("CUDA, between GPU 0 "), "{output}");
    // Faster than any link to a host means that the copies were not awaited.
    assert!(report["rows"][0]["gib_per_s"]["max"].as_f64().unwrap() < 1000.0, "{output}");
}

#[test]
#[ignore = "needs a GPU"]
fn cuda_copies_run_beside_the_flow_of_nccl() {
    let mut command = bench(&format!("qos {SHORT} --copy cuda --min-ratio 0.001"));
    command.env("BENCH_NCCL_LIB", nccl()).env("NCCL_IB_DISABLE", "1").env("BENCH_BUF_KB", "4");
    let output = run(&mut command);
    let report = five_phases(&output);
    assert_eq!(output.status.code(), Some(if report["verdict"]["pass"] == true { 0 } else { 3 }), "{output}");
    let (way, path) = (&report["ways"][0], report["ways"][0]["path"].as_str().unwrap());
    assert!(path.starts_with("NCCL 2.") && path.ends_with(" by Socket"), "{output}");
    assert!(
        way["interfaces"][0] == "lo" && way["class"].is_null() && warns(&report, "did not share a NIC"),
        "{output}"
    );
}

#[test]
#[ignore = "needs a GPU"]
fn a_rank_that_dies_in_the_flow_of_nccl_ends_the_other() {
    let (nccl, args) =
        (nccl(), "interference --progress --copy remote --direction h2d --seconds 0.04 --flow-iters 10000000");
    let [mut first, mut second] = start_by_hand(args, |_, command| {
        command.env("BENCH_NCCL_LIB", &nccl).env("NCCL_IB_DISABLE", "1").env("NCCL_SOCKET_IFNAME", "lo");
    });
    first.wait_for_error_output("flow alone");
    // By then it stands in a call of NCCL, which nothing but the watch ends.
    std::thread::sleep(std::time::Duration::from_secs(1));
    second.signal(Signal::KILL);
    let output = first.wait(DEADLINE);
    assert!(output.status.code() == Some(1) && output.stderr.contains("NCCL"), "{output}");
}
