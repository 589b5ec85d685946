//! A PE's links and its server, and the thread that keeps them going while the program does not.
//!
//! A thread that waits drives the network itself, which is much quicker than waking another. While some
//! thread does, the network's own only looks in every [`TICK`]. With nothing to do, it sleeps.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::atomic::{AtomicBool, Ordering, fence};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rustix::event::{EventfdFlags, PollFd, PollFlags, epoll, eventfd, poll};
use serde::{Deserialize, Serialize};

use super::lanes::Lanes;
use super::mailbox::Mailbox;
use super::news::Board;
use super::opening::{Ends, Porch, Purpose, Wires};
use super::outbound::Direct;
use super::{Lane, Link, News, Region, Server, Shared, Span, Wire};
use crate::error::Doing;
use crate::flags::Doorbell;
use crate::process::{lock, spawn_aside};
use crate::transport::{Address, Channel, Listener, random, verbs};
use crate::{Settings, Transport};

/// The longest that a queued frame, or a peer's request, waits for a thread that has stopped driving.
const TICK: Duration = Duration::from_micros(500);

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

pub(crate) struct Network {
    pub(super) me: usize,
    pub(super) contacts: Box<[(Contact, IpAddr)]>,
    pub(super) board: Board,
    pub(crate) wires: Wires,
    /// What the server serves, where links find it without waiting for the server.
    regions: Arc<Mutex<[Span; 2]>>,
    lanes: Lanes,
    /// The lower PE of a pair opens its link, and the other's comes with that.
    pub(crate) pairs: Lane,
    links: RwLock<Vec<Arc<Shared>>>,
    server: Mutex<Server>,
    server_has_work: Arc<OwnedFd>,
    /// Rung when the server has done something.
    pub(crate) served: Doorbell,
    /// Set by whoever drives, and cleared at each tick.
    driven: AtomicBool,
    /// The thread sleeps with no tick to come, until `alarm` is written.
    asleep: AtomicBool,
    alarm: OwnedFd,
    stopping: AtomicBool,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Network {
    /// `act` runs once for each piece of news from another PE.
    pub(crate) fn new(
        me: usize,
        contacts: Box<[(Contact, IpAddr)]>,
        wires: Wires,
        traffic_class: u8,
        act: Box<dyn Fn(News) + Send + Sync>,
    ) -> io::Result<Arc<Self>> {
        let epoll = Arc::new(epoll::create(epoll::CreateFlags::CLOEXEC)?);
        Ok(Arc::new(Self {
            me,
            board: Board::new(Lane::new(Purpose::News, 0, contacts.len(), false), act),
            pairs: Lane::new(Purpose::Pair, traffic_class, contacts.len(), false),
            contacts,
            wires,
            regions: Arc::default(),
            lanes: Lanes::default(),
            links: RwLock::default(),
            server: Server::new(epoll.clone()).into(),
            server_has_work: epoll,
            served: Doorbell::default(),
            driven: false.into(),
            asleep: false.into(),
            alarm: eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?,
            stopping: false.into(),
            thread: None.into(),
        }))
    }

    /// Serves peers until [`stop`](Self::stop).
    pub(crate) fn start(self: &Arc<Self>, doorway: Doorway) -> io::Result<()> {
        let network = self.clone();
        let run = move || {
            if let Err(error) = network.run(Porch::new(doorway.listener)) {
                eprintln!("symra: PE {}: no longer serves its linked peers: {error}", network.me);
            }
        };
        *lock(&self.thread) = Some(spawn_aside("symra-links", run)?);
        Ok(())
    }

    pub(crate) fn stop(&self) {
        self.stopping.store(true, Ordering::Release);
        self.wake();
        lock(&self.thread).take().map(JoinHandle::join);
    }

    /// Lets peers use memory.
    ///
    /// # Safety
    /// It stays mapped until the network has stopped.
    pub(crate) unsafe fn serve(&self, region: Region, memory: Span) {
        lock(&self.server).target.regions[region as usize] = memory;
        lock(&self.regions)[region as usize] = memory;
    }

    pub(crate) fn mailbox<R>(&self, work: impl FnOnce(&mut Mailbox) -> R) -> R {
        work(&mut lock(&self.server).target.mailbox)
    }

    pub(crate) fn new_lane(&self, traffic_class: u8) -> Arc<Lane> {
        self.lanes.take(traffic_class, self.contacts.len(), self.wires.nics().is_ok())
    }

    /// Whether both sides know, without asking, that their links are TCP.
    pub(crate) fn can_pair(&self, peer: usize) -> bool {
        !(self.contacts[self.me].0.may_use_verbs && self.contacts[peer].0.may_use_verbs)
    }

    /// The links of all lanes.
    pub(crate) fn links(&self) -> Vec<Arc<Shared>> {
        self.links.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A lane's link to a peer. The first use opens it, for as long as `go_on` says; a failure stays in the link.
    #[inline]
    pub(crate) fn link<'a>(&self, lane: &'a Lane, peer: usize, go_on: &mut dyn FnMut() -> bool) -> &'a Shared {
        lane.links[peer].get_or_init(|| self.add_link(lane, peer, self.connect(lane, peer, go_on)))
    }

    /// Stops waiting for a peer to open a link.
    pub(crate) fn give_up(&self, lane: &Lane, peer: usize, why: crate::Error) {
        lane.links[peer].get_or_init(|| self.add_link(lane, peer, Err(io::Error::other(why))));
    }

    fn add_link(&self, lane: &Lane, peer: usize, wire: io::Result<Box<dyn Wire>>) -> Arc<Shared> {
        let direct = lane.fences.clone().map(|fences| Direct::new(self.regions.clone(), fences));
        let shared = Arc::new(Shared::new(peer, lane.purpose, Link::new(wire, direct)));
        self.links.write().unwrap_or_else(PoisonError::into_inner).push(shared.clone());
        shared
    }

    fn connect(&self, lane: &Lane, peer: usize, go_on: &mut dyn FnMut() -> bool) -> io::Result<Box<dyn Wire>> {
        let (Contact { port, secret, .. }, ip) = self.contacts[peer];
        let address = SocketAddr::new(ip, port);
        let mut open = || {
            let channel = Channel::connect_while(&Address::tcp(address, secret), go_on)?;
            let ends = self.wires.open(channel, (self.me, peer), lane.traffic_class, lane.purpose, go_on)?;
            ends.answering.map(|admitted| lock(&self.server).add(admitted)).transpose()?;
            Ok(ends.asking.expect("whoever opens a link asks on it"))
        };
        open().map_err(|error: io::Error| io::Error::other(format!("cannot connect to {address}: {error}")))
    }

    /// Works on a link, and sees to it that what was queued will be sent.
    #[inline]
    pub(crate) fn with<R>(&self, shared: &Shared, work: impl FnOnce(&mut Link) -> R) -> R {
        shared.link.with(|link| {
            let result = work(link);
            if shared.note(link) {
                // Pairs with the fence in `run`: either the thread sees a busy link, or we see it asleep.
                fence(Ordering::SeqCst);
                if self.asleep.load(Ordering::Relaxed) && self.asleep.swap(false, Ordering::Relaxed) {
                    // After a pause, nothing suggests that more frames are about to follow.
                    link.send();
                    self.wake();
                }
            }
            result
        })
    }

    fn wake(&self) {
        let _ = rustix::io::write(&self.alarm, &1u64.to_ne_bytes());
    }

    /// Makes progress, and promises to do so again soon. Returns whether anything moved.
    pub(crate) fn drive(&self) -> bool {
        self.driven.store(true, Ordering::Relaxed);
        self.progress(true)
    }

    /// Moves only this PE's own frames, and the answers to them.
    pub(crate) fn pump(&self) -> bool {
        self.links.read().unwrap_or_else(PoisonError::into_inner).iter().fold(false, |any, link| any | link.pump())
    }

    fn progress(&self, again: bool) -> bool {
        let pumped = self.pump();
        let Ok(mut server) = self.server.try_lock() else { return pumped };
        let (served, news) = (server.poll(again), std::mem::take(&mut server.target.news));
        drop(server);
        news.into_iter().for_each(|news| self.hear(news));
        if served {
            self.served.ring();
        }
        pumped | served
    }

    fn run(&self, mut porch: Porch) -> io::Result<()> {
        while !self.stopping.load(Ordering::Acquire) {
            let driven = self.driven.swap(false, Ordering::Relaxed);
            let moved = !driven && self.progress(false);
            let is_busy = || {
                self.links
                    .read()
                    .unwrap_or_else(PoisonError::into_inner)
                    .iter()
                    .any(|link| link.busy.load(Ordering::Relaxed))
            };
            let timeout = if driven || is_busy() {
                Some(if moved { Duration::ZERO } else { TICK })
            } else {
                self.asleep.store(true, Ordering::Relaxed);
                fence(Ordering::SeqCst);
                is_busy().then_some(TICK)
            };
            let mut sources = [self.alarm.as_fd(), porch.listener.as_fd(), self.server_has_work.as_fd()]
                .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
            let watched = &mut sources[..if driven { 2 } else { 3 }];
            rustix::io::retry_on_intr(|| poll(watched, timeout.and_then(|timeout| timeout.try_into().ok()).as_ref()))?;
            self.asleep.store(false, Ordering::Relaxed);
            let [rung, knocked, _] = sources.map(|source| !source.revents().is_empty());
            if rung {
                let _ = rustix::io::read(&self.alarm, &mut [0; 8]);
            }
            while let Some(event) = knocked.then(|| porch.listener.next(Some(Instant::now()))).transpose()?.flatten() {
                // A peer that gives up half-way has its own error.
                if let Ok(Ends { asking, answering: Some(admitted) }) = porch.answer(&self.wires, event)
                    && let Some(paired) = self.pairs.links.get(admitted.peer)
                {
                    asking.map(|wire| paired.get_or_init(|| self.add_link(&self.pairs, admitted.peer, Ok(wire))));
                    let _ = lock(&self.server).add(admitted);
                }
            }
        }
        Ok(())
    }
}
