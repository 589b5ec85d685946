//! A network and a clock for tests that simulate thousands of PEs. Each PE does one thing at a time.

use std::collections::BTreeMap;
use std::time::Duration;

/// One way, between any two PEs.
const LATENCY: Duration = Duration::from_micros(25);
/// What it takes a PE to send a message or to receive one, besides its bytes.
const PER_MESSAGE: Duration = Duration::from_micros(5);
const BYTES_PER_SECOND: f64 = 1.25e9;

pub(crate) struct Model<E> {
    /// By time, and then in the order in which they were made. Each with its PE, its cost there, and its steps.
    events: BTreeMap<(Duration, u64), (usize, Duration, u32, E)>,
    made: u64,
    /// Until when each PE is busy.
    clocks: Vec<Duration>,
    /// The PE whose event is being handled.
    pe: usize,
    /// How many messages, each sent because of the one before, have led to that event.
    pub(crate) steps: u32,
}

impl<E> Model<E> {
    pub(crate) fn new(n_pes: usize) -> Self {
        Self { events: BTreeMap::new(), made: 0, clocks: vec![Duration::ZERO; n_pes], pe: 0, steps: 0 }
    }

    pub(crate) fn now(&self) -> Duration {
        self.clocks[self.pe]
    }

    pub(crate) fn work(&mut self, time: Duration) {
        self.clocks[self.pe] += time;
    }

    pub(crate) fn schedule(&mut self, time: Duration, pe: usize, event: E) {
        self.add(time, (pe, Duration::ZERO, 0, event));
    }

    pub(crate) fn send(&mut self, to: usize, len: usize, event: E) {
        let cost = PER_MESSAGE + Duration::from_secs_f64(len as f64 / BYTES_PER_SECOND);
        self.work(cost);
        self.add(self.now() + LATENCY, (to, cost, self.steps + 1, event));
    }

    fn add(&mut self, time: Duration, event: (usize, Duration, u32, E)) {
        self.made += 1;
        self.events.insert((time, self.made), event);
    }

    pub(crate) fn next(&mut self) -> Option<(usize, E)> {
        let ((time, _), (pe, cost, steps, event)) = self.events.pop_first()?;
        (self.pe, self.steps, self.clocks[pe]) = (pe, steps, self.clocks[pe].max(time) + cost);
        Some((pe, event))
    }
}
