//! How many bytes a background link keeps in flight: what its path holds, and a short queue.
//!
//! A piece's round trip, and the bytes that were in flight with it, give the speed. So the window follows the link
//! from megabits to hundreds of gigabits, and also yields to traffic that this process knows nothing of.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// With its frames it fills two Ethernet packets. Headers would take too much of a shorter one.
pub(super) const LEAST_PIECE: usize = 2816;
pub(super) const MOST_PIECE: usize = 1 << 20;
const PIECES: usize = 4;
const MOST_WINDOW: usize = 64 << 20;
/// The queue that an urgent transfer may meet: if one is expected, and otherwise on a short path and on a long one.
const WARY_QUEUE: Duration = Duration::from_micros(40);
const QUEUE: Duration = Duration::from_micros(400);
const LONGEST_QUEUE: Duration = Duration::from_millis(5);
/// A wire that is fast enough to need more has a shorter queue.
const MOST_QUEUED: f64 = (2 << 20) as f64;
/// Fewer late pieces in a row may only have met a busy processor.
const LATE_IN_A_ROW: usize = 4;
/// The window starts afresh this often, since only an empty queue shows that the path has become longer.
const RENEW_AFTER: Duration = Duration::from_secs(10);

struct Piece {
    len: usize,
    begun: Instant,
    /// The bytes in flight then, with its own.
    among: usize,
}

pub(in super::super) struct Window {
    len: usize,
    pieces: VecDeque<Piece>,
    in_flight: usize,
    /// The shortest round trip since `renewed`.
    shortest: Duration,
    renewed: Instant,
    looked: Instant,
    /// How many pieces in a row were late, and the largest window that one of them allows.
    late: (usize, usize),
    /// Urgent transfers are about, so a shorter queue is worth some speed.
    pub(super) is_wary: bool,
}

impl Window {
    pub(super) fn new(now: Instant) -> Self {
        let (pieces, in_flight, late, is_wary) = Default::default();
        Self { len: LEAST_PIECE, pieces, in_flight, shortest: Duration::MAX, renewed: now, looked: now, late, is_wary }
    }

    /// Bytes that keep the wire busy for no longer than [`QUEUE`], however long the path.
    pub(super) fn short_burst(&self) -> usize {
        let of_window = QUEUE.as_secs_f64() / (QUEUE.as_secs_f64() + 1.5 * self.shortest.as_secs_f64());
        LEAST_PIECE.max((self.len as f64 * of_window) as usize)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The most bytes of the next piece.
    pub(super) fn room(&self) -> usize {
        let piece = MOST_PIECE.min(self.len / (self.len / LEAST_PIECE).min(PIECES));
        let free = self.len.saturating_sub(self.in_flight);
        if free >= LEAST_PIECE.max(piece / 2) { piece.min(free) } else { 0 }
    }

    pub(super) fn begin(&mut self, now: Instant, len: usize) {
        self.in_flight += len;
        self.pieces.push_back(Piece { len, begun: now, among: self.in_flight });
    }

    /// Says that the link was polled, and how many more of its pieces have arrived.
    pub(in super::super) fn look(&mut self, now: Instant, arrived: usize) {
        for _ in 0..arrived {
            let piece = self.pieces.pop_front().expect("only a piece that has begun arrives");
            self.in_flight -= piece.len;
            self.shortest = self.shortest.min(now - piece.begun);
            // It came at some time since the last look. Counting from then blames the link for no nap of ours.
            self.adapt(piece.among, self.looked - piece.begun);
        }
        self.looked = now;
        if now - self.renewed > RENEW_AFTER.max(self.shortest.saturating_mul(1000)) {
            // Older pieces must not open the window again before the queue has drained.
            self.pieces.iter_mut().for_each(|piece| piece.among = 0);
            (self.len, self.shortest, self.renewed) = (LEAST_PIECE, Duration::MAX, now);
        }
    }

    /// How long the queue may be. Round trips vary, and those of a long path or a slow processor vary more.
    fn queue(&self) -> Duration {
        let wanted =
            if self.is_wary { WARY_QUEUE } else { self.shortest.saturating_mul(3).clamp(QUEUE, LONGEST_QUEUE) };
        wanted.max(self.shortest / 2)
    }

    fn adapt(&mut self, among: usize, round_trip: Duration) {
        let speed = among as f64 / round_trip.as_secs_f64().max(1e-9);
        let path = speed * self.shortest.as_secs_f64();
        let fits = (path + (speed * self.queue().as_secs_f64()).min(MOST_QUEUED.max(path))) as usize;
        if fits >= among {
            (self.len, self.late) = (self.len.max(fits.min(2 * among)).min(MOST_WINDOW), (0, 0));
            return;
        }
        self.late = (self.late.0 + 1, self.late.1.max(fits));
        if self.late.0 == LATE_IN_A_ROW {
            self.len = self.len.min(std::mem::take(&mut self.late).1).max(LEAST_PIECE);
        }
    }
}
