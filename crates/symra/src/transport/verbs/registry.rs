//! The memory that an endpoint's NICs have. A piece is registered when a transfer first needs it, so
//! memory that no link touches is never pinned, and stays registered until the endpoint goes.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustix::process::{Resource, getrlimit};
use rustix::thread::{CapabilitySet, capabilities};
use symra_verbs::{Access, Device, Registration};

use super::pinned::refusal;
use super::{MAX_RAILS, Nics};
use crate::error::size;
use crate::process::lock;
use crate::transport::link::Span;

/// The keys of one piece of memory, for each rail of a connection.
pub(crate) type Keys = [u32; MAX_RAILS];

pub(super) struct Registry {
    /// By their first address. They do not overlap.
    pieces: BTreeMap<usize, Piece>,
    /// How many more bytes may be pinned.
    budget: u64,
    has_refused: bool,
}

struct Piece {
    len: usize,
    /// By the GUID of each device that was asked. A refusal is kept too, since it costs as much.
    registrations: BTreeMap<u64, Option<Registration>>,
}

impl Registry {
    pub(super) fn new() -> Self {
        let unlimited = capabilities(None).is_ok_and(|own| own.effective.contains(CapabilitySet::IPC_LOCK));
        // The other half is left for the buffers of links, which cannot do without.
        let budget = getrlimit(Resource::Memlock).current.filter(|_| !unlimited).map_or(u64::MAX, |limit| limit / 2);
        Self { pieces: BTreeMap::new(), budget, has_refused: false }
    }

    /// # Safety
    /// As for [`Registrar::keys`].
    unsafe fn register(&mut self, device: &Arc<Device>, span: Span) -> Option<&Registration> {
        let piece = self.pieces.entry(span.start).or_insert(Piece { len: span.len, registrations: BTreeMap::new() });
        let register = || {
            let left = self.budget.checked_sub(span.len as u64).ok_or_else(|| {
                let limit = getrlimit(Resource::Memlock).current.unwrap_or(u64::MAX);
                format!("{} has half of the {} that `ulimit -l` allows: raise it", device.name(), size(limit))
            });
            let registered = left.and_then(|left| {
                // SAFETY: the caller's promise.
                let new = unsafe { device.register(span.start as _, span.len, Access::Remote) };
                new.inspect(|_| self.budget = left).map_err(|error| refusal(device, span.len, &error))
            });
            if let Err(why) = &registered
                && !std::mem::replace(&mut self.has_refused, true)
            {
                eprintln!("symra: some transfers are copied, since their memory cannot be registered: {why}");
            }
            registered.ok()
        };
        piece.registrations.entry(device.limits().guid).or_insert_with(register).as_ref()
    }

    pub(super) fn holds(&self, address: usize) -> bool {
        let last = self.pieces.range(..=address).next_back();
        last.is_some_and(|(start, piece)| {
            address - start < piece.len && piece.registrations.values().any(Option::is_some)
        })
    }
}

/// Registers memory on the rails of one connection.
#[derive(Clone)]
pub(crate) struct Registrar {
    pub(super) nics: Arc<Nics>,
    rails: Vec<usize>,
}

impl Registrar {
    pub(super) fn new(nics: Arc<Nics>, rails: Vec<usize>) -> Self {
        Self { nics, rails }
    }

    /// The local and the remote keys of a piece, unless it cannot be registered.
    ///
    /// # Safety
    /// The piece stays mapped to the same pages, peers may change it, and it equals any piece that it overlaps.
    pub(crate) unsafe fn keys(&self, piece: Span) -> Option<(Keys, Keys)> {
        let (mut registry, mut local, mut remote) = (lock(&self.nics.registry), Keys::default(), Keys::default());
        for (index, &rail) in self.rails.iter().enumerate() {
            // SAFETY: the caller's promise.
            let registration = unsafe { registry.register(&self.nics.rails[rail].device, piece) }?;
            (local[index], remote[index]) = (registration.local_key, registration.remote_key);
        }
        Some((local, remote))
    }
}
