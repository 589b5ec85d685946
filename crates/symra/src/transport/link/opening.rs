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
use super::rdma::Rdma;
use super::tcp::Tcp;
use crate::transport::verbs::{Absent, Answer, Answerer, Connection, Nics, Question, Registrar};
use crate::transport::{Channel, Event, Listener};
use crate::{Settings, Transport};

/// What the asking side says on a new channel.
#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Verbs(Question),
    /// Once it is answered, frames follow: over the queue pairs that were kept, if there are any.
    Open {
        from: usize,
        traffic_class: u8,
    },
}

/// The wires that a PE can use.
pub(crate) struct Wires {
    nics: Result<Arc<Nics>, Absent>,
    must_be_verbs: bool,
    has_explained: AtomicBool,
}

/// A connection that a peer has opened.
pub(super) struct Admitted {
    pub(super) peer: usize,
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
        Self { nics, must_be_verbs: settings.transport == Some(Transport::Verbs), has_explained: false.into() }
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
        try_verbs: bool,
        go_on: &mut dyn FnMut() -> bool,
    ) -> io::Result<Box<dyn Wire>> {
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
        channel.send(&Request::Open { from, traffic_class }, None, soon())?;
        channel.receive_while::<bool>(go_on)?;
        let tcp = Tcp::new(channel.into_socket(), traffic_class)?;
        Ok(match connection {
            Some(connection) => Box::new(Rdma::asking(connection, tcp)),
            None => Box::new(tcp),
        })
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
    pub(super) fn answer(&mut self, wires: &Wires, event: Event<Request>) -> io::Result<Option<Admitted>> {
        match event {
            Event::Message(number, Request::Verbs(question)) => {
                let answer = match wires.nics() {
                    Ok(nics) => self.answerers.entry(number).or_default().answer(nics, question),
                    Err(why) => Answer::Refused(why.into()),
                };
                self.listener.channel(number).map(|channel| channel.send(&answer, None, Instant::now())).transpose()?;
                Ok(None)
            }
            Event::Message(number, Request::Open { from, traffic_class }) => {
                let answerer = self.answerers.remove(&number).zip(wires.nics().ok());
                let connection = answerer.and_then(|(answerer, nics)| Connection::accept(nics, answerer));
                let Some(mut channel) = self.listener.take(number) else { return Ok(None) };
                channel.send(&true, None, Instant::now())?;
                let tcp = Tcp::new(channel.into_socket(), traffic_class)?;
                let registrar = connection.as_ref().map(|connection| connection.registrar.clone());
                let wire: Box<dyn Wire> = match connection {
                    Some(connection) => Box::new(Rdma::answering(connection, tcp)?),
                    None => Box::new(tcp),
                };
                Ok(Some(Admitted { peer: from, wire, registrar }))
            }
            Event::Closed(number) => Ok(self.answerers.remove(&number).and(None)),
            Event::HungUp(_) => Ok(None),
        }
    }
}
