//! Many spans as one stream of bytes, whether the processor can touch them or they must be staged.

use std::io;
use std::sync::Arc;

use super::link::Span;
use super::staging::{Staging, Stream};

/// The most spans that a system call takes.
pub(crate) const MOST_SPANS: usize = 1024;

pub(crate) struct Scattered {
    /// None is empty. Those before `next` are done.
    spans: Vec<Span>,
    next: usize,
    left: usize,
    staged: Option<(Arc<Staging>, Stream)>,
}

impl Scattered {
    pub(crate) fn new(mut spans: Vec<Span>, staging: Option<Arc<Staging>>) -> Self {
        assert!(spans.len() <= MOST_SPANS);
        spans.retain(|span| span.len > 0);
        let (left, staged) = (spans.iter().map(|span| span.len).sum(), staging.map(|staging| (staging, Stream::new())));
        Self { spans, next: 0, left, staged }
    }

    pub(crate) fn left(&self) -> usize {
        self.left
    }

    /// Offers the next bytes to `put`, which returns how many it has taken.
    ///
    /// # Safety
    /// The spans are readable until all are sent or the staging has settled.
    pub(crate) unsafe fn send(&mut self, put: impl FnOnce(&[Span]) -> io::Result<usize>) -> io::Result<usize> {
        let rest = &self.spans[self.next..];
        let sent = match &self.staged {
            None => put(rest),
            // SAFETY: the caller's promise.
            Some((staging, stream)) => unsafe { staging.send(*stream, rest, self.left, put) },
        };
        sent.inspect(|&sent| self.advance(sent))
    }

    /// Offers room for the next bytes to `get`, which returns how many it has filled.
    ///
    /// # Safety
    /// The spans are writable until the staging has settled.
    pub(crate) unsafe fn receive(&mut self, get: impl FnOnce(&[Span]) -> io::Result<usize>) -> io::Result<usize> {
        let rest = &self.spans[self.next..];
        let received = match &self.staged {
            None => get(rest),
            // SAFETY: the caller's promise.
            Some((staging, _)) => unsafe { staging.receive(rest, self.left, get) },
        };
        received.inspect(|&received| self.advance(received))
    }

    fn advance(&mut self, mut len: usize) {
        self.left -= len;
        while len > 0 {
            len -= self.spans[self.next].take(len).len;
            self.next += usize::from(self.spans[self.next].len == 0);
        }
    }
}

/// Copies as many bytes as both sides have, and returns how many.
///
/// # Safety
/// The spans are mapped here.
pub(crate) unsafe fn copy_spans(from: &[Span], to: &[Span]) -> usize {
    let (mut from, mut to, mut copied) = (from.iter().copied(), to.iter().copied(), 0);
    let (mut source, mut target) = (Span::default(), Span::default());
    loop {
        let refill =
            |span: Span, rest: &mut dyn Iterator<Item = Span>| if span.len > 0 { Some(span) } else { rest.next() };
        let Some(next) = refill(source, &mut from).zip(refill(target, &mut to)) else { return copied };
        (source, target) = next;
        let len = source.len.min(target.len);
        // SAFETY: the caller's promise.
        unsafe { super::mapped::copy(source.take(len).start as _, target.take(len).start as _, len) };
        copied += len;
    }
}
