//! Copies scattered pieces that are together too many for the cache.
//!
//! The processor foresees nothing across pages, so each piece is asked for while the one before it is copied.
//! Stores go past the cache, which spares reading what they overwrite.

use super::link::Span;
use super::mapped::copy;

const LINE: usize = 64;
const AHEAD: usize = 4096;

/// Copies the first of each pair to the second.
///
/// # Safety
/// Both are mapped.
pub(crate) unsafe fn stream(copies: &[(Span, usize)]) {
    for (index, &(mut from, mut to)) in copies.iter().enumerate() {
        let next = copies.get(index + 1).map_or(from.start, |(next, _)| next.start);
        // Looking a page up takes longer still.
        copies.get(index + 2).inspect(|(from, _)| prefetch::<true>(from.start));
        // SAFETY: the caller's promise.
        unsafe {
            if from.start.abs_diff(to) >= from.len {
                let head = from.take(to.wrapping_neg() % LINE);
                copy(head.start as _, to as _, head.len);
                to += head.len;
                let mut ahead = next;
                while from.len >= LINE {
                    prefetch::<false>(if from.len > AHEAD { from.start + AHEAD } else { (ahead, ahead += LINE).0 });
                    line(from.take(LINE).start, to);
                    to += LINE;
                }
            }
            copy(from.start as _, to as _, from.len);
        }
    }
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has it. Nothing else orders such stores.
    unsafe {
        std::arch::x86_64::_mm_sfence();
    }
}

#[inline(always)]
fn prefetch<const KEEP: bool>(_address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it takes any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_NTA, _MM_HINT_T0, _mm_prefetch};
        if KEEP { _mm_prefetch(_address as _, _MM_HINT_T0) } else { _mm_prefetch(_address as _, _MM_HINT_NTA) }
    }
}

#[inline(always)]
unsafe fn line(from: usize, to: usize) {
    // SAFETY: the caller's promise, and `to` is aligned.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        for at in (0..LINE).step_by(16) {
            std::arch::x86_64::_mm_stream_si128((to + at) as _, std::arch::x86_64::_mm_loadu_si128((from + at) as _));
        }
        #[cfg(not(target_arch = "x86_64"))]
        copy(from as _, to as _, LINE);
    }
}
