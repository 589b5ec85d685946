//! Regions over verbs, and what is done with memory that a NIC does not take.

use rustix::process::Resource;
use symra::{Access, Endpoint, Error, Piece, Route};

use super::{drop_the_right_to_lock_memory, in_guests, pattern};
use crate::harness::DEADLINE;
use crate::heap::MIB;
use crate::probe::{limit, status_bytes};
use crate::regions::background;
use crate::regions::rig::{Pages, Puppet, Way, obey_if_puppet};

#[test]
#[ignore = "needs root"]
fn regions_are_the_same_over_verbs() {
    obey_if_puppet();
    in_guests(1, || {
        crate::regions::run_all_cases(Way::Verbs);
        pieces_are_one_sided_and_merged();
        background::a_batch_that_is_held_back_ends_with_a_cancel_a_release_or_a_death(Way::Verbs);
    });
}

fn pieces_are_one_sided_and_merged() {
    let (exporter, importer) = (Puppet::new(Way::Verbs), Way::Verbs.endpoint());
    let (import, local) =
        (Way::Verbs.import(&importer, &exporter.descriptor("make 6400 0")), Way::Verbs.region(&importer, 6400, 1));
    // Each two are neighbours.
    let places = (0..32).rev().flat_map(|pair| [pair * 200, pair * 200 + 100]);
    let pieces = Vec::from_iter(places.map(|place| Piece { local: place, remote: place, len: 100 }));
    import.read(0, &mut [0]).unwrap();
    let before = import.nic_counts();
    importer.batch().write(&local, &import, &pieces).start().unwrap().wait(DEADLINE).unwrap();
    let counts = import.nic_counts().since(before);
    assert_eq!([counts.writes, counts.reads, counts.sends, counts.staged_bytes], [32, 1, 0, 0]);
    assert_eq!(exporter.ask("holds 0 1"), "true");
}

/// Registers regions of these sizes in MiB, and returns their routes. Each is written and read as either side.
fn routes(endpoint: &Endpoint, other: &Endpoint, sizes: &[usize]) -> Vec<Route> {
    const LEN: usize = 40_000;
    let pages = Vec::from_iter(sizes.iter().map(|size| Pages::at(0, size * MIB)));
    // SAFETY: the pages are dropped after them.
    let register =
        |(pages, size): (&Pages, &usize)| unsafe { endpoint.register(pages.0 as _, size * MIB, Access::ReadWrite) };
    let regions = Vec::from_iter(pages.iter().zip(sizes).map(register).map(Result::unwrap));
    let small = Way::Verbs.region(other, LEN, 0);
    for (seed, region) in regions.iter().enumerate() {
        let (last, mut found) = (region.info().len - LEN, vec![0; LEN]);
        let (large, far) = (Way::Verbs.import(other, &region.export()), Way::Verbs.import(endpoint, &small.export()));
        large.write(last, &pattern(seed, LEN)).unwrap();
        assert_eq!(large.nic_counts().writes == 0, region.info().route == Route::Staged);
        let (out, back) = ([Piece { local: last, remote: 0, len: LEN }], [Piece { local: 0, remote: 0, len: LEN }]);
        endpoint.batch().write(region, &far, &out).start().unwrap().wait(DEADLINE).unwrap();
        endpoint.batch().read(region, &far, &back).start().unwrap().wait(DEADLINE).unwrap();
        large.read(0, &mut found).unwrap();
        assert!(found == pattern(seed, LEN), "{region:?}");
    }
    regions.iter().map(|region| region.info().route).collect()
}

fn refusal(endpoint: &Endpoint, size: usize) -> String {
    let pages = Pages::at(0, size * MIB);
    // SAFETY: the pages are dropped after it.
    let error =
        unsafe { endpoint.register(pages.0 as _, size * MIB, Access::ReadWrite.without_staging()) }.unwrap_err();
    assert!(matches!(error, Error::NeedsStaging { .. }), "{error}");
    error.to_string()
}

#[test]
#[ignore = "needs root"]
fn size_never_decides_whether_a_transfer_works() {
    use Route::{Pinned, Staged};
    in_guests(1, || {
        drop_the_right_to_lock_memory();
        let (other, mut settings) = (Way::Verbs.endpoint(), Way::Verbs.settings());
        let unaware = Endpoint::with(&settings).unwrap();
        // Soft-RoCE has no on-demand paging, so memory is pinned after all.
        (settings.pin_limit, settings.verbs_on_demand) = (Some(220 * MIB), Some(true));
        let endpoint = Endpoint::with(&settings).unwrap();
        assert_eq!(routes(&endpoint, &other, &[64, 64]), [Pinned; 2]);
        assert_eq!(routes(&endpoint, &other, &[110, 110]), [Pinned; 2]);
        assert_eq!(routes(&endpoint, &other, &[128, 128, 1024]), [Pinned, Staged, Staged]);
        let said = "cannot register 221.0 MiB without staging: 0 B are in use of the 220.0 MiB that SYMRA_PIN_LIMIT allows: raise it";
        assert!(refusal(&endpoint, 221).starts_with(said), "{}", refusal(&endpoint, 221));

        // A budget that was found before this allows what the device now refuses.
        limit(Resource::Memlock, Some(220 * MIB as u64));
        assert!(refusal(&unaware, 256).contains("rxe0 cannot register 256.0 MiB: Cannot allocate memory"));
        assert_eq!(routes(&unaware, &other, &[128, 128]), [Pinned, Staged]);

        // The links' own buffers are locked memory too.
        let aware = Way::Verbs.endpoint();
        assert!(refusal(&aware, 213).contains("212.0 MiB that links leave of the 220.0 MiB that `ulimit -l` allows"));
        assert_eq!(routes(&aware, &other, &[64, 64, 110, 1024]), [Pinned, Pinned, Staged, Staged]);
        assert!(crate::harness::eventually(DEADLINE, || status_bytes("VmPin") == 0), "{}", status_bytes("VmPin"));
    });
}
