//! Whether a waiting thread should yield its core, or sleep.
//!
//! Among PEs a yield is quickest. But other work does not yield back, so each yield to it costs a whole time slice, while
//! a sleeper that is woken runs first. A thread whose yields keep being slow does without them, for ever longer.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Less than any time slice.
const SLOW: Duration = Duration::from_micros(700);
/// After so many quick ones, a slow yield is taken for chance.
const QUICK_IN_A_ROW: u32 = 32;
const LONGEST_PAUSE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
struct Record {
    quick: u32,
    pause: Duration,
    paused_until: Option<Instant>,
}

impl Record {
    const NEW: Self = Self { quick: QUICK_IN_A_ROW, pause: Duration::ZERO, paused_until: None };

    fn after(self, took: Duration, now: Instant) -> Self {
        if took < SLOW {
            return Self { quick: self.quick.saturating_add(1), ..self };
        }
        let pause =
            if self.quick >= QUICK_IN_A_ROW { Duration::ZERO } else { (2 * self.pause).clamp(SLOW, LONGEST_PAUSE) };
        Self { quick: 0, pause, paused_until: Some(now + pause) }
    }
}

thread_local!(static RECORD: Cell<Record> = const { Cell::new(Record::NEW) });

pub(crate) fn pays_off(now: Instant) -> bool {
    RECORD.get().paused_until.is_none_or(|until| until <= now)
}

/// `before` is a moment ago.
pub(crate) fn yield_now(before: Instant) {
    std::thread::yield_now();
    let now = Instant::now();
    RECORD.set(RECORD.get().after(now - before, now));
}

#[test]
fn only_yields_that_keep_being_slow_are_paused() {
    let now = Instant::now();
    let pause = |runs: &[(usize, u64)]| {
        let times = runs.iter().flat_map(|&(count, micros)| std::iter::repeat_n(Duration::from_micros(micros), count));
        times.fold(Record::NEW, |record, took| record.after(took, now)).paused_until.map(|until| until - now)
    };
    assert_eq!(pause(&[(100, 5)]), None);
    assert_eq!(pause(&[(1, 3000), (3, 5), (2, 3000)]), Some(2 * SLOW));
    assert_eq!(pause(&[(100, 3000)]), Some(LONGEST_PAUSE));
    assert_eq!(pause(&[(100, 3000), (40, 5), (1, 3000)]), Some(Duration::ZERO));
}
