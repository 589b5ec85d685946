//! What is said in a meeting after a visitor's hello.

use std::net::IpAddr;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::bootstrap::roster::Entry;

/// Shared, since a piece of the table is passed on as it came.
pub(in crate::bootstrap) type Bytes = Rc<[u8]>;

/// So much of the table fits in a message.
pub(super) const PIECE: usize = 15 << 10;

/// Where a visitor listens for its children, with the meeting's secret.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(in crate::bootstrap) struct Door {
    pub(in crate::bootstrap) name: [u8; 16],
    /// Zero for a Unix socket.
    pub(in crate::bootstrap) port: u16,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Parent {
    pub(super) pe: usize,
    pub(super) door: Door,
    pub(super) ip: Option<IpAddr>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Message<'a> {
    /// From parent to child.
    Piece {
        bytes: &'a [u8],
        is_last: bool,
    },
    /// It stays the second, where every version looks for it.
    Failed(&'a str),
    /// From the host to a visitor.
    GoTo(Parent),
    /// From a visitor to its parent, which answers with `Welcome`.
    Child(usize),
    Welcome,
    /// From a visitor to the host.
    Seated,
}

impl<'a> Message<'a> {
    pub(super) fn encode(&self) -> Bytes {
        postcard::to_stdvec(self).expect("messages are plain data").into()
    }

    pub(super) fn decode(bytes: &'a [u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

/// Every PE's entry, as the messages in which they travel.
#[derive(Default)]
pub(in crate::bootstrap) struct Table(pub(super) Vec<Bytes>);

impl Table {
    pub(in crate::bootstrap) fn of(entries: &[Entry]) -> Self {
        let whole = postcard::to_stdvec(entries).expect("entries are plain data");
        let last = whole.len().div_ceil(PIECE) - 1;
        let piece = |(index, bytes)| Message::Piece { bytes, is_last: index == last }.encode();
        Self(whole.chunks(PIECE).enumerate().map(piece).collect())
    }

    pub(in crate::bootstrap) fn entries(self, n_pes: usize) -> Result<Vec<Entry>, String> {
        let mut whole = Vec::new();
        for piece in self.0 {
            if let Some(Message::Piece { bytes, .. }) = Message::decode(&piece) {
                whole.extend_from_slice(bytes);
            }
        }
        let entries = postcard::from_bytes(&whole).ok().filter(|entries: &Vec<Entry>| entries.len() == n_pes);
        entries.ok_or_else(|| "the table of the PEs is damaged".into())
    }
}
