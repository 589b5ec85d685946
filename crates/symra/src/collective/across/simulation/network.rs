//! The clock and the links. Each host has one port, which sends a message at a time; the fabric is never congested.
//! Bytes arrive in the real [`Mailbox`].

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cost, Roster, Simulation};
use crate::buffer::Raw;
use crate::collective::across::medium::{Mail, Traffic};
use crate::error::{Error, Result};
use crate::transport::link::{Mailbox, Sender, Span};

/// In nanoseconds, from the last byte's leaving to its arrival.
const LATENCY: u64 = 5_000;
/// How long any message takes a port, besides its bytes.
const PER_MESSAGE: u64 = 500;
const GIGABITS: u64 = 100;

pub(super) struct Network {
    pub(super) now: u64,
    /// By time, and then in the order in which they were made. Each lets a member look again.
    events: BTreeMap<(u64, u64), (usize, Option<Message>)>,
    made: u64,
    /// When each host's port has sent all that it was given.
    idle_from: Vec<u64>,
    pub(super) ends: Vec<End>,
}

struct Message {
    from: Sender,
    bytes: Raw<u8>,
    /// A round's is copied. Others are read only as they arrive, which shows up a buffer that is reused too soon.
    copy: Option<Vec<u8>>,
}

/// A member's end of its links.
#[derive(Default)]
pub(super) struct End {
    mailbox: Mailbox,
    streams: FxHashMap<(usize, bool), Stream>,
    partners: FxHashSet<usize>,
    lent: usize,
    pub(super) cost: Cost,
}

/// Counts a sender's bytes, in order to tell which messages a receiver has waited for.
#[derive(Default)]
struct Stream {
    sent: usize,
    expected: usize,
    /// Where each message starts, and the steps that lead to its arrival.
    messages: VecDeque<(usize, usize)>,
}

impl Network {
    pub(super) fn new(roster: &Roster) -> Self {
        let ends = roster.host_of.iter().map(|_| End::default()).collect();
        Self { now: 0, events: BTreeMap::new(), made: 0, idle_from: vec![0; roster.hosts()], ends }
    }

    fn schedule(&mut self, member: usize, time: u64, message: Option<Message>) {
        self.made += 1;
        self.events.insert((time.max(self.now), self.made), (member, message));
    }

    pub(super) fn wake(&mut self, member: usize, time: u64) {
        self.schedule(member, time, None);
    }

    /// Goes on to the next event, and returns whom it concerns.
    pub(super) fn next(&mut self) -> Option<usize> {
        let ((time, _), (member, message)) = self.events.pop_first()?;
        self.now = time;
        if let Some(Message { from, bytes, copy }) = message {
            let End { mailbox, cost, .. } = &mut self.ends[member];
            // SAFETY: it is the copy, or the sender still lends it.
            mailbox.deliver((0, from), unsafe { std::slice::from_raw_parts(bytes.start, bytes.len) });
            cost.buffers = cost.buffers.max(mailbox.early_bytes());
            if copy.is_none() {
                self.ends[from.pe].lent -= 1;
                self.wake(from.pe, time);
            }
        }
        Some(member)
    }

    pub(super) fn cost(&self, member: usize) -> Cost {
        Cost { partners: self.ends[member].partners.len(), time: self.now, ..self.ends[member].cost }
    }
}

pub(super) struct SimulatedMail<'a> {
    simulation: &'a Simulation,
    me: usize,
    paired: bool,
    senders: Vec<usize>,
}

impl<'a> SimulatedMail<'a> {
    pub(super) fn new(simulation: &'a Simulation, me: usize, traffic: Traffic) -> Self {
        Self { simulation, me, paired: traffic == Traffic::Round, senders: Vec::new() }
    }
}

impl Mail for SimulatedMail<'_> {
    fn send(&mut self, to: usize, mut bytes: Raw<u8>) -> Result<()> {
        let (network, host_of) = (&mut *self.simulation.network.borrow_mut(), &self.simulation.roster.host_of);
        assert_ne!(host_of[to], host_of[self.me]);
        if bytes.len == 0 {
            return Ok(());
        }
        let mut copy = self.paired.then(Vec::new);
        if let Some(copy) = &mut copy {
            bytes.append_to(copy);
            bytes = Raw::of(copy);
        }
        let own = &mut network.ends[self.me];
        own.partners.insert(to);
        own.cost.sent += bytes.len;
        own.lent += usize::from(copy.is_none());
        let steps = own.cost.steps + 1;
        let stream = network.ends[to].streams.entry((self.me, self.paired)).or_default();
        stream.messages.push_back((stream.sent, steps));
        stream.sent += bytes.len;

        let port = &mut network.idle_from[host_of[self.me]];
        *port = network.now.max(*port) + PER_MESSAGE + 8 * bytes.len as u64 / GIGABITS;
        let (arrival, from) = (*port + LATENCY, Sender { pe: self.me, paired: self.paired });
        network.schedule(to, arrival, Some(Message { from, bytes, copy }));
        Ok(())
    }

    fn expect(&mut self, from: usize, place: Raw<u8>) {
        if place.len > 0 {
            let own = &mut self.simulation.network.borrow_mut().ends[self.me];
            own.partners.insert(from);
            own.streams.entry((from, self.paired)).or_default().expected += place.len;
            // SAFETY: the promise of `Medium::mail`.
            unsafe {
                own.mailbox.expect((0, Sender { pe: from, paired: self.paired }), Span::new(place.start, place.len))
            };
            self.senders.push(from);
        }
    }

    async fn receive(&mut self, from: usize) -> Result<()> {
        if self.simulation.absent == Some(from) {
            return Err(Error::Left { pe: from, waiting_for: "a message".into() });
        }
        let key = (0, Sender { pe: from, paired: self.paired });
        self.simulation.until(|network| !network.ends[self.me].mailbox.awaits(key)).await;
        let End { streams, cost, .. } = &mut self.simulation.network.borrow_mut().ends[self.me];
        if let Some(Stream { expected, messages, .. }) = streams.get_mut(&(from, self.paired)) {
            let taken = messages.partition_point(|(start, _)| start < expected);
            cost.steps = messages.drain(..taken).map(|(_, steps)| steps).fold(cost.steps, usize::max);
        }
        Ok(())
    }

    async fn wait(&mut self) -> Result<()> {
        while let Some(from) = self.senders.pop() {
            self.receive(from).await?;
        }
        self.simulation.until(|network| network.ends[self.me].lent == 0).await;
        Ok(())
    }
}

impl Drop for SimulatedMail<'_> {
    fn drop(&mut self) {
        let own = &mut self.simulation.network.borrow_mut().ends[self.me];
        own.mailbox.cancel(0);
        assert!(own.lent == 0 || std::thread::panicking(), "member {} has not waited for what it lent", self.me);
    }
}
