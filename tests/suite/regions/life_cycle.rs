//! Registering, importing and releasing, and exporters that end.

use std::time::{Duration, Instant};

use rustix::process::Signal;
use symra::{Access, Error, Memory};

use super::rig::{Pages, Puppet, Way, contents, fetch, whole};
use crate::harness::{DEADLINE, eventually};
use crate::probe::{count_entries, is_stopped};
use crate::verbs::pattern;

const LEN: usize = 100_000;
const ADDRESS: usize = 0x2000_0000_0000;

pub fn is_stale<T>(outcome: symra::Result<T>) -> bool {
    matches!(outcome, Err(Error::Stale(_)))
}

pub fn a_range_registered_twice_is_counted_and_overlaps_are_regions_of_their_own(way: Way) {
    let (exporter, importer) = (way.endpoint(), way.endpoint());
    let memory = way.region(&exporter, LEN, 1);
    // SAFETY: the memory is dropped last.
    let register =
        |offset, len, access| unsafe { exporter.register(memory.as_ptr().add(offset), len, access) }.unwrap();
    let [first, second] = [(); 2].map(|()| register(1001, 50_000, Access::ReadWrite));
    let (overlap, read_only) = (register(40_000, 60_000, Access::ReadWrite), register(1001, 50_000, Access::ReadOnly));
    assert_eq!(exporter.regions(), [&*memory, &read_only, &first, &overlap].map(|region| region.info().clone()));
    assert_eq!(first.info(), second.info());

    let [part, shifted, constant] =
        [&first, &overlap, &read_only].map(|region| importer.import(&region.export()).unwrap());
    assert_eq!((part.len(), constant.access()), (50_000, Access::ReadOnly));
    assert_eq!(part.memory(), if way.is_on_gpu() { Memory::Gpu } else { Memory::Host });
    drop(first);
    part.write(39_000, b"both").unwrap();
    assert!(fetch(&shifted).unwrap()[1..5] == *b"both" && fetch(&constant).unwrap() == contents(&memory)[1001..51_001]);
    assert!(matches!(constant.write(0, b"x"), Err(Error::Argument(why)) if why.contains("read-only")));
    drop((second, read_only));
    assert!(is_stale(fetch(&part)) && is_stale(fetch(&constant)) && fetch(&shifted).is_ok());
    drop((overlap, memory));
    assert!(is_stale(fetch(&shifted)) && exporter.regions().is_empty());
}

pub fn imports_are_counted_and_all_that_is_kept_for_a_peer_goes_with_the_last(way: Way) {
    let (exporter, importer) = (Puppet::new(way), way.endpoint());
    let descriptor = exporter.descriptor(&format!("make {LEN} 1"));
    // Opens what lasts as long as the endpoints do.
    fetch(&way.import(&importer, &descriptor)).unwrap();
    let has_imports = |count: &str| eventually(DEADLINE, || exporter.ask("imports 0") == count);
    let descriptors = || (exporter.ask("descriptors"), count_entries("/proc/self/fd"));
    assert!(has_imports("0"));
    std::thread::sleep(Duration::from_millis(200));
    let before = descriptors();

    let [first, second] = [(); 2].map(|()| way.import(&importer, &descriptor));
    let released = exporter.descriptor("make 1 0");
    exporter.ask("release 1");
    let mut altered = descriptor.clone();
    altered[80] ^= 1;
    assert!(is_stale(importer.import(&released)));
    for (bytes, why) in
        [(&altered[..], "altered"), (&descriptor[..50], "cut short"), (b"{\"json\": true}", "does not start")]
    {
        assert!(matches!(importer.import(bytes), Err(Error::Descriptor(said)) if said.contains(why)));
    }
    assert_eq!(exporter.ask("imports 0"), "2");
    assert!(descriptors().1 > before.1);
    drop(first);
    assert!(has_imports("1") && fetch(&second).unwrap() == pattern(1, LEN));
    drop(second);
    assert!(
        has_imports("0") && eventually(DEADLINE, || descriptors() == before),
        "{before:?}, then {:?}",
        descriptors()
    );
}

/// The ways that take the program's own host memory.
fn takes_an_address(way: Way) -> bool {
    way != Way::Mapped && !way.is_on_gpu()
}

fn make(way: Way, seed: usize) -> String {
    if takes_an_address(way) { format!("make_at {LEN} {seed} {ADDRESS}") } else { format!("make {LEN} {seed}") }
}

pub fn exporters_of_the_same_address_and_length_are_told_apart(way: Way) {
    let (exporters, importer) = ([Puppet::new(way), Puppet::new(way)], way.endpoint());
    let imports = [0, 1].map(|index| way.import(&importer, &exporters[index].descriptor(&make(way, index + 1))));
    assert!(imports.each_ref().map(|import| fetch(import).unwrap()) == [pattern(1, LEN), pattern(2, LEN)]);
    imports[1].write(0, &pattern(3, LEN)).unwrap();
    assert_eq!([exporters[0].ask("holds 0 1"), exporters[1].ask("holds 0 3")], ["true"; 2]);
}

pub fn an_exporter_that_restarts_with_its_pid_port_and_address_refuses_its_old_descriptors(way: Way) {
    let address = format!("127.0.0.1:{}", crate::meeting_by_hand::free_port());
    let test = std::thread::current();
    let exporter =
        Puppet::prepared(way, test.name().unwrap(), |command| _ = command.env("SYMRA_ENDPOINT_ADDRESS", &address));
    let (importer, old) = (way.endpoint(), exporter.descriptor(&make(way, 1)));
    let import = way.import(&importer, &old);
    assert!(fetch(&import).unwrap() == pattern(1, LEN));
    exporter.ask("restart");
    let new = exporter.descriptor(&make(way, 2));
    assert_eq!(old[12..14], new[12..14], "the port");
    assert!(is_stale(importer.import(&old)) && eventually(DEADLINE, || is_stale(import.write(0, &pattern(3, LEN)))));
    assert!(fetch(&way.import(&importer, &new)).unwrap() == pattern(2, LEN));
}

pub fn memory_that_is_allocated_again_never_meets_its_old_registration(way: Way) {
    let (exporter, importer) = (Puppet::new(way), way.endpoint());
    let mut imports = Vec::new();
    for round in 1..5 {
        let import = way.import(&importer, &exporter.descriptor(&make(way, round)));
        assert!(imports.iter().all(|old: &symra::Import| is_stale(old.write(0, &[0; 100]))));
        assert!(fetch(&import).unwrap() == pattern(round, LEN));
        import.write(0, &pattern(9, LEN)).unwrap();
        assert_eq!(exporter.ask(&format!("holds {} 9", round - 1)), "true");
        exporter.ask(&format!("release {}", round - 1));
        imports.push(import);
    }
}

pub fn once_a_region_is_released_no_importer_changes_it_not_even_one_that_was_stopped(way: Way) {
    const LEN: usize = 1 << 20;
    let (exporter, mut importer) = (way.endpoint(), Puppet::new(way));
    let memory = way.region(&exporter, LEN + 1, 0);
    for stops in [false, true] {
        // SAFETY: the memory is dropped last.
        let region = unsafe { exporter.register(memory.as_ptr(), LEN, Access::ReadWrite) }.unwrap();
        assert_eq!(importer.ask(&format!("hammer {}", hex::encode(region.export()))), "begun");
        assert!(contents(&region) == pattern(7, LEN));
        if stops {
            importer.process.signal(Signal::STOP);
            assert!(eventually(DEADLINE, || is_stopped(importer.process.id())));
        }
        std::thread::scope(|scope| {
            let release = scope.spawn(|| (drop(region), memory.write(0, &vec![0; LEN]).unwrap()));
            if stops {
                // Only one that can reach the memory by itself is waited for.
                let patience = if way.is_linked() { DEADLINE } else { Duration::from_millis(1500) };
                assert_eq!(eventually(patience, || release.is_finished()), way.is_linked());
                importer.process.signal(Signal::CONT);
            }
        });
        let error = importer.answer();
        assert!(error.contains("was released") || (stops && error.contains("link has failed")), "{error}");
        assert!(contents(&memory).iter().all(|&byte| byte == 0));
    }
}

pub fn the_death_of_an_exporter_fails_its_imports_and_frees_its_memory(way: Way) {
    const LEN: usize = 4 << 20;
    let (mut exporter, importer) = (Puppet::new(way), way.endpoint());
    let import = way.import(&importer, &exporter.descriptor(&format!("make {LEN} 0")));
    let (pages, pieces) = (Pages::at(0, LEN), whole(LEN));
    // SAFETY: the pages are dropped after it.
    let local = unsafe { importer.register(pages.0 as _, LEN, Access::ReadWrite) }.unwrap();
    let is_mapped = || std::fs::read_to_string("/proc/self/maps").unwrap().contains("symra-region");
    assert_eq!(is_mapped(), way == Way::Mapped);
    let under_way = importer.batch().read(&local, &import, &pieces).notify(&import, 1).start().unwrap();
    exporter.process.signal(Signal::KILL);
    let start = Instant::now();
    assert_ne!(under_way.wait(DEADLINE), Err(Error::TimedOut));
    drop(exporter);
    assert!(fetch(&import).is_err() && eventually(DEADLINE, || is_stale(fetch(&import))));
    assert!(eventually(DEADLINE, || !is_mapped()) && start.elapsed() < Duration::from_secs(5));
}
