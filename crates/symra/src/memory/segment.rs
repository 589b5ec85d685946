//! The address computation behind every operation on a peer.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{Error, Result};
use crate::transport::{
    RegionKey, Registered,
    link::{Remote, Span},
};

/// A span of memory that every PE has, and where each PE's copy lies in this address space.
///
/// It does not own the memory. Its first `len` bytes are mapped for every PE that has a real base.
#[derive(Default)]
pub(crate) struct Segment {
    local: usize,
    len: AtomicUsize,
    bases: Box<[usize]>,
    /// What operations go by: the same, except in check mode and for PEs that are excluded.
    routes: Box<[AtomicUsize]>,
    region: RegionKey,
}

/// Where bytes of a segment are on some PE.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    Mapped(*mut u8),
    Linked(Remote),
}

impl Segment {
    /// In place of a base.
    pub(crate) const REFUSED: usize = 0;
    const EXCLUDED: usize = 1;
    pub(crate) const LINKED: usize = 2;

    pub(crate) fn new(region: RegionKey, bases: Box<[usize]>, me: usize, len: usize) -> Self {
        Self {
            local: bases[me],
            len: len.into(),
            routes: bases.iter().map(|&base| base.into()).collect(),
            bases,
            region,
        }
    }

    /// Sends the operations on every PE down the path of linked ones.
    pub(crate) fn look_linked(&mut self) {
        self.routes.iter_mut().map(AtomicUsize::get_mut).for_each(|route| *route = Self::LINKED.min(*route));
    }

    /// Refuses every later operation on a PE. What the segment grows by need not be mapped for it.
    pub(crate) fn exclude(&self, pe: usize) {
        self.routes.get(pe).inspect(|route| route.store(Self::EXCLUDED, Ordering::Relaxed));
    }

    /// Call it once the new bytes are mapped for every PE.
    pub(crate) fn grow_to(&self, len: usize) {
        // Release: pairs with the Acquire in `len`.
        self.len.store(len, Ordering::Release);
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len.load(Ordering::Acquire)
    }

    /// This PE's copy, as links use it.
    pub(crate) fn for_links(&self, key: RegionKey) -> Registered {
        Registered::new(key, Span { start: self.local, len: self.len() }, true, None)
    }

    pub(crate) fn bases(&self) -> &[usize] {
        &self.bases
    }

    #[inline(always)]
    pub(crate) fn local(&self, offset: usize) -> *mut u8 {
        (self.local + offset) as *mut u8
    }

    #[inline(always)]
    pub(crate) fn on(&self, pe: usize, offset: usize) -> Result<Reach> {
        match self.routes.get(pe).map(|route| route.load(Ordering::Relaxed)) {
            Some(base) if base > Self::LINKED => Ok(Reach::Mapped((base + offset) as *mut u8)),
            Some(Self::LINKED) => Ok(Reach::Linked(Remote { region: self.region, offset })),
            Some(Self::EXCLUDED) => Err(Error::Excluded { pe }),
            Some(_) => Err(Error::OtherExecutable { pe }),
            None => Err(Error::NoSuchPe { pe, n_pes: self.routes.len() }),
        }
    }

    /// The offset of `bytes` bytes at a local address, if they all lie in this segment.
    #[inline(always)]
    pub(crate) fn offset_of(&self, address: usize, bytes: usize) -> Option<usize> {
        let (offset, len) = (address.wrapping_sub(self.local), self.len());
        (offset < len && bytes <= len - offset).then_some(offset)
    }
}
