//! How long operations are held. The first delays are long enough for any peer to run into a mistake. Later ones
//! shrink, so that a program with a million of them ends.

use std::time::{Duration, Instant};

use super::order::draw;

/// The time that may be spent on holding operations which no call completes. Each such hold spends half of what is left.
const CREDIT: Duration = Duration::from_secs(1);
/// Credit comes back so many times slower than time passes.
const REFILL: u32 = 10;
const FIRST_PAUSE: Duration = Duration::from_millis(10);
/// The kernel's sleeps are hardly shorter.
const SHORTEST: Duration = Duration::from_micros(100);

#[derive(Default)]
pub(super) struct Pace {
    pauses: u32,
    /// The credit that was missing after the last hold ran out, and when that was.
    spent: Option<(Duration, Instant)>,
}

impl Pace {
    /// Gives the other PEs time to see what has arrived, and to miss what has not.
    pub(super) fn pause(&mut self, seed: u64) {
        self.pauses = self.pauses.wrapping_add(1);
        let pause = FIRST_PAUSE / (1 + self.pauses / 4);
        if pause >= SHORTEST || draw(!seed, self.pauses.into()).is_multiple_of(8) {
            std::thread::sleep(pause.max(SHORTEST));
        } else {
            std::thread::yield_now();
        }
    }

    /// How much longer to hold an operation. `None` spends credit: it must be delivered now.
    pub(super) fn time_left(&mut self, since: Instant) -> Option<Duration> {
        let spent = self
            .spent
            .map_or(Duration::ZERO, |(spent, at)| spent.saturating_sub(since.saturating_duration_since(at) / REFILL));
        let hold = (CREDIT - spent) / 2;
        let left = hold.max(SHORTEST).checked_sub(since.elapsed());
        if left.is_none() {
            self.spent = Some((spent + hold, Instant::now()));
        }
        left
    }
}
