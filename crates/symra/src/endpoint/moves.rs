//! One list of a batch on its way: by the processor, by the GPU or over a link. No step waits for a peer.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use super::import::{Attachment, Way};
use super::peer::{self, unreachable};
use super::pieces::{Piece, Pieces};
use super::region::Local;
use crate::error::{Doing, Error, Result};
use crate::gpu::{Bases, Copies, Place, Queue, SHORT};
use crate::transport::link::{Link, Remote, Span, Ticket, Transfer};
use crate::transport::scattered::{Scattered, copy_spans};
use crate::transport::streaming::stream;
use crate::transport::verbs::Direction;

/// The most that is started at once, so that other transfers get their turn and a cancelled one soon ends.
const PART: usize = 8 << 20;
/// A list that goes on beyond this would only push itself out of the cache.
const CACHED: usize = 16 << 20;
const PARTS_UNDER_WAY: usize = 3;

/// What a step may do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Order {
    Go,
    /// Start nothing yet.
    Wait,
    /// Start no more.
    Stop,
    /// And end the link, if it still has some.
    Abort,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Idle,
    Moved,
    /// The processor has copied a part, which took a while.
    Copied,
    /// No more bytes move.
    Ended,
}

pub(super) struct Move<'a> {
    sides: Sides,
    pieces: Pieces<'a>,
    mover: Mover,
}

struct Sides {
    direction: Direction,
    local: Arc<Local>,
    remote: Arc<Attachment>,
}

enum Mover {
    /// With the bytes that it has copied.
    Processor(usize),
    /// With the launches that are under way.
    Gpu(Arc<Copies>, VecDeque<u64>),
    Link(Arc<peer::Link>, Progress),
}

#[derive(Default)]
struct Progress {
    /// `None` until the exporter has said.
    is_one_sided: Option<bool>,
    /// What the NICs have yet to be given of a part.
    part: VecDeque<Transfer>,
    under_way: VecDeque<Ticket>,
}

impl<'a> Move<'a> {
    pub(super) fn new(
        direction: Direction,
        local: Arc<Local>,
        remote: Arc<Attachment>,
        pieces: Pieces<'a>,
        is_background: bool,
    ) -> Result<Self> {
        let mover = match (&remote.way, &local.place) {
            (Way::Mapped { gpu: Some(gpu), .. }, Place::Pinned) => Mover::Gpu(gpu.clone(), VecDeque::new()),
            (Way::Mapped { gpu: Some(gpu), .. }, Place::Gpu(own)) if Arc::ptr_eq(gpu, own) => {
                Mover::Gpu(gpu.clone(), VecDeque::new())
            }
            (Way::Linked, _) | (Way::Mapped { gpu: Some(_), .. }, Place::Gpu(_)) => {
                Mover::Link(remote.hold.peer.link(is_background)?, Progress::default())
            }
            _ => Mover::Processor(0),
        };
        Ok(Self { sides: Sides { direction, local, remote }, pieces, mover })
    }

    pub(super) fn into_owned(self) -> Move<'static> {
        Move { sides: self.sides, pieces: self.pieces.into_owned(), mover: self.mover }
    }

    /// Why it cannot be finished, if its import has ended.
    pub(super) fn obstacle(&self) -> Option<&Error> {
        self.sides.remote.ended.get().filter(|_| !self.pieces.is_done())
    }

    /// The first error goes to `failure`. The move may have to go on after it, until no more bytes move.
    pub(super) fn step(&mut self, order: Order, failure: &mut Option<Error>) -> Step {
        let Self { sides, pieces, mover } = self;
        let step = match mover {
            Mover::Processor(copied) if order == Order::Go => {
                sides.copy(&pieces.take_part(PART), copied).map(|()| Step::Copied)
            }
            Mover::Processor(_) => Ok(Step::Idle),
            Mover::Gpu(gpu, launches) => sides.launch(gpu, launches, (order == Order::Go).then_some(pieces)),
            Mover::Link(open, progress) => {
                open.network.with(&open.shared, |link| progress.step(sides, link, pieces, order))
            }
        };
        let is_under_way = match mover {
            Mover::Processor(_) => false,
            Mover::Gpu(_, launches) => !launches.is_empty(),
            Mover::Link(_, progress) => !progress.under_way.is_empty() || !progress.part.is_empty(),
        };
        match step {
            Ok(step) if is_under_way || (order < Order::Stop && !self.pieces.is_done()) => step,
            outcome => {
                // A mapping outlives its exporter, but what is copied then is lost or out of date.
                let (peer, is_mapped) = (&self.sides.remote.hold.peer, !matches!(self.mover, Mover::Link(..)));
                let is_orphan = || is_mapped && order == Order::Go && peer.call.has_just_ended();
                let settled = self.settle().and_then(|()| if is_orphan() { Err(peer.hung_up()) } else { Ok(()) });
                // The exporter's word says more than what it made fail.
                let explain = |error| self.sides.remote.ended.get().cloned().unwrap_or(error);
                *failure = failure.take().or(outcome.and(settled).err().map(explain));
                Step::Ended
            }
        }
    }

    /// Waits for the GPU's part in what has moved.
    fn settle(&self) -> Result<()> {
        let Sides { direction, local, remote } = &self.sides;
        match (&self.mover, &local.place, &remote.way) {
            (Mover::Gpu(gpu, launches), ..) => launches.iter().try_for_each(|&launch| gpu.wait(launch)),
            (Mover::Link(_, Progress { is_one_sided: Some(true), .. }), Place::Gpu(gpu), _) => {
                (*direction == Direction::Read).then(|| gpu.take_in_what_nics_wrote());
                Ok(())
            }
            (_, Place::Gpu(gpu), _) | (Mover::Processor(_), _, Way::Mapped { gpu: Some(gpu), .. }) => {
                gpu.staging.settle().doing("finish a copy")
            }
            _ => Ok(()),
        }
    }
}

impl Sides {
    fn local_bytes(&self, part: &[Piece]) -> Scattered {
        let memory = &self.local.memory;
        memory.scattered(part.iter().map(|piece| Span { start: memory.start + piece.local, len: piece.len }).collect())
    }

    /// The source and the target of a piece, if the import is mapped at `remote`.
    #[inline]
    fn addresses(&self, remote: usize, piece: Piece) -> (Span, usize) {
        let (local, remote) = (self.local.memory.start + piece.local, remote + piece.remote);
        let (from, to) = if self.direction == Direction::Write { (local, remote) } else { (remote, local) };
        (Span { start: from, len: piece.len }, to)
    }

    /// At most one side is on a GPU.
    fn copy(&self, part: &[Piece], copied: &mut usize) -> Result<()> {
        let (start, staging, process) = match &self.remote.way {
            Way::Mapped { start, gpu, .. } => (*start, gpu.as_ref().map(|gpu| gpu.staging.clone()), None),
            Way::CrossMemory(start, process) => (*start, None, Some(*process)),
            Way::Linked => unreachable!("it has a link"),
        };
        *copied += part.iter().map(|piece| piece.len).sum::<usize>();
        if *copied > CACHED && process.is_none() && staging.is_none() && self.local.memory.staging.is_none() {
            // SAFETY: the pieces were checked.
            unsafe { stream(&Vec::from_iter(part.iter().map(|&piece| self.addresses(start, piece)))) };
            return Ok(());
        }
        let spans = part.iter().map(|piece| Span { start: start.wrapping_add(piece.remote), len: piece.len });
        let (local, remote) = (self.local_bytes(part), Scattered::new(spans.collect(), staging));
        let (mut from, mut to) = if self.direction == Direction::Write { (local, remote) } else { (remote, local) };
        let peer = &self.remote.hold.peer;
        // SAFETY: the pieces were checked, and both sides stay until the move has settled.
        let copy = |from: &[Span], to: &[Span]| unsafe {
            match (process, self.direction) {
                (None, _) => Ok(copy_spans(from, to)),
                // Its number may be another's by now.
                _ if peer.call.has_just_ended() => Err(io::ErrorKind::NotConnected.into()),
                (Some(process), Direction::Write) => process.write(from, to),
                (Some(process), Direction::Read) => process.read(from, to),
            }
        };
        while from.left() > 0 {
            // SAFETY: as above.
            match unsafe { from.send(|from| to.receive(|to| copy(from, to))) } {
                Err(error) if error.raw_os_error() == Some(libc::ESRCH) || peer.call.has_just_ended() => {
                    return Err(peer.hung_up());
                }
                copied => copied.doing("copy a region's bytes")?,
            };
        }
        Ok(())
    }

    fn launch(&self, gpu: &Copies, launches: &mut VecDeque<u64>, pieces: Option<&mut Pieces>) -> Result<Step> {
        let Way::Mapped { start: remote, .. } = self.remote.way else { unreachable!("a GPU reaches it") };
        let before = launches.len();
        while launches.front().map(|&launch| gpu.has_ended(launch)).transpose()? == Some(true) {
            launches.pop_front();
        }
        let mut step = if launches.len() < before { Step::Moved } else { Step::Idle };
        let Some(pieces) = pieces else { return Ok(step) };
        let bases = Bases {
            first: self.local.memory.start,
            second: remote,
            backwards: (self.direction == Direction::Read).into(),
        };
        while !pieces.is_done() {
            // SAFETY: the pieces were checked, and both sides stay until the move has settled.
            let start = |queue: &mut Queue, slot, most| unsafe {
                // Merging these would take the processor longer than the GPU takes to copy them.
                if pieces.are_many_within(SHORT) {
                    return queue.start_as_is(slot, pieces.take_unmerged(most), bases);
                }
                queue.start(
                    slot,
                    std::iter::from_fn(|| pieces.take(usize::MAX)).map(|piece| self.addresses(remote, piece)),
                    most,
                )
            };
            let Some(launch) = gpu.try_launch(launches.len(), start)? else { break };
            (step, ()) = (Step::Moved, launches.push_back(launch));
        }
        Ok(step)
    }
}

impl Progress {
    fn step(&mut self, sides: &Sides, link: &mut Link, pieces: &mut Pieces, order: Order) -> Result<Step> {
        let (peer, mut moved) = (&sides.remote.hold.peer, false);
        if order >= Order::Stop && !std::mem::take(&mut self.part).is_empty() {
            self.end_part(link);
        }
        while self.under_way.front().is_some_and(|&ticket| link.has_reached(ticket)) {
            moved = self.under_way.pop_front().is_some();
        }
        if self.under_way.is_empty() && self.part.is_empty() && (pieces.is_done() || order > Order::Go) {
            return Ok(Step::Idle);
        } else if order == Order::Abort {
            link.fail("another transfer on its link was aborted");
        } else if !moved && peer.call.has_ended() {
            link.fail("the exporter hung up");
        }
        if order == Order::Go && link.failure().is_none() {
            moved |= self.start(sides, link, pieces);
        }
        link.send();
        match link.failure() {
            Some(_) if peer.call.has_just_ended() => Err(peer.hung_up()),
            Some(cause) => Err(unreachable(format_args!("the link has failed: {cause}"))),
            None => Ok(if moved { Step::Moved } else { Step::Idle }),
        }
    }

    /// Returns whether it has started anything.
    fn start(&mut self, sides: &Sides, link: &mut Link, pieces: &mut Pieces) -> bool {
        let (direction, terms, own) = (sides.direction, &sides.remote.terms, &sides.local.memory);
        self.is_one_sided = self.is_one_sided.or_else(|| link.is_one_sided((terms.key, terms.len), own));
        let (Some(is_one_sided), mut started) = (self.is_one_sided, false) else { return false };
        loop {
            while let Some(transfer) = self.part.front_mut() {
                // SAFETY: the pieces were checked, and the region stays until the move has ended.
                started |= unsafe { link.start(transfer, std::slice::from_ref(own)) };
                if !transfer.is_all_started() {
                    return started;
                }
                self.part.pop_front();
                if self.part.is_empty() {
                    self.end_part(link);
                }
            }
            if pieces.is_done() || !link.has_room() {
                return started;
            }
            let most = link.allowance().unwrap_or(if self.under_way.len() < PARTS_UNDER_WAY { PART } else { 0 });
            if most == 0 {
                return started;
            }
            let part = pieces.take_part(most);
            link.begin_piece(part.iter().map(|piece| piece.len).sum());
            if is_one_sided {
                self.part.extend(part.iter().map(|&Piece { local, remote, len }| {
                    let remote = Remote { region: terms.key, offset: remote };
                    Transfer::unordered(direction, remote, Span { start: own.start + local, len })
                }));
            } else {
                let (entries, local) =
                    (Vec::from_iter(part.iter().map(|piece| [piece.remote, piece.len])), sides.local_bytes(&part));
                // SAFETY: as above.
                let arrived = unsafe { link.push_list(direction, terms.key, &entries, local) };
                self.under_way.push_back(link.end_piece(arrived));
            }
            started = true;
        }
    }

    /// Call it once the NICs have all of a part that they will get.
    fn end_part(&mut self, link: &mut Link) {
        let arrived = link.confirm(false);
        self.under_way.push_back(link.end_piece(arrived));
    }
}
