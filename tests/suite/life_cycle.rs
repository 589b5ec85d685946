//! What a PE costs and leaves behind, and what its children cannot do to it.

use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Pid, WaitOptions, waitpid};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
use symra::{Cmp, InPlace, Op, Result};

use crate::harness::{Job, eventually, exit_after, job, run};
use crate::heap::{MIB, use_block};
use crate::probe::{count_entries, cpu_time, status_bytes};

/// Runs `work` in a forked child, which then exits as a C program does, with its exit handlers.
pub fn fork(work: impl FnOnce()) -> Pid {
    // SAFETY: the other threads are the library's and the idle main one, and the child never returns.
    match unsafe { libc::fork() } {
        0 => exit_after(|| {
            work();
            0
        }),
        child => Pid::from_raw(child).unwrap(),
    }
}

#[test]
fn a_thousand_worlds_leave_no_descriptor_thread_or_mapping() {
    Job::new(2).run_bare(|_| {
        let cycle = |_| -> Result<()> {
            let world = symra::init()?;
            let (_block, team) = (use_block(&world, 100)?, world.team(world.world_pes())?);
            team.barrier_with(&team.sync_slot()?)?;
            world.finalize()
        };
        let mappings = || std::fs::read_to_string("/proc/self/maps").unwrap();
        let counts = || [count_entries("/proc/self/fd"), count_entries("/proc/self/task")];
        let at_first = counts();
        // The C library keeps a stack and an arena for the next thread.
        (0..10).try_for_each(cycle)?;
        let (lines, resident) = (mappings().lines().count(), status_bytes("VmRSS"));
        (0..1000).try_for_each(cycle)?;
        // A joined thread is listed for a moment longer.
        assert!(eventually(Duration::from_secs(5), || counts() == at_first), "{:?} from {at_first:?}", counts());
        assert!(mappings().lines().count() <= lines + 2 && !mappings().contains("memfd:"), "{}", mappings());
        assert!(status_bytes("VmRSS") - resident < 1 << 20);
        Ok(())
    });
}

#[test]
fn children_leave_the_heap_and_the_job_intact() {
    job(2, |world| {
        let (arrays, team) = ([world.alloc::<u8>(100)?, world.alloc(40 * MIB)?], world.team(world.world_pes())?);
        arrays.iter().for_each(|array| array.fill(1));
        let mut inherited = Some((team, arrays));
        let child = fork(|| {
            for array in inherited.take().unwrap().1 {
                assert_eq!(array.peek(99), Ok(1));
                array.fill(2);
                assert_eq!(array.peek(99), Ok(2));
            }
        });
        assert_eq!(waitpid(Some(child), WaitOptions::empty()).unwrap().unwrap().1.exit_status(), Some(0));
        // SAFETY: the command is a C string.
        assert_eq!(unsafe { libc::system(c"true".as_ptr()) }, 0);
        let descriptors = run(Command::new("ls").args(["-l", "/proc/self/fd"]));
        assert!(descriptors.status.success() && !descriptors.stdout.contains("memfd"), "{descriptors}");

        // Long enough for the peer to look whether this PE has left or died.
        let (team, arrays) = inherited.unwrap();
        std::thread::sleep(Duration::from_millis(300) * world.my_pe() as u32);
        for array in &arrays {
            team.all_reduce(Op::Sum, InPlace, array)?;
            assert!(array.to_vec() == vec![2; array.len()]);
        }
        use_block(world, 100 * MIB).map(drop)
    });
}

#[test]
fn a_barrier_of_more_pes_than_cores_takes_no_scheduler_tick() {
    Job::new(8).run_bare(|_| {
        let (allowed, mut one) = (sched_getaffinity(None).unwrap(), CpuSet::new());
        one.set((0..CpuSet::MAX_CPU).find(|&core| allowed.is_set(core)).unwrap());
        sched_setaffinity(None, &one).unwrap();
        let world = symra::init()?;
        // Spinning through its time slice would cost each PE a millisecond or more, however busy the host.
        let before = cpu_time();
        (0..1000).try_for_each(|_| world.barrier())?;
        let each = (cpu_time() - before) / 1000;
        assert!(each < Duration::from_micros(100), "{each:?}");
        world.finalize()
    });
}

#[test]
fn a_sleeping_pe_is_woken_and_does_not_wait_for_its_timeout() {
    job(2, |world| {
        let locks = world.alloc::<u64>(1)?;
        let delay = || std::thread::sleep(Duration::from_millis(5) * world.my_pe() as u32);
        let mut times = Vec::new();
        for _ in 0..21 {
            let (start, guard) = (Instant::now(), (world.my_pe() == 1).then(|| locks.lock(0)));
            delay();
            world.barrier()?;
            delay();
            drop(guard.unwrap_or_else(|| locks.lock(0))?);
            world.barrier()?;
            times.push(start.elapsed());
        }
        times.sort();
        // A sleeper that nobody wakes looks again after 100 ms.
        assert!(times[10] < Duration::from_millis(80), "{times:?}");
        Ok(())
    });
}

#[test]
fn an_idle_pe_uses_under_a_percent_of_a_core_and_16_mib() {
    const IDLE: Duration = Duration::from_secs(3);
    job(4, |world| {
        let (me, words) = (world.my_pe(), world.alloc::<u64>(2)?);
        let guard = (me == 0).then(|| words.lock(0));
        world.barrier()?;
        let before = cpu_time();
        match me {
            0 => std::thread::sleep(IDLE),
            1 => drop(words.lock(0)?),
            2 => drop(words.wait_until(1, Cmp::Eq, 1)?),
            _ => {}
        }
        drop(guard);
        if me == 0 {
            words.put_one(2, 1, 1)?;
        }
        world.barrier()?;
        let (used, resident) = (cpu_time() - before, status_bytes("VmHWM"));
        assert!(used < IDLE / 100 && resident < 16 << 20, "{used:?} and {resident} bytes");
        Ok(())
    });
}

#[test]
fn a_tool_that_reads_all_accessible_memory_finds_little_of_it() {
    job(2, |_| {
        let accessible = |line: &str| {
            let (range, access) = line.split_once(' ')?;
            let (start, end) = range.split_once('-').filter(|_| access.starts_with('r') && line.contains("symra-"))?;
            Some(usize::from_str_radix(end, 16).ok()? - usize::from_str_radix(start, 16).ok()?)
        };
        let bytes: usize = std::fs::read_to_string("/proc/self/maps").unwrap().lines().filter_map(accessible).sum();
        assert!((1..100 << 20).contains(&bytes), "{bytes}");
        Ok(())
    });
}
