//! The steps as a CUDA graph. `add.cu` has the arithmetic.

use anyhow::Result;
use symra::World;
use symra::gpu::Gpu;

use super::{LAUNCHES, SLOT};
use crate::kernels::Kernels;

#[derive(Clone, Copy)]
#[repr(C)]
struct Sum {
    result: u64,
    first: u64,
    second: u64,
    len: usize,
}

/// Returns C after each launch.
pub fn run(world: &World, gpu: &Gpu, start: &[i32]) -> Result<Vec<Vec<i32>>> {
    let (me, len) = (world.my_pe(), world.n_pes() * SLOT);
    let (team, own) = (gpu.team(world)?, me * SLOT..(me + 1) * SLOT);
    let (a, b, c, k, t) = (gpu.alloc(len)?, gpu.alloc(len)?, gpu.alloc(len)?, gpu.alloc(SLOT)?, gpu.alloc(SLOT)?);
    a.write(own.start, start).and(b.write(own.start, start)).and(k.write(0, start))?;
    let [own_a, own_b] = [a.all().slice(own.clone())?, b.all().slice(own)?];

    let kernels = Kernels::load(gpu, include_str!("add.ptx"))?;
    // SAFETY: `Sum` mirrors the kernel's parameter, and the arrays are that long and outlive the graph.
    let (stream, add) = unsafe {
        (kernels.stream(), |result, first, second, len| kernels.launch("add", 256, Sum { result, first, second, len }))
    };
    let graph = kernels.capture(|| {
        add(t.device_ptr(), own_a.device_ptr(), k.device_ptr(), SLOT)?;
        stream.put(own_a, t.all(), me)?;
        stream.handle_wait(&team)?;
        for own in [own_a, own_b] {
            world.pes().filter(|&pe| pe != me).try_for_each(|pe| stream.put(own, own, pe))?;
            stream.handle_wait(&team)?;
        }
        add(c.device_ptr(), a.device_ptr(), b.device_ptr(), len)
    })?;
    (0..LAUNCHES).map(|_| graph.launch().and_then(|()| Ok(gpu.synchronize().and_then(|()| c.to_vec())?))).collect()
}
