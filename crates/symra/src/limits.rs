//! Words what the system has run out of: the limit, its value, and what to raise.
//!
//! Each function takes the error of one kind of call, and returns it unchanged unless a limit has caused it.

use std::fs::{File, read_to_string};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::Path;

use rustix::process::{Resource, getrlimit};

use crate::error::size;
use crate::memory::budget;

/// A new thread's stack, and a little more.
const STACK: usize = 4 << 20;

/// Whether an error is one of these. Trying again is then no use, and no peer is to blame.
pub(crate) fn is_reached(error: &io::Error) -> bool {
    error.kind() == ErrorKind::QuotaExceeded
}

fn reached(words: String) -> io::Error {
    io::Error::new(ErrorKind::QuotaExceeded, words)
}

fn sysctl(name: &str) -> Option<String> {
    let text = read_to_string(format!("/proc/sys/{}", name.replace('.', "/"))).ok()?;
    Some(Vec::from_iter(text.split_whitespace()).join(" to "))
}

pub(crate) fn open_files() -> u64 {
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// `who` may be another process.
pub(crate) fn no_descriptor_left(who: &str, limit: u64) -> io::Error {
    reached(format!("{who} has reached its limit of {limit} open files: raise `ulimit -n`"))
}

/// For any call that makes a descriptor.
pub fn of_descriptors(error: impl Into<io::Error>) -> io::Error {
    let error = error.into();
    match error.raw_os_error() {
        Some(libc::EMFILE) => no_descriptor_left("this process", open_files()),
        // Its value cannot be read without opening a file.
        Some(libc::ENFILE) => reached("this host has reached its limit of open files: raise fs.file-max".into()),
        _ => error,
    }
}

/// For a call that maps `len` bytes more.
pub(crate) fn of_mapping(error: impl Into<io::Error>, len: usize) -> io::Error {
    let error = error.into();
    (error.kind() == ErrorKind::OutOfMemory).then(|| in_the_way_of_mapping(len)).flatten().unwrap_or(error)
}

fn in_the_way_of_mapping(len: usize) -> Option<io::Error> {
    let mappings = File::open("/proc/self/maps").map_or(0, |maps| BufReader::new(maps).split(b'\n').count());
    // One call may split a mapping in three.
    match sysctl("vm.max_map_count").filter(|most| most.parse().is_ok_and(|most: usize| mappings + 3 >= most)) {
        Some(most) => {
            Some(reached(format!("this process has reached its limit of {most} mappings: raise vm.max_map_count")))
        }
        None => getrlimit(Resource::As).current.filter(|_| budget::address_space() < len).map(|_| no_address_space()),
    }
}

pub(crate) fn no_address_space() -> io::Error {
    reached(match getrlimit(Resource::As).current {
        Some(limit) => {
            format!("this process has reached its limit of {} of address space: raise `ulimit -v`", size(limit))
        }
        None => "this process has no address space left".into(),
    })
}

/// For starting a thread or a process. The kernel does not say which of its limits it was.
pub fn of_tasks(error: io::Error) -> io::Error {
    if error.raw_os_error() != Some(libc::EAGAIN) {
        return of_descriptors(error);
    }
    in_the_way_of_mapping(STACK).unwrap_or_else(|| {
        let limits = [
            getrlimit(Resource::Nproc).current.map(|most| format!("`ulimit -u` ({most})")),
            tasks_of_cgroup().map(|most| format!("the cgroup's pids.max ({most})")),
            sysctl("kernel.threads-max").map(|most| format!("kernel.threads-max ({most})")),
        ];
        let limits = Vec::from_iter(limits.into_iter().flatten()).join(", or ");
        reached(format!("the limit of processes and threads is reached: raise {limits}"))
    })
}

fn tasks_of_cgroup() -> Option<u64> {
    let membership = read_to_string("/proc/self/cgroup").ok()?;
    let groups = membership.lines().filter_map(|line| line.split_once(':')?.1.split_once(":/"));
    let files = groups.flat_map(|(controller, group)| {
        Path::new(group).ancestors().map(move |group| Path::new("/sys/fs/cgroup").join(controller).join(group))
    });
    files.filter_map(|group| read_to_string(group.join("pids.max")).ok()?.trim().parse().ok()).min()
}

pub(crate) fn no_port_left() -> io::Error {
    const RANGE: &str = "net.ipv4.ip_local_port_range";
    let ports = sysctl(RANGE).map_or(String::new(), |range| format!(" from {range}"));
    reached(format!("all of this host's local ports{ports} are in use: widen {RANGE}"))
}
