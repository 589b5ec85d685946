//! A link's bytes over queue pairs.
//!
//! The TCP connection over which they were set up stays open and silent, since only its end tells
//! that the peer's process is gone: an idle queue pair notices nothing.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::epoll::{self, EventData, EventFlags};

use super::tcp::Tcp;
use super::{Manner, Span, Wire};
use crate::process::Origin;
use crate::transport::verbs::Connection;

/// Polling costs far less than an interrupt, so a connection is polled for this long after its last use.
const POLL_FOR: Duration = Duration::from_micros(50);
/// The longest that a connection's last bytes are waited for as it closes.
const LINGER: Duration = Duration::from_secs(2);

pub(crate) struct Rdma {
    pub(super) connection: Connection,
    control: Tcp,
    /// The answering side sleeps on this. It stays readable for as long as the connection is to be polled.
    events: Option<OwnedFd>,
    idle_since: Option<Instant>,
    lingers: bool,
    origin: Origin,
}

impl Rdma {
    pub(super) fn asking(connection: Connection, control: Tcp) -> Self {
        Self { connection, control, events: None, idle_since: None, lingers: true, origin: Origin::here() }
    }

    pub(super) fn answering(connection: Connection, control: Tcp) -> io::Result<Self> {
        let events = epoll::create(epoll::CreateFlags::CLOEXEC)?;
        epoll::add(&events, &connection, EventData::new_u64(0), EventFlags::IN)?;
        epoll::add(&events, &control, EventData::new_u64(0), interest(true))?;
        Ok(Self { connection, control, events: Some(events), idle_since: None, lingers: true, origin: Origin::here() })
    }

    pub(super) fn linger(&mut self) {
        self.connection.linger(LINGER, self.control.as_fd());
    }

    /// Does what can be done without a poll, or else after one. Returns how many bytes `work` moved.
    #[inline]
    pub(super) fn attempt(&mut self, mut work: impl FnMut(&mut Connection) -> io::Result<usize>) -> io::Result<usize> {
        let mut moved = work(&mut self.connection)?;
        if moved == 0 && self.poll()? {
            moved = work(&mut self.connection)?;
        }
        if moved > 0 {
            self.idle_since = None;
        }
        Ok(moved)
    }

    /// Posts what is chained, takes note of completions, and returns whether there were any.
    pub(super) fn poll(&mut self) -> io::Result<bool> {
        self.connection.ring()?;
        if self.connection.poll()? {
            self.idle_since = None;
            return Ok(true);
        } else if self.idle_since.get_or_insert_with(Instant::now).elapsed() < POLL_FOR {
            return Ok(false);
        }
        self.idle_since = None;
        let mut byte = 0u8;
        // SAFETY: our own byte.
        let hung_up = unsafe { self.control.receive(&[Span::new(&raw mut byte, 1)]) }.err();
        if self.events.is_some() {
            self.connection.arm()?;
        }
        // What came before the arming gives no event, and what came before the end must be read first.
        let any = self.connection.poll()?;
        if let Some(events) = &self.events {
            epoll::modify(events, &self.control, EventData::new_u64(0), interest(any))?;
        }
        hung_up.filter(|_| !any).map_or(Ok(any), Err)
    }
}

/// A silent socket is always writable, so asking about that keeps the descriptor readable.
fn interest(stay_readable: bool) -> EventFlags {
    if stay_readable { EventFlags::IN | EventFlags::OUT } else { EventFlags::IN }
}

impl Wire for Rdma {
    unsafe fn send(&mut self, spans: &[Span], _: Manner) -> io::Result<usize> {
        // SAFETY: the caller's promise.
        let sent = self.attempt(|connection| Ok(unsafe { connection.send(spans) }))?;
        self.connection.ring().map(|()| sent)
    }

    unsafe fn receive(&mut self, spans: &[Span]) -> io::Result<usize> {
        // SAFETY: the caller's promise.
        self.attempt(|connection| unsafe { connection.receive(spans) })
    }

    fn abandon(&mut self) {
        self.lingers = false;
    }

    fn when_writable(&self) -> EventFlags {
        EventFlags::IN
    }

    fn rdma(&mut self) -> Option<&mut Rdma> {
        Some(self)
    }
}

impl AsFd for Rdma {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.events.as_ref().map_or(self.control.as_fd(), AsFd::as_fd)
    }
}

impl Drop for Rdma {
    fn drop(&mut self) {
        if self.lingers && self.origin.is_here() {
            self.linger();
        }
    }
}
