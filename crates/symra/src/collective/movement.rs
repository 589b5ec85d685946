//! The collectives that move bytes unchanged. Callers have checked the lengths of equal ones.

use std::ops::Range;

use super::Turn;
use super::exchange::{Offer, Unspoilt, clip, whole};
use super::rounds::blame;
use crate::buffer::Raw;
use crate::error::{Error, Result};
use crate::transport::mapped::copy;

/// From this length on, a root with nothing else to do writes a share of each member's output.
const ROOT_HELPS_FROM: usize = 32 << 10;
/// Up to this many members, reading all their tables of lengths is quicker than another round.
const CHECK_ALL_UP_TO: usize = 6;

/// Copies a window of each member's bytes to the range of `output` that is that member's.
#[inline(always)]
fn collect(me: usize, output: Raw<u8>, range_of: impl Fn(usize) -> Range<usize>) -> impl Fn(Range<usize>, &[*mut u8]) {
    move |window, inputs| {
        for member in (me..inputs.len()).chain(0..me) {
            let range = range_of(member);
            let part = clip(&window, range.len());
            let to = output.start.wrapping_add(range.start + part.start);
            if inputs[member] != to {
                // SAFETY: the range lies in the output, and the member offered as many bytes.
                unsafe { copy(inputs[member], to, part.len()) };
            }
        }
    }
}

/// Every member's output gets the root's input. The root's own output may be its input.
pub(crate) fn broadcast(turn: &mut Turn, root: usize, input: Raw<u8>, output: Raw<u8>) -> Result<()> {
    let (me, members, len) = (turn.me(), turn.members(), output.len);
    let in_place = input.start == output.start;
    let input = Unspoilt::new(if me == root { input } else { output.part(0, 0) }, output, in_place);
    let offer = whole(input.input, len, 1);
    let buffer = if me == root { offer.input } else { output };
    // SAFETY: on every member, both buffers have `len` bytes.
    let copy_part =
        |from: *const u8, to: *mut u8, part: Range<usize>| unsafe { copy(from, to.add(part.start), part.len()) };
    if !turn.open(&offer, Some([buffer, output]))? {
        return turn.each_window(&offer, |turn, window, inputs| {
            if me != root || !in_place {
                copy_part(inputs.of(turn, root), output.start, window);
            }
            Ok(())
        });
    }
    let from = turn.buffer(root, 0);
    let root_is_in_place = turn.buffer(root, 1) == from;
    let helps = root_is_in_place && len >= ROOT_HELPS_FROM;
    let rest = if helps { (len - len / members) & !63 } else { len };
    if me == root && helps {
        turn.others().for_each(|member| copy_part(from.wrapping_add(rest), turn.buffer(member, 0), rest..len));
    } else if from != output.start {
        copy_part(from, output.start, 0..rest);
    }
    turn.step(0)
}

pub(crate) fn all_gather(turn: &mut Turn, input: Raw<u8>, output: Raw<u8>) -> Result<()> {
    let len = input.len;
    gather(turn, input, output, len, |member| member * len..(member + 1) * len)
}

/// Returns each member's length.
pub(crate) fn all_gather_varying(turn: &mut Turn, input: Raw<u8>, output: Raw<u8>, unit: usize) -> Result<Vec<usize>> {
    // SAFETY: a slot has room for a word, and is aligned.
    unsafe { turn.outbox(8).cast::<usize>().write(output.len) };
    turn.step(input.len as u64)?;
    let lens: Vec<usize> = turn.notes().map(|len| len as usize).collect();
    let starts = starts(&lens);
    fits(starts[lens.len()], output.len, unit)?;
    for member in turn.others() {
        // SAFETY: the member wrote it above.
        let room = unsafe { turn.inbox(member, 8).cast::<usize>().read() };
        fits(starts[lens.len()], room, unit).map_err(|cause| blame(turn.rounds.pes[member], cause))?;
    }
    let (longest, output) = (lens.iter().copied().fold(0, usize::max), output.part(0, starts[lens.len()]));
    gather(turn, input, output, longest, |member| starts[member]..starts[member + 1])?;
    Ok(lens)
}

#[inline(always)]
pub(super) fn gather(
    turn: &mut Turn,
    input: Raw<u8>,
    output: Raw<u8>,
    longest: usize,
    range_of: impl Fn(usize) -> Range<usize>,
) -> Result<()> {
    let me = turn.me();
    let input = Unspoilt::new(input, output, input.start == output.start.wrapping_add(range_of(me).start));
    turn.read_all(&whole(input.input, longest, 1), true, |_| 0, collect(me, output, range_of))
}

pub(crate) fn all_to_all(turn: &mut Turn, input: Raw<u8>, output: Raw<u8>, len: usize) -> Result<()> {
    let (me, in_place) = (turn.me(), input.start == output.start);
    let input = Unspoilt::new(input, output, in_place);
    let block = |member: usize| member * len..(member + 1) * len;
    // In place, a window is staged before it is overwritten.
    let offer = Offer { input: input.input, block: Some(block), longest: len, element_size: 1 };
    turn.read_all(&offer, !in_place, |_| me * len, collect(me, output, block))
}

/// Sends `lens[member]` bytes to each member, and returns how many came from each.
pub(crate) fn all_to_all_varying(
    turn: &mut Turn,
    input: Raw<u8>,
    lens: &[usize],
    output: Raw<u8>,
    unit: usize,
) -> Result<Vec<usize>> {
    let (me, members) = (turn.me(), turn.members());
    // Each member's table says where its blocks start, where the last ends, and how long its output is.
    let mut sent = starts(lens);
    sent.push(output.len);
    let table_len = size_of_val(&sent[..]);
    // SAFETY: a team's slot has a page for each member.
    unsafe { turn.outbox(table_len).cast::<usize>().copy_from(sent.as_ptr(), sent.len()) };
    turn.step(lens.iter().copied().fold(0, usize::max) as u64)?;
    let longest = turn.notes().fold(0, u64::max) as usize;
    let table = |member: usize| match member == me {
        true => &sent[..],
        // SAFETY: the member wrote it above, and leaves it alone until the next round is over.
        false => unsafe { std::slice::from_raw_parts(turn.inbox(member, table_len).cast(), sent.len()) },
    };
    let lens_for = |reader: usize| (0..members).map(move |member| table(member)[reader + 1] - table(member)[reader]);
    let fits_for = |reader: usize| fits(lens_for(reader).sum(), table(reader)[members + 1], unit);
    let (lens, offsets): (Vec<_>, Vec<_>) = lens_for(me).zip((0..members).map(|member| table(member)[me])).unzip();
    let (received, own_fit) = (starts(&lens), fits_for(me));
    if members <= CHECK_ALL_UP_TO {
        own_fit?;
        turn.others().try_for_each(|member| fits_for(member).map_err(|cause| blame(turn.rounds.pes[member], cause)))?;
    } else {
        turn.share(own_fit)?;
    }

    let (input, block) = (Unspoilt::new(input, output, false), |member: usize| sent[member]..sent[member + 1]);
    exchange(
        turn,
        input.input,
        output,
        longest,
        block,
        |member| offsets[member],
        |member| received[member]..received[member + 1],
    )?;
    Ok(lens)
}

/// Each member reads its `block` of this one's input. This one reads from `offset` of each member's
/// input, into that member's range of the output. The buffers do not overlap.
pub(super) fn exchange(
    turn: &mut Turn,
    input: Raw<u8>,
    output: Raw<u8>,
    longest: usize,
    block: impl Fn(usize) -> Range<usize>,
    offset: impl Fn(usize) -> usize,
    range_of: impl Fn(usize) -> Range<usize>,
) -> Result<()> {
    let consume = collect(turn.me(), output, range_of);
    turn.read_all(&Offer { input, block: Some(block), longest, element_size: 1 }, true, offset, consume)
}

/// Where each of some lengths starts when they are packed, and where the last one ends.
pub(super) fn starts(lens: &[usize]) -> Vec<usize> {
    let mut starts = Vec::with_capacity(lens.len() + 2);
    starts.push(0);
    lens.iter().enumerate().for_each(|(index, len)| starts.push(starts[index] + len));
    starts
}

pub(super) fn fits(bytes: usize, room: usize, unit: usize) -> Result<()> {
    if bytes <= room { Ok(()) } else { Err(Error::OutOfRange { offset: 0, count: bytes / unit, len: room / unit }) }
}
