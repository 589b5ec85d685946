//! A link that sends in pieces, at the [`Pace`] that protects urgent traffic.
//!
//! Whoever has something to send asks for an allowance, begins a piece within it, and ends that with the ticket that
//! says when it has arrived. A batch does so itself, and a context leaves it to the link's [`Backlog`].

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use super::backlog::Backlog;
use super::{Link, Ticket};
use crate::transport::link::pace::Pace;
use crate::transport::link::pacer::Pacer;

pub(super) struct Background {
    pacer: Arc<Pacer>,
    pace: Pace,
    /// A piece has begun and not ended, since the link had no room for all of it.
    is_in_a_piece: bool,
    /// For each piece in flight. Its `held` is what the link has done by then, not what it waits for.
    tickets: VecDeque<Ticket>,
    pub(super) backlog: Backlog,
}

impl Background {
    /// Whether a pump has yet to tell the pace of any, which may have arrived meanwhile.
    pub(super) fn has_pieces(&self) -> bool {
        !self.tickets.is_empty()
    }
}

impl Link {
    pub(in crate::transport::link) fn in_background(mut self, pacer: Arc<Pacer>) -> Self {
        let fences = self.direct.as_mut().map(|direct| direct.detach_fences());
        let (pace, backlog) = (Pace::new(Instant::now()), Backlog::new(fences));
        self.background = Some(Background { pacer, pace, is_in_a_piece: false, tickets: [].into(), backlog }.into());
        self
    }

    pub(crate) fn is_background(&self) -> bool {
        self.background.is_some()
    }

    /// The most bytes of a piece that begins now, which may be none. `None` on an urgent link.
    pub(crate) fn allowance(&mut self) -> Option<usize> {
        let Background { pacer, pace, is_in_a_piece, .. } = self.background.as_deref_mut()?;
        Some(if *is_in_a_piece { 0 } else { pacer.allowance(pace) })
    }

    pub(crate) fn begin_piece(&mut self, len: usize) {
        if let Some(background) = &mut self.background {
            background.pacer.begin(&mut background.pace, len);
            background.is_in_a_piece = true;
        }
    }

    /// Says that the piece has arrived once the ticket is reached, and returns that.
    pub(crate) fn end_piece(&mut self, ticket: Ticket) -> Ticket {
        if let Some(background) = &mut self.background {
            background.tickets.push_back(ticket);
            background.is_in_a_piece = false;
        }
        ticket
    }

    /// Takes note of the pieces that have arrived, and starts what the backlog may. Returns whether there was any.
    #[inline(never)]
    pub(super) fn pump_background(&mut self) -> bool {
        let Some(mut background) = self.background.take() else { return false };
        let mut arrived = 0;
        while let Some(&ticket) = background.tickets.front().filter(|it| self.has_reached(Ticket { held: 0, ..**it })) {
            background.tickets.pop_front();
            (self.done.held, arrived) = (ticket.held, arrived + 1);
        }
        background.pace.window.look(Instant::now(), arrived);
        self.background = Some(background);
        self.work_off() | (arrived > 0)
    }
}
