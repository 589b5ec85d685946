//! How a team comes to be: each member takes a seat, and tells the others where it is.

use std::cell::Cell;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::{Call, Collective, Group, Kind, Rounds};
use crate::MAX_PES;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::process::lock;
use crate::wait::{Stall, name_pes};

const NO_SEAT: usize = usize::MAX;

impl Collective<'_> {
    /// Forms a team of some of this team's members, or none for a caller that is not among `members`.
    /// All of this team's members take part, and several disjoint teams can form in one call.
    pub(crate) fn form(&mut self, members: &[usize], syncs_only: bool) -> Result<Option<Group>> {
        static FORMED: AtomicU64 = AtomicU64::new(0);
        let (parent, job) = (self.group, self.group.job());
        let payload_len = if syncs_only && job.links.is_none() { 0 } else { Rounds::team_payload_len(members.len()) };
        let seat =
            members.contains(&parent.me).then(|| Rounds::take_seat(&job.control, job.me, payload_len)).transpose();
        // Even, unlike the keys below. The team takes its first member's.
        let channel = (FORMED.fetch_add(1, Ordering::Relaxed) * MAX_PES as u64 + job.me as u64) << 1;
        let offers = self.share(seat.clone().map(|seat| (seat.map_or(NO_SEAT, |seat| seat.start), channel)));
        let Ok(Some(seat)) = seat else { return offers.map(|_| None) };
        let offers = offers.inspect_err(|_| job.control.retire_seat(seat.clone(), 0))?;
        let pes: Vec<usize> = members.iter().map(|&member| parent.pes[member]).collect();
        Ok(Some(Group::new(job, &pes, offers[members[0]].1, payload_len, seat, |member| offers[members[member]].0)))
    }
}

/// Forms teams whose members have no team in common to talk through. It counts how often each list
/// has formed one, which all its members know alike, so that every notice has a key of its own.
#[derive(Default)]
pub(crate) struct Formed(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    /// Keeps the keys apart from those before the last recovery.
    salt: u64,
    by_list: HashMap<u64, u64>,
}

/// Unseeded, so the same on every PE.
fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Formed {
    /// Forgets the teams that were being formed, of which a death may have left the members with different counts.
    pub(crate) fn start_over(&self, job: &Job, occasion: impl Hash) {
        *lock(&self.0) = Counts { salt: hash(occasion), by_list: HashMap::new() };
        job.control.withdraw_notices();
    }

    /// Only the members take part, and the caller is one.
    pub(crate) fn form(&self, job: &Arc<Job>, pes: &[usize], tag: u64) -> Result<Group> {
        let key = self.next_key(pes, tag);
        let payload_len = Rounds::team_payload_len(pes.len());
        let seat = Rounds::take_seat(&job.control, job.me, payload_len);
        let own = seat.as_ref().map_or(NO_SEAT, |seat| seat.start);

        // Only the seats on this host matter.
        let known = |&pe: &usize| if pe == job.me { Some(own) } else { (!job.is_mapped(pe)).then_some(0) };
        let offsets: Vec<Cell<Option<usize>>> = pes.iter().map(|pe| known(pe).into()).collect();
        let missing = || pes.iter().zip(&offsets).filter(|(_, offset)| offset.get().is_none());
        let (mut posted, readers) = (false, missing().count());
        let all_known = || {
            posted = posted || job.control.try_post(key, own as u64, readers);
            missing().for_each(|(&pe, offset)| offset.set(job.control.take_notice(pe, key).map(|seat| seat as usize)));
            posted && missing().next().is_none()
        };
        job.wait(None, all_known, || {
            let missing: Vec<usize> = missing().map(|(&pe, _)| pe).collect();
            Stall {
                waiting_for: format!("{} to form the team of {}", name_pes(&missing), name_pes(pes)),
                left: missing.into_iter().find(|&pe| job.control.presence(pe).has_left()),
            }
        })
        // A member that comes late must not wait for this one in the team.
        .inspect_err(|_| seat.iter().for_each(|seat| Rounds::close_seat(&job.control, job.me, seat)))?;

        let (seat, offsets): (_, Vec<usize>) = (seat?, offsets.iter().filter_map(Cell::get).collect());
        if let Some(member) = offsets.iter().position(|&offset| offset == NO_SEAT) {
            job.control.retire_seat(seat.clone(), 0);
            let limit = "for teams and sync slots".into();
            return Err(Error::OutOfMemory { pe: pes[member], requested: seat.len() as u64, available: 0, limit });
        }
        let group = Group::new(job, pes, key, payload_len, seat, |member| offsets[member]);
        if group.rounds.pes.len() < pes.len() {
            // The notices have met only the members on this host.
            group.begin(Call::new(Kind::Form, 0))?.sync()?;
        }
        Ok(group)
    }

    fn next_key(&self, pes: &[usize], tag: u64) -> u64 {
        let (counts, list) = (&mut *lock(&self.0), hash((pes, tag)));
        hash((list, counts.salt, counts.by_list.entry(list).and_modify(|count| *count += 1).or_default())) | 1
    }
}
