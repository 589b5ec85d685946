//! A batch that has been started.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use super::Endpoint;
use super::engine::Task;
use super::moves::Order;
use crate::error::{Error, Result};
use crate::process::{Origin, lock};

/// A [`Batch`](super::Batch) on its way, which goes on whether or not anybody waits. It is also a future, for any executor.
///
/// Once it has an outcome, good or bad, no more of its bytes move. Dropping it before that cancels it; then
/// [`Region::wait_until_idle`](super::Region::wait_until_idle) tells when the local memory is free.
#[must_use = "dropping a transfer cancels it"]
pub struct Transfer {
    /// Or the outcome of one that ended as it was started.
    task: Result<Arc<Task>, Result<()>>,
    endpoint: Endpoint,
}

impl Transfer {
    pub(super) fn new(endpoint: &Endpoint, task: Result<Arc<Task>, Result<()>>) -> Self {
        Self { task, endpoint: endpoint.clone() }
    }

    fn outcome(&self) -> Option<Result<()>> {
        self.task.as_ref().map_or_else(Some, |task| task.outcome.get()).cloned()
    }

    fn running(&self) -> Option<&Arc<Task>> {
        self.task.as_ref().ok().filter(|task| task.outcome.get().is_none())
    }

    /// Its outcome, if it has one by now.
    pub fn try_wait(&self) -> Option<Result<()>> {
        Some(self.wait(Duration::ZERO)).filter(|outcome| *outcome != Err(Error::TimedOut))
    }

    /// Its outcome, or [`Error::TimedOut`] if it still goes on after `timeout`. `Duration::MAX` waits for as long as it takes.
    pub fn wait(&self, timeout: Duration) -> Result<()> {
        self.running()
            .map(|task| self.endpoint.0.engine.wait_for_all(std::slice::from_ref(task), timeout))
            .transpose()?;
        self.outcome().expect("the wait ended on it")
    }

    /// Starts no more of it. It ends with [`Error::Cancelled`] once the exporter has what is on its way.
    pub fn cancel(&self) {
        self.wish(Order::Stop);
    }

    /// Cancels it without waiting for an exporter that does not answer. If bytes are on their way, that ends the
    /// link, and with it the other transfers that are on it.
    pub fn abort(&self) {
        self.wish(Order::Abort);
    }

    fn wish(&self, order: Order) {
        let is_here = |_: &&Arc<Task>| Origin::is_here(self.endpoint.0.1);
        self.running().filter(is_here).inspect(|task| self.endpoint.0.engine.wish(task, order));
    }
}

impl Future for Transfer {
    type Output = Result<()>;

    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<Result<()>> {
        if let Some(task) = self.running() {
            // Before the second look, since the outcome is set before the waker is taken.
            *lock(&task.waker) = Some(context.waker().clone());
            self.endpoint.0.engine.wake();
        }
        self.outcome().map_or(Poll::Pending, Poll::Ready)
    }
}

impl Drop for Transfer {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl std::fmt::Debug for Transfer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Transfer").field("outcome", &self.outcome()).finish()
    }
}
