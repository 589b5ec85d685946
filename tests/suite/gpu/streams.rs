//! Calls on a stream, eager and in graphs, with mapped and linked PEs.

use std::time::Duration;

use cudarc::driver::result;
use symra::gpu::{Gpu, GpuSlice, GpuSym};
use symra::{Cmp, Element, Error, Number, Op, Result, World, bf16, f16};
use zerocopy::IntoBytes;

use super::kernels::{Kernels, open_gpu};
use super::{Case, Rig, jobs_under_mps};
use crate::built::symra;
use crate::harness::{Job, eventually, run};

const LAYOUTS: [&[usize]; 3] = [&[0, 0], &[0, 0, 0, 0, 0], &[0, 0, 1, 1]];

fn kernels(gpu: &Gpu) -> Kernels<'_> {
    Kernels::load(gpu, include_str!("cases.ptx")).unwrap()
}

fn is_linked(world: &World, gpu: &Gpu) -> bool {
    !world.pes().all(|pe| gpu.is_mapped(pe))
}

fn read<T: Element>(array: &GpuSym<T>, start: usize, len: usize) -> Result<Vec<T>> {
    let mut elements = vec![T::new_zeroed(); len];
    array.read(start, &mut elements).map(|()| elements)
}

/// Bytes in runs of zeros, ones and noise.
fn payload(seed: usize, len: usize) -> Vec<u8> {
    let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed as u64), vec![0; len]);
    random.fill(&mut bytes);
    bytes.chunks_mut(40).step_by(3).for_each(|run| run.fill([0, 0xff][random.usize(..2)]));
    bytes
}

#[test]
#[ignore = "needs a GPU"]
fn movements_of_any_length_alignment_and_memory_stay_right_back_to_back() {
    const MOST: usize = 5 << 20;
    jobs_under_mps(&LAYOUTS, |world| {
        let (gpu, me, n_pes) = (open_gpu(world).unwrap(), world.my_pe(), world.n_pes());
        let (kernels, team, room) = (kernels(&gpu), gpu.stream_team(world)?, MOST * n_pes + 64);
        let (arrays, mut shared) = ([gpu.alloc::<u8>(room)?, gpu.alloc(room)?], fastrand::Rng::with_seed(5));
        // SAFETY: each round waits for its end. The memory goes with the process.
        let (stream, private) =
            unsafe { (kernels.stream(), [(); 2].map(|()| GpuSlice::new(result::malloc_sync(room).unwrap(), room))) };
        for round in 0..if is_linked(world, &gpu) { 100 } else { 600 } {
            let len = if round < 6 { MOST - round } else { 1 + shared.usize(..1 << (round % 19)) };
            let (kind, root, in_place) = (round % 3, shared.usize(..n_pes), shared.u8(..4) == 0);
            let mut own = fastrand::Rng::with_seed((round * 8 + me) as u64);
            let (sides, all_symmetric) = ([(); 2].map(|()| own.usize(..3) << own.usize(..5)), shared.bool());
            let memory =
                [0, 1].map(|side| if all_symmetric || own.bool() { arrays[side].all() } else { private[side] });
            let [inputs, outputs] = [[1, 1], [1, n_pes], [n_pes, n_pes]][kind].map(|parts| parts * len);
            let output = memory[1].slice(sides[1]..sides[1] + outputs)?;
            let start = if kind == 1 { me * len } else { 0 };
            let input = if in_place {
                output.slice(start..start + inputs)?
            } else {
                memory[0].slice(sides[0]..sides[0] + inputs)?
            };

            // SAFETY: both have that many bytes, in the current context.
            unsafe { result::memcpy_htod_sync(input.device_ptr(), &payload(round * 8 + me, inputs)) }.unwrap();
            gpu.synchronize()?;
            std::thread::sleep(Duration::from_micros(own.u64(..2) * own.u64(..300)));
            match kind {
                0 => stream.broadcast(&team, root, input, output)?,
                1 => stream.all_gather(&team, input, output)?,
                _ => stream.all_to_all(&team, input, output)?,
            }
            gpu.synchronize()?;

            let from = |pe: usize| payload(round * 8 + pe, inputs).split_off(if kind == 2 { me * len } else { 0 });
            let senders = world.pes().filter(|&pe| kind > 0 || pe == root);
            let (expected, mut found) = (Vec::from_iter(senders.map(|pe| from(pe)[..len].to_vec())), vec![0; outputs]);
            // SAFETY: as above.
            unsafe { result::memcpy_dtoh_sync(&mut found, output.device_ptr()) }.unwrap();
            assert!(found == expected.concat(), "round {round}: kind {kind}, {len} bytes, in place: {in_place}");
        }
        Ok(())
    });
}

/// Compares with the host's reductions, which have the same order and rounding.
fn reduces_as_the_host_does<T: Number>(
    world: &World,
    gpu: &Gpu,
    value: impl Fn(&mut fastrand::Rng) -> T,
) -> Result<()> {
    let (me, n_pes, most) = (world.my_pe(), world.n_pes(), 100_003);
    let (kernels, team) = (kernels(gpu), gpu.stream_team(world)?);
    let (input, output) = (gpu.alloc::<T>(most * n_pes)?, gpu.alloc::<T>(most * n_pes)?);
    let values_of = |pe| {
        let mut random = fastrand::Rng::with_seed(pe as u64);
        Vec::from_iter((0..most * n_pes).map(|_| value(&mut random)))
    };
    let (mut all, mut expected) = (Vec::from_iter(world.pes().map(values_of)), values_of(0));
    input.write(0, &all[me])?;
    // SAFETY: each call is waited for.
    let stream = unsafe { kernels.stream() };
    let (shifted, room) = (gpu.alloc::<T>(most * n_pes + 8)?, most * n_pes + 8);
    // SAFETY: in the current context. The memory goes with the process.
    let private = GpuSlice::<T>::new(unsafe { result::malloc_sync(room * size_of::<T>()) }.unwrap(), room);
    for op in Op::ALL {
        let Some(kernel) = T::kernel(op) else {
            assert!(matches!(stream.all_reduce(&team, op, input.all(), output.all()), Err(Error::Argument(_))));
            continue;
        };
        let inputs = Vec::from_iter(all.iter_mut().map(|values| values.as_mut_ptr().cast()));
        // SAFETY: all have that many bytes.
        unsafe { kernel(&[expected.as_mut_ptr().cast()], &inputs, size_of_val(&expected[..])) };
        for len in [1, 7, 1025, most] {
            let [part, whole] =
                [len, len * n_pes].map(|len| [&input, &output].map(|it| it.all().slice(0..len).unwrap()));
            stream.reduce_scatter(&team, op, whole[0], part[1]).and(gpu.synchronize())?;
            assert!(
                read(&output, 0, len)?.as_bytes() == expected[me * len..][..len].as_bytes(),
                "{op:?} {} {len}",
                T::NAME
            );
            stream.get(whole[1], whole[0], me)?;
            stream
                .all_reduce(&team, op, whole[usize::from(op == Op::Max || len == 1025)], whole[1])
                .and(gpu.synchronize())?;
            let found = read(&output, 0, len * n_pes)?;
            assert!(found.as_bytes() == expected[..len * n_pes].as_bytes(), "{op:?} {} {len}", T::NAME);

            // Not aligned, alike or differently on each PE, and in place or not.
            let moved = [(private, 1 + me % 3), (shifted.all(), 3), (shifted.all(), me % 8), (private, 1)];
            let (memory, start) = moved[(op as usize + len) % 4];
            let moved = memory.slice(start..start + len * n_pes)?;
            stream.get(moved, whole[0], me)?;
            let to = if op == Op::Min { whole[1] } else { moved };
            stream.all_reduce(&team, op, moved, to)?;
            stream.put(whole[1], to, me).and(gpu.synchronize())?;
            assert!(read(&output, 0, len * n_pes)?.as_bytes() == found.as_bytes(), "{op:?} {} {len}, moved", T::NAME);
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn reductions_have_the_hosts_bits_at_every_length() {
    jobs_under_mps(&LAYOUTS, |world| {
        let gpu = &open_gpu(world).unwrap();
        // Their sum depends on the order.
        let float = |random: &mut fastrand::Rng| (random.f32() - 0.5) * [0.01, 1.0, 8.0][random.usize(..3)];
        reduces_as_the_host_does(world, gpu, float)?;
        reduces_as_the_host_does(world, gpu, |random| f64::from(float(random)) / 3.0)?;
        reduces_as_the_host_does(world, gpu, |random| f16::from_f32(float(random)))?;
        reduces_as_the_host_does(world, gpu, |random| bf16::from_f32(float(random)))?;
        reduces_as_the_host_does(world, gpu, |random| random.i8(..))?;
        reduces_as_the_host_does(world, gpu, |random| random.u16(..))?;
        reduces_as_the_host_does(world, gpu, |random| random.i32(..))?;
        reduces_as_the_host_does(world, gpu, |random| random.u64(..))
    });
}

#[test]
#[ignore = "needs a GPU"]
fn graphs_of_overlapping_teams_replay_at_once_with_new_input_and_eager_calls() {
    const LENS: [usize; 2] = [300, 16_000];
    jobs_under_mps(&LAYOUTS[1..], |world| {
        let (rig, n_pes) = (Rig::new(world)?, world.n_pes());
        let (gpu, reversed) = (&rig.gpu, world.team(&Vec::from_iter((0..n_pes).rev()))?);
        let (teams, kernels) = ([gpu.stream_team(world)?, gpu.stream_team(&reversed)?], [kernels(gpu), kernels(gpu)]);
        let arrays = [(); 6].map(|()| gpu.alloc::<i32>(LENS[1]).unwrap());
        // SAFETY: the test waits for all work, and `Case` mirrors the kernel's parameter.
        let step = |which: usize| unsafe {
            let [input, sum, total] = [0, 1, 2].map(|at| arrays[3 * which + at].all().slice(0..LENS[which]).unwrap());
            kernels[which].launch(
                "count_up",
                256,
                Case { to: input.device_ptr(), len: LENS[which] as u64, ..rig.case },
            )?;
            kernels[which].stream().all_reduce(&teams[which], Op::Sum, input, sum)?;
            // One wrong sum on any PE, at any time, shows in the end.
            kernels[which].launch(
                "add_up",
                256,
                Case { to: total.device_ptr(), from: sum.device_ptr(), len: LENS[which] as u64, ..rig.case },
            )
        };
        let graphs = [0, 1].map(|which| kernels[which].capture(|| step(which)).unwrap());
        let times = if is_linked(world, gpu) { 300 } else { 11_000 };
        for time in 0..times {
            (0..2).try_for_each(|which| if time % 11 == 0 { step(which) } else { graphs[which].launch() }).unwrap();
        }
        gpu.synchronize()?;
        for (which, len) in LENS.into_iter().enumerate() {
            let expected = (0..len).map(|at| (times * (times + 1) / 2 * n_pes * (1 + at % 3)) as i32);
            assert!(read(&arrays[3 * which + 2], 0, len)?.into_iter().eq(expected), "{len} elements");
        }
        Ok(())
    });
}

#[test]
#[ignore = "needs a GPU"]
fn a_waiting_stream_holds_up_no_allocation_or_transfer_whatever_its_program_does() {
    let work = |world: &World| {
        let (rig, me) = (Rig::new(world)?, world.my_pe());
        let (kernels, other) = (kernels(&rig.gpu), kernels(&rig.gpu));
        // SAFETY: the test waits for all work.
        let (stream, word) = (unsafe { kernels.stream() }, rig.gpu.alloc::<u64>(1)?);
        for (round, occupation) in ["synchronise", "free", "capture"].into_iter().enumerate() {
            // SAFETY: in the current context.
            let private = unsafe { result::malloc_sync(64 << 20) }.unwrap();
            rig.to.write(0, &[0; super::LEN]).and(world.barrier())?;
            if me == 0 {
                stream.wait_until(word.all(), Cmp::Eq, 5)?;
            }
            let late = rig.gpu.alloc::<u8>((100 << 20) << round)?;
            let end = late.all().slice(late.len() - super::LEN..late.len())?;
            if me == 1 {
                // By then PE 0 is occupied.
                std::thread::sleep(Duration::from_millis(200));
                stream.put(end, rig.from.all(), 0)?;
                stream.signal_set(word.all(), 2, 0).and(stream.signal_add(word.all(), 3, 0))?;
            } else {
                // From the PE itself, and back to the other.
                stream.put(rig.to.all(), end, 0).and(stream.put(rig.to.all(), end, 1))?;
            }
            match occupation {
                // SAFETY: nothing uses it. The call waits for the whole GPU.
                "free" => unsafe { result::free_sync(private) }.unwrap(),
                "capture" => {
                    drop(other.capture(|| Ok(word.wait_until(0, Cmp::Eq, 5 - 5 * me as u64).map(drop)?)).unwrap())
                }
                _ => {}
            }
            rig.gpu.synchronize().and(world.barrier())?;
            assert!(rig.to.to_vec()? == super::source(1), "{occupation}");
            word.write(0, &[0])?;
        }
        Ok(())
    };
    jobs_under_mps(&[&[0, 0], &[0, 1]], work);
}

#[test]
#[ignore = "needs a GPU"]
fn the_host_reaches_a_waiting_stream_with_which_it_shares_the_only_hardware_queue() {
    Job::new(1).env("CUDA_DEVICE_MAX_CONNECTIONS", "1").run(|world| {
        let gpu = open_gpu(world).unwrap();
        let (kernels, words) = (kernels(&gpu), gpu.alloc::<u64>(3)?);
        // SAFETY: the test waits for all work.
        let (stream, [first, second, third]) =
            (unsafe { kernels.stream() }, [0, 1, 2].map(|at| words.all().slice(at..at + 1).unwrap()));
        for word in [first, second] {
            stream.wait_until(word, Cmp::Eq, 7).and(stream.signal_add(third, 1, 0))?;
        }
        words.atomic_add(0, 0, 7).and(words.wait_until(2, Cmp::Eq, 1)).and(words.write(1, &[7]))?;
        gpu.synchronize()?;
        assert_eq!(words.to_vec()?, [7, 7, 2]);
        Ok(())
    });
}

#[test]
#[ignore = "needs a GPU"]
fn bad_arguments_are_refused_and_a_mismatch_is_named() {
    jobs_under_mps(&[&[0, 0], &[0, 1]], |world| {
        let rig = Rig::new(world)?;
        let (kernels, team, on_host) = (kernels(&rig.gpu), rig.gpu.stream_team(world)?, [0u8; 8]);
        // SAFETY: the test waits for all work.
        let stream = unsafe { kernels.stream() };
        let (bytes, host) = (|range| rig.to.all().slice(range).unwrap(), GpuSlice::new(on_host.as_ptr() as u64, 8));
        assert_eq!(stream.put(bytes(0..8), bytes(8..16), 2), Err(Error::NoSuchPe { pe: 2, n_pes: 2 }));
        assert!(matches!(stream.put(host, bytes(0..8), 1), Err(Error::NotSymmetric { .. })));
        assert!(matches!(stream.put(bytes(0..8), host, 1), Err(Error::WrongDevice { gpu: 0, found: None, .. })));
        let spoilt = kernels.capture(|| Ok(rig.gpu.synchronize()?)).map(drop).unwrap_err();
        assert!(matches!(spoilt.downcast_ref(), Some(Error::NotCapturable { .. })), "{spoilt}");
        for (outcome, cause) in [
            (stream.all_gather(&team, bytes(0..8), bytes(8..16)), "does not match"),
            (stream.all_reduce(&team, Op::Sum, bytes(0..8), bytes(4..12)), "overlap"),
        ] {
            assert!(matches!(&outcome, Err(Error::Argument(text)) if text.contains(cause)), "{outcome:?}");
        }
        let part = bytes(0..8 + world.my_pe());
        let outcome = stream.all_reduce(&team, Op::Sum, part, part).and(rig.gpu.synchronize());
        let mismatch = Err(Error::StreamMismatch { pe: 1 - world.my_pe() });
        assert_eq!(outcome, mismatch);
        assert_eq!(stream.all_reduce(&team, Op::Sum, bytes(0..8), bytes(0..8)).and(rig.gpu.synchronize()), mismatch);
        let team = rig.gpu.stream_team(world)?;
        let outcome =
            if world.my_pe() == 0 { stream.barrier(&team) } else { stream.all_reduce(&team, Op::Sum, part, part) };
        assert_eq!(outcome.and(rig.gpu.synchronize()), mismatch);
        world.barrier()
    });
}

#[test]
#[ignore = "needs a GPU"]
fn a_collective_that_waits_for_a_dead_pe_ends() {
    for len in [8, super::LEN * 16] {
        let work = |pe| {
            let world = symra::init()?;
            let gpu = open_gpu(&world).unwrap();
            let (team, array) = (gpu.stream_team(&world)?, gpu.alloc::<f32>(len)?);
            if pe == 1 {
                std::process::exit(9);
            }
            // SAFETY: it waits for the end.
            unsafe { gpu.on_stream(std::ptr::null_mut()) }.all_reduce(&team, Op::Sum, array.all(), array.all())?;
            gpu.synchronize()
        };
        Job::new(2).outputs(work, |outputs| assert!(outputs[0].stderr.contains("PE 1 died"), "{}", outputs[0]));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_kernels_wait_shows_in_the_status_and_ends_at_a_timeout_or_an_abort() {
    for aborts in [false, true] {
        Job::new(2).env("SYMRA_TIMEOUT", if aborts { "50" } else { "3" }).run(|world| {
            let gpu = open_gpu(world).unwrap();
            let (team, word, start) = (gpu.stream_team(world)?, gpu.alloc::<u64>(1)?, std::time::Instant::now());
            // SAFETY: it waits for the end.
            let (stream, me) = (unsafe { gpu.on_stream(std::ptr::null_mut()) }, world.my_pe());
            (0..10).try_for_each(|_| {
                if me == 0 { stream.barrier(&team) } else { stream.wait_until(word.all(), Cmp::Eq, 1) }
            })?;
            let awaited = ["PE 1, in a kernel", "a word, in a kernel"][me];
            let status = || run(&mut symra(&format!("status {}", std::process::id()))).stdout;
            assert!(eventually(Duration::from_secs(3), || status().contains(awaited)), "{}", status());
            aborts.then(|| world.abort());
            match gpu.synchronize() {
                Err(Error::Aborted { waiting_for, .. }) if aborts => assert_eq!(waiting_for, awaited),
                Err(Error::Overdue { waiting_for, .. }) => {
                    assert!(waiting_for == awaited && (3..20).contains(&start.elapsed().as_secs()))
                }
                outcome => panic!("{outcome:?}"),
            }
            // Long enough for the other's waits to end too. This PE's own would now fail.
            std::thread::sleep(Duration::from_secs(1));
            std::process::exit(0)
        });
    }
}
