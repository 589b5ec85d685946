//! `--copy rdma`: the NIC WRITEs to the device and READs from it, over a queue pair that is connected to itself.

use std::collections::VecDeque;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use cudarc::driver::{CudaContext, sys};
use symra::Region;
use symra_verbs::{
    Access, Capacity, Chain, Device, Flags, Gid, GidKind, Local, Pages, Path, Port, QueuePair, Registration, Remote,
    Work,
};

use super::load::{Load, Target, Traffic, allocate, private_endpoint};
use super::nic;
use super::options::{Direction, Options};
use super::plan::Plan;

const DEPTH: u32 = 256;
/// Requests that share a doorbell and a completion.
const CHAIN: u64 = 32;
/// 7 tries, 1 s apart.
const TIMEOUT: u8 = 18;

/// Both directions use the same buffers, and each its own queue pair.
pub struct Loop {
    nic: Arc<Device>,
    number: u8,
    port: Port,
    gid: Gid,
    device: Side,
    host: Side,
}

struct Side {
    registration: Registration,
    how: &'static str,
    region: Region,
}

impl Loop {
    /// Without a name it takes the first active device.
    pub fn open(plan: &Plan, name: Option<&str>) -> Result<Arc<Self>> {
        let (name, number) = &nic::find(name)?.context(
            "--copy rdma needs an RDMA device with an active port, and this host has none: \
             pass --copy remote, or with a GPU --copy cuda",
        )?;
        let nic = symra_verbs::devices()?.into_iter().flatten().find(|device| device.name() == name);
        let nic = nic.with_context(|| {
            format!("libibverbs cannot open {name}: install its provider, and check /dev/infiniband")
        })?;
        let port = nic.port(*number).with_context(|| format!("cannot query {name}"))?;
        let gid = choose_gid(&port, plan.options.gid_index).with_context(|| format!("{name}:{number}"))?;

        let (endpoint, len) = (private_endpoint()?, plan.copy_shape.size);
        let side = |gpu| Side::new(&nic, allocate(&endpoint, gpu, len)?, gpu, plan.options.odp == Some(true));
        let (device, host) = (side(plan.device())?, side(None)?);
        Ok(Arc::new(Self { nic, number: *number, port, gid, device, host }))
    }

    pub fn load(self: &Arc<Self>, plan: &Plan, name: String, direction: Direction) -> Result<Load<'static>> {
        let Self { nic, port, gid, device, host, .. } = &**self;
        let connect = || {
            let pair = QueuePair::new(nic, self.number, 0, Capacity { sends: DEPTH, receives: 1, inline: 0 })?;
            let is_global = gid.kind != GidKind::InfiniBand || port.needs_global_header;
            pair.connect(&Path {
                peer_number: pair.number(),
                peer_lid: port.lid,
                global: is_global.then_some((gid.index, gid.address)),
                first_packet: 0,
                mtu: port.mtu,
                reads: nic.limits().reads,
                traffic_class: plan.copy_class,
                service_level: 0,
                timeout: TIMEOUT,
            })?;
            std::io::Result::Ok(pair)
        };
        let pair = connect().with_context(|| format!("{} cannot connect a queue pair to itself", nic.name()))?;
        let path = format!("RDMA loopback, GID {}, device side {}, host side {}", gid.index, device.how, host.how);
        let way = nic::over_rdma(path, vec![nic.name().into()], plan.copy_class);
        let [source, target] = direction.order(device, host).map(|side| side.region.clone());
        let (chain, ends) = (Chain::with_capacity(CHAIN as usize), VecDeque::new());
        let traffic = Copies { pair, chain, direction, ends, wanted: 0, posted: 0, completed: 0, memory: self.clone() };
        Ok(Load { name, traffic: Box::new(traffic), shape: plan.copy_shape, way, source, target: Target::Here(target) })
    }
}

fn choose_gid(port: &Port, index: Option<u8>) -> Result<Gid> {
    if let Some(index) = index {
        let gid = port.gids.iter().find(|gid| gid.index == index).copied();
        return gid.with_context(|| format!("there is no GID {index}, which {} names", Options::describe("gid_index")));
    }
    let is_link_local = |gid: &&Gid| std::net::Ipv6Addr::from(gid.address).is_unicast_link_local();
    let best = port.gids.iter().min_by_key(|gid| (gid.kind == GidKind::RoceV1, is_link_local(gid)));
    best.copied().context("there is no GID: give its network interface an IP address")
}

impl Side {
    fn new(nic: &Arc<Device>, region: Region, gpu: Option<usize>, on_demand: bool) -> Result<Self> {
        let (start, len) = (region.info().address, region.info().len);
        // SAFETY: the region is dropped after the registration.
        let register =
            |pages: Pages| unsafe { nic.register(pages, len, start as u64, Access::Remote { writable: true }) };
        let (registration, how) = match gpu {
            Some(gpu) => match dma_buf(gpu, &region).and_then(|file| Ok(register(Pages::DmaBuf(file.as_fd(), 0))?)) {
                Ok(registration) => (registration, "by dma-buf"),
                Err(first) => match register(Pages::At(start)) {
                    Ok(registration) => (registration, "by nvidia-peermem"),
                    Err(second) => Err(anyhow!(
                        "{} cannot register {len} bytes of GPU {gpu} as a dma-buf ({first}), nor by nvidia-peermem \
                         ({second}): load either, lower --copy-size to fit in BAR1, or pass --memory host",
                        nic.name()
                    ))?,
                },
            },
            None if on_demand => {
                let odp = Options::describe("odp");
                let refusal = |error| anyhow!("{} refuses on-demand paging ({error}): turn off {odp}", nic.name());
                (register(Pages::OnDemand).map_err(refusal)?, "on demand")
            }
            None => {
                let remedy = "raise `ulimit -l`, or lower --copy-size";
                let refusal = |error| anyhow!("{} cannot register {len} bytes ({error}): {remedy}", nic.name());
                (register(Pages::At(start)).map_err(refusal)?, "pinned")
            }
        };
        Ok(Self { registration, how, region })
    }
}

/// The region is an allocation of its own, so it starts a page and has the rest of its last.
fn dma_buf(gpu: usize, region: &Region) -> Result<OwnedFd> {
    let _current = CudaContext::new(gpu)?;
    let (mut file, kind) = (-1, sys::CUmemRangeHandleType::CU_MEM_RANGE_HANDLE_TYPE_DMA_BUF_FD);
    let len = region.info().len.next_multiple_of(rustix::param::page_size());
    // SAFETY: fills in a descriptor, which becomes ours.
    unsafe {
        sys::cuMemGetHandleForAddressRange((&raw mut file).cast(), region.as_ptr() as u64, len, kind, 0).result()?;
        Ok(OwnedFd::from_raw_fd(file))
    }
}

/// The counts are of work requests. A copy takes several if the port's messages are shorter.
struct Copies {
    /// Dropped before the memory.
    pair: QueuePair,
    chain: Chain,
    direction: Direction,
    /// The count at which each batch ends.
    ends: VecDeque<u64>,
    wanted: u64,
    posted: u64,
    completed: u64,
    memory: Arc<Loop>,
}

impl Copies {
    fn requests_per_copy(&self) -> u64 {
        self.memory.host.region.info().len.div_ceil(self.memory.port.max_message as usize) as u64
    }

    /// Posts as much as the send queue takes.
    fn refill(&mut self) -> Result<()> {
        let (Loop { device, host, port, .. }, parts) = (&*self.memory, self.requests_per_copy());
        let limit = self.wanted.min(self.completed + u64::from(self.pair.capacity().sends));
        while self.posted < limit {
            let batch_end = self.ends.iter().find(|&&end| end > self.posted).expect("the last is what is wanted");
            let end = limit.min(*batch_end).min(self.posted + CHAIN);
            for request in self.posted..end {
                let offset = (request % parts) as usize * port.max_message as usize;
                let len = (host.region.info().len - offset).min(port.max_message as usize) as u32;
                let local =
                    Local { address: host.region.info().address + offset, len, key: host.registration.local_key };
                let address = (device.region.info().address + offset) as u64;
                let remote = Remote { address, key: device.registration.remote_key };
                let work = if self.direction == Direction::H2d { Work::Write(remote) } else { Work::Read(remote) };
                self.chain.push(request + 1, work, local, Flags { signalled: request + 1 == end, ..Flags::default() });
            }
            // SAFETY: the memory outlives the queue pair.
            unsafe { self.pair.post(&mut self.chain) }.context("the NIC refuses a copy")?;
            self.posted = end;
        }
        Ok(())
    }
}

impl Traffic for Copies {
    fn post(&mut self, count: u64) -> Result<()> {
        self.wanted += count * self.requests_per_copy();
        self.ends.push_back(self.wanted);
        self.refill()
    }

    fn wait(&mut self) -> Result<()> {
        let mut room = [const { MaybeUninit::uninit() }; 16];
        while self.completed < self.ends[0] {
            let completions = self.pair.completions().poll(&mut room)?;
            for completion in completions {
                completion
                    .result()
                    .map_err(|status| anyhow!("a copy by {} failed: {status}", self.memory.nic.name()))?;
                self.completed = completion.id();
            }
            if completions.is_empty() { std::thread::yield_now() } else { self.refill()? }
        }
        self.ends.pop_front();
        Ok(())
    }
}
