//! When a background link may send, and how much. Nothing here does I/O or reads a clock.
//!
//! Each link has a [`Window`], which keeps the queue at its bottleneck short, since an urgent transfer can come at any
//! time. All links of a network share a [`Precedence`], which holds them back for urgent traffic and for the cap.

#[cfg(test)]
mod tests;
mod window;

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use window::{LEAST_PIECE, MOST_PIECE, Window};

/// No allowance is smaller, and transfers are cut at multiples of it, so that no word is torn.
pub(super) const GRAIN: usize = 256;
/// A link that is held back gets a ration this often, so it never starves.
const TURN: Duration = Duration::from_millis(40);
/// So many urgent bytes earn one for the next ration.
const URGENT_PER_EARNED: u64 = 50;
const MOST_EARNED: usize = 4 << 20;
/// The longest gap between urgent transfers that is bridged. Shorter ones than a piece bridge that much less.
const LINGER: Duration = Duration::from_millis(2);
/// For so long after an urgent transfer, another is expected.
const WARY_FOR: Duration = Duration::from_millis(200);
/// Urgent traffic that has not moved for this long waits for a stopped peer, and not for the wire.
const STALLED: Duration = Duration::from_secs(2);
/// Under the cap, a link that is looked at late may catch up by this much.
const CATCH_UP: Duration = Duration::from_millis(5);

/// What the urgent links have done.
#[derive(Clone, Copy, Default)]
pub(super) struct Urgent {
    /// All that they have ever moved.
    pub(super) bytes: u64,
    pub(super) is_in_flight: bool,
}

pub(super) struct Precedence {
    /// In bytes a second.
    cap: Option<NonZeroU64>,
    /// When the cap will have allowed all that was sent.
    paid_at: Instant,
    seen: Urgent,
    seen_at: Instant,
    moved_at: Instant,
    /// What is left of the gap that is bridged.
    linger: Duration,
    earned: usize,
    wary_until: Instant,
    begun_at: Instant,
}

impl Precedence {
    pub(super) fn new(cap: Option<NonZeroU64>, now: Instant) -> Self {
        let (seen, linger, earned) = Default::default();
        Self { cap, paid_at: now, seen, seen_at: now, moved_at: now, linger, earned, wary_until: now, begun_at: now }
    }

    /// Takes note of the urgent traffic, and returns whether it holds the background back.
    fn holds_back(&mut self, now: Instant, urgent: Urgent) -> bool {
        let (before, since) = (std::mem::replace(&mut self.seen, urgent), now - self.seen_at);
        let moved = urgent.bytes.saturating_sub(before.bytes);
        self.seen_at = now;
        if moved > 0 || !before.is_in_flight {
            self.moved_at = now;
        }
        let is_in_flight = urgent.is_in_flight && now - self.moved_at < STALLED;
        if !is_in_flight && (!before.is_in_flight || urgent.is_in_flight) {
            self.linger = self.linger.saturating_sub(since);
        }
        self.linger = LINGER.min(self.linger + LINGER * moved.min(LEAST_PIECE as u64) as u32 / LEAST_PIECE as u32);
        let holds_back = is_in_flight || !self.linger.is_zero();
        // What has moved while no background waited may be long past.
        if holds_back && since < WARY_FOR {
            self.earned = MOST_EARNED.min(self.earned + (moved / URGENT_PER_EARNED) as usize);
            self.wary_until = now + WARY_FOR;
        } else {
            self.earned = 0;
        }
        holds_back
    }

    /// Whether pieces flow beside urgent transfers. A window must last until the next look, so only close
    /// looks keep the queue short.
    pub(super) fn wants_close_looks(&self, now: Instant) -> bool {
        now < self.wary_until && now - self.begun_at < LINGER
    }

    /// The longest piece that the cap allows, if pieces are this far apart.
    fn most_in(&self, time: Duration) -> usize {
        self.cap.map_or(usize::MAX, |cap| LEAST_PIECE.max((cap.get() as f64 * time.as_secs_f64()) as usize))
    }

    /// Returns when the sender may send again. Links that wait for the cap so take turns.
    fn pay(&mut self, now: Instant, len: usize) -> Instant {
        let Some(cap) = self.cap else { return now };
        let from = self.paid_at.max(now.checked_sub(CATCH_UP).unwrap_or(now));
        self.paid_at = from + Duration::from_secs_f64(len as f64 / cap.get() as f64);
        self.paid_at
    }
}

/// The pace of one background link.
pub(super) struct Pace {
    pub(super) window: Window,
    /// Because of the cap.
    not_before: Instant,
    /// What it may still send while it is held back, and when it gets more.
    ration: usize,
    next_turn: Instant,
}

impl Pace {
    pub(super) fn new(now: Instant) -> Self {
        Self { window: Window::new(now), not_before: now, ration: 0, next_turn: now }
    }

    /// The most bytes of a piece that begins now: none, or a multiple of [`GRAIN`].
    pub(super) fn allowance(&mut self, precedence: &mut Precedence, now: Instant, urgent: Urgent) -> usize {
        let holds_back = precedence.holds_back(now, urgent);
        self.window.is_wary = now < precedence.wary_until;
        let most = if holds_back {
            if now >= self.next_turn && self.window.is_empty() {
                self.ration = std::mem::take(&mut precedence.earned).max(self.window.short_burst());
                self.next_turn = now + TURN;
            }
            self.ration.min(MOST_PIECE).min(precedence.most_in(TURN))
        } else {
            (self.ration, self.next_turn) = (0, now + TURN);
            self.window.room().min(precedence.most_in(CATCH_UP / 4))
        };
        if now < self.not_before { 0 } else { most / GRAIN * GRAIN }
    }

    /// Says that a piece within the allowance begins.
    pub(super) fn begin(&mut self, precedence: &mut Precedence, now: Instant, len: usize) {
        self.ration = self.ration.saturating_sub(len);
        precedence.begun_at = now;
        self.not_before = precedence.pay(now, len);
        self.window.begin(now, len);
    }
}
