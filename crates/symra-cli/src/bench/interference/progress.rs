//! One line that says what runs now, and a word when a step takes long.

use std::io::{IsTerminal, Write, stderr, stdout};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

const REPORT_AFTER: Duration = Duration::from_secs(60);
/// Back to the start of the line, which is cleared.
const CLEAR: &str = "\r\x1b[K";

enum News {
    Steps(u64),
    Step(String),
}

/// Dropping it clears the line.
pub struct Progress(Option<(Sender<News>, JoinHandle<()>)>);

impl Progress {
    pub fn start(is_wanted: Option<bool>) -> Self {
        let mut line: Box<dyn Write + Send> = match is_wanted {
            Some(true) => Box::new(stderr()),
            None if stderr().is_terminal() => Box::new(stderr()),
            // `symra run` gives its PEs a terminal only there.
            None if stdout().is_terminal() => Box::new(stdout()),
            _ => Box::new(std::io::sink()),
        };
        let (news, inbox) = channel();
        let thread = std::thread::spawn(move || {
            let mut show = |text: &str| _ = line.write_all(format!("{CLEAR}{text}").as_bytes()).and(line.flush());
            let (mut step, mut number, mut steps, mut patience) = (String::from("setting up"), 0, 0, REPORT_AFTER);
            loop {
                match inbox.recv_timeout(patience) {
                    Ok(News::Steps(count)) => steps = count,
                    Ok(News::Step(next)) => {
                        (step, number, patience) = (next, number + 1, REPORT_AFTER);
                        show(&format!("[{number}/{steps}] {step}"));
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        show("");
                        eprintln!("symra: has spent {REPORT_AFTER:?} on one step, and goes on: {step}");
                        patience = Duration::MAX;
                    }
                    Err(RecvTimeoutError::Disconnected) => return show(""),
                }
            }
        });
        Self(Some((news, thread)))
    }

    pub fn expect(&self, steps: u64) {
        self.tell(News::Steps(steps));
    }

    pub fn step(&self, what: String) {
        self.tell(News::Step(what));
    }

    fn tell(&self, news: News) {
        self.0.as_ref().map(|(sender, _)| sender.send(news));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.take().map(|(sender, thread)| (drop(sender), thread.join()));
    }
}
