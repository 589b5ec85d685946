//! What a cluster's launcher says about this process in its environment.
//!
//! Launchers nest, as `torchrun` or `mpirun` do inside a Slurm step, and each passes on the variables of
//! the one outside. So the one that is usually innermost is asked first.

use crate::error::{Error, Result};

type Lookup<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Slurm numbers its batch script and `salloc`'s shell from here on. Those are not tasks.
const FIRST_SPECIAL_STEP: u32 = 0xffff_fff0;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Launch {
    pub(super) launcher: &'static str,
    /// This task's number and their count, unless only PMIx knows them.
    pub(super) task: Option<(usize, usize)>,
    /// The same for all tasks, and unlike that of any other launch under way.
    pub(super) label: String,
    pub(super) hosts: Hosts,
    pub(super) offers_pmix: bool,
}

#[derive(Debug, Default, PartialEq)]
pub(super) enum Hosts {
    One,
    /// The name of the first task's host.
    First(String),
    #[default]
    Unknown,
}

/// Whether a launcher has started this process beside others.
pub(crate) fn is_one_of_several() -> bool {
    !matches!(Launch::find(), Ok(None | Some(Launch { task: Some((_, 1)), .. })))
}

impl Launch {
    pub(super) fn find() -> Result<Option<Self>> {
        Self::read(&|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
    }

    fn read(var: Lookup) -> Result<Option<Self>> {
        let has = |name| var(name).is_some();
        let is_slurm_task =
            var("SLURM_STEP_ID").and_then(|id| id.parse().ok()).is_some_and(|id: u32| id < FIRST_SPECIAL_STEP);
        let namespace = var("PMIX_NAMESPACE").filter(|name| !(is_slurm_task && name.starts_with("slurm.")));
        let launch = if has("TORCHELASTIC_RUN_ID") {
            torch(var, "torchrun")
        } else if has("OMPI_COMM_WORLD_SIZE") {
            mpi(var, "mpirun", ["OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE"])
        } else if has("PMI_SIZE") && (has("MPI_LOCALNRANKS") || !is_slurm_task) {
            mpi(var, "mpiexec", ["PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS"])
        } else if let Some(label) = namespace.filter(|_| has("PMIX_RANK")) {
            Ok(Self { launcher: "a PMIx launcher", label, offers_pmix: true, ..Self::default() })
        } else if is_slurm_task {
            slurm(var)
        } else if has("RANK") && has("WORLD_SIZE") && has("MASTER_ADDR") {
            torch(var, "a launcher that sets RANK and WORLD_SIZE")
        } else {
            return Ok(None);
        };
        launch.map(Some)
    }

    /// Ports for PE 0 that all tasks agree on: below those that Linux hands out, and those of Kubernetes.
    pub(super) fn ports(&self) -> Vec<u16> {
        let digest = super::key::digest("ports", &self.label);
        digest.chunks(2).take(4).map(|pair| 20_000 + u16::from_le_bytes([pair[0], pair[1]]) % 9_000).collect()
    }
}

fn torch(var: Lookup, launcher: &'static str) -> Result<Launch> {
    let task = task(var, "RANK", "WORLD_SIZE")?;
    let label = label(var, &["TORCHELASTIC_RUN_ID", "MASTER_ADDR", "MASTER_PORT"]);
    let hosts = if var("LOCAL_WORLD_SIZE") == var("WORLD_SIZE") {
        Hosts::One
    } else {
        var("MASTER_ADDR").map_or(Hosts::Unknown, |host| Hosts::First(host.trim_matches(['[', ']']).into()))
    };
    Ok(Launch { launcher, task, label, hosts, offers_pmix: false })
}

fn mpi(var: Lookup, launcher: &'static str, [rank, size, local_size]: [&str; 3]) -> Result<Launch> {
    // Without a name for the job, two that run on one host could not be told apart.
    let namespace = var("PMIX_NAMESPACE").filter(|name| !name.starts_with("slurm."));
    let hosts = if namespace.is_some() && var(local_size) == var(size) { Hosts::One } else { Hosts::Unknown };
    let offers_pmix = namespace.is_some();
    Ok(Launch { launcher, task: task(var, rank, size)?, label: namespace.unwrap_or_default(), hosts, offers_pmix })
}

fn slurm(var: Lookup) -> Result<Launch> {
    let task = task(var, "SLURM_PROCID", "SLURM_STEP_NUM_TASKS")?;
    let hosts = match var("SLURM_STEP_NUM_NODES").as_deref() {
        Some("1") => Hosts::One,
        _ => var("SLURM_STEP_NODELIST").map_or(Hosts::Unknown, |list| Hosts::First(first_node(&list))),
    };
    // A step that another step has started inherits that one's namespace.
    let own = format!("slurm.pmix.{}", label(var, &["SLURM_JOB_ID", "SLURM_STEP_ID"]));
    let label = label(var, &["SLURM_CLUSTER_NAME", "SLURM_JOB_ID", "SLURM_STEP_ID"]);
    Ok(Launch { launcher: "srun", task, label, hosts, offers_pmix: var("PMIX_NAMESPACE") == Some(own) })
}

/// `r1n07` of `r[1-2]n[07,09-12],login`.
fn first_node(list: &str) -> String {
    let mut node = String::new();
    for (index, part) in list.split(['[', ']']).enumerate() {
        let in_brackets = index % 2 == 1;
        node.extend(part.chars().take_while(|&letter| letter != ',' && !(in_brackets && letter == '-')));
        if !in_brackets && part.contains(',') {
            break;
        }
    }
    node
}

fn task(var: Lookup, rank: &str, size: &str) -> Result<Option<(usize, usize)>> {
    let number = |name: &str| {
        let value = var(name).unwrap_or_default();
        value.trim().parse().map_err(|_| Error::Setting { name: name.into(), value, expected: "a whole number".into() })
    };
    Ok(Some((number(rank)?, number(size)?)))
}

fn label(var: Lookup, names: &[&str]) -> String {
    Vec::from_iter(names.iter().filter_map(|name| var(name))).join(".")
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEP: &str = "SLURM_JOB_ID=7 SLURM_STEP_ID=2 SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 SLURM_STEP_NUM_NODES=2 \
                        SLURM_STEP_NODELIST=n[08-09]";

    fn read(variables: &str) -> Result<Option<Launch>> {
        let value =
            |name: &str| variables.split_whitespace().find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        Launch::read(&|name| value(name).map(String::from))
    }

    #[test]
    fn a_batch_script_and_an_allocations_shell_are_not_tasks() {
        assert_eq!(read("SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=8"), Ok(None));
        assert_eq!(read("SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_STEP_ID=4294967290"), Ok(None));
    }

    #[test]
    fn the_innermost_launcher_counts() {
        for (inner, launcher, task, offers_pmix) in [
            ("", "srun", Some((1, 2)), false),
            ("PMI_RANK=1 PMI_SIZE=2", "srun", Some((1, 2)), false),
            ("PMIX_RANK=1 PMIX_NAMESPACE=slurm.pmix.7.2", "srun", Some((1, 2)), true),
            ("PMIX_RANK=0 PMIX_NAMESPACE=slurm.pmix.7.1", "srun", Some((1, 2)), false),
            ("TORCHELASTIC_RUN_ID=x RANK=9 WORLD_SIZE=16", "torchrun", Some((9, 16)), false),
            ("OMPI_COMM_WORLD_RANK=5 OMPI_COMM_WORLD_SIZE=8 PMIX_NAMESPACE=x", "mpirun", Some((5, 8)), true),
            ("PMI_RANK=5 PMI_SIZE=8 MPI_LOCALNRANKS=4", "mpiexec", Some((5, 8)), false),
            ("PMIX_RANK=3 PMIX_NAMESPACE=prterun@1", "a PMIx launcher", None, true),
        ] {
            let launch = read(&format!("{inner} {STEP}")).unwrap().unwrap();
            assert_eq!((launch.launcher, launch.task, launch.offers_pmix), (launcher, task, offers_pmix), "{inner}");
        }
    }

    #[test]
    fn a_launchers_bad_number_is_an_error_and_not_a_job_of_one() {
        assert!(read("TORCHELASTIC_RUN_ID=x RANK=1").unwrap_err().to_string().starts_with("WORLD_SIZE="));
    }

    #[test]
    fn the_first_node_of_a_list_is_found() {
        for (list, first) in [
            ("gpu-a,gpu-b", "gpu-a"),
            ("n[08-09]", "n08"),
            ("a,n[1-2]", "a"),
            ("r[1-2]n[07,09-12],login", "r1n07"),
            ("n[3,5]-ib,m[1-2]", "n3-ib"),
        ] {
            assert_eq!(first_node(list), first);
        }
    }
}
