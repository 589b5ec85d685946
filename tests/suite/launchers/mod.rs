//! Jobs under the real launchers, which `cargo xtask test` installs.
//!
//! Launchers listen on every interface, so each test has a network of its own, which takes root.

mod conda;
mod slurm;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::mount::{MountPropagationFlags, mount_bind, mount_change};
use tempfile::TempDir;

use crate::built::built;
use crate::harness::{DEADLINE, Output, Process, run};

/// A home folder, and for the calling thread and its children a network that ends at this machine.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        let site = Self(TempDir::new().unwrap());
        // Cargo may need the real network.
        built("symra");
        // SAFETY: only this thread, and those that it starts, are affected.
        let unshared = unsafe { libc::unshare(libc::CLONE_NEWNET | libc::CLONE_NEWNS) };
        assert_eq!(unshared, 0, "{}", std::io::Error::last_os_error());
        mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC).unwrap();
        // The name of a host stands for loopback there, as on Debian.
        let host = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap();
        let hosts = format!("127.0.0.1 localhost {host}127.0.1.1 n1\n127.0.1.2 n2\n");
        mount_bind(site.write("hosts", &hosts), "/etc/hosts").unwrap();
        site.succeeds("ip", "link set lo up");
        site.succeeds("ip", "address add 10.0.0.1/32 dev lo");
        site
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// Arguments are split at spaces. No setting of ours is inherited, and `symra` is on the path.
    fn command(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let path = format!("{}:{}:/usr/sbin", built("").display(), std::env::var("PATH").unwrap());
        let mut command = Command::new(program.as_ref());
        command.args(args.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null()).env_clear();
        command.env("PATH", path).env("HOME", self.0.path()).env("TMPDIR", self.0.path());
        command.env("SLURM_CONF", self.path("slurm.conf")).env("FI_TCP_IFACE", "lo").env("OMPI_MCA_btl", "self,sm");
        command
    }

    fn succeeds(&self, program: impl AsRef<Path>, args: &str) {
        let output = run(&mut self.command(program, args));
        assert!(output.status.success(), "{args}: {output}");
    }

    /// Builds a program of `tests/c` into the home folder.
    fn compile(&self, name: &str, options: &str) {
        self.succeeds("symra", &format!("cc {}/c/{name}.c -o {name} {options}", env!("CARGO_MANIFEST_DIR")));
    }

    fn has_key_file(&self) -> bool {
        self.path(".config/symra/key").exists()
    }
}

#[track_caller]
fn assert_passed(n_pes: usize, output: &Output) {
    assert!(output.status.success() && output.stdout.matches("passed").count() == n_pes, "{output}");
}

/// There was one job of `n_pes`, and not several.
#[track_caller]
fn assert_one_demo(n_pes: usize, output: &Output) {
    let passes = |pe| output.stdout.matches(&format!("[PASS] check success, pe={pe}")).count();
    let expected = (0..=n_pes).all(|pe| passes(pe) == usize::from(pe < n_pes));
    assert!(output.status.success() && expected, "{output}");
}

#[test]
#[ignore = "needs root"]
fn pes_meet_by_hand_at_a_name_that_is_loopback_on_its_host_and_at_an_ip() {
    let site = Site::new();
    let start = |(pe, host)| {
        let args = format!("demo sync 3 {pe} tcp://{host}:7000 0 0 0");
        Process::spawn(&mut site.command("symra", &args))
    };
    for pe in [(0, "n1"), (1, "n1"), (2, "10.0.0.1")].map(start) {
        let output = pe.wait(DEADLINE);
        assert!(output.status.success() && output.stdout.contains("[PASS]"), "{output}");
    }
}
