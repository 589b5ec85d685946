//! The rows of the collectives, on the team of all PEs.
//!
//! A floor copies into the output, from the PEs that the data comes from, between two bare exchanges of
//! flags: one before the inputs may be read, and one before they may change. It does no arithmetic. A
//! payload that fits beside a flag needs only one exchange, and private inputs must first be copied to
//! where others can read them. Varying lengths take one more exchange, to learn them.

use std::cell::Cell;
use std::hint::black_box;

use anyhow::Result;
use symra::{Number, Op, Raw, Sym, World, bf16, f16};

use super::bare::{Flags, addresses, memcpy, value};
use super::timer::{Timer, repeat, repeat_bare};

const BESIDE_A_FLAG: usize = 32;

pub fn time_meetings(world: &World, timer: &mut Timer, flags: &Flags) -> Result<()> {
    let (slot, marks) = (world.sync_slot()?, world.alloc::<u64>(1)?);
    let right = (world.my_pe() + 1) % world.n_pes();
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
            timer.time(($name, 0, "flags"), repeat($meet), repeat_bare(|| flags.exchange()), |_| holds_back(&$meet))?
        };
    }
    meeting!("barrier", || world.barrier());
    meeting!("sync", || world.sync());
    meeting!("barrier_with_slot", || world.barrier_with(&slot));

    let zeroed = Cell::new([1u8; 4096]);
    let floor = repeat_bare(|| (black_box(&zeroed).set([0; 4096]), flags.exchange(), flags.exchange()));
    let alloc_and_free = repeat(|| world.free(world.alloc::<u8>(4096)?));
    timer.time(("alloc+free", 4096, "memset, 2 flags"), alloc_and_free, floor, |_| {
        Ok(world.alloc::<u8>(4096)?.to_vec() == [0; 4096])
    })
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
    world: &'a World,
    flags: &'a Flags,
    len: usize,
    shared: [Sym<T>; 2],
    private: Option<[Vec<T>; 2]>,
    start: [*mut T; 2],
    from_f32: fn(f32) -> T,
}

impl<'a, T: Number + PartialEq> Buffers<'a, T> {
    fn new(world: &'a World, flags: &'a Flags, bytes: usize, private: bool, from_f32: fn(f32) -> T) -> Result<Self> {
        let len = bytes / size_of::<T>();
        let input: Vec<T> = (0..len * world.n_pes()).map(|index| from_f32(value(world.my_pe(), index))).collect();
        let shared = [world.alloc(input.len())?, world.alloc(input.len())?];
        shared[0].write(0, &input)?;
        let mut private = private.then(|| [input.clone(), input]);
        let start = private
            .as_mut()
            .map_or(shared.each_ref().map(|array| array.as_ptr()), |own| own.each_mut().map(Vec::as_mut_ptr));
        Ok(Self { world, flags, len, shared, private, start, from_f32 })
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
        let (me, bytes, inputs) =
            (self.world.my_pe(), self.len * size_of::<T>(), addresses(self.world, &self.shared[0]));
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
        let (world, bytes) = (self.world, self.len * size_of::<T>());
        let share = bytes.div_ceil(world.n_pes()).next_multiple_of(64);
        let piece = |pe| Piece { pe, from: pe * share, to: pe * share, len: share.min(bytes - pe * share) };
        let pieces: Vec<Piece> = (0..bytes.div_ceil(share)).map(piece).collect();
        let all_reduce = |input, output| world.all_reduce(Op::Sum, input, output);
        self.time(timer, (name, [1, 1]), all_reduce, &pieces, |index| sum(world.n_pes(), index))
    }
}

fn sum(pes: usize, index: usize) -> f32 {
    (0..pes).map(|pe| value(pe, index)).sum()
}

pub fn time_all(world: &World, timer: &mut Timer, flags: &Flags, bytes: usize, private: bool) -> Result<()> {
    let buffers = Buffers::new(world, flags, bytes, private, |value| value)?;
    let (me, n, len) = (world.my_pe(), world.n_pes(), buffers.len);
    let pieces = |pes: usize, from: usize, to_step: usize| {
        Vec::from_iter((0..pes).map(|pe| Piece { pe, from, to: pe * to_step, len: bytes }))
    };
    let (gathered, exchanged) =
        (|index| value(index / len, index % len), |index| value(index / len, me * len + index % len));

    buffers.time(
        timer,
        ("broadcast", [1, 1]),
        |i, o| world.broadcast(0, i, o),
        &pieces(1, 0, 0),
        |index| value(0, index),
    )?;
    let from_each = pieces(n, 0, bytes);
    buffers.time(timer, ("all_gather", [1, n]), |i, o| world.all_gather(i, o), &from_each, gathered)?;
    buffers.time(timer, ("all_gather_varying", [1, n]), |i, o| world.all_gather_varying(i, o), &from_each, gathered)?;
    let (own_part_of_each, counts) = (pieces(n, me * bytes, bytes), vec![len; n]);
    buffers.time(timer, ("all_to_all", [n, n]), |i, o| world.all_to_all(i, o), &own_part_of_each, exchanged)?;
    let varying = |i, o| world.all_to_all_varying(i, &counts, o);
    buffers.time(timer, ("all_to_all_varying", [n, n]), varying, &own_part_of_each, exchanged)?;
    let reduce_scatter = |i, o| world.reduce_scatter(Op::Sum, i, o);
    buffers.time(timer, ("reduce_scatter", [n, 1]), reduce_scatter, &pieces(n, me * bytes, 0), |index| {
        sum(n, me * len + index)
    })?;
    let scan = |i, o| world.inclusive_scan(Op::Sum, i, o);
    buffers.time(timer, ("scan", [1, 1]), scan, &pieces(me + 1, 0, 0), |index| sum(me + 1, index))?;
    buffers.time_all_reduce(timer, "all_reduce")?;
    drop(buffers);
    Buffers::new(world, flags, bytes, private, f16::from_f32)?.time_all_reduce(timer, "all_reduce_f16")?;
    Buffers::new(world, flags, bytes, private, bf16::from_f32)?.time_all_reduce(timer, "all_reduce_bf16")
}
