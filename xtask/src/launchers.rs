//! Installs the launchers that the tests run jobs under, which are also the peers of the comparisons.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Folders under `~/.cache/symra`, and their packages of conda-forge.
pub const OPEN_MPI: (&str, &str) = ("openmpi", "openmpi=5 ucx");
pub const TORCH: (&str, &str) = ("torch", "pytorch-cpu=2");

/// Debian starts the daemons of a new package unless this policy forbids it, and enables them for the next boot.
const INSTALL_SLURM: &str = r#"
    policy=/usr/sbin/policy-rc.d
    if [ ! -e $policy ]; then
        trap 'rm -f $policy' EXIT
        trap 'exit 1' INT TERM HUP
        printf '#!/bin/sh\nexit 101\n' > $policy
        chmod +x $policy
    fi
    new=$(for daemon in munge slurmctld slurmd; do dpkg -s $daemon > /dev/null 2>&1 || echo $daemon; done)
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $new slurm-client iproute2
    systemctl disable $new 2> /dev/null || true
"#;

/// As root, which its tests need anyway.
pub fn install_slurm(shell: &Shell) -> Result<()> {
    let probe = "for tool in munged slurmctld slurmd srun ip; do PATH=$PATH:/usr/sbin command -v $tool; done";
    if cmd!(shell, "sh -ec {probe}").quiet().ignore_stdout().run().is_ok() {
        return Ok(());
    }
    let installed = cmd!(shell, "sh -ec {INSTALL_SLURM}").quiet().run();
    installed.context("the tests need munge, slurmctld, slurmd, slurm-client and iproute2: install them")
}

pub fn install_from_conda(shell: &Shell) -> Result<()> {
    [OPEN_MPI, TORCH].into_iter().try_for_each(|wanted| conda_environment(shell, wanted).map(drop))
}

pub fn cache(name: &str) -> Result<PathBuf> {
    Ok(std::env::home_dir().context("there is no home folder")?.join(".cache/symra").join(name))
}

/// Installs packages of conda-forge, unless they are there, and returns their folder.
pub fn conda_environment(shell: &Shell, (name, packages): (&str, &str)) -> Result<PathBuf> {
    let (folder, packages) = (cache(name)?, packages.split(' '));
    if !folder.join("complete").exists() {
        shell.remove_path(&folder)?;
        cmd!(shell, "micromamba create --yes --quiet --prefix {folder} --channel conda-forge {packages...}").run()?;
        shell.write_file(folder.join("complete"), "")?;
    }
    Ok(folder)
}
