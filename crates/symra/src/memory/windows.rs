//! Address space that is reserved once, with an equal window for each PE of this host, so that pointers never move.

use std::ffi::c_void;
use std::ops::Range;
use std::os::fd::BorrowedFd;

use rustix::mm::{Advice, MapFlags, MprotectFlags, ProtFlags, madvise, mmap, mmap_anonymous, mprotect, munmap};

use super::{GRANULE, Segment};
use crate::error::{Doing, Result};
use crate::limits::of_mapping;

/// Keeps the same offset in different windows from having the same low address bits. AMD's first cache
/// cannot hold two such lines at once, which would halve the speed of a reduction.
const GAP: usize = GRANULE;
const UNUSED: MapFlags = MapFlags::PRIVATE.union(MapFlags::NORESERVE);

/// Addresses that nothing else will be given.
pub(crate) struct Space(Range<usize>);

impl Space {
    pub(super) fn reserve(len: usize) -> Result<Self> {
        // SAFETY: a new mapping at an address that the kernel picks.
        let start = unsafe { mmap_anonymous(std::ptr::null_mut(), len, ProtFlags::empty(), UNUSED) }
            .map_err(|error| of_mapping(error, len))
            .doing("reserve address space")? as usize;
        advise(start, len, Advice::LinuxDontDump);
        Ok(Self(start..start + len))
    }

    fn truncate(&mut self, len: usize) {
        let rest = Self(self.0.start + len..self.0.end);
        self.0.end = rest.0.start;
    }
}

impl Drop for Space {
    fn drop(&mut self) {
        // SAFETY: whatever points into it keeps it alive.
        let _ = (!self.0.is_empty()).then(|| unsafe { munmap(self.0.start as *mut c_void, self.0.len()) });
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    len: usize,
    /// This PE's window starts at a multiple of this.
    pub(crate) align: usize,
}

impl Shape {
    pub(super) fn of(wanted: usize) -> Self {
        let align = (1 << (wanted / 16).max(1).ilog2()).clamp(GRANULE, 1 << 30);
        Self { len: wanted.max(1).next_multiple_of(align), align }
    }

    pub(super) fn total(self, count: usize) -> usize {
        (self.len + GAP).saturating_mul(count).saturating_add(self.align)
    }
}

pub(crate) struct Windows {
    _space: Space,
    first: usize,
    /// Those that have one, in order.
    pes: Box<[usize]>,
    len: usize,
}

impl Windows {
    /// `pes` are in order, and `me` is one of them.
    pub(crate) fn reserve(me: usize, pes: &[usize], wanted: usize) -> Result<Self> {
        let shape = Shape::of(wanted);
        Ok(Self::within(Space::reserve(shape.total(pes.len()))?, me, pes, shape))
    }

    /// Gives back what they do not need of the space.
    pub(crate) fn within(mut space: Space, me: usize, pes: &[usize], shape: Shape) -> Self {
        assert!(shape.total(pes.len()) <= space.0.len());
        space.truncate(shape.total(pes.len()));
        let before = pes.partition_point(|&pe| pe < me) * (shape.len + GAP);
        let first = (space.0.start + before).next_multiple_of(shape.align) - before;
        Self { _space: space, first, pes: pes.into(), len: shape.len }
    }

    /// For each PE of a job. One without a window is linked.
    pub(crate) fn bases(&self, n_pes: usize) -> Box<[usize]> {
        (0..n_pes).map(|pe| self.base(pe).unwrap_or(Segment::LINKED)).collect()
    }

    fn base(&self, pe: usize) -> Option<usize> {
        self.pes.binary_search(&pe).ok().map(|index| self.first + index * (self.len + GAP))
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
            .map_err(|error| of_mapping(error, 0))
            .doing("map shared memory")
    }

    fn map_with(&self, pe: usize, range: Range<usize>, access: ProtFlags, file: BorrowedFd) -> Result<()> {
        let address = self.address(pe, &range);
        // SAFETY: the range lies in our reservation, into which Rust holds no references.
        unsafe { mmap(address as *mut c_void, range.len(), access, MapFlags::SHARED | MapFlags::FIXED, file, 0) }
            .map_err(|error| of_mapping(error, 0))
            .doing("map shared memory")?;
        advise(address, range.len(), Advice::LinuxDontDump);
        Ok(())
    }

    /// Undoes `map`, if the PE has a window, and keeps the address space.
    pub(crate) fn unmap(&self, pe: usize, range: Range<usize>) {
        let Some(address) = self.base(pe).map(|_| self.address(pe, &range)) else { return };
        // SAFETY: as in `map`. On failure the old mapping stays, until the next `map` replaces it.
        let _ = unsafe { mmap_anonymous(address as _, range.len(), ProtFlags::empty(), UNUSED | MapFlags::FIXED) };
        advise(address, range.len(), Advice::LinuxDontDump);
    }

    /// Says whether core dumps hold a part of a window. Dumping sparse memory would commit it.
    pub(crate) fn dump(&self, pe: usize, range: Range<usize>, dump: bool) {
        advise(self.address(pe, &range), range.len(), if dump { Advice::LinuxDoDump } else { Advice::LinuxDontDump });
    }

    fn address(&self, pe: usize, range: &Range<usize>) -> usize {
        assert!(range.end <= self.len);
        self.base(pe).expect("only the PEs of this host are mapped") + range.start
    }
}

fn advise(address: usize, len: usize, advice: Advice) {
    // SAFETY: advice on dumping changes no contents.
    let _ = unsafe { madvise(address as *mut c_void, len, advice) };
}
