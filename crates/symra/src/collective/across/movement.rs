//! The collectives that move bytes unchanged, across hosts.

use std::ops::Range;

use super::{Across, IN_THE_ROUND};
use crate::buffer::Raw;
use crate::collective::exchange::Unspoilt;
use crate::collective::movement::{self, fits, starts};
use crate::collective::rounds::blame;
use crate::error::{Doing, Result};

/// A broadcast is passed on in pieces of this length, so that all levels of its tree work at once.
const PIECE: usize = 512 << 10;

impl Across<'_, '_> {
    pub(in crate::collective) fn broadcast(&mut self, root: usize, input: Raw<u8>, output: Raw<u8>) -> Result<()> {
        let (me, len) = (self.group.me, output.len);
        if len <= IN_THE_ROUND / 2 {
            let entries = self.round(input.part(0, if me == root { len } else { 0 }))?;
            if me != root || input.start != output.start {
                output.copy_from(entries.raw(root, len));
            }
            return Ok(());
        }
        self.sync()?;

        // A binomial tree of hosts. On its own host, the root stands in for the leader.
        let hosts = self.hosts;
        let first = hosts.members.iter().position(|host| host.contains(&root)).expect("the root is a member");
        let pe_at =
            |rank: usize| if rank == 0 { self.group.pes[root] } else { self.leader_of((first + rank) % hosts.len()) };
        let rank = hosts.before(first);
        let (own, source) = (pe_at(rank), if me == root { input } else { output });
        if own == hosts.job.me {
            let below = if rank == 0 { hosts.len() } else { 1 << rank.trailing_zeros() };
            let children = (0..usize::BITS)
                .rev()
                .map(|level| 1 << level)
                .filter(|&step| step < below && rank + step < hosts.len());
            let children: Vec<usize> = children.map(|step| pe_at(rank + step)).collect();
            let piece = if hosts.len() > 3 { PIECE } else { len };
            // SAFETY: the caller's buffers.
            let mut mail = unsafe { self.mail() };
            for part in (0..len).step_by(piece).map(|start| source.part(start, piece.min(len - start))) {
                if rank > 0 {
                    mail.expect(pe_at(rank - below), part);
                    mail.receive()?;
                }
                children.iter().try_for_each(|&child| mail.send(child, part))?;
            }
            mail.wait()?;
        }
        let own = hosts.near().iter().position(|&member| self.group.pes[member] == own).expect("it is on this host");
        self.pass_on(own, source, output)
    }

    /// A broadcast within the host.
    pub(super) fn pass_on(&mut self, root: usize, input: Raw<u8>, output: Raw<u8>) -> Result<()> {
        if self.turn.members() > 1 {
            return movement::broadcast(self.turn, root, input, output);
        }
        output.copy_from(input);
        Ok(())
    }

    pub(in crate::collective) fn all_gather(&mut self, input: Raw<u8>, output: Raw<u8>) -> Result<()> {
        self.gather(input, output, |member| member * input.len..(member + 1) * input.len, false)
    }

    pub(in crate::collective) fn all_gather_varying(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        unit: usize,
    ) -> Result<Vec<usize>> {
        let (lens, rooms): (Vec<usize>, Vec<usize>) = self.share(Ok((input.len, output.len)))?.into_iter().unzip();
        let starts = starts(&lens);
        let total = starts[lens.len()];
        self.check_all(|member| fits(total, rooms[member], unit))?;
        self.gather(input, output.part(0, total), |member| starts[member]..starts[member + 1], true)?;
        Ok(lens)
    }

    /// Fails alike on all members, each of which checks all.
    fn check_all(&self, check: impl Fn(usize) -> Result<()>) -> Result<()> {
        check(self.group.me)?;
        (0..self.members()).try_for_each(|member| check(member).map_err(|cause| blame(self.group.pes[member], cause)))
    }

    /// `opened` says that this collective has had its first round.
    fn gather(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        range_of: impl Fn(usize) -> Range<usize>,
        opened: bool,
    ) -> Result<()> {
        let (hosts, part_of) = (self.hosts, |member| output.range(range_of(member)));
        if output.len <= IN_THE_ROUND {
            let entries = self.round(input)?;
            (0..self.members()).for_each(|member| part_of(member).copy_from(entries.raw(member, part_of(member).len)));
            return Ok(());
        }
        if !opened {
            self.sync()?;
        }
        let longest = hosts.near().iter().map(|&member| part_of(member).len).fold(0, usize::max);
        movement::gather(self.turn, input, output, longest, |near| range_of(hosts.near()[near]))?;
        if self.is_leader() {
            // Around the ring, each host passes on what it got in the step before.
            let (next, previous) = (self.leader_of(hosts.after(1)), self.leader_of(hosts.before(1)));
            // SAFETY: the caller's buffer.
            let mut mail = unsafe { self.mail() };
            // Its copy in the output is still in this core's cache, from where it is slow to send.
            let source_of =
                |member| if member == self.group.me && !input.overlaps(output) { input } else { part_of(member) };
            for step in 0..hosts.len() - 1 {
                hosts.members[hosts.before(step + 1)].iter().for_each(|&member| mail.expect(previous, part_of(member)));
                hosts.members[hosts.before(step)].iter().try_for_each(|&member| mail.send(next, source_of(member)))?;
                mail.receive()?;
            }
            mail.wait()?;
        }
        self.pass_on(0, output, output)
    }

    pub(in crate::collective) fn all_to_all(&mut self, input: Raw<u8>, output: Raw<u8>, len: usize) -> Result<()> {
        self.exchange(input, output, |_, to| to * len..(to + 1) * len, |from| from * len, false)
    }

    pub(in crate::collective) fn all_to_all_varying(
        &mut self,
        input: Raw<u8>,
        lens: &[usize],
        output: Raw<u8>,
        unit: usize,
    ) -> Result<Vec<usize>> {
        let (sent, rooms): (Vec<Vec<usize>>, Vec<usize>) =
            self.share(Ok((starts(lens), output.len)))?.into_iter().unzip();
        let is_whole = |table: &Vec<usize>| table.len() == lens.len() + 1 && table.is_sorted();
        sent.iter().all(is_whole).then_some(()).ok_or("it is malformed").doing("read another PE's table of lengths")?;
        let block = |from: usize, to: usize| sent[from][to]..sent[from][to + 1];
        let lens_for = |to| (0..lens.len()).map(move |from| block(from, to).len());
        self.check_all(|to| fits(lens_for(to).sum(), rooms[to], unit))?;
        let received: Vec<usize> = lens_for(self.group.me).collect();
        let starts = starts(&received);
        self.exchange(input, output, block, |from| starts[from], true)?;
        Ok(received)
    }

    /// `block` is the range of one member's input that goes to another, and `place` where a member's lands here.
    fn exchange(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        block: impl Fn(usize, usize) -> Range<usize>,
        place: impl Fn(usize) -> usize,
        opened: bool,
    ) -> Result<()> {
        let (me, members, near) = (self.group.me, self.members(), self.hosts.near());
        let (part_from, sent_by) =
            (|from| output.part(place(from), block(from, me).len()), |from| block(from, members - 1).end);
        if (0..members).map(sent_by).sum::<usize>() <= IN_THE_ROUND / 2 {
            // A member's block for itself stays at home.
            let (own, mut rest) = (block(me, me), Vec::with_capacity(sent_by(me)));
            [0..own.start, own.end..sent_by(me)].into_iter().for_each(|range| input.range(range).append_to(&mut rest));
            let entries = self.round(Raw::of(&rest))?;
            part_from(me).copy_from(input.range(own));
            for from in (0..members).filter(|&from| from != me) {
                let (left_out, part) = (block(from, from).len(), part_from(from));
                let start = block(from, me).start - if from < me { left_out } else { 0 };
                part.copy_from(entries.raw(from, sent_by(from) - left_out).range(start..start + part.len));
            }
            return Ok(());
        }
        if !opened {
            self.sync()?;
        }
        let unspoilt = Unspoilt::new(input, output, false);
        let far = (me + 1..members).chain(0..me).filter(|member| near.binary_search(member).is_err());
        // SAFETY: the caller's buffers, and a copy that is dropped after it.
        let mut mail = unsafe { self.mail() };
        far.clone().for_each(|from| mail.expect(self.group.pes[from], part_from(from)));
        far.clone().try_for_each(|to| mail.send(self.group.pes[to], unspoilt.input.range(block(me, to))))?;
        mail.wait()?;

        let longest = near
            .iter()
            .flat_map(|&from| near.iter().map(move |&to| (from, to)))
            .map(|(from, to)| block(from, to).len())
            .fold(0, usize::max);
        let range_of = |from: usize| place(near[from])..place(near[from]) + block(near[from], me).len();
        movement::exchange(
            self.turn,
            unspoilt.input,
            output,
            longest,
            |to| block(me, near[to]),
            |from| block(near[from], me).start,
            range_of,
        )
    }
}
