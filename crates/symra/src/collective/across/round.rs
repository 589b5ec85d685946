//! A round across hosts: every member gets every member's call and a few bytes.
//!
//! Members hand their *entries* to their leader. Leaders spread what they have in ⌈log2 hosts⌉ steps, then
//! hand all of it to their members. A leader that fails goes on to spread its error, so nobody waits for it.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zerocopy::FromBytes;

use super::Across;
use crate::buffer::Raw;
use crate::collective::{Call, movement, rounds};
use crate::error::{Doing, Error, Result};
use crate::transport::link::Sender;

/// An entry is four little-endian words and some bytes: the member, their length, and the call.
const HEAD: usize = 32;
const LENGTH: usize = 8;
/// In place of a member: the bytes are an error.
const FAILURE: u64 = u64::MAX;
/// The most that a leader believes that another sends in a step.
const MOST_BYTES: usize = 256 << 20;

/// Starts a message, which is its length and then entries.
fn entry(member: u64, call: Call, bytes: Raw<u8>) -> Vec<u8> {
    let head: [u8; LENGTH + HEAD] =
        zerocopy::transmute!([0, member, bytes.len as u64, call.0[0], call.0[1]].map(u64::to_le));
    // With room for one more like it.
    let mut message = Vec::with_capacity(2 * (head.len() + bytes.len));
    message.extend(head);
    bytes.append_to(&mut message);
    message
}

fn failure(error: &Error) -> Vec<u8> {
    entry(FAILURE, Call([0; 2]), Raw::of(&postcard::to_stdvec(error).unwrap_or_default()))
}

/// Each member's bytes.
pub(super) struct Entries {
    bytes: Vec<u8>,
    found: Vec<(Call, Range<usize>)>,
}

impl Entries {
    /// A member's entry may be there several times.
    fn parse(bytes: Vec<u8>, members: usize) -> Result<Self> {
        let malformed = || Err("an entry is missing or cut short").doing("read the other hosts' part of a collective");
        let (mut found, mut at) = (vec![None; members], LENGTH);
        while let Ok((head, rest)) = <[u64; 4]>::read_from_prefix(bytes.get(at..).unwrap_or_default()) {
            let [member, len, first, second] = head.map(u64::from_le);
            let Some(own) = rest.get(..len as usize) else { return malformed() };
            if member == FAILURE {
                return postcard::from_bytes(own).map_or_else(|_| malformed(), Err);
            }
            let Some(place) = found.get_mut(member as usize) else { return malformed() };
            at += HEAD + own.len();
            *place = Some((Call([first, second]), at - own.len()..at));
        }
        found.into_iter().collect::<Option<_>>().map_or_else(malformed, |found| Ok(Self { bytes, found }))
    }

    pub(super) fn of(&self, member: usize) -> &[u8] {
        &self.bytes[self.found[member].1.clone()]
    }

    /// The same, for a member that is known to have given `len` bytes.
    pub(super) fn raw(&self, member: usize, len: usize) -> Raw<u8> {
        Raw::of(&self.of(member)[..len])
    }
}

impl Across<'_, '_> {
    /// `own` is at most a slot's payload, less a head.
    pub(super) fn round(&mut self, own: Raw<u8>) -> Result<Entries> {
        let call = self.turn.call;
        let mut all = entry(self.group.me as u64, call, own);
        let alone = self.turn.members() == 1;
        let gathered = if alone { Ok(()) } else { self.turn.publish(&all[LENGTH..]) };
        if self.is_leader() {
            match &gathered {
                Ok(()) => (1..self.turn.members()).for_each(|near| all.extend(self.turn.published(near))),
                Err(error) => all = failure(error),
            }
            self.spread(&mut all, gathered.is_err());
        }
        gathered?;
        if !alone {
            self.hand_out(&mut all)?;
        }

        let entries = Entries::parse(all, self.members())?;
        match entries.found.iter().zip(&self.group.pes).find(|((other, _), _)| *other != call) {
            Some(((other, _), &other_pe)) => Err(rounds::mismatch(self.hosts.job.me, call, other_pe, *other)),
            None => Ok(entries),
        }
    }

    fn spread(&self, all: &mut Vec<u8>, mut failed: bool) {
        for &(to, from) in &self.hosts.partners {
            let len = (all.len() - LENGTH) as u64;
            all[..LENGTH].copy_from_slice(&len.to_le_bytes());
            match self.swap(all, to, (!failed).then_some(from)) {
                Ok(more) => all.extend(more),
                Err(_) if failed => {}
                Err(error) => (*all, failed) = (failure(&error), true),
            }
        }
    }

    /// Sends a message to one PE, and returns the entries of another's.
    fn swap(&self, message: &[u8], to: Sender, from: Option<Sender>) -> Result<Vec<u8>> {
        let (mut len, mut received) = ([0; LENGTH], Vec::new());
        // SAFETY: the three buffers are dropped after it.
        let mut mail = unsafe { self.mail() };
        mail.send(to, Raw::of(message))?;
        if let Some(from) = from {
            mail.expect(from, Raw::of_mut(&mut len));
            mail.receive()?;
            let len = Some(u64::from_le_bytes(len) as usize).filter(|&len| len <= MOST_BYTES);
            received.resize(len.ok_or("it is too long").doing("read another host's part of a collective")?, 0);
            mail.expect(from, Raw::of_mut(&mut received));
        }
        mail.wait()?;
        drop(mail);
        Ok(received)
    }

    fn hand_out(&mut self, all: &mut Vec<u8>) -> Result<()> {
        let fits = self.is_leader() && all.len() + 8 <= self.turn.rounds.payload_len;
        let len = (all.len() as u64).to_ne_bytes();
        self.turn.publish(&[&len[..], if fits { &all[..] } else { &[] }].concat())?;
        let (len, bytes) = self.turn.published(0).split_first_chunk().expect("the length is there");
        let len = u64::from_ne_bytes(*len) as usize;
        if bytes.len() == len {
            bytes.clone_into(all);
            return Ok(());
        }
        all.resize(len, 0);
        let all = Raw::of_mut(all);
        movement::broadcast(self.turn, 0, all, all)
    }

    pub(in crate::collective) fn sync(&mut self) -> Result<()> {
        self.round(Raw::of(&[])).map(drop)
    }

    pub(in crate::collective) fn all(&mut self, holds: bool) -> Result<bool> {
        let entries = self.round(Raw::of(&[holds.into()]))?;
        Ok((0..self.members()).all(|member| entries.of(member) == [1]))
    }

    pub(in crate::collective) fn share<T: Serialize + DeserializeOwned>(&mut self, own: Result<T>) -> Result<Vec<T>> {
        let entries = self.round(Raw::of(&rounds::pack(&own)?))?;
        own?;
        self.group.pes.iter().enumerate().map(|(member, &pe)| rounds::unpack(pe, entries.of(member))).collect()
    }
}

#[cfg(any(test, fuzzing))]
pub(crate) fn fuzz(bytes: &[u8]) {
    if let Ok(entries) = Entries::parse(bytes.to_vec(), 2) {
        assert!(entries.of(0).len() + entries.of(1).len() + 2 * HEAD <= bytes.len());
        let _ = rounds::unpack::<(Vec<usize>, usize)>(0, entries.of(0));
        let _ = entries.found[0].0.to_string();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn entries_are_read_back_and_damaged_ones_are_never_overrun(
            payloads in prop::collection::vec(prop::collection::vec(any::<u8>(), 0..50), 1..6),
            (place, byte) in any::<(prop::sample::Index, u8)>(),
        ) {
            let own = |(member, bytes): (usize, &Vec<u8>)| entry(member as u64, Call([1, 2]), Raw::of(bytes)).split_off(LENGTH);
            let once: Vec<u8> = payloads.iter().enumerate().rev().flat_map(own).collect();
            let mut bytes = [&[0; LENGTH], &once[..]].concat();
            let entries = Entries::parse([&bytes[..], &once].concat(), payloads.len()).unwrap();
            prop_assert!(payloads.iter().enumerate().all(|(member, payload)| entries.of(member) == payload));
            prop_assert!(Entries::parse(bytes[..place.index(bytes.len())].to_vec(), payloads.len()).is_err());
            *place.get_mut(&mut bytes) = byte;
            if let Ok(entries) = Entries::parse(bytes.clone(), payloads.len()) {
                prop_assert!((0..payloads.len()).map(|member| HEAD + entries.of(member).len()).sum::<usize>() <= bytes.len());
            }
        }
    }
}
