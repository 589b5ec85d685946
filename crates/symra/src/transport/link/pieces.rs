//! Regions as NICs see them: in pieces, each with keys of its own.

use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::Span;
use crate::memory::GRANULE;
use crate::transport::verbs::{Keys, MAX_RAILS, Registrar};

/// The heap commits and discards its memory in these, so registering one takes no new memory.
pub(super) const PIECE: usize = GRANULE;

/// The answer to [`Frame::Keys`](super::Frame::Keys). All zeros if the piece cannot be registered.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct Grant {
    address: U64,
    len: U64,
    keys: [U32; MAX_RAILS],
}

impl Grant {
    /// Registers the piece of a region that holds an offset.
    ///
    /// # Safety
    /// The region is one that is served, and holds the offset.
    pub(super) unsafe fn new(registrar: &Registrar, region: Span, offset: usize) -> Self {
        let piece = piece_of(region, offset);
        // SAFETY: a served region stays mapped, peers may change it, and it grows by whole pieces.
        let Some((_, keys)) = (unsafe { registrar.keys(piece) }) else { return Self::default() };
        Self { address: (piece.start as u64).into(), len: (piece.len as u64).into(), keys: keys.map(U32::new) }
    }

    /// The peer's address of `len` bytes at an offset of the region, and their keys, if this grants them.
    #[inline]
    pub(super) fn covers(&self, offset: usize, len: usize) -> Option<(u64, Keys)> {
        let start = offset % PIECE;
        ((start + len) as u64 <= self.len.get())
            .then(|| (self.address.get().wrapping_add(start as u64), self.keys.map(U32::get)))
    }
}

/// Registers the piece in which `bytes` start, if they lie in a region. Gives the bytes in it, and its keys.
///
/// # Safety
/// The regions are those that are served.
pub(super) unsafe fn own_keys(registrar: &Registrar, regions: &[Span], mut bytes: Span) -> Option<(Span, Keys)> {
    let region = *regions.iter().find(|region| bytes.start.wrapping_sub(region.start) < region.len)?;
    let piece = piece_of(region, bytes.start - region.start);
    // SAFETY: as in `Grant::new`.
    let (keys, _) = unsafe { registrar.keys(piece) }?;
    Some((bytes.take(piece.start + piece.len - bytes.start), keys))
}

fn piece_of(region: Span, offset: usize) -> Span {
    let start = offset / PIECE * PIECE;
    Span { start: region.start + start, len: PIECE.min(region.len - start) }
}
