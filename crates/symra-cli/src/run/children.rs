//! Keeps hold of everything that a job starts, however deeply nested or detached.

use std::io;
use std::time::{Duration, Instant};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, WaitStatus, getpid, kill_process, set_child_subreaper, wait,
    waitid, waitpid,
};

/// Makes orphaned descendants our children. Returns the children that we have already, which are the
/// shell's: it may have replaced itself with us.
pub fn adopt_orphans() -> io::Result<Vec<Pid>> {
    set_child_subreaper(Some(getpid()))?;
    Ok(children())
}

fn children() -> Vec<Pid> {
    if waitid(WaitId::All, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT).is_err() {
        return Vec::new();
    }
    let child = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        // The name before these fields may hold anything, brackets too.
        let parent = String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?;
        (Pid::from_raw(parent) == Some(getpid())).then_some(pid)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}

/// Lets the remaining children end by themselves, for a while.
pub fn linger(at_most: Duration) {
    let start = Instant::now();
    while start.elapsed() < at_most {
        match wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            Ok(None) => std::thread::sleep(start.elapsed() / 8),
            Err(_) => return,
        }
    }
}

/// Kills our children, and theirs as those become ours.
pub fn kill_all_but(spared: &[Pid]) {
    loop {
        let mut killed = children();
        killed.retain(|child| !spared.contains(child) && kill_process(*child, Signal::KILL).is_ok());
        if killed.is_empty() {
            return;
        }
        killed.into_iter().for_each(|child| _ = waitpid(Some(child), WaitOptions::empty()));
    }
}

/// The status as a shell reports it: 128 and more for a signal.
pub fn shell_status(status: WaitStatus) -> u8 {
    status.exit_status().or(status.terminating_signal().map(|signal| 128 + signal)).unwrap_or(1) as u8
}
