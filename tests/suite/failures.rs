//! PEs that disagree, die, leave, stop, or end the job.

use std::time::{Duration, Instant};

use rustix::process::{Pid, PidfdFlags, Signal, getpid, kill_process, pidfd_open};
use symra::{Cmp, Error, InPlace, Op, Result, World};

use crate::harness::{Job, Output, Process, all_passed, eventually, job, report};
use crate::heap::use_block;
use crate::life_cycle::fork;
use crate::probe::is_stopped;

type Call = fn(&World) -> Result<()>;

/// Has PE 1 of three make the odd call. Each call comes with the words that an error shows it by.
fn check_mismatch(world: &World, usual: (Call, &str), odd: (Call, &str)) -> Result<()> {
    let me = world.my_pe();
    let ((own, own_text), (_, other_text)) = if me == 1 { (odd, usual) } else { (usual, odd) };
    let error = own(world).unwrap_err();
    let Error::Mismatch { pe, call, other_pe, other_call, .. } = &error else { panic!("{error}") };
    assert!(*pe == me && (*other_pe == 1) != (me == 1), "{error}");
    assert!(call.contains(own_text) && other_call.contains(other_text), "{error}");
    assert_eq!(world.reduce_value(Op::Sum, me)?, 3);
    Ok(())
}

#[test]
fn collectives_that_differ_show_both_calls_and_leave_the_team_usable() {
    let calls: &[(Call, &str)] = &[
        (|world| world.barrier(), "barrier"),
        (|world| world.broadcast(0, InPlace, &mut [0u8; 4]), "broadcast of 4 bytes from member 0"),
        (|world| world.broadcast(2, InPlace, &mut [0u8; 4]), "broadcast of 4 bytes from member 2"),
        (|world| world.all_gather(InPlace, &mut [0u8; 12]), "all-gather of 4 bytes"),
        (|world| world.all_to_all(InPlace, &mut [0u8; 12]), "all-to-all of 4 bytes"),
        (|world| world.all_gather_varying(&[0u8], &mut [0; 3]).map(drop), "all-gather of varying"),
        (|world| world.reduce_value(Op::Sum, 1i32).map(drop), "(sum of i32) of 1 "),
        (|world| world.reduce_value(Op::Max, 1i32).map(drop), "(max of i32) of 1 "),
        (|world| world.reduce_value(Op::Sum, 1f32).map(drop), "(sum of f32) of 1 "),
        (|world| world.all_reduce(Op::Sum, InPlace, &mut vec![1i32; 500_000]), "(sum of i32) of 500000 "),
        (|world| world.inclusive_scan(Op::Sum, InPlace, &mut [1i32]), "inclusive scan"),
        (|world| world.exclusive_scan(Op::Sum, InPlace, &mut [1i32]), "exclusive scan"),
        (|world| world.split_2d(2).map(drop), "2-D split with 2 columns"),
        (|world| world.split_strided(0, 1, 2).map(drop), "strided split"),
        (|world| world.split_strided(0, 2, 2).map(drop), "strided split"),
        (|world| world.sync_slot().map(drop), "sync slot"),
        (|world| world.alloc::<u8>(100).map(drop), "allocation of 100 bytes"),
        (|world| world.alloc::<u8>(101).map(drop), "allocation of 101 bytes"),
        (|world| world.alloc::<u8>(1 << 26).map(drop), "allocation of 67108864 bytes"),
    ];
    job(3, |world| {
        for (usual, odd) in (0..calls.len()).flat_map(|usual| (0..calls.len()).map(move |odd| (usual, odd))) {
            if usual != odd {
                // Kept, so that the heap's books must still agree after each mismatch.
                std::mem::forget(use_block(world, 100)?);
                check_mismatch(world, calls[usual], calls[odd])?;
            }
        }
        Ok(())
    });
}

#[test]
fn freeing_different_arrays_is_a_mismatch_that_frees_neither() {
    job(2, |world| {
        let mut arrays = vec![use_block(world, 100)?, use_block(world, 100)?];
        assert!(matches!(world.free(arrays.remove(world.my_pe())), Err(Error::Mismatch { .. })));
        let _next = world.alloc::<u8>(100)?;
        world.pes().for_each(|pe| assert_eq!(arrays[0].get_one(pe, 0), Ok(0xff)));
        Ok(())
    });
}

#[test]
fn finalizing_in_place_of_a_barrier_is_a_mismatch() {
    let both_shown = |pe: &Output| ["disagree", "finalize", "barrier"].iter().all(|word| pe.stderr.contains(word));
    Job::new(3).outputs(
        |pe| if pe == 2 { symra::init()?.finalize() } else { symra::init()?.barrier() },
        |pes| assert!(pes.iter().all(both_shown), "{}", report(pes)),
    );
}

/// Checks that the processes after the first succeeded.
fn the_others_passed(pes: &[Output]) {
    assert!(pes[1..].iter().all(|pe| pe.status.success()), "{}", report(pes));
}

/// The error of a wait that cannot end, which must come soon.
fn fails_soon<T>(wait: impl FnOnce() -> Result<T>) -> Error {
    let start = Instant::now();
    let error = wait().err().expect("the wait cannot succeed");
    assert!(start.elapsed() < Duration::from_secs(3), "{error} came after {:?}", start.elapsed());
    error
}

fn kill_self() {
    kill_process(getpid(), Signal::KILL).unwrap();
}

#[test]
fn a_death_is_named_in_every_kind_of_wait() {
    for die in [kill_self, || std::process::exit(3), || panic!("on purpose")] {
        let work = |pe| {
            let world = symra::init()?;
            let words = world.alloc::<u64>(2)?;
            std::mem::forget((pe == 0).then(|| words.lock(0)));
            world.barrier()?;
            if pe == 0 {
                die();
            }
            let error = fails_soon(|| match pe {
                1 => world.barrier(),
                2 => words.lock(0).map(drop),
                3 => words.wait_until(1, Cmp::Eq, 1).map(drop),
                _ => world.team(&[0, 4]).map(drop),
            });
            assert!(matches!(error, Error::Died { pe: 0, .. }), "{error}");
            assert!(matches!(world.alloc::<u8>(1), Err(Error::Died { pe: 0, .. })));
            Ok(())
        };
        Job::new(5).outputs(work, the_others_passed);
    }
}

#[test]
fn a_pe_that_is_killed_amid_collectives_is_named() {
    let work = |_| {
        let world = symra::init()?;
        println!("joined");
        let sum = || world.alloc::<u32>(100_000).and_then(|array| world.all_reduce(Op::Sum, InPlace, &array));
        let error = std::iter::repeat_with(sum).find_map(Result::err).unwrap();
        assert!(error.to_string().contains("PE 0 died"), "{error}");
        Ok(())
    };
    for delay in [0, 1, 2, 50] {
        let kill = |pes: &mut [Process]| {
            pes.iter_mut().for_each(|pe| pe.wait_for_output("joined"));
            std::thread::sleep(Duration::from_millis(delay));
            pes[0].signal(Signal::KILL);
        };
        Job::new(3).supervise(work, kill, the_others_passed);
    }
}

#[test]
fn a_forked_child_does_not_hide_the_death_of_its_parent() {
    let work = |pe| {
        let world = symra::init()?;
        let survivor = world.reduce_value(Op::Sum, pe as i32 * getpid().as_raw_pid())?;
        if pe == 0 {
            // The child lives as long as PE 1 does.
            let survivor = pidfd_open(Pid::from_raw(survivor).unwrap(), PidfdFlags::empty()).unwrap();
            let ended = rustix::event::PollFd::new(&survivor, rustix::event::PollFlags::IN);
            fork(|| _ = rustix::event::poll(&mut [ended], None));
            kill_self();
        }
        assert!(matches!(fails_soon(|| world.barrier()), Error::Died { pe: 0, .. }));
        Ok(())
    };
    Job::new(2).outputs(work, the_others_passed);
}

#[test]
fn a_pe_that_has_left_is_named_where_it_is_needed_and_its_memory_stays() {
    for leave in [drop, |_world: World| std::process::exit(0)] {
        Job::new(3).run_bare(|pe| {
            let world = symra::init()?;
            let array = use_block(&world, 1)?;
            if pe == 0 {
                leave(world);
                return Ok(());
            }
            assert!(matches!(fails_soon(|| world.barrier()), Error::Left { pe: 0, .. }));
            let error = fails_soon(|| world.team(&[0, pe]));
            assert!(matches!(error, Error::Left { pe: 0, .. }), "{error}");
            assert_eq!(array.get_one(0, 0)?, 0xff);
            // Long enough for the other to look for deaths.
            std::thread::sleep(Duration::from_millis(300) * (pe as u32 - 1));
            world.team(&[1, 2])?.barrier()
        });
    }
}

#[test]
fn a_member_that_has_dropped_a_team_is_named_and_the_world_goes_on() {
    job(3, |world| {
        let team = world.team(&[2, 0, 1])?;
        if world.my_pe() != 2 {
            assert!(matches!(fails_soon(|| team.barrier()), Error::Left { pe: 2, .. }));
        }
        drop(team);
        world.barrier()
    });
}

#[test]
fn a_stopped_pe_delays_no_access_to_its_memory_and_is_waited_for() {
    let work = |pe| {
        let world = symra::init()?;
        let words = world.alloc::<u64>(3)?;
        let target = world.reduce_value(Op::Sum, if pe == 0 { std::process::id() } else { 0 })?;
        if pe == 0 {
            kill_process(getpid(), Signal::STOP).unwrap();
        } else {
            assert!(eventually(Duration::from_secs(20), || is_stopped(target)));
            let _guard = words.lock(2)?;
            words.put_signal(0, 0, &[5], symra::Signal::add(&words, 1, 1))?;
            world.quiet()?;
            assert_eq!((words.get_one(0, 0)?, words.fetch_add(0, 1, 1)?), (5, 1));
            println!("accessed");
        }
        world.barrier()?;
        assert_eq!([words.get_one(0, 0)?, words.get_one(0, 1)?], [5, 2]);
        world.finalize()
    };
    let resume = |pes: &mut [Process]| {
        pes[1].wait_for_output("accessed");
        std::thread::sleep(Duration::from_millis(1200));
        assert!(is_stopped(pes[0].id()));
        pes[0].signal(Signal::CONT);
    };
    Job::new(2).supervise(work, resume, all_passed);
}

#[test]
fn ending_the_job_gives_every_pe_the_status_whatever_it_is_doing() {
    for status in [0, 42] {
        let work = |pe| {
            let world = symra::init()?;
            let word = world.alloc::<u8>(1)?;
            match pe {
                0 => _ = world.barrier(),
                1 => world.end_job(status),
                2 => _ = word.wait_until(0, Cmp::Eq, 1),
                _ => std::thread::sleep(Duration::from_secs(30)),
            }
            panic!("PE {pe} went on");
        };
        let judge = |pes: &[Output]| assert!(pes.iter().all(|pe| pe.status.code() == Some(status)), "{}", report(pes));
        Job::new(4).outputs(work, judge);
    }
}

#[test]
fn every_late_member_of_a_long_collective_hears_who_gave_up() {
    job(5, |world| {
        let team = world.team(&[0, 1, 2, 3, 4])?;
        let (word, mut data) = (world.alloc::<u64>(1)?, vec![1u32; 1 << 18]);
        let mut sum = || team.all_reduce(Op::Sum, InPlace, &mut data);
        if world.my_pe() == 0 {
            assert!(matches!(symra::within(Duration::from_millis(30), sum), Err(Error::Overdue { .. })));
            (1..5).try_for_each(|pe| word.atomic_store(pe, 0, 1))?;
        } else {
            // With deadlines, so that this is no deadlock.
            symra::within(Duration::from_secs(50), || word.wait_until(0, Cmp::Eq, 1))?;
            let outcome = symra::within(Duration::from_secs(5), || sum().and_then(|()| sum()));
            assert!(matches!(outcome, Err(Error::Left { pe: 0, .. })), "{outcome:?}");
        }
        world.barrier()
    });
}

#[test]
fn a_team_that_was_given_up_as_it_formed_spoils_no_later_one() {
    job(4, |world| {
        // Over links, these two have not been partners yet.
        let form = |tag| world.tagged_team(&[0, 3], tag).and_then(|team| team.barrier());
        if world.my_pe() == 3 {
            assert!(matches!(symra::within(Duration::from_millis(30), || form(1)), Err(Error::Overdue { .. })));
        }
        world.barrier()?;
        if [0, 3].contains(&world.my_pe()) { form(2) } else { Ok(()) }
    });
}
