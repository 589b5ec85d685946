//! Lets the members of a team read each other's inputs, by one of two paths to the same bytes.
//!
//! *Staged*: each member copies a window of its input into its slot, and a round hands it over. This
//! works for any buffer, and takes a single round for a short one. *Direct*: if all the buffers are
//! symmetric, the first round says where they are, members use them in place, and a second round says
//! that all are done.

use std::ops::Range;

use super::Turn;
use crate::buffer::Raw;
use crate::error::Result;
use crate::job::Place;
use crate::transport::mapped::copy;

/// Below this many bytes for each reader, and so many in all blocks, copying them costs less than the second round.
const DIRECT_FROM: [usize; 2] = [320, 512];
/// The same where PEs share cores, and a round takes a turn of each.
const DIRECT_WHEN_CROWDED_FROM: usize = 8 << 10;

const STAGED: u64 = 0;
const DIRECT: u64 = 1;

/// What a member offers to the others.
pub(super) struct Offer<Block> {
    pub(super) input: Raw<u8>,
    /// The range of the input that a given member reads. `None` if each reads all of it.
    pub(super) block: Option<Block>,
    /// The most that any member reads of any other. The same on all.
    pub(super) longest: usize,
    /// Windows end at multiples of this.
    pub(super) element_size: usize,
}

/// An offer of the same bytes to all.
pub(super) fn whole(input: Raw<u8>, longest: usize, element_size: usize) -> Offer<fn(usize) -> Range<usize>> {
    Offer { input, block: None, longest, element_size }
}

impl<Block: Fn(usize) -> Range<usize>> Offer<Block> {
    #[inline(always)]
    fn is_short(&self, turn: &Turn) -> bool {
        let staged = self.longest * if self.block.is_some() { turn.members() - 1 } else { 1 };
        (self.longest < DIRECT_FROM[0] && staged < DIRECT_FROM[1])
            || (turn.rounds.job.crowded && staged < DIRECT_WHEN_CROWDED_FROM)
    }

    /// The length of a window, and of the payload that carries one for every reader.
    #[inline(always)]
    fn lengths(&self, turn: &Turn) -> (usize, usize) {
        let blocks = if self.block.is_some() { turn.members() } else { 1 };
        let unit = 64 * self.element_size;
        let window = if self.longest * blocks <= turn.rounds.payload_len {
            self.longest
        } else {
            turn.rounds.payload_len / blocks / unit * unit
        };
        (window, window * blocks)
    }

    /// Where a reader's block goes in the next round, and went in the one before the last.
    #[inline(always)]
    pub(super) fn staged_for(&self, turn: &mut Turn, reader: usize) -> *mut u8 {
        let (window, payload) = self.lengths(turn);
        turn.outbox(payload).wrapping_add(reader * window)
    }

    #[inline(always)]
    fn stage(&self, turn: &mut Turn, start: usize) -> Result<()> {
        let (window, payload) = self.lengths(turn);
        let outbox = turn.outbox(payload);
        let stage = |range: Range<usize>, offset: usize| {
            let part = clip(&(start..start + window), range.len());
            // SAFETY: `range` lies in the input, and the outbox has a window for every block.
            unsafe { copy(self.input.start.add(range.start + part.start), outbox.add(offset), part.len()) }
        };
        match &self.block {
            None if turn.members() == 1 => {}
            None => stage(0..self.input.len, 0),
            Some(block) => turn.others().for_each(|reader| stage(block(reader), reader * window)),
        }
        turn.step(STAGED)
    }
}

/// The part of a window that lies within `len` bytes.
#[inline(always)]
pub(super) fn clip(window: &Range<usize>, len: usize) -> Range<usize> {
    window.start.min(len)..window.end.min(len)
}

impl Turn<'_> {
    /// The other members, each starting after itself so that not all read from the same one.
    #[inline(always)]
    pub(super) fn others(&self) -> impl Iterator<Item = usize> + use<> {
        (self.me() + 1..self.members()).chain(0..self.me())
    }

    /// The first round of a collective. `buffers` are those that this member lets others use.
    ///
    /// If every member's are symmetric, returns true: use [`Turn::buffer`], then end with a step.
    /// Otherwise the first window is staged: go on with [`Turn::each_window`].
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        offer: &Offer<impl Fn(usize) -> Range<usize>>,
        buffers: Option<[Raw<u8>; 2]>,
    ) -> Result<bool> {
        if offer.is_short(self) {
            return offer.stage(self, 0).map(|()| false);
        }
        let place = |buffer: Raw<u8>| self.rounds.job.place(buffer.start, buffer.len);
        let own = if let Some([first, second]) = buffers
            && let (Some(first_place), Some(second_place)) = (place(first), place(second))
        {
            self.own_buffers = [first.start, second.start];
            let places = [first_place, second_place];
            // SAFETY: a slot has room for two places, and is aligned.
            unsafe { self.outbox(size_of_val(&places)).cast::<[Place; 2]>().write(places) };
            self.step(DIRECT).map(|()| DIRECT)?
        } else {
            offer.stage(self, 0).map(|()| STAGED)?
        };
        if self.notes().all(|path| path == own) { Ok(own == DIRECT) } else { offer.stage(self, 0).map(|()| false) }
    }

    /// The buffer that a member named at `index` in `open`.
    #[inline(always)]
    pub(super) fn buffer(&self, member: usize, index: usize) -> *mut u8 {
        if member == self.me() {
            return self.own_buffers[index];
        }
        // SAFETY: the member wrote it in `open`.
        let place = unsafe { self.inbox(member, size_of::<Place>()).cast::<Place>().add(index).read() };
        self.rounds.job.resolve(place, self.rounds.pes[member])
    }

    /// Hands `consume` one window after another, and where each member's bytes of it are.
    #[inline(always)]
    pub(super) fn each_window<Block: Fn(usize) -> Range<usize>>(
        &mut self,
        offer: &Offer<Block>,
        mut consume: impl FnMut(&mut Self, Range<usize>, Inputs) -> Result<()>,
    ) -> Result<()> {
        let (window, payload) = offer.lengths(self);
        let (own, offset) = offer.block.as_ref().map_or((0, 0), |block| (block(self.me()).start, self.me() * window));
        let mut start = 0;
        loop {
            let inputs = Inputs { own: offer.input.start.wrapping_add(own + start), payload, offset };
            consume(self, start..offer.longest.min(start + window), inputs)?;
            start += window;
            if start >= offer.longest {
                return Ok(());
            }
            offer.stage(self, start)?;
        }
    }

    /// The whole of a collective in which members only read from each other.
    ///
    /// `consume` gets windows and the address of each member's bytes of them. `direct` says whether the
    /// input stays unchanged meanwhile, and `offset` where in a member's input this member's block starts.
    #[inline(always)]
    pub(super) fn read_all<Block: Fn(usize) -> Range<usize>>(
        &mut self,
        offer: &Offer<Block>,
        direct: bool,
        offset: impl Fn(usize) -> usize,
        mut consume: impl FnMut(Range<usize>, &[*mut u8]),
    ) -> Result<()> {
        if self.open(offer, direct.then_some([offer.input; 2]))? {
            consume(
                0..offer.longest,
                self.addresses(self.members(), |turn, member| turn.buffer(member, 0).wrapping_add(offset(member))),
            );
            return self.step(0);
        }
        self.each_window(offer, |turn, window, inputs| {
            consume(window, turn.addresses(turn.members(), |turn, member| inputs.of(turn, member)));
            Ok(())
        })
    }
}

/// Where the members' bytes of a staged window are.
#[derive(Clone, Copy)]
pub(super) struct Inputs {
    own: *mut u8,
    payload: usize,
    offset: usize,
}

impl Inputs {
    #[inline(always)]
    pub(super) fn of(self, turn: &Turn, member: usize) -> *mut u8 {
        if member == turn.me() { self.own } else { turn.inbox(member, self.payload).wrapping_add(self.offset) }
    }
}

/// An input that the collective's own writes cannot spoil: the caller's, or else a copy of it.
pub(super) struct Unspoilt {
    pub(super) input: Raw<u8>,
    _copy: Vec<u8>,
}

impl Unspoilt {
    /// `in_place` says that the buffers overlap in the one way that the algorithm allows.
    #[inline(always)]
    pub(super) fn new(input: Raw<u8>, output: Raw<u8>, in_place: bool) -> Self {
        if in_place || !input.overlaps(output) { Self { input, _copy: Vec::new() } } else { Self::copied(input) }
    }

    #[cold]
    fn copied(input: Raw<u8>) -> Self {
        let mut bytes = Vec::new();
        input.append_to(&mut bytes);
        Self { input: Raw::of_mut(&mut bytes), _copy: bytes }
    }
}
