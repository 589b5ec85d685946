//! Forming and dropping teams, and meeting in them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use fastrand::Rng;
use symra::{Cmp, Error, Op, Result, Slice, Team, World};

use crate::harness::{job, jobs};
use crate::layout::Layout;
use crate::probe::status_bytes;

/// A team made in any of the ways, if this PE is in it. All PEs call it, with equal generators.
pub fn random_team(world: &World, rng: &mut Rng) -> Result<Option<Team>> {
    let (me, n_pes) = (world.my_pe(), world.n_pes());
    let mut shuffled = Vec::from_iter(world.pes());
    rng.shuffle(&mut shuffled);
    // Splitting a shuffled team shows whether its numbers are kept apart from the world's.
    let parent = if rng.bool() { world.team(world.world_pes())? } else { world.team(&shuffled)? };
    let (team, members): (_, Vec<usize>) = match rng.u8(..4) {
        0 => {
            let members = &shuffled[..rng.usize(1..=n_pes)];
            (members.contains(&me).then(|| world.team(members)).transpose()?, members.into())
        }
        1 => {
            let (first, step) = (rng.usize(..n_pes.div_ceil(2)), rng.usize(1..=3));
            let mut members = Vec::from_iter((first..n_pes).step_by(step));
            let stride = if rng.bool() { step as isize } else { -(step as isize) };
            members.sort_by_key(|&member| member as isize * stride);
            let team = parent.split_strided(members[0], stride, members.len())?;
            (team, members.iter().map(|&member| parent.world_pes()[member]).collect())
        }
        2 => {
            let (columns, pes) = (rng.usize(1..=n_pes + 1), parent.world_pes());
            let (row, column) = parent.split_2d(columns)?;
            match rng.bool() {
                true => (Some(row), pes.chunks(columns).find(|row| row.contains(&me)).unwrap().into()),
                false => (Some(column), pes.iter().copied().skip(parent.my_pe() % columns).step_by(columns).collect()),
            }
        }
        _ => {
            let hosts = Layout::of_run().members_by_host(world);
            (Some(world.host_team()?), hosts.into_iter().find(|host| host.contains(&me)).unwrap())
        }
    };
    assert_eq!(team.as_ref().map(Team::my_pe), members.iter().position(|&pe| pe == me));
    assert!(team.iter().all(|team| team.world_pes() == members), "{team:?} should have {members:?}");
    Ok(team)
}

/// Checks many times that nobody gets past `meet` before every member has come to it.
fn check_meeting(team: &Team, marks: &Slice<u64>, meet: impl Fn() -> Result<()>) -> Result<()> {
    for round in 1..=Layout::repeats(3000) as u64 {
        team.world_pes().iter().try_for_each(|&pe| marks.put_one(pe, team.my_pe(), round))?;
        meet()?;
        let seen = marks.slice(..team.n_pes())?.to_vec();
        assert!(seen.iter().all(|&mark| mark == round || mark == round + 1), "{seen:?} after round {round}");
    }
    Ok(())
}

#[test]
fn nobody_passes_a_barrier_or_sync_early() {
    jobs(&[2, 3, 16], |world| {
        check_meeting(world, &*world.alloc(16)?, || world.barrier())?;
        check_meeting(world, &*world.alloc(16)?, || world.quiet().and_then(|()| world.sync()))
    });
}

#[test]
fn a_team_meets_without_the_pes_outside_it() {
    job(4, |world| {
        let (marks, done) = (world.alloc(2)?, world.alloc::<u32>(1)?);
        if world.my_pe() % 2 == 0 {
            done.wait_until(0, Cmp::Eq, 1)?;
            assert_eq!(marks.to_vec(), [0, 0]);
            return Ok(());
        }
        let odd = world.team(&[3, 1])?;
        check_meeting(&odd, &marks, || odd.barrier())?;
        done.atomic_store(world.my_pe() - 1, 0, 1)
    });
}

#[test]
fn threads_meet_in_their_own_sync_slots_beside_the_collectives_of_the_team() {
    job(3, |world| {
        let slots = (0..4).map(|_| Ok((world.sync_slot()?, world.alloc(3)?))).collect::<Result<Vec<_>>>()?;
        std::thread::scope(|threads| {
            for (index, (slot, marks)) in slots.iter().enumerate() {
                let meet = move || match index % 2 {
                    0 => world.barrier_with(slot),
                    _ => world.quiet().and_then(|()| world.sync_with(slot)),
                };
                threads.spawn(move || check_meeting(world, marks, meet).unwrap());
            }
            (0..3000).for_each(|round| assert_eq!(world.reduce_value(Op::Sum, round), Ok(3 * round)));
        });
        Ok(())
    });
}

#[test]
fn a_second_thread_in_a_team_is_refused_and_spoils_nothing() {
    job(2, |world| {
        let (go, refused) = (world.alloc::<u32>(1)?, AtomicBool::new(false));
        if world.my_pe() == 1 {
            return go.wait_until(0, Cmp::Eq, 1).and_then(|_| world.barrier());
        }
        // Whichever thread comes second is refused, and only then does PE 1 join the first.
        let try_barrier = || match world.barrier() {
            Err(Error::Busy) if !refused.swap(true, Ordering::Relaxed) => go.atomic_store(1, 0, 1).unwrap(),
            other => other.unwrap(),
        };
        std::thread::scope(|threads| _ = [(); 2].map(|()| threads.spawn(try_barrier)));
        assert!(refused.into_inner());
        Ok(())
    });
}

#[test]
fn thousands_of_teams_come_and_go_without_growth() {
    job(4, |world| {
        let (rng, mut own, mut kept) = (&mut Rng::with_seed(6), Rng::with_seed(world.my_pe() as u64), Vec::new());
        let before = status_bytes("RssShmem");
        for round in 0..Layout::repeats(5000).max(400) {
            if let Some(team) = random_team(world, rng)? {
                assert_eq!(team.reduce_value(Op::Sum, round)?, round * team.n_pes());
                team.barrier_with(&team.sync_slot()?)?;
                kept.push(team);
            }
            // Members drop a team at different times.
            kept.retain(|_| own.u8(..4) > 0);
        }
        let growth = status_bytes("RssShmem") - before;
        assert!(growth < 16 << 20, "{growth} bytes");
        Ok(())
    });
}

#[test]
fn a_thousand_teams_live_at_once() {
    job(3, |world| {
        let teams = (0..1000).map(|_| world.team(world.world_pes())).collect::<Result<Vec<_>>>()?;
        teams.iter().enumerate().for_each(|(index, team)| assert_eq!(team.reduce_value(Op::Sum, index), Ok(3 * index)));
        Ok(())
    });
}

#[test]
fn a_late_member_finds_a_hundred_teams_forming_at_once() {
    job(2, |world| {
        std::thread::sleep(Duration::from_millis(100) * world.my_pe() as u32);
        std::thread::scope(|threads| {
            let mut tags = Vec::from_iter(0..100);
            Rng::with_seed(world.my_pe() as u64).shuffle(&mut tags);
            for tag in tags {
                let sum = move || world.tagged_team(&[0, 1], tag)?.reduce_value(Op::Sum, tag);
                threads.spawn(move || assert_eq!(sum(), Ok(2 * tag)));
            }
        });
        Ok(())
    });
}
