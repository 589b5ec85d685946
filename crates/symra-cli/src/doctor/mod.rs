//! `symra doctor`: what this machine can do, and what stands in the way.
//!
//! Each subject gathers facts, and a pure function judges them, so that made-up machines can be judged too.

mod finding;
mod gpu;
mod job;
mod memory;
mod paths;
mod pci;
mod rails;
mod rdma;
mod topology;

use std::path::Path;

use anyhow::Result;
use symra::internal::survey::Rails;
use symra::{Settings, Transport};

use finding::{Finding, Report, Section};

#[derive(clap::Args)]
pub struct Args {
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// The largest registration to try. It pins that much memory for a moment
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = parse_limit)]
    register_up_to: usize,
}

fn parse_limit(text: &str) -> Result<usize, &'static str> {
    symra::internal::parse_size(text)
        .filter(|&bytes| bytes >= memory::STEP)
        .ok_or("expected a size of at least 64K, such as 16G")
}

pub fn run(args: &Args) -> Result<u8> {
    let settings = Settings::from_env()?;
    let rails = Rails::open(&settings);
    let examine = || examine(&settings, &rails, args);
    let (show, mut failure) = (|report: &Report| report.print(args.json), None);
    if settings.is_in_a_job() {
        match job::run(&settings, rails.as_ref().ok(), examine, show) {
            // The doctor's own talk goes over TCP.
            Err(error) if error.downcast_ref().is_some_and(symra::Error::is_of_a_wait) => {
                failure = Some(finding::about("tcp", "to other hosts").fault(error, job::TCP_REMEDY))
            }
            outcome => return outcome,
        }
    }
    let findings = examine().into_iter().chain(failure).collect();
    let report = Report::new(vec![Section { hosts: vec![host_name(&settings)], findings }]);
    show(&report).map(|()| report.status())
}

fn host_name(settings: &Settings) -> String {
    settings.host.clone().unwrap_or_else(|| rustix::system::uname().nodename().to_string_lossy().into_owned())
}

fn examine(settings: &Settings, rails: &Result<Rails, String>, args: &Args) -> Vec<Finding> {
    let sys = Path::new("/sys");
    let (rdma, gpus) = (rdma::Facts::gather(sys, settings), gpu::Facts::gather(sys));
    let ports = rails.as_ref().map(|rails| rails.addresses().ports()).map_err(String::clone);
    let nics = rdma.nics_on_pci();
    let memory = memory::Facts::gather(settings, ports.is_ok(), &gpus, !nics.is_empty(), args.register_up_to);
    let may_use_rdma = !matches!(settings.transport, Some(Transport::Tcp | Transport::Shm));
    let judged = [
        rdma.judge()
            .into_iter()
            .map(|finding| if may_use_rdma { finding } else { finding.at_most_a_warning() })
            .collect(),
        gpus.judge(),
        topology::judge(&gpus.on_pci(), &nics),
        memory.judge(),
        paths::judge(settings.transport, &ports),
    ];
    judged.concat()
}
