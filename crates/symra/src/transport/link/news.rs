//! How every PE learns that one has left or died, or that the job ends.
//!
//! Each PE has a link to the PEs that follow it at distances 1, 2, 4 and so on, and tells them what is
//! new to it. So news reaches all in a logarithmic number of hops, also around a dead PE. A recovery
//! adds links, so that the same holds among the survivors.
//!
//! Only the end of such a link counts as a death, since a PE's last news comes before it there.

mod rules;
#[cfg(test)]
mod simulated;

use std::io;
use std::net::TcpStream;
use std::sync::Mutex;
use std::time::Duration;

use super::opening::Purpose;
use super::{Frame, Lane, Mesh, News, Payload, Shared};
use crate::limits::of_descriptors;
use crate::process::lock;
use crate::transport::through_outage;
use rules::Heard;

pub(super) struct Board {
    /// Apart from all data, so that news never waits behind a transfer.
    lane: Lane,
    heard: Heard,
    /// All that was told. The lock keeps a thread from acting on news that another has yet to pass on.
    told: Mutex<Vec<News>>,
    act: Box<dyn Fn(News) + Send + Sync>,
}

impl Board {
    pub(super) fn new(n_pes: usize, act: Box<dyn Fn(News) + Send + Sync>) -> Self {
        Self { heard: Heard::new(n_pes), lane: Lane::new(Purpose::News, 0, n_pes, false), told: Mutex::default(), act }
    }
}

impl Mesh {
    /// `pes` are in order, and this PE is one of them.
    pub(crate) fn neighbours_among<'a>(&self, pes: &'a [usize]) -> impl Iterator<Item = usize> + use<'a> {
        rules::neighbours(self.me, pes)
    }

    pub(crate) fn news_lane(&self) -> &Lane {
        &self.board.lane
    }

    /// Opens the link to a new neighbour, and tells it all that it may have missed.
    pub(crate) fn open_for_news(&self, pe: usize, go_on: &mut dyn FnMut() -> bool) -> &Shared {
        let shared = self.link(&self.board.lane, pe, go_on);
        lock(&self.board.told).iter().for_each(|&news| self.tell(shared, news));
        shared
    }

    pub(crate) fn unreachable_neighbours(&self) -> impl Iterator<Item = usize> {
        self.board.lane.links().filter(|shared| self.with(shared, |link| link.has_ended())).map(|shared| shared.peer)
    }

    /// Whether a PE's port answers. The kernel of one that is stopped still does.
    pub(crate) fn knock(&self, pe: usize, patience: Duration) -> io::Result<()> {
        let answer =
            through_outage(patience, &mut || true, |_| TcpStream::connect_timeout(&self.address_of(pe), patience));
        answer.map(drop).map_err(of_descriptors)
    }

    pub(crate) fn has_left(&self, pe: usize) -> bool {
        self.board.heard.has(News::Left(pe))
    }

    pub(crate) fn who_gave_up(&self, channel: u64) -> Option<usize> {
        self.board.heard.who_gave_up(channel)
    }

    /// Tells the neighbours, unless they were told before. Returns whether it was new.
    pub(crate) fn announce(&self, news: News) -> bool {
        if let News::Probe(..) = news {
            return true;
        }
        let told = &mut *lock(&self.board.told);
        let new = self.board.heard.note(news);
        if new {
            told.push(news);
            self.board.lane.links().for_each(|shared| self.tell(shared, news));
        }
        new
    }

    /// One that is stopped must not make the news pile up.
    pub(crate) fn tell_one(&self, pe: usize, news: News) {
        let shared = self.board.lane.opened(pe);
        shared.filter(|shared| self.with(shared, |link| link.has_room())).inspect(|shared| self.tell(shared, news));
    }

    fn tell(&self, shared: &Shared, news: News) {
        // SAFETY: there is no payload.
        self.with(shared, |link| (unsafe { link.push(Frame::News(news), Payload::None) }, link.send()));
    }

    pub(crate) fn hear(&self, news: News) {
        if self.board.heard.believes(news) && self.announce(news) {
            // It will take the others for silent in turn, which must not be believed.
            if let News::Silent(pe) = news {
                self.refuse(pe);
            }
            (self.board.act)(news);
        }
    }
}
