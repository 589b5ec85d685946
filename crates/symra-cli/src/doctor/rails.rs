//! Judges the trials between two hosts.
//!
//! Not every pair of ports has to connect, since rails that no cable joins may share a subnet. But every
//! port has to reach some port of the other host.

use serde::{Deserialize, Serialize};
use symra::Transport;

use super::finding::{Finding, Status, about};
use super::paths;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Works,
    Silent(String),
    /// A link would choose it, and then fail.
    OnlyShortPackets(String),
}

pub struct Tried {
    /// On each host.
    pub ports: [String; 2],
    pub addresses: [String; 2],
    pub is_link_local: bool,
    pub mtu: u32,
    pub outcome: Outcome,
}

pub struct Pair {
    pub hosts: [String; 2],
    /// All that links may use.
    pub ports: [Vec<String>; 2],
    pub trials: Vec<Tried>,
}

const CHECK: &str =
    "check the cable, the switch port, the VLAN and the routes, and that UDP port 4791 is open for RoCE";

impl Pair {
    fn end(&self, tried: &Tried, side: usize) -> String {
        format!("{} {} ({})", self.hosts[side], tried.ports[side], tried.addresses[side])
    }

    fn name(&self, tried: &Tried) -> String {
        format!("{} to {}", self.end(tried, 0), self.end(tried, 1))
    }

    fn answered(&self) -> impl Iterator<Item = &Tried> {
        self.trials.iter().filter(|tried| !matches!(tried.outcome, Outcome::Silent(_)))
    }

    /// Whether some port of the other host answers this one.
    fn connects(&self, side: usize, port: &str) -> bool {
        self.answered().any(|tried| tried.ports[side] == port)
    }

    pub fn judge(&self, transport: Option<Transport>) -> Vec<Finding> {
        let (mut findings, mut named) = (Vec::new(), Vec::<&Tried>::new());
        // Ports without an address of their own may be spare, unless nothing else works.
        let is_meant = |tried: &Tried| !tried.is_link_local || self.answered().next().is_none();
        for tried in &self.trials {
            let (rail, mtu) = (about("rail", self.name(tried)), tried.mtu);
            let shares_a_port = |other: &&Tried| (0..2).any(|side| other.ports[side] == tried.ports[side]);
            let is_repeated = |other: &&Tried| other.ports == tried.ports && other.outcome == tried.outcome;
            findings.push(match &tried.outcome {
                _ if named.iter().any(is_repeated) => continue,
                Outcome::OnlyShortPackets(why) => rail.fault(
                    format!("short packets pass, but not those of {mtu} bytes: {why}"),
                    "raise the MTU of every switch port between them, or lower SYMRA_VERBS_MTU",
                ),
                _ if named.iter().any(shares_a_port) => continue,
                Outcome::Works => rail.ok(format!("writes and reads, with an MTU of {mtu}")),
                Outcome::Silent(_) if (0..2).any(|side| self.connects(side, &tried.ports[side])) => continue,
                Outcome::Silent(why) => rail.fault_if(is_meant(tried), format!("does not connect: {why}"), CHECK),
            });
            named.push(tried);
        }
        for side in 0..2 {
            let is_told = |port: &String| self.connects(side, port) || named.iter().any(|it| it.ports[side] == *port);
            for port in self.ports[side].iter().filter(|port| !is_told(port) && !self.ports[1 - side].is_empty()) {
                let (rail, other) = (about("rail", format!("{} {port}", self.hosts[side])), &self.hosts[1 - side]);
                let remedy = format!("see whether {other} has this rail's port up, with an address");
                findings.push(match self.trials.iter().find(|tried| tried.ports[side] == *port) {
                    Some(tried) => rail.fault_if(
                        is_meant(tried),
                        format!("reaches no port of {other}"),
                        format!("{remedy}; {CHECK}"),
                    ),
                    None => rail.warning(format!("shares a fabric with no port of {other}"), remedy),
                });
            }
        }
        let good = findings.iter().filter(|finding| finding.status == Status::Ok).count();
        let rails = match self.ports.iter().position(Vec::is_empty) {
            Some(side) => Err(format!("{} has no port that links may use", self.hosts[side])),
            None if self.answered().next().is_none() => Err("no pair of NICs connects".into()),
            None => Ok(vec![format!("{good} sound rail{}", if good == 1 { "" } else { "s" })]),
        };
        findings.push(paths::linked(about("path", "between them"), transport, &rails));
        findings
    }
}

/// The ports that fail with every other host, two at least. The trouble is then at their end.
pub fn culprits(host: &str, pairs: &[Pair]) -> Vec<Finding> {
    let sides = pairs.iter().filter_map(|pair| Some((pair, pair.hosts.iter().position(|name| name == host)?)));
    let sides = Vec::from_iter(sides.filter(|(pair, side)| !pair.ports[1 - side].is_empty()));
    let [(first, side), _, ..] = sides[..] else { return Vec::new() };
    let fails = |port: &&String| {
        let was_meant =
            |pair: &Pair, side: usize| pair.trials.iter().any(|it| it.ports[side] == **port && !it.is_link_local);
        sides.iter().all(|&(pair, side)| was_meant(pair, side) && !pair.connects(side, port))
    };
    let detail = format!("reaches none of {} other hosts", sides.len());
    let culprit = |port| about("rail", port).fault(&detail, "begin with this port, its cable and its switch port");
    first.ports[side].iter().filter(fails).map(culprit).collect()
}

#[cfg(test)]
mod tests {
    use super::super::finding::assert_finds;
    use super::*;

    /// Hosts with two ports each. `trials` are such as `0-1 works`.
    fn pair(hosts: [&str; 2], trials: &[&str]) -> Pair {
        let tried = |text: &&str| Tried {
            ports: [&text[..1], &text[2..3]].map(|number| format!("nic{number}")),
            addresses: ["ip".into(), "ip".into()],
            is_link_local: text.ends_with("local"),
            mtu: 4096,
            outcome: match &text[4..9] {
                "works" => Outcome::Works,
                "short" => Outcome::OnlyShortPackets("lost".into()),
                _ => Outcome::Silent("no answer".into()),
            },
        };
        let ports = [(); 2].map(|()| vec!["nic0".into(), "nic1".into()]);
        Pair { hosts: hosts.map(String::from), ports, trials: trials.iter().map(tried).collect() }
    }

    fn bad(trials: &[&str]) -> Vec<Finding> {
        pair(["a", "b"], trials).judge(None).into_iter().filter(|finding| finding.status != Status::Ok).collect()
    }

    #[test]
    fn only_ports_that_reach_nothing_are_named() {
        // Isolated rails in one subnet, cabled straight or crosswise.
        assert!(bad(&["0-0 works", "0-1 fails", "1-1 works", "1-0 fails"]).is_empty());
        assert!(bad(&["0-0 fails", "0-1 works", "1-1 fails", "1-0 works"]).is_empty());
        let cut = bad(&["0-0 works", "0-1 fails", "1-1 fails", "1-0 fails"]);
        assert_finds(&cut, "rail", Status::Fault, "a nic1 (ip) to b nic1 (ip): does not connect");
        // One fabric, on which only one port is cut off.
        let lone = bad(&["0-0 works", "0-1 fails", "1-1 fails", "1-0 works"]);
        assert_finds(&lone, "rail", Status::Fault, "b nic1: reaches no port of a");
        assert_finds(&bad(&["0-0 works", "1-1 fails local"]), "rail", Status::Warning, "does not connect");
        assert_finds(&bad(&["0-0 works", "1-1 works", "0-1 short"]), "rail", Status::Fault, "not those of 4096 bytes");
        let dead = pair(["a", "b"], &["0-0 fails", "1-1 fails"]);
        assert_finds(&dead.judge(None), "path", Status::Ok, "TCP, since no pair");
        assert_finds(&dead.judge(Some(Transport::Verbs)), "path", Status::Fault, "no pair");
    }

    #[test]
    fn a_port_that_fails_with_every_host_is_the_culprit() {
        let (good, cut) = (["0-0 works", "1-1 works"], ["0-0 works", "1-1 fails"]);
        let pairs = [pair(["a", "b"], &cut), pair(["a", "c"], &good), pair(["b", "c"], &cut)];
        assert_finds(&culprits("b", &pairs), "rail", Status::Fault, "nic1: reaches none of 2 other hosts");
        assert!(culprits("a", &pairs).is_empty() && culprits("b", &pairs[..1]).is_empty());
    }
}
