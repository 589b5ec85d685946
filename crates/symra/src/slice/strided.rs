//! Strided transfers to a linked PE. Over TCP short blocks are packed, and otherwise each is a transfer of its own.

use std::mem::MaybeUninit;
use std::ops::Range;

use crate::job::Return;
use crate::transport::link::{Blocks, COPY_UP_TO, Frame, Payload, Remote, Span};
use crate::transport::mapped::{Strides, copy_strided};
use crate::{Context, Result};

/// Longer blocks are not worth two more copies.
const PACKED_UP_TO: usize = 2 << 10;
/// A get asks for so many packed bytes before it waits.
const WINDOW: usize = 256 << 10;
// A link then copies each frame's payload at once.
const _: () = assert!(Blocks::MOST_BYTES <= COPY_UP_TO);

impl Context {
    /// A NIC needs no help from the target for single blocks, and pacing and check mode know only those.
    fn packs(&self, pe: usize, Strides { from, to, block, count }: Strides) -> bool {
        let is_worth_it = count > 1 && (1..=PACKED_UP_TO).contains(&block) && [from, to] != [block as isize; 2];
        is_worth_it && self.check.is_none() && {
            let link = self.job.link(self.lane(), pe);
            !link.is_direct && !link.is_background
        }
    }

    /// # Safety
    /// Every local block is valid.
    #[inline(never)]
    pub(super) unsafe fn write_strided(&self, pe: usize, to: Remote, from: *mut u8, strides: Strides) -> Result<()> {
        if !self.packs(pe, strides) {
            // SAFETY: the caller's promise.
            let write = |to, from, when| unsafe { self.write(pe, to, from, when) };
            return each_block((to, strides.to), (from, strides.from), strides, write);
        }
        let mut packed = [MaybeUninit::<u8>::uninit(); Blocks::MOST_BYTES];
        frames(to, strides.to, strides.block, 0..strides.count).try_for_each(|(index, blocks)| {
            let pack = Strides { to: strides.block as isize, count: blocks.count.into(), ..strides };
            let (packed, frame) = (packed.as_mut_ptr().cast(), Frame::WriteBlocks(blocks));
            // SAFETY: the caller's promise, and the link copies the payload.
            unsafe {
                copy_strided(from.offset(index as isize * strides.from), packed, pack);
                self.job.transfer(
                    self.lane(),
                    pe,
                    frame,
                    Payload::From(Span::new(packed, blocks.bytes())),
                    Return::AtOnce,
                )
            }
        })
    }

    /// # Safety
    /// Every local block is valid.
    #[inline(never)]
    pub(super) unsafe fn read_strided(&self, pe: usize, from: Remote, to: *mut u8, strides: Strides) -> Result<()> {
        if !self.packs(pe, strides) {
            // SAFETY: the caller's promise. The wait for the last block is one for all.
            let read = |from, to, when| unsafe { self.read(pe, from, to, when) };
            return each_block((from, strides.from), (to, strides.to), strides, read);
        }
        let Strides { block, count, .. } = strides;
        let at_once = count.min(WINDOW / block);
        let mut packed = Vec::<u8>::with_capacity(at_once * block);
        for window in (0..count).step_by(at_once).map(|start| start..count.min(start + at_once)) {
            for (index, blocks) in frames(from, strides.from, block, window.clone()) {
                let place = Span::new(packed.as_mut_ptr().wrapping_add((index - window.start) * block), blocks.bytes());
                let is_last = index + usize::from(blocks.count) == window.end;
                let when = if is_last { Return::WhenDone } else { Return::ForMore };
                // SAFETY: it has room. The wait for the last frame is one for all, and a failure closes the link.
                unsafe { self.job.transfer(self.lane(), pe, Frame::ReadBlocks(blocks), Payload::Into(place), when) }?;
            }
            let unpack = Strides { from: block as isize, count: window.len(), ..strides };
            // SAFETY: the caller's promise, and the answers have filled it.
            unsafe { copy_strided(packed.as_ptr(), to.offset(window.start as isize * strides.to), unpack) };
        }
        Ok(())
    }
}

/// Cuts some of a transfer's blocks into frames, each with the index of its first.
fn frames(first: Remote, stride: isize, block: usize, some: Range<usize>) -> impl Iterator<Item = (usize, Blocks)> {
    let (each, end) = (Blocks::MOST_BYTES / block, some.end);
    some.step_by(each).map(move |index| {
        let first = Remote { offset: first.offset.wrapping_add_signed(index as isize * stride), ..first };
        (index, Blocks { first, stride, block: block as u16, count: each.min(end - index) as u16 })
    })
}

/// Visits the blocks of a strided transfer, given each side's first block and stride. Only the last waits.
fn each_block(
    (remote, remote_stride): (Remote, isize),
    (local, local_stride): (*mut u8, isize),
    Strides { block, count, .. }: Strides,
    transfer: impl Fn(Remote, Span, Return) -> Result<()>,
) -> Result<()> {
    let is_contiguous = [remote_stride, local_stride] == [block as isize; 2];
    let (block, count) = if is_contiguous || block == 0 { (block * count, 1) } else { (block, count) };
    (0..count).try_for_each(|index| {
        let offset = remote.offset.wrapping_add_signed(index as isize * remote_stride);
        let local = Span::new(local.wrapping_offset(index as isize * local_stride), block);
        transfer(
            Remote { offset, ..remote },
            local,
            if index + 1 == count { Return::WhenDone } else { Return::ForMore },
        )
    })
}
