//! Puts from rank 0 to rank 1, by symra: its flow, and remote copies.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use symra::{Endpoint, Import, Path, Piece, Region, Route, Settings, Transfer};

use super::load::{Load, Shape, Target, Traffic, Way, allocate};
use super::nic;
use super::ranks::Ranks;

/// An endpoint on each rank, and so links of their own.
pub struct Carrier {
    endpoint: Endpoint,
    class: u8,
    background_class: u8,
    /// The only RDMA device that it may use, so that it is known which it does.
    nic: Option<String>,
    /// That of the connection which its first import opened.
    interface: OnceCell<Option<String>>,
}

/// Which puts to set up.
pub struct Puts<'a> {
    pub name: String,
    pub shape: Shape,
    pub carrier: &'a Carrier,
    /// The GPUs of the source and the target, where they are not on the host.
    pub gpus: [Option<usize>; 2],
    pub is_background: bool,
}

impl Carrier {
    pub fn open(settings: &Settings, nic: Option<String>, class: u8, background_class: u8) -> Result<Self> {
        let mut settings = settings.clone();
        settings.verbs_devices = nic.clone().map(|nic| vec![nic]).or(settings.verbs_devices);
        settings.traffic_class = Some(class);
        settings.background_traffic_class = Some(background_class);
        Ok(Self { endpoint: Endpoint::with(&settings)?, class, background_class, nic, interface: OnceCell::new() })
    }
}

impl Puts<'_> {
    /// Collective. Rank 0 gets the load, and rank 1 adds its side to `targets`.
    pub fn set_up(self, ranks: &Ranks, targets: &mut Vec<Region>) -> Result<Option<Load<'static>>> {
        let Self { name, shape, carrier, gpus, is_background } = self;
        let region = ranks.agree(allocate(&carrier.endpoint, gpus[ranks.0.my_pe()], shape.size))?;
        let [_, (index, descriptor)] = ranks.exchange(&(targets.len(), region.export()))?;
        let before = nic::connections();
        let import = ranks.is_first().then(|| carrier.endpoint.import(&descriptor)).transpose();
        let opened = nic::connections().into_iter().find(|ends| !before.contains(ends));
        let Some(import) = ranks.agree(import.map_err(Into::into))? else {
            targets.push(region);
            return Ok(None);
        };

        let class = if is_background { carrier.background_class } else { carrier.class };
        let staged =
            if region.info().route == Route::Staged && import.path() != Path::Mapped { ", staged" } else { "" };
        let path = format!("symra by {}{staged}", import.path());
        let way = match import.path() {
            Path::Verbs => nic::over_rdma(path, carrier.nic.iter().cloned().collect(), class),
            Path::Tcp => {
                let interface = carrier.interface.get_or_init(|| opened.and_then(nic::interface_of));
                Way { path, nics: Vec::new(), interfaces: interface.iter().cloned().collect(), class: Some(class) }
            }
            _ => Way { path, ..Way::default() },
        };
        let (endpoint, source) = (carrier.endpoint.clone(), region.clone());
        let traffic =
            Sender { under_way: VecDeque::new(), pieces: Vec::new(), import, source, endpoint, is_background };
        Ok(Some(Load { name, traffic: Box::new(traffic), shape, way, source: region, target: Target::There(index) }))
    }
}

struct Sender {
    under_way: VecDeque<Transfer>,
    /// All alike, and at least as many as the next batch has.
    pieces: Vec<Piece>,
    import: Import,
    source: Region,
    endpoint: Endpoint,
    is_background: bool,
}

impl Traffic for Sender {
    fn announce(&mut self, count: u64) -> Result<()> {
        let whole = Piece { local: 0, remote: 0, len: self.import.len() };
        self.pieces.resize(self.pieces.len().max(count as usize), whole);
        Ok(())
    }

    fn post(&mut self, count: u64) -> Result<()> {
        let mut batch = self.endpoint.batch();
        if self.is_background {
            batch.background();
        }
        self.under_way.push_back(batch.write(&self.source, &self.import, &self.pieces[..count as usize]).start()?);
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        Ok(self.under_way.pop_front().expect("one was posted").wait(Duration::MAX)?)
    }
}
