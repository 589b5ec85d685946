//! How a process becomes a PE: it prepares a card, meets the others, and makes its [`Job`] of all the cards.

use std::collections::HashMap;
use std::net::IpAddr;
use std::os::fd::AsFd;
use std::sync::{Arc, Mutex};

use rustix::thread::{CpuSet, sched_getaffinity};
use serde::{Deserialize, Serialize};

use super::globals::{Globals, GlobalsCard};
use super::roll::Member;
use super::{Control, Job, Links, Peers, Presence, Whereabouts};
use crate::bootstrap::Meeting;
use crate::check::propose_seed;
use crate::endpoint::{FileCard, SharedFile, Switchboard};
use crate::error::{Doing, Error, Result, size};
use crate::memory::{MemoryFile, Segment, Shape, Share, Space, Windows, budget};
use crate::transport::link::{Contact, Doorway, Wires};
use crate::transport::{RegionKey, random};
use crate::{Settings, Transport, limits};

#[cfg(test)]
mod simulated;

/// What a PE tells the others when they meet.
#[derive(Clone, Serialize, Deserialize)]
struct Card {
    whereabouts: Whereabouts,
    member: Member,
    /// It names the job. Zero for all but PE 0.
    number: u64,
    /// `None` if it expects no links.
    contact: Option<Contact>,
    /// Why it cannot use verbs, if it must.
    lacks_verbs: Option<String>,
    control: FileCard,
    globals: Option<GlobalsCard>,
    control_share: Share,
    heap_share: Share,
    /// One bit for each core that it may run on, up to the last.
    cores: Vec<u8>,
    check_seed: Option<u64>,
}

/// What a PE makes before it knows of the others.
struct Newcomer {
    endpoint: Switchboard,
    globals: Globals,
    control: (MemoryFile, SharedFile, Space),
    heap: Space,
    wires: Option<Wires>,
}

impl Job {
    /// Meets the other PEs and maps their control memory.
    pub(crate) fn join(settings: &Settings) -> Result<Arc<Self>> {
        let meeting = Meeting::find(settings)?;
        let (newcomer, card, doorway) = Newcomer::prepare(settings, &meeting)?;
        let (cards, addresses): (Vec<Card>, _) = meeting.exchange(&card)?.into_iter().unzip();
        let mut job = newcomer.into_job(settings, &meeting, &cards, addresses)?;
        for pe in job.others() {
            let failed = |error| Error::Meeting(format!("PE {} could not reach PE {pe}: {error}", job.me));
            job.connect(pe, &cards[pe]).map_err(failed)?;
        }
        job.globals.import(&job.endpoint, job.me, &job.near, &Vec::from_iter(cards.iter().map(|card| card.globals)))?;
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
}

impl Newcomer {
    fn prepare(settings: &Settings, meeting: &Meeting) -> Result<(Self, Card, Option<Doorway>)> {
        let (me, n_pes) = (meeting.pe, meeting.n_pes);
        let endpoint = Switchboard::new()?;
        let globals = Globals::export(&endpoint)?;
        let address_space = budget::address_space();
        let (file, len) = Control::new_file()?;
        let (control_share, control_space) = Share::reserve(n_pes, address_space / 16, (0, len))?;
        let (heap_share, heap) = Share::reserve(n_pes, address_space / 2, heap_bounds(settings))?;
        let region = endpoint.export(file.0.clone(), len)?;

        let is_split = settings.host.is_some() || settings.transport.is_some_and(Transport::is_linked);
        let may_link = n_pes > 1 && (is_split || meeting.may_span_hosts());
        let doorway = may_link.then(|| Doorway::open(meeting.listen_ip(), settings)).transpose()?;
        // Otherwise devices are opened only once it is known that there are links.
        let wires = (settings.transport == Some(Transport::Verbs)).then(|| Wires::find(settings, n_pes));
        let card = Card {
            lacks_verbs: wires.as_ref().and_then(|wires| wires.nics().err().map(String::from)),
            whereabouts: Whereabouts::own(settings, me)?,
            member: Member::own(),
            number: if me == 0 { u64::from_ne_bytes(random()?) } else { 0 },
            contact: doorway.as_ref().map(|doorway| doorway.contact),
            control: region.card,
            globals: globals.card(),
            control_share,
            heap_share,
            cores: own_cores()?,
            check_seed: propose_seed(settings)?,
        };
        Ok((Self { endpoint, globals, control: (file, region, control_space), heap, wires }, card, doorway))
    }

    /// It asks nothing of the other PEs.
    fn into_job(self, settings: &Settings, meeting: &Meeting, cards: &[Card], addresses: Vec<IpAddr>) -> Result<Job> {
        let (me, n_pes, own) = (meeting.pe, meeting.n_pes, &cards[meeting.pe]);
        if let Some((pe, why)) = cards.iter().enumerate().find_map(|(pe, card)| Some((pe, card.lacks_verbs.as_ref()?)))
        {
            return Err(Error::Meeting(format!("PE {pe} has SYMRA_TRANSPORT=verbs, but {why}")));
        }
        let hosts = Whereabouts::hosts(&Vec::from_iter(cards.iter().map(|card| card.whereabouts)))?;
        let near: Box<[usize]> = (0..n_pes).filter(|&pe| hosts[pe] == hosts[me]).collect();
        let controls = Layout::agree(me, &hosts, |pe| cards[pe].control_share)?;
        let heaps = Layout::agree(me, &hosts, |pe| cards[pe].heap_share)?;
        check_promise(settings, heaps.own_limit)?;

        let (file, region, space) = self.control;
        let control = Control::new(me, n_pes, file, Windows::within(space, me, &near, controls.own), controls.limit)?;
        control.board(me).identify(cards[0].number, me, n_pes);
        let heap_windows = Windows::within(self.heap, me, &near, heaps.own);
        let is_here = |card: &Card| card.whereabouts.machine == own.whereabouts.machine;
        let members = cards.iter().map(|card| (card.member.clone(), is_here(card)));
        // SAFETY: those threads end before the control memory is dropped.
        let peers = Arc::new(unsafe { Peers::new(me, members, &control) });
        let turn = cards[..me].iter().filter(|card| is_here(card)).count();
        let links = (near.len() < n_pes).then(|| {
            let wires = self.wires.unwrap_or_else(|| Wires::find(settings, n_pes)).in_turn(turn);
            let class = settings.class_of_links(false);
            Links::new((cards[0].number, me), contacts(cards, addresses)?, wires, class, peers.clone())
        });
        let (links, same_machine) = (links.transpose()?, Vec::from_iter(cards.iter().filter(|card| is_here(card))));
        Ok(Job {
            me,
            n_pes,
            crowded: count_cores(&same_machine) < same_machine.len(),
            on_this_machine: same_machine.len(),
            hosts,
            near,
            check: None,
            defers: links.is_some(),
            links,
            endpoint: self.endpoint,
            peers,
            control,
            heap: Segment::new(RegionKey::HEAP, heap_windows.bases(n_pes), me, 0),
            heap_windows,
            heap_limit: heaps.limit,
            heap_align: heaps.align,
            globals: self.globals,
            is_recovering: false.into(),
            locks: Mutex::default(),
            settings: Settings { endpoint_address: Some((meeting.listen_ip(), 0).into()), ..settings.clone() },
            _control_region: region,
        })
    }
}

/// This PE's windows of one kind, and what every PE's allow.
struct Layout {
    own: Shape,
    own_limit: usize,
    limit: usize,
    align: usize,
}

impl Layout {
    fn agree(me: usize, hosts: &[usize], share_of: impl Fn(usize) -> Share) -> Result<Self> {
        let mut counts = HashMap::<usize, usize>::new();
        hosts.iter().for_each(|&host| *counts.entry(host).or_default() += 1);
        let windows_of = |pe: usize| {
            let count = counts[&hosts[pe]];
            share_of(pe).among(count).ok_or_else(|| {
                let why =
                    if pe == me { limits::no_address_space().to_string() } else { "raise its `ulimit -v`".into() };
                Error::Meeting(format!("PE {pe} cannot map the {count} PEs of its host: {why}"))
            })
        };
        let (own, own_limit) = windows_of(me)?;
        (0..hosts.len()).try_fold(Self { own, own_limit, limit: own_limit, align: own.align }, |all, pe| {
            let (shape, limit) = windows_of(pe)?;
            Ok(Self { limit: all.limit.min(limit), align: all.align.min(shape.align), ..all })
        })
    }
}

fn heap_bounds(settings: &Settings) -> (usize, usize) {
    let promised = settings.symmetric_size.unwrap_or(0);
    // With room for the padding of blocks.
    let least = promised.saturating_add(promised / 4).max(settings.heap_limit.unwrap_or(0));
    (least, settings.heap_limit.map_or(usize::MAX, |_| least).min(budget::beyond_all_memory()))
}

fn check_promise(settings: &Settings, limit: usize) -> Result<()> {
    match settings.symmetric_size.filter(|&promised| promised > limit) {
        None => Ok(()),
        Some(promised) => Err(Error::Setting {
            name: "SHMEM_SYMMETRIC_SIZE".into(),
            value: size(promised as u64).to_string(),
            expected: format!("at most {}, which the host's memory and `ulimit -v` allow", size(limit as u64)),
        }),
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

fn own_cores() -> Result<Vec<u8>> {
    let allowed = sched_getaffinity(None).doing("read this PE's cores")?;
    let last = (0..CpuSet::MAX_CPU).rfind(|&core| allowed.is_set(core)).unwrap_or(0);
    let byte = |first: usize| (0..8).map(|bit| u8::from(allowed.is_set(first + bit)) << bit).sum();
    Ok((0..=last).step_by(8).map(byte).collect())
}

fn count_cores(cards: &[&Card]) -> usize {
    let union = |byte: usize| cards.iter().fold(0, |union, card| union | card.cores.get(byte).unwrap_or(&0));
    (0..CpuSet::MAX_CPU / 8).map(|byte| union(byte).count_ones() as usize).sum()
}

#[cfg(any(test, fuzzing))]
pub(crate) fn fuzz(bytes: &[u8]) {
    if let Ok(cards) = postcard::from_bytes::<Vec<Card>>(bytes) {
        count_cores(&Vec::from_iter(&cards));
        let hosts = Whereabouts::hosts(&Vec::from_iter(cards.iter().map(|card| card.whereabouts)));
        let _ = hosts.map(|hosts| cards.first().map(|_| Layout::agree(0, &hosts, |pe| cards[pe].heap_share)));
    }
}
