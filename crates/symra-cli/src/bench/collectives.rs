//! The rows of the collectives, on a team.
//!
//! A floor copies into the output, from the PEs that the data comes from, between two bare exchanges of
//! flags: one before the inputs may be read, and one before they may change. It does no arithmetic. A
//! payload that fits beside a flag needs only one exchange, and private inputs must first be copied to
//! where others can read them. Varying lengths take one more exchange, to learn them.

use anyhow::Result;
use symra::{Number, Op, Raw, Sym, Team, World, bf16, f16};

use super::Args;
use super::bare::{Flags, addresses, memcpy, value};
use super::timer::{Timer, repeat, repeat_bare};

const BESIDE_A_FLAG: usize = 32;

const NAMES: [&str; 10] = [
    "broadcast",
    "all_gather",
    "all_gather_varying",
    "all_to_all",
    "all_to_all_varying",
    "reduce_scatter",
    "scan",
    "all_reduce",
    "all_reduce_f16",
    "all_reduce_bf16",
];

/// This PE's team. Each of the world's PEs has one, and all run at once.
#[derive(Clone, Copy)]
pub struct OnTeam<'a> {
    pub world: &'a World,
    pub team: &'a Team,
    pub flags: &'a Flags,
}

/// A piece of a floor's work: `len` bytes from an offset in a PE's input to an offset in the output.
#[derive(Clone, Copy)]
struct Piece {
    pe: usize,
    from: usize,
    to: usize,
    len: usize,
}

/// An input and an output with a part of `len` elements for every PE.
struct Buffers<'a, T> {
    team: &'a Team,
    flags: &'a Flags,
    len: usize,
    /// Where the members' symmetric inputs start.
    inputs: Vec<*mut u8>,
    _shared: [Sym<T>; 2],
    private: Option<[Vec<T>; 2]>,
    start: [*mut T; 2],
    from_f32: fn(f32) -> T,
}

impl<'a, T: Number + PartialEq> Buffers<'a, T> {
    fn new(
        OnTeam { world, team, flags }: OnTeam<'a>,
        bytes: usize,
        args: &Args,
        from_f32: fn(f32) -> T,
    ) -> Result<Self> {
        let (len, skipped) = (bytes / size_of::<T>(), usize::from(args.offset).div_ceil(size_of::<T>()));
        // The teams may differ in size, and allocate together.
        let room = skipped + len * world.n_pes().div_ceil(args.teams);
        let input = Vec::from_iter((0..room).map(|index| from_f32(value(team.my_pe(), index.saturating_sub(skipped)))));
        let shared = [world.alloc(room)?, world.alloc(room)?];
        shared[0].write(0, &input)?;
        let mut private = args.private.then(|| [input.clone(), input]);
        let [input, output] = private
            .as_mut()
            .map_or(shared.each_ref().map(|array| array.as_ptr()), |own| own.each_mut().map(Vec::as_mut_ptr));
        let (start, inputs) = ([input.wrapping_add(skipped), output], addresses(team, &shared[0].slice(skipped..)?));
        Ok(Self { team, flags, len, inputs, _shared: shared, private, start, from_f32 })
    }

    /// Times a collective whose input and output have so many parts.
    fn time<R>(
        &self,
        timer: &mut Timer,
        (name, parts): (&'static str, [usize; 2]),
        call: impl Fn(Raw<T>, Raw<T>) -> symra::Result<R>,
        pieces: &[Piece],
        expected: impl Fn(usize) -> f32,
    ) -> Result<()> {
        // SAFETY: each buffer has a part for every PE, and lives as long as `self`.
        let [input, output] = [0, 1].map(|side| unsafe { Raw::new(self.start[side], parts[side] * self.len) });
        let (me, bytes, inputs) = (self.team.my_pe(), self.len * size_of::<T>(), &self.inputs[..]);
        let (short, [own_input, own_output]) =
            (parts[0] * bytes <= BESIDE_A_FLAG, self.start.map(<*mut T>::cast::<u8>));
        let staged = if self.private.is_some() && (name != "broadcast" || me == 0) { parts[0] * bytes } else { 0 };
        let varying = name.ends_with("varying");
        // SAFETY: the pieces lie within the buffers.
        let floor = || unsafe {
            if staged > 0 && !short {
                memcpy(own_input, inputs[me], staged);
            }
            if varying {
                self.flags.exchange();
            }
            self.flags.exchange();
            pieces
                .iter()
                .for_each(|piece| memcpy(inputs[piece.pe].add(piece.from), own_output.add(piece.to), piece.len));
            if !short {
                self.flags.exchange();
            }
        };
        let check = |run: &mut dyn FnMut(u64) -> Result<()>| {
            // SAFETY: within the output, which nobody writes outside a collective.
            let output = || unsafe { std::slice::from_raw_parts_mut(self.start[1], parts[1] * self.len) };
            output().fill((self.from_f32)(-1.0));
            run(1).map(|()| output().iter().enumerate().all(|(index, &got)| got == (self.from_f32)(expected(index))))
        };
        let floor_name =
            ["flags, memcpy", "2 flags, memcpy", "3 flags, memcpy"][usize::from(!short) + usize::from(varying)];
        timer.time((name, bytes, floor_name), repeat(|| call(input, output)), repeat_bare(floor), check)
    }

    fn time_all_reduce(&self, timer: &mut Timer, name: &'static str) -> Result<()> {
        let (team, bytes) = (self.team, self.len * size_of::<T>());
        let share = bytes.div_ceil(team.n_pes()).next_multiple_of(64);
        let piece = |pe| Piece { pe, from: pe * share, to: pe * share, len: share.min(bytes - pe * share) };
        let pieces: Vec<Piece> = (0..bytes.div_ceil(share)).map(piece).collect();
        let all_reduce = |input, output| team.all_reduce(Op::Sum, input, output);
        self.time(timer, (name, [1, 1]), all_reduce, &pieces, |index| sum(team.n_pes(), index))
    }
}

fn sum(pes: usize, index: usize) -> f32 {
    (0..pes).map(|pe| value(pe, index)).sum()
}

impl OnTeam<'_> {
    pub fn time_meetings(self, timer: &mut Timer) -> Result<()> {
        let Self { world, team, flags } = self;
        let (slot, marks) = (team.sync_slot()?, world.alloc::<u64>(1)?);
        let right = team.world_pes()[(team.my_pe() + 1) % team.n_pes()];
        // What the left neighbour puts before a meeting must be there after it.
        let holds_back = |meet: &dyn Fn() -> symra::Result<()>| -> Result<bool> {
            let mut right_so_far = true;
            for mark in 1..100 {
                marks.put_one(right, 0, mark).and_then(|()| world.quiet()).and_then(|()| meet())?;
                right_so_far &= marks.peek(0)? == mark;
                meet()?;
            }
            Ok(right_so_far)
        };
        macro_rules! meeting {
            ($name:literal, $meet:expr) => {
                timer.time(($name, 0, "flags"), repeat($meet), repeat_bare(|| flags.exchange()), |_| holds_back(&$meet))
            };
        }
        meeting!("barrier", || team.barrier())?;
        meeting!("sync", || team.sync())?;
        meeting!("barrier_with_slot", || team.barrier_with(&slot))
    }

    pub fn time_all(self, timer: &mut Timer, bytes: usize, args: &Args) -> Result<()> {
        if !timer.wants_any(&NAMES) {
            return Ok(());
        }
        let (team, buffers) = (self.team, Buffers::new(self, bytes, args, |value| value)?);
        let (me, n, len) = (team.my_pe(), team.n_pes(), buffers.len);
        let pieces = |pes: usize, from: usize, to_step: usize| {
            Vec::from_iter((0..pes).map(|pe| Piece { pe, from, to: pe * to_step, len: bytes }))
        };
        let (gathered, exchanged) =
            (|index| value(index / len, index % len), |index| value(index / len, me * len + index % len));

        buffers.time(
            timer,
            ("broadcast", [1, 1]),
            |i, o| team.broadcast(0, i, o),
            &pieces(1, 0, 0),
            |index| value(0, index),
        )?;
        let from_each = pieces(n, 0, bytes);
        buffers.time(timer, ("all_gather", [1, n]), |i, o| team.all_gather(i, o), &from_each, gathered)?;
        buffers.time(
            timer,
            ("all_gather_varying", [1, n]),
            |i, o| team.all_gather_varying(i, o),
            &from_each,
            gathered,
        )?;
        let (own_part_of_each, counts) = (pieces(n, me * bytes, bytes), vec![len; n]);
        buffers.time(timer, ("all_to_all", [n, n]), |i, o| team.all_to_all(i, o), &own_part_of_each, exchanged)?;
        let varying = |i, o| team.all_to_all_varying(i, &counts, o);
        buffers.time(timer, ("all_to_all_varying", [n, n]), varying, &own_part_of_each, exchanged)?;
        let reduce_scatter = |i, o| team.reduce_scatter(Op::Sum, i, o);
        buffers.time(timer, ("reduce_scatter", [n, 1]), reduce_scatter, &pieces(n, me * bytes, 0), |index| {
            sum(n, me * len + index)
        })?;
        let scan = |i, o| team.inclusive_scan(Op::Sum, i, o);
        buffers.time(timer, ("scan", [1, 1]), scan, &pieces(me + 1, 0, 0), |index| sum(me + 1, index))?;
        buffers.time_all_reduce(timer, "all_reduce")?;
        drop(buffers);
        Buffers::new(self, bytes, args, f16::from_f32)?.time_all_reduce(timer, "all_reduce_f16")?;
        Buffers::new(self, bytes, args, bf16::from_f32)?.time_all_reduce(timer, "all_reduce_bf16")
    }
}
