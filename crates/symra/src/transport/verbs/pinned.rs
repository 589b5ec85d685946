//! The transport's own buffers, and the ring in which unregistered bytes are staged.

use std::io;
use std::mem::ManuallyDrop;
use std::sync::Arc;

use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous, munmap};
use rustix::process::{Resource, getrlimit};
use symra_verbs::{Access, Device, Local, Pages, Registration};

use crate::error::size;

/// Registered memory that no peer can name.
pub(super) struct Pinned {
    start: usize,
    len: usize,
    registration: ManuallyDrop<Registration>,
}

impl Pinned {
    pub(super) fn new(device: &Arc<Device>, len: usize) -> io::Result<Self> {
        // Shared, so that after a fork the device and this process still mean the same pages.
        // SAFETY: a new mapping, which is removed only after its registration.
        unsafe {
            let start =
                mmap_anonymous(std::ptr::null_mut(), len, ProtFlags::READ | ProtFlags::WRITE, MapFlags::SHARED)?;
            match device.register(Pages::At(start as usize), len, start as u64, Access::Local) {
                Ok(registration) => {
                    Ok(Self { start: start as usize, len, registration: ManuallyDrop::new(registration) })
                }
                Err(error) => {
                    let _ = munmap(start, len);
                    Err(io::Error::other(refusal(device, len, &error)))
                }
            }
        }
    }

    #[inline]
    pub(super) fn part(&self, offset: usize, len: usize) -> Local {
        debug_assert!(offset + len <= self.len);
        Local { address: self.start + offset, len: len as u32, key: self.registration.local_key }
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        // SAFETY: neither is used again.
        unsafe {
            ManuallyDrop::drop(&mut self.registration);
            let _ = munmap(self.start as _, self.len);
        }
    }
}

/// Explains a refused registration, whose error number does not.
pub(super) fn refusal(device: &Device, len: usize, error: &io::Error) -> String {
    let remedy = getrlimit(Resource::Memlock)
        .current
        .map(|limit| format!("; `ulimit -l` allows {} in all: raise it", size(limit)));
    format!("{} cannot register {}: {error}{}", device.name(), size(len as u64), remedy.unwrap_or_default())
}

/// Hands out pieces of a buffer, and takes them back in the same order. Positions only grow.
pub(super) struct Ring {
    len: usize,
    /// The position after the newest piece.
    pub(super) taken: usize,
    /// The position up to which pieces have come back.
    pub(super) freed: usize,
}

impl Ring {
    /// `len` is a power of two.
    pub(super) fn new(len: usize) -> Self {
        Self { len, taken: 0, freed: 0 }
    }

    /// The longest piece. While less than twice this is out, another one fits.
    #[inline]
    pub(super) fn quarter(&self) -> usize {
        self.len / 4
    }

    /// The offset of a new piece, if there is room.
    #[inline]
    pub(super) fn take(&mut self, len: usize) -> Option<usize> {
        let to_end = self.len - (self.taken & (self.len - 1));
        let start = self.taken + if len > to_end { to_end } else { 0 };
        // Each piece has its own cache lines, since the device writes some while we write others.
        let end = (start + len).next_multiple_of(64);
        (end - self.freed <= self.len).then(|| {
            self.taken = end;
            start & (self.len - 1)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn pieces_never_overlap_and_a_half_empty_ring_has_room(lens in prop::collection::vec(1..=1024usize, 0..200)) {
            let (mut ring, mut out) = (Ring::new(4096), VecDeque::<(usize, usize, usize)>::new());
            for len in lens {
                let start = loop {
                    match ring.take(len) {
                        Some(start) => break start,
                        None => prop_assert!(ring.taken - ring.freed > 2 * ring.quarter()),
                    }
                    ring.freed = out.pop_front().unwrap().2;
                };
                prop_assert!(start + len <= 4096);
                prop_assert!(out.iter().all(|&(from, to, _)| to <= start || start + len <= from));
                out.push_back((start, start + len, ring.taken));
            }
        }
    }
}
