//! What the kernel says of a process, and limits that a PE sets on itself.

use std::fs::{read_dir, read_to_string};
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::time::{ClockId, clock_gettime};

/// A size in `/proc/self/status`, such as `VmRSS`.
pub fn status_bytes(name: &str) -> i64 {
    let status = read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')).unwrap();
    line.trim().trim_end_matches(" kB").parse::<i64>().unwrap() << 10
}

pub fn count_entries(directory: &str) -> usize {
    read_dir(directory).unwrap().count()
}

pub fn is_stopped(pid: u32) -> bool {
    read_to_string(format!("/proc/{pid}/status")).unwrap().contains("State:\tT")
}

/// What all threads of this process have used.
pub fn cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap()
}

/// Sets a soft limit, and returns the old one.
pub fn limit(resource: Resource, current: Option<u64>) -> Option<u64> {
    let old = getrlimit(resource);
    setrlimit(resource, Rlimit { current, ..old }).unwrap();
    old.current
}
