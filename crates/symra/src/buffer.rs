//! The local side of a transfer or collective: private slices and symmetric arrays alike.

use crate::{Context, Element, Slice, Sym};

/// Elements that a call reads: a borrowed slice, array or vector, symmetric memory, or [`Raw`].
///
/// Their address cannot be taken out, since it would outlive the borrow:
///
/// ```compile_fail,E0624
/// fn escape(source: impl symra::Source<u8>) -> symra::Raw<u8> {
///     source.raw()
/// }
/// ```
#[expect(private_bounds)]
pub trait Source<T>: Readable<T> {}

impl<T, B: Readable<T>> Source<T> for B {}

/// Elements that a call writes: the same as for a [`Source`], with private ones borrowed mutably.
///
/// ```compile_fail,E0624
/// fn escape(mut sink: impl symra::Sink<u8>) -> symra::Raw<u8> {
///     sink.raw_mut()
/// }
/// ```
#[expect(private_bounds)]
pub trait Sink<T>: Writable<T> {}

impl<T, B: Writable<T>> Sink<T> for B {}

/// # Safety
/// `raw` is readable for as long as the value that gave it lives.
pub(crate) unsafe trait Readable<T> {
    fn raw(&self) -> Raw<T>;
}

/// # Safety
/// `raw_mut` is writable, and no other reference sees it, for as long as the value that gave it lives.
pub(crate) unsafe trait Writable<T> {
    fn raw_mut(&mut self) -> Raw<T>;
}

/// A buffer that a non-blocking call may go on using after it returns: symmetric memory, which is
/// reused only after every PE's transfers are complete, and which no reference points into.
///
/// # Safety
/// Safe code can neither free the elements nor hold a reference to them before the next quiet.
pub unsafe trait Lasting {
    /// Whether it lasts for a transfer on this context. Another world could reuse its memory sooner.
    #[doc(hidden)]
    fn lasts_for(&self, context: &Context) -> bool;
}

/// Elements at an address, for callers that manage memory themselves.
#[derive(Debug)]
pub struct Raw<T> {
    pub(crate) start: *mut T,
    pub(crate) len: usize,
}

impl<T> Raw<T> {
    /// Takes `len` elements at `start`, which need not be aligned.
    ///
    /// # Safety
    /// They stay valid for the reads or writes of each operation that gets them, until it is complete.
    #[inline(always)]
    pub unsafe fn new(start: *const T, len: usize) -> Self {
        Self { start: start.cast_mut(), len }
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> Raw<u8> {
        Raw { start: self.start.cast(), len: self.len * size_of::<T>() }
    }

    /// The caller has checked the range.
    #[inline(always)]
    pub(crate) fn part(self, offset: usize, len: usize) -> Self {
        debug_assert!(offset + len <= self.len);
        Self { start: self.start.wrapping_add(offset), len }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.start < other.start.wrapping_add(other.len) && other.start < self.start.wrapping_add(self.len)
    }
}

/// Bytes within a collective, which knows them to be valid.
impl Raw<u8> {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self { start: bytes.as_ptr().cast_mut(), len: bytes.len() }
    }

    pub(crate) fn of_mut(bytes: &mut [u8]) -> Self {
        Self { start: bytes.as_mut_ptr(), len: bytes.len() }
    }

    pub(crate) fn range(self, range: std::ops::Range<usize>) -> Self {
        assert!(range.start <= range.end && range.end <= self.len);
        self.part(range.start, range.len())
    }

    pub(crate) fn copy_from(self, from: Self) {
        assert_eq!(self.len, from.len);
        if self.start != from.start {
            // SAFETY: both are valid, and equally long.
            unsafe { crate::transport::mapped::copy(from.start, self.start, self.len) };
        }
    }

    pub(crate) fn append_to(self, bytes: &mut Vec<u8>) {
        bytes.reserve(self.len);
        Self { start: bytes.spare_capacity_mut().as_mut_ptr().cast(), len: self.len }.copy_from(self);
        // SAFETY: they were just written.
        unsafe { bytes.set_len(bytes.len() + self.len) };
    }
}

impl<T> Clone for Raw<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Raw<T> {}

macro_rules! buffers {
    ($trait:ident::$method:ident($self_type:ty); $([$($generics:tt)*] $type:ty => $start:ident;)*) => {$(
        // SAFETY: the borrow keeps the elements alive, and is exclusive wherever references can exist.
        unsafe impl<T: Element, $($generics)*> $trait<T> for $type {
            #[inline(always)]
            fn $method(self: $self_type) -> Raw<T> {
                Raw { start: self.$start() as *mut T, len: self.len() }
            }
        }
    )*};
}

buffers! { Readable::raw(&Self);
    [] &[T] => as_ptr;
    [const N: usize] &[T; N] => as_ptr;
    [] &Vec<T> => as_ptr;
    [] &Slice<'_, T> => as_ptr;
    [] &Sym<T> => as_ptr;
}

buffers! { Writable::raw_mut(&mut Self);
    [] &mut [T] => as_mut_ptr;
    [const N: usize] &mut [T; N] => as_mut_ptr;
    [] &mut Vec<T> => as_mut_ptr;
    [] &Slice<'_, T> => as_ptr;
    [] &Sym<T> => as_ptr;
}

// SAFETY: the promise of `Raw::new`.
unsafe impl<T> Readable<T> for Raw<T> {
    #[inline(always)]
    fn raw(&self) -> Raw<T> {
        *self
    }
}

// SAFETY: the promise of `Raw::new`.
unsafe impl<T> Writable<T> for Raw<T> {
    #[inline(always)]
    fn raw_mut(&mut self) -> Raw<T> {
        *self
    }
}

// SAFETY: the promise of `Raw::new`.
unsafe impl<T> Lasting for Raw<T> {
    #[inline(always)]
    fn lasts_for(&self, _: &Context) -> bool {
        true
    }
}

// SAFETY: symmetric memory.
unsafe impl<T> Lasting for &Slice<'_, T> {
    #[inline(always)]
    fn lasts_for(&self, context: &Context) -> bool {
        self.is_in_world_of(context)
    }
}

// SAFETY: symmetric memory.
unsafe impl<T> Lasting for &Sym<T> {
    #[inline(always)]
    fn lasts_for(&self, context: &Context) -> bool {
        self.is_in_world_of(context)
    }
}

/// As the input of a collective, says that the input is in the output buffer.
#[derive(Clone, Copy, Debug)]
pub struct InPlace;

/// The input of a collective: any [`Source`], or [`InPlace`].
///
/// ```compile_fail,E0624
/// fn escape(input: impl symra::Input<u8>) -> Option<symra::Raw<u8>> {
///     input.separate()
/// }
/// ```
#[expect(private_bounds)]
pub trait Input<T>: sealed::Input<T> {}

impl<T, I: sealed::Input<T>> Input<T> for I {}

pub(crate) mod sealed {
    use super::*;

    pub(crate) trait Input<T> {
        fn separate(&self) -> Option<Raw<T>>;
    }

    impl<T> Input<T> for InPlace {
        fn separate(&self) -> Option<Raw<T>> {
            None
        }
    }

    macro_rules! inputs {
        ($([$($generics:tt)*] $type:ty;)*) => {$(
            impl<T: Element, $($generics)*> Input<T> for $type {
                #[inline(always)]
                fn separate(&self) -> Option<Raw<T>> {
                    Some(self.raw())
                }
            }
        )*};
    }

    inputs! { [] &[T]; [const N: usize] &[T; N]; [] &Vec<T>; [] &Slice<'_, T>; [] &Sym<T>; [] Raw<T>; }
}
