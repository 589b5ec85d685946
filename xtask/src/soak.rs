//! Runs the suite's soak at length.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// Each test, and its faults in a batch of a hundred. Guests are slow.
const SHARES: [(&str, u64); 3] =
    [("soak::privileged::over_shared_memory", 48), ("soak::privileged::over_tcp", 44), ("soak::verbs::", 8)];

pub fn soak(shell: &Shell, faults: u64, seed: u64) -> Result<()> {
    crate::test::install_tools(shell)?;
    cmd!(shell, "tests/with-softroce --prepare").run()?;
    let suite = crate::test::build_suite(shell)?;
    for seed in (seed..).take(faults.div_ceil(100) as usize) {
        // At once, since they mostly wait.
        let runs = SHARES.map(|(test, share)| {
            let (seed, share) = (seed.to_string(), share.to_string());
            let command =
                cmd!(shell, "env SUITE_SEED={seed} SUITE_FAULTS={share} {suite} --ignored --nocapture {test}");
            let mut command = std::process::Command::from(command);
            (test, std::thread::spawn(move || command.output()))
        });
        let outputs = runs.map(|(test, run)| (test, run.join().expect("it only waits")));
        for (test, output) in outputs {
            let output = output?;
            let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
            let counts = stdout.split_once("survived: ").and_then(|(_, rest)| rest.lines().next());
            ensure!(output.status.success(), "{stdout}{stderr}{test} has failed; --seed {seed} repeats its faults");
            println!("seed {seed}, {test}: {}", counts.expect("a soak that passes says so"));
        }
    }
    Ok(())
}
