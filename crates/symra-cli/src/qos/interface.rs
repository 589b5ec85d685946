//! Finds a network interface, and the RDMA hardware behind it.

use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixDatagram;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::step::Step;
use crate::sysfs::{entries, name_of, text};

pub struct Interface {
    pub name: String,
    pub index: u32,
    /// Tells its network namespace from the others.
    pub namespace: u64,
    /// The RDMA device that sends through its port without the kernel's queues.
    pub hardware_rdma: Option<String>,
}

#[derive(Deserialize)]
struct Link {
    ifname: String,
    ifindex: u32,
    address: Option<String>,
    parentbus: Option<String>,
    parentdev: Option<String>,
}

impl Interface {
    pub fn find(name: &str) -> Result<Self> {
        // Not from sysfs, which shows the namespace that mounted it and need not be ours.
        let listed = Step::new("ip -json -details link show dev").word(name).run();
        let listed = listed.with_context(|| format!("cannot find the network interface {name:?}"))?;
        let [link]: [Link; 1] = serde_json::from_str(&listed).context("cannot read what `ip link` says")?;
        let hardware_rdma = hardware_rdma(&link);
        Ok(Self { name: link.ifname, index: link.ifindex, namespace: namespace()?, hardware_rdma })
    }
}

fn hardware_rdma(link: &Link) -> Option<String> {
    let own = Path::new("/sys/class/net").join(&link.ifname);
    let on_bus = link.parentbus.as_ref().zip(link.parentdev.as_ref());
    let mut devices =
        on_bus.map_or(Vec::new(), |(bus, device)| entries(format!("/sys/bus/{bus}/devices/{device}/infiniband")));
    let is_a_namesake = text(own.join("address")).is_some_and(|address| Some(address) != link.address);
    if !is_a_namesake {
        devices.extend(entries(own.join("device/infiniband")));
        // A VLAN or a bond appears only in the address table of the device under it.
        let has_gid = |device: &Path| {
            let mut gids =
                entries(device.join("ports")).into_iter().flat_map(|port| entries(port.join("gid_attrs/ndevs")));
            gids.any(|gid| text(gid).as_ref() == Some(&link.ifname))
        };
        devices.extend(entries("/sys/class/infiniband").into_iter().filter(|device| has_gid(device)));
    }
    let is_software = |device: &Path| {
        text(device.join("node_desc")).is_some_and(|words| words.starts_with("Software iWARP"))
            || device.join("parent").exists()
    };
    devices.iter().find(|device| !is_software(device)).map(|device| name_of(device))
}

/// The kernel never gives a namespace's cookie to another, as it does its inode. Cookies came with Linux 5.14.
fn namespace() -> Result<u64> {
    let (socket, mut cookie, mut len) = (UnixDatagram::unbound()?, 0u64, size_of::<u64>() as libc::socklen_t);
    // SAFETY: the cookie has `len` bytes.
    let status = unsafe {
        libc::getsockopt(
            socket.as_raw_fd(),
            libc::SOL_SOCKET,
            libc::SO_NETNS_COOKIE,
            (&raw mut cookie).cast(),
            &mut len,
        )
    };
    if status == 0 {
        return Ok(cookie);
    }
    Ok(std::fs::metadata("/proc/self/ns/net").context("cannot tell which network namespace this is")?.ino())
}
