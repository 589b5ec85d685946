//! Finds out that no wait of any PE can ever end.
//!
//! A *probe* visits every PE once in each of its [`LAPS`], and ends at the first that does not pass. On one host any PE
//! that waits makes the visits, to the others' boards. With links, the first PE sends a token round the ring of news links.
//!
//! The laps show that there was a moment at which no PE could act and nothing was in flight, and that every wait has
//! looked again since and found nothing.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::standing::{Board, Standing};
use super::{Job, Return, threads};
use crate::error::Error;
use crate::process::lock;
use crate::transport::RegionKey;
use crate::transport::link::{Frame, Link, Payload, Remote, Shared, Span, Ticket};
use crate::wait::{name_pes, within};

#[derive(Clone, Copy)]
enum Lap {
    AllWait,
    AskForBeats,
    AllAreAtRest,
    AllStillAre,
    AllHaveLookedAgain,
    Condemn,
}

/// Each with the milliseconds to let pass before it. A wait looks ten times a second.
const LAPS: [(Lap, u64); 6] = [
    (Lap::AllWait, 0),
    (Lap::AskForBeats, 0),
    (Lap::AllAreAtRest, 300),
    (Lap::AllStillAre, 0),
    (Lap::AllHaveLookedAgain, 400),
    (Lap::Condemn, 0),
];
/// One may have begun before the visit, and a linked lock's look may be as old as the one before.
const FURTHER_BEATS: u64 = 3;
/// A token that has not come back by then has ended.
const LAP_WITHIN: Duration = Duration::from_millis(400);
const MOST_SHOWN: usize = 64;

/// Counts a job or an endpoint for as long as it exists. Through any but the one that waits, memory may still change.
pub(crate) struct Door(());

static DOORS: AtomicUsize = AtomicUsize::new(0);

impl Door {
    pub(crate) fn open() -> Self {
        Self(_ = DOORS.fetch_add(1, SeqCst))
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        DOORS.fetch_sub(1, SeqCst);
    }
}

/// What a probe has seen of one PE.
#[derive(Clone, Copy, Default)]
struct Mark {
    epoch: u64,
    beats: u64,
    is_gone: bool,
}

impl Mark {
    /// One that has gone only since all were at rest was not.
    fn visit_unless_gone(&mut self, is_gone: bool, board: &Board, lap: Lap) -> bool {
        if let Lap::AllWait | Lap::AskForBeats | Lap::AllAreAtRest = lap {
            self.is_gone = is_gone;
        }
        self.is_gone || (!is_gone && self.visit(board, lap))
    }

    fn visit(&mut self, board: &Board, lap: Lap) -> bool {
        // The epoch is read on both sides, so that the beats are its own.
        let (epoch, beats) = (board.epoch.load(SeqCst), board.beats.load(SeqCst));
        let is_steady = epoch == board.epoch.load(SeqCst) && board.waited().is_some();
        match lap {
            Lap::AllWait => is_steady,
            Lap::AskForBeats => (board.wanted.store(12, SeqCst), true).1,
            Lap::AllAreAtRest => (self.epoch = epoch, is_steady && beats > 0).1,
            Lap::AllStillAre => (self.beats = beats, is_steady && epoch == self.epoch).1,
            Lap::AllHaveLookedAgain => is_steady && epoch == self.epoch && beats >= self.beats + FURTHER_BEATS,
            Lap::Condemn => (board.condemned.fetch_max(self.epoch, SeqCst), true).1,
        }
    }
}

#[derive(Default)]
pub(super) struct Detector {
    probe: Mutex<Probe>,
    /// With links: the last token that has passed, which is a probe's number times the laps plus a lap, and its mark.
    passed: Mutex<(u64, Mark)>,
    rest: Mutex<Rest>,
}

/// The one that this PE drives.
#[derive(Default)]
struct Probe {
    /// Of the lap that is next or, if it `is_out`, under way.
    token: u64,
    is_out: bool,
    since: Option<Instant>,
    marks: Vec<Mark>,
}

/// What this PE's last beat has found.
#[derive(Default)]
struct Rest {
    epoch: u64,
    threads: Option<u64>,
    /// Half of a pair takes none.
    flushes: Vec<(Option<Ticket>, Arc<Shared>)>,
}

fn lap_of(token: u64) -> (Lap, u64) {
    LAPS[token as usize % LAPS.len()]
}

impl Probe {
    /// The token of a lap that is due. A probe whose token is lost gives way to a new one.
    fn begin_lap(&mut self) -> Option<u64> {
        let waited = self.since.map_or(Duration::MAX, |since| since.elapsed());
        if self.is_out && waited >= LAP_WITHIN {
            self.token = (self.token + 1).next_multiple_of(LAPS.len() as u64);
        } else if self.is_out || waited < Duration::from_millis(lap_of(self.token).1) {
            return None;
        }
        (self.is_out, self.since) = (true, Some(Instant::now()));
        Some(self.token)
    }

    fn end_lap(&mut self, token: u64) {
        // After the last lap it counts as lost, which makes a pause.
        if self.is_out && token == self.token && !matches!(lap_of(token).0, Lap::Condemn) {
            (self.token, self.is_out, self.since) = (token + 1, false, Some(Instant::now()));
        }
    }
}

impl Detector {
    /// A token has come over a link. Returns the one to pass on.
    pub(super) fn hear(&self, drives: bool, standing: &Standing, token: u64) -> Option<u64> {
        if !drives {
            return self.visit_self(standing, token);
        }
        let probe = &mut *lock(&self.probe);
        probe.end_lap(token);
        self.visit_self(standing, probe.begin_lap()?)
    }

    fn visit_self(&self, standing: &Standing, token: u64) -> Option<u64> {
        let ((last, mark), lap) = (&mut *lock(&self.passed), lap_of(token).0);
        let is_in_turn = std::mem::replace(last, token).wrapping_add(1) == token || matches!(lap, Lap::AllWait);
        (is_in_turn && mark.visit(standing.board(), lap)).then_some(token)
    }
}

impl Job {
    /// Called by each slow wait after it has looked.
    pub(crate) fn look_for_deadlock(&self) {
        let (standing, detector) = (&self.peers.standing, &self.peers.detector);
        if standing.board().wanted.load(SeqCst) > 0 {
            self.beat();
        }
        if self.links.is_some() {
            let token = (self.me == self.peers.first()).then(|| lock(&detector.probe).begin_lap()).flatten();
            let token = token.and_then(|token| detector.visit_self(standing, token));
            return token.into_iter().for_each(|token| self.peers.pass_on(token));
        }
        let probe = &mut *lock(&detector.probe);
        probe.marks.resize(self.n_pes, Mark::default());
        while let Some(token) = probe.begin_lap() {
            let visit = |(pe, mark): (_, &mut Mark)| {
                mark.visit_unless_gone(self.peers.has_gone(pe), self.control.board(pe), lap_of(token).0)
            };
            if !probe.marks.iter_mut().enumerate().all(visit) {
                return;
            }
            probe.end_lap(token);
        }
    }

    fn beat(&self) {
        let (standing, rest) = (&self.peers.standing, &mut *lock(&self.peers.detector.rest));
        // Held to the end, so that no wait ends meanwhile.
        let (board, waits) = (standing.board(), &mut *lock(&standing.waits));
        if !waits.iter().all(|wait| wait.has_looked) {
            return;
        }
        waits.iter_mut().for_each(|wait| wait.has_looked = false);
        let _ = board.wanted.fetch_update(SeqCst, SeqCst, |wanted| wanted.checked_sub(1));
        let waiting: Option<Vec<i32>> = waits.iter().map(|wait| wait.thread).collect();
        let found = waiting.filter(|_| DOORS.load(SeqCst) == 1).and_then(|waiting| threads::at_rest(&waiting));
        if found.is_none() || found != rest.threads || rest.epoch != board.epoch.load(SeqCst) {
            board.begin_epoch();
            let flush = |shared: Arc<Shared>| {
                let ask = |link: &mut Link| (link.confirm(true), link.send()).0;
                ((!shared.is_paired).then(|| self.network().with(&shared, ask)), shared)
            };
            let links = self.links.iter().filter(|_| found.is_some()).flat_map(|links| links.network.links());
            *rest = Rest { epoch: board.epoch.load(SeqCst), threads: found, flushes: links.map(flush).collect() };
        }
        let is_quiet = |(ticket, shared): &(Option<Ticket>, Arc<Shared>)| {
            self.network().with(shared, |link| {
                link.failure().is_some() || ticket.map_or_else(|| link.is_drained(), |it| link.has_reached(it))
            })
        };
        if found.is_some() && rest.flushes.iter().all(is_quiet) {
            board.beats.fetch_add(1, SeqCst);
        }
    }

    /// Says where the PEs stand, with those together that stand alike.
    pub(crate) fn deadlock(&self) -> Error {
        let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
        let shown = (0..self.n_pes).filter(|&pe| self.is_mapped(pe) || pe < MOST_SHOWN);
        let place = |pe| match pe {
            _ if self.has_left(pe) => "left the job".into(),
            _ if self.peers.losses.excludes(pe) => "excluded from the job".into(),
            _ => self.text_of(pe).map_or("no longer answering".into(), |text| format!("waiting for {text}")),
        };
        for (place, pe) in within(Duration::from_millis(300), || Vec::from_iter(shown.map(|pe| (place(pe), pe)))) {
            match groups.iter_mut().find(|(known, _)| *known == place) {
                Some((_, pes)) => pes.push(pe),
                None => groups.push((place, vec![pe])),
            }
        }
        let lines = groups.iter().take(MOST_SHOWN).map(|(place, pes)| format!("{}: {place}", name_pes(pes)));
        Error::Deadlock { places: lines.collect() }
    }

    fn text_of(&self, pe: usize) -> Option<String> {
        let Some(links) = self.links.as_ref().filter(|_| !self.is_mapped(pe)) else {
            return Some(self.control.board(pe).text());
        };
        let read = |bytes: &mut [u8]| {
            let frame = Frame::Read { from: Remote { region: RegionKey::BOARD, offset: 0 }, len: bytes.len() };
            // SAFETY: the bytes outlast the wait.
            let asked = unsafe {
                self.post(&links.lane, pe, frame, Payload::Into(Span::new(bytes.as_mut_ptr(), bytes.len())), true)
            };
            asked.and_then(|(shared, ticket)| self.await_if_due(shared, ticket, Return::WhenDone)).is_ok()
        };
        Board::copied(read).map(|board| board.text())
    }
}
