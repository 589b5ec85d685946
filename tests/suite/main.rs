//! Tests of symra as its users see it, with every PE a real process.
//!
//! Run them with `cargo test --release -p symra-tests -- --test-threads=1`.

mod harness;
mod meeting;
