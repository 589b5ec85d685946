//! The user's standing secret, for meetings to which nobody brings a fresh one.

use std::fs::{DirBuilder, File};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use blake2::{Blake2s256, Digest};

use crate::error::{Error, Result, require};
use crate::transport::random;

/// The key file is one line: this word, a space and the key.
const FORMAT: &str = "symra-key-1";
const SHORTEST: usize = 16;
const SET_IT: &str = "set SYMRA_KEY to the same text for every PE, such as the output of `openssl rand -hex 32`";

/// A secret that all PEs of a job hold: any text of at least 16 characters. `Debug` does not show it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key(pub(super) [u8; 32]);

impl FromStr for Key {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        require!(text.trim().chars().count() >= SHORTEST, "a key has at least {SHORTEST} characters");
        Ok(Self(digest("key", text.trim())))
    }
}

impl std::fmt::Debug for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Key(..)")
    }
}

pub(super) fn digest(purpose: &str, text: &str) -> [u8; 32] {
    Blake2s256::digest(format!("symra {purpose}\0{text}")).into()
}

/// The key that was given, or else that of the key file; and what to do if PE 0 has another.
pub(super) fn given_or_stored(given: Option<Key>) -> Result<(Key, String)> {
    if let Some(key) = given {
        return Ok((key, "this PE uses SYMRA_KEY, so give every PE the same value".into()));
    }
    let path = path().ok_or_else(|| Error::Meeting(format!("there is no home folder for a key file: {SET_IT}")))?;
    let unusable = |error| Error::Meeting(format!("cannot use the key file {}: {error}; or {SET_IT}", path.display()));
    let key = read_or_create(&path).map_err(unusable)?;
    Ok((key, format!("this PE uses {}, so copy that file to every host, or {SET_IT}", path.display())))
}

fn path() -> Option<PathBuf> {
    let named = std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    Some(named.or_else(|| Some(std::env::home_dir()?.join(".config")))?.join("symra/key"))
}

fn read_or_create(path: &Path) -> io::Result<Key> {
    let is_missing = |outcome: &io::Result<Key>| outcome.as_ref().is_err_and(|e| e.kind() == ErrorKind::NotFound);
    let mut outcome = read(path);
    if is_missing(&outcome) {
        let unwritable = |error| io::Error::other(format!("it cannot be made ({error}): make its folder writable"));
        create(path).map_err(unwritable)?;
    }
    // A network file system may remember for a moment that the file was missing.
    for attempt in 0..20 {
        if is_missing(&outcome) {
            std::thread::sleep(Duration::from_millis(10) * attempt);
            outcome = read(path);
        }
    }
    outcome
}

/// The file gets its name only once it is whole, and never replaces another: whoever wins, all read one key.
fn create(path: &Path) -> io::Result<()> {
    let folder = path.parent().expect("a file in a folder");
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(draft, "{FORMAT} {}", hex::encode(random::<32>().map_err(io::Error::other)?))?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Err(lost) if lost.error.kind() != ErrorKind::AlreadyExists => Err(lost.error),
        _ => Ok(()),
    }
}

fn read(path: &Path) -> io::Result<Key> {
    let file = File::open(path)?;
    if file.metadata()?.mode() & 0o077 != 0 {
        return Err(io::Error::other("other users have access to it: run `chmod 600` on it"));
    }
    let mut bytes = Vec::new();
    file.take(4096).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let key = text.strip_prefix(FORMAT).and_then(|rest| rest.strip_prefix(' ')?.parse().ok());
    key.ok_or_else(|| io::Error::other(format!("it is not in the format {FORMAT}: remove it to get a new one")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn racing_makers_all_get_one_private_key() {
        for _ in 0..10 {
            let folder = tempfile::tempdir().unwrap();
            let (path, start) = (folder.path().join("a/symra/key"), std::sync::Barrier::new(16));
            let race = || {
                start.wait();
                read_or_create(&path).unwrap()
            };
            let keys = std::thread::scope(|threads| [(); 16].map(|()| threads.spawn(race)).map(|t| t.join().unwrap()));
            assert_eq!(keys, [keys[0]; 16]);
            assert_eq!(path.metadata().unwrap().mode() & 0o777, 0o600);
            assert_eq!(path.parent().unwrap().read_dir().unwrap().count(), 1);
        }
    }

    #[test]
    fn the_first_format_stays_readable_and_others_are_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let with = |text: &str| std::fs::write(&file, text).and_then(|()| read(file.path()));
        assert_eq!(with("symra-key-1 0123456789abcdef\r\n").unwrap(), "0123456789abcdef".parse().unwrap());
        for text in ["", "symra-key-1 short", "symra-key-12 0123456789abcdef", "0123456789abcdef"] {
            assert!(with(text).unwrap_err().to_string().contains("not in the format symra-key-1"), "{text}");
        }
    }
}
