//! Survivors that go on after a death.

use std::os::fd::BorrowedFd;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use rustix::net::{getsockname, sockopt};
use symra::{Cmp, Error, Op, Result, Team, World};

use crate::built::{built, symra};
use crate::harness::{Job, Output, eventually, report, run};
use crate::heap::MIB;
use crate::probe::is_stopped;

pub fn die() -> ! {
    // SAFETY: always allowed.
    unsafe { libc::raise(libc::SIGKILL) };
    unreachable!()
}

/// Passes if exactly the `dead` were killed, and all others succeeded.
pub fn only_died(dead: &[usize]) -> impl Fn(&[Output]) {
    move |pes| {
        let is_right = |(pe, output): (usize, &Output)| match dead.contains(&pe) {
            true => output.status.signal() == Some(libc::SIGKILL),
            false => output.status.success(),
        };
        assert!(pes.iter().enumerate().all(is_right), "{}", report(pes));
    }
}

/// Meets, kills the `dead`, and has the others notice it.
fn lose(world: &World, team: &Team, dead: &[usize]) -> Result<()> {
    team.barrier()?;
    if dead.contains(&world.my_pe()) {
        die();
    }
    let error = team.barrier().unwrap_err();
    assert!(matches!(error, Error::Died { pe, .. } if dead.contains(&pe)), "{error}");
    Ok(())
}

/// Recovers until a team of this size has met.
fn recover_to(world: &World, size: usize) -> Result<&Team> {
    loop {
        let team = world.recover()?;
        match team.barrier() {
            Err(error) if !error.is_of_a_loss() => return Err(error),
            Ok(()) if team.n_pes() == size => return Ok(team),
            _ => {}
        }
    }
}

#[test]
fn survivors_keep_their_heaps_and_go_on_with_transfers_collectives_and_allocations() {
    for dead in [0, 3] {
        let work = |me| {
            let world = symra::init()?;
            let (old, context) = (world.alloc::<usize>(5)?, world.new_context()?);
            let late = world.alloc::<u8>(3000)?;
            let (pair, dropped) = (world.split_strided(1, 1, 2)?, world.alloc::<u8>(MIB)?);
            world.pes().try_for_each(|pe| old.on(&context)?.put_one(pe, me, 10 + me)).and(context.quiet())?;
            assert!(std::ptr::eq(world.recover()?, &*world));
            let address = dropped.as_ptr();
            std::mem::forget((me == dead).then_some(dropped));
            lose(&world, &world, &[dead])?;

            let (team, left) = (world.recover()?, Vec::from_iter((0..5).filter(|&pe| pe != dead)));
            assert!(team.world_pes() == left && world.lost_pes() == [dead] && std::ptr::eq(world.recover()?, team));
            assert_eq!(old.to_vec(), [10, 11, 12, 13, 14]);
            late.on(&context)?.put_one(left[(team.my_pe() + 1) % 4], 0, 1)?;
            let late = (late.as_ptr(), drop(late)).0;
            let again = world.alloc::<u8>(3000)?;
            context.quiet().and(team.barrier())?;
            assert!(again.as_ptr() == late && again.get_one(me, 0)? == 0);
            // Only the dead PE still had that block.
            assert_eq!(world.alloc::<u8>(MIB)?.as_ptr(), address);
            let new = world.alloc::<usize>(5 * MIB)?;
            left.iter().try_for_each(|&pe| new.on(&context)?.put_one(pe, me * MIB, me + 1)).and(context.quiet())?;
            assert_eq!(team.reduce_value(Op::Sum, me)?, 10 - dead);
            assert!(left.iter().all(|&pe| new.get_one(me, pe * MIB) == Ok(pe + 1)));

            let refused =
                [new.put_one(dead, 4 * MIB, 1), old.get_one(dead, 0).map(drop), world.team(&[me, dead]).map(drop)];
            assert!(refused.iter().all(|it| *it == Err(Error::Excluded { pe: dead })), "{refused:?}");
            for old_team in pair.iter().chain([&*world]) {
                assert!(matches!(old_team.sync(), Err(Error::Died { pe, .. }) if pe == dead));
            }
            assert_eq!(team.split_2d(2)?.0.reduce_value(Op::Sum, 1)?, 2);
            world.team(&left).and(world.host_team())?.barrier()?;
            world.free(new)?;
            world.finalize()
        };
        // Check mode holds the late put back.
        Job::new(5).env("SYMRA_CHECK", if dead == 0 { "0" } else { "1" }).outputs(work, only_died(&[dead]));
    }
}

#[test]
fn a_second_death_during_the_agreement_and_later_ones_are_survived() {
    let work = |me| {
        let world = symra::init()?;
        lose(&world, &world, &[1])?;
        if me == 2 {
            // The others wait for it in the agreement.
            std::thread::sleep(Duration::from_millis(250));
            die();
        }
        let team = world.recover()?;
        assert_eq!(team.world_pes(), [0, 3, 4]);
        // All that watched PE 0 at first are dead by the end.
        lose(&world, team, &[4])?;
        lose(&world, world.recover()?, &[0])?;
        assert_eq!(world.recover()?.world_pes(), [3]);
        world.alloc::<u8>(1).and_then(|_| world.finalize())
    };
    Job::new(5).outputs(work, only_died(&[0, 1, 2, 4]));
}

#[test]
fn a_death_that_only_the_dead_could_have_seen_is_found() {
    let work = |me| {
        let world = symra::init()?;
        // All at once, and none tells of another.
        let pids = world.alloc::<u32>(6)?;
        pids.put_one(5, me, std::process::id()).and(world.barrier())?;
        let doomed = Vec::from_iter(pids.to_vec()[..5].iter().map(|&pid| pid as i32));
        if me < 5 {
            // SAFETY: always allowed.
            unsafe { libc::raise(libc::SIGSTOP) };
        }
        assert!(eventually(Duration::from_secs(20), || doomed.iter().all(|&pid| is_stopped(pid as u32))));
        // SAFETY: they are PEs of this job.
        doomed.iter().for_each(|&pid| _ = unsafe { libc::kill(pid, libc::SIGKILL) });
        assert!(world.barrier().is_err() && recover_to(&world, 1)?.world_pes() == [5]);
        Ok(())
    };
    Job::new(6).outputs(work, only_died(&[0, 1, 2, 3, 4]));
}

#[test]
fn a_pe_that_leaves_is_left_out() {
    for dead in [&[][..], &[3]] {
        let work = |me| {
            let world = symra::init()?;
            let (word, without_two) = (world.alloc::<u8>(1)?, (me != 2).then(|| world.team(&[0, 1, 3])).transpose()?);
            dead.first().map(|_| lose(&world, &world, dead)).transpose()?;
            if me == 0 {
                std::thread::sleep(Duration::from_millis(150));
                return Ok(());
            }
            // PE 2 does not need it, and learns that the others recover.
            let outcome =
                if me == 2 { word.wait_until(0, Cmp::Eq, 1).map(drop) } else { without_two.unwrap().barrier() };
            assert!(outcome.unwrap_err().is_of_a_loss());
            assert_eq!(world.recover()?.world_pes(), &[1, 2, 3][..3 - dead.len()]);
            world.alloc::<u8>(40 * MIB).and_then(|_| world.finalize())
        };
        Job::new(4).outputs(work, only_died(dead));
    }
}

#[test]
fn a_lock_whose_holder_died_says_so_and_others_do_not() {
    for dead in [0, 3] {
        let work = |me| {
            let world = symra::init()?;
            let (locks, count) = (world.alloc::<u64>(3)?, world.alloc::<usize>(1)?);
            // The first is held by the dead, the second by a survivor that another waits for, and the third by nobody.
            let held = [dead, 1].iter().position(|&pe| pe == me).map(|index| locks.lock(index)).transpose()?;
            world.barrier()?;
            if me == dead {
                std::thread::sleep(Duration::from_millis(50));
                die();
            }
            let error = if me == 2 { locks.lock(1).map(drop) } else { locks.lock(0).map(drop) }.unwrap_err();
            assert!(matches!(error, Error::Died { pe, .. } if pe == dead), "{error}");
            // Until PE 2 has given up.
            std::thread::sleep(Duration::from_millis(300));
            drop(held);

            let team = world.recover()?;
            let fresh = world.alloc::<u64>(1)?;
            let is_abandoned = |index| matches!(locks.lock(index), Err(Error::Abandoned { .. }));
            // With PE 0, the state of all its locks is lost.
            assert_eq!([0, 1, 2].map(is_abandoned), [true, dead == 0, dead == 0]);
            assert!(locks.try_lock(0).is_err() && fresh.lock(0).is_ok());
            team.barrier()?;
            let seized = (me == 1).then(|| locks.seize_lock(2)).transpose()?;
            assert!(team.barrier().is_ok() && (me == 1 || locks.unlock(2).is_err()) && team.barrier().is_ok());
            drop(seized);
            for turn in 0..30 {
                let tried = if turn % 3 == 2 { locks.try_lock(0)? } else { None };
                let _guard = if turn == 0 { locks.seize_lock(0) } else { tried.map_or_else(|| locks.lock(0), Ok) }?;
                let before = count.get_one(1, 0)?;
                std::thread::yield_now();
                count.put_one(1, 0, before + 1)?;
            }
            team.barrier()?;
            assert!(count.get_one(1, 0)? == 90 && (me != 1 || locks.unlock(0).is_err()));
            world.finalize()
        };
        Job::new(4).outputs(work, only_died(&[dead]));
    }
}

/// Resets the links over which this PE sends news, as a firewall might. It and its other links stay well.
fn fall_silent() {
    // SAFETY: a number that is not open is refused.
    let open = (3..256).map(|fd| unsafe { BorrowedFd::borrow_raw(fd) });
    let port = |fd| std::net::SocketAddr::try_from(getsockname(fd).ok()?).ok().map(|address| address.port());
    let listening = Vec::from_iter(open.clone().filter(|fd| sockopt::socket_acceptconn(fd) == Ok(true)).map(port));
    let news =
        open.filter(|&fd| sockopt::tcp_user_timeout(fd).is_ok_and(|it| it > 0) && !listening.contains(&port(fd)));
    assert!(news.map(|fd| rustix::net::connect_unspec(fd).unwrap()).count() > 0);
}

#[test]
fn a_pe_that_was_only_cut_off_cannot_write_to_the_survivors() {
    let link = if crate::verbs::is_in_guest() { "verbs" } else { "tcp" };
    Job::new(3).env("SYMRA_TRANSPORT", link).run_bare(|me| {
        let world = symra::init()?;
        let words = world.alloc::<u64>(1)?;
        if me == 0 {
            let put = |value| words.put_one(1, 0, value).and_then(|()| world.quiet());
            put(1).and(world.barrier())?;
            fall_silent();
            (2..).map(put).find(Result::is_err);
            let context = world.new_context()?;
            assert!(words.on(&context)?.put_one(1, 0, 1).and(context.quiet()).is_err());
            assert!(matches!(world.recover(), Err(Error::CutOff(_))));
            assert!(matches!(words.wait_until(0, Cmp::Eq, 1), Err(Error::CutOff(_))));
            return Ok(());
        }
        let error = std::iter::repeat_with(|| world.barrier()).find_map(Result::err).unwrap();
        assert!(error.to_string().contains("PE 0 died") && error.to_string().contains("fell silent"), "{error}");
        assert_eq!(world.recover()?.world_pes(), [1, 2]);
        words.fill(0);
        let written = symra::within(Duration::from_millis(400), || words.wait_until(0, Cmp::Ne, 0));
        assert!(matches!(written, Err(Error::Overdue { .. })), "{written:?}");
        world.finalize()
    });
}

#[test]
fn a_deadlock_among_survivors_is_an_error() {
    let work = |_| {
        let world = symra::init()?;
        lose(&world, &world, &[0])?;
        world.recover()?;
        let error = world.alloc::<u8>(1)?.wait_until(0, Cmp::Eq, 1).unwrap_err();
        assert!(
            matches!(&error, Error::Deadlock { places, .. } if places[0] == "PE 0: excluded from the job"),
            "{error}"
        );
        // Until the others have asked.
        std::thread::sleep(Duration::from_millis(400));
        Ok(())
    };
    Job::new(3).outputs(work, only_died(&[0]));
}

#[test]
fn the_example_gets_the_right_answer_although_a_pe_is_killed() {
    for (doomed, left) in [("0", "[1, 2, 3]"), ("2", "[0, 1, 3]")] {
        let mut launcher = symra("run -n 4 --keep-going");
        crate::layout::Layout::of_run().start_through(&mut launcher);
        let output = run(launcher.arg(built("examples/survive")).arg(doomed));
        assert!(output.status.success() && output.stdout == format!("PEs {left} found 148933 primes\n"), "{output}");
        assert!(output.stderr.contains(&format!("symra: PE {doomed} was killed by signal 9")), "{output}");
    }
}
