//! The project's chores: `cargo xtask --help`.

mod generated;
mod ptx;
mod test;

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install what the tests need, and run all that this machine can
    Test,
    /// Check formatting, lints and documentation, with warnings denied
    Lint,
    /// Rewrite the generated files that are kept in the repository
    Generate,
    /// Build the GPU tests into a folder that runs on a machine without cargo
    PackGpuTests {
        /// Where to put them; run `run.sh` in it
        folder: std::path::PathBuf,
    },
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    match Task::parse() {
        Task::Test => test::test(&shell),
        Task::Lint => test::lint(&shell),
        Task::Generate => generated::write(&shell),
        Task::PackGpuTests { folder } => test::pack_gpu_tests(&shell, &std::path::absolute(folder)?),
    }
}
