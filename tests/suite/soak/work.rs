//! A program that checks every byte that it moves, and goes on whatever befalls the others.

use std::sync::atomic::{AtomicBool, Ordering};

use symra::{Cmp, Error, InPlace, Op, Result, Signal, Sym, Team, World};

use super::fault::{Cable, Plan};
use super::stamp;
use crate::verbs::{is_in_guest, pattern};

const KEPT: usize = 20_000;

struct Program<'a> {
    world: &'a World,
    seed: u64,
    /// A lock, and the count that it guards.
    words: Sym<u64>,
    /// Those of the steps so far, which all members have.
    recent: Vec<Sym<u8>>,
    /// Those that it had when a step failed. Nobody writes to them any more.
    orphans: Vec<Sym<u8>>,
}

/// Returns the PEs that were left in the end.
pub fn work(world: &World, plan: &Plan, cable: Cable) -> Result<Vec<usize>> {
    static IS_OVER: AtomicBool = AtomicBool::new(false);
    let (me, kept) = (world.my_pe(), world.alloc::<u8>(KEPT)?);
    kept.write(0, &pattern(me, KEPT))?;
    let mut program = Program { world, seed: plan.seed, words: world.alloc(2)?, recent: vec![], orphans: vec![] };
    let (mut team, mut outcome) = (&**world, world.barrier());
    match plan.befalls(me) {
        Some(fault) => {
            _ = std::thread::spawn(move || (fault.inflict(cable), IS_OVER.store(!fault.is_final(), Ordering::Relaxed)))
        }
        None => IS_OVER.store(true, Ordering::Relaxed),
    }
    while let Err(error) = outcome.and_then(|()| program.run(team, &IS_OVER)) {
        stamp("error");
        team = if error.is_of_a_loss() { world.recover()? } else { return Err(error) };
        stamp("recovery");
        program.orphans.append(&mut program.recent);
        outcome = Ok(());
    }
    for &pe in team.world_pes() {
        let mut theirs = vec![0; KEPT];
        assert!(kept.get(pe, 0, &mut theirs).map(|()| theirs)? == pattern(pe, KEPT), "PE {pe} lost bytes");
    }
    Ok(team.world_pes().into())
}

impl Program<'_> {
    /// Ends two steps after every member's fault is over.
    fn run(&mut self, team: &Team, is_over: &AtomicBool) -> Result<()> {
        self.words.write(1, &[0])?;
        self.orphans.iter().for_each(|orphan| orphan.fill(0xaa));
        team.barrier()?;
        let (mut step, mut left) = (0, 2);
        while left > 0 {
            step += 1;
            self.step(team, step)?;
            left -= team.reduce_value(Op::Min, u32::from(is_over.load(Ordering::Relaxed)))?;
        }
        assert!(self.orphans.iter().all(|orphan| orphan.to_vec().iter().all(|&byte| byte == 0xaa)));
        Ok(())
    }

    fn step(&mut self, team: &Team, step: u64) -> Result<()> {
        let (world, me, pes) = (self.world, team.my_pe(), team.world_pes());
        let mut random = fastrand::Rng::with_seed(self.seed ^ step << 32 ^ (pes.len() as u64) << 56);
        let (longest, [right, left]) =
            (if is_in_guest() { 15 } else { 19 }, [1, pes.len() - 1].map(|by| (me + by) % pes.len()));
        let len = random.u32(3..=longest);
        let len = random.usize(1..1 << len);

        // Now and then the heap must grow.
        let spare = if random.u8(..32) == 0 && !is_in_guest() { 12 << 20 } else { 0 };
        self.recent.push(world.alloc(len + spare)?);
        let (array, flag) = (self.recent.last().unwrap(), world.alloc::<u64>(1)?);
        assert!(array.slice(..len)?.to_vec().iter().all(|&byte| byte == 0), "a new array is not zero");
        team.sync()?;
        array.put_signal(pes[right], 0, &pattern(me + step as usize, len), Signal::add(&flag, 0, 1))?;
        flag.wait_until(0, Cmp::Eq, 1)?;
        assert!(array.slice(..len)?.to_vec() == pattern(left + step as usize, len), "a put is wrong");

        let mut sums = Vec::from_iter((0..len / 8 + 1).map(|index| index + me));
        team.all_reduce(Op::Sum, InPlace, &mut sums)?;
        assert!(sums.iter().enumerate().all(|(index, &sum)| sum == index * pes.len() + team.pes().sum::<usize>()));

        let guard = match self.words.lock(0) {
            Err(Error::Abandoned { .. }) if step == 1 => self.words.seize_lock(0),
            taken => taken,
        }?;
        self.words.put_one(pes[0], 1, self.words.get_one(pes[0], 1)? + 1).and_then(|()| world.quiet())?;
        drop(guard);
        team.barrier()?;
        assert_eq!(self.words.get_one(pes[0], 1)?, step * pes.len() as u64);

        match random.u8(..4) {
            0 => team.split_strided(0, 1, 2.min(pes.len()))?.map_or(Ok(()), |pair| pair.barrier())?,
            1 => world.team(pes)?.barrier()?,
            _ => {}
        }
        if self.recent.len() > 3 {
            let oldest = self.recent.remove(0);
            random.bool().then(|| world.free(oldest)).transpose()?;
        }
        Ok(())
    }
}
