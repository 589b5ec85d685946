//! The rows of calls on a stream. A batch replays a graph, and the floor is a graph of as many kernels that only copy
//! locally, on any number of SMs.

use anyhow::Result;
use cudarc::driver::result;
use symra::gpu::{Gpu, GpuSlice};
use symra::{Op, World};

use super::Args;
use super::bare::value;
use super::timer::Timer;
use crate::kernels::{Graph, Kernels};

const CALLS: u64 = 256;

/// Zeroed elements of the heap, or from `cuMemAlloc` until the process ends.
fn buffer(gpu: &Gpu, len: usize, private: bool, kept: &mut Vec<symra::gpu::GpuSym<f32>>) -> Result<GpuSlice<f32>> {
    kept.push(gpu.alloc(len)?);
    // SAFETY: the kernels' context is current.
    let address = if private { unsafe { result::malloc_sync(len * 4) }? } else { kept[kept.len() - 1].device_ptr() };
    Ok(GpuSlice::new(address, len))
}

pub fn time_all(
    world: &World,
    (gpu, kernels): (&Gpu, &Kernels),
    timer: &mut Timer,
    sizes: &[usize],
    &Args { private, offset, .. }: &Args,
) -> Result<()> {
    let (me, n_pes, longest) = (world.my_pe(), world.n_pes(), sizes.iter().fold(4, |a, &b| b.max(a)) / 4);
    let (team, mut kept) = (gpu.stream_team(world)?, Vec::new());
    let (room, skipped) = (longest * n_pes, usize::from(offset).div_ceil(4));
    let aligned = buffer(gpu, skipped + room, private, &mut kept)?;
    let (input, output) = (aligned.slice(skipped..skipped + room)?, buffer(gpu, room, private, &mut kept)?);
    // SAFETY: each batch waits for its end.
    let stream = unsafe { kernels.stream() };
    kept[0].write(skipped, &Vec::from_iter((0..room).map(|index| value(me, index))))?;
    stream.get(aligned, kept[0].all(), me)?;

    let graph_of = |call: &dyn Fn() -> Result<()>| kernels.capture(|| (0..CALLS).try_for_each(|_| call()));
    let batch = |graph: &Graph, call: &dyn Fn() -> Result<()>, times: u64| {
        (0..times / CALLS).try_for_each(|_| graph.launch())?;
        (0..times % CALLS).try_for_each(|_| call())?;
        Ok(gpu.synchronize()?)
    };
    let timer = &mut timer.at_least(CALLS);
    let mut row = |name,
                   (bytes, parts): (usize, [usize; 2]),
                   call: &dyn Fn() -> symra::Result<()>,
                   expected: &dyn Fn() -> Vec<f32>| {
        let [reads, writes] = parts.map(|parts| (bytes * parts / 16) as u64);
        let (traffic, blocks) =
            ([aligned.device_ptr(), output.device_ptr(), reads, writes], reads.max(writes).div_ceil(1024));
        // SAFETY: the kernel's `Traffic`, within both buffers.
        let copy = || unsafe { kernels.launch_grid("local_copy", (blocks.max(1) as u32, 256), traffic) };
        let (call, floor) = (&|| Ok(call()?), graph_of(&copy)?);
        let (graph, is_right) = (graph_of(call)?, |run: &mut dyn FnMut(u64) -> Result<()>| {
            let expected = expected();
            kept[1].write(0, &vec![-1.0; expected.len()])?;
            stream.get(output, kept[1].all(), me).and_then(|()| gpu.synchronize())?;
            run(1)?;
            stream.put(kept[1].all(), output, me).and_then(|()| gpu.synchronize())?;
            Ok(kept[1].to_vec()?.starts_with(&expected))
        });
        let label = (name, bytes, "local copy");
        timer.time(label, |times| batch(&graph, call, times), |times| batch(&floor, &copy, times), is_right)
    };

    row("stream_barrier", (0, [0, 0]), &|| stream.barrier(&team), &Vec::new)?;
    for &bytes in sizes {
        let len = bytes / 4;
        let ([one_in, one_out], [all_in, all_out]) = (
            [input.slice(0..len)?, output.slice(0..len)?],
            [input.slice(0..len * n_pes)?, output.slice(0..len * n_pes)?],
        );
        let from = |pe, start| (start..start + len).map(move |index| value(pe, index));
        let from_all = |start| Vec::from_iter(world.pes().flat_map(|pe| from(pe, start)));
        let sums = |start| Vec::from_iter((start..start + len).map(|at| world.pes().map(|pe| value(pe, at)).sum()));
        row("broadcast", (bytes, [usize::from(me == 0), 1]), &|| stream.broadcast(&team, 0, one_in, one_out), &|| {
            from(0, 0).collect()
        })?;
        row("all_gather", (bytes, [1, n_pes]), &|| stream.all_gather(&team, one_in, all_out), &|| from_all(0))?;
        row("all_to_all", (bytes, [n_pes, n_pes]), &|| stream.all_to_all(&team, all_in, all_out), &|| {
            from_all(me * len)
        })?;
        row(
            "reduce_scatter",
            (bytes, [n_pes, 1]),
            &|| stream.reduce_scatter(&team, Op::Sum, all_in, one_out),
            &|| sums(me * len),
        )?;
        row("all_reduce", (bytes, [1, 1]), &|| stream.all_reduce(&team, Op::Sum, one_in, one_out), &|| sums(0))?;
    }
    Ok(())
}
