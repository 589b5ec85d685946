use anyhow::Result;

use super::super::load::{Target, Traffic, private_endpoint};
use super::super::options::tests::read;
use super::*;

struct Idle;

impl Traffic for Idle {
    fn post(&mut self, _: u64) -> Result<()> {
        unreachable!("a report moves nothing")
    }

    fn wait(&mut self) -> Result<()> {
        unreachable!("a report moves nothing")
    }
}

/// The flow leaves by `eth0` in class 104. Alone, each load moves 1000 transfers a second, and then as many as given.
fn report(copy_way: (&str, u8), flow_counts: [u64; 3], copy_count: u64) -> Report {
    let options = read(&["--copy=remote", "--flow=symra", "--memory=host"], &[]).unwrap();
    let plan = Plan::new(Benchmark::Qos, options, 0).unwrap();
    let load = |name: &str, (interface, class): (&str, u8)| Load {
        name: name.into(),
        shape: plan.flow_shape,
        way: Way { interfaces: vec![interface.into()], class: Some(class), ..Way::default() },
        source: private_endpoint().unwrap().alloc(1).unwrap(),
        target: Target::There(0),
        traffic: Box::new(Idle),
    };
    let trial = |count| Trial { count, seconds: 1.0, is_starved: false, samples: vec![0.001] };
    let trials = |counts: [u64; 3]| Vec::from(counts.map(trial));
    let (alone, beside_flow, flow_beside_it) = (trials([1000; 3]), trials([copy_count; 3]), trials(flow_counts));
    let (flow, copy) = (load(FLOW, ("eth0", 104)), load("copy", copy_way));
    Report::new(&plan, &flow, &trials([1000; 3]), &[copy], &[CopyTrials { alone, beside_flow, flow_beside_it }])
}

#[test]
fn the_verdict_warns_where_it_proves_little() {
    let cases = [
        (("eth0", 0), [990, 990, 995], 10, true, None),
        (("eth0", 0), [989, 989, 500], 500, false, None),
        (("eth0", 0), [980, 995, 1000], 10, true, Some("straddles the threshold")),
        (("eth0", 0), [980, 985, 1000], 10, false, Some("straddles the threshold")),
        (("eth0", 0), [1000; 3], 990, true, Some("too light to compete")),
        (("eth1", 0), [1000; 3], 10, true, Some("did not share a NIC")),
        (("eth0", 104), [500; 3], 500, false, Some("no class of their own")),
    ];
    for (way, flow, copy, passes, warning) in cases {
        let report = report(way, flow, copy);
        let doubts = Vec::from_iter(report.warnings.iter().filter(|warning| !warning.contains("one core")));
        assert_eq!(doubts.len(), warning.iter().count(), "{report}");
        assert!(warning.is_none_or(|words| doubts[0].contains(words)), "{report}");
        let text = report.to_string();
        assert_eq!(
            [text.contains("\nPASS: "), !text.contains("\nFAIL: "), !text.contains("\ncheck switch")],
            [passes; 3],
            "{text}"
        );
    }
}

#[test]
fn a_name_stays_text_in_a_plot() {
    let svg = plot::draw(&report(("<b>&", 0), [500; 3], 500)).unwrap();
    assert!(svg.contains("NIC &lt;b&gt;&amp;;") && !svg.contains("<b>"), "{svg}");
}
