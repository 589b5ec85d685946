//! Background batches: that they arrive, give way and keep within the cap, and how they end while held back.

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use rustix::process::Signal;
use symra::{Endpoint, Error, Import, Region, Transfer};

use super::batches::{scatter, written};
use super::rig::{Puppet, Way, contents, fetch, whole};
use crate::harness::{DEADLINE, eventually};
use crate::probe::is_stopped;
use crate::verbs::{is_in_guest, pattern};

fn capped(way: Way, rate: u64) -> Endpoint {
    let mut settings = way.settings();
    settings.background_rate = NonZeroU64::new(rate);
    Endpoint::with(&settings).unwrap()
}

fn read_in_background(endpoint: &Endpoint, to: &Region, from: &Import) -> Transfer {
    endpoint.batch().background().read(to, from, &whole(from.len())).start().unwrap()
}

pub fn background_pieces_arrive_beside_urgent_batches_that_never_stop(way: Way) {
    let len = if is_in_guest() { 30_001 } else { 300_001 };
    let (exporter, importer) = (Puppet::new(way), way.endpoint());
    let [import, other] =
        [len, 1 << 18].map(|len| way.import(&importer, &exporter.descriptor(&format!("make {len} 0"))));
    let [source, target, bulk] = [(len, 5), (len, 0), (1 << 18, 0)].map(|(len, seed)| way.region(&importer, len, seed));
    let pieces = scatter(len, 3);
    std::thread::scope(|scope| {
        let background = scope.spawn(|| {
            let mut batch = importer.batch();
            batch.background().write(&source, &import, &pieces).notify(&import, 9).start()?.wait(DEADLINE)?;
            assert!(fetch(&import)? == written(&pattern(5, len), &pieces));
            importer.batch().read(&target, &import, &pieces).background().start()?.wait(DEADLINE)
        });
        let urgent = || importer.batch().write(&bulk, &other, &whole(1 << 18)).start().unwrap();
        // The next is always under way before the last has ended.
        let mut under_way = urgent();
        while !background.is_finished() {
            std::mem::replace(&mut under_way, urgent()).wait(DEADLINE).unwrap();
        }
        background.join().unwrap().unwrap();
    });
    assert!(contents(&target) == pattern(5, len) && exporter.ask("notification 0") == "9");
}

/// Only bounds from below are asserted on times, so that a busy machine passes.
pub fn the_background_gives_way_and_keeps_within_the_cap(way: Way) {
    const LEN: usize = 400_000;
    let (mut exporters, importer) = ([(); 2].map(|()| Puppet::new(way)), capped(way, 4_000_000));
    let imports = exporters.each_ref().map(|it| way.import(&importer, &it.descriptor(&format!("make {LEN} 1"))));
    let locals = [0, 1].map(|_| way.region(&importer, LEN, 0));
    let read = |index: usize| read_in_background(&importer, &locals[index], &imports[index]);

    let start = Instant::now();
    [0, 1].map(read).iter().for_each(|transfer| transfer.wait(DEADLINE).unwrap());
    assert!(start.elapsed() > Duration::from_millis(180), "both links took {:?}", start.elapsed());
    assert!(locals.iter().all(|local| contents(local) == pattern(1, LEN)));

    // Without a cap, and with a window that has yet to open.
    let importer = way.endpoint();
    let imports = exporters.each_ref().map(|it| way.import(&importer, &it.descriptor(&format!("make {LEN} 2"))));
    let locals = [0, 1].map(|_| way.region(&importer, LEN, 0));
    exporters[0].process.signal(Signal::STOP);
    assert!(eventually(DEADLINE, || is_stopped(exporters[0].process.id())));
    let (start, urgent) = (Instant::now(), importer.batch().read(&locals[0], &imports[0], &whole(8)).start().unwrap());
    let background = read_in_background(&importer, &locals[1], &imports[1]);
    let _ = background.wait(Duration::from_millis(100));
    assert!(background.try_wait().is_none() || start.elapsed() > Duration::from_millis(200));
    exporters[0].process.signal(Signal::CONT);
    urgent.wait(DEADLINE).and(background.wait(DEADLINE)).unwrap();
    assert!(contents(&locals[1]) == pattern(2, LEN));
}

pub fn a_batch_that_is_held_back_ends_with_a_cancel_a_release_or_a_death(way: Way) {
    // It would take longer than any deadline.
    const LEN: usize = 1 << 20;
    let (mut exporter, importer) = (Puppet::new(way), capped(way, 15_000));
    let imports = [(); 2].map(|()| way.import(&importer, &exporter.descriptor(&format!("make {LEN} 1"))));
    let local = way.region(&importer, LEN, 0);
    let start = |to: &Region, index: usize| read_in_background(&importer, to, &imports[index]);

    let transfer = importer.batch().background().read(&local, &imports[0], &whole(LEN)).notify(&imports[0], 1).start();
    let transfer = transfer.unwrap();
    assert!(eventually(DEADLINE, || contents(&local)[..256] == pattern(1, 256)), "it goes on while nobody waits");
    assert!(fetch(&imports[0]).unwrap() == pattern(1, LEN) && transfer.try_wait().is_none(), "no cap on the urgent");
    transfer.cancel();
    assert_eq!(transfer.wait(DEADLINE), Err(Error::Cancelled));
    local.write(0, &vec![0; LEN]).unwrap();
    std::thread::sleep(Duration::from_millis(250));
    assert!(contents(&local) == vec![0; LEN] && exporter.ask("notification 0") == "none");

    let transfer = start(&way.region(&importer, LEN, 0), 0);
    assert_eq!(transfer.try_wait(), Some(Err(Error::Cancelled)), "its local region has gone");

    let transfer = start(&local, 0);
    assert_eq!(exporter.ask("release 0"), "true");
    assert!(matches!(transfer.wait(DEADLINE), Err(Error::Stale(_))));

    let transfer = start(&local, 1);
    exporter.process.signal(Signal::KILL);
    assert!(matches!(transfer.wait(DEADLINE), Err(Error::Stale(_) | Error::Unreachable(_))));
}
