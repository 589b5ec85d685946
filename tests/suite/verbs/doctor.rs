//! `symra doctor` as a job of two guests.

use std::os::unix::process::CommandExt;

use rustix::process::{Resource, Rlimit, setrlimit};
use rustix::thread::{CapabilitySet, remove_capability_from_bounding_set};

use super::{host, in_guests, meeting, sh};
use crate::built::{built, symra};
use crate::doctor::Findings;
use crate::harness::run;

#[test]
#[ignore = "needs root"]
fn the_doctor_names_a_rail_that_is_cut_and_one_that_loses_long_packets() {
    built("symra");
    in_guests(2, || {
        // A tbf drops what is longer than its burst.
        sh("ip link set eth1 up mtu 1500; ip link set eth2 up mtu 4200
            for n in 1 2; do ip address add 10.$n.0.$ME/24 dev eth$n; rdma link add rxe$n type rxe netdev eth$n; done
            ((HOST == 0)) || tc qdisc add dev eth1 root netem loss 100%
            ((HOST == 0)) || tc qdisc add dev eth2 root tbf rate 1gbit burst 2000 limit 100000");
        let mut doctor = symra("doctor --register-up-to 4M");
        meeting(1)(0, &mut doctor);
        if host() == 1 {
            let confine = || {
                remove_capability_from_bounding_set(CapabilitySet::IPC_LOCK)?;
                Ok(setrlimit(Resource::Memlock, Rlimit { current: Some(5 << 20), maximum: None })?)
            };
            // SAFETY: two system calls.
            let output = run(unsafe { doctor.pre_exec(confine) });
            return assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{output}");
        }
        let findings = Findings::of(&mut doctor);
        findings
            .has("host0 | port | rxe0:1 | ok | ACTIVE (LinkUp), Ethernet on eth0")
            .has("host0 | mtu | rxe1:1 | warning | 1024")
            .has("= 10.2.0.2 (RoCE v2)")
            .has("host0 | registration | host memory | ok | 4.0 MiB (pinned)")
            .has("host1 | memlock | ulimit -l | warning | 5.0 MiB")
            // Half of the limit is left for links, and three NICs each pin it.
            .has("host1 | registration | host memory | warning | the largest is 832.0 KiB (pinned)")
            .has("host0 rxe0:1 (192.0.2.1) to host1 rxe0:1 (192.0.2.2) | ok")
            .has("host0 rxe1:1 (10.1.0.1) to host1 rxe1:1 (10.1.0.2) | fault | does not connect")
            .has("host0 rxe2:1 (10.2.0.1) to host1 rxe2:1 (10.2.0.2) | fault | short packets pass")
            .has("host0+host1 | path | between them | ok | verbs");
        assert_eq!(findings.with("| fault |").len(), 2);
    });
}
