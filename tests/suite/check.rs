//! Check mode. A blocking get overtakes what is held, so PE 0 can look at what has arrived on PE 1.

use std::cell::RefCell;
use std::time::Duration;

use symra::{Cmp, Error, Result, Signal, Slice, World};

use crate::built::{built, symra};
use crate::harness::{Job, Output, all_passed, eventually, run};
use crate::layout::Layout;

fn checked(n_pes: usize) -> Job<'static> {
    Job::new(n_pes).env("SYMRA_CHECK", "1")
}

/// Runs `work` on PE 0, with zeroed words, while PE 1 waits.
fn on_first(work: impl FnOnce(&World, &Slice<u64>) -> Result<()>) {
    checked(2).run(|world| {
        let words = world.alloc::<u64>(8)?;
        if world.my_pe() == 0 {
            work(world, &words)?;
        }
        world.barrier()
    });
}

fn arrived<const N: usize>(words: &Slice<u64>) -> Result<[u64; N]> {
    let mut seen = [0; N];
    words.get(1, 0, &mut seen).map(|()| seen)
}

#[test]
fn only_a_quiet_for_its_context_and_pe_completes_an_operation() {
    on_first(|world, words| {
        let (other, fetched) = (world.new_context()?, words.slice(7..)?);
        words.swap(1, 7, 9)?;
        words.put_one(1, 0, 1)?;
        words.atomic_add(1, 1, 2)?;
        words.put_signal(1, 2, &[3], Signal::set(words, 3, 4))?;
        words.on(&other)?.put_one(1, 4, 5)?;
        words.get_nbi(1, 7, &fetched)?;
        words.put_one(0, 0, 6)?;
        assert_eq!((arrived(words)?, words.to_vec()), ([0; 5], vec![0; 8]));
        world.default_context().quiet_where(|pe| pe == 0)?;
        assert_eq!((arrived(words)?, words.peek(0)?, fetched.peek(0)?), ([0; 5], 6, 0));
        world.quiet()?;
        assert_eq!((arrived(words)?, fetched.peek(0)?), ([1, 2, 3, 4, 0], 9));
        other.quiet()?;
        assert_eq!(arrived(words)?, [1, 2, 3, 4, 5]);
        Ok(())
    });
}

#[test]
fn a_barrier_an_allocation_and_an_unlock_complete_the_default_context_and_a_sync_nothing() {
    checked(2).run(|world| {
        let (words, lock, other) = (world.alloc::<u64>(2)?, world.alloc::<u64>(1)?, world.new_context()?);
        let (peer, mut seen) = (1 - world.my_pe(), [0; 2]);
        let mut after = |value, call: &dyn Fn() -> Result<()>| {
            words.put_one(peer, 0, value).and_then(|()| words.on(&other)?.put_one(peer, 1, value))?;
            call().and_then(|()| words.get(peer, 0, &mut seen))?;
            world.quiet().and(other.quiet()).map(|()| seen)
        };
        assert_eq!(after(1, &|| world.barrier())?, [1, 0]);
        assert_eq!(after(2, &|| world.alloc::<u8>(1).map(std::mem::forget))?, [2, 1]);
        assert_eq!(after(3, &|| lock.lock(0).map(drop))?, [3, 2]);
        assert_eq!(after(4, &|| world.sync())?, [3, 3]);
        Ok(())
    });
}

#[test]
fn later_operations_overtake_earlier_ones_unless_a_fence_is_between() {
    on_first(|world, words| {
        words.put_one(1, 0, 1).and(words.put_one(1, 0, 2)).and(world.quiet())?;
        assert_eq!(arrived(words)?, [1]);
        (3..40).try_for_each(|value| words.put_one(1, 0, value).and(world.fence()))?;
        assert_eq!((arrived(words)?, words.fetch_add(1, 0, 0)?), ([1], 39));
        words.atomic_add(1, 0, 1)?;
        assert_eq!(words.fetch_add(1, 0, 0)?, 39);
        // With a pointer, what follows a fence may be a store.
        world.fence()?;
        if words.as_ptr_on(1).is_some() {
            assert_eq!(arrived(words)?, [40]);
            words.put_one(1, 0, 41).and(world.fence())?;
            assert_eq!(arrived(words)?, [41]);
        }
        Ok(())
    });
}

#[test]
fn a_flag_arrives_before_its_data_unless_it_is_fenced_or_a_signal() {
    checked(2).run(|world| {
        let (data, flag) = (world.alloc::<u64>(512)?, world.alloc::<u64>(1)?);
        let mut rounds = 1..;
        let mut is_whole = |send: &dyn Fn(&[u64; 512], u64) -> Result<()>| {
            let round = rounds.next().unwrap();
            let is_whole = match world.my_pe() {
                0 => send(&[round; 512], round).map(|()| true)?,
                _ => flag.wait_until(0, Cmp::Eq, round).map(|_| data.to_vec() == [round; 512])?,
            };
            world.barrier().and(world.reduce_value(symra::Op::Min, u8::from(is_whole))).map(|all| all == 1)
        };
        // On a busy machine PE 1 may not get to look in time.
        let unordered = |values: &[u64; 512], round| data.put(1, 0, values).and(flag.atomic_store(1, 0, round));
        assert!((0..5000).any(|_| !is_whole(&unordered).unwrap()));
        for _ in 0..10 {
            assert!(is_whole(&|values, round| data
                .put(1, 0, values)
                .and(world.fence())
                .and(flag.put_one(1, 0, round)))?);
            assert!(is_whole(&|values, round| data.put_signal(1, 0, values, Signal::set(&flag, 0, round)))?);
        }
        Ok(())
    });
}

#[test]
fn the_printed_seed_repeats_the_order_and_another_changes_it() {
    let race = |_| {
        let world = symra::init()?;
        let words = world.alloc::<u8>(32)?;
        (0..128).try_for_each(|put| words.put_one(0, put % 32, put as u8))?;
        world.quiet().map(|()| println!("{:?}", words.to_vec()))
    };
    let (seed, winners) = (RefCell::new(String::new()), RefCell::new(Vec::new()));
    let note = |outputs: &[Output]| {
        all_passed(outputs);
        seed.replace(outputs[0].stderr.split(['=', ' ']).find(|word| word.parse::<u64>().is_ok()).unwrap().into());
        winners.borrow_mut().push(outputs[0].stdout.clone());
    };
    let seeded = |suffix: &'static str| {
        let seed = seed.borrow().clone() + suffix;
        Job::new(1).prepare(move |_, command| _ = command.env("SYMRA_CHECK_SEED", &seed))
    };
    checked(1).outputs(race, note);
    seeded("").outputs(race, note);
    seeded("1").outputs(race, |outputs| {
        note(outputs);
        let winners = winners.borrow();
        assert!(winners[0] == winners[1] && winners[1] != winners[2], "{winners:?}");
    });
}

#[test]
fn what_is_held_is_bounded_and_needs_no_further_call_to_arrive() {
    checked(2).run(|world| {
        let (words, long) = (world.alloc::<u64>(1)?, world.alloc::<u32>(9 << 20)?);
        let values = Vec::from_iter(1..=long.len() as u32);
        if world.my_pe() == 0 {
            (0..1500).try_for_each(|_| words.atomic_add(1, 0, 1))?;
            assert!(words.get_one(1, 0)? >= 1024);
            long.put(1, 0, &values)?;
            assert_eq!(long.get_one(1, 0)?, 1);
        }
        let has_arrived = || words.get_one(1, 0) == Ok(1500) && long.get_one(1, long.len() - 1) != Ok(0);
        assert!(eventually(Duration::from_secs(30), has_arrived));
        world.barrier()?;
        if world.my_pe() == 1 {
            // A put that is too long to be copied whole may still overlap its source.
            long.put(1, 1, &long.slice(..long.len() - 1)?).and(world.quiet())?;
            assert!(long.to_vec()[1..] == values[..long.len() - 1]);
        }
        Ok(())
    });
}

#[test]
fn a_changed_source_and_a_block_that_is_freed_while_in_use_are_errors() {
    checked(2).run(|world| {
        let (source, target, other) = (world.alloc::<u8>(5000)?, world.alloc::<u8>(5000)?, world.new_context()?);
        let says = |result, words| matches!(result, Err(Error::Pending(message)) if message.contains(words));
        let peer = 1 - world.my_pe();
        target.put_nbi(peer, 0, &source).and(source.write(4999, &[1]))?;
        assert!(says(world.quiet(), "was changed"));
        // Neither the source of a blocking put is watched, nor one get's destination against another.
        target.put(peer, 0, &source).and(source.write(0, &[2])).and(world.barrier())?;
        target.get_nbi(peer, 0, &source).and(target.get_nbi(peer, 0, &source)).and(world.barrier())?;
        target.on(&other)?.put_one(peer, 0, 1)?;
        world.free(source)?;
        assert!(says(world.free(target), "is freed while a pending put"));
        Ok(())
    });
}

#[test]
fn the_demos_fail_without_their_quiet_or_handle_wait() {
    for demo in ["sync", "sync --mode barrier_team", "graph"] {
        let prints = |check: &str, options: &str, status, verdict: &str| {
            let mut launcher = symra("run -n 3");
            Layout::of_run().start_through(&mut launcher);
            launcher.arg(built("symra")).args(format!("demo {demo} {options}").split_whitespace());
            let output = run(launcher.env("SYMRA_CHECK", check));
            assert!(output.status.code() == Some(status) && output.stdout.contains(verdict), "{launcher:?}: {output}");
        };
        prints("1", "", 0, "[PASS]");
        prints("1", "--broken", 1, "[FAIL]");
        // Shared memory forgives the mistake.
        if Layout::of_run() == Layout::Mapped {
            prints("0", "--broken", 0, "[PASS]");
        }
    }
}
