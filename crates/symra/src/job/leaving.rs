//! How a PE ends its part in a job.
//!
//! Its memory outlives it for the PEs that map it. For linked ones it must go on serving until all have left.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::Job;
use crate::error::Error;
use crate::process::{Event, Hook, spawn_aside};
use crate::transport::link::{Frame, Link, News, Payload, Shared, Ticket};
use crate::wait::{Stall, name_pes};

impl Job {
    pub(crate) fn has_left(&self, pe: usize) -> bool {
        if self.is_mapped(pe) { self.control.presence(pe).has_left() } else { self.network().has_left(pe) }
    }

    /// All PEs have met to leave, and have completed their transfers before that.
    pub(crate) fn note_finalized(&self) {
        // A PE that a recovery has excluded for leaving still waits to hear of the others.
        let are_all = self.peers.losses.era() == 0;
        self.links.iter().for_each(|links| links.finalized.store(are_all, Ordering::Relaxed));
    }

    /// Completes this PE's transfers and says that it has left. Returns whether it must still serve.
    fn leave(&self) -> bool {
        self.stop_holding();
        let must_serve = self.links.as_ref().is_some_and(|links| !links.finalized.load(Ordering::Relaxed));
        if must_serve {
            // The news must not overtake this PE's part in a collective. The other half of a pair goes by the bye.
            self.settle_links(|shared| shared.is_paired, bye);
            self.settle_links(|shared| !shared.is_paired, |link| link.confirm(true));
            self.network().announce(News::Left(self.me));
        }
        self.control.presence(self.me).leave();
        must_serve
    }

    fn serve_until_all_have_left(&self) {
        let stays = |&pe: &usize| !self.network().has_left(pe) && !self.peers.losses.excludes(pe);
        let stall = || Stall {
            waiting_for: format!("{} to leave the job too", name_pes(&Vec::from_iter((0..self.n_pes).filter(stays)))),
            left: None,
        };
        // None comes back, so each look goes on where the last has stopped.
        let mut first = 0;
        let mut all_have_left = || {
            first = (first..self.n_pes).find(stays).unwrap_or(self.n_pes);
            first == self.n_pes
        };
        // After a death there is nobody to stay for, but the others may take longer than any one wait should.
        while let Err(Error::Overdue { .. }) = self.wait(None, &mut all_have_left, stall) {}
    }

    /// Tells each peer that the end of the connection is no death.
    fn say_bye(&self) {
        if let Some(links) = &self.links {
            self.settle_links(|_| true, bye);
            links.network.links().iter().for_each(|shared| links.network.with(shared, Link::linger));
        }
    }

    /// A failure has been, or will be, reported elsewhere.
    fn settle_links(&self, is_meant: fn(&Shared) -> bool, ask: impl Fn(&mut Link) -> Ticket) {
        // A peer that has gone already is nothing to wait for.
        let ask = |link: &mut Link| {
            let ticket = ask(link);
            link.send();
            if link.failure().is_none() { ticket } else { Ticket::default() }
        };
        let _ = self.settle(self.network().links().iter().map(|shared| &**shared).filter(|it| is_meant(it)), ask);
    }

    /// Leaves as the process exits.
    pub(crate) fn leave_and_wait(&self) {
        if self.control.presence(self.me).takes_part() {
            if self.leave() {
                self.serve_until_all_have_left();
            }
            self.say_bye();
        }
    }

    /// Leaves, and does the waiting on a thread, and in the end at exit. So a program that fails still
    /// gets to say why, and its exit is a death.
    pub(crate) fn leave_in_background(self: &Arc<Self>) {
        if !self.leave() {
            return self.say_bye();
        }
        let job = self.clone();
        let finish = move || {
            job.serve_until_all_have_left();
            job.say_bye();
        };
        let (on_exit, in_place_of_a_thread) = (Hook::new(Event::CleanExit, finish.clone()), finish.clone());
        if spawn_aside("symra-leaving", move || drop((finish(), on_exit))).is_err() {
            in_place_of_a_thread();
        }
    }

    /// Has every other PE exit with this status.
    pub(crate) fn end(&self, status: i32) {
        self.peers.end_job(status);
        self.endpoint.hang_up();
    }
}

fn bye(link: &mut Link) -> Ticket {
    // SAFETY: there is no payload.
    unsafe { link.push(Frame::Bye, Payload::None) };
    link.all_sent()
}
