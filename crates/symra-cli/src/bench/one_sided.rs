//! The rows of puts, gets, atomics, signals and locks. Every PE works on its right neighbour.

use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release, SeqCst};
use std::sync::atomic::{AtomicU64, fence};

use anyhow::Result;
use symra::{Cmp, Signal, Stride, World};

use super::bare::{Flags, addresses, memcpy, value};
use super::timer::{Timer, repeat, repeat_bare};

type Run<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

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

pub fn time_transfers(world: &World, timer: &mut Timer, bytes: usize) -> Result<()> {
    let (me, n_pes, len) = (world.my_pe(), world.n_pes(), bytes / 4);
    let (left, right) = ((me + n_pes - 1) % n_pes, (me + 1) % n_pes);
    let (input, output, signals) =
        (world.alloc::<f32>(2 * len)?, world.alloc::<f32>(2 * len)?, world.alloc::<u64>(32)?);
    input.write(0, &Vec::from_iter((0..2 * len).map(|index| value(me, index))))?;
    let (from, to) = (input.slice(..len)?, output.slice(..len)?);
    let (inputs, outputs) = (addresses(world, &input), addresses(world, &output));
    // Runs one call, after which every `step`th element is that of a PE, and no other has changed.
    let comes_from = |pe: usize, step: usize| {
        let output = &output;
        let expected = move |index| if index % step == 0 && index < len * step { value(pe, index) } else { -1.0 };
        move |run: Run| -> Result<bool> {
            output.fill(-1.0);
            run(1)?;
            Ok(output.to_vec().into_iter().eq((0..2 * len).map(expected)))
        }
    };
    // SAFETY: each array has `bytes` bytes and more.
    let copy = |from: *mut u8, to| move || unsafe { memcpy(from, to, black_box(bytes)) };
    let (put, get) = (copy(inputs[me], outputs[right]), copy(inputs[right], outputs[me]));

    timer.time(("put", bytes, "memcpy"), repeat(|| to.put(right, 0, &from)), repeat_bare(put), comes_from(left, 1))?;
    timer.time(("get", bytes, "memcpy"), repeat(|| from.get(right, 0, &to)), repeat_bare(get), comes_from(right, 1))?;
    let put_nbi = repeat(|| to.put_nbi(right, 0, &from).and_then(|()| world.quiet()));
    timer.time(
        ("put_nbi+quiet", bytes, "memcpy, fence"),
        put_nbi,
        repeat_bare(|| (put(), fence(SeqCst))),
        comes_from(left, 1),
    )?;
    let get_nbi = repeat(|| from.get_nbi(right, 0, &to).and_then(|()| world.quiet()));
    timer.time(
        ("get_nbi+quiet", bytes, "memcpy, fence"),
        get_nbi,
        repeat_bare(|| (get(), fence(SeqCst))),
        comes_from(right, 1),
    )?;
    // SAFETY: mapped and aligned.
    let signal = unsafe { AtomicU64::from_ptr(addresses(world, &signals)[right].cast()) };
    let put_signal = repeat(|| to.put_signal(right, 0, &from, Signal::add(&signals, 0, 1)));
    let copy_and_add = repeat_bare(|| (put(), signal.fetch_add(1, AcqRel)));
    timer.time(("put_signal", bytes, "memcpy, atomic add"), put_signal, copy_and_add, comes_from(left, 1))?;

    let stride = Stride { remote: 2, local: 2, block: 1, count: len };
    let every_other = |from: *mut u8, to: *mut u8| {
        // SAFETY: each array has `2 * len` elements.
        let element =
            move |index| unsafe { to.cast::<f32>().add(index).write_volatile(from.cast::<f32>().add(index).read()) };
        repeat_bare(move || (0..black_box(len)).for_each(|index| element(2 * index)))
    };
    let put_strided = repeat(|| output.put_strided(right, 0, &input, stride));
    timer.time(
        ("put_strided", bytes, "loop"),
        put_strided,
        every_other(inputs[me], outputs[right]),
        comes_from(left, 2),
    )?;
    let get_strided = repeat(|| input.get_strided(right, 0, &output, stride));
    timer.time(
        ("get_strided", bytes, "loop"),
        get_strided,
        every_other(inputs[right], outputs[me]),
        comes_from(right, 2),
    )
}
