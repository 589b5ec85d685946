//! An endpoint exports regions of its own memory and imports those of others. It needs no job.
//!
//! Its progress thread answers importers, so an exporter that computes or sleeps delays nobody, and
//! reports exporters whose process has ended.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::error::{Doing, Result};
use crate::process::{Origin, lock, spawn_aside};
use crate::transport::{Address, Channel, Event, Listener, Watcher, random};

/// How long an exporter may take to answer. Only a stopped process takes any time at all.
const PATIENCE: Duration = Duration::from_secs(300);
const STOP: u32 = u32::MAX;

/// Names a region at its endpoint. It is random, so knowing it is the right to import the region.
type Token = [u8; 16];

/// All that it takes to import a region.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Descriptor {
    exporter: Address,
    token: Token,
    pub(crate) len: usize,
}

/// Exported memory. Dropping it ends the export, but not the mappings that importers have made.
pub(crate) struct Region {
    pub(crate) descriptor: Descriptor,
    served: Arc<Served>,
}

impl Drop for Region {
    fn drop(&mut self) {
        lock(&self.served.regions).remove(&self.descriptor.token);
    }
}

/// What the progress thread works from.
#[derive(Default)]
struct Served {
    regions: Mutex<HashMap<Token, Arc<OwnedFd>>>,
    on_hang_up: Mutex<Vec<Arc<dyn Fn() + Send + Sync>>>,
}

pub(crate) struct Endpoint {
    address: Address,
    served: Arc<Served>,
    exporters: Mutex<HashMap<Address, Channel>>,
    watcher: Watcher,
    stop: UnixStream,
    progress: Option<JoinHandle<()>>,
    origin: Origin,
}

impl Endpoint {
    pub(crate) fn new() -> Result<Self> {
        let address = Address::random()?;
        let open = || -> io::Result<Self> {
            let listener = Listener::bind(address)?;
            let watcher = listener.watcher();
            let (stop, stopped) = UnixStream::pair()?;
            watcher.watch(&stopped, STOP)?;
            let served = Arc::<Served>::default();
            let work = served.clone();
            let progress = Some(spawn_aside("symra-progress", move || {
                let _stopped = stopped;
                if let Err(error) = serve(listener, &work) {
                    eprintln!("symra: this process no longer serves its peers: {error}");
                }
            })?);
            Ok(Self { address, served, exporters: Mutex::default(), watcher, stop, progress, origin: Origin::here() })
        };
        open().doing("open an endpoint")
    }

    /// Exports the memory behind a file descriptor: a memory file, or a CUDA allocation.
    pub(crate) fn export(&self, memory: Arc<OwnedFd>, len: usize) -> Result<Region> {
        let token = random()?;
        lock(&self.served.regions).insert(token, memory);
        Ok(Region { descriptor: Descriptor { exporter: self.address, token, len }, served: self.served.clone() })
    }

    /// Fetches a region's memory, ready to be mapped.
    pub(crate) fn import(&self, descriptor: &Descriptor) -> Result<OwnedFd> {
        let deadline = Instant::now() + PATIENCE;
        let fetch = || {
            let mut exporters = lock(&self.exporters);
            let channel = match exporters.entry(descriptor.exporter) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Channel::connect(&descriptor.exporter, deadline)?),
            };
            channel.send(&descriptor.token, None, deadline)?;
            // The answer repeats the token, so that a late one is not taken for the next.
            loop {
                let (token, memory) = channel.receive::<Token>(deadline)?;
                if token == descriptor.token {
                    return memory.ok_or_else(|| io::Error::other("it is no longer exported"));
                }
            }
        };
        fetch().doing("import a peer's memory")
    }

    /// Runs `action` on the progress thread once the exporter of an imported region is gone.
    pub(crate) fn watch(&self, imported: &Descriptor, action: impl Fn() + Send + Sync + 'static) -> Result<()> {
        let mut actions = lock(&self.served.on_hang_up);
        actions.push(Arc::new(action));
        self.watcher.watch(&lock(&self.exporters)[&imported.exporter], actions.len() as u32 - 1).doing("watch a peer")
    }

    /// Stops serving. Those who watch this endpoint hear of it at once.
    pub(crate) fn hang_up(&self) {
        let _ = self.stop.shutdown(std::net::Shutdown::Both);
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        let progress = self.progress.take();
        if self.origin.is_here() {
            self.hang_up();
            progress.map(JoinHandle::join);
        } else {
            std::mem::forget(progress);
        }
    }
}

fn serve(mut listener: Listener, served: &Served) -> io::Result<()> {
    loop {
        match listener.next::<Token>(None)? {
            Some(Event::Message(number, token)) => {
                let memory = lock(&served.regions).get(&token).cloned();
                if let Some(channel) = listener.channel(number) {
                    // An importer that does not read its answers gets none.
                    let _ = channel.send(&token, memory.as_deref().map(AsFd::as_fd), Instant::now());
                }
            }
            Some(Event::HungUp(STOP)) => return Ok(()),
            Some(Event::HungUp(tag)) => {
                let action = lock(&served.on_hang_up)[tag as usize].clone();
                action();
            }
            Some(Event::Closed(_)) | None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::MemoryFile;

    #[test]
    fn a_region_can_be_imported_until_it_is_dropped() {
        let (exporter, importer) = (Endpoint::new().unwrap(), Endpoint::new().unwrap());
        let file = MemoryFile::new(c"test", 4096).unwrap();
        rustix::io::pwrite(&file.0, b"shared", 100).unwrap();
        let region = exporter.export(file.0, 4096).unwrap();
        let descriptor = region.descriptor;

        let mut bytes = [0; 6];
        rustix::io::pread(importer.import(&descriptor).unwrap(), &mut bytes, 100).unwrap();
        assert_eq!(&bytes, b"shared");
        drop(region);
        assert!(importer.import(&descriptor).unwrap_err().to_string().contains("no longer exported"));

        let (gone, told) = std::sync::mpsc::channel();
        importer.watch(&descriptor, move || gone.send(()).unwrap()).unwrap();
        assert!(told.try_recv().is_err());
        drop(exporter);
        told.recv_timeout(Duration::from_secs(10)).unwrap();
    }
}
