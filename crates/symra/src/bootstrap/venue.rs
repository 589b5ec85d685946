//! Where PE 0 listens, and how the others get through to it.

use std::fmt;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::MeetingUrl;
use super::tree::Door;
use crate::limits;
use crate::transport::{Address, Channel, Listener};

pub(super) const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

pub(super) struct Venue {
    /// The meeting's name and secret.
    pub(super) address: Address,
    /// Names or IPs of PE 0's host, of which some may lead nowhere. With none, the venue is a Unix socket.
    pub(super) hosts: Vec<String>,
    /// PE 0 takes the first that is free.
    pub(super) ports: Vec<u16>,
    /// What to do when the secrets differ.
    pub(super) remedy: String,
}

impl Venue {
    pub(super) fn is_local(&self) -> bool {
        self.hosts.is_empty()
    }

    /// A name is not resolved for this: on its own host it may stand for loopback, and elsewhere not.
    pub(super) fn listen_ip(&self) -> IpAddr {
        match &self.hosts[..] {
            [] => LOOPBACK,
            [host] if host.eq_ignore_ascii_case("localhost") => LOOPBACK,
            hosts => hosts[0].parse().ok().filter(IpAddr::is_loopback).unwrap_or(Ipv4Addr::UNSPECIFIED.into()),
        }
    }

    pub(super) fn listen(&self) -> Result<Listener, String> {
        let at_ports = self.ports.iter().map(|&port| self.address.at((self.listen_ip(), port).into()));
        for address in at_ports.chain(self.is_local().then_some(self.address)) {
            match Listener::bind(address) {
                Err(error) if error.kind() == ErrorKind::AddrInUse => {}
                bound => return bound.map_err(|error| format!("PE 0 cannot listen at {self}: {error}")),
            }
        }
        Err(if self.is_local() {
            "two processes say that they are PE 0".into()
        } else {
            format!(
                "the port of {self} is in use, by another program or because two processes say that they are PE 0: \
                 choose another with SYMRA_MEETING=tcp://HOST:PORT"
            )
        })
    }

    /// A visitor's address in this meeting, if its host has this IP.
    pub(super) fn door(&self, Door { name, port }: Door, ip: IpAddr) -> Address {
        let address = Address::local(name, self.address.secret);
        if self.is_local() { address } else { address.at((ip, port).into()) }
    }

    /// Whether calling again is no use.
    pub(super) fn is_final(error: &io::Error) -> bool {
        error.kind() == ErrorKind::PermissionDenied || limits::is_reached(error)
    }

    /// Calls until PE 0 answers. Fails with an error that is final, or at the deadline with the most telling error.
    pub(super) fn call(&self, deadline: Instant) -> io::Result<Channel> {
        let start = Instant::now();
        let mut cause = io::Error::from(ErrorKind::ConnectionRefused);
        while Instant::now() < deadline {
            let candidates = self.candidates().map_err(|error| cause = error).unwrap_or_default();
            // One that swallows packets must not hide the others, and a busy PE 0 must get its time.
            let turn =
                if candidates.len() > 1 { Duration::from_millis(500) + start.elapsed() / 8 } else { deadline - start };
            for address in candidates {
                let end = deadline.min(Instant::now() + turn);
                match Channel::connect_while(&address, &mut || Instant::now() < end) {
                    Err(error) if error.kind() == ErrorKind::ConnectionRefused => {}
                    Err(error) if !Self::is_final(&error) => cause = error,
                    settled => return settled,
                }
            }
            let longest = Duration::from_millis(if self.is_local() { 50 } else { 250 });
            std::thread::sleep((start.elapsed() / 8).min(longest));
        }
        Err(cause)
    }

    /// Names are resolved each time, since that of a container appears only once it runs.
    fn candidates(&self) -> io::Result<Vec<Address>> {
        if self.is_local() {
            return Ok(vec![self.address]);
        }
        let mut places: Vec<SocketAddr> = Vec::new();
        match self.listen_ip() {
            ip if ip.is_loopback() => places.push((ip, 0).into()),
            _ => {
                self.hosts.iter().try_for_each(|host| (&**host, 0).to_socket_addrs().map(|more| places.extend(more)))?
            }
        }
        let at = |mut place: SocketAddr, port| {
            place.set_port(port);
            self.address.at(place)
        };
        Ok(self.ports.iter().flat_map(|&port| places.iter().map(move |&place| at(place, port))).collect())
    }
}

impl fmt::Display for Venue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(&port) = self.ports.first() else { return f.write_str("a socket of this host") };
        let url = |host: &String| MeetingUrl { host: host.clone(), port }.to_string();
        f.write_str(&Vec::from_iter(self.hosts.iter().map(url)).join(" or "))
    }
}
