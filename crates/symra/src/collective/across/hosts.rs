//! A team of several hosts in a job: what it keeps between calls, and the [`Medium`] of seats and links that they run on.

use std::ops::Range;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use super::Across;
use super::mail::LinkMail;
use super::medium::{Blocks, Medium, ROOMS, Room, Traffic};
use super::parcel::Parcels;
use super::roster::Roster;
use super::tree::{self, Level};
use crate::buffer::Raw;
use crate::collective::exchange::whole;
use crate::collective::{Group, Reducer, Turn, movement, reduce};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::process::lock;
use crate::transport::link::{Frame, Sender};

pub(in crate::collective) struct Hosts {
    job: Arc<Job>,
    pub(super) channel: u64,
    roster: Roster,
    levels: Vec<Level>,
    /// For a leader, those that it meets in a round.
    partners: Vec<Sender>,
    buffers: Mutex<(Parcels, [Vec<u8>; ROOMS])>,
}

impl Hosts {
    pub(in crate::collective) fn new(job: &Arc<Job>, pes: &[usize], me: usize, channel: u64) -> Result<Self> {
        let roster = Roster::new(pes.iter().map(|&pe| job.hosts[pe]));
        let levels = tree::levels(roster.hosts(), roster.host_of[me]);
        let led = levels.iter().filter(|_| roster.near_index(me) == 0);
        let hosts = led.flat_map(|level| level.targets().chain([level.source()]));
        // A death may have broken half of a pair, and its other PE would not know.
        let sender = |pe| Sender { pe, paired: job.network().can_pair(pe) && job.peers.losses.era() == 0 };
        let mut partners = Vec::from_iter(hosts.map(|host| sender(pes[roster.leader(host)])));
        partners.sort();
        partners.dedup();
        // Opened now, since dropping the team must not wait for that. The lower PE opens a pair, so those come last.
        let opened = partners.iter().rev().try_for_each(|&partner| job.open_link(partner, channel));
        opened.inspect_err(|error| job.give_up_team(channel, error))?;
        Ok(Self { job: job.clone(), channel, roster, levels, partners, buffers: Mutex::default() })
    }

    #[inline(never)]
    pub(in crate::collective) fn run<'turn, R>(
        &self,
        group: &Group,
        turn: &mut Turn<'turn>,
        work: impl AsyncFnOnce(&mut Across<'_, InJob<'_, 'turn>>) -> Result<R>,
    ) -> Result<R> {
        let ((parcels, rooms), call) = (&mut *lock(&self.buffers), turn.call);
        let (medium, Self { roster, levels, .. }) = (InJob { group, hosts: self, turn, rooms }, self);
        let mut across = Across { medium, call, me: group.me, pes: &group.pes, roster, levels, parcels };
        let Poll::Ready(outcome) = pin!(work(&mut across)).poll(&mut Context::from_waker(Waker::noop())) else {
            unreachable!("a job's waits block")
        };
        parcels.trim();
        outcome.inspect_err(|error| self.fail(turn, error))
    }

    #[cold]
    fn fail(&self, turn: &mut Turn, error: &Error) {
        if error.is_of_a_wait() {
            turn.break_off(error.clone());
            self.job.give_up_team(self.channel, error);
        }
    }

    pub(super) fn sender(&self, pe: usize, traffic: Traffic) -> Sender {
        let paired = Sender { pe, paired: true };
        if traffic == Traffic::Round && self.partners.contains(&paired) { paired } else { pe.into() }
    }
}

/// Tells the leaders that would wait for this one in the next round.
impl Drop for Hosts {
    fn drop(&mut self) {
        if self.job.links.as_ref().is_some_and(|links| links.origin.is_here()) {
            self.partners.iter().for_each(|&to| self.job.tell(to, Frame::Close { channel: self.channel }));
            self.job.network().mailbox(|mailbox| mailbox.close(self.channel, &self.partners));
        }
    }
}

pub(in crate::collective) struct InJob<'a, 'turn> {
    group: &'a Group,
    hosts: &'a Hosts,
    turn: &'a mut Turn<'turn>,
    rooms: &'a mut [Vec<u8>; ROOMS],
}

impl<'a> Medium for InJob<'a, '_> {
    type Mail = LinkMail<'a>;

    unsafe fn mail(&self, traffic: Traffic) -> Self::Mail {
        LinkMail::new(self.group, self.hosts, traffic, self.turn.call)
    }

    fn room(&mut self, room: Room, len: usize) -> Raw<u8> {
        super::line_in(&mut self.rooms[room as usize], len)
    }

    fn payload_len(&self) -> usize {
        self.turn.rounds.payload_len
    }

    async fn publish(&mut self, bytes: &[u8], compares_calls: bool) -> Result<()> {
        self.turn.compares_calls = compares_calls;
        let outcome = self.turn.publish(bytes);
        self.turn.compares_calls = true;
        outcome
    }

    fn published(&self, member: usize) -> &[u8] {
        self.turn.published(member)
    }

    async fn broadcast(&mut self, root: usize, input: Raw<u8>, output: Raw<u8>) -> Result<()> {
        movement::broadcast(self.turn, root, input, output)
    }

    async fn all_reduce(&mut self, input: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> Result<()> {
        reduce::all_reduce(self.turn, input, output, reducer)
    }

    async fn read_all(
        &mut self,
        input: Raw<u8>,
        unit: usize,
        consume: impl FnMut(Range<usize>, &[*mut u8]),
    ) -> Result<()> {
        self.turn.read_all(&whole(input, input.len, unit), true, |_| 0, consume)
    }

    async fn gather(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        range_of: impl Fn(usize) -> Range<usize>,
    ) -> Result<()> {
        let longest = (0..self.turn.members()).map(|member| range_of(member).len()).fold(0, usize::max);
        movement::gather(self.turn, input, output, longest, range_of)
    }

    async fn exchange(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        longest: usize,
        blocks: impl Fn(usize) -> Blocks,
    ) -> Result<()> {
        let (sent, offset) = (|to| blocks(to).sent, |from| blocks(from).offset);
        movement::exchange(self.turn, input, output, longest, sent, offset, |from| blocks(from).received)
    }
}
