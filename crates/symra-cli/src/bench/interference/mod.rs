//! `symra bench interference` and `qos`: what copies and a flow between two ranks do to each other.
//!
//! [`options`] become a [`plan`], from which [`setup`] makes [`load`]s. Rank 0 [`measure`]s them and [`report`]s.

mod cuda;
mod load;
mod measure;
mod nccl;
mod nic;
mod options;
mod plan;
mod progress;
mod puts;
mod ranks;
mod rdma;
mod report;
mod setup;

use std::io::{IsTerminal, Write};
use std::net::{IpAddr, ToSocketAddrs};

use anyhow::{Context, Result, ensure};
use symra::{Region, Settings, World};

use crate::Memory;
use load::Load;
use measure::Bench;
use nccl::{Environment, Nccl};
pub use options::Options;
use options::{Flow, Rank};
use plan::Plan;
use progress::Progress;
use ranks::{Order, Ranks};
use report::{Report, plot};
use setup::Part;

const PORT: u64 = 29777;
/// The exit status of a verdict of FAIL. An error has 1, and a bad flag 2.
const FAIL: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Benchmark {
    Interference,
    Qos,
}

impl Benchmark {
    fn name(self) -> &'static str {
        if self == Self::Qos { "qos" } else { "interference" }
    }
}

/// The process must not have other threads.
pub fn run(benchmark: Benchmark, options: Options) -> Result<u8> {
    let options = options.with_environment()?;
    let (mut settings, class) = (settings(&options)?, options.class_of_flow(benchmark));
    // What the ranks tell each other must not starve with the copies.
    settings.traffic_class = Some(class);
    // SAFETY: there is no other thread yet.
    let environment = unsafe {
        // Streams that shared a queue of the GPU would wait for each other, which would look like interference.
        set_unless_set("CUDA_DEVICE_MAX_CONNECTIONS", "16");
        match settings.is_in_a_job() {
            true => (options.flow != Some(Flow::Symra)).then(|| Environment::set(&options, class)).transpose()?,
            false => prepare_for_both_ranks(&options).map(|()| None)?,
        }
    };
    let memory = if options.flow == Some(Flow::Nccl) { Memory::Gpu } else { options.memory.unwrap_or(Memory::Gpu) };
    crate::as_job(&settings, None, 2, memory, |world| as_rank(world, benchmark, options, &settings, environment))
}

/// Those of the environment, with NODE0 in place of its meeting if a rank is named.
fn settings(options: &Options) -> Result<Settings> {
    let mut settings = Settings::from_env()?;
    settings.verbs_gid_index = options.gid_index.or(settings.verbs_gid_index);
    let Some(rank) = options.rank else { return Ok(settings) };
    let node0 =
        options.node0.as_ref().context("rank0 and rank1 need NODE0, or --node0: the name or IP of rank 0's host")?;
    let host = if node0.parse::<std::net::Ipv6Addr>().is_ok() { format!("[{node0}]") } else { node0.clone() };
    let meeting = format!("tcp://{host}:{}", options.port.unwrap_or(PORT)).parse().ok();
    let meeting =
        meeting.with_context(|| format!("NODE0={node0:?} is not valid: expected a name or an IP, without a port"))?;
    (settings.n_pes, settings.pe) = (Some(2), Some(rank as usize));
    (settings.meeting, settings.ticket) = (Some(meeting), None);
    if let Some(node1) = options.node1.as_ref().filter(|_| rank == Rank::Rank1) {
        settings.endpoint_address = own_address(node1)?.map(|ip| (ip, 0).into()).or(settings.endpoint_address);
    }
    Ok(settings)
}

/// `None` for a name that stands for loopback here, as a host's own often does.
fn own_address(node1: &str) -> Result<Option<IpAddr>> {
    let host = node1.trim_matches(['[', ']']);
    let mut all = (host, 0).to_socket_addrs().with_context(|| format!("NODE1={node1:?} cannot be resolved"))?;
    let ip = host.parse().ok().or_else(|| all.find(|at| !at.ip().is_loopback()).map(|at| at.ip()));
    let is_own = |ip| std::net::UdpSocket::bind((ip, 0)).is_ok();
    ensure!(ip.is_none_or(is_own), "NODE1={node1:?} is no address of this host, on which rank 1 runs");
    Ok(ip)
}

/// For ranks that this process is about to start on its own host. They inherit its environment.
///
/// # Safety
/// The process has no other thread.
unsafe fn prepare_for_both_ranks(options: &Options) -> Result<()> {
    options.plot.as_deref().map(plot::check_path).transpose()?;
    if options.node0.is_some() {
        eprintln!("symra: both ranks run on this host, since NODE0 counts only with rank0 or rank1");
    }
    let shows_progress = if std::io::stderr().is_terminal() { "1" } else { "0" };
    let usual =
        [("BENCH_PROGRESS", shows_progress), ("NCCL_SOCKET_IFNAME", "lo"), ("SYMRA_ENDPOINT_ADDRESS", "127.0.0.1")];
    // SAFETY: the caller's promise.
    usual.into_iter().for_each(|(name, value)| unsafe { set_unless_set(name, value) });
    Ok(())
}

/// # Safety
/// The process has no other thread.
unsafe fn set_unless_set(name: &str, value: &str) {
    if std::env::var_os(name).is_none_or(|value| value.is_empty()) {
        // SAFETY: the caller's promise.
        unsafe { std::env::set_var(name, value) };
    }
}

fn as_rank(
    world: &World,
    benchmark: Benchmark,
    options: Options,
    settings: &Settings,
    environment: Option<Environment>,
) -> Result<u8> {
    ensure!(world.n_pes() == 2, "the benchmark needs 2 ranks, and this job has {}", world.n_pes());
    let ranks = Ranks(world);
    let [first, second] = ranks.exchange(&std::fs::read_to_string("/proc/sys/kernel/random/boot_id")?)?;
    let plot = options.plot.as_deref().filter(|_| ranks.is_first()).map(plot::check_path).transpose();
    let usual_gpu = if first == second { world.my_pe() } else { 0 };
    let plan = &ranks.agree(plot.and_then(|_| Plan::new(benchmark, options, usual_gpu)))?;
    plan.compare(&ranks)?;
    let progress = ranks.is_first().then(|| Progress::start(plan.options.progress));
    match setup::set_up(ranks, plan, settings, environment)? {
        Part::Driver { flow, copies } => drive(ranks, plan, progress.expect("rank 0 drives"), flow, copies),
        Part::Receiver { nccl, targets } => obey(ranks, nccl, &targets),
    }
}

fn drive(ranks: Ranks, plan: &Plan, progress: Progress, mut flow: Load, mut copies: Vec<Load>) -> Result<u8> {
    let (flow_trials, copy_trials) = Bench { ranks, plan, progress: &progress }.run(&mut flow, &mut copies)?;
    drop(progress);
    let report = Report::new(plan, &flow, &flow_trials, &copies, &copy_trials);
    let text = if plan.options.json == Some(true) {
        serde_json::to_string_pretty(&report)? + "\n"
    } else {
        report.to_string()
    };
    // Neither is lost if the other cannot be written.
    let plotted = plan.options.plot.as_deref().map(|path| plot::write(&report, path)).transpose();
    std::io::stdout().write_all(text.as_bytes())?;
    plotted?;
    let status = if report.verdict.is_some_and(|verdict| !verdict.pass) { FAIL } else { 0 };
    ranks.tell(Order::End(status))?;
    drop((flow, copies));
    // Neither rank's failing status may end the other before it has cleaned up.
    Ok(ranks.0.sync().map(|()| status)?)
}

fn obey(ranks: Ranks, mut nccl: Option<Nccl>, targets: &[Region]) -> Result<u8> {
    loop {
        match ranks.listen()? {
            Order::Stay => {}
            Order::Receive(count) => nccl.as_mut().context("rank 0 sends by NCCL")?.receive(count)?,
            Order::Check(index, seed) => {
                let settled = nccl.as_ref().map_or(Ok(()), Nccl::settle);
                ranks.agree(settled.and_then(|()| load::check(&targets[index], seed)))?;
            }
            Order::End(status) => {
                drop(nccl);
                return Ok(ranks.0.sync().map(|()| status)?);
            }
        }
    }
}
