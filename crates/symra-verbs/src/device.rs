//! Devices, what they and their ports offer, and the memory that they may touch.

use std::ffi::CStr;
use std::io;
use std::mem::zeroed;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::sync::Arc;

use crate::sys::{self, Library, Owned, check};

/// An open device, with the one protection domain that all its objects share.
pub struct Device {
    name: String,
    limits: Limits,
    pub(crate) library: &'static Library,
    pub(crate) domain: Owned<sys::ibv_pd>,
    pub(crate) context: Owned<sys::ibv_context>,
}

/// What a device says of itself.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Tells the device from all others.
    pub guid: u64,
    /// How many ports it has. They count from 1.
    pub ports: u8,
    /// The most work requests in one queue.
    pub queue_depth: u32,
    /// The most entries in a completion queue.
    pub completions: u32,
    /// The most READs that a queue pair can have under way, as the initiator and as the target.
    pub reads: u8,
    /// The most bytes in one registration.
    pub max_registration: u64,
}

/// The state of a port at one moment.
#[derive(Clone, Debug)]
pub struct Port {
    /// Whether it carries traffic.
    pub active: bool,
    /// Its address in an InfiniBand subnet.
    pub lid: u16,
    /// Whether InfiniBand packets need a global header within the subnet too, as on a virtual function.
    pub needs_global_header: bool,
    /// The payload of a packet, in bytes.
    pub mtu: u32,
    /// The most bytes in one work request.
    pub max_message: u32,
    /// The entries of its address table that are in use.
    pub gids: Vec<Gid>,
    /// Its partition keys, by index.
    pub partition_keys: Vec<u16>,
}

/// An entry in a port's address table.
#[derive(Clone, Copy, Debug)]
pub struct Gid {
    /// Where it sits in the table.
    pub index: u8,
    /// For RoCE v2 an IPv6 address, or an IPv4 address mapped into one.
    pub address: [u8; 16],
    /// The protocol that it stands for.
    pub kind: GidKind,
}

/// The protocol of a [`Gid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GidKind {
    /// Native InfiniBand.
    InfiniBand,
    /// In Ethernet frames, which no router passes on.
    RoceV1,
    /// In UDP.
    RoceV2,
}

/// Opens every InfiniBand and RoCE device. One that cannot be opened is an error in the list.
pub fn devices() -> io::Result<Vec<io::Result<Arc<Device>>>> {
    let library = sys::library()?;
    let mut count = 0;
    // SAFETY: the list holds `count` devices, and is freed only once they are open.
    unsafe {
        let list = (library.ibv_get_device_list)(&mut count);
        if list.is_null() {
            // The kernel has no RDMA support.
            return Ok(Vec::new());
        }
        let listed = std::slice::from_raw_parts(list, count as usize).iter();
        let usable = listed.filter(|&&device| (*device).transport_type as u32 == sys::IBV_TRANSPORT_IB);
        let devices = usable.map(|&device| Device::open(library, device)).collect();
        (library.ibv_free_device_list)(list);
        Ok(devices)
    }
}

impl Device {
    /// # Safety
    /// `device` is in a list that has not been freed.
    unsafe fn open(library: &'static Library, device: *mut sys::ibv_device) -> io::Result<Arc<Self>> {
        // SAFETY: the name ends in a zero.
        let name = unsafe { CStr::from_ptr((*device).name.as_ptr()) }.to_string_lossy().into_owned();
        // SAFETY: the domain is dropped before the context, here and in `Device`.
        let open = || unsafe {
            let context = Owned::new((library.ibv_open_device)(device), library.ibv_close_device)?;
            let domain = Owned::new((library.ibv_alloc_pd)(context.raw), library.ibv_dealloc_pd)?;
            let mut said: sys::ibv_device_attr = zeroed();
            check((library.ibv_query_device)(context.raw, &mut said))?;
            let limits = Limits {
                guid: u64::from_be(said.node_guid),
                ports: said.phys_port_cnt,
                queue_depth: said.max_qp_wr as u32,
                completions: said.max_cqe as u32,
                reads: said.max_qp_rd_atom.min(said.max_qp_init_rd_atom).clamp(0, 255) as u8,
                max_registration: said.max_mr_size,
            };
            Ok(Arc::new(Self { name: name.clone(), limits, library, domain, context }))
        };
        open().map_err(|error: io::Error| io::Error::new(error.kind(), format!("{name} cannot be opened: {error}")))
    }

    /// The kernel's name for it, such as `mlx5_0`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it says of itself.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Asks for the state of a port.
    pub fn port(&self, number: u8) -> io::Result<Port> {
        let (library, context) = (self.library, self.context.raw);
        // SAFETY: here and below, the call only fills plain data.
        let said = unsafe {
            let mut said: sys::ibv_port_attr = zeroed();
            check((library.ibv_query_port)(context, number, &mut said)).map(|()| said)
        }?;
        let gid = |index: u8| {
            // SAFETY: as above.
            let entry = unsafe {
                let mut entry: sys::ibv_gid_entry = zeroed();
                let size = size_of_val(&entry);
                check((library._ibv_query_gid_ex)(context, number.into(), index.into(), &mut entry, 0, size)).ok()?;
                entry
            };
            let kind = match entry.gid_type {
                sys::IBV_GID_TYPE_ROCE_V2 => GidKind::RoceV2,
                sys::IBV_GID_TYPE_IB if u32::from(said.link_layer) != sys::IBV_LINK_LAYER_ETHERNET => {
                    GidKind::InfiniBand
                }
                _ => GidKind::RoceV1,
            };
            (entry.gid != [0; 16]).then_some(Gid { index, address: entry.gid, kind })
        };
        let partition_key = |index: u16| {
            let mut key = 0;
            // SAFETY: as above. A key that cannot be read stays 0, which is no partition's.
            unsafe { (library.ibv_query_pkey)(context, number, index.into(), &mut key) };
            u16::from_be(key)
        };
        Ok(Port {
            active: said.state == sys::IBV_PORT_ACTIVE,
            lid: said.lid,
            needs_global_header: u32::from(said.flags) & sys::IBV_QPF_GRH_REQUIRED != 0,
            mtu: 256 << said.active_mtu.saturating_sub(sys::IBV_MTU_256),
            max_message: said.max_msg_sz,
            // A queue pair can name only the first 256.
            gids: (0..=u8::MAX).take(said.gid_tbl_len as usize).filter_map(gid).collect(),
            partition_keys: (0..said.pkey_tbl_len).map(partition_key).collect(),
        })
    }

    /// Lets the device reach memory under `address`, which has the memory's offset within a page.
    ///
    /// # Safety
    /// The memory outlives the registration, and may change at any time until then.
    pub unsafe fn register(
        self: &Arc<Self>,
        pages: Pages,
        len: usize,
        address: u64,
        access: Access,
    ) -> io::Result<Registration> {
        // Never with relaxed ordering, under which a signal could overtake its data.
        let access = match access {
            Access::Local => sys::IBV_ACCESS_LOCAL_WRITE,
            Access::Remote { writable: false } => sys::IBV_ACCESS_REMOTE_READ,
            Access::Remote { .. } => {
                sys::IBV_ACCESS_LOCAL_WRITE | sys::IBV_ACCESS_REMOTE_WRITE | sys::IBV_ACCESS_REMOTE_READ
            }
        };
        let (domain, register) = (self.domain.raw, self.library.ibv_reg_mr_iova2);
        // SAFETY: the registration keeps the device, and the caller keeps the memory.
        unsafe {
            let region = match (pages, self.library.ibv_reg_dmabuf_mr) {
                (Pages::At(start), _) => register(domain, start as _, len, address, access),
                (Pages::OnDemand, _) => {
                    register(domain, address as _, len, address, access | sys::IBV_ACCESS_ON_DEMAND)
                }
                (Pages::DmaBuf(file, offset), Some(register)) => {
                    register(domain, offset, len, address, file.as_raw_fd(), access as _)
                }
                (Pages::DmaBuf(..), None) => return Err(io::Error::other("dma-buf needs rdma-core 34 or later")),
            };
            let _region = Owned::new(region, self.library.ibv_dereg_mr)?;
            Ok(Registration { local_key: (*region).lkey, remote_key: (*region).rkey, _region, _device: self.clone() })
        }
    }
}

/// The memory of a registration.
#[derive(Clone, Copy, Debug)]
pub enum Pages<'a> {
    /// Those from this address of the process on, which are pinned.
    At(usize),
    /// Those at the registration's own address, which the device asks for as it needs them.
    OnDemand,
    /// Those of another device's buffer, from this offset on.
    DmaBuf(BorrowedFd<'a>, u64),
}

/// Who may read and write registered memory.
#[derive(Clone, Copy, Debug)]
pub enum Access {
    /// This process's own work requests.
    Local,
    /// Also every connected peer that knows the key.
    Remote {
        /// Otherwise nobody may write, and the pages may be read-only.
        writable: bool,
    },
}

/// Registered memory. Once this is dropped, the device no longer touches it.
pub struct Registration {
    /// Names it in this process's work requests.
    pub local_key: u32,
    /// Names it in a peer's.
    pub remote_key: u32,
    _region: Owned<sys::ibv_mr>,
    _device: Arc<Device>,
}
