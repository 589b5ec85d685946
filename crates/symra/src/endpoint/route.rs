//! How links get at a region: by a NIC that has it, or by copies.

use std::fmt;
use std::sync::Arc;

use super::Endpoint;
use super::region::Local;
use crate::error::{Error, Result};
use crate::gpu::{Aperture, Place};
use crate::process::lock;
use crate::transport::verbs::Share;

/// How a region's bytes get to and from a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Route {
    /// There is no NIC, and TCP sends and receives host memory in place.
    Socket,
    /// NICs read and write it in place.
    Pinned,
    /// The same, and they ask for its pages as they need them.
    OnDemand,
    /// NICs read and write the GPU's memory, which they got as a dma-buf.
    DmaBuf,
    /// The same, through nvidia-peermem.
    PeerMem,
    /// It is copied through pinned buffers.
    Staged,
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["socket", "pinned", "on demand", "dma-buf", "nvidia-peermem", "staged"][*self as usize])
    }
}

pub(super) struct Choice {
    pub(super) route: Route,
    pub(super) why: String,
    /// Of a GPU's aperture.
    pub(super) share: Option<Share>,
}

impl Endpoint {
    /// Gives the memory to the NICs if they take it.
    ///
    /// # Safety
    /// It stays mapped until its pins are cleared.
    pub(super) unsafe fn choose_route(&self, Local { memory, place, .. }: &Local, may_stage: bool) -> Result<Choice> {
        let nics = self.0.network.wires.nics();
        let direct = match (place, nics) {
            (Place::Gpu(gpu), nics) => {
                let new = || Arc::new(Aperture::new(gpu.clone(), self.0.bar1_limit));
                let aperture = lock(&self.0.apertures).entry(gpu.ordinal()).or_insert_with(new).clone();
                // SAFETY: the caller's promise.
                let shown = nics.map_err(String::from).and_then(|nics| unsafe { aperture.show(nics, memory) });
                shown.map(|(route, share)| (route, Some(share)))
            }
            (_, Err(why)) => return Ok(Choice { route: Route::Socket, why: why.into(), share: None }),
            // SAFETY: as above.
            (_, Ok(nics)) => unsafe { nics.pin(memory, nics.host_method()) }
                .map(|()| (if memory.pins.is_on_demand() { Route::OnDemand } else { Route::Pinned }, None)),
        };
        match direct {
            Ok((route, share)) => Ok(Choice { route, why: "the NICs have registered it".into(), share }),
            Err(cause) if !may_stage => Err(Error::NeedsStaging { requested: memory.len() as u64, cause }),
            Err(why) => {
                nics.iter().for_each(|nics| nics.say_once_that_it_stages(&why));
                Ok(Choice { route: Route::Staged, why, share: None })
            }
        }
    }
}
