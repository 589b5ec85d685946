//! One kind of traffic, whoever carries it: how it is posted, which way it takes, and how its data is checked.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use symra::{Endpoint, Region};

use super::ranks::{Order, Ranks};

/// The name of that load.
pub const FLOW: &str = "flow";

/// Moves the same bytes again and again. Batches end in the order in which they were posted.
pub trait Traffic: Send {
    /// What must come before a batch, and is not timed.
    fn announce(&mut self, _count: u64) -> Result<()> {
        Ok(())
    }

    /// Starts a batch of `count` transfers, without waiting for any.
    fn post(&mut self, count: u64) -> Result<()>;

    /// Waits until all of the oldest batch has arrived.
    fn wait(&mut self) -> Result<()>;
}

#[derive(Clone, Copy)]
pub struct Shape {
    /// The bytes of one transfer.
    pub size: usize,
    pub iters: Count,
    pub warmup: Count,
}

#[derive(Clone, Copy)]
pub enum Count {
    Exactly(u64),
    /// Fewer where these would take too long.
    AtMost(u64),
}

impl Count {
    /// How many it is, if they should take about `span` and one takes `each`.
    pub fn within(self, span: Duration, each: Duration) -> u64 {
        match self {
            Self::Exactly(count) => count,
            Self::AtMost(most) => most.min(span.div_duration_f64(each).ceil() as u64),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtMost(_) => f.write_str("unset"),
        }
    }
}

/// The way that traffic really takes out of rank 0.
#[derive(Clone, Default, Serialize)]
pub struct Way {
    pub path: String,
    /// RDMA devices.
    pub nics: Vec<String>,
    /// Network interfaces: those of the devices, or of sockets.
    pub interfaces: Vec<String>,
    /// `None` if its packets carry none, or it has no packets.
    pub class: Option<u8>,
}

impl Way {
    pub fn shares_a_nic_with(&self, other: &Self) -> bool {
        let is_shared = |name: &String| name != "lo" && other.nics.iter().chain(&other.interfaces).any(|it| it == name);
        self.nics.iter().chain(&self.interfaces).any(is_shared)
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.nics.join(", "), self.interfaces.join(", ")) {
            (nics, interfaces) if nics.is_empty() && interfaces.is_empty() => write!(f, "{}; no NIC", self.path),
            (nics, interfaces) if nics.is_empty() || interfaces.is_empty() => {
                write!(f, "{}; NIC {nics}{interfaces}", self.path)
            }
            (nics, interfaces) => write!(f, "{}; NIC {nics} ({interfaces})", self.path),
        }?;
        match self.class {
            Some(class) => write!(f, "; class {class} (DSCP {})", class >> 2),
            None => f.write_str("; no class"),
        }
    }
}

/// As rank 0 has it.
pub struct Load<'a> {
    pub name: String,
    pub shape: Shape,
    pub way: Way,
    pub source: Region,
    pub target: Target,
    /// It keeps the memory that it moves, and so is dropped last.
    pub traffic: Box<dyn Traffic + 'a>,
}

pub enum Target {
    Here(Region),
    /// By its index among rank 1's.
    There(usize),
}

impl Load<'_> {
    /// Gives the source bytes that the target has never held, and returns their seed.
    pub fn renew(&self) -> Result<u64> {
        let seed = fastrand::u64(..);
        for_each_part(&self.source, seed, |offset, part| Ok(self.source.write(offset, part)?)).map(|()| seed)
    }

    pub fn check(&self, ranks: &Ranks, seed: u64) -> Result<()> {
        let checked = match &self.target {
            Target::Here(region) => check(region, seed),
            &Target::There(index) => ranks.tell(Order::Check(index, seed)).and_then(|()| ranks.agree(Ok(()))),
        };
        checked.with_context(|| format!("checking the data of the {}", self.name))
    }
}

pub fn check(region: &Region, seed: u64) -> Result<()> {
    let mut found = Vec::new();
    for_each_part(region, seed, |offset, expected| {
        found.resize(expected.len(), 0);
        region.read(offset, &mut found)?;
        if found != expected {
            let index = found.iter().zip(expected).take_while(|(found, expected)| found == expected).count();
            bail!("byte {} arrived as {}, and was sent as {}", offset + index, found[index], expected[index]);
        }
        Ok(())
    })
}

/// Makes the bytes of a seed in parts, so that a large buffer needs no second one.
fn for_each_part(region: &Region, seed: u64, mut take: impl FnMut(usize, &[u8]) -> Result<()>) -> Result<()> {
    const PART: usize = 1 << 20;
    let (len, mut random) = (region.info().len, fastrand::Rng::with_seed(seed));
    let mut part = vec![0; len.min(PART)];
    (0..len).step_by(PART).try_for_each(|offset| {
        let part = &mut part[..PART.min(len - offset)];
        random.fill(part);
        take(offset, part)
    })
}

/// On that GPU, or else on the host.
pub fn allocate(endpoint: &Endpoint, gpu: Option<usize>, len: usize) -> Result<Region> {
    Ok(gpu.map_or_else(|| endpoint.alloc(len), |gpu| endpoint.alloc_on_gpu(gpu, len))?)
}

/// An endpoint for buffers that symra only fills and reads, and never shows to a NIC.
pub fn private_endpoint() -> Result<Endpoint> {
    let mut settings = symra::Settings::default();
    settings.transport = Some(symra::Transport::Shm);
    Ok(Endpoint::with(&settings)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_byte_is_found_and_named() {
        let region = private_endpoint().unwrap().alloc((2 << 20) + 3).unwrap();
        for_each_part(&region, 7, |offset, part| Ok(region.write(offset, part)?)).unwrap();
        check(&region, 7).unwrap();
        assert!(check(&region, 8).is_err());
        let (last, mut byte) = ((2 << 20) + 2, [0]);
        region.read(last, &mut byte).and_then(|()| region.write(last, &[!byte[0]])).unwrap();
        assert!(check(&region, 7).unwrap_err().to_string().starts_with("byte 2097154 arrived as"));
    }
}
