//! `symra demo sync`: an all-gather made of bare puts, which is right only if the synchronisation is.

mod gpu;
mod host;

use anyhow::Result;
use clap::ValueEnum;
use symra::gpu::Gpu;
use symra::{Team, World};

use super::{Args, Wrong, first_wrong};

/// The int32s of one PE: 256 KiB.
const SLOT: usize = (256 << 10) / size_of::<i32>();

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Mode {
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

pub fn demo(world: &World, gpu: Option<Gpu>, args: &Args) -> Result<Option<Wrong>> {
    let (n_pes, mode) = (world.n_pes(), args.last_mode.unwrap_or(args.mode));
    let slots: Box<dyn Slots> = match gpu {
        None => Box::new(host::HostSlots::new(world, args.broken)?),
        Some(gpu) => Box::new(gpu::GpuSlots::new(world, gpu)?),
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
    Ok(wrong)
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
