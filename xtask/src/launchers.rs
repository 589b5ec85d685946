//! Installs the launchers that the tests run jobs under.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Folders under `~/.cache/symra`, and their packages of conda-forge.
const FROM_CONDA: [(&str, &str); 2] = [("openmpi", "openmpi=5"), ("torch", "pytorch-cpu=2")];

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
    let cache = std::env::home_dir().context("there is no home folder")?.join(".cache/symra");
    for (name, package) in FROM_CONDA {
        let folder = cache.join(name);
        if !folder.join("complete").exists() {
            shell.remove_path(&folder)?;
            cmd!(shell, "micromamba create --yes --quiet --prefix {folder} --channel conda-forge {package}").run()?;
            shell.write_file(folder.join("complete"), "")?;
        }
    }
    Ok(())
}
