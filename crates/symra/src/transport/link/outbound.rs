//! The asking side of a connection: frames that wait to be sent, and places that wait for answers.

mod background;
mod backlog;
mod direct;
mod lists;

use std::collections::VecDeque;
use std::io;
use std::os::fd::AsRawFd;

use background::Background;
pub(super) use direct::Direct;
pub(crate) use direct::Transfer;

use super::{Frame, Manner, Span, Wire};
use crate::transport::mapped::copy;
use crate::transport::scattered::Scattered;

/// A payload of up to this many bytes is copied, and so can share a packet with other frames.
pub(crate) const COPY_UP_TO: usize = 8 << 10;
/// The same over TCP, where a packet of its own costs a system call.
const COPY_FOR_TCP_UP_TO: usize = 32 << 10;
/// Copied frames are sent once there are this many bytes of them, if nothing sends them sooner.
const BATCH: usize = 48 << 10;
/// Beyond either, the caller must wait for room.
const MOST_COPIED: usize = 256 << 10;
const MOST_WAITING: usize = 1024;
/// Spans for one call of the wire.
const AT_ONCE: usize = 64;

/// The local bytes of a frame.
#[derive(Clone, Copy)]
pub(crate) enum Payload {
    None,
    From(Span),
    /// Where the answer goes.
    Into(Span),
}

/// A point in a link's work: the bytes sent, the answers received, the NICs' requests ended and the operations of
/// its backlog done by then.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ticket {
    sent: u64,
    answered: u64,
    requests: u64,
    held: u64,
}

impl Ticket {
    /// Whether every link has reached it.
    pub(crate) fn is_nothing(self) -> bool {
        self.sent == 0 && self.answered == 0 && self.requests == 0 && self.held == 0
    }
}

/// A long payload.
#[derive(Clone, Copy, Default)]
struct Borrowed {
    /// The length of `copied` that goes before it.
    after: usize,
    bytes: Span,
    is_lent: bool,
    /// Then `bytes` only counts, and the first of `scattered_from` has them.
    is_scattered: bool,
}

pub(crate) struct Link {
    /// After a failure, why. No buffer is touched from then on.
    wire: Result<Box<dyn Wire>, String>,
    /// Headers and short payloads. The first `copied_sent` have gone.
    copied: Vec<u8>,
    copied_sent: usize,
    borrowed: VecDeque<Borrowed>,
    /// The answer that frees the last payload that was lent.
    lent_until: u64,
    awaited: VecDeque<Span>,
    scattered_from: VecDeque<Scattered>,
    /// Each with the number of answers that come before it. It stands for its entry of `awaited`.
    scattered_into: VecDeque<(u64, Scattered)>,
    /// Where the answers to flushes go.
    ignored: Box<u64>,
    queued: Ticket,
    done: Ticket,
    /// A write or atomic was queued after the last frame that is answered.
    unconfirmed: bool,
    /// `None` over TCP.
    direct: Option<Box<Direct>>,
    /// How many requests wait to be handed to the NICs.
    chained: usize,
    /// WRITEs may be under way that `queued` does not stand for.
    unflushed: bool,
    /// The bytes that were received, or given to the NICs.
    carried: u64,
    /// `None` if it is urgent.
    background: Option<Box<Background>>,
}

impl Link {
    pub(super) fn new(mut wire: io::Result<Box<dyn Wire>>, direct: Option<Direct>) -> Self {
        Self {
            direct: direct.filter(|_| wire.as_mut().is_ok_and(|wire| wire.rdma().is_some())).map(Box::new),
            wire: wire.map_err(|error| error.to_string()),
            copied: Vec::new(),
            copied_sent: 0,
            borrowed: VecDeque::new(),
            lent_until: 0,
            awaited: VecDeque::new(),
            scattered_from: VecDeque::new(),
            scattered_into: VecDeque::new(),
            ignored: Box::new(0),
            queued: Ticket::default(),
            done: Ticket::default(),
            unconfirmed: false,
            chained: 0,
            unflushed: false,
            carried: 0,
            background: None,
        }
    }

    pub(super) fn is_direct(&self) -> bool {
        self.direct.is_some()
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        self.wire.as_ref().err().map(String::as_str)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.wire.as_ref().ok().is_none_or(|wire| wire.has_ended())
    }

    /// Closes the connection, and lets go of every buffer.
    pub(crate) fn fail(&mut self, why: impl ToString) {
        if let Ok(wire) = &mut self.wire {
            wire.abandon();
            self.wire = Err(why.to_string());
        }
    }

    pub(crate) fn has_room(&self) -> bool {
        self.copied.len() < MOST_COPIED && self.borrowed.len().max(self.awaited.len()) < MOST_WAITING
    }

    /// Whether [`pump`](Self::pump) has anything left to do.
    pub(super) fn is_busy(&self) -> bool {
        let has_pieces = || self.background.as_deref().is_some_and(Background::has_pieces);
        self.wire.is_ok() && (self.chained > 0 || !self.has_reached(self.queued) || has_pieces())
    }

    /// Whether a quiet has anything to wait for, or to report.
    pub(super) fn is_unsettled(&self) -> bool {
        self.unconfirmed || self.unflushed || !self.has_reached(self.queued)
    }

    pub(crate) fn has_reached(&self, ticket: Ticket) -> bool {
        let Ticket { sent, answered, requests, held } = self.done;
        sent >= ticket.sent && answered >= ticket.answered && requests >= ticket.requests && held >= ticket.held
    }

    /// About how many bytes it has moved. The count also grows whenever a request of the NICs ends.
    pub(super) fn moved(&self) -> u64 {
        self.done.sent + self.done.requests + self.carried
    }

    /// Queues a frame. Once the ticket is reached, its payload is no longer used.
    ///
    /// # Safety
    /// The payload stays valid until then, or until the link fails.
    pub(crate) unsafe fn push(&mut self, frame: Frame, payload: Payload) -> Ticket {
        if self.is_direct() {
            self.note_fences();
        }
        let before = self.copied.len();
        self.copied.extend_from_slice(&frame.encode());
        self.unconfirmed |= matches!(frame, Frame::Write { .. } | Frame::WriteBlocks(_) | Frame::Atomic { .. });
        let (mut ticket, mut is_lent) = (Ticket::default(), false);
        match payload {
            Payload::None => {}
            Payload::From(bytes) if bytes.len <= if self.is_direct() { COPY_UP_TO } else { COPY_FOR_TCP_UP_TO } => {
                self.copied.reserve(bytes.len);
                // SAFETY: the caller's promise, and the room just reserved.
                unsafe {
                    copy(bytes.start as _, self.copied.as_mut_ptr().add(self.copied.len()), bytes.len);
                    self.copied.set_len(self.copied.len() + bytes.len);
                }
            }
            Payload::From(bytes) => {
                is_lent = self.wire.as_ref().is_ok_and(|wire| bytes.len >= wire.lends_from());
                self.borrowed.push_back(Borrowed { after: self.copied.len(), bytes, is_lent, is_scattered: false });
                self.queued.sent += bytes.len as u64;
                ticket.sent = self.queued.sent + (self.copied.len() - before) as u64;
            }
            Payload::Into(place) => {
                self.awaited.push_back(place);
                self.queued.answered += 1;
                self.unconfirmed = false;
                ticket.answered = self.queued.answered;
            }
        }
        self.queued.sent += (self.copied.len() - before) as u64;
        if is_lent {
            self.lent_until = self.confirm(true).answered;
            ticket.answered = self.lent_until;
        }
        if ticket.sent > 0 || self.copied.len() / BATCH > before / BATCH {
            self.send();
        }
        ticket
    }

    /// A ticket that is reached when every write, read and atomic so far is complete. With `all`, the
    /// peer has then taken in every other frame too.
    pub(crate) fn confirm(&mut self, all: bool) -> Ticket {
        if self.unconfirmed || all {
            let ignored = Span::new(&raw mut *self.ignored, 8);
            // SAFETY: the box lives as long as the link.
            unsafe { self.push(Frame::Flush, Payload::Into(ignored)) };
        }
        if self.unflushed {
            self.flush_writes();
        }
        self.queued
    }

    /// A ticket that is reached when every frame and write so far has left this process.
    pub(crate) fn all_sent(&self) -> Ticket {
        Ticket { answered: self.lent_until, ..self.queued }
    }

    /// For half of a pair, which cannot ask: whether its socket holds no byte, of either direction.
    pub(crate) fn is_drained(&self) -> bool {
        let is_empty = |wire: &dyn Wire, request| {
            let mut bytes: libc::c_int = 1;
            // SAFETY: both requests fill in an int.
            (unsafe { libc::ioctl(wire.as_fd().as_raw_fd(), request, &mut bytes) }, bytes) == (0, 0)
        };
        let is_quiet = |wire: &dyn Wire| is_empty(wire, libc::TIOCOUTQ) && is_empty(wire, libc::FIONREAD);
        self.has_reached(self.all_sent()) && self.wire.as_deref().is_ok_and(is_quiet)
    }

    /// Whether a caller's buffer may still be read or filled.
    pub(crate) fn holds_buffers(&self) -> bool {
        !(self.borrowed.is_empty() && self.has_reached(Ticket { sent: 0, ..self.queued }))
    }

    /// Sends and receives what it can. Returns whether anything moved.
    pub(crate) fn pump(&mut self) -> bool {
        // An answer cannot be there before its frame has gone, so that is not asked at once.
        let sent = self.send();
        let received = (!sent || self.done.sent < self.queued.sent) && self.receive();
        let moved = sent | received | (self.done.requests < self.queued.requests && self.poll_nics());
        moved | (self.is_background() && self.pump_background())
    }

    pub(crate) fn send(&mut self) -> bool {
        // Frames first, so that a signal shares the doorbell of its data.
        self.send_frames() | (self.chained > 0 && self.ring())
    }

    fn send_frames(&mut self) -> bool {
        let before = self.done.sent;
        while self.send_some() {}
        self.done.sent > before
    }

    /// Makes one call of the wire, with a payload that goes alone or with what comes before one. Returns whether to go on.
    fn send_some(&mut self) -> bool {
        let Some(wire) = self.wire.as_mut().ok().filter(|_| self.done.sent < self.queued.sent) else { return false };
        let (mut spans, mut count, mut from) = ([Span::default(); AT_ONCE], 0, self.copied_sent);
        let (last, mut manner) = (Borrowed { after: self.copied.len(), ..Borrowed::default() }, Manner::default());
        let mut scattered = None;
        for &Borrowed { after, bytes, is_lent, is_scattered } in self.borrowed.iter().chain([&last]).take(AT_ONCE / 2) {
            let (goes_alone, is_next) = (is_lent || is_scattered, count == 0 && from == after);
            // A flush follows whatever goes alone.
            manner = Manner { lend: is_lent && is_next, more: goes_alone };
            scattered = (is_scattered && is_next).then_some(());
            let payload = if is_scattered || (is_lent && !is_next) { Span::default() } else { bytes };
            for span in [Span::of(&self.copied[from..after]), payload].into_iter().filter(|span| span.len > 0) {
                spans[count] = span;
                count += 1;
            }
            from = after;
            if goes_alone {
                break;
            }
        }
        // SAFETY: the promise of `push`.
        let sent = unsafe {
            match scattered.and(self.scattered_from.front_mut()) {
                Some(bytes) => bytes.send(|spans| wire.send(spans, manner)),
                None => wire.send(&spans[..count], manner),
            }
        };
        let sent = sent.unwrap_or_else(|error| self.failed(error));
        if self.scattered_from.front().is_some_and(|bytes| bytes.left() == 0) {
            self.scattered_from.pop_front();
        }
        self.done.sent += sent as u64;
        let mut left = sent;
        while let Some(next) = self.borrowed.front_mut().filter(|next| left > next.after - self.copied_sent) {
            left -= next.after - std::mem::replace(&mut self.copied_sent, next.after);
            left -= next.bytes.take(left).len;
            if next.bytes.len == 0 {
                self.borrowed.pop_front();
            }
        }
        self.copied_sent += left;
        if self.copied_sent == self.copied.len() || self.copied_sent >= MOST_COPIED / 2 {
            let gone = std::mem::take(&mut self.copied_sent);
            self.copied.drain(..gone);
            self.borrowed.iter_mut().for_each(|next| next.after -= gone);
        }
        manner.more && sent > 0 && sent >= spans[..count].iter().map(|span| span.len).sum()
    }

    fn receive(&mut self) -> bool {
        let Some(wire) = self.wire.as_mut().ok().filter(|_| !self.awaited.is_empty()) else { return false };
        let (places, scattered) = (self.awaited.as_slices().0, self.scattered_into.front_mut());
        let plain = scattered.as_ref().map_or(AT_ONCE, |(before, _)| (before - self.done.answered) as usize);
        // SAFETY: the promise of `push`.
        let received = unsafe {
            match scattered.filter(|_| plain == 0) {
                Some((_, places)) => places.receive(|places| wire.receive(places)),
                None => wire.receive(&places[..places.len().min(plain).min(AT_ONCE)]),
            }
        };
        let received = received.unwrap_or_else(|error| self.failed(error));
        if self.scattered_into.front().is_some_and(|(_, places)| places.left() == 0) {
            self.scattered_into.pop_front();
        }
        self.carried += received as u64;
        let mut left = received;
        while let Some(place) = self.awaited.front_mut().filter(|_| left > 0) {
            left -= place.take(left).len;
            if place.len == 0 {
                self.awaited.pop_front();
                self.done.answered += 1;
            }
        }
        received > 0
    }

    /// The bytes that moved: none.
    fn failed(&mut self, error: io::Error) -> usize {
        self.fail(error);
        0
    }
}
