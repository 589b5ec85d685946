//! The collectives that combine elements. Whatever the path, an element is combined by one kernel
//! call over all the members in their order, so its bits never depend on the length or on the PE.

use std::ops::Range;

use super::exchange::{Offer, Unspoilt, clip, whole};
use super::lanes::Widening;
use super::{Kernel, Number, Op, Turn};
use crate::buffer::Raw;
use crate::error::Result;
use crate::transport::mapped::copy;

/// Up to this many bytes from each of the others, and so many from all, each member reduces everything itself, in one round.
const ALL_BY_EACH_UP_TO: [usize; 2] = [3 << 10, 8 << 10];
/// The same for symmetric buffers, in bytes from all members.
const SHARES_ABOVE: usize = 12 << 10;
/// Shorter shares of a symmetric buffer lie so close that prefetching takes them from each other.
const LEAST_SHARE: usize = 640;

/// A kernel, and the size of its elements.
#[derive(Clone, Copy)]
pub(crate) struct Reducer {
    pub(crate) kernel: Kernel,
    pub(crate) element_size: usize,
    pub(super) op: Op,
    pub(super) widening: Option<&'static Widening>,
}

impl Reducer {
    /// `None` if the operator does not apply.
    #[inline(always)]
    pub(crate) fn of<T: Number>(op: Op) -> Option<Self> {
        Some(Self { kernel: T::kernel(op)?, element_size: size_of::<T>(), op, widening: Widening::of::<T>() })
    }

    /// Combines inputs that are as long as the output. With none, it is zeroed.
    pub(super) fn combine(self, output: Raw<u8>, inputs: impl Iterator<Item = Raw<u8>>) {
        let inputs: Vec<*mut u8> =
            inputs.inspect(|input| assert_eq!(input.len, output.len)).map(|input| input.start).collect();
        self.into(output)(0..output.len, &inputs);
    }

    /// Reduces each window into the same range of `output`. With no inputs, that is zeroed.
    #[inline(always)]
    fn into(self, output: Raw<u8>) -> impl Fn(Range<usize>, &[*mut u8]) {
        // SAFETY: windows lie in the output, and each member offered as many bytes.
        move |window, inputs| unsafe {
            match inputs {
                [] => output.start.add(window.start).write_bytes(0, window.len()),
                _ => (self.kernel)(&[output.start.add(window.start)], inputs, window.len()),
            }
        }
    }
}

pub(crate) fn all_reduce(turn: &mut Turn, input: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> Result<()> {
    let (me, members, len, element_size) = (turn.me(), turn.members(), input.len, reducer.element_size);
    let unspoilt = Unspoilt::new(input, output, input.start == output.start);
    let input = unspoilt.input;
    let share = || len.div_ceil(members).next_multiple_of(64usize.next_multiple_of(element_size));

    if members == 1 || len <= ALL_BY_EACH_UP_TO[0] && len * (members - 1) <= ALL_BY_EACH_UP_TO[1] {
        let offer = whole(input, len, element_size);
        if turn.open(&offer, Some([input, output]))? {
            return reduce_directly(turn, share(), len, reducer);
        }
        return turn.each_window(&offer, |turn, window, inputs| {
            reducer.into(output)(window, turn.addresses(members, |turn, member| inputs.of(turn, member)));
            Ok(())
        });
    }

    // Each member reduces its share of a window where the others have staged it, and the next round hands it back. The
    // same cache lines so go to and fro, where a second buffer would have to be taken from its readers first.
    let longest = share();
    let share_of = |member: usize| clip(&(member * longest..(member + 1) * longest), len);
    let offer = Offer { input, block: Some(share_of), longest, element_size };
    if turn.open(&offer, Some([input, output]))? {
        return reduce_directly(turn, longest, len, reducer);
    }
    let part_of = |member, window: &Range<usize>| {
        let (share, part) = (share_of(member), clip(window, share_of(member).len()));
        output.part(share.start + part.start, part.len())
    };
    let collect = |turn: &mut Turn, window: Range<usize>| {
        for member in turn.others() {
            let part = part_of(member, &window);
            // SAFETY: the member has reduced this part of its share there.
            unsafe { copy(offer.staged_for(turn, member), part.start, part.len) };
        }
    };
    let mut last = 0..0;
    turn.each_window(&offer, |turn, window, inputs| {
        let own = part_of(me, &window);
        let buffer =
            |turn: &Turn, index| if index == members + me { own.start } else { inputs.of(turn, index % members) };
        let (inputs, outputs) = turn.addresses(2 * members, buffer).split_at(members);
        // SAFETY: each member has staged this one's share of the window, and leaves it alone until the next round is over.
        unsafe { (reducer.kernel)(outputs, inputs, own.len) };
        collect(turn, std::mem::replace(&mut last, window));
        Ok(())
    })?;
    turn.step(0).map(|()| collect(turn, last))
}

/// Reduces this member's share of all the inputs into all the outputs. Nobody else touches that
/// share on any member, so it is safe in place.
fn reduce_directly(turn: &mut Turn, share: usize, len: usize, reducer: Reducer) -> Result<()> {
    let share = share.max(LEAST_SHARE.next_multiple_of(reducer.element_size));
    let (share, members) = (clip(&(turn.me() * share..(turn.me() + 1) * share), len), turn.members());
    if len * members <= SHARES_ABOVE && (0..members).all(|member| turn.buffer(member, 0) != turn.buffer(member, 1)) {
        let output = turn.own_buffers[1];
        // SAFETY: on every member, both buffers have `len` bytes.
        unsafe { (reducer.kernel)(&[output], turn.addresses(members, |turn, member| turn.buffer(member, 0)), len) };
        return turn.step(0);
    }
    let buffer = |turn: &Turn, index| match index < members {
        true => turn.buffer(index, 0).wrapping_add(share.start),
        false => turn.buffer(index - members, 1).wrapping_add(share.start),
    };
    let (inputs, outputs) = turn.addresses(2 * members, buffer).split_at(members);
    // SAFETY: on every member, both buffers have `len` bytes.
    unsafe { (reducer.kernel)(outputs, inputs, share.len()) };
    turn.step(0)
}

pub(crate) fn reduce_scatter(turn: &mut Turn, input: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> Result<()> {
    let (me, len) = (turn.me(), output.len);
    let input = Unspoilt::new(input, output, output.start == input.start.wrapping_add(me * len));
    let block = Some(|member: usize| member * len..(member + 1) * len);
    let offer = Offer { input: input.input, block, longest: len, element_size: reducer.element_size };
    turn.read_all(&offer, true, |_| me * len, reducer.into(output))
}

/// Reduces the inputs of the first `count` members. With none, the output is zeroed.
pub(crate) fn scan(turn: &mut Turn, input: Raw<u8>, output: Raw<u8>, reducer: Reducer, count: usize) -> Result<()> {
    let in_place = input.start == output.start;
    let input = Unspoilt::new(input, output, in_place);
    let consume = |window: Range<usize>, inputs: &[*mut u8]| reducer.into(output)(window, &inputs[..count]);
    turn.read_all(&whole(input.input, output.len, reducer.element_size), !in_place, |_| 0, consume)
}
