//! The control channels between exporters and importers, and the thread that serves them.
//!
//! That thread answers importers, so an exporter that computes or sleeps delays nobody. It also hears that a
//! region was released, or that its exporter has ended. Worlds share their memory through it too.

mod call;
mod exports;
mod messages;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::{Arc, Mutex, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rustix::event::{EventfdFlags, PollFd, PollFlags, eventfd, poll};
use serde::{Deserialize, Serialize};

pub(super) use call::{Call, Ending, Pending};
pub use exports::Notification;
pub(super) use exports::{Exports, Offer};
#[cfg(any(test, fuzzing))]
pub(super) use messages::fuzz;
pub(super) use messages::{Answer, Message, Near, Question, Sharing, Terms, Token};

use crate::error::{Doing, Result};
use crate::process::{Origin, lock, spawn_aside};
use crate::transport::{Address, Channel, Event, Listener, random};

/// How long a PE may take to answer. Only a stopped process takes any time at all.
const PATIENCE: Duration = Duration::from_secs(300);

/// What the thread shares with those who call and export.
pub(super) struct Board {
    pub(super) address: Address,
    /// `None` once the thread has stopped.
    listener: Mutex<Option<Listener>>,
    pub(super) exports: Exports,
    /// By the number of the channel.
    calls: Mutex<HashMap<u64, Weak<Call>>>,
    stop: OwnedFd,
}

impl Board {
    fn with_listener<R>(&self, work: impl FnOnce(&mut Listener) -> R) -> Option<R> {
        lock(&self.listener).as_mut().map(work)
    }

    fn post(&self, channel: u64, message: &Message, file: Option<Arc<OwnedFd>>) {
        self.with_listener(|listener| listener.post(channel, message, file));
    }

    /// Serves an importer that has called at the endpoint's port.
    pub(super) fn admit(&self, channel: Channel) {
        if channel.socket().keep_alive_strictly().is_ok() {
            self.with_listener(|listener| listener.adopt(channel, false));
        }
    }

    fn serve(&self, has_work: &OwnedFd) -> io::Result<()> {
        loop {
            let mut sources = [PollFd::new(&self.stop, PollFlags::IN), PollFd::new(has_work, PollFlags::IN)];
            rustix::io::retry_on_intr(|| poll(&mut sources, None))?;
            if !sources[0].revents().is_empty() {
                return Ok(());
            }
            self.with_listener(Listener::next_ready).flatten().into_iter().for_each(|event| self.handle(event));
        }
    }

    fn handle(&self, event: Event<Message>) {
        let (Event::Message(channel, ..) | Event::Closed(channel)) = event;
        let call = lock(&self.calls).get(&channel).map(Weak::upgrade);
        match (event, call) {
            (_, Some(None)) => {}
            (Event::Message(_, message, file), Some(Some(call))) => call.hear(message, file),
            (Event::Closed(_), Some(Some(call))) => call.end(true),
            (Event::Message(_, message, _), None) => self.exports.hear(self, channel, message),
            (Event::Closed(_), None) => self.exports.forget(channel),
        }
    }
}

pub(crate) struct Switchboard {
    pub(super) board: Arc<Board>,
    /// A world's calls to the other PEs of its host.
    neighbours: Mutex<HashMap<Address, Arc<Call>>>,
    thread: Option<JoinHandle<()>>,
    origin: Origin,
}

/// All that a PE of this host needs in order to fetch a [`SharedFile`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct FileCard {
    exporter: Address,
    token: Token,
    pub(crate) len: usize,
}

/// Memory that a world exports. Dropping it ends the export, but not the mappings that other PEs have made.
pub(crate) struct SharedFile {
    pub(crate) card: FileCard,
    board: Arc<Board>,
}

impl Drop for SharedFile {
    fn drop(&mut self) {
        self.board.exports.withdraw(&self.board, self.card.token, false);
    }
}

impl Switchboard {
    pub(crate) fn new() -> Result<Self> {
        let address = Address::random()?;
        let open = || -> io::Result<Self> {
            let listener = Listener::bind(address)?;
            let (has_work, stop) = (listener.as_fd().try_clone_to_owned()?, eventfd(0, EventfdFlags::CLOEXEC)?);
            let (listener, exports, calls) = (Some(listener).into(), Exports::default(), Mutex::default());
            let board = Arc::new(Board { address, listener, exports, calls, stop });
            let served = board.clone();
            let thread = spawn_aside("symra-progress", move || {
                if let Err(error) = served.serve(&has_work) {
                    eprintln!("symra: this process no longer serves its peers: {error}");
                }
                lock(&served.listener).take();
                let calls = std::mem::take(&mut *lock(&served.calls));
                calls.values().filter_map(Weak::upgrade).for_each(|call| call.end(false));
            })?;
            Ok(Self { board, neighbours: Mutex::default(), thread: Some(thread), origin: Origin::here() })
        };
        open().doing("open an endpoint")
    }

    /// Exports the memory behind a file descriptor: a memory file, or a CUDA allocation.
    pub(crate) fn export(&self, file: Arc<OwnedFd>, len: usize) -> Result<SharedFile> {
        let token = random()?;
        self.board.exports.add(token, Arc::new((file, len)));
        Ok(SharedFile { card: FileCard { exporter: self.board.address, token, len }, board: self.board.clone() })
    }

    /// Fetches that descriptor, ready to be mapped.
    pub(crate) fn import(&self, card: &FileCard) -> Result<OwnedFd> {
        let deadline = Instant::now() + PATIENCE;
        let call = match lock(&self.neighbours).entry(card.exporter) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(new) => Channel::connect(&card.exporter, deadline)
                .and_then(|channel| Call::new(&self.board, channel))
                .map(|call| new.insert(call).clone()),
        };
        call.and_then(|call| call.fetch_file(card.token, 0, deadline))
            .map(|(file, _)| file)
            .doing("import a peer's memory")
    }

    /// Runs `action` once the exporter of an imported file is gone.
    pub(crate) fn watch(&self, imported: &FileCard, action: impl FnOnce() + Send + 'static) {
        let call = lock(&self.neighbours)[&imported.exporter].clone();
        call.listen(|_| action());
    }

    /// Stops serving. Those who watch this endpoint hear of it at once.
    pub(crate) fn hang_up(&self) {
        let _ = rustix::io::write(&self.board.stop, &1u64.to_ne_bytes());
    }
}

impl Drop for Switchboard {
    fn drop(&mut self) {
        if self.origin.is_here() {
            self.hang_up();
            self.thread.take().map(JoinHandle::join);
        } else {
            std::mem::forget((self.thread.take(), std::mem::take(&mut self.neighbours)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::MemoryFile;

    #[test]
    fn a_file_can_be_imported_until_it_is_dropped() {
        let (exporter, importer) = (Switchboard::new().unwrap(), Switchboard::new().unwrap());
        let file = MemoryFile::new(c"test", 4096).unwrap();
        rustix::io::pwrite(&file.0, b"shared", 100).unwrap();
        let shared = exporter.export(file.0, 4096).unwrap();
        let card = shared.card;

        let mut bytes = [0; 6];
        rustix::io::pread(importer.import(&card).unwrap(), &mut bytes, 100).unwrap();
        assert_eq!(&bytes, b"shared");
        drop(shared);
        assert!(importer.import(&card).unwrap_err().to_string().contains("no longer exported"));

        let (gone, told) = std::sync::mpsc::channel();
        importer.watch(&card, move || gone.send(()).unwrap());
        assert!(told.try_recv().is_err());
        drop(exporter);
        told.recv_timeout(Duration::from_secs(10)).unwrap();
    }
}
