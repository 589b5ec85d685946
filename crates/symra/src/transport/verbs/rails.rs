//! Finds the ports and addresses that this process can send from, as far as the settings allow them.

use std::net::Ipv6Addr;
use std::sync::Arc;

use nix::ifaddrs::{InterfaceAddress, getifaddrs};
use nix::sys::socket::SockaddrStorage;
use rustix::thread::{CpuSet, sched_getaffinity};
use symra_verbs::{Device, Gid, GidKind, Port};

use super::pairing::{Fabric, Offer};
use crate::Settings;

/// The bit of a partition key that only tells full members from limited ones.
const FULL_MEMBER: u16 = 0x8000;

/// So that they fit in one message of a channel.
const MOST_OFFERS: usize = 256;

/// One address of one active port.
pub(super) struct Rail {
    pub(super) device: Arc<Device>,
    pub(super) gid_index: u8,
    pub(super) partition_index: u16,
    pub(super) max_message: usize,
    pub(super) offer: Offer,
}

impl std::fmt::Display for Rail {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{} ({})", self.device.name(), self.offer.port.1, self.offer)
    }
}

/// Why a process has no rail.
#[derive(Clone, Debug)]
pub(crate) struct Absent {
    pub(crate) why: String,
    /// Whether the host has an RDMA device all the same, so that its user would expect verbs.
    pub(crate) has_device: bool,
}

/// Whether the kernel knows of an RDMA device.
pub(crate) fn has_device() -> bool {
    std::fs::read_dir("/sys/class/infiniband").is_ok_and(|mut devices| devices.next().is_some())
}

/// The rails, at least one, with those of a port next to each other.
pub(super) fn find(settings: &Settings) -> Result<Vec<Rail>, Absent> {
    let has_device = has_device();
    let devices = symra_verbs::devices().map_err(|error| Absent { why: error.to_string(), has_device })?;
    let (mut rails, mut reasons) = (Vec::new(), Vec::new());
    let subnets = subnets();
    for device in devices {
        let device = match device {
            Ok(device) => device,
            Err(error) => {
                reasons.push(error.to_string());
                continue;
            }
        };
        for number in 1..=device.limits().ports {
            match on_port(&device, number, settings, &subnets) {
                Ok(found) => rails.extend(found),
                Err(why) => reasons.push(format!("{}:{number} {why}", device.name())),
            }
        }
    }
    rails.truncate(MOST_OFFERS);
    let why = match (reasons.is_empty(), has_device) {
        (false, _) => reasons.join("; "),
        (true, false) => "this host has no RDMA device".into(),
        (true, true) => "libibverbs opens no InfiniBand or RoCE device: install its providers, and pass /dev/infiniband into a container".into(),
    };
    if rails.is_empty() { Err(Absent { why, has_device }) } else { Ok(rails) }
}

/// Why links would not use a port. It completes "the port ...".
pub fn why_unused(device: &Arc<Device>, number: u8, settings: &Settings) -> Option<String> {
    on_port(device, number, settings, &[]).err()
}

/// An error completes "the port ...".
fn on_port(device: &Arc<Device>, number: u8, settings: &Settings, subnets: &[Subnet]) -> Result<Vec<Rail>, String> {
    if settings.verbs_devices.as_ref().is_some_and(|names| !names.iter().any(|name| name == device.name())) {
        return Err("is not in SYMRA_VERBS_DEVICES".into());
    } else if settings.verbs_port.is_some_and(|port| port != number) {
        return Err("is not SYMRA_VERBS_PORT".into());
    }
    let port = device.port(number).map_err(|error| format!("cannot be queried: {error}"))?;
    if !port.active {
        return Err("is down".into());
    }
    let partition_index = match settings.verbs_partition_key {
        None => 0,
        Some(key) => port
            .partition_keys
            .iter()
            .position(|own| own | FULL_MEMBER == key | FULL_MEMBER)
            .ok_or_else(|| format!("is not in partition {key:#06x}, which SYMRA_VERBS_PKEY names"))?
            as u16,
    };
    let (mtu, far) = (port.mtu.min(settings.verbs_mtu.unwrap_or(u32::MAX)), is_far(device.name()));
    let rail = |gid: &Gid| Rail {
        device: device.clone(),
        gid_index: gid.index,
        partition_index,
        max_message: port.max_message as usize,
        offer: Offer {
            port: (device.limits().guid, number),
            gid: gid.address,
            fabric: fabric(&port, gid, subnets),
            mtu,
            far,
        },
    };
    let is_wanted = |gid: &&Gid| match settings.verbs_gid_index {
        Some(index) => gid.index == index,
        None => gid.kind == GidKind::RoceV2 || (gid.kind == GidKind::InfiniBand && gid.index == 0),
    };
    let rails: Vec<Rail> = port.gids.iter().filter(is_wanted).map(rail).collect();
    match settings.verbs_gid_index {
        _ if !rails.is_empty() => Ok(rails),
        Some(index) => Err(format!("has no GID at index {index}, which SYMRA_VERBS_GID_INDEX names")),
        None => Err("has no RoCE v2 address: give its network interface an IP address".into()),
    }
}

fn fabric(port: &Port, gid: &Gid, subnets: &[Subnet]) -> Fabric {
    match gid.kind {
        GidKind::InfiniBand => Fabric::InfiniBand { lid: port.lid, needs_global_header: port.needs_global_header },
        GidKind::RoceV1 => Fabric::RoceV1,
        GidKind::RoceV2 => {
            let subnet = subnets.iter().find(|(address, _)| address.octets() == gid.address);
            Fabric::RoceV2 { prefix: subnet.map_or(128, |&(_, prefix)| prefix) }
        }
    }
}

/// An address of this host as a GID, and how many of its 128 bits are the subnet's.
type Subnet = (Ipv6Addr, u8);

fn subnets() -> Vec<Subnet> {
    let as_gid = |address: SockaddrStorage| match address.as_sockaddr_in() {
        Some(v4) => Some(v4.ip().to_ipv6_mapped()),
        None => address.as_sockaddr_in6().map(|v6| v6.ip()),
    };
    // A mask, mapped or not, ends in as many zeros as an address has bits of its own.
    let subnet = |interface: InterfaceAddress| {
        Some((as_gid(interface.address?)?, 128 - as_gid(interface.netmask?)?.to_bits().trailing_zeros() as u8))
    };
    getifaddrs().into_iter().flatten().filter_map(subnet).collect()
}

/// Whether the kernel knows which cores are near a device, and this thread can run on none of them.
fn is_far(device: &str) -> bool {
    let near = std::fs::read_to_string(format!("/sys/class/infiniband/{device}/device/local_cpulist"));
    near.ok().zip(sched_getaffinity(None).ok()).and_then(|(near, own)| overlaps(&near, &own)) == Some(false)
}

/// Whether a list such as `0-15,32-47` names one of `cores`.
fn overlaps(list: &str, cores: &CpuSet) -> Option<bool> {
    list.trim().split(',').try_fold(false, |found, range| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let mut range = first.parse().ok()?..=last.parse::<usize>().ok()?.min(CpuSet::MAX_CPU - 1);
        Some(found || range.any(|core| cores.is_set(core)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_cores_is_read_as_the_kernel_writes_it() {
        let mut cores = CpuSet::new();
        cores.set(40);
        let found = ["0-15,32-47\n", "40\n", "0-15,41\n", "\n"].map(|list| overlaps(list, &cores));
        assert_eq!(found, [Some(true), Some(true), Some(false), None]);
    }

    #[test]
    fn an_address_comes_with_its_subnet() {
        assert!(subnets().contains(&(std::net::Ipv4Addr::LOCALHOST.to_ipv6_mapped(), 96 + 8)));
    }
}
