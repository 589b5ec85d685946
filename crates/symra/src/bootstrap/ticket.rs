//! What a PE needs in order to join a job.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::transport::Address;

/// A meeting place on this host, and the job's secret.
///
/// Whoever has it can join the job and use its memory. It travels as text, through
/// `to_string` and `parse`; `Debug` does not show it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket(pub(super) Address);

impl Ticket {
    /// Makes a ticket for a new job.
    pub fn new() -> Result<Self> {
        Address::random().map(Self)
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex::encode(postcard::to_stdvec(&self.0).map_err(|_| fmt::Error)?))
    }
}

impl fmt::Debug for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Ticket(..)")
    }
}

impl FromStr for Ticket {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match postcard::take_from_bytes(&hex::decode(text.trim()).unwrap_or_default()) {
            Ok((address, [])) => Ok(Self(address)),
            _ => Err(Error::Argument("this is not a whole symra ticket".into())),
        }
    }
}
