//! The steps in order, on the CPU.

use anyhow::Result;
use symra::World;

use super::{LAUNCHES, SLOT};

/// Returns C after each launch. A barrier stands for a handle wait.
pub fn run(world: &World, k: &[i32], is_broken: bool) -> Result<Vec<Vec<i32>>> {
    let (me, len) = (world.my_pe(), world.n_pes() * SLOT);
    let (a, b) = (world.alloc::<i32>(len)?, world.alloc::<i32>(len)?);
    let [own_a, own_b] = [a.slice(me * SLOT..(me + 1) * SLOT)?, b.slice(me * SLOT..(me + 1) * SLOT)?];
    own_a.write(0, k).and(own_b.write(0, k))?;
    let add = |first: &[i32], second: &[i32]| Vec::from_iter(first.iter().zip(second).map(|(x, y)| x + y));
    let launch = |_| {
        own_a.write(0, &add(&own_a.to_vec(), k)[..])?;
        world.barrier()?;
        for (own, waits) in [(&own_a, true), (&own_b, !is_broken)] {
            world.pes().filter(|&pe| pe != me).try_for_each(|pe| own.put_nbi(pe, 0, own))?;
            if waits { world.barrier() } else { world.sync() }?;
        }
        Ok(add(&a.to_vec(), &b.to_vec()))
    };
    (0..LAUNCHES).map(launch).collect()
}
