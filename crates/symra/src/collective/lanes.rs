//! How elements are held while they are combined: 16-bit floats add up in `f32` and round once.

use std::any::TypeId;

use half::slice::HalfFloatSliceExt;
use half::vec::HalfFloatVecExt;
use half::{bf16, f16};

use crate::Element;
use crate::transport::mapped::copy;

/// `widen` may reorder the lanes, as long as `narrow` puts them back.
///
/// Both are unsafe only in that `has_f16c` must be true to the processor.
pub(super) trait Lanes: Element {
    type Wide: Element;

    unsafe fn widen<const N: usize>(narrow: [Self; N], has_f16c: bool) -> [Self::Wide; N];
    unsafe fn narrow<const N: usize>(wide: [Self::Wide; N], has_f16c: bool) -> [Self; N];
}

macro_rules! as_they_are {
    ($($type:ty)*) => {$(
        impl Lanes for $type {
            type Wide = Self;

            #[inline(always)]
            unsafe fn widen<const N: usize>(narrow: [Self; N], _: bool) -> [Self; N] {
                narrow
            }

            #[inline(always)]
            unsafe fn narrow<const N: usize>(wide: [Self; N], _: bool) -> [Self; N] {
                wide
            }
        }
    )*};
}

as_they_are!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize f32 f64);

/// Where the processor converts, the instructions are named here: `half` would make a call for every eight.
impl Lanes for f16 {
    type Wide = f32;

    #[inline(always)]
    unsafe fn widen<const N: usize>(narrow: [Self; N], _has_f16c: bool) -> [f32; N] {
        let mut wide = [0.0; N];
        #[cfg(target_arch = "x86_64")]
        if _has_f16c {
            use std::arch::x86_64::_mm256_cvtph_ps;
            // SAFETY: the processor has the instruction.
            by_eights(
                &narrow,
                &mut wide,
                #[inline(always)]
                |eight| unsafe { _mm256_cvtph_ps(eight) },
            );
            return wide;
        }
        narrow.convert_to_f32_slice(&mut wide);
        wide
    }

    #[inline(always)]
    unsafe fn narrow<const N: usize>(wide: [f32; N], _has_f16c: bool) -> [Self; N] {
        let mut narrow = [f16::ZERO; N];
        #[cfg(target_arch = "x86_64")]
        if _has_f16c {
            use std::arch::x86_64::{_MM_FROUND_TO_NEAREST_INT, _mm256_cvtps_ph};
            // SAFETY: the processor has the instruction.
            by_eights(
                &wide,
                &mut narrow,
                #[inline(always)]
                |eight| unsafe { _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(eight) },
            );
            return narrow;
        }
        narrow.convert_from_f32_slice(&wide);
        narrow
    }
}

/// Converts through registers of eight lanes, the last of which may be partly filled.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn by_eights<A: Element, B: Element, In: Element, Out: Element, const N: usize>(
    from: &[A; N],
    to: &mut [B; N],
    convert: impl Fn(In) -> Out,
) {
    use zerocopy::IntoBytes;

    for eight in 0..N.div_ceil(8) {
        let (mut register, lanes) = (In::new_zeroed(), eight * 8..N.min(eight * 8 + 8));
        let (from, to) = (from[lanes.clone()].as_bytes(), to[lanes].as_mut_bytes());
        register.as_mut_bytes()[..from.len()].copy_from_slice(from);
        to.copy_from_slice(&convert(register).as_bytes()[..to.len()]);
    }
}

/// A `bf16` is the high half of an `f32`. Taking a pair as one word, the even lanes go first and the odd
/// ones second, which needs no shuffles.
impl Lanes for bf16 {
    type Wide = f32;

    #[inline(always)]
    unsafe fn widen<const N: usize>(narrow: [Self; N], _: bool) -> [f32; N] {
        let mut wide = [f32::from_bits(u32::from(narrow[N - 1].to_bits()) << 16); N];
        for pair in 0..N / 2 {
            // SAFETY: the pair lies within the array.
            let bits = unsafe { narrow.as_ptr().cast::<u32>().add(pair).read_unaligned() };
            (wide[pair], wide[N / 2 + pair]) = (f32::from_bits(bits << 16), f32::from_bits(bits & 0xffff_0000));
        }
        wide
    }

    #[inline(always)]
    unsafe fn narrow<const N: usize>(wide: [f32; N], _: bool) -> [Self; N] {
        let mut narrow = [bf16::from_bits((round(wide[N - 1]) >> 16) as u16); N];
        for pair in 0..N / 2 {
            let bits = round(wide[pair]) >> 16 | round(wide[N / 2 + pair]) & 0xffff_0000;
            // SAFETY: the pair lies within the array.
            unsafe { narrow.as_mut_ptr().cast::<u32>().add(pair).write_unaligned(bits) };
        }
        narrow
    }
}

/// Rounds the high half to the nearest, ties to even. A NaN stays one: it comes from a `bf16` or from the
/// processor, so its low half is zero and nothing carries.
#[inline(always)]
fn round(value: f32) -> u32 {
    let bits = value.to_bits();
    bits.wrapping_add(0x7fff + (bits >> 16 & 1))
}

/// Converts whole arrays of a 16-bit float, so that partial results can travel unrounded.
pub(super) struct Widening {
    /// Each is unsafe in that the address must have as many elements as the slice.
    pub(super) widen: unsafe fn(*const u8, &mut [f32]),
    pub(super) narrow: unsafe fn(&[f32], *mut u8),
}

impl Widening {
    #[inline(always)]
    pub(super) fn of<T: 'static>() -> Option<&'static Self> {
        macro_rules! widening {
            ($type:ty) => {
                // Through a copy, since the narrow elements may be shared, or not aligned.
                (TypeId::of::<T>() == TypeId::of::<$type>()).then_some(&Self {
                    widen: |from, wide| {
                        let mut narrow = vec![<$type>::ZERO; wide.len()];
                        // SAFETY: the caller's promise.
                        unsafe { copy(from, narrow.as_mut_ptr().cast(), 2 * wide.len()) };
                        narrow.convert_to_f32_slice(wide);
                    },
                    narrow: |wide, to| {
                        let narrow = Vec::<$type>::from_f32_slice(wide);
                        // SAFETY: the caller's promise.
                        unsafe { copy(narrow.as_ptr().cast(), to, 2 * wide.len()) };
                    },
                })
            };
        }
        widening!(f16).or(widening!(bf16))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bf16_rounds_as_the_half_crate_does_and_keeps_nans() {
        for high in 0..=u32::from(u16::MAX) {
            assert_eq!(round(f32::from_bits(high << 16)) >> 16, high);
            let values = [1, 0x7fff, 0x8000, 0x8001, 0xffff].map(|low| f32::from_bits(high << 16 | low));
            for value in values.into_iter().filter(|value| !value.is_nan()) {
                assert_eq!((round(value) >> 16) as u16, bf16::from_f32(value).to_bits(), "{value}");
            }
        }
    }
}
