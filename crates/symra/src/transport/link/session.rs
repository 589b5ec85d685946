//! The answering side of a connection, without the I/O: it carries out frames and collects answers.
//!
//! Nothing is believed. A frame that is unknown, or that reaches outside a region, changes no byte and
//! ends the session. Whatever a peer sends, a session holds at most about [`MOST_ANSWERS`] bytes.

use std::sync::atomic::{Ordering, fence};

use zerocopy::IntoBytes;

use super::Span;
use super::frame::{Frame, HEADER, News, Remote};
use super::mailbox::{Mailbox, Sender};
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
    pub(super) peer: Sender,
    pub(super) said_bye: bool,
    /// `None` over TCP.
    pub(super) registrar: Option<Registrar>,
    body: Option<Body>,
    answers: Vec<u8>,
    /// Follows `answers`. No frame is begun until it has gone.
    long_answer: Span,
}

impl Session {
    pub(super) fn new(peer: Sender) -> Self {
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
            Frame::Bye => {
                self.said_bye = true;
                target.mailbox.note_bye(self.peer);
            }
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

#[cfg(any(test, fuzzing))]
pub(super) mod tests;
