//! Meetings at a TCP port of the loopback interface, their secrets, and launchers that say too little.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use symra::{Settings, Ticket, World};
use tempfile::TempDir;

use crate::built::{built, symra};
use crate::harness::{DEADLINE, Job, Output, Process, eventually, report, run};
use crate::meeting::exchange;

pub const KEY: &str = "the key of these tests";

/// One below the range that the kernel hands out, so that no connection takes it meanwhile.
pub fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| fastrand::u16(10_000..20_000));
    ports.find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok()).unwrap()
}

fn by_hand<'a>(n_pes: usize, host: &str) -> Job<'a> {
    let url = format!("tcp://{host}:{}", free_port());
    let place = move |_, command: &mut Command| _ = command.env_remove("SYMRA_TICKET").env("SYMRA_MEETING", &url);
    Job::new(n_pes).prepare(place).env("SYMRA_KEY", KEY)
}

fn demo(n_pes: usize, pe: usize, port: u16) -> Command {
    let mut command = symra(&format!("demo sync {n_pes} {pe} tcp://127.0.0.1:{port} 0 0 0"));
    command.env("SYMRA_KEY", KEY);
    command
}

fn demo_at_home(n_pes: usize, pe: usize, port: u16, home: &Path) -> Command {
    let mut command = demo(n_pes, pe, port);
    command.env_remove("SYMRA_KEY").env_remove("XDG_CONFIG_HOME").env("HOME", home);
    command
}

#[track_caller]
fn all_pass(pes: impl IntoIterator<Item = Process>) -> Vec<Output> {
    let outputs = Vec::from_iter(pes.into_iter().map(|pe| pe.wait(DEADLINE)));
    assert!(outputs.iter().all(|pe| pe.status.success() && pe.stdout.contains("[PASS]")), "{}", report(&outputs));
    outputs
}

#[track_caller]
fn is_told(command: &mut Command, texts: &[&str]) {
    let output = run(command);
    assert!(!output.status.success() && texts.iter().all(|text| output.stderr.contains(text)), "{output}");
}

#[test]
fn pes_meet_at_a_name_or_an_ip_in_any_order() {
    let ipv6 = TcpListener::bind("[::1]:0").is_ok().then_some("[::1]");
    for (last, host) in ["localhost", "127.0.0.2"].into_iter().chain(ipv6).enumerate() {
        by_hand(3, host).run_bare(|pe| {
            std::thread::sleep(Duration::from_millis(40) * ((pe + 2 - last) % 3) as u32);
            exchange(&symra::init()?, 0)
        });
    }
}

#[test]
fn one_port_serves_meeting_after_meeting() {
    by_hand(4, "127.0.0.1").run_bare(|_| {
        let first = symra::init()?;
        (0..50).try_for_each(|_| symra::init()?.finalize())?;
        exchange(&first, 0)
    });
}

#[test]
fn a_ticket_that_pe_0_makes_and_passes_around_forms_a_job() {
    Job::new(3).run(|first| {
        let text = first.alloc::<u8>(1024)?;
        if first.my_pe() == 0 {
            let ticket = format!("{:1024}", Ticket::at(IpAddr::V4(Ipv4Addr::LOCALHOST))?.to_string());
            first.pes().try_for_each(|pe| text.put(pe, 0, ticket.as_bytes()))?;
        }
        first.barrier()?;
        let mut settings = Settings::from_env()?;
        settings.ticket = Some(String::from_utf8(text.to_vec()).unwrap().parse()?);
        (0..2).try_for_each(|_| exchange(&World::join(&settings)?, 0))
    });
}

#[test]
fn misfits_and_missing_pes_are_named() {
    for (claims, reason) in [
        (&[(0, 4), (2, 4)][..], "PEs 1, 3 did not come"),
        (&[(1, 2)], "PE 0 did not come within 1s (SYMRA_MEETING_TIMEOUT); calling tcp://127.0.0.1:"),
        (&[(0, 3), (1, 3), (1, 3)], "two processes say that they are PE 1"),
        (&[(0, 2), (1, 3)], "PE 1 expects 3 PEs and PE 0 expects 2"),
    ] {
        let claim = |index: usize, command: &mut Command| {
            let (pe, n_pes): (usize, usize) = claims[index];
            command.env("SYMRA_PE", pe.to_string()).env("SYMRA_N_PES", n_pes.to_string());
        };
        by_hand(claims.len(), "127.0.0.1").prepare(claim).env("SYMRA_MEETING_TIMEOUT", "1").outputs(
            |_| symra::init().map(drop),
            |pes| assert!(pes.iter().all(|pe| pe.stderr.contains(reason)), "{}", report(pes)),
        );
    }
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    is_told(&mut demo(2, 0, port), &[&format!("tcp://127.0.0.1:{port} is in use")]);
}

#[test]
fn strangers_neither_delay_nor_enter() {
    let port = free_port();
    let first = Process::spawn(&mut demo(2, 0, port));
    let connect = || TcpStream::connect((Ipv4Addr::LOCALHOST, port));
    assert!(eventually(DEADLINE, || connect().is_ok()));
    let wrong_handshake = [&[48, 0][..], &[7; 48]].concat();
    let sayings = [&b""[..], &[48], &[48, 0, 1, 2], &[0, 0], &[0xff; 999], b"GET / HTTP/1.1\r\n\r\n", &wrong_handshake];
    let say = |bytes: &&[u8]| connect().inspect(|mut stranger| _ = stranger.write_all(bytes)).unwrap();
    let _strangers = Vec::from_iter(sayings.iter().cycle().take(700).map(say));
    is_told(demo(2, 1, port).env("SYMRA_KEY", "the key of somebody else"), &["has another secret", "SYMRA_KEY"]);

    let start = Instant::now();
    all_pass([first, Process::spawn(&mut demo(2, 1, port))]);
    assert!(start.elapsed() < Duration::from_secs(5));
}

#[test]
fn pes_that_race_on_one_home_share_a_private_key_file() {
    let (home, port) = (TempDir::new().unwrap(), free_port());
    all_pass(Vec::from_iter((0..8).map(|pe| Process::spawn(&mut demo_at_home(8, pe, port, home.path())))));
    let file = home.path().join(".config/symra/key");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let text = std::fs::read_to_string(&file).unwrap();
    let given = Process::spawn(demo(2, 1, port).env("SYMRA_KEY", text.strip_prefix("symra-key-1 ").unwrap()));
    all_pass([given, Process::spawn(&mut demo_at_home(2, 0, port, home.path()))]);

    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o644)).unwrap();
    is_told(&mut demo_at_home(2, 0, port, home.path()), &["chmod 600"]);
}

#[test]
fn key_files_that_differ_are_named_at_once_and_pe_0_says_so_at_the_deadline() {
    let (homes, port) = ([(); 2].map(|()| TempDir::new().unwrap()), free_port());
    let first = Process::spawn(demo_at_home(2, 0, port, homes[0].path()).env("SYMRA_MEETING_TIMEOUT", "2"));
    is_told(&mut demo_at_home(2, 1, port, homes[1].path()), &["symra/key, so copy that file", "set SYMRA_KEY"]);
    let first = first.wait(DEADLINE);
    assert!(first.stderr.contains("PE 1 did not come") && first.stderr.contains("had another secret"), "{first}");
}

#[test]
fn a_home_that_cannot_be_written_says_what_to_set() {
    // Not even root can make a folder there.
    is_told(&mut demo_at_home(2, 1, free_port(), Path::new("/proc")), &["/proc/.config/symra/key", "set SYMRA_KEY"]);
}

#[test]
fn a_job_on_one_host_keeps_no_port_open() {
    let listens_nowhere = |world: &World| {
        let tables = ["tcp", "tcp6"].map(|name| std::fs::read_to_string(format!("/proc/self/net/{name}")));
        let files = std::fs::read_dir("/proc/self/fd").unwrap().flatten().flat_map(|file| file.path().read_link());
        let files = Vec::from_iter(files);
        for row in tables.iter().flatten().flat_map(|table| table.lines()) {
            let fields = Vec::from_iter(row.split_whitespace());
            assert!(fields[3] != "0A" || !files.contains(&format!("socket:[{}]", fields[9]).into()), "{row}");
        }
        world.barrier()
    };
    let on_one_host = |_, command: &mut Command| _ = command.env_remove("SYMRA_TRANSPORT").env_remove("SYMRA_HOST");
    Job::new(2).prepare(on_one_host).run(listens_nowhere);
    by_hand(2, "127.0.0.1").prepare(on_one_host).run(listens_nowhere);
}

#[test]
fn the_demo_takes_its_place_and_mode_as_arguments() {
    let port = free_port();
    let start = |pe| Process::spawn(demo(2, pe, port).arg("barrier_team_buf"));
    assert!(all_pass([0, 1].map(start))[1].stdout.contains("[INFO] pe=1 memory=host"));
    is_told(&mut symra("demo sync 2 0 tcp://localhost:1"), &["<FIRST_GPU>"]);
    is_told(&mut symra("demo sync 2 0 localhost:1 1 0 0"), &["is not tcp://HOST:PORT"]);
    is_told(&mut symra("demo sync 2 2 tcp://localhost:1 0 0 0"), &["PE 2 is out of range"]);
    is_told(&mut symra("demo sync 1 0 tcp://localhost:1 0 0 0 --memory gpu"), &["GPUS to be at least 1"]);
}

#[test]
fn tasks_whose_launcher_does_not_say_where_pe_0_is_never_become_jobs_of_one() {
    for [rank, size] in [["PMI_RANK", "PMI_SIZE"], ["OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"]] {
        let task = |pe: usize| {
            let mut command = symra("demo sync -n 2");
            command.env(rank, pe.to_string()).env(size, "2").env("SYMRA_KEY", KEY);
            command
        };
        is_told(&mut task(1), &["one of several", "set SYMRA_MEETING=tcp://HOST:PORT"]);
        let url = format!("tcp://localhost:{}", free_port());
        all_pass([0, 1].map(|pe| Process::spawn(task(pe).env("SYMRA_MEETING", &url))));
    }
}

#[test]
fn oshrun_given_a_host_file_names_the_command_to_use() {
    let mut oshrun = Command::new(built("oshrun"));
    oshrun.args(["-np", "4", "--hostfile", "hosts", "./program", "a b"]);
    is_told(&mut oshrun, &["mpirun -n 4 --hostfile hosts ./program 'a b'", "srun -n 4 ./program 'a b'"]);
}
