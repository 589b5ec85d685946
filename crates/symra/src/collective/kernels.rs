//! The loops that combine elements, compiled for several vector widths and picked at run time.

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use multiversion::multiversion;

use crate::Element;

/// How a reduction combines elements. Integers wrap. A NaN wins a minimum or maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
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
    pub const ALL: [Op; 7] = [Op::Sum, Op::Product, Op::Min, Op::Max, Op::And, Op::Or, Op::Xor];
}

/// Combines the `len` bytes at `offset` of each of `inputs`, first to last, into `len` bytes at `output`.
///
/// There is at least one input. Nothing need be aligned, and the output may be exactly one of the inputs.
pub type Kernel = unsafe fn(output: *mut u8, inputs: &[*const u8], offset: usize, len: usize);

/// An element that reductions work on: an integer, `f32`, `f64`, [`f16`](struct@f16) or [`bf16`].
///
/// # Safety
/// The kernels touch only the bytes that they are given. The size is 1 to 64 bytes.
pub unsafe trait Number: Element {
    /// Its name in messages, of at most 6 bytes.
    const NAME: &str;

    /// `None` if the operator does not apply.
    fn kernel(op: Op) -> Option<Kernel>;
}

/// How a type is held while it is combined: 16-bit floats add up in `f32` and round once.
trait Lanes: Element {
    type Wide: Element;

    fn widen<const N: usize>(narrow: [Self; N]) -> [Self::Wide; N];
    fn narrow<const N: usize>(wide: [Self::Wide; N]) -> [Self; N];
}

/// Combines whole tiles of `N` elements from element `*done` on. A tile stays in registers until it
/// has met every input.
#[inline(always)]
unsafe fn tiles<T: Lanes, const N: usize>(
    (output, inputs, offset, count): (*mut u8, &[*const u8], usize, usize),
    done: &mut usize,
    combine: &impl Fn(T::Wide, T::Wide) -> T::Wide,
) {
    let Some((first, rest)) = inputs.split_first() else { return };
    while count - *done >= N {
        let at = *done * size_of::<T>();
        // SAFETY: the tile lies within `count` elements.
        let load = |input: &*const u8| unsafe { input.add(offset + at).cast::<[T; N]>().read_unaligned() };
        let mut tile = T::widen(load(first));
        for input in rest {
            let next = T::widen(load(input));
            for lane in 0..N {
                tile[lane] = combine(tile[lane], next[lane]);
            }
        }
        // SAFETY: as above.
        unsafe { output.add(at).cast::<[T; N]>().write_unaligned(T::narrow(tile)) };
        *done += N;
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl+f16c", "x86_64+avx2+f16c"))]
unsafe fn reduce<T: Lanes, const N: usize, F: Fn(T::Wide, T::Wide) -> T::Wide>(
    output: *mut u8,
    inputs: &[*const u8],
    offset: usize,
    len: usize,
    combine: F,
) {
    let (work, done) = ((output, inputs, offset, len / size_of::<T>()), &mut 0);
    // SAFETY: the contract of a `Kernel`.
    unsafe {
        tiles::<T, N>(work, done, &combine);
        tiles::<T, 8>(work, done, &combine);
        tiles::<T, 1>(work, done, &combine);
    }
}

macro_rules! number {
    ($type:ident, $($op:ident: $combine:expr),*) => {
        // SAFETY: `reduce` stays within the bytes that it is given.
        unsafe impl Number for $type {
            const NAME: &str = stringify!($type);

            fn kernel(op: Op) -> Option<Kernel> {
                // Two cache lines: four AVX2 registers, or two of AVX-512.
                const TILE: usize = 128 / size_of::<<$type as Lanes>::Wide>();
                #[allow(unreachable_patterns, reason = "integers have every operator")]
                match op {
                    // SAFETY: the contract of a `Kernel`.
                    $(Op::$op => Some(|output, inputs, offset, len| unsafe {
                        reduce::<$type, TILE, _>(output, inputs, offset, len, $combine)
                    }),)*
                    _ => None,
                }
            }
        }
    };
}

macro_rules! lanes {
    ($type:ty as $wide:ty, $widen:expr, $narrow:expr) => {
        impl Lanes for $type {
            type Wide = $wide;

            #[inline(always)]
            fn widen<const N: usize>(narrow: [Self; N]) -> [$wide; N] {
                $widen(narrow)
            }

            #[inline(always)]
            fn narrow<const N: usize>(wide: [$wide; N]) -> [Self; N] {
                $narrow(wide)
            }
        }
    };
}

macro_rules! integers {
    ($($type:ident)*) => {$(
        lanes!($type as $type, std::convert::identity, std::convert::identity);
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

lanes!(f32 as f32, std::convert::identity, std::convert::identity);
lanes!(f64 as f64, std::convert::identity, std::convert::identity);
lanes!(f16 as f32, widen_f16, narrow_f16);
lanes!(bf16 as f32, |narrow| map(narrow, |x: bf16| f32::from_bits(u32::from(x.to_bits()) << 16)), |wide| map(
    wide, round_bf16
));

/// `array::map`, in a form that is always inlined, and so vectorised.
#[inline(always)]
fn map<A: Copy, B: Element, const N: usize>(from: [A; N], convert: impl Fn(A) -> B) -> [B; N] {
    let mut to = [B::new_zeroed(); N];
    for lane in 0..N {
        to[lane] = convert(from[lane]);
    }
    to
}

/// The same bits as `bf16::from_f32`, whose branches keep it from being vectorised.
#[inline(always)]
fn round_bf16(value: f32) -> bf16 {
    let bits = value.to_bits();
    let rounded = if value.is_nan() { bits | 0x40_0000 } else { bits + 0x7fff + (bits >> 16 & 1) };
    bf16::from_bits((rounded >> 16) as u16)
}

#[inline(always)]
fn widen_f16<const N: usize>(narrow: [f16; N]) -> [f32; N] {
    let mut wide = [0.0; N];
    narrow.convert_to_f32_slice(&mut wide);
    wide
}

#[inline(always)]
fn narrow_f16<const N: usize>(wide: [f32; N]) -> [f16; N] {
    let mut narrow = [f16::ZERO; N];
    narrow.convert_from_f32_slice(&wide);
    narrow
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bf16_rounds_as_the_half_crate_does() {
        for high in 0..=u32::from(u16::MAX) {
            for low in [0, 1, 0x7fff, 0x8000, 0x8001, 0xffff] {
                let value = f32::from_bits(high << 16 | low);
                assert_eq!(round_bf16(value).to_bits(), bf16::from_f32(value).to_bits(), "{value}");
            }
        }
    }
}
