//! Collectives on bytes.
//!
//! Within a host, everything is made of *rounds* ([`rounds`]): each member publishes a flag and waits for all the
//! others'. [`exchange`] lets members read each other's inputs, and [`movement`] and [`reduce`] say
//! what they do with them. [`across`] builds on those for a team of several hosts, and [`group`] chooses.

mod across;
mod call;
mod exchange;
mod forming;
mod group;
mod kernels;
mod lanes;
mod movement;
mod reduce;
mod rounds;

#[cfg(any(test, fuzzing))]
pub(crate) use across::fuzz;
pub(crate) use call::{Call, Kind};
pub(crate) use forming::Formed;
pub(crate) use group::{Collective, Group};
pub use kernels::{Kernel, Number, Op};
pub(crate) use reduce::Reducer;
pub(crate) use rounds::FIRST_ROUND;
use rounds::{Rounds, Turn};
