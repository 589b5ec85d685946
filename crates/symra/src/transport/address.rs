//! Where a listener is, and the secret that it asks for.

use std::io;
use std::net::SocketAddr;

use rustix::net::SocketAddrUnix;
use serde::{Deserialize, Serialize};

use crate::error::{Doing, Result};

pub(crate) fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).doing("draw a secret")?;
    Ok(bytes)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Address {
    /// Public. It names the Unix socket, and tells another's listener from ours with another secret.
    pub(super) name: [u8; 16],
    secret: [u8; 32],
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

    pub(super) fn unix(&self) -> io::Result<SocketAddrUnix> {
        Ok(SocketAddrUnix::new_abstract_name(format!("symra-{}", hex::encode(self.name)).as_bytes())?)
    }

    /// The IP is no part of the handshake, since the two sides may know it differently.
    pub(super) fn noise(&self) -> Result<snow::Builder<'_>, snow::Error> {
        snow::Builder::new("Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s".parse()?).prologue(&self.name)?.psk(0, &self.secret)
    }
}
