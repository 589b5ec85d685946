//! Tests of symra as its users see it, with every PE a real process.
//!
//! Run them with `cargo test --release -p symra-tests -- --test-threads=1`.

mod atomics;
mod bad_input;
mod collectives;
mod failures;
mod harness;
mod heap;
mod life_cycle;
mod meeting;
mod privileged;
mod probe;
mod reference;
mod teams;
mod transfers;
