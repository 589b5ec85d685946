//! Serves many channels from one thread. A connection that is silent, sends rubbish or lacks the
//! secret is never heard of, and delays nobody.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::io::{self, ErrorKind};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;
use rustix::event::epoll::{self, CreateFlags, EventData, EventFlags};
use rustix::io::Errno;
use rustix::net::{accept_with, listen};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::channel::HANDSHAKE;
use super::frames::Frames;
use super::socket::Patience;
use super::{Address, Channel, Enclosure, Socket};
use crate::limits::of_descriptors;

const ACCEPTING: u64 = 0;
/// The most connections that have yet to prove the secret. The oldest makes way, since a PE speaks at once.
const MAX_STRANGERS: usize = 256;
/// The most that is done after a deadline, so that a flood of strangers cannot hold up the caller.
const MAX_LATE_STEPS: usize = 64;
/// A handshake can be replayed, so a caller that says nothing for so long after it no longer keeps others waiting.
const SPEAKS_WITHIN: Duration = Duration::from_millis(500);

pub(crate) enum Event<M> {
    /// A message, and the number of the channel on which it came.
    Message(u64, M, Enclosure),
    Closed(u64),
}

type Posted = (Vec<u8>, Option<Arc<OwnedFd>>);

pub(crate) struct Listener {
    address: Address,
    socket: Socket,
    epoll: OwnedFd,
    /// Given up for a moment in order to tell a caller that there is no other.
    spare: Option<OwnedFd>,
    /// While it has so many channels, further callers wait in the kernel's queue.
    pub(crate) most_channels: usize,
    /// Since when each of them that has yet to speak has been silent.
    unheard: HashMap<u64, Instant>,
    is_accepting: bool,
    strangers: BTreeMap<u64, Frames>,
    channels: HashMap<u64, Channel>,
    /// What waits for room, for the channels that have any such.
    outboxes: HashMap<u64, VecDeque<Posted>>,
    /// The channels that this side has called. They are heard even while their outbox waits.
    called: HashSet<u64>,
    has_complained: bool,
    last_token: u64,
    /// Somebody has called with another secret.
    pub(crate) has_refused: bool,
}

impl Listener {
    /// Over TCP the port may be 0 and the IP a wildcard.
    pub(crate) fn bind(address: Address) -> io::Result<Self> {
        let socket = Socket::bind(&address)?;
        listen(&socket, i32::MAX).map_err(|error| address.explain(error))?;
        let epoll = epoll::create(CreateFlags::CLOEXEC).map_err(of_descriptors)?;
        epoll::add(&epoll, &socket, EventData::new_u64(ACCEPTING), EventFlags::IN)?;
        Ok(Self {
            address,
            socket,
            spare: Some(epoll.try_clone().map_err(of_descriptors)?),
            epoll,
            most_channels: usize::MAX,
            unheard: HashMap::new(),
            is_accepting: true,
            strangers: BTreeMap::new(),
            channels: HashMap::new(),
            outboxes: HashMap::new(),
            called: HashSet::new(),
            has_complained: false,
            last_token: ACCEPTING,
            has_refused: false,
        })
    }

    /// 0 for a Unix socket.
    pub(crate) fn port(&self) -> u16 {
        self.socket.local().map_or(0, |at| at.port())
    }

    /// Serves a channel that was opened elsewhere, by this side if it `has_called`, and returns its number.
    pub(crate) fn adopt(&mut self, channel: Channel, has_called: bool) -> io::Result<u64> {
        self.last_token += 1;
        epoll::add(&self.epoll, &channel, EventData::new_u64(self.last_token), EventFlags::IN)?;
        self.channels.insert(self.last_token, channel);
        self.called.extend(has_called.then_some(self.last_token));
        Ok(self.last_token)
    }

    /// Sends a short message, now or once there is room. Until then a caller is not heard, so none can make
    /// its answers pile up.
    pub(crate) fn post(&mut self, number: u64, message: &impl Serialize, file: Option<Arc<OwnedFd>>) {
        if self.channels.contains_key(&number) {
            let plain = postcard::to_stdvec(message).expect("messages are plain data");
            self.outboxes.entry(number).or_default().push_back((plain, file));
            self.send_posted(number, false);
        }
    }

    fn send_posted(&mut self, number: u64, was_waiting: bool) {
        let Some((channel, outbox)) = self.channels.get_mut(&number).zip(self.outboxes.get_mut(&number)) else {
            return;
        };
        let was_waiting = was_waiting || outbox.len() > 1;
        // A socket that says so takes a short message whole.
        while let Some((plain, file)) = outbox.front().filter(|_| channel.socket().shows(PollFlags::OUT)) {
            if channel.send_plain(plain, file.as_deref().map(AsFd::as_fd), Instant::now()).is_err() {
                // Both sides then see its end.
                let _ = rustix::net::shutdown(&channel, rustix::net::Shutdown::Both);
            }
            outbox.pop_front();
        }
        let wanted = match (outbox.is_empty(), self.called.contains(&number)) {
            (true, _) => EventFlags::IN,
            (false, true) => EventFlags::IN | EventFlags::OUT,
            (false, false) => EventFlags::OUT,
        };
        if was_waiting || !outbox.is_empty() {
            let _ = epoll::modify(&self.epoll, &channel, EventData::new_u64(number), wanted);
        }
        if outbox.is_empty() {
            self.outboxes.remove(&number);
        }
    }

    /// An event that is ready, for a server that must outlast a shortage of descriptors.
    pub(crate) fn next_ready<M: DeserializeOwned>(&mut self) -> Option<Event<M>> {
        self.next(Some(Instant::now())).unwrap_or_else(|error| {
            if !std::mem::replace(&mut self.has_complained, true) {
                eprintln!("symra: cannot take a call: {error}");
            }
            std::thread::sleep(Duration::from_millis(1));
            None
        })
    }

    pub(crate) fn channel(&mut self, number: u64) -> Option<&mut Channel> {
        self.channels.get_mut(&number)
    }

    pub(crate) fn channels(&mut self) -> &mut HashMap<u64, Channel> {
        &mut self.channels
    }

    /// Stops serving a channel, and hands it over.
    pub(crate) fn take(&mut self, number: u64) -> Option<Channel> {
        self.outboxes.remove(&number);
        self.called.remove(&number);
        self.unheard.remove(&number);
        self.channels.remove(&number).inspect(|channel| _ = epoll::delete(&self.epoll, channel))
    }

    /// Stops listening, which frees the address.
    pub(crate) fn into_channels(self) -> HashMap<u64, Channel> {
        self.channels
    }

    /// The next event, or `None` at the deadline. What is ready is seen even if that has passed.
    pub(crate) fn next<M: DeserializeOwned>(&mut self, deadline: Option<Instant>) -> io::Result<Option<Event<M>>> {
        self.next_with(deadline, |plain| postcard::from_bytes(&plain).ok())
    }

    /// The same, where a message that `read` does not take ends its channel.
    pub(crate) fn next_with<M>(
        &mut self,
        deadline: Option<Instant>,
        read: impl Fn(Vec<u8>) -> Option<M>,
    ) -> io::Result<Option<Event<M>>> {
        let mut late_steps = 0;
        while late_steps < MAX_LATE_STEPS {
            self.accept_while_there_is_room()?;
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let is_late = left.is_some_and(|left| left.is_zero());
            late_steps += usize::from(is_late);
            let left = if self.is_accepting { left } else { Some(left.unwrap_or(Duration::MAX).min(SPEAKS_WITHIN)) };
            // Longer timeouts need a system call that older kernels lack.
            let timeout = left.and_then(|left| left.min(Duration::from_secs(3600)).try_into().ok());
            let mut events = [MaybeUninit::uninit()];
            let token = match epoll::wait(&self.epoll, &mut events, timeout.as_ref()) {
                Ok(([event], _)) => event.data.u64(),
                Ok(_) if is_late => break,
                Ok(_) | Err(Errno::INTR) => continue,
                Err(error) => return Err(error.into()),
            };
            self.send_posted(token, true);
            if token == ACCEPTING {
                self.accept()?;
            } else if let Some(stranger) = self.strangers.remove(&token) {
                self.hear(token, stranger);
            } else if let Some(channel) = self.channels.get_mut(&token) {
                match channel
                    .receive_plain(&mut Patience::Until(Instant::now()))
                    .map(|(plain, file)| (read(plain), file))
                {
                    Ok((Some(message), file)) => {
                        self.unheard.remove(&token);
                        return Ok(Some(Event::Message(token, message, file)));
                    }
                    Err(error) if error.kind() == ErrorKind::TimedOut => {}
                    _ => {
                        self.take(token);
                        return Ok(Some(Event::Closed(token)));
                    }
                }
            }
        }
        Ok(None)
    }

    fn accept_while_there_is_room(&mut self) -> io::Result<()> {
        let silent = || self.unheard.values().filter(|since| since.elapsed() > SPEAKS_WITHIN).count();
        let has_room = self.channels.len() < self.most_channels || self.channels.len() < self.most_channels + silent();
        if std::mem::replace(&mut self.is_accepting, has_room) != has_room {
            let wanted = if has_room { EventFlags::IN } else { EventFlags::empty() };
            epoll::modify(&self.epoll, &self.socket, EventData::new_u64(ACCEPTING), wanted)?;
        }
        Ok(())
    }

    fn accept(&mut self) -> io::Result<()> {
        self.spare = self.spare.take().or_else(|| self.epoll.try_clone().ok());
        match accept_with(&self.socket, Socket::FLAGS) {
            Ok(fd) => {
                self.last_token += 1;
                epoll::add(&self.epoll, &fd, EventData::new_u64(self.last_token), EventFlags::IN)?;
                self.hear(self.last_token, Frames::new(fd.into(), &self.address));
                if self.strangers.len() > MAX_STRANGERS {
                    self.strangers.pop_first();
                }
            }
            // Silent strangers must not use up the descriptors that PEs need.
            Err(Errno::MFILE) if !self.strangers.is_empty() => {
                self.strangers.pop_first().into_iter().for_each(|(_, oldest)| Channel::turn_away(oldest))
            }
            Err(Errno::MFILE) => {
                // Otherwise the caller would wait for ever.
                self.spare = None;
                if let Ok(fd) = accept_with(&self.socket, Socket::FLAGS) {
                    Channel::turn_away(Frames::new(fd.into(), &self.address));
                }
                self.spare = self.epoll.try_clone().ok();
                return Err(of_descriptors(Errno::MFILE));
            }
            Err(error @ (Errno::NFILE | Errno::NOMEM | Errno::NOBUFS)) => return Err(of_descriptors(error)),
            // Any other error is that of one connection.
            Err(_) => {}
        }
        Ok(())
    }

    /// Reads what a stranger has sent so far, and then admits it, drops it or waits for more.
    fn hear(&mut self, token: u64, mut stranger: Frames) {
        match stranger.receive(HANDSHAKE, &mut Patience::Until(Instant::now())) {
            Ok((first, _)) => match Channel::answer(stranger, &first, &self.address) {
                Ok(channel) => _ = (self.channels.insert(token, channel), self.unheard.insert(token, Instant::now())),
                Err(error) => self.has_refused |= error.kind() == ErrorKind::PermissionDenied,
            },
            Err(error) if error.kind() == ErrorKind::TimedOut => _ = self.strangers.insert(token, stranger),
            Err(_) => {}
        }
    }
}

/// Readable when [`Listener::next`] has work.
impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.epoll.as_fd()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_those_with_the_secret_are_heard() {
        let deadline = Instant::now() + Duration::from_secs(10);
        let address = Address::random().unwrap();
        let mut listener = Listener::bind(address).unwrap();
        let callers = std::thread::spawn(move || {
            let strangers = [&b""[..], b"rubbish", &[0; 48]].map(|bytes| {
                let socket = Socket::connect(&address, &mut Patience::Until(deadline)).unwrap();
                assert!(bytes.is_empty() || rustix::io::write(&socket, bytes).is_ok());
                socket
            });
            assert!(Channel::connect(&Address::local(address.name, [0; 32]), deadline).is_err());
            let mut channel = Channel::connect(&address, deadline).unwrap();
            channel.send(&"hello", None, deadline).unwrap();
            (strangers, channel)
        });
        let first = listener.next::<String>(Some(deadline)).unwrap();
        assert!(matches!(first, Some(Event::Message(_, text, _)) if text == "hello"));
        callers.join().unwrap();
    }

    fn on_loopback() -> (Listener, Address) {
        let at = |port| Address::tcp((std::net::Ipv4Addr::LOCALHOST, port).into(), [1; 32]);
        let listener = Listener::bind(at(0)).unwrap();
        let address = at(listener.port());
        (listener, address)
    }

    #[test]
    fn silent_strangers_are_bounded_in_number() {
        let (mut listener, address) = on_loopback();
        let call = |_| {
            let stranger = std::net::TcpStream::connect(address.tcp.unwrap()).unwrap();
            assert!(listener.next::<()>(Some(Instant::now())).unwrap().is_none());
            stranger
        };
        let _strangers = Vec::from_iter((0..MAX_STRANGERS + 20).map(call));
        assert_eq!(listener.strangers.len(), MAX_STRANGERS);
    }

    #[test]
    fn beyond_the_most_channels_a_caller_waits_for_its_turn() {
        let (mut listener, address) = on_loopback();
        let (deadline, soon) =
            (Instant::now() + Duration::from_secs(10), || Instant::now() + Duration::from_millis(100));
        let call =
            move || Channel::connect(&address, deadline).and_then(|mut it| it.send(&(), None, deadline).map(|()| it));
        listener.most_channels = 1;
        let first = std::thread::spawn(call);
        let Some(Event::Message(number, (), _)) = listener.next(Some(deadline)).unwrap() else { panic!("no message") };
        let second = std::thread::spawn(call);
        assert!(listener.next::<()>(Some(soon())).unwrap().is_none());
        listener.take(number);
        assert!(matches!(listener.next(Some(deadline)).unwrap(), Some(Event::Message(_, (), _))));
        assert!([first, second].into_iter().all(|caller| caller.join().unwrap().is_ok()));
    }

    #[test]
    fn a_caller_that_stays_silent_after_its_handshake_keeps_nobody_out() {
        let (mut listener, address) = on_loopback();
        let deadline = Instant::now() + Duration::from_secs(10);
        listener.most_channels = 1;
        let callers = std::thread::spawn(move || {
            let [silent, mut second] = [(); 2].map(|()| Channel::connect(&address, deadline).unwrap());
            second.send(&(), None, deadline).map(|()| (silent, second))
        });
        assert!(matches!(listener.next(Some(deadline)).unwrap(), Some(Event::Message(_, (), _))));
        callers.join().unwrap().unwrap();
    }

    #[test]
    fn a_channel_that_is_taken_carries_raw_bytes_after_its_last_message() {
        let deadline = Instant::now() + Duration::from_secs(10);
        let (mut listener, address) = on_loopback();
        let caller = std::thread::spawn(move || {
            let mut channel = Channel::connect_while(&address, &mut || Instant::now() < deadline).unwrap();
            channel.send(&7u8, None, deadline).unwrap();
            rustix::io::write(&channel, b"raw").unwrap();
            channel.receive_while::<u8>(&mut || Instant::now() < deadline).unwrap().0
        });
        let Some(Event::Message(number, 7u8, _)) = listener.next(Some(deadline)).unwrap() else { panic!("no message") };
        let mut channel = listener.take(number).unwrap();
        channel.send(&8u8, None, deadline).unwrap();
        assert_eq!(caller.join().unwrap(), 8);
        assert!(listener.next::<u8>(Some(Instant::now())).unwrap().is_none());
        let mut raw = [0; 3];
        rustix::io::read(channel.into_socket(), &mut raw).unwrap();
        assert_eq!(&raw, b"raw");
    }
}
