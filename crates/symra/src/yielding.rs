//! Whether a waiting thread should yield its core, or sleep.
//!
//! Among PEs a yield is quickest. But other work does not yield back, so each yield to it costs a whole time slice, while
//! a sleeper that is woken runs first. A thread whose yields keep being slow does without them, for ever more waits.
//!
//! PEs that compute between their calls make yields slow too. So a pause counts waits and not time: when quick calls
//! follow, only about as many of them sleep as there were slow ones.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Less than any time slice.
const SLOW: Duration = Duration::from_micros(700);
/// After so many quick ones, a slow yield is taken for chance.
const QUICK_IN_A_ROW: u32 = 32;
/// So many waits that sleep take much longer than the time slice which the next try may lose.
const LONGEST_PAUSE: u32 = 8192;

#[derive(Clone, Copy)]
struct Record {
    quick: u32,
    /// The waits of the last pause, and how many of them are left.
    pause: u32,
    left: u32,
}

impl Record {
    const NEW: Self = Self { quick: QUICK_IN_A_ROW, pause: 0, left: 0 };

    fn after(self, took: Duration) -> Self {
        if took < SLOW {
            return Self { quick: self.quick.saturating_add(1), ..self };
        }
        let pause = if self.quick >= QUICK_IN_A_ROW { 0 } else { (2 * self.pause).clamp(4, LONGEST_PAUSE) };
        Self { quick: 0, pause, left: pause }
    }
}

thread_local!(static RECORD: Cell<Record> = const { Cell::new(Record::NEW) });

/// Asked once in each wait.
pub(crate) fn pays_off() -> bool {
    let record = RECORD.get();
    RECORD.set(Record { left: record.left.saturating_sub(1), ..record });
    record.left == 0
}

/// `before` is a moment ago.
pub(crate) fn yield_now(before: Instant) {
    std::thread::yield_now();
    RECORD.set(RECORD.get().after(before.elapsed()));
}

#[test]
fn only_yields_that_keep_being_slow_are_paused_and_for_no_more_waits_than_they_were() {
    // Each wait that may yield does so once. Returns how many of the last run slept.
    let slept = |runs: &[(usize, u64)]| {
        RECORD.set(Record::NEW);
        let sleeps = |took| !pays_off() || (RECORD.set(RECORD.get().after(Duration::from_micros(took))), false).1;
        runs.iter().fold(0, |_, &(count, took)| (0..count).filter(|_| sleeps(took)).count())
    };
    assert_eq!(slept(&[(100, 5)]), 0);
    assert_eq!(slept(&[(1, 3000), (40, 5), (1, 3000), (100, 5)]), 0);
    assert!(slept(&[(100_000, 3000)]) > 99_950);
    assert!((1..=100).contains(&slept(&[(100, 3000), (100_000, 5)])));
}
