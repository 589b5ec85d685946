//! The bytes that collectives send each other: one stream for each team and sender.
//!
//! Bytes go straight to where they are expected. Those that come early are kept, and are never more
//! than one collective sends, since each starts with a round of all its members.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Span;
use crate::transport::mapped::copy;

/// A PE, and which of its two connections is meant. They keep no order with each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sender {
    pub(crate) pe: usize,
    /// The one that carries both directions.
    pub(crate) paired: bool,
}

impl From<usize> for Sender {
    fn from(pe: usize) -> Self {
        Self { pe, paired: false }
    }
}

/// A team's channel, and the sender.
pub(super) type Key = (u64, Sender);

fn all_of(channel: u64) -> std::ops::RangeInclusive<Key> {
    (channel, Sender::from(0))..=(channel, Sender::from(usize::MAX))
}

#[derive(Default)]
pub(crate) struct Mailbox {
    streams: BTreeMap<Key, Stream>,
    /// Those that will send nothing more on any channel.
    ended: BTreeSet<Sender>,
    /// The channels on which nobody here listens any more, although bytes may still come.
    abandoned: BTreeSet<u64>,
}

#[derive(Default)]
struct Stream {
    one_end_closed: bool,
    /// At most one of these two holds anything.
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
    /// It stays writable until nothing is [awaited](Self::awaits), or the channel is [cancelled](Self::cancel).
    pub(crate) unsafe fn expect(&mut self, key: Key, place: Span) {
        let Stream { early, expected, .. } = self.streams.entry(key).or_default();
        expected.extend((place.len > 0).then_some(place));
        let (first, second) = early.as_slices();
        let used = Stream::fill(expected, first) + Stream::fill(expected, second);
        early.drain(..used);
        if early.is_empty() {
            early.shrink_to(64 << 10);
        }
    }

    pub(crate) fn awaits(&self, key: Key) -> bool {
        self.streams.get(&key).is_some_and(|stream| !stream.expected.is_empty())
    }

    /// Lets go of every place that a channel expects bytes in.
    pub(crate) fn cancel(&mut self, channel: u64) {
        self.streams.range_mut(all_of(channel)).for_each(|(_, stream)| stream.expected.clear());
    }

    /// Whether the sender has closed its end.
    pub(crate) fn is_closed(&self, key: Key) -> bool {
        self.ended.contains(&key.1) || self.streams.get(&key).is_some_and(|stream| stream.one_end_closed)
    }

    /// Only a paired sender has no other connection on which more could come.
    pub(super) fn note_bye(&mut self, sender: Sender) {
        self.ended.extend(sender.paired.then_some(sender));
    }

    /// Closes this side of a channel. Of its senders, those in `closing` will close their end too.
    pub(crate) fn close(&mut self, channel: u64, closing: &[Sender]) {
        let senders: Vec<Sender> = self.streams.range(all_of(channel)).map(|(key, _)| key.1).collect();
        senders
            .iter()
            .filter(|sender| !closing.contains(sender))
            .for_each(|&sender| _ = self.streams.remove(&(channel, sender)));
        closing.iter().for_each(|&sender| self.close_end((channel, sender)));
    }

    /// Forgets a channel whose collective is unfinished, and whatever still comes for it.
    pub(crate) fn abandon(&mut self, channel: u64) {
        self.streams.retain(|key, _| key.0 != channel);
        self.abandoned.insert(channel);
    }

    fn stream(&mut self, key: Key) -> Option<&mut Stream> {
        (!self.abandoned.contains(&key.0)).then(|| self.streams.entry(key).or_default())
    }

    /// A stream is forgotten once both its ends are closed.
    pub(super) fn close_end(&mut self, key: Key) {
        if self.stream(key).is_some_and(|stream| std::mem::replace(&mut stream.one_end_closed, true)) {
            self.streams.remove(&key);
        }
    }

    pub(crate) fn deliver(&mut self, key: Key, bytes: &[u8]) {
        let Some(stream) = self.stream(key) else { return };
        let used = Stream::fill(&mut stream.expected, bytes);
        stream.early.extend(&bytes[used..]);
    }

    #[cfg(test)]
    pub(crate) fn early_bytes(&self) -> usize {
        self.streams.values().map(|stream| stream.early.len()).sum()
    }

    /// Where the next bytes can be received without a copy.
    pub(super) fn next_place(&self, key: Key) -> Option<Span> {
        self.streams.get(&key)?.expected.front().copied()
    }

    /// Says that `len` bytes were written to the [next place](Self::next_place).
    pub(super) fn advance(&mut self, key: Key, len: usize) {
        if let Some(Stream { expected, .. }) = self.streams.get_mut(&key)
            && let Some(place) = expected.front_mut()
            && place.take(len).len > 0
            && place.len == 0
        {
            expected.pop_front();
        }
    }
}

#[test]
fn an_abandoned_channel_keeps_no_bytes() {
    let mut mailbox = Mailbox::default();
    [1, 2].into_iter().for_each(|channel| mailbox.deliver((channel, 0.into()), &[7; 10]));
    mailbox.abandon(1);
    mailbox.deliver((1, 3.into()), &[7; 100]);
    mailbox.close_end((1, 0.into()));
    assert_eq!((mailbox.early_bytes(), mailbox.streams.len()), (10, 1));
}
