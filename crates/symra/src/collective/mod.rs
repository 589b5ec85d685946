//! Collectives on bytes, among the mapped members of a team.
//!
//! Everything is made of *rounds* ([`rounds`]): each member publishes a flag and waits for all the
//! others'. [`exchange`] lets members read each other's inputs, and [`movement`] and [`reduce`] say
//! what they do with them.

mod call;
mod exchange;
mod forming;
mod kernels;
mod lanes;
pub(crate) mod movement;
pub(crate) mod reduce;
mod rounds;

pub(crate) use call::{Call, Kind};
pub(crate) use forming::Formed;
pub use kernels::{Kernel, Number, Op};
pub(crate) use rounds::{FIRST_ROUND, Rounds, Turn};
