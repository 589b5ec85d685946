//! What a world's teams, contexts and arrays share: who the PEs are, and where their memory is mapped.

mod control;
mod globals;
mod peers;
mod symmetric;

use std::os::fd::AsFd;
use std::sync::Arc;

use rustix::thread::{CpuSet, sched_getaffinity};
use serde::{Deserialize, Serialize};

pub(crate) use control::{Control, Seat, SeatHeader};
use globals::{Globals, GlobalsCard};
pub(crate) use peers::{Alarm, Peers, Presence};
pub(crate) use symmetric::Place;

use crate::Settings;
use crate::bootstrap::Meeting;
use crate::endpoint::{Descriptor, Endpoint, Region};
use crate::error::{Doing, Error, Result, size};
use crate::memory::{GRANULE, Segment, Windows, budget};

pub(crate) struct Job {
    pub(crate) me: usize,
    pub(crate) n_pes: usize,
    /// The PEs outnumber the cores that they may use.
    pub(crate) crowded: bool,
    /// Dropped before the memory below, which its thread reads.
    pub(crate) endpoint: Endpoint,
    pub(crate) peers: Arc<Peers>,
    pub(crate) control: Control,
    pub(crate) heap: Segment,
    pub(crate) heap_windows: Windows,
    /// The least that any PE's heap can grow to.
    pub(crate) heap_limit: usize,
    /// Every PE's heap starts at a multiple of this.
    pub(crate) heap_align: usize,
    pub(crate) globals: Globals,
    _control_region: Region,
}

/// What a PE tells the others when they meet.
#[derive(Serialize, Deserialize)]
struct Card {
    control: Descriptor,
    globals: Option<GlobalsCard>,
    heap_limit: usize,
    heap_align: usize,
    /// One bit for each core that it may run on.
    cores: Vec<u64>,
}

impl Job {
    /// Meets the other PEs and maps their control memory.
    pub(crate) fn join(settings: &Settings) -> Result<Arc<Self>> {
        let meeting = Meeting::find(settings)?;
        let (me, n_pes) = (meeting.pe, meeting.n_pes);
        let endpoint = Endpoint::new()?;
        let globals = Globals::export(&endpoint, me, n_pes)?;
        let share = budget::address_space() / n_pes;
        let mut control = Control::new(me, n_pes, share / 16)?;
        let (heap_windows, heap_limit) = reserve_heap(settings, me, n_pes, share / 2)?;
        let region = endpoint.export(control.file(), control.len())?;

        let card = Card {
            control: region.descriptor,
            globals: globals.card(),
            heap_limit,
            heap_align: heap_windows.align(),
            cores: own_cores()?,
        };
        let cards = Vec::from_iter(meeting.exchange(&card)?.into_iter().map(|(card, _)| card));
        let least = |of: fn(&Card) -> usize| cards.iter().map(of).fold(usize::MAX, usize::min);
        control.shrink_to(least(|card| card.control.len));
        let mut job = Self {
            me,
            n_pes,
            crowded: count_cores(&cards) < n_pes,
            endpoint,
            peers: Arc::default(),
            control,
            heap: Segment::new(heap_windows.bases(), me, 0),
            heap_windows,
            heap_limit: least(|card| card.heap_limit),
            heap_align: least(|card| card.heap_align),
            globals,
            _control_region: region,
        };
        for pe in job.others() {
            let failed = |error| Error::Meeting(format!("PE {me} could not reach PE {pe}: {error}"));
            job.connect(pe, &cards[pe]).map_err(failed)?;
        }
        job.globals.import(&job.endpoint, me, &Vec::from_iter(cards.iter().map(|card| card.globals)))?;
        Ok(Arc::new(job))
    }

    fn connect(&self, pe: usize, card: &Card) -> Result<()> {
        self.control.map(pe, self.endpoint.import(&card.control)?.as_fd())?;
        let (peers, presence) = (self.peers.clone(), &raw const *self.control.presence(pe) as usize);
        // SAFETY: the endpoint, whose thread runs this, is dropped before the control memory.
        self.endpoint.watch(&card.control, move || peers.hung_up(pe, unsafe { &*(presence as *const Presence) }))
    }

    pub(crate) fn others(&self) -> impl Iterator<Item = usize> + use<> {
        let (me, n_pes) = (self.me, self.n_pes);
        // Each starts after itself, so that they do not all turn to the same PE at once.
        (1..n_pes).map(move |step| (me + step) % n_pes)
    }
}

/// Returns the windows, and how much of each the heap may use.
fn reserve_heap(settings: &Settings, me: usize, n_pes: usize, default: usize) -> Result<(Windows, usize)> {
    let promised = settings.symmetric_size.unwrap_or(0);
    // With room for the padding of blocks.
    let least = promised.saturating_add(promised / 4);
    let wanted = settings.heap_limit.unwrap_or(default).max(least).min(budget::beyond_all_memory());
    let windows = Windows::reserve(me, n_pes, wanted)?;
    let limit = wanted.next_multiple_of(GRANULE).min(windows.len());
    if limit < promised {
        let expected = format!("at most {}, which the host's memory and `ulimit -v` allow", size(limit as u64));
        return Err(Error::Setting {
            name: "SHMEM_SYMMETRIC_SIZE".into(),
            value: size(promised as u64).to_string(),
            expected,
        });
    }
    Ok((windows, limit))
}

fn own_cores() -> Result<Vec<u64>> {
    let allowed = sched_getaffinity(None).doing("read this PE's cores")?;
    let word = |first: usize| (0..64).map(|bit| u64::from(allowed.is_set(first + bit)) << bit).sum();
    Ok((0..CpuSet::MAX_CPU).step_by(64).map(word).collect())
}

fn count_cores(cards: &[Card]) -> usize {
    let union = |word: usize| cards.iter().fold(0, |union, card| union | card.cores[word]);
    (0..CpuSet::MAX_CPU / 64).map(|word| union(word).count_ones() as usize).sum()
}
