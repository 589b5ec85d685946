//! Serves many channels from one thread. A connection that is silent, sends rubbish or lacks the
//! secret is never heard of, and delays nobody.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::time::Instant;

use rustix::event::epoll::{self, CreateFlags, EventData, EventFlags};
use rustix::io::Errno;
use rustix::net::{accept_with, bind, listen};
use serde::de::DeserializeOwned;

use super::channel::{Address, Channel, Socket};

/// Tokens with this bit belong to a [`Watcher`].
const WATCHED: u64 = 1 << 63;
const ACCEPTING: u64 = 0;

pub(crate) enum Event<M> {
    /// A message, and the number of the channel on which it came.
    Message(u64, M),
    Closed(u64),
    /// What was given to [`Watcher::watch`] under this tag has hung up.
    HungUp(u32),
}

pub(crate) struct Listener {
    address: Address,
    socket: Socket,
    epoll: Arc<OwnedFd>,
    strangers: BTreeMap<u64, Socket>,
    channels: HashMap<u64, Channel>,
    last_token: u64,
}

impl Listener {
    pub(crate) fn bind(address: Address) -> io::Result<Self> {
        let socket = Socket::new()?;
        bind(&socket, &address.socket_address()?)?;
        listen(&socket, i32::MAX)?;
        let epoll = Arc::new(epoll::create(CreateFlags::CLOEXEC)?);
        epoll::add(&epoll, &socket, EventData::new_u64(ACCEPTING), EventFlags::IN)?;
        Ok(Self { address, socket, epoll, strangers: BTreeMap::new(), channels: HashMap::new(), last_token: ACCEPTING })
    }

    pub(crate) fn watcher(&self) -> Watcher {
        Watcher(self.epoll.clone())
    }

    pub(crate) fn channel(&mut self, number: u64) -> Option<&mut Channel> {
        self.channels.get_mut(&number)
    }

    /// Stops listening, which frees the address.
    pub(crate) fn into_channels(self) -> HashMap<u64, Channel> {
        self.channels
    }

    /// The next event, or `None` at the deadline.
    pub(crate) fn next<M: DeserializeOwned>(&mut self, deadline: Option<Instant>) -> io::Result<Option<Event<M>>> {
        loop {
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if left.is_some_and(|left| left.is_zero()) {
                return Ok(None);
            }
            // Longer timeouts need a system call that older kernels lack.
            let timeout = left.and_then(|left| left.min(std::time::Duration::from_secs(3600)).try_into().ok());
            let mut events = [MaybeUninit::uninit()];
            let token = match epoll::wait(&self.epoll, &mut events, timeout.as_ref()) {
                Ok(([event], _)) => event.data.u64(),
                Ok(_) | Err(Errno::INTR) => continue,
                Err(error) => return Err(error.into()),
            };
            if token & WATCHED != 0 {
                return Ok(Some(Event::HungUp(token as u32)));
            } else if token == ACCEPTING {
                self.accept()?;
            } else if let Some(stranger) = self.strangers.remove(&token) {
                self.channels.extend(Channel::answer(stranger, &self.address).map(|channel| (token, channel)));
            } else if let Some(channel) = self.channels.get_mut(&token) {
                return Ok(Some(match channel.receive(Instant::now()) {
                    Ok((message, _)) => Event::Message(token, message),
                    Err(_) => {
                        self.channels.remove(&token);
                        Event::Closed(token)
                    }
                }));
            }
        }
    }

    fn accept(&mut self) -> io::Result<()> {
        match accept_with(&self.socket, Socket::FLAGS) {
            Ok(fd) => {
                self.last_token += 1;
                epoll::add(&self.epoll, &fd, EventData::new_u64(self.last_token), EventFlags::IN)?;
                self.strangers.insert(self.last_token, fd.into());
            }
            // Silent strangers must not use up the descriptors that PEs need.
            Err(Errno::MFILE) if self.strangers.pop_first().is_some() => {}
            Err(Errno::AGAIN | Errno::INTR | Errno::CONNABORTED) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}

/// Lets other threads have a listener report, once, that a socket or pipe of theirs has hung up.
pub(crate) struct Watcher(Arc<OwnedFd>);

impl Watcher {
    pub(crate) fn watch(&self, fd: impl AsFd, tag: u32) -> io::Result<()> {
        let token = EventData::new_u64(WATCHED | u64::from(tag));
        Ok(epoll::add(&self.0, fd, token, EventFlags::RDHUP | EventFlags::ONESHOT)?)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_those_with_the_secret_are_heard() {
        let deadline = Instant::now() + Duration::from_secs(10);
        let address = Address::random().unwrap();
        let mut listener = Listener::bind(address).unwrap();
        let callers = std::thread::spawn(move || {
            let strangers = [&b""[..], b"rubbish", &[0; 48]].map(|bytes| {
                let socket = Socket::new().unwrap();
                rustix::net::connect(&socket, &address.socket_address().unwrap()).unwrap();
                assert!(bytes.is_empty() || rustix::io::write(&socket, bytes).is_ok());
                socket
            });
            let mut bytes = postcard::to_stdvec(&address).unwrap();
            *bytes.last_mut().unwrap() ^= 1;
            assert!(Channel::connect(&postcard::from_bytes(&bytes).unwrap(), deadline).is_err());
            let mut channel = Channel::connect(&address, deadline).unwrap();
            channel.send(&"hello", None, deadline).unwrap();
            (strangers, channel)
        });
        let first = listener.next::<String>(Some(deadline)).unwrap();
        assert!(matches!(first, Some(Event::Message(_, text)) if text == "hello"));
        callers.join().unwrap();
    }
}
