//! Installs what `benchmarks/` needs, and runs its driver or its plots.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::launchers::{OPEN_MPI, TORCH, conda_environment};
use crate::python;

const MATPLOTLIB: &str = "matplotlib==3.11.2 contourpy==1.3.3 cycler==0.12.1 fonttools==4.69.1 kiwisolver==1.5.1 \
                          numpy==2.4.6 packaging==26.4 pillow==13.1.0 pyparsing==3.3.4 python-dateutil==4.0.0 \
                          tzdata==2026.6";

/// The driver parses the arguments. Here they only say which peers to install.
pub fn compare(shell: &Shell, args: &[String]) -> Result<()> {
    let names = |words: &[&str]| args.iter().any(|arg| words.contains(&arg.as_str()));
    let (target, site) = (crate::target_dir(shell), shell.create_temp_dir()?);
    let mut driver = cmd!(shell, "python3 benchmarks/compare.py");
    if !names(&["-h", "--help"]) {
        cmd!(shell, "cargo build --release --locked").run()?;
        driver = driver.arg("--symra").arg(target.join("release")).arg("--json").arg(target.join("compare.json"));
        if names(&["host", "tcp"]) || !names(&["rust", "python", "gpu"]) {
            driver = driver.arg("--open-mpi").arg(conda_environment(shell, OPEN_MPI)?);
        }
        if names(&["python"]) {
            let interpreter = conda_environment(shell, TORCH)?.join("bin/python");
            python::install(shell, &interpreter, site.path())?;
            driver = driver.arg("--python").arg(interpreter).env("PYTHONPATH", site.path());
        }
    }
    Ok(driver.args(args).run()?)
}

pub fn plot(shell: &Shell, args: &[String]) -> Result<()> {
    let matplotlib = python::tool(shell, "python3".as_ref(), MATPLOTLIB)?;
    Ok(cmd!(shell, "python3 benchmarks/plot.py {args...}").env("PYTHONPATH", matplotlib).run()?)
}
