//! The operations of a background context that wait for their turn.
//!
//! They start in the order of their calls, atomics too, so fences and signals hold as on any link. A ticket's `held`
//! counts them, and an operation is done once the piece with its last byte has arrived.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{COPY_UP_TO, Link, Payload, Ticket, Transfer};
use crate::transport::Registered;
use crate::transport::link::frame::HEADER;
use crate::transport::link::pace::GRAIN;
use crate::transport::link::{Frame, Span};
use crate::transport::mapped::copy;

/// Beyond either, the caller must wait for room.
const MOST_HELD: usize = 16 << 10;
const MOST_COPIED: usize = 1 << 20;

enum Action {
    Transfer(Transfer),
    Frame(Frame, Payload),
}

struct Operation {
    action: Action,
    /// How many fences came before it.
    fences: u64,
    /// The source of a short write, whose caller has not waited.
    copy: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Backlog {
    waiting: VecDeque<Operation>,
    /// What the wire has yet to be given of the current piece.
    piece: VecDeque<Operation>,
    copied: usize,
    /// The memory that NICs use in place.
    own: Vec<Arc<Registered>>,
    /// Over verbs: the lane's count of fences, and the one that the link goes by.
    fences: Option<[Arc<AtomicU64>; 2]>,
}

impl Backlog {
    pub(super) fn new(fences: Option<[Arc<AtomicU64>; 2]>) -> Self {
        Self { fences, ..Self::default() }
    }

    /// Moves the first operations to the piece, the last of them in part. Returns their bytes.
    fn cut(&mut self, most: usize) -> usize {
        let mut left = most;
        while let Some(Operation { action, fences, .. }) = self.waiting.front_mut() {
            let len = if let Action::Transfer(transfer) = action { transfer.left() } else { 0 }.max(HEADER);
            if len <= left {
                self.piece.extend(self.waiting.pop_front());
                left -= len;
                continue;
            } else if let (Action::Transfer(transfer), GRAIN..) = (action, left) {
                let front = Action::Transfer(transfer.take(left / GRAIN * GRAIN));
                self.piece.push_back(Operation { action: front, fences: *fences, copy: Vec::new() });
                left %= GRAIN;
            }
            break;
        }
        most - left
    }
}

impl Link {
    fn backlog(&mut self) -> &mut Backlog {
        &mut self.background.as_mut().expect("only a background link holds operations").backlog
    }

    /// Queues a write, read or atomic, unless there is no room. Once the ticket is reached, its payload is no longer
    /// used. With `may_copy`, a short write's is free at once.
    ///
    /// # Safety
    /// The payload stays valid until then, or until the link fails.
    pub(crate) unsafe fn hold(
        &mut self,
        frame: Frame,
        mut payload: Payload,
        may_copy: bool,
        own: &[Arc<Registered>],
    ) -> Option<Ticket> {
        let (backlog, mut bytes) = (self.backlog(), Vec::new());
        if backlog.waiting.len() >= MOST_HELD || backlog.copied >= MOST_COPIED {
            return None;
        } else if backlog.own.is_empty() {
            backlog.own = own.into();
        }
        let is_free = match &mut payload {
            Payload::From(source) if may_copy && source.len <= COPY_UP_TO => {
                bytes.resize(source.len, 0);
                // SAFETY: the caller's promise.
                unsafe { copy(source.start as _, bytes.as_mut_ptr(), source.len) };
                *source = Span::of(&bytes);
                true
            }
            payload => matches!(payload, Payload::None),
        };
        let action = Transfer::of(frame, payload).map_or(Action::Frame(frame, payload), Action::Transfer);
        let fences = backlog.fences.as_ref().map_or(0, |[of_lane, _]| of_lane.load(Ordering::Relaxed));
        backlog.copied += bytes.len();
        backlog.waiting.push_back(Operation { action, fences, copy: bytes });
        self.queued.held += 1;
        // Behind a piece in flight it may as well wait for others to share the next.
        if self.queued.held == self.done.held + 1 {
            self.work_off();
        }
        Some(Ticket { held: if is_free { 0 } else { self.queued.held }, ..Ticket::default() })
    }

    /// Starts as many pieces as the pace allows. Returns whether it has started anything.
    pub(super) fn work_off(&mut self) -> bool {
        if self.queued.held == self.done.held {
            return false;
        }
        // A piece that waits for the link's earlier frames must not wait for what is held behind it.
        let (held, mut backlog) = (std::mem::take(&mut self.queued.held), std::mem::take(self.backlog()));
        let mut started = false;
        while self.failure().is_none() {
            if backlog.piece.is_empty() {
                let most = if backlog.waiting.is_empty() { 0 } else { self.allowance().unwrap_or(0) };
                if most == 0 {
                    break;
                }
                self.begin_piece(backlog.cut(most));
            }
            started |= self.start_piece(&mut backlog);
            if !backlog.piece.is_empty() {
                break;
            }
            let arrived = self.confirm(false);
            self.end_piece(Ticket { held: held - backlog.waiting.len() as u64, ..arrived });
            self.send();
        }
        (self.queued.held, *self.backlog()) = (held, backlog);
        started
    }

    /// Returns whether there was room for any of it.
    fn start_piece(&mut self, backlog: &mut Backlog) -> bool {
        let mut started = false;
        while let Some(operation) = backlog.piece.front_mut() {
            backlog.fences.iter().for_each(|[_, of_link]| of_link.store(operation.fences, Ordering::Relaxed));
            match &mut operation.action {
                Action::Transfer(transfer) => {
                    // SAFETY: promised to `hold`. Our own copy is short, so it is copied again at once.
                    started |= unsafe { self.start(transfer, &backlog.own) };
                    if !transfer.is_all_started() {
                        return started;
                    }
                }
                // SAFETY: promised to `hold`.
                Action::Frame(frame, payload) if self.has_room() => _ = unsafe { self.push(*frame, *payload) },
                Action::Frame(..) => return started,
            }
            backlog.copied -= operation.copy.len();
            backlog.piece.pop_front();
            started = true;
        }
        started
    }
}
