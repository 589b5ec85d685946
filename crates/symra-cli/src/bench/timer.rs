//! Times an operation and its floor in alternating batches, so that a noisy machine hits both alike.

use std::time::Instant;

use anyhow::{Result, ensure};
use serde::Serialize;
use symra::{Op, Path, World};

use super::Output;

const BATCHES: usize = 15;
const BATCH_SECONDS: f64 = 0.002;
/// Long against the millisecond in which a link thread notices that its PE has stopped waiting.
const LINK_BATCH_SECONDS: f64 = 0.02;
/// Long against the launch of a graph.
const GRAPH_BATCH_SECONDS: f64 = 0.01;

/// Medians over the batches, each of which counts as long as its slowest PE took.
#[derive(Serialize)]
pub struct Row {
    pub operation: &'static str,
    pub bytes: usize,
    pub micros: f64,
    /// `None` over most links, whose floor is the network's own benchmark.
    #[serde(flatten)]
    pub floor: Option<Floor>,
}

#[derive(Serialize)]
pub struct Floor {
    pub floor: &'static str,
    pub floor_micros: f64,
    /// The median of each batch's time over that of the floor's batch next to it.
    pub ratio: f64,
}

/// Runs so many calls of a row, between barriers.
pub type Run<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

/// What a row is called, how many bytes it moves, and what its floor is called.
pub type Label = (&'static str, usize, &'static str);

pub struct Timer<'a> {
    world: &'a World,
    output: &'a Output,
    report: &'a mut dyn FnMut(Row) -> Result<()>,
    has_floor: bool,
    batch_seconds: f64,
    least_times: u64,
}

/// Turns one call into a batch of them, with no indirection inside the loop.
pub fn repeat<R, E>(mut call: impl FnMut() -> Result<R, E>) -> impl FnMut(u64) -> Result<()>
where
    anyhow::Error: From<E>,
{
    move |times| Ok((0..times).try_for_each(|_| call().map(|result| _ = std::hint::black_box(result)))?)
}

/// The same for a floor, which cannot fail.
pub fn repeat_bare<R>(mut call: impl FnMut() -> R) -> impl FnMut(u64) -> Result<()> {
    repeat(move || Ok::<_, std::convert::Infallible>(call()))
}

impl<'a> Timer<'a> {
    pub(super) fn new(world: &'a World, output: &'a Output, report: &'a mut dyn FnMut(Row) -> Result<()>) -> Self {
        let has_floor = world.pes().all(|pe| world.path_to(pe) == Ok(Path::Mapped));
        Self { world, output, report, has_floor, batch_seconds: BATCH_SECONDS, least_times: 1 }
    }

    /// For rows that bring a floor of their own, or none.
    pub fn over_links(&mut self, has_floor: bool) -> Timer<'_> {
        Timer { has_floor, batch_seconds: LINK_BATCH_SECONDS, report: &mut *self.report, ..*self }
    }

    pub fn has_floor(&self) -> bool {
        self.has_floor
    }

    pub fn without_floor(&mut self) -> Timer<'_> {
        Timer { has_floor: false, report: &mut *self.report, ..*self }
    }

    /// For rows whose batches are whole graphs of so many calls.
    pub fn at_least(&mut self, least_times: u64) -> Timer<'_> {
        Timer { least_times, batch_seconds: GRAPH_BATCH_SECONDS, report: &mut *self.report, ..*self }
    }

    pub fn wants(&self, operation: &str) -> bool {
        let only = &self.output.only;
        only.is_empty() || only.iter().any(|start| operation.starts_with(&start.trim().to_lowercase()))
    }

    /// Whether it is worth preparing buffers for these.
    pub fn wants_any(&self, operations: &[&str]) -> bool {
        operations.iter().any(|operation| self.wants(operation))
    }

    /// Times a row. Then `check` runs the operation as often as it likes, and says whether it was right.
    pub fn time(
        &mut self,
        (operation, bytes, floor_name): Label,
        mut batch: impl FnMut(u64) -> Result<()>,
        mut floor: impl FnMut(u64) -> Result<()>,
        check: impl FnOnce(Run) -> Result<bool>,
    ) -> Result<()> {
        if !self.wants(operation) {
            return Ok(());
        }
        let has_floor = self.has_floor;
        let [micros, floor_micros, ratio] =
            self.measure(&mut batch, &mut |times| if has_floor { floor(times) } else { Ok(()) })?;
        let world = self.world;
        let mut between_barriers = |times| {
            world.barrier()?;
            batch(times)?;
            Ok(world.barrier()?)
        };
        ensure!(check(&mut between_barriers)?, "{operation} of {bytes} bytes gave a wrong result");
        world.barrier()?;
        (self.report)(Row {
            operation,
            bytes,
            micros,
            floor: has_floor.then_some(Floor { floor: floor_name, floor_micros, ratio }),
        })
    }

    fn measure(
        &self,
        batch: &mut dyn FnMut(u64) -> Result<()>,
        floor: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<[f64; 3]> {
        let seconds = |batch: &mut dyn FnMut(u64) -> Result<()>, times| -> Result<f64> {
            self.world.barrier()?;
            let start = Instant::now();
            batch(times)?;
            self.world.quiet()?;
            Ok(self.world.reduce_value(Op::Max, start.elapsed().as_secs_f64())?)
        };
        let (batches, batch_seconds) =
            if self.output.quick { (BATCHES / 2, self.batch_seconds / 4.0) } else { (BATCHES, self.batch_seconds) };
        let mut times = self.least_times;
        // The shorter of two, so that neither a first touch nor a hiccup ends the search.
        while seconds(batch, times)?.min(seconds(batch, times)?) < batch_seconds {
            times *= 2;
        }
        seconds(floor, times)?;
        let mut columns = [const { Vec::new() }; 3];
        for _ in 0..batches {
            let [ours, bare] =
                [seconds(batch, times)?, seconds(floor, times)?].map(|seconds| seconds * 1e6 / times as f64);
            columns.iter_mut().zip([ours, bare, ours / bare]).for_each(|(column, value)| column.push(value));
        }
        Ok(columns.map(|mut column| *column.select_nth_unstable_by(batches / 2, f64::total_cmp).1))
    }
}
