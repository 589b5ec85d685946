//! Routines that only answer a question.

use std::ffi::{c_char, c_int};
use std::sync::atomic::Ordering;

use crate::call::Call;
use crate::handles::Handle;
use crate::{library, teams};

#[inline]
pub fn identity(call: Call) -> (c_int, c_int) {
    *library::IDENTITY.get().unwrap_or_else(|| library::missing(call))
}

pub unsafe fn initialized(call: Call, initialized: *mut c_int) {
    // SAFETY: the program's pointer.
    unsafe { call.output("initialized", initialized) }.set(library::current().is_some().into());
}

pub unsafe fn thread(call: Call, provided: *mut c_int) {
    // SAFETY: the program's pointer.
    unsafe { call.output("provided", provided) }.set(library::THREAD_LEVEL.load(Ordering::Relaxed));
}

pub unsafe fn version(call: Call, major: *mut c_int, minor: *mut c_int) {
    // SAFETY: the program's pointers.
    let (major, minor) = unsafe { (call.output("major", major), call.output("minor", minor)) };
    major.set(1);
    minor.set(6);
}

pub unsafe fn name(call: Call, name: *mut c_char) {
    // SAFETY: the program's pointer, to `SHMEM_MAX_NAME_LEN` bytes.
    unsafe { call.output("name", name.cast()) }.set(*b"symra\0");
}

pub fn pe_accessible(call: Call, pe: c_int) -> c_int {
    let world = &call.library().world;
    (pe as usize == world.my_pe() || world.shares_globals_with(pe as usize)).into()
}

pub fn addr_accessible(call: Call, address: *const u8, pe: c_int) -> c_int {
    // SAFETY: nothing is read or written.
    let slice = unsafe { call.library().world.readable_slice_at(address, 0) };
    let is_on_gpu = || (pe as usize) < call.library().world.n_pes() && call.on_gpu("addr", address, 0).is_some();
    (slice.is_ok_and(|slice| slice.is_reachable_on(pe as usize)) || is_on_gpu()).into()
}

#[inline]
pub fn pointer(call: Call, team: Handle, address: *const u8, pe: c_int) -> *mut u8 {
    let pe = teams::find(call, "team", team).and_then(|team| team.world_pes().get(pe as usize));
    // SAFETY: nothing is read or written.
    let slice = unsafe { call.library().world.readable_slice_at(address, 0) };
    let on_gpu = |pe| Some(call.on_gpu("dest", address, 0)?.device_ptr_on(pe)? as _);
    pe.and_then(|&pe| slice.map_or_else(|_| on_gpu(pe), |slice| slice.as_ptr_on(pe))).unwrap_or_default()
}
