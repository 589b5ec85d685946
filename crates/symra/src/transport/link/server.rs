//! Moves bytes between the connections that peers have opened and their sessions.

use std::collections::{HashMap, HashSet};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::sync::Arc;

use rustix::event::Timespec;
use rustix::event::epoll::{self, EventData, EventFlags};

use super::opening::{Admitted, Purpose};
use super::session::{Refused, Session, Target};
use super::{Manner, News, Sender, Span, Wire};
use crate::transport::RegionKey;

/// Only this much of a long payload passes through the buffer. The rest is received in place.
const BUFFER: usize = 16 << 10;
/// After so many receives, the other connections get their turn.
const RECEIVES_IN_A_ROW: usize = 16;
/// While one connection has all the work, a thread that waits asks the others only this seldom.
const ASK_ALL_EVERY: u32 = 8;

pub(super) struct Server {
    /// Readable when a connection has work.
    epoll: Arc<OwnedFd>,
    connections: HashMap<u64, Connection>,
    opened: u64,
    refused: HashSet<usize>,
    /// The connections that had the last two pieces of work.
    recent: [u64; 2],
    turns: u32,
    pub(super) was_skipped: bool,
    buffer: Box<[u8]>,
    pub(super) target: Target,
}

struct Connection {
    wire: Box<dyn Wire>,
    purpose: Purpose,
    /// Counts the bytes that moved.
    moved: usize,
    session: Session,
    /// Received, and not yet taken by the session.
    backlog: Vec<u8>,
    /// The peer must take its answers before it is heard again.
    waits_to_send: bool,
}

enum Ended {
    Refused,
    HungUp,
    Broken,
}

impl From<Refused> for Ended {
    fn from(_: Refused) -> Self {
        Self::Refused
    }
}

impl From<io::Error> for Ended {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::HungUp } else { Self::Broken }
    }
}

impl Server {
    pub(super) fn new(epoll: Arc<OwnedFd>, is_job: bool) -> Self {
        Self {
            epoll,
            connections: HashMap::new(),
            opened: 0,
            refused: HashSet::new(),
            recent: [0; 2],
            turns: 0,
            was_skipped: false,
            buffer: vec![0; BUFFER].into(),
            target: Target { is_job, ..Target::default() },
        }
    }

    pub(super) fn add(&mut self, Admitted { peer, purpose, mut wire, registrar }: Admitted) -> io::Result<()> {
        if self.refused.contains(&peer) {
            wire.abandon();
            return Err(io::ErrorKind::ConnectionRefused.into());
        }
        let mut session = Session::new(Sender { pe: peer, paired: purpose == Purpose::Pair });
        session.registrar = registrar;
        self.opened += 1;
        epoll::add(&self.epoll, wire.as_fd(), EventData::new_u64(self.opened), EventFlags::IN)?;
        self.connections.insert(
            self.opened,
            Connection { wire, purpose, moved: 0, session, backlog: Vec::new(), waits_to_send: false },
        );
        Ok(())
    }

    pub(super) fn withdraw(&mut self, region: RegionKey) {
        self.target.regions.remove(&region);
        self.reset(|connection| connection.session.is_in_the_middle_of(region));
    }

    pub(super) fn refuse(&mut self, pe: usize) {
        self.refused.insert(pe);
        self.reset(|connection| connection.session.peer.pe == pe);
    }

    pub(super) fn drop_broken(&mut self) {
        self.reset(|connection| connection.purpose != Purpose::News && connection.wire.has_ended());
    }

    fn reset(&mut self, is_meant: impl Fn(&Connection) -> bool) {
        for (_, mut connection) in self.connections.extract_if(|_, connection| is_meant(connection)) {
            let _ = epoll::delete(&self.epoll, connection.wire.as_fd());
            connection.wire.abandon();
        }
    }

    /// Serves the connections that have work, and returns whether any had. A caller that comes `again` at
    /// once is spared a system call, by trying the likely one first.
    pub(super) fn poll(&mut self, again: bool) -> bool {
        self.turns = self.turns.wrapping_add(1);
        if again
            && self.target.is_job
            && self.recent[0] == self.recent[1]
            && !self.turns.is_multiple_of(ASK_ALL_EVERY)
            && let Some(moved) = self.serve(self.recent[0])
        {
            return moved;
        }
        let mut events = [MaybeUninit::uninit(); 16];
        let Ok((events, _)) = epoll::wait(&self.epoll, &mut events, Some(&Timespec::default())) else { return false };
        for (number, flags) in events.iter().map(|event| (event.data.u64(), event.flags)) {
            self.recent = [number, self.recent[0]];
            // An importer resets its link to take back what it has sent, and a PE to take back what it has lent.
            if let Some(Connection { session, .. }) =
                self.connections.get_mut(&number).filter(|_| flags.contains(EventFlags::ERR))
            {
                session.was_reset = true;
                (!self.target.is_job || session.was_taken_back()).then(|| self.remove(number));
            }
            self.serve(number);
        }
        !events.is_empty()
    }

    /// Returns whether anything moved, unless the connection has ended.
    fn serve(&mut self, number: u64) -> Option<bool> {
        let connection = self.connections.get_mut(&number)?;
        let outcome = connection.serve(&mut self.buffer, &mut self.target).and_then(|waits_to_send| {
            if std::mem::replace(&mut connection.waits_to_send, waits_to_send) != waits_to_send {
                let wanted = if waits_to_send { connection.wire.when_writable() } else { EventFlags::IN };
                epoll::modify(&self.epoll, connection.wire.as_fd(), EventData::new_u64(number), wanted)
                    .map_err(io::Error::from)?;
            }
            Ok(())
        });
        let Err(ended) = outcome else { return Some(std::mem::take(&mut connection.moved) > 0) };
        if connection.purpose == Purpose::News && !connection.session.said_bye {
            match ended {
                // A PE that runs never closes such a link, and one that gives it up resets it.
                Ended::HungUp => self.target.news.push(News::Died(connection.session.peer.pe)),
                Ended::Broken => self.target.news.push(News::Silent(connection.session.peer.pe)),
                Ended::Refused => {}
            }
        }
        self.remove(number);
        Some(true)
    }

    fn remove(&mut self, number: u64) {
        // A child that is about to exec may hold the descriptor open for a moment longer.
        self.connections.remove(&number).map(|connection| epoll::delete(&self.epoll, connection.wire.as_fd()));
    }
}

impl Connection {
    /// Returns whether it stopped because the answers could not be sent.
    fn serve(&mut self, buffer: &mut [u8], target: &mut Target) -> Result<bool, Ended> {
        let mut receives = RECEIVES_IN_A_ROW;
        loop {
            if !self.send_answers()? {
                return Ok(true);
            }
            let used = self.session.feed(&self.backlog, target)?;
            if self.backlog.drain(..used).len() > 0 {
                continue;
            }
            if receives == 0 {
                return Ok(false);
            }
            // The backlog is empty within a payload, so these bytes are the next.
            // SAFETY: the session has checked the places.
            if let Some(received) = self.session.scatter(|places| unsafe { self.wire.receive(places) }).transpose()? {
                self.moved += received;
                receives = if received == 0 { 0 } else { receives - 1 };
                continue;
            }
            let place = self.session.next_place(target).unwrap_or_default();
            let spans = [place, Span::new(buffer.as_mut_ptr(), buffer.len())];
            // SAFETY: the session has checked the place, and the buffer is ours.
            let received = unsafe { self.wire.receive(&spans[usize::from(place.len == 0)..]) }?;
            self.moved += received;
            // Asking again after a short receive would only delay whoever waits.
            receives = if received < place.len + buffer.len() { 0 } else { receives - 1 };
            self.session.advance(received.min(place.len), target);
            let buffered = &buffer[..received.saturating_sub(place.len)];
            let used = if self.backlog.is_empty() { self.session.feed(buffered, target)? } else { 0 };
            self.backlog.extend_from_slice(&buffered[used..]);
        }
    }

    /// Returns whether all have gone.
    fn send_answers(&mut self) -> io::Result<bool> {
        self.session.answer(|spans, lend| {
            // SAFETY: the session's own bytes, and memory that it has checked.
            unsafe { self.wire.send(spans, Manner { lend, more: false }) }.inspect(|sent| self.moved += sent)
        })
    }
}
