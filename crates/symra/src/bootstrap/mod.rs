//! How PEs find each other: PE 0 listens at a *venue*, and all learn of all along a tree.
//!
//! The venue comes from a ticket, from an address given by hand, or from the launcher. A ticket holds
//! a fresh secret; the others use the user's key.

mod exchange;
mod key;
mod launcher;
mod meeting;
mod pmix;
mod roster;
#[cfg(test)]
mod tests;
mod ticket;
mod tree;
mod url;
mod venue;

pub use key::Key;
pub(crate) use launcher::is_one_of_several;
pub(crate) use meeting::Meeting;
#[cfg(any(test, fuzzing))]
pub(crate) use roster::fuzz;
pub use ticket::Ticket;
pub use url::MeetingUrl;
