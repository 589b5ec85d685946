//! The links of a job: where each PE listens, and the lanes and news between them.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::lanes::Lanes;
use super::network::Arrival;
use super::news::Board;
use super::opening::{Purpose, Wires};
use super::{Lane, Network, News, Shared};
use crate::error::Doing;
use crate::transport::{Address, Channel, LONGEST_OUTAGE, Listener, random, through_outage, verbs};
use crate::{Error, Settings, Transport, limits};

/// What a peer needs, besides an IP address, in order to open a link.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Contact {
    port: u16,
    secret: [u8; 32],
    may_use_verbs: bool,
}

/// A port that is open, but not yet served.
pub(crate) struct Doorway {
    listener: Listener,
    pub(crate) contact: Contact,
}

impl Doorway {
    pub(crate) fn open(ip: IpAddr, settings: &Settings) -> crate::Result<Self> {
        let secret = random()?;
        let listener = Listener::bind(Address::tcp((ip, 0).into(), secret)).doing("open a TCP port for links")?;
        let may_use_verbs = settings.transport != Some(Transport::Tcp) && verbs::has_device();
        Ok(Self { contact: Contact { port: listener.port(), secret, may_use_verbs }, listener })
    }
}

pub(crate) struct Mesh {
    network: Arc<Network>,
    pub(super) me: usize,
    pub(super) contacts: Box<[(Contact, IpAddr)]>,
    pub(super) board: Board,
    lanes: Lanes,
    /// The lower PE of a pair opens its link, and the other's comes with that.
    pub(crate) pairs: Lane,
}

impl Mesh {
    /// `act` runs once for each piece of news from another PE.
    pub(crate) fn new(
        me: usize,
        contacts: Box<[(Contact, IpAddr)]>,
        wires: Wires,
        traffic_class: u8,
        act: Box<dyn Fn(News) + Send + Sync>,
    ) -> io::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            network: Network::new(wires, contacts.len())?,
            me,
            board: Board::new(contacts.len(), act),
            pairs: Lane::new(Purpose::Pair, traffic_class, contacts.len(), false),
            contacts,
            lanes: Lanes::default(),
        }))
    }

    /// Serves the other PEs until the network is stopped.
    pub(crate) fn start(self: &Arc<Self>, doorway: Doorway) -> io::Result<()> {
        let mesh = Arc::downgrade(self);
        self.network.start(Some(doorway.listener), move |arrival| match (mesh.upgrade(), arrival) {
            (Some(mesh), Arrival::News(news)) => mesh.hear(news),
            (Some(mesh), Arrival::Pair(peer, link)) => _ = mesh.pairs.place_to_fill(peer).set(link),
            _ => {}
        })
    }

    pub(crate) fn new_lane(&self, traffic_class: u8, is_background: bool) -> Arc<Lane> {
        self.lanes.take(traffic_class, is_background, self.contacts.len(), self.wires.nics().is_ok())
    }

    /// Whether both sides know, without asking, that their links are TCP.
    pub(crate) fn can_pair(&self, peer: usize) -> bool {
        !(self.contacts[self.me].0.may_use_verbs && self.contacts[peer].0.may_use_verbs)
    }

    /// A lane's link to a peer. The first use opens it, for as long as `go_on` says; a failure stays in the link.
    pub(crate) fn link<'a>(&self, lane: &'a Lane, peer: usize, go_on: &mut dyn FnMut() -> bool) -> &'a Shared {
        lane.place_to_fill(peer).get_or_init(|| self.connect(lane, peer, go_on))
    }

    /// Closes the links for data to PEs that are no members, and lets those that have failed open again.
    pub(crate) fn renew_links(&self, is_member: impl Fn(usize) -> bool) {
        for shared in self.links().iter().filter(|shared| !shared.is_for_news) {
            if !is_member(shared.peer) || self.with(shared, |link| link.failure().is_some()) {
                self.close_link(shared);
                _ = !shared.is_paired && shared.successor.set(OnceLock::new()).is_ok();
            }
        }
    }

    pub(super) fn address_of(&self, peer: usize) -> SocketAddr {
        SocketAddr::new(self.contacts[peer].1, self.contacts[peer].0.port)
    }

    /// The same with its secret.
    pub(crate) fn door_of(&self, peer: usize) -> Address {
        Address::tcp(self.address_of(peer), self.contacts[peer].0.secret)
    }

    fn connect(&self, lane: &Lane, peer: usize, go_on: &mut dyn FnMut() -> bool) -> Arc<Shared> {
        let address = self.address_of(peer);
        let wire = through_outage(LONGEST_OUTAGE, go_on, |go_on| Channel::connect_while(&self.door_of(peer), go_on))
            .and_then(|channel| self.open(channel, Some((self.me, peer)), lane.traffic_class, lane.purpose, go_on))
            .map_err(|error| io::Error::new(error.kind(), format!("cannot connect to {address}: {error}")));
        let shortage = wire.as_ref().err().filter(|error| limits::is_reached(error)).map(io::Error::to_string);
        let shared = self.add_link(peer, lane.purpose, lane.is_background, lane.fences.clone(), wire);
        // No death that follows from it must be taken for its cause.
        shortage.map(|cause| shared.given_up.set(Error::Link { pe: peer, cause }));
        shared
    }
}

impl Deref for Mesh {
    type Target = Network;

    #[inline]
    fn deref(&self) -> &Network {
        &self.network
    }
}
