//! Writes and reads of many pieces in one frame.
//!
//! Their pages are never lent: a peer in the same kernel could still read them after an abort.

use super::{Borrowed, Link, Payload, Ticket};
use crate::transport::RegionKey;
use crate::transport::link::{Frame, Span};
use crate::transport::scattered::Scattered;
use crate::transport::verbs::Direction;

impl Link {
    /// Queues a transfer between `local` and these offsets and lengths of a region, which has as many bytes.
    /// Once the ticket is reached, and what stages `local` has settled, it is complete.
    ///
    /// # Safety
    /// The local bytes stay valid until then, or until the link fails.
    pub(crate) unsafe fn push_list(
        &mut self,
        direction: Direction,
        region: RegionKey,
        entries: &[[usize; 2]],
        local: Scattered,
    ) -> Ticket {
        let (count, len) = (entries.len(), local.left());
        let frame = match direction {
            Direction::Write => Frame::Scatter { to: region, count },
            Direction::Read => Frame::Gather { from: region, count },
        };
        // SAFETY: there is no payload yet.
        unsafe { self.push(frame, Payload::None) };
        let before = self.copied.len();
        self.copied.extend(entries.as_flattened().iter().flat_map(|&word| (word as u64).to_le_bytes()));
        self.queued.sent += (self.copied.len() - before) as u64;
        if direction == Direction::Read {
            self.scattered_into.push_back((self.queued.answered, local));
            self.awaited.push_back(Span { start: 0, len });
            self.queued.answered += 1;
            return self.queued;
        }
        let (after, bytes) = (self.copied.len(), Span { start: 0, len });
        self.borrowed.push_back(Borrowed { after, bytes, is_lent: false, is_scattered: true });
        self.scattered_from.push_back(local);
        self.queued.sent += len as u64;
        self.confirm(true)
    }
}
