//! The Python package: its wheel, its linters and its tests.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::launchers::{cache, conda_environment};

/// Each tool, with all that it needs.
const RUFF: &str = "ruff==0.14.0";
const MYPY: &str = "mypy==2.5.0 ast_serialize==0.13.1 librt==0.17.0 mypy_extensions==1.2.0 pathspec==1.1.1 \
                    typing_extensions==4.16.0";
const HATCHLING: &str = "hatchling==1.33.0 packaging==26.4 pathspec==1.1.1 pluggy==1.7.0 tomlkit==0.15.3 \
                         trove-classifiers==2026.9.21.13";
const PYTEST: &str = "pytest==9.2.0 iniconfig==2.3.1 mpi4py==4.1.2 packaging==26.4 pluggy==1.7.0 pygments==2.21.1";

/// For the example of GPT-2, with whatever it needs.
const TRANSFORMERS: &str = "transformers==5.17.0";

/// The oldest system that the wheel is for. The tests run it there.
const OLDEST: &str = "sysroot_linux-64=2.28 python=3.10";

/// Installs packages for an interpreter under `target`, unless they are there, and returns their folder.
pub fn tool(shell: &Shell, python: &Path, packages: &str) -> Result<PathBuf> {
    let packages = Vec::from_iter(packages.split_whitespace());
    let folder = crate::target_dir(shell).join("tools").join(packages[0].replace("==", "-"));
    if !folder.exists() {
        cmd!(shell, "{python} -m pip install --quiet --no-deps --target {folder} {packages...}").run()?;
    }
    Ok(folder)
}

pub fn lint(shell: &Shell) -> Result<()> {
    let ruff = tool(shell, "python3".as_ref(), RUFF)?.join("bin/ruff");
    cmd!(shell, "{ruff} check --no-cache").run()?;
    cmd!(shell, "{ruff} format --no-cache --check").run()?;
    Ok(cmd!(shell, "python3 -m mypy").env("PYTHONPATH", tool(shell, "python3".as_ref(), MYPY)?).run()?)
}

/// Packs what cargo has built in a folder into a wheel, and returns its path.
fn pack(shell: &Shell, built: &Path) -> Result<PathBuf> {
    let (hatchling, folder) = (tool(shell, "python3".as_ref(), HATCHLING)?, built.join("wheel"));
    shell.remove_path(&folder)?;
    let build = cmd!(shell, "python3 -m hatchling build --target wheel --directory {folder}");
    build.env("PYTHONPATH", hatchling).env("SYMRA_BUILT", built).run()?;
    shell.read_dir(folder)?.pop().context("hatchling has left no wheel")
}

/// Builds the wheel for glibc 2.28 and later, by linking to that one's libraries.
pub fn wheel(shell: &Shell) -> Result<PathBuf> {
    let oldest = conda_environment(shell, ("oldest", OLDEST))?;
    let (root, target) =
        (oldest.join("x86_64-conda-linux-gnu/sysroot").display().to_string(), "x86_64-unknown-linux-gnu");
    let flags = ["--sysroot=@", "-B@/usr/lib64", "-L@/usr/lib64", "-L@/lib64"].map(|flag| flag.replace('@', &root));
    // This machine's libgcc_s needs its own glibc, but only its name goes into the wheel.
    let link = flags.iter().map(String::as_str).chain(["-Wl,--allow-shlib-undefined"]);
    // With a target, the flags do not reach build scripts, and the usual build is left as it is.
    cmd!(shell, "cargo build --release --locked --target {target}")
        .env("CARGO_ENCODED_RUSTFLAGS", Vec::from_iter(link.map(|flag| format!("-Clink-arg={flag}"))).join("\x1f"))
        .env("CFLAGS", &flags[0])
        .run()?;
    pack(shell, &crate::target_dir(shell).join(target).join("release"))
}

/// Installs the wheel of the release build into a folder.
pub fn install(shell: &Shell, python: &Path, site: &Path) -> Result<()> {
    let built = pack(shell, &crate::target_dir(shell).join("release"))?;
    Ok(cmd!(shell, "{python} -m pip install --quiet --no-index --target {site} {built}").run()?)
}

/// Tests the installed wheel of the release build, which must be current. `all` adds the other ways to install.
pub fn test(shell: &Shell, all: bool) -> Result<()> {
    let python = cache("torch/bin/python")?;
    if !python.exists() {
        println!("skipped, needs root and micromamba: tests/python, benchmarks/tests");
        return Ok(());
    }
    let scratch = shell.create_temp_dir()?;
    let site = &scratch.path().join("site");
    install(shell, &python, site)?;
    cmd!(shell, "python3 -m mypy.stubtest symra._symra --mypy-config-file pyproject.toml")
        .env("PYTHONPATH", std::env::join_paths([site, &tool(shell, "python3".as_ref(), MYPY)?])?)
        .run()?;

    let mut packages = vec![site.clone(), tool(shell, &python, PYTEST)?];
    if all {
        let folder = scratch.path().join("transformers");
        cmd!(shell, "{python} -m pip install --quiet --target {folder} {TRANSFORMERS}").run()?;
        packages.push(folder);
    }
    let variables = [
        ("PATH", format!("{}:{}", site.join("bin").display(), shell.var("PATH")?).into()),
        ("PYTHONPATH", std::env::join_paths(packages)?),
        ("SYMRA_TEST_ALL", if all { "1" } else { "" }.into()),
    ];
    let pytest = |python: &Path| cmd!(shell, "{python} -m pytest -q -rfEs").envs(variables.clone());
    pytest(&python).arg("--ignore-glob=*/test_gpu*").run()?;
    // Apart from the others, since both have a module `jobs`.
    pytest(&python).arg("benchmarks/tests").env("SYMRA_BUILT", crate::target_dir(shell).join("release")).run()?;
    let has_gpu = cmd!(shell, "python3 -c 'import torch; torch.cuda.init()'").quiet().ignore_stderr().run().is_ok();
    if has_gpu {
        pytest("python3".as_ref()).args(["-o", "python_files=test_gpu*.py"]).run()?;
    } else {
        println!("skipped, needs a GPU, nvcc and PyTorch: tests/python/test_gpu*.py");
    }
    if all {
        pytest(&python).arg("tests/python/installs.py").env("SYMRA_WHEEL", wheel(shell)?).run()?;
    } else {
        println!("skipped, needs --all: tests/python/installs.py");
    }
    Ok(())
}
