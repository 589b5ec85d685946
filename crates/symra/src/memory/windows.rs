//! Address space that is reserved once, with an equal window for each PE, so that pointers never move.

use std::ffi::c_void;
use std::ops::Range;
use std::os::fd::BorrowedFd;

use rustix::mm::{Advice, MapFlags, MprotectFlags, ProtFlags, madvise, mmap, mmap_anonymous, mprotect, munmap};

use super::GRANULE;
use crate::error::{Doing, Result};

pub(crate) struct Windows {
    reserved: Range<usize>,
    first: usize,
    count: usize,
    len: usize,
    align: usize,
}

/// Keeps the same offset in different windows from having the same low address bits. AMD's first cache
/// cannot hold two such lines at once, which would halve the speed of a reduction.
const GAP: usize = GRANULE;
const UNUSED: MapFlags = MapFlags::PRIVATE.union(MapFlags::NORESERVE);

impl Windows {
    /// Reserves `count` windows of `wanted` bytes, or of less where the address
    /// space is smaller than it seems (valgrind, 39-bit kernels).
    pub(crate) fn reserve(me: usize, count: usize, wanted: usize) -> Result<Self> {
        Self::reserve_exactly(me, count, wanted)
            .or_else(|error| if wanted / 2 < GRANULE { Err(error) } else { Self::reserve(me, count, wanted / 2) })
    }

    pub(crate) fn reserve_exactly(me: usize, count: usize, wanted: usize) -> Result<Self> {
        let align = (1 << (wanted / 16).max(1).ilog2()).clamp(GRANULE, 1 << 30);
        let len = wanted.max(1).next_multiple_of(align);
        let total = (len + GAP) * count + align;
        // SAFETY: a new mapping at an address that the kernel picks.
        let start = unsafe { mmap_anonymous(std::ptr::null_mut(), total, ProtFlags::empty(), UNUSED) }
            .doing("reserve address space (see `ulimit -v`)")? as usize;
        let first = (start + me * (len + GAP)).next_multiple_of(align) - me * (len + GAP);
        let windows = Self { reserved: start..start + total, first, count, len, align };
        advise(start, total, Advice::LinuxDontDump);
        Ok(windows)
    }

    /// The length of each window.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// This PE's window starts at a multiple of this.
    pub(crate) fn align(&self) -> usize {
        self.align
    }

    pub(crate) fn bases(&self) -> Box<[usize]> {
        (0..self.count).map(|pe| self.address(pe, &(0..0))).collect()
    }

    /// Maps the start of a file over a part of a window that is not in use. Core dumps skip it.
    pub(crate) fn map(&self, pe: usize, range: Range<usize>, file: BorrowedFd) -> Result<()> {
        self.map_with(pe, range, ProtFlags::READ | ProtFlags::WRITE, file)
    }

    /// Maps `len` bytes at the start of a window, of which only the first `open` are accessible.
    pub(crate) fn map_partly(&self, pe: usize, len: usize, open: usize, file: BorrowedFd) -> Result<()> {
        self.map_with(pe, 0..len, ProtFlags::empty(), file).and_then(|()| self.open(pe, open))
    }

    /// Makes the first `len` bytes of a window, which are mapped, accessible.
    pub(crate) fn open(&self, pe: usize, len: usize) -> Result<()> {
        // SAFETY: the range lies in our reservation, and loses no access.
        unsafe { mprotect(self.address(pe, &(0..len)) as _, len, MprotectFlags::READ | MprotectFlags::WRITE) }
            .doing("map shared memory")
    }

    fn map_with(&self, pe: usize, range: Range<usize>, access: ProtFlags, file: BorrowedFd) -> Result<()> {
        let address = self.address(pe, &range);
        // SAFETY: the range lies in our reservation, into which Rust holds no references.
        unsafe { mmap(address as *mut c_void, range.len(), access, MapFlags::SHARED | MapFlags::FIXED, file, 0) }
            .doing("map shared memory")?;
        advise(address, range.len(), Advice::LinuxDontDump);
        Ok(())
    }

    /// Undoes `map`, and keeps the address space.
    pub(crate) fn unmap(&self, pe: usize, range: Range<usize>) {
        let address = self.address(pe, &range);
        // SAFETY: as in `map`. On failure the old mapping stays, until the next `map` replaces it.
        let _ = unsafe { mmap_anonymous(address as _, range.len(), ProtFlags::empty(), UNUSED | MapFlags::FIXED) };
        advise(address, range.len(), Advice::LinuxDontDump);
    }

    /// Says whether core dumps hold a part of a window. Dumping sparse memory would commit it.
    pub(crate) fn dump(&self, pe: usize, range: Range<usize>, dump: bool) {
        advise(self.address(pe, &range), range.len(), if dump { Advice::LinuxDoDump } else { Advice::LinuxDontDump });
    }

    fn address(&self, pe: usize, range: &Range<usize>) -> usize {
        assert!(pe < self.count && range.end <= self.len);
        self.first + pe * (self.len + GAP) + range.start
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        // SAFETY: whatever points into the windows keeps them alive.
        let _ = unsafe { munmap(self.reserved.start as *mut c_void, self.reserved.len()) };
    }
}

fn advise(address: usize, len: usize, advice: Advice) {
    // SAFETY: advice on dumping changes no contents.
    let _ = unsafe { madvise(address as *mut c_void, len, advice) };
}
