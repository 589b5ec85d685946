//! Atomic operations on one element of any PE.

use super::Slice;
use crate::element::{Bits, Integer, Word};
use crate::error::Result;
use crate::transport::mapped::Atomic;

impl<T: Bits> Slice<'_, T> {
    /// The old element, which over a link comes back only if it is `wanted`.
    #[inline(always)]
    fn apply(&self, pe: usize, index: usize, operation: Atomic, wanted: bool) -> Result<T> {
        self.context.atomic(pe, self.word_on_pe(pe, index)?, size_of::<T>(), operation, wanted).map(T::from_word)
    }
}

/// Gives every atomic operation to an array that has an `apply`.
macro_rules! atomics {
    ($array:ty) => {
        impl<T: Word> $array {
            /// Reads an element atomically.
            #[inline(always)]
            pub fn atomic_load(&self, pe: usize, index: usize) -> Result<T> {
                self.apply(pe, index, Atomic::Load, true)
            }

            /// Writes an element atomically. Like a put, it is complete at the next quiet.
            #[inline(always)]
            pub fn atomic_store(&self, pe: usize, index: usize, value: T) -> Result<()> {
                self.apply(pe, index, Atomic::Store(value.to_word()), false).map(drop)
            }

            /// Replaces an element, and returns the old one.
            #[inline(always)]
            pub fn swap(&self, pe: usize, index: usize, value: T) -> Result<T> {
                self.apply(pe, index, Atomic::Swap(value.to_word()), true)
            }

            /// Replaces an element if it has the bits of `expected`. Returns the old one either way.
            #[inline(always)]
            pub fn compare_swap(&self, pe: usize, index: usize, expected: T, new: T) -> Result<T> {
                self.apply(pe, index, Atomic::CompareSwap { expected: expected.to_word(), new: new.to_word() }, true)
            }
        }

        $crate::slice::atomics! {
            $array:
            Add fetch_add atomic_add "Adds to an element, wrapping around";
            And fetch_and atomic_and "Clears the bits of an element that `value` lacks";
            Or fetch_or atomic_or "Sets the bits of an element that `value` has";
            Xor fetch_xor atomic_xor "Flips the bits of an element that `value` has";
        }
    };
    ($array:ty: $($operation:ident $fetching:ident $plain:ident $what:literal;)*) => {
        impl<T: Word + Integer> $array {$(
            #[doc = concat!($what, ", and returns the old element.")]
            #[inline(always)]
            pub fn $fetching(&self, pe: usize, index: usize, value: T) -> Result<T> {
                self.apply(pe, index, Atomic::$operation(value.to_word()), true)
            }

            #[doc = concat!($what, ". Like a put, it is complete at the next quiet.")]
            #[inline(always)]
            pub fn $plain(&self, pe: usize, index: usize, value: T) -> Result<()> {
                self.apply(pe, index, Atomic::$operation(value.to_word()), false).map(drop)
            }
        )*}
    };
}
pub(crate) use atomics;

atomics!(Slice<'_, T>);
