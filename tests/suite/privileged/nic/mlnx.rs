//! A mock of `mlnx_qos`, beside a made-up RDMA device.

use serde_json::{Value, json};

use super::{Host, sh};

struct Nic(Host);

impl Nic {
    /// `changes` are to what a NIC has once its driver is loaded.
    fn new(changes: Value) -> Self {
        let nic = Self(Host::new());
        sh("mount -t tmpfs made-up /sys/class; gids=/sys/class/infiniband/mlx5_3/ports/1/gid_attrs/ndevs
            mkdir -p $gids; echo cable >$gids/3");
        let python = sh("python3 -c 'import sys; print(sys.executable)'");
        nic.0.install("mlnx_qos", &format!("#!{} -IS\n{}", python.trim(), include_str!("mlnx_qos.py")));
        std::fs::write(nic.0.path("nic.json"), defaults().to_string()).unwrap();
        nic.change(changes);
        nic
    }

    fn settings(&self) -> Value {
        serde_json::from_slice(&std::fs::read(self.0.path("nic.json")).unwrap()).unwrap()
    }

    fn change(&self, changes: Value) {
        let mut settings = self.settings();
        changes.as_object().unwrap().iter().for_each(|(name, value)| settings[name] = value.clone());
        std::fs::write(self.0.path("nic.json"), settings.to_string()).unwrap();
    }

    /// What the next changes meet, one word for each: `work`, `fail` or `ignore`.
    fn script(&self, words: &str) {
        std::fs::write(self.0.path("script"), words).unwrap();
    }
}

fn defaults() -> Value {
    json!({"dcbx": "os", "dscp": {}, "pfc": "0,0,0,0,0,0,0,0", "prio_tc": "1,0,2,3,4,5,6,7",
        "tsa": (["vendor"; 8].join(",")), "tcbw": "0,0,0,0,0,0,0,0", "ratelimit": "0,0,0,0,0,0,0,0"})
}

/// A NIC that somebody has tuned for RoCE, as in the file of format 1.
fn tuned() -> Value {
    json!({"dcbx": "fw", "dscp": {"26": 3, "48": 5}, "pfc": "0,0,0,1,0,0,0,0", "prio_tc": "0,0,0,3,0,7,0,0",
        "tsa": "ets,ets,ets,ets,ets,ets,ets,strict", "tcbw": "30,0,0,70,0,0,0,0", "ratelimit": "0,0,0,0,0,0,0,25"})
}

#[test]
#[ignore = "needs root"]
fn the_default_plan_is_applied_shown_and_taken_back() {
    let nic @ Nic(host) = &Nic::new(json!({}));
    let commands = "mlnx_qos -i cable --trust=dscp\nmlnx_qos -i cable --dscp2prio=set,26,6\nmlnx_qos -i cable \
        --prio_tc=0,0,2,3,4,5,6,7 --tsa=ets,vendor,vendor,vendor,vendor,vendor,ets,vendor --tcbw=1,0,0,0,0,0,99,0\n";
    assert_eq!(host.qos("apply --dry-run").stdout, commands);
    assert_eq!((nic.settings(), host.saved()), (defaults(), vec![]));
    assert!(host.qos("apply").stdout.starts_with(commands));
    let shown = host.qos("show").stdout;
    let lines = ["trust      dscp\n", "PFC        off\n", "\n6         off  6   ets 99%  none        26,48-55\n"];
    assert!(lines.iter().all(|line| shown.contains(line)), "{shown}");

    host.qos("apply --flow-class 96 --flow-priority 5 --flow-tc 4 --flow-weight 90");
    let second = nic.settings();
    assert_eq!([&second["dscp"]["24"], &second["dscp"]["26"]], [5, 3]);
    assert_eq!([&second["prio_tc"], &second["tcbw"]], ["0,0,2,3,4,4,6,7", "10,0,0,0,90,0,0,0"]);
    host.qos("restore");
    assert_eq!((nic.settings(), host.saved()), (defaults(), vec![]));
    assert!(sh("tc qdisc show dev cable").contains("noqueue"));
}

#[test]
#[ignore = "needs root"]
fn traffic_leaves_a_lossless_priority_only_if_told_to() {
    let nic @ Nic(host) = &Nic::new(tuned());
    let shown = host.qos("show").stdout;
    assert!(shown.contains("PFC        priority 3\n") && shown.contains("strict   25.0 Gbps   48"), "{shown}");
    host.refuses("apply", "DSCP 26 would move from the lossless priority 3 to 6");
    assert_eq!((nic.settings(), host.saved()), (tuned(), vec![]));
    host.qos("apply --flow-priority 3");
    host.refuses("apply", "lossless priority 3");
    host.qos("apply --allow-lossy");
    assert_eq!(nic.settings()["dscp"], json!({"0": 0, "26": 6, "48": 5}));
    host.qos("restore");
    assert_eq!(nic.settings(), tuned());

    nic.change(json!({"dscp": {}}));
    host.refuses("apply --flow-priority 3", "the NIC trusts PCP");
    // A DSCP without an entry has priority 0.
    nic.change(json!({"dscp": {"48": 5}, "pfc": "1,0,0,0,0,0,0,0"}));
    host.refuses("apply", "DSCP 26 would move from the lossless priority 0 to 6");
}

#[test]
#[ignore = "needs root"]
fn whichever_step_fails_or_does_nothing_the_others_are_undone() {
    let nic @ Nic(host) = &Nic::new(tuned());
    let steps = host.qos("apply --allow-lossy --dry-run").stdout.lines().count();
    assert_eq!(steps, 4);
    let failures = (0..steps).map(|step| ("work ".repeat(step) + "fail", "the firmware says no"));
    for (script, why) in failures.chain([("work ignore".into(), "does not show its effect")]) {
        nic.script(&script);
        host.refuses("apply --allow-lossy", why);
        assert_eq!((nic.settings(), host.saved()), (tuned(), vec![]), "after {script}");
    }
    nic.script("work work fail fail");
    host.refuses("apply --allow-lossy", "Undoing failed too");
    assert_ne!(nic.settings(), tuned());
    host.qos("restore");
    assert_eq!(nic.settings(), tuned());
}

#[test]
#[ignore = "needs root"]
fn a_file_of_format_1_is_restored_and_so_are_the_defaults() {
    let nic @ Nic(host) = &Nic::new(json!({"ratelimit": tuned()["ratelimit"]}));
    host.qos("apply");
    std::fs::write(&host.saved()[0], include_str!("format1/mlnx_qos.json")).unwrap();
    host.qos("restore");
    assert_eq!(nic.settings(), tuned());
    host.qos("apply --flow-priority 3");
    host.qos("restore --defaults");
    assert_eq!((nic.settings(), host.saved()), (defaults(), vec![]));
}

#[test]
#[ignore = "needs root"]
fn hardware_rdma_is_never_left_to_tc() {
    let nic @ Nic(host) = &Nic::new(json!({"tsa": "vendor,vendor,unknown,vendor,vendor,vendor,vendor,vendor"}));
    host.refuses("apply", "TC 2 has an algorithm that mlnx_qos cannot set again");
    host.refuses("apply --tool tc", "cable belongs to mlx5_3, whose RDMA traffic bypasses tc");
    nic.0.install("mlnx_qos", "#!/bin/sh\necho no DCB here; exit 1");
    host.refuses("apply", "no DCB here");
    assert!(sh("tc qdisc show dev cable").contains("noqueue") && host.saved().is_empty());
}
