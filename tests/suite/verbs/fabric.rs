//! Which NICs connect, what is said when none does, and what the wire does to a link.

use std::process::Command;
use std::time::{Duration, Instant};

use symra::{Error, Path, Result, World};

use super::{across, folder, host, in_guests, over_verbs, pattern, set_up, sh};
use crate::harness::{Job, Process, all_passed, report};
use crate::heap::MIB;

/// Sends more than a packet each way, and gives the NICs that it took.
fn exchange(world: &World) -> Result<Vec<String>> {
    let (array, peer) = (world.alloc::<u8>(MIB)?, 1 - world.my_pe());
    let half = array.slice(..MIB / 2)?;
    half.write(0, &pattern(world.my_pe(), MIB / 2))?;
    array.put(peer, MIB / 2, &half)?;
    world.barrier()?;
    assert!(array.to_vec()[MIB / 2..] == pattern(peer, MIB / 2));
    Ok(world.default_context().nics_to(peer).0)
}

/// The addresses in names such as `rxe0:1 (10.0.0.1)`, without their last byte, sorted.
fn subnets(nics: Vec<String>) -> Vec<String> {
    let mut subnets =
        Vec::from_iter(nics.iter().map(|nic| nic.split_once('(').unwrap().1.rsplit_once('.').unwrap().0.into()));
    subnets.sort();
    subnets
}

#[test]
#[ignore = "needs root"]
fn the_nics_that_really_connect_are_paired() {
    in_guests(2, || {
        // The PEs meet on a network without RDMA. The guests number their rails differently, have
        // different MTUs, other addresses before those that fit, and the same one on a bridge.
        set_up(
            "rdma link delete rxe0
            ip link add docker0 type dummy; ip addr add 172.17.0.1/16 dev docker0; ip link set docker0 up
            rdma link add rxe0 type rxe netdev docker0
            for n in 1 2; do
                ip link set eth$n up mtu $((ME == 1 ? 4200 : 1500))
                rdma link add rxe$((ME == 1 ? n : 3 - n)) type rxe netdev eth$n
                ((ME == 1)) || ip addr add 10.9.$n.2/24 dev eth$n
                ip addr add 10.$n.0.$ME/24 dev eth$n
            done",
        );
        over_verbs(across(1), |world| {
            assert_eq!(subnets(exchange(world)?), ["10.1.0", "10.2.0"]);
            Ok(())
        });

        let job = across(1).env("SYMRA_VERBS_DEVICES", ["rxe2", "rxe1"][host()]).env("SYMRA_VERBS_PORT", "1");
        let job = job.env("SYMRA_VERBS_MTU", "512").env("SYMRA_VERBS_PKEY", "0x7fff").env("SYMRA_VERBS_SL", "3");
        over_verbs(job, |world| {
            assert_eq!(subnets(exchange(world)?), ["10.2.0"]);
            Ok(())
        });

        // Now the addresses mislead: each rail has the subnet that the other has in the other guest.
        set_up(
            "for n in 1 2; do ip -4 addr flush dev eth$n; ip addr add 10.$((ME == 1 ? n : 3 - n)).0.$ME/24 dev eth$n; done
            ip addr add 10.3.0.$ME/24 dev eth2
            echo 1 >/proc/sys/net/ipv4/conf/all/arp_ignore",
        );
        over_verbs(across(1), |world| {
            assert_eq!(subnets(exchange(world)?), ["10.3.0"]);
            Ok(())
        });

        // Only the probe can tell that this leaves no way.
        set_up("ip addr del 10.3.0.$ME/24 dev eth2");
        let job = across(1).env("SYMRA_VERBS_DEVICES", "rxe1").env("SYMRA_VERBS_RETRY_TIME", "0.1");
        let over_tcp = |_| {
            let world = symra::init()?;
            assert_eq!((world.path_to(1 - world.my_pe())?, exchange(&world)?), (Path::Tcp, vec![]));
            world.finalize()
        };
        job.outputs(over_tcp, |pes| {
            all_passed(pes);
            assert_eq!(pes[0].stderr.matches("no pair of NICs connects (rxe1:1").count(), 1, "{}", report(pes));
        });
    });
}

#[test]
fn verbs_that_were_asked_for_and_are_absent_are_an_error_on_every_pe() {
    let job = Job::new(2).env("SYMRA_TRANSPORT", "tcp").env("SYMRA_VERBS_DEVICES", "no_such_device");
    job.prepare(|pe, command| _ = (pe == 1).then(|| command.env("SYMRA_TRANSPORT", "verbs"))).run_bare(|_| {
        let error = symra::init().unwrap_err().to_string();
        assert!(error.contains("PE 1 has SYMRA_TRANSPORT=verbs, but "), "{error}");
        Ok(())
    });
}

#[test]
#[ignore = "needs root"]
fn tcp_beside_a_device_is_explained_once_and_a_class_marks_both_directions() {
    in_guests(2, || {
        let over_tcp = |_| {
            let world = symra::init()?;
            let (array, context) = (world.alloc::<u8>(1)?, world.new_context()?);
            array.on(&context)?.get_one(1 - world.my_pe(), 0)?;
            assert_eq!(world.path_to(1 - world.my_pe())?, Path::Tcp);
            world.finalize()
        };
        across(1).env("SYMRA_VERBS_GID_INDEX", ["1", "9"][host()]).outputs(over_tcp, |pes| {
            all_passed(pes);
            let said = Vec::from_iter(pes[0].stderr.lines());
            assert!(said.len() == 1 && said[0].contains("rxe0:1 has no GID at index 9"), "{}", report(pes));
        });

        // An IPv4 address cannot reach an IPv6 one.
        across(1).env("SYMRA_TRANSPORT", "verbs").env("SYMRA_VERBS_GID_INDEX", ["1", "0"][host()]).run_bare(|_| {
            let error = symra::init().unwrap_err().to_string();
            std::fs::write(folder().join(host().to_string()), error).unwrap();
            // The slower PE may only see that the other is gone.
            let errors = sh(&format!("meet refused; cat {:?}/[01]", folder()));
            assert!(errors.contains("SYMRA_TRANSPORT is verbs, but none of"), "{errors}");
            Ok(())
        });

        over_verbs(across(1).env("SYMRA_BACKGROUND_TRAFFIC_CLASS", "32"), |world| {
            let (array, context) = (world.alloc::<u8>(8)?, world.new_context_in_class(26 << 2)?);
            array.get_one(1 - world.my_pe(), 0)?;
            if world.my_pe() == 0 {
                let background = world.new_background_context()?;
                let (marked, behind) = (array.on(&context)?, array.on(&background)?);
                marked.get_one(1, 0).and(behind.get_one(1, 0))?;
                // The opcodes of a READ's request and of its response.
                let filter = "udp port 4791 and (udp[8] == 0x0c or udp[8] == 0x10)";
                let capture = format!("exec tcpdump -Z root -i eth0 -nvl --immediate-mode -c 6 '{filter}' 2>&1");
                let mut capture = Process::spawn(Command::new("sh").args(["-c", &capture]));
                capture.wait_for_output("listening on");
                marked.get_one(1, 0).and(array.get_one(1, 0)).and(behind.get_one(1, 0))?;
                let packets = capture.wait(Duration::from_secs(20)).stdout;
                let classes = Vec::from_iter(packets.split("(tos ").skip(1).filter_map(|rest| rest.split(',').next()));
                assert_eq!(classes, ["0x68", "0x68", "0x0", "0x0", "0x20", "0x20"], "{packets}");
            }
            world.barrier()
        });
    });
}

#[test]
#[ignore = "needs root"]
fn a_short_outage_loses_and_repeats_nothing_and_a_long_one_is_an_error() {
    // Soft-RoCE fails at once if its own host refuses a packet, as it does while a queue is being replaced.
    const CUT: &str = "tc qdisc change dev eth1 root netem loss 100%";
    const MEND: &str = "tc qdisc change dev eth1 root netem loss 0%";
    in_guests(2, || {
        set_up(
            "rdma link delete rxe0
            ip addr add 10.1.0.$ME/24 dev eth1; ip link set eth1 up; rdma link add rxe1 type rxe netdev eth1
            tc qdisc add dev eth1 root netem",
        );
        over_verbs(across(1), |world| {
            let (words, peer) = (world.alloc::<u64>(2)?, 1 - world.my_pe());
            let mut turns = 0;
            std::thread::scope(|scope| {
                let outage = scope.spawn(|| sh(&format!("meet cut; {CUT}; sleep 2; {MEND}")));
                while !outage.is_finished() {
                    assert_eq!(words.fetch_add(peer, 0, 1)?, turns);
                    turns += 1;
                    words.put_one(peer, 1, turns)?;
                }
                world.barrier()
            })?;
            assert_eq!([words.get_one(peer, 0)?, words.get_one(peer, 1)?], [turns; 2]);
            Ok(())
        });

        let cut_off = |_| {
            let world = symra::init()?;
            let words = world.alloc::<u64>(1)?;
            words.get_one(1 - world.my_pe(), 0)?;
            assert_eq!(world.path_to(1 - world.my_pe())?, Path::Verbs);
            sh(&format!("meet idle; {CUT}"));
            if world.my_pe() == 0 {
                let start = Instant::now();
                let error = words.put_one(1, 0, 1).and_then(|()| world.quiet()).unwrap_err();
                assert!(
                    matches!(&error, Error::Link { pe: 1, cause, .. } if cause.contains("NIC does not answer")),
                    "{error}"
                );
                assert!((0.9..5.0).contains(&start.elapsed().as_secs_f64()), "after {:?}", start.elapsed());
                assert!(world.quiet().is_err());
            }
            sh("meet failed");
            std::process::exit(3)
        };
        let job = across(1).env("SYMRA_VERBS_RETRY_TIME", "1");
        job.outputs(cut_off, |pes| assert_eq!(pes[0].status.code(), Some(3), "{}", report(pes)));

        // An import outlasts that.
        set_up(MEND);
        across(1).env("SYMRA_VERBS_RETRY_TIME", "1").env("SYMRA_TRANSPORT", "verbs").run_bare(|_| {
            let (endpoint, file) = (symra::Endpoint::open()?, folder().join("descriptor"));
            let region = endpoint.alloc(1)?;
            (host() == 1).then(|| std::fs::write(&file, region.export()).unwrap());
            sh("meet exported");
            if host() == 0 {
                let import = endpoint.import(&std::fs::read(file).unwrap())?;
                import.write(0, &[1])?;
                sh(CUT);
                let error = import.write(0, &[2]).unwrap_err();
                assert!(
                    matches!(&error, Error::Unreachable(cause) if cause.contains("NIC does not answer")),
                    "{error}"
                );
                sh(MEND);
                import.write(0, &[3])?;
                assert!(import.nic_counts().writes == 1);
            }
            sh("meet mended");
            assert!(host() == 0 || crate::regions::rig::contents(&region) == [3]);
            Ok(())
        });
    });
}
