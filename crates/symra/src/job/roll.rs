//! Which process on which host each PE is, so that a death can be described.

use serde::{Deserialize, Serialize};

/// A process as `/proc` shows it.
pub(crate) struct Process {
    pub(crate) state: char,
    pub(crate) parent: u32,
    /// Tells it from another with the same number.
    started: u64,
    /// As `wait` gives it. Zero until it ends.
    status: i32,
}

impl Process {
    pub(crate) fn find(pid: u32) -> Option<Self> {
        let stat = std::fs::read(format!("/proc/{pid}/stat")).ok()?;
        // The name before these may hold anything.
        let stat = String::from_utf8_lossy(&stat);
        let fields = Vec::from_iter(stat.rsplit_once(") ")?.1.split_whitespace());
        Some(Self {
            state: fields.first()?.chars().next()?,
            parent: fields.get(1)?.parse().ok()?,
            started: fields.get(19)?.parse().ok()?,
            status: fields.get(49)?.parse().ok()?,
        })
    }

    pub(crate) fn is_stopped(&self) -> bool {
        matches!(self.state, 'T' | 't')
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Member {
    host: String,
    pid: u32,
    started: Option<u64>,
}

impl Member {
    pub(super) fn own() -> Self {
        let (host, pid) = (rustix::system::uname().nodename().to_string_lossy().into_owned(), std::process::id());
        Self { host, pid, started: Process::find(pid).map(|process| process.started) }
    }

    /// How it has ended, on this machine, until its parent has asked.
    pub(super) fn status(&self) -> Option<i32> {
        let is_it = |process: &Process| Some(process.started) == self.started && !process.is_stopped();
        Process::find(self.pid).filter(is_it).map(|process| process.status).filter(|&status| status != 0)
    }

    /// Such as "process 12 on node3, killed by signal 9".
    pub(super) fn describe(&self, status: Option<i32>) -> String {
        let how = status.map_or(String::new(), |status| match libc::WIFSIGNALED(status) {
            true => format!(", killed by signal {}", libc::WTERMSIG(status)),
            false => format!(", exited with status {}", libc::WEXITSTATUS(status)),
        });
        format!("process {} on {}{how}", self.pid, self.host)
    }
}
