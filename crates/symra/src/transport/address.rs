//! Where a listener is, and the secret that it asks for.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use nix::net::if_::InterfaceFlags;
use rustix::io::Errno;
use rustix::net::SocketAddrUnix;
use serde::{Deserialize, Serialize};

use crate::error::{Doing, Result};

pub(crate) fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).doing("draw a secret")?;
    Ok(bytes)
}

/// The IPs of this host that another host might reach, IPv4 first. Loopback if there are none.
pub(crate) fn own_ips() -> Result<Vec<IpAddr>> {
    let usable = |interface: nix::ifaddrs::InterfaceAddress| {
        let address = interface.address.filter(|_| interface.flags.contains(InterfaceFlags::IFF_LOWER_UP))?;
        let v6 = || address.as_sockaddr_in6().map(|at| at.ip()).filter(|ip| !ip.is_unicast_link_local());
        address.as_sockaddr_in().map(|at| IpAddr::V4(at.ip())).or_else(|| v6().map(IpAddr::V6))
    };
    let interfaces = nix::ifaddrs::getifaddrs().doing("list this host's IPs")?;
    let mut ips = Vec::from_iter(interfaces.filter_map(usable).filter(|ip| !ip.is_loopback()));
    ips.sort_by_key(IpAddr::is_ipv6);
    Ok(if ips.is_empty() { vec![Ipv4Addr::LOCALHOST.into()] } else { ips })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Address {
    /// Public. It names the Unix socket, and tells another's listener from ours with another secret.
    pub(crate) name: [u8; 16],
    pub(crate) secret: [u8; 32],
    pub(super) tcp: Option<SocketAddr>,
}

impl Address {
    /// An abstract Unix socket, which leaves no file behind.
    pub(crate) fn local(name: [u8; 16], secret: [u8; 32]) -> Self {
        Self { name, secret, tcp: None }
    }

    pub(crate) fn random() -> Result<Self> {
        Ok(Self::local(random()?, random()?))
    }

    pub(crate) fn tcp(at: SocketAddr, secret: [u8; 32]) -> Self {
        Self::local([0; 16], secret).at(at)
    }

    /// The same name and secret at a TCP port.
    pub(crate) fn at(self, at: SocketAddr) -> Self {
        Self { tcp: Some(at), ..self }
    }

    /// The error of taking this address. Port 0 stands for any.
    pub(super) fn explain(&self, error: Errno) -> io::Error {
        let is_any = self.tcp.is_some_and(|at| at.port() == 0);
        if is_any && error == Errno::ADDRINUSE { crate::limits::no_port_left() } else { error.into() }
    }

    pub(super) fn unix(&self) -> io::Result<SocketAddrUnix> {
        Ok(SocketAddrUnix::new_abstract_name(format!("symra-{}", hex::encode(self.name)).as_bytes())?)
    }

    /// The IP is no part of the handshake, since the two sides may know it differently.
    pub(super) fn noise(&self) -> Result<snow::Builder<'_>, snow::Error> {
        snow::Builder::new("Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s".parse()?).prologue(&self.name)?.psk(0, &self.secret)
    }
}
