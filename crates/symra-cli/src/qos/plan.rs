//! Which traffic goes where, and with what weight.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

#[derive(clap::Args)]
#[group(id = "plan")]
#[command(next_help_heading = "Plan")]
pub struct Args {
    /// The traffic class to protect: four times its DSCP
    #[arg(long, value_name = "CLASS", default_value = "104", value_parser = within(0..=255))]
    flow_class: u8,
    /// The priority that it is mapped to
    #[arg(long, value_name = "PRIORITY", default_value = "6", value_parser = within(0..=7))]
    flow_priority: u8,
    /// The NIC's TC that serves it. Default: the same as the priority
    #[arg(long, value_name = "TC", value_parser = within(0..=7))]
    flow_tc: Option<u8>,
    /// Its percentage of a saturated link. The copies get the rest
    #[arg(long, value_name = "PERCENT", default_value = "99", value_parser = within(1..=99))]
    flow_weight: u8,
    /// The traffic class of the copies
    #[arg(long, value_name = "CLASS", default_value = "0", value_parser = within(0..=255))]
    copy_class: u8,
    /// The priority that it is mapped to
    #[arg(long, value_name = "PRIORITY", default_value = "0", value_parser = within(0..=7))]
    copy_priority: u8,
    /// The NIC's TC that serves it. Default: the same as the priority
    #[arg(long, value_name = "TC", value_parser = within(0..=7))]
    copy_tc: Option<u8>,
}

fn within(range: RangeInclusive<u8>) -> impl Fn(&str) -> Result<u8, String> + Clone {
    move |text| {
        let number = text.trim().trim_end_matches('%').parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
    }
}

pub struct Plan {
    pub flow: Lane,
    pub copies: Lane,
}

pub struct Lane {
    class: u8,
    pub dscp: u8,
    pub priority: u8,
    pub tc: u8,
    pub weight: u8,
}

impl Args {
    pub fn check(&self) -> Result<Plan> {
        // The low two bits of a class are ECN's.
        let lane = |class: u8, priority, tc: Option<u8>, weight| Lane {
            class,
            dscp: class >> 2,
            priority,
            tc: tc.unwrap_or(priority),
            weight,
        };
        let flow = lane(self.flow_class, self.flow_priority, self.flow_tc, self.flow_weight);
        let copies = lane(self.copy_class, self.copy_priority, self.copy_tc, 100 - self.flow_weight);
        for (what, ours, theirs) in
            [("DSCP", flow.dscp, copies.dscp), ("priority", flow.priority, copies.priority), ("TC", flow.tc, copies.tc)]
        {
            ensure!(ours != theirs, "the flow and the copies would share {what} {ours}, so nothing could part them");
        }
        Ok(Plan { flow, copies })
    }
}

impl std::fmt::Display for Plan {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let lane = |lane: &Lane| format!("class {} (DSCP {}) has {}%", lane.class, lane.dscp, lane.weight);
        write!(f, "{}, {}", lane(&self.flow), lane(&self.copies))
    }
}
