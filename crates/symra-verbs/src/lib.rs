//! Reliable connections over RoCE and InfiniBand: the part of libibverbs that symra uses.
//!
//! This crate is internal to symra: none of it is a promise.
//!
//! The library is loaded at run time, so a machine without it only has no devices. Every object keeps
//! alive what it was made from, and is destroyed by the process that made it, never by a forked child.

#![warn(missing_docs)]

mod chain;
mod completion;
mod device;
mod queue_pair;
mod sys;

pub use chain::{Chain, Flags, Local, Remote, Work};
pub use completion::{Completion, Completions, Status};
pub use device::{Access, Device, Gid, GidKind, Limits, Pages, Port, Registration, devices};
pub use queue_pair::{Capacity, Path, QueuePair};
