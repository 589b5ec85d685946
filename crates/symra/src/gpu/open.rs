//! Opens a GPU for a world, and finds out which PEs it can map.

use std::collections::HashMap;
use std::sync::Arc;

use zerocopy::IntoBytes;

use super::driver::{Device, Pinned};
use super::errands::Errands;
use super::links::Links;
use super::memory::{DeviceMemory, Reach};
use super::proxy::{Proxy, RING_BYTES};
use super::status::Status;
use super::watch::Watch;
use super::{Copies, Gpu, Place, Shared, WorldHandle};
use crate::collective::{Call, Collective, Kind};
use crate::error::Result;
use crate::heap::{Backing, Heap, add_region};
use crate::job::Job;
use crate::memory::{GRANULE, Ranges};
use crate::{Endpoint, World};

const BLOCKS: usize = 32;
/// The seats start with `detail::Links`: so many bytes, and one for each PE.
const LINKS_LEN: usize = 24;

impl World {
    /// Opens the GPU with this CUDA device number, and a symmetric heap on it. Collective.
    ///
    /// PEs may share a GPU. Their kernels run at the same time only under MPS, which `symra run` starts.
    pub fn open_gpu(&self, ordinal: usize) -> Result<Gpu> {
        let (job, collective) = (self.job(), &mut self.teams.latest().group.begin(Call::new(Kind::OpenGpu, 0))?);
        let (device, blocks) = (Device::open(ordinal).map(Arc::new), job.settings.gpu_blocks.unwrap_or(BLOCKS));
        let devices = collective
            .share(device.clone().map(|it| (it.uuid, it.total_memory, it.granule, blocks, it.multiprocessors)))?;
        // Blocks wait for each other, so those of all the PEs on a GPU must fit at once. An SM holds two.
        let mut sharing = HashMap::<_, usize>::new();
        devices.iter().for_each(|device| *sharing.entry(device.0).or_default() += 1);
        let room = devices.iter().map(|it| 2 * it.4 / sharing[&it.0]).fold(usize::MAX, usize::min).max(1);
        let (device, blocks) = (device?, devices.iter().map(|device| device.3).fold(room, usize::min));
        let granule = devices.iter().map(|device| device.2).fold(GRANULE, usize::max);
        let len =
            devices.iter().map(|device| device.1).fold((32 << 40) / job.n_pes, usize::min).next_multiple_of(granule);

        let reach = Reach { is_linked: self.pes().map(|pe| !job.is_mapped(pe)).collect(), links: None, is_trial: true };
        let reserve = |len, reach| DeviceMemory::reserve(device.clone(), job, len, granule, reach);
        let prepare = || {
            let errands = Arc::new(Errands::new(device.clone())?);
            Ok((
                reserve(granule, reach)?,
                Arc::new(Status::new(device.clone(), job, errands.address())?),
                errands,
                super::stream::load(&device)?,
            ))
        };
        let (mut seats, status, errands, kernels) = on_all(collective, prepare())?;
        let _seats_region = add_region(collective, &mut seats, 0..granule)?;
        seats.reach.is_trial = false;
        job.peers.add_alarm(&status);
        let (mut _proxy, _watch) = (None, on_all(collective, Watch::start(job.clone(), status.clone()))?);
        if !collective.all(!seats.reach.is_linked.contains(&true))? {
            _proxy = Some(on_all(
                collective,
                Endpoint::with(&job.settings)
                    .and_then(|endpoint| start_proxy(endpoint, &device, (&status, &errands), &mut seats, job)),
            )?);
            seats.link(collective, 0..granule)?;
        }
        let mut heap = on_all(collective, reserve(len, seats.reach.clone()))?;
        heap.status = Some(status.clone());

        let is_linked = &seats.reach.is_linked;
        let uuids = Vec::from_iter(devices.iter().map(|device| device.0));
        let one_device = is_one_device(&uuids, |member| job.is_mapped(collective.group.pes[member]))
            && job.settings.gpu_system_scope != Some(true);
        if one_device && job.me == job.hosts[job.me] && is_linked.iter().filter(|&&linked| !linked).count() > 1 {
            device.warn_unless_under_mps();
        }
        let world = WorldHandle {
            first_window: heap.address(0, 0),
            window_len: len as u64,
            heap_len: 0,
            status: status.device_address(),
            my_pe: job.me as i32,
            n_pes: job.n_pes as i32,
            one_device: one_device.into(),
            links: if _proxy.is_some() { seats.address(job.me, 0) } else { 0 },
        };
        let (free_seats, collectives) = (Ranges::new(LINKS_LEN + job.n_pes..granule).into(), None.into());
        let shared = Shared {
            _proxy,
            _watch,
            seats,
            free_seats,
            _seats_region,
            world,
            kernels,
            errands,
            collectives,
            blocks,
            has_whole_sms: 2 * blocks <= room,
            granule,
            status,
            device,
        };
        Ok(Gpu { teams: self.teams.clone(), heap: Arc::new(Heap::new(job.clone(), heap)), shared: shared.into() })
    }
}

/// Fails on every member if it has failed on one.
pub(super) fn on_all<T>(collective: &mut Collective, own: Result<T>) -> Result<T> {
    collective.agree(own.as_ref().map(drop).map_err(Clone::clone)).and(own)
}

/// Whether the PEs of this host use one GPU. Device numbers do not tell, since each may see other GPUs.
fn is_one_device(uuids: &[[u8; 16]], is_here: impl Fn(usize) -> bool) -> bool {
    let mut here = uuids.iter().enumerate().filter(|(pe, _)| is_here(*pe)).map(|(_, uuid)| uuid);
    here.next().is_some_and(|first| here.all(|uuid| uuid == first))
}

fn start_proxy(
    endpoint: Endpoint,
    device: &Arc<Device>,
    (status, errands): (&Arc<Status>, &Arc<Errands>),
    seats: &mut DeviceMemory,
    job: &Arc<Job>,
) -> Result<(Proxy, Pinned)> {
    let (ring, errands, status) = (Pinned::zeroed(device.clone(), RING_BYTES)?, errands.clone(), status.clone());
    let for_kernels =
        [[0, ring.address() as u64, errands.address()].as_bytes(), seats.reach.is_linked.as_bytes()].concat();
    let place = Place::Gpu(Copies::by_errands(device.clone(), errands)?.into());
    let links = Arc::new(Links::new(endpoint, place, Arc::downgrade(job)));
    job.peers.add_alarm(&links);
    seats.reach.links = Some(links.clone());
    // SAFETY: both have that many bytes. The ring is dropped after the proxy, and kernels check what they ask.
    unsafe {
        device.copy(for_kernels.as_ptr().cast(), seats.address(job.me, 0) as _, for_kernels.len())?;
        Ok((Proxy::start(ring.address(), links, move |error| status.fail_links(error))?, ring))
    }
}

#[test]
fn only_the_gpus_of_this_host_decide_on_the_scope_of_flags() {
    let uuids = [[1; 16], [1; 16], [2; 16], [3; 16]];
    assert_eq!(
        [0..2, 1..3, 2..4, 3..4].map(|here| is_one_device(&uuids, |pe| here.contains(&pe))),
        [true, false, false, true]
    );
}
