//! A job as one of its PEs sees it.

use std::ops::Deref;
use std::sync::Arc;

use crate::collective::{Call, Formed, Kind};
use crate::error::{Error, Result, argument, require};
use crate::heap::{Heap, Host};
use crate::job::Job;
use crate::process::{Event, Hook, Origin};
use crate::{Context, Element, Scope, Settings, Slice, Sym, Team};

/// This PE's place in a job. It is also the [`Team`] of all PEs, and has that type's methods.
///
/// It can be shared by threads. Allocating and freeing count as collectives of that team.
///
/// Dropping it says that this PE has left, and never waits: its memory stays there for the others, and a
/// collective that needs it fails with [`Error::Left`]. Exiting with status 0 does the same. Any other
/// end, a panic included, is a death.
pub struct World {
    _on_exit: Hook,
    pub(crate) team: Arc<Team>,
    context: Arc<Context>,
    heap: Arc<Heap<Host>>,
    formed: Formed,
    origin: Origin,
}

impl World {
    /// Meets the other PEs. [`init`](crate::init) does this with the settings of the environment.
    pub fn join(settings: &Settings) -> Result<Self> {
        let job = Job::join(settings)?;
        let formed = Formed::default();
        // Nobody gets past this before everybody has imported everybody's control memory.
        let team = Arc::new(Team { rounds: formed.form(&job, &Vec::from_iter(0..job.n_pes), 0)? });
        let leaving = job.clone();
        Ok(Self {
            _on_exit: Hook::new(Event::CleanExit, move || leaving.control.presence(leaving.me).leave()),
            team,
            heap: Arc::new(Heap::new(job.clone(), Host::new(job.clone()))),
            context: Arc::new(Context { job }),
            formed,
            origin: Origin::here(),
        })
    }

    #[inline(always)]
    pub(crate) fn job(&self) -> &Arc<Job> {
        &self.context.job
    }

    /// Allocates `len` zeroed elements on every PE. Collective.
    ///
    /// The heap grows as needed. If the allocation fails on one PE it fails on all.
    pub fn alloc<T: Element>(&self, len: usize) -> Result<Sym<T>> {
        let start = self.heap.alloc(&self.rounds, len.saturating_mul(size_of::<T>()), align_of::<T>(), true)?;
        Ok(Sym::new(self.context.clone(), self.heap.clone(), start, len))
    }

    /// Frees an array as soon as every PE has called this, where dropping it leaves that to the next
    /// allocation. Collective.
    pub fn free<T: Element>(&self, array: Sym<T>) -> Result<()> {
        array.block.free(&self.heap, &self.rounds)
    }

    /// Makes a team of any PEs, in the given order. Its members call this, and nobody else.
    pub fn team(&self, pes: &[usize]) -> Result<Team> {
        self.tagged_team(pes, 0)
    }

    /// [`team`](Self::team), for threads that form teams of the same PEs at once: equal tags meet.
    pub fn tagged_team(&self, pes: &[usize], tag: u64) -> Result<Team> {
        let mut seen = vec![false; self.n_pes()];
        for &pe in pes {
            let seen = seen.get_mut(pe).ok_or(Error::NoSuchPe { pe, n_pes: self.n_pes() })?;
            require!(!std::mem::replace(seen, true), "PE {pe} is listed twice for a team");
        }
        if !seen[self.my_pe()] {
            return Err(Error::NotAMember { pe: self.my_pe(), members: pes.into() });
        }
        Ok(Team { rounds: self.formed.form(self.job(), pes, tag)? })
    }

    /// Makes a team of the PEs of this host, whose memory is mapped here. They all call it.
    pub fn host_team(&self) -> Result<Team> {
        self.team(self.world_pes())
    }

    /// Makes a context of this PE's own. Not collective.
    pub fn new_context(&self) -> Result<Context> {
        Ok(Context { job: self.job().clone() })
    }

    /// The context that arrays use unless told otherwise.
    #[inline(always)]
    pub fn default_context(&self) -> &Context {
        &self.context
    }

    /// [`Context::fence`] on the default context.
    #[inline(always)]
    pub fn fence(&self) -> Result<()> {
        self.context.fence()
    }

    /// [`Context::quiet`] on the default context.
    #[inline(always)]
    pub fn quiet(&self) -> Result<()> {
        self.context.quiet()
    }

    /// [`Context::scope`] on the default context.
    pub fn scope<'env, R>(&'env self, work: impl FnOnce(&Scope<'env>) -> Result<R>) -> Result<R> {
        self.context.scope(work)
    }

    /// Leaves together with every other PE, and fails if one of them is in another collective.
    pub fn finalize(self) -> Result<()> {
        self.rounds.turn(Call::new(Kind::Finalize, 0))?.step(0)
    }

    /// Exits with `status`, after which every other PE exits with it too, whatever it is doing.
    pub fn end_job(&self, status: i32) -> ! {
        self.job().control.presence(self.my_pe()).end_job(status);
        std::process::exit(status)
    }
}

/// Symmetric memory by address, for callers that manage it themselves, as C programs do.
impl World {
    /// Allocates bytes on every PE, and returns the address of this PE's. Collective.
    pub fn alloc_raw(&self, bytes: usize, align: usize, zeroed: bool) -> Result<*mut u8> {
        self.heap.alloc(&self.rounds, bytes, align, zeroed).map(|offset| self.job().heap.local(offset))
    }

    /// The usable length of the block that starts at an address.
    pub fn block_len(&self, block: *const u8) -> Result<usize> {
        self.block(block).map(|(_, len)| len)
    }

    /// Frees a block. Collective.
    ///
    /// # Safety
    /// No [`Sym`] owns it.
    pub unsafe fn free_raw(&self, block: *mut u8) -> Result<()> {
        self.heap.free(&self.rounds, self.block(block)?.0)
    }

    fn block(&self, block: *const u8) -> Result<(usize, usize)> {
        let offset = self.job().heap.offset_of(block as usize, 0);
        let found = offset.and_then(|offset| Some((offset, self.heap.block_len(offset)?)));
        found.ok_or_else(|| {
            argument(format_args!("{block:p} is not a block of the symmetric heap, or was freed already"))
        })
    }

    /// A view of the `len` elements at a symmetric address.
    ///
    /// # Safety
    /// While the view is used, no reference to them exists on any PE.
    #[inline(always)]
    pub unsafe fn slice_at<T: Element>(&self, address: *const T, len: usize) -> Result<Slice<'_, T>> {
        let (address, bytes) = (address as usize, len.saturating_mul(size_of::<T>()));
        match self.job().locate(address, bytes) {
            Some((segment, start)) => Ok(Slice::new(&self.context, segment, start, len)),
            None => Err(self.job().not_symmetric(address, bytes)),
        }
    }
}

impl Deref for World {
    type Target = Team;

    #[inline(always)]
    fn deref(&self) -> &Team {
        &self.team
    }
}

impl Drop for World {
    fn drop(&mut self) {
        if self.origin.is_here() && !std::thread::panicking() {
            self.job().control.presence(self.my_pe()).leave();
        }
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("World").field("my_pe", &self.my_pe()).field("n_pes", &self.n_pes()).finish()
    }
}
