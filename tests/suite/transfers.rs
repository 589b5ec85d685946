//! Puts and gets, and the order in which they arrive.

mod background;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use fastrand::Rng;
use symra::{Cmp, Element, Error, Result, Signal, Slice, Stride, World};

use crate::harness::{eventually, job, jobs};
use crate::layout::Layout;
use crate::reference::pick;

pub fn next_pe(world: &World) -> usize {
    (world.my_pe() + 1) % world.n_pes()
}

fn random<T: Element>(rng: &mut Rng, len: usize) -> Vec<T> {
    let mut elements = vec![T::new_zeroed(); len];
    rng.fill(zerocopy::IntoBytes::as_mut_bytes(&mut elements[..]));
    elements
}

fn copy_on<T: Element>(array: &Slice<T>, pe: usize) -> Result<Vec<T>> {
    let mut elements = vec![T::new_zeroed(); array.len()];
    array.get(pe, 0, &mut elements).map(|()| elements)
}

#[test]
fn every_kind_of_put_and_get_moves_exactly_its_bytes() {
    const LEN: usize = 40_000;
    jobs(&[1, 2, 3], |world| {
        let (array, local, context) = (world.alloc::<u8>(LEN)?, world.alloc::<u8>(LEN)?, world.new_context()?);
        let (to, rng, mut model) = (next_pe(world), &mut Rng::with_seed(world.my_pe() as u64), vec![0; LEN]);
        for len in
            (0..Layout::unless_emulated(300) as usize).chain([4095, 4096, 4097, LEN - 1, LEN]).flat_map(|len| [len; 8])
        {
            let (context, data) = (pick(rng, &[world.default_context(), &context]), random(rng, len));
            let (array, local) = (array.on(context)?, local.slice(..len)?);
            let offset = rng.usize(..=LEN - len);
            match rng.u8(..4) {
                0 => array.put(to, offset, &data)?,
                1 => array.slice(offset..)?.put(to, 0, &data)?,
                2 => local.write(0, &data).and_then(|()| array.put_nbi(to, offset, &local))?,
                _ => context.scope(|scope| scope.put(&array, to, offset, &data))?,
            }
            context.quiet()?;
            model[offset..][..len].copy_from_slice(&data);
            assert!(copy_on(&array, to)? == model, "put of {len} at {offset}");

            let (offset, mut got) = (rng.usize(..=LEN - len), vec![7; len + 2]);
            let inside = &mut got[1..=len];
            match rng.u8(..3) {
                0 => array.get(to, offset, inside)?,
                1 => array.get_nbi(to, offset, &local).and(context.quiet()).and(local.read(0, inside))?,
                _ => context.scope(|scope| scope.get(&array, to, offset, inside))?,
            }
            assert!(got == [&[7], &model[offset..][..len], &[7]].concat(), "get of {len} at {offset}");
        }
        // The owner sees what its writer saw.
        world.barrier()?;
        local.put(to, 0, &model)?;
        world.barrier()?;
        assert!(array.to_vec() == local.to_vec());
        Ok(())
    });
}

#[test]
fn every_pe_reaches_every_other() {
    job(5, |world| {
        let (me, array) = (world.my_pe(), world.alloc::<[usize; 2]>(5)?);
        world.pes().try_for_each(|pe| array.put_one(pe, me, [me, pe]))?;
        world.barrier()?;
        assert_eq!(array.to_vec(), Vec::from_iter(world.pes().map(|pe| [pe, me])));
        world.pes().for_each(|pe| assert_eq!(array.get_one(pe, 3), Ok([3, pe])));
        Ok(())
    });
}

#[test]
fn a_put_may_overlap_its_source() {
    job(1, |world| {
        let (array, rng) = (world.alloc::<u8>(300)?, &mut Rng::with_seed(7));
        for (len, from, to) in (0..200).flat_map(|len| [(len, 0, 1), (len, 5, 0), (len, 0, 7)]) {
            let mut model = random(rng, 300);
            array.write(0, &model)?;
            array.put(0, to, &array.slice(from..from + len)?)?;
            world.quiet()?;
            model.copy_within(from..from + len, to);
            assert_eq!(array.to_vec(), model);
        }
        Ok(())
    });
}

#[test]
fn strided_transfers_move_exactly_their_blocks() {
    fn check<T: Element + PartialEq>(world: &World, len: usize, times: u64) -> Result<()> {
        let (array, to, rng) = (world.alloc::<T>(len)?, next_pe(world), &mut Rng::with_seed(8));
        for _ in 0..Layout::unless_emulated(times) {
            let block = pick(rng, &[0, 1, 1, 2, 3, 4, 8, 16, 17, 256, 257][..if len > 400 { 11 } else { 9 }]);
            let count = rng.usize(..=len / (block + 5));
            let [remote, local] = [(); 2].map(|()| (block + pick(rng, &[0, 0, 1, 5])) as isize * pick(rng, &[1, -1]));
            let stride = Stride { remote, local, block, count };
            let index = |stride: isize, element: usize| {
                let nth = if stride < 0 { count - 1 - element / block } else { element / block };
                nth * stride.unsigned_abs() + element % block
            };
            // Often as far up as it fits.
            let room = len - (0..block * count).map(|element| index(remote, element) + 1).max().unwrap_or(0);
            let offset = rng.usize(..=2 * room).min(room);
            let pairs = (0..block * count).map(|element| (offset + index(remote, element), index(local, element)));

            let (mut theirs, mut ours) = (random::<T>(rng, len), random::<T>(rng, len));
            array.put(to, 0, &theirs)?;
            world.quiet()?;
            let mut buffer = ours.clone();
            if rng.bool() {
                array.put_strided(to, offset, &buffer, stride)?;
                pairs.for_each(|(remote, local)| theirs[remote] = ours[local]);
            } else {
                array.get_strided(to, offset, &mut buffer, stride)?;
                pairs.for_each(|(remote, local)| ours[local] = theirs[remote]);
            }
            world.quiet()?;
            assert!(buffer == ours && copy_on(&array, to)? == theirs, "{stride:?} at {offset}");
        }
        Ok(())
    }
    let all = [check::<u8>, check::<u32>, check::<u64>, check::<[u8; 3]>];
    // The long ones take several frames over a link, and several windows of them.
    job(2, |world| {
        all.iter().try_for_each(|run| run(world, 400, 1000)).and_then(|()| check::<u64>(world, 150_000, 40))
    });
}

#[test]
fn a_scope_completes_its_transfers_even_when_it_fails() {
    job(2, |world| {
        let (array, to) = (world.alloc::<u8>(4)?, next_pe(world));
        let failed = world.scope(|scope| scope.put(&array, to, 0, &[1; 4]).and(scope.put(&array, to, 1, &[2; 4])));
        assert_eq!(failed, Err(Error::OutOfRange { offset: 1, count: 4, len: 4 }));
        world.sync()?;
        assert_eq!(array.to_vec(), [1; 4]);
        Ok(())
    });
}

#[test]
fn data_is_whole_when_its_signal_is_seen_whatever_it_holds() {
    const LEN: usize = 1 << 17;
    jobs(&[2, 3], |world| {
        let (data, source, flags) = (world.alloc::<u64>(LEN)?, world.alloc::<u64>(LEN)?, world.alloc::<u64>(2)?);
        let (to, from) = (next_pe(world), (world.my_pe() + world.n_pes() - 1) % world.n_pes());
        let rng = &mut Rng::with_seed(9);
        // The signal counts across 2^32.
        let rounds = Layout::unless_emulated(3000);
        let first = (1 << 32) - rounds / 3;
        flags.fill(first);
        world.barrier()?;
        for round in first + 1..first + rounds {
            let value = [0, u64::MAX, f64::NAN.to_bits(), (-0.0f64).to_bits(), round][round as usize % 5];
            let payload = &vec![value; rng.usize(..LEN) >> rng.u8(..17) | 1][..];
            let signal = pick(rng, &[Signal::set(&flags, 0, round), Signal::add(&flags, 0, 1)]);
            match rng.u8(..4) {
                0 => data.put_signal(to, 0, payload, signal)?,
                1 => world.scope(|scope| scope.put_signal(&data, to, 0, payload, signal))?,
                2 => {
                    source.write(0, payload)?;
                    data.put_signal_nbi(to, 0, &source.slice(..payload.len())?, signal)?;
                }
                _ => {
                    (0..).step_by(97).zip(payload.chunks(97)).try_for_each(|(at, piece)| data.put(to, at, piece))?;
                    world.fence()?;
                    flags.put_one(to, 0, round)?;
                }
            }
            assert_eq!(flags.wait_until(0, Cmp::Ge, round)?, round);
            // The end first, since it is the last to be written.
            assert_eq!(data.peek(payload.len() - 1)?, value);
            assert!(data.slice(..payload.len())?.to_vec() == payload, "round {round}");
            flags.atomic_add(from, 1, 1)?;
            flags.wait_until(1, Cmp::Ge, round)?;
            world.quiet()?;
        }
        Ok(())
    });
}

#[test]
fn a_put_arrives_though_neither_side_makes_another_call() {
    job(2, |world| {
        let word = world.alloc::<u64>(1)?;
        word.put_one(next_pe(world), 0, 42)?;
        // SAFETY: the word is aligned and outlives the reference.
        let own = unsafe { AtomicU64::from_ptr(word.as_ptr()) };
        assert!(eventually(Duration::from_secs(5), || own.load(Ordering::Acquire) == 42));
        Ok(())
    });
}

#[test]
fn threads_stream_through_their_own_contexts_and_a_shared_one() {
    job(2, |world| {
        let (data, flags, to) = (world.alloc::<u64>(4 * 64)?, world.alloc::<u64>(4)?, next_pe(world));
        let stream = |thread: usize| -> Result<()> {
            let own = world.new_context()?;
            let context = if thread < 2 { &own } else { world.default_context() };
            let (data, flags) = (data.on(context)?, flags.on(context)?);
            let lane = data.slice(thread * 64..(thread + 1) * 64)?;
            for round in 1..=Layout::unless_emulated(2000) {
                // Halves in turn, since the peer may be one round ahead.
                let half = round as usize % 2 * 32;
                lane.put(to, half, &[round; 32])?;
                context.fence()?;
                flags.atomic_store(to, thread, round)?;
                flags.wait_until(thread, Cmp::Ge, round)?;
                assert_eq!(lane.slice(half..half + 32)?.to_vec(), [round; 32]);
            }
            context.quiet()
        };
        std::thread::scope(|threads| (0..4).for_each(|thread| _ = threads.spawn(move || stream(thread).unwrap())));
        Ok(())
    });
}
