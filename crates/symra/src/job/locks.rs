//! What the survivors know of the locks from before their recovery. All of them know the same.
//!
//! A lock says which tickets are out, not who has them. One that a survivor gave up while it waited stands for nobody, and any
//! other for a holder that is gone.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A lock has room for a generation below this.
pub(crate) const GENERATIONS: u32 = 1 << 12;
/// As many as a round surely holds. A lock whose ticket is forgotten counts as abandoned.
const MOST_TICKETS: usize = 4096;

/// A lock's [place](crate::Slice::place), its generation, and a ticket.
pub(crate) type Ticket = (u64, u32, u32);

#[derive(Default)]
pub(crate) struct Locks {
    /// The PE that keeps them.
    home: usize,
    /// Zero until the first recovery.
    generation: u32,
    own: Vec<Ticket>,
    given_up: HashSet<Ticket>,
    /// The end of each block of the heap that is older than `home`, by its start.
    older_blocks: BTreeMap<usize, usize>,
}

/// What a survivor tells the others.
#[derive(Serialize, Deserialize)]
pub(crate) struct Report(u32, Vec<Ticket>);

impl Locks {
    pub(crate) fn home_and_generation(&self) -> (usize, u32) {
        (self.home, self.generation)
    }

    pub(crate) fn give_up(&mut self, ticket: Ticket) {
        self.own.push(ticket);
    }

    pub(crate) fn was_given_up(&self, ticket: Ticket) -> bool {
        self.given_up.contains(&ticket)
    }

    pub(crate) fn report(&self) -> Report {
        Report(self.generation, self.own[self.own.len().saturating_sub(MOST_TICKETS)..].into())
    }

    /// Begins a generation. `blocks` are those of the heap.
    pub(crate) fn renew(&mut self, home: usize, reports: Vec<Report>, blocks: BTreeMap<usize, usize>) {
        let last = reports.iter().map(|report| report.0).max().unwrap_or(0);
        self.generation = last % (GENERATIONS - 1) + 1;
        self.given_up = reports.into_iter().flat_map(|report| report.1).collect();
        if std::mem::replace(&mut self.home, home) != home {
            self.older_blocks = blocks;
        }
    }

    pub(crate) fn note_new_block(&mut self, block: Range<usize>) {
        while let Some((&start, _)) =
            self.older_blocks.range(..block.end).next_back().filter(|old| *old.1 > block.start)
        {
            self.older_blocks.remove(&start);
        }
    }

    /// Whether a PE that is lost has kept the lock at this offset in the heap, or else among the globals.
    pub(crate) fn has_moved(&self, in_heap: Option<usize>) -> bool {
        let is_older = |offset| self.older_blocks.range(..=offset).next_back().is_some_and(|old| *old.1 > offset);
        self.home > 0 && in_heap.is_none_or(is_older)
    }
}
