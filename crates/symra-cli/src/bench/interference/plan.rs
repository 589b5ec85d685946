//! What a run does: the options with their defaults, checked against this machine and the other rank.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::load::{Count, Shape};
use super::options::{Copier, Direction, Flow, Options, name};
use super::ranks::Ranks;
use super::{Benchmark, nic};
use crate::Memory;

pub struct Plan {
    pub benchmark: Benchmark,
    pub copier: Copier,
    pub flow: Flow,
    pub memory: Memory,
    pub directions: Vec<Direction>,
    pub protect: bool,
    pub min_ratio: f64,
    pub copy_shape: Shape,
    pub flow_shape: Shape,
    pub copy_class: u8,
    pub flow_class: u8,
    pub span: Duration,
    pub repeats: u64,
    pub samples: u64,
    /// `None` if nothing needs one.
    pub gpu: Option<usize>,
    /// The first RDMA device that `--hca` selects.
    pub hca: Option<String>,
    /// For what has no default, or one that only the set-up can find.
    pub options: Options,
}

const SIZE: usize = 4 << 20;
const WITHOUT_GPU: &str = "`--copy remote --flow symra`, or with an RDMA device `--copy rdma --flow symra`";

impl Options {
    /// It is needed before the ranks meet.
    pub fn class_of_flow(&self, benchmark: Benchmark) -> u8 {
        self.flow_class.unwrap_or(if benchmark == Benchmark::Qos { 104 } else { 0 })
    }
}

impl Plan {
    /// `usual_gpu` is taken if there are that many, and none is asked for.
    pub fn new(benchmark: Benchmark, options: Options, usual_gpu: usize) -> Result<Self> {
        let (protect, gpus) = (options.protect == Some(true), std::cell::LazyCell::new(symra::gpu::count));
        let has_gpu = || options.memory != Some(Memory::Host) && gpus.as_ref().is_ok_and(|&count| count > 0);
        let usual = match benchmark {
            _ if protect => (Copier::Remote, Flow::Symra),
            Benchmark::Qos => (Copier::Rdma, Flow::Nccl),
            Benchmark::Interference if has_gpu() => (Copier::Cuda, Flow::Nccl),
            Benchmark::Interference => (Copier::Remote, Flow::Symra),
        };
        let (copier, flow) = (options.copy.unwrap_or(usual.0), options.flow.unwrap_or(usual.1));
        let memory =
            options.memory.unwrap_or(if copier == Copier::Cuda || has_gpu() { Memory::Gpu } else { Memory::Host });
        ensure!(
            !protect || (copier, flow) == (Copier::Remote, Flow::Symra),
            "--protect can only protect --flow symra from --copy remote, since one endpoint must carry both: \
             it has no hold on --flow {} beside --copy {}",
            name(flow),
            name(copier)
        );
        ensure!(copier != Copier::Cuda || memory == Memory::Gpu, "--copy cuda needs --memory gpu");

        let users = [(copier == Copier::Cuda, "--copy cuda"), (flow == Flow::Nccl, "--flow nccl")];
        let user = users.into_iter().chain([(memory == Memory::Gpu, "--memory gpu")]).find(|user| user.0);
        let gpu = user.map(|(_, user)| match (&*gpus, options.gpu.map(|gpu| gpu as usize)) {
            (Err(why), _) => bail!("{user} needs a GPU. Without one, pass {WITHOUT_GPU}. The cause: {why}"),
            (&Ok(count), None) => Ok(usual_gpu % count.max(1)),
            (&Ok(count), Some(gpu)) if gpu < count => Ok(gpu),
            (Ok(count), Some(gpu)) => bail!("{} is {gpu}, but this process sees {count}", Options::describe("gpu")),
        });

        let count = |given: Option<u64>, usual| given.map_or(Count::AtMost(usual), Count::Exactly);
        let flow_shape = Shape {
            size: options.flow_size.unwrap_or(SIZE),
            iters: count(options.flow_iters, 2000),
            warmup: count(options.flow_warmup, 200),
        };
        let size = options.copy_size.unwrap_or(SIZE);
        let copy_shape = match copier {
            Copier::Cuda => Shape { size, ..flow_shape },
            _ => Shape { size, iters: count(options.copy_iters, 10_000), warmup: count(options.copy_warmup, 1000) },
        };
        Ok(Self {
            benchmark,
            copier,
            flow,
            memory,
            directions: options.direction.map_or(vec![Direction::D2h, Direction::H2d], |only| vec![only]),
            protect,
            min_ratio: options.min_ratio.unwrap_or(if protect { 0.95 } else { 0.99 }),
            copy_shape,
            flow_shape,
            copy_class: options.copy_class.unwrap_or(0),
            flow_class: options.class_of_flow(benchmark),
            span: Duration::from_secs_f64(options.seconds.unwrap_or(0.5)),
            repeats: options.repeats.unwrap_or(5),
            samples: options.samples.unwrap_or(200),
            gpu: gpu.transpose()?,
            hca: options.hca.as_deref().map(nic::first_selected).transpose()?.flatten(),
            options,
        })
    }

    /// The GPU that has the copies' device side, and symra's flow.
    pub fn device(&self) -> Option<usize> {
        self.gpu.filter(|_| self.memory == Memory::Gpu)
    }

    /// Fails on both ranks if they differ in anything but their devices and their output.
    pub fn compare(&self, ranks: &Ranks) -> Result<()> {
        let settings = [
            ("copy", name(self.copier)),
            ("flow", name(self.flow)),
            ("memory", name(self.memory)),
            ("direction", self.options.direction.map_or("both".into(), name)),
            ("protect", u8::from(self.protect).to_string()),
            ("min_ratio", self.min_ratio.to_string()),
            ("copy_size", format!("{} bytes", self.copy_shape.size)),
            ("flow_size", format!("{} bytes", self.flow_shape.size)),
            ("flow_iters", self.flow_shape.iters.to_string()),
            ("flow_warmup", self.flow_shape.warmup.to_string()),
            ("copy_class", self.copy_class.to_string()),
            ("flow_class", self.flow_class.to_string()),
            ("seconds", self.span.as_secs_f64().to_string()),
            ("repeats", self.repeats.to_string()),
            ("samples", self.samples.to_string()),
        ];
        // Those of CUDA copies are the flow's.
        let own = |count: Count| if self.copier == Copier::Cuda { "unused".into() } else { count.to_string() };
        let counts = [("copy_iters", own(self.copy_shape.iters)), ("copy_warmup", own(self.copy_shape.warmup))];
        let all = settings.into_iter().chain(counts).map(|(field, value)| (Options::describe(field), value));
        let all = Vec::from_iter([("the benchmark".into(), self.benchmark.name().into())].into_iter().chain(all));
        let [first, second]: [Vec<(String, String)>; 2] = ranks.exchange(&all)?;
        let differences = first.iter().zip(&second).filter(|(first, second)| first != second);
        let lines: String = differences
            .map(|((what, first), (_, second))| format!("\n  {what} is {first} on rank 0, and {second} on rank 1"))
            .collect();
        ensure!(lines.is_empty(), "the ranks' settings disagree:{lines}");
        Ok(())
    }
}
