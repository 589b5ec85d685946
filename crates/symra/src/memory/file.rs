//! Memory that can be passed to another process: a memfd, so `/dev/shm` does not matter and a
//! killed job leaves nothing behind.

use std::ffi::CStr;
use std::ops::Range;
use std::os::fd::OwnedFd;
use std::sync::Arc;

use rustix::fs::{FallocateFlags, MemfdFlags, SealFlags, fallocate, fcntl_add_seals, ftruncate, memfd_create};
use rustix::io::retry_on_intr;

use super::budget;
use crate::error::{Doing, Result, size};

/// Zeroed and sparse: a page costs nothing until it is touched or committed.
#[derive(Clone)]
pub(crate) struct MemoryFile(pub(crate) Arc<OwnedFd>);

impl MemoryFile {
    pub(crate) fn new(name: &CStr, len: usize) -> Result<Self> {
        let action = "create shared memory";
        // Exceeding this limit raises a signal.
        if len > budget::file_len() {
            return Err(format!("{} is more than `ulimit -f` allows", size(len as u64))).doing(action);
        }
        let fd = memfd_create(name, MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING).doing(action)?;
        ftruncate(&fd, len as u64).doing(action)?;
        // An importer that shrank the file would crash everybody who maps it.
        fcntl_add_seals(&fd, SealFlags::SHRINK | SealFlags::GROW).doing(action)?;
        Ok(Self(Arc::new(fd)))
    }

    pub(crate) fn commit(&self, range: Range<usize>) -> Result<()> {
        self.fallocate(FallocateFlags::empty(), range).doing("commit shared memory")
    }

    /// Returns the pages to the kernel. They read as zeros afterwards.
    pub(crate) fn discard(&self, range: Range<usize>) -> Result<()> {
        self.fallocate(FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE, range).doing("release shared memory")
    }

    fn fallocate(&self, flags: FallocateFlags, range: Range<usize>) -> rustix::io::Result<()> {
        retry_on_intr(|| fallocate(&self.0, flags, range.start as u64, range.len() as u64))
    }
}
