//! Where a device hangs in the PCIe tree, as sysfs tells it.

use std::path::Path;

use crate::sysfs::{name_of, text};

#[derive(Clone, Debug)]
pub struct Device {
    pub address: String,
    /// Such as `pci0000:00`.
    pub host_bridge: String,
    /// From the root port down to the device's parent.
    pub bridges: Vec<Bridge>,
    pub numa_node: Option<u32>,
    /// The type of its IOMMU domain, such as `DMA` or `identity`.
    pub iommu: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Bridge {
    pub address: String,
    /// Whether ACS sends traffic between peers up to the processor. `None` if that cannot be read.
    pub redirects: Option<bool>,
}

impl Device {
    /// `link` leads to the device's folder. `None` if that is not on PCI.
    pub fn at(link: &Path) -> Option<Self> {
        let folder = link.canonicalize().ok()?;
        let is_host_bridge = |folder: &Path| name_of(folder).starts_with("pci") && name_of(folder).contains(':');
        let host_bridge = folder.ancestors().find(|folder| is_host_bridge(folder))?;
        // A sub-function's folder lies within that of its PCI function.
        let mut chain =
            folder.ancestors().take_while(|&above| above != host_bridge).filter(|it| it.join("config").exists());
        let own = chain.next()?;
        let bridge = |folder: &Path| Bridge {
            address: name_of(folder),
            redirects: std::fs::read(folder.join("config")).ok().and_then(|config| redirects(&config)),
        };
        let mut bridges = Vec::from_iter(chain.map(bridge));
        bridges.reverse();
        let group = own.join("iommu_group");
        Some(Self {
            address: name_of(own),
            host_bridge: name_of(host_bridge),
            bridges,
            numa_node: text(own.join("numa_node")).and_then(|node| node.parse().ok()),
            // Before Linux 5.11 a group does not say.
            iommu: group.exists().then(|| text(group.join("type")).unwrap_or("unknown".into())),
        })
    }
}

/// From a bridge's configuration space, of which only root sees more than the first 64 bytes.
fn redirects(config: &[u8]) -> Option<bool> {
    const EXTENDED: usize = 0x100;
    const ACS: u32 = 0xd;
    /// Request redirect, completion redirect and egress control.
    const REDIRECTING: u32 = 1 << 2 | 1 << 3 | 1 << 5;
    if config.len() < EXTENDED {
        return None;
    }
    let word = |at: usize| Some(u32::from_le_bytes(config.get(at..at + 4)?.try_into().ok()?));
    // Each capability starts with its number and the place of the next. A damaged list may be a ring.
    let next = |&at: &usize| Some((word(at)? >> 20) as usize & !3).filter(|&next| next >= EXTENDED);
    let mut places = std::iter::successors(Some(EXTENDED), next).take(config.len() / 4);
    let acs = places.find(|&at| word(at).is_some_and(|header| header & 0xffff == ACS));
    Some(acs.and_then(|at| word(at + 4)).is_some_and(|registers| (registers >> 16) & REDIRECTING != 0))
}
