//! Tests of symra as its users see it, with every PE a real process.
//!
//! Run them with `cargo test --release -p symra-tests -- --test-threads=1`.

mod atomics;
mod bad_input;
mod built;
mod check;
mod collectives;
mod commands;
mod doctor;
mod failures;
mod gpu;
mod hangs;
mod harness;
mod heap;
mod interference;
mod launcher;
mod launchers;
mod layout;
mod life_cycle;
mod limits;
mod links;
mod manual;
mod meeting;
mod meeting_by_hand;
mod openshmem;
mod privileged;
mod probe;
mod recovery;
mod reference;
mod regions;
mod scale;
mod soak;
mod teams;
mod trace;
mod transfers;
mod verbs;
