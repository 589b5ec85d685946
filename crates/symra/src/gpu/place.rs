//! Where a program's memory is, and which GPU it uses. A program that has not loaded CUDA is never made to.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cudarc::driver::sys::{self, CUpointer_attribute::*};

use super::Copies;
use super::driver::{ask, check, uuid_of};
use crate::error::{Error, Result};
use crate::transport::link::Span;
use crate::transport::mapped::Atomic;
use crate::transport::staging::Staging;

#[derive(Clone)]
pub(crate) enum Place {
    Host,
    /// Host memory that GPUs reach too.
    Pinned,
    Gpu(Arc<Copies>),
}

fn is_cuda_loaded() -> bool {
    static WAS_LOADED: AtomicBool = AtomicBool::new(false);
    // SAFETY: it only looks, and the handle keeps the library for good.
    let look = || unsafe {
        !libc::dlopen(c"libcuda.so.1".as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD).is_null()
            && sys::is_culib_present()
    };
    WAS_LOADED.load(Ordering::Relaxed) || (look() && (WAS_LOADED.store(true, Ordering::Relaxed), true).1)
}

/// An attribute of at most 64 bits. `None` if CUDA does not know the address.
pub(super) fn attribute(address: usize, which: sys::CUpointer_attribute) -> Option<u64> {
    let mut value = 0u64;
    // SAFETY: the value has room.
    unsafe { sys::cuPointerGetAttribute((&raw mut value).cast(), which, address as u64) }.result().ok().map(|()| value)
}

/// The GPU whose memory is at an address.
pub(super) fn gpu_at(address: usize) -> Option<usize> {
    let (mut kind, mut ordinal) = (0u32, 0i32);
    let mut asked = [CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL];
    let mut answers = [(&raw mut kind).cast(), (&raw mut ordinal).cast()];
    // SAFETY: each answer has its attribute's type. That of an unknown address is zero.
    unsafe { sys::cuPointerGetAttributes(2, asked.as_mut_ptr(), answers.as_mut_ptr(), address as u64) }
        .result()
        .ok()?;
    (kind == sys::CUmemorytype::CU_MEMORYTYPE_DEVICE as u32).then_some(ordinal as usize)
}

impl Place {
    pub(crate) fn of(bytes: Span) -> Result<Self> {
        let of_start = |which| attribute(bytes.start, which);
        // The processor can touch managed memory.
        if !is_cuda_loaded() || of_start(CU_POINTER_ATTRIBUTE_IS_MANAGED).is_none_or(|is_managed| is_managed != 0) {
            return Ok(Self::Host);
        } else if let Some(ordinal) = gpu_at(bytes.start) {
            return Copies::of(ordinal).map(Self::Gpu);
        }
        let range = of_start(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR).zip(of_start(CU_POINTER_ATTRIBUTE_RANGE_SIZE));
        let is_whole = range.is_some_and(|(start, len)| (bytes.start + bytes.len) as u64 <= start + len);
        let is_reached = of_start(CU_POINTER_ATTRIBUTE_DEVICE_POINTER) == Some(bytes.start as u64);
        Ok(if is_whole && is_reached { Self::Pinned } else { Self::Host })
    }

    /// Has the processor that owns a word work on it, and returns the word from before.
    ///
    /// # Safety
    /// It is of this place, has 4 or 8 bytes, and is aligned.
    pub(crate) unsafe fn apply(&self, word: Span, atomic: Atomic) -> Result<u64> {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Gpu(gpu) => gpu.apply(word, atomic),
                _ => Ok(crate::transport::mapped::atomic(word.start as _, word.len, atomic)),
            }
        }
    }

    pub(crate) fn staging(&self) -> Option<Arc<Staging>> {
        if let Self::Gpu(gpu) = self { Some(gpu.staging.clone()) } else { None }
    }

    /// # Safety
    /// One range is of this place, and the other is valid host memory.
    pub(crate) unsafe fn copy(&self, from: *const u8, to: *mut u8, len: usize) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Gpu(gpu) => return gpu.device.copy(from.cast(), to.cast(), len),
                _ => crate::transport::mapped::copy(from, to, len),
            }
        }
        Ok(())
    }
}

/// The GPU of this thread's CUDA context.
pub(crate) fn of_thread() -> Option<usize> {
    // SAFETY: fills in the device.
    let ask = || unsafe { ask("name this thread's GPU", |id| sys::cuCtxGetDevice(id)) }.ok();
    is_cuda_loaded().then(ask).flatten().map(|id| id as usize)
}

/// The GPU with this UUID, if this process has a context on it.
pub(crate) fn in_use_with(uuid: [u8; 16]) -> Option<usize> {
    // SAFETY: each call fills in the value that it is asked for.
    unsafe {
        let count = is_cuda_loaded().then(|| ask("count the GPUs", |count| sys::cuDeviceGetCount(count)).ok())??;
        let id = (0..count).find(|&id| uuid_of(id) == Ok(uuid))?;
        let is_active = ask("ask about a GPU", |active| sys::cuDevicePrimaryCtxGetState(id, &mut 0, active));
        (is_active == Ok(1)).then_some(id as usize)
    }
}

/// Zeroed memory on a GPU.
pub(crate) struct Block {
    pub(crate) bytes: Span,
    gpu: Arc<Copies>,
}

impl Block {
    pub(crate) fn new(gpu: Arc<Copies>, len: usize) -> Result<Self> {
        // Shorter ones share their pages with other allocations, which an importer would then map too.
        let whole = len
            .checked_next_multiple_of(gpu.device.granule)
            .ok_or(Error::Argument(format!("no GPU has {len} bytes")))?;
        let action = format!("allocate {} on GPU {}", crate::error::size(len as u64), gpu.ordinal());
        // SAFETY: fills in the address, of memory that nobody else has yet.
        unsafe {
            let start = gpu.device.with(|| ask(&action, |start| sys::cuMemAlloc_v2(start, whole)))?;
            let block = Self { bytes: Span { start: start as usize, len }, gpu };
            block.gpu.device.zero(start, whole).map(|()| block)
        }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: it is ours, and no longer used.
        let _ = self.gpu.device.with(|| check(unsafe { sys::cuMemFree_v2(self.bytes.start as u64) }, "free"));
    }
}
