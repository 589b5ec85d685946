//! Runs the tests and the linters.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// A module of the suite that not every machine can run.
struct Need {
    module: &'static str,
    what: &'static str,
    is_met: fn(&Shell) -> bool,
}

const NEEDS: [Need; 5] = [
    Need {
        module: "gpu::",
        what: "a GPU, nvcc and PyTorch",
        is_met: |shell| {
            works(cmd!(shell, "nvidia-smi -L"))
                && works(cmd!(shell, "nvcc -V"))
                && works(cmd!(shell, "python3 -c 'import torch'"))
        },
    },
    Need { module: "privileged::", what: "root", is_met: |shell| works(cmd!(shell, "unshare --mount true")) },
    Need { module: "launchers::", what: "root", is_met: |shell| works(cmd!(shell, "unshare --mount --net true")) },
    Need {
        module: "launchers::conda::",
        what: "micromamba",
        is_met: |shell| works(cmd!(shell, "micromamba --version")),
    },
    Need {
        module: "verbs::",
        what: "root on Debian for x86-64",
        is_met: |shell| works(cmd!(shell, "tests/with-softroce --prepare")),
    },
];

/// Whole programs over verbs, which take two minutes of emulation. Other tests in guests make the same calls.
static LONGEST: Need = Need { module: "verbs::programs::", what: "--all", is_met: |_| false };

/// The tests that run again under each layout of `tests/suite/layout.rs`.
const OVER_LINKS: [&str; 15] = [
    "a_global_exit_ends_every_pe",
    "atomics::",
    "check::",
    "collectives::",
    "failures::",
    "hangs::",
    "heap::",
    "life_cycle::",
    "recovery::",
    "teams::",
    "transfers::",
    "every_demo_mode",
    "every_exported_routine",
    "globals_are_symmetric_however",
    "threads_do_all",
];
/// Those among them that are about what only mapped PEs do.
const NOT_OVER_LINKS: [&str; 4] =
    ["outlives_its_world", "a_stopped_pe_delays_no_access", "a_core_dump_holds", "has_no_descriptors_for"];
/// Slow ones, which run under the mixed layout only: it has TCP links too.
const ONLY_MIXED: [&str; 6] =
    ["beyond_4_gib", "check::", "hangs::", "every_threshold", "at_every_length", "every_exported_routine"];

fn works(command: xshell::Cmd) -> bool {
    command.quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

/// The programs that the tests run, and their Debian packages.
const TOOLS: [(&str, &str); 8] = [
    ("c++ --version", "g++"),
    ("make --version", "make"),
    ("ip -Version", "iproute2"),
    ("cmake --version", "cmake"),
    ("pkg-config --version", "pkg-config"),
    ("pkg-config pmix", "libpmix-dev"),
    ("python3 -m pip --version", "python3-pip"),
    ("test -e /usr/include/infiniband/verbs.h", "libibverbs-dev"),
];

pub fn install_tools(shell: &Shell) -> Result<()> {
    let missing: Vec<&str> =
        TOOLS.iter().filter(|(probe, _)| !works(cmd!(shell, "sh -c {probe}"))).map(|tool| tool.1).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let (sudo, packages) = ((cmd!(shell, "id -u").read()? != "0").then_some("sudo"), &missing);
    let update = cmd!(shell, "env {sudo...} apt-get update -qq").run();
    let install = || {
        cmd!(
            shell,
            "env {sudo...} env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends {packages...}"
        )
        .run()
    };
    update.and_then(|()| install()).with_context(|| format!("the tests need {}: install them", missing.join(", ")))
}

/// Installs the guests and launchers that this machine can run, and returns the needs that it does not meet.
fn install_rigs(root: &Path) -> Result<Vec<&'static Need>> {
    let shell = &Shell::new()?;
    shell.change_dir(root);
    let unmet: Vec<&Need> = NEEDS.iter().filter(|need| !(need.is_met)(shell)).collect();
    if let Some(need) = unmet.iter().find(|need| need.module != "gpu::") {
        ensure!(shell.var("CI").is_err(), "in CI only the GPU tests may be skipped, and others need {}", need.what);
    }
    let runs = |module: &str| !unmet.iter().any(|need| module.starts_with(need.module));
    if runs("launchers::") {
        crate::launchers::install_slurm(shell)?;
    }
    if runs("launchers::conda::") {
        crate::launchers::install_from_conda(shell)?;
    }
    Ok(unmet)
}

pub fn test(shell: &Shell, all: bool) -> Result<()> {
    install_tools(shell)?;
    let root = shell.current_dir();
    // Downloads go on beside the build.
    let mut unmet = std::thread::scope(|scope| {
        let rigs = scope.spawn(|| install_rigs(&root));
        crate::generated::check(shell)?;
        // With the tests, so that everything is built once, with the same features.
        cmd!(shell, "cargo build --release --locked --workspace --lib --bins --examples --tests").run()?;
        rigs.join().expect("installing does not panic")
    })?;
    unmet.extend((!all).then_some(&LONGEST));
    let suite = cmd!(shell, "cargo test --release --locked --workspace --test suite -- --list").quiet().read()?;
    let names = suite.lines().filter_map(|line| line.strip_suffix(": test"));
    let skipped: Vec<(&str, &Need)> =
        names.filter_map(|name| Some((name, *unmet.iter().find(|need| name.contains(need.module))?))).collect();
    // By name, since the library has modules that are called the same, and whose tests need nothing.
    let skips = skipped.iter().flat_map(|(name, _)| ["--skip", name]);
    // One at a time, since each is a job that keeps several cores busy.
    cmd!(shell, "cargo test --release --locked --workspace -- --include-ignored --test-threads=1 {skips...}").run()?;
    for (layout, slow) in [("tcp", &ONLY_MIXED[..]), ("mixed", &[])] {
        let skipped = NEEDS.iter().map(|need| need.module).chain(NOT_OVER_LINKS).chain(slow.iter().copied());
        let skips = skipped.flat_map(|name| ["--skip", name]);
        cmd!(shell, "env SUITE_LAYOUT={layout} cargo test --release --locked --workspace --test suite -- --test-threads=1 {OVER_LINKS...} {skips...}").run()?;
    }
    crate::python::test(shell, all)?;
    for (name, need) in skipped {
        println!("skipped, needs {}: {name}", need.what);
    }
    Ok(())
}

pub fn fuzz(shell: &Shell, seconds: u32) -> Result<()> {
    if !works(cmd!(shell, "cargo fuzz --version")) {
        cmd!(shell, "cargo install cargo-fuzz --locked").run()?;
    }
    // Sanitizers are not stable yet.
    let (_unstable, seconds) = (shell.push_env("RUSTC_BOOTSTRAP", "1"), seconds.to_string());
    for target in cmd!(shell, "cargo fuzz list").read()?.lines() {
        cmd!(shell, "cargo fuzz run {target} -- -max_total_time={seconds} -max_len=16384 -len_control=20").run()?;
    }
    Ok(())
}

pub fn lint(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "rustfmt --check --edition 2024 fuzz/target.rs").run()?;
    crate::python::lint(shell)?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    Ok(cmd!(shell, "cargo doc --locked --no-deps --package symra").env("RUSTDOCFLAGS", "--deny warnings").run()?)
}

/// Builds the suite and the programs that it runs, and returns the suite's path.
pub fn build_suite(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --locked --workspace --lib --bins --examples --test suite").run()?;
    let built = cmd!(shell, "cargo test --release --locked --workspace --test suite --no-run").quiet().read_stderr()?;
    let suite =
        built.lines().find_map(|line| line.trim().strip_prefix("Executable")?.split_once('(')?.1.strip_suffix(')'));
    Ok(shell.current_dir().join(suite.context("cargo did not name the suite")?))
}

/// Lays the suite and the programs out as they lie under `target`, where the suite looks for them.
pub fn pack_gpu_tests(shell: &Shell, folder: &Path) -> Result<()> {
    shell.create_dir(folder.join("deps"))?;
    shell.copy_file(build_suite(shell)?, folder.join("deps/suite"))?;
    shell.copy_file(crate::target_dir(shell).join("release/symra"), folder.join("symra"))?;
    shell.copy_file(crate::target_dir(shell).join("release/libsymra.so"), folder.join("libsymra.so"))?;
    let script = "#!/bin/sh\nexec \"$(dirname \"$0\")/deps/suite\" --include-ignored --test-threads=1 gpu:: \"$@\"\n";
    shell.write_file(folder.join("run.sh"), script)?;
    Ok(cmd!(shell, "chmod +x {folder}/run.sh").run()?)
}
