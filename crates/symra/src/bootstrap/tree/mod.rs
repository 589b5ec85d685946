//! The meeting's rules, without I/O and without a clock.
//!
//! Every *visitor* says hello to PE 0, the *host*, since a ticket names nobody else. The first [`FAN_OUT`] stay on that
//! line. Each later one is sent on to an earlier one, its *parent*, and hangs up on the host once it is seated there. So
//! those that have come always form a tree, whoever is missing, and somebody has a line to each and sees it end.
//! The table of all cards flows down that tree in pieces, and a failure flows along it from wherever it is found.

mod host;
mod messages;
#[cfg(test)]
mod simulated;
mod visitor;

use std::net::IpAddr;

pub(super) use host::Host;
use messages::Message;
pub(super) use messages::{Bytes, Door, Table};
pub(super) use visitor::Visitor;

/// The most children of a PE.
pub(super) const FAN_OUT: usize = 16;
/// The host takes no further call while it has so many lines: its children's, and those of visitors on their way.
pub(super) const MOST_LINES: usize = FAN_OUT + 64;

/// The number of a connection whose other side has proved the secret.
pub(super) type Line = u64;

pub(super) enum Input {
    /// With the IP of the other side, if that is on another host.
    Said(Line, Bytes, Option<IpAddr>),
    Closed(Line),
    /// How a [`Step::Call`] has gone.
    Called(Result<Line, String>),
    /// This PE's time is up, or it has failed.
    GivesUp(String),
}

pub(super) enum Step {
    Tell(Line, Bytes),
    /// Also on the lines on which nothing has been said yet.
    TellAll(Bytes),
    /// At this IP, or else on the host of PE 0.
    Call(Door, Option<IpAddr>),
    HangUp(Line),
}

pub(super) type Outcome = Result<Table, String>;

/// One PE's side of the meeting.
pub(super) trait Party {
    /// Returns the table once it is whole. An error ends the meeting.
    fn act(&mut self, input: Input, steps: &mut Vec<Step>) -> Result<Option<Table>, String>;

    /// Adds what is to be done. The steps that come with the outcome are the last.
    fn hear(&mut self, input: Input, steps: &mut Vec<Step>) -> Option<Outcome> {
        self.act(input, steps).inspect_err(|why| steps.push(Step::TellAll(Message::Failed(why).encode()))).transpose()
    }
}

fn ended(pe: usize) -> String {
    format!("PE {pe} ended before all had come")
}

/// As a visitor's hellos and further messages, and as what the host tells it.
#[cfg(any(test, fuzzing))]
pub(super) fn fuzz(bytes: &[u8]) {
    let (hello, door) = (|pe| super::roster::Hello::new(pe, 40, vec![]), Door::default());
    let parties: [&mut dyn Party; 2] =
        [&mut Host::new(hello(0)), &mut Visitor::new(hello(1), door, 0, &mut Vec::new())];
    for party in parties {
        for (&line, message) in bytes.split(|&byte| byte == 0xff).filter_map(<[u8]>::split_first) {
            let outcome = party.hear(Input::Said(line.into(), message.into(), None), &mut Vec::new());
            let _ = outcome.map(|table| table?.entries(40));
        }
    }
}
