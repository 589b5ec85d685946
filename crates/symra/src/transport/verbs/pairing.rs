//! Decides which of two processes' NICs and addresses to try against each other, and in which order.
//!
//! Addresses only make a pair likely: two rails that no cable joins may share a subnet. So whoever
//! connects probes the pairs in this order, and keeps those that answer.

use std::net::Ipv6Addr;

use serde::{Deserialize, Serialize};

/// One address of one port, as a process offers it to its peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Offer {
    /// The device's GUID and the port's number. All addresses of a port have the same.
    pub(super) port: (u64, u8),
    pub(super) gid: [u8; 16],
    pub(super) fabric: Fabric,
    pub(super) mtu: u32,
    /// Whether the NIC hangs on another NUMA node than the process's cores.
    pub(super) far: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Fabric {
    InfiniBand {
        lid: u16,
        needs_global_header: bool,
    },
    /// The GID is an IP address, whose first `prefix` bits of 128 are its subnet's.
    RoceV2 {
        prefix: u8,
    },
    /// Offered only where the settings name its GID.
    RoceV1,
}

/// How likely two addresses are to reach each other, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    SameSubnet,
    Routed,
    /// Every port has such an address, so it says nothing.
    LinkLocal,
}

/// Indices into the two lists of offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pair {
    pub(super) ours: usize,
    pub(super) theirs: usize,
    pub(super) reach: Reach,
}

impl Offer {
    fn ip(&self) -> Ipv6Addr {
        self.gid.into()
    }

    /// How many leading bits the two GIDs share.
    fn common_bits(&self, other: &Self) -> u32 {
        (self.ip().to_bits() ^ other.ip().to_bits()).leading_zeros()
    }

    fn reach(&self, other: &Self) -> Option<Reach> {
        let family = |offer: &Self| (offer.ip().to_ipv4_mapped().is_some(), offer.ip().is_unicast_link_local());
        match (self.fabric, other.fabric) {
            // A GID starts with its subnet's number.
            (Fabric::InfiniBand { .. }, Fabric::InfiniBand { .. }) => {
                (self.common_bits(other) >= 64).then_some(Reach::SameSubnet)
            }
            (Fabric::RoceV2 { .. }, Fabric::RoceV2 { .. }) if family(self) != family(other) => None,
            (Fabric::RoceV2 { .. }, Fabric::RoceV2 { .. }) if self.ip().is_unicast_link_local() => {
                Some(Reach::LinkLocal)
            }
            (Fabric::RoceV2 { prefix }, Fabric::RoceV2 { .. }) => {
                Some(if self.common_bits(other) >= prefix.into() { Reach::SameSubnet } else { Reach::Routed })
            }
            (Fabric::RoceV1, Fabric::RoceV1) => Some(Reach::LinkLocal),
            _ => None,
        }
    }
}

impl std::fmt::Display for Offer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.fabric {
            Fabric::InfiniBand { lid, .. } => write!(f, "LID {lid}"),
            _ => write!(f, "{}", self.ip().to_canonical()),
        }
    }
}

/// The pairs that may connect, best first. Processes with different `turn`s spread over equal NICs.
pub(super) fn rank(ours: &[Offer], theirs: &[Offer], turn: usize) -> Vec<Pair> {
    // An address that two different ports have, as a container bridge does, never leaves its host.
    let is_private =
        |offer: &Offer| ours.iter().chain(theirs).any(|twin| twin.gid == offer.gid && twin.port != offer.port);
    let (our_ports, their_ports) = (ports(ours), ports(theirs));
    let place = |ports: &[(u64, u8)], offer: &Offer| ports.iter().position(|&port| port == offer.port).unwrap_or(0);
    // Turns go round the near NICs alone, or the first of them would also get the turns of the far ones.
    let near = ports(&ours.iter().filter(|offer| !offer.far).copied().collect::<Vec<_>>());

    let mut ranked = Vec::new();
    for (i, here) in ours.iter().enumerate() {
        for (j, there) in theirs.iter().enumerate() {
            let one_port = here.port == there.port;
            let Some(reach) = here.reach(there).filter(|_| one_port || !(is_private(here) || is_private(there))) else {
                continue;
            };
            let equals = if here.far { &our_ports } else { &near };
            let wait = (place(equals, here) + equals.len() - turn % equals.len()) % equals.len();
            // Clusters cable the same NIC of every host to the same switch.
            let crosses = place(&our_ports, here) != place(&their_ports, there);
            let is_ipv6 = here.ip().to_ipv4_mapped().is_none();
            let order = (reach, here.far, wait, !one_port, crosses, there.far, is_ipv6);
            ranked.push((order, Pair { ours: i, theirs: j, reach }));
        }
    }
    ranked.sort_by_key(|&(order, _)| order);
    ranked.into_iter().map(|(_, pair)| pair).collect()
}

fn ports(offers: &[Offer]) -> Vec<(u64, u8)> {
    let mut ports: Vec<_> = offers.iter().map(|offer| offer.port).collect();
    ports.dedup();
    ports
}

#[cfg(any(test, fuzzing))]
pub(crate) fn check_pairing(ours: &[Offer], theirs: &[Offer], turn: usize) {
    assert!(rank(ours, theirs, turn).iter().all(|pair| pair.ours < ours.len() && pair.theirs < theirs.len()));
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    fn roce(device: u64, subnet: &str) -> Offer {
        let (ip, prefix) = subnet.split_once('/').unwrap();
        let (gid, prefix) = match (ip.parse().unwrap(), prefix.parse::<u8>().unwrap()) {
            (IpAddr::V4(ip), prefix) => (ip.to_ipv6_mapped().octets(), prefix + 96),
            (IpAddr::V6(ip), prefix) => (ip.octets(), prefix),
        };
        Offer { port: (device, 1), gid, fabric: Fabric::RoceV2 { prefix }, mtu: 4096, far: false }
    }

    fn infiniband(device: u64, subnet: u64, lid: u16) -> Offer {
        let gid = (u128::from(subnet) << 64 | u128::from(device)).to_be_bytes();
        Offer { gid, fabric: Fabric::InfiniBand { lid, needs_global_header: false }, ..roce(device, "::/0") }
    }

    fn order(ours: &[Offer], theirs: &[Offer], turn: usize) -> Vec<String> {
        rank(ours, theirs, turn).iter().map(|pair| format!("{} {}", ours[pair.ours], theirs[pair.theirs])).collect()
    }

    #[test]
    fn rails_pair_by_subnet_wherever_they_sit_and_never_through_a_container_bridge() {
        let ours = [roce(1, "172.17.0.1/16"), roce(2, "fe80::2/64"), roce(2, "10.1.0.1/24"), roce(3, "10.2.0.1/24")];
        let theirs = [roce(4, "10.2.0.2/24"), roce(5, "172.17.0.1/16"), roce(6, "fe80::6/64"), roce(6, "10.1.0.2/24")];
        let routed = ["10.1.0.1 10.2.0.2", "10.2.0.1 10.1.0.2"];
        assert_eq!(
            order(&ours, &theirs, 0),
            ["10.1.0.1 10.1.0.2", "10.2.0.1 10.2.0.2", routed[0], routed[1], "fe80::2 fe80::6"]
        );
    }

    #[test]
    fn processes_of_one_host_meet_in_one_port() {
        let both = [roce(1, "10.0.0.1/24"), roce(2, "10.0.0.2/24")];
        assert_eq!(order(&both, &both, 1)[0], "10.0.0.2 10.0.0.2");
    }

    #[test]
    fn near_nics_come_first_and_take_turns() {
        let host = |host: u64| [0, 1, 2, 3].map(|nic| roce(host * 10 + nic, &format!("10.0.{nic}.{host}/16")));
        let (mut ours, theirs) = (host(1), host(2));
        (ours[0].far, ours[1].far) = (true, true);
        let first = [0, 1, 2].map(|turn| order(&ours, &theirs, turn).remove(0));
        assert_eq!(first, ["10.0.2.1 10.0.2.2", "10.0.3.1 10.0.3.2", "10.0.2.1 10.0.2.2"]);
    }

    #[test]
    fn a_far_nic_in_the_subnet_beats_a_near_one_outside() {
        let ours = [roce(1, "192.168.0.1/24"), Offer { far: true, ..roce(2, "10.0.0.1/24") }];
        assert_eq!(order(&ours, &[roce(3, "10.0.0.2/24")], 0)[0], "10.0.0.1 10.0.0.2");
    }

    #[test]
    fn fabrics_families_and_infiniband_subnets_do_not_mix() {
        let ours = [infiniband(1, 7, 11), infiniband(2, 8, 12), roce(3, "10.0.0.1/24")];
        let theirs = [infiniband(4, 8, 21), roce(5, "fd00::2/64"), roce(5, "fe80::2/64")];
        assert_eq!(order(&ours, &theirs, 0), ["LID 12 LID 21"]);
        assert!(rank(&ours, &[], 0).is_empty() && rank(&[], &theirs, 0).is_empty());
    }
}
