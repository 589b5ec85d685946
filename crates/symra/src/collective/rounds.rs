//! The rounds of one team or sync slot, among its members on this host.
//!
//! Each member has a seat in its own control memory: a header, then two slots with a payload behind
//! each. A member writes only its own flags and reads everybody's. Every round is a full sync, so each
//! member needs a core only once in a round, and sees every other member's call.

use std::cell::UnsafeCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Call;
use crate::error::{Doing, Error, Result};
use crate::flags::Slot;
use crate::job::{Control, Job, Seat, SeatHeader};
use crate::process::Origin;
use crate::wait::{Stall, name_pes};

/// Just below 2^32, so that every job soon crosses the value at which a narrower counter would break.
pub(crate) const FIRST_ROUND: u64 = (1 << 32) - 16;

/// A payload of up to this many bytes shares a cache line with its flag.
const INLINE: usize = 64 - size_of::<Slot>();
/// A longer one starts here, so that writing it does not disturb those who watch the flag.
const SLOT_SPAN: usize = 128;

pub(crate) struct Rounds {
    pub(crate) job: Arc<Job>,
    /// The world's number of each member.
    pub(crate) pes: Box<[usize]>,
    pub(crate) me: usize,
    /// The longest payload.
    pub(crate) payload_len: usize,
    /// The one in which it was formed. It cannot be used in another.
    pub(crate) era: usize,
    /// No other team has the same.
    pub(super) channel: u64,
    own_seat: Seat,
    /// The address of each member's seat.
    seats: Box<[usize]>,
    /// The same without this member's. Reading its own flag would miss the cache, once a peer has read it.
    other_seats: Box<[usize]>,
    origin: Origin,
    taken: AtomicBool,
    state: UnsafeCell<State>,
}

struct State {
    round: u64,
    /// Why a round was left unfinished. The slots cannot be used again after that.
    broken: Option<Error>,
    /// Room for two addresses for each member, so that a collective need not allocate.
    addresses: Vec<usize>,
}

// SAFETY: `state` is reached only through the one `Turn` that `taken` lets exist.
unsafe impl Sync for Rounds {}

impl Rounds {
    /// The payload of a team's slots: small enough to stay in a core's cache, and a page for each member on this host.
    pub(crate) fn team_payload_len(near: usize) -> usize {
        (near * 4096).max(128 << 10)
    }

    fn seat_len(payload_len: usize) -> usize {
        size_of::<SeatHeader>() + 2 * (SLOT_SPAN + payload_len)
    }

    /// Takes a seat and clears its flags. Nobody else knows of it yet.
    pub(crate) fn take_seat(control: &Control, me: usize, payload_len: usize) -> Result<Seat> {
        let seat = control.take_seat(Self::seat_len(payload_len))?;
        let start = control.address(me, seat.start) as *mut u8;
        // SAFETY: both ranges lie in the seat.
        unsafe {
            start.write_bytes(0, size_of::<SeatHeader>() + SLOT_SPAN);
            start.add(size_of::<SeatHeader>() + SLOT_SPAN + payload_len).write_bytes(0, SLOT_SPAN);
        }
        Ok(seat)
    }

    pub(crate) fn close_seat(control: &Control, me: usize, seat: &Seat) {
        // SAFETY: every seat starts with a header.
        unsafe { &*(control.address(me, seat.start) as *const SeatHeader) }.closed.store(1, Ordering::Release);
    }

    /// `offsets` says where each member has its seat.
    pub(crate) fn new(
        job: Arc<Job>,
        pes: &[usize],
        channel: u64,
        payload_len: usize,
        seat: Seat,
        offsets: &[usize],
    ) -> Self {
        let me = pes.iter().position(|&pe| pe == job.me).expect("only members have a seat");
        let seats: Box<[_]> = pes.iter().zip(offsets).map(|(&pe, &offset)| job.control.address(pe, offset)).collect();
        Self {
            me,
            other_seats: [&seats[..me], &seats[me + 1..]].concat().into(),
            seats,
            state: State { round: FIRST_ROUND, broken: None, addresses: vec![0; 2 * pes.len()] }.into(),
            era: job.peers.losses.era(),
            job,
            pes: pes.into(),
            payload_len,
            channel,
            own_seat: seat,
            origin: Origin::here(),
            taken: false.into(),
        }
    }

    /// Begins a collective.
    #[inline(always)]
    pub(crate) fn turn(&self, call: Call) -> Result<Turn<'_>> {
        // Acquire: pairs with the Release in `Turn::drop`.
        if self.taken.swap(true, Ordering::Acquire) {
            return Err(Error::Busy);
        }
        // SAFETY: we set `taken`.
        let state = unsafe { &mut *self.state.get() };
        let turn =
            Turn { rounds: self, state, call, compares_calls: true, note: 0, own_buffers: [std::ptr::null_mut(); 2] };
        match &turn.state.broken {
            None if self.era == self.job.peers.losses.era() => Ok(turn),
            None => Err(self.outdated(call)),
            Some(error) => Err(error.clone()),
        }
    }

    /// Why it cannot be used again.
    pub(crate) fn failure(&self) -> Option<Error> {
        self.turn(Call([0; 2])).err().filter(|error| *error != Error::Busy)
    }

    /// The first PE to be lost since the team was formed.
    fn loss(&self) -> Option<usize> {
        self.job.peers.losses.first_since(self.era)
    }

    /// That one, or else a member on any host that has given the team up.
    pub(super) fn absentee(&self) -> Option<usize> {
        self.loss().or(self.job.who_gave_up(self.channel))
    }

    #[cold]
    fn outdated(&self, call: Call) -> Error {
        let pe = self.loss().expect("an era begins only after a loss");
        self.job.peers.absence(pe, format!("the {call} of a team from before the recovery"))
    }

    #[inline(always)]
    fn header(&self, member: usize) -> &SeatHeader {
        // SAFETY: a seat stays as it is until every member, this one included, has released it.
        unsafe { &*(self.seats[member] as *const SeatHeader) }
    }

    /// Where in a seat the slot of a round lies.
    #[inline(always)]
    fn slot_offset(&self, round: u64) -> usize {
        size_of::<SeatHeader>() + (round & 1) as usize * (SLOT_SPAN + self.payload_len)
    }

    #[inline(always)]
    fn other_slots(&self, round: u64) -> impl Iterator<Item = &Slot> {
        let offset = self.slot_offset(round);
        // SAFETY: as in `header`.
        self.other_seats.iter().map(move |seat| unsafe { &*((seat + offset) as *const Slot) })
    }

    #[inline(always)]
    fn slot(&self, member: usize, round: u64) -> &Slot {
        // SAFETY: as in `header`.
        unsafe { &*((self.seats[member] + self.slot_offset(round)) as *const Slot) }
    }

    #[inline(always)]
    fn payload(&self, member: usize, round: u64, len: usize) -> *mut u8 {
        debug_assert!(len <= self.payload_len.max(INLINE));
        (self.seats[member] + self.slot_offset(round) + if len <= INLINE { size_of::<Slot>() } else { SLOT_SPAN }) as _
    }

    fn missing(&self, round: u64) -> impl Iterator<Item = usize> {
        (0..self.pes.len()).filter(move |&member| member != self.me && !self.slot(member, round).arrived(round))
    }

    #[cold]
    fn stall(&self, round: u64, call: Call) -> Stall {
        let missing: Vec<usize> = self.missing(round).collect();
        let has_left = |&&member: &&usize| {
            self.header(member).closed.load(Ordering::Acquire) != 0
                || self.job.control.presence(self.pes[member]).has_left()
        };
        let pes: Vec<usize> = missing.iter().map(|&member| self.pes[member]).collect();
        Stall {
            waiting_for: format!("{} to join the {call}", name_pes(&pes)),
            left: self.absentee().or(missing.iter().find(has_left).map(|&member| self.pes[member])),
        }
    }

    #[cold]
    fn mismatch(&self, round: u64, call: Call) -> Error {
        let calls =
            (0..self.pes.len()).map(|member| self.slot(member, round)).map(|slot| Call([slot.word(0), slot.word(1)]));
        let (other_call, &other_pe) = calls.zip(&self.pes).find(|(other, _)| *other != call).expect("one differs");
        mismatch(self.job.me, call, other_pe, other_call)
    }
}

impl Drop for Rounds {
    fn drop(&mut self) {
        if !self.origin.is_here() {
            return;
        }
        self.header(self.me).closed.store(1, Ordering::Release);
        for member in 0..self.pes.len() {
            // Release: pairs with the Acquire in `Control::take_seat`.
            self.header(member).released.fetch_add(1, Ordering::Release);
        }
        self.job.control.retire_seat(self.own_seat.clone(), self.pes.len());
    }
}

/// One collective in progress. It has the team to itself.
pub(crate) struct Turn<'a> {
    pub(crate) rounds: &'a Rounds,
    state: &'a mut State,
    pub(super) call: Call,
    pub(super) compares_calls: bool,
    /// What this member published last, kept here for the same reason as `other_seats`.
    note: u64,
    pub(super) own_buffers: [*mut u8; 2],
}

impl Turn<'_> {
    #[inline(always)]
    pub(crate) fn me(&self) -> usize {
        self.rounds.me
    }

    #[inline(always)]
    pub(crate) fn members(&self) -> usize {
        self.rounds.pes.len()
    }

    /// Where to write a payload of `len` bytes for the next round.
    #[inline(always)]
    pub(crate) fn outbox(&mut self, len: usize) -> *mut u8 {
        self.rounds.payload(self.me(), self.state.round + 1, len)
    }

    /// Runs a round: publishes the outbox and `note`, and waits for every member to do the same.
    #[inline(always)]
    pub(crate) fn step(&mut self, note: u64) -> Result<()> {
        self.state.round += 1;
        self.note = note;
        let (rounds, round, call) = (self.rounds, self.state.round, self.call);
        rounds.slot(rounds.me, round).publish(round, [call.0[0], call.0[1], note]);
        let doorbell = &rounds.header(0).doorbell;
        // No early exit: the cache misses on all the flags then overlap.
        let all_arrived = move || rounds.other_slots(round).fold(true, |all, slot| all & slot.arrived(round));
        let any_awaited =
            move |test: &dyn Fn(usize) -> bool| rounds.missing(round).any(|member| test(rounds.pes[member]));
        if let Err(error) =
            rounds.job.wait_for_pes(Some(doorbell), all_arrived, any_awaited, move || rounds.stall(round, call))
        {
            return Err(self.break_off(error));
        }
        // A sleeper waits for the last to arrive, so ringing can wait until now, off the critical path.
        doorbell.ring();
        if rounds.other_slots(round).all(|slot| [slot.word(0), slot.word(1)] == call.0) || !self.compares_calls {
            Ok(())
        } else {
            Err(rounds.mismatch(round, call))
        }
    }

    /// A member's payload of `len` bytes from the last round. It is valid until the next begins.
    #[inline(always)]
    pub(crate) fn inbox(&self, member: usize, len: usize) -> *mut u8 {
        self.rounds.payload(member, self.state.round, len)
    }

    /// Each member's note from the last round.
    #[inline(always)]
    pub(crate) fn notes(&self) -> impl Iterator<Item = u64> {
        let note =
            |member| if member == self.me() { self.note } else { self.rounds.slot(member, self.state.round).word(2) };
        (0..self.members()).map(note)
    }

    /// A list of addresses, at most two for each member, as `address` computes them.
    #[inline(always)]
    pub(super) fn addresses(&mut self, count: usize, address: impl Fn(&Self, usize) -> *mut u8) -> &[*mut u8] {
        for index in 0..count {
            self.state.addresses[index] = address(self, index) as usize;
        }
        // SAFETY: addresses and pointers have the same layout.
        unsafe { std::slice::from_raw_parts(self.state.addresses.as_ptr().cast(), count) }
    }

    #[inline(always)]
    pub(super) fn sync(&mut self) -> Result<()> {
        self.step(0)
    }

    #[inline]
    pub(super) fn all(&mut self, holds: bool) -> Result<bool> {
        self.step(holds.into()).map(|()| self.notes().all(|holds| holds != 0))
    }

    /// A round whose payloads may differ in length.
    pub(super) fn publish(&mut self, bytes: &[u8]) -> Result<()> {
        assert!(bytes.len() <= self.rounds.payload_len);
        // SAFETY: the outbox has room, as just checked.
        unsafe { self.outbox(bytes.len()).copy_from(bytes.as_ptr(), bytes.len()) };
        self.step(bytes.len() as u64)
    }

    /// What a member gave to [`publish`](Self::publish).
    pub(super) fn published(&self, member: usize) -> &[u8] {
        let len = self.rounds.slot(member, self.state.round).word(2) as usize;
        // SAFETY: the member wrote `len` bytes, and leaves them alone until the next round is over.
        unsafe { std::slice::from_raw_parts(self.inbox(member, len), len) }
    }

    pub(super) fn share<T: Serialize + DeserializeOwned>(&mut self, own: Result<T>) -> Result<Vec<T>> {
        self.publish(&pack(&own)?)?;
        own?;
        self.rounds.pes.iter().enumerate().map(|(member, &pe)| unpack(pe, self.published(member))).collect()
    }

    /// Has this and every later collective fail.
    pub(super) fn break_off(&mut self, error: Error) -> Error {
        if matches!(error, Error::Overdue { .. } | Error::Aborted { .. }) {
            // A member that comes late must not wait for this one's next round.
            Rounds::close_seat(&self.rounds.job.control, self.rounds.job.me, &self.rounds.own_seat);
        }
        self.state.broken.insert(error).clone()
    }
}

pub(super) fn pack<T: Serialize>(own: &Result<T>) -> Result<Vec<u8>> {
    postcard::to_stdvec(own).doing("write a value for the other PEs")
}

pub(super) fn unpack<T: DeserializeOwned>(pe: usize, bytes: &[u8]) -> Result<T> {
    postcard::from_bytes::<Result<T>>(bytes).doing("read another PE's value")?.map_err(|cause| blame(pe, cause))
}

/// Another PE's error, as this one reports it.
pub(super) fn blame(pe: usize, cause: Error) -> Error {
    match cause {
        // It names its PE, and callers want to match on it.
        Error::OutOfMemory { .. } => cause,
        _ => Error::OnPeer { pe, cause: cause.into() },
    }
}

pub(super) fn mismatch(pe: usize, call: Call, other_pe: usize, other_call: Call) -> Error {
    Error::Mismatch { pe, call: call.to_string(), other_pe, other_call: other_call.to_string() }
}

impl Drop for Turn<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.rounds.taken.store(false, Ordering::Release);
    }
}
