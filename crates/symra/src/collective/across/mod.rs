//! Collectives of a team whose members are on several hosts.
//!
//! They have two levels: loads and stores within a host, and messages between the hosts' *leaders*, each
//! the first member on its host. Every collective opens with the same [`round`], so a disagreement is
//! caught before any member acts on it. Short data travels in that round, and needs no other.

mod mail;
mod movement;
mod reduce;
mod round;

use std::sync::{Arc, Mutex, Once};

#[cfg(any(test, fuzzing))]
pub(crate) use round::fuzz;

use super::{Group, Turn};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::transport::link::{Frame, Sender};

/// Up to this many bytes from all members together travel in the round.
const IN_THE_ROUND: usize = 64 << 10;

pub(super) struct Hosts {
    job: Arc<Job>,
    channel: u64,
    /// The members on each host. Both are in the order of the team.
    members: Vec<Vec<usize>>,
    /// This PE's host.
    own: usize,
    /// For a leader, the PEs that it sends to and receives from in each step of a round.
    partners: Vec<(Sender, Sender)>,
    /// For reductions, so that they need not allocate.
    scratch: Mutex<Vec<u8>>,
    closed: Once,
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
        let (count, leader) = (members.len(), |host: usize| pes[members[host % members.len()][0]]);
        let distances =
            (0..usize::BITS).map(|step| 1 << step).take_while(|&distance| distance < count && leader(own) == job.me);
        let step = |distance| {
            let (to, from) = (leader(own + distance), leader(own + count - distance));
            // A death may have broken half of a pair, and its other PE would not know.
            let paired = to == from && job.network().can_pair(to) && job.peers.losses.era() == 0;
            (Sender { pe: to, paired }, Sender { pe: from, paired })
        };
        let partners: Vec<_> = distances.map(step).collect();
        // Opened now, since dropping the team must not wait for that.
        partners.iter().for_each(|&(to, _)| job.open_link(to));
        Self { job: job.clone(), channel, members, own, partners, scratch: Mutex::default(), closed: Once::new() }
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

    /// Tells the leaders that would wait for this one in the next round.
    fn close(&self) {
        self.closed.call_once(|| {
            let (to, from): (Vec<Sender>, Vec<Sender>) = self.partners.iter().copied().unzip();
            to.into_iter().for_each(|pe| self.job.tell(pe, Frame::Close { channel: self.channel }));
            self.job.network().mailbox(|mailbox| mailbox.close(self.channel, &from));
        });
    }
}

impl Drop for Hosts {
    fn drop(&mut self) {
        if self.job.links.as_ref().is_some_and(|links| links.origin.is_here()) {
            self.close();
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
            if error.is_of_a_wait() {
                across.turn.break_off(error.clone());
            }
            if matches!(error, Error::Overdue { .. } | Error::Aborted { .. }) {
                hosts.close();
            }
        })
    }

    fn members(&self) -> usize {
        self.group.pes.len()
    }

    fn is_leader(&self) -> bool {
        self.turn.me() == 0
    }

    /// By its number in the world.
    fn leader_of(&self, host: usize) -> usize {
        self.group.pes[self.hosts.members[host][0]]
    }
}
