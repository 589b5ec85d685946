//! The meeting itself: every PE hands in a card and gets everybody's.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Ticket;
use super::roster::{Hello, Roster};
use crate::error::{Doing, Error, Result};
use crate::transport::{Channel, Event, Listener};
use crate::wait::name_pes;

/// PE 0's answer: why the meeting failed, or the next of the cards.
type Answer = Result<Vec<Vec<u8>>, String>;
const CARDS_PER_ANSWER: usize = 32;

pub(crate) fn meet<C>(ticket: &Ticket, pe: usize, n_pes: usize, card: &C, timeout: Duration) -> Result<Vec<C>>
where
    C: Serialize + DeserializeOwned,
{
    let hello = Hello::new(pe, n_pes, postcard::to_stdvec(card).doing("write this PE's card")?);
    let answer = if pe == 0 { host(ticket, hello, n_pes, timeout) } else { visit(ticket, hello, n_pes, timeout) };
    let cards = answer.doing("meet the other PEs")?.map_err(Error::Meeting)?;
    cards.iter().map(|card| postcard::from_bytes(card).doing("read a PE's card")).collect()
}

fn host(ticket: &Ticket, own: Hello, n_pes: usize, timeout: Duration) -> io::Result<Answer> {
    let deadline = Instant::now() + timeout;
    let mut listener = match Listener::bind(ticket.0) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            return Ok(Err("two processes say that they are PE 0".into()));
        }
        bound => bound?,
    };
    let mut roster = Roster::new(n_pes);
    let mut visitors = HashMap::new();
    let mut verdict = roster.admit(own);
    while verdict.is_ok() && visitors.len() + 1 < n_pes {
        verdict = match listener.next::<Hello>(Some(deadline))? {
            Some(Event::Message(number, hello)) => {
                visitors.insert(number, hello.pe);
                roster.admit(hello)
            }
            Some(Event::Closed(number)) if visitors.contains_key(&number) => {
                Err(format!("PE {} ended before all had come", visitors[&number]))
            }
            Some(_) => Ok(()),
            None => Err(late(&roster.missing(), timeout)),
        };
    }
    let answer = verdict.map(|()| roster.into_cards());
    let parts: Vec<Answer> = match &answer {
        Ok(cards) => cards.chunks(CARDS_PER_ANSWER).map(|cards| Ok(cards.to_vec())).collect(),
        Err(why) => vec![Err(why.clone())],
    };
    // The address is free before anybody is answered, so the ticket can serve the next meeting.
    for mut channel in listener.into_channels().into_values() {
        // A visitor that has died is noticed when its memory is imported.
        let _ = parts.iter().try_for_each(|part| channel.send(part, None, Instant::now() + timeout));
    }
    Ok(answer)
}

fn visit(ticket: &Ticket, hello: Hello, n_pes: usize, timeout: Duration) -> io::Result<Answer> {
    let start = Instant::now();
    let mut channel = loop {
        match Channel::connect(&ticket.0, start + timeout) {
            Ok(channel) => break channel,
            Err(_) if start.elapsed() >= timeout => return Ok(Err(late(&[0], timeout))),
            Err(error) if matches!(error.kind(), ErrorKind::ConnectionRefused | ErrorKind::WouldBlock) => {
                std::thread::sleep((start.elapsed() / 8).min(Duration::from_millis(50)));
            }
            Err(error) => return Ok(Err(format!("PE 0 has given up, or has another ticket ({error})"))),
        }
    };
    // PE 0 was listening before this, so its verdict, which names who is missing, comes first.
    let deadline = Instant::now() + timeout + Duration::from_secs(1);
    let mut cards = Vec::new();
    let mut outcome = channel.send(&hello, None, deadline);
    while outcome.is_ok() && cards.len() < n_pes {
        match channel.receive::<Answer>(deadline) {
            Ok((Ok(more), _)) => cards.extend(more),
            Ok((Err(why), _)) => return Ok(Err(why)),
            Err(error) => outcome = Err(error),
        }
    }
    Ok(outcome.map(|()| cards).map_err(|error| format!("PE 0 did not answer ({error})")))
}

fn late(missing: &[usize], timeout: Duration) -> String {
    format!("{} did not come within {timeout:?} (SYMRA_MEETING_TIMEOUT)", name_pes(missing))
}
