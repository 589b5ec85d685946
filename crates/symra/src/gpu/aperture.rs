//! Shows GPU memory to NICs, as far as the GPU's BAR1 aperture has room and the way there works.

use std::ffi::CStr;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::sync::{Arc, OnceLock};

use cudarc::driver::sys;
use nvml_wrapper::Nvml;

use super::driver::{ask, check};
use super::{Block, Copies};
use crate::Route;
use crate::error::Result;
use crate::transport::link::Span;
use crate::transport::verbs::{Budget, Method, Nics, PROOF_LEN, Share, shortage};
use crate::transport::{RegionKey, Registered};

/// The aperture is given out in these.
const PAGE: usize = 64 << 10;
const ROUTES: [Route; 2] = [Route::DmaBuf, Route::PeerMem];

pub(crate) struct Aperture {
    gpu: Arc<Copies>,
    budget: Arc<Budget>,
    /// For each route, whether a small transfer has worked.
    proofs: [OnceLock<Result<(), String>>; 2],
}

impl Aperture {
    pub(crate) fn new(gpu: Arc<Copies>, limit: Option<usize>) -> Self {
        let budget =
            Budget::new(limit.map_or(u64::MAX, |limit| limit as u64), "SYMRA_BAR1_LIMIT allows".into(), "raise it");
        Self { gpu, budget, proofs: Default::default() }
    }

    /// The error says why the memory must be staged.
    ///
    /// # Safety
    /// It is this GPU's, and stays allocated until its pins are cleared.
    pub(crate) unsafe fn show(&self, nics: &Arc<Nics>, memory: &Registered) -> Result<(Route, Share), String> {
        let len = whole_pages(memory, PAGE).len;
        let (share, mut refusals) = (self.budget.take(len)?, Vec::new());
        // Asked each time, since other processes take from it too.
        if let Some((used, total)) = self.usage().filter(|(used, total)| used + len as u64 > *total) {
            let source = format!("the BAR1 aperture of GPU {} offers", self.gpu.ordinal());
            return Err(shortage(used, total, &source, "enable Resizable BAR in the firmware"));
        }
        for (route, proof) in ROUTES.into_iter().zip(&self.proofs) {
            if proof.get().is_none() {
                let block = Block::new(self.gpu.clone(), PROOF_LEN).map_err(|error| error.to_string())?;
                proof.get_or_init(|| self.prove(nics, route, &block));
            }
            // SAFETY: the caller's promise.
            match proof.wait().clone().and_then(|()| unsafe { self.pin(nics, memory, route) }) {
                Ok(()) => return Ok((route, share)),
                Err(why) => refusals.push(format!("by {route}, {why}")),
            }
        }
        Err(format!(
            "{}: load nvidia-peermem or the open kernel modules, and check ACS and the IOMMU",
            refusals.join("; ")
        ))
    }

    /// The bytes of the aperture that are in use, and all of them. `None` without NVML.
    pub(crate) fn usage(&self) -> Option<(u64, u64)> {
        static NVML: OnceLock<Option<Nvml>> = OnceLock::new();
        let nvml = NVML.get_or_init(|| Nvml::builder().lib_path("libnvidia-ml.so.1".as_ref()).init().ok()).as_ref()?;
        let mut name = [0u8; 32];
        // SAFETY: the name has that much room.
        unsafe { sys::cuDeviceGetPCIBusId(name.as_mut_ptr().cast(), 32, self.gpu.ordinal() as i32) }.result().ok()?;
        let name = CStr::from_bytes_until_nul(&name).ok()?.to_str().ok()?;
        let bar1 = nvml.device_by_pci_bus_id(name).and_then(|device| device.bar1_memory_info()).ok()?;
        Some((bar1.used, bar1.total))
    }

    unsafe fn pin(&self, nics: &Arc<Nics>, memory: &Registered, route: Route) -> Result<(), String> {
        let method = self.gpu.device.with(|| method(memory, route)).map_err(|error| error.to_string())?;
        // SAFETY: the caller's promise.
        unsafe { nics.pin(memory, method) }
    }

    fn prove(&self, nics: &Arc<Nics>, route: Route, block: &Block) -> Result<(), String> {
        let memory = Registered::new(RegionKey(u64::MAX), block.bytes, true, None);
        let look = || {
            let mut bytes = vec![0; PROOF_LEN];
            // SAFETY: both have that many bytes.
            let copied = unsafe { self.gpu.device.copy(memory.start as _, bytes.as_mut_ptr().cast(), PROOF_LEN) };
            copied.map(|()| bytes).map_err(std::io::Error::other)
        };
        // SAFETY: the block is dropped after the pins.
        unsafe {
            self.pin(nics, &memory, route)
                .and_then(|()| nics.nearest().prove(&memory, look).map_err(|error| error.to_string()))
        }
    }
}

fn whole_pages(memory: &Registered, page: usize) -> Span {
    let start = memory.start / page * page;
    Span { start, len: (memory.start + memory.len()).next_multiple_of(page) - start }
}

fn method(memory: &Registered, route: Route) -> Result<Method> {
    // Has the program's synchronous copies be complete on return. Memory that lacks the attribute does without.
    let (on, synchronous) = (1u32, sys::CUpointer_attribute::CU_POINTER_ATTRIBUTE_SYNC_MEMOPS);
    // SAFETY: the value outlives the call.
    let _ = check(unsafe { sys::cuPointerSetAttribute((&raw const on).cast(), synchronous, memory.start as u64) }, "");
    if route == Route::PeerMem {
        return Ok(Method::PeerMem);
    }
    let (pages, kind) = (
        whole_pages(memory, rustix::param::page_size()),
        sys::CUmemRangeHandleType::CU_MEM_RANGE_HANDLE_TYPE_DMA_BUF_FD,
    );
    // SAFETY: fills in a descriptor, which becomes ours.
    unsafe {
        let export =
            |fd: *mut RawFd| sys::cuMemGetHandleForAddressRange(fd.cast(), pages.start as u64, pages.len, kind, 0);
        ask("make a dma-buf", export).map(|fd| Method::DmaBuf(Some(OwnedFd::from_raw_fd(fd))))
    }
}
