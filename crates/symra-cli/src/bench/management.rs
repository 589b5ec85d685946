//! The rows of making and freeing things: blocks, teams, contexts and regions.

use std::cell::Cell;
use std::hint::black_box;

use anyhow::Result;
use symra::{Access, Endpoint, Op, World};

use super::bare::Flags;
use super::timer::{Run, Timer, repeat, repeat_bare};

const LIVE_BLOCKS: usize = 100_000;
const REGISTERED: usize = 64 << 20;

pub fn time_all(world: &World, timer: &mut Timer, flags: &Flags) -> Result<()> {
    let zeroed = Cell::new([1u8; 4096]);
    let floor = || repeat_bare(|| (black_box(&zeroed).set([0; 4096]), flags.exchange(), flags.exchange()));
    let is_zeroed = |_: Run| Ok(world.alloc::<u8>(4096)?.to_vec() == [0; 4096]);
    let alloc_and_free = repeat(|| world.free(world.alloc::<u8>(4096)?));
    timer.time(("alloc+free", 4096, "memset, 2 flags"), alloc_and_free, floor(), is_zeroed)?;
    if timer.wants("alloc_among_many") {
        // Over links, making them all would take longer than all other rows.
        let count = if timer.has_floor() { LIVE_BLOCKS } else { LIVE_BLOCKS / 100 };
        let mut random = fastrand::Rng::with_seed(1);
        let mut live =
            (0..count).map(|_| world.alloc::<u8>(random.usize(1..512))).collect::<symra::Result<Vec<_>>>()?;
        let replace_one = repeat(|| {
            world.free(live.swap_remove(random.usize(..count)))?;
            world.alloc(random.usize(1..512)).map(|block| live.push(block))
        });
        let floor = repeat_bare(|| (flags.exchange(), flags.exchange()));
        timer.time(("alloc_among_many", 256, "2 flags"), replace_one, floor, is_zeroed)?;
    }

    let (n_pes, all) = (world.n_pes(), Vec::from_iter(world.pes()));
    let counts_all = |team: &symra::Team| Ok(team.reduce_value(Op::Sum, 1usize)? == n_pes);
    let split = || world.split_strided(0, 1, n_pes).map(|team| team.expect("all are members"));
    let meet = || repeat_bare(|| flags.exchange());
    timer.time(("team_split", 0, "flags"), repeat(split), meet(), |_| counts_all(&split()?))?;
    timer.time(("team_from_list", 0, "flags"), repeat(|| world.team(&all)), meet(), |_| {
        counts_all(&world.team(&all)?)
    })?;

    let (word, right) = (world.alloc::<u64>(1)?, (world.my_pe() + 1) % n_pes);
    let use_a_context = repeat(|| {
        let context = world.new_context()?;
        word.on(&context)?.atomic_add(right, 0, 1).and_then(|()| context.quiet())
    });
    let adds = |run: Run| (word.fill(0), run(3)).1.and_then(|()| Ok(word.peek(0)? == 3));
    timer.without_floor().time(("context+add", 8, ""), use_a_context, |_| Ok(()), adds)?;
    time_registration(timer)
}

fn time_registration(timer: &mut Timer) -> Result<()> {
    if !timer.wants("register+export") {
        return Ok(());
    }
    let (endpoint, mut memory) = (Endpoint::open()?, vec![7u8; REGISTERED]);
    let start = memory.as_mut_ptr();
    for bytes in [4096, REGISTERED] {
        // SAFETY: each region is dropped before the memory.
        let register = || unsafe { endpoint.register(start, bytes, Access::ReadWrite) };
        let is_imported = |_: Run| {
            let region = register()?;
            Ok(endpoint.import(&region.export())?.len() == bytes)
        };
        let export = repeat(|| register().map(|region| region.export()));
        timer.without_floor().time(("register+export", bytes, ""), export, |_| Ok(()), is_imported)?;
    }
    Ok(())
}
