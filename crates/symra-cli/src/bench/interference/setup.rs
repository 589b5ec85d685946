//! Makes the flow and the copies that a plan asks for. Both ranks take the same steps.

use std::time::Duration;

use anyhow::Result;
use symra::{Region, Settings};

use super::load::{FLOW, Load};
use super::nccl::{Environment, Nccl};
use super::options::{Copier, Direction, Flow, name};
use super::plan::Plan;
use super::puts::{Carrier, Puts};
use super::ranks::Ranks;
use super::{cuda, nic, rdma};

pub enum Part<'a> {
    /// Rank 0's. With `--protect`, each background copy is followed by its like that is not marked.
    Driver { flow: Load<'a>, copies: Vec<Load<'a>> },
    /// Rank 1's.
    Receiver { nccl: Option<Nccl<'a>>, targets: Vec<Region> },
}

/// A class that QoS starves may go unanswered for longer than a link usually bears.
const RETRY_TIME: Duration = Duration::from_secs(60);

pub fn set_up<'a>(
    ranks: Ranks<'a>,
    plan: &Plan,
    settings: &Settings,
    environment: Option<Environment>,
) -> Result<Part<'a>> {
    let (mut settings, mut targets, mut nccl) = (settings.clone(), Vec::new(), None);
    settings.verbs_retry_time.get_or_insert(RETRY_TIME);
    // The job's own link has found a NIC that reaches the other rank.
    let (world, peer) = (ranks.0, 1 - ranks.0.my_pe());
    world.path_to(peer)?;
    let usual_nic = || world.default_context().nics_to(peer).0.first().map(|nic| nic::without_port(nic));
    let flow_nic = plan.hca.clone().or_else(usual_nic);

    let open = |settings: &Settings, nic, class| ranks.agree(Carrier::open(settings, nic, class, plan.copy_class));
    let (flow, urgent) = match plan.flow {
        Flow::Symra => {
            let (carrier, gpus) = (open(&settings, flow_nic.clone(), plan.flow_class)?, [plan.device(); 2]);
            let puts =
                Puts { name: FLOW.into(), shape: plan.flow_shape, carrier: &carrier, gpus, is_background: false };
            (puts.set_up(&ranks, &mut targets)?, Some(carrier))
        }
        Flow::Nccl => {
            let (end, way) = Nccl::connect(ranks, plan, environment.expect("it is set wherever NCCL may be used"))?;
            targets.push(end.data());
            nccl = Some(end);
            (nccl.take_if(|_| ranks.is_first()).map(|end| end.into_load(FLOW.into(), plan, way)), None)
        }
    };

    let of_flow = flow.as_ref().and_then(|flow| flow.way.nics.first().cloned());
    let copy_nic = plan.options.nic.as_deref().map(nic::without_port).or(plan.hca.clone()).or(of_flow).or(flow_nic);
    let label = |direction: Direction| format!("{} copy", name(direction).to_uppercase());
    let copies = if plan.copier == Copier::Remote {
        // A link would fall back on TCP.
        ranks.agree(nic::find(copy_nic.as_deref()))?;
        settings.verbs_on_demand = plan.options.odp.or(settings.verbs_on_demand);
        let (bulk, mut copies) = (open(&settings, copy_nic, plan.copy_class)?, Vec::new());
        for &direction in &plan.directions {
            let (shape, gpus) = (plan.copy_shape, direction.order(plan.device(), None));
            if let Some(carrier) = urgent.as_ref().filter(|_| plan.protect) {
                let name = format!("background {}", label(direction));
                copies.extend(Puts { name, shape, carrier, gpus, is_background: true }.set_up(&ranks, &mut targets)?);
            }
            let puts = Puts { name: label(direction), shape, carrier: &bulk, gpus, is_background: false };
            copies.extend(puts.set_up(&ranks, &mut targets)?);
        }
        copies
    } else {
        let each = plan.directions.iter().map(|&direction| (label(direction), direction));
        let local = || match (plan.copier, plan.gpu) {
            _ if !ranks.is_first() => Ok(Vec::new()),
            (Copier::Cuda, Some(gpu)) => {
                let buffers = cuda::Buffers::new(gpu, plan.copy_shape.size)?;
                each.map(|(name, direction)| buffers.load(plan, name, direction)).collect()
            }
            _ => {
                let looped = rdma::Loop::open(plan, copy_nic.as_deref())?;
                each.map(|(name, direction)| looped.load(plan, name, direction)).collect()
            }
        };
        ranks.agree(local())?
    };
    Ok(match flow {
        Some(flow) => Part::Driver { flow, copies },
        None => Part::Receiver { nccl, targets },
    })
}
