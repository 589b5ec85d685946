//! How the survivors of a death agree on who is left.
//!
//! Each tries to form the team of the PEs that it believes to be left, which succeeds only if all of those believe the
//! same. Every further loss ends the attempt and begins another. Losses are never taken back and all PEs hear of each, so
//! their beliefs meet. There is no leader whose death could matter.

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use crate::collective::{Call, Kind};
use crate::error::{Error, Result};
use crate::process::lock;
use crate::{Team, World};

/// The team of all PEs, then that of the survivors of each recovery.
pub(crate) struct Lineage {
    pub(crate) team: Arc<Team>,
    next: OnceLock<Box<Lineage>>,
}

impl Lineage {
    pub(crate) fn new(team: Team) -> Self {
        Self { team: team.into(), next: OnceLock::new() }
    }

    #[inline]
    fn last(&self) -> &Self {
        self.next.get().map_or(self, |next| next.last())
    }

    /// The one that allocates.
    #[inline]
    pub(crate) fn latest(&self) -> &Team {
        &self.last().team
    }
}

/// What this PE's recoveries have come to.
pub(crate) struct Agreed {
    /// The last list of PEs that all in it have believed.
    pes: Vec<usize>,
    failure: Option<Error>,
}

impl Agreed {
    pub(crate) fn new(n_pes: usize) -> Self {
        Self { pes: (0..n_pes).collect(), failure: None }
    }
}

impl World {
    /// Goes on without the PEs that have died or left, and returns the team of all others. They all call it, once their
    /// other threads and their kernels have returned from symra.
    ///
    /// Arrays and contexts stay as they are, and transfers still take the world's numbers. The new team takes over
    /// allocating, freeing and finalizing. Every older team fails, the world's own too. If a PE dies as this ends, the
    /// team may still list it: then its first collective fails, and the survivors call this again.
    ///
    /// Where nothing has failed it returns the last team at once. It fails with [`Error::CutOff`] on the smaller side of a
    /// broken network, and with the error of that team or of a link if no loss explains it. This PE cannot go on then.
    ///
    /// ```
    /// # fn main() -> symra::Result<()> {
    /// # let world = symra::init()?;
    /// let mut team: &symra::Team = &world;
    /// while let Err(error) = team.barrier() {
    ///     team = if error.is_of_a_loss() { world.recover()? } else { return Err(error) };
    /// }
    /// # Ok(()) }
    /// ```
    pub fn recover(&self) -> Result<&Team> {
        let (job, agreed) = (self.job(), &mut *lock(&self.agreed));
        agreed.failure.clone().map_or(Ok(()), Err)?;
        if job.new_loss().is_none() {
            let failure = self.teams.latest().group.rounds.failure().or_else(|| job.failed_link());
            let Some(error) = failure else { return Ok(self.teams.latest()) };
            if error.is_of_a_loss() { job.await_loss(error) } else { Err(error) }?;
        }
        if let Err(mistake @ Error::Pending(_)) = job.deliver_all() {
            return Err(mistake);
        }
        let _span = crate::trace::span("recovery");
        job.is_recovering.store(true, Ordering::Relaxed);
        let outcome = loop {
            match self.try_to_agree(agreed) {
                Err(error) if error.is_of_a_loss() => match job.await_loss(error) {
                    Ok(()) => {}
                    Err(error) => break Err(error),
                },
                outcome => break outcome,
            }
        };
        job.is_recovering.store(false, Ordering::Relaxed);
        let team = outcome.inspect_err(|error| job.give_up(agreed.failure.insert(error.clone())))?;
        job.peers.rearm();
        Ok(&self.teams.last().next.get_or_init(|| Lineage::new(team).into()).team)
    }

    /// The team of the last recovery, or else that of all PEs, for a caller that cannot borrow the world.
    #[doc(hidden)]
    pub fn survivors(&self) -> Arc<Team> {
        self.teams.last().team.clone()
    }

    /// The PEs that are known to have died, or that a recovery has excluded. For a program that polls, and so gets no error.
    pub fn lost_pes(&self) -> Vec<usize> {
        self.job().peers.losses.all().into_iter().map(|(pe, _)| pe).collect()
    }

    fn try_to_agree(&self, agreed: &mut Agreed) -> Result<Team> {
        let job = self.job();
        let pes = job.begin_era(&agreed.pes)?;
        job.quiet_all()?;
        self.formed.start_over(job, &pes);
        let group = self.formed.form(job, &pes, 0)?;
        agreed.pes = pes;

        // What is left in the links that the others have given up must not arrive later.
        job.links.iter().for_each(|links| links.network.drop_broken_connections());
        let report = lock(&job.locks).report();
        let reports = group.begin(Call::new(Kind::Recover, 0))?.share(Ok(report))?;
        let blocks = self.heap.blocks();
        lock(&job.locks).renew(agreed.pes[0], reports, blocks);
        Ok(Team { group })
    }
}
