//! Regions: memory that processes which are not one job export, import, read and write.
//!
//! An exporter has [`region`]s, and an importer has [`import`]s, which it reaches through a [`peer`]. They talk over
//! [`control`] channels. A [`batch`] becomes [`moves`], which the [`engine`] sees through.

mod allocation;
mod batch;
mod control;
mod descriptor;
mod engine;
mod import;
mod moves;
mod peer;
mod pieces;
mod region;
mod route;
mod transfer;

use std::collections::{BTreeMap, HashMap};
use std::net::Ipv4Addr;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

pub use batch::Batch;
pub use control::Notification;
pub(crate) use control::{FileCard, SharedFile, Switchboard};
pub use descriptor::MAX_DESCRIPTOR_LEN;
#[cfg(any(test, fuzzing))]
pub(crate) use descriptor::fuzz;
pub use import::Import;
pub use pieces::Piece;
pub use region::{Access, Memory, Region, RegionInfo, RegionOptions};
pub use route::Route;
pub use transfer::Transfer;

use crate::error::{Doing, Error, Result};
use crate::gpu::Aperture;
use crate::job::{Door, Whereabouts};
use crate::process::{Origin, lock};
use crate::transport::link::{Arrival, Network, Wires};
use crate::transport::{Listener, own_ips, random};
use crate::{Settings, Transport};
use allocation::Allocation;
use descriptor::{Exporter, MOST_IPS};
use engine::Engine;
use peer::Peers;

/// Exports regions of this process's memory, and imports those of any other. It needs no job.
///
/// Every call is safe from any thread. It serves its importers for as long as it, or any of its regions, exists.
///
/// ```
/// # fn main() -> symra::Result<()> {
/// # let mut settings = symra::Settings::default();
/// # settings.endpoint_address = "127.0.0.1:0".parse().ok();
/// let exporter = symra::Endpoint::with(&settings)?;
/// let region = exporter.alloc(4096)?;
/// let descriptor: Vec<u8> = region.export();
///
/// // In any process, on any host:
/// let import = symra::Endpoint::with(&settings)?.import(&descriptor)?;
/// import.write(100, b"hello")?;
///
/// let mut bytes = [0; 5];
/// region.read(100, &mut bytes)?;
/// assert_eq!(&bytes, b"hello");
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Endpoint(Own<Core>);

struct Core {
    /// Dropped first, since it uses all the rest.
    engine: Engine,
    network: Arc<Network>,
    switchboard: Switchboard,
    whereabouts: Exporter,
    peers: Arc<Peers>,
    regions: region::Table,
    /// By their first address.
    allocations: Mutex<BTreeMap<usize, Weak<Allocation>>>,
    /// Numbers the regions and the allocations.
    numbers: AtomicU64,
    bar1_limit: Option<usize>,
    _door: Door,
    /// By device number, for each GPU that has had a region.
    apertures: Mutex<HashMap<usize, Arc<Aperture>>>,
}

impl Endpoint {
    /// Opens an endpoint with the settings of the environment.
    pub fn open() -> Result<Self> {
        Self::with(&Settings::from_env()?)
    }

    /// Opens an endpoint. It listens at a TCP port unless the transport is [`Transport::Shm`].
    pub fn with(settings: &Settings) -> Result<Self> {
        let (switchboard, wires) = (Switchboard::new()?, Wires::find(settings, 0));
        if let (Some(Transport::Verbs), Err(why)) = (settings.transport, wires.nics()) {
            return Err(Error::System { action: "use SYMRA_TRANSPORT=verbs".into(), cause: why.into() });
        }
        let (address, at) = (switchboard.board.address, settings.endpoint_address);
        let at = at.unwrap_or((Ipv4Addr::UNSPECIFIED, 0).into());
        let door = (settings.transport != Some(Transport::Shm)).then(|| Listener::bind(address.at(at)));
        let door = door.transpose().doing(&format!("listen at {at}"))?;
        let mut ips = if door.is_some() && at.ip().is_unspecified() { own_ips()? } else { vec![at.ip()] };
        ips.truncate(if door.is_some() { MOST_IPS } else { 0 });
        let host = Whereabouts::own(settings, usize::from_ne_bytes(random()?))?.host;
        let whereabouts = Exporter { address, host, port: door.as_ref().map_or(0, Listener::port), ips };

        let network = Network::new(wires, 0).doing("prepare for links")?;
        let core = Core {
            engine: Engine::start(network.clone()).doing("start a thread for transfers")?,
            peers: Peers::new(switchboard.board.clone(), network.clone(), host, settings),
            network,
            switchboard,
            whereabouts,
            regions: region::Table::default(),
            allocations: Mutex::default(),
            numbers: 1.into(),
            bar1_limit: settings.bar1_limit,
            _door: Door::open(),
            apertures: Mutex::default(),
        };
        let board = core.switchboard.board.clone();
        let admit = move |arrival| {
            if let Arrival::Control(channel) = arrival {
                board.admit(channel);
            }
        };
        core.network.start(door, admit).doing("start a thread for links")?;
        Ok(Self(Own::new(core)))
    }

    /// Takes the oldest notification, after waiting for one for at most `timeout`.
    pub fn next_notification(&self, timeout: Duration) -> Option<Notification> {
        self.0.switchboard.board.exports.next_notification(timeout)
    }

    /// The GPU on which this endpoint has had regions, or the first of several.
    fn usual_gpu(&self) -> Option<usize> {
        lock(&self.0.apertures).keys().copied().min()
    }

    fn is(&self, other: &Self) -> bool {
        std::ptr::eq(&*self.0, &*other.0)
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        self.network.stop();
    }
}

impl std::fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Exporter { ips, port, .. } = &self.0.whereabouts;
        f.debug_struct("Endpoint").field("ips", ips).field("port", port).finish()
    }
}

/// A shared value that a forked child never drops, since it has none of the threads that this would wait for.
struct Own<T>(Arc<T>, Origin);

impl<T> Own<T> {
    fn new(value: T) -> Self {
        Self(Arc::new(value), Origin::here())
    }
}

impl<T> Clone for Own<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1)
    }
}

impl<T> Deref for Own<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Drop for Own<T> {
    fn drop(&mut self) {
        if Arc::strong_count(&self.0) == 1 && !self.1.is_here() {
            std::mem::forget(self.0.clone());
        }
    }
}
