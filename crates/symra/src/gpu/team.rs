//! The flags with which kernels sync.
//!
//! A member's seat has a line for each member, which that member's kernels write to. Every write is
//! awaited by the seat's owner, so a seat is free as soon as the owner's own kernels have ended. Round
//! numbers live in the seat too, so a captured graph replays correctly.

use std::ops::Range;
use std::sync::Arc;

use super::Shared;
use crate::collective::{Call, FIRST_ROUND, Group, Kind};
use crate::error::{Error, Result};
use crate::process::lock;

/// `detail::Line` in `symra.cuh`.
#[repr(C)]
struct Line {
    /// The address of this PE's flag in that member's seat.
    their_flag: u64,
    round: u64,
    pe: u64,
    _gap: [u64; 13],
    flag: u64,
    _end: [u64; 15],
}

/// A team's state for syncs and barriers in kernels. See [`Gpu::team`](super::Gpu::team).
pub struct GpuTeam {
    pub(super) shared: Arc<Shared>,
    seat: Range<usize>,
    handle: TeamHandle,
}

/// A kernel's `symra::Team` or `symra::SyncSlot`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TeamHandle {
    lines: u64,
    first_flag: u64,
    /// In words.
    flag_stride: i64,
    status: u64,
    my_pe: i32,
    n_pes: i32,
    one_device: u64,
    links: u64,
}

impl GpuTeam {
    pub(super) fn new(shared: Arc<Shared>, group: &Group) -> Result<Self> {
        let mut collective = group.begin(Call::new(Kind::GpuTeam, 0))?;
        let (me, len) = (group.job().me, group.pes.len() * size_of::<Line>());
        let full = || Error::OutOfMemory { pe: me, requested: len as u64, available: 0, limit: "for GPU teams".into() };
        let seat = lock(&shared.free_seats).take(len, size_of::<Line>()).ok_or_else(full);
        let team = seat.map(|seat| {
            let handle = TeamHandle {
                lines: shared.seats.address(me, seat.start),
                first_flag: 0,
                flag_stride: 0,
                status: shared.status.device_address(),
                my_pe: group.me as i32,
                n_pes: group.pes.len() as i32,
                one_device: shared.world.one_device,
                links: shared.world.links,
            };
            Self { shared, seat, handle }
        });
        let offsets = collective.share(team.as_ref().map(|team| team.seat.start).map_err(Clone::clone))?;
        let mut team = team?;

        let own_flag = group.me * size_of::<Line>() + std::mem::offset_of!(Line, flag);
        let line = |(&pe, offset): (&usize, usize)| Line {
            their_flag: team.shared.seats.address(pe, offset + own_flag),
            round: FIRST_ROUND,
            pe: pe as u64,
            _gap: [0; 13],
            flag: FIRST_ROUND,
            _end: [0; 15],
        };
        let lines: Vec<Line> = group.pes.iter().zip(offsets).map(line).collect();
        let mut gaps = lines.windows(2).map(|pair| pair[1].their_flag.wrapping_sub(pair[0].their_flag) as i64 / 8);
        team.handle.first_flag = lines[0].their_flag;
        let is_mapped = team.handle.links == 0;
        team.handle.flag_stride = gaps.next().filter(|&first| is_mapped && gaps.all(|gap| gap == first)).unwrap_or(0);
        // SAFETY: the seat is `len` bytes long, and nobody writes to it before all have agreed.
        collective.agree(unsafe { team.shared.device.copy(lines.as_ptr().cast(), team.handle.lines as _, len) })?;
        Ok(team)
    }

    /// The argument for a kernel's `symra::Team` or `symra::SyncSlot`.
    pub fn handle(&self) -> TeamHandle {
        self.handle
    }
}

impl Drop for GpuTeam {
    fn drop(&mut self) {
        lock(&self.shared.free_seats).give_back(self.seat.clone());
    }
}
