//! The order in which held operations arrive. It depends on the seed and on the PE's calls, and on no clock.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::held::Held;

const WAVES: u64 = 3;

/// The random number that a seed has for an index.
pub(super) fn draw(seed: u64, index: u64) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, index))
}

/// Shuffles operations, given in the order of their calls, into a few waves. Only fences keep any in order.
pub(super) fn waves(seed: u64, due: &[Held]) -> Vec<Vec<&Held>> {
    let mut places: Vec<((u64, u64), &Held)> = Vec::new();
    for (index, held) in due.iter().enumerate() {
        // The last one to a PE is the likeliest to be a flag for the others, so it leads, and they lag.
        let is_last = due[index + 1..].iter().all(|later| later.pe != held.pe);
        let rank = draw(seed, held.number);
        let drawn = (if is_last { 0 } else { 1 + rank % (WAVES - 1) }, rank);
        let earlier = places.iter().filter(|(_, earlier)| earlier.must_precede(held));
        places.push((earlier.map(|&(place, _)| place).fold(drawn, Ord::max), held));
    }
    // Stable, so that of two in one place the earlier call comes first.
    places.sort_by_key(|&(place, _)| place);
    let waves = places.chunk_by(|((one, _), _), ((other, _), _)| one == other);
    waves.map(|wave| wave.iter().map(|&(_, held)| held).collect()).collect()
}
