//! Counts the PEs that list a block. They mostly list the same ones, so merged lists hardly grow with their number.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::collective::Collective;
use crate::error::Result;

/// Of blocks, so that a round holds them.
const PER_ROUND: usize = 4096;

/// Every block that a member lists, in order, and how many list it.
pub(super) fn tally<T: Ord + Serialize + DeserializeOwned>(
    collective: &mut Collective,
    mut own: Vec<T>,
) -> Result<Vec<(T, usize)>> {
    // So that the members' parts are alike, in whatever order they have listed them.
    own.sort_unstable();
    let (mut own, mut all) = (own.into_iter().map(|block| (block, 1)), Vec::new());
    loop {
        let part = Vec::from_iter(own.by_ref().take(PER_ROUND));
        let merge = |left: (_, bool), right: (_, bool)| (added(left.0, right.0), left.1 || right.1);
        let (counts, goes_on) = collective.fold(Ok((part, own.len() > 0)), merge)?;
        all = added(all, counts);
        if !goes_on {
            return Ok(all);
        }
    }
}

fn added<T: Ord>(mut counts: Vec<(T, usize)>, more: Vec<(T, usize)>) -> Vec<(T, usize)> {
    counts.extend(more);
    // The stable sort merges two sorted lists in one pass.
    counts.sort();
    counts.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        kept.1 += if is_same { next.1 } else { 0 };
        is_same
    });
    counts
}
