//! The frames of a link: four little-endian words, then the payload if there is one.
//!
//! Answers travel back in the order of the frames that ask for them, as bare bytes.

use crate::transport::RegionKey;
use crate::transport::mapped::Atomic;

pub(super) const HEADER: usize = 32;
/// An offset and a length, as little-endian words.
pub(super) const ENTRY: usize = 16;

/// Memory of the peer. The peer checks it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Remote {
    pub(crate) region: RegionKey,
    pub(crate) offset: usize,
}

/// So many blocks, a stride apart. Together they have at most [`Blocks::MOST_BYTES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blocks {
    pub(crate) first: Remote,
    pub(crate) stride: isize,
    pub(crate) block: u16,
    pub(crate) count: u16,
}

impl Blocks {
    pub(crate) const MOST_BYTES: usize = 8 << 10;

    pub(crate) fn bytes(self) -> usize {
        usize::from(self.block) * usize::from(self.count)
    }
}

/// What every PE must hear. Each passes it on to its neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum News {
    Left(usize),
    /// Its process has ended.
    Died(usize),
    /// It cannot be heard, and may still run.
    Silent(usize),
    /// It has left, and a PE recovers from that.
    Excluded(usize),
    JobEnds(i32),
    /// How a dead PE has ended, as `wait` gives it.
    Ended(usize, i32),
    /// It takes no further part in the team with this channel, whose collective is unfinished.
    GaveUp(usize, u64),
    /// A token of the search for a deadlock, after the PE that has sent it round. It goes only to the next PE.
    Probe(usize, u64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Frame {
    Write {
        to: Remote,
        len: usize,
    },
    /// Answered with the bytes.
    Read {
        from: Remote,
        len: usize,
    },
    /// Its payload is the blocks, packed.
    WriteBlocks(Blocks),
    /// Answered with the blocks, packed.
    ReadBlocks(Blocks),
    /// Its payload is a list of so many entries, and then their bytes.
    Scatter {
        to: RegionKey,
        count: usize,
    },
    /// Its payload is such a list. Answered with the bytes.
    Gather {
        from: RegionKey,
        count: usize,
    },
    /// If `answered`, with the old word in eight bytes.
    Atomic {
        word: Remote,
        size: u8,
        operation: Atomic,
        answered: bool,
    },
    /// Answered with eight bytes, which shows that all earlier frames are done.
    Flush,
    /// Bytes for a collective.
    Message {
        channel: u64,
        len: usize,
    },
    /// The sender has dropped the team with this channel.
    Close {
        channel: u64,
    },
    News(News),
    /// The end of the connection that follows is no death.
    Bye,
    /// Over verbs: answered with the keys of the piece that holds this byte.
    Keys {
        piece: Remote,
    },
}

impl Frame {
    /// The first word holds the kind, and an atomic's region, size, operator and wish for an answer, or the
    /// length and number of blocks.
    pub(super) fn encode(self) -> [u8; HEADER] {
        let at = |kind: u64, remote: Remote, len: usize| [kind, remote.offset as u64, len as u64, remote.region.0];
        let strided = |kind: u64, Blocks { first, stride, block, count }| {
            at(kind | u64::from(block) << 16 | u64::from(count) << 32, first, stride as usize)
        };
        let words = match self {
            Self::Write { to, len } => at(1, to, len),
            Self::Read { from, len } => at(2, from, len),
            Self::Atomic { word, size, operation, answered } => {
                let [operator, operand, expected] = operation.to_words();
                let (first, offset) = (3 | word.region.0 << 8, word.offset as u64);
                [first | u64::from(size) << 16 | operator << 24 | u64::from(answered) << 32, offset, operand, expected]
            }
            Self::Flush => [4, 0, 0, 0],
            Self::Message { channel, len } => [5, channel, len as u64, 0],
            Self::News(News::Left(pe)) => [6, pe as u64, 0, 0],
            Self::News(News::Died(pe)) => [7, pe as u64, 0, 0],
            Self::News(News::JobEnds(status)) => [8, status as u64, 0, 0],
            Self::Bye => [9, 0, 0, 0],
            Self::Close { channel } => [10, channel, 0, 0],
            Self::Keys { piece } => at(11, piece, 0),
            Self::Scatter { to, count } => [12, 0, count as u64, to.0],
            Self::Gather { from, count } => [13, 0, count as u64, from.0],
            Self::News(News::Ended(pe, status)) => [14, pe as u64, status as u64, 0],
            Self::News(News::Probe(from, token)) => [15, token, from as u64, 0],
            Self::News(News::Silent(pe)) => [16, pe as u64, 0, 0],
            Self::News(News::Excluded(pe)) => [17, pe as u64, 0, 0],
            Self::News(News::GaveUp(pe, channel)) => [20, pe as u64, channel, 0],
            Self::WriteBlocks(blocks) => strided(18, blocks),
            Self::ReadBlocks(blocks) => strided(19, blocks),
        };
        zerocopy::transmute!(words.map(u64::to_le))
    }

    pub(super) fn decode(header: [u8; HEADER]) -> Option<Self> {
        let [kind, region, size, operator, answered, ..] = header;
        let words: [u64; 4] = zerocopy::transmute!(header);
        let [head, first, second, third] = words.map(u64::from_le);
        let region =
            if kind == 3 { *[RegionKey::HEAP, RegionKey::GLOBALS].get(usize::from(region))? } else { RegionKey(third) };
        let remote = Remote { region, offset: first as usize };
        let blocks = || {
            let [block, count] = [head >> 16, head >> 32].map(|field| field as u16);
            let blocks = Blocks { first: remote, stride: second as isize, block, count };
            (1..=Blocks::MOST_BYTES).contains(&blocks.bytes()).then_some(blocks)
        };
        Some(match kind {
            1 => Self::Write { to: remote, len: second as usize },
            2 => Self::Read { from: remote, len: second as usize },
            3 if size == 4 || size == 8 => {
                let operation = Atomic::from_words([operator.into(), second, third])?;
                Self::Atomic { word: remote, size, operation, answered: answered != 0 }
            }
            4 => Self::Flush,
            5 => Self::Message { channel: first, len: second as usize },
            6 => Self::News(News::Left(first as usize)),
            7 => Self::News(News::Died(first as usize)),
            8 => Self::News(News::JobEnds(first as i32)),
            9 => Self::Bye,
            10 => Self::Close { channel: first },
            11 => Self::Keys { piece: remote },
            12 => Self::Scatter { to: region, count: second as usize },
            13 => Self::Gather { from: region, count: second as usize },
            14 => Self::News(News::Ended(first as usize, second as i32)),
            15 => Self::News(News::Probe(second as usize, first)),
            16 => Self::News(News::Silent(first as usize)),
            17 => Self::News(News::Excluded(first as usize)),
            18 => Self::WriteBlocks(blocks()?),
            19 => Self::ReadBlocks(blocks()?),
            20 => Self::News(News::GaveUp(first as usize, second)),
            _ => return None,
        })
    }
}
