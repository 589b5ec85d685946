//! Reads what `mlnx_qos -a` prints, and shows it as a table.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::{Port, Step, Trust, Tsa, list, mlnx_qos, word};

pub struct Report {
    pub port: Port,
    /// By TC, such as `25.0 Gbps`. A plan leaves them alone.
    limits: [Option<String>; 8],
}

/// What the lines so far have said.
#[derive(Default)]
struct Parts {
    firmware_dcbx: bool,
    trust: Option<Trust>,
    dscp: BTreeMap<u8, u8>,
    pfc: Option<[bool; 8]>,
    tc: [Option<u8>; 8],
    tsa: [Option<Tsa>; 8],
    weight: [u8; 8],
    limits: [Option<String>; 8],
    /// The TC whose priorities follow.
    current: Option<u8>,
}

fn below(end: u8, text: &str) -> Option<u8> {
    text.trim().parse().ok().filter(|&number| number < end)
}

impl Parts {
    /// `None` for a line that is ours to read and makes no sense. Others are about buffers or the default priority, or are warnings.
    fn take(&mut self, line: &str) -> Option<()> {
        if let Some(mode) = line.strip_prefix("DCBX mode:") {
            self.firmware_dcbx = !mode.contains("OS");
        } else if let Some(trust) = line.strip_prefix("Priority trust state:") {
            self.trust = [Trust::Pcp, Trust::Dscp].into_iter().find(|&known| word(known) == trust.trim());
        } else if let Some((priority, codes)) = line.strip_prefix("prio:").and_then(|it| it.split_once("dscp:")) {
            for dscp in codes.split_terminator(',') {
                // A DSCP with two priorities could not be set again.
                self.dscp.insert(below(64, dscp)?, below(8, priority)?).is_none().then_some(())?;
            }
        } else if let Some(switches) = line.strip_prefix("enabled") {
            let switches: Option<Vec<bool>> = switches.split_whitespace().map(|on| Some(below(2, on)? == 1)).collect();
            self.pfc = Some(switches?.try_into().ok()?);
        } else if let Some(rest) = line.strip_prefix("tc:") {
            let (tc, rest) = rest.split_once("ratelimit:")?;
            let (limit, tsa) = rest.split_once(", tsa:")?;
            let (tsa, weight) = tsa.split_once(", bw:").unwrap_or((tsa, "0"));
            self.current = Some(below(8, tc)?);
            let tc = usize::from(self.current?);
            let known = [Tsa::Strict, Tsa::Ets, Tsa::Vendor].into_iter().find(|&known| word(known) == tsa.trim());
            self.tsa[tc] = Some(known.unwrap_or(Tsa::Unknown));
            self.weight[tc] = below(101, weight.trim_end_matches('%'))?;
            self.limits[tc] = Some(limit.trim()).filter(|&limit| limit != "unlimited").map(String::from);
        } else if let Some(priority) = line.strip_prefix("priority:") {
            self.tc[usize::from(below(8, priority)?)] = Some(self.current?);
        }
        Some(())
    }
}

fn all<T: Copy>(found: [Option<T>; 8]) -> Option<[T; 8]> {
    found.into_iter().collect::<Option<Vec<T>>>()?.try_into().ok()
}

impl Report {
    pub fn parse(text: &str) -> Result<Self> {
        let mut parts = Parts::default();
        for line in text.lines().map(str::trim) {
            parts.take(line).with_context(|| format!("cannot make sense of {line:?} from mlnx_qos"))?;
        }
        let port = Port {
            firmware_dcbx: parts.firmware_dcbx,
            trust: parts.trust.unwrap_or(Trust::Unknown),
            dscp: parts.dscp,
            pfc: parts.pfc.context("mlnx_qos does not say which priorities have PFC")?,
            tc: all(parts.tc).context("mlnx_qos does not give every priority a TC")?,
            tsa: all(parts.tsa).context("mlnx_qos does not list all eight TCs")?,
            weight: parts.weight,
        };
        Ok(Self { port, limits: parts.limits })
    }

    pub fn steps_to_defaults(&self, interface: &str) -> Vec<Step> {
        let mut steps = self.port.steps_to(&self.port.with_defaults(), interface);
        if self.limits.iter().any(Option::is_some) {
            steps.push(mlnx_qos(interface, &format!("--ratelimit={}", list([0; 8]))));
        }
        steps
    }
}

/// Writes 0, 1, 2, 5 as `0-2,5`.
fn ranges(numbers: &[u8]) -> String {
    list(numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    }))
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let port = &self.port;
        let lossless = ranges(&Vec::from_iter((0..8).filter(|&priority| port.pfc[usize::from(priority)])));
        writeln!(f, "trust      {}", word(port.trust))?;
        writeln!(f, "PFC        {}", if lossless.is_empty() { "off".into() } else { format!("priority {lossless}") })?;
        writeln!(f, "DCBX       {}\n", if port.firmware_dcbx { "firmware" } else { "host" })?;
        write!(f, "priority  PFC  TC  share    limit       DSCP")?;
        for priority in 0..8 {
            let (tc, pfc) = (usize::from(port.tc[priority]), if port.pfc[priority] { "on" } else { "off" });
            let share = if port.tsa[tc] == Tsa::Ets { format!("ets {}%", port.weight[tc]) } else { word(port.tsa[tc]) };
            let limit = self.limits[tc].as_deref().unwrap_or("none");
            let codes = port.dscp.iter().filter(|&(_, &to)| usize::from(to) == priority).map(|(&dscp, _)| dscp);
            let row = format!("{priority:<10}{pfc:<5}{tc:<4}{share:<9}{limit:<12}{}", ranges(&Vec::from_iter(codes)));
            write!(f, "\n{}", row.trim_end())?;
        }
        Ok(())
    }
}
