//! Tests one pair of two hosts' addresses. A link settles for the rails that answer, and so never names the others.

use std::collections::HashMap;
use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use symra_verbs::{Access, Pages, Registration, Remote};

use super::Nics;
use super::connect::{End, connect_for_a_test, probe};
use super::pairing::{Offer, Reach, rank};
use super::queue::{Queue, Shape};
use super::rails::Rail;
use crate::Settings;
use crate::transport::link::Span;
use crate::transport::random;

/// Two packets of the largest MTU, and one piece of the staging ring.
const LEN: usize = 8 << 10;
const SHAPE: Shape = Shape { staging: 4 * LEN, receives: 3 };
/// More than a link's probe has, since a rail that misses it is called bad.
const PATIENCE: Duration = Duration::from_secs(3);
/// Bounds the queue pairs between two hosts whose ports have many addresses.
const MOST_FOR_A_PORT: usize = 16;

/// The addresses that links of this process may use.
pub struct Rails(Nics);

/// Those of a host as others see them, each with its port's name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Addresses(Vec<(String, Offer)>);

/// Two addresses that should reach each other.
pub struct Candidate {
    /// An index into each host's addresses.
    pub ends: [usize; 2],
    /// Every port has such an address, whether or not it is meant to be used.
    pub is_link_local: bool,
    /// Of a packet's payload.
    pub mtu: u32,
}

impl Rails {
    /// The error says why there is none.
    pub fn open(settings: &Settings) -> Result<Self, String> {
        Nics::open(settings, 0).map(Self).map_err(|absent| absent.why)
    }

    /// In the order that [`Trial::new`] counts them in.
    pub fn addresses(&self) -> Addresses {
        let named = |rail: &Rail| (format!("{}:{}", rail.device.name(), rail.offer.port.1), rail.offer);
        Addresses(self.0.rails.iter().map(named).collect())
    }
}

impl Addresses {
    /// Such as `mlx5_0:1`, each once.
    pub fn ports(&self) -> Vec<String> {
        let mut ports = Vec::from_iter(self.0.iter().map(|(port, _)| port.clone()));
        ports.dedup();
        ports
    }

    /// The name of an address's port, and the address.
    pub fn describe(&self, index: usize) -> (String, String) {
        (self.0[index].0.clone(), self.0[index].1.to_string())
    }

    /// For every port of either host, the pairs that a link would try first.
    pub fn candidates(&self, other: &Self) -> Vec<Candidate> {
        let [ours, theirs] = [self, other].map(|host| Vec::from_iter(host.0.iter().map(|&(_, offer)| offer)));
        // By side and port: the best reach, which comes first, and how many such pairs there have been.
        let mut best = HashMap::<_, (Reach, usize)>::new();
        let mut pairs = rank(&ours, &theirs, 0);
        pairs.retain(|pair| {
            let wanted = [(0, ours[pair.ours].port), (1, theirs[pair.theirs].port)].map(|port| {
                let (reach, count) = best.entry(port).or_insert((pair.reach, 0));
                *count += 1;
                *reach == pair.reach && *count <= MOST_FOR_A_PORT
            });
            wanted.contains(&true)
        });
        let candidate = |pair: super::pairing::Pair| Candidate {
            ends: [pair.ours, pair.theirs],
            is_link_local: pair.reach == Reach::LinkLocal,
            mtu: ours[pair.ours].mtu.min(theirs[pair.theirs].mtu),
        };
        pairs.into_iter().map(candidate).collect()
    }
}

/// One end of a test. Both ends make one, swap cards and connect, and then one of them tests.
pub struct Trial<'a> {
    nics: &'a Nics,
    rail: &'a Rail,
    // Dropped before the memory that they write.
    queue: Queue,
    registration: Registration,
    /// The peer writes the first half, and our READ fills the second.
    memory: Vec<u8>,
}

/// What the other end needs to know.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Card {
    end: End,
    address: u64,
    key: u32,
}

impl<'a> Trial<'a> {
    /// On the address with this index.
    pub fn new(Rails(nics): &'a Rails, index: usize) -> io::Result<Self> {
        let (rail, mut memory) = (&nics.rails[index], vec![0; 2 * LEN]);
        let (queue, start) = (Queue::new(rail, SHAPE)?, memory.as_mut_ptr() as usize);
        // SAFETY: the memory outlives the registration, and this half is never looked at.
        let registration =
            unsafe { rail.device.register(Pages::At(start), LEN, start as u64, Access::Remote { writable: true }) }?;
        Ok(Self { nics, rail, queue, registration, memory })
    }

    /// For the other end.
    pub fn card(&self) -> Card {
        let (address, key) = (self.memory.as_ptr() as u64, self.registration.remote_key);
        Card { end: End::of(self.rail, &self.queue), address, key }
    }

    /// On RoCE it already fails if the peer's address does not resolve.
    pub fn connect(&mut self, peer: &Card) -> io::Result<()> {
        connect_for_a_test(self.nics, self.rail, &mut self.queue, peer.end, PATIENCE)
    }

    /// The probe by which a link chooses its rails. It is a short packet.
    pub fn ping(&mut self) -> io::Result<()> {
        probe(&mut self.queue, PATIENCE, None)
    }

    /// Writes packets of the full MTU, and reads them back.
    pub fn echo(&mut self, peer: &Card) -> io::Result<()> {
        let written = random::<LEN>().map_err(io::Error::other)?;
        let remote = Remote { address: peer.address, key: peer.key };
        // SAFETY: the first is copied during the call, and the second outlives the queue.
        unsafe {
            self.queue.write_staged(Span::of(&written), remote);
            self.queue.read_staged(remote, Span::new(self.memory.as_mut_ptr().add(LEN), LEN));
        }
        self.ping()?;
        if self.memory[LEN..] == written { Ok(()) } else { Err(io::Error::other("other bytes come back")) }
    }
}
