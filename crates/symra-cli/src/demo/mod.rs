//! `symra demo sync`: an all-gather made of bare puts, which is right only if the synchronisation is.

mod by_hand;
mod gpu;
mod host;

use anyhow::Result;
use clap::ValueEnum;
use symra::{Team, World};

use crate::Memory;
use crate::kernels::open_gpu;
use by_hand::ByHand;

/// The int32s of one PE: 256 KiB.
const SLOT: usize = (256 << 10) / size_of::<i32>();

#[derive(clap::Args)]
pub struct Args {
    /// The number of PEs [default: 4]
    #[arg(short, value_name = "N")]
    pub n_pes: Option<usize>,
    /// How the PEs synchronise
    #[arg(long, value_enum, ignore_case = true, default_value = "sync_all")]
    mode: Mode,
    /// Where the data lives. With gpu, a kernel does the puts and the synchronisation
    /// [default: host; by hand, gpu where there is one]
    #[arg(long, value_enum, ignore_case = true)]
    memory: Option<Memory>,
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

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Mode {
    SyncAll,
    BarrierAll,
    SyncTeam,
    BarrierTeam,
    SyncAllBuf,
    BarrierAllBuf,
    SyncTeamBuf,
    BarrierTeamBuf,
}

impl Mode {
    /// A barrier completes the puts. A sync does not, so it follows a quiet.
    fn is_barrier(self) -> bool {
        matches!(self, Self::BarrierAll | Self::BarrierTeam | Self::BarrierAllBuf | Self::BarrierTeamBuf)
    }

    fn on_teams(self) -> bool {
        matches!(self, Self::SyncTeam | Self::BarrierTeam | Self::SyncTeamBuf | Self::BarrierTeamBuf)
    }

    fn in_own_slot(self) -> bool {
        matches!(self, Self::SyncAllBuf | Self::BarrierAllBuf | Self::SyncTeamBuf | Self::BarrierTeamBuf)
    }
}

/// A symmetric array with a slot for every PE of the world.
trait Slots {
    fn write(&self, elements: &[i32]) -> Result<()>;
    fn read(&self) -> Result<Vec<i32>>;
    /// Puts this PE's slot to the other members, and synchronises.
    fn gather(&self, team: &Team, mode: Mode) -> Result<()>;
}

pub fn sync(world: &World, args: &Args) -> Result<u8> {
    let (me, n_pes, mode) = (world.my_pe(), world.n_pes(), args.last_mode.unwrap_or(args.mode));
    let (slots, memory): (Box<dyn Slots>, _) = match args.memory() {
        Memory::Host => (Box::new(host::HostSlots::new(world)?), "host".into()),
        Memory::Gpu => {
            let gpu = args.by_hand.gpu()?.map_or_else(|| open_gpu(world), |ordinal| Ok(world.open_gpu(ordinal)?))?;
            let memory = format!("gpu{}", gpu.ordinal());
            (Box::new(gpu::GpuSlots::new(world, gpu)?), memory)
        }
    };
    let mut wrong = if mode.on_teams() {
        run(world, world.split_strided(0, 1, n_pes)?.as_ref(), &*slots, mode)?
    } else {
        run(world, Some(world), &*slots, mode)?
    };
    if mode.on_teams() && n_pes > 1 {
        let odd = world.split_strided(1, 2, n_pes / 2)?;
        wrong = wrong.or(run(world, odd.as_ref(), &*slots, mode)?);
    }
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
struct Wrong {
    offset: usize,
    got: i32,
    expected: i32,
}

/// One all-gather. A PE that is not in the team has `None`, and checks that nothing reaches it.
fn run(world: &World, team: Option<&Team>, slots: &dyn Slots, mode: Mode) -> Result<Option<Wrong>> {
    let alone = [world.my_pe()];
    slots.write(&gathered(world.n_pes(), &alone))?;
    world.barrier()?;
    // A member looks before anything else could complete the puts; the others once those are over.
    let seen = team.map(|team| slots.gather(team, mode).and_then(|()| slots.read())).transpose()?;
    world.barrier()?;
    let seen = seen.map_or_else(|| slots.read(), Ok)?;
    Ok(first_wrong(&seen, &gathered(world.n_pes(), team.map_or(&alone, Team::world_pes))))
}

/// The array once the slots of `pes` have arrived.
fn gathered(n_pes: usize, pes: &[usize]) -> Vec<i32> {
    let mut elements = vec![0; n_pes * SLOT];
    pes.iter().for_each(|&pe| elements[pe * SLOT..][..SLOT].fill(pe as i32 + 10));
    elements
}

fn first_wrong(seen: &[i32], expected: &[i32]) -> Option<Wrong> {
    let offset = seen.iter().zip(expected).position(|(got, expected)| got != expected)?;
    Some(Wrong { offset, got: seen[offset], expected: expected[offset] })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_element_and_a_stray_one_are_found() {
        let (expected, mut seen) = (gathered(4, &[1, 3]), gathered(4, &[1, 3]));
        assert_eq!(first_wrong(&seen, &expected), None);
        seen[4 * SLOT - 1] = 0;
        assert_eq!(first_wrong(&seen, &expected), Some(Wrong { offset: 4 * SLOT - 1, got: 0, expected: 13 }));
        seen[5] = 10;
        assert_eq!(first_wrong(&seen, &expected), Some(Wrong { offset: 5, got: 10, expected: 0 }));
    }
}
