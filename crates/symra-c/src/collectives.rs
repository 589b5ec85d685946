//! Collectives, on a team or an active set. Each returns 0, since a failure ends the job.
//!
//! A destination must be symmetric. A source may be private too, which many programs rely on.

use std::ffi::c_int;

use symra::{Element, InPlace, Number, Op, Raw, Result, Team};

use crate::call::Call;
use crate::handles::Handle;
use crate::rma::seldom;
use crate::{active_sets, teams};

/// What a broadcast does to the root's own destination.
#[derive(PartialEq)]
pub enum Root {
    Receives,
    KeepsDest,
}

#[derive(Clone, Copy)]
pub struct Group {
    call: Call,
    team: &'static Team,
}

impl Group {
    #[inline(always)]
    pub fn team(call: Call, team: Handle) -> Self {
        Self {
            call,
            team: teams::find(call, "team", team).unwrap_or_else(|| call.refuse("team", "it is SHMEM_TEAM_INVALID")),
        }
    }

    #[inline(always)]
    pub fn active(call: Call, set: [c_int; 3], psync: *const i64) -> Self {
        Self { call, team: active_sets::team(call, set, psync) }
    }

    #[inline(always)]
    fn done(self, result: Result<()>) -> c_int {
        self.call.check("dest", result);
        0
    }

    #[inline(always)]
    fn dest<T: Element>(self, dest: *mut T, len: usize) -> Raw<T> {
        if len > 0 {
            self.call.symmetric("dest", dest, len);
        }
        // SAFETY: just checked.
        unsafe { Raw::new(dest, len) }
    }

    #[inline(always)]
    unsafe fn source<T: Element>(self, source: *const T, len: usize) -> Raw<T> {
        let bytes = len.saturating_mul(size_of::<T>());
        if self.call.library().world.symmetric_len(source.cast()).is_some_and(|room| room < bytes)
            || bytes > isize::MAX as usize
        {
            self.call.symmetric("source", source, len);
        }
        // SAFETY: the program's pointer.
        unsafe { self.call.buffer("source", source, len) }
    }

    /// Runs a collective on buffers of these lengths. Those in the GPU heap pass through the host.
    #[inline(always)]
    unsafe fn run<T: Element>(
        self,
        (dest, dest_len): (*mut T, usize),
        (source, source_len): (*const T, usize),
        collective: impl FnOnce(Raw<T>, Raw<T>) -> Result<()>,
    ) -> c_int {
        if self.call.library().gpu.get().is_none() {
            // SAFETY: the program's pointer.
            return self.done(collective(self.dest(dest, dest_len), unsafe { self.source(source, source_len) }));
        }
        // SAFETY: the same, and the copies outlast the collective.
        seldom(move || unsafe {
            let fetch = |argument, start, len| {
                let array = self.call.on_gpu(argument, start, len)?;
                Some((self.call.check(argument, array.to_vec()), array))
            };
            let (mut to, mut from) = (fetch("dest", dest, dest_len), fetch("source", source, source_len));
            let copy_of =
                |it: &mut Option<(Vec<T>, _)>| it.as_mut().map(|(copy, _)| Raw::new(copy.as_mut_ptr(), copy.len()));
            let dest = copy_of(&mut to).unwrap_or_else(|| self.dest(dest, dest_len));
            self.done(collective(dest, copy_of(&mut from).unwrap_or_else(|| self.source(source, source_len))));
            self.done(to.map_or(Ok(()), |(copy, array)| array.write(0, &copy)))
        })
    }

    /// The elements of all members together.
    fn total(self, nelems: usize) -> usize {
        nelems.saturating_mul(self.team.n_pes())
    }

    #[inline]
    pub fn sync(self) -> c_int {
        self.done(self.team.sync())
    }

    #[inline]
    pub fn barrier(self) -> c_int {
        self.done(self.team.barrier())
    }

    pub unsafe fn broadcast<T: Element>(
        self,
        dest: *mut T,
        source: *const T,
        nelems: usize,
        root: c_int,
        mode: Root,
    ) -> c_int {
        if root as usize >= self.team.n_pes() {
            self.call.no_such_pe("PE_root", root as isize, self.team.n_pes());
        }
        let (root, is_root) = (root as usize, root as usize == self.team.my_pe());
        let broadcast = |dest, source| match is_root {
            // In place, a root's buffer is only read.
            true => self.team.broadcast(root, source, if mode == Root::Receives { dest } else { source }),
            false => self.team.broadcast(root, InPlace, dest),
        };
        let dest_len = if is_root && mode == Root::KeepsDest { 0 } else { nelems };
        // SAFETY: the program's pointers.
        unsafe { self.run((dest, dest_len), if is_root { (source, nelems) } else { (dest, 0) }, broadcast) }
    }

    pub unsafe fn collect<T: Element>(self, dest: *mut T, source: *const T, nelems: usize) -> c_int {
        // Only the other members know how long it must be, so on the host it reaches as far as symmetric memory does.
        let room = match self.call.on_gpu("dest", dest, 0) {
            Some(_) => self.call.check("dest", self.team.reduce_value(Op::Sum, nelems)),
            None => self.call.library().world.symmetric_len(dest.cast()).map_or(nelems, |bytes| bytes / size_of::<T>()),
        };
        // SAFETY: the program's pointers.
        unsafe {
            self.run((dest, room), (source, nelems), |dest, source| {
                self.team.all_gather_varying(source, dest).map(drop)
            })
        }
    }

    pub unsafe fn fcollect<T: Element>(self, dest: *mut T, source: *const T, nelems: usize) -> c_int {
        // SAFETY: the program's pointers.
        unsafe {
            self.run((dest, self.total(nelems)), (source, nelems), |dest, source| self.team.all_gather(source, dest))
        }
    }

    pub unsafe fn alltoall<T: Element>(self, dest: *mut T, source: *const T, nelems: usize) -> c_int {
        let total = self.total(nelems);
        // SAFETY: the program's pointers.
        unsafe { self.run((dest, total), (source, total), |dest, source| self.team.all_to_all(source, dest)) }
    }

    pub unsafe fn alltoalls<T: Element>(
        self,
        (dest, dst): (*mut T, isize),
        (source, sst): (*const T, isize),
        nelems: usize,
    ) -> c_int {
        let span = |argument, stride: isize| match self.total(nelems).checked_sub(1) {
            _ if stride < 1 => self.call.refuse(argument, format_args!("the stride {stride} is less than 1")),
            gaps => gaps.map_or(0, |gaps| gaps.saturating_mul(stride as usize).saturating_add(1)),
        };
        // Passing through the host would undo what others write between the elements meanwhile.
        if dst > 1 && self.call.on_gpu("dest", dest, 0).is_some() {
            self.call.refuse("dst", "a destination in the GPU heap takes only the stride 1");
        }
        let exchange =
            |dest, source| self.team.all_to_all_strided(nelems, (source, sst as usize), (dest, dst as usize));
        // SAFETY: the program's pointers.
        unsafe { self.run((dest, span("dst", dst)), (source, span("sst", sst)), exchange) }
    }

    pub unsafe fn reduce<T: Number>(self, op: Op, dest: *mut T, source: *const T, nreduce: usize) -> c_int {
        // SAFETY: the program's pointers.
        unsafe { self.run((dest, nreduce), (source, nreduce), |dest, source| self.team.all_reduce(op, source, dest)) }
    }

    pub unsafe fn reduce_old<T: Number>(self, op: Op, dest: *mut T, source: *const T, nreduce: c_int) {
        let nreduce =
            nreduce.try_into().unwrap_or_else(|_| self.call.refuse("nreduce", format_args!("{nreduce} is negative")));
        // SAFETY: the program's pointers.
        unsafe { self.reduce(op, dest, source, nreduce) };
    }

    pub unsafe fn scan<T: Number>(self, scan: Scan<T>, dest: *mut T, source: *const T, nelems: usize) -> c_int {
        // SAFETY: the program's pointers.
        unsafe { self.run((dest, nelems), (source, nelems), |dest, source| scan(self.team, Op::Sum, source, dest)) }
    }
}

type Scan<T> = fn(&Team, Op, Raw<T>, Raw<T>) -> Result<()>;
