//! RDMA devices and their ports: state, link layer, GIDs and MTU.

use std::net::Ipv6Addr;
use std::path::Path;
use std::sync::Arc;

use symra::Settings;
use symra_verbs::{Device, Gid, GidKind};

use super::finding::{Finding, about};
use super::pci;
use super::topology::Named;
use crate::sysfs::{entries, name_of, text};

const LARGEST_MTU: u32 = 4096;

pub struct Facts {
    /// The devices that the kernel has.
    devices: Vec<Known>,
    /// Why libibverbs does not load, or cannot open a device.
    errors: Vec<String>,
    /// Those of the devices that it opens.
    ports: Vec<Port>,
}

struct Known {
    name: String,
    is_iwarp: bool,
    pci: Option<pci::Device>,
}

#[derive(Clone, Default)]
struct Port {
    device: String,
    number: u8,
    is_active: bool,
    /// The next four are the kernel's words.
    state: String,
    physical_state: String,
    link_layer: String,
    rate: String,
    interface: Option<String>,
    mtu: u32,
    gids: Vec<Gid>,
    /// Why links would not use it.
    unused: Option<String>,
    /// The settings name other ports.
    is_left_out: bool,
}

impl Port {
    fn gather(sys: &Path, device: &Arc<Device>, number: u8, settings: &Settings) -> std::io::Result<Self> {
        let (port, name) = (device.port(number)?, device.name().to_owned());
        let folder = sys.join(format!("class/infiniband/{name}/ports/{number}"));
        // Some start with a number, as in `4: ACTIVE`.
        let word = |file| text(folder.join(file)).map_or("unknown".into(), |it| it.rsplit(": ").take(1).collect());
        Ok(Self {
            is_active: port.active,
            state: word("state"),
            physical_state: word("phys_state"),
            link_layer: word("link_layer"),
            rate: word("rate"),
            interface: port.gids.iter().find_map(|gid| text(folder.join(format!("gid_attrs/ndevs/{}", gid.index)))),
            mtu: port.mtu,
            gids: port.gids,
            unused: symra::internal::survey::why_unused(device, number, settings),
            is_left_out: settings.verbs_devices.as_ref().is_some_and(|names| !names.contains(&name))
                || settings.verbs_port.is_some_and(|port| port != number),
            device: name,
            number,
        })
    }

    fn is_infiniband(&self) -> bool {
        self.link_layer == "InfiniBand"
    }

    /// Whether somebody has given it an IP address, and so means it to be used.
    fn has_ip(&self) -> bool {
        self.gids.iter().any(|gid| gid.kind == GidKind::RoceV2 && !Ipv6Addr::from(gid.address).is_unicast_link_local())
    }

    /// A spare port is no fault, as long as the host has another that works.
    fn judge(&self, has_another: bool) -> Vec<Finding> {
        let Self { state, physical_state, link_layer, rate, mtu, .. } = self;
        let (name, interface) = (format!("{}:{}", self.device, self.number), self.interface.as_deref());
        let (port, on) = (about("port", &name), interface.map(|name| format!(" on {name}")).unwrap_or_default());
        let interface = interface.unwrap_or("its network interface");
        let state = format!("{state} ({physical_state}), {link_layer}{on}");
        if let Some(why) = self.unused.as_ref().filter(|_| self.is_left_out) {
            return vec![port.ok(format!("{state}; it {why}"))];
        } else if !self.is_active && self.is_infiniband() && physical_state == "LinkUp" {
            return vec![port.fault(state, "start a subnet manager, such as opensm")];
        } else if !self.is_active {
            let bring_up =
                if self.is_infiniband() { "enable the port".into() } else { format!("bring {interface} up") };
            let remedy =
                format!("{bring_up}, and check the cable and the switch; or leave it out of SYMRA_VERBS_DEVICES");
            return vec![port.fault_if(self.has_ip() || !has_another, state, remedy)];
        }
        let (gids, listed) = (about("gids", &name), Vec::from_iter(self.gids.iter().map(describe)).join(", "));
        let gids = match &self.unused {
            Some(why) => {
                let remedy = "give the port an address, and check SYMRA_VERBS_GID_INDEX and SYMRA_VERBS_PKEY";
                gids.fault_if(!has_another, format!("the port {why}; it has [{listed}]"), remedy)
            }
            None if !self.is_infiniband() && !self.has_ip() => {
                gids.warning(format!("only link-local ones: {listed}"), format!("give {interface} an IP address"))
            }
            None => gids.ok(listed),
        };
        let remedy = match self.is_infiniband() {
            true => "raise it at the subnet manager".into(),
            false => format!("give {interface}, its peers and the switch an MTU of 4200 or more"),
        };
        let mtu = match *mtu < LARGEST_MTU {
            true => about("mtu", &name).warning(format!("{mtu}, where RDMA allows {LARGEST_MTU}"), remedy),
            false => about("mtu", &name).ok(mtu),
        };
        vec![port.ok(format!("{state}, {rate}")), gids, mtu]
    }
}

fn describe(gid: &Gid) -> String {
    let kind = match gid.kind {
        GidKind::InfiniBand => "InfiniBand",
        GidKind::RoceV1 => "RoCE v1",
        GidKind::RoceV2 => "RoCE v2",
    };
    format!("{} = {} ({kind})", gid.index, Ipv6Addr::from(gid.address).to_canonical())
}

impl Facts {
    pub fn gather(sys: &Path, settings: &Settings) -> Self {
        let known = |folder: &std::path::PathBuf| Known {
            name: name_of(folder),
            is_iwarp: text(folder.join("node_type")).is_some_and(|kind| kind.ends_with("RNIC")),
            // Soft-RoCE has a parent, and on older kernels that one's device too.
            pci: pci::Device::at(&folder.join("device")).filter(|_| !folder.join("parent").exists()),
        };
        let devices = entries(sys.join("class/infiniband")).iter().map(known).collect();
        let (mut errors, mut ports) = (Vec::new(), Vec::new());
        for device in symra_verbs::devices().unwrap_or_else(|error| vec![Err(error)]) {
            let Ok(device) = device.map_err(|error| errors.push(error.to_string())) else { continue };
            for number in 1..=device.limits().ports {
                match Port::gather(sys, &device, number, settings) {
                    Ok(port) => ports.push(port),
                    Err(error) => errors.push(format!("{}:{number} cannot be queried: {error}", device.name())),
                }
            }
        }
        Self { devices, errors, ports }
    }

    /// Those that links would use.
    pub fn nics_on_pci(&self) -> Vec<Named> {
        let is_used = |name: &str| self.ports.iter().any(|port| port.device == name && port.unused.is_none());
        let used = self.devices.iter().filter(|device| is_used(&device.name));
        used.filter_map(|device| Some((device.name.clone(), device.pci.clone()?))).collect()
    }

    pub fn judge(&self) -> Vec<Finding> {
        if self.devices.is_empty() && self.ports.is_empty() {
            return vec![about("rdma", "devices").absent("this host has none")];
        }
        let has_usable = self.ports.iter().any(|port| port.unused.is_none());
        let device = |Known { name, is_iwarp, pci }: &Known| {
            let about = about("rdma", name);
            if self.ports.iter().any(|port| port.device == *name) {
                return about.ok(pci.as_ref().map_or("not on PCI".into(), |pci| format!("at {}", pci.address)));
            } else if *is_iwarp {
                return about.warning("it speaks iWARP, and links do not", "switch it to RoCE if it can, or use TCP");
            }
            let why = self.errors.iter().find(|error| error.starts_with(name)).or(self.errors.first());
            let remedy =
                "install rdma-core with its providers, load ib_uverbs, and pass /dev/infiniband into a container";
            // A container sees all of the host's devices, and may be given only some.
            about.fault_if(!has_usable, why.map_or("libibverbs does not list it", String::as_str), remedy)
        };
        let ports = self.ports.iter().flat_map(|port| port.judge(has_usable));
        let mut findings = Vec::from_iter(self.devices.iter().map(device).chain(ports));
        if !self.ports.is_empty() && self.ports.iter().all(|port| port.is_left_out) {
            let remedy = "correct SYMRA_VERBS_DEVICES and SYMRA_VERBS_PORT, or ask for SYMRA_TRANSPORT=tcp";
            findings.push(about("settings", "ports").fault("the settings leave out every one", remedy));
        }
        findings
    }
}

#[cfg(test)]
mod tests {
    use super::super::finding::{Status, assert_finds};
    use super::*;

    fn roce(address: &str) -> Port {
        let gid = Gid { index: 3, address: address.parse::<Ipv6Addr>().unwrap().octets(), kind: GidKind::RoceV2 };
        let (device, interface, link_layer) = ("mlx5_0".into(), Some("eth2".into()), "Ethernet".into());
        Port {
            device,
            number: 1,
            is_active: true,
            interface,
            link_layer,
            mtu: 4096,
            gids: vec![gid],
            ..Port::default()
        }
    }

    fn down(port: Port) -> Port {
        Port { is_active: false, unused: Some("is down".into()), ..port }
    }

    #[test]
    fn a_port_is_at_fault_only_if_it_is_meant_to_work() {
        let (good, spare) = (roce("::ffff:10.0.0.1"), roce("fe80::1"));
        assert_finds(&good.judge(false), "gids", Status::Ok, "3 = 10.0.0.1 (RoCE v2)");
        assert_finds(&spare.judge(false), "gids", Status::Warning, "give eth2 an IP address");
        assert_finds(&Port { mtu: 1024, ..good.clone() }.judge(true), "mtu", Status::Warning, "1024, where");
        assert_finds(&down(spare.clone()).judge(true), "port", Status::Warning, "bring eth2 up");
        assert_finds(&down(spare.clone()).judge(false), "port", Status::Fault, "bring eth2 up");
        assert_finds(&down(good.clone()).judge(true), "port", Status::Fault, "bring eth2 up");
        assert_finds(&Port { is_left_out: true, ..down(good) }.judge(true), "port", Status::Ok, "");
        let unmanaged = Port { link_layer: "InfiniBand".into(), physical_state: "LinkUp".into(), ..down(spare) };
        assert_finds(&unmanaged.judge(true), "port", Status::Fault, "subnet manager");
    }

    #[test]
    fn a_missing_library_is_a_fault_only_beside_a_device() {
        let host = |devices| Facts { devices, errors: vec!["libibverbs is missing".into()], ports: Vec::new() }.judge();
        let device = |is_iwarp| vec![Known { name: "nic0".into(), is_iwarp, pci: None }];
        assert_finds(&host(Vec::new()), "rdma", Status::Absent, "none");
        assert_finds(&host(device(false)), "rdma", Status::Fault, "nic0: libibverbs is missing install rdma-core");
        assert_finds(&host(device(true)), "rdma", Status::Warning, "iWARP");
    }
}
