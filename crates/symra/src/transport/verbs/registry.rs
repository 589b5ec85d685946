//! Gives memory to NICs. Its registrations belong to the memory, and go with it: there is no cache to go stale.
//!
//! A region is registered at once. A piece of a heap is when a transfer first needs it, so that memory which no
//! link touches is never pinned.

use std::collections::BTreeMap;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use symra_verbs::{Access, Device, Pages, Registration};

use super::budget::Share;
use super::pinned::refusal;
use super::{MAX_RAILS, Nics};
use crate::error::size;
use crate::memory::GRANULE;
use crate::process::lock;
use crate::transport::link::Span;
use crate::transport::{Registered, random};

/// The keys of one piece of memory, for each rail of a connection.
pub(crate) type Keys = [u32; MAX_RAILS];

/// How a NIC gets at memory.
pub(crate) enum Method {
    Pinned,
    OnDemand,
    PeerMem,
    /// The file starts at the page that holds the first byte. It is closed once the nearest NICs have it.
    DmaBuf(Option<OwnedFd>),
}

/// A piece as the NICs of a connection know it.
pub(crate) struct Window {
    /// From this process's addresses to theirs.
    pub(crate) shift: usize,
    pub(crate) local: Keys,
    pub(crate) remote: Keys,
}

/// `None` while the memory is not for NICs.
#[derive(Default)]
pub(crate) struct Pins(Mutex<Option<Pinning>>);

struct Pinning {
    method: Method,
    shift: usize,
    /// By the piece's address and that of the device. A refusal is kept too, since it costs as much.
    pieces: BTreeMap<(usize, usize), Result<Pin, String>>,
}

struct Pin {
    registration: Registration,
    _share: Option<Share>,
}

impl Pins {
    /// Once this returns, no NIC touches the memory.
    pub(crate) fn clear(&self) {
        lock(&self.0).take();
    }

    /// Whether a NIC has the piece that starts at an address.
    pub(crate) fn holds(&self, piece: usize) -> bool {
        let holds = |it: &Pinning| it.pieces.range((piece, 0)..=(piece, usize::MAX)).any(|(_, pin)| pin.is_ok());
        lock(&self.0).as_ref().is_some_and(holds)
    }

    pub(crate) fn is_on_demand(&self) -> bool {
        matches!(*lock(&self.0), Some(Pinning { method: Method::OnDemand, .. }))
    }
}

impl Pinning {
    /// # Safety
    /// As for [`Registrar::window`].
    unsafe fn pin(&mut self, nics: &Nics, device: &Arc<Device>, piece: Span, writable: bool) -> &Result<Pin, String> {
        let (address, access) = (piece.start.wrapping_add(self.shift) as u64, Access::Remote { writable });
        // SAFETY: the caller's promise.
        let register = |pages: Pages| unsafe { device.register(pages, piece.len, address, access) };
        let pin = || {
            if piece.len as u64 > device.limits().max_registration {
                return Err(format!("{} registers at most {}", device.name(), size(device.limits().max_registration)));
            }
            if let Method::OnDemand = self.method {
                match register(Pages::OnDemand) {
                    Ok(registration) => return Ok(Pin { registration, _share: None }),
                    Err(_) => self.method = Method::Pinned,
                }
            }
            let page = rustix::param::page_size();
            let locked = (piece.start + piece.len).next_multiple_of(page) - piece.start / page * page;
            let (pages, _share) = match &self.method {
                Method::DmaBuf(None) => return Err(format!("{} is far from the GPU", device.name())),
                Method::DmaBuf(Some(file)) => (Pages::DmaBuf(file.as_fd(), (piece.start % page) as u64), None),
                Method::PeerMem => (Pages::At(piece.start), None),
                _ => (Pages::At(piece.start), Some(nics.budget.take(locked)?)),
            };
            let registration = register(pages).map_err(|error| refusal(device, piece.len, &error))?;
            Ok(Pin { registration, _share })
        };
        self.pieces.entry((piece.start, Arc::as_ptr(device) as usize)).or_insert_with(pin)
    }
}

impl Nics {
    pub(crate) fn host_method(&self) -> Method {
        if self.on_demand { Method::OnDemand } else { Method::Pinned }
    }

    /// Lets transfers register the pieces of symmetric memory.
    pub(crate) fn allow(&self, memory: &Registered) {
        *lock(&memory.pins.0) = Some(Pinning { method: self.host_method(), shift: 0, pieces: BTreeMap::new() });
    }

    /// The rails that links are likely to take, one for each device.
    pub(crate) fn nearest(self: &Arc<Self>) -> Registrar {
        let mut rails = Vec::from_iter(0..self.rails.len());
        rails.dedup_by_key(|rail| Arc::as_ptr(&self.rails[*rail].device));
        let is_any_near = self.rails.iter().any(|rail| !rail.offer.far);
        rails.retain(|&rail| self.rails[rail].offer.far != is_any_near);
        rails.truncate(self.max_rails);
        Registrar::new(self.clone(), rails)
    }

    /// Registers a region with the nearest NICs, or says why not. Others get it when a link needs them, unless it is a dma-buf.
    ///
    /// # Safety
    /// As for [`Registrar::window`].
    pub(crate) unsafe fn pin(self: &Arc<Self>, memory: &Registered, method: Method) -> Result<(), String> {
        // A NIC's keys are short, and recur. Under a random address no guessed or stale one reaches the region.
        let address = u64::from_ne_bytes(random().map_err(|error| error.to_string())?) as usize >> 8;
        let hidden = (address / GRANULE * GRANULE + memory.start % GRANULE).wrapping_sub(memory.start);
        let pin = |method, shift| {
            *lock(&memory.pins.0) = Some(Pinning { method, shift, pieces: BTreeMap::new() });
            // SAFETY: the caller's promise.
            unsafe { self.nearest().try_window(memory, memory.piece_at(0)) }.inspect_err(|_| memory.pins.clear())
        };
        match method {
            // Paging on demand works only under the real address.
            Method::OnDemand if pin(Method::OnDemand, 0).is_ok() && memory.pins.is_on_demand() => {}
            Method::OnDemand => _ = pin(Method::Pinned, hidden)?,
            method => _ = pin(method, hidden)?,
        }
        if let Some(Pinning { method: Method::DmaBuf(file), .. }) = &mut *lock(&memory.pins.0) {
            file.take();
        }
        Ok(())
    }

    pub(crate) fn say_once_that_it_stages(&self, why: &str) {
        if !self.has_staged.swap(true, Ordering::Relaxed) {
            eprintln!("symra: some transfers are staged, since their memory cannot be registered: {why}");
        }
    }
}

/// Registers memory on the rails of one connection.
#[derive(Clone)]
pub(crate) struct Registrar {
    pub(super) nics: Arc<Nics>,
    pub(super) rails: Vec<usize>,
}

impl Registrar {
    pub(super) fn new(nics: Arc<Nics>, rails: Vec<usize>) -> Self {
        Self { nics, rails }
    }

    /// `None` if the piece must be staged.
    ///
    /// # Safety
    /// The piece stays mapped to the same pages until its pins are cleared, and peers may change it.
    pub(crate) unsafe fn window(&self, memory: &Registered, piece: Span) -> Option<Window> {
        // SAFETY: the caller's promise.
        let window = unsafe { self.try_window(memory, piece) };
        window.inspect_err(|why| self.nics.say_once_that_it_stages(why)).ok().flatten()
    }

    unsafe fn try_window(&self, memory: &Registered, piece: Span) -> Result<Option<Window>, String> {
        let Some(pinning) = &mut *lock(&memory.pins.0) else { return Ok(None) };
        let mut window = Window { shift: pinning.shift, local: Keys::default(), remote: Keys::default() };
        for (index, &rail) in self.rails.iter().enumerate() {
            // SAFETY: the caller's promise.
            let pin = unsafe { pinning.pin(&self.nics, &self.nics.rails[rail].device, piece, memory.writable) };
            let Pin { registration, .. } = pin.as_ref().map_err(String::clone)?;
            (window.local[index], window.remote[index]) = (registration.local_key, registration.remote_key);
        }
        Ok(Some(window))
    }
}
