//! The rows in which two threads of each PE work at once.

use std::sync::atomic::Ordering::{AcqRel, Release, SeqCst};
use std::sync::atomic::{AtomicU64, fence};

use anyhow::Result;
use symra::World;

use super::bare::{Flags, addresses};
use super::timer::{Run, Timer};

const THREADS: usize = 2;
/// In words, so that each thread has its own cache line.
const APART: usize = 32;

/// A batch in which each thread makes all the calls, with a state of its own.
fn in_threads<S: Send>(
    mut states: [S; THREADS],
    call: impl Fn(usize, &S) -> symra::Result<()> + Sync,
) -> impl FnMut(u64) -> Result<()> {
    move |times| {
        std::thread::scope(|scope| {
            let call = &call;
            let start = |(thread, state): (usize, _)| {
                let state: &mut S = state;
                scope.spawn(move || (0..times).try_for_each(|_| call(thread, state)))
            };
            let threads = Vec::from_iter(states.iter_mut().enumerate().map(start));
            Ok(threads.into_iter().try_for_each(|thread| thread.join().expect("a call does not panic"))?)
        })
    }
}

pub fn time_all(world: &World, timer: &mut Timer) -> Result<()> {
    if !timer.wants_any(&["threads_put+quiet", "threads_fetch_add", "threads_sync"]) {
        return Ok(());
    }
    let (words, right) = (world.alloc::<u64>(THREADS * APART)?, (world.my_pe() + 1) % world.n_pes());
    let there = addresses(world, &words)[right].cast::<u64>();
    // SAFETY: mapped and aligned.
    let bare = std::array::from_fn(|thread| unsafe { AtomicU64::from_ptr(there.add(thread * APART)) });
    let all_end_as = |expected: u64| {
        let words = &words;
        move |run: Run| {
            (words.fill(0), run(3)).1.map(|()| words.to_vec().iter().step_by(APART).all(|&it| it == expected))
        }
    };
    let timer = &mut timer.over_links(timer.has_floor());

    let contexts = [world.new_context()?, world.new_context()?];
    let put = in_threads(contexts, |thread, context| {
        words.on(context)?.put_one(right, thread * APART, 7).and_then(|()| context.quiet())
    });
    let store = in_threads(bare, |_, word| {
        word.store(7, Release);
        fence(SeqCst);
        Ok(())
    });
    timer.time(("threads_put+quiet", 8, "store, fence"), put, store, all_end_as(7))?;

    // These share the default context.
    let add = in_threads([(); THREADS], |thread, ()| words.fetch_add(right, thread * APART, 1).map(drop));
    let bare_add = in_threads(bare, |_, word| {
        word.fetch_add(1, AcqRel);
        Ok(())
    });
    timer.time(("threads_fetch_add", 8, "atomic add"), add, bare_add, all_end_as(3))?;

    let slots = [world.sync_slot()?, world.sync_slot()?];
    let sync = in_threads(slots, |thread, slot| {
        words.atomic_add(right, thread * APART, 1).and_then(|()| world.barrier_with(slot))
    });
    let flags = [(Flags::new(world, world)?.crowded(), bare[0]), (Flags::new(world, world)?.crowded(), bare[1])];
    let exchange = in_threads(flags, |_, (flags, word)| {
        word.fetch_add(1, AcqRel);
        flags.exchange();
        Ok(())
    });
    timer.time(("threads_sync", 8, "atomic add, flags"), sync, exchange, all_end_as(3))
}
