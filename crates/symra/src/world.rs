//! A job as one of its PEs sees it.

use std::ops::Deref;
use std::sync::{Arc, Mutex};

use crate::collective::{Call, Formed, Kind};
use crate::error::{Error, Result, require};
use crate::heap::{Heap, Host};
use crate::job::{Job, Path};
use crate::memory::Reach;
use crate::process::{Event, Hook, Origin, exit_now, flush_c_streams};
use crate::recovery::{Agreed, Lineage};
use crate::{Context, Element, Scope, Settings, Sym, Team};

/// This PE's place in a job. It is also the [`Team`] of all PEs, and has that type's methods.
///
/// It can be shared by threads. Allocating and freeing count as collectives of that team.
///
/// Dropping it says that this PE has left, and never waits: its memory stays there for the others, and a
/// collective that needs it fails with [`Error::Left`]. Exiting with status 0 does the same. Any other
/// end, a panic included, is a death. In a job of several hosts, dropping it first completes this PE's
/// transfers, and the process serves its memory, and does not finish exiting, until all PEs have left.
pub struct World {
    on_exit: Hook,
    /// The first of `teams`, one load nearer.
    all: Arc<Team>,
    pub(crate) teams: Arc<Lineage>,
    context: Arc<Context>,
    pub(crate) heap: Arc<Heap<Host>>,
    pub(crate) formed: Formed,
    pub(crate) agreed: Mutex<Agreed>,
    origin: Origin,
}

impl World {
    /// Meets the other PEs. [`init`](crate::init) does this with the settings of the environment.
    pub fn join(settings: &Settings) -> Result<Self> {
        let job = crate::trace::open(settings.trace.as_deref()).and_then(|()| Job::join(settings))?;
        crate::trace::start(job.me);
        let formed = Formed::default();
        // Nobody gets past this before everybody has imported everybody's control memory.
        let team = Team { group: formed.form(&job, &Vec::from_iter(0..job.n_pes), 0)? };
        let (leaving, teams) = (job.clone(), Arc::new(Lineage::new(team)));
        Ok(Self {
            on_exit: Hook::new(Event::CleanExit, move || leaving.leave_and_wait()),
            all: teams.team.clone(),
            teams,
            agreed: Agreed::new(job.n_pes).into(),
            heap: Arc::new(Heap::new(job.clone(), Host::new(job.clone()))),
            context: Arc::new(Context::new(&job, job.links.as_ref().map(|links| links.lane.clone()))),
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
        let start =
            self.heap.alloc(&self.teams.latest().group, len.saturating_mul(size_of::<T>()), align_of::<T>(), true)?;
        Ok(Sym::new(self.context.clone(), self.heap.clone(), start, len))
    }

    /// Frees an array as soon as every PE has called this, where dropping it leaves that to the next
    /// allocation. Collective.
    pub fn free<T: Element>(&self, array: Sym<T>) -> Result<()> {
        self.job().check_unused(array.as_ptr().cast(), array.len() * size_of::<T>())?;
        array.block.free(&self.heap, &self.teams.latest().group)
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
            if self.job().peers.losses.excludes(pe) {
                return Err(Error::Excluded { pe });
            }
        }
        if !seen[self.my_pe()] {
            return Err(Error::NotAMember { pe: self.my_pe(), members: pes.into() });
        }
        Ok(Team { group: self.formed.form(self.job(), pes, tag)? })
    }

    /// Makes a team of the PEs of this host, whose memory is mapped here. They all call it.
    pub fn host_team(&self) -> Result<Team> {
        self.team(&Vec::from_iter(
            self.teams.latest().world_pes().iter().copied().filter(|&pe| self.job().is_mapped(pe)),
        ))
    }

    /// Makes a context of this PE's own. Not collective.
    pub fn new_context(&self) -> Result<Context> {
        self.new_context_in_class(self.job().links.as_ref().map_or(0, |links| links.traffic_class))
    }

    /// The same, with a traffic class of its own for the packets of both directions: four times the DSCP.
    pub fn new_context_in_class(&self, traffic_class: u8) -> Result<Context> {
        Ok(self.context_with(traffic_class, false))
    }

    /// Makes a context whose transfers to linked PEs give way to all others of this PE. They go in pieces, which are
    /// held back while urgent ones are in flight but never starve. Fences, quiets and signals work as on any context.
    pub fn new_background_context(&self) -> Result<Context> {
        Ok(self.context_with(self.job().settings.class_of_links(true), true))
    }

    fn context_with(&self, traffic_class: u8, is_background: bool) -> Context {
        let job = self.job();
        Context::new(job, job.links.as_ref().map(|links| links.network.new_lane(traffic_class, is_background)))
    }

    /// How this PE reaches a PE's memory. Where that depends on whether their NICs connect, it opens the link.
    pub fn path_to(&self, pe: usize) -> Result<Path> {
        match self.job().heap.on(pe, 0)? {
            Reach::Linked(_) if !self.job().is_mapped(pe) => self.job().path_of_link(self.context.lane(), pe),
            _ => Ok(Path::Mapped),
        }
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
        self.meet_to_finalize()
    }

    /// The meeting of [`finalize`](Self::finalize), for a caller that drops the world afterwards.
    #[doc(hidden)]
    pub fn meet_to_finalize(&self) -> Result<()> {
        finalize(self.teams.latest())
    }

    /// Has an exit with status 0 [finalize](Self::finalize) the world, if it still exists by then.
    /// If that fails, the process says why and exits with status 1.
    #[doc(hidden)]
    pub fn finalize_on_exit(&mut self) {
        let teams = self.teams.clone();
        self.on_exit = Hook::new(Event::CleanExit, move || {
            let job = teams.team.group.job();
            match job.control.presence(job.me).takes_part().then(|| finalize(teams.latest())) {
                None | Some(Ok(()) | Err(Error::Busy)) => job.leave_and_wait(),
                Some(Err(error)) => {
                    eprintln!("symra: PE {}: at exit: {error}", job.me);
                    exit_now(1);
                }
            }
        });
    }

    /// Ends this PE's waits for other PEs, on every thread and in kernels, with [`Error::Aborted`]. So does every later
    /// one that is slow. The other PEs are not told.
    pub fn abort(&self) {
        self.job().peers.abort();
    }

    /// Exits with `status`, and has every other PE exit with it too, whatever it is doing.
    pub fn end_job(&self, status: i32) -> ! {
        self.job().end(status);
        // `exit` flushes last, and the launcher may not wait for slow exit handlers once the other PEs have failed.
        flush_c_streams();
        std::process::exit(status)
    }
}

fn finalize(world: &Team) -> Result<()> {
    let mut collective = world.group.begin(Call::new(Kind::Finalize, 0))?;
    world.group.job().deliver_all().and(world.group.job().quiet_all())?;
    collective.sync().map(|()| world.group.job().note_finalized())
}

impl Deref for World {
    type Target = Team;

    #[inline(always)]
    fn deref(&self) -> &Team {
        &self.all
    }
}

impl Drop for World {
    fn drop(&mut self) {
        if self.origin.is_here() && !std::thread::panicking() {
            self.job().leave_in_background();
        }
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("World").field("my_pe", &self.my_pe()).field("n_pes", &self.n_pes()).finish()
    }
}
