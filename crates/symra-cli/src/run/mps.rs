//! A private MPS server for PEs that share a GPU. Without one their kernels take turns, and a barrier
//! in a kernel costs milliseconds.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::Args;
use super::keeper::child_command;
use super::signals::Signals;

pub const CONTROL: &str = "nvidia-cuda-mps-control";
const PIPES: &str = "CUDA_MPS_PIPE_DIRECTORY";
const VISIBLE: &str = "CUDA_VISIBLE_DEVICES";
const PATIENCE: Duration = Duration::from_secs(10);

/// A folder for the server, if PEs outnumber the GPUs and have no server to use already.
pub fn folder_if_needed(args: &Args) -> io::Result<Option<TempDir>> {
    let needed = !args.no_mps && !has_server() && (1..args.n_pes).contains(&count_gpus());
    // Not TMPDIR, which schedulers make longer than a socket's path can be.
    needed.then(|| tempfile::Builder::new().prefix("symra-mps-").tempdir_in("/tmp")).transpose()
}

pub fn has_server() -> bool {
    std::env::var_os(PIPES).is_some() || Path::new("/tmp/nvidia-mps/control").exists()
}

/// Asking the driver would take longer than starting the job.
pub fn count_gpus() -> usize {
    let is_gpu =
        |name: OsString| name.to_str().and_then(|name| name.strip_prefix("nvidia")?.parse::<u32>().ok()).is_some();
    let present =
        std::fs::read_dir("/dev").into_iter().flatten().flatten().filter(|entry| is_gpu(entry.file_name())).count();
    let listed =
        |list: String| list.split(',').map(str::trim).take_while(|id| !id.is_empty() && !id.starts_with('-')).count();
    std::env::var(VISIBLE).map_or(present, |list| listed(list).min(present))
}

pub struct Mps<'a> {
    folder: PathBuf,
    daemon: Child,
    signals: &'a Signals,
}

impl<'a> Mps<'a> {
    /// The daemon starts the server itself, and only when a PE first uses CUDA.
    pub fn start(folder: &Path, signals: &'a Signals) -> Option<Self> {
        let started = Self::control(folder, signals).arg("-f").stdin(Stdio::null()).spawn().and_then(|daemon| {
            let mut mps = Self { folder: folder.into(), daemon, signals };
            let ready = || folder.join("control").exists();
            wait_until(|| ready() || mps.has_ended());
            if ready() { Ok(mps) } else { Err(io::Error::other("it did not come up")) }
        });
        let warn = |error: &_| {
            eprintln!("symra: cannot start {CONTROL}: {error}. PEs that share a GPU will take turns on it.")
        };
        started.inspect_err(warn).ok()
    }

    fn control(folder: &Path, signals: &Signals) -> std::process::Command {
        use std::os::unix::process::CommandExt;

        let mut command = child_command(CONTROL, signals);
        // In a group of its own, so that Ctrl-C ends the PEs first.
        command.env(PIPES, folder).env("CUDA_MPS_LOG_DIRECTORY", folder).process_group(0);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// What a PE needs in order to use the server.
    pub fn environment(&self) -> Vec<(&'static str, OsString)> {
        // The server sees only the listed GPUs, and its clients number those from 0.
        let renumbered = || (0..count_gpus()).map(|gpu| gpu.to_string()).collect::<Vec<_>>().join(",");
        let visible = std::env::var_os(VISIBLE).map(|_| (VISIBLE, renumbered().into()));
        [(PIPES, self.folder.clone().into())].into_iter().chain(visible).collect()
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.daemon.try_wait(), Ok(None))
    }
}

impl Drop for Mps<'_> {
    /// Asks it to quit. If it does not, it is killed with the keeper's other children.
    fn drop(&mut self) {
        if let Ok(mut client) = Self::control(&self.folder, self.signals).stdin(Stdio::piped()).spawn() {
            let _ = client.stdin.take().map(|mut input| input.write_all(b"quit\n"));
            wait_until(|| self.has_ended());
        }
    }
}

fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() && start.elapsed() < PATIENCE {
        std::thread::sleep(start.elapsed() / 16);
    }
}
