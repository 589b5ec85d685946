//! Runs closures as the PEs of a job, and other programs, always under a deadline.
//!
//! A PE is this binary again, running the same test. It skips the test's earlier jobs, runs the closure
//! of its own, and exits. So a test must start the same jobs in the same order wherever it runs, and
//! whatever only the parent should do belongs in a closure that [`Job`] gives to the parent.

use std::cell::Cell;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, getppid, kill_process, set_parent_process_death_signal};
use symra::{Result, Settings, Ticket, World};

use crate::layout::Layout;

pub const DEADLINE: Duration = Duration::from_secs(60);

/// Tells a process which job of the test it is in, and which of that job's processes it is.
const ROLE: &str = "SUITE_ROLE";
/// What a process prints once it has found its closure.
const BEGUN: &str = "[the closure begins]\n";

/// How a process ended, and what it printed.
#[derive(Debug)]
pub struct Output {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl std::fmt::Display for Output {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}\n{}{}", self.status, self.stdout, self.stderr)
    }
}

/// A child whose output is kept. It is killed when this is dropped, or when the test's thread ends.
pub struct Process {
    child: Child,
    stdout: File,
    stderr: File,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        // Files, since a full pipe would stall the child and a grandchild could hold one open.
        let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().unwrap());
        command.stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
        let parent = rustix::process::getpid();
        let die_with_parent = move || {
            set_parent_process_death_signal(Some(Signal::KILL))?;
            if getppid() == Some(parent) { Ok(()) } else { Err(std::io::ErrorKind::NotFound.into()) }
        };
        // SAFETY: the closure only makes system calls.
        let child = unsafe { command.pre_exec(die_with_parent) }.spawn();
        Self { child: child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")), stdout, stderr }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&mut self, signal: Signal) {
        assert!(!self.has_ended(), "{signal:?} came too late: {}", self.end());
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Waits until standard output holds `text`.
    pub fn wait_for_output(&mut self, text: &str) {
        eventually(DEADLINE, || self.has_ended() || contents(&self.stdout).contains(text));
        assert!(contents(&self.stdout).contains(text), "{text:?} was not printed: {}", self.end());
    }

    /// The same for standard error.
    pub fn wait_for_error_output(&mut self, text: &str) {
        eventually(DEADLINE, || self.has_ended() || contents(&self.stderr).contains(text));
        assert!(contents(&self.stderr).contains(text), "{text:?} was not printed: {}", self.end());
    }

    /// Waits for the end, and panics if that takes longer than `deadline`.
    pub fn wait(mut self, deadline: Duration) -> Output {
        assert!(eventually(deadline, || self.has_ended()), "still running after {deadline:?}: {}", self.end());
        self.end()
    }

    fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    fn end(&mut self) -> Output {
        let _ = self.child.kill();
        Output { status: self.child.wait().unwrap(), stdout: contents(&self.stdout), stderr: contents(&self.stderr) }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn contents(file: &File) -> String {
    let mut bytes = vec![0; file.metadata().unwrap().len() as usize];
    file.read_exact_at(&mut bytes, 0).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Runs a program to its end, for at most a minute.
pub fn run(command: &mut Command) -> Output {
    Process::spawn(command).wait(DEADLINE)
}

/// Whether `holds` comes true within `deadline`.
pub fn eventually(deadline: Duration, mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !holds() {
        if start.elapsed() > deadline {
            return false;
        }
        std::thread::sleep((start.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(20)));
    }
    true
}

/// Exits with the status that `work` gives, or with 101 if it panics.
pub fn exit_after(work: impl FnOnce() -> i32) -> ! {
    std::process::exit(std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or(101))
}

/// Whether this process was started as one of a [`Job`].
pub fn is_a_pe() -> bool {
    std::env::var_os(ROLE).is_some()
}

/// Runs `work` on every PE of a new job, and passes if all succeed.
pub fn job(n_pes: usize, work: impl FnOnce(&World) -> Result<()>) {
    Job::new(n_pes).run(work);
}

/// [`job`], once for each size.
pub fn jobs(sizes: &[usize], work: impl Fn(&World) -> Result<()>) {
    sizes.iter().for_each(|&n_pes| job(n_pes, &work));
}

type Prepare<'a> = Box<dyn Fn(usize, &mut Command) + 'a>;

/// Processes that each get the variables of one PE of a new job.
pub struct Job<'a> {
    n_pes: usize,
    prepare: Vec<Prepare<'a>>,
}

impl<'a> Job<'a> {
    pub fn new(n_pes: usize) -> Self {
        Self { n_pes, prepare: Vec::new() }
    }

    /// Changes the command of each process, which is given with its index, before it starts.
    pub fn prepare(mut self, prepare: impl Fn(usize, &mut Command) + 'a) -> Self {
        self.prepare.push(Box::new(prepare));
        self
    }

    pub fn env(self, name: &'a str, value: &'a str) -> Self {
        self.prepare(move |_, command| _ = command.env(name, value))
    }

    /// Runs `work` on every PE between init and finalize, and passes if all succeed.
    pub fn run(self, work: impl FnOnce(&World) -> Result<()>) {
        self.run_bare(|_| {
            let world = symra::init()?;
            Layout::of_run().check(&world);
            // A panic, unlike a return, tells the other PEs that this one has died.
            work(&world).unwrap_or_else(|error| panic!("{error}"));
            world.finalize()
        });
    }

    /// Runs `work` in every process, with its index and before any init, and passes if all succeed.
    pub fn run_bare(self, work: impl FnOnce(usize) -> Result<()>) {
        self.outputs(work, all_passed);
    }

    /// As [`run_bare`](Self::run_bare), but the parent judges. An error is printed, and gives status 1.
    pub fn outputs(self, work: impl FnOnce(usize) -> Result<()>, judge: impl FnOnce(&[Output])) {
        self.supervise(work, |_| {}, judge);
    }

    /// As [`outputs`](Self::outputs), and the parent runs `meanwhile` as soon as all have started.
    pub fn supervise(
        self,
        work: impl FnOnce(usize) -> Result<()>,
        meanwhile: impl FnOnce(&mut [Process]),
        judge: impl FnOnce(&[Output]),
    ) {
        thread_local!(static JOBS: Cell<usize> = const { Cell::new(0) });
        let number = JOBS.replace(JOBS.get() + 1);
        if let Ok(role) = std::env::var(ROLE) {
            if let Some(index) = role.strip_prefix(&format!("{number}/")) {
                print!("{BEGUN}");
                let fails = || work(index.parse().unwrap()).inspect_err(|error| eprintln!("{error}")).is_err();
                exit_after(|| fails().into());
            }
            return;
        }

        let ticket = Ticket::new().unwrap();
        let mut processes: Vec<_> = (0..self.n_pes).map(|index| self.spawn(number, index, ticket)).collect();
        meanwhile(&mut processes);
        let in_time = eventually(DEADLINE, || processes.iter_mut().all(Process::has_ended));
        let mut outputs: Vec<_> = processes.iter_mut().map(Process::end).collect();
        assert!(in_time, "still running after {DEADLINE:?}: {}", report(&outputs));
        for output in &mut outputs {
            let (_, own) = output.stdout.split_once(BEGUN).unwrap_or_else(|| panic!("no closure ran: {output}"));
            output.stdout = own.into();
        }
        judge(&outputs);
    }

    fn spawn(&self, number: usize, index: usize, ticket: Ticket) -> Process {
        let test = std::thread::current();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["--exact", test.name().unwrap(), "--include-ignored", "--nocapture", "--format=terse"])
            .stdin(Stdio::null());
        // The runner then waits with no timeout, so that every test also checks that it is accused of no deadlock.
        command.env("RUST_TEST_THREADS", "1");
        Settings::VARIABLES.iter().for_each(|variable| _ = command.env_remove(variable.name));
        command.env(ROLE, format!("{number}/{index}")).env("SYMRA_TICKET", ticket.to_string());
        command.env("SYMRA_PE", index.to_string()).env("SYMRA_N_PES", self.n_pes.to_string());
        command.envs(Layout::of_run().variables(index));
        self.prepare.iter().for_each(|prepare| prepare(index, &mut command));
        Process::spawn(&mut command)
    }
}

pub fn all_passed(outputs: &[Output]) {
    assert!(outputs.iter().all(|output| output.status.success()), "{}", report(outputs));
}

/// Every process's end and output, for the message of a failed test.
pub fn report(outputs: &[Output]) -> String {
    let one = |(index, output)| format!("\n--- process {index} of {}: {output}", outputs.len());
    outputs.iter().enumerate().map(one).collect()
}
