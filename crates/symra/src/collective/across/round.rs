//! A round across hosts: it finds whether all members have made the same call, and merges a few bytes from each host.
//!
//! Members meet on their host. Leaders then climb the tree, and at each level swap what their halves know, so that all
//! merge the same bytes in the same order. Last, each hands the result to its members.
//!
//! Who talks to whom does not depend on the call, so the streams stay in step when calls differ. A leader that fails goes
//! on to spread its error, so nobody waits for it.

use std::mem::swap;

use super::Across;
use super::medium::{Mail, Medium, Traffic};
use super::parcel::{HEAD, Parcel, Parcels, well_formed};
use super::tree::Level;
use crate::buffer::Raw;
use crate::collective::rounds::mismatch;
use crate::error::{Error, Result};

/// Makes the left half's body that of both halves.
pub(super) trait Merge: FnMut(&Level, &mut Parcel, &Parcel) -> Result<()> {}

impl<F: FnMut(&Level, &mut Parcel, &Parcel) -> Result<()>> Merge for F {}

impl<M: Medium> Across<'_, M> {
    /// `met` is the outcome of the collective within the host that has filled the leader's parcel. Afterwards every
    /// member's holds the result.
    pub(super) async fn round(&mut self, met: Result<()>, mut merge: impl Merge) -> Result<()> {
        let is_broken = met.as_ref().is_err_and(Error::is_of_a_wait);
        let mut outcome = if self.is_leader() { self.climb(met, !is_broken, &mut merge).await } else { met };
        if !is_broken && !self.is_alone() {
            outcome = self.hand_out(outcome).await;
        }
        outcome.map_err(|error| self.as_seen_here(error))
    }

    async fn climb(&mut self, mut outcome: Result<()>, mut listens: bool, merge: &mut dyn Merge) -> Result<()> {
        for level in self.levels {
            let swapped = self.swap(level, self.for_others(&outcome).as_ref(), listens).await;
            if !listens {
                continue;
            } else if swapped.is_err() {
                (outcome, listens) = (swapped, false);
                continue;
            }
            let Parcels { own, other, .. } = &mut *self.parcels;
            outcome = match (outcome, other.open()) {
                (Ok(()), Ok(call)) if call == self.call => {
                    (!level.is_left()).then(|| swap(own, other));
                    merge(level, own, other)
                }
                (Ok(()), Ok(call)) => {
                    Err(mismatch(self.pes[self.me], self.call, self.pes[self.roster.leader(level.source())], call))
                }
                // A failed wait ends the team, which all must learn.
                (Err(own), Err(other)) if other.is_of_a_wait() && !own.is_of_a_wait() => Err(other),
                (Err(error), _) | (_, Err(error)) => Err(error),
            };
        }
        outcome
    }

    async fn swap(&mut self, level: &Level, error: Option<&Error>, listens: bool) -> Result<()> {
        let (Parcels { own, other, .. }, source) = (&mut *self.parcels, self.roster.leader(level.source()));
        // SAFETY: the parcels outlive it, and neither moves while it is in use.
        let mut mail = unsafe { self.medium.mail(Traffic::Round) };
        let sealed = Raw::of(own.seal(self.call, error));
        level.targets().map(|host| mail.send(self.roster.leader(host), sealed)).fold(Ok(()), Result::and)?;
        if listens {
            mail.expect(source, Raw::of_mut(other.head()));
            mail.receive(source).await?;
            mail.expect(source, other.announced()?);
        }
        mail.wait().await
    }

    async fn hand_out(&mut self, outcome: Result<()>) -> Result<()> {
        let (is_leader, error) = (self.is_leader(), self.for_others(&outcome));
        let (own, most) = (&mut self.parcels.own, self.medium.payload_len());
        let sealed = if is_leader { own.seal(self.call, error.as_ref()) } else { &[] };
        self.medium.publish(if sealed.len() <= most { sealed } else { &sealed[..HEAD] }, false).await?;
        let (head, body) = self.medium.published(0).split_first_chunk().expect("the leader has sent a head");
        *own.head() = *head;
        let place = own.announced()?;
        if body.len() < place.len {
            self.medium.broadcast(0, place, place).await?;
        } else if !is_leader {
            place.copy_from(Raw::of(body));
        }
        if is_leader { outcome } else { own.open().map(drop) }
    }

    /// A deadline or an abort is this member's own. For the others, it has left.
    fn for_others(&self, outcome: &Result<()>) -> Option<Error> {
        let pe = self.pes[self.me];
        outcome.as_ref().err().map(|error| match error {
            Error::Overdue { .. } | Error::Aborted { .. } => {
                Error::Left { pe, waiting_for: format!("PE {pe} to join the {}", self.call) }
            }
            _ => error.clone(),
        })
    }

    /// Of two calls that differ, one at least is not this member's.
    fn as_seen_here(&self, error: Error) -> Error {
        let Error::Mismatch { pe, call, other_pe, other_call } = error else { return error };
        let own_call = self.call.to_string();
        let (other_pe, other_call) = if call == own_call { (other_pe, other_call) } else { (pe, call) };
        Error::Mismatch { pe: self.pes[self.me], call: own_call, other_pe, other_call }
    }

    /// A round that gives every member the bytes of all, host after host, which are `total` together.
    pub(super) async fn concatenate(&mut self, bytes: Raw<u8>, total: usize) -> Result<Raw<u8>> {
        self.parcels.own.set(bytes);
        let mut met = Ok(());
        if !self.is_alone() {
            met = self.medium.publish(self.parcels.own.body(), true).await;
        }
        if self.is_leader() && met.is_ok() {
            (1..self.near().len()).for_each(|near| self.parcels.own.append(self.medium.published(near)));
        }
        let append = |_: &Level, left: &mut Parcel, right: &Parcel| {
            left.append(right.body());
            Ok(())
        };
        self.round(met, append).await?;
        well_formed(self.parcels.own.len() == total).map(|()| Raw::of(self.parcels.own.body()))
    }

    pub(in crate::collective) async fn sync(&mut self) -> Result<()> {
        self.concatenate(Raw::of(&[]), 0).await.map(drop)
    }
}
