//! Collectives on a stream. This checks arguments and chooses a kernel; `collectives.cu` has the algorithms.

use std::hash::{BuildHasher, BuildHasherDefault};
use std::sync::Arc;

use super::memory::DeviceMemory;
use super::module::{Module, arguments};
use super::open::on_all;
use super::{Gpu, GpuSlice, GpuTeam, Stream, WorldHandle};
use crate::collective::FIRST_ROUND;
use crate::collective::Kind::StreamTeam as Creation;
use crate::endpoint::SharedFile;
use crate::error::{Result, require};
use crate::heap::{Backing, add_region};
use crate::process::lock;
use crate::trace::span;
use crate::transport::link::Span;
use crate::{Element, Error, Number, Op, Team};

pub(crate) const MOST_BLOCKS: usize = 64;
/// These are as in the kernels.
const PACKETS: usize = 256;
const THREADS: usize = 512;
const MOST_MAPPED: usize = 32;
const MOST_HEARD: usize = 2048;
const TYPES: [&str; 12] = ["f32", "bf16", "f16", "f64", "i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"];
const FIRST_LONG: usize = 4;
const MEET: usize = 8;
const LINKED: usize = 9;

/// A team's scratch starts with its counters. The packets follow, and then the staging.
const COUNTERS: usize = 4096;
const STAGING: usize = 8 << 20;
/// Up to so many bytes from all members together, packets are quicker than two meetings.
const SHORT: usize = 256 << 10;
const LONG: usize = 1 << 20;

pub(super) type Kernels = Module<10>;

#[derive(Clone, Copy, PartialEq, Hash)]
enum Kind {
    Broadcast,
    AllGather,
    AllToAll,
    ReduceScatter,
    AllReduce,
}

const NAMES: [&str; 5] = ["broadcast", "all-gather", "all-to-all", "reduce-scatter", "all-reduce"];

/// The kernels' `Call`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Call {
    buffers: [usize; 2],
    len: usize,
    share: usize,
    offsets: [u64; 2],
    first_heap: u64,
    heap_window: u64,
    rounds: u64,
    packets: u64,
    staging: u64,
    window: usize,
    staged_len: usize,
    status: u64,
    /// The kind, type, operator and root.
    what: [u32; 4],
    tag: u32,
    me: u32,
    members: u32,
    one_device: u32,
    pes: [u16; MOST_MAPPED],
}

/// A team's state for collectives on a stream, with about 10 MiB of scratch. See [`Gpu::stream_team`].
pub struct StreamTeam {
    team: GpuTeam,
    _scratch: (DeviceMemory, SharedFile),
    kernels: Arc<Kernels>,
    call: Call,
    /// For a team whose members do not all map each other: a world whose heap is the scratch.
    linked: Option<WorldHandle>,
}

impl Gpu {
    /// Makes the state with which a team runs collectives on streams. Collective over that team.
    ///
    /// Its members make the same calls in the same order, and each runs one at a time. For collectives that
    /// run at once, make one for each stream.
    pub fn stream_team(&self, team: &Team) -> Result<StreamTeam> {
        let (on_gpu, shared, job, pes) = (self.team(team)?, &self.shared, team.group.job(), team.world_pes());
        let collective = &mut team.group.begin(crate::collective::Call::new(Creation, 0))?;
        let is_mapped = collective.all(pes.len() <= MOST_MAPPED && pes.iter().all(|&pe| self.is_mapped(pe)))?;
        let blocks = if is_mapped { shared.blocks } else { 1 };
        let packets =
            if is_mapped { blocks * 2 * pes.len() * PACKETS * 16 } else { (2 * pes.len() * 4).next_multiple_of(256) };
        let len = (COUNTERS + packets + STAGING).next_multiple_of(shared.granule);

        let reserved =
            DeviceMemory::reserve(shared.device.clone(), job, len, shared.granule, shared.seats.reach.clone());
        let mut scratch = on_all(collective, reserved)?;
        let file = add_region(collective, &mut scratch, 0..len)?;
        let (world, own, rounds) = (shared.world, scratch.address(job.me, 0), [FIRST_ROUND; MOST_BLOCKS]);
        // SAFETY: the rounds follow the first word of the counters.
        let start_rounds =
            |()| unsafe { shared.device.copy(rounds.as_ptr().cast(), (own + 8) as _, size_of_val(&rounds)) };
        let prepared = scratch.prepare(0..COUNTERS + packets, true).and_then(start_rounds);
        let kernels = on_all(collective, prepared.and_then(|()| self.collectives()))?;
        let call = Call {
            first_heap: world.first_window,
            heap_window: world.window_len,
            rounds: own,
            packets: own + COUNTERS as u64,
            staging: own + (COUNTERS + packets) as u64,
            window: len,
            staged_len: STAGING / (blocks * 2 * pes.len()) / 256 * 256,
            status: world.status,
            tag: 1,
            me: team.my_pe() as u32,
            members: pes.len() as u32,
            one_device: world.one_device as u32,
            pes: std::array::from_fn(|member| pes.get(member).map_or(0, |&pe| pe as u16)),
            ..Call::default()
        };
        let linked =
            WorldHandle { first_window: scratch.address(0, 0), window_len: len as u64, heap_len: len as u64, ..world };
        Ok(StreamTeam {
            team: on_gpu,
            _scratch: (scratch, file),
            kernels,
            call,
            linked: (!is_mapped).then_some(linked),
        })
    }

    fn collectives(&self) -> Result<Arc<Kernels>> {
        let names = [
            c"symra_short_f32",
            c"symra_short_bf16",
            c"symra_short_f16",
            c"symra_short_any",
            c"symra_long_f32",
            c"symra_long_bf16",
            c"symra_long_f16",
            c"symra_long_any",
            c"symra_meet",
            c"symra_linked",
        ];
        let (loaded, ptx) = (&mut *lock(&self.shared.collectives), concat!(include_str!("collectives.ptx"), "\0"));
        if loaded.is_none() {
            let mut kernels = Module::load(self.shared.device.clone(), ptx, names)?;
            if self.shared.world.one_device == 0 {
                // These count on the last kernel's end to show its stores to other GPUs. Fences would cost more.
                kernels.starts_early[FIRST_LONG..=MEET].fill(false);
            }
            *loaded = Some(kernels.into());
        }
        Ok(loaded.clone().expect("just loaded"))
    }
}

impl StreamTeam {
    /// The number of members.
    pub fn n_pes(&self) -> usize {
        self.call.members as usize
    }

    /// The same team for kernels, and for [`Stream::handle_wait`].
    pub fn for_kernels(&self) -> &GpuTeam {
        &self.team
    }
}

/// A collective takes symmetric or ordinary GPU memory, with the same result; symmetric memory saves a copy. It needs
/// no barrier before or after it. It works in place where the shorter buffer is this member's part of the longer one.
impl Stream<'_> {
    /// What [`handle_wait`](Self::handle_wait) does, in the order of the team's collectives.
    pub fn barrier(&self, team: &StreamTeam) -> Result<()> {
        let _span = self.check_team(team).map(|()| span("stream barrier"))?;
        if self.shared.world.links != 0 && team.linked.is_none() {
            // Another member may have no links, and must not go another way for that.
            self.quiet()?;
        }
        match team.linked {
            None => self.launch(&team.kernels, MEET, (1, 2 * team.n_pes()), arguments![team.call]),
            Some(scratch) => {
                self.launch(&team.kernels, LINKED, (1, 32), arguments![team.call, scratch, team.team.handle()])
            }
        }
    }

    /// Copies the input of member `root` to every member's output. Only the root's input is read.
    pub fn broadcast<T: Element>(
        &self,
        team: &StreamTeam,
        root: usize,
        input: GpuSlice<T>,
        output: GpuSlice<T>,
    ) -> Result<()> {
        if root >= team.n_pes() {
            return Err(Error::NoSuchPe { pe: root, n_pes: team.n_pes() });
        }
        let input = if root == team.call.me as usize { input } else { output };
        self.run(team, Kind::Broadcast, [0, 0, root as u32], input, output)
    }

    /// Fills the output with every member's input, in their order.
    pub fn all_gather<T: Element>(&self, team: &StreamTeam, input: GpuSlice<T>, output: GpuSlice<T>) -> Result<()> {
        self.run(team, Kind::AllGather, [0; 3], input, output)
    }

    /// Cuts the input into an equal part for each member, and fills the output with the parts from each.
    pub fn all_to_all<T: Element>(&self, team: &StreamTeam, input: GpuSlice<T>, output: GpuSlice<T>) -> Result<()> {
        self.run(team, Kind::AllToAll, [0; 3], input, output)
    }

    /// Combines the members' inputs in their order, so the result has the same bits on every member and at every
    /// length. 16-bit floats are combined in `f32` and rounded once.
    pub fn all_reduce<T: Number>(
        &self,
        team: &StreamTeam,
        op: Op,
        input: GpuSlice<T>,
        output: GpuSlice<T>,
    ) -> Result<()> {
        self.run(team, Kind::AllReduce, reduction::<T>(op)?, input, output)
    }

    /// The same, but each member gets only its equal part.
    pub fn reduce_scatter<T: Number>(
        &self,
        team: &StreamTeam,
        op: Op,
        input: GpuSlice<T>,
        output: GpuSlice<T>,
    ) -> Result<()> {
        self.run(team, Kind::ReduceScatter, reduction::<T>(op)?, input, output)
    }

    fn check_team(&self, team: &StreamTeam) -> Result<()> {
        require!(std::ptr::eq(&*team.team.shared, self.shared), "the team belongs to another GPU heap");
        Ok(())
    }

    fn run<T: Element>(
        &self,
        team: &StreamTeam,
        kind: Kind,
        [element, op, root]: [u32; 3],
        input: GpuSlice<T>,
        output: GpuSlice<T>,
    ) -> Result<()> {
        let (me, members) = (team.call.me as usize, team.n_pes());
        let parts = |many: [Kind; 2]| if many.contains(&kind) { members } else { 1 };
        let (inputs, outputs) =
            (parts([Kind::AllToAll, Kind::ReduceScatter]), parts([Kind::AllToAll, Kind::AllGather]));
        let fits = input.len.is_multiple_of(inputs) && (input.len / inputs).checked_mul(outputs) == Some(output.len);
        require!(
            fits,
            "an input of {} elements does not match an output of {} with {members} PEs",
            input.len,
            output.len
        );
        let (input, output) = (input.bytes(), output.bytes());
        self.check_team(team).and_then(|()| self.shared.check_local(output))?;
        if (input.start, input.len) != (output.start, output.len) {
            self.shared.check_local(input)?;
        }
        let len = input.len / inputs;
        let own_part = |buffer: Span, parts| buffer.start + if parts == 1 || inputs == outputs { 0 } else { me * len };
        let is_in_place = own_part(input, inputs) == own_part(output, outputs);
        let is_apart = input.start + input.len <= output.start || output.start + output.len <= input.start;
        require!(is_in_place || is_apart, "the input and the output overlap, and not as a collective in place allows");
        if len == 0 {
            return Ok(());
        }

        let _span = span(format_args!("stream {} of {len} bytes", NAMES[kind as usize]));
        // Other members would read what this one overwrites.
        let is_spoilt = is_in_place && kind == Kind::AllToAll;
        let offsets = [input, output]
            .map(|it| self.shared.heap_offset(it.start as u64, it.len).filter(|_| !is_spoilt).unwrap_or(u64::MAX));
        let what = [kind as u32, element, op, root];
        let tag = BuildHasherDefault::<rustc_hash::FxHasher>::default().hash_one((what, len)) as u32 | 2;
        let call = Call {
            buffers: [input.start, output.start],
            len,
            share: len.div_ceil(members).next_multiple_of(256),
            offsets,
            what,
            tag,
            ..team.call
        };
        let (variant, blocks) = (if op == Op::Sum as u32 { element.min(3) } else { 3 } as usize, self.shared.blocks);
        // With many members, fewer blocks that poll are quicker.
        let columns = len.div_ceil(8 * if members > 4 { blocks.min(16) } else { blocks }).next_multiple_of(32);
        match team.linked {
            Some(scratch) => {
                self.launch(&team.kernels, LINKED, (1, THREADS), arguments![call, scratch, team.team.handle()])
            }
            None if len * members <= SHORT && columns <= PACKETS && columns * members <= MOST_HEARD => {
                let shape = (len.div_ceil(columns * 8), [columns, members.min(THREADS / columns)]);
                self.launch_rows(&team.kernels, variant, shape, arguments![call])
            }
            None => {
                // Twice the loads in flight.
                let threads = if self.shared.has_whole_sms && len >= LONG { 2 * THREADS } else { THREADS };
                self.launch(
                    &team.kernels,
                    FIRST_LONG + variant,
                    (len.div_ceil(THREADS * 16).min(blocks), threads),
                    arguments![call],
                )
            }
        }
    }
}

/// The type, the operator and no root.
fn reduction<T: Number>(op: Op) -> Result<[u32; 3]> {
    let name = match T::NAME {
        "isize" => "i64",
        "usize" => "u64",
        name => name,
    };
    let element = TYPES.iter().position(|&known| known == name).filter(|_| T::kernel(op).is_some());
    let refusal = || Error::Argument(format!("{op:?} of {} cannot be done on a stream", T::NAME));
    element.map(|element| [element as u32, op as u32, 0]).ok_or_else(refusal)
}

#[test]
fn the_kernels_have_the_same_constants_and_arguments_and_each_waits_for_the_last() {
    let constants =
        format!("PACKETS = {PACKETS}, THREADS = {THREADS}, MOST_MAPPED = {MOST_MAPPED}, MOST_HEARD = {MOST_HEARD},");
    let (source, ptx) = (include_str!("collectives.cu"), include_str!("collectives.ptx"));
    assert!(source.contains(&constants) && source.contains(&format!("enum Type {{ {}_,", TYPES.join(", "))));
    assert!(ptx.contains(&format!("symra_meet_param_0[{}]", size_of::<Call>())));
    for kernel in [ptx, include_str!("stream.ptx")].into_iter().flat_map(|ptx| ptx.split(".entry ").skip(1)) {
        let before = kernel.split_once("//sm_90 griddepcontrol.wait").map(|(before, _)| before);
        assert!(
            before.is_some_and(|text| !text.replace("cvta.to.global", "").contains(".global")),
            "{}",
            &kernel[..30]
        );
    }
}
