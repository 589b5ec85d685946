//! The ways to reach another process: its memory, once mapped, links, and the channels over which
//! processes meet and pass memory to each other.

mod address;
mod channel;
mod frames;
pub(crate) mod link;
mod listener;
pub(crate) mod mapped;
mod socket;
pub(crate) mod verbs;

pub(crate) use address::{Address, random};
pub(crate) use channel::Channel;
#[cfg(any(test, fuzzing))]
pub(crate) use frames::fuzz;
pub(crate) use listener::{Event, Listener, Watcher};
pub(crate) use socket::Socket;
