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

/// Tests in guests that take five minutes of emulation together. Others, or their twins over TCP, make the same calls.
/// Jobs of 256 PEs take most of a minute, and smaller ones run in their place.
const ONLY_WITH_ALL: [&str; 7] = [
    "all_256_pes",
    "verbs::programs::",
    "verbs::doctor::",
    "verbs::interference::",
    "verbs::fabric::the_nics_that",
    "verbs::fabric::tcp_beside",
    "verbs::regions::size_never",
];
/// It prints figures for the manual, and takes a minute.
const SCALE_TABLE: &str = "collective::across::simulation::tests::table";
/// Tests that mostly wait for a timeout, and so can run beside each other.
const SLEEPERS: [&str; 8] = [
    "hangs::a_",
    "recovery::",
    "soak::privileged::",
    "a_cable_that_is_out",
    "a_host_that_goes_silent",
    "an_import_outlasts_a_long",
    "a_slow_meeting_says",
    "after_a_timeout_a_cancel",
];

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
    let unmet = std::thread::scope(|scope| {
        let rigs = scope.spawn(|| install_rigs(&root));
        crate::generated::check(shell)?;
        // With the tests, so that everything is built once, with the same features.
        cmd!(shell, "cargo build --release --locked --workspace --lib --bins --examples --tests").run()?;
        rigs.join().expect("installing does not panic")
    })?;
    let suite = build_suite(shell)?;
    let list = cmd!(shell, "{suite} --list").quiet().read()?;
    let names = Vec::from_iter(list.lines().filter_map(|line| line.strip_suffix(": test")));
    let has = |name: &str, parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let need_of = |name: &str| {
        let need = unmet.iter().find(|need| name.contains(need.module)).map(|need| need.what);
        need.or((!all && has(name, &ONLY_WITH_ALL)).then_some("--all"))
    };
    let run = |layout: &str, is_meant: &dyn Fn(&str) -> bool| {
        let meant = names.iter().filter(|name| need_of(name).is_none() && is_meant(name));
        let (sleepers, others): (Vec<&str>, Vec<&str>) = meant.partition(|name| has(name, &SLEEPERS));
        // The others one at a time, since each is a job that keeps several cores busy.
        [(sleepers, "4"), (others, "1")].into_iter().try_for_each(|(names, threads)| {
            println!("$ SUITE_LAYOUT={layout} suite --test-threads={threads}");
            let suite = cmd!(shell, "cargo test --release --locked --workspace --test suite --").args(names).quiet();
            suite.args(["--exact", "--include-ignored", "--test-threads", threads]).env("SUITE_LAYOUT", layout).run()
        })
    };
    let skips = names.iter().chain(&[SCALE_TABLE]).flat_map(|name| ["--skip", name]);
    // All but the suite.
    cmd!(shell, "cargo test --release --locked --workspace -- --include-ignored --exact --test-threads=1")
        .args(skips)
        .quiet()
        .run()?;
    run("mapped", &|_| true)?;
    let needs_nothing = |name: &str| !has(name, &NEEDS.map(|need| need.module));
    let over_links = |name: &str| has(name, &OVER_LINKS) && !has(name, &NOT_OVER_LINKS) && needs_nothing(name);
    run("tcp", &|name| over_links(name) && !has(name, &ONLY_MIXED))?;
    run("mixed", &over_links)?;
    crate::python::test(shell, all)?;
    for (name, need) in names.iter().filter_map(|name| Some((name, need_of(name)?))) {
        println!("skipped, needs {need}: {name}");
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
