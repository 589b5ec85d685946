//! The QoS of an NVIDIA NIC, set through `mlnx_qos`: DSCP → priority → TC → weight.

mod report;

use std::collections::BTreeMap;
use std::fmt::Display;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::step::Step;
use report::Report;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Port {
    /// Whether the firmware agrees on the settings with the switch, by DCBX.
    pub firmware_dcbx: bool,
    pub trust: Trust,
    /// The priority of each DSCP that has one. Empty unless DSCP is trusted.
    pub dscp: BTreeMap<u8, u8>,
    /// By priority.
    pub pfc: [bool; 8],
    /// By priority.
    pub tc: [u8; 8],
    /// By TC.
    pub tsa: [Tsa; 8],
    /// By TC, and 0 unless it is under ETS.
    pub weight: [u8; 8],
}

/// Which header field gives a packet its priority.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trust {
    Pcp,
    Dscp,
    Unknown,
}

/// How a TC is scheduled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tsa {
    Strict,
    Ets,
    Vendor,
    Unknown,
}

pub fn read(interface: &str) -> Result<Report> {
    Report::parse(&mlnx_qos(interface, "-a").run()?)
}

fn mlnx_qos(interface: &str, flags: &str) -> Step {
    Step::new("mlnx_qos -i").word(interface).words(flags)
}

/// The tool's word for a [`Trust`] or a [`Tsa`].
fn word(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(",")
}

/// What a port has just after it begins to trust DSCP.
fn default_dscp() -> BTreeMap<u8, u8> {
    (0..64).map(|dscp| (dscp, dscp >> 3)).collect()
}

impl Port {
    /// As the mlx5 driver sets a port up, which swaps the TCs of the first two priorities.
    fn with_defaults(&self) -> Self {
        Self {
            firmware_dcbx: self.firmware_dcbx,
            trust: if self.trust == Trust::Dscp { Trust::Pcp } else { self.trust },
            dscp: BTreeMap::new(),
            pfc: [false; 8],
            tc: [1, 0, 2, 3, 4, 5, 6, 7],
            tsa: [Tsa::Vendor; 8],
            weight: [0; 8],
        }
    }

    pub fn check(&self) -> Result<()> {
        ensure!(self.trust != Trust::Unknown, "the NIC has no trust mode, so it cannot tell classes apart by DSCP");
        if let Some(tc) = self.tsa.iter().position(|&tsa| tsa == Tsa::Unknown) {
            bail!("TC {tc} has an algorithm that mlnx_qos cannot set again");
        }
        let in_range = self.dscp.iter().all(|(&dscp, &priority)| dscp < 64 && priority < 8);
        ensure!(in_range && self.tc.iter().all(|&tc| tc < 8), "a DSCP, a priority or a TC is out of range");
        ensure!(self.dscp.is_empty() == (self.trust == Trust::Pcp), "the DSCP table does not fit the trust mode");
        let total: u32 = self.weight.iter().map(|&weight| u32::from(weight)).sum();
        let expected = if self.tsa.contains(&Tsa::Ets) { 100 } else { 0 };
        ensure!(total == expected, "the ETS weights add up to {total}%, which mlnx_qos cannot set again");
        Ok(())
    }

    pub fn with_plan(&self, plan: &Plan) -> Self {
        let dscp = if self.trust == Trust::Dscp { self.dscp.clone() } else { default_dscp() };
        let mut port = Self { firmware_dcbx: false, trust: Trust::Dscp, dscp, weight: [0; 8], ..*self };
        for lane in [&plan.flow, &plan.copies] {
            port.dscp.insert(lane.dscp, lane.priority);
            port.tc[usize::from(lane.priority)] = lane.tc;
            (port.tsa[usize::from(lane.tc)], port.weight[usize::from(lane.tc)]) = (Tsa::Ets, lane.weight);
        }
        port
    }

    /// RoCE that was tuned for a lossless priority collapses on one that drops packets.
    pub fn stays_lossless(&self, wanted: &Self) -> Result<()> {
        const ANYWAY: &str = "or say --allow-lossy";
        let lossless = list((0..8).filter(|&priority| self.pfc[priority]));
        // Under PCP each sender picks its priority, so any traffic may be on a lossless one.
        ensure!(
            self.trust == Trust::Dscp || self.pfc.iter().all(|&on| on == self.pfc[0]),
            "the NIC trusts PCP, and trusting DSCP may move traffic off the lossless priority {lossless}. \
             Set `mlnx_qos --trust=dscp` and the DSCPs that need PFC first, {ANYWAY}"
        );
        for dscp in 0..64 {
            let [old, new] = [self, wanted].map(|port| port.dscp.get(&dscp).copied().unwrap_or(0));
            ensure!(
                !self.pfc[usize::from(old)] || wanted.pfc[usize::from(new)],
                "DSCP {dscp} would move from the lossless priority {old} to {new}, which has no PFC. \
                 Plan for priority {old}, or turn PFC on for {new} here and at the switch, {ANYWAY}"
            );
        }
        Ok(())
    }

    pub fn caveats(&self, before: &Self) -> Vec<String> {
        let drained = (0..8u8).filter(|tc| self.tc.contains(tc)).map(usize::from);
        let drained = drained.filter(|&tc| before.weight[tc] > 0 && self.weight[tc] == 0 && self.tsa[tc] == Tsa::Ets);
        let mut caveats = Vec::from_iter(
            drained.map(|tc| format!("TC {tc} had {}%, and now gets only what the others leave", before.weight[tc])),
        );
        if before.firmware_dcbx {
            caveats.push("the NIC no longer takes its settings from the switch by DCBX".into());
        }
        caveats
    }

    pub fn steps_to(&self, wanted: &Self, interface: &str) -> Vec<Step> {
        let mut flags = self.flags_for_dscp(wanted);
        // Only where it differs, since a change to it takes the link down for a moment.
        if self.pfc != wanted.pfc {
            flags.push(format!("--pfc={}", list(wanted.pfc.map(u8::from))));
        }
        if (self.tc, self.tsa, self.weight) != (wanted.tc, wanted.tsa, wanted.weight) {
            let (tc, tsa, weight) = (list(wanted.tc), list(wanted.tsa.map(word)), list(wanted.weight));
            flags.push(format!("--prio_tc={tc} --tsa={tsa} --tcbw={weight}"));
        }
        match (self.firmware_dcbx, wanted.firmware_dcbx) {
            (true, false) => flags.insert(0, "--dcbx=os".into()),
            (false, true) => flags.push("--dcbx=fw".into()),
            _ => {}
        }
        flags.iter().map(|flags| mlnx_qos(interface, flags)).collect()
    }

    /// One flag for each run: the tool takes no `--trust` beside a `--dscp2prio`.
    fn flags_for_dscp(&self, wanted: &Self) -> Vec<String> {
        let default = default_dscp();
        let changes = |from: &BTreeMap<u8, u8>, to: &BTreeMap<u8, u8>| {
            let set = to.iter().filter(|(dscp, priority)| from.get(dscp) != Some(priority)).map(|entry| ("set", entry));
            // Last, since the NIC stops trusting DSCP once its table is empty.
            let deleted = from.iter().filter(|(dscp, _)| !to.contains_key(dscp)).map(|entry| ("del", entry));
            Vec::from_iter(set.chain(deleted).map(|(verb, (dscp, to))| format!("--dscp2prio={verb},{dscp},{to}")))
        };
        match (self.trust, wanted.trust) {
            (Trust::Dscp, Trust::Dscp) => changes(&self.dscp, &wanted.dscp),
            (Trust::Pcp, Trust::Dscp) => [vec!["--trust=dscp".into()], changes(&default, &wanted.dscp)].concat(),
            // Some drivers keep the table out of sight, and would bring our entries back with the trust mode.
            (Trust::Dscp, Trust::Pcp) => {
                let reset = self.dscp.keys().map(|&dscp| (dscp, dscp >> 3)).collect();
                [changes(&self.dscp, &reset), vec!["--trust=pcp".into()]].concat()
            }
            _ => Vec::new(),
        }
    }
}
