//! Teams, and their collectives on typed buffers. This checks arguments; `collective` does the work.

use std::ops::Range;

use crate::buffer::{Input, Raw, Sink, Source};
use crate::collective::{Call, Collective, Group, Kind, Number, Op, Reducer};
use crate::error::{Error, Result, argument, check_range, require};
use crate::transport::mapped::{Strides, copy_strided};
use crate::{Element, InPlace};

/// An ordered set of PEs that make collective calls together.
///
/// Members are numbered from 0. All of them make the same calls in the same order, one at a time;
/// if they do not, all get [`Error::Mismatch`]. Different teams can run collectives at once.
///
/// A collective takes private or symmetric buffers, with the same result; symmetric ones save a copy.
/// Its buffers are used only during the call, so no sync is needed before or after it.
/// Dropping a team never waits.
pub struct Team {
    pub(crate) group: Group,
}

/// State for syncs and barriers of a team that run beside its other collectives.
///
/// Give one to each thread that needs to meet its counterparts on the other members.
pub struct SyncSlot(Group);

impl Team {
    /// This PE's number in the team.
    #[inline]
    pub fn my_pe(&self) -> usize {
        self.group.me
    }

    /// The number of members.
    #[inline]
    pub fn n_pes(&self) -> usize {
        self.group.pes.len()
    }

    /// The members' numbers in the team.
    #[inline]
    pub fn pes(&self) -> Range<usize> {
        0..self.n_pes()
    }

    /// Each member's number in the world, which is what puts and gets take.
    #[inline]
    pub fn world_pes(&self) -> &[usize] {
        &self.group.pes
    }

    /// Makes a team of the `size` members `start`, `start + stride` and so on. All members of this
    /// team call it; those outside the new team get `None`.
    pub fn split_strided(&self, start: usize, stride: isize, size: usize) -> Result<Option<Team>> {
        let member = |index: usize| {
            start.checked_add_signed(stride.checked_mul(index as isize)?).filter(|&pe| pe < self.n_pes())
        };
        let distinct = size == 1 || size > 1 && stride != 0;
        let Some(members) = distinct.then(|| (0..size).map(member).collect::<Option<Vec<_>>>()).flatten() else {
            let n_pes = self.n_pes();
            return Err(argument(format_args!(
                "{size} PEs from {start} at stride {stride} are no team within {n_pes} PEs"
            )));
        };
        let mut collective =
            self.group.begin(Call::new(Kind::SplitStrided, size).with(members[size - 1] << 16 | start))?;
        Self::form(&mut collective, &members)
    }

    /// Lays the members out in rows of `columns`, and returns the teams of this PE's row and column.
    pub fn split_2d(&self, columns: usize) -> Result<(Team, Team)> {
        require!(columns > 0, "a 2-D split needs at least one column");
        let columns = columns.min(self.n_pes());
        let mut collective = self.group.begin(Call::new(Kind::Split2d, columns))?;
        let mut team = |line: &dyn Fn(usize) -> usize| {
            let members: Vec<usize> = self.pes().filter(|&pe| line(pe) == line(self.my_pe())).collect();
            Self::form(&mut collective, &members).map(|team| team.expect("a PE is in its own row and column"))
        };
        Ok((team(&|pe| pe / columns)?, team(&|pe| pe % columns)?))
    }

    fn form(collective: &mut Collective, members: &[usize]) -> Result<Option<Team>> {
        Ok(collective.form(members, false)?.map(|group| Team { group }))
    }

    /// Makes a sync slot. Collective.
    pub fn sync_slot(&self) -> Result<SyncSlot> {
        let group = self.group.begin(Call::new(Kind::SyncSlot, 0))?.form(&Vec::from_iter(self.pes()), true)?;
        Ok(SyncSlot(group.expect("all members are in it")))
    }

    /// Waits until every member has called it. It does not complete puts; [`barrier`](Self::barrier) does.
    #[inline]
    pub fn sync(&self) -> Result<()> {
        sync(&self.group)
    }

    /// Completes this PE's transfers on the default context, then waits for every member to do so.
    #[inline]
    pub fn barrier(&self) -> Result<()> {
        self.quiet_links()?;
        self.sync()
    }

    /// A transfer to a mapped PE needs only a fence to be complete, and a round contains one.
    #[inline(always)]
    fn quiet_links(&self) -> Result<()> {
        let job = self.group.job();
        if job.defers { job.quiet_default() } else { Ok(()) }
    }

    /// [`sync`](Self::sync) in the given slot, which this team made.
    #[inline]
    pub fn sync_with(&self, slot: &SyncSlot) -> Result<()> {
        let same_team = std::sync::Arc::ptr_eq(slot.0.job(), self.group.job()) && slot.0.pes == self.group.pes;
        require!(same_team, "the sync slot is for PEs {:?} of its world, not for {:?}", slot.0.pes, self.group.pes);
        sync(&slot.0)
    }

    /// [`barrier`](Self::barrier) in the given slot, which this team made.
    #[inline]
    pub fn barrier_with(&self, slot: &SyncSlot) -> Result<()> {
        self.quiet_links()?;
        self.sync_with(slot)
    }

    /// Copies the input of member `root` to every member's output. Only the root's input is read.
    pub fn broadcast<T: Element>(&self, root: usize, input: impl Input<T>, mut output: impl Sink<T>) -> Result<()> {
        if root >= self.n_pes() {
            return Err(Error::NoSuchPe { pe: root, n_pes: self.n_pes() });
        }
        let output = output.raw_mut();
        let input = input.separate().filter(|_| root == self.my_pe()).unwrap_or(output);
        check_lens("broadcast", input.len, 1, output.len, 1)?;
        self.group.begin(Call::new(Kind::Broadcast, output.bytes().len).with(root))?.broadcast(
            root,
            input.bytes(),
            output.bytes(),
        )
    }

    /// Fills the output with every member's input, in their order.
    /// [`InPlace`] takes this member's own part of the output as its input.
    pub fn all_gather<T: Element>(&self, input: impl Input<T>, mut output: impl Sink<T>) -> Result<()> {
        let output = output.raw_mut();
        let input = input.separate().unwrap_or_else(|| self.own_part(output));
        check_lens("all-gather", input.len, self.n_pes(), output.len, 1)?;
        self.group.begin(Call::new(Kind::AllGather, input.bytes().len))?.all_gather(input.bytes(), output.bytes())
    }

    /// Packs inputs of any lengths into the start of the output, and returns each member's length.
    /// If any member's output is too short, the call fails on all.
    pub fn all_gather_varying<T: Element>(
        &self,
        input: impl Source<T>,
        mut output: impl Sink<T>,
    ) -> Result<Vec<usize>> {
        let size = const { nonzero_size::<T>() };
        let lens = self.group.begin(Call::new(Kind::AllGatherVarying, size))?.all_gather_varying(
            input.raw().bytes(),
            output.raw_mut().bytes(),
            size,
        )?;
        Ok(lens.into_iter().map(|len| len / size).collect())
    }

    /// Cuts the input into an equal part for each member, and fills the output with the parts from each.
    pub fn all_to_all<T: Element>(&self, input: impl Input<T>, mut output: impl Sink<T>) -> Result<()> {
        let output = output.raw_mut();
        let (input, part) = (input.separate().unwrap_or(output), self.own_part(output));
        check_lens("all-to-all", input.len, 1, output.len, 1)?;
        require!(
            part.len * self.n_pes() == output.len,
            "{} elements do not divide among {} PEs",
            output.len,
            self.n_pes()
        );
        self.group.begin(Call::new(Kind::AllToAll, part.bytes().len))?.all_to_all(
            input.bytes(),
            output.bytes(),
            part.bytes().len,
        )
    }

    /// [`all_to_all`](Self::all_to_all) of `count` elements for each member, which lie a stride apart in
    /// the input and in the output.
    #[doc(hidden)]
    pub fn all_to_all_strided<T: Element>(
        &self,
        count: usize,
        (input, input_stride): (impl Source<T>, usize),
        (mut output, output_stride): (impl Sink<T>, usize),
    ) -> Result<()> {
        let (input, output, total) = (input.raw(), output.raw_mut(), count.saturating_mul(self.n_pes()));
        for (stride, len) in [(input_stride, input.len), (output_stride, output.len)] {
            require!(stride > 0, "a stride is at least 1");
            check_range(0, total.checked_sub(1).map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(1)), len)?;
        }
        let (mut packed, size) = (vec![T::new_zeroed(); total], size_of::<T>());
        let strides = |from: usize, to: usize| Strides {
            from: from.wrapping_mul(size) as isize,
            to: to.wrapping_mul(size) as isize,
            block: size,
            count: total,
        };
        // SAFETY: both spans were checked above.
        unsafe {
            copy_strided(input.start.cast(), packed.as_mut_ptr().cast(), strides(input_stride, 1));
            self.all_to_all(InPlace, &mut packed)?;
            copy_strided(packed.as_ptr().cast(), output.start.cast(), strides(1, output_stride));
        }
        Ok(())
    }

    /// Sends the next `counts[member]` elements of the input to each member. Packs what arrives into the
    /// start of the output, and returns how much came from each. If any member's output is too short,
    /// the call fails on all.
    pub fn all_to_all_varying<T: Element>(
        &self,
        input: impl Source<T>,
        counts: &[usize],
        mut output: impl Sink<T>,
    ) -> Result<Vec<usize>> {
        let (size, input) = (const { nonzero_size::<T>() }, input.raw());
        require!(counts.len() == self.n_pes(), "{} counts were given for {} PEs", counts.len(), self.n_pes());
        check_range(0, counts.iter().fold(0, |sum, &count| count.saturating_add(sum)), input.len)?;
        let lens: Vec<usize> = counts.iter().map(|count| count * size).collect();
        let lens = self.group.begin(Call::new(Kind::AllToAllVarying, size))?.all_to_all_varying(
            input.bytes(),
            &lens,
            output.raw_mut().bytes(),
            size,
        )?;
        Ok(lens.into_iter().map(|len| len / size).collect())
    }

    /// Combines the members' inputs element by element, in the members' order, into every output.
    ///
    /// The result has the same bits on every member, in every run, at every length. Across hosts, each
    /// host's members are combined first, and then the hosts by halves, as in `((a + b) + c) + (d + e)`.
    /// 16-bit floats are combined in `f32` and rounded once.
    pub fn all_reduce<T: Number>(&self, op: Op, input: impl Input<T>, mut output: impl Sink<T>) -> Result<()> {
        let (output, reducer) = (output.raw_mut(), reducer::<T>(op)?);
        let input = input.separate().unwrap_or(output);
        check_lens("all-reduce", input.len, 1, output.len, 1)?;
        self.group.begin(Call::reducing::<T>(Kind::AllReduce, output.len, op))?.all_reduce(
            input.bytes(),
            output.bytes(),
            reducer,
        )
    }

    /// Reduces as [`all_reduce`](Self::all_reduce) does, but each member gets only its equal part.
    /// With [`InPlace`], the buffer holds the whole input, and the result replaces this member's part.
    pub fn reduce_scatter<T: Number>(&self, op: Op, input: impl Input<T>, mut output: impl Sink<T>) -> Result<()> {
        let (buffer, reducer) = (output.raw_mut(), reducer::<T>(op)?);
        let (input, output) = input.separate().map_or_else(|| (buffer, self.own_part(buffer)), |input| (input, buffer));
        check_lens("reduce-scatter", input.len, 1, output.len, self.n_pes())?;
        self.group.begin(Call::reducing::<T>(Kind::ReduceScatter, output.len, op))?.reduce_scatter(
            input.bytes(),
            output.bytes(),
            reducer,
        )
    }

    /// Gives each member the reduction of the inputs of the members up to and including itself.
    pub fn inclusive_scan<T: Number>(&self, op: Op, input: impl Input<T>, output: impl Sink<T>) -> Result<()> {
        self.scan(Kind::InclusiveScan, op, input, output, self.my_pe() + 1)
    }

    /// Gives each member the reduction of the inputs of the members before it. The first gets zeros.
    pub fn exclusive_scan<T: Number>(&self, op: Op, input: impl Input<T>, output: impl Sink<T>) -> Result<()> {
        self.scan(Kind::ExclusiveScan, op, input, output, self.my_pe())
    }

    fn scan<T: Number>(
        &self,
        kind: Kind,
        op: Op,
        input: impl Input<T>,
        mut output: impl Sink<T>,
        count: usize,
    ) -> Result<()> {
        let (output, reducer) = (output.raw_mut(), reducer::<T>(op)?);
        let input = input.separate().unwrap_or(output);
        check_lens("scan", input.len, 1, output.len, 1)?;
        self.group.begin(Call::reducing::<T>(kind, output.len, op))?.scan(input.bytes(), output.bytes(), reducer, count)
    }

    /// The reduction of one value from each member.
    pub fn reduce_value<T: Number>(&self, op: Op, value: T) -> Result<T> {
        let mut values = [value];
        self.all_reduce(op, InPlace, &mut values).map(|()| values[0])
    }

    fn own_part<T>(&self, buffer: Raw<T>) -> Raw<T> {
        let len = buffer.len / self.n_pes();
        buffer.part(self.my_pe() * len, len)
    }
}

impl std::fmt::Debug for Team {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Team").field("my_pe", &self.my_pe()).field("world_pes", &self.world_pes()).finish()
    }
}

impl std::fmt::Debug for SyncSlot {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("SyncSlot").field("world_pes", &self.0.pes).finish()
    }
}

#[inline]
fn sync(group: &Group) -> Result<()> {
    group.begin(Call::new(Kind::Sync, 0))?.sync()
}

#[inline(always)]
fn check_lens(name: &str, input: usize, inputs: usize, output: usize, outputs: usize) -> Result<()> {
    let fits = input.checked_mul(inputs).is_some_and(|len| Some(len) == output.checked_mul(outputs));
    require!(
        fits,
        "{name}: an input of {input} elements does not match an output of {output}{}",
        match inputs.max(outputs) {
            1 => String::new(),
            n_pes => format!(" with {n_pes} PEs"),
        }
    );
    Ok(())
}

#[inline(always)]
fn reducer<T: Number>(op: Op) -> Result<Reducer> {
    Reducer::of::<T>(op).ok_or_else(|| argument(format_args!("{op:?} does not apply to {}", T::NAME)))
}

const fn nonzero_size<T>() -> usize {
    assert!(size_of::<T>() > 0, "elements must have a size");
    size_of::<T>()
}
