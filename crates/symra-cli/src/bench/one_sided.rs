//! The rows of puts, gets, atomics, signals and locks. Every PE works on its right neighbour.

use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release, SeqCst};
use std::sync::atomic::{AtomicU64, fence};

use anyhow::Result;
use symra::{Cmp, Element, Signal, Slice, Stride, World};

use super::bare::{Flags, addresses, memcpy, value};
use super::timer::{Run, Timer, repeat, repeat_bare};

pub fn time_words(world: &World, timer: &mut Timer, flags: &Flags) -> Result<()> {
    let (me, right) = (world.my_pe(), (world.my_pe() + 1) % world.n_pes());
    let (words, lock) = (world.alloc::<u64>(32)?, world.alloc::<u64>(32)?);
    // SAFETY: mapped and aligned.
    let bare = unsafe { AtomicU64::from_ptr(addresses(world, &words)[right].cast()) };
    // Runs three calls on a word that starts as 5.
    let ends_as = |expected: u64| {
        let words = &words;
        move |run: Run| -> Result<bool> {
            words.write(0, &[5])?;
            run(3)?;
            Ok(words.peek(0)? == expected)
        }
    };

    let put_and_quiet = repeat(|| words.put_one(right, 0, 7).and_then(|()| world.quiet()));
    let store_and_fence = repeat_bare(|| (bare.store(7, Release), fence(SeqCst)));
    timer.time(("put_one+quiet", 8, "store, fence"), put_and_quiet, store_and_fence, ends_as(7))?;
    let add = repeat(|| words.fetch_add(right, 0, 2));
    timer.time(("fetch_add", 8, "atomic add"), add, repeat_bare(|| bare.fetch_add(2, AcqRel)), ends_as(11))?;
    let or = repeat(|| words.fetch_or(right, 0, 2));
    timer.time(("fetch_or", 8, "atomic or"), or, repeat_bare(|| bare.fetch_or(2, AcqRel)), ends_as(7))?;
    let swap = repeat(|| words.swap(right, 0, 9));
    timer.time(("swap", 8, "atomic swap"), swap, repeat_bare(|| bare.swap(9, AcqRel)), ends_as(9))?;
    let (compare, bare_compare) =
        (|| words.compare_swap(right, 0, 5, 6), || bare.compare_exchange(5, 6, AcqRel, Acquire));
    timer.time(("compare_swap", 8, "atomic compare"), repeat(compare), repeat_bare(bare_compare), ends_as(6))?;

    // The payload shares a cache line with its signal.
    let count = Cell::new(0);
    let hop = || {
        count.update(|count| count + 1);
        match count.get() {
            count if me == count as usize % 2 => words.put_signal(1 - me, 17, &[count], Signal::set(&words, 16, count)),
            count if me < 2 => words.wait_until(16, Cmp::Ge, count).map(drop),
            _ => Ok(()),
        }
    };
    let last_arrived = |run: Run| run(2).and_then(|()| Ok(me >= 2 || words.peek(17)? + 1 >= count.get()));
    timer.time(
        ("signal_ping_pong", 8, "cache-line ping-pong"),
        repeat(hop),
        repeat_bare(|| flags.hop()),
        last_arrived,
    )?;

    let increment = || lock.lock(0).and_then(|_held| words.put_one(0, 0, words.get_one(0, 0)? + 1));
    let total = ends_as(if me == 0 { 5 + 3 * world.n_pes() as u64 } else { 5 });
    timer.time(("lock", 8, "ticket lock"), repeat(increment), repeat_bare(|| flags.locked_increment()), total)
}

/// Runs one call, after which every `step`th element of the output is that of a PE's input, and no other has changed.
fn comes_from<'a, T: Element + PartialEq + From<u8>>(
    output: &'a Slice<T>,
    pe: usize,
    step: usize,
) -> impl FnOnce(Run) -> Result<bool> + 'a {
    let expected = move |index| T::from(if index % step == 0 { value(pe, index) as u8 } else { u8::MAX });
    move |run| {
        output.fill(u8::MAX.into());
        run(1)?;
        Ok(output.to_vec().into_iter().eq((0..output.len()).map(expected)))
    }
}

fn neighbours(world: &World) -> (usize, usize, usize) {
    let (me, n_pes) = (world.my_pe(), world.n_pes());
    ((me + n_pes - 1) % n_pes, me, (me + 1) % n_pes)
}

pub fn time_transfers(world: &World, timer: &mut Timer, bytes: usize, offset: usize) -> Result<()> {
    if !timer.wants_any(&["put", "get", "put_nbi+quiet", "get_nbi+quiet", "put_signal"]) {
        return Ok(());
    }
    let (left, me, right) = neighbours(world);
    let (input, to, signals) = (world.alloc::<u8>(offset + bytes)?, world.alloc(bytes)?, world.alloc::<u64>(32)?);
    let from = input.slice(offset..)?;
    from.write(0, &Vec::from_iter((0..bytes).map(|index| value(me, index) as u8)))?;
    let (inputs, outputs) = (addresses(world, &from), addresses(world, &to));
    // SAFETY: each array has `bytes` bytes.
    let copy = |from: *mut u8, to| move || unsafe { memcpy(from, to, black_box(bytes)) };
    let (put, get) = (copy(inputs[me], outputs[right]), copy(inputs[right], outputs[me]));
    let (was_put, was_got) = (|| comes_from(&to, left, 1), || comes_from(&to, right, 1));

    timer.time(("put", bytes, "memcpy"), repeat(|| to.put(right, 0, &from)), repeat_bare(put), was_put())?;
    timer.time(("get", bytes, "memcpy"), repeat(|| from.get(right, 0, &to)), repeat_bare(get), was_got())?;
    let put_nbi = repeat(|| to.put_nbi(right, 0, &from).and_then(|()| world.quiet()));
    timer.time(
        ("put_nbi+quiet", bytes, "memcpy, fence"),
        put_nbi,
        repeat_bare(|| (put(), fence(SeqCst))),
        was_put(),
    )?;
    let get_nbi = repeat(|| from.get_nbi(right, 0, &to).and_then(|()| world.quiet()));
    timer.time(
        ("get_nbi+quiet", bytes, "memcpy, fence"),
        get_nbi,
        repeat_bare(|| (get(), fence(SeqCst))),
        was_got(),
    )?;
    // SAFETY: mapped and aligned.
    let signal = unsafe { AtomicU64::from_ptr(addresses(world, &signals)[right].cast()) };
    let put_signal = repeat(|| to.put_signal(right, 0, &from, Signal::add(&signals, 0, 1)));
    let copy_and_add = repeat_bare(|| (put(), signal.fetch_add(1, AcqRel)));
    timer.time(("put_signal", bytes, "memcpy, atomic add"), put_signal, copy_and_add, was_put())
}

/// Every other `f32`, `count` times.
pub fn time_strided(world: &World, timer: &mut Timer, count: usize) -> Result<()> {
    if !timer.wants_any(&["put_strided", "get_strided"]) {
        return Ok(());
    }
    let (left, me, right) = neighbours(world);
    let (input, output) = (world.alloc::<f32>(2 * count)?, world.alloc::<f32>(2 * count)?);
    input.write(0, &Vec::from_iter((0..2 * count).map(|index| value(me, index))))?;
    let (inputs, outputs) = (addresses(world, &input), addresses(world, &output));
    let stride = Stride { remote: 2, local: 2, block: 1, count };
    let every_other = |from: *mut u8, to: *mut u8| {
        // SAFETY: each array has `2 * count` elements.
        let element =
            move |index| unsafe { to.cast::<f32>().add(index).write_volatile(from.cast::<f32>().add(index).read()) };
        repeat_bare(move || (0..black_box(count)).for_each(|index| element(2 * index)))
    };
    let (put, bare) =
        (repeat(|| output.put_strided(right, 0, &input, stride)), every_other(inputs[me], outputs[right]));
    timer.time(("put_strided", 4 * count, "loop"), put, bare, comes_from(&output, left, 2))?;
    let (get, bare) =
        (repeat(|| input.get_strided(right, 0, &output, stride)), every_other(inputs[right], outputs[me]));
    timer.time(("get_strided", 4 * count, "loop"), get, bare, comes_from(&output, right, 2))
}
