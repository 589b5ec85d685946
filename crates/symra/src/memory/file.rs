//! Memory that can be passed to another process: a memfd, so `/dev/shm` does not matter and a
//! killed job leaves nothing behind.

use std::ffi::CStr;
use std::ops::Range;
use std::os::fd::OwnedFd;
use std::sync::Arc;

use rustix::fs::{FallocateFlags, MemfdFlags, SealFlags, fallocate, fcntl_add_seals, ftruncate, memfd_create};
use rustix::io::{Errno, retry_on_intr};

use super::{GRANULE, budget};
use crate::error::{Doing, Result, size};

/// Zeroed and sparse: a page costs nothing until it is touched or committed.
#[derive(Clone)]
pub(crate) struct MemoryFile(pub(crate) Arc<OwnedFd>);

impl MemoryFile {
    pub(crate) fn new(name: &CStr, len: usize) -> Result<Self> {
        let explain = |error| match error {
            Errno::FBIG => format!("{} is more than `ulimit -f` allows", size(len as u64)),
            _ => crate::limits::of_descriptors(error).to_string(),
        };
        Ok(Self(Arc::new(sealed_file(name, len).map_err(explain).doing("create shared memory")?)))
    }

    pub(crate) fn commit(&self, range: Range<usize>) -> Result<()> {
        self.fallocate(FallocateFlags::empty(), range).doing("commit shared memory")
    }

    /// Commits a granule as a huge page if it can, which spares every process page faults and TLB misses.
    ///
    /// # Safety
    /// The granule is mapped at `address`.
    pub(crate) unsafe fn commit_granule(&self, offset: usize, address: *mut u8) -> Result<()> {
        // Collapsing works whatever the system's policy for shared memory, from Linux 6.1 on, if one page is there.
        const MADV_COLLAPSE: i32 = 25;
        self.commit(offset..offset + 1)?;
        // SAFETY: the caller's promise, and the granule keeps its contents.
        let is_huge = unsafe { libc::madvise(address.cast(), GRANULE, MADV_COLLAPSE) } == 0;
        if is_huge { Ok(()) } else { self.commit(offset..offset + GRANULE) }
    }

    /// Returns the pages to the kernel. They read as zeros afterwards.
    pub(crate) fn discard(&self, range: Range<usize>) -> Result<()> {
        self.fallocate(FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE, range).doing("release shared memory")
    }

    fn fallocate(&self, flags: FallocateFlags, range: Range<usize>) -> rustix::io::Result<()> {
        retry_on_intr(|| fallocate(&self.0, flags, range.start as u64, range.len() as u64))
    }
}

pub(super) fn sealed_file(name: &CStr, len: usize) -> rustix::io::Result<OwnedFd> {
    // Exceeding this limit raises a signal.
    if len > budget::file_len() {
        return Err(Errno::FBIG);
    }
    let fd = memfd_create(name, MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
    ftruncate(&fd, len as u64)?;
    // An importer that shrank the file would crash everybody who maps it.
    fcntl_add_seals(&fd, SealFlags::SHRINK | SealFlags::GROW)?;
    Ok(fd)
}
