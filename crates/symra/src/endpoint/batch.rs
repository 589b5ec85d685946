//! Puts a batch together and checks it.

use std::ffi::c_void;
use std::sync::Arc;

use super::engine::Work;
use super::moves::Move;
use super::pieces::Pieces;
use super::region::Local;
use super::{Endpoint, Import, Piece, Region, Transfer};
use crate::error::{Result, require};
use crate::gpu::Gate;
use crate::transport::verbs::Direction;

/// Lists of pieces, between any local regions and any imports of one endpoint, that complete as one.
///
/// Its pieces keep no order with each other, nor with those of a batch that has not completed. Neighbours in a list
/// that lie together on both sides are merged.
#[must_use = "nothing moves until it is started"]
pub struct Batch<'a> {
    endpoint: &'a Endpoint,
    lists: Vec<(Direction, &'a Arc<Local>, &'a Import, &'a [Piece])>,
    notifications: Vec<(&'a Import, u64)>,
    event: Option<usize>,
    is_background: bool,
    has_foreign_region: bool,
}

impl Endpoint {
    /// An empty batch.
    pub fn batch(&self) -> Batch<'_> {
        let (lists, notifications, event) = Default::default();
        Batch { endpoint: self, lists, notifications, event, is_background: false, has_foreign_region: false }
    }
}

impl<'a> Batch<'a> {
    /// Adds pieces that go from a region to an import.
    pub fn write(&mut self, from: &'a Region, to: &'a Import, pieces: &'a [Piece]) -> &mut Self {
        self.has_foreign_region |= !from.endpoint().is(self.endpoint);
        self.add(Direction::Write, from.local(), to, pieces)
    }

    /// Adds pieces that come to a region from an import.
    pub fn read(&mut self, to: &'a Region, from: &'a Import, pieces: &'a [Piece]) -> &mut Self {
        self.has_foreign_region |= !to.endpoint().is(self.endpoint);
        self.add(Direction::Read, to.local(), from, pieces)
    }

    pub(super) fn add(
        &mut self,
        direction: Direction,
        local: &'a Arc<Local>,
        import: &'a Import,
        pieces: &'a [Piece],
    ) -> &mut Self {
        self.lists.push((direction, local, import, pieces));
        self
    }

    /// Once all the data is there, gives the owner of an import a [`Notification`](super::Notification). It gets
    /// exactly one if the batch succeeds, and at most one otherwise.
    pub fn notify(&mut self, import: &'a Import, tag: u64) -> &mut Self {
        self.notifications.push((import, tag));
        self
    }

    /// Has the batch give way to the endpoint's others, which are urgent.
    ///
    /// Over a link it goes in pieces, which are held back while urgent ones are in flight but never starve, and which
    /// keep within [`Settings::background_rate`](crate::Settings::background_rate). Copies within a host
    /// are not paced.
    pub fn background(&mut self) -> &mut Self {
        self.is_background = true;
        self
    }

    /// Holds the batch back until the work is done that a CUDA event has recorded when the batch is started.
    ///
    /// # Safety
    /// It is a `cudaEvent_t` or `CUevent` that lives until then.
    pub unsafe fn after_cuda_event(&mut self, event: *mut c_void) -> &mut Self {
        self.event = Some(event as usize);
        self
    }

    /// Starts the batch, which can be started again. After an error, no byte has moved.
    ///
    /// It waits only if a link to an exporter must be opened: again, or for the first background batch.
    pub fn start(&self) -> Result<Transfer> {
        let mut imports = self.lists.iter().map(|list| list.2).chain(self.notifications.iter().map(|it| it.0));
        let is_own = !self.has_foreign_region && imports.all(|import| import.endpoint().is(self.endpoint));
        require!(is_own, "a region or import of the batch belongs to another endpoint");
        let prepare = |&(direction, local, import, list): &(Direction, &Arc<Local>, &Import, &'a [Piece])| {
            require!(direction == Direction::Read || import.terms().writable, "the import is read-only");
            require!(direction == Direction::Write || local.memory.writable, "the local region is read-only");
            let pieces = Pieces::checked(list, local.memory.len(), import.len())?;
            Move::new(direction, local.clone(), import.attachment()?, pieces, self.is_background)
        };
        let moves = self.lists.iter().map(prepare).collect::<Result<_>>()?;
        let notifications = self.notifications.iter().map(|&(import, tag)| Ok((import.attachment()?, tag)));
        let notifications = notifications.collect::<Result<_>>()?;
        // SAFETY: promised to `after_cuda_event`.
        let gate =
            self.event.map(|event| unsafe { Gate::new(event, self.endpoint.usual_gpu()) }).transpose()?.flatten();
        let locals = || self.lists.iter().map(|list| list.1.clone()).collect();
        Ok(Transfer::new(self.endpoint, self.endpoint.0.engine.begin(Work::new(gate, moves, notifications), locals)))
    }
}
