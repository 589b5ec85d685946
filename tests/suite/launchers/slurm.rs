//! Slurm, with two nodes on this machine, and its own configuration, munge key and sockets.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{Site, assert_one_demo, assert_passed};
use crate::harness::{DEADLINE, Output, Process, eventually, run};

const CONFIGURATION: &str = "
ClusterName=test
SlurmctldHost=HOST(127.0.0.1)
SlurmUser=root
AuthInfo=socket=HOME/munge.socket
StateSaveLocation=HOME
SlurmctldPidFile=HOME/slurmctld.pid
SlurmdPidFile=HOME/%n.pid
SlurmdSpoolDir=HOME/%n
TmpFS=HOME/%n
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
NodeName=n1 NodeHostname=n1 NodeAddr=127.0.0.1 Port=7001 CPUs=8
NodeName=n2 NodeHostname=n2 NodeAddr=127.0.0.1 Port=7002 CPUs=8
PartitionName=all Nodes=ALL Default=YES
";

struct Slurm {
    _daemons: Vec<Process>,
    site: Site,
}

impl Slurm {
    fn start() -> Self {
        let site = Site::new();
        let (home, host) = (site.0.path().to_str().unwrap(), rustix::system::uname());
        let host = host.nodename().to_str().unwrap().split('.').next().unwrap();
        site.write("slurm.conf", &CONFIGURATION.replace("HOST", host).replace("HOME", home));
        site.succeeds("mungekey", "--create --keyfile munge.key");
        let files = ["key", "pid", "seed"].map(|file| format!("--{file}-file {home}/munge.{file}")).join(" ");
        let daemon = |name, args: &str| Process::spawn(&mut site.command(name, args));
        let mut daemons = vec![daemon("munged", &format!("--foreground --force --socket {home}/munge.socket {files}"))];
        assert!(eventually(DEADLINE, || site.path("munge.socket").exists()), "munged did not start");
        daemons.push(daemon("slurmctld", "-D"));
        let nodes = || run(&mut site.command("sinfo", "--noheader --Node --format %t")).stdout;
        // A node that calls before the controller listens waits a second to call again.
        assert!(eventually(DEADLINE, || !nodes().is_empty()), "slurmctld did not start");
        daemons.extend(["n1", "n2"].map(|node| daemon("slurmd", &format!("-D -N {node}"))));
        assert!(eventually(DEADLINE, || nodes() == "idle\nidle\n"), "the nodes are {}", nodes());
        site.compile("launched", "");
        Self { _daemons: daemons, site }
    }

    fn command(&self, line: &str) -> Command {
        let (program, args) = line.split_once(' ').unwrap();
        self.site.command(program, args)
    }

    fn run(&self, line: &str) -> Output {
        run(&mut self.command(line))
    }
}

#[test]
#[ignore = "needs root"]
fn under_srun_pes_meet_on_one_node_and_on_two_with_every_mpi_option() {
    let slurm = Slurm::start();
    for mpi in ["pmix", "none", "pmi2"] {
        for nodes in [1, 2] {
            assert_passed(4, &slurm.run(&format!("srun --mpi={mpi} -N {nodes} -n 4 ./launched 4")));
        }
        assert_eq!(slurm.site.has_key_file(), mpi != "pmix");
    }
    assert_one_demo(3, &slurm.run("srun -N 2 -n 3 --distribution=cyclic symra demo sync"));
}

#[test]
#[ignore = "needs root"]
fn slurms_pmix_serves_a_later_client_and_sees_a_global_exit_as_clean() {
    let slurm = Slurm::start();
    slurm.site.compile("with_pmix", &slurm.run("pkg-config --cflags --libs pmix").stdout);
    slurm.site.compile("ends_job", "");
    for program in ["with_pmix", "ends_job"] {
        let output = slurm.run(&format!("srun --mpi=pmix -N 2 -n 4 ./{program}"));
        assert_passed(4, &output);
        assert_eq!(output.stderr, "");
    }
}

#[test]
#[ignore = "needs root"]
fn two_steps_at_once_do_not_meet() {
    let slurm = Slurm::start();
    // The first step's PE 1 keeps calling while the second step, of another size, comes and goes.
    let script = r#"
        for options in '--mpi=none -N 1' '--mpi=none -N 2' '--mpi=pmix -N 2'; do
            step="srun --overlap --unbuffered $options"
            $step -n 2 ./launched 2 go > first &
            until grep -qs waiting first; do sleep 0.02; done
            $step -n 3 ./launched 3 && touch go && wait $! && cat first && rm go first || exit 1
        done"#;
    assert_passed(15, &run(slurm.command("salloc -N 2 -n 8 sh -c").arg(script)));
}

#[test]
#[ignore = "needs root"]
fn a_batch_script_is_no_job_and_oshrun_hands_over_where_there_are_two_nodes() {
    let slurm = Slurm::start();
    let script = slurm.site.write("script", "#!/bin/sh -e\n./launched 1\nsymra run -n 3 ./launched 3\ntouch done\n");
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o700)).unwrap();
    assert!(slurm.run("sbatch -N 2 -n 4 --output log script").status.success());
    let log = || std::fs::read_to_string(slurm.site.path("log")).unwrap_or_default();
    assert!(eventually(DEADLINE, || slurm.site.path("done").exists()), "{}", log());
    assert_eq!(log(), "passed\n".repeat(4));

    assert_passed(6, &slurm.run("srun -N 2 -n 2 symra run -n 3 ./launched 3"));
    assert_passed(3, &slurm.run("salloc -N 2 -n 4 oshrun -np 3 ./launched 3"));
    let output = slurm.run("salloc -N 2 -n 2 oshrun -x GIVEN=1 printenv GIVEN SLURMD_NODENAME");
    assert!(output.stdout.contains("1\nn1\n") && output.stdout.contains("1\nn2\n"), "{output}");
    assert_passed(3, &slurm.run("salloc -N 1 -n 1 oshrun -np 3 ./launched 3"));
}
