//! What importers and exporters say to each other. A channel limits each message to 16 KiB.

use serde::{Deserialize, Serialize};

use crate::transport::RegionKey;
use crate::transport::mapped::Atomic;

/// Names a region at its endpoint. It is random, so knowing it is the right to import the region.
pub(in crate::endpoint) type Token = [u8; 16];

/// An importer numbers its questions. That of an import names the import from then on.
#[derive(Serialize, Deserialize)]
pub(in crate::endpoint) enum Message {
    Question(u64, Token, Question),
    Answer(u64, Answer),
    /// The importer no longer touches the region.
    Release(u64),
    /// The exporter asks for that.
    Revoke(u64),
    /// The importer has heard that, and finishes what it has begun.
    Finishing(u64),
}

#[derive(Serialize, Deserialize)]
pub(in crate::endpoint) enum Question {
    Import,
    /// One of the files that hold the region.
    File(usize),
    Notify(u64),
    /// On the word at an offset, of so many bytes.
    Atomic(usize, usize, Atomic),
}

#[derive(Serialize, Deserialize)]
pub(in crate::endpoint) enum Answer {
    Terms(Terms),
    /// Its length. The file comes with the message.
    File(usize),
    Notified,
    /// The word from before.
    Old(u64),
    /// There is no such region.
    Unknown,
    Refused(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::endpoint) struct Terms {
    pub(in crate::endpoint) key: RegionKey,
    pub(in crate::endpoint) len: usize,
    pub(in crate::endpoint) writable: bool,
    /// Its UUID.
    pub(in crate::endpoint) gpu: Option<[u8; 16]>,
    /// Only for an importer on the same host.
    pub(in crate::endpoint) near: Option<Near>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::endpoint) struct Near {
    pub(in crate::endpoint) address: usize,
    pub(in crate::endpoint) sharing: Option<Sharing>,
}

/// The memory around a region, as it can be mapped.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::endpoint) struct Sharing {
    /// The same for the regions that one mapping serves.
    pub(in crate::endpoint) allocation: u64,
    pub(in crate::endpoint) len: usize,
    /// Of the region within it.
    pub(in crate::endpoint) offset: usize,
    /// CUDA's name for memory from `cudaMalloc`. All other memory comes as files, one after another.
    pub(in crate::endpoint) handle: Option<[[u8; 32]; 2]>,
}

#[cfg(any(test, fuzzing))]
pub(in crate::endpoint) fn fuzz(bytes: &[u8]) {
    if let Ok(message) = postcard::from_bytes::<Message>(bytes) {
        assert!(postcard::to_stdvec(&message).unwrap().len() <= bytes.len());
    }
}
