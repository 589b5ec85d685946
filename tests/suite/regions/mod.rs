//! Regions, between processes that are no job. Each case runs on every way that it applies to.

pub mod background;
pub mod batches;
mod gpu;
pub mod life_cycle;
pub mod rig;
mod stress;

use std::process::Command;

use rig::{Puppet, Way, fetch, obey_if_puppet};

use crate::built::{built, symra};
use crate::harness::run;
use crate::verbs::pattern;

macro_rules! cases {
    ($($module:ident::$name:ident,)*) => {
        $(#[test]
        fn $name() {
            obey_if_puppet();
            [Way::Mapped, Way::CrossMemory, Way::Tcp].into_iter().inspect(|way| println!("{way:?}")).for_each($module::$name);
        })*

        /// For the ways that not every machine has.
        pub fn run_all_cases(way: Way) {
            $(println!("{way:?}: {}", stringify!($name)); $module::$name(way);)*
        }
    };
}

cases! {
    life_cycle::a_range_registered_twice_is_counted_and_overlaps_are_regions_of_their_own,
    life_cycle::imports_are_counted_and_all_that_is_kept_for_a_peer_goes_with_the_last,
    life_cycle::exporters_of_the_same_address_and_length_are_told_apart,
    life_cycle::an_exporter_that_restarts_with_its_pid_port_and_address_refuses_its_old_descriptors,
    life_cycle::memory_that_is_allocated_again_never_meets_its_old_registration,
    life_cycle::once_a_region_is_released_no_importer_changes_it_not_even_one_that_was_stopped,
    life_cycle::the_death_of_an_exporter_fails_its_imports_and_frees_its_memory,
    batches::scattered_pieces_of_many_regions_arrive_before_their_notification,
    batches::a_batch_with_a_bad_piece_changes_no_byte,
    batches::after_a_timeout_a_cancel_a_drop_or_an_abort_the_caller_learns_when_no_more_bytes_move,
    background::background_pieces_arrive_beside_urgent_batches_that_never_stop,
    stress::threads_register_import_transfer_and_release_while_exporters_are_killed,
}

#[test]
fn a_batch_that_waits_holds_up_no_release_and_then_fails() {
    obey_if_puppet();
    [Way::Mapped, Way::CrossMemory, Way::Tcp]
        .into_iter()
        .for_each(batches::a_batch_that_waits_holds_up_no_release_and_then_fails);
}

#[test]
fn the_background_gives_way_and_keeps_within_the_cap() {
    obey_if_puppet();
    background::the_background_gives_way_and_keeps_within_the_cap(Way::Tcp);
}

#[test]
fn a_batch_that_is_held_back_ends_with_a_cancel_a_release_or_a_death() {
    obey_if_puppet();
    background::a_batch_that_is_held_back_ends_with_a_cancel_a_release_or_a_death(Way::Tcp);
}

#[test]
fn offsets_beyond_4_gib_work() {
    obey_if_puppet();
    [Way::CrossMemory, Way::Tcp].into_iter().for_each(batches::offsets_beyond_4_gib_work);
}

#[test]
fn a_forked_child_that_drops_everything_leaves_its_parents_regions_and_imports_alone() {
    obey_if_puppet();
    let (exporter, endpoint) = (Puppet::new(Way::Tcp), Way::Tcp.endpoint());
    let (import, region) = (endpoint.import(&exporter.descriptor("make 99 1")).unwrap(), endpoint.alloc(1).unwrap());
    // SAFETY: the child only drops and exits.
    unsafe {
        let (child, mut status) = (libc::fork(), -1);
        if child == 0 {
            libc::alarm(20);
            drop((import, region, endpoint));
            libc::_exit(0);
        }
        assert!(libc::waitpid(child, &mut status, 0) == child && status == 0);
    }
    assert!(fetch(&import).unwrap() == pattern(1, 99) && Way::Tcp.endpoint().import(&region.export()).is_ok());
}

#[test]
fn the_example_survives_its_senders_restart() {
    for (transport, path) in [("shm", "shared memory"), ("tcp", "TCP")] {
        let mut example = Command::new(built("examples/paged_cache"));
        let output = run(example.env("SYMRA_TRANSPORT", transport).env("SYMRA_ENDPOINT_ADDRESS", "127.0.0.1"));
        let ends_well = output.stdout.ends_with(&format!("all 20000 pages are right, by {path}\n"));
        assert!(output.status.success() && output.stdout.starts_with("after 10000 pages") && ends_well, "{output}");
    }
}

#[test]
fn the_example_of_the_background_reports_each_row() {
    let mut job = symra("run -n 2");
    job.arg(built("examples/background")).args(["batch", "read", "64", "16", "20"]);
    let output = run(job.env("SYMRA_TRANSPORT", "tcp").env("SYMRA_ENDPOINT_ADDRESS", "127.0.0.1"));
    let rows = Vec::from_iter(output.stdout.lines().filter_map(|line| line.split(' ').next()));
    assert!(output.status.success() && rows.ends_with(&["nothing", "bulk", "background"]), "{output}");
}

#[test]
fn the_benchmark_checks_and_reports_each_row() {
    let output =
        run(symra("bench regions --pieces 300 --size 100 --only write,read_pieces --json")
            .env("SYMRA_TRANSPORT", "shm"));
    let report: serde_json::Value = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output}"));
    let rows = Vec::from_iter(report["rows"].as_array().unwrap().iter().map(|row| row["operation"].as_str().unwrap()));
    assert_eq!((&rows[..], &report["path"]), (&["write_pieces", "read_pieces"][..], &"shared memory".into()));
}
