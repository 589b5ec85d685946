//! Background contexts, whose operations wait for their turn and must keep their order meanwhile.

use symra::{Cmp, Signal, Stride};

use crate::harness::job;
use crate::layout::Layout;
use crate::verbs::{is_in_guest, pattern};

#[test]
fn fences_signals_and_quiets_hold_on_a_background_context() {
    let len = if is_in_guest() { 40_003 } else { 3_000_003 };
    job(2, |world| {
        let (context, peer) = (world.new_background_context()?, 1 - world.my_pe());
        let (source, target, words) = (world.alloc::<u8>(len)?, world.alloc::<u8>(len)?, world.alloc::<u64>(2)?);
        let (far, far_words) = (target.on(&context)?, words.on(&context)?);
        for round in 1..=4 {
            let mut bytes = pattern(round as usize, len);
            source.write(0, &bytes)?;
            world.barrier()?;
            match round {
                1 => far.put_signal_nbi(peer, 0, &source, Signal::set(&words, 0, round))?,
                2 => far.put_nbi(peer, 0, &source).and(context.fence()).and(far_words.put_one(peer, 0, round))?,
                3 => far.put_signal(peer, 0, &bytes, Signal::add(&words, 0, 1))?,
                _ => {
                    // Their sources are gone before their turn comes.
                    (0..len).step_by(5000).try_for_each(|at| far.put(peer, at, &bytes[at..len.min(at + 5000)]))?;
                    context.fence().and(far_words.atomic_add(peer, 0, 1))?;
                }
            }
            bytes.fill(0);
            words.wait_until(0, Cmp::Eq, round)?;
            assert!(target.to_vec() == pattern(round as usize, len), "round {round}");
            context.quiet()?;
        }

        // All of these are called, with their fences, before the first of them starts.
        far.put_nbi(peer, 0, &source)?;
        for step in 1..=Layout::unless_emulated(2000) {
            far_words.atomic_add(peer, 1, 1).and(context.fence())?;
            far_words.put_one(peer, 1, step << 32).and(context.fence())?;
        }
        assert_eq!(far_words.fetch_add(peer, 1, 0)?, Layout::unless_emulated(2000) << 32);

        // A quiet completes puts for every context, and fills the buffers of gets.
        world.barrier()?;
        far.put_strided(peer, 1, &[7; 100], Stride { remote: 3, local: 1, block: 1, count: 100 })?;
        context.scope(|scope| scope.put(&target, peer, len - 20_000, &[8; 20_000]))?;
        assert_eq!([target.get_one(peer, 298)?, target.get_one(peer, len - 1)?], [7, 8]);
        let mut back = vec![0; len];
        context.scope(|scope| scope.get(&source, peer, 0, &mut back))?;
        assert!(back == pattern(4, len));
        world.barrier()
    });
}
