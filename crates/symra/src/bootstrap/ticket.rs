//! What a PE needs in order to join a job.

use std::collections::VecDeque;
use std::fmt;
use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;
use std::sync::Mutex;

use super::venue::Venue;
use crate::error::{Doing, Error, Result, require};
use crate::process::lock;
use crate::transport::{Address, Socket, own_ips};

const MAX_IPS: usize = 12;
/// The longest text that is read as a ticket.
const MAX_TEXT: usize = 1024;

/// A meeting place, and the job's secret.
///
/// Whoever has it can join the job and use its memory. It travels as text of at most 1024 bytes, through
/// `to_string` and `parse`; `Debug` does not show it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    address: Address,
    /// The IPs of PE 0's host. With none, the PEs meet at a Unix socket.
    ips: [Option<IpAddr>; MAX_IPS],
    port: u16,
}

impl Ticket {
    /// Makes a ticket for a new job on one host, which opens no network port. Any process can make it.
    pub fn new() -> Result<Self> {
        Ok(Self { address: Address::random()?, ips: [None; MAX_IPS], port: 0 })
    }

    /// Makes a ticket for a new job on any hosts. PE 0 makes it: it names a free port and this host's IPs,
    /// which the others try in turn.
    pub fn across_hosts() -> Result<Self> {
        Self::with_ips(Ipv4Addr::UNSPECIFIED.into(), &own_ips()?)
    }

    /// [`across_hosts`](Self::across_hosts), for PEs that are to meet at this one of the host's IPs.
    pub fn at(ip: IpAddr) -> Result<Self> {
        require!(!ip.is_unspecified(), "a ticket needs an IP that other hosts can call, not {ip}");
        Self::with_ips(ip, &[ip])
    }

    fn with_ips(bound: IpAddr, ips: &[IpAddr]) -> Result<Self> {
        /// Bound but not listening, which keeps the ports of the latest tickets from being handed out again.
        static RESERVED: Mutex<VecDeque<Socket>> = Mutex::new(VecDeque::new());
        let address = Address::random()?;
        let socket = Socket::bind(&address.at((bound, 0).into())).doing(&format!("reserve a port at {bound}"))?;
        let port = socket.local().map_or(0, |at| at.port());
        let mut reserved = lock(&RESERVED);
        reserved.push_front(socket);
        reserved.truncate(8);
        Ok(Self { address, ips: std::array::from_fn(|index| ips.get(index).copied()), port })
    }

    pub(super) fn venue(&self) -> Venue {
        let hosts = Vec::from_iter(self.ips.iter().flatten().map(IpAddr::to_string));
        let ports = Vec::from_iter(hosts.first().map(|_| self.port));
        Venue { address: self.address, hosts, ports, remedy: "give every PE the same ticket".into() }
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bytes = postcard::to_stdvec(&(self.address, self.ips, self.port)).map_err(|_| fmt::Error)?;
        f.write_str(&hex::encode(bytes))
    }
}

impl fmt::Debug for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Ticket(..)")
    }
}

impl FromStr for Ticket {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bytes = Some(text.trim()).filter(|text| text.len() <= MAX_TEXT).and_then(|text| hex::decode(text).ok());
        match postcard::take_from_bytes(&bytes.unwrap_or_default()) {
            Ok(((address, ips, port), [])) => Ok(Self { address, ips, port }),
            _ => Err(Error::Argument("this is not a whole symra ticket".into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_ticket_is_read_back_only_when_whole(name: [u8; 16], secret: [u8; 32], ips: [Option<IpAddr>; MAX_IPS], port: u16) {
            let ticket = Ticket { address: Address::local(name, secret), ips, port };
            let text = ticket.to_string();
            prop_assert_eq!(text.parse(), Ok(ticket));
            prop_assert!((0..text.len()).all(|len| text[..len].parse::<Ticket>().is_err()));
            prop_assert!((text + "00").parse::<Ticket>().is_err());
        }

        #[test]
        fn no_text_upsets_the_parser(text in "[0-2]{0,200}|[0-9a-f]{0,1100}|.*") {
            let _ = text.parse::<Ticket>().map(|ticket| ticket.venue().to_string());
        }
    }
}
