//! All-to-all, across hosts. A tiny one travels in the round, and short blocks go through the leaders. Others go from
//! member to member, so that each byte crosses one link.

use std::ops::Range;

use zerocopy::IntoBytes;

use super::medium::{Blocks, Mail, Medium, Room, Traffic};
use super::parcel::well_formed;
use super::{Across, GATHERED_IN_THE_ROUND, WINDOW};
use crate::buffer::Raw;
use crate::collective::exchange::Unspoilt;
use crate::collective::movement::{fits, starts};
use crate::error::Result;

/// Passing on a block of this length at every level costs less than a message of its own.
const RELAYED_UP_TO: usize = 256;
/// Up to this many members, reading all their tables of lengths is quicker than another round.
const TABLES_UP_TO: usize = 12;

impl<M: Medium> Across<'_, M> {
    pub(in crate::collective) async fn all_to_all(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        len: usize,
    ) -> Result<()> {
        let (me, roster, block) = (self.me, self.roster, |member: usize| member * len..(member + 1) * len);
        if input.len * self.members() <= GATHERED_IN_THE_ROUND {
            return self.exchange_in_the_round(input, output, |_, to| block(to), |from| from * len).await;
        }
        self.sync().await?;
        let relayed = len.saturating_mul(roster.hosts() * roster.most_on_a_host.pow(2));
        if roster.hosts() > 2 && len <= RELAYED_UP_TO && relayed <= 2 * WINDOW {
            return self.relay(input, output, len).await;
        }
        self.exchange(input, output, len, |other| Blocks {
            sent: block(other),
            received: block(other),
            offset: me * len,
        })
        .await
    }

    pub(in crate::collective) async fn all_to_all_varying(
        &mut self,
        input: Raw<u8>,
        lens: &[usize],
        output: Raw<u8>,
        unit: usize,
    ) -> Result<Vec<usize>> {
        let (me, members, sent) = (self.me, self.members(), starts(lens));
        // Where each member's block for this one starts in its input, and its length.
        let mut coming = vec![[0; 2]; members];
        let longest = if members <= TABLES_UP_TO {
            let shared = self.share(Ok((sent.clone(), output.len))).await?;
            let (tables, rooms): (Vec<Vec<usize>>, Vec<usize>) = shared.into_iter().unzip();
            well_formed(tables.iter().all(|table| table.len() == members + 1 && table.is_sorted()))?;
            let block = |from: usize, to: usize| tables[from][to]..tables[from][to + 1];
            let lens_for = |to| (0..members).map(move |from| block(from, to).len());
            self.check_all(|to| fits(lens_for(to).sum(), rooms[to], unit))?;
            if tables.iter().map(|table| table[members]).sum::<usize>() <= GATHERED_IN_THE_ROUND {
                let lens = Vec::from_iter(lens_for(me));
                let received = starts(&lens);
                return self.exchange_in_the_round(input, output, block, |from| received[from]).await.map(|()| lens);
            }
            (0..members).for_each(|from| coming[from] = [block(from, me).start, block(from, me).len()]);
            (0..members).flat_map(lens_for).fold(0, usize::max)
        } else {
            (0..members).for_each(|to| coming[to] = [sent[to], lens[to]]);
            let table = Raw::of_mut(coming.as_mut_bytes());
            self.all_to_all(table, table, size_of::<[usize; 2]>()).await?;
            let fit = fits(coming.iter().map(|[_, len]| *len).fold(0, usize::saturating_add), output.len, unit);
            self.fold(fit.map(|()| lens.iter().copied().fold(0, usize::max)), usize::max).await?
        };
        let lens = Vec::from_iter(coming.iter().map(|[_, len]| *len));
        let received = starts(&lens);
        let blocks = |other: usize| Blocks {
            sent: sent[other]..sent[other + 1],
            received: received[other]..received[other + 1],
            offset: coming[other][0],
        };
        self.exchange(input, output, longest, blocks).await.map(|()| lens)
    }

    /// `block` is the range of one member's input that goes to another, and `place` where a member's lands here.
    async fn exchange_in_the_round(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        block: impl Fn(usize, usize) -> Range<usize>,
        place: impl Fn(usize) -> usize,
    ) -> Result<()> {
        let (me, members) = (self.me, self.members());
        let (part_from, end) =
            (|from| output.part(place(from), block(from, me).len()), |from| block(from, members - 1).end);
        // A member's block for itself stays at home.
        let sent_by = |from| end(from) - block(from, from).len();
        let (own, mut rest) = (block(me, me), Vec::with_capacity(sent_by(me)));
        [0..own.start, own.end..end(me)].into_iter().for_each(|range| input.range(range).append_to(&mut rest));
        let (all, mut at) = (self.concatenate(Raw::of(&rest), (0..members).map(sent_by).sum()).await?, 0);
        part_from(me).copy_from(input.range(own));
        for &from in &self.roster.by_host.members {
            if from != me {
                let start = at + block(from, me).start - if from < me { block(from, from).len() } else { 0 };
                part_from(from).copy_from(all.range(start..start + part_from(from).len));
            }
            at += sent_by(from);
        }
        Ok(())
    }

    /// A leader holds a row for each member of its shares, with the blocks for it from its half of the tree. At each
    /// level the rows become half as many, and twice as long.
    async fn relay(&mut self, input: Raw<u8>, output: Raw<u8>, len: usize) -> Result<()> {
        let (roster, near, block) = (self.roster, self.near().len(), |index: usize| index * len..(index + 1) * len);
        let mut rows = self.medium.room(Room::Spare, near * input.len);
        self.medium.gather(input, rows, |index| index * input.len..(index + 1) * input.len).await?;
        if self.is_leader() {
            let (inputs, mut rooms) = (rows, [Room::Work, Room::Spare]);
            rows = self.medium.room(rooms[0], inputs.len);
            for (row, &to) in roster.by_share.members.iter().enumerate() {
                let from_near = |from| inputs.range(block(from * self.members() + to));
                (0..near).for_each(|from| rows.range(block(row * near + from)).copy_from(from_near(from)));
            }
            // SAFETY: no room is asked for again until it has waited.
            let mut mail = unsafe { self.medium.mail(Traffic::Bulk) };
            for level in self.levels {
                let [own, other] = [&level.own, &level.other].map(|hosts| roster.by_host.of(hosts.clone()).len() * len);
                let rows_of = |shares: Range<usize>, first: usize, width: usize| {
                    let at = |share| roster.by_share.of(first..share).len() * width;
                    at(shares.start)..at(shares.end)
                };
                let (held, kept) = (level.held().start, level.kept());
                let count = roster.by_share.of(kept.clone()).len();
                let (incoming, given) =
                    (self.medium.room(Room::Incoming, count * other), |shares| rows.range(rows_of(shares, held, own)));
                self.trade(&mut mail, level.trades(), given, |shares| {
                    incoming.range(rows_of(shares, kept.start, other))
                })
                .await?;
                mail.wait().await?;

                rooms.reverse();
                let (kept, joined) = (given(kept), self.medium.room(rooms[0], count * (own + other)));
                for row in 0..count {
                    let [left, right] = level.in_order(kept.part(row * own, own), incoming.part(row * other, other));
                    joined.part(row * (own + other), left.len).copy_from(left);
                    joined.part(row * (own + other) + left.len, right.len).copy_from(right);
                }
                rows = joined;
            }
        }
        self.pass_on(0, rows, rows).await?;
        let row = rows.part(roster.near_index(self.me) * output.len, output.len);
        for (index, &from) in roster.by_host.members.iter().enumerate() {
            output.range(block(from)).copy_from(row.range(block(index)));
        }
        Ok(())
    }

    /// Opens links only to those that there is a block for.
    async fn exchange(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        longest: usize,
        blocks: impl Fn(usize) -> Blocks,
    ) -> Result<()> {
        let (me, host_of, near) = (self.me, &self.roster.host_of, self.near());
        let unspoilt = Unspoilt::new(input, output, false);
        let far = (me + 1..self.members()).chain(0..me).filter(|&member| host_of[member] != host_of[me]);
        // SAFETY: the caller's buffers, and a copy that is dropped after it.
        let mut mail = unsafe { self.medium.mail(Traffic::Bulk) };
        far.clone().for_each(|from| mail.expect(from, output.range(blocks(from).received)));
        far.clone().try_for_each(|to| mail.send(to, unspoilt.input.range(blocks(to).sent)))?;
        mail.wait().await?;
        self.medium.exchange(unspoilt.input, output, longest, |index| blocks(near[index])).await
    }
}
