//! Symmetric memory on CUDA GPUs, and the handles with which kernels use it through `symra.cuh`.
//!
//! symra works in each GPU's primary context, as the CUDA runtime does, so kernels are launched in any
//! way that the program likes. A kernel takes a handle by value. Whatever a kernel uses must live until
//! the kernel has ended.
//!
//! ```no_run
//! # fn main() -> symra::Result<()> {
//! let world = symra::init()?;
//! let gpu = world.open_gpu(world.my_pe() % symra::gpu::count()?)?;
//! let array = gpu.alloc::<f32>(1024)?;
//! let all = gpu.team(&world)?;
//! let arguments = (gpu.handle(), all.handle(), array.device_ptr());
//! // Launch a kernel that takes (symra::World, symra::Team, float*).
//! gpu.synchronize()?;
//! # Ok(()) }
//! ```

mod aperture;
mod array;
mod collectives;
mod copies;
mod driver;
mod errands;
mod gate;
mod links;
mod memory;
mod module;
mod open;
mod place;
mod proxy;
mod queue;
mod sharing;
mod status;
mod stream;
mod team;
mod watch;

use std::sync::{Arc, Mutex};

pub(crate) use aperture::Aperture;
pub use array::{GpuSlice, GpuSym};
pub(crate) use collectives::MOST_BLOCKS;
pub use collectives::StreamTeam;
pub(crate) use copies::Copies;
pub use driver::count;
pub(crate) use gate::Gate;
pub(crate) use place::{Block, Place, in_use_with, of_thread};
pub(crate) use queue::{Bases, Queue, SHORT};
pub(crate) use sharing::{Around, Mapped};
pub use stream::Stream;
pub use team::{GpuTeam, TeamHandle};

use crate::endpoint::SharedFile;
use crate::error::{Error, Result, require};
use crate::heap::Heap;
use crate::memory::Ranges;
use crate::recovery::Lineage;
use crate::transport::link::Span;
use crate::{Element, Team};
use driver::{Device, Pinned};
use memory::DeviceMemory;
use module::Module;
use proxy::Proxy;
use status::Status;

/// This PE's GPU, with a symmetric heap that every other PE's GPU has mapped, or reaches over a link.
pub struct Gpu {
    teams: Arc<Lineage>,
    /// Dropped before the heap, which its proxy may still use.
    shared: Arc<Shared>,
    heap: Arc<Heap<DeviceMemory>>,
}

/// What a GPU's teams and arrays keep alive.
struct Shared {
    /// With its ring.
    _proxy: Option<(Proxy, Pinned)>,
    _watch: watch::Watch,
    /// The memory from which each PE takes its seats in teams, and what is free of this PE's.
    seats: DeviceMemory,
    free_seats: Mutex<Ranges>,
    _seats_region: SharedFile,
    world: WorldHandle,
    kernels: Module<5>,
    errands: Arc<errands::Errands>,
    /// Loaded for the first team that needs them.
    collectives: Mutex<Option<Arc<collectives::Kernels>>>,
    blocks: usize,
    /// Whether the GPU has an SM for each of those blocks, of all PEs that share it.
    has_whole_sms: bool,
    granule: usize,
    status: Arc<Status>,
    device: Arc<Device>,
}

/// A kernel's `symra::World`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WorldHandle {
    first_window: u64,
    window_len: u64,
    heap_len: u64,
    status: u64,
    my_pe: i32,
    n_pes: i32,
    /// All mapped PEs use one GPU, so flags need not be ordered beyond it.
    one_device: u64,
    links: u64,
}

impl Shared {
    /// Where bytes at an address of this PE lie in the heap, if they do.
    fn heap_offset(&self, address: u64, len: usize) -> Option<u64> {
        let offset = address.wrapping_sub(self.heap_address(self.world.my_pe as usize, 0));
        offset.checked_add(len as u64).filter(|&end| end <= self.status.heap_len()).map(|_| offset)
    }

    fn symmetric_offset(&self, Span { start, len }: Span) -> Result<u64> {
        let refusal =
            || Error::NotSymmetric { address: start, bytes: len, why: "they are outside the GPU heap".into() };
        self.heap_offset(start as u64, len).ok_or_else(refusal)
    }

    /// Both ends must be this GPU's, since a kernel that touched anything else would end every PE under MPS.
    fn check_local(&self, Span { start, len }: Span) -> Result<()> {
        if len == 0 || self.heap_offset(start as u64, len).is_some() {
            return Ok(());
        }
        let (gpu, ends) = (self.device.ordinal, [start, start.saturating_add(len - 1)].map(place::gpu_at));
        let other = ends.into_iter().find(|&found| found != Some(gpu));
        other.map_or(Ok(()), |found| Err(Error::WrongDevice { address: start, bytes: len, gpu, found }))
    }

    fn heap_address(&self, pe: usize, offset: u64) -> u64 {
        self.world.first_window + pe as u64 * self.world.window_len + offset
    }

    fn is_linked(&self, pe: usize) -> Result<bool> {
        let is_linked = &self.seats.reach.is_linked;
        let found = is_linked.get(pe).ok_or(Error::NoSuchPe { pe, n_pes: is_linked.len() })?;
        if self.status.excludes(pe) { Err(Error::Excluded { pe }) } else { Ok(*found) }
    }
}

impl Gpu {
    /// Allocates `len` zeroed elements on every PE's GPU. Collective, as [`World::alloc`](crate::World::alloc) is.
    pub fn alloc<T: Element>(&self, len: usize) -> Result<GpuSym<T>> {
        let offset =
            self.heap.alloc(&self.teams.latest().group, len.saturating_mul(size_of::<T>()), align_of::<T>(), true)?;
        Ok(GpuSym::new(self.heap.clone(), self.shared.clone(), offset, len))
    }

    /// Frees an array as soon as every PE has called this. Collective, as [`World::free`](crate::World::free) is.
    pub fn free<T: Element>(&self, array: GpuSym<T>) -> Result<()> {
        array
            .block
            .ok_or(Error::Argument("the array is a part of another".into()))?
            .free(&self.heap, &self.teams.latest().group)
    }

    /// Makes the state with which kernels sync on a team. Collective over that team.
    ///
    /// One thread, warp or block of each PE uses it at a time. Each further call makes a sync slot of its
    /// own, for another block or stream.
    pub fn team(&self, team: &Team) -> Result<GpuTeam> {
        require!(Arc::ptr_eq(team.group.job(), &self.heap.job), "the team belongs to another world");
        GpuTeam::new(self.shared.clone(), &team.group)
    }

    /// The argument for a kernel's `symra::World`. It also covers arrays that are allocated later.
    pub fn handle(&self) -> WorldHandle {
        WorldHandle { heap_len: self.shared.status.heap_len(), ..self.shared.world }
    }

    /// Whether kernels here can load from and store to a PE's heap. Otherwise a thread of the host acts for them.
    pub fn is_mapped(&self, pe: usize) -> bool {
        self.shared.is_linked(pe) == Ok(false)
    }

    /// The CUDA device number.
    pub fn ordinal(&self) -> usize {
        self.shared.device.ordinal
    }

    /// Returns, once, the first error that a kernel of this PE has met since the last call.
    pub fn check(&self) -> Result<()> {
        self.shared.status.take_fault()
    }

    /// Waits for all of this process's work on the GPU, then [checks](Self::check) it.
    pub fn synchronize(&self) -> Result<()> {
        self.wait_until_idle().and_then(|()| self.check())
    }

    /// The same wait, which leaves a kernel's error for a later check.
    #[doc(hidden)]
    pub fn wait_until_idle(&self) -> Result<()> {
        let _span = crate::trace::span("GPU synchronize");
        self.shared.device.synchronize()
    }
}
