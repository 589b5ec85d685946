//! An exporter's side of the control channels: what it offers, who has imported it, and what they have notified.

use std::collections::{HashMap, VecDeque};
use std::os::fd::OwnedFd;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::{Answer, Board, Message, Question, Terms, Token};
use crate::process::{Origin, lock};
use crate::transport::mapped::Atomic;
use crate::wait::REPORT_AFTER;

/// How long an importer that can be shut out without its help gets to answer, and then to finish what it has begun.
const GRACE: Duration = Duration::from_secs(1);
const TO_FINISH: Duration = Duration::from_secs(30);
/// Beyond these an importer is refused.
const MOST_NOTIFICATIONS: usize = 1 << 20;
const MOST_IMPORTS_OF_A_PEER: usize = 1 << 24;

/// An importer's word that all the data of a batch is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notification {
    /// The [`id`](crate::RegionInfo::id) of the region whose import it named.
    pub region: u64,
    /// The importer's choice.
    pub tag: u64,
}

pub(in crate::endpoint) trait Offer: Send + Sync {
    /// The descriptor and length of one of the files that hold it.
    fn file(&self, index: usize) -> Result<(Arc<OwnedFd>, usize), String>;

    /// `None` if only its files can be had.
    fn terms(&self) -> Option<Terms> {
        None
    }

    /// Returns the word from before.
    fn apply(&self, _offset: usize, _size: usize, _: Atomic) -> Result<u64, String> {
        Err("it takes no atomics".into())
    }

    /// Makes what NICs have written visible, and returns the region's id.
    fn take_in(&self) -> Result<u64, String> {
        Err("it takes no notifications".into())
    }
}

impl Offer for (Arc<OwnedFd>, usize) {
    fn file(&self, _: usize) -> Result<(Arc<OwnedFd>, usize), String> {
        Ok(self.clone())
    }
}

#[derive(Default)]
pub(in crate::endpoint) struct Exports {
    table: Mutex<Table>,
    released: Condvar,
    notifications: Mutex<VecDeque<Notification>>,
    notified: Condvar,
    origin: Origin,
}

#[derive(Default)]
struct Table {
    offers: FxHashMap<Token, Export>,
    /// By channel and number.
    imports: HashMap<u64, HashMap<u64, Token>>,
}

struct Export {
    /// `None` once it is being withdrawn.
    offer: Option<Arc<dyn Offer>>,
    /// By channel and number.
    imports: FxHashMap<(u64, u64), Holder>,
}

struct Holder {
    is_near: bool,
    /// From the start of the withdrawal.
    patience: Duration,
}

impl Table {
    fn release(&mut self, channel: u64, number: u64) {
        let token = self.imports.get_mut(&channel).and_then(|imports| imports.remove(&number));
        token.and_then(|token| self.offers.get_mut(&token)?.imports.remove(&(channel, number)));
    }
}

impl Exports {
    pub(in crate::endpoint) fn add(&self, token: Token, offer: Arc<dyn Offer>) {
        lock(&self.table).offers.insert(token, Export { offer: Some(offer), imports: FxHashMap::default() });
    }

    pub(in crate::endpoint) fn imports_of(&self, token: Token) -> usize {
        lock(&self.table).offers.get(&token).map_or(0, |export| export.imports.len())
    }

    /// Asks the importers to let go, and waits until they have. Those that do not are waited for only if they
    /// are on this host and the memory is `in_their_reach`.
    pub(in crate::endpoint) fn withdraw(&self, board: &Board, token: Token, in_their_reach: bool) {
        if !self.origin.is_here() {
            return;
        }
        let mut table = lock(&self.table);
        let Some(export) = table.offers.get_mut(&token) else { return };
        export.offer = None;
        export.imports.keys().for_each(|&(channel, number)| board.post(channel, &Message::Revoke(number), None));
        let (start, mut reported) = (Instant::now(), false);
        let must_wait = |holder: &Holder| start.elapsed() < holder.patience || (holder.is_near && in_their_reach);
        while table.offers[&token].imports.values().any(must_wait) {
            table = self.released.wait_timeout(table, GRACE / 10).unwrap_or_else(PoisonError::into_inner).0;
            if start.elapsed() > REPORT_AFTER && !std::mem::replace(&mut reported, true) {
                eprintln!(
                    "symra: has waited {REPORT_AFTER:?} for a process of this host to let go of a region, and goes on"
                );
            }
        }
        let laggards = table.offers.remove(&token).into_iter().flat_map(|export| export.imports.into_keys());
        laggards.for_each(|(channel, number)| table.release(channel, number));
    }

    pub(in crate::endpoint) fn next_notification(&self, timeout: Duration) -> Option<Notification> {
        let waited = self.notified.wait_timeout_while(lock(&self.notifications), timeout, |queue| queue.is_empty());
        waited.unwrap_or_else(PoisonError::into_inner).0.pop_front()
    }

    pub(super) fn hear(&self, board: &Board, channel: u64, message: Message) {
        match message {
            Message::Question(number, token, question) => {
                let is_near =
                    board.with_listener(|it| it.channel(channel).is_some_and(|it| it.is_local())) == Some(true);
                let answered = self.answer((channel, number), is_near, token, question);
                let (answer, file) = answered.unwrap_or_else(|why| (Answer::Refused(why), None));
                board.post(channel, &Message::Answer(number, answer), file);
            }
            Message::Release(number) => {
                lock(&self.table).release(channel, number);
                self.released.notify_all();
            }
            Message::Finishing(number) => {
                let Table { offers, imports } = &mut *lock(&self.table);
                let export = imports.get(&channel).and_then(|imports| offers.get_mut(imports.get(&number)?));
                export
                    .and_then(|export| export.imports.get_mut(&(channel, number)))
                    .into_iter()
                    .for_each(|holder| holder.patience = TO_FINISH);
            }
            Message::Answer(..) | Message::Revoke(_) => {}
        }
    }

    /// The table stays locked, so that the memory is not released meanwhile.
    fn answer(
        &self,
        (channel, number): (u64, u64),
        is_near: bool,
        token: Token,
        question: Question,
    ) -> Result<(Answer, Option<Arc<OwnedFd>>), String> {
        let Table { offers, imports } = &mut *lock(&self.table);
        let Some(Export { offer: Some(offer), imports: holders }) = offers.get_mut(&token) else {
            return Ok((Answer::Unknown, None));
        };
        match question {
            Question::Import => {
                let (terms, imports) = (offer.terms().ok_or("it is a world's")?, imports.entry(channel).or_default());
                if imports.len() == MOST_IMPORTS_OF_A_PEER || imports.contains_key(&number) {
                    return Err(format!("one process can hold {MOST_IMPORTS_OF_A_PEER} imports of it"));
                }
                imports.insert(number, token);
                holders.insert((channel, number), Holder { is_near, patience: GRACE });
                Ok((Answer::Terms(Terms { near: terms.near.filter(|_| is_near), ..terms }), None))
            }
            Question::File(_) if !is_near => Err("files stay on their host".into()),
            Question::File(index) => offer.file(index).map(|(file, len)| (Answer::File(len), Some(file))),
            Question::Atomic(offset, size, atomic) => {
                offer.apply(offset, size, atomic).map(|old| (Answer::Old(old), None))
            }
            Question::Notify(tag) => {
                let (region, mut queue) = (offer.take_in()?, lock(&self.notifications));
                if queue.len() == MOST_NOTIFICATIONS {
                    return Err(format!("it has {MOST_NOTIFICATIONS} notifications that it has not read"));
                }
                queue.push_back(Notification { region, tag });
                self.notified.notify_one();
                Ok((Answer::Notified, None))
            }
        }
    }

    pub(super) fn forget(&self, channel: u64) {
        let mut table = lock(&self.table);
        let numbers = Vec::from_iter(table.imports.get(&channel).into_iter().flat_map(HashMap::keys).copied());
        numbers.into_iter().for_each(|number| table.release(channel, number));
        table.imports.remove(&channel);
        self.released.notify_all();
    }
}
