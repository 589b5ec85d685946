//! Scans, across hosts. Each window is a round.
//!
//! Within a lap of the [roster](super::roster), members are in the order of their hosts. So a member's result combines
//! the totals of the earlier laps, then its own lap's earlier hosts, then its own host's members in that lap. All laps
//! climb the tree together. A team whose hosts' members are consecutive has one.

use std::mem::{swap, take};
use std::ops::Range;

use super::medium::{Medium, Room};
use super::parcel::{Parcel, well_formed};
use super::reduce::{combine_two, narrow, wide};
use super::tree::Level;
use super::{Across, WINDOW, windows};
use crate::buffer::Raw;
use crate::collective::Reducer;
use crate::collective::exchange::Unspoilt;
use crate::error::Result;

/// The layout of a parcel that has some elements for each lap, and then a byte that says whether they count, since not
/// every operator has a neutral element. It may end early.
#[derive(Clone, Copy)]
struct Laps {
    len: usize,
    reducer: Reducer,
}

impl Laps {
    fn stride(self) -> usize {
        self.len + 1
    }

    fn get(self, parcel: &Parcel, lap: usize) -> Option<Raw<u8>> {
        let entry = parcel.body().chunks_exact(self.stride()).nth(lap)?;
        (entry[self.len] != 0).then(|| Raw::of(&entry[..self.len]))
    }

    /// The elements of a lap, which count from now on.
    fn insert(self, parcel: &mut Parcel, lap: usize) -> Raw<u8> {
        let laps = parcel.len() / self.stride();
        parcel.resize(laps.max(lap + 1) * self.stride());
        (laps..lap).for_each(|skipped| parcel.body_mut()[skipped * self.stride() + self.len] = 0);
        let entry = &mut parcel.body_mut()[lap * self.stride()..][..self.stride()];
        entry[self.len] = 1;
        Raw::of_mut(&mut entry[..self.len])
    }

    /// Combines elements with those of a lap. They come first if `is_earlier`.
    fn add(self, parcel: &mut Parcel, lap: usize, elements: Option<Raw<u8>>, is_earlier: bool) {
        let Some(elements) = elements else { return };
        match (self.get(parcel, lap), self.insert(parcel, lap)) {
            (None, place) => place.copy_from(elements),
            (_, place) if is_earlier => combine_two(self.reducer, place, [elements, place]),
            (_, place) => combine_two(self.reducer, place, [place, elements]),
        }
    }
}

impl<M: Medium> Across<'_, M> {
    /// `count` is this member's number, or one more.
    pub(in crate::collective) async fn scan(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        reducer: Reducer,
        count: usize,
    ) -> Result<()> {
        let unspoilt = Unspoilt::new(input, output, input.start == output.start);
        for window in windows(input.len, WINDOW / 4 / self.roster.laps.len(), reducer.element_size) {
            let (input, output) = (self.widen(reducer, unspoilt.input.range(window.clone())), output.range(window));
            let result = if reducer.widening.is_some() { input } else { output };
            let laps = Laps { len: input.len, reducer: wide(reducer) };
            let own = self.scan_near(laps, input, count).await;
            let before = self.scan_hosts(laps, own.as_ref().map(drop).map_err(Clone::clone)).await?;
            match (before, own?) {
                (Some(before), Some(own)) => combine_two(laps.reducer, result, [before, own]),
                (before, own) => laps.reducer.combine(result, before.or(own).into_iter()),
            }
            narrow(reducer, result, output);
        }
        Ok(())
    }

    /// Gives the leader's parcel this host's total for each lap. Returns what this member needs of its own lap here.
    async fn scan_near(&mut self, laps: Laps, input: Raw<u8>, count: usize) -> Result<Option<Raw<u8>>> {
        let (roster, near) = (self.roster, self.near());
        let index_of = |member: usize| near.partition_point(|&other| other < member);
        let in_lap =
            |lap| index_of(roster.laps[lap])..roster.laps.get(lap + 1).map_or(near.len(), |&next| index_of(next));
        let own = in_lap(roster.lap_of(self.me)).start..index_of(count);

        let mut totals = Vec::from_iter(near.iter().filter(|_| self.is_leader()).map(|&member| roster.lap_of(member)));
        totals.dedup();
        // Nobody comes after the last host in the last lap.
        totals.retain(|&lap| lap + 1 < roster.laps.len() || roster.host_of[self.me] + 1 < roster.hosts());
        self.parcels.own.resize(0);
        // The last first, so that the parcel does not move after that.
        let total = |&lap: &usize| (laps.insert(&mut self.parcels.own, lap), in_lap(lap));
        let mut sums = Vec::from_iter(totals.iter().rev().map(total));
        let partial = match own.len() {
            0 => None,
            1 if count > self.me => Some(input),
            _ => Some(self.medium.room(Room::Work, input.len)).inspect(|&partial| sums.push((partial, own))),
        };
        let add_up = |window: Range<usize>, inputs: &[*mut u8]| {
            for (sum, members) in &sums {
                // SAFETY: each member has offered the window, and each sum has a member.
                unsafe {
                    (laps.reducer.kernel)(&[sum.range(window.clone()).start], &inputs[members.clone()], window.len())
                };
            }
        };
        match self.is_alone() {
            true => add_up(0..input.len, &[input.start]),
            false => self.medium.read_all(input, laps.reducer.element_size, add_up).await?,
        }
        Ok(partial)
    }

    /// Returns what comes before this host's members in this member's lap.
    async fn scan_hosts(&mut self, laps: Laps, met: Result<()>) -> Result<Option<Raw<u8>>> {
        let (count, mut before) = (self.roster.laps.len(), take(&mut self.parcels.spare));
        before.resize(0);
        let merge = |level: &Level, left: &mut Parcel, right: &Parcel| {
            if !level.is_left() {
                (0..count).for_each(|lap| laps.add(&mut before, lap, laps.get(left, lap), true));
            }
            let needed = count - usize::from(level.is_root());
            (0..needed).for_each(|lap| laps.add(left, lap, laps.get(right, lap), false));
            if level.is_root() {
                for lap in 0..needed {
                    // So that the parcel has the lap, and does not move.
                    well_formed(laps.get(left, lap).is_some())?;
                    let earlier = lap.checked_sub(1).and_then(|earlier| laps.get(left, earlier));
                    laps.add(left, lap, earlier, true);
                    laps.add(&mut before, lap + 1, laps.get(left, lap), true);
                }
                swap(left, &mut before);
            }
            Ok(())
        };
        self.round(met, merge).await?;
        self.parcels.spare = before;
        Ok(laps.get(&self.parcels.own, self.roster.lap_of(self.me)))
    }
}
