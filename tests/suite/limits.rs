//! Whatever runs out, the error names the limit, and nobody hangs or is taken for dead.

use std::fs::File;
use std::os::unix::process::CommandExt;

use rustix::process::{Resource, Rlimit, setrlimit};
use symra::Result;

use crate::built::symra;
use crate::harness::{Job, report, run};
use crate::probe::limit;

const OF_FILES: &str = "has reached its limit of 64 open files: raise `ulimit -n`";

/// Leaves so many descriptors, for as long as the result is kept.
fn use_up_descriptors(left: usize) -> Vec<File> {
    limit(Resource::Nofile, Some(64));
    Vec::from_iter(std::iter::from_fn(|| File::open("/dev/null").ok())).split_off(left)
}

#[track_caller]
fn assert_names<T>(outcome: Result<T>, words: &str) {
    let error = outcome.err().expect("it cannot succeed").to_string();
    assert!(error.contains(words), "{error}");
}

#[test]
fn joining_with_too_few_descriptors_names_the_limit_wherever_they_end() {
    for (short, left) in [0, 1].into_iter().flat_map(|short| (0..24).map(move |left| (short, left))) {
        let join = |pe| {
            let _used = (pe == short).then(|| use_up_descriptors(left));
            symra::init()?.finalize()
        };
        // Two PEs on one host, and one on another. Those that miss a PE do not wait long.
        let job = Job::new(3).prepare(|pe, command| _ = command.env("SYMRA_HOST", (pe / 2).to_string()));
        job.env("SYMRA_MEETING_TIMEOUT", "0.3").outputs(join, |pes| {
            let is_named = pes[short].stderr.contains(OF_FILES);
            let has_passed = pes.iter().all(|pe| pe.status.success());
            assert!(
                if left == 23 { has_passed } else { is_named || (has_passed && left > 0) },
                "{left}: {}",
                report(pes)
            );
        });
    }
}

#[test]
fn a_link_that_either_side_has_no_descriptor_for_names_the_limit() {
    for (short, who) in [(0, "this process"), (1, "the process that was called")] {
        Job::new(2).env("SYMRA_TRANSPORT", "tcp").run_bare(|pe| {
            let world = symra::init()?;
            let word = world.alloc::<u8>(1)?;
            let _used = (pe == short).then(|| use_up_descriptors(0));
            world.barrier()?;
            if pe == 0 {
                let context = world.new_context()?;
                assert_names(word.on(&context)?.get_one(1, 0), &format!("{who} {OF_FILES}"));
            }
            world.barrier()?;
            assert!(world.lost_pes().is_empty());
            Ok(())
        });
    }
}

#[test]
fn the_launcher_names_its_limit_of_descriptors() {
    let mut launcher = symra("run -n 40 sleep 600");
    // SAFETY: one system call.
    unsafe { launcher.pre_exec(|| Ok(setrlimit(Resource::Nofile, Rlimit { current: Some(64), maximum: Some(64) })?)) };
    let output = run(&mut launcher);
    assert!(!output.status.success() && output.stderr.contains(OF_FILES), "{output}");
}

#[test]
fn the_limit_of_mappings_is_named() {
    Job::new(1).run(|world| {
        let most = std::fs::read_to_string("/proc/sys/vm/max_map_count").unwrap();
        let (page, pages) = (rustix::param::page_size(), 2 * most.trim().parse::<usize>().unwrap());
        // SAFETY: a new mapping that nothing uses. Every other page becomes one of its own, until no more can.
        let start = unsafe {
            let start =
                libc::mmap(std::ptr::null_mut(), pages * page, 0, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0);
            (1..pages).step_by(2).find(|index| libc::mprotect(start.add(index * page), page, libc::PROT_READ) != 0);
            start
        };
        let outcome = world.alloc::<u8>(1);
        // SAFETY: the same.
        unsafe { libc::munmap(start, pages * page) };
        assert_names(outcome, &format!("limit of {} mappings: raise vm.max_map_count", most.trim()));
        world.alloc::<u8>(1).map(drop)
    });
}

#[test]
fn the_limit_of_address_space_is_named() {
    Job::new(1).run_bare(|_| {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let used = status.lines().find_map(|line| line.strip_prefix("VmSize:")?.split_whitespace().next()).unwrap();
        // Too little for a thread's stack, and then for the windows.
        for more in [1 << 20, 8 << 20] {
            limit(Resource::As, Some((used.parse::<u64>().unwrap() << 10) + more));
            assert_names(symra::init(), "MiB of address space: raise `ulimit -v`");
        }
        Ok(())
    });
}

mod privileged {
    use super::*;

    /// Root is exempt from the limit, and no process of this user runs.
    const USER: u32 = 61234;

    #[test]
    #[ignore = "needs root"]
    fn the_limit_of_processes_is_named() {
        Job::new(1).run_bare(|_| {
            // SAFETY: it takes no pointer.
            assert_eq!(unsafe { libc::setuid(USER) }, 0);
            limit(Resource::Nproc, Some(1));
            assert_names(symra::init(), "raise `ulimit -u` (1)");
            Ok(())
        });
        // By its descriptor, since that user may not be able to reach it by its path.
        let mut launcher = std::process::Command::new("/proc/self/fd/0");
        launcher.arg0("symra").args(["run", "-n", "9", "sleep", "600"]).uid(USER);
        // SAFETY: only system calls.
        unsafe { launcher.pre_exec(|| Ok(_ = limit(Resource::Nproc, Some(5)))) };
        let output = run(launcher.stdin(File::open(crate::built::built("symra")).unwrap()));
        assert!(!output.status.success() && output.stderr.contains("raise `ulimit -u` (5)"), "{output}");
    }

    #[test]
    #[ignore = "needs root"]
    fn the_range_of_local_ports_is_named() {
        const WORDS: &str = "from 40000 to 40007 are in use: widen net.ipv4.ip_local_port_range";
        let hosts = std::cell::LazyCell::new(crate::links::privileged::Hosts::two);
        Job::new(2).prepare(|pe, command| _ = hosts.place(pe, command)).run_bare(|pe| {
            let world = symra::init()?;
            let word = world.alloc::<u8>(1)?;
            if pe == 0 {
                // Only of this test's namespace.
                std::fs::write("/proc/sys/net/ipv4/ip_local_port_range", "40000 40007").unwrap();
                let contexts = Vec::from_iter((0..10).map(|_| world.new_context().unwrap()));
                assert_names(contexts.iter().try_for_each(|context| word.on(context)?.get_one(1, 0).map(drop)), WORDS);
                assert_names(symra::Ticket::across_hosts(), WORDS);
            }
            world.barrier()
        });
    }
}
