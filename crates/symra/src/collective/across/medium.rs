//! All that the algorithms ask of the world around them. A job provides it, and so does the simulator.
//!
//! The methods are `async` only so that one thread can simulate thousands of members. A job's block, and are never pending.

use std::ops::Range;

use crate::buffer::Raw;
use crate::collective::Reducer;
use crate::error::Result;

/// Two members have one stream of bytes in each direction for each of these.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::collective) enum Traffic {
    Round,
    Bulk,
}

/// Sends and receives that are under way with members on other hosts. Dropping it lets go of their buffers.
pub(in crate::collective) trait Mail {
    fn send(&mut self, to: usize, bytes: Raw<u8>) -> Result<()>;
    /// Has a member's next bytes go to `place`.
    fn expect(&mut self, from: usize, place: Raw<u8>);
    /// Waits for what is expected from a member.
    async fn receive(&mut self, from: usize) -> Result<()>;
    /// Waits for all that is expected, and for the buffers of what was sent.
    async fn wait(&mut self) -> Result<()>;
}

/// A buffer that a team keeps, so that long collectives need not allocate.
#[derive(Clone, Copy)]
pub(in crate::collective) enum Room {
    Work,
    Spare,
    Incoming,
}

pub(super) const ROOMS: usize = 3;

/// Apart from `mail` and `room`, these are the collectives within a host, whose members they number from 0. The first of
/// them in a call fails on all of those, if their calls differ.
pub(in crate::collective) trait Medium {
    type Mail: Mail;

    /// # Safety
    /// The buffers that it is given outlive it, or its next successful [`wait`](Mail::wait).
    unsafe fn mail(&self, traffic: Traffic) -> Self::Mail;
    /// Starts at a cache line, and is valid until the same room is asked for again.
    fn room(&mut self, room: Room, len: usize) -> Raw<u8>;

    /// The most that a member can publish.
    fn payload_len(&self) -> usize;
    async fn publish(&mut self, bytes: &[u8], compares_calls: bool) -> Result<()>;
    /// Valid until the next collective within the host.
    fn published(&self, member: usize) -> &[u8];

    async fn broadcast(&mut self, root: usize, input: Raw<u8>, output: Raw<u8>) -> Result<()>;
    async fn all_reduce(&mut self, input: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> Result<()>;
    /// Hands `consume` windows of the inputs, and the address of each member's bytes of them.
    async fn read_all(
        &mut self,
        input: Raw<u8>,
        unit: usize,
        consume: impl FnMut(Range<usize>, &[*mut u8]),
    ) -> Result<()>;
    /// Puts each member's input into its range of every output.
    async fn gather(&mut self, input: Raw<u8>, output: Raw<u8>, range_of: impl Fn(usize) -> Range<usize>)
    -> Result<()>;
    /// No member's block for another is longer than `longest`.
    async fn exchange(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        longest: usize,
        blocks: impl Fn(usize) -> Blocks,
    ) -> Result<()>;
}

/// What an all-to-all moves between this member and another.
pub(in crate::collective) struct Blocks {
    /// In this one's input.
    pub(super) sent: Range<usize>,
    /// In this one's output.
    pub(super) received: Range<usize>,
    /// Where that starts in the other's input.
    pub(super) offset: usize,
}
