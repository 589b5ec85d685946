//! Order and completion of transfers.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};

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
}

impl Context {
    #[inline]
    pub(crate) fn lane(&self) -> &Lane {
        self.lane.as_ref().expect("only a job with links has linked PEs")
    }

    /// Makes this context's earlier puts and atomics to each PE arrive before its later ones to that PE.
    #[inline(always)]
    pub fn fence(&self) -> Result<()> {
        fence(Ordering::Release);
        self.lane.iter().for_each(|lane| lane.fence());
        Ok(())
    }

    /// Completes all of this context's transfers: puts have arrived, and the buffers of non-blocking
    /// calls are free or filled.
    #[inline(always)]
    pub fn quiet(&self) -> Result<()> {
        // Also orders the puts before this thread's later gets.
        fence(Ordering::SeqCst);
        self.quiet_links()
    }

    #[inline(always)]
    pub(crate) fn quiet_links(&self) -> Result<()> {
        self.lane.as_ref().map_or(Ok(()), |lane| self.job.quiet(lane))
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
