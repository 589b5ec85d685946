//! The soak on this machine's own processor.

use std::cell::LazyCell;
use std::process::Command;

use rustix::mount::{MountFlags, MountPropagationFlags, mount, mount_change};
use symra::Path;

use super::fault::{Kind::*, Plan};
use super::{run_pes, soak};
use crate::harness::{is_a_pe, run};
use crate::links::privileged::Hosts;

/// Runs `work` in a network and with a `/dev/shm` of its own, and checks that nothing is left in either.
fn leaving_nothing(work: impl FnOnce()) {
    if !is_a_pe() {
        // SAFETY: only this thread, and those that it starts, are affected.
        assert_eq!(unsafe { libc::unshare(libc::CLONE_NEWNET | libc::CLONE_NEWNS) }, 0);
        mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC).unwrap();
        mount("tmpfs", "/dev/shm", "tmpfs", MountFlags::empty(), None).unwrap();
    }
    work();
    assert_eq!(run(Command::new("sh").args(["-ec", "ls /dev/shm; ss -Hax"])).stdout, "");
}

#[test]
#[ignore = "needs root"]
fn over_shared_memory() {
    let job = |plan: &Plan| run_pes(plan, &Vec::from_iter(0..plan.n_pes), (Path::Mapped, [""; 2]), |_, _| {});
    leaving_nothing(|| soak(16, &[Kill, Kill, Stop], 1, job));
}

#[test]
#[ignore = "needs root"]
fn over_tcp() {
    let kinds = [&[Kill; 9][..], &[Stop; 4], &[Outage; 2], &[Cut]].concat();
    soak(12, &kinds, 1, |plan| {
        // PE 0 listens on the first host.
        let host_of = |pe| usize::from((pe == plan.faults[0].pe) != (plan.faults[0].pe == 0));
        let on = |hosts: &Hosts, host, script| run(hosts.place(host, Command::new("sh").args(["-ec", script])));
        let hosts = LazyCell::new(Hosts::two);
        let cable = ["ip link set cable down", "ip link set cable up"];
        let delays = run_pes(plan, &Vec::from_iter(0..plan.n_pes), (Path::Tcp, cable), |pe, command| {
            // In half of the jobs, the PEs that share a host are linked too.
            hosts.place(host_of(pe), command).envs((plan.seed % 2 == 0).then_some(("SYMRA_TRANSPORT", "tcp")));
        });
        assert!(is_a_pe() || (0..2).all(|host| on(&hosts, host, "ss -Hax; ss -Hlt").stdout.is_empty()));
        delays
    });
}
