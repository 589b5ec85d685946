//! Whom a PE tells, and what. There is no I/O here, so that it can be simulated.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::process::lock;
use crate::transport::link::News;

/// `pes` are in order, and `me` is one of them.
pub(super) fn neighbours(me: usize, pes: &[usize]) -> impl Iterator<Item = usize> {
    let (me, steps) = (pes.partition_point(|&pe| pe < me), (0..usize::BITS).map(|bit| 1 << bit));
    steps.take_while(|&step| step < pes.len()).map(move |step| pes[(me + step) % pes.len()])
}

/// It grows with the news, and not with the job.
pub(super) struct Heard {
    n_pes: usize,
    /// Each with the PE that the first news of it has named.
    topics: Mutex<FxHashMap<Topic, usize>>,
}

/// A kind of news, and the PE or team that it is about.
type Topic = (std::mem::Discriminant<News>, u64);

fn pe_of(news: News) -> usize {
    match news {
        News::Left(pe) | News::Died(pe) | News::Silent(pe) | News::Excluded(pe) => pe,
        News::Ended(pe, _) | News::GaveUp(pe, _) => pe,
        News::JobEnds(_) | News::Probe(..) => 0,
    }
}

fn topic(news: News) -> Topic {
    (std::mem::discriminant(&news), if let News::GaveUp(_, channel) = news { channel } else { pe_of(news) as u64 })
}

impl Heard {
    pub(super) fn new(n_pes: usize) -> Self {
        Self { n_pes, topics: Mutex::default() }
    }

    pub(super) fn has(&self, news: News) -> bool {
        lock(&self.topics).contains_key(&topic(news))
    }

    pub(super) fn who_gave_up(&self, channel: u64) -> Option<usize> {
        lock(&self.topics).get(&topic(News::GaveUp(0, channel))).copied()
    }

    /// Those that obey the end of the job hang up, and another thread may be seeing to this one's exit.
    pub(super) fn believes(&self, news: News) -> bool {
        !(matches!(news, News::Died(_) | News::Silent(_)) && self.has(News::JobEnds(0)))
    }

    /// Returns whether it is new, and so is to be told to every neighbour.
    pub(super) fn note(&self, news: News) -> bool {
        let (topics, pe) = (&mut *lock(&self.topics), pe_of(news));
        pe < self.n_pes && !topics.contains_key(&topic(news)) && topics.insert(topic(news), pe).is_none()
    }
}
