//! The bytes that collectives send each other: one stream for each team and sender.
//!
//! Bytes go straight to where they are expected. Those that come early are kept, and are never more
//! than one collective sends, since each starts with a round of all its members.

use std::collections::{BTreeMap, VecDeque};

use super::Span;
use crate::transport::mapped::copy;

/// A team's channel, and the sender.
pub(super) type Key = (u64, usize);

#[derive(Default)]
pub(crate) struct Mailbox(BTreeMap<Key, Stream>);

/// At most one of the two holds anything.
#[derive(Default)]
struct Stream {
    early: VecDeque<u8>,
    expected: VecDeque<Span>,
}

impl Stream {
    /// Returns how many of the bytes were expected.
    fn fill(expected: &mut VecDeque<Span>, bytes: &[u8]) -> usize {
        let mut used = 0;
        while let Some(place) = expected.front_mut().filter(|_| used < bytes.len()) {
            let part = place.take(bytes.len() - used);
            // SAFETY: the promise of `expect`.
            unsafe { copy(bytes[used..].as_ptr(), part.start as _, part.len) };
            used += part.len;
            if place.len == 0 {
                expected.pop_front();
            }
        }
        used
    }
}

impl Mailbox {
    /// Has the stream's next bytes go to `place`.
    ///
    /// # Safety
    /// It stays writable until nothing is [awaited](Self::awaits), or the channel is [closed](Self::close).
    pub(crate) unsafe fn expect(&mut self, key: Key, place: Span) {
        let Stream { early, expected } = self.0.entry(key).or_default();
        expected.extend((place.len > 0).then_some(place));
        let (first, second) = early.as_slices();
        let used = Stream::fill(expected, first) + Stream::fill(expected, second);
        early.drain(..used);
        if early.is_empty() {
            early.shrink_to(64 << 10);
        }
    }

    pub(crate) fn awaits(&self, key: Key) -> bool {
        self.0.get(&key).is_some_and(|stream| !stream.expected.is_empty())
    }

    /// Forgets a channel's streams.
    pub(crate) fn close(&mut self, channel: u64) {
        let keys: Vec<Key> = self.0.range((channel, 0)..=(channel, usize::MAX)).map(|(&key, _)| key).collect();
        keys.iter().for_each(|key| _ = self.0.remove(key));
    }

    pub(super) fn deliver(&mut self, key: Key, bytes: &[u8]) {
        let stream = self.0.entry(key).or_default();
        let used = Stream::fill(&mut stream.expected, bytes);
        stream.early.extend(&bytes[used..]);
    }

    /// Where the next bytes can be received without a copy.
    pub(super) fn next_place(&self, key: Key) -> Option<Span> {
        self.0.get(&key)?.expected.front().copied()
    }

    /// Says that `len` bytes were written to the [next place](Self::next_place).
    pub(super) fn advance(&mut self, key: Key, len: usize) {
        if let Some(Stream { expected, .. }) = self.0.get_mut(&key)
            && let Some(place) = expected.front_mut()
            && place.take(len).len > 0
            && place.len == 0
        {
            expected.pop_front();
        }
    }
}
