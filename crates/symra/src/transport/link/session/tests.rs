//! A session under any stream of bytes, for tests and for the fuzzer.

#[cfg(test)]
use {super::super::Region, crate::transport::mapped::Atomic, proptest::prelude::*, proptest::test_runner::RngSeed};

use super::*;

const LEN: usize = 20_000;
const GUARD: usize = 64;

/// Feeds a stream in pieces. Returns the memory with its guards, the answers, and how it ended.
fn run(stream: &[u8], piece: usize) -> (Vec<u8>, Vec<u8>, Result<(), Refused>) {
    let mut memory = vec![0u64; (LEN + 2 * GUARD) / 8];
    let heap = Span { start: memory.as_mut_ptr() as usize + GUARD, len: LEN };
    let (mut target, mut session) =
        (Target { regions: [heap, Span::default()], ..Target::default() }, Session::new(1.into()));
    let (mut backlog, mut answers) = (Vec::new(), Vec::new());
    let outcome = stream.chunks(piece).try_for_each(|bytes| {
        backlog.extend(bytes);
        loop {
            let used = session.feed(&backlog, &mut target);
            assert!(session.answers.len() <= MOST_ANSWERS + COPY_UP_TO);
            for span in session.answers().into_iter().filter(|span| span.len > 0) {
                // SAFETY: the session's own bytes, or the memory.
                answers.extend(unsafe { std::slice::from_raw_parts(span.start as *const u8, span.len) });
            }
            session.answered(session.answers().iter().map(|span| span.len).sum());
            if backlog.drain(..used?).len() == 0 {
                assert!(backlog.len() < HEADER + WHOLE_UP_TO);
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
    Remote { region: Region::Heap, offset }
}

#[test]
fn a_frame_that_reaches_outside_a_region_changes_nothing() {
    let store = |word, size| Frame::Atomic { word, size, operation: Atomic::Store(1), answered: true };
    let frames = [
        Frame::Write { to: at(LEN - 3), len: 4 },
        Frame::Write { to: at(usize::MAX), len: 2 },
        Frame::Write { to: at(1), len: usize::MAX },
        Frame::Write { to: Remote { region: Region::Globals, offset: 0 }, len: 1 },
        Frame::Read { from: at(LEN), len: 1 },
        Frame::Read { from: at(1), len: LEN },
        Frame::Keys { piece: at(LEN) },
        store(at(LEN), 4),
        store(at(4), 8),
        store(at(0), 3),
    ];
    let mut unknown_region = Frame::Write { to: at(0), len: 1 }.encode();
    unknown_region[1] = 2;
    for header in frames.map(Frame::encode).into_iter().chain([unknown_region, [0; HEADER]]) {
        assert_eq!(run(&[&header[..], &[7; 64]].concat(), 100), (vec![0; LEN + 2 * GUARD], vec![], Err(Refused)));
    }
}

#[cfg(test)]
proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn frames_do_the_same_however_the_stream_is_cut(
        steps in prop::collection::vec((0..3u8, 0..LEN - 8, 0..15u32, any::<u8>()), 1..40),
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
        headers in prop::collection::vec((0..12u64, 0..2u64, 0..9u64, 0..9u64, 0..LEN as u64 + 99, 0..400u64), 1..20),
    ) {
        let words = |(kind, region, size, operator, offset, len)| [kind | region << 8 | size << 16 | operator << 24, offset, len, !0];
        let stream: Vec<u8> = headers.into_iter().flat_map(words).flat_map(u64::to_le_bytes).collect();
        fuzz(&[&[49], &stream[..]].concat());
    }
}
