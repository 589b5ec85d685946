//! All-reduce and reduce-scatter, across hosts.
//!
//! By every path, the members of each host are combined in their order, and then each range of the tree is its left half
//! combined with its right half. 16-bit floats travel as `f32`, so that they are rounded once.

use std::ops::Range;
use std::slice;

use super::medium::{Mail, Medium, Room, Traffic};
use super::parcel::{Parcel, well_formed};
use super::tree::{Level, Trade};
use super::{Across, IN_THE_ROUND, LINE, WINDOW, windows};
use crate::buffer::Raw;
use crate::collective::Reducer;
use crate::collective::exchange::Unspoilt;
use crate::error::Result;

/// The one for elements as they travel.
pub(super) fn wide(reducer: Reducer) -> Reducer {
    reducer.widening.map_or(reducer, |_| Reducer::of::<f32>(reducer.op).expect("floats have the same operators"))
}

/// Writes elements that have travelled to the output. 16-bit ones come from a room.
pub(super) fn narrow(reducer: Reducer, wide: Raw<u8>, output: Raw<u8>) {
    match reducer.widening {
        // SAFETY: a room is aligned, and has a float for each element of the output.
        Some(widening) => unsafe {
            (widening.narrow)(slice::from_raw_parts(wide.start.cast(), output.len / 2), output.start)
        },
        None => output.copy_from(wide),
    }
}

/// The output may be exactly one of the inputs.
pub(super) fn combine_two(reducer: Reducer, output: Raw<u8>, inputs: [Raw<u8>; 2]) {
    assert!(inputs.iter().all(|input| input.len == output.len));
    // SAFETY: they are equally long.
    unsafe { (reducer.kernel)(&[output.start], &inputs.map(|input| input.start), output.len) }
}

impl<M: Medium> Across<'_, M> {
    /// The elements as they travel: in the spare room, if they are 16-bit floats.
    pub(super) fn widen(&mut self, reducer: Reducer, input: Raw<u8>) -> Raw<u8> {
        let Some(widening) = reducer.widening else { return input };
        let wide = self.medium.room(Room::Spare, 2 * input.len);
        // SAFETY: a room is aligned, and this one has a float for each element of the input.
        unsafe { (widening.widen)(input.start, slice::from_raw_parts_mut(wide.start.cast(), input.len / 2)) };
        wide
    }

    pub(in crate::collective) async fn all_reduce(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        reducer: Reducer,
    ) -> Result<()> {
        let unspoilt = Unspoilt::new(input, output, input.start == output.start);
        for window in windows(input.len, WINDOW, reducer.element_size) {
            let (input, output) =
                (self.widen(reducer, unspoilt.input.range(window.clone())), output.range(window.clone()));
            let result = if reducer.widening.is_some() { input } else { output };
            // Among few hosts, halving saves too few bytes to pay for its steps.
            if input.len <= if self.roster.hosts() <= 4 { 3 * IN_THE_ROUND } else { IN_THE_ROUND } {
                result.copy_from(self.reduce_in_the_round(input, wide(reducer)).await?);
            } else {
                if window.start == 0 {
                    self.sync().await?;
                }
                let partial = self.reduce_near(input, result, wide(reducer)).await?;
                if self.is_leader() {
                    self.reduce_among_leaders(partial, result, wide(reducer)).await?;
                }
                self.pass_on(0, result, result).await?;
            }
            narrow(reducer, result, output);
        }
        Ok(())
    }

    pub(in crate::collective) async fn reduce_scatter(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        reducer: Reducer,
    ) -> Result<()> {
        let (members, len, order) = (self.members(), output.len, &self.roster.by_share);
        if input.len <= IN_THE_ROUND {
            let all = self.medium.room(Room::Work, input.len);
            return self.all_reduce(input, all, reducer).await.map(|()| output.copy_from(all.part(self.me * len, len)));
        }
        self.sync().await?;
        let unspoilt = Unspoilt::new(input, output, output.start == input.start.wrapping_add(self.me * len));
        for window in windows(len, WINDOW / members, reducer.element_size) {
            // Packed so that each host's share is its members' parts, unless it is that already.
            let (work, width) = (self.medium.room(Room::Work, members * window.len()), window.len());
            let is_packed = width == len && order.members.is_sorted();
            for (index, member) in order.members.iter().enumerate().filter(|_| !is_packed) {
                work.part(index * width, width).copy_from(unspoilt.input.part(member * len + window.start, width));
            }
            let packed = self.widen(reducer, if is_packed { unspoilt.input } else { work });
            let all = if reducer.widening.is_some() { packed } else { work };
            let (width, own) = (all.len / members, self.levels[self.levels.len() - 1].kept());
            let range_of = |shares: Range<usize>| order.starts[shares.start] * width..order.starts[shares.end] * width;
            let partial = self.reduce_near(packed, all, wide(reducer)).await?;
            if self.is_leader() {
                // SAFETY: no room is asked for again until it has waited.
                let mut mail = unsafe { self.medium.mail(Traffic::Bulk) };
                self.halve(&mut mail, partial, all, range_of, wide(reducer)).await?;
                mail.wait().await?;
            }
            let own = all.range(range_of(own));
            self.pass_on(0, own, own).await?;
            narrow(reducer, own.part(self.roster.near_index(self.me) * width, width), output.range(window));
        }
        Ok(())
    }

    /// Returns this host's result, which is in `output` unless it is the input.
    async fn reduce_near(&mut self, input: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> Result<Raw<u8>> {
        if self.is_alone() { Ok(input) } else { self.medium.all_reduce(input, output, reducer).await.map(|()| output) }
    }

    async fn reduce_in_the_round(&mut self, input: Raw<u8>, reducer: Reducer) -> Result<Raw<u8>> {
        let body = self.parcels.own.resize(input.len);
        let met = self.reduce_near(input, body, reducer).await.map(|partial| body.copy_from(partial));
        let merge = |_: &Level, left: &mut Parcel, right: &Parcel| {
            let (left, right) = (Raw::of_mut(left.body_mut()), Raw::of(right.body()));
            well_formed([left.len, right.len] == [input.len; 2]).map(|()| combine_two(reducer, left, [left, right]))
        };
        self.round(met, merge).await.map(|()| Raw::of(self.parcels.own.body()))
    }

    /// Halves on the way up the tree, and doubles on the way down.
    async fn reduce_among_leaders(&mut self, partial: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> Result<()> {
        let (hosts, len, unit) = (self.roster.hosts(), partial.len, LINE.next_multiple_of(reducer.element_size));
        // SAFETY: the caller's buffers, and a room that is not asked for again until it has waited.
        let mut mail = unsafe { self.medium.mail(Traffic::Bulk) };
        if hosts == 2 {
            // Two send as many bytes if each combines all, and save a step.
            let (level, incoming) = (&self.levels[0], self.medium.room(Room::Incoming, len));
            mail.expect(self.roster.leader(level.source()), incoming);
            mail.send(self.roster.leader(level.source()), partial)?;
            return mail.wait().await.map(|()| combine_two(reducer, output, level.in_order(partial, incoming)));
        }
        let start_of = |share: usize| len.min(share * len.div_ceil(unit) / hosts * unit);
        let range_of = |shares: Range<usize>| start_of(shares.start)..start_of(shares.end);
        self.halve(&mut mail, partial, output, range_of, reducer).await?;
        // A result overwrites what was sent, but comes from the host that has received that.
        for level in self.levels.iter().rev() {
            let part_of = |shares| output.range(range_of(shares));
            self.trade(&mut mail, level.trades().map(Trade::undone), part_of, part_of).await?;
        }
        mail.wait().await
    }

    /// Leaves the result for this host's share in that range of `output`.
    async fn halve(
        &mut self,
        mail: &mut M::Mail,
        mut partial: Raw<u8>,
        output: Raw<u8>,
        range_of: impl Fn(Range<usize>) -> Range<usize>,
        reducer: Reducer,
    ) -> Result<()> {
        // No later level keeps more than the first.
        let first = range_of(self.levels[0].kept());
        let incoming = self.medium.room(Room::Incoming, first.len());
        let taken = |shares| {
            let range = range_of(shares);
            incoming.range(range.start - first.start..range.end - first.start)
        };
        for level in self.levels {
            self.trade(mail, level.trades(), |shares| partial.range(range_of(shares)), taken).await?;
            let kept = range_of(level.kept());
            combine_two(reducer, output.range(kept.clone()), level.in_order(partial.range(kept), taken(level.kept())));
            partial = output;
        }
        Ok(())
    }
}
