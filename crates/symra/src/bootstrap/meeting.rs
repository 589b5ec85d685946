//! Works out which PE this process is and where its job meets.

use std::net::IpAddr;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::exchange::{MAX_CARD, host, visit};
use super::roster::{Entry, Hello};
use super::venue::{LOOPBACK, Venue};
use crate::error::{Doing, Error, Result, require};
use crate::{MAX_PES, Settings};

const TIMEOUT: Duration = Duration::from_secs(300);

pub(crate) struct Meeting {
    pub(crate) pe: usize,
    pub(crate) n_pes: usize,
    /// A job of one has none.
    venue: Option<Venue>,
    timeout: Duration,
}

impl Meeting {
    pub(crate) fn find(settings: &Settings) -> Result<Self> {
        let (pe, n_pes) = match (settings.pe, settings.n_pes) {
            (None, None | Some(1)) if settings.ticket.is_none() => (0, 1),
            (Some(pe), Some(n_pes)) if n_pes == 1 || settings.ticket.is_some() => (pe, n_pes),
            _ => {
                let why = "SYMRA_PE, SYMRA_N_PES and SYMRA_TICKET go together: start the program with `symra run -n N`";
                return Err(Error::Meeting(why.into()));
            }
        };
        require!((1..=MAX_PES).contains(&n_pes), "a job has 1 to {MAX_PES} PEs, not {n_pes}");
        if pe >= n_pes {
            return Err(Error::NoSuchPe { pe, n_pes });
        }
        let venue = settings.ticket.filter(|_| n_pes > 1).map(|ticket| Venue {
            address: ticket.0,
            hosts: vec![],
            ports: vec![],
            remedy: "give every PE the same ticket".into(),
        });
        Ok(Self { pe, n_pes, venue, timeout: settings.meeting_timeout.unwrap_or(TIMEOUT) })
    }

    /// Where this PE must listen for the others to reach it: loopback, or else the wildcard.
    pub(crate) fn listen_ip(&self) -> IpAddr {
        self.venue.as_ref().map_or(LOOPBACK, Venue::listen_ip)
    }

    #[allow(dead_code, reason = "for links")]
    pub(crate) fn may_span_hosts(&self) -> bool {
        self.venue.as_ref().is_some_and(|venue| !venue.is_local())
    }

    /// Returns every PE's card, and an IP at which this PE reaches it.
    pub(crate) fn exchange<C: Serialize + DeserializeOwned>(&self, card: &C) -> Result<Vec<(C, IpAddr)>> {
        let card = postcard::to_stdvec(card).doing("write this PE's card")?;
        require!(card.len() <= MAX_CARD, "this PE's card has {} bytes, and {MAX_CARD} is the most", card.len());
        let hello = |card| Hello::new(self.pe, self.n_pes, card);
        let (entries, answered_at) = match &self.venue {
            None => Ok((vec![Entry { card, ip: None }], None)),
            Some(venue) if self.pe == 0 => host(venue, hello(card), self.n_pes, self.timeout).map(|all| (all, None)),
            Some(venue) => visit(venue, hello(card), self.n_pes, self.timeout),
        }
        .map_err(Error::Meeting)?;
        let first_host = answered_at.or(Some(self.listen_ip()).filter(IpAddr::is_loopback)).unwrap_or(LOOPBACK);
        let read =
            |Entry { card, ip }| Ok((postcard::from_bytes(&card).doing("read a PE's card")?, ip.unwrap_or(first_host)));
        entries.into_iter().map(read).collect()
    }
}
