//! The statistics of one load in one phase.

use serde::Serialize;

use super::super::measure::Trial;

/// A greater loss is interference.
pub const TOLERATED_LOSS: f64 = 0.05;
const GIB: f64 = (1u64 << 30) as f64;

/// Over the repeats.
#[derive(Clone, Copy, Serialize)]
pub struct Spread {
    pub median: f64,
    pub min: f64,
    pub max: f64,
}

impl Spread {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values = sorted(values);
        let last = values.len() - 1;
        Self { median: values[last / 2].midpoint(values[last.div_ceil(2)]), min: values[0], max: values[last] }
    }
}

/// Of the single transfers of all repeats, in microseconds.
#[derive(Clone, Copy, Serialize)]
pub struct Latency {
    pub samples: usize,
    pub mean: f64,
    pub p50: f64,
    pub p99: f64,
    pub deviation: f64,
}

impl Latency {
    fn of(seconds: impl Iterator<Item = f64>) -> Option<Self> {
        let micros = sorted(seconds.map(|seconds| seconds * 1e6));
        let samples = Some(micros.len()).filter(|&samples| samples > 0)?;
        let mean = micros.iter().sum::<f64>() / samples as f64;
        let squares: f64 = micros.iter().map(|value| (value - mean).powi(2)).sum();
        // By nearest rank, so that each is a time that was seen.
        let [p50, p99] = [50, 99].map(|percent| micros[(samples * percent).div_ceil(100) - 1]);
        Some(Self { samples, mean, p50, p99, deviation: (squares / (samples - 1).max(1) as f64).sqrt() })
    }
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values
}

#[derive(Clone, Serialize)]
pub struct Row {
    pub traffic: String,
    /// `None` for a load alone.
    pub beside: Option<String>,
    /// Of one transfer.
    pub bytes: usize,
    /// The transfers in a batch, and its seconds.
    pub iters: Spread,
    pub seconds: Spread,
    pub gib_per_s: Spread,
    /// Each repeat's bandwidth over that of the load alone in the same repeat.
    pub ratio: Option<Spread>,
    pub interference: bool,
    /// In most repeats not even one transfer ended beside the other load. The bandwidth and ratio are upper bounds.
    pub starved: bool,
    pub latency_us: Option<Latency>,
}

impl Row {
    pub fn alone(traffic: &str, bytes: usize, trials: &[Trial]) -> Self {
        Self {
            traffic: traffic.into(),
            beside: None,
            bytes,
            iters: Spread::of(trials.iter().map(|trial| trial.count as f64)),
            seconds: Spread::of(trials.iter().map(|trial| trial.seconds)),
            gib_per_s: Spread::of(trials.iter().map(|trial| rate(trial) * bytes as f64 / GIB)),
            ratio: None,
            interference: false,
            starved: 2 * trials.iter().filter(|trial| trial.is_starved).count() >= trials.len(),
            latency_us: Latency::of(trials.iter().flat_map(|trial| trial.samples.iter().copied())),
        }
    }

    /// The same load beside another. `alone` has the trials that this row was made of.
    pub fn beside(&self, other: &str, trials: &[Trial], alone: &[Trial]) -> Self {
        let ratio = ratio(trials, alone);
        let (beside, interference) = (Some(other.into()), ratio.median < 1.0 - TOLERATED_LOSS);
        Self { beside, ratio: Some(ratio), interference, ..Self::alone(&self.traffic, self.bytes, trials) }
    }

    pub fn label(&self) -> String {
        match &self.beside {
            Some(other) => format!("{} beside {other}", self.traffic),
            None => format!("{} alone", self.traffic),
        }
    }
}

fn rate(trial: &Trial) -> f64 {
    trial.count as f64 / trial.seconds
}

/// Of the bandwidths of transfers of one size, repeat by repeat.
pub fn ratio(trials: &[Trial], others: &[Trial]) -> Spread {
    Spread::of(trials.iter().zip(others).map(|(trial, other)| rate(trial) / rate(other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latency_comes_from_the_samples_and_bandwidth_from_the_batch() {
        let trial = |micros: std::ops::RangeInclusive<u32>, seconds| {
            let samples = micros.rev().map(|micros| f64::from(micros) / 1e6).collect();
            Trial { count: 1024, seconds, is_starved: false, samples }
        };
        let row = Row::alone("flow", 1 << 20, &[trial(101..=200, 0.5), trial(1..=100, 0.25)]);
        assert_eq!((row.gib_per_s.min, row.gib_per_s.median, row.gib_per_s.max), (2.0, 3.0, 4.0));
        let Latency { samples, mean, p50, p99, deviation } = row.latency_us.unwrap();
        assert_eq!(
            (samples, [mean, p50, p99, deviation].map(|it| (it * 100.0).round())),
            (200, [10050.0, 10000.0, 19800.0, 5788.0])
        );
    }

    #[test]
    fn only_a_loss_of_more_than_5_percent_is_interference() {
        let trials = |counts: [u64; 3]| counts.map(|count| Trial { count, seconds: 1.0, ..Trial::default() });
        let alone = trials([1000, 2000, 4000]);
        let beside = |counts| Row::alone("flow", 1, &alone).beside("copy", &trials(counts), &alone);
        assert!(!beside([951, 2000, 1000]).interference);
        let row = beside([949, 2000, 1000]);
        assert!(row.interference && row.ratio.is_some_and(|ratio| (ratio.min, ratio.max) == (0.25, 1.0)));
    }
}
