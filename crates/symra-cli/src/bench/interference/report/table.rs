//! A report as text.

use std::fmt::{Display, Formatter, Result};

use super::figures::{Row, Spread, TOLERATED_LOSS};
use super::{Protection, Report, Verdict};

/// With four digits, for links from kilobits to terabits.
pub fn digits(value: f64) -> String {
    format!("{value:.*}", (3.0 - value.log10().floor()).clamp(0.0, 9.0) as usize)
}

impl Display for Spread {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.pad(&format!("{:.3} ({:.3} to {:.3})", self.median, self.min, self.max))
    }
}

impl Row {
    /// Goes before a figure that is an upper bound.
    pub fn bound(&self) -> &'static str {
        if self.starved { "<" } else { "" }
    }

    fn cells(&self) -> Vec<String> {
        let latency = self.latency_us.map_or([const { String::new() }; 5], |it| {
            let [mean, p50, p99, deviation] =
                [it.mean, it.p50, it.p99, it.deviation].map(|micros| format!("{micros:.1}"));
            [mean, p50, p99, deviation, it.samples.to_string()]
        });
        let ratio = self.ratio.map(|ratio| format!("{}{ratio}", self.bound())).unwrap_or_default();
        let (iters, bandwidth) =
            (format!("{:.0}", self.iters.median), format!("{}{}", self.bound(), digits(self.gib_per_s.median)));
        [self.label(), self.bytes.to_string(), iters, bandwidth].into_iter().chain(latency).chain([ratio]).collect()
    }
}

impl Report {
    pub fn title(&self) -> String {
        let protect = if self.protection.is_empty() { "" } else { " --protect" };
        format!(
            "symra bench {} --copy {} --flow {} --memory {}{protect}",
            self.benchmark, self.copy, self.flow, self.memory
        )
    }

    /// One line: the verdict, or whether there is interference.
    pub fn summary(&self) -> String {
        let (hurt, percent) = (self.rows.iter().filter(|row| row.interference).count(), TOLERATED_LOSS * 100.0);
        match &self.verdict {
            Some(Verdict { pass, min_ratio, ratio, beside, .. }) => format!(
                "{}: beside the {beside}, the flow keeps {ratio} of its solo bandwidth, and needs {min_ratio}",
                if *pass { "PASS" } else { "FAIL" }
            ),
            None if hurt == 0 => format!("No interference: nothing loses more than {percent}%"),
            None => {
                let all = self.rows.iter().filter(|row| row.ratio.is_some()).count();
                format!("Interference: {hurt} of {all} concurrent figures lose more than {percent}%")
            }
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> Result {
        writeln!(f, "{}", self.title())?;
        self.ways.iter().try_for_each(|named| writeln!(f, "  {}: {}", named.traffic, named.way))?;
        writeln!(f)?;

        let head = [
            "phase",
            "bytes",
            "batch",
            "GiB/s",
            "mean µs",
            "p50 µs",
            "p99 µs",
            "dev µs",
            "samples",
            "of solo (spread)",
        ];
        let rows = self.rows.iter().map(|row| (row.cells(), if row.interference { "  interference" } else { "" }));
        let lines = Vec::from_iter([(head.map(String::from).into(), "")].into_iter().chain(rows));
        let width = |column: usize| lines.iter().map(|(cells, _)| cells[column].chars().count()).max().unwrap_or(0);
        for (cells, flag) in &lines {
            let figures: String =
                (1..cells.len()).map(|column| format!("  {:>1$}", cells[column], width(column))).collect();
            writeln!(f, "{}", format!("{:1$}{figures}{flag}", cells[0], width(0)).trim_end())?;
        }
        if self.rows.iter().any(|row| row.starved) {
            writeln!(f, "<: starved. Not even one transfer ended while the other traffic ran.")?;
        }
        self.protection.iter().try_for_each(|protection| write!(f, "\n{protection}"))?;

        writeln!(f, "\n{}", self.summary())?;
        self.warnings.iter().try_for_each(|warning| writeln!(f, "warning: {warning}"))?;
        self.verdict.iter().flat_map(|verdict| &verdict.check).try_for_each(|check| writeln!(f, "check {check}"))
    }
}

impl Display for Protection {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Self { copy, urgent_share, unprotected_share, p99_gain, background_share } = self;
        let gain = p99_gain.map_or("unknown, since the flow was starved".into(), |gain| {
            format!("{gain:.1} times as good as unprotected")
        });
        writeln!(f, "With the {copy} as background:")?;
        writeln!(f, "  urgent bandwidth    {urgent_share} of solo, and unprotected {unprotected_share}; target 0.95")?;
        writeln!(f, "  urgent p99 latency  {gain}; target 10")?;
        writeln!(f, "  background alone    {background_share} of the link; target 0.90")
    }
}
