//! Reads an interface's qdiscs, and names what is in the way of a split.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::split::{HANDLE, Split};
use super::{Queues, Root, Step, tc};
use crate::sysfs::text;

/// The handle of whatever the kernel attached by itself.
const BY_DEFAULT: &str = "0:";

#[derive(Deserialize)]
struct Qdisc {
    kind: String,
    handle: String,
    /// `None` for the root.
    parent: Option<String>,
    #[serde(default)]
    options: Map<String, Value>,
    stab: Option<Value>,
}

/// Those that outgoing packets wait in.
fn qdiscs(interface: &str) -> Result<Vec<Qdisc>> {
    let listed = tc("-json -details -raw qdisc show", interface, "").run()?;
    let all: Vec<Qdisc> =
        serde_json::from_str(&listed).context("cannot read what `tc -json` says; it may be too old")?;
    Ok(all.into_iter().filter(|qdisc| qdisc.kind != "ingress" && qdisc.kind != "clsact").collect())
}

pub fn read(interface: &str) -> Result<Queues> {
    let (ours, others): (Vec<_>, Vec<_>) = qdiscs(interface)?.into_iter().partition(|qdisc| qdisc.handle == HANDLE);
    // As text, since iproute2 6.1 has no JSON for classes.
    let classes = tc("-details class show", interface, "").run()?;
    let root = root(&others, &classes)?;
    let Some(ours) = ours.first() else { return Ok(Queues { root, split: None, has_remnant: false }) };
    let split = Split::read(interface, &ours.kind, &classes)?;
    Ok(Queues { root, split, has_remnant: split.is_none() })
}

fn root(qdiscs: &[Qdisc], classes: &str) -> Result<Root> {
    let refusal =
        |qdisc: &Qdisc| format!("the qdisc {} {} could not be brought back exactly", qdisc.kind, qdisc.handle);
    let mut root = Root::Default;
    for qdisc in qdiscs {
        let found = match (qdisc.kind.as_str(), &qdisc.parent) {
            _ if qdisc.handle == BY_DEFAULT => comes_back(qdisc).map(|()| root),
            ("tbf", None) => tbf(qdisc),
            ("htb", None) => htb(qdisc, classes),
            _ => Err(anyhow::anyhow!("only the default qdisc, or a tbf or an htb with none beneath it, can be")),
        };
        root = found.with_context(|| refusal(qdisc))?;
    }
    Ok(root)
}

fn comes_back(qdisc: &Qdisc) -> Result<()> {
    // The file exists only in the first network namespace.
    match text("/proc/sys/net/core/default_qdisc") {
        Some(default) if ![&*default, "mq", "noqueue", "noop"].contains(&&*qdisc.kind) => {
            bail!("net.core.default_qdisc has since become {default}")
        }
        _ => Ok(()),
    }
}

fn hexadecimal(text: &str) -> Option<u32> {
    u32::from_str_radix(text.trim_start_matches("0x").trim_end_matches(':'), 16).ok()
}

fn tbf(qdisc: &Qdisc) -> Result<Root> {
    ensure!(qdisc.stab.is_none(), "it has a size table");
    for (name, value) in &qdisc.options {
        let is_saved = ["rate", "burst", "burst_raw", "lat", "limit"].contains(&name.as_str());
        ensure!(is_saved || *value == 0 || *value == "ethernet", "it has the option {name}");
    }
    let found = || {
        Some(Root::Tbf {
            handle: hexadecimal(&qdisc.handle)? as u16,
            rate: qdisc.options.get("rate")?.as_u64()?,
            burst_ticks: hexadecimal(qdisc.options.get("burst_raw")?.as_str()?)?,
            limit: qdisc.options.get("limit")?.as_u64()?.try_into().ok()?,
        })
    };
    found().context("`tc -json` does not give its rate, burst and limit; it may be too old")
}

fn htb(qdisc: &Qdisc, classes: &str) -> Result<Root> {
    // Such as: class htb 1:10 parent 1:1 prio 0 quantum 12500 rate 1Mbit ceil 40Mbit ... level 0
    let own = classes.lines().filter(|line| line.starts_with(&format!("class htb {}", qdisc.handle)));
    let own = Vec::from_iter(own.map(|line| Vec::from_iter(line.split_whitespace())));
    fn after<'a>(words: &[&'a str], name: &str) -> Option<&'a str> {
        words.iter().copied().skip_while(|&word| word != name).nth(1)
    }
    let leaves = Vec::from_iter(own.iter().filter(|class| after(class, "level") == Some("0")));
    let [leaf] = leaves[..] else { bail!("it has {} leaf classes, and the split needs exactly one", leaves.len()) };
    let number = leaf[2].split_once(':').and_then(|(_, number)| hexadecimal(number));
    let default = qdisc.options.get("default").and_then(Value::as_str).and_then(hexadecimal);
    ensure!(number == default, "its default is not its class {}, so traffic may pass it by", leaf[2]);
    let found = || {
        // A class gets its own rate, or what it can borrow up to every ceiling above it.
        let ceiling = own.iter().filter_map(|class| bytes_a_second(after(class, "ceil")?)).min()?;
        let rate = bytes_a_second(after(leaf, "rate")?)?;
        let top =
            own.iter().find(|class| class.contains(&"root")).and_then(|top| bytes_a_second(after(top, "rate")?))?;
        let rate = rate.max(ceiling.min(top));
        Some(Root::Htb { handle: hexadecimal(&qdisc.handle)? as u16, leaf: number? as u16, rate })
    };
    found().context("`tc` does not give its rate")
}

/// Reads a rate such as `41234Kbit`.
fn bytes_a_second(rate: &str) -> Option<u64> {
    let rate = rate.strip_suffix("bit")?;
    let power = ['K', 'M', 'G', 'T'].iter().position(|&unit| rate.ends_with(unit)).map_or(0, |index| index + 1);
    let number: f64 = rate.trim_end_matches(char::is_alphabetic).parse().ok()?;
    Some((number * 1000f64.powi(power as i32) / 8.0) as u64)
}

pub fn steps_to_defaults(interface: &str) -> Result<Vec<Step>> {
    let qdiscs = qdiscs(interface)?;
    let set = qdiscs.iter().filter(|qdisc| qdisc.handle != BY_DEFAULT);
    // Deleting the root takes all else with it. A default root cannot be deleted, only its children.
    Ok(match set.clone().any(|qdisc| qdisc.parent.is_none()) {
        true => vec![tc("qdisc del", interface, "root")],
        false => {
            set.filter_map(|qdisc| Some(tc("qdisc del", interface, "parent").word(qdisc.parent.as_ref()?))).collect()
        }
    })
}

pub fn describe(interface: &str) -> Result<String> {
    let queues = read(interface);
    let split = queues.as_ref().ok().and_then(|queues| queues.split);
    let shares = match (&queues, split) {
        (_, Some(Split { dscp, weight, .. })) => {
            format!("class {} (DSCP {dscp}) {weight}%, all other traffic {}%", dscp << 2, 100 - weight)
        }
        (Ok(Queues { has_remnant: true, .. }), _) => "unfinished: apply again, or restore".into(),
        (Ok(_), _) => "none".into(),
        (Err(why), _) => format!("none of ours, and `apply` would refuse: {why:#}"),
    };
    let trust = if split.is_some() { "dscp" } else { "none" };
    let listed = tc("qdisc show", interface, "").run()?;
    let lines = Vec::from_iter(listed.lines().map(str::trim_end)).join("\n");
    Ok(format!("trust      {trust}\nPFC        not in tc's hands\nshares     {shares}\n\n{lines}"))
}
