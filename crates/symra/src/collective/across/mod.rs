//! Collectives of a team whose members are on several hosts.
//!
//! They have two levels: loads and stores within a host, and messages between the hosts' *leaders*, each
//! the first member on its host. Every collective opens with the same [`round`], so a disagreement is
//! caught before any member acts on it. Short data travels in that round, and needs no other.

mod mail;
mod movement;
mod reduce;
mod round;

use std::sync::{Arc, Mutex};

use super::{Group, Turn};
use crate::error::{Error, Result};
use crate::job::Job;

/// Up to this many bytes from all members together travel in the round.
const IN_THE_ROUND: usize = 64 << 10;

pub(super) struct Hosts {
    job: Arc<Job>,
    channel: u64,
    /// The members on each host. Both are in the order of the team.
    members: Vec<Vec<usize>>,
    /// This PE's host.
    own: usize,
    /// For reductions, so that they need not allocate.
    scratch: Mutex<Vec<u8>>,
}

impl Hosts {
    pub(super) fn new(job: &Arc<Job>, pes: &[usize], channel: u64) -> Self {
        let mut members: Vec<Vec<usize>> = Vec::new();
        let host_of = |members: &[Vec<usize>], pe: usize| {
            members.iter().position(|host| job.hosts[pes[host[0]]] == job.hosts[pe])
        };
        for (member, &pe) in pes.iter().enumerate() {
            match host_of(&members, pe) {
                Some(host) => members[host].push(member),
                None => members.push(vec![member]),
            }
        }
        let own = host_of(&members, job.me).expect("this PE is a member");
        Self { job: job.clone(), channel, members, own, scratch: Mutex::default() }
    }

    fn len(&self) -> usize {
        self.members.len()
    }

    /// The host that lies so many after this one, around the ring.
    fn after(&self, steps: usize) -> usize {
        (self.own + steps) % self.len()
    }

    fn before(&self, steps: usize) -> usize {
        (self.own + self.len() - steps) % self.len()
    }

    /// The members on this host.
    fn near(&self) -> &[usize] {
        &self.members[self.own]
    }
}

impl Drop for Hosts {
    fn drop(&mut self) {
        if self.job.links.as_ref().is_some_and(|links| links.origin.is_here()) {
            self.job.network().mailbox(|mailbox| mailbox.close(self.channel));
        }
    }
}

/// One collective in progress.
pub(super) struct Across<'a, 'turn> {
    group: &'a Group,
    hosts: &'a Hosts,
    /// Among the members on this host.
    turn: &'a mut Turn<'turn>,
}

impl<'a, 'turn> Across<'a, 'turn> {
    #[inline(never)]
    pub(super) fn run<R>(
        group: &'a Group,
        hosts: &'a Hosts,
        turn: &'a mut Turn<'turn>,
        work: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<R> {
        // The round compares the calls of all members, near and far.
        turn.compares_calls = false;
        let mut across = Self { group, hosts, turn };
        work(&mut across).inspect_err(|error| {
            if matches!(error, Error::Died { .. } | Error::Left { .. } | Error::Link { .. }) {
                across.turn.break_off(error.clone());
            }
        })
    }

    fn members(&self) -> usize {
        self.group.pes.len()
    }

    fn is_leader(&self) -> bool {
        self.turn.me() == 0
    }

    fn leader_of(&self, host: usize) -> usize {
        self.hosts.members[host][0]
    }
}
