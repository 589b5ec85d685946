//! The side of every PE but the first: it takes its place in the tree, and passes on what comes.

use std::collections::BTreeMap;

use super::messages::{Message, PIECE};
use super::{Door, Input, Line, Party, Step, Table, ended};
use crate::bootstrap::roster::{Hello, MAX_CARD};

pub(in crate::bootstrap) struct Visitor {
    me: usize,
    /// Until it is seated elsewhere.
    host: Option<Line>,
    parent_pe: usize,
    /// At first the host's.
    parent: Line,
    children: BTreeMap<Line, usize>,
    table: Table,
    most_pieces: usize,
}

impl Visitor {
    pub(in crate::bootstrap) fn new(hello: Hello, door: Door, host: Line, steps: &mut Vec<Step>) -> Self {
        steps.push(Step::Tell(host, postcard::to_stdvec(&(&hello, door)).expect("plain data").into()));
        Self {
            me: hello.pe,
            host: Some(host),
            parent_pe: 0,
            parent: host,
            children: BTreeMap::new(),
            table: Table::default(),
            most_pieces: (hello.n_pes * 2 * MAX_CARD).div_ceil(PIECE),
        }
    }

    fn tell_host(&self, message: Message, steps: &mut Vec<Step>) {
        steps.extend(self.host.map(|host| Step::Tell(host, message.encode())));
    }
}

impl Party for Visitor {
    fn act(&mut self, input: Input, steps: &mut Vec<Step>) -> Result<Option<Table>, String> {
        match input {
            Input::Said(line, bytes, _) => match Message::decode(&bytes) {
                Some(Message::Failed(why)) => return Err(why.into()),
                Some(Message::GoTo(parent)) if Some(line) == self.host => {
                    self.parent_pe = parent.pe;
                    steps.push(Step::Call(parent.door, parent.ip));
                }
                Some(Message::Welcome) if line == self.parent => {
                    self.tell_host(Message::Seated, steps);
                    steps.extend(self.host.take().map(Step::HangUp));
                }
                Some(Message::Child(pe)) => {
                    self.children.insert(line, pe);
                    steps.push(Step::Tell(line, Message::Welcome.encode()));
                }
                Some(Message::Piece { is_last, .. })
                    if line == self.parent && self.table.0.len() < self.most_pieces =>
                {
                    steps.extend(self.children.keys().map(|&child| Step::Tell(child, bytes.clone())));
                    self.table.0.push(bytes);
                    return Ok(is_last.then(|| std::mem::take(&mut self.table)));
                }
                _ => return Err(format!("a message to PE {} is damaged", self.me)),
            },
            Input::Called(Ok(line)) => {
                self.parent = line;
                steps.push(Step::Tell(line, Message::Child(self.me).encode()));
            }
            // The parent may have gone because the meeting has failed, so the host has the last word.
            Input::Called(Err(why)) => {
                let why = format!("PE {} cannot reach PE {}: {why}", self.me, self.parent_pe);
                self.tell_host(Message::Failed(&why), steps);
            }
            Input::Closed(line) if Some(line) == self.host => return Err(ended(0)),
            Input::Closed(line) if line == self.parent => return Err(ended(self.parent_pe)),
            Input::Closed(line) => match self.children.remove(&line) {
                // Later, others have their table already, and notice the death when they first need that PE.
                Some(pe) if self.table.0.is_empty() => return Err(ended(pe)),
                _ => {}
            },
            Input::GivesUp(why) => return Err(why),
        }
        Ok(None)
    }
}
