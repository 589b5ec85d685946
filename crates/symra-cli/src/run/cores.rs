//! Divides the cores that the launcher may use among the PEs.

use std::collections::BTreeMap;

use rustix::thread::{CpuSet, sched_getaffinity};

/// Each PE's share, or `None` if there are fewer hardware threads than PEs.
pub fn shares(n_pes: usize) -> Option<Vec<CpuSet>> {
    let allowed = sched_getaffinity(None).ok()?;
    let mut cores: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for cpu in (0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)) {
        let first_of = |list: &str| -> Option<usize> {
            let text = std::fs::read_to_string(format!("/sys/devices/system/cpu/cpu{cpu}/{list}")).ok()?;
            text.split([',', '-']).next()?.trim().parse().ok()
        };
        // In this order, neighbouring PEs share a socket.
        let core = (first_of("topology/core_siblings_list"), first_of("topology/thread_siblings_list").unwrap_or(cpu));
        cores.entry(core).or_default().push(cpu);
    }
    let as_set = |cpus: Vec<usize>| {
        let mut set = CpuSet::new();
        cpus.into_iter().for_each(|cpu| set.set(cpu));
        set
    };
    Some(divide(cores.into_values().collect(), n_pes)?.into_iter().map(as_set).collect())
}

/// Whole cores where there are enough, and otherwise their hardware threads.
fn divide(mut units: Vec<Vec<usize>>, n_pes: usize) -> Option<Vec<Vec<usize>>> {
    if units.len() < n_pes {
        units = units.into_iter().flatten().map(|cpu| vec![cpu]).collect();
    }
    let each = units.len() / n_pes;
    (each > 0).then(|| (0..n_pes).map(|pe| units[pe * units.len() / n_pes..][..each].concat()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_are_equal_and_keep_cores_whole_while_they_can() {
        let divided = |n_pes| divide(vec![vec![0, 4], vec![1, 5], vec![2, 6], vec![3, 7]], n_pes);
        assert_eq!(divided(2).unwrap(), [[0, 4, 1, 5], [2, 6, 3, 7]]);
        assert_eq!(divided(3).unwrap(), [[0, 4], [1, 5], [2, 6]]);
        assert_eq!(divided(5).unwrap(), [[0], [4], [5], [2], [3]]);
        assert_eq!(divided(9), None);
    }
}
