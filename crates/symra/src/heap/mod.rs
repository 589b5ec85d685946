//! Collective allocation, for host and GPU memory alike.
//!
//! Every PE runs the same deterministic allocator on the same calls, so a block has the same offset on
//! all. A heap is a row of regions: when nothing fits, each PE exports one more and imports everybody's.
//! Whatever fails on one PE is undone on all.

mod host;
mod recount;
mod tally;

use std::collections::BTreeMap;
use std::ops::Range;
use std::os::fd::OwnedFd;
use std::sync::{Arc, Mutex, MutexGuard};

pub(crate) use host::Host;
use tally::tally;

use crate::collective::{Call, Collective, Group, Kind};
use crate::endpoint::SharedFile;
use crate::error::{Error, Result, require};
use crate::job::Job;
use crate::memory::Ranges;
use crate::process::lock;

/// A freed block of this size gives its memory back. Smaller ones are kept for reuse.
const DISCARD_FROM: usize = 256 << 20;

/// Large blocks are this much longer than asked for. On huge pages, arrays whose sizes are powers of two
/// would otherwise compete for the same sets of the second cache.
const STAGGER: usize = 36 << 10;
const STAGGER_FROM: usize = 256 << 10;

/// The memory under a heap. Ranges are offsets in the heap.
pub(crate) trait Backing: Send {
    const ALLOC: Kind;
    const FREE: Kind;

    /// The same on every PE.
    fn limits(&self) -> Limits;
    /// The least by which a heap of `len` bytes grows.
    fn growth(len: usize) -> usize;
    /// Makes and maps this PE's memory for a new region.
    fn create(&mut self, region: Range<usize>) -> Result<Arc<OwnedFd>>;
    fn map_peer(&mut self, pe: usize, region: Range<usize>, memory: OwnedFd) -> Result<()>;
    /// Makes the new region known to the members that have not mapped it, where the job's links do not do that.
    fn link(&mut self, _: &mut Collective, _region: Range<usize>) -> Result<()> {
        Ok(())
    }
    /// Keeps the last region, or undoes whatever was done for it.
    fn settle(&mut self, region: Range<usize>, keep: bool);
    /// Makes sure that a block has memory behind it, and zeroes it if asked to.
    fn prepare(&mut self, block: Range<usize>, zero: bool) -> Result<()>;
    /// May give the memory behind an unused block back.
    fn discard(&mut self, block: Range<usize>);
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The longest that the heap can be: a multiple of `granule`.
    pub(crate) len: usize,
    pub(crate) granule: usize,
    pub(crate) min_align: usize,
    pub(crate) max_align: usize,
    /// Completes "PE 1 has 3 GiB left ...".
    pub(crate) name: &'static str,
}

pub(crate) struct Heap<B> {
    /// Held for the whole of a collective call.
    books: Mutex<Books<B>>,
    /// Blocks dropped here that the other PEs have not heard of. Held only for moments.
    dropped: Mutex<Vec<usize>>,
    pub(crate) job: Arc<Job>,
}

struct Books<B> {
    backing: B,
    len: usize,
    free: Ranges,
    live: BTreeMap<usize, Block>,
    regions: Vec<SharedFile>,
    /// That of the team whose members have the same books.
    era: usize,
}

struct Block {
    len: usize,
    /// How many PEs are known to have dropped it.
    dropped_by: usize,
    is_dropped_here: bool,
}

impl<B: Backing> Heap<B> {
    pub(crate) fn new(job: Arc<Job>, backing: B) -> Self {
        let ((free, live, regions), era) = (Default::default(), job.peers.losses.era());
        let books = Books { backing, len: 0, free, live, regions, era };
        Self { books: books.into(), dropped: Mutex::default(), job }
    }

    /// Returns the block's offset, once it is ready on every PE.
    pub(crate) fn alloc(&self, world: &Group, bytes: usize, align: usize, zero: bool) -> Result<usize> {
        require!(align.is_power_of_two(), "the alignment {align} is not a power of two");
        let mut collective = world.begin(Call::new(B::ALLOC, bytes).with(align.ilog2() as usize))?;
        let books = &mut *self.books_of(&mut collective)?;
        let Limits { len: limit, min_align, max_align, .. } = books.backing.limits();
        let stagger = if bytes >= STAGGER_FROM { STAGGER.min(limit.saturating_sub(bytes)) } else { 0 };
        let len = bytes.saturating_add(stagger).max(1).checked_next_multiple_of(min_align).unwrap_or(usize::MAX);
        let align = align.max(if len < 16 << 10 { min_align } else { 4096 });

        let last = books.free.last();
        // One round suffices if the block fits and no PE has dropped anything.
        let block =
            (align <= max_align && lock(&self.dropped).is_empty()).then(|| books.free.take(len, align)).flatten();
        let ready = block.clone().is_some_and(|block| books.backing.prepare(block, zero).is_ok());
        let ready = self.job.quiet_all().and_then(|()| collective.all(ready));
        match block {
            Some(block) if ready == Ok(true) => return Ok(books.record(block)),
            // It stays as it was prepared: after a failed wait, another PE may have got it.
            Some(block) if ready.as_ref().is_err_and(Error::is_of_a_wait) => books.free.give_back(block),
            Some(block) => books.release(block),
            None => {}
        }
        // The others may not have tried, or may be in another call, and must still get the same offsets.
        books.free.restore_last(last);
        ready?;
        require!(align <= max_align, "the alignment {align} is above the heap's largest, {max_align}");

        self.reclaim(&mut collective, books)?;
        let as_asked = |mut error| {
            if let Error::OutOfMemory { requested, .. } = &mut error {
                *requested = bytes as u64;
            }
            error
        };
        let block = books.take(&mut collective, len, align).map_err(as_asked)?;
        if let Err(error) = collective.agree(books.backing.prepare(block.clone(), zero)) {
            (!error.is_of_a_wait()).then(|| books.backing.discard(block.clone()));
            books.free.give_back(block);
            return Err(as_asked(error));
        }
        Ok(books.record(block))
    }

    /// Frees a block once every PE has asked to.
    pub(crate) fn free(&self, world: &Group, offset: usize) -> Result<()> {
        // Held to the end, so that another thread's allocation comes after this on every PE.
        let mut collective = world.begin(Call::new(B::FREE, offset))?;
        self.job.quiet_all()?;
        collective.sync()?;
        self.books_of(&mut collective)?.forget(offset);
        Ok(())
    }

    #[inline]
    fn books_of(&self, collective: &mut Collective) -> Result<MutexGuard<'_, Books<B>>> {
        let mut books = lock(&self.books);
        if books.era != collective.group.rounds.era {
            self.recount(collective, &mut books)?;
        }
        Ok(books)
    }

    /// The end of each live block, by its start.
    pub(crate) fn blocks(&self) -> BTreeMap<usize, usize> {
        lock(&self.books).live.iter().map(|(&start, block)| (start, start + block.len)).collect()
    }

    /// The blocks that were dropped here since the last call.
    fn take_dropped(&self, books: &mut Books<B>) -> Vec<usize> {
        let dropped = std::mem::take(&mut *lock(&self.dropped));
        dropped.iter().for_each(|start| _ = books.live.get_mut(start).map(|block| block.is_dropped_here = true));
        dropped
    }

    /// The length of the live block that starts at an offset.
    pub(crate) fn block_len(&self, offset: usize) -> Option<usize> {
        lock(&self.books).live.get(&offset).map(|block| block.len)
    }

    /// Tells each other what was dropped, and frees what every PE has dropped.
    fn reclaim(&self, collective: &mut Collective, books: &mut Books<B>) -> Result<()> {
        let dropped = self.take_dropped(books);
        // No transfer from here may still use what was dropped.
        self.job.deliver_all().and(self.job.quiet_all())?;
        for (offset, pes) in tally(collective, dropped)? {
            let Some(block) = books.live.get_mut(&offset) else { continue };
            block.dropped_by += pes;
            if block.dropped_by == collective.group.pes.len() {
                books.forget(offset);
            }
        }
        Ok(())
    }
}

/// A block that an array owns. Dropping it marks it as dropped here, without waiting for anybody.
pub(crate) struct OwnedBlock<B> {
    heap: Arc<Heap<B>>,
    /// `None` once it has been freed.
    offset: Option<usize>,
}

impl<B: Backing> OwnedBlock<B> {
    pub(crate) fn new(heap: Arc<Heap<B>>, offset: usize) -> Self {
        Self { heap, offset: Some(offset) }
    }

    /// Frees it together with every other PE. If that fails, it is dropped.
    pub(crate) fn free(mut self, heap: &Arc<Heap<B>>, world: &Group) -> Result<()> {
        require!(Arc::ptr_eq(&self.heap, heap), "the array belongs to another heap");
        self.offset.map_or(Ok(()), |offset| heap.free(world, offset)).map(|()| self.offset = None)
    }
}

impl<B> Drop for OwnedBlock<B> {
    fn drop(&mut self) {
        lock(&self.heap.dropped).extend(self.offset);
    }
}

impl<B: Backing> Books<B> {
    fn record(&mut self, block: Range<usize>) -> usize {
        self.live.insert(block.start, Block { len: block.len(), dropped_by: 0, is_dropped_here: false });
        block.start
    }

    fn forget(&mut self, offset: usize) {
        if let Some(block) = self.live.remove(&offset) {
            self.release(offset..offset + block.len);
        }
    }

    fn release(&mut self, block: Range<usize>) {
        if block.len() >= DISCARD_FROM {
            self.backing.discard(block.clone());
        }
        self.free.give_back(block);
    }

    /// Takes a range, after growing the heap if need be. All PEs decide alike.
    fn take(&mut self, collective: &mut Collective, len: usize, align: usize) -> Result<Range<usize>> {
        if let Some(block) = self.free.take(len, align) {
            return Ok(block);
        }
        let (limits, start) = (self.backing.limits(), self.free.free_from(self.len));
        let (pe, available) = (collective.group.job().me, limits.len - start);
        let full =
            Error::OutOfMemory { pe, requested: len as u64, available: available as u64, limit: limits.name.into() };
        if len > available {
            return Err(full);
        }
        let end =
            (start + len + align).max(self.len + B::growth(self.len)).next_multiple_of(limits.granule).min(limits.len);
        if end > self.len {
            self.grow(collective, self.len..end)?;
        }
        self.free.take(len, align).ok_or(full)
    }

    fn grow(&mut self, collective: &mut Collective, range: Range<usize>) -> Result<()> {
        self.regions.push(add_region(collective, &mut self.backing, range.clone())?);
        self.len = range.end;
        self.free.give_back(range);
        Ok(())
    }
}

/// Gives every member memory at `range`, and maps that of this host's.
pub(crate) fn add_region(
    collective: &mut Collective,
    backing: &mut impl Backing,
    range: Range<usize>,
) -> Result<SharedFile> {
    let job = collective.group.job();
    let region = backing.create(range.clone()).and_then(|memory| job.endpoint.export(memory, range.len()));
    let mapped = collective.share_near(region.as_ref().map(|region| region.card).map_err(Error::clone)).and_then(
        |descriptors| {
            // Each starts after itself, so that they do not all turn to the same one at once.
            let (pes, me) = (&collective.group.rounds.pes, collective.group.rounds.me);
            let mut near = (me + 1..pes.len()).chain(0..me);
            let map = |member| backing.map_peer(pes[member], range.clone(), job.endpoint.import(&descriptors[member])?);
            let mapped = near.try_for_each(map);
            collective.agree(mapped).and_then(|()| backing.link(collective, range.clone()))
        },
    );
    backing.settle(range, mapped.is_ok());
    mapped.and(region)
}
