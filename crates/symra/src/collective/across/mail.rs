//! Messages between members on different hosts, who are named by their numbers in the world. Both sides know each one's length.

use super::Across;
use crate::buffer::Raw;
use crate::collective::{Call, Group};
use crate::error::Result;
use crate::transport::link::{Frame, Payload, Sender, Shared, Span, Ticket};
use crate::wait::{Stall, name_pes};

/// Sends and receives that are under way. Dropping it before they are done lets go of their buffers.
pub(super) struct Mail<'a> {
    group: &'a Group,
    channel: u64,
    call: Call,
    sent: Vec<(&'a Shared, Ticket)>,
    senders: Vec<Sender>,
}

impl<'a> Across<'a, '_> {
    /// # Safety
    /// The buffers that it is given outlive it, or its next successful [`wait`](Mail::wait).
    pub(super) unsafe fn mail(&self) -> Mail<'a> {
        Mail {
            group: self.group,
            channel: self.hosts.channel,
            call: self.turn.call,
            sent: Vec::new(),
            senders: Vec::new(),
        }
    }
}

impl<'a> Mail<'a> {
    pub(super) fn send(&mut self, to: impl Into<Sender>, bytes: Raw<u8>) -> Result<()> {
        if bytes.len > 0 {
            let (job, frame) = (self.group.job(), Frame::Message { channel: self.channel, len: bytes.len });
            let (to, payload) = (to.into(), Payload::From(Span::new(bytes.start, bytes.len)));
            // SAFETY: the promise of `mail`.
            self.sent.push(unsafe { job.post(job.mail_lane(to), to.pe, frame, payload, true) }?);
        }
        Ok(())
    }

    pub(super) fn expect(&mut self, from: impl Into<Sender>, place: Raw<u8>) {
        let from = from.into();
        // SAFETY: the promise of `mail`.
        self.group
            .job()
            .network()
            .mailbox(|mailbox| unsafe { mailbox.expect((self.channel, from), Span::new(place.start, place.len)) });
        self.senders.push(from);
    }

    /// Waits for what is expected.
    pub(super) fn receive(&mut self) -> Result<()> {
        let job = self.group.job();
        let is_awaited = |&from: &Sender| job.network().mailbox(|mailbox| mailbox.awaits((self.channel, from)));
        let mut arrived = 0;
        let all_arrived = || {
            arrived += self.senders[arrived..].iter().take_while(|from| !is_awaited(from)).count();
            arrived == self.senders.len()
        };
        job.wait(Some(&job.network().served), all_arrived, || {
            let missing = || self.senders.iter().copied().filter(is_awaited);
            let mut pes = Vec::from_iter(missing().map(|from| from.pe));
            pes.dedup();
            // The news that a PE has left may overtake what it sent as half of a pair.
            let has_gone = |&from: &Sender| {
                (!from.paired && job.has_left(from.pe))
                    || job.network().mailbox(|mailbox| mailbox.is_closed((self.channel, from)))
            };
            let waiting_for = format!("{} to join the {}", name_pes(&pes), self.call);
            Stall { waiting_for, left: self.group.rounds.loss().or(missing().find(has_gone).map(|from| from.pe)) }
        })?;
        self.senders.clear();
        Ok(())
    }

    /// Waits for that, and for the buffers of what was sent.
    pub(super) fn wait(&mut self) -> Result<()> {
        self.receive()?;
        while let Some(&(shared, ticket)) = self.sent.last() {
            if !ticket.is_nothing() {
                self.group.job().await_link(shared, |link| link.has_reached(ticket))?;
            }
            self.sent.pop();
        }
        Ok(())
    }
}

impl Drop for Mail<'_> {
    fn drop(&mut self) {
        let network = self.group.job().network();
        if !self.senders.is_empty() {
            network.mailbox(|mailbox| mailbox.cancel(self.channel));
        }
        for &(shared, ticket) in &self.sent {
            // Closing the link would look like a death, so the peer first gets the time that any wait has.
            let _ = self.group.job().await_link(shared, |link| link.has_reached(ticket));
        }
    }
}
