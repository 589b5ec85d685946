//! Allocation: growth, reuse, limits and great sizes.

use std::fs::{File, read_to_string};

use fastrand::Rng;
use rustix::process::Resource;
use symra::{Error, InPlace, Op, Result, Signal, Slice, Stride, Sym, World};

use crate::harness::{Job, job};
use crate::probe::{limit, status_bytes};
use crate::transfers::next_pe;

pub const MIB: usize = 1 << 20;
pub const GIB: usize = 1 << 30;

/// Allocates, and checks that every page starts zeroed and takes a peer's put.
pub fn use_block(world: &World, bytes: usize) -> Result<Sym<u8>> {
    let block = world.alloc::<u8>(bytes)?;
    let spots = (0..bytes - 1).step_by(4096).chain([bytes - 1]);
    for spot in spots.clone() {
        assert_eq!(block.get_one(next_pe(world), spot)?, 0, "at {spot} of {bytes}");
        block.put_one(next_pe(world), spot, 0xff)?;
    }
    world.barrier()?;
    spots.for_each(|spot| assert_eq!(block.peek(spot), Ok(0xff), "at {spot} of {bytes}"));
    Ok(block)
}

/// Checks that an allocation is refused with its size, and with the name of the limit.
pub fn assert_too_large(world: &World, bytes: usize, name: &str) {
    let error = world.alloc::<u8>(bytes).unwrap_err();
    let Error::OutOfMemory { requested, available, limit, .. } = &error else { panic!("{error}") };
    // Memory that the heap holds already may be left out of both.
    assert!(requested.abs_diff(bytes as u64) <= 64 << 20 && available < requested && limit.contains(name), "{error:?}");
}

#[test]
fn the_heap_grows_while_earlier_blocks_keep_their_place_and_contents() {
    job(3, |world| {
        let mut blocks = Vec::new();
        for log in 0..=27 {
            let block = use_block(world, (1 << log) + 2)?;
            block.put_one(next_pe(world), 1, log)?;
            blocks.push((block.as_ptr(), block));
        }
        world.barrier()?;
        for (log, (address, block)) in blocks.iter().enumerate() {
            assert_eq!((block.as_ptr(), block.peek(1)?), (*address, log as u8));
        }
        Ok(())
    });
}

#[test]
fn memory_is_reused_and_zeroed_after_a_free_or_a_drop() {
    job(2, |world| {
        for bytes in [1, 4097, 3 * MIB + 5, 260 * MIB + 7] {
            let mut addresses = Vec::new();
            for free in [true, false, true] {
                let block = world.alloc::<u8>(bytes)?;
                assert!(block.to_vec() == vec![0; bytes], "{bytes} bytes are not zeroed");
                block.fill(0xff);
                addresses.push(block.as_ptr());
                if free {
                    world.free(block)?;
                }
            }
            assert_eq!(addresses, [addresses[0]; 3]);
        }
        Ok(())
    });
}

#[test]
fn a_large_block_gives_its_memory_back() {
    job(1, |world| {
        let block = use_block(world, 300 * MIB)?;
        assert!(status_bytes("RssShmem") >= 300 << 20);
        world.free(block)?;
        assert!(status_bytes("RssShmem") < 16 << 20);
        Ok(())
    });
}

#[test]
fn a_block_stays_usable_on_every_pe_until_the_last_has_dropped_it() {
    Job::new(3).env("SYMRA_HEAP_LIMIT", "32M").run(|world| {
        let (common, own) = (&mut Rng::with_seed(10), &mut Rng::with_seed(world.my_pe() as u64));
        let mut kept: Vec<(u32, Sym<u32>)> = Vec::new();
        // Ten times the limit in all, so it only fits if blocks are reused.
        for mark in 1..3000 {
            let block = world.alloc::<u32>(common.usize(1..60_000))?;
            assert!(block.to_vec() == vec![0; block.len()]);
            block.fill(mark);
            world.barrier()?;
            kept.push((mark, block));
            for (pe, (mark, block)) in world.pes().flat_map(|pe| kept.iter().map(move |kept| (pe, kept))) {
                assert_eq!([block.get_one(pe, 0)?, block.get_one(pe, block.len() - 1)?], [*mark; 2]);
            }
            kept.retain(|_| own.u8(..5) > 0);
        }
        Ok(())
    });
}

#[test]
fn a_block_that_one_pe_forgets_is_never_reused() {
    job(2, |world| {
        let block = world.alloc::<u64>(100)?;
        let address = block.as_ptr();
        if world.my_pe() == 0 {
            std::mem::forget(block)
        } else {
            drop(block)
        }
        (0..10).try_for_each(|_| world.alloc::<u64>(100).map(|block| assert_ne!(block.as_ptr(), address)))
    });
}

#[test]
fn an_array_outlives_its_world() {
    Job::new(2).run_bare(|pe| {
        let world = symra::init()?;
        let array = world.alloc::<usize>(1)?;
        array.fill(10 + pe);
        world.finalize()?;
        assert_eq!(array.get_one(1 - pe, 0)?, 11 - pe);
        Ok(())
    });
}

#[test]
fn a_hundred_thousand_blocks_live_at_once_and_merge_again() {
    Job::new(2).env("SYMRA_HEAP_LIMIT", "32M").run(|world| {
        let mut blocks = (0..100_000).map(|index| world.alloc::<usize>(1 + index % 30)).collect::<Result<Vec<_>>>()?;
        for (index, block) in blocks.iter().enumerate() {
            block.put(next_pe(world), 0, &vec![index; block.len()])?;
        }
        world.barrier()?;
        blocks.iter().enumerate().for_each(|(index, block)| assert_eq!(block.to_vec(), vec![index; block.len()]));
        Rng::with_seed(world.my_pe() as u64).shuffle(&mut blocks);
        drop(blocks);
        use_block(world, 32 * MIB).map(drop)
    });
}

#[test]
fn raw_blocks_are_aligned_and_found_by_address() {
    job(2, |world| {
        for align in (0..=24).map(|log| 1 << log) {
            let block = world.alloc_raw(100, align, true)?;
            assert!(
                block.addr().is_multiple_of(align) && world.symmetric_len(block) >= Some(100),
                "{block:p} for {align}"
            );
            // SAFETY: no reference to the block exists.
            let bytes = unsafe { world.slice_at(block.add(99), 1)? };
            bytes.put_one(next_pe(world), 0, 7)?;
            world.barrier()?;
            // SAFETY: the block is this PE's, and no array owns it.
            assert_eq!(unsafe { (block.add(98).cast::<[u8; 2]>().read(), world.free_raw(block)) }, ([0, 7], Ok(())));
        }
        Ok(())
    });
}

#[test]
fn the_least_heap_limit_holds_for_all() {
    let on_one = |pe, command: &mut std::process::Command| _ = command.env("SYMRA_HEAP_LIMIT", ["", "16M", "1G"][pe]);
    Job::new(3).prepare(on_one).run(|world| {
        assert_too_large(world, 17 * MIB, "SYMRA_HEAP_LIMIT");
        use_block(world, 16 * MIB).map(drop)
    });
}

/// Checks that growing the heap fails on all while PE 1 holds what `hinder` returns, and works after.
fn fails_on_all_while<H>(resource: Resource, value: u64, hinder: impl Fn() -> H) {
    job(3, |world| {
        let kept = use_block(world, 100)?;
        let hindrance = (world.my_pe() == 1).then(|| (limit(resource, Some(value)), hinder()));
        match world.alloc::<u8>(100 * MIB).unwrap_err() {
            Error::System { .. } if world.my_pe() == 1 => {}
            Error::OnPeer { pe: 1, cause } if matches!(*cause, Error::System { .. }) => {}
            error => panic!("{error}"),
        }
        use_block(world, MIB)?;
        hindrance.map(|(old, _)| limit(resource, old));
        use_block(world, 100 * MIB)?;
        assert_eq!(kept.peek(99)?, 0xff);
        Ok(())
    });
}

#[test]
fn an_allocation_that_one_pe_cannot_create_fails_on_all_and_the_heap_stays_usable() {
    fails_on_all_while(Resource::Fsize, 50 << 20, || ());
}

#[test]
fn an_allocation_that_one_pe_has_no_descriptors_for_fails_on_all_and_the_heap_stays_usable() {
    // With none to spare it cannot create its own memory, and with one it cannot import its peers'.
    for spare in [0, 1] {
        let use_up = || std::iter::from_fn(|| File::open("/dev/null").ok()).collect::<Vec<_>>().split_off(spare);
        fails_on_all_while(Resource::Nofile, 64, use_up);
    }
}

#[test]
fn under_an_address_space_limit_init_works_and_too_much_is_an_error() {
    Job::new(4).run_bare(|_| {
        limit(Resource::As, Some(GIB as u64));
        let world = symra::init()?;
        assert_too_large(&world, GIB / 2, "ulimit -v");
        use_block(&world, 64 * MIB)?;
        // The program is left room of its own.
        std::hint::black_box(Vec::<u8>::with_capacity(128 * MIB));
        world.finalize()
    });
}

#[test]
fn a_core_dump_holds_the_own_heap_and_no_peers() {
    job(3, |world| {
        let blocks = [use_block(world, 100)?, use_block(world, 40 * MIB)?];
        let smaps = read_to_string("/proc/self/smaps").unwrap();
        let is_dumped = |address: usize| {
            let covers = |line: &str| {
                let (start, end) = line.split_once(' ')?.0.split_once('-')?;
                Some((usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?).contains(&address))
            };
            let mut mapping = smaps.lines().skip_while(|line| covers(line) != Some(true));
            !mapping.find(|line| line.starts_with("VmFlags:")).unwrap().split(' ').any(|flag| flag == "dd")
        };
        for (pe, block) in world.pes().flat_map(|pe| blocks.iter().map(move |block| (pe, block))) {
            let start = block.as_ptr_on(pe).unwrap().addr();
            assert_eq!([start, start + block.len() - 1].map(is_dumped), [pe == world.my_pe(); 2], "PE {pe}");
        }
        Ok(())
    });
}

/// It needs 9 GiB of memory.
#[test]
fn sizes_and_offsets_beyond_4_gib_work_in_one_call() {
    const LEN: usize = 4 * GIB + 2 * MIB;
    let spots = || (0..LEN).step_by(MIB - 7).chain([2 * GIB - 1, 2 * GIB, 4 * GIB - 1, 4 * GIB, LEN - 1]);
    let value = |spot: usize, salt: usize| (spot % 101 + salt) as u8;
    let mark = |array: &Slice<u8>, salt| spots().try_for_each(|spot| array.write(spot, &[value(spot, salt)]));
    let check = |array: &Slice<u8>, expected: &dyn Fn(usize) -> u8| {
        spots().for_each(|spot| assert_eq!(array.peek(spot), Ok(expected(spot)), "at {spot}"));
    };
    job(2, |world| {
        let (me, array, flag) = (world.my_pe(), world.alloc::<u8>(LEN)?, world.alloc::<u64>(1)?);
        if me == 0 {
            mark(&array, 1)?;
            array.put_signal(1, 0, &array, Signal::set(&flag, 0, 1))?;
        } else {
            flag.wait_all(symra::Cmp::Eq, 1)?;
            check(&array, &|spot| value(spot, 1));
            mark(&array, 2)?;
        }
        world.barrier()?;
        if me == 0 {
            array.get(1, 0, &array)?;
            check(&array, &|spot| value(spot, 2));
        }
        world.all_reduce(Op::Sum, InPlace, &array)?;
        check(&array, &|spot| 2 * value(spot, 2));

        mark(&array, 3 + me)?;
        world.all_gather(InPlace, &array)?;
        check(&array, &|spot| value(spot, 3 + spot / (LEN / 2)));

        // Mostly untouched, so it costs little memory.
        let mut private = vec![0; LEN];
        spots().for_each(|spot| private[spot] = value(spot, 5 + me));
        world.broadcast(1, &private, &array)?;
        check(&array, &|spot| value(spot, 6));
        world.barrier()?;

        let far_apart = Stride { remote: 4 * GIB as isize + 1, local: 1, block: 1, count: 2 };
        array.put_strided(1 - me, 2, &[200, 201], far_apart)?;
        array.cast::<u32>()?.atomic_store(1 - me, GIB + 1, u32::from_ne_bytes([202; 4]))?;
        world.barrier()?;
        assert_eq!([array.peek(2)?, array.peek(4 * GIB + 3)?, array.peek(4 * GIB + 4)?], [200, 201, 202]);
        let beyond = use_block(world, 64 * MIB)?;
        assert!(beyond.as_ptr().addr() >= array.as_ptr().addr() + LEN);
        Ok(())
    });
}

#[test]
fn blocks_lie_at_the_same_place_on_every_pe_after_an_allocation_that_one_skipped() {
    job(2, |world| {
        for bytes in [128, GIB] {
            let (first, second, _third) = (world.alloc::<u8>(64)?, world.alloc::<u8>(64)?, world.alloc::<u8>(64)?);
            world.free(first)?;
            world.free(second)?;
            let outcome = if world.my_pe() == 0 { world.alloc::<u8>(bytes).map(drop) } else { world.sync() };
            assert!(matches!(outcome, Err(Error::Mismatch { .. })), "{outcome:?}");
            let place = world.alloc::<u8>(64)?.place();
            assert_eq!(world.reduce_value(Op::Min, place)?, world.reduce_value(Op::Max, place)?);
        }
        Ok(())
    });
}
