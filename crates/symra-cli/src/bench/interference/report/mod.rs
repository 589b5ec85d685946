//! What the trials say: the rows, the verdict, and where it proves little.

mod figures;
pub mod plot;
mod table;
#[cfg(test)]
mod tests;

use serde::Serialize;

use super::Benchmark;
use super::load::{FLOW, Load, Way};
use super::measure::{CopyTrials, Trial};
use super::options::name;
use super::plan::Plan;
use figures::{Row, Spread, TOLERATED_LOSS, ratio};

/// In a shorter batch, the start and the end weigh more than the threshold's percent.
const SHORTEST_BATCH: f64 = 0.02;

#[derive(Serialize)]
pub struct Report {
    pub benchmark: &'static str,
    pub copy: String,
    pub flow: String,
    pub memory: String,
    pub repeats: u64,
    /// The flow's first.
    pub ways: Vec<NamedWay>,
    pub rows: Vec<Row>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub protection: Vec<Protection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct NamedWay {
    pub traffic: String,
    #[serde(flatten)]
    pub way: Way,
}

/// What marking one direction's copies as background does.
#[derive(Serialize)]
pub struct Protection {
    pub copy: String,
    /// The flow's bandwidth as a share of its solo bandwidth, beside marked copies and beside others.
    pub urgent_share: Spread,
    pub unprotected_share: Spread,
    /// The flow's p99 beside copies that are not marked, over that beside marked ones.
    pub p99_gain: Option<f64>,
    /// The bandwidth of marked copies alone, over that of others alone.
    pub background_share: Spread,
}

#[derive(Serialize)]
pub struct Verdict {
    pub pass: bool,
    pub min_ratio: f64,
    /// The flow's, beside the copy that hurts it most.
    pub ratio: Spread,
    pub beside: String,
    /// After a failure.
    pub check: Vec<String>,
}

/// One copy's rows.
struct Contest<'a> {
    load: &'a Load<'a>,
    trials: &'a CopyTrials,
    alone: Row,
    flow: Row,
    copy: Row,
    ratio: Spread,
}

impl Report {
    pub fn new<'a>(
        plan: &Plan,
        flow: &Load,
        flow_trials: &[Trial],
        copies: &'a [Load<'a>],
        trials: &'a [CopyTrials],
    ) -> Self {
        let flow_alone = Row::alone(&flow.name, flow.shape.size, flow_trials);
        let contests = Vec::from_iter(copies.iter().zip(trials).map(|(load, trials)| {
            let alone = Row::alone(&load.name, load.shape.size, &trials.alone);
            let copy = alone.beside(&flow.name, &trials.beside_flow, &trials.alone);
            let flow = flow_alone.beside(&load.name, &trials.flow_beside_it, flow_trials);
            Contest { load, trials, alone, flow, copy, ratio: ratio(&trials.flow_beside_it, flow_trials) }
        }));
        let mut rows = Vec::from_iter(contests.iter().map(|contest| contest.alone.clone()).chain([flow_alone]));
        rows.extend(contests.iter().flat_map(|contest| [contest.flow.clone(), contest.copy.clone()]));

        // Copies that are not marked are only what protection is set against.
        let judged = Vec::from_iter(contests.iter().step_by(if plan.protect { 2 } else { 1 }));
        let verdict = (plan.benchmark == Benchmark::Qos).then(|| Verdict::new(plan, &flow.way, &judged));
        let mut warnings = verdict.as_ref().map_or_else(Vec::new, |verdict| verdict.doubts(plan, &flow.way, &judged));
        let protection =
            Vec::from_iter(contests.chunks(2).filter(|_| plan.protect).map(|pair| Protection::new(&pair[0], &pair[1])));
        warnings.extend(protection.iter().flat_map(Protection::doubts).chain(doubts_of_method(plan, &rows)));
        let named = |load: &Load| NamedWay { traffic: load.name.clone(), way: load.way.clone() };
        Self {
            benchmark: plan.benchmark.name(),
            copy: name(plan.copier),
            flow: name(plan.flow),
            memory: name(plan.memory),
            repeats: plan.repeats,
            ways: [named(flow)].into_iter().chain(copies.iter().map(named)).collect(),
            rows,
            protection,
            verdict,
            warnings,
        }
    }
}

impl Protection {
    fn new(marked: &Contest, plain: &Contest) -> Self {
        Self {
            copy: plain.load.name.clone(),
            urgent_share: marked.ratio,
            unprotected_share: plain.ratio,
            p99_gain: plain.flow.latency_us.zip(marked.flow.latency_us).map(|(plain, marked)| plain.p99 / marked.p99),
            background_share: ratio(&marked.trials.alone, &plain.trials.alone),
        }
    }

    /// The verdict is only about the flow's bandwidth, and marked copies lose also where there is room for both.
    fn doubts(&self) -> impl Iterator<Item = String> {
        let Self { copy, unprotected_share, p99_gain, background_share, .. } = self;
        let doubts = [
            (
                unprotected_share.median >= 1.0 - TOLERATED_LOSS,
                "were too light to compete: the flow needed no protection",
            ),
            (
                p99_gain.is_some_and(|gain| gain < 10.0),
                "leave the flow's p99 latency less than 10 times better when they are marked",
            ),
            (background_share.median < 0.9, "get less than 90% of the link when they are marked and alone"),
        ];
        doubts.into_iter().filter(|doubt| doubt.0).map(move |(_, text)| format!("the transfers of the {copy} {text}"))
    }
}

impl Verdict {
    fn new(plan: &Plan, flow: &Way, contests: &[&Contest]) -> Self {
        let worst = contests.iter().min_by(|a, b| a.ratio.median.total_cmp(&b.ratio.median)).expect("there is a copy");
        let pass = worst.ratio.median >= plan.min_ratio && !worst.flow.starved;
        let check = if pass { Vec::new() } else { what_to_check(plan, flow) };
        Self { pass, min_ratio: plan.min_ratio, ratio: worst.ratio, beside: worst.load.name.clone(), check }
    }

    fn doubts(&self, plan: &Plan, flow: &Way, contests: &[&Contest]) -> Vec<String> {
        let (mut doubts, copy) = (Vec::new(), &contests[0].load.way);
        if !flow.shares_a_nic_with(copy) {
            doubts.push("the flow and the copies did not share a NIC, so the verdict says nothing of its QoS".into());
        } else if !plan.protect && (flow.class.is_none() || flow.class == copy.class) {
            doubts
                .push("the flow's packets had no class of their own, so QoS cannot tell them from the copies'".into());
        }
        for Contest { load, flow, copy, ratio, .. } in contests {
            if !flow.interference && !copy.interference {
                doubts.push(format!(
                    "the flow and the {} were too light to compete: neither lost {}%. Raise --copy-size and --flow-size",
                    load.name,
                    TOLERATED_LOSS * 100.0
                ));
            }
            if ratio.min < self.min_ratio && self.min_ratio <= ratio.max {
                doubts.push(format!(
                    "beside the {}, the spread of {:.3} to {:.3} straddles the threshold. Raise --seconds or --repeats",
                    load.name, ratio.min, ratio.max
                ));
            }
        }
        doubts
    }
}

fn doubts_of_method(plan: &Plan, rows: &[Row]) -> Vec<String> {
    let mut doubts = Vec::new();
    if plan.repeats == 1 {
        doubts.push("one repeat shows no spread".into());
    }
    if let Some(row) = rows.iter().find(|row| row.beside.is_none() && row.seconds.median < SHORTEST_BATCH) {
        let millis = row.seconds.median * 1e3;
        doubts
            .push(format!("a batch of the {} took only {millis:.2} ms: give it more or larger transfers", row.traffic));
    }
    let has_few_samples = |row: &Row| row.traffic == FLOW && row.latency_us.is_some_and(|it| it.samples < 100);
    if plan.protect && rows.iter().any(has_few_samples) {
        doubts.push(
            "a p99 of the flow is the slowest of under 100 samples: raise --seconds, or lower --flow-size".into(),
        );
    }
    if std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1) {
        doubts.push("rank 0 had one core for both kinds of traffic, so a loss may be the processor's".into());
    }
    doubts
}

fn what_to_check(plan: &Plan, flow: &Way) -> Vec<String> {
    if plan.protect {
        return vec![
            "that nothing else uses the link: only traffic of the flow's own endpoint is held back".into(),
            "that the flow's batches are long against the round trip: raise --seconds".into(),
        ];
    }
    let (interface, class) =
        (flow.interfaces.iter().find(|name| *name != "lo").map_or("IF", |name| name), plan.flow_class);
    let (dscp, other) = (class >> 2, plan.copy_class >> 2);
    vec![
        format!("NIC, on both hosts: `symra qos show --interface {interface}` trusts DSCP, and gives DSCP {dscp} (class {class}) another priority and TC than DSCP {other}"),
        format!("NIC: the flow's TC has nearly all of the ETS weight, or strict priority. `symra qos apply --interface {interface}` sets that"),
        "NIC: nothing overrides the classes, such as a forced traffic_class of the RDMA device".into(),
        format!("switch, on every port of the way: it trusts DSCP, keeps it, and has a queue of its own for DSCP {dscp} with the same weights"),
        "switch: PFC and ECN are set for the same priority as on the NICs, and its pause and drop counters stay low".into(),
        "host: no QoS of a NIC divides PCIe or memory bandwidth. See whether `symra bench interference --copy cuda` loses too".into(),
    ]
}
