//! Meetings of threads, for what a job does not show.

use std::net::IpAddr;
use std::process::Command;
use std::sync::{Barrier, OnceLock};
use std::time::{Duration, Instant};

use super::exchange::{host, visit};
use super::roster::{Hello, MAX_CARD};
use super::tree::Door;
use super::venue::{LOOPBACK, Venue};
use super::{Meeting, Ticket};
use crate::Settings;
use crate::transport::Listener;

const TIMEOUT: Duration = Duration::from_secs(20);

fn settings(pe: usize, n_pes: usize) -> Settings {
    Settings { pe: Some(pe), n_pes: Some(n_pes), meeting_timeout: Some(TIMEOUT), ..Settings::default() }
}

#[test]
fn the_longest_cards_arrive() {
    let ticket = Some(Ticket::at(LOOPBACK).unwrap());
    let card = |pe: usize| vec![pe as u8; MAX_CARD - 2];
    let meet = |pe| Meeting::find(&Settings { ticket, ..settings(pe, 40) })?.exchange(&card(pe));
    let expected = Vec::from_iter((0..40).map(|pe| (card(pe), LOOPBACK)));
    let (meet, expected) = (&meet, &expected);
    std::thread::scope(|threads| {
        (0..40).for_each(|pe| _ = threads.spawn(move || assert!(meet(pe).unwrap() == *expected)))
    });
}

#[test]
fn another_protocol_is_named_to_both_sides() {
    let venue = Ticket::at(LOOPBACK).unwrap().venue();
    let older: Hello = postcard::from_bytes(&[1, 1, 2, 0]).unwrap();
    std::thread::scope(|threads| {
        let told = threads.spawn(|| visit(&venue, older, TIMEOUT).err().unwrap());
        let verdict = host(&venue, Hello::new(0, 2, vec![]), TIMEOUT).err().unwrap();
        assert!(verdict.starts_with("PE 1 speaks protocol 1 "), "{verdict}");
        assert_eq!(told.join().unwrap(), verdict);
    });
}

#[test]
fn a_parent_that_does_not_answer_is_named_to_all() {
    let (venue, timeout) = (&Ticket::at(LOOPBACK).unwrap().venue(), Duration::from_millis(1500));
    let deaf = Listener::bind(venue.door(Door::default(), LOOPBACK)).unwrap();
    std::thread::scope(|threads| {
        let verdict = threads.spawn(|| host(venue, Hello::new(0, 18, vec![]), timeout).err().unwrap());
        let (deadline, door) = (Instant::now() + timeout, Door { port: deaf.port(), ..Door::default() });
        let mut first = venue.call(deadline).unwrap();
        first.send(&(Hello::new(1, 18, vec![]), door), None, deadline).unwrap();
        let visit = |pe| threads.spawn(move || visit(venue, Hello::new(pe, 18, vec![]), TIMEOUT).err().unwrap());
        let (visitors, verdict) = (Vec::from_iter((2..18).map(visit)), verdict.join().unwrap());
        let cause =
            format!("has not reached PE 1, which may be stopped, or a firewall may close its port {}", door.port);
        assert!(verdict.ends_with(&cause), "{verdict}");
        visitors.into_iter().for_each(|visitor| assert_eq!(visitor.join().unwrap(), verdict));
        assert!(deadline.elapsed() < TIMEOUT / 2, "a visitor has waited for its own deadline");
    });
}

#[test]
fn a_parent_that_meets_at_loopback_is_found_by_those_that_know_its_host_otherwise() {
    // Only the resolver reads this as 127.0.1.1, so it stands for the host's name.
    let named = &Venue { hosts: vec!["127.257".into()], ..Ticket::at(LOOPBACK).unwrap().venue() };
    let at_loopback =
        &Venue { hosts: vec!["localhost".into()], ports: named.ports.clone(), remedy: "".into(), ..*named };
    std::thread::scope(|threads| {
        let come =
            |venue, pe| threads.spawn(move || visit(venue, Hello::new(pe, 18, vec![]), TIMEOUT).map(drop).unwrap());
        threads.spawn(|| host(named, Hello::new(0, 18, vec![]), TIMEOUT).map(drop).unwrap());
        (1..17).for_each(|pe| _ = come(at_loopback, pe));
        std::thread::sleep(Duration::from_millis(500));
        come(named, 17);
    });
}

mod privileged {
    use super::*;

    fn ip(commands: &str) {
        let script = commands.split("; ").map(|command| format!("ip {command};")).collect::<String>();
        assert!(Command::new("sh").args(["-ec", &script]).status().unwrap().success(), "{commands}");
    }

    /// Runs `work` on two hosts, 10.0.0.1 and 10.0.0.2. Before that IP, both have the same one of a container bridge.
    fn on_two_hosts(work: impl Fn(usize) + Sync) {
        let (second, step) = (OnceLock::new(), Barrier::new(2));
        let be_host = |index: usize| {
            // SAFETY: only this thread, and those that it starts, are affected.
            assert_eq!(unsafe { libc::unshare(libc::CLONE_NEWNET) }, 0);
            ip("link set lo up; address add 172.17.0.1/32 dev lo");
            match index {
                0 => ip(&format!("link add wire type veth peer name wire netns {}", second.wait())),
                _ => second.set(rustix::thread::gettid().as_raw_nonzero()).unwrap(),
            }
            step.wait();
            ip(&format!("address add 10.0.0.{}/24 dev wire; link set wire up", index + 1));
            step.wait();
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(index)));
            // The wire goes with either host.
            step.wait();
            outcome.unwrap();
        };
        std::thread::scope(|threads| _ = [threads.spawn(|| be_host(0)), threads.spawn(|| be_host(1))]);
    }

    /// PEs 0 and 1 are on the first host, and PE 2 on the second. Returns the IPs that the host's last PE learns.
    fn meet(host: usize, place: impl Fn(usize, Settings) -> Settings + Sync) -> Vec<String> {
        let meet = |pe| Meeting::find(&place(pe, settings(pe, 3))).unwrap().exchange(&()).unwrap();
        std::thread::scope(|threads| {
            (host == 0).then(|| threads.spawn(|| meet(0)));
            meet(host + 1).iter().map(|((), ip)| IpAddr::to_string(ip)).collect()
        })
    }

    #[test]
    #[ignore = "needs root"]
    fn each_pe_learns_ips_that_it_can_reach() {
        let (ticket, from_afar) = (OnceLock::new(), "10.0.0.1 10.0.0.1 10.0.0.2");
        on_two_hosts(|host| {
            let by_hand = |pe: usize, settings| {
                // Only the resolver reads 127.257 as 127.0.1.1, so it stands for a Debian host's own name.
                let url = ["tcp://10.0.0.1:7000", "tcp://127.257:7000", "tcp://10.0.0.1:7000"][pe];
                Settings { meeting: url.parse().ok(), key: "0123456789abcdef".parse().ok(), ..settings }
            };
            let first = meet(host, by_hand);
            (host == 0).then(|| ticket.get_or_init(|| Ticket::across_hosts().unwrap()));
            let second = meet(host, |_, settings| Settings { ticket: Some(*ticket.wait()), ..settings });
            assert_eq!(first.join(" "), ["127.0.1.1 127.0.1.1 10.0.0.2", from_afar][host]);
            // On the first host either of its addresses answers, whichever is called once PE 0 listens.
            let second = second.join(" ");
            assert!(second == from_afar || (host == 0 && second == "172.17.0.1 172.17.0.1 10.0.0.2"), "{second}");
        });
    }
}
