//! The list of a batch: checked at once, and merged and cut as it is worked through.

use std::borrow::Cow;

use crate::error::{Result, check_range, require};

/// Bytes that a batch moves, by their offsets in the local region and in the import.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Piece {
    /// Where they start in the local region.
    pub local: usize,
    /// Where they start in the import.
    pub remote: usize,
    /// How many they are.
    pub len: usize,
}

pub(super) struct Pieces<'a> {
    list: Cow<'a, [Piece]>,
    next: usize,
    /// The bytes of the next that have been taken.
    taken: usize,
    /// No piece is longer.
    at_most: usize,
}

/// Whether all pieces fit, and a length that none exceeds.
#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn survey(list: &[Piece], local_len: usize, remote_len: usize) -> (bool, usize) {
    let (mut spare, mut lens) = (0, 0);
    // From the end, which leaves the start in the cache.
    list.rchunks(1024).flatten().for_each(|&Piece { local, remote, len }| {
        // Without a branch: no region reaches the top bit, so that shows every overrun.
        let (local_room, remote_room) = (local_len.wrapping_sub(local), remote_len.wrapping_sub(remote));
        spare |=
            local | remote | local_room | remote_room | local_room.wrapping_sub(len) | remote_room.wrapping_sub(len);
        lens |= len;
    });
    ((spare | lens) as isize >= 0, lens)
}

impl<'a> Pieces<'a> {
    pub(super) fn checked(list: &'a [Piece], local_len: usize, remote_len: usize) -> Result<Self> {
        let (all_fit, at_most) = survey(list, local_len, remote_len);
        for (index, &Piece { local, remote, len }) in list.iter().enumerate().take_while(|_| !all_fit) {
            for (side, offset, all) in [("local region", local, local_len), ("import", remote, remote_len)] {
                let fits = check_range(offset, len, all).is_ok();
                require!(fits, "piece {index}: {len} bytes at offset {offset} do not fit in the {all} of the {side}");
            }
        }
        let mut pieces = Self { list: list.into(), next: 0, taken: 0, at_most };
        pieces.skip_empty();
        Ok(pieces)
    }

    /// Whether several pieces are left, none of them begun or longer than this.
    pub(super) fn are_many_within(&self, len: usize) -> bool {
        self.at_most <= len && self.taken == 0 && self.list.len() - self.next > 1
    }

    /// The next pieces as they are, where [that](Self::are_many_within) holds.
    pub(super) fn take_unmerged(&mut self, most: usize) -> &[Piece] {
        let taken = self.next..self.list.len().min(self.next + most);
        self.next = taken.end;
        self.skip_empty();
        &self.list[taken]
    }

    pub(super) fn is_done(&self) -> bool {
        self.next == self.list.len()
    }

    pub(super) fn into_owned(self) -> Pieces<'static> {
        Pieces { list: self.list[self.next..].to_vec().into(), next: 0, ..self }
    }

    #[inline]
    fn skip_empty(&mut self) {
        while self.list.get(self.next).is_some_and(|piece| piece.len == 0) {
            self.next += 1;
        }
    }

    /// The next run of at most `most` bytes that lie together on both sides.
    #[inline]
    pub(super) fn take(&mut self, most: usize) -> Option<Piece> {
        let first = self.list.get(self.next).filter(|_| most > 0)?;
        let mut run =
            Piece { local: first.local + self.taken, remote: first.remote + self.taken, len: first.len - self.taken };
        while run.len <= most {
            self.next += 1;
            self.skip_empty();
            match self.list.get(self.next) {
                Some(next) if next.local == run.local + run.len && next.remote == run.remote + run.len => {
                    run.len += next.len
                }
                _ => return (Some(run), self.taken = 0).0,
            }
        }
        self.taken = self.list[self.next].len - (run.len - most);
        Some(Piece { len: most, ..run })
    }

    /// As many runs as one system call takes, of at most `most` bytes together.
    pub(super) fn take_part(&mut self, mut most: usize) -> Vec<Piece> {
        let next = || self.take(most).inspect(|run| most -= run.len);
        std::iter::from_fn(next).take(crate::transport::scattered::MOST_SPANS).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn bytes(list: &[Piece]) -> Vec<(usize, usize)> {
        list.iter().flat_map(|piece| (0..piece.len).map(|index| (piece.local + index, piece.remote + index))).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn runs_have_the_same_bytes_and_no_two_could_be_one(list in prop::collection::vec((0..4usize, 0..2usize, 0..4usize), 0..40), most in 1..9usize) {
            let list = Vec::from_iter(list.into_iter().map(|(local, shift, len)| Piece { local, remote: local + shift, len }));
            let mut pieces = Pieces::checked(&list, 9, 9).unwrap();
            let mut runs = Vec::from_iter(pieces.take(most));
            let mut pieces = pieces.into_owned();
            runs.extend(std::iter::from_fn(|| pieces.take(most)));
            prop_assert!(pieces.is_done() && runs.iter().all(|run| (1..=most).contains(&run.len)));
            prop_assert_eq!(bytes(&runs), bytes(&list));
            let touch = |a: &Piece, b: &Piece| (a.local + a.len, a.remote + a.len) == (b.local, b.remote);
            prop_assert!(runs.windows(2).all(|pair| pair[0].len == most || !touch(&pair[0], &pair[1])));
        }

        #[test]
        fn a_list_is_refused_exactly_if_a_piece_reaches_outside(words in [0..3usize, 0..3, 0..3], steps in [0..12usize, 0..12, 0..12]) {
            let [local, remote, len] = [0, 1, 2].map(|at| [0, isize::MAX as usize - 5, usize::MAX - 11][words[at]] + steps[at]);
            let fits = local as u128 + len as u128 <= 10 && remote as u128 + len as u128 <= 8;
            prop_assert_eq!(Pieces::checked(&[Piece { local, remote, len }], 10, 8).is_ok(), fits);
        }
    }
}
