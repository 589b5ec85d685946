//! Many threads on one endpoint, while exporters are killed and started again.

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use symra::{Endpoint, Error, Result};

use super::batches::{scatter, written};
use super::rig::{Puppet, Way, contents, fetch};
use crate::harness::{DEADLINE, eventually};
use crate::probe::count_entries;
use crate::verbs::{is_in_guest, pattern};

const THREADS: usize = 6;
const LEN: usize = 150_000;

/// Each thread has a region of its own on each exporter.
fn turn(way: Way, endpoint: &Endpoint, descriptor: &[u8], seed: usize) -> Result<()> {
    let (import, pieces) = (endpoint.import(descriptor)?, scatter(LEN, seed as u64));
    let (source, target) = (way.region(endpoint, LEN, seed), way.region(endpoint, LEN, 0));
    endpoint.batch().write(&source, &import, &pieces).notify(&import, 0).start()?.wait(DEADLINE)?;
    assert!(fetch(&import)? == written(&pattern(seed, LEN), &pieces));
    endpoint.batch().read(&target, &import, &pieces).start()?.wait(DEADLINE)?;
    assert!(contents(&target) == pattern(seed, LEN));
    // Left for the release of its region to end.
    endpoint.batch().read(&target, &import, &pieces).start().map(drop)
}

pub fn threads_register_import_transfer_and_release_while_exporters_are_killed(way: Way) {
    let start = || {
        let exporter = Puppet::new(way);
        (Vec::from_iter((0..THREADS).map(|_| exporter.descriptor(&format!("make {LEN} 0")))), exporter)
    };
    let (endpoint, (first, second)) = (way.endpoint(), (start(), start()));
    let (descriptors, mut exporters) = (RwLock::new([first.0, second.0]), [first.1, second.1]);
    turn(way, &endpoint, &descriptors.read().unwrap()[0][0], 1).unwrap();
    let before = count_entries("/proc/self/fd");
    let (passed, failed, is_over) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
    let work = |thread: usize| {
        for seed in (1 + thread..).step_by(THREADS).take_while(|_| !is_over.load(Ordering::Relaxed)) {
            let descriptor = descriptors.read().unwrap()[seed / THREADS % 2][thread].clone();
            match turn(way, &endpoint, &descriptor, seed) {
                Ok(()) => passed.fetch_add(1, Ordering::Relaxed),
                Err(Error::Stale(_) | Error::Unreachable(_)) => failed.fetch_add(1, Ordering::Relaxed),
                Err(error) => panic!("{error}"),
            };
        }
    };
    let kills = if is_in_guest() || way.is_on_gpu() { 2 } else { 20 };
    std::thread::scope(|scope| {
        (0..THREADS).for_each(|thread| _ = scope.spawn(move || work(thread)));
        let goes_on = |kill: usize| {
            let enough = passed.load(Ordering::Relaxed) + 2 * THREADS;
            let went_on = eventually(DEADLINE, || passed.load(Ordering::Relaxed) >= enough);
            exporters[kill % 2].process.signal(rustix::process::Signal::KILL);
            (descriptors.write().unwrap()[kill % 2], exporters[kill % 2]) = start();
            went_on
        };
        let went_on = (0..kills).all(goes_on);
        is_over.store(true, Ordering::Relaxed);
        assert!(went_on);
    });
    assert!(failed.into_inner() > 0 && endpoint.regions().is_empty());
    // Up to four pipes are kept for lending.
    assert!(eventually(Duration::from_secs(10), || count_entries("/proc/self/fd") <= before + 8));
}
