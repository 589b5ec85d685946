//! Programs in C and CUDA C++, built with plain nvcc. The sources travel in the suite, which may run far from them.

use std::process::Command;

use tempfile::TempDir;

use crate::built::{built, symra};
use crate::harness::run;

macro_rules! sources(($($path:literal),*) => ([$(($path, include_str!(concat!("../../../", $path)))),*]));

fn nvcc(arguments: &str) -> TempDir {
    let (folder, libraries) = (TempDir::new().unwrap(), built("libsymra.so").with_file_name(""));
    for (path, text) in sources![
        "include/symra.cuh",
        "include/shmem.h",
        "include/shmemx.h",
        "examples/gather.cu",
        "examples/halo.cu",
        "tests/c/check.h",
        "tests/c/gpu.c",
        "tests/suite/gpu/cases.cu"
    ] {
        std::fs::write(folder.path().join(path.rsplit('/').next().unwrap()), text).unwrap();
    }
    let mut nvcc = Command::new("nvcc");
    nvcc.args("-arch=native -Werror=all-warnings -I. -o program -lsymra -L".split(' ')).arg(&libraries);
    nvcc.args(["-Xlinker", "-rpath", "-Xlinker"]).arg(&libraries);
    let output = run(nvcc.args(arguments.split(' ')).current_dir(&folder));
    assert!(output.status.success(), "{output}");
    folder
}

/// The PEs print those lines, in any order.
fn prints_mapped_and_on_two_hosts(source: &str, lines: [&str; 4]) {
    let folder = nvcc(source);
    for on_a_host in [4, 2] {
        let script = format!("SYMRA_HOST=$((SYMRA_PE / {on_a_host})) exec ./program");
        let output = run(symra("run -n 4 sh -c").arg(script).current_dir(&folder));
        let mut printed = Vec::from_iter(output.stdout.lines());
        printed.sort();
        assert!(output.status.success() && printed == lines, "{output}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn the_header_compiles_with_nvcc() {
    nvcc("-c cases.cu");
}

#[test]
#[ignore = "needs a GPU"]
fn the_first_kernel_gathers_the_numbers() {
    let lines = [0, 1, 2, 3].map(|pe| format!("PE {pe} has the sum 46"));
    prints_mapped_and_on_two_hosts("gather.cu", lines.each_ref().map(String::as_str));
}

#[test]
#[ignore = "needs a GPU"]
fn the_halo_example_has_the_hosts_result() {
    prints_mapped_and_on_two_hosts("halo.cu", ["passed"; 4]);
}

#[test]
#[ignore = "needs a GPU"]
fn c_reaches_the_gpu_heap_from_the_host_and_on_a_stream() {
    prints_mapped_and_on_two_hosts("gpu.c", ["passed"; 4]);
}
