//! The teams that stand in for active sets. Each is made on first use, by its members alone, and kept.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::atomic::Ordering;
use std::sync::{PoisonError, RwLock};

use symra::Team;

use crate::call::Call;
use crate::library::{MULTIPLE, THREAD_LEVEL};

/// The first PE, the stride, the size, and a tag.
type Key = (usize, usize, usize, u64);

#[derive(Default)]
pub struct ActiveSets(RwLock<BTreeMap<Key, Box<Team>>>);

#[inline]
pub fn team(call: Call, [start, log_stride, size]: [c_int; 3], psync: *const i64) -> &'static Team {
    let world = &call.library().world;
    // Threads can run collectives on one set at once, and only their pSync arrays tell them apart.
    let threads = THREAD_LEVEL.load(Ordering::Relaxed) == MULTIPLE;
    if !threads && (start, log_stride, size as usize) == (0, 0, world.n_pes()) {
        return world;
    }
    let tag = if threads { call.symmetric("pSync", psync, 1).place() } else { 0 };
    find(call, [start, log_stride, size], tag)
}

fn find(call: Call, [start, log_stride, size]: [c_int; 3], tag: u64) -> &'static Team {
    let (world, sets) = (&call.library().world, &call.library().active_sets.0);
    // The stride of a single PE does not matter.
    let stride = if size == 1 { 1 } else { 1usize.checked_shl(log_stride as u32).unwrap_or(usize::MAX) };
    let key @ (first, stride, len, _) = (start as usize, stride, size as usize, tag);
    // SAFETY: a team stays in its box until the last finalize.
    let lasting = |team: &Team| unsafe { &*(team as *const Team) };
    if let Some(team) = sets.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
        return lasting(team);
    }

    let arguments = "PE_start, logPE_stride, PE_size";
    if size <= 0 || (len - 1).saturating_mul(stride).saturating_add(first) >= world.n_pes() {
        call.refuse(
            arguments,
            format_args!("{start}, {log_stride}, {size} is no active set within {} PEs", world.n_pes()),
        );
    }
    let pes: Vec<usize> = (0..len).map(|index| first + index * stride).collect();
    // Apart from the tags of teams that are made in other ways.
    let team = Box::new(call.check(arguments, world.tagged_team(&pes, !tag)));
    lasting(sets.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert(team))
}
