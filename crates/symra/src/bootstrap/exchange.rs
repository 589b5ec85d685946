//! Runs a meeting's [rules](super::tree) over sockets and against the clock.

use std::collections::{HashMap, VecDeque};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use rustix::event::PollFlags;

use super::roster::Hello;
use super::tree::{Door, Host, Input, Line, MOST_LINES, Outcome, Party, Step, Table, Visitor};
use super::venue::{LOOPBACK, Venue};
use crate::limits;
use crate::transport::{Channel, Event, LONGEST_OUTAGE, Listener, Socket, random, through_outage};
use crate::wait::name_pes;

/// A meeting that takes this long says once who is missing.
const NOTICE_AFTER: Duration = Duration::from_secs(10);

pub(super) fn host(venue: &Venue, own: Hello, timeout: Duration) -> Outcome {
    let (start, mut listener) = (Instant::now(), venue.listen()?);
    listener.most_channels = MOST_LINES;
    let mut room = Room { me: 0, party: Host::new(own), listener, venue, first_host: None, host_line: None, timeout };
    let mut end = room.run(Vec::new(), start + timeout.min(NOTICE_AFTER));
    if end.is_none() && timeout > NOTICE_AFTER {
        let unseated = room.party.first_unseated().map(|(_, parent, _)| parent);
        notice(0, &Vec::from_iter(room.party.missing().into_iter().chain(unseated)), timeout);
        end = room.run(Vec::new(), start + timeout);
    }
    room.close(end, |room| match verdict(&room.party, timeout) {
        late if room.listener.has_refused => format!("{late}, and a caller had another secret: {}", venue.remedy),
        late => late,
    })
}

/// Also returns the IP at which PE 0 answered.
pub(super) fn visit(venue: &Venue, hello: Hello, timeout: Duration) -> Result<(Table, Option<IpAddr>), String> {
    let me = hello.pe;
    let channel = call_host(venue, me, timeout)?;
    let first_host = channel.socket().peer().map(|at| at.ip());
    let open = || -> io::Result<_> {
        let door = Door { name: random().map_err(io::Error::other)?, port: 0 };
        let mut listener = Listener::bind(venue.door(door, venue.listen_ip()))?;
        Ok((Door { port: listener.port(), ..door }, listener.adopt(channel, true)?, listener))
    };
    let (door, line, listener) = open().map_err(|error| format!("PE {me} cannot listen for others: {error}"))?;
    let mut steps = Vec::new();
    let party = Visitor::new(hello, door, line, &mut steps);
    let mut room = Room { me, party, listener, venue, first_host, host_line: Some(line), timeout };
    // PE 0 was listening before this, so its verdict, which names who is missing, comes first.
    let end = room.run(steps, Instant::now() + timeout + Duration::from_secs(1));
    let unanswered = |_: &_| format!("no answer of PE 0 reached PE {me} within {timeout:?} (SYMRA_MEETING_TIMEOUT)");
    Ok((room.close(end, unanswered)?, first_host))
}

fn call_host(venue: &Venue, me: usize, timeout: Duration) -> Result<Channel, String> {
    let start = Instant::now();
    let called = venue.call(start + timeout.min(NOTICE_AFTER)).or_else(|error| {
        if Venue::is_final(&error) || timeout <= NOTICE_AFTER {
            return Err(error);
        }
        notice(me, &[0], timeout);
        venue.call(start + timeout)
    });
    called.map_err(|error| match error.kind() {
        ErrorKind::PermissionDenied => format!("PE 0 at {venue} has another secret: {}", venue.remedy),
        _ if limits::is_reached(&error) => format!("PE {me} cannot call PE 0: {error}"),
        _ => format!("{}; calling {venue}: {error}", late(&[0], timeout)),
    })
}

/// A PE in a meeting, with its lines.
struct Room<'a, P> {
    me: usize,
    party: P,
    listener: Listener,
    venue: &'a Venue,
    first_host: Option<IpAddr>,
    host_line: Option<Line>,
    timeout: Duration,
}

/// With the last steps.
type End = (Outcome, Vec<Step>);

impl<P: Party> Room<'_, P> {
    /// `None` at the deadline.
    fn run(&mut self, mut steps: Vec<Step>, deadline: Instant) -> Option<End> {
        let mut inputs = VecDeque::new();
        loop {
            inputs.extend(steps.drain(..).filter_map(|step| self.take(step, deadline)));
            let input = inputs.pop_front().or_else(|| self.listen(deadline))?;
            if let Some(outcome) = self.party.hear(input, &mut steps) {
                return Some((outcome, steps));
            }
        }
    }

    fn listen(&mut self, deadline: Instant) -> Option<Input> {
        Some(match self.listener.next_with(Some(deadline), Some).transpose()? {
            Ok(Event::Message(line, bytes, _)) => {
                let ip = self.listener.channels().get(&line).and_then(|channel| other_host(channel.socket()));
                Input::Said(line, bytes.into(), ip)
            }
            Ok(Event::Closed(line)) => Input::Closed(line),
            Err(error) => Input::GivesUp(format!("PE {} cannot take calls: {error}", self.me)),
        })
    }

    fn take(&mut self, step: Step, deadline: Instant) -> Option<Input> {
        match step {
            Step::Call(door, ip) => {
                let line = self.call(door, ip.or(self.first_host).unwrap_or(self.venue.listen_ip()), deadline);
                // A PE of the first host may have been given loopback, or an address that leads only to PE 0's port.
                let or_loopback =
                    |why| if ip.is_none() { self.call(door, LOOPBACK, deadline).or(Err(why)) } else { Err(why) };
                return Some(Input::Called(line.or_else(or_loopback)));
            }
            Step::HangUp(line) => drop(self.listener.take(line)),
            step => tell(self.listener.channels(), step, self.timeout),
        }
        None
    }

    /// Gives up as soon as PE 0 has its verdict.
    fn call(&mut self, door: Door, ip: IpAddr, deadline: Instant) -> Result<Line, String> {
        let (address, host) = (self.venue.door(door, ip), self.host_line.and_then(|line| self.listener.channel(line)));
        let go_on =
            &mut || Instant::now() < deadline && !host.as_ref().is_some_and(|it| it.socket().shows(PollFlags::IN));
        let channel = through_outage(LONGEST_OUTAGE, go_on, |go_on| Channel::connect_while(&address, go_on));
        channel.and_then(|channel| self.listener.adopt(channel, true)).map_err(|error| match door.port {
            0 => error.to_string(),
            port => format!("calling {}: {error}", SocketAddr::new(ip, port)),
        })
    }

    /// Without an end, it gives up for the reason that `late` gives.
    fn close(mut self, end: Option<End>, late: impl FnOnce(&Self) -> String) -> Outcome {
        let (outcome, steps) = end.unwrap_or_else(|| {
            let (why, mut steps) = (late(&self), Vec::new());
            (self.party.hear(Input::GivesUp(why), &mut steps).expect("that ends it"), steps)
        });
        // The address is free before anybody is answered, so that the venue can serve the next meeting.
        let mut channels = self.listener.into_channels();
        steps.into_iter().for_each(|step| tell(&mut channels, step, self.timeout));
        outcome
    }
}

/// A line that has ended shows that when it is read, after its last words. One that takes nothing is dropped, so that it
/// holds up the others only once.
fn tell(channels: &mut HashMap<Line, Channel>, step: Step, timeout: Duration) {
    let is_stuck = |channel: &mut Channel, bytes: &[u8]| {
        channel
            .send_plain(bytes, None, Instant::now() + timeout)
            .is_err_and(|error| error.kind() == ErrorKind::TimedOut)
    };
    match step {
        Step::Tell(line, bytes) => {
            if channels.get_mut(&line).is_some_and(|channel| is_stuck(channel, &bytes)) {
                channels.remove(&line);
            }
        }
        Step::TellAll(bytes) => channels.retain(|_, channel| !is_stuck(channel, &bytes)),
        Step::Call(..) | Step::HangUp(_) => {}
    }
}

/// The caller's IP, unless it is on this host: such an IP may mean nothing, or another host, elsewhere.
fn other_host(socket: &Socket) -> Option<IpAddr> {
    let (own, caller) = (socket.local()?.ip(), socket.peer()?.ip());
    (caller != own && !caller.is_loopback()).then_some(caller)
}

fn notice(me: usize, missing: &[usize], timeout: Duration) {
    eprintln!("symra: PE {me}: still waits for {} to start, for up to {timeout:?}", name_pes(missing));
}

pub(super) fn late(missing: &[usize], timeout: Duration) -> String {
    format!("{} did not come within {timeout:?} (SYMRA_MEETING_TIMEOUT)", name_pes(missing))
}

/// Why PE 0 gives up at its deadline.
fn verdict(host: &Host, timeout: Duration) -> String {
    let Some((pe, parent, port)) = host.first_unseated() else { return late(&host.missing(), timeout) };
    let firewall = if port == 0 { String::new() } else { format!(", or a firewall may close its port {port}") };
    let unseated = format!("PE {pe} has not reached PE {parent}, which may be stopped{firewall}");
    match &host.missing()[..] {
        [] => format!("the meeting did not end within {timeout:?} (SYMRA_MEETING_TIMEOUT): {unseated}"),
        missing => format!("{}, and {unseated}", late(missing, timeout)),
    }
}
