//! The kernel's queues of an interface, set through `tc`. TCP and Soft-RoCE pass through them.
//!
//! Weights only act where packets wait. So our qdisc, the *split*, goes beneath a shaper that is there
//! already, which keeps its rate, and otherwise takes the place of the default root.

mod read;
mod split;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::step::Step;
pub use read::{describe, read, steps_to_defaults};
use split::{Scheduler, Split};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Queues {
    root: Root,
    split: Option<Split>,
    /// A command was cut off while it made the split. That part is removed, and never brought back.
    #[serde(skip)]
    has_remnant: bool,
}

/// Rates are in bytes a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Root {
    /// What the kernel attaches by itself, and again when the root is deleted.
    Default,
    /// It drops every packet once its child is deleted, so it is made anew: these are all its settings.
    Tbf { handle: u16, rate: u64, burst_ticks: u32, limit: u32 },
    /// With one leaf class, which gets its default queue back by itself.
    Htb { handle: u16, leaf: u16, rate: u64 },
}

/// The kernel reports a burst as the time that it takes, in these.
const TICK_SECONDS: f64 = 64e-9;

fn tc(verb: &str, interface: &str, rest: &str) -> Step {
    Step::new("tc").words(verb).word("dev").word(interface).words(rest)
}

impl Root {
    /// Where the split hangs.
    fn parent(self) -> String {
        match self {
            Self::Default => "root".into(),
            Self::Tbf { handle, .. } => format!("parent {handle:x}:1"),
            Self::Htb { handle, leaf, .. } => format!("parent {handle:x}:{leaf:x}"),
        }
    }

    fn rate(self) -> Option<u64> {
        match self {
            Self::Default => None,
            Self::Tbf { rate, .. } | Self::Htb { rate, .. } => Some(rate),
        }
    }
}

impl Queues {
    pub fn check(&self) -> Result<()> {
        ensure!(self.root.rate().is_none_or(|rate| (1..1 << 50).contains(&rate)), "the shaper's rate is out of range");
        if let Root::Tbf { handle, burst_ticks, limit, .. } = self.root {
            ensure!(
                handle > 0 && burst_ticks > 0 && limit > 0,
                "a tbf without a burst or a limit cannot be made again"
            );
        }
        let is_sound = |split: Split| split.dscp < 64 && (1..100).contains(&split.weight);
        ensure!(self.split.is_none_or(is_sound), "a DSCP or a weight is out of range");
        Ok(())
    }

    pub fn with_plan(&self, plan: &Plan) -> Self {
        let split = Split { scheduler: Scheduler::of_this_kernel(), dscp: plan.flow.dscp, weight: plan.flow.weight };
        Self { root: self.root, split: Some(split), has_remnant: false }
    }

    pub fn caveats(&self) -> Vec<String> {
        let caveat = "the weights act only while this interface is the bottleneck. If that lies further on, \
                      restore, give the interface a tbf just below its rate, and apply again";
        Vec::from_iter((self.root == Root::Default).then(|| caveat.into()))
    }

    pub fn steps_to(&self, wanted: &Self, interface: &str) -> Result<Vec<Step>> {
        if (self.root, self.split) == (wanted.root, wanted.split) && !self.has_remnant {
            return Ok(Vec::new());
        }
        let (mut steps, has_ours) = (Vec::new(), self.split.is_some() || self.has_remnant);
        match (self.root, wanted.root) {
            (Root::Htb { .. }, _) | (_, Root::Htb { .. }) => {
                let is_same = |root: Root| matches!(root, Root::Htb { .. }) && root.parent() == wanted.root.parent();
                if !is_same(self.root) || !is_same(wanted.root) {
                    bail!("the root qdisc has been replaced since, and no htb is made or deleted for you");
                }
                steps.extend(has_ours.then(|| tc("qdisc del", interface, &self.root.parent())));
            }
            _ if self.root == wanted.root && !has_ours => {}
            _ => {
                steps.extend((has_ours || self.root != Root::Default).then(|| tc("qdisc del", interface, "root")));
                if let Root::Tbf { handle, rate, burst_ticks, limit } = wanted.root {
                    // The middle of the bursts that take so many ticks, so that rounding gives the same again.
                    let burst = ((f64::from(burst_ticks) + 0.5) * TICK_SECONDS * rate as f64).round();
                    let tbf = format!("root handle {handle:x}: tbf rate {}bit burst {burst} limit {limit}", rate * 8);
                    steps.push(tc("qdisc add", interface, &tbf));
                }
            }
        }
        steps.extend(wanted.split.iter().flat_map(|split| split.steps(interface, wanted.root)));
        Ok(steps)
    }
}
