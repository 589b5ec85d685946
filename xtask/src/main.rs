//! The project's chores: `cargo xtask --help`.

mod compare;
mod generated;
mod headers;
mod install;
mod launchers;
mod ptx;
mod python;
mod soak;
#[path = "../../crates/symra-c/table/mod.rs"]
mod table;
mod test;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install what the tests need, and run all that this machine can
    Test {
        /// Also the longest tests in guests, and the ways to install that each take a build
        #[arg(long)]
        all: bool,
    },
    /// Run only the tests of the Python package, once `test` has installed what they need
    TestPython {
        /// Also the ways to install that each take a build
        #[arg(long)]
        all: bool,
    },
    /// Check formatting, lints and documentation, with warnings denied
    Lint,
    /// Run each parser of bytes from the network under libFuzzer and AddressSanitizer
    Fuzz {
        /// How long each runs
        #[arg(long, default_value_t = 60)]
        seconds: u32,
    },
    /// Kill, stop or cut off random PEs at random moments, over each transport. It needs root
    Soak {
        /// How many times, rounded up to hundreds
        #[arg(long, default_value_t = 1000)]
        faults: u64,
        /// That of the first hundred; each further one counts it up
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Time symra beside its peers, which it installs: host, tcp, python or gpu
    #[command(disable_help_flag = true)]
    Compare {
        #[arg(allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Draw time against size from the JSON of `compare`
    #[command(disable_help_flag = true)]
    Plot {
        #[arg(allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Rewrite the generated files that are kept in the repository
    Generate,
    /// Build and install the command, the C library and the headers
    Install {
        /// The folder that gets bin, lib and include
        #[arg(long)]
        prefix: PathBuf,
        /// Build nothing, and take what a release build has left in this folder
        #[arg(long)]
        from: Option<PathBuf>,
    },
    /// Build the Python wheel for glibc 2.28 and later, and print its path
    Wheel,
    /// Build the GPU tests into a folder that runs on a machine without cargo
    PackGpuTests {
        /// Where to put them; run `run.sh` in it
        folder: PathBuf,
    },
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the workspace"));
    match Task::parse() {
        Task::Test { all } => test::test(&shell, all),
        Task::TestPython { all } => {
            cmd!(shell, "cargo build --release --locked").run()?;
            python::test(&shell, all)
        }
        Task::Lint => test::lint(&shell),
        Task::Fuzz { seconds } => test::fuzz(&shell, seconds),
        Task::Compare { args } => compare::compare(&shell, &args),
        Task::Plot { args } => compare::plot(&shell, &args),
        Task::Generate => generated::write(&shell),
        Task::Install { prefix, from } => {
            install::install(&shell, &std::path::absolute(prefix)?, from.map(std::path::absolute).transpose()?)
        }
        Task::Soak { faults, seed } => soak::soak(&shell, faults, seed),
        Task::Wheel => python::wheel(&shell).map(drop),
        Task::PackGpuTests { folder } => test::pack_gpu_tests(&shell, &std::path::absolute(folder)?),
    }
}

/// Installs a pinned package from PyPI under `target`, unless it is there, and returns its folder.
fn python_tool(shell: &Shell, package: &str) -> Result<PathBuf> {
    let folder = target_dir(shell).join("tools").join(package.replace("==", "-"));
    if !folder.exists() {
        cmd!(shell, "python3 -m pip install --quiet --no-deps --target {folder} {package}").run()?;
    }
    Ok(folder)
}

fn target_dir(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}
