//! The real `tc`.

use std::io::{Read, Write};
use std::net::{IpAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustix::net::sockopt;

use super::{Host, sh};

const TBF: &str = "tc qdisc add dev cable root tbf rate 40mbit burst 32k latency 50ms";
const HTB: &str = "tc qdisc add dev cable root handle 1: htb default 10
    tc class add dev cable parent 1: classid 1:1 htb rate 40mbit quantum 9000
    tc class add dev cable parent 1:1 classid 1:10 htb rate 1mbit ceil 40mbit";

/// All that the kernel says of the interface's queues.
fn queues() -> String {
    sh("for what in qdisc class filter; do tc -details -raw $what show dev cable; done")
}

#[test]
#[ignore = "needs root"]
fn every_root_comes_back_exactly_after_two_plans() {
    let host = Host::new();
    let roots = [
        "tc qdisc add dev cable clsact",
        TBF,
        HTB,
        "tc qdisc add dev cable root handle a: tbf rate 1234567bit burst 4321 limit 77777",
        "tc qdisc add dev cable root tbf rate 100gbit burst 1000000 limit 123456789",
    ];
    for root in roots {
        sh(root);
        let before = queues();
        let dry = host.qos("apply --dry-run").stdout;
        assert_eq!((&queues(), host.saved()), (&before, vec![]));
        assert!(dry.starts_with("tc qdisc add dev cable ") && host.qos("apply").stdout.starts_with(&dry), "{dry}");
        assert!(host.qos("show").stdout.contains("class 104 (DSCP 26) 99%, all other traffic 1%"));
        assert!(!host.qos("apply").stdout.contains("tc qdisc"));
        host.qos("apply --flow-class 184 --flow-weight 80%");
        assert!(host.qos("restore --dry-run").stdout.starts_with("tc qdisc del dev cable "));
        assert!(host.qos("show").stdout.contains("class 184 (DSCP 46) 80%, all other traffic 20%"));
        host.qos("restore");
        assert_eq!((queues(), host.saved()), (before, vec![]));
        host.qos("restore --defaults");
        assert!(queues().starts_with("qdisc noqueue 0:") && queues().contains("clsact"));
    }
}

#[test]
#[ignore = "needs root"]
fn what_could_not_be_brought_back_is_refused_by_name() {
    let host = Host::new();
    let cases = [
        ("tc qdisc add dev cable root handle 7: pfifo".into(), "the qdisc pfifo 7: could not be brought back"),
        (format!("{TBF} peakrate 80mbit mtu 2000"), "it has the option"),
        (format!("{HTB}; tc qdisc add dev cable parent 1:10 handle 2: bfifo"), "the qdisc bfifo 2:"),
        (format!("{HTB}; tc class add dev cable parent 1:1 classid 1:20 htb rate 1mbit"), "it has 2 leaf classes"),
        (HTB.replace("default 10", ""), "its default is not its class 1:10"),
    ];
    for (root, why) in cases {
        sh(&root);
        let before = queues();
        host.refuses("apply", why);
        assert!(host.qos("show").stdout.contains(why));
        assert_eq!((queues(), host.saved()), (before, vec![]));
        host.qos("restore --defaults");
    }
}

#[test]
#[ignore = "needs root"]
fn a_failed_step_is_undone_and_a_killed_apply_is_restored() {
    let (host, real) = (Host::new(), sh("command -v tc"));
    let before_the_filter = |words: &str, action: &str| {
        host.install(
            "tc",
            &format!("#!/bin/sh\ncase \"$*\" in *'{words}'*) {action};; esac\nexec {} \"$@\"", real.trim()),
        );
    };
    for root in ["", TBF, HTB] {
        sh(root);
        let before = queues();
        before_the_filter("dsfield 0x68", "echo no such filter >&2; exit 2");
        host.refuses("apply", "no such filter");
        assert_eq!((&queues(), host.saved()), (&before, vec![]));

        host.qos("apply --flow-class 8 --flow-weight 70");
        host.refuses("apply", "cable is as it was before");
        assert!(host.qos("show").stdout.contains("class 8 (DSCP 2) 70%"));

        before_the_filter("dsfield 0x68", "kill -9 $PPID; exit");
        assert_eq!(crate::harness::run(&mut host.command("apply")).status.code(), None);
        assert!(host.qos("show").stdout.contains("unfinished"));
        host.qos("restore");
        assert_eq!(queues(), before);
        host.qos("restore --defaults");
    }
}

#[test]
#[ignore = "needs root"]
fn a_file_of_format_1_is_restored() {
    let host = Host::new();
    sh("tc qdisc add dev cable root handle 1f: tbf rate 40mbit burst 32k latency 50ms");
    let expected = queues();
    host.qos("restore --defaults");
    host.qos("apply");
    std::fs::write(&host.saved()[0], include_str!("format1/tc.json")).unwrap();
    host.qos("restore");
    assert_eq!(queues(), expected);
}

/// How many bytes of class 0 arrive for each hundred of class 104, while both want the whole link.
fn copies_percent(listener: &TcpListener, address: IpAddr) -> usize {
    const FLOW: usize = 1 << 20;
    let connect = |class: u8| {
        let sender = TcpStream::connect((address, listener.local_addr().unwrap().port())).unwrap();
        let _ = sockopt::set_ipv6_tclass(&sender, class.into());
        sockopt::set_ip_tos(&sender, class).unwrap();
        // It fills whatever queue there is, on every kernel.
        sockopt::set_tcp_congestion(&sender, "reno").unwrap();
        (sender, listener.accept().unwrap().0)
    };
    let (streams, arrived) = ([104, 0].map(connect), [0, 0].map(AtomicUsize::new));
    std::thread::scope(|scope| {
        for ((sender, receiver), arrived) in streams.iter().zip(&arrived) {
            let (mut sender, mut receiver, mut bytes) = (sender, receiver, [0; 1 << 16]);
            scope.spawn(move || while sender.write_all(&bytes).is_ok() {});
            scope.spawn(move || {
                while let Ok(len @ 1..) = receiver.read(&mut bytes) {
                    arrived.fetch_add(len, Relaxed);
                }
            });
        }
        let once = |flow: usize| {
            crate::harness::eventually(crate::harness::DEADLINE, || arrived[0].load(Relaxed) >= flow);
            arrived.each_ref().map(|bytes| bytes.load(Relaxed))
        };
        let (first, last) = (once(FLOW / 4), once(FLOW * 2));
        for (sender, receiver) in &streams {
            // What is still queued must not meet the next measurement.
            sockopt::set_socket_linger(sender, Some(std::time::Duration::ZERO)).unwrap();
            [sender, receiver].iter().for_each(|stream| _ = stream.shutdown(std::net::Shutdown::Both));
        }
        100 * (last[1] - first[1]) / (last[0] - first[0])
    })
}

#[test]
#[ignore = "needs root"]
fn tcp_is_shared_by_the_weights_beneath_either_shaper() {
    let (host, here) = (Host::new(), rustix::thread::gettid().as_raw_nonzero());
    sh("ip link delete cable");
    let far_end = || {
        let _other = Host::new();
        sh(&format!(
            "ip link set cable netns {here}; ip address add 192.0.2.2/24 dev far; ip address add fd00::2/64 dev far nodad"
        ));
        TcpListener::bind("[::]:0").unwrap()
    };
    let listener = std::thread::scope(|scope| scope.spawn(far_end).join().unwrap());
    sh("ip link set cable up; ip address add 192.0.2.1/24 dev cable; ip address add fd00::1/64 dev cable nodad");
    for (root, address) in [(HTB, "192.0.2.2"), (TBF, "fd00::2")] {
        sh(root);
        let percent = |plan: &str| {
            host.qos(plan);
            copies_percent(&listener, address.parse().unwrap())
        };
        // By the weights, 1 and 67.
        let found = [percent("apply"), percent("apply --flow-weight 60")];
        assert!(found[0] < 15 && (35..130).contains(&found[1]), "{found:?} beneath {root}");
        host.qos("restore --defaults");
    }
}
