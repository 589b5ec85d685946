//! Symmetric memory by address, for callers that manage it themselves, as C programs do.

use crate::error::{Result, argument};
use crate::{Element, Raw, Slice, World};

#[doc(hidden)]
impl World {
    /// Allocates bytes on every PE, and returns the address of this PE's. Collective.
    pub fn alloc_raw(&self, bytes: usize, align: usize, zeroed: bool) -> Result<*mut u8> {
        self.heap.alloc(&self.teams.latest().group, bytes, align, zeroed).map(|offset| self.job().heap.local(offset))
    }

    /// Frees a block. Collective.
    ///
    /// # Safety
    /// No [`Sym`](crate::Sym) owns it.
    pub unsafe fn free_raw(&self, block: *mut u8) -> Result<()> {
        self.heap.free(&self.teams.latest().group, self.block(block)?.0)
    }

    /// Gives a block another length, and returns its new address. After an error it is as it was. Collective.
    ///
    /// # Safety
    /// No [`Sym`](crate::Sym) owns it.
    pub unsafe fn realloc_raw(&self, block: *mut u8, bytes: usize) -> Result<*mut u8> {
        let (offset, len) = self.block(block)?;
        // Allocating meets the other PEs, so their puts to the old block have arrived before it is copied.
        let new = self.alloc_raw(bytes, 1, false)?;
        // SAFETY: both blocks have that many bytes.
        unsafe { self.slice_at(new, bytes)?.write(0, Raw::new(block, len.min(bytes)))? };
        self.heap.free(&self.teams.latest().group, offset).map(|()| new)
    }

    /// The offset and length of the block that starts at an address, which is about to be freed.
    fn block(&self, block: *const u8) -> Result<(usize, usize)> {
        let offset = self.job().heap.offset_of(block as usize, 0);
        let found = offset.and_then(|offset| Some((offset, self.heap.block_len(offset)?)));
        let (offset, len) = found.ok_or_else(|| {
            argument(format_args!("{block:p} is not a block of the symmetric heap, or was freed already"))
        })?;
        self.job().check_unused(block, len).map(|()| (offset, len))
    }

    /// A view of the `len` elements at a symmetric address.
    ///
    /// # Safety
    /// While the view is used, no reference to them exists on any PE.
    #[inline(always)]
    pub unsafe fn slice_at<T: Element>(&self, address: *const T, len: usize) -> Result<Slice<'_, T>> {
        let (address, bytes) = (address as usize, len.saturating_mul(size_of::<T>()));
        match self.job().locate(address, bytes) {
            Some((segment, start)) => Ok(Slice::new(self.default_context(), segment, start, len)),
            None => Err(self.job().not_symmetric(address, bytes)),
        }
    }

    /// [`slice_at`](Self::slice_at) that also takes the constants of a program that shares its globals.
    ///
    /// # Safety
    /// The same, and the view is only read.
    #[inline(always)]
    pub unsafe fn readable_slice_at<T: Element>(&self, address: *const T, len: usize) -> Result<Slice<'_, T>> {
        let (job, address, bytes) = (self.job(), address as usize, len.saturating_mul(size_of::<T>()));
        let constant = || Some((&job.globals.constants, job.globals.constants.offset_of(address, bytes)?));
        match job.locate(address, bytes).or_else(constant) {
            Some((segment, start)) => Ok(Slice::new(self.default_context(), segment, start, len)),
            None => Err(job.not_symmetric(address, bytes)),
        }
    }

    /// If an address is symmetric, how many bytes of the heap or the globals lie from it on.
    #[inline]
    pub fn symmetric_len(&self, address: *const u8) -> Option<usize> {
        self.job().locate(address as usize, 0).map(|(segment, offset)| segment.len() - offset)
    }

    /// Whether a PE's globals can be reached: both share theirs, and run the same executable.
    pub fn shares_globals_with(&self, pe: usize) -> bool {
        self.job().globals.variables.on(pe, 0).is_ok()
    }
}
