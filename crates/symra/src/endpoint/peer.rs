//! What an importer keeps for an exporter: a control channel, mappings, and links. All go with its last import.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::control::{Board, Call, Ending};
use super::descriptor::Exporter;
use crate::error::{Doing, Error, Result};
use crate::process::lock;
use crate::transport::cross_memory::OtherProcess;
use crate::transport::link::{Network, Shared, call_for_control};
use crate::transport::{Address, Channel};
use crate::{Settings, Transport};

/// How long an exporter may take to answer: as long as its host may be silent.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
/// Pairing NICs may take a second for each pair that does not connect.
const LINK_PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Peers {
    /// By identity, and by secret, so that a descriptor with a wrong one never rides on another's channel.
    known: Mutex<HashMap<Address, Weak<Peer>>>,
    board: Arc<Board>,
    network: Arc<Network>,
    host: u64,
    /// Of urgent links, and of background ones.
    traffic_classes: [u8; 2],
    may_link: bool,
}

pub(super) struct Peer {
    pub(super) call: Arc<Call>,
    /// `None` on another host.
    pub(super) process: Option<OtherProcess>,
    exporter: Exporter,
    /// The urgent one, and the one for the background.
    links: [Slot; 2],
    mappings: Mutex<HashMap<MappingKey, Weak<Mapping>>>,
    peers: Arc<Peers>,
}

#[derive(Default)]
struct Slot {
    link: Mutex<Option<Arc<Link>>>,
    dialling: Mutex<()>,
}

/// The exporter's allocation, and this process's GPU.
type MappingKey = (u64, Option<usize>);

pub(super) struct Link {
    pub(super) shared: Arc<Shared>,
    pub(super) network: Arc<Network>,
}

/// An exporter's memory in this process.
pub(super) struct Mapping {
    pub(super) start: usize,
    pub(super) len: usize,
    pub(super) _memory: Box<dyn Send + Sync>,
}

impl Peers {
    pub(super) fn new(board: Arc<Board>, network: Arc<Network>, host: u64, settings: &Settings) -> Arc<Self> {
        let traffic_classes = [false, true].map(|is_background| settings.class_of_links(is_background));
        let may_link = settings.transport != Some(Transport::Shm);
        Arc::new(Self { known: Mutex::default(), board, network, host, traffic_classes, may_link })
    }

    pub(super) fn reach(self: &Arc<Self>, exporter: &Exporter) -> Result<Arc<Peer>> {
        let find = |known: &HashMap<_, Weak<Peer>>| known.get(&exporter.address).and_then(Weak::upgrade);
        let found = find(&lock(&self.known));
        if let Some(peer) = found.filter(|peer| !peer.call.has_ended()) {
            return Ok(peer);
        }
        // Without the lock, so that a silent exporter delays no import from another.
        let (channel, process) =
            if exporter.host == self.host { call_near(exporter)? } else { (self.call_far(exporter)?, None) };
        let mut exporter = exporter.clone();
        channel.socket().peer().inspect(|answered| exporter.ips = vec![answered.ip()]);
        let (address, call) = (exporter.address, Call::new(&self.board, channel).doing("call the exporter")?);
        let (links, mappings) = Default::default();
        let peer = Arc::new(Peer { call, process, exporter, links, mappings, peers: self.clone() });
        lock(&self.known).insert(address, Arc::downgrade(&peer));
        Ok(peer)
    }

    fn call_far(&self, exporter: &Exporter) -> Result<Channel> {
        let mut channel = self.dial(exporter)?;
        let ready = channel.socket().keep_alive_strictly();
        ready.and_then(|()| call_for_control(&mut channel, Instant::now() + PATIENCE)).map_err(unreachable)?;
        Ok(channel)
    }

    /// Calls the exporter's port at each of its IPs.
    fn dial(&self, Exporter { address, port, ips, .. }: &Exporter) -> Result<Channel> {
        if ips.is_empty() || !self.may_link {
            let whose = if self.may_link { "the exporter's" } else { "this endpoint's" };
            return Err(Error::Unreachable(format!(
                "its memory cannot be mapped here, and {whose} SYMRA_TRANSPORT is shm"
            )));
        }
        let places = Vec::from_iter(ips.iter().map(|&ip| std::net::SocketAddr::new(ip, *port)));
        let list = Vec::from_iter(places.iter().map(ToString::to_string)).join(" or ");
        let (start, mut silent, mut cause) = (Instant::now(), places, io::Error::from(ErrorKind::TimedOut));
        while !silent.is_empty() && start.elapsed() < PATIENCE {
            // One that swallows packets must not hide the others.
            let turn = if silent.len() > 1 { Duration::from_millis(250) + start.elapsed() / 4 } else { PATIENCE };
            for place in std::mem::take(&mut silent) {
                match Channel::connect(&address.at(place), (Instant::now() + turn).min(start + PATIENCE)) {
                    Ok(channel) => return Ok(channel),
                    Err(error) if is_another(&error) => {}
                    Err(error) if crate::limits::is_reached(&error) => {
                        return Err(error).doing("call the exporter");
                    }
                    Err(error) => (silent.push(place), cause = error).0,
                }
            }
            std::thread::sleep(Duration::from_millis(if silent.is_empty() { 0 } else { 50 }));
        }
        Err(match silent.is_empty() {
            true => Error::Stale(format!("its exporter no longer listens at {list}, or a firewall refuses the call")),
            false => Error::Unreachable(format!("calling {list} for {PATIENCE:?}: {cause}")),
        })
    }
}

/// Whether a call has shown that nobody listens there, or somebody else.
fn is_another(error: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(
        error.kind(),
        ConnectionRefused | InvalidData | PermissionDenied | UnexpectedEof | ConnectionReset | BrokenPipe
    )
}

fn call_near(exporter: &Exporter) -> Result<(Channel, Option<OtherProcess>)> {
    let channel = Channel::connect(&exporter.address, Instant::now() + PATIENCE)
        .map_err(|error| if is_another(&error) { has_ended() } else { unreachable(error) })?;
    let process = OtherProcess::behind(channel.socket()).doing("identify the exporter")?;
    Ok((channel, Some(process)))
}

fn has_ended() -> Error {
    Error::Stale("its exporter has ended".into())
}

pub(super) fn unreachable(cause: impl ToString) -> Error {
    Error::Unreachable(cause.to_string())
}

impl Ending {
    pub(super) fn as_error(self, is_near: bool) -> Error {
        match self {
            Self::Revoked => Error::Stale("its region was released".into()),
            Self::HungUp if is_near => has_ended(),
            Self::HungUp => unreachable(format_args!("it has ended, or its host has been silent for {PATIENCE:?}")),
        }
    }
}

impl Peer {
    pub(super) fn hung_up(&self) -> Error {
        Ending::HungUp.as_error(self.process.is_some())
    }

    /// Opens one if there is none, or it has failed.
    pub(super) fn link(&self, is_background: bool) -> Result<Arc<Link>> {
        let (Peers { network, traffic_classes, .. }, kind) = (&*self.peers, usize::from(is_background));
        let _one_at_a_time = lock(&self.links[kind].dialling);
        let open = lock(&self.links[kind].link).clone();
        if let Some(link) = open.filter(|link| network.with(&link.shared, |link| link.failure().is_none())) {
            return Ok(link);
        }
        let (channel, start) = (self.peers.dial(&self.exporter)?, Instant::now());
        let go_on = &mut || start.elapsed() < LINK_PATIENCE && !self.call.has_ended();
        let shared =
            network.link_to_exporter(channel, traffic_classes[kind], is_background, go_on).map_err(unreachable)?;
        let link = Arc::new(Link { shared, network: network.clone() });
        let _failed = lock(&self.links[kind].link).replace(link.clone());
        Ok(link)
    }

    pub(super) fn open_links(&self) -> impl Iterator<Item = Arc<Link>> {
        self.links.iter().filter_map(|slot| lock(&slot.link).clone())
    }

    pub(super) fn mapping(&self, key: MappingKey, map: impl FnOnce() -> Result<Mapping>) -> Result<Arc<Mapping>> {
        let mut mappings = lock(&self.mappings);
        if let Some(mapping) = mappings.get(&key).and_then(Weak::upgrade) {
            return Ok(mapping);
        } else if mappings.len() == mappings.capacity() {
            mappings.retain(|_, mapping| mapping.strong_count() > 0);
        }
        map().map(Arc::new).inspect(|mapping| _ = mappings.insert(key, Arc::downgrade(mapping)))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let mut known = lock(&self.peers.known);
        if known.get(&self.exporter.address).is_some_and(|peer| peer.strong_count() == 0) {
            known.remove(&self.exporter.address);
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.network.close_link(&self.shared);
    }
}
