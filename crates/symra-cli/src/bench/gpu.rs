//! The rows of operations in kernels. `ops.cu` has the loops; a launch is a batch.

use anyhow::Result;
use symra::World;
use symra::gpu::{TeamHandle, WorldHandle};

use super::Args;
use super::bare::value;
use super::timer::Timer;
use crate::kernels::{Kernels, open_gpu};

#[derive(Clone, Copy)]
#[repr(C)]
struct Batch {
    world: WorldHandle,
    team: TeamHandle,
    flags: u64,
    input: u64,
    output: u64,
    len: u64,
    times: u64,
}

pub fn time_all(world: &World, timer: &mut Timer, args: &Args) -> Result<()> {
    let sizes = &Vec::from_iter(args.sizes.iter().map(|bytes| bytes.next_multiple_of(4)));
    let gpu = open_gpu(world)?;
    let kernels = &Kernels::load(&gpu, include_str!("ops.ptx"))?;
    let (me, n_pes, longest) = (world.my_pe(), world.n_pes(), sizes.iter().fold(4, |a, &b| b.max(a)) / 4);
    let (team, words) = (gpu.team(world)?, gpu.alloc::<u64>(4 * n_pes)?);
    let skipped = usize::from(args.offset).div_ceil(4);
    let (input, output) = (gpu.alloc::<f32>(skipped + longest)?, gpu.alloc::<f32>(longest)?);
    input.write(skipped, &Vec::from_iter((0..longest).map(|index| value(me, index))))?;
    let [flags, input_at, output_at] = [words.device_ptr(), input.device_ptr(), output.device_ptr()];
    let base =
        Batch { world: gpu.handle(), team: team.handle(), flags, input: input_at, output: output_at, len: 0, times: 0 };
    let batch_from = |input, name, threads, len: usize| {
        // SAFETY: `Batch` mirrors the kernels' parameter, and the arrays have `len` elements.
        move |times| unsafe { kernels.run(name, threads, Batch { len: len as u64, times, input, ..base }) }
    };
    let batch = |name, threads, len| batch_from(input_at, name, threads, len);

    let checked = |_: &mut dyn FnMut(u64) -> Result<()>| {
        output.write(0, &[0.0])?;
        world.barrier()?;
        batch("barrier_holds_back", 32, 1)(100)?;
        Ok(output.to_vec()?[0] == 100.0)
    };
    timer.time(("barrier", 0, "flags"), batch("barrier", 32, 0), batch("bare_flags", 32, 0), checked)?;
    let counted = |run: &mut dyn FnMut(u64) -> Result<()>| {
        let before = words.to_vec()?[6];
        run(10)?;
        Ok(words.to_vec()?[6] == before + if me < 2 { 5 } else { 0 })
    };
    timer.time(("signal_ping_pong", 8, "flags"), batch("ping_pong", 1, 0), batch("bare_flags", 32, 0), counted)?;
    for &bytes in sizes {
        let (len, threads) = (bytes / 4, (bytes / 16).next_multiple_of(32).clamp(32, 1024) as u32);
        let arrived = |run: &mut dyn FnMut(u64) -> Result<()>| {
            output.write(0, &vec![-1.0; len])?;
            run(1)?;
            Ok(output.to_vec()?.into_iter().take(len).eq((0..len).map(|index| value((me + n_pes - 1) % n_pes, index))))
        };
        timer.time(
            ("put+quiet", bytes, "copy, fence"),
            batch_from(input_at + 4 * skipped as u64, "put", threads, len),
            batch("bare_copy", threads, len),
            arrived,
        )?;
    }
    super::streams::time_all(world, (&gpu, kernels), timer, sizes, args)
}
