//! Collectives of a team whose members are on several hosts.
//!
//! They have two levels: loads and stores within a host, and messages between the hosts' *leaders*, along one [`tree`].
//! Every collective opens with the same [`round`], so a disagreement is caught before any member acts on it. Short data
//! travels in that round, and needs no other.
//!
//! The algorithms do no I/O but through a [`Medium`], so the same code runs in a job ([`hosts`]) and in the simulator.

mod all_to_all;
mod hosts;
mod mail;
mod medium;
mod movement;
mod parcel;
mod reduce;
mod roster;
mod round;
mod scan;
#[cfg(test)]
mod simulation;
mod tree;
mod values;

use std::ops::Range;

pub(super) use hosts::Hosts;
use medium::{Mail, Medium};
use parcel::Parcels;
#[cfg(any(test, fuzzing))]
pub(crate) use parcel::fuzz;
use roster::Roster;
use tree::{Level, Trade};

use super::Call;
use crate::buffer::Raw;
use crate::error::Result;

/// A result of up to this many bytes travels in the round.
const IN_THE_ROUND: usize = 32 << 10;
/// Only half of what is gathered crosses a link in the last step.
const GATHERED_IN_THE_ROUND: usize = 2 * IN_THE_ROUND;
/// Long inputs are worked through in windows of about this length, which bounds the memory used.
const WINDOW: usize = 2 << 20;
const LINE: usize = 64;

/// One member's part in one collective.
pub(super) struct Across<'a, M> {
    medium: M,
    call: Call,
    me: usize,
    /// The world's number of each member.
    pes: &'a [usize],
    roster: &'a Roster,
    /// Of this member's host.
    levels: &'a [Level],
    parcels: &'a mut Parcels,
}

impl<'a, M: Medium> Across<'a, M> {
    fn members(&self) -> usize {
        self.pes.len()
    }

    /// The members on this host.
    fn near(&self) -> &'a [usize] {
        self.roster.near(self.me)
    }

    fn is_alone(&self) -> bool {
        self.near().len() == 1
    }

    fn is_leader(&self) -> bool {
        self.near()[0] == self.me
    }

    /// A broadcast within the host.
    async fn pass_on(&mut self, root: usize, input: Raw<u8>, output: Raw<u8>) -> Result<()> {
        if !self.is_alone() {
            return self.medium.broadcast(root, input, output).await;
        }
        output.copy_from(input);
        Ok(())
    }

    /// Returns once what is taken has come. The closures say where ranges of shares lie.
    async fn trade(
        &self,
        mail: &mut M::Mail,
        trades: impl Iterator<Item = Trade> + Clone,
        given: impl Fn(Range<usize>) -> Raw<u8>,
        taken: impl Fn(Range<usize>) -> Raw<u8>,
    ) -> Result<()> {
        trades.clone().for_each(|trade| mail.expect(self.roster.leader(trade.host), taken(trade.taken)));
        trades.clone().try_for_each(|trade| mail.send(self.roster.leader(trade.host), given(trade.given)))?;
        for trade in trades {
            mail.receive(self.roster.leader(trade.host)).await?;
        }
        Ok(())
    }
}

/// Cuts `len` bytes into windows of whole elements. There is always one, since an empty call has a round too.
fn windows(len: usize, window: usize, element_size: usize) -> impl Iterator<Item = Range<usize>> {
    let window = window.max(1).next_multiple_of(element_size);
    (0..len.max(1)).step_by(window).map(move |start| start..len.min(start + window))
}

/// Bytes that start at a cache line: on AMD's processors the kernel copies three times slower between addresses that are
/// a few bytes apart within their pages.
fn line_in(buffer: &mut Vec<u8>, len: usize) -> Raw<u8> {
    if buffer.len() < len + LINE {
        *buffer = vec![0; len + LINE];
    }
    let skipped = buffer.as_ptr().align_offset(LINE);
    Raw::of_mut(&mut buffer[skipped..][..len])
}
