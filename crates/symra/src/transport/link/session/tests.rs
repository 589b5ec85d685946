//! A session under any stream of bytes, for tests and for the fuzzer.

#[cfg(test)]
use {crate::transport::mapped::Atomic, proptest::prelude::*, proptest::test_runner::RngSeed};

use super::*;

const LEN: usize = 20_000;
const GUARD: usize = 64;
const READ_ONLY: RegionKey = RegionKey(2);

/// Feeds a stream in pieces. Returns the memory with its guards, the answers, and how it ended.
fn run(stream: &[u8], piece: usize) -> (Vec<u8>, Vec<u8>, Result<(), Refused>) {
    let mut memory = vec![0u64; (LEN + 2 * GUARD) / 8];
    let heap = Span { start: memory.as_mut_ptr() as usize + GUARD, len: LEN };
    let mut target = Target { is_job: true, ..Target::default() };
    for key in [RegionKey::HEAP, READ_ONLY] {
        target.regions.insert(key, Arc::new(Registered::new(key, heap, key != READ_ONLY, None)));
    }
    let mut session = Session::new(1.into());
    let (mut backlog, mut answers) = (Vec::new(), Vec::new());
    let outcome = stream.chunks(piece).try_for_each(|bytes| {
        backlog.extend(bytes);
        loop {
            let used = session.feed(&backlog, &mut target);
            assert!(session.answers.len() <= MOST_ANSWERS + COPY_UP_TO);
            let take = |spans: &[Span], _| {
                // SAFETY: the session's own bytes, or the memory.
                answers.extend(unsafe { std::slice::from_raw_parts(spans[0].start as *const u8, spans[0].len) });
                Ok(spans[0].len)
            };
            assert!(session.answer(take).unwrap());
            if backlog.drain(..used?).len() == 0 {
                assert!(backlog.len() < HEADER + Blocks::MOST_BYTES);
                return Ok(());
            }
        }
    });
    (memory.into_iter().flat_map(u64::to_ne_bytes).collect(), answers, outcome)
}

/// The first byte says how the stream is cut.
pub(crate) fn fuzz(bytes: &[u8]) {
    if let Some((&piece, stream)) = bytes.split_first() {
        let (memory, ..) = run(stream, usize::from(piece) + 1);
        assert!(memory[..GUARD] == [0; GUARD] && memory[GUARD + LEN..] == [0; GUARD]);
    }
}

#[cfg(test)]
fn at(offset: usize) -> Remote {
    Remote { region: RegionKey::HEAP, offset }
}

#[test]
fn a_frame_that_reaches_outside_a_region_changes_nothing() {
    let store = |word, size| Frame::Atomic { word, size, operation: Atomic::Store(1), answered: true };
    let blocks = |first, stride, count| Blocks { first, stride, block: 4, count };
    let frames = [
        Frame::WriteBlocks(blocks(at(LEN - 11), 8, 2)),
        Frame::WriteBlocks(blocks(at(LEN - 3), -8, 2)),
        Frame::WriteBlocks(blocks(at(7), -8, 2)),
        Frame::WriteBlocks(blocks(at(0), isize::MIN, 3)),
        Frame::WriteBlocks(blocks(Remote { region: READ_ONLY, offset: 0 }, 8, 2)),
        Frame::ReadBlocks(blocks(at(0), LEN as isize, 2)),
        Frame::ReadBlocks(blocks(at(0), 0, 2049)),
        Frame::ReadBlocks(blocks(at(8), 8, 0)),
        Frame::Write { to: at(LEN - 3), len: 4 },
        Frame::Write { to: at(usize::MAX), len: 2 },
        Frame::Write { to: at(1), len: usize::MAX },
        Frame::Write { to: Remote { region: RegionKey::GLOBALS, offset: 0 }, len: 1 },
        Frame::Read { from: at(LEN), len: 1 },
        Frame::Read { from: at(1), len: LEN },
        Frame::Keys { piece: at(LEN) },
        Frame::Write { to: Remote { region: READ_ONLY, offset: 0 }, len: 1 },
        Frame::Scatter { to: READ_ONLY, count: 1 },
        Frame::Scatter { to: RegionKey::HEAP, count: 1 },
        Frame::Scatter { to: RegionKey::HEAP, count: MOST_SPANS + 1 },
        Frame::Gather { from: RegionKey::HEAP, count: 2 },
        store(at(LEN), 4),
        store(at(4), 8),
        store(at(0), 3),
    ];
    let mut unknown_region = Frame::Write { to: at(0), len: 1 }.encode();
    unknown_region[24] = 9;
    for header in frames.map(Frame::encode).into_iter().chain([unknown_region, [0; HEADER]]) {
        assert_eq!(run(&[&header[..], &[7; 64]].concat(), 100), (vec![0; LEN + 2 * GUARD], vec![], Err(Refused)));
    }
}

#[cfg(test)]
proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn frames_do_the_same_however_the_stream_is_cut(
        steps in prop::collection::vec((0..7u8, 0..LEN - 8, 0..15u32, any::<u8>()), 1..40),
        piece in 1..3000usize,
    ) {
        let (mut stream, mut memory, mut answers) = (Vec::new(), vec![0u8; LEN], Vec::new());
        for (kind, offset, log_len, byte) in steps {
            let (len, word) = (((1 << log_len) + usize::from(byte)).min(LEN - offset), offset / 8 * 8);
            match kind {
                0 => {
                    memory[offset..][..len].iter_mut().zip(0..).for_each(|(old, index): (_, usize)| *old = byte ^ index as u8);
                    stream.extend([&Frame::Write { to: at(offset), len }.encode(), &memory[offset..][..len]].concat());
                }
                1 => {
                    stream.extend(Frame::Read { from: at(offset), len }.encode());
                    answers.extend(&memory[offset..][..len]);
                }
                2 | 3 => {
                    // The second half first.
                    let halves = [(offset + len / 2, len - len / 2), (offset, len / 2)];
                    let (region, count) = (RegionKey::HEAP, 2);
                    stream.extend(if kind == 2 { Frame::Scatter { to: region, count } } else { Frame::Gather { from: region, count } }.encode());
                    stream.extend(halves.iter().flat_map(|&(at, len)| [at as u64, len as u64]).flat_map(u64::to_le_bytes));
                    for (at, len) in halves {
                        memory[at..][..len].iter_mut().filter(|_| kind == 2).for_each(|old| *old = byte ^ at as u8);
                        if kind == 2 { &mut stream } else { &mut answers }.extend(&memory[at..][..len]);
                    }
                }
                4 | 5 => {
                    // Backwards, with a gap after each.
                    let (block, count) = (1 + log_len as usize, (offset / (2 + log_len as usize)).clamp(1, 500));
                    let (first, stride) = (at(offset.min(LEN - block)), -1 - block as isize);
                    let count = count.min(first.offset / (block + 1) + 1);
                    let blocks = Blocks { first, stride, block: block as u16, count: count as u16 };
                    stream.extend(if kind == 4 { Frame::WriteBlocks(blocks) } else { Frame::ReadBlocks(blocks) }.encode());
                    for at in (0..count).map(|index| first.offset - index * (block + 1)) {
                        memory[at..][..block].iter_mut().filter(|_| kind == 4).for_each(|old| *old = byte ^ at as u8);
                        if kind == 4 { &mut stream } else { &mut answers }.extend(&memory[at..][..block]);
                    }
                }
                _ => {
                    let operation = Atomic::Xor(byte.into());
                    stream.extend(Frame::Atomic { word: at(word), size: 8, operation, answered: true }.encode());
                    answers.extend(&memory[word..][..8]);
                    memory[word] ^= byte;
                }
            }
        }
        prop_assert!(run(&stream, piece) == ([&[0; GUARD], &memory[..], &[0; GUARD]].concat(), answers, Ok(())));
    }

    #[test]
    fn rubbish_stays_within_the_region(
        headers in prop::collection::vec((0..20u64, 0..2u64, 0..9u64, 0..9u64, 0..LEN as u64 + 99, 0..400u64), 1..20),
    ) {
        let words = |(kind, region, size, operator, offset, len)| [kind | region << 8 | size << 16 | operator << if kind < 18 { 24 } else { 32 }, offset, len, region * size];
        let stream: Vec<u8> = headers.into_iter().flat_map(words).flat_map(u64::to_le_bytes).collect();
        fuzz(&[&[49], &stream[..]].concat());
    }
}
