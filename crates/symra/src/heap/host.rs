//! The memory under the host heap.
//!
//! Regions double in size but are sparse. Granules are committed as blocks first cover them, after a
//! look at the memory that is left, so that too large an allocation is an error and not a kill.

use std::ops::Range;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::sync::Arc;

use super::{Backing, Limits};
use crate::collective::Kind;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::memory::budget::{self, Headroom};
use crate::memory::{GRANULE, MemoryFile};
use crate::process::{Event, Hook, lock};

/// Other PEs commit at the same time, so what is left is asked again after this many granules.
const STEP: usize = 4;

pub(crate) struct Host {
    regions: Vec<OwnRegion>,
    committed: Vec<bool>,
    job: Arc<Job>,
}

struct OwnRegion {
    start: usize,
    _on_fork: Hook,
    file: MemoryFile,
}

impl Host {
    pub(crate) fn new(job: Arc<Job>) -> Self {
        Self { regions: Vec::new(), committed: Vec::new(), job }
    }

    /// The file that holds a granule, and the granule's range in it.
    fn in_file(&self, granule: usize) -> (&MemoryFile, Range<usize>) {
        let region =
            self.regions.iter().rfind(|region| region.start <= granule * GRANULE).expect("the first starts at 0");
        let start = granule * GRANULE - region.start;
        (&region.file, start..start + GRANULE)
    }

    /// Checks that `left` more granules fit, of the `total` that a block needs.
    fn check_room(&self, left: usize, total: usize) -> Result<()> {
        let (pes, bytes) = (self.job.on_this_machine, |granules| (granules * GRANULE) as u64);
        // Before anybody has begun, the host must hold every PE's block. A cgroup may hold this PE
        // alone, so it must only leave room for the next step of each.
        let host =
            budget::host().filter(|_| left == total).map(|room| Headroom { bytes: room.bytes / pes as u64, ..room });
        let spare = bytes(left.min(STEP) * (pes - 1) + 1);
        let shared = [budget::host(), budget::cgroup()].into_iter().flatten();
        let shared = shared.map(|room| Headroom { bytes: room.bytes.saturating_sub(spare), ..room });
        match host.into_iter().chain(shared).find(|room| room.bytes < bytes(left)) {
            None => Ok(()),
            Some(Headroom { bytes: room, limit }) => {
                let available = room + bytes(total - left);
                Err(Error::OutOfMemory { pe: self.job.me, requested: bytes(total), available, limit })
            }
        }
    }

    fn commit(&mut self, granule: usize) -> Result<()> {
        let (file, range) = self.in_file(granule);
        // SAFETY: the granule is mapped there.
        unsafe { file.commit_granule(range.start, self.job.heap.local(granule * GRANULE)) }?;
        self.job.heap_windows.dump(self.job.me, granule * GRANULE..(granule + 1) * GRANULE, true);
        self.committed[granule] = true;
        Ok(())
    }
}

impl Backing for Host {
    const ALLOC: Kind = Kind::Alloc;
    const FREE: Kind = Kind::Free;

    fn limits(&self) -> Limits {
        let name = "in its heap, which the host's memory, `ulimit -v` and SYMRA_HEAP_LIMIT bound";
        Limits { len: self.job.heap_limit, granule: GRANULE, min_align: 64, max_align: self.job.heap_align, name }
    }

    fn growth(len: usize) -> usize {
        len.max(32 << 20)
    }

    fn create(&mut self, region: Range<usize>) -> Result<Arc<OwnedFd>> {
        let file = MemoryFile::new(c"symra-heap", region.len())?;
        self.job.heap_windows.map(self.job.me, region.clone(), file.0.as_fd())?;
        let (address, len, fd) = (self.job.heap.local(region.start) as usize, region.len(), file.0.as_raw_fd());
        let flags = libc::MAP_PRIVATE | libc::MAP_FIXED | libc::MAP_NORESERVE;
        // A forked child can read the heap, but what it writes stays its own.
        // SAFETY: the hook is dropped before the file and the windows.
        let keep_writes = move || unsafe {
            libc::mmap(address as _, len, libc::PROT_READ | libc::PROT_WRITE, flags, fd, 0);
            libc::madvise(address as _, len, libc::MADV_DONTDUMP);
        };
        self.regions.push(OwnRegion {
            start: region.start,
            _on_fork: Hook::new(Event::Forked, keep_writes),
            file: file.clone(),
        });
        Ok(file.0)
    }

    fn map_peer(&mut self, pe: usize, region: Range<usize>, memory: OwnedFd) -> Result<()> {
        self.job.heap_windows.map(pe, region, memory.as_fd())
    }

    fn settle(&mut self, region: Range<usize>, keep: bool) {
        let len = if keep { region.end } else { region.start };
        self.committed.resize(len / GRANULE, false);
        self.job.heap.grow_to(len);
        self.job.serve_heap();
        if !keep {
            self.regions.retain(|own| own.start < region.start);
            (0..self.job.n_pes).for_each(|pe| self.job.heap_windows.unmap(pe, region.clone()));
        }
    }

    fn prepare(&mut self, block: Range<usize>, zero: bool) -> Result<()> {
        if self.job.peers.losses.era() > 0 {
            lock(&self.job.locks).note_new_block(block.clone());
        }
        let mut fresh = Vec::new();
        for granule in block.start / GRANULE..block.end.div_ceil(GRANULE) {
            if !self.committed[granule] {
                fresh.push(granule);
            } else if zero {
                let part = block.start.max(granule * GRANULE)..block.end.min((granule + 1) * GRANULE);
                // SAFETY: the block is mapped, and no PE uses it yet.
                unsafe { self.job.heap.local(part.start).write_bytes(0, part.len()) };
            }
        }
        for (done, &granule) in fresh.iter().enumerate() {
            if done % STEP == 0 {
                self.check_room(fresh.len() - done, fresh.len())?;
            }
            self.commit(granule)?;
        }
        Ok(())
    }

    fn discard(&mut self, block: Range<usize>) {
        for granule in block.start.div_ceil(GRANULE)..block.end / GRANULE {
            let (file, range) = self.in_file(granule);
            // A NIC would go on using the old pages.
            let must_stay = || self.job.is_registered(self.job.heap.local(granule * GRANULE) as usize);
            if self.committed[granule] && !must_stay() && file.discard(range).is_ok() {
                self.committed[granule] = false;
                self.job.heap_windows.dump(self.job.me, granule * GRANULE..(granule + 1) * GRANULE, false);
            }
        }
    }
}
