//! The verdict of `symra bench qos` on a shaped link, whichever transport crosses it.

use serde_json::Value;

use super::{json, warns};
use crate::harness::Output;

/// Well above the half that an unprotected flow gets, and well below all.
const MIN_RATIO: f64 = 0.75;
/// A run counts only if the flow alone got this much of the link, so that the link and not the processor held it back.
const FILLED: f64 = 0.8;
/// A busy machine can spoil a run. It cannot get an unprotected flow the ratio of a link that it fills.
const ATTEMPTS: usize = 8;

pub struct ShapedLink<'a> {
    pub megabits: f64,
    /// Of a batch.
    pub seconds: f64,
    pub path: &'a str,
    /// Runs `symra bench` with these arguments on both hosts, and gives rank 0's output.
    pub bench: &'a dyn Fn(&str) -> Output,
    /// Runs `symra qos` with this command on rank 0's interface.
    pub qos: &'a dyn Fn(&str),
}

impl ShapedLink<'_> {
    pub fn assert_that_the_verdict_flips(&self) {
        let failure = self.judged(false, "");
        let advice = failure["verdict"]["check"].to_string();
        assert!(advice.contains("symra qos apply") && advice.contains("switch"), "{failure}");
        (self.qos)("apply");
        self.judged(true, "");
        (self.qos)("restore");
        self.judged(false, "");

        let protected = self.judged(true, "--protect");
        let figure = |pointer: &str| protected["protection"][0].pointer(pointer).and_then(Value::as_f64).unwrap();
        assert!(
            figure("/urgent_share/median") >= MIN_RATIO && figure("/unprotected_share/median") < 0.95,
            "{protected}"
        );
    }

    fn judged(&self, passes: bool, flags: &str) -> Value {
        let (Self { seconds, megabits, .. }, mut outputs) = (self, String::new());
        let iters = (seconds * megabits * 1e6 / 8.0 / 16384.0).ceil();
        let args = format!(
            "qos --copy remote --flow symra --memory host --direction d2h --copy-size 16 --flow-size 16 \
             --copy-iters {iters} --flow-iters {iters} --copy-warmup 0 --flow-warmup 0 \
             --seconds {seconds} --repeats 1 --samples 1 --min-ratio {MIN_RATIO} --json {flags}"
        );
        for _ in 0..ATTEMPTS {
            let output = (self.bench)(&args);
            let report = json(&output);
            let (ways, pass) = (&report["ways"], report["verdict"]["pass"] == true);
            assert_eq!(output.status.code(), Some(if pass { 0 } else { 3 }), "{output}");
            assert!(ways[0]["path"] == self.path && ways[0]["class"] == 104 && ways[1]["class"] == 0, "{output}");
            assert!(!warns(&report, "did not share a NIC"), "{output}");

            let is_solo = |row: &&Value| row["traffic"] == "flow" && row["beside"].is_null();
            let solo = report["rows"].as_array().unwrap().iter().find(is_solo).unwrap()["gib_per_s"]["median"]
                .as_f64()
                .unwrap();
            let share = solo * (8u64 << 30) as f64 / (megabits * 1e6);
            // A shaper lets a burst through, and one packet too many.
            assert!(share < 1.3, "the flow was faster than the link: {output}");
            println!("{flags} solo {share:.2} of the link, ratio {}", report["verdict"]["ratio"]["median"]);
            if share >= FILLED && pass == passes && !warns(&report, "too light") {
                return report;
            }
            outputs += &output.to_string();
        }
        panic!("no run that filled the link has {}:\n{outputs}", if passes { "passed" } else { "failed" });
    }
}
