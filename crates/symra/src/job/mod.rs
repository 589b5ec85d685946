//! What a world's teams, contexts and arrays share: who the PEs are, and where their memory is mapped.

mod background;
mod control;
mod deadlock;
mod excluding;
mod globals;
mod hosts;
mod joining;
mod leaving;
mod linked;
mod locks;
mod losses;
mod peers;
mod roll;
mod standing;
mod symmetric;
mod threads;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

pub(crate) use control::{Control, Seat, SeatHeader};
pub(crate) use deadlock::Door;
use globals::Globals;
pub use hosts::Path;
pub(crate) use hosts::Whereabouts;
#[cfg(any(test, fuzzing))]
pub(crate) use joining::fuzz;
pub(crate) use linked::{Links, Return};
pub(crate) use locks::GENERATIONS;
use locks::Locks;
pub(crate) use losses::Fate;
pub(crate) use peers::{Alarm, Peers, Presence};
pub(crate) use roll::Process;
pub(crate) use standing::{Board, Shown};
pub(crate) use symmetric::Place;

use crate::Settings;
use crate::check::Check;
use crate::endpoint::{SharedFile, Switchboard};
use crate::memory::{Segment, Windows};

pub(crate) struct Job {
    pub(crate) me: usize,
    pub(crate) n_pes: usize,
    /// The PEs outnumber the cores that they may use.
    pub(crate) crowded: bool,
    /// For each PE, the lowest PE of its host.
    pub(crate) hosts: Box<[usize]>,
    /// The PEs of this host, in order.
    near: Box<[usize]>,
    /// How many PEs take their memory from this machine's.
    pub(crate) on_this_machine: usize,
    pub(crate) check: Option<Arc<Check>>,
    /// An operation may be pending after its call: there are links, or check mode is on.
    pub(crate) defers: bool,
    /// These two are dropped before the memory below, which their threads use.
    pub(crate) links: Option<Links>,
    pub(crate) endpoint: Switchboard,
    pub(crate) peers: Arc<Peers>,
    pub(crate) control: Control,
    pub(crate) heap: Segment,
    pub(crate) heap_windows: Windows,
    /// The least that any PE's heap can grow to.
    pub(crate) heap_limit: usize,
    /// Every PE's heap starts at a multiple of this.
    pub(crate) heap_align: usize,
    pub(crate) globals: Globals,
    pub(crate) is_recovering: AtomicBool,
    pub(crate) locks: Mutex<Locks>,
    /// With the address at which an endpoint for GPU memory listens.
    pub(crate) settings: Settings,
    _control_region: SharedFile,
}

impl Job {
    pub(crate) fn is_mapped(&self, pe: usize) -> bool {
        self.hosts[pe] == self.hosts[self.me]
    }

    /// The other PEs of this host. Each starts after itself, so that they do not all turn to the same one at once.
    pub(crate) fn others(&self) -> impl Iterator<Item = usize> {
        let own = self.near.partition_point(|&pe| pe < self.me);
        self.near[own + 1..].iter().chain(&self.near[..own]).copied()
    }
}
