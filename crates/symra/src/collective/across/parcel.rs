//! What a leader sends in a step of a round: a head with its call, and a body that is data or an error.

use super::WINDOW;
use crate::buffer::Raw;
use crate::collective::Call;
use crate::error::{Doing, Error, Result};

/// Four little-endian words: the length of the body, whether that is an error, and the call.
pub(super) const HEAD: usize = 32;
/// The longest body that a leader believes another to send.
const MOST_BYTES: usize = 256 << 20;

pub(super) struct Parcel {
    /// Never shortened during a call, so that it is not zeroed again.
    bytes: Vec<u8>,
    /// Of the body.
    len: usize,
}

/// A team keeps them, so that a round need not allocate.
#[derive(Default)]
pub(super) struct Parcels {
    pub(super) own: Parcel,
    pub(super) other: Parcel,
    /// For what a collective remembers from step to step.
    pub(super) spare: Parcel,
}

impl Parcels {
    /// Gives back what an unusually long one took.
    pub(super) fn trim(&mut self) {
        let all = [&mut self.own, &mut self.other, &mut self.spare];
        all.into_iter().filter(|parcel| parcel.bytes.len() > WINDOW).for_each(|parcel| *parcel = Parcel::default());
    }

    #[cfg(test)]
    pub(super) fn bytes(&self) -> usize {
        [&self.own, &self.other, &self.spare].iter().map(|parcel| parcel.bytes.capacity()).sum()
    }
}

impl Default for Parcel {
    fn default() -> Self {
        Self { bytes: vec![0; HEAD], len: 0 }
    }
}

pub(super) fn well_formed(holds: bool) -> Result<()> {
    holds.then_some(()).ok_or("its length is wrong").doing("read another host's part of a collective")
}

impl Parcel {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn body(&self) -> &[u8] {
        &self.bytes[HEAD..][..self.len]
    }

    pub(super) fn body_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[HEAD..][..self.len]
    }

    /// What it adds to the body holds anything.
    pub(super) fn resize(&mut self, len: usize) -> Raw<u8> {
        self.bytes.resize(self.bytes.len().max(HEAD + len), 0);
        self.len = len;
        Raw::of_mut(self.body_mut())
    }

    pub(super) fn set(&mut self, bytes: Raw<u8>) {
        self.resize(bytes.len).copy_from(bytes);
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        let start = self.len;
        self.resize(start + bytes.len());
        self.body_mut()[start..].copy_from_slice(bytes);
    }

    /// Returns the head and the body, which an error replaces.
    pub(super) fn seal(&mut self, call: Call, error: Option<&Error>) -> &[u8] {
        error.inspect(|error| self.set(Raw::of(&postcard::to_stdvec(error).unwrap_or_default())));
        let head = [self.len as u64, error.is_some().into(), call.0[0], call.0[1]];
        *self.head() = zerocopy::transmute!(head.map(u64::to_le));
        &self.bytes[..HEAD + self.len]
    }

    pub(super) fn head(&mut self) -> &mut [u8; HEAD] {
        self.bytes.first_chunk_mut().expect("it always has one")
    }

    fn words(&mut self) -> [u64; 4] {
        let words: [u64; 4] = zerocopy::transmute!(*self.head());
        words.map(u64::from_le)
    }

    /// Makes room for the body that the head announces.
    pub(super) fn announced(&mut self) -> Result<Raw<u8>> {
        let len = self.words()[0] as usize;
        well_formed(len <= MOST_BYTES).map(|()| self.resize(len))
    }

    /// The call, or the error that came in its place.
    pub(super) fn open(&mut self) -> Result<Call> {
        match self.words() {
            [_, 0, call @ ..] => Ok(Call(call)),
            _ => Err(postcard::from_bytes(self.body()).doing("read another host's error")?),
        }
    }
}

#[cfg(any(test, fuzzing))]
pub(crate) fn fuzz(bytes: &[u8]) {
    let (Some((head, body)), mut parcel) = (bytes.split_first_chunk(), Parcel::default()) else { return };
    *parcel.head() = *head;
    // A longer one would only be waited for.
    let len = parcel.words()[0] as usize;
    if (len <= body.len() || len > MOST_BYTES)
        && let Ok(place) = parcel.announced()
    {
        place.copy_from(Raw::of(&body[..len]));
        let _ = parcel.open().map(|call| call.to_string()).map_err(|error| error.to_string());
        let _ = super::values::read::<Vec<(usize, Vec<usize>)>>(&parcel);
    }
}
