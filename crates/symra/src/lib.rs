//! Processes (PEs) that read and write each other's CPU and GPU memory directly.
//!
//! ```
//! # fn main() -> symra::Result<()> {
//! let world = symra::init()?;
//! let gathered = world.alloc::<i32>(world.n_pes())?;
//! for pe in world.pes() {
//!     gathered.put(pe, world.my_pe(), &[10 + world.my_pe() as i32])?;
//! }
//! world.barrier()?;
//! assert_eq!(gathered.to_vec()[0], 10);
//! # Ok(()) }
//! ```
//!
//! Start it as four PEs with `symra run -n 4 PROGRAM`, or with `mpirun`, `srun` or `torchrun`.
//! Started alone, it is a job of one PE.
//!
//! - [`World`] is the job. It allocates symmetric arrays ([`Sym`]), which every PE has a copy of.
//! - [`Slice`] has the operations on them: put, get, atomics, signals, waits and locks.
//! - [`Team`] has the collectives, and [`Context`] has order and completion.
//! - [`Endpoint`] needs no job: it exports and imports [`Region`]s of any memory, and moves [`Batch`]es between them.
//! - [`gpu`] has the heap that kernels use.
//!
//! What these pages show is a promise. What they hide is for symra's own parts, and any release may change it.

#![warn(missing_docs)]

mod bootstrap;
mod buffer;
mod check;
mod collective;
mod context;
mod element;
mod endpoint;
mod error;
mod flags;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
pub mod gpu;
mod heap;
#[doc(hidden)]
pub mod internal;
mod interrupt;
mod job;
mod limits;
mod memory;
#[cfg(test)]
mod model;
mod process;
mod recovery;
mod settings;
mod slice;
mod status;
mod team;
mod trace;
mod transport;
mod wait;
mod world;
mod yielding;

pub use half::{bf16, f16};

pub use bootstrap::{Key, MeetingUrl, Ticket};
pub use buffer::{InPlace, Input, Lasting, Raw, Sink, Source};
pub use collective::{Number, Op};
pub use context::{Context, Scope};
pub use element::{Element, Integer, Word};
pub use endpoint::{
    Access, Batch, Endpoint, Import, MAX_DESCRIPTOR_LEN, Memory, Notification, Piece, Region, RegionInfo,
    RegionOptions, Route, Transfer,
};
pub use error::{Error, Result};
pub use job::Path;
pub use settings::{MAX_PES, Settings, Transport};
pub use slice::{Cmp, LockGuard, Signal, Slice, Stride, Sym};
pub use team::{SyncSlot, Team};
pub use transport::verbs::Counts;
pub use wait::within;
pub use world::World;

/// Joins the job that this process was started in, or makes a job of one PE.
pub fn init() -> Result<World> {
    World::join(&Settings::from_env()?)
}
