//! Collectives give what a serial program would, whatever the size, type, team and buffers.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;
use symra::{Error, InPlace, Op, Result, World, bf16, f16};

use crate::harness::{job, jobs};
use crate::layout::Layout;
use crate::reference::{Case, Checker, Collective, LAYOUTS, MOVEMENTS, Order, REDUCTIONS, Sample, pick};
use crate::teams::random_team;

const SIZES: &[usize] = &[1, 2, 3, 4, 7];

/// Lengths on each side of where an algorithm may change: a threshold in bytes, for one member or
/// shared among them, also in whole tiles. A threshold that is no power of two must be listed here.
fn edges<T>(n_pes: usize) -> BTreeSet<usize> {
    let around = |len: usize| {
        let share = len / n_pes;
        [len, share, share / 64 * 64, len / (n_pes - 1).max(1), len * n_pes, len.saturating_sub(64) * n_pes]
    };
    let edges = (0..=18)
        .map(|log| 1 << log)
        .chain([320, 640, 3 << 10, 12 << 10, 96 << 10])
        .flat_map(|bytes| around(bytes / size_of::<T>()));
    edges.filter(|len| len * size_of::<T>() <= 256 << 10).flat_map(|len| len.saturating_sub(1)..=len + 1).collect()
}

fn check_edges<T: Sample>(world: &World, collectives: &[Collective], op: Op) -> Result<()> {
    let (mut checker, rng) = (Checker::<T>::new(world)?, &mut Rng::with_seed(2));
    for len in edges::<T>(world.n_pes()) {
        for &collective in collectives {
            // Both paths, apart or in place, and then a mixture.
            for layout in [Some(LAYOUTS[pick(rng, &[0, 2])]), Some(LAYOUTS[pick(rng, &[1, 3])]), None] {
                checker.check(world, Case { collective, op, len, layout, seed: rng.u64(..) })?;
            }
        }
    }
    Ok(())
}

#[test]
fn bytes_move_rightly_on_each_side_of_every_threshold() {
    jobs(SIZES, |world| check_edges::<u8>(world, &MOVEMENTS, Op::Sum));
}

#[test]
fn reductions_are_right_on_each_side_of_every_threshold() {
    jobs(SIZES, |world| check_edges::<i64>(world, &REDUCTIONS, Op::Sum));
}

#[test]
fn a_sum_has_the_bits_of_adding_in_order_at_every_length_on_every_pe() {
    let rng = &mut Rng::with_seed(3);
    let order = Order::of(&[vec![0, 1, 2]], &(0..3));
    let sum = |values: [f32; 3]| f32::reduce(Op::Sum, &order, |member| values[member]).unwrap();
    let triples = (0..100).map(|_| [(); 3].map(|()| f32::random(rng)));
    assert!(triples.filter(|&[a, b, c]| sum([a, b, c]) != sum([c, b, a])).count() > 10, "the order must matter");
    jobs(&[3, 4, 7], |world| {
        check_edges::<f32>(world, &[Collective::AllReduce], Op::Sum)?;
        check_edges::<bf16>(world, &[Collective::AllReduce], Op::Sum)
    });
}

/// Across hosts, an all-to-all has ways of its own for more members than the other tests have.
#[test]
fn short_all_to_alls_are_right_among_many() {
    job(13, |world| {
        let (mut checker, rng) = (Checker::<u8>::new(world)?, &mut Rng::with_seed(7));
        for len in [0, 1, 193, 194, 256, 257] {
            for collective in [Collective::AllToAll, Collective::AllToAllVarying] {
                checker.check(world, Case { collective, len, layout: None, ..Case::random::<u8>(rng, 0) })?;
            }
        }
        // One output is too short.
        let room = if world.my_pe() == 5 { 12 } else { 13 };
        let error = world.all_to_all_varying(&[0u8; 13], &[1; 13], &mut vec![0; room]).unwrap_err();
        assert!(
            matches!((room, &error), (12, Error::OutOfRange { .. }) | (13, Error::OnPeer { pe: 5, .. })),
            "{error}"
        );
        Ok(())
    });
}

#[test]
fn every_type_and_operator_is_right_on_random_teams() {
    fn check<T: Sample>(world: &World, rng: &mut Rng) -> Result<()> {
        let mut checker = Checker::<T>::new(world)?;
        for &op in T::OPS {
            // On the world, with whole tiles and a rest, no operator escapes by chance.
            let all_reduce = Case { collective: Collective::AllReduce, op, len: 1021, ..Case::random::<T>(rng, 0) };
            checker.check(world, all_reduce)?;
            let team = random_team(world, rng)?;
            for _ in 0..25 {
                let case = Case { op, ..Case::random::<T>(rng, 18) };
                team.iter().try_for_each(|team| checker.check(team, case))?;
            }
        }
        Ok(())
    }

    macro_rules! checks {
        ($($type:ty)*) => { [$(check::<$type>),*] };
    }
    jobs(SIZES, |world| {
        let rng = &mut Rng::with_seed(world.n_pes() as u64);
        checks!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize f16 bf16 f32 f64).iter().try_for_each(|run| run(world, rng))
    });
}

#[test]
fn thousands_back_to_back_stay_right_while_pes_are_delayed_at_random() {
    jobs(&[2, 4], |world| {
        let (mut checker, rng) = (Checker::<u32>::new(world)?, &mut Rng::with_seed(4));
        for _ in 0..Layout::repeats(10_000).max(2000) {
            // Up to long enough for the others to fall asleep.
            let (late, delay) = (rng.usize(..50 * world.n_pes()), Duration::from_micros(rng.u64(..3000)));
            if late == world.my_pe() {
                std::thread::sleep(delay);
            }
            checker.check(world, Case::random::<u32>(rng, 15))?;
        }
        Ok(())
    });
}

#[test]
fn threads_run_collectives_on_overlapping_teams_at_once() {
    job(4, |world| {
        let lists: [&[usize]; 5] = [&[0, 1, 2, 3], &[0, 1, 2, 3], &[3, 1, 0], &[1, 2], &[2, 3, 0]];
        let checkers = lists.iter().map(|_| Checker::<i32>::new(world)).collect::<Result<Vec<_>>>()?;
        std::thread::scope(|threads| {
            for ((tag, pes), mut checker) in (0..).zip(lists).zip(checkers) {
                if pes.contains(&world.my_pe()) {
                    threads.spawn(move || {
                        let (team, rng) = (world.tagged_team(pes, tag).unwrap(), &mut Rng::with_seed(tag));
                        (0..1500).for_each(|_| checker.check(&team, Case::random::<i32>(rng, 16)).unwrap());
                    });
                }
            }
        });
        Ok(())
    });
}

/// A new team's first round is numbered 2^32 - 15.
#[test]
fn every_round_of_a_collective_can_be_the_one_that_crosses_32_bits() {
    job(3, |world| {
        let (mut checker, rng) = (Checker::<u64>::new(world)?, &mut Rng::with_seed(5));
        for syncs in (0..20).cycle().take(200) {
            let team = world.team(world.world_pes())?;
            (0..syncs).try_for_each(|_| team.sync())?;
            (0..16).try_for_each(|_| checker.check(&team, Case::random::<u64>(rng, 17)))?;
        }
        Ok(())
    });
}

#[test]
fn no_payload_is_taken_for_a_flag() {
    job(3, |world| {
        let rounds = (1 << 32) - 20..(1 << 32) + 20;
        for value in [0, u64::MAX, f64::NAN.to_bits() | 5, (-0.0f64).to_bits()].into_iter().chain(rounds) {
            // A new team passes through these rounds, in slots that held the last value.
            let (team, mut gathered) = (world.team(world.world_pes())?, [1; 3 * 700]);
            for (call, len) in [1, 4, 5, 700].into_iter().cycle().take(36).enumerate() {
                gathered.fill(1);
                team.all_gather(&[value; 700][..len], &mut gathered[..3 * len])?;
                assert!(gathered[..3 * len].iter().all(|&word| word == value), "{value:#x} in call {call}");
            }
        }
        assert_eq!(world.reduce_value(Op::Sum, -0.0f32)?.to_bits(), (-0.0f32).to_bits());
        Ok(())
    });
}

#[test]
fn half_floats_round_once() {
    job(3, |world| {
        // Added one at a time, each 1 would be rounded away.
        let own = |large: f32| if world.my_pe() == 0 { large } else { 1.0 };
        assert_eq!(world.reduce_value(Op::Sum, f16::from_f32(own(2048.0)))?.to_f32(), 2050.0);
        assert_eq!(world.reduce_value(Op::Sum, bf16::from_f32(own(256.0)))?.to_f32(), 258.0);
        Ok(())
    });
}

#[test]
fn arrays_vectors_and_symmetric_slices_all_serve_as_buffers() {
    job(2, |world| {
        let (me, symmetric) = (world.my_pe() as u8, world.alloc::<[u8; 3]>(4)?);
        let (mut array, mut vector) = ([[0; 3]; 4], vec![[0; 3]; 4]);
        world.all_gather(&[[me; 3], [me + 2; 3]], &symmetric)?;
        world.all_to_all(&symmetric, &mut array)?;
        assert_eq!(array, [me, me + 2, me, me + 2].map(|byte| [byte; 3]));
        world.broadcast(1, &array[..], &mut vector)?;
        world.all_gather(&vector[..1], &symmetric.slice(1..3)?)?;
        world.all_reduce(Op::Sum, InPlace, &symmetric.cast::<u8>()?)?;
        assert_eq!(symmetric.to_vec(), [0, 2, 2, 6].map(|byte| [byte; 3]));
        Ok(())
    });
}
