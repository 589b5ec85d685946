//! An importer's side of a control channel.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Instant;

use rustix::event::PollFlags;

use super::{Answer, Board, Message, Question, Token};
use crate::process::lock;
use crate::transport::{Channel, Enclosure};

#[derive(Clone, Copy)]
pub(in crate::endpoint) enum Ending {
    Revoked,
    HungUp,
}

pub(in crate::endpoint) struct Call {
    board: Arc<Board>,
    channel: u64,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    numbers: u64,
    /// Of the questions that somebody still waits for.
    answers: HashMap<u64, Option<(Answer, Enclosure)>>,
    listeners: HashMap<u64, Box<dyn FnOnce(Ending) + Send>>,
    has_ended: bool,
}

impl State {
    fn next_number(&mut self) -> u64 {
        self.numbers += 1;
        self.numbers
    }
}

impl Call {
    pub(in crate::endpoint) fn new(board: &Arc<Board>, channel: Channel) -> io::Result<Arc<Self>> {
        // Locked first, so that the thread never takes the channel for an importer's.
        let mut calls = lock(&board.calls);
        let channel =
            board.with_listener(|listener| listener.adopt(channel, true)).ok_or(ErrorKind::NotConnected)??;
        let call = Arc::new(Self { board: board.clone(), channel, state: Mutex::default(), changed: Condvar::new() });
        calls.insert(channel, Arc::downgrade(&call));
        Ok(call)
    }

    /// Returns a number for an import. `action` runs once that is revoked or the exporter hangs up.
    pub(in crate::endpoint) fn listen(&self, action: impl FnOnce(Ending) + Send + 'static) -> u64 {
        let mut state = lock(&self.state);
        let number = state.next_number();
        if state.has_ended {
            drop(state);
            action(Ending::HungUp);
        } else {
            state.listeners.insert(number, Box::new(action));
        }
        number
    }

    pub(in crate::endpoint) fn release(&self, import: u64) {
        let _action = lock(&self.state).listeners.remove(&import);
        self.board.post(self.channel, &Message::Release(import), None);
    }

    /// `number` is given for an import.
    pub(in crate::endpoint) fn ask(self: &Arc<Self>, number: Option<u64>, token: Token, question: Question) -> Pending {
        let mut state = lock(&self.state);
        let number = number.unwrap_or_else(|| state.next_number());
        state.answers.insert(number, None);
        drop(state);
        self.board.post(self.channel, &Message::Question(number, token, question), None);
        Pending { call: self.clone(), number }
    }

    pub(in crate::endpoint) fn fetch_file(
        self: &Arc<Self>,
        token: Token,
        index: usize,
        deadline: Instant,
    ) -> io::Result<(OwnedFd, usize)> {
        match self.ask(None, token, Question::File(index)).wait(deadline)? {
            (Answer::File(len), file) => Ok((file?.ok_or(ErrorKind::InvalidData)?, len)),
            (Answer::Refused(why), _) => Err(io::Error::other(why)),
            _ => Err(io::Error::other("it is no longer exported")),
        }
    }

    pub(in crate::endpoint) fn has_ended(&self) -> bool {
        lock(&self.state).has_ended
    }

    /// The same, asked of the kernel, which knows it first.
    pub(in crate::endpoint) fn has_just_ended(&self) -> bool {
        let ask = |listener: &mut crate::transport::Listener| {
            Some(listener.channel(self.channel)?.socket().shows(PollFlags::RDHUP))
        };
        self.board.with_listener(ask).flatten().unwrap_or(true)
    }

    pub(super) fn hear(&self, message: Message, file: Enclosure) {
        let mut state = lock(&self.state);
        match message {
            Message::Answer(number, answer) => {
                state.answers.entry(number).and_modify(|place| *place = Some((answer, file)));
                drop(state);
                self.changed.notify_all();
            }
            Message::Revoke(number) => {
                let action = state.listeners.remove(&number);
                drop(state);
                action.into_iter().for_each(|action| action(Ending::Revoked));
                self.board.post(self.channel, &Message::Finishing(number), None);
            }
            Message::Question(..) | Message::Release(_) | Message::Finishing(_) => {}
        }
    }

    /// `by_exporter` is false if this side has stopped, which is no news to anybody.
    pub(super) fn end(&self, by_exporter: bool) {
        let mut state = lock(&self.state);
        state.has_ended = true;
        let listeners = std::mem::take(&mut state.listeners);
        drop(state);
        self.changed.notify_all();
        listeners.into_values().filter(|_| by_exporter).for_each(|action| action(Ending::HungUp));
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.board.with_listener(|listener| listener.take(self.channel));
        lock(&self.board.calls).remove(&self.channel);
    }
}

/// A question that has been asked.
pub(in crate::endpoint) struct Pending {
    call: Arc<Call>,
    number: u64,
}

impl Pending {
    /// After `TimedOut` it can be called again.
    pub(in crate::endpoint) fn wait(&self, deadline: Instant) -> io::Result<(Answer, Enclosure)> {
        let mut state = lock(&self.call.state);
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match state.answers.get_mut(&self.number).and_then(Option::take) {
                Some(answer) => return Ok(answer),
                None if state.has_ended => {
                    return Err(io::Error::new(ErrorKind::UnexpectedEof, "the other side hung up"));
                }
                None if left.is_zero() => return Err(ErrorKind::TimedOut.into()),
                None => state = self.call.changed.wait_timeout(state, left).unwrap_or_else(PoisonError::into_inner).0,
            }
        }
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        lock(&self.call.state).answers.remove(&self.number);
    }
}
