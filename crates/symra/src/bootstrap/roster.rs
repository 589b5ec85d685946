//! PE 0's list of who has come, and who may not.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

/// Changes with any message or shared layout, since PEs of different builds must not mix.
const PROTOCOL: u32 = 4;
/// The longest card, which fits in a message with room to spare.
pub(super) const MAX_CARD: usize = 7 << 10;

/// The start of a PE's first message. Its form never changes, so that any version can refuse any other by name.
#[derive(Serialize, Deserialize)]
pub(super) struct Hello {
    protocol: u32,
    pub(super) pe: usize,
    pub(super) n_pes: usize,
    card: Vec<u8>,
}

impl Hello {
    pub(super) fn new(pe: usize, n_pes: usize, card: Vec<u8>) -> Self {
        Self { protocol: PROTOCOL, pe, n_pes, card }
    }
}

/// What everybody is told about a PE.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) card: Vec<u8>,
    /// Where it called from. `None` is PE 0's host, which each PE knows by an IP of its own.
    pub(super) ip: Option<IpAddr>,
}

pub(super) struct Roster {
    cards: Vec<Option<Entry>>,
}

impl Roster {
    pub(super) fn new(n_pes: usize) -> Self {
        Self { cards: vec![None; n_pes] }
    }

    pub(super) fn admit(
        &mut self,
        Hello { protocol, pe, n_pes, card }: Hello,
        ip: Option<IpAddr>,
    ) -> Result<(), String> {
        let size = self.cards.len();
        if protocol != PROTOCOL {
            return Err(format!(
                "PE {pe} speaks protocol {protocol} and PE 0 speaks {PROTOCOL}: use one build of symra"
            ));
        }
        match self.cards.get_mut(pe).filter(|_| n_pes == size) {
            None => Err(format!("PE {pe} expects {n_pes} PEs and PE 0 expects {size}")),
            Some(Some(_)) => Err(format!("two processes say that they are PE {pe}")),
            Some(place) => {
                *place = Some(Entry { card, ip });
                Ok(())
            }
        }
    }

    pub(super) fn missing(&self) -> Vec<usize> {
        (0..self.cards.len()).filter(|&pe| self.cards[pe].is_none()).collect()
    }

    pub(super) fn n_pes(&self) -> usize {
        self.cards.len()
    }

    pub(super) fn take_entries(&mut self) -> Vec<Entry> {
        self.cards.iter_mut().filter_map(Option::take).collect()
    }
}

/// As hellos, as the messages of a meeting, and as the texts that say where to meet.
#[cfg(any(test, fuzzing))]
pub(crate) fn fuzz(bytes: &[u8]) {
    let (mut roster, mut rest, mut admitted) = (Roster::new(3), bytes, 0);
    while let Ok((hello, more)) = postcard::take_from_bytes::<Hello>(rest) {
        (admitted, rest) = (admitted + usize::from(roster.admit(hello, None).is_ok()), more);
    }
    assert_eq!(roster.missing().len() + admitted, 3);
    super::tree::fuzz(bytes);
    let _ = hex::encode(bytes).parse::<super::Ticket>().map(|ticket| ticket.venue().to_string());
    let _ = String::from_utf8_lossy(bytes).parse::<super::MeetingUrl>();
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_bytes_seat_a_pe_twice_or_outside_the_job(
            messages in vec(vec(prop_oneof![4 => 0..5u8, 1 => any::<u8>()], 0..24), 0..200),
        ) {
            let (mut roster, mut admitted) = (Roster::new(3), 0);
            for bytes in messages {
                let Ok(hello) = postcard::from_bytes::<Hello>(&bytes) else { continue };
                prop_assert!(hello.card.len() < bytes.len());
                admitted += usize::from(roster.admit(hello, None).is_ok());
            }
            prop_assert_eq!(roster.missing().len() + admitted, 3);
        }

        #[test]
        fn a_table_holds_no_more_than_its_bytes(bytes in vec(prop_oneof![3 => 0..3u8, 1 => any::<u8>()], 0..64)) {
            if let Ok(entries) = postcard::from_bytes::<Vec<Entry>>(&bytes) {
                prop_assert!(entries.iter().map(|entry| entry.card.len() + 2).sum::<usize>() < bytes.len());
            }
        }
    }

    #[test]
    fn pes_come_in_any_order_and_misfits_are_named() {
        let mut roster = Roster::new(3);
        roster.admit(Hello::new(2, 3, vec![2]), None).unwrap();
        assert_eq!(roster.missing(), [0, 1]);
        let mut refusal = |hello| roster.admit(hello, None).unwrap_err();
        assert_eq!(refusal(Hello::new(2, 3, vec![])), "two processes say that they are PE 2");
        assert_eq!(refusal(Hello::new(1, 4, vec![])), "PE 1 expects 4 PEs and PE 0 expects 3");
        assert!(refusal(Hello { protocol: 0, ..Hello::new(1, 3, vec![]) }).contains("PE 1 speaks protocol 0"));
        roster.admit(Hello::new(0, 3, vec![0]), None).unwrap();
        roster.admit(Hello::new(1, 3, vec![1]), None).unwrap();
        assert_eq!(Vec::from_iter(roster.take_entries().into_iter().map(|entry| entry.card)), [[0], [1], [2]]);
    }
}
