//! A simulated member's [`Medium`]. Within a host, members use each other's buffers between two meetings, in no time.

use std::ops::Range;
use std::rc::Rc;

use super::Simulation;
use super::network::SimulatedMail;
use crate::buffer::Raw;
use crate::collective::across::line_in;
use crate::collective::across::medium::{Blocks, Medium, ROOMS, Room, Traffic};
use crate::collective::rounds::mismatch;
use crate::collective::{Call, Reducer, Rounds};
use crate::error::{Error, Result};

/// What a member brings to the others on its host.
struct Offer {
    member: usize,
    call: Call,
    input: Raw<u8>,
    output: Raw<u8>,
    published: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Meeting {
    arrived: Vec<Offer>,
    /// How many are over, and the offers of the last.
    count: usize,
    last: Rc<[Offer]>,
}

pub(super) struct Member<'a> {
    simulation: &'a Simulation,
    me: usize,
    pub(super) call: Call,
    offers: Rc<[Offer]>,
    rooms: [Vec<u8>; ROOMS],
    longest: [usize; ROOMS],
}

impl<'a> Member<'a> {
    pub(super) fn new(simulation: &'a Simulation, me: usize, call: Call) -> Self {
        Self { simulation, me, call, offers: Rc::default(), rooms: Default::default(), longest: [0; ROOMS] }
    }

    pub(super) fn room_bytes(&self) -> usize {
        self.longest.iter().sum()
    }

    async fn meet(&mut self, [input, output]: [Raw<u8>; 2], published: &[u8], compares_calls: bool) -> Result<()> {
        let Simulation { roster, meetings, network, absent, .. } = self.simulation;
        let (host, near) = (roster.host_of[self.me], roster.near(self.me));
        if let Some(pe) = absent.filter(|absent| near.contains(absent)) {
            return Err(Error::Left { pe, waiting_for: "a round".into() });
        }
        let count = {
            let (Meeting { arrived, count, last }, network) =
                (&mut meetings.borrow_mut()[host], &mut *network.borrow_mut());
            arrived.push(Offer { member: self.me, call: self.call, input, output, published: published.into() });
            let before = *count;
            if arrived.len() == near.len() {
                arrived.sort_by_key(|offer| offer.member);
                (*count, *last) = (before + 1, arrived.drain(..).collect());
                let steps = near.iter().map(|&member| network.ends[member].cost.steps).fold(0, usize::max);
                for &member in near {
                    network.ends[member].cost.steps = steps;
                    network.wake(member, 0);
                }
            }
            before
        };
        self.simulation.until(|_| meetings.borrow()[host].count > count).await;
        self.offers = meetings.borrow()[host].last.clone();
        match self.offers.iter().find(|other| compares_calls && other.call != self.call) {
            Some(other) => Err(mismatch(self.me, self.call, other.member, other.call)),
            None => Ok(()),
        }
    }

    /// Does `work` while every member's buffers are on offer.
    async fn between_meetings(&mut self, buffers: [Raw<u8>; 2], work: impl FnOnce(&[Offer])) -> Result<()> {
        self.meet(buffers, &[], true).await?;
        work(&self.offers);
        self.meet(buffers, &[], true).await
    }
}

impl<'a> Medium for Member<'a> {
    type Mail = SimulatedMail<'a>;

    unsafe fn mail(&self, traffic: Traffic) -> Self::Mail {
        SimulatedMail::new(self.simulation, self.me, traffic)
    }

    fn room(&mut self, room: Room, len: usize) -> Raw<u8> {
        let room = room as usize;
        self.longest[room] = self.longest[room].max(len);
        match &self.simulation.shared_rooms {
            Some(rooms) => Raw::of_mut(&mut rooms.borrow_mut()[room][..len]),
            None => line_in(&mut self.rooms[room], len),
        }
    }

    fn payload_len(&self) -> usize {
        Rounds::team_payload_len(self.simulation.roster.near(self.me).len())
    }

    async fn publish(&mut self, bytes: &[u8], compares_calls: bool) -> Result<()> {
        assert!(bytes.len() <= self.payload_len());
        self.meet([Raw::of(&[]); 2], bytes, compares_calls).await
    }

    fn published(&self, member: usize) -> &[u8] {
        &self.offers[member].published
    }

    async fn broadcast(&mut self, root: usize, input: Raw<u8>, output: Raw<u8>) -> Result<()> {
        self.between_meetings([input, output], |offers| output.copy_from(offers[root].input)).await
    }

    async fn all_reduce(&mut self, input: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> Result<()> {
        let me = self.me;
        let reduce = |offers: &[Offer]| {
            if offers[0].member == me {
                reducer.combine(output, offers.iter().map(|offer| offer.input));
                offers.iter().for_each(|offer| offer.output.copy_from(output));
            }
        };
        self.between_meetings([input, output], reduce).await
    }

    async fn read_all(
        &mut self,
        input: Raw<u8>,
        _: usize,
        mut consume: impl FnMut(Range<usize>, &[*mut u8]),
    ) -> Result<()> {
        let read =
            |offers: &[Offer]| consume(0..input.len, &Vec::from_iter(offers.iter().map(|offer| offer.input.start)));
        self.between_meetings([input; 2], read).await
    }

    async fn gather(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        range_of: impl Fn(usize) -> Range<usize>,
    ) -> Result<()> {
        let copy = |(index, offer): (usize, &Offer)| output.range(range_of(index)).copy_from(offer.input);
        self.between_meetings([input, output], |offers| offers.iter().enumerate().for_each(copy)).await
    }

    async fn exchange(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        longest: usize,
        blocks: impl Fn(usize) -> Blocks,
    ) -> Result<()> {
        let copy = |(index, offer): (usize, &Offer)| {
            let Blocks { received, offset, .. } = blocks(index);
            assert!(received.len() <= longest);
            output.range(received.clone()).copy_from(offer.input.range(offset..offset + received.len()));
        };
        self.between_meetings([input, output], |offers| offers.iter().enumerate().for_each(copy)).await
    }
}
