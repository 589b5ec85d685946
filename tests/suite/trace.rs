//! The timeline of `SYMRA_TRACE`, and the ranges that a profiler gets.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::built::symra;
use crate::harness::{Process, eventually, run};

/// The events so far. The format leaves its array open.
fn events(file: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(file).unwrap_or_default();
    serde_json::from_str(&format!("{}]", text.trim_end().trim_end_matches(','))).unwrap_or_default()
}

/// The calls that a PE has begun, and those of them that it has not ended.
fn calls(events: &[Value], pe: usize) -> (Vec<&str>, Vec<&str>) {
    let (mut begun, mut open, mut last) = (Vec::new(), Vec::new(), 0.0);
    for event in events.iter().filter(|event| event["pid"] == pe) {
        assert!(std::mem::replace(&mut last, event["ts"].as_f64().unwrap()) <= last);
        match event["ph"].as_str().unwrap() {
            "B" => [&mut begun, &mut open].into_iter().for_each(|list| list.push(event["name"].as_str().unwrap())),
            "E" => assert!(open.pop().is_some()),
            _ => assert_eq!(event["args"]["name"], format!("PE {pe}")),
        }
    }
    (begun, open)
}

#[test]
fn one_timeline_has_the_calls_of_every_pe_and_nothing_older() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a \"timeline\".json");
    std::fs::write(&file, "an older one").unwrap();
    assert!(run(symra("demo graph -n 3").env("SYMRA_TRACE", &file)).status.success());
    let events = events(&file);
    for (begun, open) in (0..3).map(|pe| calls(&events, pe)) {
        assert!(begun.iter().filter(|&&name| name == "sync or barrier").count() >= 9 && open.is_empty(), "{begun:?}");
        assert!(begun.iter().any(|name| name.starts_with("allocation of 192 bytes")), "{begun:?}");
    }
    let output = run(symra("demo graph -n 1").env("SYMRA_TRACE", folder.path().join("missing/file")));
    assert!(!output.status.success() && output.stderr.contains("cannot write SYMRA_TRACE="), "{output}");
}

#[test]
fn the_timeline_of_a_job_that_waits_shows_where() {
    let folder = tempfile::tempdir().unwrap();
    let (file, program) = (folder.path().join("timeline"), folder.path().join("waits.c"));
    std::fs::write(&program, "#include <shmem.h>\n#include <unistd.h>\nint main() { shmem_init(); shmem_my_pe() ? pause() : !shmem_malloc(777); }").unwrap();
    assert!(run(symra("cc -o waits waits.c").current_dir(&folder)).status.success());
    let _job = Process::spawn(symra("run -n 2 ./waits").env("SYMRA_TRACE", &file).current_dir(&folder));
    let is_shown =
        || matches!(calls(&events(&file), 0).1[..], [call, "wait"] if call.starts_with("allocation of 777 bytes"));
    assert!(eventually(Duration::from_secs(20), is_shown), "{:?}", events(&file));
}

#[test]
fn a_profiler_gets_each_call_as_a_range() {
    let (folder, source) = (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/c/nvtx_tool.c"));
    let tool = folder.path().join("tool.so");
    assert!(run(Command::new("cc").args(["-shared", "-fPIC", source, "-o"]).arg(&tool)).status.success());
    let output = run(symra("demo graph -n 1").env("NVTX_INJECTION64_PATH", tool));
    let count = |start| output.stdout.lines().filter(|line| line.starts_with(start)).count();
    assert!(count("push symra: sync or barrier") >= 9 && count("push") == count("pop"), "{output}");
}
