//! The `symra` command.

mod bench;
mod compile;
mod demo;
mod doctor;
mod kernels;
mod oshrun;
mod qos;
mod run;
mod status;
mod sysfs;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand, ValueEnum};
use symra::{Settings, World};

use bench::interference::Benchmark;

/// Processes (PEs) that read and write each other's CPU and GPU memory directly.
#[derive(Parser)]
#[command(name = "symra", version, after_long_help = format!("Environment:\n{}", Settings::help()))]
enum Command {
    /// Start a program as several PEs on this host
    Run(run::Args),
    /// Compile and link an OpenSHMEM program in C. Takes the compiler's arguments
    Cc,
    /// The same for C++
    #[command(name = "c++")]
    Cxx,
    /// Show what each PE of a running job waits in
    Status(status::Args),
    /// Check that PEs can exchange data
    #[command(subcommand)]
    Demo(Demo),
    /// Time this machine
    #[command(subcommand)]
    Bench(Bench),
    /// Give traffic classes their shares of a network interface
    #[command(subcommand)]
    Qos(qos::Command),
    /// Say what this machine can do and what stands in the way. As a job, also test every pair of hosts
    Doctor(doctor::Args),
}

#[derive(Subcommand)]
enum Demo {
    /// An all-gather made of puts and one kind of synchronisation
    Sync(demo::Args),
    /// All-gathers made of puts and handle waits, as a CUDA graph that is launched three times
    Graph(demo::Args),
}

#[derive(Subcommand)]
enum Bench {
    /// Time every operation beside the hardware's floor
    Ops(bench::Args),
    /// Time batches of scattered pieces, and imports among many regions
    Regions(bench::regions::Args),
    /// Time what copies between host and device, and a flow between two ranks, do to each other
    Interference(Box<bench::interference::Options>),
    /// The same with traffic classes, and a verdict on whether the flow is protected
    Qos(Box<bench::interference::Options>),
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Memory {
    Host,
    Gpu,
}

fn main() -> ExitCode {
    let args: Vec<OsString> = std::env::args_os().collect();
    let called_as = args.first().and_then(|path| Path::new(path).file_name()?.to_str());
    let outcome = match called_as {
        Some("oshcc") => compile::run(compile::C, &args[1..]),
        Some("oshc++" | "oshcxx") => compile::run(compile::CXX, &args[1..]),
        Some("oshrun") => oshrun::run(&args[1..]),
        _ => subcommand(&args),
    };
    outcome.map_or_else(|error| report(&error), ExitCode::from)
}

fn subcommand(args: &[OsString]) -> Result<u8> {
    // Whatever follows these two is the compiler's, `--help` too.
    let own = if args.get(1).is_some_and(|name| name == "cc" || name == "c++") { &args[..2] } else { args };
    match Command::parse_from(own) {
        Command::Cc => compile::run(compile::C, &args[2..]),
        Command::Cxx => compile::run(compile::CXX, &args[2..]),
        Command::Run(args) => run::run(&args),
        Command::Status(args) => status::run(&args),
        Command::Qos(command) => qos::run(&command),
        Command::Doctor(args) => doctor::run(&args),
        Command::Demo(demo) => {
            let (args, demo): (_, demo::Demo) = match demo {
                Demo::Sync(args) => (args, demo::sync::demo),
                Demo::Graph(args) => (args, demo::graph::demo),
            };
            as_job(&args.by_hand.settings()?, args.n_pes, 4, args.memory(), |world| demo::run(world, &args, demo))
        }
        Command::Bench(Bench::Ops(args)) => {
            as_job(&Settings::from_env()?, args.n_pes, 2, args.memory, |world| bench::ops(world, &args))
        }
        Command::Bench(Bench::Regions(args)) => {
            as_job(&Settings::from_env()?, None, 2, args.memory, |world| bench::regions::regions(world, &args))
        }
        Command::Bench(Bench::Interference(options)) => bench::interference::run(Benchmark::Interference, *options),
        Command::Bench(Bench::Qos(options)) => bench::interference::run(Benchmark::Qos, *options),
    }
}

fn report(error: &anyhow::Error) -> ExitCode {
    eprintln!("symra: {error:#}");
    ExitCode::FAILURE
}

/// Does `work` if this process is a PE of a job. Otherwise starts this same command as one.
fn as_job(
    settings: &Settings,
    n_pes: Option<usize>,
    default: usize,
    memory: Memory,
    work: impl FnOnce(&World) -> Result<u8>,
) -> Result<u8> {
    if !settings.is_in_a_job() {
        let command = std::iter::once(std::env::current_exe()?.into()).chain(std::env::args_os().skip(1)).collect();
        return run::run(&run::Args {
            n_pes: n_pes.unwrap_or(default),
            no_mps: memory == Memory::Host,
            command,
            ..Default::default()
        });
    }
    let world = World::join(settings)?;
    ensure!(n_pes.is_none_or(|n_pes| n_pes == world.n_pes()), "-n differs from the job's {} PEs", world.n_pes());
    work(&world).map_err(|error| error.context(format!("PE {}", world.my_pe())))
}
