//! How every PE learns that one has left or died, or that the job ends.
//!
//! Each PE has a link to the PEs that follow it at distances 1, 2, 4 and so on, and tells them what is
//! new to it. So news reaches all in a logarithmic number of hops, also around a dead PE.
//!
//! Only the end of such a link counts as a death, since a PE's last news comes before it there.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Frame, Lane, Mesh, News, Payload, Shared};
use crate::process::lock;

pub(super) struct Board {
    /// Apart from all data, so that news never waits behind a transfer.
    lane: Lane,
    /// For each PE, whether it has left, whether it has died, and whether it is known how.
    gone: Box<[[AtomicBool; 3]]>,
    job_ends: AtomicBool,
    /// Keeps a thread from acting on news that another has yet to pass on.
    telling: Mutex<()>,
    act: Box<dyn Fn(News) + Send + Sync>,
}

impl Board {
    pub(super) fn new(lane: Lane, act: Box<dyn Fn(News) + Send + Sync>) -> Self {
        let gone = lane.links.iter().map(|_| Default::default()).collect();
        Self { gone, lane, job_ends: false.into(), telling: Mutex::new(()), act }
    }
}

impl Mesh {
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = usize> + use<> {
        let (me, n_pes) = (self.me, self.contacts.len());
        (0..usize::BITS).map(|bit| 1 << bit).take_while(move |&step| step < n_pes).map(move |step| (me + step) % n_pes)
    }

    pub(crate) fn news_lane(&self) -> &Lane {
        &self.board.lane
    }

    pub(crate) fn has_left(&self, pe: usize) -> bool {
        self.board.gone[pe][0].load(Ordering::Acquire)
    }

    /// Tells the neighbours, unless they were told before. Returns whether it was new.
    pub(crate) fn announce(&self, news: News) -> bool {
        let heard = match news {
            News::Left(pe) => self.board.gone.get(pe).map(|gone| &gone[0]),
            News::Died(pe) => self.board.gone.get(pe).map(|gone| &gone[1]),
            News::Ended(pe, _) => self.board.gone.get(pe).map(|gone| &gone[2]),
            News::JobEnds(_) => Some(&self.board.job_ends),
            News::Probe(_) => return true,
        };
        let _telling = lock(&self.board.telling);
        let new = heard.is_some_and(|heard| !heard.swap(true, Ordering::AcqRel));
        for shared in self.board.lane.links().filter(|_| new) {
            self.tell(shared, news);
        }
        new
    }

    /// One that is stopped must not make the news pile up.
    pub(crate) fn tell_next(&self, news: News) {
        let next = self.board.lane.opened((self.me + 1) % self.contacts.len());
        next.filter(|shared| self.with(shared, |link| link.has_room())).inspect(|shared| self.tell(shared, news));
    }

    fn tell(&self, shared: &Shared, news: News) {
        // SAFETY: there is no payload.
        self.with(shared, |link| (unsafe { link.push(Frame::News(news), Payload::None) }, link.send()));
    }

    pub(super) fn hear(&self, news: News) {
        // Those that obey the end of the job hang up, and another thread may be seeing to this one's exit.
        let is_no_death = matches!(news, News::Died(_)) && self.board.job_ends.load(Ordering::Acquire);
        if !is_no_death && self.announce(news) {
            (self.board.act)(news);
        }
    }
}
