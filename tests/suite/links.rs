//! What only linked PEs can show. The other modules also run over links, under the layouts of `layout.rs`.

use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::net::sockopt::{ip_tos, socket_acceptconn, tcp_nodelay};
use symra::{Cmp, Path, Signal};

use crate::harness::{Job, Output, report};
use crate::probe::status_bytes;

fn over_tcp<'a>(n_pes: usize) -> Job<'a> {
    Job::new(n_pes).env("SYMRA_TRANSPORT", "tcp")
}

/// The type of service of each TCP connection of this process.
fn traffic_classes() -> Vec<u8> {
    let numbers = std::fs::read_dir("/proc/self/fd")
        .unwrap()
        .flat_map(|entry| entry.unwrap().file_name().to_string_lossy().parse());
    // SAFETY: they are only asked about, and one that has been closed gives an error.
    let sockets = numbers.map(|number| unsafe { BorrowedFd::borrow_raw(number) });
    sockets
        .filter(|fd| tcp_nodelay(fd).is_ok() && socket_acceptconn(fd) == Ok(false))
        .map(|fd| ip_tos(fd).unwrap())
        .collect()
}

#[test]
fn deep_bursts_from_all_to_all_neither_deadlock_nor_grow_memory() {
    const BLOCK: usize = 16 << 10;
    over_tcp(4).run(|world| {
        let (me, words) = (world.my_pe(), world.alloc::<usize>(5)?);
        let (sent, received) = (world.alloc::<u8>(BLOCK)?, world.alloc::<u8>(8 * BLOCK)?);
        assert_eq!(world.path_to((me + 1) % 4), Ok(Path::Tcp));
        sent.fill(me as u8 + 1);
        world.barrier()?;
        let before = status_bytes("VmHWM");
        for round in 1..=200_000 {
            for pe in world.pes() {
                words.put_one(pe, me, round)?;
                words.atomic_add(pe, 4, 1)?;
                if round % 40 == 0 {
                    received.put_nbi(pe, me * BLOCK, &sent)?;
                    sent.get_nbi(pe, 0, &received.slice((4 + pe) * BLOCK..(5 + pe) * BLOCK)?)?;
                }
            }
        }
        world.barrier()?;
        assert!(status_bytes("VmHWM") < before + (8 << 20), "{before}, then {}", status_bytes("VmHWM"));
        assert_eq!(words.to_vec(), [200_000, 200_000, 200_000, 200_000, 800_000]);
        assert!(
            received.to_vec().chunks(BLOCK).zip([1, 2, 3, 4].repeat(2)).all(|(block, mark)| block == [mark; BLOCK])
        );
        Ok(())
    });
}

#[test]
fn a_contexts_traffic_class_is_on_both_ends_of_its_connections() {
    over_tcp(2).env("SYMRA_TRAFFIC_CLASS", "32").env("SYMRA_BACKGROUND_TRAFFIC_CLASS", "8").run(|world| {
        let (word, context) = (world.alloc::<u32>(1)?, world.new_context_in_class(104)?);
        if world.my_pe() == 0 {
            word.on(&context)?.get_one(1, 0)?;
            word.on(&world.new_background_context()?)?.get_one(1, 0)?;
        }
        world.barrier()?;
        let mut classes = traffic_classes();
        classes.sort();
        // News has a connection in each direction, and collectives have one for both.
        assert_eq!(classes, [0, 0, 8, 32, 104]);
        world.barrier()
    });
}

#[test]
fn a_background_put_that_is_held_back_delays_no_other_context_and_fails_with_its_peer() {
    let work = |pe| {
        let world = symra::init()?;
        let (array, context) = (world.alloc::<u8>(8 << 20)?, world.new_background_context()?);
        array.fill(1 - pe as u8);
        world.barrier()?;
        if pe == 1 {
            array.wait_until(0, Cmp::Eq, 1).and(world.barrier())?;
            assert!(array.test(array.len() - 1, Cmp::Eq, 0)?, "it would take minutes");
            std::process::exit(3);
        }
        array.on(&context)?.put_nbi(1, 0, &array)?;
        world.barrier()?;
        context.quiet()
    };
    over_tcp(2).env("SYMRA_BACKGROUND_RATE", "400kbit").outputs(work, |pes| {
        assert!(pes[0].stderr.contains("PE 1 died") && pes[1].status.code() == Some(3), "{}", report(pes));
    });
}

#[test]
fn a_quiet_completes_its_own_context_and_waits_for_no_other_pe() {
    let work = |pe| {
        let world = symra::init()?;
        let (word, context) = (world.alloc::<u32>(1)?, world.new_context()?);
        word.get_one(2, 0).and_then(|_| world.barrier())?;
        if pe == 2 {
            rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::STOP).unwrap();
        } else if pe == 0 {
            std::thread::sleep(Duration::from_millis(200));
            word.put_one(2, 0, 7)?;
            word.on(&context)?.put_one(1, 0, 7)?;
            context.quiet()?;
            println!("quiet");
        }
        world.barrier()?;
        assert!(pe == 0 || word.test(0, Cmp::Eq, 7)?);
        world.finalize()
    };
    let resume = |pes: &mut [crate::harness::Process]| {
        pes[0].wait_for_output("quiet");
        pes[2].signal(rustix::process::Signal::CONT);
    };
    over_tcp(3).supervise(work, resume, |pes| assert!(pes.iter().all(|pe| pe.status.success()), "{}", report(pes)));
}

#[test]
fn a_barrier_completes_puts_that_its_own_messages_would_overtake() {
    const LEN: usize = 16 << 20;
    over_tcp(3).run(|world| {
        let (source, target, slot) = (world.alloc::<u8>(LEN)?, world.alloc::<u8>(LEN)?, world.sync_slot()?);
        for round in 1..=6 {
            // No message of a barrier goes from PE 0 to PE 1 in a team of PEs 0 and 2.
            source.fill(round);
            if world.my_pe() == 0 {
                target.put_nbi(1, 0, &source)?;
            }
            match (world.my_pe(), round % 2) {
                (1, _) => {}
                (_, 0) => world.team(&[0, 2])?.barrier()?,
                _ => world.team(&[0, 2]).and_then(|team| team.barrier_with(&team.sync_slot()?))?,
            }
            assert!(world.my_pe() != 2 || target.get_one(1, LEN - 1)? == round, "round {round}");
            world.barrier_with(&slot)?;
        }
        Ok(())
    });
}

#[test]
fn a_long_puts_source_can_be_changed_as_soon_as_it_returns() {
    const LEN: usize = 200 << 10;
    over_tcp(2).run(|world| {
        let (target, signal, mut source) = (world.alloc::<u8>(64 * LEN)?, world.alloc::<u64>(1)?, vec![0; LEN]);
        for block in 0..64 {
            source.fill(block as u8);
            match block % 2 {
                0 => target.put(1 - world.my_pe(), block * LEN, &source)?,
                _ => target.put_signal(1 - world.my_pe(), block * LEN, &source, Signal::add(&signal, 0, 1))?,
            }
            source[LEN - 1] = 255;
        }
        world.barrier()?;
        assert!(target.to_vec().chunks(LEN).zip(0..).all(|(block, mark)| block.iter().all(|&byte| byte == mark)));
        Ok(())
    });
}

#[test]
fn a_path_that_cannot_be_had_is_refused_by_every_pe() {
    let all_say = |words: &'static str| {
        move |pes: &[Output]| assert!(pes.iter().all(|pe| pe.stderr.contains(words)), "{}", report(pes))
    };
    let split = Job::new(2).prepare(|pe, command| _ = command.env("SYMRA_HOST", pe.to_string()));
    split
        .env("SYMRA_TRANSPORT", "shm")
        .outputs(|_| symra::init().map(drop), all_say("PEs 0 and 1 are on different hosts"));
    let half_set = Job::new(2).prepare(|pe, command| _ = command.envs((pe == 0).then_some(("SYMRA_TRANSPORT", "tcp"))));
    half_set.outputs(|_| symra::init().map(drop), all_say("but not on PE 1"));
}

/// Hosts that are network namespaces, joined by a virtual cable.
pub mod privileged {
    use std::cell::LazyCell;
    use std::os::fd::AsFd;
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    use std::time::Instant;

    use rustix::thread::{LinkNameSpaceType, move_into_link_name_space};
    use symra::Error;

    use super::*;
    use crate::built::symra;
    use crate::harness::{DEADLINE, Process, eventually, run};
    use crate::regions::rig::{Puppet, Way, obey_if_puppet, whole};

    pub struct Hosts(Vec<Process>);

    impl Hosts {
        pub fn two() -> Self {
            let hosts = Self::apart(2);
            hosts.ip(0, &format!("link add cable type veth peer name cable netns {}", hosts.0[1].id()));
            (0..2).for_each(|host| hosts.bring_up(host));
            hosts
        }

        /// The switch has a namespace of its own.
        pub fn on_a_switch(count: usize) -> Self {
            let hosts = Self::apart(count + 1);
            hosts.ip(count, "link add switch up type bridge");
            for host in 0..count {
                let cable = format!("type veth peer name cable netns {}", hosts.0[host].id());
                hosts.ip(count, &format!("link add port{host} up master switch {cable}"));
                hosts.bring_up(host);
            }
            hosts
        }

        fn apart(count: usize) -> Self {
            let hold = |_| {
                let mut holder =
                    Process::spawn(Command::new("unshare").args(["--net", "sh", "-c", "echo made; exec sleep 600"]));
                holder.wait_for_output("made");
                holder
            };
            Self((0..count).map(hold).collect())
        }

        fn bring_up(&self, host: usize) {
            let address = format!("address add 192.0.2.{}/24 dev cable", host + 1);
            [&address, "link set lo up", "link set cable up"].into_iter().for_each(|args| self.ip(host, args));
        }

        fn ip(&self, host: usize, args: &str) {
            let output = run(self.place(host, Command::new("ip").args(args.split(' '))));
            assert!(output.status.success(), "ip {args}: {output}");
        }

        /// Has a command run on a host, as a PE that meets on the first.
        pub fn place<'a>(&self, host: usize, command: &'a mut Command) -> &'a mut Command {
            let namespace = std::fs::File::open(format!("/proc/{}/ns/net", self.0[host].id())).unwrap();
            command
                .env_remove("SYMRA_TICKET")
                .env("SYMRA_MEETING", "tcp://192.0.2.1:7000")
                .env("SYMRA_KEY", "a key for this test alone");
            // SAFETY: one system call.
            unsafe {
                command.pre_exec(move || {
                    Ok(move_into_link_name_space(namespace.as_fd(), Some(LinkNameSpaceType::Network))?)
                })
            }
        }
    }

    #[test]
    #[ignore = "needs root"]
    fn every_demo_mode_passes_on_two_hosts_of_eight_pes() {
        let hosts = Hosts::two();
        for mode in ["sync_all", "barrier_all", "sync_team", "barrier_team"]
            .iter()
            .flat_map(|base| [base.to_string(), format!("{base}_buf")])
        {
            let start = |pe: usize| {
                let mut demo =
                    symra(&format!("demo sync --memory host 16 {pe} tcp://192.0.2.1:7000 8 {} 0 {mode}", pe / 8 * 8));
                Process::spawn(hosts.place(pe / 8, &mut demo))
            };
            for (pe, process) in Vec::from_iter((0..16).map(start)).into_iter().enumerate() {
                let output = process.wait(Duration::from_secs(60));
                let said = |words: &str| output.stdout.contains(words);
                assert!(
                    output.status.success() && said(&format!("[PASS] check success, pe={pe}\n")),
                    "{mode}: {output}"
                );
                assert!(said("shared memory to 7") && said("TCP to 8"), "{mode}: {output}");
            }
        }
    }

    #[test]
    #[ignore = "needs root"]
    fn a_cable_that_is_out_for_two_seconds_loses_and_repeats_nothing() {
        let hosts = LazyCell::new(Hosts::two);
        let work = |pe: usize| {
            let world = symra::init()?;
            let (count, start, mut added) = (world.alloc::<u64>(1)?, Instant::now(), 0);
            assert_eq!(world.path_to(1 - pe), Ok(Path::Tcp));
            println!("counting");
            while start.elapsed() < Duration::from_secs(3) {
                count.atomic_add(1 - pe, 0, 1)?;
                assert_eq!(count.fetch_add(1 - pe, 0, 1)?, added + 1);
                added += 2;
            }
            world.finalize()
        };
        let pull = |pes: &mut [Process]| {
            pes.iter_mut().for_each(|pe| pe.wait_for_output("counting"));
            hosts.ip(1, "link set cable down");
            std::thread::sleep(Duration::from_secs(2));
            hosts.ip(1, "link set cable up");
        };
        let job = Job::new(2).prepare(|pe, command| _ = hosts.place(pe, command));
        job.supervise(work, pull, |pes| assert!(pes.iter().all(|pe| pe.status.success()), "{}", report(pes)));
    }

    #[test]
    #[ignore = "needs root"]
    fn a_cable_that_is_out_as_links_open_and_survivors_agree_costs_nobody() {
        let hosts = LazyCell::new(Hosts::two);
        let work = |pe: usize| {
            let world = symra::init()?;
            let (word, context) = (world.alloc::<u8>(1)?, world.new_context()?);
            let for_a_moment = || {
                let set =
                    |state| assert!(run(Command::new("ip").args(["link", "set", "cable", state])).status.success());
                set("down");
                std::thread::spawn(move || (std::thread::sleep(Duration::from_millis(300)), set("up")))
            };
            if pe == 1 {
                let outage = for_a_moment();
                word.on(&context)?.get_one(0, 0).map(|_| outage.join().unwrap())?;
            }
            world.barrier()?;
            if pe == 2 {
                crate::recovery::die();
            }
            assert!(world.barrier().is_err());
            // PE 1 takes PE 0 as a new neighbour.
            let _outage = (pe == 1).then(for_a_moment);
            assert_eq!(world.recover()?.world_pes(), [0, 1, 3]);
            world.finalize()
        };
        let job = Job::new(4).prepare(|pe, command| _ = hosts.place(usize::from(pe == 1), command));
        job.outputs(work, crate::recovery::only_died(&[2]));
    }

    #[test]
    #[ignore = "needs root"]
    fn an_import_outlasts_a_long_outage_and_no_notification_is_repeated() {
        obey_if_puppet();
        let (hosts, test) = (Hosts::two(), std::thread::current());
        let exporter = Puppet::prepared(Way::Tcp, test.name().unwrap(), |command| {
            hosts.place(1, command).env("SYMRA_ENDPOINT_ADDRESS", "0.0.0.0");
        });
        let namespace = std::fs::File::open(format!("/proc/{}/ns/net", hosts.0[0].id())).unwrap();
        // Only this thread moves, with those that it starts.
        move_into_link_name_space(namespace.as_fd(), Some(LinkNameSpaceType::Network)).unwrap();
        let importer = Way::Tcp.endpoint();
        let import = Way::Tcp.import(&importer, &exporter.descriptor("make 1000 0"));
        let (local, pieces) = (Way::Tcp.region(&importer, 1000, 1), whole(1000));
        let write = |tag| importer.batch().write(&local, &import, &pieces).notify(&import, tag).start()?.wait(DEADLINE);

        write(1).unwrap();
        hosts.ip(1, "link set cable down");
        let start = Instant::now();
        assert!(matches!(write(2), Err(Error::Unreachable(_))) && start.elapsed() < Duration::from_secs(13));
        hosts.ip(1, "link set cable up");
        write(3).unwrap();
        assert_eq!([(); 3].map(|()| exporter.ask("notification 200")), ["1", "3", "none"]);
        assert!(exporter.ask("holds 0 1") == "true" && eventually(DEADLINE, || exporter.ask("imports 0") == "1"));
    }

    #[test]
    #[ignore = "needs root"]
    fn a_host_that_goes_silent_is_named() {
        let hosts = LazyCell::new(Hosts::two);
        let work = |pe: usize| {
            let world = symra::init()?;
            println!("joined");
            let (start, error) =
                (Instant::now(), std::iter::repeat_with(|| world.barrier()).find_map(Result::err).unwrap());
            assert!(matches!(error, Error::Died { pe: dead, .. } if dead / 2 != pe / 2), "{error}");
            assert!(start.elapsed() < Duration::from_secs(13), "{error} after {:?}", start.elapsed());
            Ok(())
        };
        let pull = |pes: &mut [Process]| {
            pes.iter_mut().for_each(|pe| pe.wait_for_output("joined"));
            hosts.ip(1, "link set cable down");
        };
        let job = Job::new(4).prepare(|pe, command| _ = hosts.place(pe / 2, command));
        job.supervise(work, pull, |pes| assert!(pes.iter().all(|pe| pe.status.success()), "{}", report(pes)));
    }
}
