//! Order and completion of transfers.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};

use crate::check::Check;
use crate::job::Job;
use crate::transport::link::{Lane, Link};
use crate::{Counts, Element, Raw, Result, Signal, Slice};

/// A stream of transfers that is ordered and completed apart from all others.
///
/// Every [`Slice`] uses the world's default context unless [`Slice::on`] gives it another. A context
/// can be shared by threads. Towards mapped PEs it has no state. Towards each linked one it has a
/// connection of its own, so threads with different contexts never contend.
pub struct Context {
    pub(crate) job: Arc<Job>,
    /// `None` if no PE is linked.
    pub(crate) lane: Option<Arc<Lane>>,
    pub(crate) check: Option<Arc<Check>>,
    /// Tells contexts apart in check mode.
    pub(crate) number: u64,
    /// It has a lane or a check, so an operation may be pending after its call.
    pub(crate) defers: bool,
}

impl Drop for Context {
    /// No quiet can follow.
    fn drop(&mut self) {
        self.check.iter().for_each(|check| check.deliver_context(self));
    }
}

impl Context {
    pub(crate) fn new(job: &Arc<Job>, lane: Option<Arc<Lane>>) -> Self {
        let (check, number) = (job.check.clone(), job.check.as_ref().map_or(0, |check| check.number_context()));
        Self { job: job.clone(), lane, check, number, defers: job.defers }
    }

    /// One whose operations check mode does not hold.
    pub(crate) fn plain(job: Arc<Job>, lane: Option<Arc<Lane>>) -> Self {
        Self { job, defers: lane.is_some(), lane, check: None, number: 0 }
    }

    pub(crate) fn unchecked(&self) -> Self {
        Self::plain(self.job.clone(), self.lane.clone())
    }

    #[inline]
    pub(crate) fn lane(&self) -> &Lane {
        self.lane.as_ref().expect("only a job with links has linked PEs")
    }

    /// Makes this context's earlier puts and atomics to each PE arrive before its later ones to that PE.
    #[inline(always)]
    pub fn fence(&self) -> Result<()> {
        fence(Ordering::Release);
        if self.defers {
            self.fence_pending();
        }
        Ok(())
    }

    #[inline(never)]
    fn fence_pending(&self) {
        self.check.iter().for_each(|check| check.fence(self));
        self.lane.iter().for_each(|lane| lane.fence());
    }

    /// Completes all of this context's transfers: puts have arrived, and the buffers of non-blocking
    /// calls are free or filled.
    #[inline(always)]
    pub fn quiet(&self) -> Result<()> {
        self.quiet_where(|_| true)
    }

    /// A [`quiet`](Self::quiet) that need only complete the transfers with the PEs that pass a test.
    #[inline(always)]
    pub fn quiet_where(&self, is_meant: impl Fn(usize) -> bool) -> Result<()> {
        // Also orders the puts before this thread's later gets.
        fence(Ordering::SeqCst);
        if self.defers { self.quiet_pending(is_meant) } else { Ok(()) }
    }

    #[inline(never)]
    fn quiet_pending(&self, is_meant: impl Fn(usize) -> bool) -> Result<()> {
        let delivered = self.check.as_ref().map_or(Ok(()), |check| check.quiet(self, is_meant));
        delivered.and(self.lane.as_ref().map_or(Ok(()), |lane| self.job.quiet(lane)))
    }

    /// The NICs over which this context reaches a PE, such as `mlx5_0:1 (10.0.0.1)`, and what it has asked
    /// of them. There are none unless it has used a link over verbs to that PE.
    pub fn nics_to(&self, pe: usize) -> (Vec<String>, Counts) {
        let link = self.lane.iter().flat_map(|lane| lane.links()).find(|link| link.peer == pe);
        let Some(link) = link.filter(|link| link.is_direct) else { return Default::default() };
        let (nics, counts) = self.job.network().with(link, Link::nics);
        (nics, Counts { locks: link.locks(), ..counts })
    }

    /// Runs non-blocking transfers on borrowed buffers, and completes them all before it returns.
    ///
    /// ```
    /// # fn main() -> symra::Result<()> {
    /// # let world = symra::init()?;
    /// let array = world.alloc::<u8>(8)?;
    /// let (ones, mut back) = ([1; 4], [9; 4]);
    /// world.scope(|scope| {
    ///     scope.put(&array, 0, 0, &ones)?;
    ///     scope.get(&array, 0, 4, &mut back)
    /// })?;
    /// assert_eq!(back, [0; 4]);
    /// # Ok(()) }
    /// ```
    ///
    /// The buffers stay borrowed until then, and there is no handle to forget:
    ///
    /// ```compile_fail,E0506
    /// # let world = symra::init().unwrap();
    /// # let array = world.alloc::<u8>(8).unwrap();
    /// let mut ones = [1; 4];
    /// world.scope(|scope| {
    ///     scope.put(&array, 0, 0, &ones)?;
    ///     ones[0] = 2;
    ///     Ok(())
    /// });
    /// ```
    ///
    /// ```compile_fail,E0597
    /// # let world = symra::init().unwrap();
    /// # let array = world.alloc::<u8>(8).unwrap();
    /// world.scope(|scope| {
    ///     let mut short_lived = [0; 4];
    ///     scope.get(&array, 0, 0, &mut short_lived)
    /// });
    /// ```
    pub fn scope<'env, R>(&'env self, work: impl FnOnce(&Scope<'env>) -> Result<R>) -> Result<R> {
        let scope = Scope { context: self, invariant: PhantomData };
        let result = work(&scope)?;
        std::mem::forget(scope);
        self.quiet().map(|()| result)
    }
}

/// Non-blocking transfers whose buffers are borrowed for `'env`. See [`Context::scope`].
pub struct Scope<'env> {
    context: &'env Context,
    invariant: PhantomData<fn(&'env ()) -> &'env ()>,
}

impl<'env> Scope<'env> {
    /// Starts a [`Slice::put`].
    pub fn put<T: Element>(&self, to: &Slice<T>, pe: usize, offset: usize, from: &'env [T]) -> Result<()> {
        // SAFETY: borrowed until the scope has completed the transfer.
        to.on(self.context)?.put_nbi(pe, offset, unsafe { Raw::new(from.as_ptr(), from.len()) })
    }

    /// Starts a [`Slice::put_signal`].
    pub fn put_signal<T: Element>(
        &self,
        to: &Slice<T>,
        pe: usize,
        offset: usize,
        from: &'env [T],
        signal: Signal,
    ) -> Result<()> {
        // SAFETY: as in `put`.
        to.on(self.context)?.put_signal_nbi(pe, offset, unsafe { Raw::new(from.as_ptr(), from.len()) }, signal)
    }

    /// Starts a [`Slice::get`].
    pub fn get<T: Element>(&self, from: &Slice<T>, pe: usize, offset: usize, to: &'env mut [T]) -> Result<()> {
        // SAFETY: as in `put`.
        from.on(self.context)?.get_nbi(pe, offset, unsafe { Raw::new(to.as_mut_ptr(), to.len()) })
    }
}

impl Drop for Scope<'_> {
    /// Runs after an error or a panic, either of which says more than a failed quiet would.
    fn drop(&mut self) {
        let _ = self.context.quiet();
    }
}
