//! How PEs form a job, and what they are told when they cannot.

use std::process::Command;
use std::time::Duration;

use symra::{Op, Result, Settings, Ticket, World};

use crate::harness::{Job, jobs, report};

/// Checks that the world is whole and reaches its own PEs only, all of which pass the same `mark`.
pub fn exchange(world: &World, mark: usize) -> Result<()> {
    let marks = world.alloc::<usize>(world.n_pes())?;
    for round in mark..mark + 200 {
        world.pes().try_for_each(|pe| marks.put_one(pe, world.my_pe(), round + world.my_pe()))?;
        world.barrier()?;
        assert_eq!(marks.to_vec(), Vec::from_iter(round..round + world.n_pes()));
        assert_eq!(world.reduce_value(Op::Sum, round)?, round * world.n_pes());
    }
    Ok(())
}

/// Starts a process for each (PE, size of the job), and checks that all are refused for this reason.
fn all_are_told(claims: &[(usize, usize)], reason: &str) {
    let claim = |index: usize, command: &mut Command| {
        command.env("SYMRA_PE", claims[index].0.to_string()).env("SYMRA_N_PES", claims[index].1.to_string());
    };
    Job::new(claims.len()).prepare(claim).env("SYMRA_MEETING_TIMEOUT", "1").outputs(
        |_| symra::init().map(drop),
        |pes| {
            let is_told = |text: &str| text.starts_with("the PEs did not meet") && text.contains(reason);
            assert!(pes.iter().all(|pe| is_told(&pe.stderr)), "{}", report(pes));
        },
    );
}

#[test]
fn jobs_of_many_sizes_meet() {
    jobs(&[1, 2, 3, 16, 40], |world| exchange(world, 0));
}

#[test]
fn a_program_started_alone_is_a_job_of_one() {
    let alone = |_, command: &mut Command| Settings::VARIABLES.iter().for_each(|v| _ = command.env_remove(v.name));
    Job::new(1).prepare(alone).run(|world| {
        assert_eq!((world.my_pe(), world.n_pes()), (0, 1));
        exchange(world, 0)
    });
}

#[test]
fn pes_start_in_any_order() {
    for last in 0..3 {
        Job::new(3).run_bare(|pe| {
            std::thread::sleep(Duration::from_millis(40) * ((pe + 2 - last) % 3) as u32);
            exchange(&symra::init()?, 0)
        });
    }
}

#[test]
fn missing_pes_are_named_at_the_deadline() {
    all_are_told(&[(0, 4), (2, 4)], "PEs 1, 3 did not come");
    all_are_told(&[(1, 3), (2, 3)], "PE 0 did not come");
}

#[test]
fn a_pe_number_used_twice_is_named() {
    all_are_told(&[(0, 3), (1, 3), (1, 3)], "two processes say that they are PE 1");
    Job::new(2).env("SYMRA_PE", "0").env("SYMRA_MEETING_TIMEOUT", "1").outputs(
        |_| symra::init().map(drop),
        |pes| assert!(pes.iter().any(|pe| pe.stderr.contains("say that they are PE 0")), "{}", report(pes)),
    );
}

#[test]
fn job_sizes_that_differ_are_named() {
    all_are_told(&[(0, 2), (1, 3)], "PE 1 expects 3 PEs and PE 0 expects 2");
}

#[test]
fn two_jobs_on_one_host_do_not_meet() {
    let tickets = [(); 2].map(|()| Ticket::new().unwrap().to_string());
    let join = |index: usize, command: &mut Command| {
        command.env("SYMRA_TICKET", &tickets[index % 2]).env("SYMRA_PE", (index / 2).to_string());
    };
    Job::new(4).prepare(join).env("SYMRA_N_PES", "2").run_bare(|index| exchange(&symra::init()?, index % 2 * 1000));
}

#[test]
fn two_worlds_in_one_process_do_not_meet() {
    let ticket = Ticket::new().unwrap().to_string();
    Job::new(3).env("SECOND_TICKET", &ticket).run(|first| {
        let mut settings = Settings::from_env()?;
        settings.ticket = Some(std::env::var("SECOND_TICKET").unwrap().parse()?);
        settings.pe = Some(2 - first.my_pe());
        let second = World::join(&settings)?;
        std::thread::scope(|threads| {
            threads.spawn(|| exchange(&second, 1000).unwrap());
            exchange(first, 0)
        })?;
        second.finalize()?;
        exchange(first, 2000)
    });
}

#[test]
fn a_slow_meeting_says_who_is_missing_and_goes_on() {
    let start_late = |pe| {
        std::thread::sleep(std::time::Duration::from_secs(if pe == 2 { 11 } else { 0 }));
        symra::init()?.finalize()
    };
    Job::new(3).outputs(start_late, |pes| {
        assert!(pes.iter().all(|pe| pe.status.success()), "{}", report(pes));
        assert_eq!(pes[0].stderr, "symra: PE 0: still waits for PE 2 to start, for up to 300s\n");
    });
}
