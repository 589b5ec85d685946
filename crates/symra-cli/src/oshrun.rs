//! `oshrun`: `symra run` under the name and with the options that OpenSHMEM's users know.

use std::ffi::OsString;

use anyhow::{Context, Result, bail, ensure};

use crate::run;

const USAGE: &str = "usage: oshrun -n|-np N [-x NAME[=VALUE]]... [--bind-to none] PROGRAM [ARG]...";

pub fn run(args: &[OsString]) -> Result<u8> {
    let (mut job, mut args) = (run::Args::default(), args.iter().peekable());
    job.n_pes = std::thread::available_parallelism()?.get();
    while let Some(option) = args.next_if(|arg| arg.as_encoded_bytes().starts_with(b"-")) {
        let option = option.to_string_lossy();
        let (name, attached) =
            option.split_once('=').map_or((&*option, None), |(name, value)| (name, Some(value.into())));
        let mut value =
            || attached.clone().or_else(|| args.next().cloned()).with_context(|| format!("{name} needs a value"));
        match name.trim_start_matches('-') {
            "" => break,
            "n" | "np" | "c" => {
                let count = value()?.to_string_lossy().into_owned();
                job.n_pes = count
                    .trim()
                    .parse()
                    .ok()
                    .with_context(|| format!("{name} takes a number of PEs, not {count:?}"))?;
            }
            // PEs inherit the whole environment, so a name alone asks for nothing more.
            "x" => job.environment.extend(split_variable(&value()?)),
            "bind-to" => job.no_bind = value()?.eq_ignore_ascii_case("none"),
            "oversubscribe" | "allow-run-as-root" => {}
            "h" | "help" => return print(USAGE),
            "V" | "version" => return print(concat!("oshrun (symra) ", env!("CARGO_PKG_VERSION"))),
            _ => bail!("oshrun does not know {name}\n{USAGE}"),
        }
    }
    job.command = args.cloned().collect();
    ensure!(!job.command.is_empty(), "no program was named\n{USAGE}");
    run::run(&job)
}

fn split_variable(text: &OsString) -> Option<(OsString, OsString)> {
    use std::os::unix::ffi::OsStrExt;

    let (name, value) = text.as_bytes().split_at(text.as_bytes().iter().position(|&byte| byte == b'=')?);
    Some((std::ffi::OsStr::from_bytes(name).into(), std::ffi::OsStr::from_bytes(&value[1..]).into()))
}

fn print(text: &str) -> Result<u8> {
    println!("{text}");
    Ok(0)
}
