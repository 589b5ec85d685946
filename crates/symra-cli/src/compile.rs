//! `symra cc` and `symra c++`: the system's compiler, with what it takes to use libsymra.

use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

/// The variable that names another compiler, and the usual one. `CC` will not do: builds set it to us.
pub type Compiler = (&'static str, &'static str);
pub const C: Compiler = ("SYMRA_CC", "cc");
pub const CXX: Compiler = ("SYMRA_CXX", "c++");

const STOPS_BEFORE_LINKING: [&str; 6] = ["-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"];

pub fn run((variable, usual): Compiler, args: &[OsString]) -> Result<u8> {
    let compiler = std::env::var(variable).ok().filter(|words| !words.trim().is_empty()).unwrap_or(usual.into());
    let compiler: Vec<OsString> = compiler.split_whitespace().map(Into::into).collect();
    // Build systems ask with these which flags to use.
    let (queries, args): (Vec<_>, Vec<_>) = args.iter().cloned().partition(|arg| query(arg).is_some());
    let query = queries.last().and_then(|arg| query(arg));
    let has_input = args.iter().any(|arg| arg == "-" || !arg.as_encoded_bytes().starts_with(b"-"));
    let links =
        (has_input || query.is_some()) && !args.iter().any(|arg| STOPS_BEFORE_LINKING.iter().any(|flag| arg == flag));

    let command = match query {
        Some(":compile") => compile_flags()?,
        Some(":link") => link_flags()?,
        _ => [compiler, compile_flags()?, args, if links { link_flags()? } else { Vec::new() }].concat(),
    };
    if query.is_some() {
        println!("{}", command.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" "));
        return Ok(0);
    }
    let error = Command::new(&command[0]).args(&command[1..]).exec();
    Err(error).context(format!("cannot run {} ({variable} names another compiler)", command[0].display()))
}

fn query(arg: &OsStr) -> Option<&'static str> {
    let what = arg.to_str()?.strip_prefix('-')?.trim_start_matches('-').strip_prefix("show")?;
    ["", ":compile", ":link"].into_iter().find(|known| what.trim_start_matches("me") == *known)
}

fn quoted(word: &OsStr) -> String {
    shlex::try_quote(&word.to_string_lossy()).map(Into::into).unwrap_or_default()
}

fn flag(start: &str, path: &Path) -> OsString {
    [start.as_ref(), path.as_os_str()].into_iter().collect()
}

fn compile_flags() -> Result<Vec<OsString>> {
    let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/../../include");
    Ok(vec![flag("-I", &folder_with("symra.cuh", &["../include", "../../include", sources])?), "-pthread".into()])
}

fn link_flags() -> Result<Vec<OsString>> {
    let folder = folder_with("libsymra.so", &["../lib", "."])?;
    let run_path = ["-Xlinker".into(), "-rpath".into(), "-Xlinker".into(), folder.clone().into()];
    Ok([flag("-L", &folder)].into_iter().chain(run_path).chain(["-lsymra", "-lm"].map(Into::into)).collect())
}

/// Looks around this program: first as in an installation, then as in cargo's `target`.
fn folder_with(file: &str, places: &[&str]) -> Result<PathBuf> {
    let here = std::env::current_exe()?.with_file_name("");
    let found = places.iter().map(|place| here.join(place)).find(|folder| folder.join(file).exists());
    let advice = "run `cargo build --release`, or `cargo xtask install --prefix DIR`";
    Ok(found.with_context(|| format!("cannot find {file} near {}: {advice}", here.display()))?.canonicalize()?)
}
