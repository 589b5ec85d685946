//! Links over RoCE and InfiniBand.
//!
//! A [`Connection`] is a reliable queue pair on each of its rails. The first carries a byte stream, for
//! what the target's processor must do, and one-sided WRITEs and READs in the same order. The others
//! carry stripes of large transfers.

mod budget;
mod connect;
mod connection;
mod inbox;
mod pairing;
mod pinned;
mod proof;
mod queue;
mod rails;
mod registry;
pub(crate) mod trial;

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use symra_verbs::{Flags, Work};

pub(crate) use budget::{Budget, Share, shortage};
pub use budget::{FOR_EACH_PEER, locked_limit};
pub(crate) use connect::{Answer, Answerer, MAX_RAILS, Question};
pub(crate) use connection::{Connection, Direction};
#[cfg(any(test, fuzzing))]
pub(crate) use pairing::check_pairing;
pub(crate) use proof::PROOF_LEN;
pub use rails::why_unused;
pub(crate) use rails::{Absent, has_device};
pub(crate) use registry::{Keys, Method, Pins, Registrar};

use crate::Settings;
use pairing::Offer;
use rails::Rail;

const RETRY_TIME: Duration = Duration::from_secs(7);
const RAILS: usize = 4;

/// The NICs of an endpoint.
pub(crate) struct Nics {
    rails: Vec<Rail>,
    /// For host memory.
    budget: Arc<Budget>,
    on_demand: bool,
    has_staged: AtomicBool,
    /// Our rails, each with a peer's GID that it did not connect to, and why.
    failed: Mutex<HashMap<(usize, [u8; 16]), String>>,
    /// Processes of a machine with different turns spread over its NICs.
    pub(crate) turn: usize,
    max_rails: usize,
    service_level: u8,
    retry_time: Duration,
}

impl Nics {
    /// `peers` says how many to leave locked memory for.
    pub(crate) fn open(settings: &Settings, peers: usize) -> Result<Self, Absent> {
        Ok(Self {
            rails: rails::find(settings)?,
            budget: Budget::of_host(settings.pin_limit, peers),
            on_demand: settings.verbs_on_demand.unwrap_or(false),
            has_staged: false.into(),
            failed: Mutex::default(),
            turn: 0,
            max_rails: settings.verbs_rails.unwrap_or(RAILS).clamp(1, MAX_RAILS),
            service_level: settings.verbs_service_level.unwrap_or(0),
            retry_time: settings.verbs_retry_time.unwrap_or(RETRY_TIME),
        })
    }

    fn offers(&self) -> Vec<Offer> {
        self.rails.iter().map(|rail| rail.offer).collect()
    }
}

/// What has been asked of NICs: see [`Context::nics_to`](crate::Context::nics_to).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// One-sided WRITEs.
    pub writes: u64,
    /// One-sided READs, with those that complete WRITEs.
    pub reads: u64,
    /// Messages for the target's processor.
    pub sends: u64,
    /// How many of all these requests carried their bytes inline.
    pub inline: u64,
    /// How many of them asked for a completion.
    pub signalled: u64,
    /// The calls that posted them.
    pub doorbells: u64,
    /// The bytes of WRITEs and READs that were copied on their way.
    pub staged_bytes: u64,
    /// How often a thread took the link's lock.
    pub locks: u64,
}

impl Counts {
    #[inline]
    fn count(&mut self, work: Work, flags: Flags) {
        *match work {
            Work::Write(_) => &mut self.writes,
            Work::Read(_) => &mut self.reads,
            Work::Send(_) => &mut self.sends,
        } += 1;
        self.inline += u64::from(flags.inline);
        self.signalled += u64::from(flags.signalled);
    }

    fn combine(self, other: Self, with: fn(u64, u64) -> u64) -> Self {
        Self {
            writes: with(self.writes, other.writes),
            reads: with(self.reads, other.reads),
            sends: with(self.sends, other.sends),
            inline: with(self.inline, other.inline),
            signalled: with(self.signalled, other.signalled),
            doorbells: with(self.doorbells, other.doorbells),
            staged_bytes: with(self.staged_bytes, other.staged_bytes),
            locks: with(self.locks, other.locks),
        }
    }

    /// What has been added since `earlier`.
    pub fn since(self, earlier: Self) -> Self {
        self.combine(earlier, u64::saturating_sub)
    }
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |sum, next| sum.combine(next, u64::wrapping_add))
    }
}
