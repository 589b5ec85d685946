//! Jobs of hundreds of real PEs, under a soft limit of open files.

use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, Signal};
use symra::{Result, World};

use crate::built::{built, symra};
use crate::harness::{Job, Output, Process, all_passed, report, run};
use crate::probe::limit;

/// Words from each PE to each: too many for the opening round of an all-to-all, so they go from member to member.
const BLOCK: usize = 64;

fn descriptors() -> usize {
    std::fs::read_dir("/proc/self/fd").unwrap().count()
}

/// Prints what this PE holds, once all have come so far and before any goes on.
fn record(world: &World, after: &str) -> Result<()> {
    let status = world.barrier().map(|()| std::fs::read_to_string("/proc/self/status").unwrap())?;
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()).unwrap();
    println!("{after}: {} {} {} {}", descriptors(), field("Threads:"), field("RssAnon:"), field("VmRSS:"));
    world.barrier()
}

/// Prints the most that any PE has recorded, and returns that of descriptors.
fn most_descriptors(pes: &[Output], after: &str) -> usize {
    let most = |column| {
        let of =
            |pe: &Output| pe.stdout.split_once(&format!("{after}: "))?.1.split_whitespace().nth(column)?.parse().ok();
        pes.iter().map(|pe| of(pe).unwrap()).max().unwrap()
    };
    let [descriptors, threads, private, resident]: [usize; 4] = [0, 1, 2, 3].map(most);
    println!(
        "{} PEs after {after}: at most {descriptors} descriptors, {threads} threads, {resident} KiB resident, {private} KiB of it private",
        pes.len()
    );
    descriptors
}

fn barriers(world: &World) -> Result<()> {
    (0..10).try_for_each(|_| world.barrier())?;
    record(world, "barriers")
}

/// No PE has a link for data to most others yet, so both ends of each pair connect at once.
fn all_to_all(world: &World) -> Result<()> {
    let (me, n_pes) = (world.my_pe(), world.n_pes());
    let block = |from: usize, to: usize| (0..BLOCK).map(move |word| (from * n_pes + to) * BLOCK + word);
    let (input, mut output) = (Vec::from_iter(world.pes().flat_map(|to| block(me, to))), vec![0; n_pes * BLOCK]);
    world.all_to_all(&input, &mut output)?;
    assert!(output.into_iter().eq(world.pes().flat_map(|from| block(from, me))));

    let blocks = world.alloc::<usize>(n_pes * BLOCK)?;
    world.pes().try_for_each(|to| blocks.put(to, me * BLOCK, &input[to * BLOCK..][..BLOCK]))?;
    world.barrier()?;
    assert!(blocks.to_vec().into_iter().eq(world.pes().flat_map(|from| block(from, me))));
    record(world, "all to all")
}

#[test]
fn all_256_pes_run_on_one_host() {
    let mut launcher = symra("run -n 256");
    // SAFETY: only system calls.
    unsafe { launcher.pre_exec(|| Ok(_ = limit(Resource::Nofile, Some(1024)))) };
    let output = run(launcher.arg(built("examples/gather")));
    let all = Vec::from_iter(10..10 + 256);
    let words = format!("has {all:?}, whose sum is {}\n", all.iter().sum::<usize>());
    assert!(output.status.success() && output.stdout.matches(&words).count() == 256, "{}", output.stderr);
}

/// More than PE 0 keeps lines to, of a job whose last PE never comes.
const WAITING: usize = 40;

fn without_the_last<'a>(timeout: &'a str) -> Job<'a> {
    let size = |_, command: &mut Command| _ = command.env("SYMRA_N_PES", (WAITING + 1).to_string());
    Job::new(WAITING).prepare(size).env("SYMRA_MEETING_TIMEOUT", timeout)
}

#[test]
fn all_down_the_tree_are_told_who_is_missing() {
    without_the_last("3").outputs(
        |_| symra::init().map(drop),
        |pes| assert!(pes.iter().all(|pe| pe.stderr.contains("PE 40 did not come")), "{}", report(pes)),
    );
}

#[test]
fn all_down_the_tree_are_told_who_has_died_in_the_meeting() {
    // It comes after those that stay with PE 0.
    let last_to_come = |pe| {
        std::thread::sleep(std::time::Duration::from_secs(if pe == 7 { 2 } else { 0 }));
        if pe == 7 {
            std::thread::spawn(|| (std::thread::sleep(std::time::Duration::from_secs(1)), println!("seated")));
        }
        symra::init().map(drop)
    };
    let kill = |pes: &mut [Process]| (pes[7].wait_for_output("seated"), pes[7].signal(Signal::KILL)).1;
    without_the_last("300").supervise(last_to_come, kill, |pes| {
        let told = pes.iter().filter(|pe| pe.stderr.contains("PE 7 ended before all had come"));
        assert_eq!(told.count(), WAITING - 1, "{}", report(pes));
    });
}

mod privileged {
    use std::cell::LazyCell;

    use super::*;
    use crate::links::privileged::Hosts;

    /// `files` is the soft limit for a job that only meets and does barriers.
    fn hosts_of_pes(count: usize, each: usize, files: u64) {
        let (hosts, n_pes) = (LazyCell::new(|| Hosts::on_a_switch(count)), count * each);
        let work = |_| {
            limit(Resource::Nofile, Some(files));
            let (start, before) = (std::time::Instant::now(), descriptors());
            let world = symra::init()?;
            barriers(&world)?;
            // Its own; two for each PE of its host; and two for each neighbour of the PE, and of its host.
            let logarithms = (n_pes.ilog2() + count.ilog2()) as usize;
            assert!(descriptors() - before <= 16 + 2 * each + 2 * logarithms);
            let met = start.elapsed();
            limit(Resource::Nofile, Some(1024));
            all_to_all(&world)?;
            println!("barriers after {met:.1?}, and all after {:.1?}", start.elapsed());
            world.finalize()
        };
        Job::new(n_pes).prepare(|pe, command| _ = hosts.place(pe / each, command)).outputs(work, |pes| {
            all_passed(pes);
            let (few, all) = (most_descriptors(pes, "barriers"), most_descriptors(pes, "all to all"));
            assert!((2 * (n_pes - each)..=few + 2 * (n_pes - each) + 2).contains(&all));
            println!("PE 0: {}", pes[0].stdout.lines().last().unwrap());
        });
    }

    #[test]
    #[ignore = "needs root"]
    fn pes_on_many_hosts_hold_links_only_to_those_that_they_talk_to() {
        hosts_of_pes(16, 4, 1024);
    }

    #[test]
    #[ignore = "needs root"]
    fn all_256_pes_run_on_sixteen_hosts() {
        // Too few for PE 0 to hold a line to each.
        hosts_of_pes(16, 16, 200);
    }
}
