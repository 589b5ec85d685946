//! PE 0's side: it admits each visitor, and gives it the next place in the tree.

use std::collections::HashMap;
use std::net::IpAddr;

use super::messages::{Message, Parent};
use super::{FAN_OUT, Input, Line, Party, Step, Table, ended};
use crate::bootstrap::roster::{Hello, Roster};

pub(in crate::bootstrap) struct Host {
    roster: Roster,
    /// The visitors in the order in which they came.
    tree: Vec<Parent>,
    children: HashMap<Line, usize>,
    /// Those that were sent on, until they are seated.
    on_their_way: HashMap<Line, usize>,
}

impl Host {
    pub(in crate::bootstrap) fn new(own: Hello) -> Self {
        let mut roster = Roster::new(own.n_pes);
        roster.admit(own, None).expect("the first is PE 0, of this build");
        Self { roster, tree: Vec::new(), children: HashMap::new(), on_their_way: HashMap::new() }
    }

    pub(in crate::bootstrap) fn missing(&self) -> Vec<usize> {
        self.roster.missing()
    }

    /// Of those that are on their way, the one that came first, its parent and that one's port.
    pub(in crate::bootstrap) fn first_unseated(&self) -> Option<(usize, usize, u16)> {
        let place = self.tree.iter().position(|visitor| self.on_their_way.values().any(|&pe| pe == visitor.pe))?;
        let parent = self.tree[place / FAN_OUT - 1];
        Some((self.tree[place].pe, parent.pe, parent.door.port))
    }

    fn pe_on(&self, line: Line) -> Option<usize> {
        self.children.get(&line).or(self.on_their_way.get(&line)).copied()
    }

    fn admit(&mut self, line: Line, bytes: &[u8], ip: Option<IpAddr>, steps: &mut Vec<Step>) -> Result<(), String> {
        let Ok((hello, rest)) = postcard::take_from_bytes::<Hello>(bytes) else {
            steps.push(Step::HangUp(line));
            return Ok(());
        };
        let pe = hello.pe;
        self.roster.admit(hello, ip)?;
        let door = postcard::from_bytes(rest).map_err(|_| format!("the hello of PE {pe} is damaged"))?;
        match (self.tree.len() / FAN_OUT).checked_sub(1) {
            None => self.children.insert(line, pe),
            Some(parent) => {
                steps.push(Step::Tell(line, Message::GoTo(self.tree[parent]).encode()));
                self.on_their_way.insert(line, pe)
            }
        };
        self.tree.push(Parent { pe, door, ip });
        Ok(())
    }
}

impl Party for Host {
    fn act(&mut self, input: Input, steps: &mut Vec<Step>) -> Result<Option<Table>, String> {
        match input {
            Input::Said(line, bytes, ip) => match (self.pe_on(line), Message::decode(&bytes)) {
                (None, _) => self.admit(line, &bytes, ip, steps)?,
                (Some(_), Some(Message::Seated)) if self.on_their_way.remove(&line).is_some() => {
                    steps.push(Step::HangUp(line))
                }
                (Some(_), Some(Message::Failed(why))) => return Err(why.into()),
                (Some(pe), _) => return Err(format!("a message of PE {pe} is damaged")),
            },
            Input::Closed(line) => self.pe_on(line).map_or(Ok(()), |pe| Err(ended(pe)))?,
            Input::GivesUp(why) => return Err(why),
            Input::Called(_) => unreachable!("the host calls nobody"),
        }
        if self.tree.len() + 1 < self.roster.n_pes() || !self.on_their_way.is_empty() {
            return Ok(None);
        }
        let table = Table::of(&self.roster.take_entries());
        // Piece by piece, so that the children pass on the first while the others are sent.
        for piece in &table.0 {
            steps.extend(self.children.keys().map(|&line| Step::Tell(line, piece.clone())));
        }
        Ok(Some(table))
    }
}
