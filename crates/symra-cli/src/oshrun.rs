//! `oshrun`: `symra run` under the name and with the options that OpenSHMEM's users know.
//! In a Slurm allocation of several nodes it is `srun`.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::run;

const USAGE: &str = "usage: oshrun -n|-np N [-x NAME[=VALUE]]... [--bind-to none] PROGRAM [ARG]...";

pub fn run(args: &[OsString]) -> Result<u8> {
    let (mut job, mut args) = (run::Args::default(), args.iter().peekable());
    let (mut n_pes, mut oversubscribe, mut hosts) = (None, false, None);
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
                let parsed = count.trim().parse().ok();
                n_pes = Some(parsed.with_context(|| format!("{name} takes a number of PEs, not {count:?}"))?);
            }
            // PEs inherit the whole environment, so a name alone asks for nothing more.
            "x" => job.environment.extend(split_variable(&value()?)),
            "bind-to" => job.no_bind = value()?.eq_ignore_ascii_case("none"),
            "hostfile" | "machinefile" | "f" => hosts = Some(("--hostfile", value()?)),
            "H" | "host" | "hosts" => hosts = Some(("--host", value()?)),
            "oversubscribe" => oversubscribe = true,
            "allow-run-as-root" => {}
            "h" | "help" => return print(USAGE),
            "V" | "version" => return print(concat!("oshrun (symra) ", env!("CARGO_PKG_VERSION"))),
            _ => bail!("oshrun does not know {name}\n{USAGE}"),
        }
    }
    job.command = args.cloned().collect();
    ensure!(!job.command.is_empty(), "no program was named\n{USAGE}");
    if let Some((option, hosts)) = hosts {
        let count = n_pes.map(|n_pes: usize| format!("-n {n_pes} ")).unwrap_or_default();
        let (hosts, program) = (quoted(&[hosts]), quoted(&job.command));
        bail!(
            "oshrun starts PEs on this host only. For other hosts use the cluster's launcher, with the same program:\n  \
             mpirun {count}{option} {hosts} {program}\nor, under Slurm:\n  srun {count}{program}"
        );
    }
    if spans_nodes() {
        return Err(srun(&job, n_pes, oversubscribe).exec()).context("cannot hand over to srun");
    }
    job.n_pes = n_pes.map_or_else(|| std::thread::available_parallelism().map(usize::from), Ok)?;
    run::run(&job)
}

/// Whether this is the script or shell of an allocation of several nodes. A task of a step starts its PEs in place.
fn spans_nodes() -> bool {
    let nodes = std::env::var("SLURM_JOB_NUM_NODES").ok().and_then(|nodes| nodes.parse().ok());
    nodes.is_some_and(|nodes: usize| nodes > 1)
        && symra::Settings::from_env().is_ok_and(|settings| !settings.is_in_a_job())
}

fn srun(job: &run::Args, n_pes: Option<usize>, oversubscribe: bool) -> Command {
    let mut srun = Command::new("srun");
    srun.args(["--export=ALL", "--kill-on-bad-exit=1"]).args(n_pes.map(|n_pes| format!("--ntasks={n_pes}")));
    srun.args(job.no_bind.then_some("--cpu-bind=none")).args(oversubscribe.then_some("--overcommit"));
    srun.arg("--").args(&job.command).envs(job.environment.clone());
    srun
}

fn quoted(words: &[OsString]) -> String {
    let words = Vec::from_iter(words.iter().map(|word| word.to_string_lossy()));
    shlex::try_join(words.iter().map(|word| &**word)).expect("an argument has no zero byte")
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
