//! The members of a team, and the choice between the two ways to run a collective among them.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::across::Hosts;
use super::reduce::{self, Reducer};
use super::{Call, Rounds, Turn, movement};
use crate::buffer::Raw;
use crate::error::Result;
use crate::job::{Job, Seat};
use crate::trace::{Span, span};

pub(crate) struct Group {
    /// The world's number of each member.
    pub(crate) pes: Box<[usize]>,
    pub(crate) me: usize,
    /// Among the members on this host.
    pub(crate) rounds: Rounds,
    /// `None` if those are all.
    hosts: Option<Hosts>,
    /// How often its members have formed teams through it.
    pub(super) children: AtomicU64,
}

impl Group {
    /// `offset_of` says where a PE of this host has its seat.
    pub(super) fn new(
        job: &Arc<Job>,
        pes: &[usize],
        channel: u64,
        payload_len: usize,
        seat: Seat,
        offset_of: impl Fn(usize) -> usize,
    ) -> Result<Self> {
        let near = Vec::from_iter(pes.iter().copied().filter(|&pe| job.is_mapped(pe)));
        let offsets = Vec::from_iter(near.iter().copied().map(offset_of));
        let me = pes.iter().position(|&pe| pe == job.me).expect("only members have a seat");
        // First, so that a failure closes the seat.
        let rounds = Rounds::new(job.clone(), &near, channel, payload_len, seat, &offsets);
        let hosts = (near.len() < pes.len()).then(|| Hosts::new(job, pes, me, channel)).transpose()?;
        Ok(Self { pes: pes.into(), me, children: 0.into(), hosts, rounds })
    }

    #[inline(always)]
    pub(crate) fn job(&self) -> &Arc<Job> {
        &self.rounds.job
    }

    #[inline(always)]
    pub(crate) fn begin(&self, call: Call) -> Result<Collective<'_>> {
        Ok(Collective { _span: span(call), group: self, turn: self.rounds.turn(call)? })
    }
}

/// One collective in progress.
pub(crate) struct Collective<'a> {
    pub(crate) group: &'a Group,
    turn: Turn<'a>,
    _span: Span,
}

/// Defines each method as a call within the host or, for a team of several, across them.
macro_rules! either_way {
    ($($(#[$doc:meta])* fn $name:ident$([$($generics:tt)*])?($($argument:ident: $type:ty),*) -> $result:ty = $near:path;)*) => {
        impl Collective<'_> {$(
            $(#[$doc])*
            #[inline(always)]
            pub(crate) fn $name$(<$($generics)*>)?(&mut self, $($argument: $type),*) -> Result<$result> {
                match &self.group.hosts {
                    None => $near(&mut self.turn, $($argument),*),
                    Some(hosts) => hosts.run(self.group, &mut self.turn, async |across| across.$name($($argument),*).await),
                }
            }
        )*}
    };
}

either_way! {
    fn sync() -> () = Turn::sync;
    /// Whether something holds on every member.
    fn all(holds: bool) -> bool = Turn::all;
    /// Gives every member every member's value, which is small. If any failed, all fail.
    fn share[T: Serialize + DeserializeOwned](own: Result<T>) -> Vec<T> = Turn::share;
    /// The same, but only the values of the members on this host.
    fn share_near[T: Serialize + DeserializeOwned](own: Result<T>) -> Vec<T> = Turn::share;
    /// The same, but merged into one, which costs a member far less on many hosts.
    fn fold[T: Serialize + DeserializeOwned](own: Result<T>, merge: impl Fn(T, T) -> T) -> T = fold;
    fn broadcast(root: usize, input: Raw<u8>, output: Raw<u8>) -> () = movement::broadcast;
    fn all_gather(input: Raw<u8>, output: Raw<u8>) -> () = movement::all_gather;
    fn all_gather_varying(input: Raw<u8>, output: Raw<u8>, unit: usize) -> Vec<usize> = movement::all_gather_varying;
    fn all_to_all(input: Raw<u8>, output: Raw<u8>, len: usize) -> () = movement::all_to_all;
    fn all_to_all_varying(input: Raw<u8>, lens: &[usize], output: Raw<u8>, unit: usize) -> Vec<usize> = movement::all_to_all_varying;
    fn all_reduce(input: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> () = reduce::all_reduce;
    fn reduce_scatter(input: Raw<u8>, output: Raw<u8>, reducer: Reducer) -> () = reduce::reduce_scatter;
    fn scan(input: Raw<u8>, output: Raw<u8>, reducer: Reducer, count: usize) -> () = reduce::scan;
}

fn fold<T: Serialize + DeserializeOwned>(turn: &mut Turn, own: Result<T>, merge: impl Fn(T, T) -> T) -> Result<T> {
    Ok(turn.share(own)?.into_iter().reduce(merge).expect("a team has a member"))
}

impl Collective<'_> {
    /// Succeeds on every member, or fails on every member.
    pub(crate) fn agree(&mut self, own: Result<()>) -> Result<()> {
        if self.all(own.is_ok())? { Ok(()) } else { self.fold(own, |(), ()| ()) }
    }
}
