//! Symmetric arrays and views of them. The operations are in the files beside this one.

mod atomics;
mod lock;
mod routes;
mod strided;
mod transfers;
mod waits;

use std::marker::PhantomData;
use std::ops::{Bound, Deref, RangeBounds};
use std::sync::Arc;

pub(crate) use atomics::atomics;
pub use {
    lock::LockGuard,
    transfers::{Signal, Stride},
    waits::Cmp,
};

use crate::error::{Error, Result, check_range, require};
use crate::heap::{Heap, Host, OwnedBlock};
use crate::memory::{Reach, Segment};
use crate::{Context, Element};

/// A view of elements that every PE has a copy of.
///
/// Operations name a PE of the world, and an offset in elements. Any PE may write at any time, so
/// elements are copied in and out, and never borrowed:
///
/// ```compile_fail,E0608
/// # let world = symra::init().unwrap();
/// let array = world.alloc::<u8>(8).unwrap();
/// let first = &array[0];
/// ```
pub struct Slice<'a, T> {
    context: &'a Context,
    segment: &'a Segment,
    /// In bytes, from the start of the segment.
    start: usize,
    len: usize,
    element: PhantomData<T>,
}

impl<'a, T: Element> Slice<'a, T> {
    /// The elements lie within the segment.
    #[inline(always)]
    pub(crate) fn new(context: &'a Context, segment: &'a Segment, start: usize, len: usize) -> Self {
        Self { context, segment, start, len, element: PhantomData }
    }

    /// The number of elements.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// A view of some of the elements.
    #[inline]
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Slice<'_, T>> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len.max(start),
        };
        require!(start <= end, "the range {start}..{end} runs backwards");
        check_range(start, end - start, self.len)?;
        Ok(Slice::new(self.context, self.segment, self.start + start * size_of::<T>(), end - start))
    }

    /// The same bytes as elements of another type. Only atomics, waits and locks need them aligned.
    #[inline]
    pub fn cast<U: Element>(&self) -> Result<Slice<'_, U>> {
        let (bytes, size) = (self.len * size_of::<T>(), size_of::<U>());
        require!(size > 0 && bytes % size == 0, "{bytes} bytes are no whole number of {size}-byte elements");
        Ok(Slice::new(self.context, self.segment, self.start, bytes / size))
    }

    /// The same elements, with transfers that run on another context of their world.
    #[inline(always)]
    pub fn on<'b>(&'b self, context: &'b Context) -> Result<Slice<'b, T>> {
        require!(self.is_in_world_of(context), "the context belongs to another world");
        Ok(Slice::new(context, self.segment, self.start, self.len))
    }

    /// The address of this PE's copy. Peers may write to it at any time.
    #[inline(always)]
    pub fn as_ptr(&self) -> *mut T {
        self.segment.local(self.start).cast()
    }

    /// The address of a PE's copy, if it is mapped here.
    #[inline(always)]
    pub fn as_ptr_on(&self, pe: usize) -> Option<*mut T> {
        match self.segment.on(pe, self.start).ok()? {
            Reach::Mapped(address) => Some(address.cast()),
            Reach::Linked(remote) => self.context.job.lend(pe, remote).map(<*mut u8>::cast),
        }
    }

    /// Whether operations on a PE's copy are loads and stores, which neither wait nor leave anything pending.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_mapped_on(&self, pe: usize) -> bool {
        matches!(self.segment.on(pe, self.start), Ok(Reach::Mapped(_)))
    }

    /// Whether there is such a PE, and its copy can be used.
    #[doc(hidden)]
    pub fn is_reachable_on(&self, pe: usize) -> bool {
        self.segment.on(pe, self.start).is_ok()
    }

    /// A number for where the elements start, which is the same on every PE.
    #[doc(hidden)]
    pub fn place(&self) -> u64 {
        (self.start as u64) << 1 | u64::from(std::ptr::eq(self.segment, &self.context.job.heap))
    }

    /// Where `count` elements are on a PE, after checking all three.
    #[inline(always)]
    fn on_pe(&self, pe: usize, offset: usize, count: usize) -> Result<Reach> {
        check_range(offset, count, self.len)?;
        self.segment.on(pe, self.start + offset * size_of::<T>())
    }

    /// The same in this PE's own copy, where check mode holds nothing back.
    #[inline(always)]
    fn here(&self, offset: usize, count: usize) -> Result<Reach> {
        check_range(offset, count, self.len)?;
        Ok(Reach::Mapped(self.as_ptr().wrapping_add(offset).cast()))
    }

    /// Where one element is on a PE, which must be aligned to its size.
    #[inline(always)]
    fn word_on_pe(&self, pe: usize, index: usize) -> Result<Reach> {
        self.aligned(self.on_pe(pe, index, 1)?, index)
    }

    #[inline(always)]
    fn aligned(&self, word: Reach, index: usize) -> Result<Reach> {
        // Every copy starts on a page boundary, so all are aligned alike.
        let address = match word {
            Reach::Mapped(address) => address as usize,
            Reach::Linked(remote) => remote.offset,
        };
        if !address.is_multiple_of(size_of::<T>()) {
            return Err(Error::Misaligned {
                address: self.as_ptr().wrapping_add(index) as usize,
                size: size_of::<T>(),
            });
        }
        Ok(word)
    }

    #[inline(always)]
    fn me(&self) -> usize {
        self.context.job.me
    }
}

impl<T> Slice<'_, T> {
    #[inline(always)]
    pub(crate) fn is_in_world_of(&self, context: &Context) -> bool {
        Arc::ptr_eq(&context.job, &self.context.job)
    }
}

impl<T> std::fmt::Debug for Slice<'_, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "[{}; {}] at offset {}", std::any::type_name::<T>(), self.len, self.start)
    }
}

/// A symmetric array, made by [`World::alloc`](crate::World::alloc). It has the methods of [`Slice`].
///
/// Dropping it never waits, and PEs may drop it at different times: it stays usable for the others.
/// A later allocation reuses the memory once every PE has dropped it.
pub struct Sym<T> {
    /// Borrows from the fields below. It is lent out only by reference, and cannot be cloned.
    slice: Slice<'static, T>,
    _context: Arc<Context>,
    pub(crate) block: OwnedBlock<Host>,
}

impl<T: Element> Sym<T> {
    pub(crate) fn new(context: Arc<Context>, heap: Arc<Heap<Host>>, start: usize, len: usize) -> Self {
        // SAFETY: `_context` keeps it alive, and its address fixed.
        let borrowed = unsafe { &*Arc::as_ptr(&context) };
        let slice = Slice::new(borrowed, &borrowed.job.heap, start, len);
        Self { slice, _context: context, block: OwnedBlock::new(heap, start) }
    }
}

impl<T> Deref for Sym<T> {
    type Target = Slice<'static, T>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.slice
    }
}

impl<T> std::fmt::Debug for Sym<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.slice.fmt(f)
    }
}
