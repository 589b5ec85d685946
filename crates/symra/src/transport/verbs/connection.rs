//! The queue pairs between two processes, used as one.
//!
//! A queue pair keeps its own order, and none with another. So the stream, and whatever follows a
//! fence, waits until every earlier stripe is in the peer's memory. Nothing here blocks: a call that
//! must wait takes no bytes, and is made again after a `poll`.

use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::time::Duration;

use symra_verbs::{Local, Remote, Work};

use super::connect::{self, Answerer, Ask, Strand};
use super::queue::Queue;
use super::{Counts, Keys, Nics, Registrar};
use crate::transport::link::Span;

/// Long enough that a NIC moves it at full speed.
const STRIPE: usize = 128 << 10;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Write,
    Read,
}

pub(crate) struct Connection {
    strands: Vec<Strand>,
    pub(crate) registrar: Registrar,
    /// The requests that somebody may wait for, oldest first: each one's strand and its number there.
    awaited: VecDeque<(usize, u64)>,
    ended: u64,
    stripes: usize,
    /// A fence has come, and some of what went before it may be under way.
    fenced: bool,
}

impl Connection {
    /// Connects to the process that `ask` reaches. The inner error says why no NIC reaches it.
    pub(crate) fn dial(nics: &Arc<Nics>, traffic_class: u8, ask: Ask) -> io::Result<Result<Self, String>> {
        Ok(connect::dial(nics, traffic_class, ask)?.map(|strands| Self::new(nics, strands)))
    }

    /// The target's end, if the initiator has kept any queue pair.
    pub(crate) fn accept(nics: &Arc<Nics>, answerer: Answerer) -> Option<Self> {
        (!answerer.strands.is_empty()).then(|| Self::new(nics, answerer.strands))
    }

    fn new(nics: &Arc<Nics>, strands: Vec<Strand>) -> Self {
        let registrar = Registrar::new(nics.clone(), strands.iter().map(|strand| strand.rail).collect());
        Self { strands, registrar, awaited: VecDeque::new(), ended: 0, stripes: 0, fenced: false }
    }

    /// The rails in use, as people name them.
    pub(crate) fn rails(&self) -> Vec<String> {
        self.strands.iter().map(|strand| self.registrar.nics.rails[strand.rail].to_string()).collect()
    }

    pub(crate) fn counts(&self) -> Counts {
        self.strands.iter().map(|strand| strand.queue.counts).sum()
    }

    #[inline]
    fn first(&mut self) -> &mut Queue {
        &mut self.strands[0].queue
    }

    /// How many requests that use the caller's memory, or that flush, have begun.
    #[inline]
    pub(crate) fn begun(&self) -> u64 {
        self.ended + self.awaited.len() as u64
    }

    /// How many of them have ended, counted from the first.
    #[inline]
    pub(crate) fn ended(&self) -> u64 {
        self.ended
    }

    /// Starts to move the first of some bytes between here and `address` at the peer, and returns how
    /// many. Without `local_keys` they are staged.
    ///
    /// # Safety
    /// `local` stays valid until all that has [begun](Self::begun) has ended, or this is dropped. The
    /// keys are those of its memory.
    #[inline]
    pub(crate) unsafe fn transfer(
        &mut self,
        direction: Direction,
        (local, local_keys): (Span, Option<&Keys>),
        (address, remote_keys): (u64, &Keys),
    ) -> usize {
        let is_stripe = self.strands.len() > 1 && local_keys.is_some() && local.len >= STRIPE;
        if self.strands.len() > 1 && !self.may_start(direction, is_stripe) {
            return 0;
        }
        let (strand, len) = if is_stripe { (self.stripes % self.strands.len(), STRIPE) } else { (0, local.len) };
        let (queue, remote) = (&mut self.strands[strand].queue, Remote { address, key: remote_keys[strand] });
        let in_place = |keys: &Keys| Local { address: local.start, len: len as u32, key: keys[strand] };
        // SAFETY: the caller's promise.
        let taken = unsafe {
            match (direction, local_keys) {
                (Direction::Write, None) => return queue.write_staged(local, remote),
                (Direction::Read, None) => queue.read_staged(remote, local),
                (Direction::Write, Some(keys)) => queue.in_place(Work::Write(remote), in_place(keys)),
                (Direction::Read, Some(keys)) => queue.in_place(Work::Read(remote), in_place(keys)),
            }
        };
        if taken > 0 {
            self.awaited.push_back((strand, queue.newest()));
            self.stripes += usize::from(is_stripe);
        }
        taken
    }

    /// Whether a transfer cannot overtake one on another strand that must come before it.
    fn may_start(&mut self, direction: Direction, is_stripe: bool) -> bool {
        if direction == Direction::Write && !self.fenced {
            return true;
        } else if !is_stripe {
            return self.gather_stripes();
        }
        self.fenced |= self.needs_flush();
        if self.fenced {
            self.flush();
            self.fenced = !self.awaited.is_empty();
        }
        !self.fenced
    }

    /// Whether all stripes are done. If not, they will be.
    fn gather_stripes(&mut self) -> bool {
        self.flush_from(1);
        self.strands[1..].iter().all(|strand| strand.queue.has_all_ended())
    }

    /// Puts the WRITEs so far before the later ones.
    pub(crate) fn fence(&mut self) {
        self.fenced = true;
    }

    /// Whether it takes a `flush` to complete the WRITEs so far.
    #[inline]
    pub(crate) fn needs_flush(&self) -> bool {
        self.strands.iter().any(|strand| strand.queue.needs_flush())
    }

    /// Makes sure that every WRITE is in the peer's memory once all that has begun has ended.
    pub(crate) fn flush(&mut self) {
        self.flush_from(0);
    }

    fn flush_from(&mut self, first: usize) {
        for (index, Strand { queue, .. }) in self.strands.iter_mut().enumerate().skip(first) {
            if queue.needs_flush() {
                queue.flush();
                self.awaited.push_back((index, queue.newest()));
            }
        }
    }

    /// Sends the first bytes of the stream, and returns how many.
    ///
    /// # Safety
    /// The spans are readable during the call.
    pub(crate) unsafe fn send(&mut self, spans: &[Span]) -> usize {
        // SAFETY: the caller's promise.
        if self.gather_stripes() { unsafe { self.first().send(spans) } } else { 0 }
    }

    /// Takes the bytes of the peer's stream that `poll` has seen, and returns how many.
    ///
    /// # Safety
    /// The spans are writable.
    pub(crate) unsafe fn receive(&mut self, spans: &[Span]) -> io::Result<usize> {
        // SAFETY: the caller's promise.
        unsafe { self.first().receive(spans) }
    }

    /// How many requests wait for `ring`.
    #[inline]
    pub(crate) fn chained(&self) -> usize {
        self.strands.iter().map(|strand| strand.queue.chained()).sum()
    }

    /// Hands the requests so far to the NICs.
    #[inline]
    pub(crate) fn ring(&mut self) -> io::Result<()> {
        self.strands.iter_mut().try_for_each(|strand| strand.queue.ring())
    }

    /// Takes note of what has ended and arrived, and returns whether anything has.
    pub(crate) fn poll(&mut self) -> io::Result<bool> {
        let mut any = false;
        for (index, Strand { queue, .. }) in self.strands.iter_mut().enumerate() {
            if index == 0 || !queue.has_all_ended() {
                any |= queue.poll()?;
            }
        }
        while self.awaited.front().is_some_and(|&(strand, id)| self.strands[strand].queue.has_ended(id)) {
            self.awaited.pop_front();
            self.ended += 1;
        }
        Ok(any)
    }

    /// Has the descriptor become readable at the stream's next event. Poll once more before sleeping.
    pub(crate) fn arm(&mut self) -> io::Result<()> {
        self.first().pair.completions().arm()
    }

    /// Waits until the peer's NIC has the stream so far. Dropping a queue pair, unlike a socket, loses the rest.
    pub(crate) fn linger(&mut self, patience: Duration, hung_up: BorrowedFd) {
        if !self.first().has_all_ended() {
            let _ = connect::probe(self.first(), patience, Some(hung_up));
        }
    }
}

impl AsFd for Connection {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.strands[0].queue.pair.completions().as_fd()
    }
}
