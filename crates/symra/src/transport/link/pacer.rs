//! What a network's background links share: their [`Precedence`], and a view of the urgent links.
//!
//! An urgent link does nothing for it but publish how many bytes it has moved.

use std::num::NonZeroU64;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::Shared;
use super::pace::{Pace, Precedence, Urgent};
use crate::process::lock;

/// Its lock is taken inside a link's, and no other inside it.
pub(super) struct Pacer(Mutex<State>);

struct State {
    precedence: Precedence,
    urgent_links: Vec<Arc<Shared>>,
}

impl Pacer {
    pub(super) fn new(cap: Option<NonZeroU64>) -> Self {
        Self(State { precedence: Precedence::new(cap, Instant::now()), urgent_links: Vec::new() }.into())
    }

    pub(super) fn watch(&self, urgent: Arc<Shared>) {
        lock(&self.0).urgent_links.push(urgent);
    }

    pub(super) fn forget(&self, closed: &Shared) {
        lock(&self.0).urgent_links.retain(|other| !std::ptr::eq(&**other, closed));
    }

    pub(super) fn wants_close_looks(&self) -> bool {
        lock(&self.0).precedence.wants_close_looks(Instant::now())
    }

    pub(super) fn allowance(&self, pace: &mut Pace) -> usize {
        let State { precedence, urgent_links } = &mut *lock(&self.0);
        let urgent = urgent_links.iter().fold(Urgent::default(), |all, link| Urgent {
            bytes: all.bytes + link.moved.load(Ordering::Relaxed),
            is_in_flight: all.is_in_flight || link.busy.load(Ordering::Relaxed),
        });
        pace.allowance(precedence, Instant::now(), urgent)
    }

    pub(super) fn begin(&self, pace: &mut Pace, len: usize) {
        pace.begin(&mut lock(&self.0).precedence, Instant::now(), len);
    }
}
