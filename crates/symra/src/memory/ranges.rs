//! Hands out ranges of offsets. It is deterministic, so PEs that make the same calls get the same
//! offsets, and it takes logarithmic time however fragmented it is.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The free ranges, merged with their neighbours.
#[derive(Default)]
pub(crate) struct Ranges {
    end_by_start: BTreeMap<usize, usize>,
    by_len: BTreeSet<(usize, usize)>,
    /// Given back last and not yet merged, since loops often ask for the same again.
    last: Option<Range<usize>>,
}

impl Ranges {
    pub(crate) fn new(free: Range<usize>) -> Self {
        let mut ranges = Self::default();
        ranges.give_back(free);
        ranges
    }

    /// Takes the best fit. `len` is not zero.
    pub(crate) fn take(&mut self, len: usize, align: usize) -> Option<Range<usize>> {
        if let Some(last) = self.last.take_if(|last| last.len() == len && last.start.is_multiple_of(align)) {
            return Some(last);
        }
        self.merge_last();
        let fit = |&(free_len, start): &(usize, usize)| {
            let aligned = start.checked_next_multiple_of(align)?;
            (aligned.checked_add(len)? <= start + free_len).then_some((start..start + free_len, aligned))
        };
        // Tight fits can be misaligned. After a few, go to the lengths that fit at any alignment.
        let tight = self.by_len.range((len, 0)..).take(8).find_map(fit);
        let (free, start) = tight.or_else(|| self.by_len.range((len.checked_add(align)?, 0)..).find_map(fit))?;
        self.remove(free.clone());
        self.insert(free.start..start);
        self.insert(start + len..free.end);
        Some(start..start + len)
    }

    pub(crate) fn give_back(&mut self, range: Range<usize>) {
        self.merge_last();
        self.last = Some(range);
    }

    /// The range that the next `take` prefers.
    pub(crate) fn last(&self) -> Option<Range<usize>> {
        self.last.clone()
    }

    /// Prefers again what [`last`](Self::last) returned, which is free. After a `take` whose range was
    /// given back, all is then as if neither had happened.
    pub(crate) fn restore_last(&mut self, last: Option<Range<usize>>) {
        self.merge_last();
        if let Some(last) = &last {
            let (&start, &end) = self.end_by_start.range(..=last.start).next_back().expect("it is free");
            self.remove(start..end);
            self.insert(start..last.start);
            self.insert(last.end..end);
        }
        self.last = last;
    }

    fn merge_last(&mut self) {
        let Some(mut range) = self.last.take() else { return };
        let start = self.free_from(range.start);
        if start < range.start {
            self.remove(start..range.start);
            range.start = start;
        }
        if let Some(&end) = self.end_by_start.get(&range.end) {
            self.remove(range.end..end);
            range.end = end;
        }
        self.insert(range);
    }

    /// Where the free range that ends at `end` starts; `end` itself if there is none.
    pub(crate) fn free_from(&mut self, end: usize) -> usize {
        self.merge_last();
        self.end_by_start.range(..end).next_back().filter(|free| *free.1 == end).map_or(end, |free| *free.0)
    }

    fn insert(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.end_by_start.insert(range.start, range.end);
            self.by_len.insert((range.len(), range.start));
        }
    }

    fn remove(&mut self, range: Range<usize>) {
        self.end_by_start.remove(&range.start);
        self.by_len.remove(&(range.len(), range.start));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn ranges_are_aligned_disjoint_and_merge_again(
            steps in prop::collection::vec((1..5000usize, 0..10u32, any::<Option<u8>>()), 1..200),
        ) {
            let mut ranges = Ranges::new(0..1 << 22);
            let mut live: Vec<Range<usize>> = Vec::new();
            for (len, log_align, free) in steps {
                let new = ranges.take(len, 1 << log_align).unwrap();
                prop_assert_eq!((new.len(), new.start % (1 << log_align)), (len, 0));
                prop_assert!(live.iter().all(|old| old.end <= new.start || new.end <= old.start));
                live.push(new);
                if let Some(index) = free {
                    ranges.give_back(live.swap_remove(index as usize % live.len()));
                }
            }
            live.into_iter().for_each(|range| ranges.give_back(range));
            prop_assert_eq!(ranges.take(1 << 22, 1), Some(0..1 << 22));
            prop_assert_eq!(ranges.take(1, 1), None);
        }
    }
}
