//! `symra qos`, on an interface in a network namespace of the test's own.

mod mlnx;
mod tc;

use std::path::PathBuf;
use std::process::Command;

use rustix::mount::{MountPropagationFlags, mount_change};
use tempfile::TempDir;

use crate::built::{built, symra};
use crate::harness::{Output, run};

/// The calling thread and its children have an interface named `cable`, and a folder that is first on their PATH.
struct Host(TempDir);

impl Host {
    fn new() -> Self {
        // Cargo may need the real network.
        built("symra");
        // SAFETY: only this thread, and those that it starts, are affected.
        assert_eq!(unsafe { libc::unshare(libc::CLONE_NEWNET | libc::CLONE_NEWNS) }, 0);
        mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC).unwrap();
        sh("ip link add cable type veth peer name far; ip link set cable up; ip link set far up");
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn install(&self, program: &str, text: &str) {
        std::fs::write(self.path(program), text).unwrap();
        sh(&format!("chmod +x {:?}", self.path(program)));
    }

    fn command(&self, args: &str) -> Command {
        let mut command = symra(&format!("qos {args}"));
        let path = format!("{}:{}", self.0.path().display(), std::env::var("PATH").unwrap());
        command.arg("--state-dir").arg(self.path("state")).env("PATH", path).env("IF", "cable");
        command
    }

    fn qos(&self, args: &str) -> Output {
        let output = run(&mut self.command(args));
        assert!(output.status.success(), "{args}: {output}");
        output
    }

    fn refuses(&self, args: &str, why: &str) {
        let output = run(&mut self.command(args));
        assert!(matches!(output.status.code(), Some(1 | 2)) && output.stderr.contains(why), "{args}: {output}");
    }

    fn saved(&self) -> Vec<PathBuf> {
        std::fs::read_dir(self.path("state")).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
    }
}

fn sh(script: &str) -> String {
    let output = run(Command::new("sh").args(["-ec", script]));
    assert!(output.status.success(), "{script}: {output}");
    output.stdout
}

#[test]
#[ignore = "needs root"]
fn bad_arguments_are_named_and_the_interface_is_only_ever_a_name() {
    let host = Host::new();
    host.refuses("apply --flow-weight 100", "from 1 to 99");
    host.refuses("apply --flow-priority 8", "from 0 to 7");
    host.refuses("apply --copy-class 106", "would share DSCP 26");
    host.refuses("apply --copy-priority 1 --copy-tc 6", "would share TC 6");
    host.refuses("apply --interface nowhere", "cannot find the network interface \"nowhere\"");
    host.refuses("restore", "nothing is saved for cable");
    assert!(run(host.command("show").env_remove("IF")).stderr.contains("name the network interface"));
    assert!(run(host.command("show --tool TC").env("IF", " cable\r\n")).stdout.starts_with("interface  cable\n"));
    assert!(host.saved().is_empty());

    sh("ip link set far down; ip link set far name '$(id);>x' up");
    let applied = host.qos("apply $(id);>x").stdout;
    assert!(applied.starts_with("tc qdisc add dev '$(id);>x' root"), "{applied}");
    assert!(sh("tc qdisc show dev '$(id);>x'").contains("7379:") && !sh("tc qdisc show dev cable").contains("7379:"));
}

#[test]
#[ignore = "needs root"]
fn a_damaged_or_newer_file_is_refused_by_name_and_kept() {
    let host = Host::new();
    host.qos("apply");
    let (file, applied) = (host.saved().remove(0), sh("tc qdisc show dev cable"));
    let good = std::fs::read_to_string(&file).unwrap();
    let cases = [
        (String::new(), "is damaged"),
        (good[..good.len() / 2].into(), "is damaged"),
        (good.replace("\"split\"", "\"spilt\""), "is damaged"),
        (include_str!("format1/mlnx_qos.json").replace("\"48\": 5", "\"48\": 9"), "is damaged"),
        (r#"{"format": 2, "state": []}"#.into(), "has format 2"),
    ];
    for (content, why) in cases {
        std::fs::write(&file, &content).unwrap();
        for command in ["apply", "restore", "restore --defaults"] {
            host.refuses(command, &format!("{} {why}", file.display()));
        }
        assert_eq!((std::fs::read_to_string(&file).unwrap(), &sh("tc qdisc show dev cable")), (content, &applied));
    }
    std::fs::write(&file, format!("\u{feff}{}", good.replace('\n', "\r\n"))).unwrap();
    host.qos("restore");
}

#[test]
#[ignore = "needs root"]
fn namesakes_in_other_namespaces_do_not_share_a_file() {
    let host = Host::new();
    sh("tc qdisc add dev cable root tbf rate 40mbit burst 32k latency 50ms");
    host.qos("apply");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let _other = Host::new();
            host.refuses("restore", "nothing is saved");
            host.qos("apply");
            assert_eq!(host.saved().len(), 2);
            host.qos("restore");
            assert!(sh("tc qdisc show dev cable").contains("noqueue"));
        });
    });
    host.qos("restore");
    assert!(sh("tc qdisc show dev cable").contains("tbf"));
}

#[test]
#[ignore = "needs root"]
fn what_was_saved_follows_an_interface_to_a_new_name() {
    let host = Host::new();
    host.qos("apply");
    sh("ip link set cable down; ip link set cable name wire up");
    host.qos("restore wire");
    assert!(host.saved().is_empty() && !sh("tc qdisc show dev wire").contains("7379:"));
}
