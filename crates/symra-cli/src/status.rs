//! `symra status`: what each PE of a running job waits in.

use std::io::Write;

use anyhow::Result;
use serde_json::json;
use symra::internal::{Pe, jobs_of};

#[derive(clap::Args)]
pub struct Args {
    /// The process id of a PE, or of a launcher above it
    pid: u32,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<u8> {
    let (jobs, out) = (jobs_of(args.pid)?, &mut std::io::stdout().lock());
    if args.json {
        let jobs = jobs.iter().map(|pes| Vec::from_iter(pes.iter().map(|pe| pe.as_ref().map(as_json))));
        writeln!(out, "{:#}", json!({ "jobs": Vec::from_iter(jobs) }))?;
        return Ok(0);
    }
    for pes in jobs {
        writeln!(out, "{:>5}{:>9}  stands", "PE", "process")?;
        for (number, pe) in pes.iter().enumerate() {
            match pe {
                Some(pe) => writeln!(out, "{number:>5}{:>9}  {}", pe.pid, describe(pe))?,
                None => writeln!(out, "{number:>5}{:>9}  has ended, or is on another machine and does not answer", "")?,
            }
        }
    }
    Ok(0)
}

fn describe(Pe { is_stopped, is_remote, wait, .. }: &Pe) -> String {
    let wait = wait.as_ref().map(|(waited, text)| format!("has waited {:.1} s for {text}", waited.as_secs_f64()));
    let how =
        [(is_stopped, "is stopped, and "), (is_remote, "is on another machine, and ")].into_iter().find(|it| *it.0);
    format!("{}{}", how.map_or("", |it| it.1), wait.unwrap_or("is in no wait of symra".into()))
}

fn as_json(Pe { pid, is_remote, is_stopped, wait }: &Pe) -> serde_json::Value {
    let (seconds, text) = wait.as_ref().map(|(waited, text)| (waited.as_secs_f64(), text)).unzip();
    json!({ "pid": pid, "remote": is_remote, "stopped": is_stopped, "waited_s": seconds, "waiting_for": text })
}
