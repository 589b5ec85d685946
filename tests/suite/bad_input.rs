//! A bad argument gives a typed error with its values, changes no byte, and leaves the job usable.

use symra::{Cmp, Error, InPlace, Op, Result, Settings, Signal, Slice, Stride, World};

use crate::harness::{Job, job, report};
use crate::heap::{GIB, assert_too_large, use_block};

/// Gives `misuse` 8 symmetric and 8 private words on each of 2 PEs. They and their neighbours must stay.
fn changes_nothing(misuse: impl FnOnce(&World, &Slice<u64>, &mut [u64; 8]) -> Result<()>) {
    job(2, |world| {
        let arrays = [world.alloc::<u64>(8)?, world.alloc(8)?, world.alloc(8)?];
        let (mut private, mark) = ([7; 8], 0x1_0000_0001 * (1 + world.my_pe() as u64));
        arrays.iter().for_each(|array| array.fill(mark));
        world.barrier()?;
        misuse(world, &arrays[1], &mut private)?;
        world.barrier()?;
        assert_eq!((arrays.map(|array| array.to_vec()).concat(), private), (vec![mark; 24], [7; 8]));
        Ok(())
    });
}

macro_rules! all_give {
    ($error:expr; $($call:expr),+ $(,)?) => {
        $(assert_eq!($call.map(drop), Err($error), "{}", stringify!($call));)+
    };
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, text: &str) {
    let error = result.err();
    assert!(matches!(&error, Some(Error::Argument(message)) if message.contains(text)), "{error:?} lacks {text:?}");
}

fn stride(remote: isize, local: isize, count: usize) -> Stride {
    Stride { remote, local, block: 1, count }
}

#[test]
fn a_pe_out_of_range() {
    changes_nothing(|world, array, private| {
        for pe in [2, 1 << 32, usize::MAX] {
            all_give!(Error::NoSuchPe { pe, n_pes: 2 };
                array.put(pe, 0, &*private),
                array.put(pe, 0, &private[..0]),
                array.get(pe, 0, &mut *private),
                array.put_nbi(pe, 0, array),
                array.get_nbi(pe, 0, array),
                array.put_strided(pe, 0, &*private, stride(2, 1, 2)),
                array.get_strided(pe, 0, &mut *private, stride(2, 1, 2)),
                array.put_signal(pe, 1, &[1], Signal::add(array, 0, 1)),
                array.fetch_add(pe, 0, 1),
                array.compare_swap(pe, 0, 0, 1),
                world.scope(|scope| scope.get(array, pe, 0, private)),
                world.broadcast(pe, array, &mut *private),
                world.team(&[0, 1, pe]),
            );
            assert_eq!(array.as_ptr_on(pe), None);
        }
        Ok(())
    });
}

#[test]
fn a_range_outside_its_allocation() {
    changes_nothing(|world, array, private| {
        // The large ones wrap around to a valid offset, in bytes or in elements.
        for offset in [7, 8, 1 << 32, 1 << 61, usize::MAX - 1, usize::MAX] {
            all_give!(Error::OutOfRange { offset, count: 2, len: 8 };
                array.put(1, offset, &[1, 2]),
                array.get(1, offset, &mut private[..2]),
                array.write(offset, &[1, 2]),
                array.put_nbi(1, offset, &array.slice(..2)?),
                array.put_signal(1, offset, &[1, 2], Signal::set(array, 0, 9)),
                array.put_strided(1, offset, &*private, stride(-1, 2, 2)),
                world.scope(|scope| scope.put(array, 1, offset, &[1, 2])),
            );
        }
        for offset in [8, 1 << 61, usize::MAX] {
            all_give!(Error::OutOfRange { offset, count: 1, len: 8 };
                array.put_one(1, offset, 1),
                array.swap(1, offset, 1),
                array.put_signal(1, 0, &[1], Signal::set(array, offset, 9)),
                array.wait_until(offset, Cmp::Eq, 0),
                array.test(offset, Cmp::Eq, 0),
                array.lock(offset),
                array.try_lock(offset),
            );
        }
        all_give!(Error::OutOfRange { offset: 0, count: 9, len: 8 };
            array.slice(..=8),
            array.put_strided(1, 0, &*private, stride(4, 1, 3)),
            array.put_strided(1, 0, &*private, stride(1, -4, 3)),
            array.get_strided(1, 0, &mut *private, stride(1, 4, 3)),
            world.all_to_all_varying(array, &[4, 5], &mut *private),
        );
        all_give!(Error::OutOfRange { offset: 0, count: usize::MAX, len: 8 };
            array.put_strided(1, 0, &*private, stride(isize::MIN, 1, 3)),
            array.get_strided(1, 0, &mut *private, stride(2, 0, usize::MAX)),
            world.all_to_all_varying(array, &[usize::MAX, 2], &mut *private),
        );
        all_give!(Error::OutOfRange { offset: 2, count: 1, len: 2 }; array.slice(1..3)?.put_one(1, 2, 1));
        Ok(())
    });
}

#[test]
fn a_misaligned_word() {
    changes_nothing(|_, array, _| {
        let bytes = array.cast::<u8>()?;
        let (by_four, by_two) = (bytes.slice(4..20)?, bytes.slice(2..6)?);
        let (wide, narrow) = (by_four.cast::<u64>()?, by_two.cast::<i32>()?);
        all_give!(Error::Misaligned { address: array.as_ptr().addr() + 12, size: 8 };
            wide.fetch_add(1, 1, 1),
            wide.atomic_store(1, 1, 1),
            wide.wait_until(1, Cmp::Eq, 0),
            wide.lock(1),
            array.put_signal(1, 0, &[1], Signal::set(&wide, 1, 1)),
        );
        all_give!(Error::Misaligned { address: array.as_ptr().addr() + 2, size: 4 };
            narrow.swap(1, 0, 1),
            narrow.wait_any(Cmp::Eq, 0),
        );
        Ok(())
    });
}

#[test]
fn a_team_that_cannot_be() {
    changes_nothing(|world, _, _| {
        let pe = world.my_pe();
        for members in [vec![1 - pe], vec![]] {
            all_give!(Error::NotAMember { pe, members: members.clone() }; world.team(&members));
        }
        assert_refused(world.team(&[0, 1, 0]), "PE 0 is listed twice");
        assert_refused(world.split_2d(0), "at least one column");
        // Keeps a runaway list of members from taking the machine's memory.
        let size_now = crate::probe::status_bytes("VmData") as u64;
        crate::probe::limit(rustix::process::Resource::Data, Some(size_now + GIB as u64));
        for (start, stride, size) in
            [(2, 1, 1), (0, 1, 3), (0, -1, 2), (0, 1, 0), (1, isize::MAX, 2), (0, 0, 2), (0, 0, usize::MAX)]
        {
            let text = format!("{size} PEs from {start} at stride {stride}");
            assert_refused(world.split_strided(start, stride, size), &text);
        }
        assert_refused(world.sync_with(&world.team(&[pe])?.sync_slot()?), &format!("for PEs [{pe}]"));
        Ok(())
    });
}

#[test]
fn buffers_and_operators_that_do_not_suit_a_collective() {
    changes_nothing(|world, array, private| {
        let three = "an input of 3 elements does not match an output of 8";
        assert_refused(world.broadcast(world.my_pe(), &[1; 3], array), three);
        assert_refused(world.all_gather(&[1; 3], array), three);
        assert_refused(world.all_to_all(&[1; 3], array), three);
        assert_refused(world.all_reduce(Op::Sum, &[1; 3], array), three);
        assert_refused(world.reduce_scatter(Op::Sum, &[1; 3], array), three);
        assert_refused(world.exclusive_scan(Op::Sum, &[1; 3], array), three);
        assert_refused(world.all_gather(InPlace, &mut private[..3]), "3 with 2 PEs");
        assert_refused(world.reduce_scatter(Op::Sum, InPlace, &mut private[..3]), "3 elements");
        assert_refused(world.all_to_all(InPlace, &mut private[..3]), "3 elements do not divide among 2 PEs");
        assert_refused(world.all_to_all_varying(array, &[1], &mut *private), "1 counts were given for 2 PEs");
        assert_refused(world.all_reduce(Op::Xor, InPlace, &array.cast::<f64>()?), "Xor does not apply to f64");
        Ok(())
    });
}

#[test]
fn an_output_that_is_too_short_on_one_pe_fails_on_all() {
    changes_nothing(|world, array, private| {
        let (input, cause) = (array.slice(..4)?, Error::OutOfRange { offset: 0, count: 8, len: 7 });
        let error = if world.my_pe() == 1 { cause } else { Error::OnPeer { pe: 1, cause: cause.into() } };
        let output = &mut private[world.my_pe()..];
        all_give!(error.clone();
            world.all_gather_varying(&input, &mut *output),
            world.all_to_all_varying(array, &[4, 4], &mut *output),
        );
        Ok(())
    });
}

#[test]
fn an_allocation_that_is_too_large() {
    changes_nothing(|world, _, _| {
        let memory = rustix::system::sysinfo();
        assert_too_large(world, memory.totalram as usize * memory.mem_unit as usize, "memory");
        [1 << 50, usize::MAX - 100, usize::MAX].into_iter().for_each(|bytes| assert_too_large(world, bytes, "heap"));
        // Its size in bytes wraps around to 8.
        assert!(matches!(world.alloc::<u64>((1 << 61) + 1), Err(Error::OutOfMemory { .. })));
        assert_refused(world.alloc_raw(8, 48, true), "48 is not a power of two");
        assert_refused(world.alloc_raw(8, 1 << 62, true), &format!("alignment {}", 1u64 << 62));
        use_block(world, 1000).map(drop)
    });
}

#[test]
fn addresses_and_views_that_make_no_sense() {
    changes_nothing(|world, array, private| {
        for (start, len) in [(private.as_ptr(), 8), (array.as_ptr(), GIB)] {
            // SAFETY: the view is not used.
            let error = unsafe { world.slice_at(start, len) }.unwrap_err();
            let expected = (start.addr(), 8 * len);
            assert!(matches!(error, Error::NotSymmetric { address, bytes, .. } if (address, bytes) == expected));
        }
        let block = world.alloc_raw(100, 8, false)?;
        // SAFETY: no array owns the block.
        let free = |block| unsafe { world.free_raw(block) };
        assert_refused(free(block.wrapping_add(1)), "is not a block");
        assert_refused(free(block).and_then(|()| free(block)), &format!("{block:p} is not a block"));
        assert_refused(array.slice(array.len()..2), "8..2 runs backwards");
        assert_refused(array.cast::<[u8; 3]>(), "64 bytes are no whole number of 3-byte elements");
        assert_refused(array.slice(..0)?.wait_any(Cmp::Eq, 0), "empty");
        assert_refused(array.unlock(0), "is not held");
        Ok(())
    });
}

#[test]
fn things_of_another_world() {
    changes_nothing(|world, array, _| {
        let other = World::join(&Settings::default())?;
        let foreign = other.alloc::<u64>(1)?;
        assert_refused(array.on(other.default_context()), "another world");
        assert_refused(array.put_signal(0, 0, &[1], Signal::set(&foreign, 0, 1)), "another world");
        assert_refused(other.scope(|scope| scope.put(array, 0, 0, &[1])), "another world");
        assert_refused(world.barrier_with(&other.sync_slot()?), "sync slot");
        assert_refused(world.free(foreign), "another heap");
        Ok(())
    });
}

#[test]
fn a_setting_that_does_not_parse() {
    for variable in Settings::VARIABLES.iter().filter(|variable| !variable.expected.starts_with("any")) {
        Job::new(1).env(variable.name, "12 parsecs").run_bare(|_| {
            let (name, expected) = (variable.name.to_string(), variable.expected.to_string());
            all_give!(Error::Setting { name, value: "12 parsecs".into(), expected }; symra::init());
            Ok(())
        });
    }
}

#[test]
fn settings_that_make_no_job() {
    for (name, value, text) in [
        ("SYMRA_PE", "1", "PE 1 is out of range: there are 1 PEs"),
        ("SYMRA_N_PES", "0", "1 to 16384 PEs, not 0"),
        ("SYMRA_N_PES", "16385", "1 to 16384 PEs, not 16385"),
        ("SYMRA_PE", "", "SYMRA_PE, SYMRA_N_PES and SYMRA_TICKET go together"),
    ] {
        let judge = |pes: &[_]| assert!(report(pes).contains(text), "{}", report(pes));
        Job::new(1).env(name, value).outputs(|_| symra::init().map(drop), judge);
    }
}
