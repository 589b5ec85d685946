//! The meeting itself: every PE hands in a card and gets everybody's.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use super::roster::{Entry, Hello, Roster};
use super::venue::Venue;
use crate::transport::{Event, Socket};
use crate::wait::name_pes;

/// The longest card. An answer has fewer bytes than two of them, and so fits in a message.
pub(super) const MAX_CARD: usize = 7 << 10;

/// A meeting that takes this long says once who is missing.
const NOTICE_AFTER: Duration = Duration::from_secs(10);

/// PE 0's answer: why the meeting failed, or the next of the entries.
type Answer = Result<Vec<Entry>, String>;

pub(super) fn host(venue: &Venue, own: Hello, n_pes: usize, timeout: Duration) -> Answer {
    let deadline = Instant::now() + timeout;
    let mut listener = venue.listen()?;
    let mut roster = Roster::new(n_pes);
    let mut visitors = HashMap::new();
    let mut verdict = roster.admit(own, None);
    let mut notice_at = Some(Instant::now() + NOTICE_AFTER).filter(|&time| time < deadline);
    while verdict.is_ok() && visitors.len() + 1 < n_pes {
        verdict = match listener.next::<Hello>(notice_at.or(Some(deadline))) {
            Ok(Some(Event::Message(number, hello, _))) => {
                visitors.insert(number, hello.pe);
                roster.admit(hello, listener.channel(number).and_then(|channel| other_host(channel.socket())))
            }
            Ok(Some(Event::Closed(number))) if visitors.contains_key(&number) => {
                Err(format!("PE {} ended before all had come", visitors[&number]))
            }
            Ok(Some(_)) => Ok(()),
            Ok(None) if notice_at.take().is_some() => {
                notice(0, &roster.missing(), timeout);
                Ok(())
            }
            Ok(None) if listener.has_refused => {
                Err(format!("{}, and a caller had another secret: {}", late(&roster.missing(), timeout), venue.remedy))
            }
            Ok(None) => Err(late(&roster.missing(), timeout)),
            Err(error) => Err(format!("PE 0 cannot take calls: {error}")),
        };
    }
    let answer = verdict.map(|()| roster.into_entries());
    let parts: Vec<Answer> = match &answer {
        Ok(entries) => entries.chunks(entries_per_answer(entries)).map(|entries| Ok(entries.to_vec())).collect(),
        Err(why) => vec![Err(why.clone())],
    };
    // The address is free before anybody is answered, so that the venue can serve the next meeting.
    for mut channel in listener.into_channels().into_values() {
        // A visitor that has died is noticed when it is first needed.
        let _ = parts.iter().try_for_each(|part| channel.send(part, None, Instant::now() + timeout));
    }
    answer
}

/// Also returns the IP at which PE 0 answered.
pub(super) fn visit(
    venue: &Venue,
    hello: Hello,
    n_pes: usize,
    timeout: Duration,
) -> Result<(Vec<Entry>, Option<IpAddr>), String> {
    let start = Instant::now();
    let called = venue.call(start + timeout.min(NOTICE_AFTER)).or_else(|error| {
        if error.kind() == ErrorKind::PermissionDenied || timeout <= NOTICE_AFTER {
            return Err(error);
        }
        notice(hello.pe, &[0], timeout);
        venue.call(start + timeout)
    });
    let mut channel = called.map_err(|error| match error.kind() {
        ErrorKind::PermissionDenied => format!("PE 0 at {venue} has another secret: {}", venue.remedy),
        _ => format!("{}; calling {venue}: {error}", late(&[0], timeout)),
    })?;
    let host = channel.socket().peer().map(|at| at.ip());
    // PE 0 was listening before this, so its verdict, which names who is missing, comes first.
    let deadline = Instant::now() + timeout + Duration::from_secs(1);
    let unanswered = |error| format!("PE 0 did not answer ({error})");
    channel.send(&hello, None, deadline).map_err(unanswered)?;
    let mut entries = Vec::new();
    while entries.len() < n_pes {
        entries.extend(channel.receive::<Answer>(deadline).map_err(unanswered)?.0?);
    }
    entries.truncate(n_pes);
    Ok((entries, host))
}

/// The caller's IP, unless it is on this host: such an IP may mean nothing, or another host, elsewhere.
fn other_host(socket: &Socket) -> Option<IpAddr> {
    let (own, caller) = (socket.local()?.ip(), socket.peer()?.ip());
    (caller != own && !caller.is_loopback()).then_some(caller)
}

fn entries_per_answer(entries: &[Entry]) -> usize {
    let longest = entries.iter().map(|entry| entry.card.len() + size_of::<Entry>()).max();
    (2 * MAX_CARD / longest.unwrap_or(1)).max(1)
}

fn notice(me: usize, missing: &[usize], timeout: Duration) {
    eprintln!("symra: PE {me}: still waits for {} to start, for up to {timeout:?}", name_pes(missing));
}

fn late(missing: &[usize], timeout: Duration) -> String {
    format!("{} did not come within {timeout:?} (SYMRA_MEETING_TIMEOUT)", name_pes(missing))
}
