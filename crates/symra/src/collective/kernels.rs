//! The loops that combine elements, compiled for several vector widths and picked at run time.

use half::{bf16, f16};
use multiversion::multiversion;

use super::lanes::Lanes;
use crate::Element;

/// How a reduction combines elements. Integers wrap. A NaN wins a minimum or maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Op {
    Sum,
    Product,
    Min,
    Max,
    And,
    Or,
    Xor,
}

impl Op {
    /// Every operator.
    #[doc(hidden)]
    pub const ALL: [Op; 7] = [Op::Sum, Op::Product, Op::Min, Op::Max, Op::And, Op::Or, Op::Xor];
}

/// Combines the `len` bytes at each of `inputs`, first to last, and writes the result to each of `outputs`.
///
/// There is at least one input. Nothing need be aligned, and an output may be exactly one of the inputs.
pub type Kernel = unsafe fn(outputs: &[*mut u8], inputs: &[*mut u8], len: usize);

/// An element that reductions work on: an integer, `f32`, `f64`, [`f16`](struct@f16) or [`bf16`].
///
/// # Safety
/// The kernels touch only the bytes that they are given. The size is 1 to 64 bytes.
pub unsafe trait Number: Element {
    /// Its name in messages, of at most 6 bytes.
    #[doc(hidden)]
    const NAME: &str;

    /// `None` if the operator does not apply.
    #[doc(hidden)]
    fn kernel(op: Op) -> Option<Kernel>;
}

/// One call of a kernel.
struct Work<'a, F> {
    outputs: &'a [*mut u8],
    inputs: &'a [*mut u8],
    len: usize,
    done: usize,
    has_f16c: bool,
    combine: F,
}

impl<F> Work<'_, F> {
    /// Goes on in whole tiles of `N` elements. A tile stays in registers from the inputs to the outputs.
    #[inline(always)]
    unsafe fn tiles<T: Lanes, const N: usize>(&mut self)
    where
        F: Fn(T::Wide, T::Wide) -> T::Wide,
    {
        let Some((first, rest)) = self.inputs.split_first() else { return };
        while self.len - self.done >= size_of::<[T; N]>() {
            // SAFETY: the tile lies within `len` bytes, and `has_f16c` is true to the processor.
            unsafe {
                let mut tile = T::widen(first.add(self.done).cast::<[T; N]>().read_unaligned(), self.has_f16c);
                for input in rest {
                    let next = T::widen(input.add(self.done).cast::<[T; N]>().read_unaligned(), self.has_f16c);
                    for lane in 0..N {
                        tile[lane] = (self.combine)(tile[lane], next[lane]);
                    }
                }
                let result = T::narrow(tile, self.has_f16c);
                for output in self.outputs {
                    output.add(self.done).cast::<[T; N]>().write_unaligned(result);
                }
            }
            self.done += size_of::<[T; N]>();
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl+f16c", "x86_64+avx2+f16c"))]
unsafe fn reduce<T: Lanes, const N: usize, F: Fn(T::Wide, T::Wide) -> T::Wide>(
    outputs: &[*mut u8],
    inputs: &[*mut u8],
    len: usize,
    combine: F,
) {
    let has_f16c = multiversion::target::target_cfg_f!(target_feature = "f16c");
    let mut work = Work { outputs, inputs, len, done: 0, has_f16c, combine };
    // SAFETY: the contract of a `Kernel`.
    unsafe {
        work.tiles::<T, N>();
        work.tiles::<T, 8>();
        work.tiles::<T, 1>();
    }
}

macro_rules! number {
    ($type:ident, $($op:ident: $combine:expr),*) => {
        // SAFETY: `reduce` stays within the bytes that it is given.
        unsafe impl Number for $type {
            const NAME: &str = stringify!($type);

            #[inline]
            fn kernel(op: Op) -> Option<Kernel> {
                // Eight AVX2 registers, or four of AVX-512.
                const TILE: usize = 256 / size_of::<<$type as Lanes>::Wide>();
                static KERNELS: [Option<Kernel>; Op::ALL.len()] = {
                    let mut kernels: [Option<Kernel>; Op::ALL.len()] = [None; Op::ALL.len()];
                    // SAFETY: the contract of a `Kernel`.
                    $(kernels[Op::$op as usize] = Some(|outputs, inputs, len| unsafe {
                        reduce::<$type, TILE, _>(outputs, inputs, len, $combine)
                    });)*
                    kernels
                };
                KERNELS[op as usize]
            }
        }
    };
}

macro_rules! integers {
    ($($type:ident)*) => {$(
        number!($type, Sum: $type::wrapping_add, Product: $type::wrapping_mul, Min: Ord::min, Max: Ord::max,
            And: |a, b| a & b, Or: |a, b| a | b, Xor: |a, b| a ^ b);
    )*};
}

macro_rules! floats {
    ($($type:ident)*) => {$(
        number!($type, Sum: |a, b| a + b, Product: |a, b| a * b,
            Min: |a, b| if (b < a) | b.is_nan() { b } else { a },
            Max: |a, b| if (b > a) | b.is_nan() { b } else { a });
    )*};
}

integers!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize);
floats!(f16 bf16 f32 f64);
