//! The symmetric heap. A request that cannot be met returns null on every PE.

use std::ptr::null_mut;

use symra::Error;

use crate::call::Call;

pub fn alloc(call: Call, size: usize, alignment: usize, zeroed: bool) -> *mut u8 {
    let world = &call.library().world;
    if size == 0 {
        return null_mut();
    }
    if !alignment.is_power_of_two() {
        call.refuse("alignment", format_args!("{alignment} is not a power of two"));
    }
    or_null(call, world.alloc_raw(size, alignment, zeroed))
}

pub unsafe fn realloc(call: Call, block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        return alloc(call, size, 1, false);
    }
    // SAFETY: C's blocks have no owner in Rust.
    unsafe {
        if size == 0 {
            free(call, block);
            return null_mut();
        }
        match call.library().world.realloc_raw(block, size) {
            Err(error @ Error::Argument(_)) => call.refuse("ptr", error),
            new => or_null(call, new),
        }
    }
}

pub unsafe fn free(call: Call, block: *mut u8) {
    if !block.is_null() && !crate::library::is_over() {
        // SAFETY: as above.
        call.check("ptr", unsafe { call.library().world.free_raw(block) });
    }
}

fn or_null(call: Call, block: symra::Result<*mut u8>) -> *mut u8 {
    // Few programs check for null, and the crash that follows would not say why.
    if let Err(error @ Error::OutOfMemory { .. }) = &block
        && call.library().world.my_pe() == 0
    {
        call.say(format_args!("returns NULL: {error}"));
        return null_mut();
    }
    call.or_decline(block).unwrap_or_default()
}
