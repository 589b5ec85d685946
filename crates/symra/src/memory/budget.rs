//! How much memory and address space this process can still take.
//!
//! Shared memory that exceeds a limit calls the OOM killer instead of failing, so we ask first.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

use rustix::process::{Resource, getrlimit};

/// What is left under one limit.
pub(crate) struct Headroom {
    pub(crate) bytes: u64,
    /// Completes "PE 1 has 3 GiB left ...".
    pub(crate) limit: String,
}

/// Memory that the host can give without swapping.
pub(crate) fn host() -> Option<Headroom> {
    let bytes = field(&read_to_string("/proc/meminfo").ok()?, "MemAvailable:")? << 10;
    Some(Headroom { bytes, limit: "of the host's memory".into() })
}

/// The tightest of the limits of this process's cgroup and its ancestors.
pub(crate) fn cgroup() -> Option<Headroom> {
    cgroup_under(Path::new("/sys/fs/cgroup"), &read_to_string("/proc/self/cgroup").ok()?)
}

fn cgroup_under(root: &Path, membership: &str) -> Option<Headroom> {
    let per_hierarchy = membership.lines().filter_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let (root, files): (PathBuf, _) = match controllers {
            "" => (root.into(), ["memory.max", "memory.current", "active_file", "inactive_file"]),
            _ if controllers.split(',').any(|name| name == "memory") => (
                root.join("memory"),
                ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_active_file", "total_inactive_file"],
            ),
            _ => return None,
        };
        // A container sees its own cgroup at the root, which is among the ancestors.
        let groups = Path::new(path.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| cgroup_headroom(&root.join(group), files)).min_by_key(|room| room.bytes)
    });
    per_hierarchy.min_by_key(|room| room.bytes)
}

fn cgroup_headroom(group: &Path, [limit, usage, active, inactive]: [&str; 4]) -> Option<Headroom> {
    let number = |file| read_to_string(group.join(file)).ok()?.trim().parse::<u64>().ok();
    // Version 1 spells "no limit" as a number just below 2^63.
    let limit = number(limit).filter(|&limit| limit < 1 << 62)?;
    let stat = read_to_string(group.join("memory.stat")).unwrap_or_default();
    let page_cache: u64 = [active, inactive].iter().filter_map(|name| field(&stat, name)).sum();
    Some(Headroom {
        bytes: limit.saturating_sub(number(usage)?.saturating_sub(page_cache)),
        limit: format!("under the limit of {} of cgroup {}", crate::error::size(limit), group.display()),
    })
}

/// Address space that this process may still reserve.
pub(crate) fn address_space() -> usize {
    // An eighth of x86-64's user space, which leaves room for other worlds, and for CUDA.
    const PLENTY: u64 = 16 << 40;
    let Some(limit) = getrlimit(Resource::As).current else { return PLENTY as usize };
    let used = read_to_string("/proc/self/status").ok().and_then(|status| field(&status, "VmSize:")).unwrap_or(0) << 10;
    limit.saturating_sub(used).min(PLENTY) as usize
}

/// The longest file that this process may make. The limit covers memory files too.
pub(crate) fn file_len() -> usize {
    getrlimit(Resource::Fsize).current.map_or(usize::MAX, |limit| limit as usize)
}

/// More than a heap on this host can ever hold, with room for fragmentation and for added memory.
pub(crate) fn beyond_all_memory() -> usize {
    let info = rustix::system::sysinfo();
    (info.totalram as usize * info.mem_unit as usize * 2).max(256 << 30)
}

fn field(text: &str, name: &str) -> Option<u64> {
    text.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        (words.next()? == name).then(|| words.next()?.parse().ok())?
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_ancestor_counts_and_page_cache_is_free() {
        let root = tempfile::tempdir().unwrap();
        for (group, max, current) in
            [("job", "1000", "700"), ("job/step", "max", "600"), ("job/step/task", "900", "10")]
        {
            let group = root.path().join(group);
            std::fs::create_dir(&group).unwrap();
            std::fs::write(group.join("memory.max"), format!("{max}\n")).unwrap();
            std::fs::write(group.join("memory.current"), format!("{current}\n")).unwrap();
            std::fs::write(group.join("memory.stat"), "shmem 400\ninactive_file 5\nactive_file 2\n").unwrap();
        }
        let room = cgroup_under(root.path(), "3:cpu:/other\n0::/job/step/task\n").unwrap();
        assert_eq!(room.bytes, 307);
        assert!(room.limit.ends_with("/job"), "{}", room.limit);
        assert!(cgroup_under(root.path(), "0::/\n").is_none());
    }
}
