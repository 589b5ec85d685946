//! Open MPI's `mpirun` and PyTorch's `torchrun`, from conda-forge.

use std::path::PathBuf;
use std::process::Command;

use super::{Site, assert_one_demo, assert_passed};
use crate::harness::{DEADLINE, Process, run};

fn installed(path: &str) -> PathBuf {
    std::env::home_dir().unwrap().join(".cache/symra").join(path)
}

fn mpirun(site: &Site, args: &str) -> Command {
    site.command(installed("openmpi/bin/mpirun"), &format!("--allow-run-as-root --oversubscribe {args}"))
}

fn torchrun(site: &Site, args: &str) -> Command {
    site.command(installed("torch/bin/torchrun"), &format!("--no-python {args}"))
}

#[test]
#[ignore = "needs root and conda-forge"]
fn under_mpirun_pes_meet_with_a_fresh_secret() {
    let site = Site::new();
    site.compile("launched", "");
    assert_passed(3, &run(&mut mpirun(&site, "-n 3 ./launched 3")));
    assert_passed(1, &run(&mut mpirun(&site, "-n 1 ./launched 1")));
    assert_one_demo(3, &run(&mut mpirun(&site, "-n 3 symra demo sync")));
    // As under a launcher that speaks nothing but PMIx.
    assert_passed(3, &run(&mut mpirun(&site, "-n 3 env -u OMPI_COMM_WORLD_SIZE ./launched 3")));
    site.compile("ends_job", "");
    assert_passed(3, &run(&mut mpirun(&site, "-n 3 ./ends_job")));
    assert!(!site.has_key_file());
}

#[test]
#[ignore = "needs root and conda-forge"]
fn mpi_works_beside_us_whichever_starts_first() {
    let site = Site::new();
    let mpi = installed("openmpi").display().to_string();
    site.compile("with_mpi", &format!("-idirafter {mpi}/include {mpi}/lib/libmpi.so -Wl,-rpath,{mpi}/lib"));
    for first in ["mpi", "shmem"] {
        assert_passed(3, &run(&mut mpirun(&site, &format!("-n 3 ./with_mpi {first}"))));
    }
}

#[test]
#[ignore = "needs root and conda-forge"]
fn under_mpirun_without_libpmix_pes_meet_by_the_key_file() {
    let site = Site::new();
    site.compile("launched", "");
    // A library of that name without the routines.
    site.succeeds("cc", "-shared -x c /dev/null -o libpmix.so.2");
    assert_passed(3, &run(&mut mpirun(&site, "-n 3 env OMPI_LIBDIR_LOC=. ./launched 3")));
    assert!(site.has_key_file());
}

#[test]
#[ignore = "needs root and conda-forge"]
fn a_task_of_mpirun_that_never_comes_ends_the_wait_at_the_deadline() {
    let site = Site::new();
    let output = run(mpirun(&site, "-n 1 symra demo sync : -n 1 sleep 50").env("SYMRA_MEETING_TIMEOUT", "0.5"));
    assert!(!output.status.success() && output.stderr.contains("tasks came within 500ms"), "{output}");
}

#[test]
#[ignore = "needs root and conda-forge"]
fn under_torchrun_pes_of_one_node_meet() {
    let site = Site::new();
    site.compile("launched", "");
    assert_passed(3, &run(&mut torchrun(&site, "--standalone --nproc-per-node 3 ./launched 3")));
}

#[test]
#[ignore = "needs root and conda-forge"]
fn under_torchrun_pes_of_two_nodes_meet() {
    let site = Site::new();
    site.compile("launched", "");
    let start = |node| {
        let args = format!("--nnodes 2 --node-rank {node} --master-addr n1 --nproc-per-node 2 ./launched 4");
        Process::spawn(&mut torchrun(&site, &args))
    };
    [0, 1].map(start).into_iter().for_each(|node| assert_passed(2, &node.wait(DEADLINE)));
}
