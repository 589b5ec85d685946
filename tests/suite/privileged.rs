//! Jobs in confinement, which only root can set up. A test that cannot set it up fails.

mod nic;

use std::cell::LazyCell;
use std::fs::{create_dir, read_dir, read_to_string, remove_dir, write};
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::mount::{MountFlags, MountPropagationFlags, mount, mount_change};
use rustix::process::{DumpableBehavior, Signal, set_dumpable_behavior, set_parent_process_death_signal};
use symra::{Cmp, Op};

use crate::built::built;
use crate::harness::{DEADLINE, Job, Output, Process, eventually, run};
use crate::heap::{GIB, MIB, assert_too_large, use_block};

/// A child of this process's own cgroup, with a memory limit. It is removed when dropped.
struct Cgroup(PathBuf);

impl Cgroup {
    fn new(name: &str, bytes: usize) -> Self {
        let membership = read_to_string("/proc/self/cgroup").unwrap();
        let own = |prefix| membership.lines().find_map(|line| line.split_once(':')?.1.strip_prefix(prefix));
        let (root, own, limit) = match own("memory:/") {
            Some(own) => ("/sys/fs/cgroup/memory", own, "memory.limit_in_bytes"),
            None => ("/sys/fs/cgroup", own(":/").expect("no memory cgroup"), "memory.max"),
        };
        // A container sees its own cgroup at the root.
        let own = Some(Path::new(root).join(own)).filter(|own| own.exists()).unwrap_or(root.into());
        let path = own.join(format!("symra-test-{}-{name}", std::process::id()));
        create_dir(&path).unwrap_or_else(|error| panic!("cannot create {path:?}: {error}"));
        let group = Self(path);
        assert!(group.0.join(limit).exists(), "{own:?} does not give its children the memory controller");
        write(group.0.join(limit), bytes.to_string()).unwrap();
        group
    }
}

impl Drop for Cgroup {
    fn drop(&mut self) {
        let removed = remove_dir(&self.0);
        assert!(removed.is_ok() || std::thread::panicking(), "cannot remove {:?}: {removed:?}", self.0);
    }
}

/// Puts the first `confined` of four PEs under one limit of 256 MiB.
fn check_memory_limit(confined: usize, too_large: &[usize], fits: usize) {
    // Only the parent makes it.
    let group = LazyCell::new(|| Cgroup::new(&confined.to_string(), 256 * MIB));
    Job::new(4).prepare(|_, command| _ = command.env("CGROUP_PROCS", group.0.join("cgroup.procs"))).run_bare(|pe| {
        if pe < confined {
            write(std::env::var_os("CGROUP_PROCS").unwrap(), std::process::id().to_string()).unwrap();
        }
        let world = symra::init()?;
        for &bytes in too_large {
            assert_too_large(&world, bytes, "symra-test-");
            use_block(&world, fits)?;
        }
        world.finalize()
    });
}

#[test]
#[ignore = "needs root"]
fn under_a_cgroup_limit_too_large_an_allocation_is_an_error_and_no_kill() {
    // The second size fits for each PE, but not for all four.
    check_memory_limit(4, &[300 * MIB, 150 * MIB, 150 * MIB], 32 * MIB);
}

#[test]
#[ignore = "needs root"]
fn a_cgroup_limit_on_one_pe_fails_the_allocation_on_all() {
    check_memory_limit(1, &[300 * MIB], 160 * MIB);
}

#[test]
#[ignore = "needs root"]
fn an_ordinary_user_without_ptrace_gets_a_large_heap_beside_a_small_dev_shm() {
    const NOBODY: u32 = 65534;
    Job::new(2).run_bare(|pe| {
        // SAFETY: only this thread, and those that it starts, get mounts of their own.
        assert_eq!(unsafe { libc::unshare(libc::CLONE_NEWNS) }, 0, "{}", std::io::Error::last_os_error());
        mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC).unwrap();
        mount("tmpfs", "/dev/shm", "tmpfs", MountFlags::empty(), c"size=64m").unwrap();
        // SAFETY: the empty list of groups is not read.
        let dropped = unsafe { [libc::setgroups(0, std::ptr::null()), libc::setgid(NOBODY), libc::setuid(NOBODY)] };
        assert_eq!(dropped, [0; 3]);
        // A change of user clears it.
        set_parent_process_death_signal(Some(Signal::KILL)).unwrap();
        set_dumpable_behavior(DumpableBehavior::NotDumpable).unwrap();

        let world = symra::init()?;
        let peer = world.reduce_value(Op::Xor, std::process::id())? ^ std::process::id();
        assert!(read_dir(format!("/proc/{peer}/fd")).is_err(), "PE {pe} can look into its peer");
        use_block(&world, GIB)?;
        world.finalize()
    });
}

#[test]
#[ignore = "needs root"]
fn status_asks_the_pes_that_it_cannot_see() {
    let work = |pe| {
        let world = symra::init()?;
        let word = world.alloc::<u8>(1)?;
        // With a deadline, so that this is no deadlock.
        symra::within(DEADLINE, || word.wait_until(0, Cmp::Eq, 7 + pe as u8).map(drop))
    };
    let look = |pes: &mut [Process]| {
        let script = format!("mount -t tmpfs hidden /proc/{} && exec \"$0\" status {}", pes[1].id(), pes[0].id());
        let status = || run(Command::new("unshare").args(["--mount", "sh", "-c", &script]).arg(built("symra")));
        let far = format!("{}  is on another machine, and has waited", pes[1].id());
        let is_shown = |line: &str| line.contains(&far) && line.ends_with("to be == 8 (it is 0)");
        assert!(eventually(DEADLINE / 3, || status().stdout.lines().any(is_shown)), "{}", status());
        pes[1].signal(Signal::KILL);
    };
    let unharmed = |pes: &[Output]| assert!(pes[0].stderr.contains("PE 1 died"), "{}", pes[0]);
    Job::new(2).env("SYMRA_TRANSPORT", "tcp").supervise(work, look, unharmed);
}
