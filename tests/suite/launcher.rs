//! `symra run`, mostly with shell scripts as the PEs.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::built::{built, symra};
use crate::harness::{Process, eventually, run};

const SOON: Duration = Duration::from_secs(20);

fn script(n_pes: usize, text: &str) -> Command {
    let mut command = symra(&format!("run -n {n_pes} bash -c"));
    command.arg(text);
    command
}

/// A shell line in which `$0` is the command.
fn shell(line: &str) -> Command {
    let mut command = Command::new("bash");
    command.args(["-o", "pipefail", "-c", line]).arg(built("symra"));
    command
}

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort();
    lines
}

/// The live processes that have `mark` in their environment.
pub fn marked(mark: &str) -> Vec<Pid> {
    let has_mark = |folder: &Path| {
        String::from_utf8_lossy(&std::fs::read(folder.join("environ")).unwrap_or_default()).contains(mark)
    };
    let entries = std::fs::read_dir("/proc").unwrap().flatten().filter(|entry| has_mark(&entry.path()));
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)).collect()
}

/// Gives a command, and so all that it starts, a mark of its own.
pub fn mark(command: &mut Command) -> String {
    let mark = format!("mark-{}", symra::Ticket::new().unwrap());
    command.env("SUITE_MARK", &mark);
    mark
}

#[test]
fn pes_get_their_numbers_and_arguments_unchanged() {
    let output = run(script(3, r#"echo "$SYMRA_PE/$SYMRA_N_PES $0|$1|$2""#).args(["-n", "a  $b; *", "--help"]));
    assert_eq!(sorted(&output.stdout), ["0", "1", "2"].map(|pe| format!("{pe}/3 -n|a  $b; *|--help")), "{output}");
}

#[test]
fn keeping_going_leaves_survivors_alone_and_forgives_only_a_kill() {
    let cases = [
        ("test $SYMRA_PE = 1 && kill -9 $$; sleep 1.3; echo done", 0, "done\n"),
        ("test $SYMRA_PE = 1 && kill -9 $$; sleep 0.1; exit 3", 3, ""),
        ("exit $SYMRA_PE", 1, ""),
        ("kill -9 $$", 137, ""),
    ];
    for (text, status, printed) in cases {
        let output = run(symra("run -n 2 --keep-going bash -c").arg(text));
        assert!(output.status.code() == Some(status) && output.stdout == printed, "{text}: {output}");
        assert!(output.stderr.contains("symra: PE 1 "), "{text}: {output}");
    }
}

#[test]
fn lines_stay_whole_however_they_are_written() {
    let text = r#"for i in $(seq 200); do printf "$SYMRA_PE-"; printf "%05000d" 7; echo "-$SYMRA_PE"; done
                  printf "slow"; printf "err" >&2; sleep 0.3; echo "ly"; echo "or" >&2; printf "last""#;
    let output = run(&mut script(4, text));
    let lines = sorted(&output.stdout);
    let numbered = (0..4).flat_map(|pe| vec![format!("{pe}-{:05000}-{pe}", 7); 200]);
    assert!(
        lines == Vec::from_iter(numbered.chain(["last", "slowly"].into_iter().flat_map(|line| vec![line.into(); 4])))
    );
    assert_eq!(output.stderr, "error\n".repeat(4));
}

#[test]
fn standard_input_goes_to_pe_0_and_binary_output_stays_as_it_is() {
    let line = r#"f=$(mktemp); trap 'rm $f' EXIT; head -c 3000000 /dev/urandom >$f
                  "$0" run -n 3 bash -c '[ $SYMRA_PE != 0 ] || sleep 0.2; cat' <$f | cmp - $f"#;
    let output = run(&mut shell(line));
    assert!(output.status.success(), "{output}");
}

#[test]
fn pes_get_equal_shares_of_the_cores_if_there_are_enough() {
    let cores = |args: &str| run(&mut symra(&format!("run {args} grep Cpus_allowed_list /proc/self/status"))).stdout;
    let (all, count) = (cores("-n 1 --no-bind"), rustix::thread::sched_getaffinity(None).unwrap().count() as usize);
    let mut shares: Vec<String> = sorted(&cores(&format!("-n {count}"))).into_iter().map(Into::into).collect();
    shares.dedup();
    assert!(shares.len() == count && shares.iter().all(|share| !share.contains([',', '-'])), "{shares:?}");
    assert_eq!(cores(&format!("-n {count} --no-bind")), all.repeat(count));
    assert_eq!(cores(&format!("-n {}", count + 1)), all.repeat(count + 1));
}

#[test]
fn the_first_failure_gives_the_status_and_ends_the_rest() {
    let stubborn = r#"trap "" TERM; case $SYMRA_PE in 1) exit 7;; 2) sleep 0.5; exit 3;; *) sleep 600;; esac"#;
    let output = run(&mut script(3, stubborn));
    assert_eq!((output.status.code(), &*output.stderr), (Some(7), "symra: PE 1 exited with status 7\n"));
    let output = run(&mut script(3, "exit 4"));
    assert_eq!((output.status.code(), &*output.stderr), (Some(4), ""));
    let output = run(&mut script(2, "[ $SYMRA_PE = 0 ] || kill -KILL $$"));
    assert!(output.status.code() == Some(137) && output.stderr.contains("PE 1 was killed by signal 9"), "{output}");
}

#[test]
fn a_program_that_cannot_start_is_named_once() {
    for (program, status) in [("no-such-program", 127), ("/etc/passwd", 126)] {
        let output = run(&mut symra(&format!("run -n 3 {program}")));
        assert_eq!((output.status.code(), output.stderr.matches(program).count()), (Some(status), 1), "{output}");
    }
}

#[test]
fn signals_reach_every_pe_once() {
    let text =
        r#"trap "echo usr1 $SYMRA_PE" USR1; trap "exit 5" TERM; echo "ready $SYMRA_PE"; while :; do sleep 0.05; done"#;
    let mut launcher = Process::spawn(&mut script(2, text));
    for (word, signal) in [("ready", Signal::USR1), ("usr1", Signal::TERM)] {
        (0..2).for_each(|pe| launcher.wait_for_output(&format!("{word} {pe}")));
        launcher.signal(signal);
    }
    let output = launcher.wait(SOON);
    assert_eq!((output.status.code(), output.stdout.matches("usr1").count()), (Some(5), 2), "{output}");
}

#[test]
fn a_closed_or_full_output_ends_the_job() {
    let output = run(&mut shell(r#""$0" run -n 2 yes | head -n 1"#));
    assert_eq!((output.status.code(), &*output.stdout, &*output.stderr), (Some(141), "y\n", ""));
    let output = run(&mut shell(r#""$0" run -n 2 echo lost >/dev/full"#));
    assert!(!output.status.success() && output.stderr.contains("cannot write the job's output"), "{output}");
}

#[test]
fn detached_descendants_end_with_the_job() {
    let mut command = script(2, "setsid bash -c 'sleep 600 & sleep 600' &");
    let mark = mark(&mut command);
    assert!(run(&mut command).status.success());
    assert_eq!(marked(&mark), []);
}

#[test]
fn nothing_remains_whichever_processes_are_killed() {
    let traces = || {
        let sockets = std::fs::read_to_string("/proc/net/unix").unwrap().matches("@symra-").count();
        let files = ["/dev/shm", "/tmp"].iter().flat_map(|folder| std::fs::read_dir(folder).unwrap().flatten());
        sockets + files.filter(|file| file.file_name().to_string_lossy().contains("symra")).count()
    };
    let before = traces();
    for victims in ["launcher", "group", "keeper", "pes"] {
        let folder = tempfile::tempdir().unwrap();
        let text = r#"setsid sleep 600 & echo $PPID >keeper; echo $$ >>pes; exec "$0" bench ops --sizes 1M,1M,1M,1M"#;
        let mut command = script(3, text);
        let mark = mark(command.arg(built("symra")).current_dir(&folder).process_group(0));
        let mut launcher = Process::spawn(&mut command);
        launcher.wait_for_output("fetch_add");
        assert!(marked(&mark).len() >= 8 && traces() > before);

        let pid = |text: &str| Pid::from_raw(text.parse().unwrap()).unwrap();
        match victims {
            "launcher" => launcher.signal(Signal::KILL),
            "group" => kill_process_group(pid(&launcher.id().to_string()), Signal::KILL).unwrap(),
            file => std::fs::read_to_string(folder.path().join(file))
                .unwrap()
                .lines()
                .for_each(|line| _ = kill_process(pid(line), Signal::KILL)),
        }
        assert!(!launcher.wait(SOON).status.success());
        assert!(eventually(SOON, || marked(&mark).is_empty() && traces() <= before), "{victims}: {:?}", marked(&mark));
    }
}
