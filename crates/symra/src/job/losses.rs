//! The PEs that a job has lost, and which of them it has agreed to do without.
//!
//! Each attempt at a recovery begins an *era*, which excludes all that are lost by then. A wait or a team belongs to the
//! era in which it began, and any PE that is lost later ends it. Eras are counted by each PE for itself.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::process::lock;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    /// Only a recovery counts that as a loss.
    Left,
    /// It may still run, beyond a broken network.
    Silent,
    Died,
}

#[derive(Default)]
pub(crate) struct Losses {
    era: AtomicUsize,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    /// In the order in which it became known.
    lost: Vec<(usize, Fate)>,
    /// How many of them each era but the first excludes.
    excluded: Vec<usize>,
}

impl Books {
    fn split(&self, era: usize) -> (&[(usize, Fate)], &[(usize, Fate)]) {
        self.lost.split_at(era.checked_sub(1).map_or(0, |era| self.excluded[era]))
    }
}

impl Losses {
    #[inline(always)]
    pub(crate) fn era(&self) -> usize {
        self.era.load(Ordering::Relaxed)
    }

    pub(super) fn add(&self, pe: usize, fate: Fate) {
        let lost = &mut lock(&self.books).lost;
        match lost.iter_mut().find(|loss| loss.0 == pe) {
            Some((_, known @ Fate::Silent)) if fate == Fate::Died => *known = fate,
            Some(_) => {}
            None => lost.push((pe, fate)),
        }
    }

    pub(crate) fn all(&self) -> Vec<(usize, Fate)> {
        lock(&self.books).lost.clone()
    }

    pub(super) fn fate_of(&self, pe: usize) -> Option<Fate> {
        lock(&self.books).lost.iter().find(|loss| loss.0 == pe).map(|loss| loss.1)
    }

    pub(crate) fn first_since(&self, era: usize) -> Option<usize> {
        lock(&self.books).split(era).1.first().map(|loss| loss.0)
    }

    pub(crate) fn excludes(&self, pe: usize) -> bool {
        lock(&self.books).split(self.era()).0.iter().any(|loss| loss.0 == pe)
    }

    /// Returns those that the new era excludes.
    pub(super) fn begin_era(&self) -> Vec<(usize, Fate)> {
        let Books { lost, excluded } = &mut *lock(&self.books);
        excluded.push(lost.len());
        self.era.store(excluded.len(), Ordering::Relaxed);
        lost.clone()
    }
}
