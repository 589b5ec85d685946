//! Whom a PE tells, and what. There is no I/O here, so that it can be simulated.

use std::sync::Mutex;

use rustc_hash::FxHashSet;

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
    topics: Mutex<FxHashSet<Topic>>,
}

/// A kind of news, and the PE that it is about.
type Topic = (std::mem::Discriminant<News>, usize);

fn topic(news: News) -> Topic {
    let pe = match news {
        News::Left(pe) | News::Died(pe) | News::Silent(pe) | News::Excluded(pe) | News::Ended(pe, _) => pe,
        News::JobEnds(_) | News::Probe(..) => 0,
    };
    (std::mem::discriminant(&news), pe)
}

impl Heard {
    pub(super) fn new(n_pes: usize) -> Self {
        Self { n_pes, topics: Mutex::default() }
    }

    pub(super) fn has(&self, news: News) -> bool {
        lock(&self.topics).contains(&topic(news))
    }

    /// Those that obey the end of the job hang up, and another thread may be seeing to this one's exit.
    pub(super) fn believes(&self, news: News) -> bool {
        !(matches!(news, News::Died(_) | News::Silent(_)) && self.has(News::JobEnds(0)))
    }

    /// Returns whether it is new, and so is to be told to every neighbour.
    pub(super) fn note(&self, news: News) -> bool {
        topic(news).1 < self.n_pes && lock(&self.topics).insert(topic(news))
    }
}
