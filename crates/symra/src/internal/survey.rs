//! What `symra doctor` asks the library, so that it judges as links do.

use crate::error::{Doing, Result};
use crate::gpu::{Aperture, Block, Copies};
use crate::job::Whereabouts;
use crate::memory::budget;
use crate::{Access, Endpoint, Route, Settings};

pub use crate::error::size;
pub use crate::transport::verbs::trial::{Addresses, Candidate, Card, Rails, Trial};
pub use crate::transport::verbs::{FOR_EACH_PEER as LOCKED_FOR_EACH_PEER, locked_limit, why_unused};

/// Equal for the processes that could map each other's memory.
pub fn host_id(settings: &Settings) -> Result<u64> {
    Ok(Whereabouts::own(&Settings { transport: None, ..settings.clone() }, 0)?.host)
}

/// The bytes of host memory that this process can take without being killed.
pub fn free_memory() -> Option<u64> {
    [budget::host(), budget::cgroup()].into_iter().flatten().map(|room| room.bytes).min()
}

/// The bytes of a GPU's BAR1 aperture that are in use, and all of them. `None` without NVML.
pub fn bar1(gpu: usize) -> Result<Option<(u64, u64)>> {
    Ok(Aperture::new(Copies::of(gpu)?, None).usage())
}

/// Registers new memory of the host or of a GPU without staging, and frees it again.
pub fn try_registration(endpoint: &Endpoint, gpu: Option<usize>, len: usize) -> Result<Route> {
    // SAFETY: the region is released before the memory is, and nobody has its descriptor.
    let register = |start| unsafe { endpoint.register(start, len, Access::ReadWrite.without_staging()) };
    if let Some(gpu) = gpu {
        let block = Block::new(Copies::of(gpu)?, len)?;
        return register(block.bytes.start as _).map(|region| region.info().route);
    }
    // Untouched, so that a refusal costs no memory.
    let mut memory = Vec::<u8>::new();
    memory.try_reserve_exact(len).map_err(std::io::Error::from).doing("allocate memory")?;
    register(memory.as_mut_ptr()).map(|region| region.info().route)
}
