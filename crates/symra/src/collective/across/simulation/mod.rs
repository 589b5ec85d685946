//! Runs every member's real [`Across`] on one thread, against a simulated network and clock.
//!
//! Only the [`Medium`](super::Medium) is replaced: [`network`] stands for the links, and [`member`] for the seats.

mod cases;
mod member;
mod network;
mod tests;

use std::cell::RefCell;
use std::task::{Context, Poll, Waker};

use super::medium::ROOMS;
use super::parcel::Parcels;
use super::roster::Roster;
use super::{Across, tree};
use crate::collective::Call;
use crate::error::Result;
use member::{Meeting, Member};
use network::Network;

/// Longer than any room that is asked for.
const SHARED_ROOM: usize = 16 << 20;

struct Simulation {
    roster: Roster,
    network: RefCell<Network>,
    /// One for each host.
    meetings: RefCell<Vec<Meeting>>,
    /// A member that has left the job.
    absent: Option<usize>,
    /// Where the members' own rooms would not fit in memory, all use these, and results mean nothing.
    shared_rooms: Option<RefCell<[Vec<u8>; ROOMS]>>,
}

/// What a member has spent.
#[derive(Clone, Copy, Debug, Default)]
struct Cost {
    /// The longest chain of messages that it has waited for, each sent after the one before had arrived.
    steps: usize,
    /// The members that it has sent to or received from.
    partners: usize,
    sent: usize,
    /// Its rooms and parcels, and the most that has waited in its mailbox.
    buffers: usize,
    /// When it returned, in nanoseconds.
    time: u64,
}

impl Simulation {
    /// Takes any name for each member's host.
    fn new(hosts: &[usize]) -> Self {
        let roster = Roster::new(hosts.iter().copied());
        let (network, meetings) = (Network::new(&roster), (0..roster.hosts()).map(|_| Meeting::default()).collect());
        Self { roster, network: network.into(), meetings: RefCell::new(meetings), absent: None, shared_rooms: None }
    }

    fn share_rooms(&mut self) {
        self.shared_rooms = Some([(); ROOMS].map(|()| vec![0; SHARED_ROOM]).into());
    }

    /// `start` gives the time at which a member makes its call, and the call. Panics if any would hang.
    fn run<R>(
        &self,
        start: impl Fn(usize) -> (u64, Call),
        work: impl AsyncFn(&mut Across<'_, Member<'_>>) -> Result<R>,
    ) -> Vec<(Result<R>, Cost)> {
        let (roster, pes) = (&self.roster, Vec::from_iter(0..self.roster.host_of.len()));
        let live = async |me: usize| {
            let ((time, call), levels) = (start(me), &tree::levels(roster.hosts(), roster.host_of[me]));
            self.network.borrow_mut().wake(me, time);
            self.until(|network| network.now >= time).await;
            let (medium, parcels) = (Member::new(self, me, call), &mut Parcels::default());
            let mut across = Across { medium, call, me, pes: &pes, roster, levels, parcels };
            let outcome = work(&mut across).await;
            let mut cost = self.network.borrow().cost(me);
            cost.buffers += across.medium.room_bytes() + across.parcels.bytes();
            (outcome, cost)
        };
        let present = || pes.iter().copied().filter(|&me| Some(me) != self.absent);
        let mut lives = Vec::from_iter(pes.iter().map(|&me| Box::pin(live(me))));
        let mut ends = Vec::from_iter(pes.iter().map(|_| None));
        present().for_each(|me| self.network.borrow_mut().wake(me, 0));
        while let Some(me) = { self.network.borrow_mut().next() } {
            if ends[me].is_none()
                && Some(me) != self.absent
                && let Poll::Ready(end) = lives[me].as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                ends[me] = Some(end);
            }
        }
        present().map(|me| ends[me].take().unwrap_or_else(|| panic!("member {me} hangs"))).collect()
    }

    /// It is asked again at each event that concerns the member.
    async fn until(&self, holds: impl Fn(&Network) -> bool) {
        std::future::poll_fn(|_| if holds(&self.network.borrow()) { Poll::Ready(()) } else { Poll::Pending }).await
    }
}
