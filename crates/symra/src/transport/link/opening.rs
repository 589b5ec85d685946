//! How a link is opened, and whether it gets verbs or TCP.
//!
//! Every link starts as an authenticated TCP channel. Over it the two sides connect queue pairs if they
//! can, and otherwise its own socket carries the frames.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Wire;
use super::pipes::Pipes;
use super::rdma::Rdma;
use super::tcp::Tcp;
use crate::transport::verbs::{Absent, Answer, Answerer, Connection, Nics, Question, Registrar};
use crate::transport::{Channel, Event, Listener};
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
}

/// The wires that a PE can use.
pub(crate) struct Wires {
    nics: Result<Arc<Nics>, Absent>,
    must_be_verbs: bool,
    has_explained: AtomicBool,
    pipes: Arc<Pipes>,
}

/// The sides of a new connection that this process has. Only a pair has both.
#[derive(Default)]
pub(super) struct Ends {
    pub(super) asking: Option<Box<dyn Wire>>,
    pub(super) answering: Option<Admitted>,
}

impl Ends {
    fn of_pair(peer: usize, mut tcp: Tcp) -> io::Result<Self> {
        let answering = Admitted { peer, purpose: Purpose::Pair, wire: Box::new(tcp.both_ways()?), registrar: None };
        Ok(Self { asking: Some(Box::new(tcp)), answering: Some(answering) })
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
    pub(crate) fn find(settings: &Settings) -> Self {
        let nics = match settings.transport {
            Some(Transport::Tcp) => Err(Absent { why: "SYMRA_TRANSPORT is tcp".into(), has_device: false }),
            _ => Nics::open(settings).map(Arc::new),
        };
        let must_be_verbs = settings.transport == Some(Transport::Verbs);
        Self { nics, must_be_verbs, has_explained: false.into(), pipes: Arc::default() }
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

    /// Opens the asking side of a link from PE `from` to `peer`, on a new channel to it.
    pub(super) fn open(
        &self,
        mut channel: Channel,
        (from, peer): (usize, usize),
        traffic_class: u8,
        purpose: Purpose,
        go_on: &mut dyn FnMut() -> bool,
    ) -> io::Result<Ends> {
        let try_verbs = purpose == Purpose::Data;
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
                eprintln!("symra: PE {from}: uses TCP to PE {peer}, although this host has an RDMA device: {why}");
                None
            }
            dialled => dialled.and_then(Result::ok),
        };
        channel.send(&Request::Open { from, purpose, traffic_class }, None, soon())?;
        channel.receive_while::<bool>(go_on)?;
        let tcp = Tcp::new(channel.into_socket(), traffic_class, self.pipes.clone())?;
        let wire: Box<dyn Wire> = match connection {
            Some(connection) => Box::new(Rdma::asking(connection, tcp)),
            None if purpose == Purpose::Pair => return Ends::of_pair(peer, tcp),
            None => Box::new(tcp),
        };
        Ok(Ends { asking: Some(wire), answering: None })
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
            Event::Message(number, Request::Verbs(question)) => {
                let answer = match wires.nics() {
                    Ok(nics) => self.answerers.entry(number).or_default().answer(nics, question),
                    Err(why) => Answer::Refused(why.into()),
                };
                self.listener.channel(number).map(|channel| channel.send(&answer, None, Instant::now())).transpose()?;
                Ok(Ends::default())
            }
            Event::Message(number, Request::Open { from, purpose, traffic_class }) => {
                let answerer = self.answerers.remove(&number).zip(wires.nics().ok());
                let connection = answerer.and_then(|(answerer, nics)| Connection::accept(nics, answerer));
                let Some(mut channel) = self.listener.take(number) else { return Ok(Ends::default()) };
                channel.send(&true, None, Instant::now())?;
                let tcp = Tcp::new(channel.into_socket(), traffic_class, wires.pipes.clone())?;
                let registrar = connection.as_ref().map(|connection| connection.registrar.clone());
                let wire: Box<dyn Wire> = match connection {
                    Some(connection) => Box::new(Rdma::answering(connection, tcp)?),
                    None if purpose == Purpose::Pair => return Ends::of_pair(from, tcp),
                    None => Box::new(tcp),
                };
                Ok(Ends { asking: None, answering: Some(Admitted { peer: from, purpose, wire, registrar }) })
            }
            Event::Closed(number) => {
                self.answerers.remove(&number);
                Ok(Ends::default())
            }
            Event::HungUp(_) => Ok(Ends::default()),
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
