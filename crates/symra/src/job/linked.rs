//! Operations on linked PEs: frames are queued on a lane, and the wait loop sees them through.
//!
//! When a wait on a link fails, the link is closed, so the caller's buffers are free on every return.

use std::net::IpAddr;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Board, Job, Path, Peers};
use crate::error::{Doing, Error, Result};
use crate::memory::MemoryFile;
use crate::process::Origin;
use crate::transport::link::{
    Contact, Doorway, Frame, Lane, Link, Mesh, News, Payload, Remote, Sender, Shared, Span, Ticket, Transfer, Wires,
};
use crate::transport::mapped::Atomic;
use crate::transport::{RegionKey, Registered};
use crate::wait::{SlowWait, Stall, within};

/// After a link has failed, how long to listen for the news that would explain it.
const NEWS_WITHIN: Duration = Duration::from_secs(1);

/// What only a job of several hosts has.
pub(crate) struct Links {
    pub(crate) network: Arc<Mesh>,
    /// Of the default context, and of collectives.
    pub(crate) lane: Arc<Lane>,
    pub(crate) traffic_class: u8,
    /// The heap and the globals, once they are served.
    symmetric: OnceLock<[Arc<Registered>; 2]>,
    /// No PE will ask for anything any more.
    pub(super) finalized: AtomicBool,
    pub(crate) origin: Origin,
    /// Where `symra status` finds the PEs of other machines.
    _doors: MemoryFile,
}

impl Links {
    pub(super) fn new(
        (job, me): (u64, usize),
        contacts: Box<[(Contact, IpAddr)]>,
        wires: Wires,
        traffic_class: u8,
        peers: Arc<Peers>,
    ) -> Result<Self> {
        let (hearers, n_pes) = (peers.clone(), contacts.len());
        let network = Mesh::new(me, contacts, wires, traffic_class, Box::new(move |news| hearers.hear(news)));
        let network = network.doing("prepare for links")?;
        peers.network.get_or_init(|| Arc::downgrade(&network));
        Ok(Self {
            _doors: crate::status::publish_doors(job, (0..n_pes).map(|pe| network.door_of(pe)).collect())?,
            lane: network.new_lane(traffic_class, false),
            network,
            traffic_class,
            symmetric: OnceLock::new(),
            finalized: false.into(),
            origin: Origin::here(),
        })
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        if self.origin.is_here() {
            self.network.stop();
        }
    }
}

/// Whether a call waits for its buffer to be free, or leaves that to the next quiet.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Return {
    WhenDone,
    AtOnce,
    /// At once, and the same call goes on with another operation, which sends and awaits both.
    ForMore,
}

impl Job {
    #[inline]
    pub(crate) fn network(&self) -> &Arc<Mesh> {
        &self.links.as_ref().expect("only a job with links has linked PEs").network
    }

    /// Serves peers, and opens the links that carry news.
    pub(super) fn start_links(&self, doorway: Doorway) -> Result<()> {
        let network = self.network();
        let symmetric = [self.heap.for_links(RegionKey::HEAP), self.globals.variables.for_links(RegionKey::GLOBALS)];
        for memory in self.links.as_ref().expect("it has a network").symmetric.get_or_init(|| symmetric.map(Arc::new)) {
            network.wires.nics().iter().for_each(|nics| nics.allow(memory));
            // SAFETY: the links are dropped before the job's memory.
            unsafe { network.serve(memory.clone()) };
        }
        let board = Span::new(self.control.board(self.me), size_of::<Board>());
        // SAFETY: as above.
        unsafe { network.serve(Registered::new(RegionKey::BOARD, board, false, None).into()) };
        network.start(doorway).doing("start a thread for links")?;
        network
            .neighbours_among(&Vec::from_iter(0..self.n_pes))
            .try_for_each(|pe| self.await_link(self.link(network.news_lane(), pe), |link| link.failure().is_none()))
    }

    #[inline]
    pub(crate) fn link<'a>(&self, lane: &'a Lane, pe: usize) -> &'a Shared {
        lane.opened(pe).unwrap_or_else(|| self.connect_link(lane, pe))
    }

    #[cold]
    fn connect_link<'a>(&self, lane: &'a Lane, pe: usize) -> &'a Shared {
        let (shared, outcome) = self.while_connecting(pe, SlowWait::loss, |go_on| self.network().link(lane, pe, go_on));
        outcome.err().map(|error| shared.given_up.set(error));
        shared
    }

    /// Runs `connect`, which asks whether to go on, as a slow wait. Also returns why that was given up, if it was.
    pub(super) fn while_connecting<'a, R>(
        &'a self,
        pe: usize,
        loss: impl Fn(&SlowWait<'a>) -> Option<usize>,
        connect: impl FnOnce(&mut dyn FnMut() -> bool) -> R,
    ) -> (R, Result<()>) {
        let (mut slow, mut outcome) = (SlowWait::unattended(self), Ok(()));
        let connected = connect(&mut || {
            let stall = Stall { waiting_for: format!("PE {pe} to accept a link"), left: None };
            outcome = slow.go_on(slow.waited(), loss(&slow), stall);
            outcome.is_ok()
        });
        (connected, outcome)
    }

    /// The error of a link for data that has failed.
    pub(crate) fn failed_link(&self) -> Option<Error> {
        let network = &self.links.as_ref()?.network;
        let error = |shared: &Arc<Shared>| {
            let cause = network.with(shared, |link| link.failure().map(String::from))?;
            Some(Error::Link { pe: shared.peer, cause })
        };
        network.links().iter().filter(|shared| !shared.is_for_news).find_map(error)
    }

    pub(crate) fn path_of_link(&self, lane: &Lane, pe: usize) -> Result<Path> {
        if self.network().wires.nics().is_err() {
            return Ok(Path::Tcp);
        }
        let shared = self.link(lane, pe);
        self.await_link(shared, |link| link.failure().is_none())?;
        Ok(if shared.is_direct { Path::Verbs } else { Path::Tcp })
    }

    #[inline]
    pub(super) fn symmetric(&self) -> &[Arc<Registered>] {
        self.links.as_ref().and_then(|links| links.symmetric.get()).map_or(&[], |both| both)
    }

    /// Lets linked PEs use the heap, as long as it is now.
    pub(crate) fn serve_heap(&self) {
        // SAFETY: the links are dropped before the job's memory.
        self.symmetric().first().inspect(|heap| unsafe { heap.grow_to(self.heap.len()) });
    }

    /// Whether a NIC has the granule of the heap that starts at an address.
    pub(crate) fn is_registered(&self, granule: usize) -> bool {
        self.symmetric().first().is_some_and(|heap| heap.pins.holds(granule))
    }

    /// Waits until `holds` has accepted the link's state.
    #[inline]
    pub(crate) fn await_link(&self, shared: &Shared, mut holds: impl FnMut(&mut Link) -> bool) -> Result<()> {
        let (network, pe, mut failure) = (self.network(), shared.peer, None);
        let mut has_ended = |link: &mut Link| {
            holds(link) || {
                failure = link.failure().map(String::from);
                failure.is_some()
            }
        };
        let stall = || Stall { waiting_for: format!("PE {pe} to answer on its link"), left: None };
        if let Err(error) = self.wait(None, || network.with(shared, &mut has_ended), stall) {
            // That frees its buffers. One for news holds none.
            (!shared.is_for_news).then(|| network.with(shared, |link| link.fail(&error)));
            return Err(error);
        }
        failure.map_or(Ok(()), |cause| Err(self.explain(shared, cause)))
    }

    #[cold]
    fn explain(&self, shared: &Shared, cause: String) -> Error {
        if let Some(error) = shared.given_up.get() {
            return error.clone();
        }
        let pe = shared.peer;
        // A PE that has left goes on serving its memory, but is no longer half of a pair.
        let left = || (shared.is_paired && self.has_left(pe)).then_some(pe);
        let stall = || Stall { waiting_for: format!("PE {pe} to answer on its link"), left: left() };
        let news = within(NEWS_WITHIN, || self.wait(None, || false, stall)).err();
        news.filter(|error| !matches!(error, Error::Overdue { .. })).unwrap_or(Error::Link { pe, cause })
    }

    /// Queues a frame once there is room. With `send`, it also leaves at once.
    ///
    /// # Safety
    /// The payload stays valid until the ticket is reached or the link has failed.
    #[inline]
    pub(crate) unsafe fn post<'a>(
        &self,
        lane: &'a Lane,
        pe: usize,
        frame: Frame,
        payload: Payload,
        send: bool,
    ) -> Result<(&'a Shared, Ticket)> {
        let (shared, mut ticket) = (self.link(lane, pe), Ticket::default());
        self.await_link(shared, |link| {
            let has_room = link.failure().is_none() && link.has_room();
            if has_room {
                // SAFETY: the caller's promise.
                ticket = unsafe { link.push(frame, payload) };
                _ = send && link.send();
            }
            has_room
        })?;
        Ok((shared, ticket))
    }

    /// # Safety
    /// The payload stays valid until the return, or with [`Return::AtOnce`] until the lane is quiet.
    #[inline(never)]
    pub(crate) unsafe fn transfer(
        &self,
        lane: &Lane,
        pe: usize,
        frame: Frame,
        payload: Payload,
        when: Return,
    ) -> Result<()> {
        let shared = self.link(lane, pe);
        if shared.is_background {
            // SAFETY: the caller's promise.
            return unsafe { self.transfer_in_background(shared, frame, payload, when) };
        } else if shared.is_direct
            && let Some(transfer) = Transfer::of(frame, payload)
        {
            // SAFETY: the caller's promise.
            return unsafe { self.transfer_directly(shared, transfer, payload, when) };
        }
        let awaits_answer = when == Return::WhenDone && matches!(payload, Payload::Into(_));
        // SAFETY: the caller's promise.
        let (shared, ticket) = unsafe { self.post(lane, pe, frame, payload, awaits_answer) }?;
        self.await_if_due(shared, ticket, when)
    }

    /// Waits for the ticket that frees a call's buffer, unless the call leaves that to a later one.
    #[inline(always)]
    pub(super) fn await_if_due(&self, shared: &Shared, ticket: Ticket, when: Return) -> Result<()> {
        if when != Return::WhenDone || ticket.is_nothing() {
            Ok(())
        } else {
            self.await_link(shared, |link| link.has_reached(ticket))
        }
    }

    /// [`transfer`](Self::transfer) over verbs. Only a short non-blocking one waits for others to share its doorbell.
    #[inline(never)]
    unsafe fn transfer_directly(
        &self,
        shared: &Shared,
        mut transfer: Transfer,
        payload: Payload,
        when: Return,
    ) -> Result<()> {
        let may_wait = when == Return::ForMore || (when == Return::AtOnce && transfer.is_short());
        let mut ticket = None;
        while ticket.is_none() {
            self.await_link(shared, |link| {
                // SAFETY: the caller's promise.
                let moved = unsafe { link.start(&mut transfer, self.symmetric()) };
                if transfer.is_all_started() {
                    _ = !may_wait && link.send();
                    ticket = Some(link.frees(payload));
                }
                link.failure().is_none() && (moved || ticket.is_some())
            })?;
        }
        self.await_if_due(shared, ticket.unwrap_or_default(), when)
    }

    /// Waits until the sources of a lane's writes to a PE are free.
    #[inline(never)]
    pub(crate) fn await_sources(&self, lane: &Lane, pe: usize) -> Result<()> {
        let mut ticket = None;
        self.await_link(self.link(lane, pe), |link| link.has_reached(*ticket.get_or_insert(link.all_sent())))
    }

    /// Returns the old word if it is `answered`, and otherwise zero, at once.
    #[inline(never)]
    pub(crate) fn linked_atomic(
        &self,
        lane: &Lane,
        pe: usize,
        word: Remote,
        size: usize,
        operation: Atomic,
        answered: bool,
    ) -> Result<u64> {
        let (mut old, frame) = ([0; 8], Frame::Atomic { word, size: size as u8, operation, answered });
        let payload = if answered { Payload::Into(Span::new(old.as_mut_ptr(), 8)) } else { Payload::None };
        // SAFETY: `old` outlives the call.
        unsafe { self.transfer(lane, pe, frame, payload, Return::WhenDone) }?;
        Ok(u64::from_le_bytes(old))
    }

    /// The lane on which this PE is such a sender to another.
    #[inline]
    pub(crate) fn mail_lane(&self, to: Sender) -> &Lane {
        let links = self.links.as_ref().expect("only a job with links has linked PEs");
        if to.paired { &links.network.pairs } else { &links.lane }
    }

    /// Opens that link for a team, or waits for the other half of a pair to. A link's failure shows when it is used.
    pub(crate) fn open_link(&self, to: Sender, channel: u64) -> Result<()> {
        let (lane, pe) = (self.mail_lane(to), to.pe);
        if to.paired && pe < self.me {
            let left = || self.has_left(pe).then_some(pe).or(self.who_gave_up(channel));
            let stall = || Stall { waiting_for: format!("PE {pe} to form a team"), left: left() };
            self.wait(None, || lane.opened(pe).is_some(), stall)?;
        }
        self.link(lane, pe);
        Ok(())
    }

    /// After a failed wait in a team of several hosts, tells whoever may wait in it. All hear of a death or a deadlock anyway.
    #[cold]
    pub(crate) fn give_up_team(&self, channel: u64, error: &Error) {
        let pe = match *error {
            Error::Overdue { .. } | Error::Aborted { .. } => self.me,
            Error::Left { pe, .. } => pe,
            _ => return,
        };
        self.network().announce(News::GaveUp(pe, channel));
        self.network().mailbox(|mailbox| mailbox.abandon(channel));
    }

    pub(crate) fn who_gave_up(&self, channel: u64) -> Option<usize> {
        self.links.as_ref()?.network.who_gave_up(channel)
    }

    /// Queues a frame without a payload on that link, if it is open. It never waits.
    pub(crate) fn tell(&self, to: Sender, frame: Frame) {
        // SAFETY: there is no payload.
        let push = |link: &mut Link| _ = unsafe { link.push(frame, Payload::None) };
        self.mail_lane(to).opened(to.pe).inspect(|shared| self.network().with(shared, push));
    }

    /// Sends what is queued for a PE, which somebody is probably waiting for.
    pub(crate) fn send_now(&self, lane: &Lane, pe: usize) {
        self.network().with(self.link(lane, pe), Link::send);
    }

    /// Completes a lane's writes, reads and atomics.
    #[inline(never)]
    pub(crate) fn quiet(&self, lane: &Lane) -> Result<()> {
        self.settle(lane.links().filter(|shared| shared.is_unsettled()), |link| link.confirm(false))
    }

    /// The same, except that writes and atomics to one PE are only put before the next atomic to it.
    pub(crate) fn quiet_before_atomic(&self, lane: &Lane, pe: usize) -> Result<()> {
        let must_wait =
            |shared: &&Shared| shared.peer != pe || self.network().with(shared, |link| link.holds_buffers());
        self.settle(lane.links().filter(|shared| shared.is_unsettled()).filter(must_wait), |link| link.confirm(false))
    }

    /// Completes the default context.
    #[inline(never)]
    pub(crate) fn quiet_default(&self) -> Result<()> {
        self.deliver_default().and(self.links.as_ref().map_or(Ok(()), |links| self.quiet(&links.lane)))
    }

    /// Completes every context, except for what check mode holds on others than the default one.
    pub(crate) fn quiet_all(&self) -> Result<()> {
        self.deliver_default()?;
        let Some(links) = &self.links else { return Ok(()) };
        self.settle(
            links.network.links().iter().map(|shared| &**shared).filter(|it| it.is_unsettled() && !it.is_for_news),
            |link| link.confirm(false),
        )
    }

    /// Asks all links first, so that their round trips overlap. Each is awaited, also after a failure.
    pub(super) fn settle<'a>(
        &self,
        links: impl Iterator<Item = &'a Shared>,
        ask: impl Fn(&mut Link) -> Ticket,
    ) -> Result<()> {
        let ask = |shared| (shared, self.network().with(shared, |link| (ask(link), link.send()).0));
        let asked: Vec<_> = links.map(ask).collect();
        asked
            .into_iter()
            .map(|(shared, ticket)| self.await_link(shared, |link| link.has_reached(ticket)))
            .fold(Ok(()), Result::and)
    }
}
