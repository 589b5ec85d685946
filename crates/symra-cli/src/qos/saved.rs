//! The file that holds an interface's state from before the first `apply`.
//!
//! It outlives the release that wrote it: a change to [`State`] needs a new format, and the old ones stay readable.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::interface::Interface;
use super::state::State;

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Content {
    format: u64,
    state: State,
}

pub struct Saved {
    folder: PathBuf,
    path: PathBuf,
    _lock: Option<File>,
}

impl Saved {
    /// With `may_change`, waits for any other command that changes something.
    pub fn open(folder: &Path, interface: &Interface, may_change: bool) -> Result<Self> {
        let lock = || {
            std::fs::create_dir_all(folder)?;
            let file = File::open(folder)?;
            if file.try_lock().is_err() {
                eprintln!("symra: waits for another `symra qos` that has locked {}", folder.display());
                file.lock()?;
            }
            std::io::Result::Ok(file)
        };
        let _lock = may_change.then(lock).transpose().with_context(|| {
            format!("cannot keep saved settings in {}; run as root, or name a --state-dir", folder.display())
        })?;
        // The index outlasts a new name, and an interface that is made again gets another.
        let path = folder.join(format!("net{}-{}.json", interface.namespace, interface.index));
        Ok(Self { folder: folder.into(), path, _lock })
    }

    pub fn read(&self) -> Result<Option<State>> {
        match std::fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => parse(&bytes.with_context(|| format!("cannot read {self}"))?, &self.to_string()).map(Some),
        }
    }

    pub fn write(&self, state: &State) -> Result<()> {
        let write = || -> Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            writeln!(file, "{}", serde_json::to_string_pretty(&Content { format: FORMAT, state: state.clone() })?)?;
            // `show` and `--dry-run` need no root.
            file.as_file().set_permissions(PermissionsExt::from_mode(0o644))?;
            file.as_file().sync_all()?;
            file.persist(&self.path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {self}"))
    }

    pub fn remove(&self) -> Result<()> {
        match std::fs::remove_file(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot remove {self}")),
        }
    }
}

fn parse(bytes: &[u8], file: &str) -> Result<State> {
    #[derive(Deserialize)]
    struct Header {
        format: std::num::NonZeroU64,
    }

    let damaged = || format!("{file} is damaged; mend it, or move it away and use `restore --defaults`");
    // An editor may have added a byte order mark.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Header { format } = serde_json::from_slice(bytes).with_context(damaged)?;
    ensure!(format.get() <= FORMAT, "{file} has format {format}, and this symra reads up to {FORMAT}: use a newer one");
    let Content { state, .. } = serde_json::from_slice(bytes).with_context(damaged)?;
    state.check().with_context(damaged).map(|()| state)
}

impl std::fmt::Display for Saved {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.path.display().fmt(f)
    }
}
