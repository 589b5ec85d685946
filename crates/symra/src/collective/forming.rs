//! How a team comes to be: each member takes a seat, and tells the others where it is.

use std::cell::Cell;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use super::{Call, Collective, Group, Kind, Rounds};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::process::lock;
use crate::wait::{Stall, name_pes};

const NO_SEAT: usize = usize::MAX;

impl Collective<'_> {
    /// Forms a team of some of this team's members, or none for a caller that is not among `members`.
    /// All of this team's members take part, and several disjoint teams can form in one call.
    pub(crate) fn form(&mut self, members: &[usize], syncs_only: bool) -> Result<Option<Group>> {
        let (parent, job) = (self.group, self.group.job());
        let pes: Vec<usize> = members.iter().map(|&member| parent.pes[member]).collect();
        let near = pes.iter().filter(|&&pe| job.is_mapped(pe)).count();
        let payload_len = if syncs_only && job.links.is_none() { 0 } else { Rounds::team_payload_len(near) };
        let seat =
            members.contains(&parent.me).then(|| Rounds::take_seat(&job.control, job.me, payload_len)).transpose();
        let offsets = self.share_near(seat.clone().map(|seat| seat.map_or(NO_SEAT, |seat| seat.start)));
        let offsets =
            offsets.inspect_err(|_| seat.iter().flatten().for_each(|seat| job.control.retire_seat(seat.clone(), 0)))?;
        // Even, unlike the keys below. Teams that form together differ in their first member.
        let channel = hash((parent.rounds.channel, parent.children.fetch_add(1, Ordering::Relaxed), pes.first())) << 1;
        let offset_of =
            |pe| offsets[parent.rounds.pes.iter().position(|&near| near == pe).expect("it is on this host")];
        seat?.map(|seat| Group::new(job, &pes, channel, payload_len, seat, offset_of)).transpose()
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
    pub(crate) fn start_over(&self, job: &Job, survivors: &[usize]) {
        *lock(&self.0) = Counts { salt: hash(survivors), by_list: HashMap::new() };
        job.control.withdraw_notices();
    }

    /// Only the members take part, and the caller is one.
    pub(crate) fn form(&self, job: &Arc<Job>, pes: &[usize], tag: u64) -> Result<Group> {
        let key = self.next_key(pes, tag);
        // Only the seats on this host matter.
        let near = Vec::from_iter(pes.iter().copied().filter(|&pe| job.is_mapped(pe)));
        let payload_len = Rounds::team_payload_len(near.len());
        let seat = Rounds::take_seat(&job.control, job.me, payload_len);
        let own = seat.as_ref().map_or(NO_SEAT, |seat| seat.start);

        let offsets: Vec<Cell<Option<usize>>> = near.iter().map(|&pe| (pe == job.me).then_some(own).into()).collect();
        let missing = || near.iter().zip(&offsets).filter(|(_, offset)| offset.get().is_none());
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
        .inspect_err(|error| {
            seat.iter().for_each(|seat| Rounds::close_seat(&job.control, job.me, seat));
            (near.len() < pes.len()).then(|| job.give_up_team(key, error));
        })?;

        let (seat, offsets): (_, Vec<usize>) = (seat?, offsets.iter().filter_map(Cell::get).collect());
        if let Some(member) = offsets.iter().position(|&offset| offset == NO_SEAT) {
            job.control.retire_seat(seat.clone(), 0);
            let limit = "for teams and sync slots".into();
            return Err(Error::OutOfMemory { pe: near[member], requested: seat.len() as u64, available: 0, limit });
        }
        let offset_of = |pe| offsets[near.iter().position(|&near| near == pe).expect("it is on this host")];
        let group = Group::new(job, pes, key, payload_len, seat, offset_of)?;
        if near.len() < pes.len() {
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
