//! Runs one collective on `f32`, and compares the results with those of a serial program.

use std::cell::OnceCell;
use std::ops::Range;

use fastrand::Rng;
use zerocopy::IntoBytes;

use super::{Cost, Simulation};
use crate::buffer::Raw;
use crate::collective::{Call, Kind, Op, Reducer};

/// Beyond this many bytes in all members' buffers, they share one, and nothing is checked.
const MOST_BYTES: usize = 1 << 30;
/// A scan's reference takes as long for one member as an all-reduce's for all, so it is made for only so many.
const MOST_SCANS: usize = 256;
/// Inputs are stretches of one pool, which start within so many elements.
const OFFSETS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Collective {
    Barrier,
    /// The largest of the members' values, as allocation and team forming use it.
    Fold,
    Share,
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

pub(super) struct Case<'a> {
    /// Any name for each member's host.
    pub(super) hosts: &'a [usize],
    pub(super) collective: Collective,
    /// The elements that go from one member to another. Where lengths vary, the most.
    pub(super) len: usize,
    /// Members begin within so many nanoseconds.
    pub(super) skew: u64,
    pub(super) seed: u64,
}

impl Case<'_> {
    /// The lengths of a member's input and output, at most.
    fn lens(&self) -> [usize; 2] {
        let all = self.len * self.hosts.len();
        match self.collective {
            Barrier => [0, 0],
            Fold => [1, 1],
            Share => [1, self.hosts.len()],
            AllGather | AllGatherVarying => [self.len, all],
            AllToAll | AllToAllVarying => [all, all],
            ReduceScatter => [all, self.len],
            Broadcast | AllReduce | InclusiveScan | ExclusiveScan => [self.len; 2],
        }
    }

    pub(super) fn is_checked(&self) -> bool {
        self.lens().iter().all(|len| 4 * len * self.hosts.len() <= MOST_BYTES)
    }

    /// Of varying lengths: what one member sends to another. A third are empty.
    fn count(&self, from: usize, to: usize) -> usize {
        let random = Rng::with_seed(self.seed ^ (from << 32 | to) as u64).usize(..=3 * self.len / 2);
        random.saturating_sub(self.len / 2)
    }

    /// Returns the most that any member has spent of each thing.
    pub(super) fn run(&self) -> Cost {
        let (members, len, [input_len, output_len]) = (self.hosts.len(), self.len, self.lens());
        let rng = &mut Rng::with_seed(self.seed);
        // Magnitudes vary, so that a sum depends on its order.
        let pool = Vec::from_iter((0..OFFSETS + input_len).map(|_| (rng.f32() - 0.5) * (1 << rng.u8(..16)) as f32));
        let inputs = Vec::from_iter((0..members).map(|_| &pool[rng.usize(..OFFSETS)..][..input_len]));
        let (starts, root) = (Vec::from_iter((0..members).map(|_| rng.u64(..=self.skew))), rng.usize(..members));
        let (mut simulation, stride) = (Simulation::new(self.hosts), if self.is_checked() { output_len } else { 0 });
        (!self.is_checked()).then(|| simulation.share_rooms());
        let mut outputs = vec![0f32; stride * members + output_len];
        let (all, sum) = (Raw::of_mut(outputs.as_mut_bytes()), Reducer::of::<f32>(Op::Sum).unwrap());

        let ends = simulation.run(
            |me| (starts[me], Call::new(Kind::Sync, 0)),
            async |across| {
                let me = across.me;
                let (input, output) = (Raw::of(inputs[me].as_bytes()), all.part(4 * me * stride, 4 * output_len));
                let write = |values: &[f32]| output.copy_from(Raw::of(values.as_bytes()));
                match self.collective {
                    Barrier => across.sync().await,
                    Fold => across.fold(Ok(inputs[me][0]), f32::max).await.map(|most| write(&[most])),
                    Share => across.share(Ok(inputs[me][0])).await.map(|values| write(&values)),
                    Broadcast => across.broadcast(root, input, output).await,
                    AllGather => across.all_gather(input, output).await,
                    AllGatherVarying => {
                        across.all_gather_varying(input.part(0, 4 * self.count(me, 0)), output, 4).await.map(drop)
                    }
                    AllToAll => across.all_to_all(input, output, 4 * len).await,
                    AllToAllVarying => {
                        let lens = Vec::from_iter((0..members).map(|to| 4 * self.count(me, to)));
                        across.all_to_all_varying(input, &lens, output, 4).await.map(drop)
                    }
                    AllReduce => across.all_reduce(input, output, sum).await,
                    ReduceScatter => across.reduce_scatter(input, output, sum).await,
                    InclusiveScan => across.scan(input, output, sum, me + 1).await,
                    ExclusiveScan => across.scan(input, output, sum, me).await,
                }
            },
        );

        let (reference, last_start) = (Reference::new(self, &inputs, root), *starts.iter().max().unwrap());
        let is_scan = matches!(self.collective, InclusiveScan | ExclusiveScan);
        for (me, (outcome, cost)) in ends.iter().enumerate() {
            assert!(outcome.is_ok() && cost.time >= last_start, "member {me}: {outcome:?} at {}", cost.time);
            if self.is_checked() && (!is_scan || (members - 1 - me).is_multiple_of(members.div_ceil(MOST_SCANS))) {
                let mut expected = reference.output(me);
                expected.resize(output_len, 0.0);
                assert!(outputs[me * stride..][..stride].as_bytes() == expected.as_bytes(), "member {me} is wrong");
            }
        }
        ends.into_iter().fold(Cost::default(), |most, (_, cost)| Cost {
            steps: most.steps.max(cost.steps),
            partners: most.partners.max(cost.partners),
            sent: most.sent.max(cost.sent),
            buffers: most.buffers.max(cost.buffers),
            time: most.time.max(cost.time),
        })
    }
}

/// The results as the manual states them.
struct Reference<'a> {
    case: &'a Case<'a>,
    inputs: &'a [&'a [f32]],
    root: usize,
    /// The members of each host.
    hosts: Vec<Vec<usize>>,
    host_of: Vec<usize>,
    total: OnceCell<Vec<f32>>,
}

fn add(left: Option<Vec<f32>>, right: Option<Vec<f32>>) -> Option<Vec<f32>> {
    match (left, right) {
        (Some(left), Some(right)) => Some(left.into_iter().zip(right).map(|(left, right)| left + right).collect()),
        (left, right) => left.or(right),
    }
}

impl<'a> Reference<'a> {
    fn new(case: &'a Case, inputs: &'a [&'a [f32]], root: usize) -> Self {
        let (mut hosts, mut numbers) = (Vec::<Vec<usize>>::new(), std::collections::HashMap::new());
        for (member, name) in case.hosts.iter().enumerate() {
            let host = *numbers.entry(name).or_insert(hosts.len());
            hosts.resize(hosts.len().max(host + 1), Vec::new());
            hosts[host].push(member);
        }
        let host_of = case.hosts.iter().map(|name| numbers[name]).collect();
        Self { case, inputs, root, hosts, host_of, total: OnceCell::new() }
    }

    /// Adds up those of some hosts' members that lie in a range.
    fn sum(&self, hosts: &[Vec<usize>], members: &Range<usize>) -> Option<Vec<f32>> {
        if let [host] = hosts {
            let counted = host.iter().filter(|member| members.contains(member));
            return counted.map(|&member| Some(self.inputs[member].to_vec())).fold(None, add);
        }
        let (left, right) = hosts.split_at(hosts.len().div_ceil(2));
        add(self.sum(left, members), self.sum(right, members))
    }

    fn scan(&self, me: usize, count: usize) -> Vec<f32> {
        let (mut earlier, mut lap) = (None, 0);
        for next in (1..=me).filter(|&next| self.host_of[next] < self.host_of[next - 1]) {
            (earlier, lap) = (add(earlier, self.sum(&self.hosts, &(lap..next))), next);
        }
        let first = (lap..=me).find(|&member| self.host_of[member] == self.host_of[me]).unwrap();
        let before = add(earlier, self.sum(&self.hosts, &(lap..first)));
        add(before, self.sum(&self.hosts, &(first..count))).unwrap_or_default()
    }

    fn output(&self, me: usize) -> Vec<f32> {
        let Self { case, inputs, .. } = *self;
        let total = || self.total.get_or_init(|| self.sum(&self.hosts, &(0..inputs.len())).unwrap());
        let from_each = |range: &dyn Fn(usize) -> Range<usize>| {
            Vec::from_iter(inputs.iter().enumerate().flat_map(|(from, input)| &input[range(from)]).copied())
        };
        match case.collective {
            Barrier => Vec::new(),
            Fold => vec![inputs.iter().map(|input| input[0]).fold(f32::MIN, f32::max)],
            Broadcast => inputs[self.root].into(),
            Share | AllGather => inputs.concat(),
            AllGatherVarying => from_each(&|from| 0..case.count(from, 0)),
            AllToAll => from_each(&|_| me * case.len..(me + 1) * case.len),
            AllToAllVarying => from_each(&|from| {
                let start: usize = (0..me).map(|to| case.count(from, to)).sum();
                start..start + case.count(from, me)
            }),
            AllReduce => total().clone(),
            ReduceScatter => total()[me * case.len..][..case.len].into(),
            InclusiveScan => self.scan(me, me + 1),
            ExclusiveScan => self.scan(me, me),
        }
    }
}
