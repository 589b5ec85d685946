//! The real state of one PE, in a job whose other PEs are made up.

use std::process::Command;

use super::{Card, Newcomer};
use crate::bootstrap::Meeting;
use crate::{MAX_PES, Settings, Ticket};

/// Has this test's process be such a PE, since resident memory says nothing while other tests run beside it.
const N_PES: &str = "SIMULATED_PES";
const PES_OF_A_HOST: usize = 8;
const CONTEXTS: usize = 16;

fn kib(name: &str) -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok()).unwrap()
}

fn be_a_pe(n_pes: usize) {
    let descriptors = || std::fs::read_dir("/proc/self/fd").unwrap().count();
    let before = (kib("VmRSS:"), descriptors());
    let (ticket, host) = (Ticket::new().ok(), Some("first".into()));
    let settings = Settings { pe: Some(0), n_pes: Some(n_pes), ticket, host, ..Settings::default() };
    let meeting = Meeting::find(&settings).unwrap();
    let (newcomer, own, _doorway) = Newcomer::prepare(&settings, &meeting).unwrap();
    let card_of = |pe| {
        let mut card = Card { number: 0, ..own.clone() };
        card.whereabouts.host ^= (pe / PES_OF_A_HOST) as u64;
        card.whereabouts.machine ^= (pe / PES_OF_A_HOST) as u64;
        card
    };
    let (cards, addresses): (Vec<Card>, _) = meeting.made_up(card_of).into_iter().unzip();
    let job = newcomer.into_job(&settings, &meeting, &cards, addresses).unwrap();
    let _lanes = [(); CONTEXTS].map(|()| job.network().new_lane(0, false));

    let (most, card) = (kib("VmHWM:") - before.0, postcard::to_stdvec(&cards[1]).unwrap().len());
    let (descriptors, heap) = (descriptors() - before.1, job.heap_limit >> 30);
    eprintln!("{n_pes:6} {card:12} {:17.1} {descriptors:12} {heap:16}", most as f64 / 1024.0);
    assert!(most < 64 << 10 && descriptors < 16 && heap >= 256);
}

#[test]
fn a_pe_of_the_largest_job_stays_small_and_its_heap_may_grow_large() {
    if let Ok(n_pes) = std::env::var(N_PES) {
        return be_a_pe(n_pes.parse().unwrap());
    }
    println!("\none PE among simulated others\n   PEs  card, bytes  most memory, MiB  descriptors  heap limit, GiB");
    for n_pes in [256, 1024, MAX_PES] {
        let mut test = Command::new(std::env::current_exe().unwrap());
        test.args(["--exact", std::thread::current().name().unwrap(), "--nocapture"]);
        let pe = test.env(N_PES, n_pes.to_string()).output().unwrap();
        print!("{}", String::from_utf8_lossy(&pe.stderr));
        assert!(pe.status.success() && !pe.stderr.is_empty());
    }
}
