//! `symra bench interference` and `qos` on Soft-RoCE.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use super::{folder, host, in_guests, next_number, set_up, sh};
use crate::built::built;
use crate::harness::{Output, run};
use crate::interference::verdict::ShapedLink;
use crate::interference::{bench, five_phases, warns};

/// Runs this guest's rank, and gives rank 0's output in both guests, so that they go on alike.
fn on_both(args: &str) -> Output {
    let (mut command, number) = (bench(&format!("{args} rank{}", host())), next_number());
    command.env("NODE0", "192.0.2.1").env("NCCL_IB_HCA", "=rxe0:1").env("SYMRA_KEY", "the key of both guests");
    let (own, file) = (run(&mut command), folder().join(number.to_string()));
    if host() == 0 {
        std::fs::write(&file, serde_json::to_vec(&(own.status.into_raw(), &own.stdout, &own.stderr)).unwrap()).unwrap();
    }
    sh(&format!("meet ran{number}"));
    let (status, stdout, stderr) = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    assert_eq!(own.status, ExitStatus::from_raw(status), "{own}");
    Output { status: own.status, stdout, stderr }
}

#[test]
#[ignore = "needs root"]
fn the_nic_copies_by_itself_and_the_verdict_flips_behind_a_tbf() {
    in_guests(2, || {
        let output = on_both(
            "interference --copy rdma --flow symra --memory host --copy-size 20 --flow-size 4 --copy-iters 40 \
             --copy-warmup 0 --flow-iters 8 --flow-warmup 0 --copy-class 32 --seconds 30 --repeats 1 --samples 1 --json",
        );
        let report = five_phases(&output);
        let way = &report["ways"][1];
        assert!(way["path"].as_str().unwrap().starts_with("RDMA loopback, GID 1"), "{output}");
        assert!(way["nics"][0] == "rxe0" && way["interfaces"][0] == "eth0" && way["class"] == 32, "{output}");
        assert!(report["ways"][0]["nics"][0] == "rxe0" && warns(&report, "one core"), "{output}");

        // Slow enough for an emulated processor to fill. Soft-RoCE fails if its own host drops a packet.
        set_up("((ME == 2)) || tc qdisc add dev eth0 root handle 1: tbf rate 10mbit burst 8k limit 4m");
        let qos =
            |command: &str| set_up(&format!("((ME == 2)) || {:?} qos {command} --interface eth0", built("symra")));
        let link = ShapedLink { megabits: 10.0, seconds: 0.25, path: "symra by verbs", bench: &on_both, qos: &qos };
        link.assert_that_the_verdict_flips();
    });
}
