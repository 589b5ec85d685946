//! Puts, gets and atomics.

use std::ffi::c_int;

use symra::{Element, Error, Result, Signal, Slice, Stride, Word};

use crate::call::Call;
use crate::contexts::{check_target, on};
use crate::handles::Handle;

pub const BLOCKING: bool = true;
pub const NBI: bool = false;

const SIGNAL_SET: c_int = 0;
const SIGNAL_ADD: c_int = 1;

#[inline(always)]
pub unsafe fn put<T: Element, const BLOCKS: bool>(
    call: Call,
    ctx: Handle,
    dest: *mut T,
    source: *const T,
    nelems: usize,
    pe: c_int,
) {
    if nelems == 0 {
        return check_target(call, ctx, "pe", pe);
    }
    // SAFETY: the program's pointer.
    let (dest, source) = (call.symmetric("dest", dest, nelems), unsafe { call.buffer("source", source, nelems) });
    on(
        call,
        ctx,
        ("dest", dest),
        pe,
        |dest, pe| if BLOCKS { dest.put(pe, 0, source) } else { dest.put_nbi(pe, 0, source) },
    )
}

#[inline(always)]
pub unsafe fn get<T: Element, const BLOCKS: bool>(
    call: Call,
    ctx: Handle,
    dest: *mut T,
    source: *const T,
    nelems: usize,
    pe: c_int,
) {
    if nelems == 0 {
        return check_target(call, ctx, "pe", pe);
    }
    // SAFETY: the program's pointer.
    let (source, dest) = (call.readable("source", source, nelems), unsafe { call.buffer("dest", dest, nelems) });
    on(
        call,
        ctx,
        ("source", source),
        pe,
        |source, pe| if BLOCKS { source.get(pe, 0, dest) } else { source.get_nbi(pe, 0, dest) },
    )
}

#[inline(always)]
pub fn put_one<T: Element>(call: Call, ctx: Handle, dest: *mut T, value: T, pe: c_int) {
    word(call, ctx, "dest", dest, pe, |dest, pe| dest.put_one(pe, 0, value))
}

#[inline(always)]
pub fn get_one<T: Element>(call: Call, ctx: Handle, source: *const T, pe: c_int) -> T {
    on(call, ctx, ("source", call.readable("source", source, 1)), pe, |source, pe| source.get_one(pe, 0))
}

#[inline(always)]
pub fn load<T: Word>(call: Call, ctx: Handle, source: *const T, pe: c_int) -> T {
    on(call, ctx, ("source", call.readable("source", source, 1)), pe, |source, pe| source.atomic_load(pe, 0))
}

/// Any operation that changes one element.
#[inline(always)]
pub fn word<T: Element, R>(
    call: Call,
    ctx: Handle,
    argument: &str,
    word: *mut T,
    pe: c_int,
    operation: impl FnOnce(&Slice<T>, usize) -> Result<R>,
) -> R {
    on(call, ctx, (argument, call.symmetric(argument, word, 1)), pe, operation)
}

#[inline]
pub unsafe fn put_signal<T: Element, const BLOCKS: bool>(
    call: Call,
    ctx: Handle,
    dest: *mut T,
    source: *const T,
    nelems: usize,
    (sig_addr, value, sig_op): (*mut u64, u64, c_int),
    pe: c_int,
) {
    let word = call.symmetric("sig_addr", sig_addr, 1);
    if !sig_addr.is_aligned() {
        call.fail("sig_addr", Error::Misaligned { address: sig_addr as usize, size: 8 });
    }
    let signal = match sig_op {
        SIGNAL_SET => Signal::set(&word, 0, value),
        SIGNAL_ADD => Signal::add(&word, 0, value),
        _ => call.refuse("sig_op", format_args!("{sig_op} is neither SHMEM_SIGNAL_SET nor SHMEM_SIGNAL_ADD")),
    };
    // With no elements, the addresses of the data may be anything.
    let dest = call.symmetric("dest", if nelems == 0 { sig_addr.cast() } else { dest }, nelems);
    // SAFETY: the program's pointer.
    let source = unsafe { call.buffer("source", source, nelems) };
    on(call, ctx, ("dest", dest), pe, |dest, pe| match BLOCKS {
        true => dest.put_signal(pe, 0, source, signal),
        false => dest.put_signal_nbi(pe, 0, source, signal),
    })
}

/// The lowest address and the length of the elements that blocks a stride apart span.
fn span<T>(shape: &Stride, first: *const T, stride: isize) -> (*const T, usize) {
    let len = shape.span(stride);
    (if stride < 0 && !first.is_null() { first.wrapping_sub(len - shape.block) } else { first }, len)
}

pub unsafe fn put_strided<T: Element>(
    call: Call,
    ctx: Handle,
    (dest, remote): (*mut T, isize),
    (source, local): (*const T, isize),
    block: usize,
    count: usize,
    pe: c_int,
) {
    if block == 0 || count == 0 {
        return check_target(call, ctx, "pe", pe);
    }
    let shape = Stride { remote, local, block, count };
    let (dest, source) = (span(&shape, dest, remote), span(&shape, source, local));
    // SAFETY: the program's pointer.
    let (dest, source) = (call.symmetric("dest", dest.0, dest.1), unsafe { call.buffer("source", source.0, source.1) });
    on(call, ctx, ("dest", dest), pe, |dest, pe| dest.put_strided(pe, 0, source, shape))
}

pub unsafe fn get_strided<T: Element>(
    call: Call,
    ctx: Handle,
    (dest, local): (*mut T, isize),
    (source, remote): (*const T, isize),
    block: usize,
    count: usize,
    pe: c_int,
) {
    if block == 0 || count == 0 {
        return check_target(call, ctx, "pe", pe);
    }
    let shape = Stride { remote, local, block, count };
    let (dest, source) = (span(&shape, dest, local), span(&shape, source, remote));
    // SAFETY: the program's pointer.
    let (source, dest) = (call.readable("source", source.0, source.1), unsafe { call.buffer("dest", dest.0, dest.1) });
    on(call, ctx, ("source", source), pe, |source, pe| source.get_strided(pe, 0, dest, shape))
}
