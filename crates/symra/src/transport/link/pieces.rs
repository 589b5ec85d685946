//! What an initiator is told of a piece of memory, so that its NIC can reach it.

use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::transport::Registered;
use crate::transport::verbs::{Keys, MAX_RAILS, Registrar};

/// The answer to [`Frame::Keys`](super::Frame::Keys). All zeros if the piece cannot be registered.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct Grant {
    address: U64,
    len: U64,
    keys: [U32; MAX_RAILS],
}

impl Grant {
    /// Registers the piece that holds an offset.
    ///
    /// # Safety
    /// The memory is served, and holds the offset.
    pub(super) unsafe fn new(registrar: &Registrar, memory: &Registered, offset: usize) -> Self {
        let piece = memory.piece_at(offset);
        // SAFETY: served memory stays mapped until its pins are cleared, and grows by whole pieces.
        let Some(window) = (unsafe { registrar.window(memory, piece) }) else { return Self::default() };
        let (address, len) = (piece.start.wrapping_add(window.shift) as u64, piece.len as u64);
        Self { address: address.into(), len: len.into(), keys: window.remote.map(U32::new) }
    }

    /// The peer's address of `len` bytes at an offset of the piece, and their keys, if this grants them.
    #[inline]
    pub(super) fn covers(&self, offset: usize, len: usize) -> Option<(u64, Keys)> {
        ((offset + len) as u64 <= self.len.get())
            .then(|| (self.address.get().wrapping_add(offset as u64), self.keys.map(U32::get)))
    }
}
