//! Runs one collective on given kinds of buffers, and compares every byte with a serial reference.

use std::fmt::Debug;
use std::ops::Range;

use fastrand::Rng;
use symra::{InPlace, Input, Number, Op, Raw, Result, Sym, Team, World, bf16, f16};
use zerocopy::IntoBytes;

/// No member's input or output is longer than this many bytes.
pub const LONGEST: usize = 2 << 20;
const GUARD: usize = 192;

/// An element type, with its own account of the reductions.
pub trait Sample: Number + Debug + PartialEq {
    const OPS: &[Op];

    fn random(rng: &mut Rng) -> Self;
    /// Combines the members' values in the given order.
    fn reduce(op: Op, order: &Order, value: impl Fn(usize) -> Self) -> Option<Self>;
}

/// The order in which members are combined.
pub enum Order {
    Member(usize),
    /// From left to right.
    Row(Vec<Order>),
}

impl Order {
    /// Those in a range of the members: each host's in their order, and then the hosts by halves.
    pub fn of(hosts: &[Vec<usize>], members: &Range<usize>) -> Self {
        if let [host] = hosts {
            return Self::Row(
                host.iter().copied().filter(|member| members.contains(member)).map(Self::Member).collect(),
            );
        }
        let (left, right) = hosts.split_at(hosts.len().div_ceil(2));
        Self::Row(vec![Self::of(left, members), Self::of(right, members)])
    }

    /// The first `count` members, for `me`: the earlier laps, then the earlier hosts of its lap, then its own.
    fn of_scan(hosts: &[Vec<usize>], me: usize, count: usize) -> Self {
        let host_of = |member: usize| hosts.iter().position(|host| host.contains(&member));
        let mut starts = Vec::from_iter((0..=me).filter(|&next| next == 0 || host_of(next) < host_of(next - 1)));
        let own = (starts[starts.len() - 1]..=me).find(|&member| host_of(member) == host_of(me)).unwrap();
        starts.extend([own, count]);
        Self::Row(starts.windows(2).map(|pair| Self::of(hosts, &(pair[0]..pair[1]))).collect())
    }

    fn fold<T>(&self, value: &impl Fn(usize) -> T, combine: &impl Fn(T, T) -> T) -> Option<T> {
        match self {
            Self::Member(member) => Some(value(*member)),
            Self::Row(parts) => parts.iter().filter_map(|part| part.fold(value, combine)).reduce(combine),
        }
    }
}

macro_rules! integers {
    ($($type:ident)*) => {$(
        impl Sample for $type {
            const OPS: &[Op] = &Op::ALL;

            fn random(rng: &mut Rng) -> Self {
                rng.u64(..) as Self
            }

            fn reduce(op: Op, order: &Order, value: impl Fn(usize) -> Self) -> Option<Self> {
                order.fold(&value, &|a: Self, b: Self| match op {
                    Op::Sum => a.wrapping_add(b),
                    Op::Product => a.wrapping_mul(b),
                    Op::Min => a.min(b),
                    Op::Max => a.max(b),
                    Op::And => a & b,
                    Op::Or => a | b,
                    Op::Xor => a ^ b,
                    _ => panic!("{op:?} has no reference"),
                })
            }
        }
    )*};
}

macro_rules! floats {
    ($($type:ident in $wide:ident: $narrow:expr;)*) => {$(
        impl Sample for $type {
            const OPS: &[Op] = &[Op::Sum, Op::Product, Op::Min, Op::Max];

            /// Magnitudes vary, so that a sum depends on its order.
            fn random(rng: &mut Rng) -> Self {
                let special = [0.0, -0.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY].get(rng.usize(..500)).copied();
                $narrow(special.unwrap_or((rng.f64() - 0.5) * (1 << rng.u8(..16)) as f64 / 777.0) as $wide)
            }

            fn reduce(op: Op, order: &Order, value: impl Fn(usize) -> Self) -> Option<Self> {
                let combine = |a: $wide, b: $wide| match op {
                    _ if a.is_nan() || b.is_nan() => $wide::NAN,
                    Op::Sum => a + b,
                    Op::Product => a * b,
                    Op::Min if b < a => b,
                    Op::Max if b > a => b,
                    _ => a,
                };
                order.fold(&|member| $wide::from(value(member)), &combine).map($narrow)
            }
        }
    )*};
}

integers!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize);
floats! {
    f16 in f32: f16::from_f32;
    bf16 in f32: bf16::from_f32;
    f32 in f32: f32::from;
    f64 in f64: f64::from;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collective {
    Broadcast,
    AllGather,
    AllGatherVarying,
    AllToAll,
    AllToAllVarying,
    AllReduce,
    ReduceScatter,
    InclusiveScan,
    ExclusiveScan,
}
use Collective::*;

pub const MOVEMENTS: [Collective; 5] = [Broadcast, AllGather, AllGatherVarying, AllToAll, AllToAllVarying];
pub const REDUCTIONS: [Collective; 4] = [AllReduce, ReduceScatter, InclusiveScan, ExclusiveScan];

#[derive(Clone, Copy, Debug)]
pub enum Memory {
    Private,
    Symmetric,
}
use Memory::*;

/// Where a member's buffers are.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    Apart { input: Memory, output: Memory },
    Same(Memory),
    Overlapping(Memory),
}

pub const LAYOUTS: [Layout; 8] = [
    Layout::Apart { input: Private, output: Private },
    Layout::Apart { input: Symmetric, output: Symmetric },
    Layout::Same(Private),
    Layout::Same(Symmetric),
    Layout::Apart { input: Private, output: Symmetric },
    Layout::Apart { input: Symmetric, output: Private },
    Layout::Overlapping(Private),
    Layout::Overlapping(Symmetric),
];

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// One call, the same on every member.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub collective: Collective,
    pub op: Op,
    /// The elements that go from one member to another. Where lengths vary, the most.
    pub len: usize,
    /// `None` lets each member pick its own.
    pub layout: Option<Layout>,
    pub seed: u64,
}

impl Case {
    /// Any collective, of up to `2^log_bytes` bytes from member to member.
    pub fn random<T: Sample>(rng: &mut Rng, log_bytes: u32) -> Self {
        let bytes = 1 << rng.u32(..=log_bytes);
        Self {
            collective: pick(rng, &[&MOVEMENTS[..], &REDUCTIONS].concat()),
            op: pick(rng, T::OPS),
            len: rng.usize(..=bytes / size_of::<T>() + 1),
            layout: LAYOUTS.get(rng.usize(..LAYOUTS.len() + 3)).copied(),
            seed: rng.u64(..),
        }
    }
}

/// What this member passes to a call, and what it must get.
struct Plan<'a, T> {
    root: usize,
    input: &'a [T],
    sent: Vec<usize>,
    output: Vec<T>,
    received: Vec<usize>,
}

/// The buffers of one thread's collectives, and values for the inputs that every PE knows.
pub struct Checker<T> {
    pool: Vec<T>,
    private: Vec<u8>,
    symmetric: Sym<u8>,
}

impl<T: Sample> Checker<T> {
    pub fn new(world: &World) -> Result<Self> {
        let (mut rng, room) = (Rng::with_seed(1), 2 * LONGEST + 8 * GUARD);
        let pool = (0..LONGEST / size_of::<T>() + 4096).map(|_| T::random(&mut rng)).collect();
        Ok(Self { pool, private: vec![0; room], symmetric: world.alloc(room)? })
    }

    /// Nothing is synchronised before or after the call, and the next one overwrites its buffers at once.
    pub fn check(&mut self, team: &Team, case: Case) -> Result<()> {
        let (me, size) = (team.my_pe(), size_of::<T>());
        let mut plan = plan(&self.pool, team, case);
        let (input_len, output_len) = (size_of_val(plan.input), size_of_val(&plan.output[..]));

        // Each member has its buffers at offsets of its own, some of them not aligned.
        let rng = &mut Rng::with_seed(case.seed ^ (me as u64 + 1) << 32);
        let layout = case.layout.unwrap_or_else(|| pick(rng, &LAYOUTS));
        let first = GUARD + rng.usize(..8) * pick(rng, &[1, size, size]);
        let ((input_in, input_at), (output_in, output_at)) = match layout {
            Layout::Apart { input, output } => ((input, first), (output, first + input_len + pick(rng, &[0, GUARD]))),
            Layout::Overlapping(both) if rng.bool() => ((both, first), (both, first + rng.usize(..=input_len))),
            Layout::Overlapping(both) => ((both, first + rng.usize(..=output_len)), (both, first)),
            Layout::Same(both) => match case.collective {
                AllGather | AllGatherVarying => {
                    ((both, first + size * plan.received[..me].iter().sum::<usize>()), (both, first))
                }
                ReduceScatter => ((both, first), (both, first + me * output_len)),
                _ => ((both, first), (both, first)),
            },
        };
        let span = (input_at + input_len).max(output_at + output_len) + GUARD;
        let mut image = [(); 2].map(|()| vec![0xa5; span]);
        image[input_in as usize][input_at..][..input_len].copy_from_slice(plan.input.as_bytes());
        self.private[..span].copy_from_slice(&image[Private as usize]);
        self.symmetric.write(0, &image[Symmetric as usize])?;

        let starts = [self.private.as_mut_ptr(), self.symmetric.as_ptr()];
        // SAFETY: every buffer lies within the span, and no reference into it is held during the call.
        let raw = |memory: Memory, at, len| unsafe { Raw::new(starts[memory as usize].add(at).cast::<T>(), len) };
        let (input, output) = (raw(input_in, input_at, plan.input.len()), raw(output_in, output_at, plan.output.len()));
        let roomy = raw(output_in, output_at, plan.output.len() + rng.usize(..3));
        match (case.collective, layout) {
            (AllGatherVarying, _) => assert_eq!(team.all_gather_varying(input, roomy)?, plan.received),
            (AllToAllVarying, _) => assert_eq!(team.all_to_all_varying(input, &plan.sent, roomy)?, plan.received),
            (ReduceScatter, Layout::Same(_)) => call(team, case, plan.root, InPlace, input)?,
            (_, Layout::Same(_)) => call(team, case, plan.root, InPlace, output)?,
            _ => call(team, case, plan.root, input, output)?,
        }

        let found = [&self.private[..span], &self.symmetric.slice(..span)?.to_vec()];
        if REDUCTIONS.contains(&case.collective) {
            accept_any_nan(&mut plan.output, &found[output_in as usize][output_at..]);
        }
        image[output_in as usize][output_at..][..output_len].copy_from_slice(plan.output.as_bytes());
        for memory in [Private, Symmetric] {
            let (found, expected) = (found[memory as usize], &image[memory as usize]);
            assert!(
                found == expected,
                "{team:?}, {} {case:?} as {layout:?}: {memory:?} byte {} is wrong; the output is {output_len} at {output_at}",
                T::NAME,
                found.iter().zip(expected).take_while(|(found, expected)| found == expected).count()
            );
        }
        Ok(())
    }
}

fn plan<'a, T: Sample>(pool: &'a [T], team: &Team, Case { collective, op, len, seed, .. }: Case) -> Plan<'a, T> {
    let (me, n_pes) = (team.my_pe(), team.n_pes());
    let rng = &mut Rng::with_seed(seed);
    let root = rng.usize(..n_pes);
    let inputs: Vec<&[T]> = (0..n_pes).map(|_| &pool[rng.usize(..4096)..]).collect();
    let mut some_len = || [0, len, len].get(rng.usize(..6)).copied().unwrap_or_else(|| rng.usize(..=len));
    // For each member, the lengths of the parts of its input.
    let parts: Vec<Vec<usize>> = (0..n_pes)
        .map(|_| match collective {
            AllToAllVarying => (0..n_pes).map(|_| some_len()).collect(),
            AllGatherVarying => vec![some_len()],
            AllToAll | ReduceScatter => vec![len; n_pes],
            _ => vec![len],
        })
        .collect();
    let for_me = |(input, parts): (&&'_ [T], &Vec<usize>)| {
        let index = me % parts.len();
        input[parts[..index].iter().sum()..][..parts[index]].to_vec()
    };
    let arrived: Vec<Vec<T>> = inputs.iter().zip(&parts).map(for_me).collect();
    let hosts = crate::layout::Layout::of_run().members_by_host(team);
    let reduce = |order: Order| {
        let element = |index: usize| T::reduce(op, &order, |member| arrived[member][index]);
        (0..len).map(|index: usize| element(index).unwrap_or(T::new_zeroed())).collect()
    };
    let output = match collective {
        Broadcast => arrived[root].clone(),
        AllGather | AllGatherVarying | AllToAll | AllToAllVarying => arrived.concat(),
        AllReduce | ReduceScatter => reduce(Order::of(&hosts, &team.pes())),
        InclusiveScan => reduce(Order::of_scan(&hosts, me, me + 1)),
        ExclusiveScan => reduce(Order::of_scan(&hosts, me, me)),
    };
    let (sent, received) = (parts[me].clone(), arrived.iter().map(Vec::len).collect());
    Plan { root, input: &inputs[me][..sent.iter().sum()], sent, output, received }
}

fn call<T: Sample>(team: &Team, case: Case, root: usize, input: impl Input<T>, output: Raw<T>) -> Result<()> {
    match case.collective {
        Broadcast => team.broadcast(root, input, output),
        AllGather => team.all_gather(input, output),
        AllToAll => team.all_to_all(input, output),
        AllReduce => team.all_reduce(case.op, input, output),
        ReduceScatter => team.reduce_scatter(case.op, input, output),
        InclusiveScan => team.inclusive_scan(case.op, input, output),
        ExclusiveScan => team.exclusive_scan(case.op, input, output),
        AllGatherVarying | AllToAllVarying => unreachable!("they return lengths"),
    }
}

/// Which NaN an operation gives is left to the processor.
fn accept_any_nan<T: Sample>(expected: &mut [T], found: &[u8]) {
    let is_nan = |value: &T| value.ne(value);
    for (expected, found) in expected.iter_mut().zip(found.chunks(size_of::<T>())).filter(|pair| is_nan(pair.0)) {
        *expected = T::read_from_bytes(found).ok().filter(is_nan).unwrap_or(*expected);
    }
}
