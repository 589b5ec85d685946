//! Memory that links may touch: a heap, the program's globals, or a region.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::link::Span;
use super::scattered::Scattered;
use super::staging::Staging;
use super::verbs::Pins;
use crate::memory::GRANULE;

/// Names memory in frames. That of a region is random, so knowing it is the right to use the region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct RegionKey(pub(crate) u64);

impl RegionKey {
    pub(crate) const HEAP: Self = Self(0);
    pub(crate) const GLOBALS: Self = Self(1);
    /// Where a PE of a job stands.
    pub(crate) const BOARD: Self = Self(2);

    pub(crate) fn random() -> crate::Result<Self> {
        super::random().map(|bytes| Self(u64::from_ne_bytes(bytes).max(3)))
    }

    #[inline]
    pub(crate) fn is_symmetric(self) -> bool {
        self.0 <= Self::GLOBALS.0
    }

    /// NICs get a region whole, and symmetric memory in the granules in which a heap commits it.
    #[inline]
    pub(crate) fn piece_len(self) -> usize {
        if self.is_symmetric() { GRANULE } else { 1 << 63 }
    }
}

pub(crate) struct Registered {
    pub(crate) key: RegionKey,
    pub(crate) start: usize,
    len: AtomicUsize,
    pub(crate) writable: bool,
    /// For memory that the processor cannot touch.
    pub(crate) staging: Option<Arc<Staging>>,
    pub(crate) pins: Pins,
}

impl Registered {
    pub(crate) fn new(key: RegionKey, bytes: Span, writable: bool, staging: Option<Arc<Staging>>) -> Self {
        Self { key, start: bytes.start, len: bytes.len.into(), writable, staging, pins: Pins::default() }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        // Acquire: pairs with the Release in `grow_to`.
        self.len.load(Ordering::Acquire)
    }

    /// # Safety
    /// The new bytes are mapped, and stay so for as long as the old ones.
    pub(crate) unsafe fn grow_to(&self, len: usize) {
        self.len.store(len, Ordering::Release);
    }

    #[inline]
    pub(crate) fn locate(&self, offset: usize, len: usize) -> Option<Span> {
        offset.checked_add(len).filter(|&end| end <= self.len()).map(|_| Span { start: self.start + offset, len })
    }

    /// The piece that holds an offset.
    pub(crate) fn piece_at(&self, offset: usize) -> Span {
        let start = offset & !(self.key.piece_len() - 1);
        Span { start: self.start + start, len: self.key.piece_len().min(self.len() - start) }
    }

    /// The spans lie within it.
    pub(crate) fn scattered(&self, spans: Vec<Span>) -> Scattered {
        Scattered::new(spans, self.staging.clone())
    }

    /// Waits until no copy that was started touches it.
    pub(crate) fn settle(&self) -> std::io::Result<()> {
        self.staging.as_ref().map_or(Ok(()), |staging| staging.settle())
    }
}
