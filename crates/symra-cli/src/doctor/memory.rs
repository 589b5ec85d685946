//! The limit on locked memory, and the largest registration that really succeeds.

use std::net::Ipv4Addr;

use symra::internal::survey::{self, LOCKED_FOR_EACH_PEER, size};
use symra::{Endpoint, Route, Settings};

use super::finding::{Finding, about};
use super::gpu;

/// The smallest registration that is tried, and the page of a BAR1 aperture.
pub const STEP: usize = 64 << 10;
const RAISE: &str = "make `ulimit -l` unlimited: memlock in limits.conf, LimitMEMLOCK for a service, or \
                     --ulimit memlock=-1 for a container";

pub struct Facts {
    locked_limit: Option<u64>,
    total: u64,
    has_rails: bool,
    registrations: Vec<Registration>,
}

struct Registration {
    /// `None` for host memory.
    gpu: Option<usize>,
    /// Whether the machine has all that it takes.
    should_work: bool,
    found: Search,
}

#[derive(Debug, PartialEq)]
struct Search {
    largest: Option<(usize, Route)>,
    /// Why a larger one fails, unless none was tried.
    refusal: Option<String>,
}

/// Finds the largest length up to `most`, to within a 32nd.
fn search(most: usize, mut register: impl FnMut(usize) -> Result<Route, String>) -> Search {
    let mut found = Search { largest: None, refusal: None };
    // In steps: the largest that works, the smallest that does not, and the next to try.
    let most = (most / STEP).max(1);
    let (mut good, mut bad, mut next) = (0, most + 1, most);
    while bad - good > (good / 32).max(1) {
        match register(next * STEP) {
            Ok(route) => (good, found.largest) = (next, Some((next * STEP, route))),
            Err(why) => (bad, found.refusal) = (next, Some(why)),
        }
        next = good.midpoint(bad);
    }
    found
}

impl Facts {
    pub fn gather(settings: &Settings, has_rails: bool, gpus: &gpu::Facts, has_hardware: bool, most: usize) -> Self {
        let mut settings = settings.clone();
        (settings.transport, settings.endpoint_address) = (None, Some((Ipv4Addr::LOCALHOST, 0).into()));
        let mut registrations = Vec::new();
        if has_rails {
            let endpoint = Endpoint::with(&settings);
            // At most half of what there is, since other programs are running.
            let mut examine = |gpu, should_work, room: u64| {
                let register = |len| survey::try_registration(endpoint.as_ref().map_err(Clone::clone)?, gpu, len);
                let found = search(most.min(room as usize / 2), |len| register(len).map_err(|error| error.to_string()));
                registrations.push(Registration { gpu, should_work, found });
            };
            examine(None, true, survey::free_memory().unwrap_or(u64::MAX));
            for (ordinal, gpu) in gpus.usable() {
                examine(Some(ordinal), has_hardware && !gpus.routes(gpu).is_empty(), gpu.memory);
            }
        }
        let machine = rustix::system::sysinfo();
        let total = machine.totalram * u64::from(machine.mem_unit);
        Self { locked_limit: survey::locked_limit(), total, has_rails, registrations }
    }

    pub fn judge(&self) -> Vec<Finding> {
        let limit = about("memlock", "ulimit -l");
        let mut findings = vec![match self.locked_limit {
            None => limit.ok("no limit applies"),
            Some(bytes) if !self.has_rails => limit.ok(format!("{}, which only verbs need", size(bytes))),
            Some(bytes) if bytes < LOCKED_FOR_EACH_PEER => {
                limit.fault(format!("{}, too little for a link", size(bytes)), RAISE)
            }
            Some(bytes) if bytes < self.total => limit.warning(format!("{}; the rest is staged", size(bytes)), RAISE),
            Some(bytes) => limit.ok(size(bytes)),
        }];
        findings.extend(self.registrations.iter().map(Registration::judge));
        findings
            .extend((!self.has_rails).then(|| about("registration", "memory").absent("there is no NIC to take any")));
        findings
    }
}

impl Registration {
    fn judge(&self) -> Finding {
        let about = about("registration", self.gpu.map_or("host memory".into(), |gpu| format!("GPU {gpu}")));
        let remedy = match self.gpu {
            None => "raise `ulimit -l` and SYMRA_PIN_LIMIT, or try SYMRA_VERBS_ODP=1",
            Some(_) => "mend what is found of this GPU's BAR1, GPUDirect, ACS and IOMMU, and check SYMRA_BAR1_LIMIT",
        };
        let largest = self.found.largest.map(|(len, route)| format!("{} ({route})", size(len as u64)));
        match (largest, self.found.refusal.as_deref()) {
            (Some(largest), None) => about.ok(format!("{largest}, the most that was tried")),
            (Some(largest), Some(why)) => about.warning(format!("the largest is {largest}; then {why}"), remedy),
            (None, why) => {
                about.fault_if(self.should_work, format!("none succeeds: {}", why.unwrap_or_default()), remedy)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::finding::{Status, assert_finds};
    use super::*;

    fn up_to(limit: usize) -> Search {
        search(1 << 30, |len| if len <= limit { Ok(Route::DmaBuf) } else { Err(format!("{len} are refused")) })
    }

    #[test]
    fn the_search_ends_just_below_the_limit() {
        for limit in [STEP, 3 * STEP, 220 << 20, (1 << 30) - 1] {
            let Search { largest: Some((len, _)), refusal: Some(_) } = up_to(limit) else { panic!("{limit}") };
            assert!(len <= limit && len >= limit - limit / 32, "{len} of {limit}");
        }
        assert_eq!(up_to(1 << 30), Search { largest: Some((1 << 30, Route::DmaBuf)), refusal: None });
        assert_eq!(up_to(0), Search { largest: None, refusal: Some("65536 are refused".into()) });
    }

    #[test]
    fn limits_matter_only_where_nics_need_more() {
        let host =
            |limit, has_rails| Facts { locked_limit: Some(limit), total: 1 << 36, has_rails, registrations: vec![] };
        assert_finds(&host(64 << 10, false).judge(), "memlock", Status::Ok, "64.0 KiB");
        assert_finds(&host(64 << 10, true).judge(), "memlock", Status::Fault, "LimitMEMLOCK");
        assert_finds(&host(8 << 20, true).judge(), "memlock", Status::Warning, "8.0 MiB");
        assert_finds(&host(1 << 36, true).judge(), "memlock", Status::Ok, "64.0 GiB");
        let gpu = |should_work, limit| [Registration { gpu: Some(1), should_work, found: up_to(limit) }.judge()];
        assert_finds(
            &gpu(true, 256 << 20),
            "registration",
            Status::Warning,
            "GPU 1: the largest is 256.0 MiB (dma-buf)",
        );
        assert_finds(&gpu(true, 0), "registration", Status::Fault, "none succeeds");
        assert_finds(&gpu(false, 0), "registration", Status::Warning, "none succeeds");
    }
}
