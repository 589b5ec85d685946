//! Holds a batch back behind a CUDA event.

use std::sync::Arc;

use cudarc::driver::sys::{self, CUresult};

use super::driver::{Device, ask, check, new_event};
use crate::error::Result;

/// The work that a program's event has recorded, whatever becomes of that event.
pub(crate) struct Gate {
    event: usize,
    device: Arc<Device>,
}

impl Gate {
    /// `None` if the work is done.
    ///
    /// # Safety
    /// It is an event.
    pub(crate) unsafe fn new(event: usize, gpu: Option<usize>) -> Result<Option<Self>> {
        let device = Arc::new(Device::open(gpu.or_else(super::of_thread).unwrap_or(0))?);
        // SAFETY: the caller's promise. A stream that is destroyed finishes its work first.
        device.with(|| unsafe {
            if has_happened(event)? {
                return Ok(None);
            }
            let gate = Self { event: new_event()? as usize, device: device.clone() };
            let flags = sys::CUstream_flags::CU_STREAM_NON_BLOCKING as u32;
            let stream = ask("make a stream", |stream| sys::cuStreamCreate(stream, flags))?;
            let waits = check(sys::cuStreamWaitEvent(stream, event as _, 0), "wait for the event");
            let recorded =
                waits.and_then(|()| check(sys::cuEventRecord(gate.event as _, stream), "wait for the event"));
            sys::cuStreamDestroy_v2(stream);
            recorded.map(|()| Some(gate))
        })
    }

    pub(crate) fn is_open(&self) -> Result<bool> {
        // SAFETY: the event is ours.
        self.device.with(|| unsafe { has_happened(self.event) })
    }
}

unsafe fn has_happened(event: usize) -> Result<bool> {
    // SAFETY: the caller's promise.
    match unsafe { sys::cuEventQuery(event as _) } {
        CUresult::CUDA_ERROR_NOT_READY => Ok(false),
        code => check(code, "wait for the event").map(|()| true),
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        // SAFETY: the event is ours.
        let _ = self.device.with(|| Ok(unsafe { sys::cuEventDestroy_v2(self.event as _) }));
    }
}
