//! The programs and libraries that `cargo build` makes.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Once;

/// A file beside the `deps` folder that holds this suite. Under cargo it is brought up to date first.
pub fn built(name: &str) -> PathBuf {
    static BUILD: Once = Once::new();
    let folder = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    BUILD.call_once(|| {
        let Some(cargo) = std::env::var_os("CARGO") else { return };
        let mut build = Command::new(cargo);
        build.args(["build", "--quiet", "--workspace", "--lib", "--bins", "--examples"]);
        build.args(folder.ends_with("release").then_some("--release"));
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
