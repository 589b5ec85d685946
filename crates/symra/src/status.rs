//! What the PEs of a running job wait in, seen from outside. It reads their memory, so a stopped PE shows too, and asks
//! those of other machines over links.

use std::collections::BTreeMap;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::time::Duration;

use crate::error::{Doing, Error, Result, require};
use crate::job::{Board, Process};
use crate::memory::MemoryFile;
use crate::transport::link::{Remote, peek};
use crate::transport::{Address, RegionKey};

const ANSWER_WITHIN: Duration = Duration::from_secs(2);
const ASKED_AT_ONCE: usize = 256;

/// Where one PE stands.
pub struct Pe {
    /// On its own machine.
    pub pid: u32,
    /// Whether that is another than this one.
    pub is_remote: bool,
    /// As by a signal or a debugger.
    pub is_stopped: bool,
    /// How long it has waited and for what, if that is more than a moment.
    pub wait: Option<(Duration, String)>,
}

impl Pe {
    fn of(board: &Board, pid: u32, is_remote: bool) -> Self {
        let is_stopped = !is_remote && Process::find(pid).is_some_and(|process| process.is_stopped());
        Self { pid, is_remote, is_stopped, wait: board.waited().map(|waited| (waited, board.text())) }
    }
}

/// The jobs that a process or its descendants are in. A PE is `None` if it has ended, or is far and does not answer.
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
            *place = Some(Pe::of(&board, other, false));
            let mut ancestors = std::iter::successors(Some(other), |&pid| Some(Process::find(pid)?.parent));
            meant.extend(ancestors.any(|ancestor| ancestor == pid).then_some(job));
        }
    }
    jobs.retain(|job, _| meant.contains(job));
    if jobs.is_empty() {
        boards(pid).doing(&format!("look into process {pid}"))?;
        return Err(Error::Argument(format!("neither process {pid} nor any that it has started is a PE of a job")));
    }
    jobs.iter_mut().for_each(|(&job, pes)| ask_the_rest(job, pes));
    Ok(jobs.into_values().collect())
}

/// A file with the address of each PE's links, which only those can read who may look into this process.
pub(crate) fn publish_doors(job: u64, doors: Vec<Address>) -> Result<MemoryFile> {
    let bytes = postcard::to_stdvec(&(job, doors)).doing("list the PEs' addresses")?;
    let file = MemoryFile::new(c"symra-doors", bytes.len())?;
    rustix::io::pwrite(&file.0, &bytes, 0).doing("list the PEs' addresses").map(|_| file)
}

fn ask_the_rest(job: u64, pes: &mut [Option<Pe>]) {
    let files = pes.iter().flatten().flat_map(|pe| memory_files(pe.pid, "symra-doors").unwrap_or_default());
    let mut lists =
        files.filter_map(|path| postcard::from_bytes::<(u64, Vec<Address>)>(&std::fs::read(path).ok()?).ok());
    let Some((_, doors)) = lists.find(|list| list.0 == job) else { return };
    let mut missing = Vec::from_iter(pes.iter_mut().zip(doors).enumerate().filter(|(_, (place, _))| place.is_none()));
    let from = Remote { region: RegionKey::BOARD, offset: 0 };
    for some in missing.chunks_mut(ASKED_AT_ONCE) {
        std::thread::scope(|scope| {
            for (pe, (place, door)) in some {
                scope.spawn(|| {
                    let board = Board::copied(|bytes| peek(*pe, door, from, bytes, ANSWER_WITHIN).is_ok());
                    **place = board.map(|board| Pe::of(&board, board.pid(), true));
                });
            }
        });
    }
}

/// What a process is called in its own pid namespace.
fn own_number(pid: u32) -> u32 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("NSpid:")?.split_whitespace().last()?.parse().ok()).unwrap_or(pid)
}

fn memory_files(pid: u32, name: &str) -> std::io::Result<Vec<PathBuf>> {
    let target = format!("/memfd:{name} (deleted)");
    let paths = std::fs::read_dir(format!("/proc/{pid}/fd"))?.filter_map(|entry| Some(entry.ok()?.path()));
    Ok(paths.filter(|path| path.read_link().is_ok_and(|to| to.as_os_str() == &*target)).collect())
}

fn boards(pid: u32) -> std::io::Result<Vec<Board>> {
    let read =
        |path| Board::copied(|bytes| std::fs::File::open(path).and_then(|file| file.read_exact_at(bytes, 0)).is_ok());
    Ok(memory_files(pid, "symra-control")?.into_iter().filter_map(read).collect())
}
