//! How a team comes to be: each member takes a seat, and tells the others where it is.

use std::cell::Cell;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex};

use super::{Rounds, Turn};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::process::lock;
use crate::wait::{Stall, name_pes};

const NO_SEAT: usize = usize::MAX;

impl Turn<'_> {
    /// Forms a team of some of this team's members, or none for a caller that is not among `members`.
    /// All of this team's members take part, and several disjoint teams can form in one call.
    pub(crate) fn form(&mut self, members: &[usize], payload_len: usize) -> Result<Option<Rounds>> {
        let job = &self.rounds.job;
        let seat =
            members.contains(&self.me()).then(|| Rounds::take_seat(&job.control, job.me, payload_len)).transpose();
        let offsets = self.share(seat.clone().map(|seat| seat.map_or(NO_SEAT, |seat| seat.start)));
        let Ok(Some(seat)) = seat else { return offsets.map(|_| None) };
        let offsets = offsets.inspect_err(|_| job.control.retire_seat(seat.clone(), 0))?;
        let (pes, offsets): (Vec<_>, Vec<_>) =
            members.iter().map(|&member| (self.rounds.pes[member], offsets[member])).unzip();
        Ok(Some(Rounds::new(job.clone(), &pes, payload_len, seat, &offsets)))
    }
}

/// Forms teams whose members have no team in common to talk through. It counts how often each list
/// has formed one, which all its members know alike, so that every notice has a key of its own.
#[derive(Default)]
pub(crate) struct Formed(Mutex<HashMap<u64, u64>>);

impl Formed {
    /// Only the members take part, and the caller is one.
    pub(crate) fn form(&self, job: &Arc<Job>, pes: &[usize], tag: u64) -> Result<Rounds> {
        let key = self.next_key(pes, tag);
        let payload_len = Rounds::team_payload_len(pes.len());
        let seat = Rounds::take_seat(&job.control, job.me, payload_len);
        let own = seat.as_ref().map_or(NO_SEAT, |seat| seat.start);

        let offsets: Vec<Cell<Option<usize>>> = pes.iter().map(|&pe| (pe == job.me).then_some(own).into()).collect();
        let missing = || pes.iter().zip(&offsets).filter(|(_, offset)| offset.get().is_none());
        let mut posted = false;
        let all_known = || {
            posted = posted || job.control.try_post(key, own as u64, pes.len() - 1);
            missing().for_each(|(&pe, offset)| offset.set(job.control.take_notice(pe, key).map(|seat| seat as usize)));
            posted && missing().next().is_none()
        };
        job.wait(None, all_known, || {
            let missing: Vec<usize> = missing().map(|(&pe, _)| pe).collect();
            Stall {
                waiting_for: format!("{} to form the team of {}", name_pes(&missing), name_pes(pes)),
                left: missing.into_iter().find(|&pe| job.control.presence(pe).has_left()),
            }
        })?;

        let (seat, offsets): (_, Vec<usize>) = (seat?, offsets.iter().filter_map(Cell::get).collect());
        if let Some(member) = offsets.iter().position(|&offset| offset == NO_SEAT) {
            job.control.retire_seat(seat.clone(), 0);
            let limit = "for teams and sync slots".into();
            return Err(Error::OutOfMemory { pe: pes[member], requested: seat.len() as u64, available: 0, limit });
        }
        Ok(Rounds::new(job.clone(), pes, payload_len, seat, &offsets))
    }

    fn next_key(&self, pes: &[usize], tag: u64) -> u64 {
        // Unseeded, so the same on every PE.
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let list = hasher.hash_one((pes, tag));
        let count = *lock(&self.0).entry(list).and_modify(|count| *count += 1).or_default();
        hasher.hash_one((list, count)) | 1
    }
}
