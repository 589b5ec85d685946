//! What a job says when it cannot go on: who died and how, deadlines, deadlocks, and `symra status`.

use std::time::{Duration, Instant};

use rustix::process::{Signal, getpid, kill_process};
use symra::{Cmp, Error, Op};

use crate::built::symra;
use crate::harness::{Job, Output, Process, all_passed, eventually, job, report, run};
use crate::probe::is_stopped;

const MOMENT: Duration = Duration::from_millis(30);

/// Aimed at this thread, which so takes no further step.
fn stop() {
    // SAFETY: always allowed.
    unsafe { libc::raise(libc::SIGSTOP) };
}

#[test]
fn a_death_names_the_host_and_the_signal_or_status_and_not_those_that_fell_after_it() {
    let host = rustix::system::uname().nodename().to_str().unwrap().to_owned();
    for how in ["killed by signal 9", "exited with status 3"] {
        let work = |pe| {
            let world = symra::init()?;
            let late = world.reduce_value(Op::Sum, if pe == 0 { std::process::id() } else { 0 })?;
            let word = world.alloc::<u64>(1)?;
            world.barrier()?;
            if pe == 0 {
                stop();
            } else if pe == 3 {
                assert!(eventually(Duration::from_secs(20), || is_stopped(late)));
                how.contains('9').then(|| kill_process(getpid(), Signal::KILL));
                std::process::exit(3);
            }
            word.wait_until(0, Cmp::Eq, 1).map(drop)
        };
        // PE 0 hears of three deaths at once. The last process is not reaped before the others.
        let resume = |pes: &mut [Process]| {
            pes[1..3].iter_mut().for_each(|pe| pe.wait_for_error_output("died"));
            std::thread::sleep(3 * MOMENT);
            pes[0].signal(Signal::CONT);
        };
        let is_told = |pe: &Output| {
            pe.stderr.contains("PE 3 died (process ") && pe.stderr.contains(&format!(" on {host}, {how})"))
        };
        Job::new(4).supervise(work, resume, |pes| assert!(pes[..3].iter().all(is_told), "{}", report(pes)));
    }
}

#[test]
fn a_timeout_ends_a_wait_and_the_late_member_hears_of_it() {
    let timed = |pe, command: &mut std::process::Command| _ = (pe == 0).then(|| command.env("SYMRA_TIMEOUT", " 1.0 S"));
    Job::new(2).prepare(timed).run(|world| {
        let (team, word, start) = (world.team(&[0, 1])?, world.alloc::<u64>(1)?, Instant::now());
        if world.my_pe() == 0 {
            let error = team.barrier().unwrap_err();
            assert!(
                matches!(&error, Error::Overdue { waiting_for, .. } if waiting_for.starts_with("PE 1 to join")),
                "{error}"
            );
            assert!(start.elapsed() >= Duration::from_secs(1) && team.barrier() == Err(error));
            word.atomic_store(1, 0, 1)?;
        } else {
            // With a deadline, so that this is no deadlock.
            symra::within(Duration::from_secs(50), || word.wait_until(0, Cmp::Eq, 1))?;
            let outcome = team.barrier().and_then(|()| team.barrier());
            assert!(matches!(outcome, Err(Error::Left { pe: 0, .. })), "{outcome:?}");
        }
        world.barrier()
    });
}

#[test]
fn a_deadline_or_another_thread_ends_a_wait() {
    job(2, |world| {
        let (word, start) = (world.alloc::<u64>(1)?, Instant::now());
        let wait = || word.wait_until(0, Cmp::Eq, 1);
        let outcome = symra::within(MOMENT, || symra::within(Duration::MAX, wait));
        assert!(matches!(outcome, Err(Error::Overdue { .. })) && start.elapsed() >= MOMENT, "{outcome:?}");
        world.barrier()?;
        let other = symra::init()?;
        let word = other.alloc::<u64>(1)?;
        world.barrier()?;
        let outcome = std::thread::scope(|scope| {
            scope.spawn(|| (std::thread::sleep(MOMENT), other.abort()));
            word.wait_until(0, Cmp::Eq, 1)
        });
        assert!(matches!(outcome, Err(Error::Aborted { .. })), "{outcome:?}");
        world.barrier()?;
        Ok(())
    });
}

#[test]
fn a_deadline_that_passes_while_a_link_opens_is_named_as_one() {
    let work = |pe| {
        let world = symra::init()?;
        let (word, target) = (world.alloc::<u8>(1)?, world.reduce_value(Op::Sum, pe as u32 * std::process::id())?);
        if pe == 1 {
            stop();
        } else {
            assert!(eventually(Duration::from_secs(20), || is_stopped(target)));
            let outcome = symra::within(MOMENT, || word.on(&world.new_context()?)?.get_one(1, 0));
            kill_process(rustix::process::Pid::from_raw(target as i32).unwrap(), Signal::CONT).unwrap();
            assert!(matches!(outcome, Err(Error::Overdue { .. })), "{outcome:?}");
        }
        world.barrier()
    };
    Job::new(2).env("SYMRA_TRANSPORT", "tcp").run_bare(work);
}

#[test]
fn a_deadlock_is_an_error_that_says_where_each_pe_stands() {
    let work = |pe| {
        let world = symra::init()?;
        let words = world.alloc::<u64>(2)?;
        let teams = if pe < 2 { vec![world.team(&[0, 1])?, world.team(&[0, 1])?] } else { Vec::new() };
        std::mem::forget((pe == 4).then(|| words.lock(0)));
        world.barrier()?;
        // A pool's idle thread cannot act.
        let (_sender, receiver) = std::sync::mpsc::channel::<()>();
        std::thread::spawn(move || receiver.recv());
        let error = match pe {
            0 | 1 => teams[pe].barrier(),
            2 => words.lock(0).map(drop),
            3 => words.wait_until(1, Cmp::Gt, 7).map(drop),
            _ => std::process::exit(0),
        }
        .unwrap_err();
        let Error::Deadlock { places, .. } = &error else { panic!("{error}") };
        let starts = [
            "PE 0: waiting for PE 1 to join",
            "PE 1: waiting for PE 0 to join",
            "PE 2: waiting for the lock",
            "PE 3: waiting for the word",
            "PE 4: left",
        ];
        assert!(
            places.len() == 5 && places.iter().zip(starts).all(|(place, start)| place.starts_with(start)),
            "{error}"
        );
        // Until the others have asked.
        std::thread::sleep(15 * MOMENT);
        Ok(())
    };
    Job::new(5).run_bare(work);
}

/// Each job would be accused within 1.5 s.
#[test]
fn a_job_in_which_a_thread_or_a_handler_can_still_act_is_not_accused() {
    static WORD: std::sync::atomic::AtomicPtr<u64> = std::sync::atomic::AtomicPtr::new(std::ptr::null_mut());
    extern "C" fn ring(_: i32) {
        // SAFETY: the word outlives the wait.
        unsafe { WORD.load(std::sync::atomic::Ordering::SeqCst).write_volatile(1) }
    }
    for case in ["thread", "handler"] {
        job(4, |world| {
            let word = world.alloc::<u64>(1)?;
            std::thread::scope(|scope| {
                if world.my_pe() == 1 && case == "thread" {
                    scope.spawn(|| (std::thread::sleep(Duration::from_secs(2)), word.atomic_store(1, 0, 1)));
                } else if world.my_pe() == 1 {
                    WORD.store(word.as_ptr(), std::sync::atomic::Ordering::SeqCst);
                    // SAFETY: the handler makes one store.
                    unsafe { (libc::signal(libc::SIGALRM, ring as *const () as usize), libc::alarm(2)) };
                }
                word.wait_until(0, Cmp::Eq, u64::from(world.my_pe() == 1)).and_then(|_| world.barrier())
            })
        });
    }
}

#[test]
fn status_shows_what_each_pe_waits_in() {
    let work = |pe| {
        let world = symra::init()?;
        let word = world.alloc::<u64>(1)?;
        world.barrier()?;
        match pe {
            0 => (stop(), word.atomic_store(2, 0, 5)).1?,
            2 => _ = word.wait_until(0, Cmp::Eq, 5)?,
            _ => {}
        }
        world.finalize()
    };
    let look = |pes: &mut [Process]| {
        let status = |arguments: &str| run(&mut symra(&format!("status {arguments}")));
        let lines = ["is stopped, and is in no wait of symra", "to join the finalize", "to be == 5 (it is 0)"];
        let is_shown = |pid: u32| {
            let output = status(&pid.to_string());
            output.stdout.lines().count() == 4
                && output.stdout.lines().skip(1).zip(lines).all(|(line, end)| line.ends_with(end))
        };
        assert!(eventually(Duration::from_secs(20), || is_shown(pes[1].id())), "{}", status(&pes[1].id().to_string()));
        assert!(is_shown(std::process::id()));
        let json: serde_json::Value = serde_json::from_str(&status(&format!("--json {}", pes[0].id())).stdout).unwrap();
        assert!(
            json["jobs"][0][2]["pid"] == pes[2].id() && json["jobs"][0][2]["waited_s"].as_f64().unwrap() >= 0.1,
            "{json}"
        );
        pes[0].signal(Signal::CONT);
        let bystander = Process::spawn(std::process::Command::new("sleep").arg("60"));
        assert!(status(&bystander.id().to_string()).stderr.contains("is a PE of a job"));
        assert!(status("4194305").stderr.contains("there is no process 4194305"));
    };
    Job::new(3).supervise(work, look, all_passed);
}

#[test]
fn what_a_put_that_was_given_up_had_lent_never_arrives_changed() {
    const LEN: usize = 128 << 10;
    let work = |pe| {
        let world = symra::init()?;
        let (array, context) = (world.alloc::<u8>(LEN)?, world.new_context()?);
        let (target, mut source) = (world.reduce_value(Op::Sum, pe as u32 * std::process::id())?, vec![1; LEN]);
        let put = |source: &[u8]| array.on(&context)?.put(1, 0, source).and_then(|()| context.quiet());
        (pe == 0).then(|| put(&source)).transpose().and_then(|_| world.barrier())?;
        // Until PE 1 has stopped spinning.
        std::thread::sleep(MOMENT);
        if pe == 0 {
            let target = rustix::process::Pid::from_raw(target as i32).unwrap();
            kill_process(target, Signal::STOP).unwrap();
            assert!(eventually(Duration::from_secs(20), || is_stopped(target.as_raw_pid() as u32)));
            let outcome = symra::within(MOMENT, || put(&source));
            source.fill(2);
            kill_process(target, Signal::CONT).unwrap();
            assert!(matches!(outcome, Err(Error::Overdue { .. })), "{outcome:?}");
        }
        std::thread::sleep(10 * MOMENT);
        world.barrier()?;
        assert!(!array.to_vec().contains(&2));
        Ok(())
    };
    Job::new(2).env("SYMRA_TRANSPORT", "tcp").run_bare(work);
}
