//! The program's global variables as symmetric memory, among the PEs that run the same executable.

use std::os::fd::AsFd;

use serde::{Deserialize, Serialize};

use crate::endpoint::{FileCard, SharedFile, Switchboard};
use crate::error::{Doing, Result};
use crate::memory::{Image, Segment, Windows, globals};
use crate::transport::RegionKey;

pub(crate) struct Globals {
    /// A PE that is refused is not mapped.
    pub(crate) variables: Segment,
    /// They are the same in every copy of the executable, so each PE's are read from this one's.
    pub(crate) constants: Segment,
    pub(crate) none_refused: bool,
    /// Or why an address outside the heap is not symmetric.
    pub(crate) shared: Result<Shared, String>,
}

pub(crate) struct Shared {
    image: Image,
    card: GlobalsCard,
    /// Once it is known who shares the host.
    windows: Option<Windows>,
    _region: SharedFile,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct GlobalsCard {
    executable: u64,
    descriptor: FileCard,
}

impl Globals {
    pub(super) fn export(endpoint: &Switchboard) -> Result<Self> {
        let shared = match globals::file() {
            Ok(file) => {
                let image = Image::of_program();
                let (len, executable) = (image.variables().len(), image.identity().doing("identify the executable")?);
                let region = endpoint.export(file.into(), len)?;
                let card = GlobalsCard { executable, descriptor: region.card };
                Ok(Shared { image, card, windows: None, _region: region })
            }
            Err(why) => Err(why),
        };
        Ok(Self { variables: Segment::default(), constants: Segment::default(), none_refused: false, shared })
    }

    pub(super) fn card(&self) -> Option<GlobalsCard> {
        self.shared.as_ref().ok().map(|shared| shared.card)
    }

    pub(super) fn import(
        &mut self,
        endpoint: &Switchboard,
        me: usize,
        near: &[usize],
        cards: &[Option<GlobalsCard>],
    ) -> Result<()> {
        let Ok(Shared { image, card: own, windows, .. }) = &mut self.shared else { return Ok(()) };
        let (variables, constants) = (image.variables(), image.constants());
        let windows = windows.insert(Windows::reserve(me, near, variables.len())?);
        let mut bases = windows.bases(cards.len());
        for (pe, card) in cards.iter().enumerate() {
            match card.filter(|card| (card.executable, card.descriptor.len) == (own.executable, variables.len())) {
                _ if pe == me => bases[pe] = variables.start,
                Some(_) if bases[pe] == Segment::LINKED => {}
                Some(card) => windows.map(pe, 0..variables.len(), endpoint.import(&card.descriptor)?.as_fd())?,
                None => bases[pe] = Segment::REFUSED,
            }
        }
        self.none_refused = !bases.contains(&Segment::REFUSED);
        let own_constants = bases.iter().map(|&base| if base == Segment::REFUSED { base } else { constants.start });
        self.constants = Segment::new(RegionKey::GLOBALS, own_constants.collect(), me, constants.len());
        self.variables = Segment::new(RegionKey::GLOBALS, bases, me, variables.len());
        Ok(())
    }
}
