//! Works out which PE this process is and where its job meets.

use std::net::IpAddr;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::exchange::{host, visit};
use super::launcher::{Hosts, Launch};
use super::roster::{Entry, Hello, MAX_CARD};
use super::tree::Table;
use super::venue::{LOOPBACK, Venue};
use super::{key, pmix};
use crate::error::{Doing, Error, Result, require};
use crate::transport::Address;
use crate::{MAX_PES, Settings};

const TIMEOUT: Duration = Duration::from_secs(300);
const INCOMPLETE: &str = "SYMRA_PE, SYMRA_N_PES and SYMRA_TICKET go together, or the first two and SYMRA_MEETING: \
                          set all three, or start the program with `symra run -n N`";

pub(crate) struct Meeting {
    pub(crate) pe: usize,
    pub(crate) n_pes: usize,
    /// A job of one has none.
    venue: Option<Venue>,
    timeout: Duration,
}

impl Meeting {
    /// The settings come first, and the launcher supplies what they leave open.
    pub(crate) fn find(settings: &Settings) -> Result<Self> {
        let timeout = settings.meeting_timeout.unwrap_or(TIMEOUT);
        let has_venue = settings.ticket.is_some() || settings.meeting.is_some();
        let launch = if settings.pe.is_none() && settings.n_pes.is_none() { Launch::find()? } else { None };
        let needs_pmix = |launch: &Launch| launch.task.is_none_or(|(_, n_pes)| n_pes > 1 && !has_venue);
        let uses_pmix = launch.as_ref().is_some_and(|launch| launch.offers_pmix && needs_pmix(launch));
        let told = uses_pmix.then(|| pmix::ask(timeout)).flatten().transpose()?;

        let (pe, n_pes) = match (settings.pe, settings.n_pes, &launch) {
            (_, _, Some(launch)) => launch.task.or(told.map(|told| told.task)).ok_or_else(|| lost(launch))?,
            (None, None | Some(1), _) if !has_venue => (0, 1),
            (Some(pe), Some(n_pes), _) if n_pes == 1 || has_venue => (pe, n_pes),
            _ => return Err(Error::Meeting(INCOMPLETE.into())),
        };
        require!((1..=MAX_PES).contains(&n_pes), "a job has 1 to {MAX_PES} PEs, not {n_pes}");
        if pe >= n_pes {
            return Err(Error::NoSuchPe { pe, n_pes });
        }
        let ticket = settings.ticket.or(told.filter(|_| !has_venue).map(|told| told.ticket));
        let venue =
            || ticket.map_or_else(|| keyed_venue(settings, &launch.unwrap_or_default()), |ticket| Ok(ticket.venue()));
        Ok(Self { pe, n_pes, venue: (n_pes > 1).then(venue).transpose()?, timeout })
    }

    /// Where this PE must listen for the others to reach it: loopback, or else the wildcard.
    pub(crate) fn listen_ip(&self) -> IpAddr {
        self.venue.as_ref().map_or(LOOPBACK, Venue::listen_ip)
    }

    pub(crate) fn may_span_hosts(&self) -> bool {
        self.venue.as_ref().is_some_and(|venue| !venue.is_local())
    }

    /// Returns every PE's card, and an IP at which this PE reaches it.
    pub(crate) fn exchange<C: Serialize + DeserializeOwned>(&self, card: &C) -> Result<Vec<(C, IpAddr)>> {
        let card = postcard::to_stdvec(card).doing("write this PE's card")?;
        require!(card.len() <= MAX_CARD, "this PE's card has {} bytes, and {MAX_CARD} is the most", card.len());
        let hello = |card| Hello::new(self.pe, self.n_pes, card);
        let (table, answered_at) = match &self.venue {
            None => Ok((Table::of(&[Entry { card, ip: None }]), None)),
            Some(venue) if self.pe == 0 => host(venue, hello(card), self.timeout).map(|all| (all, None)),
            Some(venue) => visit(venue, hello(card), self.timeout),
        }
        .map_err(Error::Meeting)?;
        self.read(table, answered_at)
    }

    /// [`exchange`](Self::exchange) from the table on, for cards that nobody has handed in.
    #[cfg(test)]
    pub(crate) fn made_up<C: Serialize + DeserializeOwned>(&self, card_of: impl Fn(usize) -> C) -> Vec<(C, IpAddr)> {
        let entry = |pe| Entry { card: postcard::to_stdvec(&card_of(pe)).unwrap(), ip: None };
        self.read(Table::of(&Vec::from_iter((0..self.n_pes).map(entry))), None).unwrap()
    }

    fn read<C: DeserializeOwned>(&self, table: Table, answered_at: Option<IpAddr>) -> Result<Vec<(C, IpAddr)>> {
        let entries = table.entries(self.n_pes).map_err(Error::Meeting)?;
        let (me, loopback) = (self.pe, Some(self.listen_ip()).filter(IpAddr::is_loopback));
        if let Some(pe) = loopback.and(entries.iter().position(|entry| entry.ip.is_some())) {
            let why = format!("PE {pe} is on another host, but PE {me} meets at loopback: give all the same address");
            return Err(Error::Meeting(why));
        }
        let first_host = answered_at.or(loopback).unwrap_or(LOOPBACK);
        let read =
            |Entry { card, ip }| Ok((postcard::from_bytes(&card).doing("read a PE's card")?, ip.unwrap_or(first_host)));
        entries.into_iter().map(read).collect()
    }
}

/// A venue without a ticket. The launch gives it its name, which keeps jobs with the same key apart.
fn keyed_venue(settings: &Settings, launch: &Launch) -> Result<Venue> {
    let (hosts, ports, label) = match (&settings.meeting, &launch.hosts) {
        (Some(url), _) => (vec![url.host.clone()], vec![url.port], launch.label.clone()),
        (None, Hosts::First(host)) => (vec![host.clone()], launch.ports(), launch.label.clone()),
        (None, Hosts::One) => (vec![], vec![], format!("{} {}", launch.label, rustix::process::getuid().as_raw())),
        (None, Hosts::Unknown) => return Err(lost(launch)),
    };
    let (key, remedy) = key::given_or_stored(settings.key)?;
    let name = *key::digest("name", &label).first_chunk().expect("longer than a name");
    Ok(Venue { address: Address::local(name, key.0), hosts, ports, remedy })
}

fn lost(launch: &Launch) -> Error {
    let numbers = if launch.task.is_none() { "SYMRA_N_PES, SYMRA_PE and " } else { "" };
    let library = if launch.offers_pmix { ", or put the launcher's libpmix.so.2 in LD_LIBRARY_PATH" } else { "" };
    Error::Meeting(format!(
        "{} started this process as one of several, but does not say where PE 0 is: \
         set {numbers}SYMRA_MEETING=tcp://HOST:PORT to a free port of the first task's host{library}",
        launch.launcher
    ))
}
