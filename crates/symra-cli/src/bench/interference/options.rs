//! The flags, each with its variable: one table, which also gives the help text.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::ValueEnum;

use crate::Memory;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Rank {
    Rank0,
    Rank1,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Copier {
    /// Asynchronous copies on rank 0
    Cuda,
    /// Rank 0's NIC, over a queue pair that is looped back to itself
    Rdma,
    /// Bulk puts to rank 1
    Remote,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Flow {
    Nccl,
    Symra,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Direction {
    /// Device to host
    D2h,
    /// Host to device
    H2d,
}

impl Direction {
    /// The source and the target.
    pub fn order<T>(self, device: T, host: T) -> [T; 2] {
        if self == Self::D2h { [device, host] } else { [host, device] }
    }
}

/// As it is typed.
pub fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("none is hidden").get_name().into()
}

macro_rules! options {
    ($($(#[arg($($extra:tt)*)])? $field:ident: $type:ty = $variable:literal, $parse:expr, $value:literal, $help:literal;)*) => {
        #[derive(Clone, clap::Args)]
        pub struct Options {
            /// To start one rank by hand; rank 0 is on NODE0. Without it and a launcher, both run on this host
            #[arg(value_enum, ignore_case = true)]
            pub rank: Option<Rank>,
            $(
                #[arg(long, value_name = $value, value_parser = |text: &str| -> Result<$type, String> { $parse(text.trim()) }, $($($extra)*)?)]
                #[arg(help = concat!($help, " [env: ", $variable, "]"))]
                pub $field: Option<$type>,
            )*
        }

        impl Options {
            fn fill(&mut self, lookup: &impl Fn(&str) -> Option<String>) -> Result<()> {
                $(fill(&mut self.$field, $variable, lookup, $parse)?;)*
                Ok(())
            }

            /// Such as "--copy-size (BENCH_BUF_KB)".
            pub fn describe(field: &str) -> String {
                let table = [$((stringify!($field), $variable)),*];
                let (_, variable) = table.iter().find(|(name, _)| *name == field).expect("it is in the table");
                format!("--{} ({variable})", field.replace('_', "-"))
            }
        }
    };
}

options! {
    copy: Copier = "BENCH_COPY", choice, "cuda|rdma|remote",
        "Who copies: CUDA, the NIC, or puts to rank 1. Default: rdma for qos; else cuda, or without a GPU remote";
    flow: Flow = "BENCH_FLOW", choice, "nccl|symra",
        "Who sends from rank 0 to rank 1. Default: nccl; for interference without a GPU, symra";
    memory: Memory = "BENCH_MEMORY", choice, "host|gpu",
        "Where the copies' device side and symra's flow are. Default: gpu if there is one";
    direction: Direction = "BENCH_DIRECTION", choice, "d2h|h2d", "Copy in only this direction";
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    protect: bool = "BENCH_PROTECT", switch, "1|0",
        "Mark the copies as background, and set that against copies that are not. Implies --copy remote --flow symra";
    min_ratio: f64 = "BENCH_QOS_MIN_NCCL_RATIO", ratio, "RATIO",
        "The share of its solo bandwidth that the flow must keep for qos to pass. Default: 0.99; with --protect, 0.95";
    copy_size: usize = "BENCH_BUF_KB", size_in("K"), "SIZE",
        "Of one copy; a bare number is KiB. Default: BENCH_BUF_GB, or 4M";
    flow_size: usize = "BENCH_P2P_BUF_KB", size_in("K"), "SIZE",
        "Of one transfer of the flow; a bare number is KiB. Default: BENCH_P2P_BUF_GB, or 4M";
    copy_iters: u64 = "BENCH_GDR_ITERS", whole(1..=MOST_ITERS), "N",
        "RDMA or remote copies in a batch. Default: 10000, or as many as fit in --seconds";
    copy_warmup: u64 = "BENCH_GDR_WARMUP", whole(0..=MOST_ITERS), "N", "The same before any is timed. Default: 1000, likewise";
    flow_iters: u64 = "BENCH_NCCL_ITERS", whole(1..=MOST_ITERS), "N",
        "Transfers of the flow, or CUDA copies, in a batch. Default: 2000, or as many as fit in --seconds";
    flow_warmup: u64 = "BENCH_NCCL_WARMUP", whole(0..=MOST_ITERS), "N", "The same before any is timed. Default: 200, likewise";
    seconds: f64 = "BENCH_SECONDS", seconds, "S", "How long a batch lasts whose count is not given. Default: 0.5";
    repeats: u64 = "BENCH_REPEATS", whole(1..=1000), "N", "How often each phase runs. Default: 5";
    samples: u64 = "BENCH_SAMPLES", whole(1..=MOST_ITERS), "N",
        "The most single transfers that are timed in each repeat of a phase. Default: 200";
    copy_class: u8 = "BENCH_GDR_IB_TC", byte, "CLASS", "The copies' traffic class. Default: 0";
    flow_class: u8 = "NCCL_IB_TC", byte, "CLASS", "The flow's traffic class. Default: 104 for qos, else 0";
    gpu: u64 = "BENCH_GPU_ID", whole(0..=1023), "N", "This rank's GPU. Default: 0; for rank 1 on rank 0's machine, 1 if it exists";
    nic: String = "BENCH_GDR_NIC", text, "DEVICE",
        "The copies' RDMA device. Default: the first that --hca selects, or else the flow's";
    hca: String = "NCCL_IB_HCA", text, "LIST", "Selects the flow's RDMA devices, in NCCL's notation";
    gid_index: u8 = "NCCL_IB_GID_INDEX", byte, "N", "The entry of a port's address table. Default: a RoCE v2 address";
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    odp: bool = "BENCH_GDR_USE_ODP", switch, "1|0", "Register the copies' host memory with on-demand paging";
    nccl: PathBuf = "BENCH_NCCL_LIB", text, "PATH",
        "libnccl.so.2, its folder, or a site-packages folder with pip's nvidia-nccl. Default: the system's";
    node0: String = "NODE0", text, "HOST", "Rank 0's host, for rank0 and rank1";
    node1: String = "NODE1", text, "HOST", "The address of rank 1 that puts go to, for rank1. Default: the first that answers";
    port: u64 = "BENCH_PORT", whole(1..=65535), "N", "A port that is free on NODE0. Default: 29777";
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    json: bool = "BENCH_JSON", switch, "1|0", "Print JSON instead of a table";
    plot: PathBuf = "BENCH_PLOT", text, "FILE.svg", "Also draw the results";
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    progress: bool = "BENCH_PROGRESS", switch, "1|0", "Show progress on standard error. Default: on a terminal";
}

/// A batch of puts is a list with an entry for each.
const MOST_ITERS: u64 = 10_000_000;
/// A work request and NVIDIA's NICs take no more.
const MOST_BYTES: usize = 1 << 30;

impl Options {
    /// Takes from the environment what no flag has given. An empty variable counts as unset.
    pub fn with_environment(self) -> Result<Self> {
        self.with(|name| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()))
    }

    fn with(mut self, lookup: impl Fn(&str) -> Option<String>) -> Result<Self> {
        // To NCCL, -1 means unset.
        let lookup = |name: &str| lookup(name).filter(|value| !name.starts_with("NCCL_") || value.trim() != "-1");
        self.fill(&lookup)?;
        fill(&mut self.copy_size, "BENCH_BUF_GB", &lookup, size_in("G"))?;
        fill(&mut self.flow_size, "BENCH_P2P_BUF_GB", &lookup, size_in("G"))?;
        Ok(self)
    }
}

fn fill<T>(
    field: &mut Option<T>,
    name: &str,
    lookup: &impl Fn(&str) -> Option<String>,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<()> {
    if let Some(value) = lookup(name).filter(|value| field.is_none() && !value.trim().is_empty()) {
        *field = Some(parse(value.trim()).map_err(|expected| anyhow!("{name}={value:?} is not valid: {expected}"))?);
    }
    Ok(())
}

fn choice<T: ValueEnum>(text: &str) -> Result<T, String> {
    let all = || Vec::from_iter(T::value_variants().iter().cloned().map(name)).join(" or ");
    T::from_str(text, true).map_err(|_| format!("expected {}", all()))
}

fn switch(text: &str) -> Result<bool, String> {
    symra::internal::parse_switch(text).ok_or("expected 1 or 0".into())
}

fn text<T: From<String>>(text: &str) -> Result<T, String> {
    if text.is_empty() { Err("expected some text".into()) } else { Ok(text.to_owned().into()) }
}

fn whole(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> {
    move |text| {
        let hexadecimal = || u64::from_str_radix(text.to_lowercase().strip_prefix("0x")?, 16).ok();
        let number = text.parse().ok().or_else(hexadecimal).filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
    }
}

fn byte(text: &str) -> Result<u8, String> {
    whole(0..=255)(text).map(|number| number as u8)
}

/// `unit` is that of a bare number.
fn size_in(unit: &'static str) -> impl Fn(&str) -> Result<usize, String> {
    move |text| {
        let unit_if_bare = if text.ends_with(|last: char| last.is_ascii_digit()) { unit } else { "" };
        let bytes = symra::internal::parse_size(&format!("{text}{unit_if_bare}"))
            .filter(|bytes| (1..=MOST_BYTES).contains(bytes));
        bytes.ok_or_else(|| format!("expected a size of at most 1G, such as 64k or 1.5M; a bare number is {unit}iB"))
    }
}

fn ratio(text: &str) -> Result<f64, String> {
    let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number.trim_end(), 100.0));
    let ratio = number.parse().ok().map(|number: f64| number / scale).filter(|&ratio| ratio > 0.0 && ratio <= 1.0);
    ratio.ok_or("expected a ratio above 0 and up to 1, such as 0.99 or 99%".into())
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.trim_end_matches(['s', 'S']).trim_end().parse().ok();
    seconds.filter(|seconds| (0.001..=3600.0).contains(seconds)).ok_or("expected seconds from 0.001 to 3600".into())
}

#[cfg(test)]
pub mod tests {
    use clap::Parser;

    use super::*;

    pub fn read(flags: &[&str], variables: &[(&str, &str)]) -> Result<Options> {
        #[derive(Parser)]
        struct Command {
            #[command(flatten)]
            options: Options,
        }
        let Command { options } = Command::try_parse_from(["bench"].iter().chain(flags))?;
        options.with(|name| variables.iter().find(|set| set.0 == name).map(|set| set.1.into()))
    }

    #[test]
    fn a_flag_comes_before_kib_and_kib_before_gib() {
        let size = |flags, kib| read(flags, &[("BENCH_BUF_KB", kib), ("BENCH_BUF_GB", "0.5")]).unwrap().copy_size;
        assert_eq!(size(&["--copy-size", "1.5m"], "nonsense"), Some(3 << 19));
        assert_eq!(size(&[], " 4\r\n"), Some(4096));
        assert_eq!(size(&[], "1 GiB"), Some(1 << 30));
        assert_eq!(size(&[], " "), Some(1 << 29));
        assert_eq!(read(&[], &[("BENCH_P2P_BUF_GB", "1")]).unwrap().flow_size, Some(1 << 30));
    }

    #[test]
    fn values_work_as_people_type_them() {
        let variables = [
            ("BENCH_COPY", "RDMA\r"),
            ("BENCH_QOS_MIN_NCCL_RATIO", "95 %"),
            ("BENCH_GDR_IB_TC", "0x68"),
            ("NCCL_IB_GID_INDEX", "-1"),
            ("BENCH_GDR_USE_ODP", "Yes"),
        ];
        let options = read(&["--protect", "Rank1"], &variables).unwrap();
        assert!(options.copy == Some(Copier::Rdma) && options.rank == Some(Rank::Rank1));
        assert_eq!((options.min_ratio, options.copy_class, options.gid_index), (Some(0.95), Some(104), None));
        assert_eq!((options.odp, options.protect), (Some(true), Some(true)));
    }

    #[test]
    fn a_bad_variable_is_named() {
        let bad = [
            ("BENCH_BUF_GB", "2"),
            ("BENCH_BUF_KB", "0"),
            ("BENCH_P2P_BUF_KB", "1,5"),
            ("BENCH_GDR_ITERS", "0"),
            ("NCCL_IB_TC", "256"),
            ("BENCH_QOS_MIN_NCCL_RATIO", "99"),
            ("BENCH_QOS_MIN_NCCL_RATIO", "nan"),
            ("BENCH_FLOW", "mpi"),
        ];
        for (name, value) in bad {
            let message = read(&[], &[(name, value)]).err().unwrap().to_string();
            assert!(message.starts_with(&format!("{name}={value:?} is not valid: expected ")), "{message}");
        }
    }
}
