//! Registered memory, from the side of its owner.

use std::collections::BTreeMap;
use std::os::fd::OwnedFd;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::allocation::Allocation;
use super::control::{Near, Offer, Sharing, Terms, Token};
use super::descriptor::Descriptor;
use super::route::{Choice, Route};
use super::{Endpoint, Own};
use crate::error::{Result, check_range, require};
use crate::gpu::{Around, Place};
use crate::memory::check_mapped;
use crate::process::{Origin, lock};
use crate::transport::link::Span;
use crate::transport::mapped::Atomic;
use crate::transport::verbs::Share;
use crate::transport::{RegionKey, Registered, random};

/// What importers, and transfers of this process, may do with a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// It can only be a source.
    ReadOnly,
    /// It can also be a target.
    ReadWrite,
}

impl Access {
    /// Makes it an error if the memory cannot be had without [`Route::Staged`].
    pub fn without_staging(self) -> RegionOptions {
        RegionOptions { access: self, may_stage: false }
    }
}

/// How memory is registered. An [`Access`] stands for one that allows staging.
#[derive(Clone, Copy, Debug)]
pub struct RegionOptions {
    access: Access,
    may_stage: bool,
}

impl From<Access> for RegionOptions {
    fn from(access: Access) -> Self {
        Self { access, may_stage: true }
    }
}

/// A kind of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Memory {
    /// The processor's, pinned or not.
    Host,
    /// A CUDA GPU's.
    Gpu,
}

/// What there is to know of a region.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionInfo {
    /// No other region of its endpoint ever has the same.
    pub id: u64,
    /// Of its first byte.
    pub address: usize,
    /// In bytes.
    pub len: usize,
    /// Where it is.
    pub memory: Memory,
    /// Whether it can be written.
    pub access: Access,
    /// How links get at it.
    pub route: Route,
    /// Why it has that route.
    pub why: String,
}

/// Registered memory, which others can import and which transfers use as their local side.
///
/// Dropping the last clone releases it: its transfers are cancelled and its imports become stale, and from then on
/// none of them changes a byte of it.
#[derive(Clone)]
pub struct Region(Own<Registration>);

struct Registration {
    info: RegionInfo,
    token: Token,
    local: Arc<Local>,
    _share: Option<Share>,
    allocation: Option<Arc<Allocation>>,
    endpoint: Endpoint,
}

/// The local side of a transfer.
pub(super) struct Local {
    pub(super) memory: Arc<Registered>,
    pub(super) place: Place,
    /// How many lists of unfinished batches have it.
    pub(super) tasks: AtomicUsize,
}

/// By address, length, access and id.
#[derive(Default)]
pub(super) struct Table(Mutex<BTreeMap<Key, (Weak<Registration>, RegionInfo)>>);
type Key = (usize, usize, Access, u64);

impl RegionInfo {
    fn key(&self) -> Key {
        (self.address, self.len, self.access, self.id)
    }
}

impl Endpoint {
    /// Registers host or GPU memory of any size. Registering the same bytes with the same access again gives a
    /// clone of their region; ranges that merely overlap are regions of their own.
    ///
    /// # Safety
    /// The memory stays allocated until the region is released. Importers may read it at any time until then, and
    /// write it if `options` allow that.
    pub unsafe fn register(&self, start: *const u8, len: usize, options: impl Into<RegionOptions>) -> Result<Region> {
        let (options @ RegionOptions { access, may_stage }, bytes) = (options.into(), Span::new(start, len));
        require!(len > 0, "a region has at least one byte");
        require!(!start.is_null() && bytes.start.checked_add(len).is_some(), "there are no {len} bytes at {start:p}");
        let is_usable = |info: &RegionInfo| may_stage || info.route != Route::Staged;
        let same = (bytes.start, len, access, 0)..=(bytes.start, len, access, u64::MAX);
        let known =
            lock(&self.0.regions.0).range(same).filter(|(_, it)| is_usable(&it.1)).find_map(|(_, it)| it.0.upgrade());
        if let Some(known) = known {
            return Ok(Region(Own(known, Origin::here())));
        }
        // SAFETY: the caller's promise.
        unsafe { self.register_in(Place::of(bytes)?, bytes, options) }
    }

    /// # Safety
    /// As for [`register`](Self::register), and the bytes are in that place.
    pub(crate) unsafe fn register_in(&self, place: Place, bytes: Span, options: RegionOptions) -> Result<Region> {
        let (RegionOptions { access, may_stage }, len) = (options, bytes.len);
        let (writable, allocation) = (access == Access::ReadWrite, self.allocation_around(bytes));
        let around = match &place {
            Place::Gpu(gpu) => Some(Around::find(gpu.clone(), bytes)?),
            _ => check_mapped(bytes.start, len, writable).map(|()| None)?,
        };
        let memory = Arc::new(Registered::new(RegionKey::random()?, bytes, writable, place.staging()));
        let (local, token, id) = (
            Arc::new(Local { memory, place, tasks: 0.into() }),
            random()?,
            self.0.numbers.fetch_add(1, Ordering::Relaxed),
        );
        // SAFETY: the caller's promise.
        let Choice { route, why, share } = unsafe { self.choose_route(&local, may_stage) }?;
        let memory = if around.is_some() { Memory::Gpu } else { Memory::Host };
        let info = RegionInfo { id, address: bytes.start, len, memory, access, route, why };
        let offer = Offered::new(&info, local.clone(), allocation.as_deref(), around);
        // SAFETY: as above, and it is withdrawn with the registration.
        unsafe { self.0.network.serve(local.memory.clone()) };
        self.0.switchboard.board.exports.add(token, Arc::new(offer));
        let region = Own::new(Registration { info, token, local, _share: share, allocation, endpoint: self.clone() });
        lock(&self.0.regions.0).insert(region.info.key(), (Arc::downgrade(&region.0), region.info.clone()));
        Ok(Region(region))
    }

    /// What is registered, by address.
    pub fn regions(&self) -> Vec<RegionInfo> {
        lock(&self.0.regions.0).values().map(|(_, info)| info.clone()).collect()
    }
}

impl Region {
    /// Its place, its route and the reason for that.
    pub fn info(&self) -> &RegionInfo {
        &self.0.info
    }

    /// The address of its first byte, on the host or on the GPU.
    pub fn as_ptr(&self) -> *mut u8 {
        self.info().address as _
    }

    /// The descriptor with which any process can [import](Endpoint::import) it. Keep it as secret as the memory.
    pub fn export(&self) -> Vec<u8> {
        Descriptor { exporter: self.endpoint().0.whereabouts.clone(), token: self.0.token }.encode()
    }

    /// How many imports of it there are now.
    pub fn imports(&self) -> usize {
        self.endpoint().0.switchboard.board.exports.imports_of(self.0.token)
    }

    /// Copies some of its bytes.
    pub fn read(&self, offset: usize, to: &mut [u8]) -> Result<()> {
        check_range(offset, to.len(), self.info().len)?;
        // SAFETY: both sides have that many bytes.
        unsafe { self.local().place.copy(self.as_ptr().add(offset), to.as_mut_ptr(), to.len()) }
    }

    /// Changes some of its bytes.
    pub fn write(&self, offset: usize, from: &[u8]) -> Result<()> {
        require!(self.info().access == Access::ReadWrite, "the region is read-only");
        check_range(offset, from.len(), self.info().len)?;
        // SAFETY: as in `read`.
        unsafe { self.local().place.copy(from.as_ptr(), self.as_ptr().add(offset), from.len()) }
    }

    /// Waits until the transfers that have it as their local side have ended, also those that were dropped.
    pub fn wait_until_idle(&self, timeout: Duration) -> Result<()> {
        let engine = &self.endpoint().0.engine;
        engine.wait_for_all(&engine.tasks_using(self.local()), timeout)
    }

    pub(super) fn local(&self) -> &Arc<Local> {
        &self.0.local
    }

    pub(super) fn endpoint(&self) -> &Endpoint {
        &self.0.endpoint
    }
}

impl std::fmt::Debug for Region {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.info().fmt(f)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let (core, memory) = (&self.endpoint.0, &self.local.memory);
        lock(&core.regions.0).remove(&self.info.key());
        core.engine.stop_using(&self.local);
        // Host memory of the endpoint's own goes with its last region, and what is then written to it is lost.
        let goes = |allocation: &Arc<Allocation>| allocation.file.is_some() && Arc::strong_count(allocation) == 1;
        let board = &core.switchboard.board;
        board.exports.withdraw(board, self.token, !self.allocation.as_ref().is_some_and(goes));
        core.network.withdraw(memory.key);
        memory.pins.clear();
        let _ = memory.settle();
    }
}

/// What importers are told and given.
struct Offered {
    id: u64,
    terms: Terms,
    local: Arc<Local>,
    is_written_by_nics: bool,
    file: Option<Arc<OwnedFd>>,
    around: Option<Around>,
}

impl Offered {
    fn new(info: &RegionInfo, local: Arc<Local>, allocation: Option<&Allocation>, around: Option<Around>) -> Self {
        let file = allocation.and_then(|allocation| Some(allocation.file.clone()?.0));
        let share = |allocation, bytes: Span, handle| Sharing {
            allocation,
            len: bytes.len,
            offset: info.address - bytes.start,
            handle,
        };
        let sharing = match &around {
            Some(around) => {
                around.is_shareable.then(|| share(around.name.unwrap_or(info.id), around.bytes, around.handle))
            }
            None => allocation.map(|allocation| share(allocation.number, allocation.bytes, None)),
        };
        let terms = Terms {
            key: local.memory.key,
            len: info.len,
            writable: local.memory.writable,
            gpu: around.as_ref().map(Around::uuid),
            near: Some(Near { address: info.address, sharing })
                .filter(|_| !matches!(&local.place, Place::Gpu(gpu) if gpu.is_for_links())),
        };
        Self { id: info.id, terms, local, is_written_by_nics: info.route != Route::Staged, file, around }
    }
}

impl Offer for Offered {
    fn file(&self, index: usize) -> Result<(Arc<OwnedFd>, usize), String> {
        match (&self.file, &self.around) {
            (Some(file), _) => Ok((file.clone(), 0)),
            (_, Some(around)) => {
                around.file(index).map(|(file, len)| (file.into(), len)).map_err(|error| error.to_string())
            }
            _ => Err("no file holds it".into()),
        }
    }

    fn terms(&self) -> Option<Terms> {
        Some(self.terms.clone())
    }

    fn apply(&self, offset: usize, size: usize, atomic: Atomic) -> Result<u64, String> {
        let Local { memory, place, .. } = &*self.local;
        let is_word = |word: &Span| memory.writable && (size == 4 || size == 8) && word.start.is_multiple_of(size);
        let word = memory.locate(offset, size).filter(is_word).ok_or("there is no such word")?;
        // A signal must not be seen before its data.
        self.take_in()?;
        // SAFETY: just checked, and the region stays while it is offered.
        unsafe { place.apply(word, atomic) }.map_err(|error| error.to_string())
    }

    fn take_in(&self) -> Result<u64, String> {
        if let (Place::Gpu(gpu), true) = (&self.local.place, self.is_written_by_nics) {
            gpu.take_in_what_nics_wrote();
        }
        Ok(self.id)
    }
}
