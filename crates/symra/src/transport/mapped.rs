//! Operations on memory that is mapped here and that other processes use at the same time.
//!
//! No reference into such memory is ever made, except to an atomic. Its bytes are valid whatever
//! they hold, so a race can tear a transfer but nothing else. Each copy stands between compiler
//! barriers, so that it happens when it is called: it is not hoisted out of a loop, nor put off.

use std::arch::asm;
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

#[inline(always)]
fn compiler_barrier() {
    // SAFETY: no instruction; the compiler must assume that all shared memory was read and written.
    unsafe { asm!("", options(nostack, preserves_flags)) };
}

/// The C library copies up to so many bytes with vectors, and more with `rep movsb`.
const PIECE: usize = 2048;
/// Beyond this it goes back to vectors on AMD's processors.
const PIECES_UP_TO: usize = if cfg!(target_arch = "x86_64") { 1 << 20 } else { 0 };

/// AMD's `rep movsb` is 20 times slower where, within their pages, the destination lies just past the source.
#[inline(never)]
unsafe fn copy_long(from: *const u8, to: *mut u8, len: usize) {
    let is_awkward = (1..32).contains(&(to.addr().wrapping_sub(from.addr()) % 4096));
    // No other maker's processors have it.
    #[cfg(target_arch = "x86_64")]
    let is_awkward = is_awkward && is_x86_feature_detected!("sse4a");
    // SAFETY: the promise of `copy`.
    unsafe {
        if is_awkward && len <= PIECES_UP_TO && from.addr().abs_diff(to.addr()) >= len {
            (0..len).step_by(PIECE).for_each(|at| ptr::copy(from.add(at), to.add(at), PIECE.min(len - at)));
        } else {
            ptr::copy(from, to, len);
        }
    }
}

/// Copies bytes, as `memmove` does. An aligned word of up to 8 bytes is not torn.
///
/// # Safety
/// Both ranges are mapped.
#[inline(always)]
pub(crate) unsafe fn copy(from: *const u8, to: *mut u8, len: usize) {
    /// Moves `len` bytes, one to two `T`s long, as a first and a last `T`.
    #[inline(always)]
    unsafe fn ends<T>(from: *const u8, to: *mut u8, len: usize) {
        let last = len - size_of::<T>();
        // SAFETY: both `T`s lie within the `len` bytes.
        unsafe {
            let (head, tail) = (from.cast::<T>().read_unaligned(), from.add(last).cast::<T>().read_unaligned());
            to.cast::<T>().write_unaligned(head);
            // A word is stored once only: its owner may see it and overwrite it in between.
            if last != 0 {
                to.add(last).cast::<T>().write_unaligned(tail);
            }
        }
    }

    compiler_barrier();
    // SAFETY: the caller's promise.
    unsafe {
        match len {
            PIECE.. => copy_long(from, to, len),
            17.. => ptr::copy(from, to, len),
            8.. => ends::<u64>(from, to, len),
            4.. => ends::<u32>(from, to, len),
            2.. => ends::<u16>(from, to, len),
            1 => to.write(from.read()),
            0 => {}
        }
    }
    compiler_barrier();
}

/// The shape of a strided transfer, in bytes: `count` blocks of `block`, a stride apart on each side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strides {
    pub(crate) from: isize,
    pub(crate) to: isize,
    pub(crate) block: usize,
    pub(crate) count: usize,
}

/// Copies blocks that lie a stride apart.
///
/// # Safety
/// Every block is mapped on both sides.
#[inline(always)]
pub(crate) unsafe fn copy_strided(from: *const u8, to: *mut u8, strides: Strides) {
    #[inline(always)]
    unsafe fn blocks(from: *const u8, to: *mut u8, strides: Strides, block: usize) {
        for index in 0..strides.count as isize {
            // SAFETY: the caller's promise.
            unsafe { ptr::copy(from.offset(index * strides.from), to.offset(index * strides.to), block) };
        }
    }

    compiler_barrier();
    // SAFETY: the caller's promise. A constant length turns each copy into one move.
    unsafe {
        match strides.block {
            0 => {}
            block if strides.from == block as isize && strides.to == block as isize => {
                ptr::copy(from, to, block * strides.count)
            }
            1 => blocks(from, to, strides, 1),
            2 => blocks(from, to, strides, 2),
            4 => blocks(from, to, strides, 4),
            8 => blocks(from, to, strides, 8),
            16 => blocks(from, to, strides, 16),
            block => blocks(from, to, strides, block),
        }
    }
    compiler_barrier();
}

/// What an atomic operation does to a word. Operands are the word's bits, in the low end.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Atomic {
    Load,
    Store(u64),
    Swap(u64),
    CompareSwap { expected: u64, new: u64 },
    Add(u64),
    And(u64),
    Or(u64),
    Xor(u64),
}

impl Atomic {
    /// The operator, the operand and the expected word, as frames and kernels have them.
    pub(crate) fn to_words(self) -> [u64; 3] {
        match self {
            Self::Load => [0, 0, 0],
            Self::Store(value) => [1, value, 0],
            Self::Swap(value) => [2, value, 0],
            Self::CompareSwap { expected, new } => [3, new, expected],
            Self::Add(value) => [4, value, 0],
            Self::And(value) => [5, value, 0],
            Self::Or(value) => [6, value, 0],
            Self::Xor(value) => [7, value, 0],
        }
    }

    pub(crate) fn from_words([operator, value, expected]: [u64; 3]) -> Option<Self> {
        let swap = Self::CompareSwap { expected, new: value };
        let all = [
            Self::Load,
            Self::Store(value),
            Self::Swap(value),
            swap,
            Self::Add(value),
            Self::And(value),
            Self::Or(value),
            Self::Xor(value),
        ];
        all.get(operator as usize).copied()
    }
}

/// Applies an operation and returns the bits from before it (zero for a store).
///
/// Each releases this thread's earlier puts and acquires those of the word's last writer, which is
/// what makes a signal arrive after its data.
///
/// # Safety
/// `word` is mapped, and aligned to `size`, which is 1, 2, 4 or 8.
#[inline(always)]
pub(crate) unsafe fn atomic(word: *mut u8, size: usize, operation: Atomic) -> u64 {
    macro_rules! apply {
        ($atomic:ty) => {{
            // SAFETY: the caller's promise.
            let word = unsafe { <$atomic>::from_ptr(word.cast()) };
            u64::from(match operation {
                Atomic::Load => word.load(Acquire),
                Atomic::Store(value) => {
                    word.store(value as _, Release);
                    0
                }
                Atomic::Swap(value) => word.swap(value as _, AcqRel),
                Atomic::CompareSwap { expected, new } => {
                    word.compare_exchange(expected as _, new as _, AcqRel, Acquire).unwrap_or_else(|found| found)
                }
                Atomic::Add(value) => word.fetch_add(value as _, AcqRel),
                Atomic::And(value) => word.fetch_and(value as _, AcqRel),
                Atomic::Or(value) => word.fetch_or(value as _, AcqRel),
                Atomic::Xor(value) => word.fetch_xor(value as _, AcqRel),
            })
        }};
    }
    match size {
        1 => apply!(AtomicU8),
        2 => apply!(AtomicU16),
        4 => apply!(AtomicU32),
        _ => apply!(AtomicU64),
    }
}
