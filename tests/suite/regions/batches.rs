//! Batches: that every piece arrives, and when no more bytes move.

use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use rustix::process::Signal;
use symra::{Access, Error, Piece, Transfer};

use super::rig::{Pages, Puppet, Way, contents, fetch, whole};
use crate::harness::{DEADLINE, eventually};
use crate::probe::is_stopped;
use crate::verbs::{is_in_guest, pattern};

/// Pieces of mixed lengths, some of them empty or neighbours, that cover both sides once.
pub fn scatter(len: usize, seed: u64) -> Vec<Piece> {
    let (mut random, mut pieces, mut local) = (fastrand::Rng::with_seed(seed), Vec::new(), 0);
    while local < len {
        let piece = (random.usize(..1 << 21) >> random.u32(..22).max(random.u32(..22))).min(len - local);
        pieces.push(Piece { local, remote: 0, len: piece });
        local += piece;
    }
    let mut runs = Vec::from_iter(pieces.chunks(3));
    random.shuffle(&mut runs);
    let (mut pieces, mut remote) = (runs.concat(), 0);
    pieces.iter_mut().for_each(|piece| (piece.remote, remote) = (remote, remote + piece.len));
    pieces
}

/// What a write of the pieces makes of `local`.
pub fn written(local: &[u8], pieces: &[Piece]) -> Vec<u8> {
    let mut remote = vec![0; local.len()];
    pieces
        .iter()
        .for_each(|piece| remote[piece.remote..][..piece.len].copy_from_slice(&local[piece.local..][..piece.len]));
    remote
}

fn block_on(transfer: Transfer) -> symra::Result<()> {
    struct Unpark(std::thread::Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let (waker, mut transfer) = (Waker::from(Arc::new(Unpark(std::thread::current()))), std::pin::pin!(transfer));
    loop {
        let start = std::time::Instant::now();
        match transfer.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(outcome) => return outcome,
            Poll::Pending => std::thread::park_timeout(DEADLINE),
        }
        assert!(start.elapsed() < DEADLINE, "it was never woken");
    }
}

pub fn scattered_pieces_of_many_regions_arrive_before_their_notification(way: Way) {
    let lens = if is_in_guest() { [700_001, 3] } else { [40_000_001, 3] };
    let (exporter, importer) = (Puppet::new(way), way.endpoint());
    let imports = lens.map(|len| way.import(&importer, &exporter.descriptor(&format!("make {len} 0"))));
    let [sources, targets] = [5, 0].map(|seed| lens.map(|len| way.region(&importer, len, seed)));
    // More than a frame or a launch takes.
    let tiny = (0..lens[0] / 1000).map(|index| Piece { local: index * 1000, remote: index * 1000, len: 7 });
    let lists = [scatter(lens[0], 1), scatter(lens[1], 2), tiny.collect()];

    let mut batch = importer.batch();
    batch.write(&sources[0], &imports[0], &lists[0]).write(&sources[1], &imports[1], &lists[1]);
    block_on(batch.start().unwrap()).unwrap();
    assert!((0..2).all(|index| fetch(&imports[index]).unwrap() == written(&pattern(5, lens[index]), &lists[index])));

    let mut batch = importer.batch();
    let transfer =
        batch.read(&targets[0], &imports[0], &lists[0]).read(&targets[1], &imports[1], &lists[1]).start().unwrap();
    assert!(eventually(DEADLINE, || transfer.try_wait().is_some_and(|outcome| outcome.is_ok())));
    assert!((0..2).all(|index| contents(&targets[index]) == pattern(5, lens[index])));

    let mut expected = fetch(&imports[0]).unwrap();
    let source = pattern(5, lens[0]);
    lists[2].iter().for_each(|piece| expected[piece.remote..][..7].copy_from_slice(&source[piece.local..][..7]));
    importer.batch().write(&sources[0], &imports[0], &lists[2]).start().unwrap().wait(DEADLINE).unwrap();
    assert!(fetch(&imports[0]).unwrap() == expected);

    // Nobody waits here, and the owner looks as soon as it is told.
    exporter.tell("notification 60000\nholds 0 5\nnotification 50");
    let (all, mut batch) = (whole(lens[0]), importer.batch());
    let transfer = batch.write(&sources[0], &imports[0], &all).notify(&imports[1], 42).start().unwrap();
    assert_eq!([(); 3].map(|()| exporter.answer()), ["42", "true", "none"]);
    transfer.wait(DEADLINE).unwrap();
}

pub fn a_batch_with_a_bad_piece_changes_no_byte(way: Way) {
    let (exporter, importer, stranger) = (Puppet::new(way), way.endpoint(), way.endpoint());
    let import = way.import(&importer, &exporter.descriptor("make 1000 1"));
    let (local, foreign, good) = (way.region(&importer, 500, 2), way.region(&stranger, 500, 2), whole(500));
    let refusal = |from, local, remote, len| {
        let pieces = [good[0], Piece { local, remote, len }];
        importer
            .batch()
            .write(from, &import, &good)
            .write(from, &import, &pieces)
            .notify(&import, 1)
            .start()
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal(&local, 499, 0, 2), "piece 1: 2 bytes at offset 499 do not fit in the 500 of the local region");
    assert!(refusal(&local, 0, usize::MAX, 2).ends_with("the 1000 of the import"));
    assert!(refusal(&foreign, 0, 0, 1).contains("another endpoint"));
    assert_eq!([exporter.ask("holds 0 1"), exporter.ask("notification 0")], ["true", "none"]);
}

pub fn after_a_timeout_a_cancel_a_drop_or_an_abort_the_caller_learns_when_no_more_bytes_move(way: Way) {
    let len = if is_in_guest() { 1 << 20 } else { 64 << 20 };
    let (mut exporter, importer) = (Puppet::new(way), way.endpoint());
    let import = way.import(&importer, &exporter.descriptor(&format!("make {len} 1")));
    let (local, pieces) = (way.region(&importer, len, 0), whole(len));
    // Forty times over, so that it is still under way.
    let start = || {
        (0..40)
            .fold(&mut importer.batch(), |batch, _| batch.read(&local, &import, &pieces))
            .notify(&import, 1)
            .start()
            .unwrap()
    };
    let stays_unchanged = |meanwhile: &mut dyn FnMut()| {
        local.write(0, &vec![0; len]).unwrap();
        meanwhile();
        std::thread::sleep(Duration::from_millis(100));
        assert!(contents(&local).iter().all(|&byte| byte == 0));
    };

    exporter.process.signal(Signal::STOP);
    assert!(eventually(DEADLINE, || is_stopped(exporter.process.id())));
    let transfer = start();
    assert_eq!(transfer.wait(Duration::from_millis(1)), Err(Error::TimedOut));
    transfer.cancel();
    if way.path() == symra::Path::Tcp {
        // Answers are still to come.
        assert_eq!(transfer.wait(Duration::from_millis(200)), Err(Error::TimedOut));
        assert_eq!(local.wait_until_idle(Duration::ZERO), Err(Error::TimedOut));
    }
    transfer.abort();
    assert_eq!(transfer.wait(DEADLINE), Err(Error::Cancelled));
    stays_unchanged(&mut || exporter.process.signal(Signal::CONT));

    let transfer = start();
    transfer.cancel();
    assert!(matches!(transfer.wait(DEADLINE), Err(Error::Cancelled)) || way == Way::MappedGpu);
    stays_unchanged(&mut || {});

    drop(start());
    local.wait_until_idle(DEADLINE).unwrap();
    stays_unchanged(&mut || {});
    assert!(fetch(&import).unwrap() == pattern(1, len));

    // A source that is used again after an abort never reaches the exporter.
    local.write(0, &pattern(1, len)).unwrap();
    let transfer =
        (0..40).fold(&mut importer.batch(), |batch, _| batch.write(&local, &import, &pieces)).start().unwrap();
    let _ = transfer.wait(Duration::from_millis(5));
    exporter.process.signal(Signal::STOP);
    transfer.abort();
    assert_ne!(transfer.wait(DEADLINE), Err(Error::TimedOut));
    stays_unchanged(&mut || exporter.process.signal(Signal::CONT));
    assert_eq!(exporter.ask("holds 0 1"), "true");

    // SAFETY: `local` outlives it.
    let part = unsafe { importer.register(local.as_ptr(), len - 1, Access::ReadWrite) }.unwrap();
    let shorter = whole(len - 1);
    let transfer =
        (0..40).fold(&mut importer.batch(), |batch, _| batch.read(&part, &import, &shorter)).start().unwrap();
    drop(part);
    assert!(transfer.try_wait().is_some());
    stays_unchanged(&mut || {});
}

/// The batch waits for a stopped exporter, and its other import is dropped and has only a notification to come.
pub fn a_batch_that_waits_holds_up_no_release_and_then_fails(way: Way) {
    let (mut stopped, exporter) = (Puppet::new(Way::Tcp), Puppet::new(way));
    let importer = way.endpoint();
    let far = Way::Tcp.import(&importer, &stopped.descriptor("make 100 0"));
    let near = way.import(&importer, &exporter.descriptor("make 100 0"));
    let (local, pieces) = (way.region(&importer, 100, 1), whole(100));
    stopped.process.signal(Signal::STOP);
    assert!(eventually(DEADLINE, || is_stopped(stopped.process.id())));
    let transfer = importer.batch().write(&local, &far, &pieces).notify(&near, 1).start().unwrap();
    drop(near);
    assert_eq!(exporter.ask("release 0"), "true");
    stopped.process.signal(Signal::CONT);
    assert!(matches!(transfer.wait(DEADLINE), Err(Error::Stale(_))) && exporter.ask("notification 0") == "none");
}

pub fn offsets_beyond_4_gib_work(way: Way) {
    const LEN: usize = 5 << 30;
    let (exporter, importer, pages) = (Puppet::new(way), way.endpoint(), Pages::at(0, LEN));
    let import = way.import(&importer, &exporter.descriptor(&format!("make {LEN} 0")));
    // SAFETY: the pages are dropped after it.
    let local = unsafe { importer.register(pages.0 as _, LEN, Access::ReadWrite) }.unwrap();
    local.write(LEN - 100_000, &pattern(1, 100_000)).unwrap();
    let pieces = [Piece { local: LEN - 100_000, remote: (4 << 30) + 1, len: 100_000 }];
    importer.batch().write(&local, &import, &pieces).start().unwrap().wait(DEADLINE).unwrap();
    let mut found = [vec![9; 100_000], vec![9; 100_000]];
    import.read((4 << 30) + 1, &mut found[0]).and(import.read(1, &mut found[1])).unwrap();
    assert!(found == [pattern(1, 100_000), vec![0; 100_000]]);
}
