//! What becomes of each operation of a context in check mode: it is held, or done at once, ahead of those that are.

use std::sync::Arc;

use super::held::{Held, Lent, Work};
use super::{Check, MOST_COPIED, State};
use crate::job::Return;
use crate::transport::link::Remote;
use crate::transport::mapped::Atomic;
use crate::{Context, Raw, Result};

/// No number is longer, so a put that is cut at a multiple of this tears none.
const WORD: usize = 16;

impl Check {
    /// # Safety
    /// The source stays valid until the return, or with [`Return::AtOnce`] until the context is quiet.
    pub(crate) unsafe fn put(
        self: &Arc<Self>,
        (context, pe): (&Context, usize),
        to: Remote,
        from: Raw<u8>,
        signal: Option<(Remote, Atomic)>,
        when: Return,
    ) -> Result<()> {
        let (state, is_lent) = (&mut *self.state(), when == Return::AtOnce);
        let cut_before = |at: usize| at.saturating_sub((to.offset + at) % WORD);
        // What is too much to copy goes at once.
        let start = if is_lent { 0 } else { cut_before(from.len.saturating_sub(MOST_COPIED)) };
        // The end of a put may arrive before its beginning. A signal follows both, so they stay together.
        let middle = if signal.is_some() { start } else { cut_before(start.midpoint(from.len)) };
        let mut works = Vec::new();
        for (part, signal) in [(start..middle, None), (middle..from.len, signal)] {
            if !part.is_empty() || signal.is_some() {
                let (to, from) = (Remote { offset: to.offset + part.start, ..to }, from.range(part));
                // SAFETY: the caller's promise.
                let from = unsafe { if is_lent { Lent::new(from) } else { Lent::copy_of(from) } };
                works.push(Work::Put { to, from, signal });
            }
        }
        // Only now, since a put to this PE may overwrite its own source.
        if start > 0 {
            self.deliver_fenced(state, context, pe);
            let (plain, to) = (context.unchecked(), context.job.reach(pe, to));
            // SAFETY: the caller's promise.
            unsafe { plain.put(pe, to, from.range(0..start), Return::WhenDone) }.and(plain.fence())?;
        }
        works.into_iter().for_each(|work| self.hold(state, Held::new(context, pe, work)));
        Ok(())
    }

    /// # Safety
    /// As for [`put`](Self::put), of the destination.
    pub(crate) unsafe fn get(
        self: &Arc<Self>,
        (context, pe): (&Context, usize),
        from: Remote,
        to: Raw<u8>,
        when: Return,
    ) -> Result<()> {
        let mut state = self.state();
        // Gets may overwrite each other, as a benchmark's do.
        let overlapped = state.held.iter_mut().filter_map(|held| held.destination_within(to)).map(Lent::allow_change);
        let overlaps = overlapped.count() > 0;
        if when != Return::AtOnce {
            drop(state);
            // SAFETY: the caller's promise.
            return unsafe { context.unchecked().get(pe, context.job.reach(pe, from), to, Return::WhenDone) };
        }
        // SAFETY: the caller's promise.
        let mut to = unsafe { Lent::new(to) };
        if overlaps {
            to.allow_change();
        }
        self.hold(&mut state, Held::new(context, pe, Work::Get { from, to }));
        Ok(())
    }

    pub(crate) fn atomic(
        self: &Arc<Self>,
        (context, pe): (&Context, usize),
        word: Remote,
        size: usize,
        operation: Atomic,
        wanted: bool,
    ) -> Result<u64> {
        if !wanted {
            self.hold(&mut self.state(), Held::new(context, pe, Work::Atomic { word, size, operation }));
            return Ok(0);
        }
        self.deliver_fenced(&mut self.state(), context, pe);
        context.unchecked().atomic(pe, context.job.reach(pe, word), size, operation, true)
    }

    pub(crate) fn fence(&self, context: &Context) {
        let state = &mut *self.state();
        for held in state.held.iter_mut().filter(|held| held.context == context.number && !held.is_get()) {
            held.fenced_at.get_or_insert(state.started);
        }
        // A fence orders the program's own stores too, and those cannot be held.
        let stored_to = state.stored_to.clone();
        self.deliver(state, |held| stored_to.iter().any(|&pe| held.is_fenced_on(context.number, pe)));
    }

    /// Delivers what a context holds for the PEs that are meant.
    pub(crate) fn quiet(&self, context: &Context, is_meant: impl Fn(usize) -> bool) -> Result<()> {
        // Asked without the lock, since it is the program's.
        let meant = Vec::from_iter((0..context.job.n_pes).map(is_meant));
        self.complete(Some(context.number), |pe| meant[pe])
    }

    /// Delivers all that a context holds. A failure is left to the next quiet, so that a lock is released anyway.
    pub(crate) fn deliver_context(&self, context: &Context) {
        self.deliver(&mut self.state(), |held| held.context == context.number);
    }

    /// Delivers what must come before an operation that is not held.
    fn deliver_fenced(&self, state: &mut State, context: &Context, pe: usize) {
        self.deliver(state, |held| held.is_fenced_on(context.number, pe));
    }
}
