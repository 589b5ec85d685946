//! The answering side of a connection, without the I/O: it carries out frames and collects answers.
//!
//! Nothing is believed. A frame that is unknown, or that reaches outside a region, changes no byte and
//! ends the session. Whatever a peer sends, a session holds at most about [`MOST_ANSWERS`] bytes.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};

use rustc_hash::FxHashMap;
use zerocopy::IntoBytes;

use super::Span;
use super::frame::{Blocks, ENTRY, Frame, HEADER, News, Remote};
use super::mailbox::{Mailbox, Sender};
use super::pieces::Grant;
use super::tcp::LEND_NEAR;
use crate::transport::mapped::{Strides, atomic, copy, copy_strided};
use crate::transport::scattered::{MOST_SPANS, Scattered, copy_spans};
use crate::transport::staging::Staging;
use crate::transport::verbs::Registrar;
use crate::transport::{RegionKey, Registered};

/// A write of up to this many bytes waits until all have come, so that no word is seen half written.
const WHOLE_UP_TO: usize = 256;
/// A longer read is answered from the memory itself.
const COPY_UP_TO: usize = 8 << 10;
/// An answer frees nothing that anybody waits for, so it is worth lending at any distance.
const LEND_FROM: usize = 32 << 10;
const MOST_ANSWERS: usize = 64 << 10;

/// What frames act on.
#[derive(Default)]
pub(crate) struct Target {
    /// Otherwise its peers are importers, which only read and write regions.
    pub(super) is_job: bool,
    pub(super) regions: FxHashMap<RegionKey, Arc<Registered>>,
    pub(super) mailbox: Mailbox,
    /// Heard, and not yet passed on.
    pub(super) news: Vec<News>,
}

impl Target {
    fn region(&self, key: RegionKey, to_write: bool) -> Result<&Arc<Registered>, Refused> {
        self.regions.get(&key).filter(|memory| memory.writable || !to_write).ok_or(Refused)
    }

    /// Bytes that the processor can touch.
    fn locate(&self, Remote { region, offset }: Remote, len: usize, to_write: bool) -> Result<Span, Refused> {
        let memory = self.region(region, to_write)?;
        memory.locate(offset, len).filter(|_| memory.staging.is_none()).ok_or(Refused)
    }

    /// The first of some blocks, all of which the processor can touch.
    fn locate_blocks(
        &self,
        Blocks { first, stride, block, count }: Blocks,
        to_write: bool,
    ) -> Result<*mut u8, Refused> {
        let last = stride.checked_mul(count as isize - 1).and_then(|far| first.offset.checked_add_signed(far));
        self.locate(Remote { offset: last.ok_or(Refused)?, ..first }, block.into(), to_write)?;
        Ok(self.locate(first, block.into(), to_write)?.start as _)
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Refused;

/// The rest of a frame's payload.
enum Body {
    Memory(Span),
    Message { channel: u64, left: usize },
    List { memory: Arc<Registered>, is_write: bool, spans: Vec<Span>, count: usize },
    Scattered(Scattered),
}

pub(super) struct Session {
    pub(super) peer: Sender,
    pub(super) said_bye: bool,
    /// The peer has reset the connection, and may have changed the pages that it lent to it.
    pub(super) was_reset: bool,
    /// Whether the last frame is long enough for that.
    may_be_lent: bool,
    /// `None` over TCP.
    pub(super) registrar: Option<Registrar>,
    body: Option<Body>,
    answers: Vec<u8>,
    /// Follows `answers`. No frame is begun until it has gone.
    long_answer: Option<Scattered>,
    /// That of the last frame that named one.
    region: RegionKey,
    /// Those that a flush must wait for.
    unsettled: Vec<Arc<Staging>>,
}

impl Session {
    pub(super) fn new(peer: Sender) -> Self {
        let (region, answers, unsettled) = Default::default();
        Self {
            peer,
            said_bye: false,
            was_reset: false,
            may_be_lent: false,
            registrar: None,
            body: None,
            answers,
            long_answer: None,
            region,
            unsettled,
        }
    }

    pub(super) fn is_in_the_middle_of(&self, region: RegionKey) -> bool {
        self.region == region && (self.body.is_some() || self.long_answer.is_some())
    }

    /// Takes in what it can of `bytes`, and returns how many. The rest must be offered again, with more
    /// bytes or once the answers have gone.
    pub(super) fn feed(&mut self, bytes: &[u8], target: &mut Target) -> Result<usize, Refused> {
        let mut rest = bytes;
        while !rest.is_empty() && self.long_answer.is_none() && self.answers.len() < MOST_ANSWERS {
            let used = match &mut self.body {
                None => {
                    let Some((header, payload)) = rest.split_first_chunk() else { break };
                    let frame = Frame::decode(*header).ok_or(Refused)?;
                    let whole = match frame {
                        Frame::Write { len: len @ ..=WHOLE_UP_TO, .. } => len,
                        Frame::WriteBlocks(blocks) => blocks.bytes(),
                        _ => 0,
                    };
                    let Some(payload) = payload.get(..whole) else { break };
                    HEADER + self.begin(frame, payload, target)?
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
                Some(Body::List { memory, spans, .. }) => {
                    let Some(entry) = rest.first_chunk::<ENTRY>() else { break };
                    let [offset, len]: [u64; 2] = zerocopy::transmute!(*entry);
                    spans
                        .push(memory.locate(u64::from_le(offset) as usize, u64::from_le(len) as usize).ok_or(Refused)?);
                    ENTRY
                }
                Some(Body::Scattered(places)) => {
                    // SAFETY: `locate` checked them.
                    unsafe { places.receive(|to| Ok(copy_spans(&[Span::of(rest)], to))) }.or(Err(Refused))?
                }
            };
            rest = &rest[used..];
            self.end_body_if_whole();
        }
        Ok(bytes.len() - rest.len())
    }

    pub(super) fn was_taken_back(&self) -> bool {
        self.was_reset && self.may_be_lent && self.body.is_some()
    }

    /// Returns how much of the payload it has used, which is given if it must be whole.
    fn begin(&mut self, frame: Frame, payload: &[u8], target: &mut Target) -> Result<usize, Refused> {
        self.may_be_lent = matches!(frame, Frame::Write { len, .. } | Frame::Message { len, .. } if len >= LEND_NEAR);
        match frame {
            _ if self.was_reset && self.may_be_lent => return Err(Refused),
            Frame::Message { .. } | Frame::Close { .. } | Frame::News(_) if !target.is_job => return Err(Refused),
            Frame::Scatter { to: region, count } | Frame::Gather { from: region, count } => {
                let is_write = matches!(frame, Frame::Scatter { .. });
                let memory =
                    target.region(region, is_write).ok().filter(|_| count <= MOST_SPANS).ok_or(Refused)?.clone();
                let is_new = |staging: &Arc<Staging>| !self.unsettled.iter().any(|known| Arc::ptr_eq(known, staging));
                self.unsettled.extend(memory.staging.clone().filter(is_new));
                (self.region, self.body) =
                    (region, Some(Body::List { memory, is_write, spans: Vec::with_capacity(count), count }));
            }
            Frame::Write { to, len } => {
                // Whoever sees this write sees the earlier ones, so a fence needs no frame.
                fence(Ordering::Release);
                (self.region, self.body) = (to.region, Some(Body::Memory(target.locate(to, len, true)?)));
            }
            Frame::WriteBlocks(blocks @ Blocks { stride, block, count, .. }) => {
                let strides = Strides { from: block as isize, to: stride, block: block.into(), count: count.into() };
                fence(Ordering::Release);
                // SAFETY: `locate_blocks` checks them, and the payload has them all.
                unsafe { copy_strided(payload.as_ptr(), target.locate_blocks(blocks, true)?, strides) };
                return Ok(payload.len());
            }
            Frame::ReadBlocks(blocks @ Blocks { stride, block, count, .. }) => {
                let strides = Strides { from: stride, to: block as isize, block: block.into(), count: count.into() };
                let (from, end) = (target.locate_blocks(blocks, false)?, self.answers.len());
                self.answers.resize(end + blocks.bytes(), 0);
                // SAFETY: `locate_blocks` checked them.
                unsafe { copy_strided(from, self.answers[end..].as_mut_ptr(), strides) };
            }
            Frame::Read { from, len } if len > COPY_UP_TO => {
                (self.region, self.long_answer) =
                    (from.region, Some(Scattered::new(vec![target.locate(from, len, false)?], None)));
            }
            Frame::Read { from, len } => {
                let (from, end) = (target.locate(from, len, false)?, self.answers.len());
                self.answers.resize(end + len, 0);
                // SAFETY: `locate` checked it.
                unsafe { copy(from.start as _, self.answers[end..].as_mut_ptr(), len) };
            }
            Frame::Atomic { word, size, operation, answered } => {
                let word = target.locate(word, size.into(), true)?;
                if !word.start.is_multiple_of(word.len) {
                    return Err(Refused);
                }
                // SAFETY: just checked.
                let old = unsafe { atomic(word.start as _, word.len, operation) };
                self.answers.extend(answered.then_some(old.to_le_bytes()).iter().flatten());
            }
            Frame::Flush => {
                self.unsettled.drain(..).try_for_each(|staging| staging.settle()).or(Err(Refused))?;
                self.answers.extend([0; 8]);
            }
            Frame::Message { channel, len } => self.body = Some(Body::Message { channel, left: len }),
            Frame::Close { channel } => target.mailbox.close_end((channel, self.peer)),
            Frame::News(news) => target.news.push(news),
            Frame::Bye => {
                self.said_bye = true;
                target.mailbox.note_bye(self.peer);
            }
            Frame::Keys { piece } => {
                let memory = target.region(piece.region, false)?;
                let registrar = memory.locate(piece.offset, 1).and(self.registrar.as_ref()).ok_or(Refused)?;
                // SAFETY: `locate` checked it.
                let grant = unsafe { Grant::new(registrar, memory, piece.offset) };
                self.answers.extend(grant.as_bytes());
            }
        }
        Ok(0)
    }

    #[inline]
    fn end_body_if_whole(&mut self) {
        let is_whole = |body: &mut Body| match body {
            Body::Memory(Span { len: left, .. }) | Body::Message { left, .. } => *left == 0,
            Body::List { spans, count, .. } => spans.len() == *count,
            Body::Scattered(places) => places.left() == 0,
        };
        if let Some(Body::List { memory, is_write, spans, .. }) = self.body.take_if(is_whole) {
            let bytes = Some(memory.scattered(spans)).filter(|bytes| bytes.left() > 0);
            if is_write { self.body = bytes.map(Body::Scattered) } else { self.long_answer = bytes }
        }
    }

    /// Lets `get` fill the next places of a list, unless the session is at none.
    pub(super) fn scatter(&mut self, get: impl FnOnce(&[Span]) -> io::Result<usize>) -> Option<io::Result<usize>> {
        let Some(Body::Scattered(places)) = &mut self.body else { return None };
        // SAFETY: `locate` checked them.
        let received = unsafe { places.receive(get) };
        self.end_body_if_whole();
        Some(received)
    }

    /// Where the next bytes belong, if they can be received there without a copy.
    pub(super) fn next_place(&self, target: &Target) -> Option<Span> {
        match *self.body.as_ref()? {
            Body::Memory(place) => Some(place),
            Body::Message { channel, left } => Some(target.mailbox.next_place((channel, self.peer))?.take(left)),
            _ => None,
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
            _ => {}
        }
        self.end_body_if_whole();
    }

    /// Offers the answers to `put` until it takes none, and returns whether all have gone. It is told where
    /// they are worth lending.
    pub(super) fn answer(&mut self, mut put: impl FnMut(&[Span], bool) -> io::Result<usize>) -> io::Result<bool> {
        while !self.answers.is_empty() {
            let sent = put(&[Span::of(&self.answers)], false)?;
            if self.answers.drain(..sent).len() == 0 {
                return Ok(false);
            }
        }
        while let Some(bytes) = &mut self.long_answer {
            // An importer could read lent pages long after their region was released.
            let lend = bytes.left() >= LEND_FROM && self.region.is_symmetric();
            // SAFETY: `locate` checked them.
            if unsafe { bytes.send(|spans| put(spans, lend)) }? == 0 {
                return Ok(false);
            }
            self.long_answer.take_if(|bytes| bytes.left() == 0);
        }
        Ok(true)
    }
}

#[cfg(any(test, fuzzing))]
pub(super) mod tests;
