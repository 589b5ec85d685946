//! Our qdisc: one queue for the flow's DSCP, and one for all else.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Root, Step, tc};
use crate::sysfs::text;

/// How a later command knows the qdisc as ours.
pub const HANDLE: &str = "7379:";
/// The bytes that one percent sends in a turn. `ets` lets a longer packet save up for several turns.
const ETS_QUANTUM: u32 = 1500;
/// `htb` does not, so its turn must hold the longest packet that segmentation offload makes.
const HTB_QUANTUM: u32 = 64 << 10;
/// A shaper's child must give a packet whenever it has one, so an `htb` of ours never reaches its ceiling.
const NO_CEILING: &str = "ceil 1tbit cburst 16m";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Split {
    pub scheduler: Scheduler,
    pub dscp: u8,
    /// The percentage of that DSCP.
    pub weight: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scheduler {
    Ets,
    Htb,
}

impl Scheduler {
    /// Found without trying, since a dry run may not.
    pub fn of_this_kernel() -> Self {
        let release = text("/proc/sys/kernel/osrelease").unwrap_or_default();
        let lists =
            |file| text(format!("/lib/modules/{release}/{file}")).is_some_and(|all| all.contains("/sch_ets.ko"));
        let has_ets = Path::new("/sys/module/sch_ets").exists() || lists("modules.builtin") || lists("modules.dep");
        if has_ets { Self::Ets } else { Self::Htb }
    }
}

impl Split {
    pub(super) fn steps(&self, interface: &str, root: Root) -> Vec<Step> {
        let add = |what: &str, rest: String| tc(&format!("{what} add"), interface, &rest);
        let qdisc = |kind: String| add("qdisc", format!("{} handle {HANDLE} {kind}", root.parent()));
        let weights = [self.weight, 100 - self.weight].map(u32::from);
        // Either way, class 1 is the flow's and class 2 takes what no filter does.
        let mut steps = match self.scheduler {
            Scheduler::Ets => {
                let [flow, rest] = weights.map(|weight| weight * ETS_QUANTUM);
                vec![qdisc(format!("ets bands 2 quanta {flow} {rest}"))]
            }
            Scheduler::Htb => {
                // A class within its rate goes first, which keeps the flow from waiting out a long turn of
                // the other. Beyond their rates, or with no shaper to tell them, the classes go by turns.
                let percent = root.rate().map_or(1000, |rate| (rate * 8 / 100).max(8));
                let class = |number: u8, weight: u32| {
                    let (rate, quantum) = (percent * u64::from(weight), HTB_QUANTUM * weight);
                    // It must keep what it earns while long packets of the other class pass the shaper.
                    let burst = ETS_QUANTUM + 4 * quantum / 100;
                    let place = format!("parent {HANDLE}3 classid {HANDLE}{number}");
                    add("class", format!("{place} htb rate {rate}bit burst {burst} {NO_CEILING} quantum {quantum}"))
                };
                let lender = format!("htb rate 1tbit burst 16m {NO_CEILING} quantum {HTB_QUANTUM}");
                let lender = add("class", format!("parent {HANDLE} classid {HANDLE}3 {lender}"));
                vec![qdisc("htb default 2".into()), lender, class(1, weights[0]), class(2, weights[1])]
            }
        };
        let class = self.dscp << 2;
        let filters = [
            // Neighbours must be found in time, however long the other queue is.
            ("arp", "u32 0 0".into()),
            ("ipv6", "ip6 protocol 58 0xff".into()),
            ("ipv6", format!("ip6 priority {class:#04x} 0xfc")),
            // Last, so that it shows the split to be complete.
            ("ip", format!("ip dsfield {class:#04x} 0xfc")),
        ];
        steps.extend(filters.iter().zip(1..).map(|((protocol, test), order): (&(&str, String), u8)| {
            add("filter", format!("parent {HANDLE} protocol {protocol} prio {order} u32 match {test} flowid {HANDLE}1"))
        }));
        steps
    }

    /// From the kernel, given the lines of the interface's classes. `None` if it is incomplete.
    pub fn read(interface: &str, kind: &str, classes: &str) -> Result<Option<Self>> {
        let filters = tc("filter show", interface, &format!("parent {HANDLE}")).run()?;
        let (scheduler, quantum) =
            if kind == "ets" { (Scheduler::Ets, ETS_QUANTUM) } else { (Scheduler::Htb, HTB_QUANTUM) };
        let found = || {
            // The class is the second byte of an IPv4 header's first word.
            let word = filters.split_whitespace().find_map(|word| word.strip_suffix("/00fc0000"))?;
            let flow = classes.lines().find(|line| line.split(' ').nth(2) == Some(&format!("{HANDLE}1")))?;
            let turn: u32 = flow.split(' ').skip_while(|&word| word != "quantum").nth(1)?.parse().ok()?;
            let dscp = (u32::from_str_radix(word, 16).ok()? >> 18) as u8;
            Some(Self { scheduler, dscp, weight: u8::try_from(turn / quantum).ok().filter(|w| (1..100).contains(w))? })
        };
        Ok(found())
    }
}
