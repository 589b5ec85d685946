//! `symra demo graph`: all-gathers made of bare puts, captured once and launched three times.
//!
//! A and B have a slot for every PE. On its own slot each PE does A += K, then gathers A and B with a handle wait
//! around each, and adds them into C.

mod gpu;
mod host;

use anyhow::Result;
use symra::World;
use symra::gpu::Gpu;

use super::{Args, Wrong, first_wrong};

/// The int32s of one PE.
const SLOT: usize = 16;
const LAUNCHES: i32 = 3;

pub fn demo(world: &World, gpu: Option<Gpu>, args: &Args) -> Result<Option<Wrong>> {
    let start = [world.my_pe() as i32 + 10; SLOT];
    let results = gpu.map_or_else(|| host::run(world, &start, args.broken), |gpu| gpu::run(world, &gpu, &start))?;
    let expected = |launch| Vec::from_iter(world.pes().flat_map(|pe| [(10 + pe as i32) * (3 + launch); SLOT]));
    Ok((0..LAUNCHES).zip(results).find_map(|(launch, c)| first_wrong(&c, &expected(launch))))
}
