//! How PEs find each other: PE 0 listens where the ticket says, and tells everybody about everybody.

mod exchange;
mod meeting;
mod roster;
mod ticket;
mod venue;

pub(crate) use meeting::Meeting;
pub use ticket::Ticket;
