//! The OpenSHMEM interface, through the programs in `tests/c`.

mod bad_input;
mod pending;
mod programs;
mod routines;
mod tools;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use symra::Settings;
use tempfile::TempDir;

use crate::built::built;
use crate::harness::{Output, run};
use crate::layout::Layout;

const STRICT: [&str; 3] = ["-Wall", "-Wextra", "-Werror"];

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("c").join(name)
}

/// A folder in which programs are built and run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Arguments are split at spaces, and one that names a file of `tests/c` stands for it.
    fn command(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(
            args.split_whitespace().map(|arg| Some(source(arg)).filter(|file| file.is_file()).unwrap_or(arg.into())),
        );
        // Cargo sets the search path, which would hide a program that cannot find the library.
        command.current_dir(self.0.path()).stdin(Stdio::null()).env_remove("LD_LIBRARY_PATH");
        Settings::VARIABLES.iter().for_each(|variable| _ = command.env_remove(variable.name));
        command
    }

    fn symra(&self, args: &str) -> Command {
        self.command(built("symra"), args)
    }

    /// Runs `symra cc` or `symra c++`, which must not even warn.
    fn compile(&self, args: &str) {
        let output = run(self.symra(args).args(STRICT));
        assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output}");
    }

    fn job(&self, n_pes: usize, program: &str) -> Command {
        let mut command = self.symra(&format!("run -n {n_pes}"));
        Layout::of_run().start_through(&mut command);
        command.args(self.command("", program).get_args());
        command
    }

    fn passes(&self, n_pes: usize, program: &str) {
        passes(n_pes, &mut self.job(n_pes, program));
    }

    /// Runs a job in check mode. Returns the line with the seed, and the output without it.
    fn run_checked(&self, n_pes: usize, program: &str) -> (String, Output) {
        let mut output = run(self.job(n_pes, program).env("SYMRA_CHECK", "1"));
        let seed = output.stderr.split_inclusive('\n').find(|line| line.contains("SYMRA_CHECK_SEED="));
        let seed = seed.unwrap_or_else(|| panic!("{program} printed no seed: {output}")).to_owned();
        output.stderr = output.stderr.replacen(&seed, "", 1);
        (seed, output)
    }

    fn passes_checked(&self, n_pes: usize, program: &str) {
        let (seed, output) = self.run_checked(n_pes, program);
        assert!(all_passed(n_pes, &output), "{program}: {seed}: {output}");
    }

    /// The names that `nm` lists.
    fn symbols(&self, options: &str, file: impl AsRef<Path>) -> BTreeSet<String> {
        let listing = succeeds(self.command("nm", options).arg("--portability").arg(file.as_ref()));
        let symbols = listing.lines().filter(|line| !line.ends_with(':'));
        symbols
            .filter_map(|line| line.split([' ', '@']).next())
            .filter(|name| !name.is_empty())
            .map(Into::into)
            .collect()
    }

    fn exports(&self) -> BTreeSet<String> {
        self.symbols("--dynamic --defined-only", built("libsymra.so"))
    }
}

/// Returns the standard output.
fn succeeds(command: &mut Command) -> String {
    let output = run(command);
    assert!(output.status.success(), "{command:?}: {output}");
    output.stdout
}

fn passes(n_pes: usize, command: &mut Command) {
    let output = run(command);
    assert!(all_passed(n_pes, &output), "{command:?}: {output}");
}

fn all_passed(n_pes: usize, output: &Output) -> bool {
    output.status.success() && output.stdout == "passed\n".repeat(n_pes) && output.stderr.is_empty()
}

/// Whether the job failed without a signal, and some of `pes` printed one line each that goes on with
/// `beginning`. Only the launcher may say more: that a PE exited.
fn is_refusal(output: &Output, pes: &[usize], beginning: &str) -> bool {
    let lines: Vec<_> = output.stderr.lines().filter(|line| !line.ends_with(" exited with status 1")).collect();
    let count = |pe| lines.iter().filter(|line| line.starts_with(&format!("symra: PE {pe}: {beginning}"))).count();
    output.status.code() == Some(1)
        && pes.iter().map(count).max() == Some(1)
        && pes.iter().map(count).sum::<usize>() == lines.len()
}
