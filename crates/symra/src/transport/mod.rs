//! The ways to reach another process: its memory, once mapped, and the local socket over which
//! processes of one host meet and pass memory to each other.

mod channel;
mod listener;
pub(crate) mod mapped;

pub(crate) use channel::{Address, Channel, random};
pub(crate) use listener::{Event, Listener, Watcher};
