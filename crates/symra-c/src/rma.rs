//! Puts, gets and atomics.

use std::ffi::c_int;

use symra::gpu::GpuSym;
use symra::{Context, Element, Error, Result, Signal, Slice, Stride, Word};

use crate::call::Call;
use crate::contexts::{check_target, on, target, unless_invalid};
use crate::handles::Handle;

pub const BLOCKING: bool = true;
pub const NBI: bool = false;

pub const SIGNAL_SET: c_int = 0;
pub const SIGNAL_ADD: c_int = 1;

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
    // SAFETY: the program's pointer, here and on the GPU.
    let buffer = || unsafe { call.buffer("source", source, nelems) };
    either(
        (call, ctx, pe),
        ("dest", Call::on_host, dest, nelems),
        |dest, pe| if BLOCKS { dest.put(pe, 0, buffer()) } else { dest.put_nbi(pe, 0, buffer()) },
        // SAFETY: as above.
        move |dest, pe| (call.not_null("source", source, nelems), unsafe { dest.put_raw(pe, 0, source, nelems) }).1,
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
    let buffer = || unsafe { call.buffer("dest", dest, nelems) };
    either(
        (call, ctx, pe),
        ("source", Call::readable, source, nelems),
        |source, pe| if BLOCKS { source.get(pe, 0, buffer()) } else { source.get_nbi(pe, 0, buffer()) },
        // SAFETY: as above.
        move |source, pe| (call.not_null("dest", dest, nelems), unsafe { source.get_raw(pe, 0, dest, nelems) }).1,
    )
}

#[inline(always)]
pub fn put_one<T: Element>(call: Call, ctx: Handle, dest: *mut T, value: T, pe: c_int) {
    either(
        (call, ctx, pe),
        ("dest", Call::on_host, dest, 1),
        |dest, pe| dest.put_one(pe, 0, value),
        move |dest, pe| dest.put(pe, 0, &[value]),
    )
}

#[inline(always)]
pub fn get_one<T: Element>(call: Call, ctx: Handle, source: *const T, pe: c_int) -> T {
    let on_gpu = |source: &GpuSym<T>, pe| {
        let mut element = [T::new_zeroed()];
        source.get(pe, 0, &mut element).map(|()| element[0])
    };
    either((call, ctx, pe), ("source", Call::readable, source, 1), |source, pe| source.get_one(pe, 0), on_gpu)
}

#[inline(always)]
pub fn load<T: Word>(call: Call, ctx: Handle, source: *const T, pe: c_int) -> T {
    either(
        (call, ctx, pe),
        ("source", Call::readable, source, 1),
        |word, pe| word.atomic_load(pe, 0),
        |word, pe| word.atomic_load(pe, 0),
    )
}

/// Runs an operation on the host's memory. Only what is not there is looked for on the GPU, so that costs nothing.
#[inline(always)]
pub fn either<T: Element, R>(
    (call, ctx, pe): (Call, Handle, c_int),
    (argument, find, start, len): (
        &str,
        impl FnOnce(Call, *const T, usize) -> Result<Slice<'static, T>>,
        *const T,
        usize,
    ),
    on_host: impl FnOnce(&Slice<T>, usize) -> Result<R>,
    on_gpu: impl FnOnce(&GpuSym<T>, usize) -> Result<R>,
) -> R {
    match find(call, start, len) {
        Ok(slice) => on(call, ctx, (argument, slice), pe, on_host),
        Err(error) => seldom(move || {
            let array = call.on_gpu(argument, start, len).unwrap_or_else(|| call.fail(argument, error));
            // It may be a signal for what was put to the host's memory.
            unless_invalid(call, ctx, Context::quiet);
            call.check(argument, on_gpu(&array, target(call, ctx, "pe", pe)))
        }),
    }
}

#[cold]
#[inline(never)]
pub fn seldom<R>(work: impl FnOnce() -> R) -> R {
    work()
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
    if call.on_gpu("dest", dest, nelems).is_some() || call.on_gpu("sig_addr", sig_addr, 1).is_some() {
        // SAFETY: the program's pointers.
        return seldom(move || unsafe {
            put::<T, BLOCKING>(call, ctx, dest, source, nelems, pe);
            match sig_op {
                SIGNAL_SET => atomic!(call, ctx, sig_addr, pe, atomic_store, value),
                SIGNAL_ADD => atomic!(call, ctx, sig_addr, pe, atomic_add, value),
                _ => unknown_update(call, sig_op),
            }
        });
    }
    let word = call.symmetric("sig_addr", sig_addr, 1);
    if !sig_addr.is_aligned() {
        call.fail("sig_addr", Error::Misaligned { address: sig_addr as usize, size: 8 });
    }
    let signal = match sig_op {
        SIGNAL_SET => Signal::set(&word, 0, value),
        SIGNAL_ADD => Signal::add(&word, 0, value),
        _ => unknown_update(call, sig_op),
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

fn unknown_update(call: Call, sig_op: c_int) -> ! {
    call.refuse("sig_op", format_args!("{sig_op} is neither SHMEM_SIGNAL_SET nor SHMEM_SIGNAL_ADD"))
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
    let (source, dest) =
        (call.check("source", call.readable(source.0, source.1)), unsafe { call.buffer("dest", dest.0, dest.1) });
    on(call, ctx, ("source", source), pe, |source, pe| source.get_strided(pe, 0, dest, shape))
}
