//! Puts and gets.

use super::Slice;
use crate::error::{Result, check_range, require};
use crate::job::Return;
use crate::memory::Reach;
use crate::transport::mapped::{Atomic, Strides};
use crate::{Element, Lasting, Raw, Sink, Source};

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
    #[doc(hidden)]
    pub fn span(&self, stride: isize) -> usize {
        match self.count.checked_sub(1).filter(|_| self.block > 0) {
            Some(gaps) => gaps.saturating_mul(stride.unsigned_abs()).saturating_add(self.block),
            None => 0,
        }
    }

    /// Where in its span the first block of a side with this stride lies.
    #[inline(always)]
    fn first(&self, stride: isize) -> usize {
        if stride < 0 { self.span(stride).saturating_sub(self.block) } else { 0 }
    }
}

impl<T: Element> Slice<'_, T> {
    /// Copies elements to a PE. The source is free on return; a quiet or barrier completes the put.
    #[inline(always)]
    pub fn put(&self, pe: usize, offset: usize, from: impl Source<T>) -> Result<()> {
        self.start_put(pe, offset, from.raw(), Return::WhenDone)
    }

    /// Copies elements from a PE, enough to fill `to`.
    #[inline(always)]
    pub fn get(&self, pe: usize, offset: usize, mut to: impl Sink<T>) -> Result<()> {
        self.start_get(pe, offset, to.raw_mut(), Return::WhenDone)
    }

    #[inline(always)]
    fn leaves_to_quiet(&self, buffer: &impl Lasting) -> Return {
        if buffer.lasts_for(self.context) { Return::AtOnce } else { Return::WhenDone }
    }

    #[inline(always)]
    fn start_put(&self, pe: usize, offset: usize, from: Raw<T>, when: Return) -> Result<()> {
        // SAFETY: both sides have `from.len` elements, and only a lasting buffer is left to a quiet.
        unsafe { self.context.put(pe, self.on_pe(pe, offset, from.len)?, from.bytes(), when) }
    }

    #[inline(always)]
    fn start_get(&self, pe: usize, offset: usize, to: Raw<T>, when: Return) -> Result<()> {
        // SAFETY: as in `start_put`.
        unsafe { self.context.get(pe, self.on_pe(pe, offset, to.len)?, to.bytes(), when) }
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
        self.start_put(pe, offset, from.raw(), self.leaves_to_quiet(&from))
    }

    /// Starts a get into symmetric memory, which is filled by the next quiet.
    #[inline(always)]
    pub fn get_nbi(&self, pe: usize, offset: usize, mut to: impl Sink<T> + Lasting) -> Result<()> {
        self.start_get(pe, offset, to.raw_mut(), self.leaves_to_quiet(&to))
    }

    /// Puts, then updates a word on the same PE. Whoever sees the update sees all the data.
    #[inline(always)]
    pub fn put_signal(&self, pe: usize, offset: usize, from: impl Source<T>, signal: Signal) -> Result<()> {
        self.start_put_signal(pe, offset, from.raw(), signal, Return::WhenDone)
    }

    #[inline(always)]
    fn start_put_signal(&self, pe: usize, offset: usize, from: Raw<T>, signal: Signal, when: Return) -> Result<()> {
        require!(signal.words.is_in_world_of(self.context), "the signal belongs to another world");
        let word = signal.words.word_on_pe(pe, signal.index)?;
        let to = self.on_pe(pe, offset, from.len)?;
        // SAFETY: as in `start_put`.
        unsafe { self.context.put_signal(pe, to, from.bytes(), (word, signal.update), when) }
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
        self.start_put_signal(pe, offset, from.raw(), signal, self.leaves_to_quiet(&from))
    }

    /// Puts blocks that lie a stride apart, on each side.
    #[inline]
    pub fn put_strided(&self, pe: usize, offset: usize, from: impl Source<T>, stride: Stride) -> Result<()> {
        let (first, remote, strides) = self.strided(pe, offset, from.raw(), stride)?;
        // SAFETY: both spans were checked.
        unsafe { self.context.put_strided(pe, remote, first, strides) }
    }

    /// Gets blocks that lie a stride apart, on each side.
    #[inline]
    pub fn get_strided(&self, pe: usize, offset: usize, mut to: impl Sink<T>, stride: Stride) -> Result<()> {
        let (first, remote, strides) = self.strided(pe, offset, to.raw_mut(), stride)?;
        // SAFETY: both spans were checked.
        unsafe {
            self.context.get_strided(pe, remote, first, Strides { from: strides.to, to: strides.from, ..strides })
        }
    }

    /// The first local and remote blocks, and the shape of a put between them.
    #[inline(always)]
    fn strided(&self, pe: usize, offset: usize, local: Raw<T>, stride: Stride) -> Result<(*mut u8, Reach, Strides)> {
        check_range(0, stride.span(stride.local), local.len)?;
        check_range(offset, stride.span(stride.remote), self.len)?;
        let bytes = |elements: isize| elements.wrapping_mul(size_of::<T>() as isize);
        let Stride { local: from, remote: to, block, count } = stride;
        let strides = Strides { from: bytes(from), to: bytes(to), block: bytes(block as isize) as usize, count };
        Ok((
            local.start.wrapping_add(stride.first(from)).cast(),
            self.on_pe(pe, offset + stride.first(to), 0)?,
            strides,
        ))
    }

    /// Writes to this PE's own copy.
    #[inline]
    pub fn write(&self, offset: usize, from: impl Source<T>) -> Result<()> {
        let from = from.raw();
        // SAFETY: both sides have `from.len` elements.
        unsafe { self.context.put(self.me(), self.here(offset, from.len)?, from.bytes(), Return::WhenDone) }
    }

    /// Reads from this PE's own copy.
    #[inline]
    pub fn read(&self, offset: usize, mut to: impl Sink<T>) -> Result<()> {
        let to = to.raw_mut();
        // SAFETY: as in `write`.
        unsafe { self.context.get(self.me(), self.here(offset, to.len)?, to.bytes(), Return::WhenDone) }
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
