//! The doctor as a job. The first PE of each host examines it, and tests every rail to every other host.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use symra::internal::survey::{self, Addresses, Candidate, Card, Rails, Trial};
use symra::{Op, Settings, Sym, Team, Transport, World};

use super::finding::{Finding, Report, Section, about};
use super::rails::{self, Outcome, Pair, Tried};

/// Several packets, however large the MTU.
const TCP_BYTES: usize = 64 << 10;
pub const TCP_REMEDY: &str = "let the firewalls pass every TCP port between the hosts, and check the MTU";
/// For one transfer, and for the slowest host's part in anything.
const PATIENCE: [Duration; 2] = [Duration::from_secs(15), Duration::from_secs(120)];

#[derive(Serialize, Deserialize)]
struct Host {
    name: String,
    addresses: Addresses,
    findings: Vec<Finding>,
}

pub fn run(
    settings: &Settings,
    rails: Option<&Rails>,
    examine: impl FnOnce() -> Vec<Finding>,
    show: impl FnOnce(&Report) -> Result<()>,
) -> Result<u8> {
    // The PEs must be able to talk about rails that are broken.
    let mut over_tcp = settings.clone();
    over_tcp.transport = Some(Transport::Tcp);
    over_tcp.timeout = settings.timeout.or(Some(PATIENCE[1]));
    let world = World::join(&over_tcp)?;
    let ids = gather(&world, &survey::host_id(settings)?)?;
    let firsts = Vec::from_iter(world.pes().filter(|&pe| !ids[..pe].contains(&ids[pe])));
    let (memory, mut status) = (world.alloc::<u8>(TCP_BYTES)?, 0);
    if firsts.contains(&world.my_pe()) {
        let (team, name) = (world.team(&firsts)?, super::host_name(settings));
        let own = Host { name, addresses: rails.map(Rails::addresses).unwrap_or_default(), findings: examine() };
        let report = Clinic::new(&world, &team, &own, rails, &memory)?.report(settings.transport)?;
        status = report.status();
        if world.my_pe() == 0 {
            show(&report)?;
        }
    }
    // Also keeps a launcher from ending PE 0, on another's status, before it has printed.
    let status = world.reduce_value(Op::Max, status)?;
    // It fails on a broken link, which the report has named.
    let _ = world.finalize();
    Ok(status)
}

fn gather<T: Serialize + DeserializeOwned>(team: &Team, own: &T) -> Result<Vec<T>> {
    // Each ends in a space, or numbers would run together.
    let own = format!("{} ", serde_json::to_string(own)?).into_bytes();
    let mut all = vec![0; team.reduce_value(Op::Sum, own.len() as u64)? as usize];
    team.all_gather_varying(&own[..], &mut all[..])?;
    let values = serde_json::Deserializer::from_slice(&all).into_iter().collect::<Result<_, _>>();
    values.context("cannot read what another PE found: all must run the same symra")
}

/// Runs all at once, since each that fails waits for seconds.
fn at_once<T: Send, R: Send>(items: impl Iterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(items.map(|item| scope.spawn(|| work(item))));
        threads.into_iter().map(|thread| thread.join().expect("a trial does not panic")).collect()
    })
}

/// A member of the team stands for each host.
struct Clinic<'a> {
    world: &'a World,
    team: &'a Team,
    hosts: Vec<Host>,
    rails: Option<&'a Rails>,
    memory: &'a Sym<u8>,
}

impl<'a> Clinic<'a> {
    fn new(
        world: &'a World,
        team: &'a Team,
        own: &Host,
        rails: Option<&'a Rails>,
        memory: &'a Sym<u8>,
    ) -> Result<Self> {
        let mut hosts = gather(team, own)?;
        let names = Vec::from_iter(hosts.iter().map(|host| host.name.clone()));
        for (host, pe) in hosts.iter_mut().zip(team.world_pes()) {
            // Containers and network namespaces may share a name.
            if names.iter().filter(|&name| *name == host.name).count() > 1 {
                host.name += &format!(" (PE {pe})");
            }
        }
        Ok(Self { world, team, hosts, rails, memory })
    }

    fn report(self, transport: Option<Transport>) -> Result<Report> {
        let (me, count) = (self.team.my_pe(), self.hosts.len());
        let mut own = Vec::new();
        // Two hosts meet in the round that their numbers add up to, so each has one partner at a time.
        for round in 0..count {
            let partner = (round + count - me) % count;
            let outcomes = self.test_rails(partner)?;
            if me < partner {
                own.push(([me, partner], self.test_tcp(partner), outcomes));
            }
        }
        let mut tested = Vec::from_iter(gather(self.team, &own)?.into_iter().flatten());
        tested.sort_by_key(|(hosts, ..)| *hosts);
        let pairs = Vec::from_iter(tested.iter().map(|(hosts, _, outcomes)| self.pair(*hosts, outcomes)));
        let alone = self.hosts.into_iter().map(|Host { name, findings, .. }| Section {
            findings: [findings, rails::culprits(&name, &pairs)].concat(),
            hosts: vec![name],
        });
        let between = pairs.iter().zip(tested).map(|(pair, (_, tcp, _))| Section {
            hosts: pair.hosts.to_vec(),
            findings: [vec![tcp], pair.judge(transport)].concat(),
        });
        Ok(Report::new(alone.chain(between).collect()))
    }

    /// Both hosts get the same list.
    fn candidates(&self, [a, b]: [usize; 2]) -> Vec<Candidate> {
        if a == b { Vec::new() } else { self.hosts[a.min(b)].addresses.candidates(&self.hosts[a.max(b)].addresses) }
    }

    fn pair(&self, hosts: [usize; 2], outcomes: &[Outcome]) -> Pair {
        let both = hosts.map(|host| &self.hosts[host]);
        let tried = |(Candidate { ends, is_link_local, mtu }, outcome): (Candidate, &Outcome)| {
            let [(here, ours), (there, theirs)] = [0, 1].map(|side| both[side].addresses.describe(ends[side]));
            Tried { ports: [here, there], addresses: [ours, theirs], is_link_local, mtu, outcome: outcome.clone() }
        };
        let trials = self.candidates(hosts).into_iter().zip(outcomes).map(tried).collect();
        Pair { hosts: both.map(|host| host.name.clone()), ports: both.map(|host| host.addresses.ports()), trials }
    }

    fn test_tcp(&self, partner: usize) -> Finding {
        let (pe, mut sent, mut back) = (self.team.world_pes()[partner], vec![0; TCP_BYTES], vec![0; TCP_BYTES]);
        fastrand::fill(&mut sent);
        let (memory, about) = (self.memory, about("tcp", "between them"));
        // On a link of its own, which alone fails with it.
        let echo = || {
            let context = self.world.new_context()?;
            let memory = memory.on(&context)?;
            memory.put(pe, 0, &sent[..]).and_then(|()| context.quiet()).and_then(|()| memory.get(pe, 0, &mut back[..]))
        };
        match symra::within(PATIENCE[0], echo) {
            Ok(()) if back == sent => about.ok("writes and reads"),
            Ok(()) => about.fault("other bytes come back", "check the NICs' checksum offload, and the hosts' memory"),
            Err(error) => about.fault(error, TCP_REMEDY),
        }
    }

    /// Collective. The lower host of the two tests, and gets the outcomes.
    fn test_rails(&self, partner: usize) -> Result<Vec<Outcome>> {
        let me = self.team.my_pe();
        let here = |error: std::io::Error| format!("on {}, {error}", self.hosts[me].name);
        let candidates = self.candidates([me, partner]);
        let open = |rails| candidates.iter().map(move |it| Trial::new(rails, it.ends[usize::from(me > partner)]));
        let trials = Vec::from_iter(self.rails.into_iter().flat_map(open).map(|trial| trial.map_err(here)));

        let cards = trials.iter().map(|trial| trial.as_ref().map(Trial::card).map_err(String::clone));
        let cards: Vec<Result<Card, String>> = gather(self.team, &Vec::from_iter(cards))?.swap_remove(partner);
        let mut trials = at_once(trials.into_iter().zip(cards), |(trial, card)| {
            let (mut trial, card) = (trial?, card?);
            trial.connect(&card).map(|()| (trial, card)).map_err(here)
        });

        let failures = Vec::from_iter(trials.iter().map(|trial| trial.as_ref().err().cloned()));
        let failures: Vec<Option<String>> = gather(self.team, &failures)?.swap_remove(partner);
        let outcomes = at_once(trials.iter_mut().zip(failures).filter(|_| me < partner), |both| match both {
            (Err(why), _) => Outcome::Silent(why.clone()),
            (_, Some(why)) => Outcome::Silent(why),
            (Ok((trial, card)), None) => match trial.ping().map(|()| trial.echo(card)) {
                Ok(Ok(())) => Outcome::Works,
                Ok(Err(why)) => Outcome::OnlyShortPackets(why.to_string()),
                Err(why) => Outcome::Silent(why.to_string()),
            },
        });
        // The other ends must last until then.
        self.team.sync()?;
        Ok(outcomes)
    }
}
