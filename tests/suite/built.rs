//! The programs and libraries that `cargo build` makes.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Once;

/// A file beside the `deps` folder that holds this suite. Under cargo it is brought up to date first.
pub fn built(name: &str) -> PathBuf {
    static BUILDS: [Once; 2] = [const { Once::new() }; 2];
    let folder = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    // Each with the features that it was last built with: those of the tests, or of a plain build.
    let is_example = name.starts_with("examples/");
    BUILDS[usize::from(is_example)].call_once(|| {
        let Some(cargo) = std::env::var_os("CARGO") else { return };
        let mut build = Command::new(cargo);
        build
            .args(["build", "--quiet"])
            .args(if is_example { ["--workspace", "--examples"] } else { ["--lib", "--bins"] })
            .args(folder.ends_with("release").then_some("--release"));
        assert!(build.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).status().unwrap().success());
    });
    folder.join(name)
}

/// The `symra` command, with arguments that are split at spaces.
pub fn symra(args: &str) -> Command {
    let mut command = Command::new(built("symra"));
    command.args(args.split_whitespace()).stdin(std::process::Stdio::null());
    command
}
