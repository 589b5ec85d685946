//! Results on any placement, failures, and how the costs grow.

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cases::Case;
use super::cases::Collective::{self, *};
use super::{Cost, Simulation};
use crate::buffer::Raw;
use crate::collective::{Call, Kind, Op, Reducer, Rounds};
use crate::error::{Error, argument, size};

const ALL: [Collective; 12] = [
    Barrier,
    Fold,
    Share,
    Broadcast,
    AllGather,
    AllGatherVarying,
    AllToAll,
    AllToAllVarying,
    AllReduce,
    ReduceScatter,
    InclusiveScan,
    ExclusiveScan,
];

fn blocks(members: usize, on_a_host: usize) -> Vec<usize> {
    (0..members).map(|member| member / on_a_host).collect()
}

fn case(hosts: &[usize], collective: Collective, bytes: usize) -> Case<'_> {
    Case { hosts, collective, len: bytes / 4, skew: 0, seed: 1 }
}

/// Any number of hosts, each with its own number of members, who are consecutive, take turns, or are shuffled.
fn placements() -> impl Strategy<Value = Vec<usize>> {
    (prop::collection::vec(1..=4usize, 2..24), 0..3, any::<u64>()).prop_map(|(counts, order, seed)| {
        let of_host = |(host, &count): (usize, &usize)| (0..count).map(move |turn| (turn, host));
        let mut members = Vec::from_iter(counts.iter().enumerate().flat_map(of_host));
        match order {
            0 => {}
            1 => members.sort(),
            _ => Rng::with_seed(seed).shuffle(&mut members),
        }
        members.into_iter().map(|(_, host)| host).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, max_shrink_iters: 50, ..Default::default() })]

    #[test]
    fn every_collective_gives_the_bits_of_a_serial_program(hosts in placements(), seed in any::<u64>()) {
        let rng = &mut Rng::with_seed(seed);
        for collective in ALL {
            let most = 1 << rng.u32(..=15);
            let is_for_each = matches!(collective, AllGather | AllGatherVarying | AllToAll | AllToAllVarying | ReduceScatter);
            let len = rng.usize(..=if is_for_each { 2 * most / hosts.len() + 1 } else { most });
            let len = if matches!(collective, InclusiveScan | ExclusiveScan) { len / 8 } else { len };
            Case { hosts: &hosts, collective, len, skew: 50_000, seed }.run();
        }
    }

    #[test]
    fn one_odd_call_shows_on_every_member(hosts in placements(), odd in any::<prop::sample::Index>(), len in 0..40_000usize) {
        let odd = odd.index(hosts.len());
        let call = |me| if me == odd { Call::new(Kind::Sync, 0) } else { Call::reducing::<u8>(Kind::AllReduce, len, Op::Or) };
        let ends = Simulation::new(&hosts).run(|me| (0, call(me)), async |across| {
            let (mut bytes, or) = (vec![0; len], Reducer::of::<u8>(Op::Or).unwrap());
            let bytes = Raw::of_mut(&mut bytes);
            let first = if across.me == odd { across.sync().await } else { across.all_reduce(bytes, bytes, or).await };
            // The streams are still in step.
            across.call = call(odd);
            across.medium.call = call(odd);
            Ok((first, across.fold(Ok(1), |left, right| left + right).await?))
        });
        for (me, (outcome, _)) in ends.into_iter().enumerate() {
            let Ok((Err(Error::Mismatch { pe, call: own, other_pe, other_call }), count)) = outcome else {
                panic!("member {me}: {outcome:?}")
            };
            prop_assert!(pe == me && (other_pe == odd) != (me == odd) && count == hosts.len());
            prop_assert_eq!([own, other_call], [me, other_pe].map(|member| call(member).to_string()));
        }
    }

    #[test]
    fn a_member_that_has_left_is_named_by_all_others(hosts in placements(), absent in any::<prop::sample::Index>()) {
        let absent = absent.index(hosts.len());
        let simulation = Simulation { absent: Some(absent), ..Simulation::new(&hosts) };
        for (outcome, _) in simulation.run(|_| (0, Call::new(Kind::Sync, 0)), async |across| across.sync().await) {
            prop_assert!(matches!(outcome, Err(Error::Left { pe, .. }) if pe == absent), "{outcome:?}");
        }
    }

    #[test]
    fn one_members_error_fails_a_shared_value_on_all(hosts in placements(), failed in any::<prop::sample::Index>()) {
        let (failed, error) = (failed.index(hosts.len()), argument(format_args!("on purpose")));
        let own = |me| if me == failed { Err(error.clone()) } else { Ok(me) };
        let ends = Simulation::new(&hosts).run(|_| (0, Call::new(Kind::Form, 0)), async |across| across.share_near(own(across.me)).await);
        for (me, (outcome, _)) in ends.into_iter().enumerate() {
            let blamed = Error::OnPeer { pe: failed, cause: error.clone().into() };
            prop_assert_eq!(outcome, Err(if me == failed { error.clone() } else { blamed }));
        }
    }
}

#[test]
fn inputs_of_several_windows_are_right() {
    let hosts = [0, 1, 0, 2, 3, 4, 1];
    for (collective, bytes) in
        [(AllReduce, 2 << 20), (ReduceScatter, 400 << 10), (InclusiveScan, 1 << 19), (Broadcast, 1 << 20)]
    {
        [12, 40_004]
            .into_iter()
            .for_each(|more| _ = Case { skew: 500_000, ..case(&hosts, collective, bytes + more) }.run());
    }
}

#[test]
fn steps_and_partners_grow_as_the_logarithm_of_the_hosts() {
    for (hosts, on_a_host) in [(2usize, 1), (16, 1), (16, 8), (37, 3), (255, 1), (512, 1)] {
        let (members, levels) = (hosts * on_a_host, hosts.next_power_of_two().ilog2() as usize);
        // How often each goes up or down the tree.
        for (collective, bytes, climbs) in [
            (Barrier, 0, 1),
            (Fold, 4, 1),
            (Share, 4, 1),
            (Broadcast, 8, 1),
            (Broadcast, 64 << 10, 2),
            (AllGather, 4, 1),
            (AllGather, (128 << 10) / members, 2),
            (AllToAll, 4, 2),
            (AllReduce, 8, 1),
            (AllReduce, 64 << 10, 3),
            (ReduceScatter, (64 << 10) / members, 2),
            (InclusiveScan, 8, 1),
        ] {
            let cost = case(&blocks(members, on_a_host), collective, bytes).run();
            // A broadcast has a tree of its own.
            let partners = if collective == Broadcast { 3 * levels } else { 2 * levels };
            assert!(
                (levels..=climbs * levels).contains(&cost.steps) && cost.partners <= partners,
                "{collective:?} of {bytes} on {hosts} hosts: {cost:?}"
            );
        }
    }
}

#[test]
fn bytes_grow_as_the_logarithm_of_the_hosts_or_with_the_members_own_data() {
    for (members, on_a_host, levels) in [(256, 1, 8), (512, 8, 6), (201, 1, 8)] {
        let hosts = blocks(members, on_a_host);
        for (collective, bytes, most) in [
            // One host of a level may send twice.
            (Barrier, 0, 2 * 32 * levels),
            (Fold, 4, 2 * 40 * levels),
            (Broadcast, 8, 2 * 40 * levels),
            (AllReduce, 8, 2 * 40 * levels),
            (ExclusiveScan, 8, 2 * 48 * levels),
            (AllReduce, 128 << 10, 5 * (128 << 10) / 2),
            (ReduceScatter, 256, 260 * members),
            (AllGather, 512, 2 * 512 * members),
            (AllToAll, 4, 4 * members * on_a_host * levels),
        ] {
            let cost = case(&hosts, collective, bytes).run();
            assert!(cost.sent <= most, "{collective:?} of {bytes} among {members}: {cost:?}");
        }
    }
}

#[test]
#[ignore = "prints the tables of docs/scale.md, in a minute and with gigabytes"]
fn table() {
    const SIZES: [usize; 2] = [1024, 16_384];
    let rows = [
        ("barrier", Barrier, 0),
        ("agreement", Fold, 4),
        ("broadcast", Broadcast, 8),
        ("broadcast", Broadcast, 1 << 20),
        ("all-reduce", AllReduce, 8),
        ("all-reduce", AllReduce, 64 << 10),
        ("all-reduce", AllReduce, 1 << 20),
        ("reduce-scatter", ReduceScatter, 64),
        ("all-gather", AllGather, 4),
        ("all-gather", AllGather, 64),
        ("all-to-all", AllToAll, 4),
        ("scan", InclusiveScan, 8),
    ];
    for on_a_host in [1, 8] {
        let hosts = SIZES.map(|members| blocks(members, on_a_host));
        let both = |values: [String; 2]| values.join(" / ");
        let kept = hosts.each_ref().map(|hosts| {
            size_of_val(&hosts[..]) + Simulation::new(hosts).roster.bytes() + 2 * Rounds::team_payload_len(on_a_host)
        });
        println!("\nSimulated, with {on_a_host} on a host, for {} PEs.", both(SIZES.map(|size| size.to_string())));
        println!("A team's tables and seat take {}.\n", both(kept.map(|bytes| size(bytes as u64).to_string())));
        println!(
            "| collective | length | steps | partners | sent | buffers | µs | results checked |\n|---|--:|--:|--:|--:|--:|--:|---|"
        );
        for (name, collective, bytes) in rows {
            let cases = hosts.each_ref().map(|hosts| case(hosts, collective, bytes));
            let costs = cases.each_ref().map(Case::run);
            assert!(costs[1].buffers + kept[1] < 64 << 20, "{name}: {costs:?}");
            let columns: [fn(Cost) -> String; 5] = [
                |cost| cost.steps.to_string(),
                |cost| cost.partners.to_string(),
                |cost| size(cost.sent as u64).to_string(),
                |cost| size(cost.buffers as u64).to_string(),
                |cost| (cost.time / 1000).to_string(),
            ];
            let checked = both(cases.map(|case| if case.is_checked() { "yes" } else { "no" }.into()));
            let columns = columns.map(|column| both(costs.map(column))).join(" | ");
            println!("| {name} | {} | {columns} | {checked} |", size(bytes as u64));
        }
    }
}
