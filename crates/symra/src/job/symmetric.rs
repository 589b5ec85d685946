//! Which local addresses are symmetric, and where the same bytes lie on another PE.

use super::Job;
use crate::error::Error;
use crate::memory::Segment;

/// Where bytes lie in symmetric memory, in a form that any PE can resolve.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Place(pub(crate) usize);

const IN_GLOBALS: usize = 1 << 63;

impl Job {
    /// The segment and offset of `bytes` writable bytes at a local address, if they are symmetric.
    #[inline(always)]
    pub(crate) fn locate(&self, address: usize, bytes: usize) -> Option<(&Segment, usize)> {
        match self.heap.offset_of(address, bytes) {
            Some(offset) => Some((&self.heap, offset)),
            None => Some((&self.globals.variables, self.globals.variables.offset_of(address, bytes)?)),
        }
    }

    /// Why [`locate`](Self::locate) found nothing.
    #[cold]
    pub(crate) fn not_symmetric(&self, address: usize, bytes: usize) -> Error {
        let starts_in = |segment: &Segment| segment.offset_of(address, 0).is_some();
        let why = match &self.globals.shared {
            _ if address == 0 => "it is a null pointer",
            _ if starts_in(&self.heap) => "they run past the end of the heap",
            _ if starts_in(&self.globals.variables) => "they run past the end of the program's globals",
            _ if starts_in(&self.globals.constants) => "they are constant",
            Ok(_) => "they are neither in the symmetric heap nor among the main program's globals",
            Err(why) => why,
        };
        Error::NotSymmetric { address, bytes, why: why.into() }
    }

    /// `None` unless every PE of this host has the bytes mapped.
    #[inline]
    pub(crate) fn place(&self, address: *const u8, bytes: usize) -> Option<Place> {
        match self.locate(address as usize, bytes)? {
            (segment, offset) if std::ptr::eq(segment, &self.heap) => Some(Place(offset)),
            (_, offset) => self.globals.none_refused.then_some(Place(offset | IN_GLOBALS)),
        }
    }

    #[inline]
    pub(crate) fn resolve(&self, place: Place, pe: usize) -> *mut u8 {
        let segment = if place.0 & IN_GLOBALS == 0 { &self.heap } else { &self.globals.variables };
        (segment.bases()[pe] + (place.0 & !IN_GLOBALS)) as *mut u8
    }
}
