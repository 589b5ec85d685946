//! How PEs find each other: PE 0 listens where the ticket says, and tells everybody about everybody.

mod meeting;
mod roster;
mod ticket;

pub(crate) use meeting::meet;
pub use ticket::Ticket;
