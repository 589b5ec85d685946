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
mod copies;
mod driver;
mod gate;
mod memory;
mod place;
mod queue;
mod sharing;
mod status;
mod team;

use std::sync::{Arc, Mutex};

pub(crate) use aperture::Aperture;
pub use array::GpuSym;
pub(crate) use copies::Copies;
pub use driver::count;
pub(crate) use gate::Gate;
pub(crate) use place::{Block, Place, in_use_with, of_thread};
pub(crate) use queue::{Bases, Queue, SHORT};
pub(crate) use sharing::{Around, Mapped};
pub use team::{GpuTeam, TeamHandle};

use crate::collective::{Call, Kind};
use crate::endpoint::SharedFile;
use crate::error::{Error, Result, require};
use crate::heap::{Backing, Heap, add_region};
use crate::memory::{GRANULE, Ranges};
use crate::{Element, Team, World};
use driver::Device;
use memory::DeviceMemory;
use status::Status;

/// This PE's GPU, with a symmetric heap that every other PE's GPU has mapped.
pub struct Gpu {
    world: Arc<Team>,
    heap: Arc<Heap<DeviceMemory>>,
    shared: Arc<Shared>,
    handle: WorldHandle,
}

/// What a GPU's teams and arrays keep alive.
struct Shared {
    /// The memory from which each PE takes its seats in teams, and what is free of this PE's.
    seats: DeviceMemory,
    free_seats: Mutex<Ranges>,
    _seats_region: SharedFile,
    /// All PEs use one GPU, so flags need not be ordered beyond it.
    one_device: bool,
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
    one_device: u64,
}

impl World {
    /// Opens the GPU with this CUDA device number, and a symmetric heap on it. Collective.
    ///
    /// PEs may share a GPU. Their kernels run at the same time only under MPS, which `symra run` starts.
    pub fn open_gpu(&self, ordinal: usize) -> Result<Gpu> {
        if self.job().links.is_some() {
            return Err(Error::Gpu("a GPU heap needs all PEs on one host, with their memory mapped".into()));
        }
        let (job, mut collective) = (self.job(), self.group.begin(Call::new(Kind::OpenGpu, 0))?);
        let device = Device::open(ordinal).map(Arc::new);
        let devices =
            collective.share(device.clone().map(|device| (device.uuid, device.total_memory, device.granule)))?;
        let device = device?;
        let granule = devices.iter().map(|device| device.2).fold(GRANULE, usize::max);
        let len =
            devices.iter().map(|device| device.1).fold((32 << 40) / job.n_pes, usize::min).next_multiple_of(granule);

        let reserved = Status::new(device.clone(), job.n_pes).map(Arc::new).and_then(|status| {
            let reserve = |len, status| DeviceMemory::reserve(device.clone(), job, len, granule, status);
            Ok((reserve(len, Some(status.clone()))?, reserve(granule, None)?, status))
        });
        collective.agree(reserved.as_ref().map(drop).map_err(Clone::clone))?;
        let (heap, mut seats, status) = reserved?;
        let region = add_region(&mut collective, &mut seats, 0..granule)?;
        job.peers.add_alarm(&status);

        let one_device = devices.iter().all(|other| other.0 == device.uuid);
        let handle = WorldHandle {
            first_window: heap.address(0, 0),
            window_len: heap.limits().len as u64,
            heap_len: 0,
            status: status.device_address(),
            my_pe: job.me as i32,
            n_pes: job.n_pes as i32,
            one_device: one_device.into(),
        };
        let free_seats = Ranges::new(0..granule).into();
        let shared = Arc::new(Shared { seats, free_seats, _seats_region: region, one_device, status, device });
        Ok(Gpu { world: self.team.clone(), heap: Arc::new(Heap::new(job.clone(), heap)), shared, handle })
    }
}

impl Gpu {
    /// Allocates `len` zeroed elements on every PE's GPU. Collective, as [`World::alloc`] is.
    pub fn alloc<T: Element>(&self, len: usize) -> Result<GpuSym<T>> {
        let offset = self.heap.alloc(&self.world.group, len.saturating_mul(size_of::<T>()), align_of::<T>(), true)?;
        let address = self.handle.first_window + self.handle.my_pe as u64 * self.handle.window_len + offset as u64;
        Ok(GpuSym::new(self.heap.clone(), self.shared.device.clone(), offset, address, len))
    }

    /// Frees an array as soon as every PE has called this. Collective, as [`World::free`] is.
    pub fn free<T: Element>(&self, array: GpuSym<T>) -> Result<()> {
        array.block.free(&self.heap, &self.world.group)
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
        WorldHandle { heap_len: self.shared.status.heap_len(), ..self.handle }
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
        self.shared.device.synchronize().and_then(|()| self.check())
    }
}
