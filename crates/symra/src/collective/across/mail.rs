//! Messages between members on different hosts, over a job's links. Both sides know each one's length.

use super::Hosts;
use super::medium::{Mail, Traffic};
use crate::buffer::Raw;
use crate::collective::{Call, Group};
use crate::error::Result;
use crate::transport::link::{Frame, Payload, Sender, Shared, Span, Ticket};
use crate::wait::{Stall, name_pes};

pub(in crate::collective) struct LinkMail<'a> {
    group: &'a Group,
    hosts: &'a Hosts,
    traffic: Traffic,
    call: Call,
    sent: Vec<(&'a Shared, Ticket)>,
    senders: Vec<Sender>,
}

impl<'a> LinkMail<'a> {
    pub(super) fn new(group: &'a Group, hosts: &'a Hosts, traffic: Traffic, call: Call) -> Self {
        Self { group, hosts, traffic, call, sent: Vec::new(), senders: Vec::new() }
    }

    fn sender(&self, member: usize) -> Sender {
        self.hosts.sender(self.group.pes[member], self.traffic)
    }

    fn await_senders(&self, senders: &[Sender]) -> Result<()> {
        let (job, channel) = (self.group.job(), self.hosts.channel);
        let is_awaited = |&from: &Sender| job.network().mailbox(|mailbox| mailbox.awaits((channel, from)));
        let mut arrived = 0;
        let all_arrived = || {
            arrived += senders[arrived..].iter().take_while(|from| !is_awaited(from)).count();
            arrived == senders.len()
        };
        job.wait(Some(&job.network().served), all_arrived, || {
            let missing = || senders.iter().copied().filter(is_awaited);
            // The news that a PE has left may overtake what it sent as half of a pair.
            let has_gone = |&from: &Sender| {
                (!from.paired && job.has_left(from.pe))
                    || job.network().mailbox(|mailbox| mailbox.is_closed((channel, from)))
            };
            let pes = Vec::from_iter(missing().map(|from| from.pe));
            let waiting_for = format!("{} to join the {}", name_pes(&pes), self.call);
            Stall { waiting_for, left: self.group.rounds.absentee().or(missing().find(has_gone).map(|from| from.pe)) }
        })
    }
}

impl Mail for LinkMail<'_> {
    fn send(&mut self, to: usize, bytes: Raw<u8>) -> Result<()> {
        if bytes.len > 0 {
            let (job, frame) = (self.group.job(), Frame::Message { channel: self.hosts.channel, len: bytes.len });
            let (to, payload) = (self.sender(to), Payload::From(Span::new(bytes.start, bytes.len)));
            // SAFETY: the promise of `Medium::mail`.
            let sent = unsafe { job.post(job.mail_lane(to), to.pe, frame, payload, true) }?;
            self.sent.extend((!sent.1.is_nothing()).then_some(sent));
        }
        Ok(())
    }

    fn expect(&mut self, from: usize, place: Raw<u8>) {
        if place.len > 0 {
            let (from, place) = (self.sender(from), Span::new(place.start, place.len));
            // SAFETY: the promise of `Medium::mail`.
            self.group.job().network().mailbox(|mailbox| unsafe { mailbox.expect((self.hosts.channel, from), place) });
            if self.senders.last() != Some(&from) {
                self.senders.push(from);
            }
        }
    }

    async fn receive(&mut self, from: usize) -> Result<()> {
        let from = self.sender(from);
        self.await_senders(&[from]).map(|()| self.senders.retain(|&other| other != from))
    }

    async fn wait(&mut self) -> Result<()> {
        self.await_senders(&self.senders)?;
        self.senders.clear();
        while let Some(&(shared, ticket)) = self.sent.last() {
            self.group.job().await_link(shared, |link| link.has_reached(ticket))?;
            self.sent.pop();
        }
        Ok(())
    }
}

impl Drop for LinkMail<'_> {
    fn drop(&mut self) {
        let network = self.group.job().network();
        if !self.senders.is_empty() {
            network.mailbox(|mailbox| mailbox.cancel(self.hosts.channel));
        }
        for &(shared, ticket) in &self.sent {
            // Closing the link would look like a death, so the peer first gets the time that any wait has.
            let _ = self.group.job().await_link(shared, |link| link.has_reached(ticket));
        }
    }
}
