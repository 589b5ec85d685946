//! The ways in which regions are reached, and another process that does with them as it is told.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous, munmap};
use symra::{Access, Endpoint, Import, Path, Piece, Region, Result, Settings, Transport};

use crate::harness::{DEADLINE, Process, exit_after};
use crate::probe::count_entries;
use crate::verbs::pattern;

const PUPPET: &str = "SUITE_PUPPET";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    /// Memory that the endpoint has allocated.
    Mapped,
    /// The program's own, on the same host.
    CrossMemory,
    Tcp,
    Verbs,
    MappedGpu,
    /// Staged.
    GpuOverTcp,
}

impl Way {
    const ALL: [Self; 6] = [Self::Mapped, Self::CrossMemory, Self::Tcp, Self::Verbs, Self::MappedGpu, Self::GpuOverTcp];

    pub fn path(self) -> Path {
        [Path::Mapped, Path::CrossMemory, Path::Tcp, Path::Verbs, Path::Mapped, Path::Tcp][self as usize]
    }

    pub fn is_linked(self) -> bool {
        matches!(self.path(), Path::Tcp | Path::Verbs)
    }

    pub fn is_on_gpu(self) -> bool {
        matches!(self, Self::MappedGpu | Self::GpuOverTcp)
    }

    pub fn settings(self) -> Settings {
        let mut settings = Settings::from_env().unwrap();
        settings.endpoint_address = settings.endpoint_address.or("127.0.0.1:0".parse().ok());
        settings.transport =
            self.is_linked().then_some(if self == Self::Verbs { Transport::Verbs } else { Transport::Tcp });
        settings
    }

    /// One that has had a region on the GPU, if this way is about that.
    pub fn endpoint(self) -> Endpoint {
        let endpoint = Endpoint::with(&self.settings()).unwrap();
        self.is_on_gpu().then(|| endpoint.alloc_on_gpu(0, 1).unwrap());
        endpoint
    }

    /// With the [`pattern`] of a seed, or zeroed for the seed 0.
    pub fn region(self, endpoint: &Endpoint, len: usize, seed: usize) -> Owned {
        let pages = (self != Self::Mapped && !self.is_on_gpu()).then(|| Pages::at(0, len));
        let region = match &pages {
            // SAFETY: they are dropped after the region.
            Some(pages) => unsafe { endpoint.register(pages.0 as _, len, Access::ReadWrite) },
            None if self.is_on_gpu() => endpoint.alloc_on_gpu(0, len),
            None => endpoint.alloc(len),
        };
        let region = Owned { region: region.unwrap(), _pages: pages };
        (seed != 0).then(|| region.write(0, &pattern(seed, len)).unwrap());
        region
    }

    /// Asserts the path.
    pub fn import(self, endpoint: &Endpoint, descriptor: &[u8]) -> Import {
        let import = endpoint.import(descriptor).unwrap();
        assert_eq!(import.path(), self.path(), "{self:?}");
        import
    }
}

/// Private memory, at a given address or else at any.
pub struct Pages(pub usize, usize);

impl Pages {
    pub fn at(address: usize, len: usize) -> Self {
        let place = if address == 0 { MapFlags::empty() } else { MapFlags::FIXED_NOREPLACE };
        // SAFETY: it replaces nothing.
        let start = unsafe {
            mmap_anonymous(
                address as _,
                len,
                ProtFlags::READ | ProtFlags::WRITE,
                MapFlags::PRIVATE | MapFlags::NORESERVE | place,
            )
        };
        Self(start.unwrap() as usize, len)
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: they are no longer used.
        unsafe { munmap(self.0 as _, self.1) }.unwrap();
    }
}

pub struct Owned {
    region: Region,
    _pages: Option<Pages>,
}

impl std::ops::Deref for Owned {
    type Target = Region;

    fn deref(&self) -> &Region {
        &self.region
    }
}

pub fn contents(region: &Region) -> Vec<u8> {
    let mut bytes = vec![0; region.info().len];
    region.read(0, &mut bytes).map(|()| bytes).unwrap()
}

pub fn fetch(import: &Import) -> Result<Vec<u8>> {
    let mut bytes = vec![0; import.len()];
    import.read(0, &mut bytes).map(|()| bytes)
}

pub fn whole(len: usize) -> [Piece; 1] {
    [Piece { local: 0, remote: 0, len }]
}

/// This binary again, in the same test. Each test calls [`obey_if_puppet`] first.
pub struct Puppet {
    pub process: Process,
    line: RefCell<BufReader<UnixStream>>,
}

impl Puppet {
    pub fn new(way: Way) -> Self {
        Self::prepared(way, std::thread::current().name().unwrap(), |_| {})
    }

    pub fn prepared(way: Way, test: &str, prepare: impl FnOnce(&mut Command)) -> Self {
        let (ours, theirs) = UnixStream::pair().unwrap();
        ours.set_read_timeout(Some(DEADLINE)).unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", test, "--include-ignored", "--nocapture"]).env(PUPPET, (way as usize).to_string());
        prepare(command.stdin(OwnedFd::from(theirs)));
        Self { process: Process::spawn(&mut command), line: BufReader::new(ours).into() }
    }

    pub fn tell(&self, order: &str) {
        writeln!(self.line.borrow().get_ref(), "{order}").unwrap();
    }

    pub fn answer(&self) -> String {
        let mut answer = String::new();
        assert!(self.line.borrow_mut().read_line(&mut answer).unwrap() > 0, "the puppet has ended");
        answer.trim_end().into()
    }

    pub fn ask(&self, order: &str) -> String {
        self.tell(order);
        self.answer()
    }

    /// For an order that makes a region. They are numbered from 0.
    pub fn descriptor(&self, order: &str) -> Vec<u8> {
        let answer = self.ask(order);
        hex::decode(&answer).unwrap_or_else(|_| panic!("{order}: {answer}"))
    }
}

pub fn obey_if_puppet() {
    if let Ok(way) = std::env::var(PUPPET) {
        exit_after(|| obey(Way::ALL[way.parse::<usize>().unwrap()]));
    }
}

fn obey(way: Way) -> i32 {
    let line = UnixStream::from(std::io::stdin().as_fd().try_clone_to_owned().unwrap());
    let (endpoint, mut regions) = (way.endpoint(), Vec::<Option<Owned>>::new());
    for order in BufReader::new(&line).lines().map(Result::unwrap) {
        let words = Vec::from_iter(order.split(' '));
        let number = |index: usize| words[index].parse::<usize>().unwrap();
        let region = |index| regions[number(index)].as_ref().unwrap();
        let answer = match words[0] {
            // Length, seed, and for the second an address.
            "make" | "make_at" => {
                let made = match words[0] {
                    "make" => way.region(&endpoint, number(1), number(2)),
                    _ => fixed(&endpoint, number(1), number(2), number(3)),
                };
                (hex::encode(made.export()), regions.push(Some(made))).0
            }
            "holds" => (contents(region(1)) == pattern(number(2), region(1).info().len)).to_string(),
            "imports" => region(1).imports().to_string(),
            "release" => regions[number(1)].take().is_some().to_string(),
            "descriptors" => count_entries("/proc/self/fd").to_string(),
            "notification" => {
                let next = endpoint.next_notification(Duration::from_millis(number(1) as u64));
                next.map_or("none".into(), |it| it.tag.to_string())
            }
            // Answers once it has begun, and again with the error that ends it.
            "hammer" => {
                let import = way.import(&endpoint, &hex::decode(words[1]).unwrap());
                let (source, pieces) = (way.region(&endpoint, import.len(), 7), whole(import.len()));
                let write = || endpoint.batch().write(&source, &import, &pieces).start()?.wait(DEADLINE);
                write().map(|()| writeln!(&line, "begun").unwrap()).unwrap();
                std::iter::repeat_with(write).find_map(Result::err).unwrap().to_string()
            }
            "restart" => {
                writeln!(&line, "restarting").unwrap();
                panic!("{}", Command::new(std::env::current_exe().unwrap()).args(std::env::args().skip(1)).exec())
            }
            other => panic!("there is no order {other}"),
        };
        writeln!(&line, "{answer}").unwrap();
    }
    0
}

fn fixed(endpoint: &Endpoint, len: usize, seed: usize, address: usize) -> Owned {
    let pages = Pages::at(address, len);
    // SAFETY: they are dropped after the region.
    let region = unsafe { endpoint.register(pages.0 as _, len, Access::ReadWrite) }.unwrap();
    region.write(0, &pattern(seed, len)).unwrap();
    Owned { region, _pages: Some(pages) }
}
