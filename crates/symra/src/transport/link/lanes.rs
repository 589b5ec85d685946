//! A lane is what a context uses: a link of its own to each peer, opened on first use.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::Link;
use super::guarded::Guarded;
use super::opening::Purpose;
use crate::process::lock;

/// Further contexts of a traffic class share lanes, so that connections stay few.
const LANES_PER_CLASS: usize = 16;

pub(crate) struct Lane {
    pub(super) purpose: Purpose,
    pub(super) traffic_class: u8,
    pub(super) is_background: bool,
    links: Box<[OnceLock<Arc<Shared>>]>,
    /// A bit for each peer that may have a link, so that a quiet need not look at every place.
    used: Box<[AtomicU64]>,
    /// How many fences it has had. Only links over verbs need to know.
    pub(super) fences: Option<Arc<AtomicU64>>,
}

impl Lane {
    pub(super) fn new(purpose: Purpose, traffic_class: u8, n_pes: usize, may_use_verbs: bool) -> Self {
        let (links, fences) = ((0..n_pes).map(|_| OnceLock::new()).collect(), may_use_verbs.then(Arc::default));
        let used = (0..n_pes.div_ceil(64)).map(|_| 0.into()).collect();
        Self { purpose, traffic_class, is_background: false, links, used, fences }
    }

    pub(super) fn place_to_fill(&self, peer: usize) -> &OnceLock<Arc<Shared>> {
        // Relaxed: whoever has seen the link has seen this, since filling the place releases.
        self.used[peer / 64].fetch_or(1 << (peer % 64), Ordering::Relaxed);
        self.place(peer)
    }

    /// Where the link to a peer is, or will be.
    #[inline]
    fn place(&self, peer: usize) -> &OnceLock<Arc<Shared>> {
        let mut place = &self.links[peer];
        while let Some(next) = place.get().and_then(|link| link.successor.get()) {
            place = next;
        }
        place
    }

    #[inline]
    pub(crate) fn opened(&self, peer: usize) -> Option<&Shared> {
        self.place(peer).get().map(|link| &**link)
    }

    #[inline]
    pub(crate) fn fence(&self) {
        if let Some(fences) = &self.fences {
            fences.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// The links that have been used.
    pub(crate) fn links(&self) -> impl Iterator<Item = &Shared> {
        let peers = self.used.iter().enumerate().flat_map(|(index, word)| {
            let rests = std::iter::successors(NonZeroU64::new(word.load(Ordering::Relaxed)), |rest| {
                NonZeroU64::new(rest.get() & (rest.get() - 1))
            });
            rests.map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        });
        peers.filter_map(|peer| self.opened(peer))
    }
}

/// A link, as threads share it.
pub(crate) struct Shared {
    pub(crate) peer: usize,
    /// Whether it is over verbs.
    pub(crate) is_direct: bool,
    /// Whether it is half of a pair, and so gets no answers.
    pub(crate) is_paired: bool,
    /// Whether its end counts as a death.
    pub(crate) is_for_news: bool,
    pub(crate) is_background: bool,
    /// Nobody waits while it is locked.
    pub(super) link: Guarded<Link>,
    /// Copies of what the link says, so that idle ones need not be locked.
    pub(super) busy: AtomicBool,
    pub(super) moved: AtomicU64,
    unsettled: AtomicBool,
    /// Why it did not open, if no news can tell more.
    pub(crate) given_up: OnceLock<crate::Error>,
    /// The place of the link that a recovery lets replace it.
    pub(super) successor: OnceLock<OnceLock<Arc<Shared>>>,
}

impl Shared {
    pub(super) fn new(peer: usize, purpose: Purpose, link: Link) -> Self {
        let (is_direct, is_paired, is_background) = (link.is_direct(), purpose == Purpose::Pair, link.is_background());
        // Over TCP the link thread comes by often, and a lock is nothing beside a system call.
        let link = Guarded::new(link, is_direct);
        let (busy, moved, unsettled, given_up, successor) = Default::default();
        Self {
            peer,
            is_direct,
            is_paired,
            is_for_news: purpose == Purpose::News,
            is_background,
            link,
            busy,
            moved,
            unsettled,
            given_up,
            successor,
        }
    }

    pub(crate) fn locks(&self) -> u64 {
        self.link.locks()
    }

    pub(crate) fn is_unsettled(&self) -> bool {
        // Acquire: pairs with the Release in `note`, so a quiet sees what another thread received for it.
        self.unsettled.load(Ordering::Acquire)
    }

    /// Call it with the lock held, after every change. Returns whether the link has just become busy.
    pub(super) fn note(&self, link: &Link) -> bool {
        let (was_busy, busy) = (self.busy.load(Ordering::Relaxed), link.is_busy());
        self.busy.store(busy, Ordering::Relaxed);
        self.moved.store(link.moved(), Ordering::Relaxed);
        self.unsettled.store(link.is_unsettled(), Ordering::Release);
        busy && !was_busy
    }

    /// Makes progress, unless another thread is using the link. Returns whether anything moved.
    pub(super) fn pump(&self) -> bool {
        let pump = |link: &mut Link| (link.pump(), self.note(link)).0;
        self.busy.load(Ordering::Relaxed) && self.link.try_with(pump).unwrap_or(false)
    }
}

/// Every lane that was made. They last as long as the network, so no connection ends before the job does.
#[derive(Default)]
pub(super) struct Lanes(Mutex<Vec<Arc<Lane>>>);

impl Lanes {
    pub(super) fn take(&self, traffic_class: u8, is_background: bool, n_pes: usize, may_use_verbs: bool) -> Arc<Lane> {
        let mut lanes = lock(&self.0);
        let of_class =
            || lanes.iter().filter(|lane| (lane.traffic_class, lane.is_background) == (traffic_class, is_background));
        let least_used = of_class().min_by_key(|lane| Arc::strong_count(lane));
        if let Some(lane) =
            least_used.filter(|lane| Arc::strong_count(lane) == 1 || of_class().count() == LANES_PER_CLASS)
        {
            return lane.clone();
        }
        let lane = Arc::new(Lane { is_background, ..Lane::new(Purpose::Data, traffic_class, n_pes, may_use_verbs) });
        lanes.push(lane.clone());
        lane
    }
}
