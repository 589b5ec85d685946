//! Reaches the GPU memory of PEs that are not mapped, through an endpoint of which it is all regions.
//!
//! Such memory is named by the address that it would have here if it were mapped.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::{Duration, Instant};

use super::Place;
use crate::error::{Error, Result};
use crate::job::{Alarm, Fate, Job};
use crate::process::lock;
use crate::transport::link::Span;
use crate::transport::mapped::Atomic;
use crate::transport::verbs::Direction;
use crate::wait::{CHECK_EVERY, SlowWait, Stall};
use crate::{Access, Endpoint, Import, Piece, Region, Transfer};

pub(super) struct Links {
    endpoint: Endpoint,
    /// It decides how long a wait may last.
    job: Weak<Job>,
    /// That of this PE's memory.
    pub(super) place: Place,
    /// Both by their first address.
    own: Mutex<BTreeMap<usize, Region>>,
    far: Mutex<BTreeMap<usize, Arc<Far>>>,
    /// How many PEs were excluded for their silence.
    silent: AtomicUsize,
}

struct Far {
    pe: usize,
    bytes: Span,
    descriptor: Vec<u8>,
    /// Made on first use.
    import: OnceLock<Result<Import>>,
}

/// Something that was started. Calling it waits for its end, and gives an atomic's old word.
pub(super) type Started = Box<dyn FnOnce() -> Result<u64>>;

impl Links {
    pub(super) fn new(endpoint: Endpoint, place: Place, job: Weak<Job>) -> Self {
        Self { endpoint, job, place, own: Mutex::default(), far: Mutex::default(), silent: 0.into() }
    }

    /// Returns its descriptor.
    ///
    /// # Safety
    /// The memory stays until it is [forgotten](Self::forget).
    pub(super) unsafe fn export(&self, bytes: Span) -> Result<Vec<u8>> {
        // SAFETY: the caller's promise.
        let region = unsafe { self.endpoint.register_in(self.place.clone(), bytes, Access::ReadWrite.into()) }?;
        Ok((region.export(), lock(&self.own).insert(bytes.start, region)).0)
    }

    pub(super) fn add(&self, pe: usize, bytes: Span, descriptor: Vec<u8>) {
        lock(&self.far).insert(bytes.start, Arc::new(Far { pe, bytes, descriptor, import: OnceLock::new() }));
    }

    /// Lets go of all memory, of this PE and of others, that starts at an address which passes a test.
    pub(super) fn forget(&self, is_meant: impl Fn(usize) -> bool) {
        lock(&self.far).retain(|&start, _| !is_meant(start));
        let starts = Vec::from_iter(lock(&self.own).keys().copied().filter(|&start| is_meant(start)));
        starts.iter().map(|start| lock(&self.own).remove(start)).for_each(drop);
    }

    fn find(&self, address: usize) -> Result<(Arc<Far>, usize)> {
        let last = lock(&self.far).range(..=address).next_back().map(|(start, far)| (far.clone(), address - start));
        let why = "no linked PE has them, or they were withdrawn when a host fell silent".into();
        last.filter(|(far, offset)| *offset < far.bytes.len).ok_or(Error::NotSymmetric { address, bytes: 1, why })
    }

    fn with_import<R>(&self, far: &Far, work: impl FnOnce(&Import) -> Result<R>) -> Result<R> {
        let import = far.import.get_or_init(|| self.endpoint.import(&far.descriptor)).as_ref().map_err(Error::clone);
        import.and_then(work).map_err(blame(far.pe))
    }

    /// Adds what it starts to `started`, also if it then fails.
    ///
    /// # Safety
    /// The local bytes are in that place, and stay valid until all that has ended.
    pub(super) unsafe fn start(
        &self,
        direction: Direction,
        mut remote: usize,
        (mut local, place): (Span, &Place),
        started: &mut Vec<Started>,
    ) -> Result<()> {
        while local.len > 0 {
            let (far, offset) = self.find(remote)?;
            let part = local.take(far.bytes.len - offset);
            // SAFETY: the caller's promise.
            let transfer =
                self.with_import(&far, |import| unsafe { self.start_part(direction, (import, offset), part, place) })?;
            started.push(aloud(self.job.clone(), far.pe, move |timeout, aborts| {
                // Its buffer is free only once it has an outcome.
                let outcome =
                    if aborts { (transfer.abort(), transfer.wait(Duration::MAX)).1 } else { transfer.wait(timeout) };
                (outcome != Err(Error::TimedOut)).then(|| outcome.map(|()| 0))
            }));
            remote += part.len;
        }
        Ok(())
    }

    unsafe fn start_part(
        &self,
        direction: Direction,
        (import, offset): (&Import, usize),
        part: Span,
        place: &Place,
    ) -> Result<Transfer> {
        let last = lock(&self.own)
            .range(..=part.start)
            .next_back()
            .map(|(start, region)| (region.clone(), part.start - start));
        // A NIC may have a region, and needs no staging then.
        match last.filter(|(region, local)| local + part.len <= region.info().len) {
            Some((region, local)) => {
                let (pieces, mut batch) = ([Piece { local, remote: offset, len: part.len }], self.endpoint.batch());
                if direction == Direction::Write {
                    batch.write(&region, import, &pieces)
                } else {
                    batch.read(&region, import, &pieces)
                }
                .start()
            }
            // SAFETY: the promise of `start`.
            None => unsafe { import.start(direction, offset, part, place.clone()) },
        }
    }

    pub(super) fn start_atomic(&self, word: Span, atomic: Atomic) -> Result<Started> {
        let (far, offset) = self.find(word.start)?;
        let wait = self.with_import(&far, |import| import.start_atomic(offset, word.len, atomic))?;
        Ok(aloud(self.job.clone(), far.pe, move |timeout, _| wait(timeout)))
    }
}

impl Alarm for Links {
    fn gone(&self, _: usize, _: bool) {}

    fn abort(&self) {}

    /// A silent PE still has the descriptors, and an endpoint cannot tell it from the others.
    fn exclude(&self, pes: &[(usize, Fate)]) {
        let silent = pes.iter().filter(|pe| pe.1 == Fate::Silent).count();
        if self.silent.swap(silent, Ordering::Relaxed) < silent {
            self.forget(|_| true);
        }
    }
}

/// Waits until `wait` does not time out. It is told to abort once the job gives up, and need not succeed then.
fn aloud(job: Weak<Job>, pe: usize, wait: impl Fn(Duration, bool) -> Option<Result<u64>> + 'static) -> Started {
    // From now, so that those in a row do not each get all the time.
    let start = Instant::now();
    Box::new(move || {
        let (job, mut patience) = (job.upgrade(), CHECK_EVERY.saturating_sub(start.elapsed()));
        let mut slow = job.as_deref().map(SlowWait::unattended);
        loop {
            if let Some(outcome) = wait(std::mem::replace(&mut patience, CHECK_EVERY), false) {
                return outcome.map_err(blame(pe));
            }
            let stall = Stall { waiting_for: format!("GPU memory of PE {pe}"), left: None };
            let goes_on = slow.as_mut().map(|slow| slow.go_on(start.elapsed(), None, stall)).transpose();
            goes_on.inspect_err(|_| _ = wait(Duration::ZERO, true))?;
        }
    })
}

fn blame(pe: usize) -> impl Fn(Error) -> Error {
    move |cause| Error::Link { pe, cause: cause.to_string() }
}

/// Waits for all, and gives the first error.
pub(super) fn finish(started: &mut Vec<Started>) -> Result<()> {
    started.drain(..).map(|wait| wait().map(drop)).fold(Ok(()), Result::and)
}
