//! The one tree of a team's hosts. It fixes who talks to whom, and the order of a reduction.
//!
//! A range of hosts splits into a left half, which takes the odd one, and a right half. Each host has a *place* in every
//! range that holds it: the left half's take the even places, and the right half's the odd ones. So those in the places
//! next to a host's are in the other half, and they are all that it talks to at that level.
//!
//! Long data is cut into one *share* for each place at the root. The hosts of a range divide all shares among them in
//! the order of their places, so that on the way up each keeps a part of what it held, however many they are.

use std::ops::Range;

/// Where a host's half meets the other half.
pub(super) struct Level {
    pub(super) own: Range<usize>,
    pub(super) other: Range<usize>,
    place: usize,
    /// The hosts in the places before and after this one's.
    neighbours: [Option<usize>; 2],
    /// Of the whole tree.
    hosts: usize,
}

/// Shares that go to a host, and shares that come from it.
pub(super) struct Trade {
    pub(super) host: usize,
    pub(super) given: Range<usize>,
    pub(super) taken: Range<usize>,
}

impl Trade {
    pub(super) fn undone(self) -> Self {
        Self { host: self.host, given: self.taken, taken: self.given }
    }
}

fn halves(hosts: &Range<usize>) -> [Range<usize>; 2] {
    let middle = hosts.start + hosts.len().div_ceil(2);
    [hosts.start..middle, middle..hosts.end]
}

pub(super) fn host_at(hosts: &Range<usize>, place: usize) -> usize {
    if hosts.len() == 1 { hosts.start } else { host_at(&halves(hosts)[place % 2], place / 2) }
}

/// The levels of a host, from its leaf to the root. There are at most ⌈log2 hosts⌉.
pub(super) fn levels(hosts: usize, host: usize) -> Vec<Level> {
    fn within(range: Range<usize>, hosts: usize, host: usize) -> Vec<Level> {
        if range.len() == 1 {
            return Vec::new();
        }
        let [left, right] = halves(&range);
        let (side, own, other) = if left.contains(&host) { (0, left, right) } else { (1, right, left) };
        let mut levels = within(own.clone(), hosts, host);
        let place = 2 * levels.last().map_or(0, |below| below.place) + side;
        let places = [place.checked_sub(1), Some(place + 1).filter(|&after| after < range.len())];
        let neighbours = places.map(|place| Some(host_at(&range, place?)));
        levels.push(Level { own, other, place, neighbours, hosts });
        levels
    }
    within(0..hosts, hosts, host)
}

impl Level {
    fn len(&self) -> usize {
        self.own.len() + self.other.len()
    }

    pub(super) fn is_root(&self) -> bool {
        self.len() == self.hosts
    }

    pub(super) fn is_left(&self) -> bool {
        self.own.start < self.other.start
    }

    /// The left half's, then the right half's.
    pub(super) fn in_order<T>(&self, own: T, other: T) -> [T; 2] {
        if self.is_left() { [own, other] } else { [other, own] }
    }

    /// Where all hosts of a half know the same, the one that tells this host what the other half knows.
    pub(super) fn source(&self) -> usize {
        let [before, after] = self.neighbours;
        after.filter(|_| self.is_left()).or(before).expect("the other half has a host")
    }

    /// Those whose source this host is: none for the odd one, and two for the host before it.
    pub(super) fn targets(&self) -> impl Iterator<Item = usize> + use<> {
        let [before, after] = self.neighbours;
        let targets =
            [before.filter(|_| !self.is_left()), after.filter(|_| self.is_left() || self.place + 2 == self.len())];
        targets.into_iter().flatten()
    }

    /// The first share of a place among so many.
    fn border(&self, place: usize, places: usize) -> usize {
        place * self.hosts / places
    }

    /// This host's shares below this level.
    pub(super) fn held(&self) -> Range<usize> {
        self.border(self.place / 2, self.own.len())..self.border(self.place / 2 + 1, self.own.len())
    }

    /// Those of them that it still has above it.
    pub(super) fn kept(&self) -> Range<usize> {
        self.border(self.place, self.len())..self.border(self.place + 1, self.len())
    }

    /// Gives away what is not kept, and takes the other half's part of what is.
    pub(super) fn trades(&self) -> impl Iterator<Item = Trade> + Clone + use<> {
        let (held, kept, middle) = (self.held(), self.kept(), self.border(self.place.div_ceil(2), self.other.len()));
        let shares = [(held.start..kept.start, kept.start..middle), (kept.end..held.end, middle..kept.end)];
        self.neighbours
            .into_iter()
            .zip(shares)
            .filter_map(|(host, (given, taken))| Some(Trade { host: host?, given, taken }))
    }
}
