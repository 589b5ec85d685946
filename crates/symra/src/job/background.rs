//! Operations of a background context, which wait in their link's backlog.

use super::{Job, Return};
use crate::error::Result;
use crate::transport::link::{Frame, Payload, Shared};

impl Job {
    /// # Safety
    /// As for [`transfer`](Self::transfer).
    #[inline(never)]
    pub(super) unsafe fn transfer_in_background(
        &self,
        shared: &Shared,
        frame: Frame,
        payload: Payload,
        when: Return,
    ) -> Result<()> {
        let mut ticket = None;
        self.await_link(shared, |link| {
            if link.failure().is_none() {
                // SAFETY: the caller's promise.
                ticket = unsafe { link.hold(frame, payload, when != Return::AtOnce, self.symmetric()) };
            }
            ticket.is_some()
        })?;
        self.await_if_due(shared, ticket.unwrap_or_default(), when)
    }
}
