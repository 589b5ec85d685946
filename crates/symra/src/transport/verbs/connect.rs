//! How two processes connect queue pairs, over a channel on which they already trust each other.
//!
//! The initiator asks and the target answers. Each pair of addresses is connected and then probed,
//! and one that stays silent is dropped for the next.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use serde::{Deserialize, Serialize};
use symra_verbs::Path;

use super::Nics;
use super::pairing::{Fabric, Offer, Pair, rank};
use super::queue::{Queue, Shape};
use super::rails::Rail;
use crate::process::lock;
use crate::transport::random;

/// How long a probe waits. A fabric that works answers in microseconds.
pub(super) const PROBE: Duration = Duration::from_secs(1);
/// The most pairs that may fail before the search ends.
const FAILED_PAIRS: usize = 16;
/// The most rails that a link can have.
pub(crate) const MAX_RAILS: usize = 8;

/// The first rail carries the stream and what is staged. The target stages only its answers.
const INITIATOR: Shape = Shape { staging: 256 << 10, receives: 18 };
const TARGET: Shape = Shape { staging: 32 << 10, receives: 34 };
const STRIPES: Shape = Shape { staging: 4 << 10, receives: 3 };

#[derive(Serialize, Deserialize)]
pub(crate) enum Question {
    Offers,
    /// Connect your offer number `rail` to this end, in place of any that was not kept.
    Try {
        rail: usize,
        end: End,
        terms: Terms,
    },
    Keep,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Answer {
    Offers(Vec<Offer>),
    Trying(End),
    Kept,
    Refused(String),
}

/// One end of a connection.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct End {
    offer: Offer,
    number: u32,
    receives: u32,
    reads: u8,
}

/// What the initiator decides for both directions.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Terms {
    first_packet: u32,
    traffic_class: u8,
    service_level: u8,
    timeout: u8,
}

/// A connected queue pair, and the number of the rail that it is on.
pub(super) struct Strand {
    pub(super) rail: usize,
    pub(super) queue: Queue,
}

impl End {
    pub(super) fn of(rail: &Rail, queue: &Queue) -> Self {
        let (number, receives) = (queue.pair.number(), queue.pair.capacity().receives);
        Self { offer: rail.offer, number, receives, reads: rail.device.limits().reads }
    }
}

fn connect(rail: &Rail, queue: &mut Queue, peer: End, terms: Terms) -> io::Result<()> {
    let (peer_lid, is_global) = match (rail.offer.fabric, peer.offer.fabric) {
        (Fabric::InfiniBand { needs_global_header: here, .. }, Fabric::InfiniBand { lid, needs_global_header }) => {
            (lid, here || needs_global_header)
        }
        _ => (0, true),
    };
    queue.open(peer.receives);
    queue.pair.connect(&Path {
        peer_number: peer.number,
        peer_lid,
        global: is_global.then_some((rail.gid_index, peer.offer.gid)),
        first_packet: terms.first_packet & 0xff_ffff,
        mtu: rail.offer.mtu.min(peer.offer.mtu),
        reads: rail.device.limits().reads.min(peer.reads),
        traffic_class: terms.traffic_class,
        service_level: terms.service_level,
        timeout: terms.timeout,
    })
}

/// Two queue pairs of a rail that are connected to each other.
pub(super) fn loop_back(nics: &Nics, rail: &Rail) -> io::Result<[Queue; 2]> {
    let [mut first, mut second] = [Queue::new(rail, STRIPES)?, Queue::new(rail, STRIPES)?];
    connect_for_a_test(nics, rail, &mut first, End::of(rail, &second), PROBE)?;
    connect_for_a_test(nics, rail, &mut second, End::of(rail, &first), PROBE)?;
    Ok([first, second])
}

/// On terms that both ends know without asking.
pub(super) fn connect_for_a_test(
    nics: &Nics,
    rail: &Rail,
    queue: &mut Queue,
    peer: End,
    patience: Duration,
) -> io::Result<()> {
    let timeout = timeout(patience);
    connect(rail, queue, peer, Terms { first_packet: 0, traffic_class: 0, service_level: nics.service_level, timeout })
}

/// The exponent with which a queue pair goes on trying for at least `retry_time`.
fn timeout(retry_time: Duration) -> u8 {
    (1..31).find(|power| Duration::from_nanos((7 * 4096) << power) >= retry_time).unwrap_or(31)
}

pub(super) type Ask<'a> = &'a mut dyn FnMut(Question) -> io::Result<Answer>;

/// Connects to the target that `ask` reaches. The inner error says why no rail reaches it.
pub(super) fn dial(nics: &Nics, traffic_class: u8, ask: Ask) -> io::Result<Result<Vec<Strand>, String>> {
    let theirs = match ask(Question::Offers)? {
        Answer::Offers(offers) => offers,
        Answer::Refused(why) => return Ok(Err(format!("on the peer, {why}"))),
        _ => return Err(io::ErrorKind::InvalidData.into()),
    };
    let ours = nics.offers();
    let pairs = rank(&ours, &theirs, nics.turn);
    let Some(best) = pairs.first() else {
        let list = |offers: &[Offer]| offers.iter().map(Offer::to_string).collect::<Vec<_>>().join(", ");
        return Ok(Err(format!("none of {} is on a fabric with one of the peer's {}", list(&ours), list(&theirs))));
    };
    let key = |pair: &Pair| (pair.ours, theirs[pair.theirs].gid);
    let mut dialler = Dialler { nics, traffic_class, ask, strands: Vec::new() };
    let (mut kept, mut failures, mut is_best_new) = (Vec::<Pair>::new(), Vec::new(), false);
    for pair in &pairs {
        let is_useful = kept.first().is_none_or(|first| {
            let shares_port = |other: &Pair| {
                ours[other.ours].port == ours[pair.ours].port || theirs[other.theirs].port == theirs[pair.theirs].port
            };
            // A stripe on a worse rail would only hold up the others.
            pair.reach == first.reach && ours[pair.ours].far <= ours[first.ours].far && !kept.iter().any(shares_port)
        });
        if !is_useful || kept.len() == nics.max_rails || failures.len() == FAILED_PAIRS {
            continue;
        }
        // The other processes of that host offer the same addresses, so a search is paid for once.
        let known = lock(&nics.failed).get(&key(pair)).cloned();
        is_best_new |= known.is_none() && pair == best;
        let outcome = match known {
            Some(why) => Err(why),
            None => dialler.try_pair(pair, PROBE)?.map_err(|why| why.to_string()),
        };
        match outcome {
            Ok(()) => kept.push(*pair),
            Err(why) => failures.push((pair, why)),
        }
    }
    // The one probe of the best pair may have been lost, or its link down for a moment.
    if kept.is_empty() && is_best_new && dialler.try_pair(best, nics.retry_time)?.is_ok() {
        return Ok(Ok(dialler.strands));
    }
    lock(&nics.failed).extend(failures.iter().map(|(pair, why)| (key(pair), why.clone())));
    if kept.is_empty() {
        let tell = |(pair, why): &(&Pair, _)| format!("{} to {}: {why}", nics.rails[pair.ours], theirs[pair.theirs]);
        return Ok(Err(format!("no pair of NICs connects ({})", Vec::from_iter(failures.iter().map(tell)).join("; "))));
    }
    Ok(Ok(dialler.strands))
}

struct Dialler<'a> {
    nics: &'a Nics,
    traffic_class: u8,
    ask: Ask<'a>,
    strands: Vec<Strand>,
}

impl Dialler<'_> {
    /// The outer error is the channel's, and the inner one this pair's.
    fn try_pair(&mut self, pair: &Pair, patience: Duration) -> io::Result<io::Result<()>> {
        let rail = &self.nics.rails[pair.ours];
        let mut queue = match Queue::new(rail, if self.strands.is_empty() { INITIATOR } else { STRIPES }) {
            Ok(queue) => queue,
            Err(error) => return Ok(Err(error)),
        };
        let terms = Terms {
            // Random, so that stray packets of another connection do not fit.
            first_packet: u32::from_le_bytes(random().map_err(io::Error::other)?),
            traffic_class: self.traffic_class,
            service_level: self.nics.service_level,
            timeout: timeout(self.nics.retry_time),
        };
        let peer = match (self.ask)(Question::Try { rail: pair.theirs, end: End::of(rail, &queue), terms })? {
            Answer::Trying(end) => end,
            Answer::Refused(why) => return Ok(Err(io::Error::other(format!("on the peer, {why}")))),
            _ => return Err(io::ErrorKind::InvalidData.into()),
        };
        if let Err(error) = connect(rail, &mut queue, peer, terms).and_then(|()| probe(&mut queue, patience, None)) {
            return Ok(Err(error));
        }
        (self.ask)(Question::Keep)?;
        self.strands.push(Strand { rail: pair.ours, queue });
        Ok(Ok(()))
    }
}

/// Waits until the peer's NIC has acknowledged a message, and so all that went before it. It gives up
/// early once `hung_up` is readable.
pub(super) fn probe(queue: &mut Queue, patience: Duration, hung_up: Option<BorrowedFd>) -> io::Result<()> {
    let (deadline, mut ping) = (Instant::now() + patience, None);
    loop {
        queue.pair.completions().arm()?;
        queue.poll()?;
        ping = ping.or_else(|| queue.ping().then(|| queue.newest()));
        queue.ring()?;
        if ping.is_some_and(|id| queue.has_ended(id)) {
            return Ok(());
        }
        let left = deadline.checked_duration_since(Instant::now()).and_then(|left| left.try_into().ok());
        let left = left.ok_or_else(|| io::Error::new(io::ErrorKind::TimedOut, "no answer"))?;
        let sources = [queue.pair.completions().as_fd()].into_iter().chain(hung_up);
        let mut sources: Vec<_> = sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        // An interruption only means another round.
        let _ = poll(&mut sources, Some(&left));
        if sources.get(1).is_some_and(|source| !source.revents().is_empty()) {
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
    }
}

/// The target's side of [`dial`].
#[derive(Default)]
pub(crate) struct Answerer {
    trying: Option<Strand>,
    pub(super) strands: Vec<Strand>,
}

impl Answerer {
    pub(crate) fn answer(&mut self, nics: &Nics, question: Question) -> Answer {
        let tried = self.trying.take();
        match question {
            Question::Offers => Answer::Offers(nics.offers()),
            Question::Try { rail, end, terms } => self
                .begin(nics, rail, end, terms)
                .map_or_else(|error| Answer::Refused(error.to_string()), Answer::Trying),
            Question::Keep => {
                self.strands.extend(tried);
                Answer::Kept
            }
        }
    }

    fn begin(&mut self, nics: &Nics, number: usize, peer: End, terms: Terms) -> io::Result<End> {
        let rail =
            nics.rails.get(number).filter(|_| self.strands.len() < MAX_RAILS).ok_or(io::ErrorKind::InvalidInput)?;
        let mut queue = Queue::new(rail, if self.strands.is_empty() { TARGET } else { STRIPES })?;
        connect(rail, &mut queue, peer, terms)?;
        let end = End::of(rail, &queue);
        self.trying = Some(Strand { rail: number, queue });
        Ok(end)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        /// Small bytes, since few others make an offer.
        #[test]
        fn no_offers_upset_the_pairing(bytes in prop::collection::vec(0..2u8, 0..400), split in 0..8usize, turn: usize) {
            let mut rest = &bytes[..];
            let next = || postcard::take_from_bytes::<Offer>(rest).ok().map(|(offer, more)| (offer, rest = more).0);
            let offers = Vec::from_iter(std::iter::from_fn(next));
            let (ours, theirs) = offers.split_at(split.min(offers.len()));
            super::super::check_pairing(ours, theirs, turn);
        }
    }

    #[test]
    fn the_retry_time_rounds_up_to_what_a_queue_pair_can_do() {
        let powers = [1e-9, 1.0, 7.0, 7.6, 1e9].map(|seconds| timeout(Duration::from_secs_f64(seconds)));
        assert_eq!(powers, [1, 16, 18, 19, 31]);
    }
}
