//! Lets another process of this host map GPU memory that the program has allocated.
//!
//! Memory from `cudaMalloc` has a handle. That from virtual memory management is a row of chunks, each with a file.

use std::os::fd::OwnedFd;
use std::sync::Arc;

use cudarc::driver::sys::{self, CUpointer_attribute::*};

use super::Copies;
use super::driver::{ask, check};
use super::place::attribute;
use crate::error::{Error, Result, require};
use crate::transport::link::Span;

type Handle = [[u8; 32]; 2];

/// The allocations that hold a region.
pub(crate) struct Around {
    pub(crate) bytes: Span,
    pub(crate) is_shareable: bool,
    pub(crate) handle: Option<Handle>,
    /// Of the allocation with that handle. CUDA never gives it to another, and its top bit is set.
    pub(crate) name: Option<u64>,
    chunks: Vec<Span>,
    gpu: Arc<Copies>,
}

impl Around {
    pub(crate) fn find(gpu: Arc<Copies>, region: Span) -> Result<Self> {
        let (mut chunks, mut end) = (Vec::new(), region.start);
        // SAFETY: each call fills in the values that it is asked for.
        let handle = gpu.device.with(|| unsafe {
            while end < region.start + region.len {
                let (mut start, mut len) = (0, 0);
                let is_there = sys::cuMemGetAddressRange_v2(&mut start, &mut len, end as u64).result().is_ok();
                let is_here = attribute(end, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL) == Some(gpu.ordinal() as u64);
                require!(
                    is_there && is_here,
                    "of the {} bytes at {:#x}, only {} are allocated on GPU {}",
                    region.len,
                    region.start,
                    end - region.start,
                    gpu.ordinal()
                );
                chunks.push(Span { start: start as usize, len });
                end = start as usize + len;
            }
            let has_handle = chunks.len() == 1
                && attribute(region.start, CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE) == Some(1);
            let get = || ask("share GPU memory", |handle| sys::cuIpcGetMemHandle(handle, chunks[0].start as u64)).ok();
            Ok(has_handle.then(get).flatten().map(|handle| zerocopy::transmute!(handle.reserved)))
        })?;
        let name = handle.and(attribute(region.start, CU_POINTER_ATTRIBUTE_BUFFER_ID)).map(|id| id | 1 << 63);
        let bytes = Span { start: chunks[0].start, len: end - chunks[0].start };
        let around = Self { bytes, is_shareable: false, handle, name, chunks, gpu };
        Ok(Self { is_shareable: around.handle.is_some() || around.file(0).is_ok(), ..around })
    }

    pub(crate) fn uuid(&self) -> [u8; 16] {
        self.gpu.device.uuid
    }

    /// A chunk, and its length.
    pub(crate) fn file(&self, index: usize) -> Result<(OwnedFd, usize)> {
        let chunk = self.chunks.get(index).ok_or(Error::Argument(format!("the region has no chunk {index}")))?;
        // SAFETY: fills in the handle, which is released again.
        self.gpu.device.with(|| unsafe {
            let handle = ask("share GPU memory", |handle| sys::cuMemRetainAllocationHandle(handle, chunk.start as _))?;
            let file = super::memory::export(handle);
            sys::cuMemRelease(handle);
            file.map(|file| (file, chunk.len))
        })
    }
}

/// Another process's GPU memory in this one.
pub(crate) struct Mapped {
    bytes: Span,
    /// `None` if it came by a handle.
    chunks: Option<Vec<Span>>,
    gpu: Arc<Copies>,
}

impl Mapped {
    pub(crate) fn new(
        gpu: Arc<Copies>,
        len: usize,
        handle: Option<Handle>,
        file: impl Fn(usize) -> Result<(OwnedFd, usize)>,
    ) -> Result<Self> {
        let (device, with_peers) = (gpu.device.clone(), sys::CUipcMem_flags::CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS as u32);
        // SAFETY: each call fills in the value that it is asked for, and chunks are mapped within the reserved range.
        device.with(|| unsafe {
            let start = match handle.map(|handle| sys::CUipcMemHandle { reserved: zerocopy::transmute!(handle) }) {
                Some(handle) => ask("map GPU memory", |start| sys::cuIpcOpenMemHandle_v2(start, handle, with_peers))?,
                None => {
                    ask("reserve address space", |start| sys::cuMemAddressReserve(start, len, device.granule, 0, 0))?
                }
            };
            let mut mapped =
                Self { bytes: Span { start: start as usize, len }, chunks: handle.is_none().then(Vec::new), gpu };
            let mut rest = mapped.bytes;
            while let Some(chunks) = mapped.chunks.as_mut().filter(|_| rest.len > 0) {
                let (file, len) = file(chunks.len())?;
                let chunk = rest.take(len);
                super::memory::map(super::memory::import(&file)?, chunk.start as u64, chunk.len)?;
                chunks.push(chunk);
            }
            if handle.is_none() {
                super::memory::allow(&device, start, len, "reach the exporter's GPU from this one")?;
            }
            Ok(mapped)
        })
    }

    pub(crate) fn start(&self) -> usize {
        self.bytes.start
    }
}

impl Drop for Mapped {
    fn drop(&mut self) {
        // SAFETY: exactly this was mapped, and no copy uses it.
        let _ = self.gpu.device.with(|| unsafe {
            let Some(chunks) = &self.chunks else {
                return check(sys::cuIpcCloseMemHandle(self.bytes.start as u64), "unmap");
            };
            chunks.iter().for_each(|chunk| _ = sys::cuMemUnmap(chunk.start as u64, chunk.len));
            check(sys::cuMemAddressFree(self.bytes.start as u64, self.bytes.len), "unmap")
        });
    }
}
