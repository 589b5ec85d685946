//! `symra demo`: what its programs share. Each checks its result on every PE.

mod by_hand;
pub mod graph;
pub mod sync;

use anyhow::{Result, ensure};
use symra::World;
use symra::gpu::Gpu;

use crate::Memory;
use crate::kernels::open_gpu;
use by_hand::ByHand;
use sync::Mode;

#[derive(clap::Args)]
pub struct Args {
    /// The number of PEs [default: 4]
    #[arg(short, value_name = "N")]
    pub n_pes: Option<usize>,
    /// How the PEs synchronise in the sync demo
    #[arg(long, value_enum, ignore_case = true, default_value = "sync_all")]
    mode: Mode,
    /// Where the data lives. With gpu, kernels do the puts and the synchronisation
    /// [default: host; by hand, gpu where there is one]
    #[arg(long, value_enum, ignore_case = true)]
    memory: Option<Memory>,
    /// Take out the quiet, or the last handle wait, and only meet there: a mistake that SYMRA_CHECK=1 shows
    #[arg(long)]
    broken: bool,
    #[command(flatten)]
    pub by_hand: ByHand,
    /// The same as --mode
    #[arg(value_enum, ignore_case = true, value_name = "MODE", conflicts_with = "mode")]
    last_mode: Option<Mode>,
}

impl Args {
    pub fn memory(&self) -> Memory {
        let has_gpu = || self.by_hand.asks_for_gpus() && symra::gpu::count().is_ok_and(|count| count > 0);
        self.memory.unwrap_or_else(|| if has_gpu() { Memory::Gpu } else { Memory::Host })
    }
}

/// A demo, given this PE's GPU if its data lives there.
pub type Demo = fn(&World, Option<Gpu>, &Args) -> Result<Option<Wrong>>;

pub fn run(world: &World, args: &Args, demo: Demo) -> Result<u8> {
    ensure!(!args.broken || args.memory() == Memory::Host, "--broken needs --memory host");
    let open = || args.by_hand.gpu()?.map_or_else(|| open_gpu(world), |ordinal| Ok(world.open_gpu(ordinal)?));
    let (me, gpu) = (world.my_pe(), (args.memory() == Memory::Gpu).then(open).transpose()?);
    let memory = gpu.as_ref().map_or("host".into(), |gpu| format!("gpu{}", gpu.ordinal()));
    let wrong = demo(world, gpu, args)?;
    if args.by_hand.is_given() {
        println!("[INFO] pe={me} memory={memory} paths: {}", paths(world)?);
    }
    match wrong {
        None => println!("[PASS] check success, pe={me}"),
        Some(Wrong { offset, got, expected }) => {
            println!("[FAIL] pe={me} offset={offset} got={got} expected={expected}")
        }
    }
    // Every PE has had its say before a failure ends the job.
    world.sync()?;
    Ok(wrong.is_some().into())
}

/// Such as "shared memory to 7, TCP to 8".
fn paths(world: &World) -> Result<String> {
    let others = world.pes().filter(|&pe| pe != world.my_pe());
    let mut paths = others.map(|pe| Ok(world.path_to(pe)?.to_string())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(Vec::from_iter(paths.chunk_by(|a, b| a == b).map(|same| format!("{} to {}", same[0], same.len()))).join(", "))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wrong {
    offset: usize,
    got: i32,
    expected: i32,
}

fn first_wrong(seen: &[i32], expected: &[i32]) -> Option<Wrong> {
    let offset = seen.iter().zip(expected).position(|(got, expected)| got != expected)?;
    Some(Wrong { offset, got: seen[offset], expected: expected[offset] })
}
