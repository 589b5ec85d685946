//! What a world's teams, contexts and arrays share: who the PEs are, and where their memory is mapped.

mod background;
mod control;
mod deadlock;
mod excluding;
mod globals;
mod hosts;
mod leaving;
mod linked;
mod locks;
mod losses;
mod peers;
mod roll;
mod standing;
mod symmetric;
mod threads;

use std::net::IpAddr;
use std::os::fd::AsFd;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use rustix::thread::{CpuSet, sched_getaffinity};
use serde::{Deserialize, Serialize};

pub(crate) use control::{Control, Seat, SeatHeader};
pub(crate) use deadlock::Door;
use globals::{Globals, GlobalsCard};
pub use hosts::Path;
pub(crate) use hosts::Whereabouts;
pub(crate) use linked::{Links, Return};
pub(crate) use locks::GENERATIONS;
use locks::Locks;
pub(crate) use losses::Fate;
pub(crate) use peers::{Alarm, Peers, Presence};
use roll::Member;
pub(crate) use roll::Process;
pub(crate) use standing::{Board, Shown};
pub(crate) use symmetric::Place;

use crate::bootstrap::Meeting;
use crate::check::{Check, propose_seed};
use crate::endpoint::{FileCard, SharedFile, Switchboard};
use crate::error::{Doing, Error, Result, size};
use crate::memory::{GRANULE, Segment, Windows, budget};
use crate::transport::link::{Contact, Doorway, Wires};
use crate::transport::{RegionKey, random};
use crate::{Settings, Transport};

pub(crate) struct Job {
    pub(crate) me: usize,
    pub(crate) n_pes: usize,
    /// The PEs outnumber the cores that they may use.
    pub(crate) crowded: bool,
    /// For each PE, the lowest PE of its host.
    pub(crate) hosts: Box<[usize]>,
    /// How many PEs take their memory from this machine's.
    pub(crate) on_this_machine: usize,
    pub(crate) check: Option<Arc<Check>>,
    /// An operation may be pending after its call: there are links, or check mode is on.
    pub(crate) defers: bool,
    /// These two are dropped before the memory below, which their threads use.
    pub(crate) links: Option<Links>,
    pub(crate) endpoint: Switchboard,
    pub(crate) peers: Arc<Peers>,
    pub(crate) control: Control,
    pub(crate) heap: Segment,
    pub(crate) heap_windows: Windows,
    /// The least that any PE's heap can grow to.
    pub(crate) heap_limit: usize,
    /// Every PE's heap starts at a multiple of this.
    pub(crate) heap_align: usize,
    pub(crate) globals: Globals,
    pub(crate) is_recovering: AtomicBool,
    pub(crate) locks: Mutex<Locks>,
    /// With the address at which an endpoint for GPU memory listens.
    pub(crate) settings: Settings,
    _control_region: SharedFile,
}

/// What a PE tells the others when they meet.
#[derive(Serialize, Deserialize)]
struct Card {
    whereabouts: Whereabouts,
    member: Member,
    /// PE 0's names the job.
    number: u64,
    /// `None` if it expects no links.
    contact: Option<Contact>,
    /// Why it cannot use verbs, if it must.
    lacks_verbs: Option<String>,
    control: FileCard,
    globals: Option<GlobalsCard>,
    heap_limit: usize,
    heap_align: usize,
    /// One bit for each core that it may run on.
    cores: Vec<u64>,
    check_seed: Option<u64>,
}

impl Job {
    /// Meets the other PEs and maps their control memory.
    pub(crate) fn join(settings: &Settings) -> Result<Arc<Self>> {
        let meeting = Meeting::find(settings)?;
        let (me, n_pes) = (meeting.pe, meeting.n_pes);
        let endpoint = Switchboard::new()?;
        let globals = Globals::export(&endpoint, me, n_pes)?;
        let share = budget::address_space() / n_pes;
        let mut control = Control::new(me, n_pes, share / 16)?;
        let (heap_windows, heap_limit) = reserve_heap(settings, me, n_pes, share / 2)?;
        let region = endpoint.export(control.file(), control.len())?;

        let is_split = settings.host.is_some() || settings.transport.is_some_and(Transport::is_linked);
        let may_link = n_pes > 1 && (is_split || meeting.may_span_hosts());
        let doorway = may_link.then(|| Doorway::open(meeting.listen_ip(), settings)).transpose()?;
        // Otherwise devices are opened only once it is known that there are links.
        let wires = (settings.transport == Some(Transport::Verbs)).then(|| Wires::find(settings, n_pes));
        let whereabouts = Whereabouts::own(settings, me)?;
        let card = Card {
            lacks_verbs: wires.as_ref().and_then(|wires| wires.nics().err().map(String::from)),
            whereabouts,
            member: Member::own(whereabouts.machine),
            number: u64::from_ne_bytes(random()?),
            contact: doorway.as_ref().map(|doorway| doorway.contact),
            control: region.card,
            globals: globals.card(),
            heap_limit,
            heap_align: heap_windows.align(),
            cores: own_cores()?,
            check_seed: propose_seed(settings)?,
        };
        let (cards, addresses): (Vec<Card>, Vec<IpAddr>) = meeting.exchange(&card)?.into_iter().unzip();
        if let Some((pe, why)) = cards.iter().enumerate().find_map(|(pe, card)| Some((pe, card.lacks_verbs.as_ref()?)))
        {
            return Err(Error::Meeting(format!("PE {pe} has SYMRA_TRANSPORT=verbs, but {why}")));
        }
        let hosts = Whereabouts::hosts(&Vec::from_iter(cards.iter().map(|card| card.whereabouts)))?;
        let same_machine =
            Vec::from_iter(cards.iter().filter(|other| other.whereabouts.machine == card.whereabouts.machine));
        control.board(me).identify(cards[0].number, me, n_pes);
        let members = cards.iter().map(|card| card.member.clone()).collect();
        // SAFETY: those threads end before the control memory is dropped.
        let peers = Arc::new(unsafe { Peers::new(me, members, &control) });
        let traffic_class = settings.class_of_links(false);
        let turn = cards[..me].iter().filter(|other| other.whereabouts.machine == card.whereabouts.machine).count();
        let wires = || wires.unwrap_or_else(|| Wires::find(settings, n_pes)).in_turn(turn);
        let links = hosts
            .iter()
            .any(|&host| host != 0)
            .then(|| Links::new(me, contacts(&cards, addresses)?, wires(), traffic_class, peers.clone()))
            .transpose()?;
        let base = |(base, &host)| if host == hosts[me] { base } else { Segment::LINKED };
        let heap =
            Segment::new(RegionKey::HEAP, heap_windows.bases().into_iter().zip(&hosts).map(base).collect(), me, 0);
        let least = |of: fn(&Card) -> usize| cards.iter().map(of).fold(usize::MAX, usize::min);
        control.shrink_to(least(|card| card.control.len));
        let mut job = Self {
            me,
            n_pes,
            crowded: count_cores(&same_machine) < same_machine.len(),
            on_this_machine: same_machine.len(),
            hosts,
            check: None,
            defers: links.is_some(),
            links,
            endpoint,
            peers,
            control,
            heap,
            heap_windows,
            heap_limit: least(|card| card.heap_limit),
            heap_align: least(|card| card.heap_align),
            globals,
            is_recovering: false.into(),
            locks: Mutex::default(),
            settings: Settings { endpoint_address: Some((meeting.listen_ip(), 0).into()), ..settings.clone() },
            _control_region: region,
        };
        for pe in job.others() {
            let failed = |error| Error::Meeting(format!("PE {me} could not reach PE {pe}: {error}"));
            job.connect(pe, &cards[pe]).map_err(failed)?;
        }
        job.globals.import(&job.endpoint, me, &job.hosts, &Vec::from_iter(cards.iter().map(|card| card.globals)))?;
        if let Some(doorway) = doorway.filter(|_| job.links.is_some()) {
            job.start_links(doorway)?;
        }
        Ok(job.checked(cards.iter().map(|card| card.check_seed)))
    }

    fn connect(&self, pe: usize, card: &Card) -> Result<()> {
        self.control.map(pe, self.endpoint.import(&card.control)?.as_fd())?;
        let (peers, presence) = (self.peers.clone(), &raw const *self.control.presence(pe) as usize);
        // SAFETY: the endpoint, whose thread runs this, is dropped before the control memory.
        self.endpoint.watch(&card.control, move || peers.hung_up(pe, unsafe { &*(presence as *const Presence) }));
        Ok(())
    }

    pub(crate) fn is_mapped(&self, pe: usize) -> bool {
        self.hosts[pe] == self.hosts[self.me]
    }

    /// The other PEs of this host. Each starts after itself, so that they do not all turn to the same one at once.
    pub(crate) fn others(&self) -> impl Iterator<Item = usize> {
        (self.me + 1..self.n_pes).chain(0..self.me).filter(|&pe| self.is_mapped(pe))
    }
}

fn contacts(cards: &[Card], addresses: Vec<IpAddr>) -> Result<Box<[(Contact, IpAddr)]>> {
    let unprepared =
        |pe| Error::Meeting(format!("SYMRA_HOST or SYMRA_TRANSPORT is set on some PEs, but not on PE {pe}"));
    cards
        .iter()
        .zip(addresses)
        .enumerate()
        .map(|(pe, (card, ip))| Ok((card.contact.ok_or_else(|| unprepared(pe))?, ip)))
        .collect()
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

fn count_cores(cards: &[&Card]) -> usize {
    let union = |word: usize| cards.iter().fold(0, |union, card| union | card.cores.get(word).unwrap_or(&0));
    (0..CpuSet::MAX_CPU / 64).map(|word| union(word).count_ones() as usize).sum()
}

#[cfg(any(test, fuzzing))]
pub(crate) fn fuzz(bytes: &[u8]) {
    if let Ok(cards) = postcard::from_bytes::<Vec<Card>>(bytes) {
        count_cores(&Vec::from_iter(&cards));
        let _ = Whereabouts::hosts(&Vec::from_iter(cards.iter().map(|card| card.whereabouts)));
    }
}
