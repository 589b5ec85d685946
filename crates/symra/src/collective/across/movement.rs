//! Broadcast and all-gather, across hosts.

use std::ops::Range;

use super::medium::{Mail, Medium, Traffic};
use super::{Across, GATHERED_IN_THE_ROUND, IN_THE_ROUND, windows};
use crate::buffer::Raw;
use crate::collective::movement::{fits, starts};
use crate::collective::rounds::blame;
use crate::error::Result;

/// A broadcast is passed on in pieces of this length, so that all levels of its tree work at once.
const PIECE: usize = 512 << 10;

impl<M: Medium> Across<'_, M> {
    pub(in crate::collective) async fn broadcast(
        &mut self,
        root: usize,
        input: Raw<u8>,
        output: Raw<u8>,
    ) -> Result<()> {
        let (me, len, roster) = (self.me, output.len, self.roster);
        if len <= IN_THE_ROUND {
            let bytes = self.concatenate(input.part(0, if me == root { len } else { 0 }), len).await?;
            if me != root || input.start != output.start {
                output.copy_from(bytes);
            }
            return Ok(());
        }
        self.sync().await?;

        // A binomial tree of hosts. On its own host, the root stands in for the leader.
        let (hosts, first) = (roster.hosts(), roster.host_of[root]);
        let member_at = |rank: usize| if rank == 0 { root } else { roster.leader((first + rank) % hosts) };
        let rank = (roster.host_of[me] + hosts - first) % hosts;
        let source = if me == root { input } else { output };
        if member_at(rank) == me {
            let below = if rank == 0 { hosts } else { 1 << rank.trailing_zeros() };
            let steps = (0..=hosts.ilog2()).rev().map(|level| 1 << level);
            let children = steps.filter(|&step| step < below && rank + step < hosts).map(|step| member_at(rank + step));
            // SAFETY: the caller's buffers.
            let mut mail = unsafe { self.medium.mail(Traffic::Bulk) };
            for piece in windows(len, if hosts > 3 { PIECE } else { len }, 1).map(|piece| source.range(piece)) {
                if rank > 0 {
                    mail.expect(member_at(rank - below), piece);
                    mail.receive(member_at(rank - below)).await?;
                }
                children.clone().try_for_each(|child| mail.send(child, piece))?;
            }
            mail.wait().await?;
        }
        self.pass_on(roster.near_index(member_at(rank)), source, output).await
    }

    pub(in crate::collective) async fn all_gather(&mut self, input: Raw<u8>, output: Raw<u8>) -> Result<()> {
        self.gather(input, output, |member| member * input.len, false).await
    }

    pub(in crate::collective) async fn all_gather_varying(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        unit: usize,
    ) -> Result<Vec<usize>> {
        let shared = self.share(Ok((input.len, output.len))).await?;
        let (lens, rooms): (Vec<usize>, Vec<usize>) = shared.into_iter().unzip();
        let starts = starts(&lens);
        let total = starts[lens.len()];
        self.check_all(|member| fits(total, rooms[member], unit))?;
        self.gather(input, output.part(0, total), |member| starts[member], true).await?;
        Ok(lens)
    }

    /// Fails alike on all members, each of which checks all.
    pub(super) fn check_all(&self, check: impl Fn(usize) -> Result<()>) -> Result<()> {
        check(self.me)?;
        (0..self.members()).try_for_each(|member| check(member).map_err(|cause| blame(self.pes[member], cause)))
    }

    /// `opened` says that this collective has had its first round.
    async fn gather(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        start_of: impl Fn(usize) -> usize,
        opened: bool,
    ) -> Result<()> {
        let (me, roster, near) = (self.me, self.roster, self.near());
        let range_of = |members: Range<usize>| start_of(members.start)..start_of(members.end);
        if output.len <= GATHERED_IN_THE_ROUND {
            let mut rest = self.concatenate(input, output.len).await?;
            for part in roster.by_host.members.iter().map(|&member| output.range(range_of(member..member + 1))) {
                part.copy_from(rest.range(0..part.len));
                rest = rest.range(part.len..rest.len);
            }
            return Ok(());
        }
        if !opened {
            self.sync().await?;
        }
        self.medium.gather(input, output, |index| range_of(near[index]..near[index] + 1)).await?;
        if self.is_leader() {
            // Its copy in the output is still in this core's cache, from where it is slow to send.
            let source_of = |run: Range<usize>| match run == (me..me + 1) && !input.overlaps(output) {
                true => input,
                false => output.range(range_of(run)),
            };
            // SAFETY: the caller's buffers.
            let mut mail = unsafe { self.medium.mail(Traffic::Bulk) };
            // All at once, so that a half that is ahead fills the output and not the mailbox.
            for level in self.levels {
                let (source, runs) = (roster.leader(level.source()), runs(roster.by_host.of(level.other.clone())));
                runs.into_iter().for_each(|run| mail.expect(source, output.range(range_of(run))));
            }
            for level in self.levels {
                let runs = runs(roster.by_host.of(level.own.clone()));
                for target in level.targets().map(|host| roster.leader(host)) {
                    runs.iter().try_for_each(|run| mail.send(target, source_of(run.clone())))?;
                }
                mail.receive(roster.leader(level.source())).await?;
            }
            mail.wait().await?;
        }
        self.pass_on(0, output, output).await
    }
}

/// As few ranges as hold the members.
fn runs(members: &[usize]) -> Vec<Range<usize>> {
    let mut members = members.to_vec();
    members.sort_unstable();
    members.chunk_by(|first, second| first + 1 == *second).map(|run| run[0]..run[0] + run.len()).collect()
}
