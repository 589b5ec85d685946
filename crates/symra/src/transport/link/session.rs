//! The answering side of a connection, without the I/O: it carries out frames and collects answers.
//!
//! Nothing is believed. A frame that is unknown, or that reaches outside a region, changes no byte and
//! ends the session. Whatever a peer sends, a session holds at most about [`MOST_ANSWERS`] bytes.

use std::sync::atomic::{Ordering, fence};

use zerocopy::IntoBytes;

use super::Span;
use super::frame::{Frame, HEADER, News, Remote};
use super::mailbox::Mailbox;
use super::pieces::Grant;
use crate::transport::mapped::{atomic, copy};
use crate::transport::verbs::Registrar;

/// A write of up to this many bytes waits until all have come, so that no word is seen half written.
const WHOLE_UP_TO: usize = 256;
/// A longer read is answered from the memory itself.
const COPY_UP_TO: usize = 8 << 10;
const MOST_ANSWERS: usize = 64 << 10;

/// What frames act on.
#[derive(Default)]
pub(crate) struct Target {
    /// By [`Region`](super::Region). They only grow, and stay mapped for as long as sessions run.
    pub(super) regions: [Span; 2],
    pub(super) mailbox: Mailbox,
    /// Heard, and not yet passed on.
    pub(super) news: Vec<News>,
}

impl Target {
    fn locate(&self, Remote { region, offset }: Remote, len: usize) -> Result<Span, Refused> {
        let region = self.regions[region as usize];
        let inside = offset.checked_add(len).is_some_and(|end| end <= region.len);
        if inside { Ok(Span { start: region.start + offset, len }) } else { Err(Refused) }
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Refused;

/// The rest of a frame's payload.
enum Body {
    Memory(Span),
    Message { channel: u64, left: usize },
}

pub(super) struct Session {
    pub(super) peer: usize,
    pub(super) said_bye: bool,
    /// `None` over TCP.
    pub(super) registrar: Option<Registrar>,
    body: Option<Body>,
    answers: Vec<u8>,
    /// Follows `answers`. No frame is begun until it has gone.
    long_answer: Span,
}

impl Session {
    pub(super) fn new(peer: usize) -> Self {
        Self { peer, said_bye: false, registrar: None, body: None, answers: Vec::new(), long_answer: Span::default() }
    }

    /// Takes in what it can of `bytes`, and returns how many. The rest must be offered again, with more
    /// bytes or once the answers have gone.
    pub(super) fn feed(&mut self, bytes: &[u8], target: &mut Target) -> Result<usize, Refused> {
        let mut rest = bytes;
        while !rest.is_empty() && self.long_answer.len == 0 && self.answers.len() < MOST_ANSWERS {
            let used = match &mut self.body {
                None => {
                    let Some((header, payload)) = rest.split_first_chunk() else { break };
                    let frame = Frame::decode(*header).ok_or(Refused)?;
                    if matches!(frame, Frame::Write { len, .. } if len <= WHOLE_UP_TO && len > payload.len()) {
                        break;
                    }
                    self.begin(frame, target)?;
                    HEADER
                }
                Some(Body::Memory(place)) => {
                    let part = place.take(rest.len());
                    // SAFETY: `locate` checked it.
                    unsafe { copy(rest.as_ptr(), part.start as _, part.len) };
                    part.len
                }
                Some(Body::Message { channel, left }) => {
                    let part = &rest[..rest.len().min(*left)];
                    target.mailbox.deliver((*channel, self.peer), part);
                    *left -= part.len();
                    part.len()
                }
            };
            rest = &rest[used..];
            self.end_body_if_whole();
        }
        Ok(bytes.len() - rest.len())
    }

    fn begin(&mut self, frame: Frame, target: &mut Target) -> Result<(), Refused> {
        match frame {
            Frame::Write { to, len } => {
                // Whoever sees this write sees the earlier ones, so a fence needs no frame.
                fence(Ordering::Release);
                self.body = Some(Body::Memory(target.locate(to, len)?));
            }
            Frame::Read { from, len } if len > COPY_UP_TO => self.long_answer = target.locate(from, len)?,
            Frame::Read { from, len } => {
                let (from, end) = (target.locate(from, len)?, self.answers.len());
                self.answers.resize(end + len, 0);
                // SAFETY: `locate` checked it.
                unsafe { copy(from.start as _, self.answers[end..].as_mut_ptr(), len) };
            }
            Frame::Atomic { word, size, operation, answered } => {
                let word = target.locate(word, size.into())?;
                if !word.start.is_multiple_of(word.len) {
                    return Err(Refused);
                }
                // SAFETY: just checked.
                let old = unsafe { atomic(word.start as _, word.len, operation) };
                self.answers.extend(answered.then_some(old.to_le_bytes()).iter().flatten());
            }
            Frame::Flush => self.answers.extend([0; 8]),
            Frame::Message { channel, len } => self.body = Some(Body::Message { channel, left: len }),
            Frame::Close { channel } => target.mailbox.close_end((channel, self.peer)),
            Frame::News(news) => target.news.push(news),
            Frame::Bye => self.said_bye = true,
            Frame::Keys { piece } => {
                let registrar = target.locate(piece, 1).and(self.registrar.as_ref().ok_or(Refused))?;
                // SAFETY: `locate` checked it.
                let grant = unsafe { Grant::new(registrar, target.regions[piece.region as usize], piece.offset) };
                self.answers.extend(grant.as_bytes());
            }
        }
        Ok(())
    }

    fn end_body_if_whole(&mut self) {
        self.body.take_if(|body| matches!(body, Body::Memory(Span { len: 0, .. }) | Body::Message { left: 0, .. }));
    }

    /// Where the next bytes belong, if they can be received there without a copy.
    pub(super) fn next_place(&self, target: &Target) -> Option<Span> {
        match *self.body.as_ref()? {
            Body::Memory(place) => Some(place),
            Body::Message { channel, left } => Some(target.mailbox.next_place((channel, self.peer))?.take(left)),
        }
    }

    /// Says that `len` bytes were written to the [next place](Self::next_place).
    pub(super) fn advance(&mut self, len: usize, target: &mut Target) {
        match &mut self.body {
            Some(Body::Memory(place)) => _ = place.take(len),
            Some(Body::Message { channel, left }) => {
                target.mailbox.advance((*channel, self.peer), len);
                *left -= len;
            }
            None => {}
        }
        self.end_body_if_whole();
    }

    pub(super) fn answers(&self) -> [Span; 2] {
        [Span::of(&self.answers), self.long_answer]
    }

    /// Says that `len` bytes of the answers were sent.
    pub(super) fn answered(&mut self, len: usize) {
        let short = self.answers.drain(..len.min(self.answers.len())).len();
        self.long_answer.take(len - short);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::Region;
    use super::*;
    use crate::transport::mapped::Atomic;

    const LEN: usize = 20_000;
    const GUARD: usize = 64;

    /// Feeds a stream in pieces. Returns the memory with its guards, the answers, and how it ended.
    fn run(stream: &[u8], piece: usize) -> (Vec<u8>, Vec<u8>, Result<(), Refused>) {
        let mut memory = vec![0u64; (LEN + 2 * GUARD) / 8];
        let heap = Span { start: memory.as_mut_ptr() as usize + GUARD, len: LEN };
        let (mut target, mut session) =
            (Target { regions: [heap, Span::default()], ..Target::default() }, Session::new(1));
        let (mut backlog, mut answers) = (Vec::new(), Vec::new());
        let outcome = stream.chunks(piece).try_for_each(|bytes| {
            backlog.extend(bytes);
            loop {
                let used = session.feed(&backlog, &mut target);
                assert!(session.answers.len() <= MOST_ANSWERS + COPY_UP_TO);
                for span in session.answers().into_iter().filter(|span| span.len > 0) {
                    // SAFETY: the session's own bytes, or the memory.
                    answers.extend(unsafe { std::slice::from_raw_parts(span.start as *const u8, span.len) });
                }
                session.answered(session.answers().iter().map(|span| span.len).sum());
                if backlog.drain(..used?).len() == 0 {
                    assert!(backlog.len() < HEADER + WHOLE_UP_TO);
                    return Ok(());
                }
            }
        });
        (memory.into_iter().flat_map(u64::to_ne_bytes).collect(), answers, outcome)
    }

    fn at(offset: usize) -> Remote {
        Remote { region: Region::Heap, offset }
    }

    #[test]
    fn a_frame_that_reaches_outside_a_region_changes_nothing() {
        let store = |word, size| Frame::Atomic { word, size, operation: Atomic::Store(1), answered: true };
        let frames = [
            Frame::Write { to: at(LEN - 3), len: 4 },
            Frame::Write { to: at(usize::MAX), len: 2 },
            Frame::Write { to: at(1), len: usize::MAX },
            Frame::Write { to: Remote { region: Region::Globals, offset: 0 }, len: 1 },
            Frame::Read { from: at(LEN), len: 1 },
            Frame::Read { from: at(1), len: LEN },
            Frame::Keys { piece: at(LEN) },
            store(at(LEN), 4),
            store(at(4), 8),
            store(at(0), 3),
        ];
        let mut unknown_region = Frame::Write { to: at(0), len: 1 }.encode();
        unknown_region[1] = 2;
        for header in frames.map(Frame::encode).into_iter().chain([unknown_region, [0; HEADER]]) {
            assert_eq!(run(&[&header[..], &[7; 64]].concat(), 100), (vec![0; LEN + 2 * GUARD], vec![], Err(Refused)));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn frames_do_the_same_however_the_stream_is_cut(
            steps in prop::collection::vec((0..3u8, 0..LEN - 8, 0..15u32, any::<u8>()), 1..40),
            piece in 1..3000usize,
        ) {
            let (mut stream, mut memory, mut answers) = (Vec::new(), vec![0u8; LEN], Vec::new());
            for (kind, offset, log_len, byte) in steps {
                let (len, word) = (((1 << log_len) + usize::from(byte)).min(LEN - offset), offset / 8 * 8);
                match kind {
                    0 => {
                        memory[offset..][..len].iter_mut().zip(0..).for_each(|(old, index): (_, usize)| *old = byte ^ index as u8);
                        stream.extend([&Frame::Write { to: at(offset), len }.encode(), &memory[offset..][..len]].concat());
                    }
                    1 => {
                        stream.extend(Frame::Read { from: at(offset), len }.encode());
                        answers.extend(&memory[offset..][..len]);
                    }
                    _ => {
                        let operation = Atomic::Xor(byte.into());
                        stream.extend(Frame::Atomic { word: at(word), size: 8, operation, answered: true }.encode());
                        answers.extend(&memory[word..][..8]);
                        memory[word] ^= byte;
                    }
                }
            }
            prop_assert!(run(&stream, piece) == ([&[0; GUARD], &memory[..], &[0; GUARD]].concat(), answers, Ok(())));
        }

        #[test]
        fn rubbish_stays_within_the_region(
            headers in prop::collection::vec((0..12u64, 0..2u64, 0..9u64, 0..9u64, 0..LEN as u64 + 99, 0..400u64), 1..20),
        ) {
            let words = |(kind, region, size, operator, offset, len)| [kind | region << 8 | size << 16 | operator << 24, offset, len, !0];
            let stream: Vec<u8> = headers.into_iter().flat_map(words).flat_map(u64::to_le_bytes).collect();
            let (memory, ..) = run(&stream, 50);
            prop_assert!(memory[..GUARD] == [0; GUARD] && memory[GUARD + LEN..] == [0; GUARD]);
        }
    }
}
