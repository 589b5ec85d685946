//! Memory that an endpoint allocates, which importers on its host can map.

use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Access, Endpoint, Region};
use crate::error::{Error, Result, require, size};
use crate::gpu::{Block, Copies};
use crate::memory::{GRANULE, MemoryFile, Windows, budget};
use crate::process::lock;
use crate::transport::link::Span;

pub(super) struct Allocation {
    pub(super) number: u64,
    pub(super) bytes: Span,
    /// `None` on a GPU.
    pub(super) file: Option<MemoryFile>,
    _memory: Box<dyn Send + Sync>,
    endpoint: Endpoint,
}

impl Endpoint {
    /// Allocates `len` zeroed bytes of host memory as a writable region. Importers on this host map it.
    pub fn alloc(&self, len: usize) -> Result<Region> {
        require!(len > 0, "a region has at least one byte");
        let rooms = [budget::host(), budget::cgroup()].into_iter().flatten();
        if let Some(room) =
            rooms.min_by_key(|room| room.bytes).filter(|room| room.bytes < len.saturating_add(GRANULE) as u64)
        {
            let cause = format!("{} are left {}", size(room.bytes), room.limit);
            return Err(Error::System { action: format!("allocate {}", size(len as u64)), cause });
        }
        let whole = len.next_multiple_of(rustix::param::page_size());
        let (file, windows) = (MemoryFile::new(c"symra-region", whole)?, Windows::reserve(0, &[0], whole)?);
        windows.map(0, 0..whole, file.0.as_fd())?;
        windows.dump(0, 0..whole, true);
        let (start, huge) = (windows.bases(1)[0], whole / GRANULE * GRANULE);
        (0..huge)
            .step_by(GRANULE)
            // SAFETY: just mapped.
            .try_for_each(|offset| unsafe { file.commit_granule(offset, (start + offset) as _) })?;
        (huge < whole).then(|| file.commit(huge..whole)).transpose()?;
        self.adopt(Span { start, len }, Some(file), Box::new(windows))
    }

    /// The same on the GPU with this CUDA device number.
    pub fn alloc_on_gpu(&self, ordinal: usize, len: usize) -> Result<Region> {
        require!(len > 0, "a region has at least one byte");
        let block = Block::new(Copies::of(ordinal)?, len)?;
        self.adopt(block.bytes, None, Box::new(block))
    }

    fn adopt(&self, bytes: Span, file: Option<MemoryFile>, _memory: Box<dyn Send + Sync>) -> Result<Region> {
        let number = self.0.numbers.fetch_add(1, Ordering::Relaxed);
        let allocation = Arc::new(Allocation { number, bytes, file, _memory, endpoint: self.clone() });
        lock(&self.0.allocations).insert(bytes.start, Arc::downgrade(&allocation));
        // SAFETY: a region keeps the allocation that it lies in.
        unsafe { self.register(bytes.start as _, bytes.len, Access::ReadWrite) }
    }

    pub(super) fn allocation_around(&self, bytes: Span) -> Option<Arc<Allocation>> {
        let last = lock(&self.0.allocations).range(..=bytes.start).next_back()?.1.clone();
        last.upgrade().filter(|last| bytes.start + bytes.len <= last.bytes.start + last.bytes.len)
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        lock(&self.endpoint.0.allocations).remove(&self.bytes.start);
    }
}
