//! How much memory NICs may be given. What does not fit is staged.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustix::process::{Resource, getrlimit};
use rustix::thread::{CapabilitySet, capabilities};

use crate::error::size;

/// Of locked memory, this is left for the buffers of links, which cannot do without: enough for so many of them.
const FOR_LINKS: u64 = 8 << 20;
/// What the two links with one peer pin, rounded up.
pub const FOR_EACH_PEER: u64 = 1 << 20;

/// The bytes that this thread may pin, if there is a limit.
pub fn locked_limit() -> Option<u64> {
    let is_exempt = capabilities(None).is_ok_and(|own| own.effective.contains(CapabilitySet::IPC_LOCK));
    getrlimit(Resource::Memlock).current.filter(|_| !is_exempt)
}

pub(crate) struct Budget {
    limit: u64,
    used: AtomicU64,
    /// Completes "the 220 MiB that ...".
    source: String,
    remedy: &'static str,
}

/// Bytes of a budget, until it is dropped.
pub(crate) struct Share(Arc<Budget>, u64);

impl Budget {
    pub(crate) fn new(limit: u64, source: String, remedy: &'static str) -> Arc<Self> {
        Arc::new(Self { limit, used: 0.into(), source, remedy })
    }

    pub(super) fn of_host(setting: Option<usize>, peers: usize) -> Arc<Self> {
        let locked = locked_limit().unwrap_or(u64::MAX);
        let left = locked - FOR_LINKS.max(FOR_EACH_PEER * peers as u64).min(locked / 2);
        match setting.filter(|&limit| limit as u64 <= left) {
            Some(limit) => Self::new(limit as u64, "SYMRA_PIN_LIMIT allows".into(), "raise it"),
            None => Self::new(left, format!("links leave of the {} that `ulimit -l` allows", size(locked)), "raise it"),
        }
    }

    pub(crate) fn take(self: &Arc<Self>, len: usize) -> Result<Share, String> {
        let fits = |used: u64| used.checked_add(len as u64).filter(|&total| total <= self.limit);
        match self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fits) {
            Ok(_) => Ok(Share(self.clone(), len as u64)),
            Err(used) => Err(shortage(used, self.limit, &self.source, self.remedy)),
        }
    }
}

pub(crate) fn shortage(used: u64, limit: u64, source: &str, remedy: &str) -> String {
    format!("{} are in use of the {} that {source}: {remedy}", size(used), size(limit))
}

impl Drop for Share {
    fn drop(&mut self) {
        self.0.used.fetch_sub(self.1, Ordering::Relaxed);
    }
}
