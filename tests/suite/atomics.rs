//! Atomics, waits and locks.

use std::time::Duration;

use symra::{Cmp, Op, Result, World};

use crate::harness::{eventually, job, jobs};
use crate::layout::Layout;
use crate::transfers::next_pe;

/// A free lock whose two counters wrap after 16 turns.
const LOCK_ABOUT_TO_WRAP: u64 = 0xffff_fff0_ffff_fff0;

/// Runs `work` on three threads of this PE at once.
fn on_threads(work: impl Fn() -> Result<()> + Sync) {
    std::thread::scope(|threads| (0..3).for_each(|_| _ = threads.spawn(|| work().unwrap())));
}

#[test]
fn integer_atomics_return_the_old_word_and_spare_its_neighbours() {
    macro_rules! check {
        ($world:ident: $($type:ident)*) => {$({
            let (words, pe, top) = ($world.alloc::<$type>(3)?, next_pe($world), $type::rotate_right(1, 1));
            words.atomic_store(pe, 1, $type::MAX)?;
            $world.fence()?;
            assert_eq!(words.fetch_add(pe, 1, 1)?, $type::MAX);
            assert_eq!(words.swap(pe, 1, top | 0b1100)?, $type::MIN);
            assert_eq!(words.fetch_and(pe, 1, top | 0b1010)?, top | 0b1100);
            assert_eq!(words.fetch_or(pe, 1, 0b1001)?, top | 0b1000);
            assert_eq!(words.fetch_xor(pe, 1, 0b0011)?, top | 0b1001);
            assert_eq!(words.compare_swap(pe, 1, 0b1010, 0)?, top | 0b1010);
            assert_eq!(words.compare_swap(pe, 1, top | 0b1010, !0)?, top | 0b1010);
            for (update, operand, result) in [
                (symra::Slice::atomic_add as fn(_, _, _, _) -> _, 7, 6),
                (symra::Slice::atomic_or, 3, 7),
                (symra::Slice::atomic_and, 13, 5),
                (symra::Slice::atomic_xor, 12, 9),
            ] {
                update(&*words, pe, 1, operand).and($world.quiet())?;
                assert_eq!(words.atomic_load(pe, 1)?, result);
            }
            $world.barrier()?;
            assert_eq!(words.to_vec(), [0, 9, 0]);
        })*};
    }
    jobs(&[1, 2], |world| {
        check!(world: i32 u32 i64 u64 isize usize);
        Ok(())
    });
}

#[test]
fn float_atomics_work_on_bits() {
    macro_rules! check {
        ($world:ident: $($type:ident)*) => {$({
            let (words, pe) = ($world.alloc::<$type>(3)?, next_pe($world));
            assert_eq!(words.compare_swap(pe, 1, -0.0, 1.0)?.to_bits(), 0);
            assert_eq!(words.swap(pe, 1, $type::NAN)?.to_bits(), 0);
            assert!(words.compare_swap(pe, 1, $type::NAN, 2.5)?.is_nan());
            assert_eq!(words.atomic_load(pe, 1)?, 2.5);
            words.atomic_store(pe, 1, -1.5)?;
            $world.barrier()?;
            assert_eq!(words.to_vec(), [0.0, -1.5, 0.0]);
        })*};
    }
    job(2, |world| {
        check!(world: f32 f64);
        Ok(())
    });
}

#[test]
fn atomics_from_the_owner_its_peers_and_their_threads_lose_no_update() {
    let each = Layout::repeats(100_000) as u32;
    job(3, |world| {
        let (narrow, wide) = (world.alloc::<u32>(2)?, world.alloc::<u64>(1)?);
        // Both counters cross 2^32.
        narrow.write(0, &[u32::MAX - 99, 0])?;
        wide.fill(u32::MAX.into());
        world.barrier()?;
        on_threads(|| {
            (0..each).try_for_each(|_| {
                narrow.atomic_add(1, 0, 1)?;
                wide.fetch_add(1, 0, 1)?;
                let mut expected = 0;
                loop {
                    match narrow.compare_swap(1, 1, expected, expected + 1)? {
                        found if found == expected => return Ok(()),
                        found => expected = found,
                    }
                }
            })
        });
        world.barrier()?;
        assert_eq!([narrow.get_one(1, 0)?, narrow.get_one(1, 1)?], [9 * each - 100, 9 * each]);
        assert_eq!(wide.get_one(1, 0)?, u64::from(u32::MAX) + 9 * u64::from(each));
        Ok(())
    });
}

#[test]
fn waits_end_on_the_first_value_that_compares_as_asked() {
    macro_rules! check {
        ($world:ident: $($type:ident)*) => {$({
            let (word, low, high) = ($world.alloc::<$type>(1)?, $type::MIN, $type::MAX);
            // Each waits for the word to go from the first value to the second, compared with the third.
            for (cmp, before, after, value) in [
                (Cmp::Eq, low, high, high),
                (Cmp::Ne, high, low, high),
                (Cmp::Gt, low, high, low),
                (Cmp::Ge, low, high, high),
                (Cmp::Lt, high, low, high),
                (Cmp::Le, high, low, low),
            ] {
                word.fill(before);
                assert!(!word.test(0, cmp, value)?, "{cmp:?}");
                $world.barrier()?;
                std::thread::sleep(Duration::from_millis(2) * $world.my_pe() as u32);
                word.put_one(next_pe($world), 0, after)?;
                assert_eq!(word.wait_until(0, cmp, value)?, after, "{cmp:?}");
                assert!(word.test(0, cmp, value)?, "{cmp:?}");
            }
        })*};
    }
    job(2, |world| {
        check!(world: i8 u8 i16 u16 i32 u32 i64 u64 isize usize);
        Ok(())
    });
}

#[test]
fn a_wait_can_be_for_any_element_or_for_all() {
    job(2, |world| {
        let words = world.alloc::<i32>(4)?;
        let set_late = |indices: &[usize]| {
            indices.iter().try_for_each(|&index| {
                std::thread::sleep(Duration::from_millis(10));
                words.put_one(0, index, 1)
            })
        };
        match world.my_pe() {
            0 => assert_eq!(words.wait_any(Cmp::Gt, 0)?, 2),
            _ => set_late(&[2])?,
        }
        world.barrier()?;
        if world.my_pe() == 1 {
            return set_late(&[0, 1, 3]);
        }
        words.wait_all(Cmp::Eq, 1)?;
        assert_eq!(words.to_vec(), [1; 4]);
        Ok(())
    });
}

#[test]
fn a_lock_admits_one_thread_of_one_pe_at_a_time_as_its_counters_wrap() {
    jobs(&[1, 2, 4], |world| {
        let (locks, count, last) = (world.alloc::<u64>(1)?, world.alloc::<usize>(1)?, world.n_pes() - 1);
        locks.fill(LOCK_ABOUT_TO_WRAP);
        world.barrier()?;
        on_threads(|| {
            (0..Layout::repeats(1000)).try_for_each(|turn| {
                let tried = if turn % 4 == 0 { locks.try_lock(0)? } else { None };
                let _guard = tried.map_or_else(|| locks.lock(0), Ok)?;
                let seen = count.get_one(last, 0)?;
                std::thread::yield_now();
                count.put_one(last, 0, seen + 1)
            })
        });
        world.barrier()?;
        assert_eq!(count.get_one(last, 0)?, 3 * Layout::repeats(1000) * world.n_pes());
        Ok(())
    });
}

#[test]
fn a_lock_is_granted_in_the_order_of_asking() {
    fn check(world: &World, order: [usize; 4]) -> Result<()> {
        let (locks, served) = (world.alloc::<u64>(1)?, world.alloc::<usize>(1)?);
        // The tickets wrap within the queue.
        locks.fill(LOCK_ABOUT_TO_WRAP + 14 * 0x1_0000_0001);
        world.barrier()?;
        let asked = || (locks.atomic_load(0, 0).unwrap() >> 32).wrapping_add(2) as u32 as usize;
        let place = order.iter().position(|&pe| pe == world.my_pe()).unwrap();
        assert!(eventually(Duration::from_secs(20), || asked() == place));
        let _guard = locks.lock(0)?;
        assert!(eventually(Duration::from_secs(20), || asked() == 4));
        assert_eq!(served.fetch_add(0, 0, 1)?, place);
        Ok(())
    }
    job(4, |world| [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1]].into_iter().try_for_each(|order| check(world, order)));
}

#[test]
fn trying_a_lock_succeeds_on_one_pe_and_leaves_other_locks_free() {
    job(3, |world| {
        let locks = world.alloc::<u64>(4)?;
        for _ in 0..2 {
            let (common, own) = (locks.try_lock(3)?, locks.try_lock(world.my_pe())?);
            assert_eq!(world.reduce_value(Op::Sum, u8::from(common.is_some()))?, 1);
            std::mem::forget(own.unwrap());
            locks.unlock(world.my_pe())?;
            drop(common);
            world.barrier()?;
        }
        Ok(())
    });
}
