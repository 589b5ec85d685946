//! The memory under a GPU heap: CUDA's virtual memory management, shared by file descriptor, with an
//! equal window of address space for each PE.

use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::sync::Arc;

use cudarc::driver::sys::{self, CUmemAllocationHandleType, CUresult};

use super::driver::{Device, ask, check};
use super::links::Links;
use super::status::Status;
use crate::collective::{Collective, Kind};
use crate::error::{Error, Result};
use crate::heap::{Backing, Limits};
use crate::job::Job;
use crate::transport::link::Span;

const BY_FILE: CUmemAllocationHandleType = CUmemAllocationHandleType::CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;

type Handle = sys::CUmemGenericAllocationHandle;

pub(super) fn export(handle: Handle) -> Result<OwnedFd> {
    // SAFETY: fills in a descriptor, which becomes ours.
    unsafe {
        let export = |fd: *mut RawFd| sys::cuMemExportToShareableHandle(fd.cast(), handle, BY_FILE, 0);
        ask("export GPU memory", export).map(|fd| OwnedFd::from_raw_fd(fd))
    }
}

pub(super) fn import(file: &OwnedFd) -> Result<Handle> {
    let fd = file.as_raw_fd() as usize as *mut _;
    // SAFETY: fills in the handle. The descriptor is passed in place of a pointer.
    unsafe { ask("import GPU memory", |handle| sys::cuMemImportFromShareableHandle(handle, fd, BY_FILE)) }
}

/// Maps an allocation and lets go of its handle: the mapping keeps the memory alive.
///
/// # Safety
/// The range is reserved and unused, and the handle is the caller's.
pub(super) unsafe fn map(handle: Handle, address: u64, len: usize) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe { (check(sys::cuMemMap(address, len, 0, handle, 0), "map GPU memory"), sys::cuMemRelease(handle)).0 }
}

/// Lets a GPU read and write what is mapped.
pub(super) fn allow(device: &Device, address: u64, len: usize, action: &str) -> Result<()> {
    let location = device.allocation_properties().location;
    let access = sys::CUmemAccessDesc { location, flags: sys::CUmemAccess_flags::CU_MEM_ACCESS_FLAGS_PROT_READWRITE };
    // SAFETY: the driver checks the range.
    check(unsafe { sys::cuMemSetAccess(address, len, &access, 1) }, action)
}

/// How this PE gets at the others' memory.
#[derive(Clone)]
pub(super) struct Reach {
    pub(super) is_linked: Vec<bool>,
    /// Every PE has them if any needs them.
    pub(super) links: Option<Arc<Links>>,
    /// A PE whose memory this GPU cannot map becomes linked.
    pub(super) is_trial: bool,
}

pub(super) struct DeviceMemory {
    device: Arc<Device>,
    me: usize,
    n_pes: usize,
    first: u64,
    window: usize,
    granule: usize,
    /// Whose window each mapping is in, and where.
    mapped: Vec<(usize, Range<usize>)>,
    /// Tells kernels how long the heap is.
    pub(super) status: Option<Arc<Status>>,
    pub(super) reach: Reach,
}

impl DeviceMemory {
    pub(super) fn reserve(device: Arc<Device>, job: &Job, window: usize, granule: usize, reach: Reach) -> Result<Self> {
        // SAFETY: fills in the address.
        let reserve = || unsafe {
            ask("reserve address space", |first| sys::cuMemAddressReserve(first, window * job.n_pes, granule, 0, 0))
        };
        let first = device.with(reserve)?;
        Ok(Self {
            device,
            me: job.me,
            n_pes: job.n_pes,
            first,
            window,
            granule,
            mapped: Vec::new(),
            status: None,
            reach,
        })
    }

    pub(super) fn address(&self, pe: usize, offset: usize) -> u64 {
        self.first + (pe * self.window + offset) as u64
    }

    fn map(&mut self, pe: usize, range: Range<usize>, handle: Handle) -> Result<()> {
        let (address, len) = (self.address(pe, range.start), range.len());
        // SAFETY: the range is reserved and unused, and the handle is ours.
        unsafe { map(handle, address, len) }?;
        self.mapped.push((pe, range));
        allow(&self.device, address, len, &format!("reach the GPU of PE {pe} from this one"))
    }

    fn unmap_from(&mut self, offset: usize) {
        let within =
            |address: usize| address.checked_sub(self.first as usize).filter(|at| at / self.window < self.n_pes);
        self.reach
            .links
            .iter()
            .for_each(|links| links.forget(|address| within(address).is_some_and(|at| at % self.window >= offset)));
        let unmapped: Vec<_> = self.mapped.extract_if(.., |(_, range)| range.start >= offset).collect();
        for (pe, range) in unmapped {
            // SAFETY: we mapped exactly this range.
            let _ = self
                .device
                .with(|| check(unsafe { sys::cuMemUnmap(self.address(pe, range.start), range.len()) }, "unmap"));
        }
    }
}

impl Backing for DeviceMemory {
    const ALLOC: Kind = Kind::GpuAlloc;
    const FREE: Kind = Kind::GpuFree;

    fn limits(&self) -> Limits {
        Limits {
            len: self.window,
            granule: self.granule,
            min_align: 256,
            max_align: self.granule,
            name: "of its GPU's memory",
        }
    }

    /// A region is committed whole, so doubling stops early.
    fn growth(len: usize) -> usize {
        len.min(64 << 20)
    }

    fn create(&mut self, region: Range<usize>) -> Result<Arc<OwnedFd>> {
        let device = self.device.clone();
        // SAFETY: each call fills in the value that it is asked for, and the descriptor becomes ours.
        device.with(|| unsafe {
            let mut handle = 0;
            let created = sys::cuMemCreate(&mut handle, region.len(), &device.allocation_properties(), 0);
            if created == CUresult::CUDA_ERROR_OUT_OF_MEMORY {
                let available = ask("tell its free memory", |free| sys::cuMemGetInfo_v2(free, &mut 0))? as u64;
                let limit = format!("on GPU {}", device.ordinal);
                return Err(Error::OutOfMemory { pe: self.me, requested: region.len() as u64, available, limit });
            }
            check(created, "allocate GPU memory")?;
            let file = export(handle).map(Arc::new);
            self.map(self.me, region, handle).and(file)
        })
    }

    fn map_peer(&mut self, pe: usize, region: Range<usize>, memory: OwnedFd) -> Result<()> {
        if self.reach.is_linked[pe] {
            return Ok(());
        }
        let mapped = self.device.clone().with(|| self.map(pe, region, import(&memory)?));
        self.reach.is_linked[pe] = mapped.is_err() && self.reach.is_trial;
        mapped.or_else(|error| if self.reach.is_trial { Ok(()) } else { Err(error) })
    }

    fn link(&mut self, collective: &mut Collective, region: Range<usize>) -> Result<()> {
        let Some(links) = &self.reach.links else { return Ok(()) };
        let bytes_of = |pe| Span { start: self.address(pe, region.start) as usize, len: region.len() };
        // SAFETY: it is forgotten before it is unmapped.
        let descriptors = collective.share(unsafe { links.export(bytes_of(self.me)) })?;
        let far = collective.group.pes.iter().zip(descriptors).filter(|(pe, _)| self.reach.is_linked[**pe]);
        far.for_each(|(&pe, descriptor)| links.add(pe, bytes_of(pe), descriptor));
        // Nobody's kernel may ask for it before all have it.
        collective.sync()
    }

    fn settle(&mut self, region: Range<usize>, keep: bool) {
        self.status.iter().for_each(|status| status.set_heap_len(if keep { region.end } else { region.start } as u64));
        if !keep {
            self.unmap_from(region.start);
        }
    }

    fn prepare(&mut self, block: Range<usize>, zero: bool) -> Result<()> {
        // SAFETY: the block is mapped, and no PE uses it yet.
        if zero { unsafe { self.device.zero(self.address(self.me, block.start), block.len()) } } else { Ok(()) }
    }

    /// Peers have it mapped, so it is kept for later blocks.
    fn discard(&mut self, _: Range<usize>) {}
}

impl Drop for DeviceMemory {
    fn drop(&mut self) {
        self.unmap_from(0);
        // SAFETY: we reserved exactly this range.
        let _ =
            self.device.with(|| check(unsafe { sys::cuMemAddressFree(self.first, self.window * self.n_pes) }, "free"));
    }
}
