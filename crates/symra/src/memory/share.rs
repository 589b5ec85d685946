//! How long windows are when the PEs of a host share some address space.
//!
//! A PE learns how many those are only in the meeting. So it reserves enough for any number first, and tells the others
//! its [`Share`], from which each can work out how long everybody's windows will be.

use serde::{Deserialize, Serialize};

use super::GRANULE;
use super::windows::{Shape, Space};
use crate::error::Result;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Share {
    /// In granules, as are the others: what the windows would like to have together, and the bounds of each.
    together: u32,
    least: u32,
    most: u32,
    reserved: u32,
}

impl Share {
    /// Reserves for up to `n_pes` windows of an equal part of `together`, within `bounds`. It settles for less where the
    /// address space is smaller than it seems (valgrind, 39-bit kernels).
    pub(crate) fn reserve(n_pes: usize, together: usize, (least, most): (usize, usize)) -> Result<(Self, Space)> {
        let granules = |bytes: usize| u32::try_from(bytes.div_ceil(GRANULE)).unwrap_or(u32::MAX);
        let share = Self { together: granules(together), least: granules(least), most: granules(most), reserved: 0 };
        let mut total = Shape::of(share.wanted(n_pes)).total(n_pes);
        loop {
            match Space::reserve(total) {
                Ok(space) => return Ok((Self { reserved: granules(total), ..share }, space)),
                Err(error) if total / 2 < Shape::of(GRANULE).total(1) => return Err(error),
                Err(_) => total = (total / 2).next_multiple_of(GRANULE),
            }
        }
    }

    fn wanted(&self, count: usize) -> usize {
        let part = self.together as usize / count;
        part.max(self.least as usize).min(self.most as usize).max(1) * GRANULE
    }

    /// The shape of each of `count` windows, and how much of it is wanted. `None` if not even the shortest fit.
    pub(crate) fn among(&self, count: usize) -> Option<(Shape, usize)> {
        let reserved = self.reserved as usize * GRANULE;
        let longest = self.wanted(count).min(reserved / count) / GRANULE;
        let lens = std::iter::successors(Some(longest), |len| len.checked_sub(len.div_ceil(16).max(1)));
        let mut shapes = lens.take_while(|&len| len > 0).map(|len| (Shape::of(len * GRANULE), len * GRANULE));
        shapes.find(|(shape, _)| shape.total(count) <= reserved)
    }
}

#[test]
fn windows_are_shared_by_the_pes_of_a_host_and_not_by_those_of_the_job() {
    let (share, _space) = Share::reserve(16384, 8 << 40, (0, 1 << 40)).unwrap();
    let len = |count| share.among(count).unwrap().1;
    assert_eq!([1, 4, 16384].map(len), [1 << 40, 1 << 40, 512 << 20]);
    assert!(len(64) >= 120 << 30 && share.among(1 << 22).is_none());
}
