//! Which members of a team are on which host. It is the same on all of them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tree;
use crate::collective::movement::starts;

/// Hosts are numbered in the order of their first members, which are their *leaders*.
pub(super) struct Roster {
    pub(super) host_of: Vec<usize>,
    pub(super) by_host: Order,
    /// With each host at its place at the root of the tree.
    pub(super) by_share: Order,
    /// The first member of each *lap*: a stretch of members that never goes back to an earlier host.
    pub(super) laps: Vec<usize>,
    pub(super) most_on_a_host: usize,
}

/// All members, host after host. Those of a host are in the order of the team.
pub(super) struct Order {
    pub(super) members: Vec<usize>,
    /// Where each host's start, and where the last one's end.
    pub(super) starts: Vec<usize>,
}

impl Order {
    fn new<'a>(hosts: impl Iterator<Item = &'a Vec<usize>> + Clone) -> Self {
        let starts = starts(&Vec::from_iter(hosts.clone().map(Vec::len)));
        let mut members = Vec::with_capacity(starts[starts.len() - 1]);
        members.extend(hosts.flatten());
        Self { members, starts }
    }

    pub(super) fn of(&self, hosts: Range<usize>) -> &[usize] {
        &self.members[self.starts[hosts.start]..self.starts[hosts.end]]
    }
}

impl Roster {
    /// Takes any name for each member's host.
    pub(super) fn new(names: impl Iterator<Item = usize>) -> Self {
        let mut numbers = FxHashMap::default();
        let number = |name| {
            let next = numbers.len();
            *numbers.entry(name).or_insert(next)
        };
        let host_of = Vec::from_iter(names.map(number));
        let mut hosts = vec![Vec::new(); numbers.len()];
        host_of.iter().enumerate().for_each(|(member, &host)| hosts[host].push(member));
        let all = 0..hosts.len();
        Self {
            by_host: Order::new(hosts.iter()),
            by_share: Order::new(all.clone().map(|place| &hosts[tree::host_at(&all, place)])),
            laps: (0..host_of.len()).filter(|&member| member == 0 || host_of[member] < host_of[member - 1]).collect(),
            most_on_a_host: hosts.iter().map(Vec::len).fold(0, usize::max),
            host_of,
        }
    }

    pub(super) fn hosts(&self) -> usize {
        self.by_host.starts.len() - 1
    }

    pub(super) fn leader(&self, host: usize) -> usize {
        self.by_host.members[self.by_host.starts[host]]
    }

    /// Those on the same host, the member included.
    pub(super) fn near(&self, member: usize) -> &[usize] {
        self.by_host.of(self.host_of[member]..self.host_of[member] + 1)
    }

    /// A member's number among those.
    pub(super) fn near_index(&self, member: usize) -> usize {
        self.near(member).partition_point(|&other| other < member)
    }

    pub(super) fn lap_of(&self, member: usize) -> usize {
        self.laps.partition_point(|&first| first <= member) - 1
    }

    #[cfg(test)]
    pub(super) fn bytes(&self) -> usize {
        let Self { host_of, by_host, by_share, laps, .. } = self;
        let lists = [host_of, laps, &by_host.members, &by_host.starts, &by_share.members, &by_share.starts];
        lists.iter().map(|list| list.capacity() * size_of::<usize>()).sum()
    }
}
