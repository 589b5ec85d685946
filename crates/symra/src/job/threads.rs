//! Whether anything in this process could still act by itself. In doubt, it could.

use std::fs::{read_dir, read_to_string};

/// Ours that only answer others. A GPU's are not among them, since kernels act unseen.
const SERVERS: [&str; 3] = ["symra-links", "symra-progress", "symra-trace"];

/// If every thread serves, is one of `waiting`, or sleeps until another wakes it: a number that changes if one is woken.
pub(super) fn at_rest(waiting: &[i32]) -> Option<u64> {
    let thread = |entry: std::io::Result<std::fs::DirEntry>| entry.ok()?.file_name().to_str()?.parse().ok();
    let threads: Vec<i32> = read_dir("/proc/self/task").ok()?.map(thread).collect::<Option<_>>()?;
    let read = |thread, file| read_to_string(format!("/proc/self/task/{thread}/{file}")).ok();
    if has_handler_for_events(&read_to_string("/proc/self/status").ok()?)? {
        return None;
    }
    let mut others = threads.iter().filter(|thread| !waiting.contains(thread));
    others.try_fold(0u64, |sum, &thread| {
        if SERVERS.contains(&read(thread, "comm")?.trim_end()) {
            return Some(sum);
        }
        sleeps_for_good(&read(thread, "syscall")?, &threads).then_some(())?;
        Some(sum + thread as u64 + field(&read(thread, "status")?, "voluntary_ctxt_switches")?.parse::<u64>().ok()?)
    })
}

fn field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    status.lines().find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim()))
}

/// Handlers for faults and for requests to end do not count, since most programs have them.
fn has_handler_for_events(status: &str) -> Option<bool> {
    use libc::*;
    let caught = u64::from_str_radix(field(status, "SigCgt")?, 16).ok()?;
    let events =
        [SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGIO, SIGCHLD, SIGURG, SIGHUP, SIGCONT, SIGXCPU, SIGPWR];
    Some(events.into_iter().chain(SIGRTMIN()..=64).any(|signal| caught >> (signal - 1) & 1 != 0))
}

/// A futex wait with no timeout, which only this process can end: a private one, or one for the end of a thread.
fn sleeps_for_good(syscall: &str, threads: &[i32]) -> bool {
    let Some(arguments) = syscall.strip_prefix(&format!("{} ", libc::SYS_futex)) else { return false };
    let words = arguments.split(' ').map_while(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok());
    let [_, operation, value, 0, ..] = Vec::from_iter(words)[..] else { return false };
    let operation = operation as i32;
    matches!(operation & libc::FUTEX_CMD_MASK, libc::FUTEX_WAIT | libc::FUTEX_WAIT_BITSET)
        && (operation & libc::FUTEX_PRIVATE_FLAG != 0 || threads.contains(&(value as i32)))
}

#[test]
fn only_a_futex_wait_that_nobody_outside_can_end_is_for_good() {
    let sleeps =
        |arguments| sleeps_for_good(&format!("{} 0x7f00 {arguments} 0x0 0x0 0x7ffc 0x7f10\n", libc::SYS_futex), &[77]);
    let [private, timed, shared, join, wake] =
        ["0x89 0x2 0x0", "0x89 0x2 0x7ff0", "0x0 0x2 0x0", "0x109 0x4d 0x0", "0x81 0x1 0x0"];
    assert_eq!([private, timed, shared, join, wake].map(sleeps), [true, false, false, true, false]);
    assert!(!sleeps_for_good("running\n", &[]) && !sleeps_for_good("-1 0x0 0x0\n", &[]));
}
