//! Puts and gets.

use std::sync::Arc;

use super::Slice;
use crate::error::{Result, check_range, require};
use crate::transport::mapped::{Atomic, Strides, atomic, copy, copy_strided};
use crate::{Element, Lasting, Sink, Source};

/// The update of a word that follows a put's data to the same PE.
#[derive(Clone, Copy, Debug)]
pub struct Signal<'a> {
    words: &'a Slice<'a, u64>,
    index: usize,
    update: Atomic,
}

impl<'a> Signal<'a> {
    /// Sets `words[index]` to `value`.
    #[inline(always)]
    pub fn set(words: &'a Slice<'a, u64>, index: usize, value: u64) -> Self {
        Self { words, index, update: Atomic::Store(value) }
    }

    /// Adds `value` to `words[index]`.
    #[inline(always)]
    pub fn add(words: &'a Slice<'a, u64>, index: usize, value: u64) -> Self {
        Self { words, index, update: Atomic::Add(value) }
    }
}

/// The shape of a strided transfer, in elements.
///
/// A side with a negative stride covers the same elements as with a positive one, last block first.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// The distance between the starts of blocks on the other PE.
    pub remote: isize,
    /// The same in the local buffer.
    pub local: isize,
    /// The length of each block.
    pub block: usize,
    /// The number of blocks.
    pub count: usize,
}

impl Stride {
    /// How many elements a side with this stride spans, from its first to its last.
    #[inline]
    pub fn span(&self, stride: isize) -> usize {
        match self.count.checked_sub(1).filter(|_| self.block > 0) {
            Some(gaps) => gaps.saturating_mul(stride.unsigned_abs()).saturating_add(self.block),
            None => 0,
        }
    }

    /// The first block of a side that starts at `start`, and its stride in bytes.
    #[inline(always)]
    fn side<T>(&self, start: *mut u8, stride: isize) -> (*mut u8, isize) {
        let first = if stride < 0 { self.span(stride).saturating_sub(self.block) } else { 0 };
        (start.wrapping_add(first * size_of::<T>()), stride.wrapping_mul(size_of::<T>() as isize))
    }
}

impl<T: Element> Slice<'_, T> {
    /// Copies elements to a PE. The source is free on return; a quiet or barrier completes the put.
    #[inline(always)]
    pub fn put(&self, pe: usize, offset: usize, from: impl Source<T>) -> Result<()> {
        let from = from.raw();
        let to = self.on_pe(pe, offset, from.len)?;
        // SAFETY: both sides have `from.len` elements.
        unsafe { copy(from.start.cast(), to, from.bytes().len) };
        Ok(())
    }

    /// Copies elements from a PE, enough to fill `to`.
    #[inline(always)]
    pub fn get(&self, pe: usize, offset: usize, mut to: impl Sink<T>) -> Result<()> {
        let to = to.raw_mut();
        let from = self.on_pe(pe, offset, to.len)?;
        // SAFETY: both sides have `to.len` elements.
        unsafe { copy(from, to.start.cast(), to.bytes().len) };
        Ok(())
    }

    /// Puts one element.
    #[inline(always)]
    pub fn put_one(&self, pe: usize, index: usize, value: T) -> Result<()> {
        self.put(pe, index, &[value])
    }

    /// Gets one element.
    #[inline(always)]
    pub fn get_one(&self, pe: usize, index: usize) -> Result<T> {
        let mut value = [T::new_zeroed()];
        self.get(pe, index, &mut value).map(|()| value[0])
    }

    /// Starts a put from symmetric memory, which must not change until the next quiet.
    /// For private buffers, see [`Context::scope`](crate::Context::scope).
    #[inline(always)]
    pub fn put_nbi(&self, pe: usize, offset: usize, from: impl Source<T> + Lasting) -> Result<()> {
        self.put(pe, offset, from)
    }

    /// Starts a get into symmetric memory, which is filled by the next quiet.
    #[inline(always)]
    pub fn get_nbi(&self, pe: usize, offset: usize, to: impl Sink<T> + Lasting) -> Result<()> {
        self.get(pe, offset, to)
    }

    /// Puts, then updates a word on the same PE. Whoever sees the update sees all the data.
    #[inline(always)]
    pub fn put_signal(&self, pe: usize, offset: usize, from: impl Source<T>, signal: Signal) -> Result<()> {
        require!(Arc::ptr_eq(&signal.words.context.job, &self.context.job), "the signal belongs to another world");
        let word = signal.words.word_on_pe(pe, signal.index)?;
        self.put(pe, offset, from)?;
        // SAFETY: checked above.
        unsafe { atomic(word, 8, signal.update) };
        Ok(())
    }

    /// Starts a [`put_signal`](Self::put_signal), as [`put_nbi`](Self::put_nbi) starts a put.
    #[inline(always)]
    pub fn put_signal_nbi(
        &self,
        pe: usize,
        offset: usize,
        from: impl Source<T> + Lasting,
        signal: Signal,
    ) -> Result<()> {
        self.put_signal(pe, offset, from, signal)
    }

    /// Puts blocks that lie a stride apart, on each side.
    #[inline]
    pub fn put_strided(&self, pe: usize, offset: usize, from: impl Source<T>, stride: Stride) -> Result<()> {
        let from = from.raw();
        check_range(0, stride.span(stride.local), from.len)?;
        let to = self.on_pe(pe, offset, stride.span(stride.remote))?;
        Self::copy_blocks(
            stride.side::<T>(from.start.cast(), stride.local),
            stride.side::<T>(to, stride.remote),
            stride,
        );
        Ok(())
    }

    /// Gets blocks that lie a stride apart, on each side.
    #[inline]
    pub fn get_strided(&self, pe: usize, offset: usize, mut to: impl Sink<T>, stride: Stride) -> Result<()> {
        let to = to.raw_mut();
        check_range(0, stride.span(stride.local), to.len)?;
        let from = self.on_pe(pe, offset, stride.span(stride.remote))?;
        Self::copy_blocks(
            stride.side::<T>(from, stride.remote),
            stride.side::<T>(to.start.cast(), stride.local),
            stride,
        );
        Ok(())
    }

    #[inline(always)]
    fn copy_blocks(from: (*mut u8, isize), to: (*mut u8, isize), Stride { block, count, .. }: Stride) {
        // SAFETY: the callers have checked both spans.
        unsafe {
            copy_strided(
                from.0,
                to.0,
                Strides { from: from.1, to: to.1, block: block.wrapping_mul(size_of::<T>()), count },
            )
        };
    }

    /// Writes to this PE's own copy.
    #[inline]
    pub fn write(&self, offset: usize, from: impl Source<T>) -> Result<()> {
        self.put(self.me(), offset, from)
    }

    /// Reads from this PE's own copy.
    #[inline]
    pub fn read(&self, offset: usize, to: impl Sink<T>) -> Result<()> {
        self.get(self.me(), offset, to)
    }

    /// Sets every element of this PE's own copy.
    pub fn fill(&self, value: T) {
        let piece = vec![value; self.len.min(4096usize.div_ceil(size_of::<T>().max(1)))];
        for offset in (0..self.len).step_by(piece.len().max(1)) {
            self.write(offset, &piece[..piece.len().min(self.len - offset)]).expect("within the slice");
        }
    }

    /// The elements of this PE's own copy.
    pub fn to_vec(&self) -> Vec<T> {
        let mut elements = vec![T::new_zeroed(); self.len];
        self.read(0, &mut elements).expect("as long as the slice");
        elements
    }
}
