//! How the PEs of this run's jobs are spread over hosts. The same tests run under each layout.

use std::process::Command;

use symra::{Path, Team, World};

use crate::verbs::is_in_guest;

/// Named by the variable `SUITE_LAYOUT`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Mapped,
    /// Every PE is linked to every other.
    Tcp,
    /// The same, over verbs.
    Verbs,
    /// Three hosts: PEs 0, 2, 5, 7…, PEs 1, 3, 6, 8… and PEs 4, 9….
    Mixed,
}

impl Layout {
    pub fn of_run() -> Self {
        match std::env::var("SUITE_LAYOUT").as_deref() {
            Ok("tcp") => Self::Tcp,
            Ok("verbs") => Self::Verbs,
            Ok("mixed") => Self::Mixed,
            Ok("mapped") | Err(_) => Self::Mapped,
            Ok(other) => panic!("there is no layout {other}"),
        }
    }

    /// How often to repeat what a mapped job repeats `times` times, since a link is far slower.
    pub fn repeats(times: usize) -> usize {
        match Self::of_run() {
            Self::Mapped => times,
            _ if is_in_guest() => times / 250,
            _ => times / 25,
        }
    }

    /// The same, for what only an emulated processor is too slow for.
    pub fn unless_emulated(times: u64) -> u64 {
        if is_in_guest() { times / 100 } else { times }
    }

    pub fn host_of(self, pe: usize) -> usize {
        match self {
            Self::Mapped => 0,
            Self::Tcp | Self::Verbs => pe,
            Self::Mixed => [0, 1, 0, 1, 2][pe % 5],
        }
    }

    /// Hosts are in the order of their first members.
    pub fn members_by_host(self, team: &Team) -> Vec<Vec<usize>> {
        let on_host_of = |member: usize| {
            let host = |member: usize| self.host_of(team.world_pes()[member]);
            Vec::from_iter(team.pes().filter(|&other| host(other) == host(member)))
        };
        team.pes()
            .map(on_host_of)
            .enumerate()
            .filter(|(member, host)| host[0] == *member)
            .map(|(_, host)| host)
            .collect()
    }

    pub fn variables(self, pe: usize) -> Option<(&'static str, String)> {
        match self {
            Self::Mapped => None,
            Self::Tcp => Some(("SYMRA_TRANSPORT", "tcp".into())),
            Self::Verbs => Some(("SYMRA_TRANSPORT", "verbs".into())),
            Self::Mixed => Some(("SYMRA_HOST", self.host_of(pe).to_string())),
        }
    }

    /// Adds to `symra run -n N` what gives each PE its variables. The program comes next.
    pub fn start_through(self, launcher: &mut Command) {
        let case = |pe| self.variables(pe).map(|(name, value)| format!("{pe}) export {name}={value};; "));
        let cases: String = (0..16).filter_map(case).collect();
        if !cases.is_empty() {
            launcher.args(["sh", "-c", &format!("case $SYMRA_PE in {cases}esac; exec \"$0\" \"$@\"")]);
        }
    }

    /// Asserts that a world takes the paths that this layout means it to.
    pub fn check(self, world: &World) {
        let has_rdma = || std::fs::read_dir("/sys/class/infiniband").is_ok_and(|mut devices| devices.next().is_some());
        let link = if self == Self::Verbs || (self == Self::Mixed && has_rdma()) { Path::Verbs } else { Path::Tcp };
        for pe in world.pes().filter(|_| self != Self::Mapped) {
            let near = self.host_of(pe) == self.host_of(world.my_pe());
            assert_eq!(world.path_to(pe), Ok(if near { Path::Mapped } else { link }), "to PE {pe}");
        }
    }
}
