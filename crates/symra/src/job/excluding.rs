//! What one PE does in order to go on without those that are lost. [`recovery`](crate::recovery) has the agreement.

use std::io::ErrorKind;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::{Fate, Job};
use crate::error::{Doing, Error, Result};
use crate::limits;
use crate::transport::LONGEST_OUTAGE;
use crate::transport::link::News;
use crate::wait::{SlowWait, Stall, name_pes, within};

/// For the kernel to say that a PE which seems silent has ended.
const PROOF_WITHIN: Duration = Duration::from_secs(1);
/// For each link to have been probed by the kernel, so that a firewall in the way has shown.
const PROBED_WITHIN: Duration = Duration::from_secs(3);
/// A link may fail before its host counts as silent.
const LOSS_WITHIN: Duration = Duration::from_secs(15);

impl Job {
    fn is_counted_on(&self, pe: usize) -> bool {
        pe != self.me && !self.peers.losses.excludes(pe)
    }

    fn leavers(&self) -> impl Iterator<Item = usize> {
        (0..self.n_pes).filter(|&pe| self.has_left(pe) && self.is_counted_on(pe))
    }

    /// A PE that has died or left, and is not yet excluded.
    pub(crate) fn new_loss(&self) -> Option<usize> {
        self.peers.losses.first_since(self.peers.losses.era()).or_else(|| self.leavers().next())
    }

    /// The first PE whose loss ends a wait of this era.
    pub(crate) fn loss_since(&self, era: usize) -> Option<usize> {
        let (losses, is_recovering) = (&self.peers.losses, self.is_recovering.load(Ordering::Relaxed));
        is_recovering.then(|| self.check_neighbours());
        let excluded_elsewhere = self.others().filter(|&pe| self.control.presence(pe).is_excluded());
        excluded_elsewhere.for_each(|pe| self.peers.hear(News::Excluded(pe)));
        let leaver = || is_recovering.then(|| self.leavers().next()).flatten();
        losses.first_since(era).or_else(leaver).or(losses.fate_of(self.me).map(|_| self.me))
    }

    /// Returns `error` unless a loss soon explains it.
    pub(crate) fn await_loss(&self, error: Error) -> Result<()> {
        let stall = || Stall { waiting_for: "news of a PE that is lost".into(), left: None };
        let _ = within(LOSS_WITHIN, || self.wait(None, || self.new_loss().is_some(), stall));
        self.new_loss().map(drop).ok_or(error)
    }

    /// Excludes all PEs that are lost, and returns the others. They are enough to go on from `before`.
    pub(crate) fn begin_era(&self, before: &[usize]) -> Result<Vec<usize>> {
        self.leavers().for_each(|pe| self.peers.losses.add(pe, Fate::Left));
        let excluded = self.peers.losses.begin_era();
        for &(pe, fate) in &excluded {
            [&self.heap, &self.globals.variables, &self.globals.constants].iter().for_each(|memory| memory.exclude(pe));
            // The others' waits must end, also those that do not need it.
            (fate == Fate::Left && self.is_mapped(pe)).then(|| self.control.presence(pe).exclude());
            if let Some(links) = &self.links {
                // The PEs that watched it may be lost too.
                links.network.announce(fate.news_of(pe));
                (fate != Fate::Left).then(|| links.network.refuse(pe));
            }
        }
        let stall = || Stall { waiting_for: "news of the PEs that are silent".into(), left: None };
        if self.may_go_on(before).is_err() {
            let _ = within(PROOF_WITHIN, || self.wait(None, || self.may_go_on(before).is_ok(), stall));
            self.may_go_on(before)?;
        }
        let left = Vec::from_iter((0..self.n_pes).filter(|&pe| !self.peers.losses.excludes(pe)));
        if let Some(links) = &self.links {
            links.network.renew_links(|pe| left.binary_search(&pe).is_ok());
            links.network.neighbours_among(&left).try_for_each(|pe| self.adopt_neighbour(pe))?;
        }
        Ok(left)
    }

    fn may_go_on(&self, before: &[usize]) -> Result<()> {
        let with = |fate| Vec::from_iter(before.iter().copied().filter(|&pe| self.peers.losses.fate_of(pe) == fate));
        let (here, silent) = (with(None), with(Some(Fate::Silent)));
        let why = match silent.iter().find(|&&pe| self.is_mapped(pe)) {
            // A mapping cannot be revoked, so such a PE could still write here.
            Some(pe) => format!("the others no longer hear PE {pe} of its host"),
            None if outnumber(&here, &silent) => return Ok(()),
            None => format!("{} may go on beyond a silence, and only {} here", name_pes(&silent), name_pes(&here)),
        };
        Err(Error::CutOff(why))
    }

    /// After a recovery that failed, no slow wait of this PE goes on.
    pub(crate) fn give_up(&self, error: &Error) {
        self.peers.losses.add(self.me, Fate::Silent);
        if let (Some(links), Error::CutOff(_)) = (&self.links, error) {
            links.network.announce(News::Silent(self.me));
        }
    }

    /// Opens a link for news to a PE that takes the place of a lost neighbour.
    fn adopt_neighbour(&self, pe: usize) -> Result<()> {
        let network = self.network();
        if network.news_lane().opened(pe).is_some() {
            return Ok(());
        }
        // A limit that is reached is no loss, and so ends the recovery.
        let action = format!("open a link to PE {pe}");
        match network.knock(pe, LONGEST_OUTAGE) {
            Ok(()) => {}
            Err(error) if limits::is_reached(&error) => return Err(error).doing(&action),
            Err(_) => {
                self.accuse(pe);
                return Ok(());
            }
        }
        // Not given up for another PE's loss, since its failure counts as this one's.
        let loss = |_: &SlowWait| self.peers.losses.fate_of(pe).map(|_| pe);
        let (shared, outcome) = self.while_connecting(pe, loss, |go_on| network.open_for_news(pe, go_on));
        match shared.given_up.get() {
            Some(Error::Link { cause, .. }) => Err(cause.clone()).doing(&action),
            _ => outcome,
        }
    }

    /// A neighbour's loss is usually told by those that follow it, but these may be lost too.
    fn check_neighbours(&self) {
        let Some(network) = self.links.as_ref().map(|links| &links.network) else { return };
        network.unreachable_neighbours().for_each(|pe| self.accuse(pe));
    }

    /// Says that a PE is lost which this one cannot reach, unless others soon do.
    fn accuse(&self, pe: usize) {
        let (start, losses) = (Instant::now(), &self.peers.losses);
        while [pe, self.me].iter().all(|&pe| losses.fate_of(pe).is_none()) && !self.has_left(pe) {
            if start.elapsed() >= PROBED_WITHIN {
                let refuses =
                    self.network().knock(pe, PROOF_WITHIN).is_err_and(|it| it.kind() == ErrorKind::ConnectionRefused);
                // Beside a silence, it may be a firewall that refuses.
                let has_ended = refuses && losses.all().iter().all(|loss| loss.1 != Fate::Silent);
                return self.network().hear(if has_ended { News::Died(pe) } else { News::Silent(pe) });
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

impl Fate {
    fn news_of(self, pe: usize) -> News {
        match self {
            Self::Left => News::Excluded(pe),
            Self::Silent => News::Silent(pe),
            Self::Died => News::Died(pe),
        }
    }
}

/// Of the two sides of a silence, it holds for one at most. Both are in order.
fn outnumber(here: &[usize], silent: &[usize]) -> bool {
    here.len() > silent.len() || (here.len() == silent.len() && here < silent)
}

#[test]
fn exactly_one_side_of_a_silence_goes_on() {
    for sides in 0..1 << 6 {
        let (here, there): (Vec<usize>, Vec<usize>) = (0..6).partition(|pe| sides >> pe & 1 == 1);
        assert_ne!(outnumber(&here, &there), outnumber(&there, &here));
        assert_eq!(outnumber(&here, &there), here.len() > 3 || (here.len() == 3 && here[0] == 0));
    }
}
