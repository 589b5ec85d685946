//! The collectives that combine elements. Whatever the path, an element is combined by one kernel
//! call over all the members in their order, so its bits never depend on the length or on the PE.

use std::ops::Range;

use super::exchange::{Offer, Unspoilt, clip, whole};
use super::{Kernel, Turn};
use crate::buffer::Raw;
use crate::error::Result;
use crate::transport::mapped::copy;

/// Up to this many bytes from all the others, each member reduces everything itself, in one round.
const ALL_BY_EACH_UP_TO: usize = 8 << 10;
/// A result is passed on in pieces of this many elements' bytes, while it is in the first cache.
const PIECE: usize = 8 << 10;

/// A kernel, and the size of its elements.
#[derive(Clone, Copy)]
pub(crate) struct Reducer {
    pub(crate) kernel: Kernel,
    pub(crate) element_size: usize,
}

impl Reducer {
    /// Reduces each window into the same range of `output`.
    #[inline(always)]
    fn into(self, output: Raw<u8>) -> impl Fn(Range<usize>, &[*const u8]) {
        // SAFETY: windows lie in the output, and each member offered as many bytes.
        move |window, inputs| unsafe { (self.kernel)(output.start.add(window.start), inputs, 0, window.len()) }
    }
}

pub(crate) fn all_reduce(turn: &mut Turn, input: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> Result<()> {
    let (me, members, len, element_size) = (turn.me(), turn.members(), input.len, reducer.element_size);
    let unspoilt = Unspoilt::new(input, output, input.start == output.start);
    let input = unspoilt.input;
    let places = |turn: &Turn| Some([turn.place(input)?, turn.place(output)?]);
    let share = || len.div_ceil(members).next_multiple_of(64 * element_size);

    if members <= 2 || len * (members - 1) <= ALL_BY_EACH_UP_TO {
        let offer = whole(input, len, element_size);
        if turn.open(&offer, places)? {
            return reduce_share_directly(turn, output, share(), reducer);
        }
        return turn.each_window(&offer, |turn, window, inputs| {
            reducer.into(output)(window, turn.addresses(|turn, member| inputs.of(turn, member)));
            Ok(())
        });
    }

    // Each member reduces its share of a window, and a second round hands the results around.
    let longest = share();
    let share_of = |member: usize| clip(&(member * longest..(member + 1) * longest), len);
    let offer = Offer { input, block: Some(share_of), longest, element_size };
    if turn.open(&offer, places)? {
        return reduce_share_directly(turn, output, longest, reducer);
    }
    turn.each_window(&offer, |turn, window, inputs| {
        let outbox = turn.outbox(window.len());
        let inputs = turn.addresses(|turn, member| inputs.of(turn, member));
        // SAFETY: the outbox has room for a window, and each member offered this one's share of it.
        unsafe { (reducer.kernel)(outbox, inputs, 0, clip(&window, share_of(me).len()).len()) };
        turn.step(0)?;
        for member in (me..members).chain(0..me) {
            let (share, result) = (share_of(member), turn.inbox(member, window.len()));
            let part = clip(&window, share.len());
            // SAFETY: the share lies in the output, and the member has reduced this part of it.
            unsafe { copy(result, output.start.add(share.start + part.start), part.len()) };
        }
        Ok(())
    })
}

/// Reduces this member's share of all the inputs into all the outputs. Nobody else touches that
/// share on any member, so it is safe in place.
fn reduce_share_directly(turn: &mut Turn, output: Raw<u8>, share: usize, reducer: Reducer) -> Result<()> {
    let share = clip(&(turn.me() * share..(turn.me() + 1) * share), output.len);
    let piece = PIECE.next_multiple_of(reducer.element_size);
    for start in share.clone().step_by(piece) {
        let (result, len) = (output.start.wrapping_add(start), piece.min(share.end - start));
        // SAFETY: on every member, both buffers are as long as this one's output.
        unsafe {
            (reducer.kernel)(result, turn.addresses(|turn, member| turn.buffer(member, 0)), start, len);
            turn.others().for_each(|member| copy(result, turn.buffer(member, 1).add(start), len));
        }
    }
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
    turn.read_all(
        &whole(input.input, output.len, reducer.element_size),
        !in_place,
        |_| 0,
        |window, inputs| match count {
            // SAFETY: windows lie in the output.
            0 => unsafe { output.start.add(window.start).write_bytes(0, window.len()) },
            _ => reducer.into(output)(window, &inputs[..count]),
        },
    )
}
