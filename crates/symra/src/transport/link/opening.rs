//! How a link is opened, and whether it gets verbs or TCP.
//!
//! Every link starts as an authenticated TCP channel. Over it the two sides connect queue pairs if they
//! can, and otherwise its own socket carries the frames.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::pacer::Pacer;
use super::pipes::Pipes;
use super::rdma::Rdma;
use super::tcp::Tcp;
use super::{Frame, Remote, Wire};
use crate::transport::verbs::{Absent, Answer, Answerer, Connection, Nics, Question, Registrar};
use crate::transport::{Address, Channel, Event, Listener};
use crate::{Settings, Transport};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Data,
    /// Always TCP, since news must get through also when the NICs do not.
    News,
    /// Messages of both sides, and no answers, over TCP. Each then carries the acknowledgement of the other's.
    Pair,
}

/// What the asking side says on a new channel.
#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Verbs(Question),
    /// Once it is answered, frames follow: over the queue pairs that were kept, if there are any.
    Open {
        from: usize,
        purpose: Purpose,
        traffic_class: u8,
    },
    /// The channel is an importer's, and no link.
    Control,
}

/// Has a new channel to an exporter's port be served as one to its Unix socket is.
pub(crate) fn call_for_control(channel: &mut Channel, deadline: Instant) -> io::Result<()> {
    channel.send(&Request::Control, None, deadline)
}

/// Reads a PE's memory from outside its job, on a link of its own.
pub(crate) fn peek(pe: usize, address: &Address, from: Remote, bytes: &mut [u8], patience: Duration) -> io::Result<()> {
    let deadline = Instant::now() + patience;
    let mut channel = Channel::connect(address, deadline)?;
    channel.send(&Request::Open { from: pe, purpose: Purpose::Data, traffic_class: 0 }, None, deadline)?;
    let _opened = channel.receive::<bool>(deadline)?;
    let mut stream = TcpStream::from(channel.as_fd().try_clone_to_owned()?);
    stream.set_nonblocking(false).and(stream.set_read_timeout(Some(patience)))?;
    stream.write_all(&Frame::Read { from, len: bytes.len() }.encode())?;
    stream.read_exact(bytes)
}

/// The wires that a PE can use.
pub(crate) struct Wires {
    nics: Result<Arc<Nics>, Absent>,
    must_be_verbs: bool,
    has_explained: AtomicBool,
    pipes: Arc<Pipes>,
    pub(super) pacer: Arc<Pacer>,
}

/// The sides of a new connection that this process has. Only a pair has both.
#[derive(Default)]
pub(super) struct Ends {
    pub(super) asking: Option<Box<dyn Wire>>,
    pub(super) answering: Option<Admitted>,
    pub(super) control: Option<Channel>,
}

impl Ends {
    fn of_pair(peer: usize, mut tcp: Tcp) -> Self {
        let answering = Admitted { peer, purpose: Purpose::Pair, wire: Box::new(tcp.both_ways()), registrar: None };
        Self { asking: Some(Box::new(tcp)), answering: Some(answering), control: None }
    }
}

/// The answering side of a connection.
pub(super) struct Admitted {
    pub(super) peer: usize,
    pub(super) purpose: Purpose,
    pub(super) wire: Box<dyn Wire>,
    /// `None` over TCP.
    pub(super) registrar: Option<Registrar>,
}

impl Wires {
    pub(crate) fn find(settings: &Settings, peers: usize) -> Self {
        let nics = match settings.transport {
            Some(Transport::Tcp) => Err(Absent { why: "SYMRA_TRANSPORT is tcp".into(), has_device: false }),
            Some(Transport::Shm) => Err(Absent { why: "SYMRA_TRANSPORT is shm".into(), has_device: false }),
            _ => Nics::open(settings, peers).map(Arc::new),
        };
        let must_be_verbs = settings.transport == Some(Transport::Verbs);
        let pacer = Arc::new(Pacer::new(settings.background_rate));
        Self { nics, must_be_verbs, has_explained: false.into(), pipes: Arc::default(), pacer }
    }

    pub(crate) fn nics(&self) -> Result<&Arc<Nics>, &str> {
        self.nics.as_ref().map_err(|absent| absent.why.as_str())
    }

    /// PEs of a machine that give different turns spread over its NICs.
    pub(crate) fn in_turn(mut self, turn: usize) -> Self {
        if let Some(nics) = self.nics.as_mut().ok().and_then(Arc::get_mut) {
            nics.turn = turn;
        }
        self
    }

    fn tcp(&self, channel: Channel, purpose: Purpose, traffic_class: u8) -> io::Result<Tcp> {
        // Data may wait for a stopped peer for any time. News is too little to wait, so its silence is the host's.
        let socket = channel.into_socket();
        if purpose == Purpose::News { socket.keep_alive_strictly() } else { socket.keep_alive() }?;
        Tcp::new(socket, traffic_class, self.pipes.clone())
    }

    /// Opens the asking side of a link on a new channel: from one PE to another, or else to an exporter.
    pub(super) fn open(
        &self,
        mut channel: Channel,
        pes: Option<(usize, usize)>,
        traffic_class: u8,
        purpose: Purpose,
        go_on: &mut dyn FnMut() -> bool,
    ) -> io::Result<Ends> {
        let ((from, peer), try_verbs) = (pes.unwrap_or_default(), purpose == Purpose::Data);
        let soon = || Instant::now() + Duration::from_secs(10);
        let mut ask = |question| {
            channel.send(&Request::Verbs(question), None, soon())?;
            Ok(channel.receive_while(go_on)?.0)
        };
        let dialled = match &self.nics {
            Ok(nics) if try_verbs => Some(Connection::dial(nics, traffic_class, &mut ask)?),
            Err(Absent { why, has_device: true }) if try_verbs => Some(Err(why.clone())),
            _ => None,
        };
        let connection = match dialled {
            Some(Err(why)) if self.must_be_verbs => {
                return Err(io::Error::other(format!("SYMRA_TRANSPORT is verbs, but {why}")));
            }
            Some(Err(why)) if !self.has_explained.swap(true, Ordering::Relaxed) => {
                let who = pes.map_or("uses TCP to an exporter".into(), |_| format!("PE {from}: uses TCP to PE {peer}"));
                eprintln!("symra: {who}, although this host has an RDMA device: {why}");
                None
            }
            dialled => dialled.and_then(Result::ok),
        };
        channel.send(&Request::Open { from, purpose, traffic_class }, None, soon())?;
        let _opened = channel.receive_while::<bool>(go_on)?;
        let tcp = self.tcp(channel, purpose, traffic_class)?;
        let wire: Box<dyn Wire> = match connection {
            Some(connection) => Box::new(Rdma::asking(connection, tcp)),
            None if purpose == Purpose::Pair => return Ok(Ends::of_pair(peer, tcp)),
            None => Box::new(tcp),
        };
        Ok(Ends { asking: Some(wire), ..Ends::default() })
    }
}

/// The answering side of the channels that are not yet links.
pub(super) struct Porch {
    pub(super) listener: Listener,
    answerers: HashMap<u64, Answerer>,
}

impl Porch {
    pub(super) fn new(listener: Listener) -> Self {
        Self { listener, answerers: HashMap::new() }
    }

    /// Answers a request. The last one on a channel gives a connection.
    pub(super) fn answer(&mut self, wires: &Wires, event: Event<Request>) -> io::Result<Ends> {
        match event {
            Event::Message(number, Request::Verbs(question), _) => {
                let answer = match wires.nics() {
                    Ok(nics) => self.answerers.entry(number).or_default().answer(nics, question),
                    Err(why) => Answer::Refused(why.into()),
                };
                self.listener.channel(number).map(|channel| channel.send(&answer, None, Instant::now())).transpose()?;
                Ok(Ends::default())
            }
            Event::Message(number, Request::Open { from, purpose, traffic_class }, _) => {
                let answerer = self.answerers.remove(&number).zip(wires.nics().ok());
                let connection = answerer.and_then(|(answerer, nics)| Connection::accept(nics, answerer));
                let Some(mut channel) = self.listener.take(number) else { return Ok(Ends::default()) };
                channel.send(&true, None, Instant::now())?;
                let tcp = wires.tcp(channel, purpose, traffic_class)?;
                let registrar = connection.as_ref().map(|connection| connection.registrar.clone());
                let wire: Box<dyn Wire> = match connection {
                    Some(connection) => Box::new(Rdma::answering(connection, tcp)?),
                    None if purpose == Purpose::Pair => return Ok(Ends::of_pair(from, tcp)),
                    None => Box::new(tcp),
                };
                Ok(Ends { answering: Some(Admitted { peer: from, purpose, wire, registrar }), ..Ends::default() })
            }
            Event::Closed(number) => {
                self.answerers.remove(&number);
                Ok(Ends::default())
            }
            Event::Message(number, Request::Control, _) => {
                self.answerers.remove(&number);
                Ok(Ends { control: self.listener.take(number), ..Ends::default() })
            }
        }
    }
}

#[cfg(any(test, fuzzing))]
pub(crate) fn fuzz(bytes: &[u8]) {
    let _ = postcard::from_bytes::<Request>(bytes);
    if let Ok((Answer::Offers(ours), Answer::Offers(theirs), turn)) = postcard::from_bytes(bytes) {
        crate::transport::verbs::check_pairing(&ours, &theirs, turn);
    }
}
