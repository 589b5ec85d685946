//! The demo in host memory.

use anyhow::Result;
use symra::{Sym, Team, World};

use super::{Mode, SLOT, Slots};

pub struct HostSlots<'a> {
    world: &'a World,
    array: Sym<i32>,
    /// Nothing completes the puts.
    is_broken: bool,
}

impl<'a> HostSlots<'a> {
    pub fn new(world: &'a World, is_broken: bool) -> Result<Self> {
        Ok(Self { world, array: world.alloc(world.n_pes() * SLOT)?, is_broken })
    }
}

impl Slots for HostSlots<'_> {
    fn write(&self, elements: &[i32]) -> Result<()> {
        Ok(self.array.write(0, elements)?)
    }

    fn read(&self) -> Result<Vec<i32>> {
        Ok(self.array.to_vec())
    }

    fn gather(&self, team: &Team, mode: Mode) -> Result<()> {
        let sync_slot = mode.in_own_slot().then(|| team.sync_slot()).transpose()?;
        let me = self.world.my_pe();
        let own = self.array.slice(me * SLOT..(me + 1) * SLOT)?;
        for &pe in team.world_pes().iter().filter(|&&pe| pe != me) {
            own.put_nbi(pe, 0, &own)?;
        }
        if !mode.is_barrier() && !self.is_broken {
            self.world.quiet()?;
        }
        Ok(match (mode.is_barrier() && !self.is_broken, &sync_slot) {
            (true, None) => team.barrier(),
            (true, Some(slot)) => team.barrier_with(slot),
            (false, None) => team.sync(),
            (false, Some(slot)) => team.sync_with(slot),
        }?)
    }
}
