//! What puts and gets cost over verbs, and that they keep their promises.

use std::time::Duration;

use rustix::process::{Resource, Rlimit, setrlimit};
use symra::{Cmp, Counts, Error, Path, Result, Signal, Stride, World};

use super::{across, in_guests, over_verbs, pattern, sh};
use crate::harness::{all_passed, report};
use crate::heap::MIB;
use crate::probe::{ALLOCATIONS, status_bytes};

/// What `work` asks of the NIC towards PE 1.
fn count(world: &World, work: impl FnOnce() -> Result<()>) -> Result<Counts> {
    world.quiet()?;
    let before = world.default_context().nics_to(1).1;
    work()?;
    Ok(world.default_context().nics_to(1).1.since(before))
}

/// The same for a chain of requests: the least of some tries, since the link thread may send its first part.
fn count_chain(world: &World, work: impl Fn() -> Result<()>) -> Result<Counts> {
    let tries: Vec<Counts> = (0..5).map(|_| count(world, &work)).collect::<Result<_>>()?;
    Ok(tries.into_iter().min_by_key(|counts| counts.doorbells).unwrap())
}

fn operations_cost_what_the_manual_says(world: &World) -> Result<()> {
    let (array, words) = (world.alloc::<u8>(8 * MIB)?, world.alloc::<u64>(1)?);
    if world.my_pe() == 0 {
        let (symmetric, private) = (array.slice(..MIB)?, vec![1; MIB]);
        // The first use of a piece fetches its keys.
        array.put(1, 0, &array)?;
        let requests = |counts: Counts| [counts.writes, counts.reads, counts.sends, counts.doorbells];

        let put = count(world, || array.put(1, 0, &[1; 8]))?;
        assert_eq!((requests(put), put.inline, put.signalled), ([1, 0, 0, 1], 1, 0));
        let stream = count(world, || (0..6400).try_for_each(|index| array.put(1, index * 8, &[1; 8])))?;
        assert_eq!((requests(stream), stream.signalled), ([6400, 0, 0, 6400], 100));
        let allocations = ALLOCATIONS.get();
        let puts = |count| (0..count).try_for_each(|index| array.put(1, index * 8, &[1; 8]));
        let mut allocated = 0;
        let steady = count(world, || {
            puts(300)?;
            let before = ALLOCATIONS.get();
            puts(3000).map(|()| allocated = ALLOCATIONS.get() - before)
        })?;
        assert!(steady.locks < 300 && allocated == 0 && ALLOCATIONS.get() > allocations, "{steady:?}, {allocated}");
        let batch =
            || world.scope(|scope| (0..30).try_for_each(|index| scope.put(&array, 1, index * 8, &private[..8])));
        assert_eq!(requests(count_chain(world, batch)?), [30, 1, 0, 1]);
        assert_eq!(requests(count(world, || array.put(1, 0, &[1; 8]).and_then(|()| world.quiet()))?), [1, 1, 0, 2]);
        assert_eq!(requests(count(world, || array.get(1, 0, &mut [0; 8]))?), [0, 1, 0, 1]);

        let stride = Stride { remote: 64, local: 8, block: 8, count: 32 };
        assert_eq!(requests(count_chain(world, || array.put_strided(1, 0, &private, stride))?), [32, 0, 0, 1]);
        let signal = Signal::add(&words, 0, 1);
        assert_eq!(requests(count_chain(world, || array.put_signal(1, 0, &[1; 8], signal))?), [1, 0, 1, 1]);
        let large = count_chain(world, || array.put_signal(1, 0, &symmetric, signal))?;
        assert_eq!((requests(large), large.staged_bytes), ([1, 0, 1, 1], 0));

        let whole = count(world, || array.put(1, 0, &array))?;
        assert_eq!((requests(whole), whole.staged_bytes), ([4, 0, 0, 1], 0));
        let get = count(world, || array.get(1, 0, &symmetric))?;
        assert_eq!((requests(get), get.staged_bytes), ([0, 1, 0, 1], 0));
        let staged = count(world, || array.put(1, 0, &private))?;
        assert_eq!((staged.writes, staged.sends, staged.staged_bytes), (16, 0, MIB as u64));
    }
    world.barrier()?;
    let sync = count(world, || world.sync())?;
    assert!(world.my_pe() == 1 || [sync.writes, sync.reads, sync.sends] == [0, 0, 1], "{sync:?}");
    Ok(())
}

/// From and to private and symmetric buffers, across the borders of pieces on both sides.
fn bytes_arrive_whole(world: &World) -> Result<()> {
    let (array, local) = (world.alloc::<u8>(6 * MIB)?, world.alloc::<u8>(4 * MIB)?);
    let peer = (world.my_pe() + world.n_pes() / 2) % world.n_pes();
    for len in [1, 220, 221, 8 << 10, (8 << 10) + 1, (64 << 10) + 1, 2 * MIB + 3] {
        let (offset, symmetric) = (2 * MIB - len / 2, local.slice(2 * MIB - len / 3 - 9..)?);
        let (symmetric, mut private) = (symmetric.slice(..len)?, vec![0; len]);
        let [first, second] = [0, 1].map(|round| pattern(len + round, len));
        array.put(peer, offset, &first)?;
        world.quiet()?;
        array.get(peer, offset, &symmetric)?;
        assert!(symmetric.to_vec() == first, "{len} private bytes");
        symmetric.write(0, &second)?;
        array.put_nbi(peer, offset, &symmetric)?;
        world.barrier()?;
        array.get(peer, offset, &mut private)?;
        assert!(private == second && array.slice(offset..offset + len)?.to_vec() == second, "{len} symmetric bytes");
        world.barrier()?;
    }
    Ok(())
}

/// The target's processor is stopped, so only its NIC can act.
fn a_stopped_target_is_written_and_read_and_no_put_overtakes_a_fenced_atomic(world: &World) -> Result<()> {
    let words = world.alloc::<u64>(4096)?;
    words.get_one(1 - world.my_pe(), 0)?;
    world.barrier()?;
    if world.my_pe() == 1 {
        let pid = std::process::id();
        sh(&format!("kill -STOP {pid}; meet stopped; meet posted; sleep 0.3; kill -CONT {pid}"));
    } else {
        sh("meet stopped");
        words.put(1, 0, &vec![7; 4096])?;
        world.quiet()?;
        assert_eq!(words.get_one(1, 4095)?, 7);
        words.atomic_store(1, 0, 1)?;
        world.fence()?;
        words.put_one(1, 0, 2)?;
        words.atomic_store(1, 1, 1)?;
        world.fence()?;
        sh("meet posted");
        words.put(1, 1, &vec![3; 4095])?;
    }
    world.barrier()?;
    assert!(world.my_pe() == 0 || words.to_vec()[..3] == [2, 3, 3]);
    Ok(())
}

fn memory_that_a_nic_has_can_be_freed_and_used_again(world: &World) -> Result<()> {
    for round in 1..3 {
        let array = world.alloc::<u8>(64 * MIB)?;
        array.put(1 - world.my_pe(), 32 * MIB, &vec![round; 16 << 10])?;
        world.barrier()?;
        assert_eq!(array.get_one(world.my_pe(), 32 * MIB)?, round);
        world.free(array)?;
    }
    Ok(())
}

fn bursts_from_all_to_all_neither_fail_nor_stall_nor_grow_memory(world: &World) -> Result<()> {
    const BURST: usize = 1500;
    let (slots, sum) = (world.alloc::<u64>(world.n_pes() * BURST)?, world.alloc::<u64>(1)?);
    world.pes().try_for_each(|pe| slots.get_one(pe, 0).map(drop))?;
    let before = status_bytes("RssAnon");
    for index in world.my_pe() * BURST..(world.my_pe() + 1) * BURST {
        world.pes().try_for_each(|pe| slots.put_signal(pe, index, &[index as u64], Signal::add(&sum, 0, 1)))?;
    }
    sum.wait_until(0, Cmp::Eq, slots.len() as u64)?;
    assert!(status_bytes("RssAnon") < before + MIB as i64, "{before}, then {}", status_bytes("RssAnon"));
    assert!(slots.to_vec().into_iter().eq(0..slots.len() as u64));
    Ok(())
}

#[test]
#[ignore = "needs root"]
fn puts_and_gets_are_one_sided() {
    in_guests(2, || {
        // A runner that can still act keeps the search for deadlocks, and its flushes, out of the counts.
        over_verbs(across(1).env("RUST_TEST_THREADS", "2"), |world| {
            operations_cost_what_the_manual_says(world)?;
            bytes_arrive_whole(world)?;
            a_stopped_target_is_written_and_read_and_no_put_overtakes_a_fenced_atomic(world)?;
            memory_that_a_nic_has_can_be_freed_and_used_again(world)
        });
        over_verbs(across(2), bursts_from_all_to_all_neither_fail_nor_stall_nor_grow_memory);
    });
}

#[test]
#[ignore = "needs root"]
fn a_small_limit_on_locked_memory_costs_only_copies_and_a_death_is_named() {
    in_guests(2, || {
        let confined = |_| {
            super::drop_the_right_to_lock_memory();
            setrlimit(Resource::Memlock, Rlimit { current: Some(5 * MIB as u64), maximum: None }).unwrap();
            let world = symra::init()?;
            assert_eq!(world.path_to(1 - world.my_pe())?, Path::Verbs);
            bytes_arrive_whole(&world)?;
            world.finalize()
        };
        across(1).outputs(confined, |pes| {
            all_passed(pes);
            assert_eq!(pes[0].stderr.matches("5.0 MiB that `ulimit -l` allows").count(), 1, "{}", report(pes));
        });

        let bereaved = |_| {
            let world = symra::init()?;
            let words = world.alloc::<u64>(1)?;
            assert_eq!(world.path_to(1 - world.my_pe())?, Path::Verbs);
            world.barrier()?;
            if world.my_pe() == 1 {
                words.wait_until(0, Cmp::Gt, 10)?;
                std::process::exit(3);
            }
            let start = std::time::Instant::now();
            let error = (0..).find_map(|value| words.put_one(1, 0, value).and_then(|()| world.quiet()).err()).unwrap();
            assert!(matches!(error, Error::Died { pe: 1, .. }) && start.elapsed() < Duration::from_secs(4), "{error}");
            std::process::exit(3)
        };
        across(1).outputs(bereaved, |pes| assert_eq!(pes[0].status.code(), Some(3), "{}", report(pes)));
    });
}

#[test]
#[ignore = "needs root"]
fn large_transfers_are_striped_and_a_signal_or_fence_follows_every_stripe() {
    in_guests(2, || {
        // The second rail is much slower, so whatever does not wait for it overtakes it.
        super::set_up(
            "ip addr add 10.1.0.$ME/24 dev eth1; ip link set eth1 up mtu 4200; rdma link add rxe1 type rxe netdev eth1
            tc qdisc add dev eth1 root netem delay 20ms",
        );
        over_verbs(across(1), |world| {
            let nics = world.default_context().nics_to(1 - world.my_pe()).0;
            assert!(nics.len() == 2 && nics[1].starts_with("rxe1"), "{nics:?}");
            let (array, source, round) = (world.alloc::<u8>(MIB)?, world.alloc::<u8>(MIB)?, world.alloc::<u64>(1)?);
            round.get_one(1 - world.my_pe(), 0)?;
            for number in 1..=4 {
                let bytes = pattern(number as usize, MIB);
                source.write(0, &bytes)?;
                if world.my_pe() == 1 {
                    round.wait_until(0, Cmp::Eq, number)?;
                    assert!(array.to_vec() == bytes, "round {number}");
                } else if number % 2 == 1 {
                    let counts = count(world, || array.put_signal_nbi(1, 0, &source, Signal::set(&round, 0, number)))?;
                    assert!(counts.writes >= 8 && counts.staged_bytes == 0, "{counts:?}");
                } else {
                    array.put_nbi(1, 0, &source)?;
                    world.fence()?;
                    round.put_one(1, 0, number)?;
                }
                world.barrier()?;
            }
            bytes_arrive_whole(world)
        });
    });
}
