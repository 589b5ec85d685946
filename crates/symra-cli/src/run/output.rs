//! Forwards what the PEs print, in whole lines.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::process::Command;
use std::thread::JoinHandle;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, FdFlags, fcntl_setfd};

/// A longer line is passed on in parts, so that binary output needs no more memory than this.
const LONGEST_LINE: usize = 16 << 20;
/// On a terminal, PE 0's unfinished line is shown after this much silence, since it may be a prompt.
const PROMPT_AFTER: Duration = Duration::from_millis(200);

const STDOUT: usize = 0;
const STDERR: usize = 1;

#[derive(Default)]
pub struct Output {
    streams: Vec<Stream>,
}

struct Stream {
    /// `None` for the launcher's own words.
    pe: Option<usize>,
    sink: usize,
    source: File,
    unfinished: Vec<u8>,
}

pub struct Forwarding {
    /// Hangs up once everything has been forwarded.
    pub done: PipeReader,
    thread: JoinHandle<bool>,
}

impl Output {
    pub fn capture(&mut self, pe: usize, command: &mut Command) -> io::Result<()> {
        // Programs buffer whole blocks for a pipe, which would keep a watching user waiting.
        let stdout = io::stdout().is_terminal().then(pseudo_terminal).flatten().map_or_else(pipe, Ok)?;
        command.stdout(self.add(Some(pe), STDOUT, stdout)).stderr(self.add(Some(pe), STDERR, pipe()?));
        Ok(())
    }

    /// A way to standard error that never blocks, and that follows what the PEs have written so far.
    pub fn own_words(&mut self) -> io::Result<PipeWriter> {
        Ok(self.add(None, STDERR, pipe()?).into())
    }

    fn add(&mut self, pe: Option<usize>, sink: usize, (ours, theirs): (OwnedFd, OwnedFd)) -> OwnedFd {
        // The launcher's words stay last.
        let place = self.streams.iter().position(|stream| stream.pe.is_none()).unwrap_or(self.streams.len());
        self.streams.insert(place, Stream { pe, sink, source: ours.into(), unfinished: Vec::new() });
        theirs
    }

    pub fn forward(self) -> io::Result<Forwarding> {
        let (done, working) = io::pipe()?;
        let thread = std::thread::Builder::new().spawn(move || {
            let _working = working;
            forward(self.streams)
        })?;
        Ok(Forwarding { done, thread })
    }
}

impl Forwarding {
    /// Whether nothing was lost.
    pub fn finish(self) -> bool {
        self.thread.join().unwrap_or(false)
    }
}

fn pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    io::pipe().map(|(reader, writer)| (reader.into(), writer.into()))
}

fn pseudo_terminal() -> Option<(OwnedFd, OwnedFd)> {
    let (mut ours, mut theirs) = (-1, -1);
    // SAFETY: the structs are plain data, and the new descriptors become ours.
    let ends = unsafe {
        let (mut raw, mut size): (libc::termios, libc::winsize) = std::mem::zeroed();
        libc::cfmakeraw(&mut raw);
        libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut size);
        let opened = libc::openpty(&mut ours, &mut theirs, std::ptr::null_mut(), &raw, &size) == 0;
        opened.then(|| (OwnedFd::from_raw_fd(ours), OwnedFd::from_raw_fd(theirs)))?
    };
    fcntl_setfd(&ends.0, FdFlags::CLOEXEC).and(fcntl_setfd(&ends.1, FdFlags::CLOEXEC)).ok().map(|()| ends)
}

fn forward(mut streams: Vec<Stream>) -> bool {
    let mut sinks = [Sink::new(io::stdout()), Sink::new(io::stderr())];
    let mut buffer = vec![0; 64 << 10];
    while !streams.is_empty() {
        let is_prompt =
            |stream: &Stream| stream.pe == Some(0) && sinks[stream.sink].is_terminal && !stream.unfinished.is_empty();
        let prompt = streams.iter().position(is_prompt);
        let mut sources: Vec<_> = streams.iter().map(|stream| PollFd::new(&stream.source, PollFlags::IN)).collect();
        let timeout = prompt.and_then(|_| PROMPT_AFTER.try_into().ok());
        let silence = poll(&mut sources, timeout.as_ref()) == Ok(0);
        let mut ready = sources.iter().map(|source| !source.revents().is_empty()).collect::<Vec<_>>().into_iter();
        if let Some(stream) = prompt.filter(|_| silence).map(|index| &mut streams[index]) {
            sinks[stream.sink].write(stream.pe, &std::mem::take(&mut stream.unfinished));
        }
        // Closing the streams of a broken sink lets the PEs see that it broke.
        streams.retain_mut(|stream| {
            let sink = &mut sinks[stream.sink];
            (ready.next() != Some(true) || stream.pass_on(&mut buffer, sink)) && sink.error.is_none()
        });
    }
    let lost = sinks.iter().filter_map(|sink| sink.error).find(|&error| error != Errno::PIPE);
    lost.inspect(|error| {
        sinks[STDERR].write(None, format!("symra: cannot write the job's output: {error}\n").as_bytes())
    })
    .is_none()
}

impl Stream {
    /// Returns false at the end of the stream.
    fn pass_on(&mut self, buffer: &mut [u8], sink: &mut Sink) -> bool {
        let new = match self.source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return true,
            // A pseudo-terminal ends with an error.
            read => &buffer[..read.unwrap_or(0)],
        };
        let after_last_line = new.iter().rev().position(|&byte| byte == b'\n');
        self.unfinished.extend_from_slice(new);
        let len = self.unfinished.len();
        let whole =
            after_last_line.map_or(if new.is_empty() || len > LONGEST_LINE { len } else { 0 }, |rest| len - rest);
        sink.write(self.pe, self.unfinished.drain(..whole).as_slice());
        !new.is_empty()
    }
}

struct Sink {
    file: Box<dyn AsFd>,
    is_terminal: bool,
    /// Who wrote last, if they stopped within a line.
    mid_line: Option<Option<usize>>,
    error: Option<Errno>,
}

impl Sink {
    fn new(file: impl AsFd + IsTerminal + 'static) -> Self {
        Self { is_terminal: file.is_terminal(), file: Box::new(file), mid_line: None, error: None }
    }

    fn write(&mut self, pe: Option<usize>, bytes: &[u8]) {
        let Some(&last) = bytes.last() else { return };
        if self.mid_line.is_some_and(|writer| writer != pe) {
            self.write_all(b"\n");
        }
        self.write_all(bytes);
        self.mid_line = (last != b'\n').then_some(pe);
    }

    fn write_all(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() && self.error.is_none() {
            match rustix::io::write(&self.file, bytes) {
                Ok(written) => bytes = &bytes[written..],
                // A PE may have made the terminal non-blocking through its standard input.
                Err(Errno::AGAIN | Errno::INTR) => _ = poll(&mut [PollFd::new(&self.file, PollFlags::OUT)], None),
                Err(error) => self.error = Some(error),
            }
        }
    }
}
