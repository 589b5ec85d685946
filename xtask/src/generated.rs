//! Files that are made from others and kept in the repository, so that building needs only cargo.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::Shell;

fn all(shell: &Shell) -> Result<Vec<(PathBuf, String)>> {
    Ok([crate::headers::all(), crate::ptx::compile_all(shell)?].concat())
}

pub fn write(shell: &Shell) -> Result<()> {
    for (path, text) in all(shell)? {
        // An unchanged file keeps its time, and so causes no rebuild.
        if shell.read_file(&path).ok().as_ref() != Some(&text) {
            shell.write_file(path, text)?;
        }
    }
    Ok(())
}

pub fn check(shell: &Shell) -> Result<()> {
    for (path, text) in all(shell)? {
        ensure!(shell.read_file(&path)? == text, "{} is out of date: run `cargo xtask generate`", path.display());
    }
    Ok(())
}
