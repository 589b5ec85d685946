//! The demo in GPU memory. `gather.cu` has the kernel.

use anyhow::Result;
use symra::gpu::{Gpu, GpuSym, TeamHandle, WorldHandle};
use symra::{Team, World};

use super::{Mode, SLOT, Slots};
use crate::kernels::Kernels;

#[derive(Clone, Copy)]
#[repr(C)]
struct Gather {
    world: WorldHandle,
    team: TeamHandle,
    sync_slot: TeamHandle,
    slots: u64,
    slot_len: i32,
    is_barrier: bool,
    in_own_slot: bool,
}

pub struct GpuSlots {
    gpu: Gpu,
    array: GpuSym<i32>,
}

impl GpuSlots {
    pub fn new(world: &World, gpu: Gpu) -> Result<Self> {
        Ok(Self { array: gpu.alloc(world.n_pes() * SLOT)?, gpu })
    }
}

impl Slots for GpuSlots {
    fn write(&self, elements: &[i32]) -> Result<()> {
        Ok(self.array.write(0, elements)?)
    }

    fn read(&self) -> Result<Vec<i32>> {
        Ok(self.array.to_vec()?)
    }

    fn gather(&self, team: &Team, mode: Mode) -> Result<()> {
        let kernels = Kernels::load(&self.gpu, include_str!("gather.ptx"))?;
        let (on_gpu, sync_slot) = (self.gpu.team(team)?, self.gpu.team(team)?);
        let gather = Gather {
            world: self.gpu.handle(),
            team: on_gpu.handle(),
            sync_slot: sync_slot.handle(),
            slots: self.array.device_ptr(),
            slot_len: SLOT as i32,
            is_barrier: mode.is_barrier(),
            in_own_slot: mode.in_own_slot(),
        };
        // SAFETY: `Gather` mirrors the kernel's parameter, and the array has a slot for every PE.
        unsafe { kernels.run("gather", 512, gather) }
    }
}
