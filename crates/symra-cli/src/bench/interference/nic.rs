//! Which NIC a setting selects, and which one traffic really leaves by.

use std::net::{IpAddr, SocketAddr};
use std::os::fd::BorrowedFd;
use std::path::Path;

use anyhow::{Result, ensure};
use rustix::net::{getpeername, getsockname};

use super::load::Way;
use super::options::Options;
use crate::sysfs::{entries, name_of, text};

const DEVICES: &str = "/sys/class/infiniband";

fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let mut names = Vec::from_iter(entries(folder).iter().map(|path| name_of(path)));
    // So that mlx5_2 comes before mlx5_10.
    names.sort_by_key(String::len);
    names
}

/// The RDMA devices' ports that carry traffic.
fn active_ports() -> Vec<(String, u8)> {
    let of_device = |device: String| {
        let ports = Path::new(DEVICES).join(&device).join("ports");
        let is_active = |port: &String| text(ports.join(port).join("state")).is_some_and(|it| it.ends_with(": ACTIVE"));
        Vec::from_iter(
            names_in(&ports)
                .into_iter()
                .filter(is_active)
                .filter_map(|port| Some((device.clone(), port.parse().ok()?))),
        )
    };
    names_in(DEVICES).into_iter().flat_map(of_device).collect()
}

/// The first active port of the copies' device, or else of any. `None` on a host without RDMA.
pub fn find(name: Option<&str>) -> Result<Option<(String, u8)>> {
    let ports = active_ports();
    let found = ports.iter().find(|port| name.is_none_or(|name| port.0 == name)).cloned();
    let (flag, name) = (Options::describe("nic"), name.unwrap_or_default());
    ensure!(found.is_some() || ports.is_empty(), "{flag} is {name:?}, but the active ports are {}", list_of(&ports));
    Ok(found)
}

fn list_of(ports: &[(String, u8)]) -> String {
    Vec::from_iter(ports.iter().map(|(device, port)| format!("{device}:{port}"))).join(", ")
}

/// The first device that a value of `NCCL_IB_HCA` selects. `None` on a host without RDMA, where NCCL ignores it too.
pub fn first_selected(list: &str) -> Result<Option<String>> {
    let ports = active_ports();
    let first = select(list, &ports);
    ensure!(
        first.is_some() || ports.is_empty(),
        "NCCL_IB_HCA={list:?} selects none of the active ports, {}",
        list_of(&ports)
    );
    Ok(first)
}

/// The list has prefixes of names, each perhaps with a port. `^` before it excludes them, and `=` makes them whole names.
fn select(list: &str, ports: &[(String, u8)]) -> Option<String> {
    let strip = |text, mark| str::strip_prefix(text, mark).map_or((false, text), |rest| (true, rest));
    let (excludes, list) = strip(list, '^');
    let (is_exact, list) = strip(list, '=');
    let entries = Vec::from_iter(list.split(',').map(str::trim).filter(|entry| !entry.is_empty()));
    let matches = |entry: &str, (device, port): &(String, u8)| {
        let mut parts = entry.split(':');
        let (name, wanted) = (parts.next().unwrap_or(entry), parts.next().and_then(|port| port.parse::<u8>().ok()));
        wanted.is_none_or(|wanted| wanted == *port) && if is_exact { device == name } else { device.starts_with(name) }
    };
    let first = match excludes || entries.is_empty() {
        true => ports.iter().find(|port| !entries.iter().any(|entry| matches(entry, port))),
        false => entries.iter().find_map(|entry| ports.iter().find(|port| matches(entry, port))),
    };
    first.map(|(device, _)| device.clone())
}

/// Without what follows it in `mlx5_0:1`.
pub fn without_port(name: &str) -> String {
    name.split(':').next().unwrap_or(name).into()
}

/// The way through RDMA devices. Only on Ethernet do they have an interface, and their packets IP's traffic class.
pub fn over_rdma(path: String, nics: Vec<String>, class: u8) -> Way {
    let mut interfaces = Vec::new();
    for (device, port) in active_ports().into_iter().filter(|(device, _)| nics.contains(device)) {
        interfaces.extend(text(format!("{DEVICES}/{device}/ports/{port}/gid_attrs/ndevs/0")));
    }
    Way { path, nics, class: (!interfaces.is_empty()).then_some(class), interfaces }
}

/// The two ends of each TCP connection of this process.
pub fn connections() -> Vec<(SocketAddr, SocketAddr)> {
    let ends = |number: String| {
        // SAFETY: it is only asked for its addresses, which fails if it has been closed since.
        let socket = unsafe { BorrowedFd::borrow_raw(number.parse().ok()?) };
        Some((getsockname(socket).ok()?.try_into().ok()?, getpeername(socket).ok()??.try_into().ok()?))
    };
    names_in("/proc/self/fd").into_iter().filter_map(ends).collect()
}

/// The interface that a connection's packets leave by.
pub fn interface_of((own, peer): (SocketAddr, SocketAddr)) -> Option<String> {
    let with_address = |wanted: SocketAddr| {
        nix::ifaddrs::getifaddrs().ok()?.find_map(|interface| {
            let address = interface.address?;
            let v6 = || address.as_sockaddr_in6().map(|at| IpAddr::V6(at.ip()));
            let ip = address.as_sockaddr_in().map(|at| IpAddr::V4(at.ip())).or_else(v6)?;
            (ip == wanted.ip().to_canonical()).then_some(interface.interface_name)
        })
    };
    with_address(peer).map(|_| "lo".into()).or_else(|| with_address(own))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_devices_is_read_as_nccl_reads_it() {
        let ports = [("mlx5_0", 1), ("mlx5_10", 1), ("mlx5_2", 2), ("rxe0", 1)].map(|(name, port)| (name.into(), port));
        let cases = [
            ("mlx5", Some("mlx5_0")),
            ("mlx5_2:2,mlx5_0:1", Some("mlx5_2")),
            ("mlx5_2:1, rxe0:1", Some("rxe0")),
            ("mlx5_1", Some("mlx5_10")),
            ("=mlx5_1", None),
            ("^mlx5", Some("rxe0")),
            ("^=mlx5_0,mlx5_1", Some("mlx5_10")),
            ("^mlx5,rxe", None),
        ];
        for (list, first) in cases {
            assert_eq!(select(list, &ports).as_deref(), first, "{list}");
        }
    }
}
