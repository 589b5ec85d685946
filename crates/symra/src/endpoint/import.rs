//! A region of another endpoint, and the choice of how to reach it.

use std::os::fd::AsFd;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::control::{Answer, Ending, Near, Question, Sharing, Terms, Token};
use super::descriptor::Descriptor;
use super::peer::{Mapping, PATIENCE, Peer, unreachable};
use super::region::Local;
use super::{Access, Endpoint, Memory, Own, Piece, Transfer};
use crate::error::{Doing, Error, Result};
use crate::gpu::{self, Copies, Place};
use crate::memory::Windows;
use crate::process::{lock, spawn_aside};
use crate::transport::cross_memory::OtherProcess;
use crate::transport::link::Span;
use crate::transport::mapped::Atomic;
use crate::transport::verbs::Direction;
use crate::transport::{RegionKey, Registered};
use crate::{Counts, Path};

static ENDINGS: AtomicU64 = AtomicU64::new(0);

/// Changes whenever an import of this process is revoked or loses its exporter.
pub(super) fn endings() -> u64 {
    ENDINGS.load(Ordering::Acquire)
}

/// Another endpoint's region, which is read and written by offset. Dropping it releases it.
///
/// It outlasts a failure of the network: the next use connects again. It is stale once the region is released or its
/// exporter has ended.
pub struct Import(Own<Imported>);

struct Imported {
    descriptor: Descriptor,
    terms: Terms,
    path: Path,
    lease: Mutex<Arc<Lease>>,
    endpoint: Endpoint,
}

/// An import as one control channel knows it.
#[derive(Default)]
struct Lease {
    ended: Arc<OnceLock<Error>>,
    attachment: Mutex<Option<Arc<Attachment>>>,
}

/// What transfers use. Once the last has let go, the memory is unmapped and the exporter is told.
pub(super) struct Attachment {
    pub(super) terms: Terms,
    pub(super) way: Way,
    /// Set when no more may be started.
    pub(super) ended: Arc<OnceLock<Error>>,
    pub(super) hold: Hold,
}

pub(super) enum Way {
    /// At this address, which is on the GPU if there is one.
    Mapped {
        start: usize,
        gpu: Option<Arc<Copies>>,
        mapping: Option<Arc<Mapping>>,
    },
    /// At this address of the process.
    CrossMemory(usize, OtherProcess),
    Linked,
}

/// The exporter counts an import for as long as this exists.
pub(super) struct Hold {
    pub(super) peer: Arc<Peer>,
    pub(super) token: Token,
    number: u64,
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.peer.call.release(self.number);
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        self.hold
            .peer
            .open_links()
            .for_each(|open| open.network.with(&open.shared, |link| link.forget(self.terms.key)));
    }
}

impl Lease {
    fn let_go(&self) {
        let Some(attachment) = lock(&self.attachment).take() else { return };
        // Unmapping a GPU's memory may wait for the program's kernels, which the control thread must not.
        if matches!(&attachment.way, Way::Mapped { gpu: Some(_), mapping: Some(mapping), .. } if Arc::strong_count(mapping) == 1)
        {
            let _ = spawn_aside("symra-unmapping", move || drop(attachment));
        }
    }

    fn attachment(&self) -> Result<Arc<Attachment>> {
        let attachment = lock(&self.attachment).clone();
        self.ended.get().cloned().map_or_else(|| Ok(attachment.expect("it is taken only at the end")), Err)
    }
}

impl Endpoint {
    /// Imports the region that [`Region::export`](super::Region::export) gave these bytes for.
    ///
    /// GPU memory of this host is mapped if this process uses a GPU already: that of the thread's CUDA context, or
    /// else the one that this endpoint has had regions on, or else the exporter's.
    pub fn import(&self, descriptor: &[u8]) -> Result<Import> {
        let descriptor = Descriptor::decode(descriptor)?;
        let lease = self.lease(&descriptor)?;
        let attachment = lease.attachment()?;
        let path = match attachment.way {
            Way::Mapped { .. } => Path::Mapped,
            Way::CrossMemory(..) => Path::CrossMemory,
            Way::Linked if attachment.hold.peer.link(false)?.shared.is_direct => Path::Verbs,
            Way::Linked => Path::Tcp,
        };
        let terms = Terms { near: None, ..attachment.terms };
        Ok(Import(Own::new(Imported { descriptor, terms, path, lease: lease.into(), endpoint: self.clone() })))
    }

    fn lease(&self, Descriptor { exporter, token }: &Descriptor) -> Result<Arc<Lease>> {
        let (peer, lease) = (self.0.peers.reach(exporter)?, Arc::<Lease>::default());
        let (listening, ended, is_near) = (Arc::downgrade(&lease), lease.ended.clone(), peer.process.is_some());
        let number = peer.call.listen(move |ending| {
            // Transfers must hear of it also if the import has been dropped.
            ended.get_or_init(|| ending.as_error(is_near));
            // Release: pairs with the Acquire in `endings`.
            ENDINGS.fetch_add(1, Ordering::Release);
            listening.upgrade().inspect(|lease| lease.let_go());
        });
        let hold = Hold { peer, token: *token, number };
        let terms = match hold.peer.call.ask(Some(number), *token, Question::Import).wait(Instant::now() + PATIENCE) {
            Ok((Answer::Terms(terms), _)) => terms,
            Ok((Answer::Refused(why), _)) => return Err(why).doing("import the region"),
            Ok(_) => return Err(Ending::Revoked.as_error(is_near)),
            Err(_) if hold.peer.call.has_ended() => return Err(hold.peer.hung_up()),
            Err(_) => return Err(unreachable(format_args!("its process has not answered for {PATIENCE:?}"))),
        };
        let way = terms.near.as_ref().zip(hold.peer.process).and_then(|near| self.near_way(&hold, &terms, near));
        let attachment = Attachment { way: way.unwrap_or(Way::Linked), terms, ended: lease.ended.clone(), hold };
        *lock(&lease.attachment) = Some(attachment.into());
        // It may have ended before there was anything to take.
        lease.ended.get().inspect(|_| lease.let_go());
        Ok(lease)
    }

    /// The fastest way that works. Whatever fails here, a link can do.
    fn near_way(&self, hold: &Hold, terms: &Terms, (near, process): (&Near, OtherProcess)) -> Option<Way> {
        let gpu = match terms.gpu {
            Some(uuid) if process.is_this_one() => Some(Copies::of(gpu::in_use_with(uuid)?).ok()?),
            Some(uuid) => {
                Some(Copies::of(gpu::of_thread().or(self.usual_gpu()).or_else(|| gpu::in_use_with(uuid))?).ok()?)
            }
            None => None,
        };
        let fits = |sharing: &&Sharing| sharing.offset.checked_add(terms.len).is_some_and(|end| end <= sharing.len);
        let mapped = near.sharing.as_ref().filter(fits).filter(|_| gpu.is_none() || !process.is_this_one()).and_then(
            |sharing| {
                let key = (sharing.allocation, gpu.as_ref().map(|gpu| gpu.ordinal()));
                let mapping = hold.peer.mapping(key, || map(hold, sharing, gpu.clone())).ok()?;
                (mapping.len == sharing.len).then_some((mapping.start + sharing.offset, mapping))
            },
        );
        match mapped {
            Some((start, mapping)) => Some(Way::Mapped { start, gpu, mapping: Some(mapping) }),
            // The exporter counts on such memory being touched only through a mapping.
            None if gpu.is_none() && near.sharing.is_some() => None,
            None if process.is_this_one() => Some(Way::Mapped { start: near.address, gpu, mapping: None }),
            None => {
                (gpu.is_none() && process.can_read(near.address)).then_some(Way::CrossMemory(near.address, process))
            }
        }
    }
}

fn map(hold: &Hold, &Sharing { len, handle, .. }: &Sharing, gpu: Option<Arc<Copies>>) -> Result<Mapping> {
    let file = |index| hold.peer.call.fetch_file(hold.token, index, Instant::now() + PATIENCE).doing("fetch memory");
    if let Some(gpu) = gpu {
        let mapped = gpu::Mapped::new(gpu, len, handle, file)?;
        return Ok(Mapping { start: mapped.start(), len, _memory: Box::new(mapped) });
    }
    let file = file(0)?.0;
    // Touching what lies beyond a file's end would be fatal.
    let is_whole = rustix::fs::fstat(&file).is_ok_and(|status| len as u64 <= status.st_size as u64);
    is_whole.then_some(()).ok_or("its file is too short").doing("map the region")?;
    let windows = Windows::reserve(0, &[0], len)?;
    windows.map(0, 0..len, file.as_fd())?;
    Ok(Mapping { start: windows.bases(1)[0], len, _memory: Box::new(windows) })
}

impl Import {
    /// In bytes.
    #[allow(clippy::len_without_is_empty, reason = "no region is")]
    pub fn len(&self) -> usize {
        self.0.terms.len
    }

    /// Where the region is.
    pub fn memory(&self) -> Memory {
        if self.0.terms.gpu.is_some() { Memory::Gpu } else { Memory::Host }
    }

    /// Whether it can be written.
    pub fn access(&self) -> Access {
        if self.0.terms.writable { Access::ReadWrite } else { Access::ReadOnly }
    }

    /// How it was reached when it was imported.
    pub fn path(&self) -> Path {
        self.0.path
    }

    /// What has been asked of NICs on the links to its exporter, for all imports from there.
    #[doc(hidden)]
    pub fn nic_counts(&self) -> Counts {
        let attachment = lock(&self.0.lease).attachment();
        let links = attachment.iter().flat_map(|attachment| attachment.hold.peer.open_links());
        links.map(|open| open.network.with(&open.shared, |link| link.nics().1)).sum()
    }

    /// Fills a private buffer from it.
    pub fn read(&self, offset: usize, to: &mut [u8]) -> Result<()> {
        self.transfer(Direction::Read, offset, Span::new(to.as_mut_ptr(), to.len()))
    }

    /// Writes a private buffer to it. The bytes have arrived on return.
    pub fn write(&self, offset: usize, from: &[u8]) -> Result<()> {
        self.transfer(Direction::Write, offset, Span::of(from))
    }

    fn transfer(&self, direction: Direction, offset: usize, bytes: Span) -> Result<()> {
        // SAFETY: no bytes move once this wait has returned, since it has no deadline.
        unsafe { self.start(direction, offset, bytes, Place::Host) }?.wait(Duration::MAX)
    }

    /// Starts a transfer with local memory that is no region.
    ///
    /// # Safety
    /// It is in that place, and stays valid until the transfer has an outcome.
    pub(crate) unsafe fn start(
        &self,
        direction: Direction,
        offset: usize,
        bytes: Span,
        place: Place,
    ) -> Result<Transfer> {
        let memory = Registered::new(RegionKey(u64::MAX), bytes, direction == Direction::Read, place.staging());
        let local = Arc::new(Local { memory: memory.into(), place, tasks: 0.into() });
        self.endpoint()
            .batch()
            .add(direction, &local, self, &[Piece { local: 0, remote: offset, len: bytes.len }])
            .start()
    }

    /// Has the exporter work on a word. Calling the result waits for the word from before.
    pub(crate) fn start_atomic(
        &self,
        offset: usize,
        size: usize,
        atomic: Atomic,
    ) -> Result<impl Fn(Duration) -> Option<Result<u64>> + use<>> {
        let attachment = self.attachment()?;
        let pending =
            attachment.hold.peer.call.ask(None, attachment.hold.token, Question::Atomic(offset, size, atomic));
        Ok(move |timeout| match pending.wait(Instant::now() + timeout) {
            Ok((Answer::Old(old), _)) => Some(Ok(old)),
            Ok((Answer::Refused(why), _)) => Some(Err(why).doing("work on a word of the exporter")),
            Ok(_) => Some(Err(Ending::Revoked.as_error(false))),
            Err(error) if error.kind() == std::io::ErrorKind::TimedOut => None,
            Err(_) => Some(Err(attachment.hold.peer.hung_up())),
        })
    }

    pub(super) fn terms(&self) -> &Terms {
        &self.0.terms
    }

    pub(super) fn endpoint(&self) -> &Endpoint {
        &self.0.endpoint
    }

    /// Connects again if the exporter was out of reach.
    pub(super) fn attachment(&self) -> Result<Arc<Attachment>> {
        let mut lease = lock(&self.0.lease);
        if let Some(Error::Unreachable(_)) = lease.ended.get() {
            let renewed = self.endpoint().lease(&self.0.descriptor)?;
            // Ranges were checked against the first terms.
            if renewed.attachment()?.terms.len != self.len() {
                return Err(Error::Stale("its exporter has changed the region".into()));
            }
            *lease = renewed;
        }
        lease.attachment()
    }
}

impl std::fmt::Debug for Import {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Import")
            .field("len", &self.len())
            .field("memory", &self.memory())
            .field("path", &self.path())
            .finish()
    }
}
