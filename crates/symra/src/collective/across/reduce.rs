//! The collectives that combine elements, across hosts.
//!
//! A reduction combines the members of each host in their order, then the hosts in theirs, by every path.
//! 16-bit floats travel as `f32`, so that they are rounded once.

use zerocopy::IntoBytes;

use super::{Across, IN_THE_ROUND};
use crate::buffer::Raw;
use crate::collective::exchange::{Unspoilt, clip};
use crate::collective::reduce::{self, Reducer};
use crate::error::Result;
use crate::process::lock;

/// Long inputs are worked through in windows of about this length, which bounds the memory used.
const WINDOW: usize = 2 << 20;
const LINE: usize = 64;

impl Across<'_, '_> {
    pub(in crate::collective) fn all_reduce(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        reducer: Reducer,
    ) -> Result<()> {
        let Some(widening) = reducer.widening else { return self.all_reduce_exactly(input, output, reducer) };
        let (unspoilt, mut wide) = (Unspoilt::new(input, output, input.start == output.start), Vec::new());
        for start in (0..input.len.max(1)).step_by(WINDOW) {
            let window = clip(&(start..start + WINDOW), input.len);
            wide.resize(window.len() / 2, 0f32);
            // SAFETY: the window has as many 16-bit elements as `wide` has floats.
            unsafe {
                (widening.widen)(unspoilt.input.range(window.clone()).start, &mut wide);
                let bytes = Raw::of_mut(wide.as_mut_bytes());
                self.all_reduce_exactly(
                    bytes,
                    bytes,
                    Reducer::of::<f32>(reducer.op).expect("floats have the same operators"),
                )?;
                (widening.narrow)(&wide, output.range(window).start);
            }
        }
        Ok(())
    }

    fn all_reduce_exactly(&mut self, input: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> Result<()> {
        let (hosts, len) = (self.hosts, input.len);
        if len * self.members() <= IN_THE_ROUND {
            let (entries, mut partials) = (self.round(input)?, vec![0; len * hosts.len()]);
            let partials = Raw::of_mut(&mut partials);
            for (host, members) in hosts.members.iter().enumerate() {
                reducer.combine(partials.part(host * len, len), members.iter().map(|&member| entries.raw(member, len)));
            }
            reducer.combine(output, (0..hosts.len()).map(|host| partials.part(host * len, len)));
            return Ok(());
        }
        self.sync()?;
        let unspoilt = Unspoilt::new(input, output, input.start == output.start);
        let mut partial = unspoilt.input;
        if self.turn.members() > 1 {
            reduce::all_reduce(self.turn, partial, output, reducer)?;
            partial = output;
        }
        if self.is_leader() {
            self.reduce_among_leaders(partial, output, reducer)?;
        }
        self.pass_on(0, output, output)
    }

    /// Each leader combines its share of a window, then sends the result to the others.
    fn reduce_among_leaders(&self, partial: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> Result<()> {
        let (hosts, len) = (self.hosts, partial.len);
        // Two send as many bytes if each combines all, and save a step.
        let shares = if hosts.len() == 2 { 1 } else { hosts.len() };
        let share = len.min(WINDOW).div_ceil(shares).next_multiple_of(reducer.element_size);
        let scratch = &mut *lock(&hosts.scratch);
        // In whole cache lines: on AMD's processors the kernel copies three times slower between
        // addresses that are a few bytes apart within their pages.
        let stride = share.next_multiple_of(LINE);
        scratch.resize(scratch.len().max(stride * hosts.len() + LINE), 0);
        let skipped = scratch.as_ptr().align_offset(LINE);
        let scratch = Raw::of_mut(&mut scratch[skipped..]);
        let others = || (1..hosts.len()).map(|step| hosts.after(step));
        // SAFETY: the caller's buffers, and the scratch, which stays locked for longer.
        let mut mail = unsafe { self.mail() };
        for start in (0..len).step_by(share * shares) {
            let share_of =
                |host: usize| clip(&(start + host % shares * share..start + (host % shares + 1) * share), len);
            let own = share_of(hosts.own);
            let input_of = |host| {
                if host == hosts.own { partial.range(own.clone()) } else { scratch.part(host * stride, own.len()) }
            };
            others().for_each(|host| mail.expect(self.leader_of(host), input_of(host)));
            others().try_for_each(|host| mail.send(self.leader_of(host), partial.range(share_of(host))))?;
            mail.wait()?;
            reducer.combine(output.range(own.clone()), (0..hosts.len()).map(input_of));
            if shares > 1 {
                others().for_each(|host| mail.expect(self.leader_of(host), output.range(share_of(host))));
                others().try_for_each(|host| mail.send(self.leader_of(host), output.range(own.clone())))?;
            }
        }
        mail.wait()
    }

    pub(in crate::collective) fn reduce_scatter(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        reducer: Reducer,
    ) -> Result<()> {
        let mut all = vec![0; input.len];
        let all = Raw::of_mut(&mut all);
        self.all_reduce(input, all, reducer)?;
        output.copy_from(all.part(self.group.me * output.len, output.len));
        Ok(())
    }

    /// Every member gets every input, so the members are combined in their order, as on one host.
    pub(in crate::collective) fn scan(
        &mut self,
        input: Raw<u8>,
        output: Raw<u8>,
        reducer: Reducer,
        count: usize,
    ) -> Result<()> {
        let (unspoilt, members) = (Unspoilt::new(input, output, input.start == output.start), self.members());
        let window = (WINDOW / members).next_multiple_of(reducer.element_size);
        let mut all = vec![0; window.min(input.len) * members];
        let all = Raw::of_mut(&mut all);
        for start in (0..input.len.max(1)).step_by(window) {
            let window = clip(&(start..start + window), input.len);
            self.all_gather(unspoilt.input.range(window.clone()), all.part(0, window.len() * members))?;
            reducer.combine(
                output.range(window.clone()),
                (0..count).map(|member| all.part(member * window.len(), window.len())),
            );
        }
        Ok(())
    }
}
