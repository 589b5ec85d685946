//! What the PEs of a running job wait in, seen from outside. It reads their memory, so a stopped PE shows too.

use std::collections::BTreeMap;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use crate::error::{Doing, Error, Result, require};
use crate::job::{Board, Process};

/// A PE on this machine.
pub struct Pe {
    pub pid: u32,
    pub is_stopped: bool,
    /// How long it has waited and for what, if that is more than a moment.
    pub wait: Option<(Duration, String)>,
}

/// The jobs that a process or its descendants are in. A PE is `None` if it has ended or is on another machine.
pub fn jobs_of(pid: u32) -> Result<Vec<Vec<Option<Pe>>>> {
    require!(Process::find(pid).is_some(), "there is no process {pid}");
    let (mut jobs, mut meant) = (BTreeMap::<u64, Vec<Option<Pe>>>::new(), Vec::new());
    let all = std::fs::read_dir("/proc").doing("list the processes")?;
    for other in all.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse::<u32>().ok()) {
        for board in boards(other).unwrap_or_default() {
            let (job, pe, n_pes) = board.identity();
            let pes = jobs.entry(job).or_insert_with(|| (0..n_pes.min(crate::MAX_PES)).map(|_| None).collect());
            // A PE holds another's memory for a moment, and a child its parent's.
            let Some(place) = pes.get_mut(pe).filter(|_| board.pid() == own_number(other)) else { continue };
            let is_stopped = Process::find(other).is_some_and(|process| process.is_stopped());
            *place = Some(Pe { pid: other, is_stopped, wait: board.waited().map(|waited| (waited, board.text())) });
            let mut ancestors = std::iter::successors(Some(other), |&pid| Some(Process::find(pid)?.parent));
            meant.extend(ancestors.any(|ancestor| ancestor == pid).then_some(job));
        }
    }
    jobs.retain(|job, _| meant.contains(job));
    if jobs.is_empty() {
        boards(pid).doing(&format!("look into process {pid}"))?;
        return Err(Error::Argument(format!("neither process {pid} nor any that it has started is a PE of a job")));
    }
    Ok(jobs.into_values().collect())
}

/// What a process is called in its own pid namespace.
fn own_number(pid: u32) -> u32 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("NSpid:")?.split_whitespace().last()?.parse().ok()).unwrap_or(pid)
}

fn boards(pid: u32) -> std::io::Result<Vec<Board>> {
    let is_control =
        |path: &std::path::PathBuf| path.read_link().is_ok_and(|to| to.as_os_str() == "/memfd:symra-control (deleted)");
    let files =
        std::fs::read_dir(format!("/proc/{pid}/fd"))?.filter_map(|entry| Some(entry.ok()?.path())).filter(is_control);
    let read =
        |path| Board::copied(|bytes| std::fs::File::open(path).and_then(|file| file.read_exact_at(bytes, 0)).is_ok());
    Ok(files.filter_map(read).collect())
}
