//! Meetings of thousands of PEs, with the real host and visitors on a [model](crate::model) of a network.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use super::{Door, FAN_OUT, Host, Input, Line, MOST_LINES, Outcome, Party, Step, Visitor};
use crate::bootstrap::exchange::late;
use crate::bootstrap::roster::Hello;
use crate::model::Model;

/// What a handshake takes of each side's processor.
const HANDSHAKE: Duration = Duration::from_micros(100);
const TIMEOUT: Duration = Duration::from_secs(300);
/// A little more than a real one.
const CARD: usize = 168;

enum Event {
    Start,
    /// A call, on its way to and fro until both sides have proved the secret.
    Call {
        line: Line,
        trips: u32,
    },
    Input(Input),
    Deadline,
    Death,
}

#[derive(Default)]
struct Pe {
    visitor: Option<Visitor>,
    lines: BTreeSet<Line>,
    most_lines: usize,
    sent: usize,
    is_gone: bool,
    /// With the time and the steps that it took.
    end: Option<(Outcome, Duration, u32)>,
}

struct Meeting {
    model: Model<Event>,
    host: Host,
    pes: Vec<Pe>,
    /// Each line's caller, and whom it has called.
    lines: Vec<[usize; 2]>,
    /// The calls that the host has yet to take, each with its steps.
    queue: VecDeque<(Line, u32)>,
}

fn hello(pe: usize, n_pes: usize) -> Hello {
    Hello::new(pe, n_pes, [pe.to_le_bytes(); CARD / 8].concat())
}

impl Meeting {
    /// Those that come do so within a millisecond, in no order.
    fn new(n_pes: usize, comes: impl Fn(usize) -> bool) -> Self {
        let (mut model, mut random) = (Model::new(n_pes), fastrand::Rng::with_seed(1));
        for pe in (1..n_pes).filter(|&pe| comes(pe)) {
            model.schedule(Duration::from_micros(random.u64(..1000)), pe, Event::Start);
        }
        model.schedule(TIMEOUT, 0, Event::Deadline);
        let pes = (0..n_pes).map(|_| Pe::default()).collect();
        Self { model, host: Host::new(hello(0, n_pes)), pes, lines: Vec::new(), queue: VecDeque::new() }
    }

    fn run(mut self) -> Vec<Pe> {
        while let Some((pe, event)) = self.model.next() {
            match event {
                Event::Call { line, .. } if self.pes[pe].is_gone => self.refuse(pe, line),
                _ if self.pes[pe].is_gone => {}
                Event::Start => self.call(pe, 0),
                Event::Call { line, trips: 3 } if pe == 0 => self.queue.push_back((line, self.model.steps)),
                Event::Call { line, trips } => self.go_on_with_call(pe, line, trips),
                Event::Input(Input::Said(line, ..) | Input::Closed(line)) if !self.pes[pe].lines.contains(&line) => {}
                Event::Input(input) => self.hear(pe, input),
                Event::Deadline => self.hear(0, Input::GivesUp(late(&self.host.missing(), TIMEOUT))),
                Event::Death => self.leave(pe),
            }
            while pe == 0
                && self.pes[0].lines.len() < MOST_LINES
                && let Some((line, steps)) = self.queue.pop_front()
            {
                self.model.steps = steps;
                if self.pes[0].is_gone { self.refuse(0, line) } else { self.go_on_with_call(0, line, 3) }
            }
        }
        self.pes
    }

    fn send(&mut self, pe: usize, line: Line, len: usize, event: Event) {
        let [caller, called] = self.lines[line as usize];
        self.pes[pe].sent += len;
        self.model.send(if pe == caller { called } else { caller }, len, event);
    }

    fn call(&mut self, pe: usize, other: usize) {
        self.lines.push([pe, other]);
        self.go_on_with_call(pe, self.lines.len() as Line - 1, 0);
    }

    fn refuse(&mut self, pe: usize, line: Line) {
        let is_caller = self.lines[line as usize][0] == pe;
        let input = if is_caller { Input::Closed(line) } else { Input::Called(Err("refused".into())) };
        self.send(pe, line, 0, Event::Input(input));
    }

    /// TCP takes two trips, and the handshake two more.
    fn go_on_with_call(&mut self, pe: usize, line: Line, trips: u32) {
        if trips >= 3 {
            self.model.work(HANDSHAKE);
            let Pe { lines, most_lines, .. } = &mut self.pes[pe];
            lines.insert(line);
            *most_lines = lines.len().max(*most_lines);
        }
        if trips < 4 {
            self.send(pe, line, 50, Event::Call { line, trips: trips + 1 });
        } else if self.pes[pe].visitor.is_some() {
            self.hear(pe, Input::Called(Ok(line)));
        } else {
            let (door, mut steps) = (Door { port: pe as u16, ..Door::default() }, Vec::new());
            self.pes[pe].visitor = Some(Visitor::new(hello(pe, self.pes.len()), door, line, &mut steps));
            steps.into_iter().for_each(|step| self.take(pe, step));
        }
    }

    fn hear(&mut self, pe: usize, input: Input) {
        if let Input::Closed(line) = input {
            self.pes[pe].lines.remove(&line);
        }
        let party: &mut dyn Party = match &mut self.pes[pe].visitor {
            Some(visitor) => visitor,
            None if pe == 0 => &mut self.host,
            // It has come too late.
            None => return,
        };
        let mut steps = Vec::new();
        let outcome = party.hear(input, &mut steps);
        steps.into_iter().for_each(|step| self.take(pe, step));
        if let Some(outcome) = outcome {
            self.pes[pe].end = Some((outcome, self.model.now(), self.model.steps));
            self.leave(pe);
        }
    }

    fn take(&mut self, pe: usize, step: Step) {
        match step {
            Step::Tell(line, bytes) => self.send(pe, line, bytes.len(), Event::Input(Input::Said(line, bytes, None))),
            Step::TellAll(bytes) => {
                self.pes[pe].lines.clone().into_iter().for_each(|line| self.take(pe, Step::Tell(line, bytes.clone())))
            }
            Step::Call(door, _) => self.call(pe, door.port.into()),
            Step::HangUp(line) => {
                self.pes[pe].lines.remove(&line);
                self.send(pe, line, 0, Event::Input(Input::Closed(line)));
            }
        }
    }

    fn leave(&mut self, pe: usize) {
        self.pes[pe].is_gone = true;
        self.pes[pe].lines.clone().into_iter().for_each(|line| self.take(pe, Step::HangUp(line)));
    }
}

#[test]
fn a_meeting_takes_log_n_steps_and_nobody_holds_or_sends_more_than_a_few_others() {
    println!("\nsimulated meeting\n   PEs  steps  lines of PE 0  of another  table, KiB  most sent, KiB  time, ms");
    for n_pes in [16, 256, 1024, 16384] {
        let mut pes = Meeting::new(n_pes, |_| true).run();
        let ends = Vec::from_iter(pes.iter_mut().map(|pe| pe.end.take().expect("every PE comes to an end")));
        let (time, steps) = ends.iter().fold((Duration::ZERO, 0), |most, end| (most.0.max(end.1), most.1.max(end.2)));
        let mut tables = ends.into_iter().map(|end| end.0.unwrap());
        let first = tables.next().unwrap();
        let is_same =
            |pieces: &[_]| pieces.len() == first.0.len() && pieces.iter().zip(&first.0).all(|(a, b)| Rc::ptr_eq(a, b));
        assert!(tables.all(|table| is_same(&table.0)));
        let len: usize = first.0.iter().map(|piece| piece.len()).sum();
        let entries = first.entries(n_pes).unwrap();
        assert!(entries.iter().enumerate().all(|(pe, entry)| entry.card.starts_with(&pe.to_le_bytes())));

        let lines = pes[1..].iter().map(|pe| pe.most_lines).max().unwrap();
        let sent = pes.iter().map(|pe| pe.sent).max().unwrap();
        let (own, ms) = (pes[0].most_lines, time.as_secs_f64() * 1e3);
        println!("{n_pes:6} {steps:6} {own:14} {lines:11} {:11} {:15} {ms:9.1}", len >> 10, sent >> 10);
        // Two calls and the four messages that seat a PE, and one step for each level.
        assert!(steps <= 2 * 4 + 5 + n_pes.ilog(FAN_OUT) + 1);
        assert!(lines <= FAN_OUT + 2 && sent <= (FAN_OUT + 2) * len);
    }
}

fn reasons(pes: Vec<Pe>) -> Vec<String> {
    pes.into_iter().filter_map(|pe| pe.end?.0.err()).collect()
}

#[test]
fn all_that_came_are_told_who_is_missing() {
    for n_pes in [1024, 16384] {
        let reasons = reasons(Meeting::new(n_pes, |pe| pe != 1 && pe != 700).run());
        assert_eq!(reasons, vec![late(&[1, 700], TIMEOUT); n_pes - 2]);
    }
}

#[test]
fn all_that_came_are_told_of_a_pe_that_dies_while_they_wait() {
    for (n_pes, dead) in (0..1023).step_by(31).map(|dead| (1024, dead)).chain([(16384, 5000)]) {
        let mut meeting = Meeting::new(n_pes, |pe| pe != n_pes - 1);
        meeting.model.schedule(TIMEOUT / 2, dead, Event::Death);
        assert_eq!(reasons(meeting.run()), vec![super::ended(dead); n_pes - 2]);
    }
}

#[test]
fn a_pe_that_dies_at_any_moment_is_named_and_leaves_nobody_waiting() {
    let (mut random, mut failed) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..300 {
        let (mut meeting, dead) = (Meeting::new(300, |_| true), random.usize(..300));
        meeting.model.schedule(Duration::from_micros(random.u64(..50_000)), dead, Event::Death);
        let mut pes = meeting.run();
        pes.remove(dead);
        assert!(pes.iter().all(|pe| pe.visitor.is_none() || pe.end.is_some()));
        let reasons = reasons(pes);
        let names_it = |why: &String| [" ", ":"].iter().any(|end| why.contains(&format!("PE {dead}{end}")));
        assert!(reasons.iter().all(names_it), "PE {dead}: {reasons:?}");
        failed += usize::from(!reasons.is_empty());
    }
    assert!(failed > 100);
}
