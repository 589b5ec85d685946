//! Writes and reads that the NICs carry out, without the peer's processor.
//!
//! A frame is carried out after every WRITE that was posted before it, so a signal needs no round trip.
//! But a WRITE or READ can overtake a frame, which waits for a processor. Where it must not, a short
//! transfer goes as a frame too, and a long one waits.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::{COPY_UP_TO, Link, Payload, Ticket};
use crate::transport::link::pieces::Grant;
use crate::transport::link::rdma::Rdma;
use crate::transport::link::{Frame, Remote, Span};
use crate::transport::verbs::{Counts, Direction, Keys};
use crate::transport::{RegionKey, Registered};

/// Chained requests are posted once there are this many, if nothing posts them sooner.
const CHAIN: usize = 32;
/// The longest part of a transfer, since a request's length has 32 bits.
const PART: usize = 1 << 30;
/// A long transfer asks for the keys of this many pieces at once.
const PIECES_AHEAD: usize = 16;

/// The peer's answer, which is there once the ticket is reached.
type Asked = (Grant, Ticket);

/// What a link over verbs has beyond one over TCP.
pub(crate) struct Direct {
    /// By region and the offset of the piece.
    grants: FxHashMap<(RegionKey, usize), Box<Asked>>,
    /// How many fences the lane has had, and how many of them this link knows of.
    fences: Arc<AtomicU64>,
    fences_seen: u64,
    /// Frames from before a fence may not have been carried out.
    frames_are_fenced: bool,
}

impl Direct {
    pub(crate) fn new(fences: Arc<AtomicU64>) -> Self {
        Self { grants: Default::default(), fences, fences_seen: 0, frames_are_fenced: false }
    }

    /// Returns the lane's count of fences, and a new one that the link goes by from now on.
    pub(super) fn detach_fences(&mut self) -> [Arc<AtomicU64>; 2] {
        [std::mem::take(&mut self.fences), self.fences.clone()]
    }
}

/// What is left of a write or read.
pub(crate) struct Transfer {
    direction: Direction,
    remote: Remote,
    local: Span,
    /// The frames that it must not overtake are done once this is reached.
    after: Option<Ticket>,
    /// Whether registered local bytes are used in place however few they are.
    never_copies: bool,
}

impl Transfer {
    /// The transfer that a frame stands for, if any.
    #[inline]
    pub(crate) fn of(frame: Frame, payload: Payload) -> Option<Self> {
        let (direction, remote, local) = match (frame, payload) {
            (Frame::Write { to, .. }, Payload::From(local)) => (Direction::Write, to, local),
            (Frame::Read { from, .. }, Payload::Into(local)) => (Direction::Read, from, local),
            _ => return None,
        };
        Some(Self { direction, remote, local, after: None, never_copies: false })
    }

    /// A piece of a batch, which keeps no order with anything.
    pub(crate) fn unordered(direction: Direction, remote: Remote, local: Span) -> Self {
        Self { direction, remote, local, after: Some(Ticket::default()), never_copies: true }
    }

    pub(super) fn left(&self) -> usize {
        self.local.len
    }

    /// Splits off up to `len` bytes from the front.
    pub(super) fn take(&mut self, len: usize) -> Self {
        let front = Self { local: self.local.take(len), ..*self };
        self.remote.offset += front.local.len;
        front
    }

    #[inline]
    pub(crate) fn is_short(&self) -> bool {
        self.local.len <= COPY_UP_TO
    }

    #[inline]
    pub(crate) fn is_all_started(&self) -> bool {
        self.local.len == 0
    }
}

#[inline]
fn within_piece(at: Remote) -> usize {
    at.offset & (at.region.piece_len() - 1)
}

enum Route {
    /// To this address of the peer.
    Nic(u64, Keys),
    Frame,
    NotYet,
}

impl Link {
    /// Starts as much of a transfer as there is room for, and returns whether there was any. Local bytes
    /// outside of `own` are copied.
    ///
    /// # Safety
    /// The local bytes stay valid until [`frees`](Self::frees) is reached, or the link fails.
    #[inline]
    pub(crate) unsafe fn start(&mut self, transfer: &mut Transfer, own: &[Arc<Registered>]) -> bool {
        self.note_fences();
        let whole = transfer.local.len;
        while !transfer.is_all_started() && self.failure().is_none() {
            let in_piece = transfer.remote.region.piece_len() - within_piece(transfer.remote);
            let part = Span { len: transfer.local.len.min(in_piece).min(PART), ..transfer.local };
            // Copying a few bytes costs less than waiting until the NIC is done with them.
            let own = if part.len > COPY_UP_TO || transfer.never_copies { own } else { &[] };
            // SAFETY: the caller's promise.
            let started = unsafe {
                match self.route(transfer, part.len) {
                    Route::Nic(address, keys) => self.start_on_nic(transfer.direction, (part, own), address, &keys),
                    Route::Frame => self.start_as_frame(transfer, part),
                    Route::NotYet => 0,
                }
            };
            transfer.remote.offset += transfer.local.take(started).len;
            if started == 0 {
                self.send();
                break;
            } else if self.chained >= CHAIN {
                self.ring();
            }
        }
        transfer.local.len < whole
    }

    /// A ticket that is reached when the local bytes of this and all earlier transfers of its kind are free.
    #[inline]
    pub(crate) fn frees(&self, payload: Payload) -> Ticket {
        match payload {
            Payload::From(bytes) if bytes.len > COPY_UP_TO => self.all_sent(),
            Payload::Into(_) => self.queued,
            _ => Ticket::default(),
        }
    }

    fn has_frames_pending(&self) -> bool {
        self.unconfirmed || self.done.answered < self.queued.answered
    }

    /// Call it before each new operation.
    #[inline]
    pub(super) fn note_fences(&mut self) {
        let pending = self.has_frames_pending();
        let Some(direct) = &mut self.direct else { return };
        let fences = direct.fences.load(Ordering::Relaxed);
        let is_new = std::mem::replace(&mut direct.fences_seen, fences) != fences;
        direct.frames_are_fenced = pending && (is_new || direct.frames_are_fenced);
        if is_new {
            self.tell_nic(|rdma| rdma.connection.fence());
        }
    }

    /// How the next `len` bytes of a transfer go, which lie in one piece.
    #[inline]
    fn route(&mut self, transfer: &mut Transfer, len: usize) -> Route {
        let Some(direct) = &self.direct else { return Route::Frame };
        let is_short = transfer.is_short();
        let must_follow_frames = match transfer.direction {
            Direction::Write => direct.frames_are_fenced,
            Direction::Read => self.has_frames_pending(),
        };
        let after = match transfer.after {
            Some(after) => after,
            None if !must_follow_frames => *transfer.after.insert(Ticket::default()),
            None if is_short => return Route::Frame,
            None => *transfer.after.insert(self.confirm(false)),
        };
        let Remote { region, offset } = transfer.remote;
        let within = within_piece(transfer.remote);
        for piece in (offset - within..offset + transfer.local.len).step_by(region.piece_len()).take(PIECES_AHEAD) {
            self.ask_for_keys(Remote { region, offset: piece });
        }
        match self.grant(transfer.remote) {
            Some((grant, answered)) if self.has_reached(*answered) && self.has_reached(after) => {
                grant.covers(within, len).map_or(Route::Frame, |(address, keys)| Route::Nic(address, keys))
            }
            // As a frame, a put could be overtaken by the next one to the same place.
            _ => Route::NotYet,
        }
    }

    #[inline]
    fn grant(&self, at: Remote) -> Option<&Asked> {
        self.direct.as_ref()?.grants.get(&(at.region, at.offset - within_piece(at))).map(|asked| &**asked)
    }

    #[inline]
    fn ask_for_keys(&mut self, piece: Remote) {
        if self.grant(piece).is_some() || !self.has_room() {
            return;
        }
        let mut asked = Box::<Asked>::default();
        let answer = Span::new(&raw mut asked.0, size_of::<Grant>());
        // SAFETY: the box lives as long as the link.
        asked.1 = unsafe { self.push(Frame::Keys { piece }, Payload::Into(answer)) };
        self.direct.as_mut().expect("only such a link asks").grants.insert((piece.region, piece.offset), asked);
    }

    /// Whether the NICs alone can move bytes between a region of the peer and one here. `None` until it has said.
    pub(crate) fn is_one_sided(&mut self, (region, len): (RegionKey, usize), own: &Registered) -> Option<bool> {
        let has_own = self.tell_nic(|rdma| {
            // SAFETY: a region's pins are cleared before it goes.
            own.staging.is_none() || unsafe { rdma.connection.registrar.window(own, own.piece_at(0)) }.is_some()
        });
        if !has_own {
            return Some(false);
        }
        let whole = Remote { region, offset: 0 };
        self.ask_for_keys(whole);
        let (grant, _) = self.grant(whole).filter(|(_, answered)| self.has_reached(*answered))?;
        Some(grant.covers(0, len).is_some())
    }

    /// Forgets the keys of a region, unless they are still to come.
    pub(crate) fn forget(&mut self, region: RegionKey) {
        if self.grant(Remote { region, offset: 0 }).is_some_and(|(_, answered)| self.has_reached(*answered)) {
            self.direct.as_mut().map(|direct| direct.grants.remove(&(region, 0)));
        }
    }

    /// # Safety
    /// As for [`start`](Self::start).
    #[inline]
    unsafe fn start_on_nic(
        &mut self,
        direction: Direction,
        (part, own): (Span, &[Arc<Registered>]),
        address: u64,
        keys: &Keys,
    ) -> usize {
        let memory = own.iter().find(|memory| part.start.wrapping_sub(memory.start) < memory.len());
        let started = self.on_nic(|rdma| {
            let own = memory.and_then(|memory| {
                let piece = memory.piece_at(part.start - memory.start);
                // SAFETY: its pins are cleared before it goes.
                let window = unsafe { rdma.connection.registrar.window(memory, piece) }?;
                let len = part.len.min(piece.start + piece.len - part.start);
                Some((Span { start: part.start.wrapping_add(window.shift), len }, window.local))
            });
            let local = own.as_ref().map_or((part, None), |(part, keys)| (*part, Some(keys)));
            // SAFETY: the caller's promise.
            let started =
                rdma.attempt(|connection| Ok(unsafe { connection.transfer(direction, local, (address, keys)) }))?;
            // The NIC works on one staged part while the next is copied.
            if own.is_none() && started < part.len {
                rdma.connection.ring()?;
            }
            Ok(started)
        });
        self.carried += started as u64;
        started
    }

    /// # Safety
    /// As for [`start`](Self::start).
    unsafe fn start_as_frame(&mut self, transfer: &Transfer, part: Span) -> usize {
        if !self.has_room() {
            return 0;
        }
        let (frame, payload) = match transfer.direction {
            Direction::Write => (Frame::Write { to: transfer.remote, len: part.len }, Payload::From(part)),
            Direction::Read => (Frame::Read { from: transfer.remote, len: part.len }, Payload::Into(part)),
        };
        // SAFETY: the caller's promise.
        unsafe { self.push(frame, payload) };
        part.len
    }

    /// Works on the queue pairs, if the link has any and has not failed, and notes where they stand.
    #[inline]
    fn on_nic<R: Default>(&mut self, work: impl FnOnce(&mut Rdma) -> io::Result<R>) -> R {
        let Some(rdma) = self.wire.as_mut().ok().and_then(|wire| wire.rdma()) else { return R::default() };
        let (result, connection) = (work(rdma), &rdma.connection);
        (self.queued.requests, self.done.requests) = (connection.begun(), connection.ended());
        (self.chained, self.unflushed) = (connection.chained(), connection.needs_flush());
        result.map_err(|error| self.fail(error)).unwrap_or_default()
    }

    /// The same, for work that cannot fail.
    fn tell_nic<R: Default>(&mut self, work: impl FnOnce(&mut Rdma) -> R) -> R {
        self.on_nic(|rdma| Ok(work(rdma)))
    }

    /// Hands the chained requests to the NICs. Returns false if that failed.
    #[inline]
    pub(super) fn ring(&mut self) -> bool {
        self.on_nic(|rdma| rdma.connection.ring().map(|()| true))
    }

    /// Returns whether any request has ended.
    pub(super) fn poll_nics(&mut self) -> bool {
        let before = self.done.requests;
        self.on_nic(Rdma::poll);
        self.done.requests > before
    }

    /// Has `queued` stand for the moment when every WRITE is in the peer's memory.
    pub(super) fn flush_writes(&mut self) {
        self.tell_nic(|rdma| rdma.connection.flush());
        if self.failure().is_some() {
            // That moment never comes.
            self.queued.requests = u64::MAX;
        }
    }

    /// Waits a little for the peer's NIC to take what was sent, which the end of this process would lose.
    pub(crate) fn linger(&mut self) {
        self.tell_nic(Rdma::linger);
    }

    /// The rails that it uses, and what their NICs have been asked to do.
    pub(crate) fn nics(&mut self) -> (Vec<String>, Counts) {
        self.tell_nic(|rdma| (rdma.connection.rails(), rdma.connection.counts()))
    }
}
