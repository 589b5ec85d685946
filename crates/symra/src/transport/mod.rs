//! The ways to reach another process: its memory, once mapped, links, and the channels over which
//! processes meet and pass memory to each other.

mod address;
mod channel;
pub(crate) mod cross_memory;
mod frames;
pub(crate) mod link;
mod listener;
pub(crate) mod mapped;
mod registered;
pub(crate) mod scattered;
mod socket;
pub(crate) mod staging;
pub(crate) mod streaming;
pub(crate) mod verbs;

pub(crate) use address::{Address, own_ips, random};
pub(crate) use channel::{Channel, Enclosure};
#[cfg(any(test, fuzzing))]
pub(crate) use frames::fuzz;
pub(crate) use listener::{Event, Listener};
pub(crate) use registered::{RegionKey, Registered};
pub(crate) use socket::{LONGEST_OUTAGE, Socket, through_outage};
