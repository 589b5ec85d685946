//! The pace against a simulated wire and clock. Times are in seconds, and speeds in bytes a second.

use std::collections::VecDeque;
use std::ops::Range;

use super::*;

/// From 40 Mbit/s to 400 Gbit/s, each with the round trip of an empty wire.
const WIRES: [(f64, f64); 7] =
    [(5e6, 50e-6), (5e6, 300e-6), (5e6, 2e-3), (25e6, 50e-6), (125e6, 100e-6), (1.25e9, 10e-3), (50e9, 5e-6)];
/// The time between two looks of a thread that waits, and of the link thread.
const SPINNING: Range<f64> = 1e-6..20e-6;
const TICKING: Range<f64> = 550e-6..650e-6;

/// Urgent transfers of a length, one at a time, with gaps between them.
type Flow = (usize, Range<f64>);

struct Simulation {
    random: fastrand::Rng,
    start: Instant,
    now: f64,
    looks: Range<f64>,
    speed: f64,
    round_trip: f64,
    /// When the wire's one queue will be empty.
    drained: f64,
    precedence: Precedence,
    /// Each with when its pieces arrive. They always have more to send.
    links: Vec<(Pace, VecDeque<f64>)>,
    urgent: Urgent,
    /// When the urgent transfer ends, and when the next begins.
    urgent_times: (f64, f64),
}

#[derive(Debug, Default)]
struct Outcome {
    /// Speeds.
    background: Vec<f64>,
    urgent: f64,
    /// The longest queue that an urgent transfer met.
    worst_wait: f64,
}

impl Simulation {
    fn new(seed: u64, (speed, round_trip): (f64, f64), links: usize, cap: u64) -> Self {
        let (start, (now, drained, urgent, urgent_times)) = (Instant::now(), Default::default());
        let links = Vec::from_iter((0..links).map(|_| (Pace::new(start), VecDeque::new())));
        let (random, precedence) = (fastrand::Rng::with_seed(seed), Precedence::new(NonZeroU64::new(cap), start));
        Self {
            random,
            start,
            now,
            looks: SPINNING,
            speed,
            round_trip,
            drained,
            precedence,
            links,
            urgent,
            urgent_times,
        }
    }

    fn draw(&mut self, range: Range<f64>) -> f64 {
        range.start + self.random.f64() * (range.end - range.start)
    }

    /// Returns when the sender learns that the bytes have arrived.
    fn send(&mut self, len: usize) -> f64 {
        self.drained = self.drained.max(self.now) + len as f64 / self.speed;
        self.drained + self.draw(self.round_trip..self.round_trip * 1.2)
    }

    fn run(&mut self, time: f64, flow: Option<Flow>) -> Outcome {
        let (end, mut outcome) =
            (self.now + time, Outcome { background: vec![0.0; self.links.len()], ..Outcome::default() });
        while self.now < end {
            if let Some((len, gaps)) = flow.clone().filter(|_| self.now >= self.urgent_times.1) {
                outcome.worst_wait = outcome.worst_wait.max(self.drained - self.now);
                outcome.urgent += len as f64 / time;
                self.urgent.bytes += len as u64;
                let ends = self.send(len);
                self.urgent_times = (ends, ends + self.draw(gaps));
            }
            self.urgent.is_in_flight = self.now < self.urgent_times.0;
            (0..self.links.len()).for_each(|link| outcome.background[link] += self.pump(link) as f64 / time);
            self.now += self.draw(self.looks.clone());
        }
        outcome
    }

    /// Returns the bytes that it has sent.
    fn pump(&mut self, link: usize) -> usize {
        let (now, (pace, arrivals)) = (self.start + Duration::from_secs_f64(self.now), &mut self.links[link]);
        let arrived = arrivals.iter().take_while(|&&at| at <= self.now).count();
        pace.window.look(now, arrivals.drain(..arrived).len());
        let mut sent = 0;
        while let len @ 1.. = self.links[link].0.allowance(&mut self.precedence, now, self.urgent) {
            assert!(len.is_multiple_of(GRAIN) && len <= MOST_PIECE);
            self.links[link].0.begin(&mut self.precedence, now, len);
            let arrival = self.send(len);
            self.links[link].1.push_back(arrival);
            sent += len;
        }
        sent
    }

    /// Gives the window time to open.
    fn settled(mut self) -> Self {
        self.run(0.05 + 50.0 * self.round_trip, None);
        self
    }
}

fn on_every_wire(check: impl Fn(u64, (f64, f64))) {
    for (seed, wire) in (0..).zip(WIRES.repeat(2)) {
        println!("seed {seed}, wire {wire:?}");
        check(seed, wire);
    }
}

#[test]
fn alone_it_fills_the_wire_whoever_drives_it() {
    on_every_wire(|seed, wire| {
        for looks in [SPINNING, TICKING] {
            let outcome =
                Simulation { looks: looks.clone(), ..Simulation::new(seed, wire, 1, 0) }.settled().run(0.5, None);
            assert!((0.9..1.05).contains(&(outcome.background[0] / wire.0)), "{looks:?}: {outcome:?}");
        }
    });
}

#[test]
fn a_sporadic_transfer_meets_a_short_queue_and_the_next_ones_a_shorter() {
    on_every_wire(|seed, wire @ (speed, round_trip)| {
        let (mut simulation, piece) = (Simulation::new(seed, wire, 1, 0).settled(), LEAST_PIECE as f64 / speed);
        let flow = Some((64, 10.0 * round_trip..0.01 + 10.0 * round_trip));
        let [first, later] = [0.1, 0.5].map(|time| simulation.run(time + 50.0 * round_trip, flow.clone()));
        assert!(first.worst_wait < 500e-6 + 5.0 * (piece + round_trip), "{first:?}");
        assert!(later.worst_wait < 120e-6 + 2.0 * piece + round_trip, "{later:?}");
        assert!(later.background[0] > 0.6 * speed, "{later:?}");
    });
}

#[test]
fn gaps_between_urgent_transfers_release_no_flood_and_the_background_keeps_a_share() {
    on_every_wire(|seed, wire @ (speed, round_trip)| {
        // The background comes first in every other case.
        let flow = Some(((speed * (4e-3 + 10.0 * round_trip)) as usize, 0.0..1e-3));
        let both = Simulation::new(seed, wire, 1, 0);
        let mut both = if seed % 2 == 0 { both.settled() } else { both };
        let time = 1.0 + 1000.0 * round_trip;
        let (alone, both) = (Simulation::new(seed, wire, 0, 0).run(time, flow.clone()), both.run(time, flow));
        let share = (speed / 100.0).min(MOST_EARNED as f64 / TURN.as_secs_f64() * 0.9);
        assert!(both.urgent > 0.96 * alone.urgent && both.background[0] > share / 2.0, "{both:?} and {alone:?}");
    });
}

#[test]
fn endless_small_urgent_transfers_starve_no_link() {
    on_every_wire(|seed, wire @ (speed, _)| {
        let outcome = Simulation::new(seed, wire, 3, 0).run(1.0, Some((64, 0.0..5e-6)));
        assert!(outcome.background.iter().all(|&rate| rate > 60e3 && rate < speed / 10.0), "{outcome:?}");
    });
}

#[test]
fn an_urgent_transfer_to_a_stopped_peer_holds_nothing_back_for_long() {
    let mut simulation = Simulation::new(1, WIRES[4], 1, 0);
    (simulation.urgent.bytes, simulation.urgent_times) = (1 << 20, (f64::MAX, f64::MAX));
    let [held, free] = [STALLED.as_secs_f64(), 0.5].map(|time| simulation.run(time, None).background[0] / WIRES[4].0);
    assert!(held < 0.03 && free > 0.9, "{held}, then {free}");
}

#[test]
fn links_share_the_cap_and_a_pause_saves_nothing_up() {
    for (seed, cap) in (0..).zip([100e3, 3e6, 1e9]) {
        let mut simulation = Simulation { now: 5.0, looks: TICKING, ..Simulation::new(seed, WIRES[6], 3, cap as u64) };
        let rates = simulation.run(2.0, None).background;
        let all = rates.iter().sum::<f64>();
        assert!(all < cap * 1.01 + 2.0 * LEAST_PIECE as f64 && all > cap * 0.97, "{cap}: {rates:?}");
        assert!(rates.iter().all(|&rate| rate > cap / 8.0), "{cap}: {rates:?}");
    }
}

#[test]
fn the_window_follows_a_wire_that_slows_down_speeds_up_or_gets_longer() {
    let mut simulation = Simulation::new(1, (1.25e9, 50e-6), 1, 0).settled();
    for (speed, round_trip, time) in [(25e6, 50e-6, 0.2), (1.25e9, 50e-6, 0.05), (1.25e9, 5e-3, 10.5)] {
        (simulation.speed, simulation.round_trip) = (speed, round_trip);
        simulation.run(time, None);
        let (rate, queue) = (simulation.run(0.2, None).background[0], simulation.drained - simulation.now);
        assert!(rate > 0.9 * speed && queue < 1e-3 + round_trip, "{speed}, {round_trip}: {rate}, {queue}");
    }
}
