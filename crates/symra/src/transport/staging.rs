//! Carries GPU memory to and from a wire through a few pinned buffers, so that copies overlap the wire.
//!
//! Nobody keeps a buffer between calls, so a stalled peer holds up no other. What was fetched for it may
//! be overwritten meanwhile, and is then fetched again.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::link::Span;
use crate::process::lock;

pub(crate) const BUFFERS: usize = 8;
pub(crate) const BUFFER_LEN: usize = 896 << 10;

/// Makes the copies. Each buffer has at most one under way.
pub(crate) trait Copier: Send {
    fn buffer(&self, index: usize) -> usize;

    /// Starts to copy the first of each pair to the second.
    ///
    /// # Safety
    /// Both stay valid until [`wait`](Self::wait) has returned.
    unsafe fn start(&mut self, index: usize, copies: &mut dyn Iterator<Item = (Span, usize)>) -> io::Result<()>;

    fn wait(&mut self, index: usize) -> io::Result<()>;
}

/// Tells the bytes of one sender from all others'.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stream(u64);

impl Stream {
    pub(super) fn new() -> Self {
        static STREAMS: AtomicU64 = AtomicU64::new(0);
        Self(STREAMS.fetch_add(1, Ordering::Relaxed))
    }
}

/// What a buffer holds: `len` bytes of a stream, from where it had `left` to go.
#[derive(Clone, Copy)]
struct Fetched {
    stream: Stream,
    left: usize,
    len: usize,
}

pub(crate) struct Staging(Mutex<Ring>);

struct Ring {
    copier: Box<dyn Copier>,
    fetched: [Option<Fetched>; BUFFERS],
    next: usize,
}

impl Staging {
    pub(crate) fn new(copier: Box<dyn Copier>) -> Self {
        Self(Mutex::new(Ring { copier, fetched: [None; BUFFERS], next: 0 }))
    }

    /// # Safety
    /// The spans, of `left` bytes, are readable until all are sent or this has settled.
    pub(super) unsafe fn send(
        &self,
        stream: Stream,
        spans: &[Span],
        left: usize,
        put: impl FnOnce(&[Span]) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let ring = &mut *lock(&self.0);
        // SAFETY: the caller's promise.
        let (index, mut bytes) = unsafe { ring.fetch(stream, spans, (left, 0), None) }?;
        if bytes.len < left {
            // SAFETY: as above.
            unsafe { ring.fetch(stream, spans, (left, bytes.len), Some(index)) }?;
        }
        ring.copier.wait(index)?;
        put(&[bytes.take(left)])
    }

    /// # Safety
    /// The spans, of `left` bytes, are writable until this has settled.
    pub(super) unsafe fn receive(
        &self,
        spans: &[Span],
        left: usize,
        get: impl FnOnce(&[Span]) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let ring = &mut *lock(&self.0);
        let (index, start) = ring.empty_next()?;
        let received = get(&[Span { start, len: left.min(BUFFER_LEN) }])?;
        if received > 0 {
            let mut copies = laid_out(spans, 0, received)
                .map(|(span, offset)| (Span { start: start + offset, len: span.len }, span.start));
            // SAFETY: the caller's promise.
            unsafe { ring.copier.start(index, &mut copies) }?;
            ring.next += 1;
        }
        Ok(received)
    }

    /// Waits for every copy that was started.
    pub(crate) fn settle(&self) -> io::Result<()> {
        let ring = &mut *lock(&self.0);
        (0..BUFFERS).try_for_each(|index| ring.copier.wait(index))
    }
}

impl Ring {
    fn empty_next(&mut self) -> io::Result<(usize, usize)> {
        let index = self.next % BUFFERS;
        self.fetched[index] = None;
        self.copier.wait(index).map(|()| (index, self.copier.buffer(index)))
    }

    /// The buffer that has, or is getting, the bytes from `skip` on, and where they are in it.
    unsafe fn fetch(
        &mut self,
        stream: Stream,
        spans: &[Span],
        (left, skip): (usize, usize),
        in_use: Option<usize>,
    ) -> io::Result<(usize, Span)> {
        let left = left - skip;
        for (index, fetched) in self.fetched.iter().enumerate() {
            if let Some(fetched) = fetched.filter(|it| it.stream == stream && it.left.wrapping_sub(left) < it.len) {
                let gone = fetched.left - left;
                return Ok((index, Span { start: self.copier.buffer(index) + gone, len: fetched.len - gone }));
            }
        }
        self.next += usize::from(in_use == Some(self.next % BUFFERS));
        let ((index, start), len) = (self.empty_next()?, left.min(BUFFER_LEN));
        // SAFETY: the caller's promise.
        unsafe { self.copier.start(index, &mut laid_out(spans, skip, len).map(|(span, at)| (span, start + at))) }?;
        (self.fetched[index], self.next) = (Some(Fetched { stream, left, len }), self.next + 1);
        Ok((index, Span { start, len }))
    }
}

/// The spans of `len` bytes after the first `skip`, each with its offset among these.
fn laid_out(spans: &[Span], mut skip: usize, len: usize) -> impl Iterator<Item = (Span, usize)> {
    let mut offset = 0;
    let part = move |&(mut span): &Span| {
        skip -= span.take(skip).len;
        let part = span.take(len - offset);
        offset += part.len;
        (offset - part.len < len).then_some((part, offset - part.len))
    };
    spans.iter().map_while(part).filter(|(part, _)| part.len > 0)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::scattered::{Scattered, copy_spans};
    use super::*;

    /// Copies as late as it may, so that a missing wait shows.
    struct Late {
        buffers: Vec<u8>,
        pending: [Vec<(Span, usize)>; BUFFERS],
    }

    impl Copier for Late {
        fn buffer(&self, index: usize) -> usize {
            self.buffers.as_ptr() as usize + index * BUFFER_LEN
        }

        unsafe fn start(&mut self, index: usize, copies: &mut dyn Iterator<Item = (Span, usize)>) -> io::Result<()> {
            assert!(std::mem::replace(&mut self.pending[index], copies.collect()).is_empty());
            Ok(())
        }

        fn wait(&mut self, index: usize) -> io::Result<()> {
            for (from, to) in self.pending[index].drain(..) {
                // SAFETY: promised to `start`.
                unsafe { copy_spans(&[from], &[Span { start: to, ..from }]) };
            }
            Ok(())
        }
    }

    /// Pieces of random lengths that cover some memory, last first.
    fn cut(memory: &mut [u8], random: &mut fastrand::Rng) -> Vec<Span> {
        let mut rest = Span::new(memory.as_mut_ptr(), memory.len());
        let pieces = std::iter::from_fn(|| (rest.len > 0).then(|| rest.take(1 + random.usize(..1 << 20) / 9)));
        Vec::from_iter(pieces).into_iter().rev().collect()
    }

    #[test]
    fn more_streams_than_buffers_pass_at_any_pace_and_arrive_whole() {
        const LEN: usize = 2 * BUFFER_LEN + 12345;
        let mut random = fastrand::Rng::with_seed(1);
        let late = Late { buffers: vec![0; BUFFERS * BUFFER_LEN], pending: Default::default() };
        let (staging, mut wire) = (Arc::new(Staging::new(Box::new(late))), vec![0u8; LEN]);
        let mut memory = vec![0u8; 2 * 11 * LEN];
        random.fill(&mut memory[..11 * LEN]);
        let stream = |source: &mut [u8]| {
            let spans = cut(source, &mut random);
            let targets = spans.iter().map(|span| Span { start: span.start + 11 * LEN, ..*span }).collect();
            [spans, targets].map(|spans| Scattered::new(spans, Some(staging.clone())))
        };
        let mut streams = Vec::from_iter(memory[..11 * LEN].chunks_mut(LEN).map(stream));
        while !streams.is_empty() {
            let (index, most) = (random.usize(..streams.len()), random.usize(..LEN) >> random.u32(..12));
            let ([from, to], mut wire) = (&mut streams[index], Span::new(wire.as_mut_ptr(), most));
            // SAFETY: all is this test's own memory.
            unsafe {
                wire.len = from.send(|spans| Ok(copy_spans(spans, &[wire]))).unwrap();
                assert_eq!(to.receive(|spans| Ok(copy_spans(&[wire], spans))).unwrap(), wire.len);
            }
            streams.retain(|[from, _]| from.left() > 0);
        }
        staging.settle().unwrap();
        assert!(memory[..11 * LEN] == memory[11 * LEN..]);
    }
}
