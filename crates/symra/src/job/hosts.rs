//! Which PEs share a host, and so map each other's memory. All others are linked.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::os::unix::fs::MetadataExt;

use serde::{Deserialize, Serialize};

use crate::error::{Doing, Error, Result};
use crate::{Settings, Transport};

/// How this process reaches the memory of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Path {
    /// With loads and stores.
    Mapped,
    /// With copies that the kernel makes between two processes of a host. Only imports take it.
    CrossMemory,
    /// By RDMA, over RoCE or InfiniBand.
    Verbs,
    /// Over TCP.
    Tcp,
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Mapped => "shared memory",
            Self::CrossMemory => "cross-memory copies",
            Self::Verbs => "verbs",
            Self::Tcp => "TCP",
        })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Whereabouts {
    /// The running kernel, whose cores and memory its PEs compete for.
    pub(super) machine: u64,
    pub(crate) host: u64,
    must_be_mapped: bool,
}

impl Whereabouts {
    /// `me` sets a process apart whose settings allow only links.
    pub(crate) fn own(settings: &Settings, me: usize) -> Result<Self> {
        let boot = std::fs::read("/proc/sys/kernel/random/boot_id").doing("identify this host")?;
        // Memory is passed over abstract sockets, which reach as far as the network namespace does.
        let namespace = std::fs::metadata("/proc/self/ns/net").map_or(0, |namespace| namespace.ino());
        let alone = settings.transport.is_some_and(Transport::is_linked).then_some(me);
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        Ok(Self {
            machine: hasher.hash_one(&boot),
            host: hasher.hash_one((&boot, namespace, &settings.host, alone)),
            must_be_mapped: settings.transport == Some(Transport::Shm),
        })
    }

    /// For each PE, the lowest PE of its host.
    pub(super) fn hosts(all: &[Self]) -> Result<Box<[usize]>> {
        let mut firsts = HashMap::new();
        let hosts: Box<[usize]> =
            all.iter().enumerate().map(|(pe, own)| *firsts.entry(own.host).or_insert(pe)).collect();
        match (all.iter().position(|own| own.must_be_mapped), hosts.iter().position(|&host| host != 0)) {
            (Some(pe), Some(far)) => Err(Error::Meeting(format!(
                "PE {pe} has SYMRA_TRANSPORT=shm, but PEs 0 and {far} are on different hosts"
            ))),
            _ => Ok(hosts),
        }
    }
}
