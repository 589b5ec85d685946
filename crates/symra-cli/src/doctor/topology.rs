//! Judges the way between each GPU and its nearest NIC: its length, ACS and the IOMMU.

use super::finding::{Finding, about};
use super::pci::{Bridge, Device};

/// With the name that users know it by.
pub type Named = (String, Device);

/// Nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Switch,
    HostBridge,
    NumaNode,
    Sockets,
}

fn shared_bridges(a: &Device, b: &Device) -> usize {
    a.bridges.iter().zip(&b.bridges).take_while(|(a, b)| a.address == b.address).count()
}

fn distance(a: &Device, b: &Device) -> Distance {
    match (a.host_bridge == b.host_bridge, a.numa_node.zip(b.numa_node)) {
        (true, _) if shared_bridges(a, b) > 0 => Distance::Switch,
        (true, _) => Distance::HostBridge,
        (false, Some((a, b))) if a != b => Distance::Sockets,
        (false, _) => Distance::NumaNode,
    }
}

pub fn judge(gpus: &[Named], nics: &[Named]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (name, gpu) in gpus {
        let nearest = nics.iter().min_by_key(|(_, nic)| (distance(gpu, nic), usize::MAX - shared_bridges(gpu, nic)));
        let Some((nic_name, nic)) = nearest else { break };
        let pair = format!("{name} and {nic_name}");
        let (about, move_it) = (about("distance", &pair), "put a NIC in a slot on the GPU's PCIe switch");
        findings.push(match distance(gpu, nic) {
            Distance::Switch => about.ok("they share a PCIe switch"),
            Distance::HostBridge => about.ok("they share a host bridge"),
            Distance::NumaNode => about.warning("the nearest NIC is on another host bridge", move_it),
            Distance::Sockets => {
                about.warning("the nearest NIC is on another NUMA node, where GPUDirect is slow", move_it)
            }
        });
        findings.push(acs(&pair, gpu, nic));
    }
    findings.extend(iommu(gpus, nics));
    findings
}

fn acs(pair: &str, gpu: &Device, nic: &Device) -> Finding {
    let about = about("acs", pair);
    if distance(gpu, nic) != Distance::Switch {
        return about.ok("their traffic passes the processor anyway");
    }
    // Traffic turns round at the last bridge that they share, and only those beneath it can divert it.
    let shared = shared_bridges(gpu, nic);
    let on_the_way = || gpu.bridges[shared..].iter().chain(&nic.bridges[shared..]);
    let is_redirecting = |bridge: &&Bridge| bridge.redirects == Some(true);
    let redirecting = Vec::from_iter(on_the_way().filter(is_redirecting).map(|bridge| bridge.address.as_str()));
    match redirecting.first() {
        Some(first) => about.warning(
            format!("ACS at {} sends their traffic through the processor", redirecting.join(", ")),
            format!(
                "unless guests need it, turn ACS off in the firmware, or for each as `setpci -s {first} ECAP_ACS+6.w=0`"
            ),
        ),
        None if on_the_way().any(|bridge| bridge.redirects.is_none()) => {
            about.warning("whether ACS redirects their traffic cannot be read", "run the doctor as root")
        }
        None => about.ok("no bridge between them redirects"),
    }
}

fn iommu(gpus: &[Named], nics: &[Named]) -> Option<Finding> {
    let about = about("iommu", "GPUs and NICs");
    let domains = Vec::from_iter(gpus.iter().chain(nics).filter_map(|(name, it)| Some((name, it.iommu.as_ref()?))));
    let translated = domains.iter().filter(|(_, domain)| *domain != "identity");
    let translated = Vec::from_iter(translated.map(|(name, domain)| format!("{name} ({domain})"))).join(", ");
    Some(match () {
        _ if gpus.is_empty() && nics.is_empty() => return None,
        _ if domains.is_empty() => about.ok("off"),
        _ if translated.is_empty() => about.ok("in pass-through mode"),
        _ if gpus.is_empty() || nics.is_empty() => about.ok(format!("translates for {translated}")),
        _ => about.warning(format!("translates for {translated}, which can break GPUDirect"), "boot with iommu=pt"),
    })
}

#[cfg(test)]
mod tests {
    use std::fs::{create_dir_all, write};

    use super::super::finding::{Status, assert_finds};
    use super::*;

    const SWITCH: &str = "pci0000:00/0000:00:01.0/0000:01:00.0";

    struct Tree(tempfile::TempDir);

    impl Tree {
        /// Every bridge has ACS as its second capability, with only source validation on.
        fn add(&self, path: &str, numa_node: &str) {
            let folder = self.0.path().join(path);
            create_dir_all(&folder).unwrap();
            write(folder.join("numa_node"), numa_node).unwrap();
            std::path::Path::new(path)
                .ancestors()
                .filter(|it| it.iter().count() > 1)
                .for_each(|it| self.set_acs(it, 1));
        }

        fn set_acs(&self, path: impl AsRef<std::path::Path>, control: u8) {
            let mut config = [0; 4096];
            config[0x100..0x104].copy_from_slice(&[0x01, 0x00, 0x81, 0x14]);
            config[0x148..0x150].copy_from_slice(&[0x0d, 0x00, 0x01, 0x00, 0x7f, 0x00, control, 0x00]);
            write(self.0.path().join(path).join("config"), config).unwrap();
        }

        fn judge(&self, gpu: &str, nics: &[&str]) -> Vec<Finding> {
            let at = |path| Device::at(&self.0.path().join(path)).unwrap();
            let nics = Vec::from_iter(nics.iter().enumerate().map(|(n, path)| (format!("mlx5_{n}"), at(*path))));
            judge(&[("GPU 0".into(), at(gpu))], &nics)
        }
    }

    #[test]
    fn a_gpu_is_judged_by_its_nearest_nic() {
        let (tree, gpu) = (Tree(tempfile::tempdir().unwrap()), format!("{SWITCH}/0000:02:00.0/0000:03:00.0"));
        tree.add(&gpu, "0\n");
        let cases = [
            (
                "pci0000:80/0000:80:01.0/0000:81:00.0",
                "1\n",
                Status::Warning,
                "mlx5_0: the nearest NIC is on another NUMA",
            ),
            (
                "pci0000:40/0000:40:01.0/0000:41:00.0",
                "-1\n",
                Status::Warning,
                "mlx5_1: the nearest NIC is on another host",
            ),
            ("pci0000:00/0000:00:02.0/0000:09:00.0", "0\n", Status::Ok, "mlx5_2: they share a host bridge"),
            (&format!("{SWITCH}/0000:02:01.0/0000:04:00.0"), "0\n", Status::Ok, "mlx5_3: they share a PCIe switch"),
        ];
        let mut nics = Vec::new();
        for (nic, numa_node, status, words) in cases {
            tree.add(nic, numa_node);
            nics.push(nic);
            assert_finds(&tree.judge(&gpu, &nics), "distance", status, words);
        }
    }

    #[test]
    fn acs_and_the_iommu_are_named_where_they_are_in_the_way() {
        let (tree, port) = (Tree(tempfile::tempdir().unwrap()), format!("{SWITCH}/0000:02:01.0"));
        let (gpu, nic) = (format!("{SWITCH}/0000:02:00.0/0000:03:00.0"), format!("{port}/0000:04:00.0"));
        [&gpu, &nic].iter().for_each(|device| tree.add(device, "0"));
        let finds = |check, status, words| assert_finds(&tree.judge(&gpu, &[&nic]), check, status, words);

        tree.set_acs("pci0000:00/0000:00:01.0", 0x1d);
        finds("acs", Status::Ok, "no bridge between them");
        tree.set_acs(&port, 0x1d);
        finds("acs", Status::Warning, "setpci -s 0000:02:01.0 ");
        write(tree.0.path().join(&port).join("config"), [0; 64]).unwrap();
        finds("acs", Status::Warning, "as root");
        // What a bridge that has fallen off the bus reads as.
        write(tree.0.path().join(&port).join("config"), [0xff; 4096]).unwrap();
        finds("acs", Status::Ok, "no bridge between them");

        finds("iommu", Status::Ok, "off");
        let group = tree.0.path().join(&nic).join("iommu_group");
        create_dir_all(&group).and_then(|()| write(group.join("type"), "identity\n")).unwrap();
        finds("iommu", Status::Ok, "pass-through");
        write(group.join("type"), "DMA-FQ\n").unwrap();
        finds("iommu", Status::Warning, "mlx5_0 (DMA-FQ), which can break GPUDirect boot with iommu=pt");
    }
}
