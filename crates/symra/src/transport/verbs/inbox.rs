//! The books of the byte stream between two queue pairs: which receive buffers are full, and how many
//! the peer has free.
//!
//! A message that finds no buffer would stall the WRITEs behind it, so one is sent only against
//! credit. Every message carries its sender's count of emptied buffers. When half of them are
//! unannounced an empty message does, for which no credit is needed: at most two of those can be unread.

use std::collections::VecDeque;
use std::ops::Range;

/// The most bytes in a message.
pub(super) const MESSAGE: usize = 4096;
/// Buffers that are kept for empty messages.
const SPARE: u32 = 2;

pub(super) struct Inbox {
    /// Buffers in the order of their arrival, each with its unread bytes.
    full: VecDeque<(u32, Range<usize>)>,
    window: u32,
    emptied: u32,
    announced: u32,
    peer_window: u32,
    peer_emptied: u32,
    sent: u32,
}

/// Bytes of the stream.
pub(super) struct Part {
    pub(super) buffer: u32,
    pub(super) bytes: Range<usize>,
    /// Whether the buffer is empty without them, and must be posted again.
    pub(super) is_last: bool,
}

impl Inbox {
    pub(super) fn new(buffers: u32) -> Self {
        let (full, window) = (VecDeque::with_capacity(buffers as usize), buffers.saturating_sub(SPARE));
        Self { full, window, emptied: 0, announced: 0, peer_window: 0, peer_emptied: 0, sent: 0 }
    }

    pub(super) fn open(&mut self, peer_buffers: u32) {
        self.peer_window = peer_buffers.saturating_sub(SPARE);
    }

    pub(super) fn peer_has_room(&self) -> bool {
        self.sent.wrapping_sub(self.peer_emptied) < self.peer_window
    }

    /// Spends a credit, and returns the word that goes with the message.
    pub(super) fn count_message(&mut self) -> u32 {
        self.sent = self.sent.wrapping_add(1);
        self.announce()
    }

    /// The word that goes with an empty message.
    pub(super) fn announce(&mut self) -> u32 {
        self.announced = self.emptied;
        self.emptied
    }

    pub(super) fn owes_credit(&self) -> bool {
        self.emptied.wrapping_sub(self.announced) > self.window / 2
    }

    /// Takes note of a message. Returns false if it is empty, so that its buffer is free again.
    pub(super) fn arrive(&mut self, buffer: u32, (len, word): (usize, u32)) -> bool {
        self.peer_emptied = word;
        if len > 0 {
            self.full.push_back((buffer, 0..len));
        }
        len > 0
    }

    /// The next bytes of the stream, at most `most`.
    pub(super) fn take(&mut self, most: usize) -> Option<Part> {
        let (buffer, unread) = self.full.front_mut()?;
        let bytes = unread.start..unread.start + unread.len().min(most);
        unread.start = bytes.end;
        let part = Part { buffer: *buffer, is_last: bytes.end == unread.end, bytes };
        if part.is_last {
            self.full.pop_front();
            self.emptied = self.emptied.wrapping_add(1);
        }
        Some(part)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        /// Two ends send, poll and read in any order, with their counts about to wrap.
        #[test]
        fn no_message_lacks_a_buffer_and_no_sender_starves(
            buffers in 3..10u32,
            steps in prop::collection::vec((0..2usize, 0..3), 0..400),
        ) {
            let start = u32::MAX - 5;
            let mut ends = [(); 2].map(|()| {
                Inbox { emptied: start, announced: start, peer_emptied: start, sent: start, ..Inbox::new(buffers) }
            });
            ends.iter_mut().for_each(|end| end.open(buffers));
            let mut unpolled = [Vec::new(), Vec::new()];
            let drain = [[(0, 1), (1, 1)], [(0, 2), (1, 2)]].repeat(12).concat();
            for (me, step) in steps.into_iter().chain(drain) {
                let end = &mut ends[me];
                match step {
                    0 if end.peer_has_room() => unpolled[1 - me].push((1, end.count_message())),
                    1 => unpolled[me].drain(..).for_each(|message| _ = end.arrive(0, message)),
                    2 => _ = end.take(1),
                    _ => {}
                }
                if end.owes_credit() {
                    unpolled[1 - me].push((0, end.announce()));
                }
                prop_assert!(unpolled[1 - me].len() + ends[1 - me].full.len() <= buffers as usize);
            }
            prop_assert!(ends.iter().all(Inbox::peer_has_room));
        }
    }
}
