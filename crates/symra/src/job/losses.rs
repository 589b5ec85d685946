//! The PEs that a job has lost, and which of them it has agreed to do without.
//!
//! Each attempt at a recovery begins an *era*, which excludes all that are lost by then. A wait or a team belongs to the
//! era in which it began, and any PE that is lost later ends it. Eras are counted by each PE for itself.

use std::collections::HashMap;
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
    /// Where each PE is in that list.
    places: HashMap<usize, usize>,
    /// How many of them each era but the first excludes.
    excluded: Vec<usize>,
}

impl Books {
    fn excluded_in(&self, era: usize) -> usize {
        era.checked_sub(1).map_or(0, |era| self.excluded[era])
    }
}

impl Losses {
    #[inline(always)]
    pub(crate) fn era(&self) -> usize {
        self.era.load(Ordering::Relaxed)
    }

    pub(super) fn add(&self, pe: usize, fate: Fate) {
        let Books { lost, places, .. } = &mut *lock(&self.books);
        let place = *places.entry(pe).or_insert(lost.len());
        match lost.get_mut(place) {
            Some((_, known @ Fate::Silent)) if fate == Fate::Died => *known = fate,
            Some(_) => {}
            None => lost.push((pe, fate)),
        }
    }

    pub(crate) fn all(&self) -> Vec<(usize, Fate)> {
        lock(&self.books).lost.clone()
    }

    pub(super) fn fate_of(&self, pe: usize) -> Option<Fate> {
        let books = lock(&self.books);
        books.places.get(&pe).map(|&place| books.lost[place].1)
    }

    pub(crate) fn first_since(&self, era: usize) -> Option<usize> {
        let books = lock(&self.books);
        books.lost.get(books.excluded_in(era)).map(|loss| loss.0)
    }

    pub(crate) fn excludes(&self, pe: usize) -> bool {
        let books = lock(&self.books);
        books.places.get(&pe).is_some_and(|&place| place < books.excluded_in(self.era()))
    }

    /// Returns those that the new era excludes.
    pub(super) fn begin_era(&self) -> Vec<(usize, Fate)> {
        let Books { lost, excluded, .. } = &mut *lock(&self.books);
        excluded.push(lost.len());
        self.era.store(excluded.len(), Ordering::Relaxed);
        lost.clone()
    }
}
