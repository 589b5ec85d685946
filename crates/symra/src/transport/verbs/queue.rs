//! The send queue of a connection: what may be posted, what asks for a completion, and what has ended.
//!
//! Nothing here waits. A call takes as many bytes as there is room for, maybe none, and its requests
//! join a chain that `ring` posts. Requests are numbered from 1 and end in that order. One asks for a
//! completion at least every quarter of the queue and of the staging ring, so a full one always drains.

use std::collections::VecDeque;
use std::io;
use std::mem::MaybeUninit;

use symra_verbs::{Capacity, Chain, Completion, Flags, Local, QueuePair, Remote, Status, Work};

use super::Counts;
use super::inbox::{self, Inbox};
use super::pinned::{Pinned, Ring};
use super::rails::Rail;
use crate::transport::link::Span;
use crate::transport::mapped::copy;

/// Enough to fill a fast link with requests of a few hundred bytes.
const DEPTH: u32 = 256;
/// With its header, an inline WRITE of this size fills four of a NIC's 64-byte blocks.
const INLINE: u32 = 220;
/// The buffers start with a line for the bytes that flushes read. The ring follows, then the receive buffers.
const RING_START: usize = 64;
/// Set in the id of a receive buffer.
const RECEIVED: u64 = 1 << 63;

/// What a queue is for, which decides on its buffers.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The bytes of the staging ring, a power of two.
    pub(super) staging: usize,
    pub(super) receives: u32,
}

/// A request that will give a completion.
struct Signalled {
    id: u64,
    /// The ring is free up to here once it has.
    staged_until: usize,
    /// A staged READ: where its bytes land, and where they belong.
    copy_out: Option<(Local, usize)>,
}

pub(super) struct Queue {
    // Dropped before the buffers that the device writes.
    pub(super) pair: QueuePair,
    buffers: Pinned,
    staging: Ring,
    chain: Chain,
    signalled: VecDeque<Signalled>,
    inbox: Inbox,
    max_message: usize,
    /// The newest request, the newest that is known to have ended, and the newest READ.
    newest: u64,
    ended: u64,
    last_read: u64,
    /// The last byte written, unless a READ has followed it.
    unflushed: Option<Remote>,
    pub(super) counts: Counts,
}

impl Queue {
    pub(super) fn new(rail: &Rail, shape: Shape) -> io::Result<Self> {
        let wanted = Capacity { sends: DEPTH, receives: shape.receives, inline: INLINE };
        let pair = QueuePair::new(&rail.device, rail.offer.port.1, rail.partition_index, wanted).map_err(|error| {
            io::Error::other(format!("{rail} gives no queue pair: {error}; check `ulimit -l` and `ulimit -n`"))
        })?;
        let Capacity { sends, receives, .. } = pair.capacity();
        let queue = Self {
            buffers: Pinned::new(&rail.device, RING_START + shape.staging + receives as usize * inbox::MESSAGE)?,
            pair,
            staging: Ring::new(shape.staging),
            chain: Chain::with_capacity(sends as usize),
            signalled: VecDeque::with_capacity(sends as usize),
            inbox: Inbox::new(receives),
            max_message: rail.max_message,
            newest: 0,
            ended: 0,
            last_read: 0,
            unflushed: None,
            counts: Counts::default(),
        };
        (0..receives).try_for_each(|buffer| queue.post_receive(buffer))?;
        Ok(queue)
    }

    /// The number of the newest request.
    #[inline]
    pub(super) fn newest(&self) -> u64 {
        self.newest
    }

    /// Whether a request is known to have ended. Only a signalled one is sure to become known.
    #[inline]
    pub(super) fn has_ended(&self, id: u64) -> bool {
        self.ended >= id
    }

    pub(super) fn has_all_ended(&self) -> bool {
        self.ended == self.newest
    }

    /// Writes the first of some bytes, from a copy of them. Returns how many.
    ///
    /// # Safety
    /// They are readable during the call.
    #[inline]
    pub(super) unsafe fn write_staged(&mut self, from: Span, to: Remote) -> usize {
        let Some(piece) = self.stage(from.len) else { return 0 };
        // SAFETY: the piece is ours until its request ends.
        unsafe { copy(from.start as _, piece.address as _, piece.len as usize) };
        self.counts.staged_bytes += u64::from(piece.len);
        self.push(Work::Write(to), piece, Kind::Staged)
    }

    /// Reads the first of some bytes into the ring, from where `poll` copies them. Returns how many.
    ///
    /// # Safety
    /// They are writable until the request has ended or the queue is dropped.
    pub(super) unsafe fn read_staged(&mut self, from: Remote, to: Span) -> usize {
        let Some(piece) = self.stage(to.len) else { return 0 };
        self.counts.staged_bytes += u64::from(piece.len);
        self.push(Work::Read(from), piece, Kind::StagedFor(to.start))
    }

    /// Writes or reads the first of some registered bytes in place. Returns how many.
    ///
    /// # Safety
    /// The device may use them until the request has ended or the queue is dropped.
    #[inline]
    pub(super) unsafe fn in_place(&mut self, work: Work, local: Local) -> usize {
        let len = (local.len as usize).min(self.max_message) as u32;
        if self.has_room() { self.push(work, Local { len, ..local }, Kind::Awaited) } else { 0 }
    }

    /// Whether WRITEs may still be on their way to the peer's memory, even after the newest request.
    #[inline]
    pub(super) fn needs_flush(&self) -> bool {
        self.unflushed.is_some()
    }

    /// Makes sure that they no longer are once the newest request has ended. There is always room for this.
    pub(super) fn flush(&mut self) {
        // A WRITE ends when the peer's NIC has it, which can be before its memory has. A READ cannot overtake it.
        if let Some(last) = self.unflushed {
            // Nothing needs a fence behind a READ whose byte is thrown away.
            let last_read = self.last_read;
            self.push(Work::Read(last), self.buffers.part(0, 1), Kind::Awaited);
            self.last_read = last_read;
        }
    }

    /// Sends a message of no bytes, which tells the peer of free buffers and gives a completion.
    pub(super) fn ping(&mut self) -> bool {
        let room = self.has_room();
        if room {
            let credit = self.inbox.announce();
            self.push(Work::Send(credit), self.buffers.part(0, 0), Kind::Awaited);
        }
        room
    }

    /// Sends the first bytes of a stream, as far as the peer has buffers. Returns how many.
    ///
    /// # Safety
    /// The spans are readable during the call.
    pub(super) unsafe fn send(&mut self, spans: &[Span]) -> usize {
        let total: usize = spans.iter().map(|span| span.len).sum();
        let (mut spans, mut span, mut sent) = (spans.iter(), Span::default(), 0);
        while sent < total && self.inbox.peer_has_room() {
            let Some(piece) = self.stage((total - sent).min(inbox::MESSAGE)) else { break };
            let mut empty = Span { start: piece.address, len: piece.len as usize };
            while empty.len > 0 {
                if span.len == 0 {
                    span = *spans.next().expect("counted");
                }
                let from = span.take(empty.len);
                // SAFETY: the caller's promise, and the piece is ours until its request ends.
                unsafe { copy(from.start as _, empty.take(from.len).start as _, from.len) };
            }
            let credit = self.inbox.count_message();
            sent += self.push(Work::Send(credit), piece, Kind::Staged);
        }
        sent
    }

    /// Takes the bytes of the peer's stream that `poll` has seen, as far as they fit. Returns how many.
    ///
    /// # Safety
    /// The spans are writable.
    pub(super) unsafe fn receive(&mut self, spans: &[Span]) -> io::Result<usize> {
        let mut done = 0;
        for mut span in spans.iter().copied() {
            while let Some(part) = (span.len > 0).then(|| self.inbox.take(span.len)).flatten() {
                let (from, to) =
                    (self.receive_buffer(part.buffer).address + part.bytes.start, span.take(part.bytes.len()));
                // SAFETY: the device has filled the buffer, and gets it back only below.
                unsafe { copy(from as _, to.start as _, to.len) };
                done += to.len;
                if part.is_last {
                    self.post_receive(part.buffer)?;
                }
            }
        }
        self.return_credit()?;
        Ok(done)
    }

    /// Lets this end send, now that it knows how many receive buffers the other has.
    pub(super) fn open(&mut self, peer_receives: u32) {
        self.inbox.open(peer_receives);
    }

    /// How many requests wait for `ring`.
    #[inline]
    pub(super) fn chained(&self) -> usize {
        self.chain.len()
    }

    /// Posts the chain.
    #[inline]
    pub(super) fn ring(&mut self) -> io::Result<()> {
        if self.chain.is_empty() {
            return Ok(());
        }
        self.counts.doorbells += 1;
        // SAFETY: a request's bytes are in our buffers, or vouched for by the caller of `in_place`.
        unsafe { self.pair.post(&mut self.chain) }
    }

    /// Takes note of what has ended and arrived, and returns whether anything has.
    pub(super) fn poll(&mut self) -> io::Result<bool> {
        let mut room = [const { MaybeUninit::uninit() }; 16];
        let mut any = false;
        loop {
            let completions = self.pair.completions().poll(&mut room)?;
            for completion in completions {
                completion.result().map_err(|status| self.explain(status, completions))?;
                if completion.id() & RECEIVED == 0 {
                    self.end_oldest();
                } else if !self.inbox.arrive(completion.id() as u32, completion.message()) {
                    self.post_receive(completion.id() as u32)?;
                }
            }
            any |= !completions.is_empty();
            if completions.len() < 16 {
                return self.return_credit().map(|()| any);
            }
        }
    }

    /// Once a request fails all others do, and the receive buffers may say so before it does.
    #[cold]
    fn explain(&self, first: Status, batch: &[Completion]) -> io::Error {
        let mut room = Box::new_uninit_slice((DEPTH + self.pair.capacity().receives) as usize);
        let rest = self.pair.completions().poll(&mut room).unwrap_or_default();
        let mut failures = batch.iter().chain(rest).filter_map(|completion| completion.result().err());
        let cause = failures.find(|status| !status.is_consequence()).unwrap_or(first);
        let remedy = if cause.is_silence() { ": check the network, or raise SYMRA_VERBS_RETRY_TIME" } else { "" };
        io::Error::other(format!("{cause}{remedy}"))
    }

    fn end_oldest(&mut self) {
        let request = self.signalled.pop_front().expect("only a signalled request succeeds aloud");
        if let Some((piece, to)) = request.copy_out {
            // SAFETY: promised to `read_staged`.
            unsafe { copy(piece.address as _, to as _, piece.len as usize) };
        }
        (self.ended, self.staging.freed) = (request.id, request.staged_until);
    }

    fn return_credit(&mut self) -> io::Result<()> {
        // Without room, a completion is on its way, and its `poll` comes here again.
        if self.inbox.owes_credit() && self.ping() { self.ring() } else { Ok(()) }
    }

    fn receive_buffer(&self, buffer: u32) -> Local {
        self.buffers.part(RING_START + 4 * self.staging.quarter() + buffer as usize * inbox::MESSAGE, inbox::MESSAGE)
    }

    fn post_receive(&self, buffer: u32) -> io::Result<()> {
        // SAFETY: the buffer is not read until it completes, and outlives the pair.
        unsafe { self.pair.post_receive(RECEIVED | u64::from(buffer), self.receive_buffer(buffer)) }
    }

    /// The last place is kept for a flush.
    #[inline]
    fn has_room(&self) -> bool {
        self.newest - self.ended + 1 < self.pair.capacity().sends.into()
    }

    /// Room in the queue, and in the ring for the first of `len` bytes.
    #[inline]
    fn stage(&mut self, len: usize) -> Option<Local> {
        let len = len.min(self.staging.quarter()).min(self.max_message);
        let offset = self.has_room().then(|| self.staging.take(len))??;
        Some(self.buffers.part(RING_START + offset, len))
    }

    #[inline]
    fn push(&mut self, work: Work, local: Local, kind: Kind) -> usize {
        self.newest += 1;
        let Capacity { sends, inline, .. } = self.pair.capacity();
        let (since, staged_since) =
            self.signalled.back().map_or((self.ended, self.staging.freed), |last| (last.id, last.staged_until));
        let is_due =
            self.newest - since >= u64::from(sends / 4) || self.staging.taken - staged_since >= self.staging.quarter();
        let is_read = matches!(work, Work::Read(_));
        let flags = Flags {
            signalled: is_due || kind != Kind::Staged,
            inline: kind == Kind::Staged && local.len <= inline,
            // Otherwise it may overtake a READ, which would then see what was written after it.
            fenced: !is_read && self.last_read > self.ended,
        };
        if flags.signalled {
            let copy_out = if let Kind::StagedFor(to) = kind { Some((local, to)) } else { None };
            self.signalled.push_back(Signalled { id: self.newest, staged_until: self.staging.taken, copy_out });
        }
        match work {
            Work::Write(to) => self.unflushed = Some(Remote { address: to.address + u64::from(local.len) - 1, ..to }),
            Work::Read(_) => (self.last_read, self.unflushed) = (self.newest, None),
            Work::Send(_) => {}
        }
        self.counts.count(work, flags);
        self.chain.push(self.newest, work, local, flags);
        local.len as usize
    }
}

/// What the end of a request means to us.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Only that its place in the queue and the ring is free.
    Staged,
    /// That its bytes can be copied from the ring to this address.
    StagedFor(usize),
    /// Somebody waits for it.
    Awaited,
}
