//! A process's links and its server, and the thread that keeps them going while the program does not.
//!
//! A thread that waits drives the network itself, which is much quicker than waking another. While some
//! thread does, the network's own only looks in every [`TICK`]. With nothing to do, it sleeps.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering, fence};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::thread::JoinHandle;
use std::time::Duration;

use rustix::event::{EventfdFlags, PollFd, PollFlags, epoll, eventfd, poll};

use super::mailbox::Mailbox;
use super::opening::{Ends, Porch, Purpose, Wires};
use super::outbound::Direct;
use super::{Link, News, Server, Shared, Wire};
use crate::flags::Doorbell;
use crate::process::{lock, spawn_aside};
use crate::transport::{Channel, Listener, RegionKey, Registered};

/// The longest that a queued frame, or a peer's request, waits for a thread that has stopped driving.
const TICK: Duration = Duration::from_micros(500);
/// The same while background pieces flow beside urgent transfers.
const SHORT_TICK: Duration = Duration::from_micros(20);

/// What the network's owner must see to.
pub(crate) enum Arrival {
    News(News),
    /// This side's half of a pair that a PE has opened.
    Pair(usize, Arc<Shared>),
    /// An importer's channel.
    Control(Channel),
}

pub(crate) struct Network {
    /// None outside a job. There, peers can only read and write regions.
    n_pes: usize,
    pub(crate) wires: Wires,
    links: RwLock<Vec<Arc<Shared>>>,
    owner: OnceLock<Box<dyn Fn(Arrival) + Send + Sync>>,
    server: Mutex<Server>,
    server_has_work: Arc<OwnedFd>,
    /// Taken before `server`. Otherwise one thread could tell of a death while another is still at its cause.
    passing_news: Mutex<()>,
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
    pub(crate) fn new(wires: Wires, n_pes: usize) -> io::Result<Arc<Self>> {
        let epoll = Arc::new(epoll::create(epoll::CreateFlags::CLOEXEC)?);
        Ok(Arc::new(Self {
            n_pes,
            wires,
            links: RwLock::default(),
            owner: OnceLock::new(),
            server: Server::new(epoll.clone(), n_pes > 0).into(),
            server_has_work: epoll,
            passing_news: Mutex::new(()),
            served: Doorbell::default(),
            driven: false.into(),
            asleep: false.into(),
            alarm: eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?,
            stopping: false.into(),
            thread: None.into(),
        }))
    }

    /// Serves peers until [`stop`](Self::stop).
    pub(crate) fn start(
        self: &Arc<Self>,
        listener: Option<Listener>,
        owner: impl Fn(Arrival) + Send + Sync + 'static,
    ) -> io::Result<()> {
        self.owner.get_or_init(|| Box::new(owner));
        let network = self.clone();
        let run = move || {
            if let Err(error) = network.run(listener.map(Porch::new)) {
                eprintln!("symra: this process no longer serves its linked peers: {error}");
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
    /// It stays mapped until it is withdrawn, or the network has stopped.
    pub(crate) unsafe fn serve(&self, memory: Arc<Registered>) {
        lock(&self.server).target.regions.insert(memory.key, memory);
    }

    /// Once this returns, no frame touches the memory. A link that was in the middle of one is ended.
    pub(crate) fn withdraw(&self, region: RegionKey) {
        lock(&self.server).withdraw(region);
    }

    /// Once this returns, no frame of a PE is carried out, and its NIC reaches no memory here.
    pub(crate) fn refuse(&self, pe: usize) {
        lock(&self.server).refuse(pe);
    }

    /// Forgets what is unread in the connections for data that their peers have closed.
    pub(crate) fn drop_broken_connections(&self) {
        lock(&self.server).drop_broken();
    }

    pub(crate) fn mailbox<R>(&self, work: impl FnOnce(&mut Mailbox) -> R) -> R {
        work(&mut lock(&self.server).target.mailbox)
    }

    pub(crate) fn links(&self) -> Vec<Arc<Shared>> {
        self.links.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Opens a link to an exporter, on a new channel to it.
    pub(crate) fn link_to_exporter(
        &self,
        channel: Channel,
        traffic_class: u8,
        is_background: bool,
        go_on: &mut dyn FnMut() -> bool,
    ) -> io::Result<Arc<Shared>> {
        let wire = self.open(channel, None, traffic_class, Purpose::Data, go_on)?;
        Ok(self.add_link(0, Purpose::Data, is_background, Some(Arc::default()), Ok(wire)))
    }

    pub(super) fn open(
        &self,
        channel: Channel,
        pes: Option<(usize, usize)>,
        traffic_class: u8,
        purpose: Purpose,
        go_on: &mut dyn FnMut() -> bool,
    ) -> io::Result<Box<dyn Wire>> {
        let ends = self.wires.open(channel, pes, traffic_class, purpose, go_on)?;
        ends.answering.map(|admitted| lock(&self.server).add(admitted)).transpose()?;
        Ok(ends.asking.expect("whoever opens a link asks on it"))
    }

    pub(super) fn add_link(
        &self,
        peer: usize,
        purpose: Purpose,
        is_background: bool,
        fences: Option<Arc<AtomicU64>>,
        wire: io::Result<Box<dyn Wire>>,
    ) -> Arc<Shared> {
        let (link, pacer) = (Link::new(wire, fences.map(Direct::new)), &self.wires.pacer);
        let link = if is_background { link.in_background(pacer.clone()) } else { link };
        let shared = Arc::new(Shared::new(peer, purpose, link));
        if !is_background {
            pacer.watch(shared.clone());
        }
        self.links.write().unwrap_or_else(PoisonError::into_inner).push(shared.clone());
        shared
    }

    pub(crate) fn close_link(&self, shared: &Shared) {
        self.with(shared, |link| link.fail("it was closed"));
        self.wires.pacer.forget(shared);
        self.links.write().unwrap_or_else(PoisonError::into_inner).retain(|other| !std::ptr::eq(&**other, shared));
    }

    fn tell_owner(&self, arrival: Arrival) {
        self.owner.get().inspect(|owner| owner(arrival));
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
        let links = self.links.read().unwrap_or_else(PoisonError::into_inner);
        if links.iter().any(|link| link.is_background && link.busy.load(Ordering::Relaxed)) {
            // A put that a socket has taken is still on the wire. Only asking for an answer shows for how long.
            let is_unseen =
                |link: &&Arc<Shared>| !(link.is_background || link.is_direct || link.busy.load(Ordering::Relaxed));
            let unseen = links.iter().filter(is_unseen).filter(|link| link.is_unsettled());
            unseen
                .for_each(|shared| _ = self.with(shared, |link| link.failure().is_none().then(|| link.confirm(false))));
        }
        links.iter().fold(false, |any, link| any | link.pump())
    }

    fn progress(&self, again: bool) -> bool {
        let pumped = self.pump();
        let Ok(mut server) = self.server.try_lock() else { return pumped };
        // What has come may be all that the caller waits for. Peers get at least every other turn.
        server.was_skipped = again && pumped && !server.was_skipped;
        if server.was_skipped {
            return true;
        }
        let (served, has_news) = (server.poll(again), !server.target.news.is_empty());
        drop(server);
        if has_news {
            let _in_order = lock(&self.passing_news);
            let news = std::mem::take(&mut lock(&self.server).target.news);
            news.into_iter().for_each(|news| self.tell_owner(Arrival::News(news)));
        }
        if served {
            self.served.ring();
        }
        pumped | served
    }

    fn run(&self, mut porch: Option<Porch>) -> io::Result<()> {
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
                let tick = if self.wires.pacer.wants_close_looks() { SHORT_TICK } else { TICK };
                Some(if moved { Duration::ZERO } else { tick })
            } else {
                self.asleep.store(true, Ordering::Relaxed);
                fence(Ordering::SeqCst);
                is_busy().then_some(TICK)
            };
            let door = porch.as_ref().map_or(self.alarm.as_fd(), |porch| porch.listener.as_fd());
            let mut sources = [self.alarm.as_fd(), door, self.server_has_work.as_fd()]
                .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
            let watched = &mut sources[..if driven { 2 } else { 3 }];
            rustix::io::retry_on_intr(|| poll(watched, timeout.and_then(|timeout| timeout.try_into().ok()).as_ref()))?;
            self.asleep.store(false, Ordering::Relaxed);
            let [rung, knocked, _] = sources.map(|source| !source.revents().is_empty());
            if rung {
                let _ = rustix::io::read(&self.alarm, &mut [0; 8]);
            }
            while let Some(porch) = porch.as_mut().filter(|_| knocked)
                && let Some(event) = porch.listener.next_ready()
            {
                // A peer that gives up half-way has its own error.
                self.admit(porch.answer(&self.wires, event).unwrap_or_default());
            }
        }
        Ok(())
    }

    fn admit(&self, Ends { asking, answering, control }: Ends) {
        control.into_iter().for_each(|channel| self.tell_owner(Arrival::Control(channel)));
        let Some(admitted) = answering else { return };
        let peer = admitted.peer;
        if peer < self.n_pes || (self.n_pes == 0 && admitted.purpose == Purpose::Data) {
            if let Some(wire) = asking {
                self.tell_owner(Arrival::Pair(peer, self.add_link(peer, Purpose::Pair, false, None, Ok(wire))));
            }
            let _ = lock(&self.server).add(admitted);
        }
    }
}
