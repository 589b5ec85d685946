//! The environment variables that symra reads: one table, which also gives the help text.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use crate::bootstrap::{Key, MeetingUrl, Ticket};
use crate::error::{Error, Result};
use crate::transport::verbs::MAX_RAILS;

/// The most PEs that a job can have.
pub const MAX_PES: usize = 16384;
// Notices count their readers, and kernels name the members of a team, in 16 bits.
const _: () = assert!(MAX_PES <= u16::MAX as usize);

/// An environment variable and its meaning.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    /// Its name.
    pub name: &'static str,
    /// The values that it takes.
    pub expected: &'static str,
    /// What it does, and what holds without it.
    pub meaning: &'static str,
}

/// The path that PEs are made to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transport {
    /// Shared memory within a host, and the best link between hosts.
    Auto,
    /// Only shared memory.
    Shm,
    /// Only RDMA, over RoCE or InfiniBand.
    Verbs,
    /// Only TCP.
    Tcp,
}

impl Transport {
    fn parse(text: &str) -> Option<Self> {
        [Self::Auto, Self::Shm, Self::Verbs, Self::Tcp]
            .into_iter()
            .find(|known| format!("{known:?}").eq_ignore_ascii_case(text))
    }

    /// Whether PEs are linked even within a host.
    pub(crate) fn is_linked(self) -> bool {
        !matches!(self, Self::Auto | Self::Shm)
    }
}

macro_rules! settings {
    ($($field:ident: $type:ty = $name:literal, $parse:expr, $expected:literal, $meaning:literal;)*) => {
        /// How a PE joins its job. `None` stands for the default.
        #[derive(Clone, Debug, Default)]
        #[non_exhaustive]
        pub struct Settings {
            $(#[doc = concat!($meaning, " (`", $name, "`)")] pub $field: Option<$type>,)*
        }

        impl Settings {
            /// Every variable that [`Settings::from_env`] reads.
            #[doc(hidden)]
            pub const VARIABLES: &[Variable] = &[$(Variable { name: $name, expected: $expected, meaning: $meaning }),*];

            fn read(lookup: impl Fn(&str) -> Option<String>) -> Result<Self> {
                Ok(Self { $($field: parse($name, &lookup, $parse, $expected)?),* })
            }
        }
    };
}

settings! {
    n_pes: usize = "SYMRA_N_PES", |text| text.parse().ok(), "a whole number",
        "The number of PEs in the job. `symra run` sets it. Default: what mpirun, srun or torchrun says, or else 1.";
    pe: usize = "SYMRA_PE", |text| text.parse().ok(), "a whole number",
        "This PE's number, from 0. `symra run` sets it. Default: what the launcher says.";
    ticket: Ticket = "SYMRA_TICKET", |text| text.parse().ok(), "a ticket that symra made",
        "Where the PEs meet, and the job's secret. `symra run` sets it.";
    meeting: MeetingUrl = "SYMRA_MEETING", |text| text.parse().ok(), "tcp://HOST:PORT, with an IPv6 address in brackets",
        "Where PEs without a ticket meet: PE 0's host and a free port there, such as `tcp://node1:7000`.";
    key: Key = "SYMRA_KEY", |text| text.parse().ok(), "at least 16 characters",
        "The secret of PEs that have no ticket. Default: that in `~/.config/symra/key`, which is made on first use.";
    meeting_timeout: Duration = "SYMRA_MEETING_TIMEOUT", parse_seconds, "seconds, such as 90 or 2.5",
        "How long PEs wait for each other at the start. Default: 300.";
    timeout: Duration = "SYMRA_TIMEOUT", parse_seconds, "seconds, such as 600 or 2.5",
        "How long any one wait for other PEs may last, in a kernel too, before it is an error. Default: for ever, with a report after 60.";
    transport: Transport = "SYMRA_TRANSPORT", Transport::parse, "auto, shm, verbs or tcp",
        "Forces a path: `shm` refuses a job of several hosts, and `verbs` or `tcp` is used even within a host. Default: `auto`.";
    host: String = "SYMRA_HOST", |text| Some(text.into()), "any name",
        "Splits a machine into several hosts: only PEs with the same name map each other's memory.";
    traffic_class: u8 = "SYMRA_TRAFFIC_CLASS", |text| text.parse().ok(), "0 to 255",
        "The traffic class of collectives, and of contexts that name none: four times the DSCP. Default: 0.";
    background_traffic_class: u8 = "SYMRA_BACKGROUND_TRAFFIC_CLASS", |text| text.parse().ok(), "0 to 255",
        "The traffic class of background batches and contexts. Default: that of `SYMRA_TRAFFIC_CLASS`.";
    background_rate: NonZeroU64 = "SYMRA_BACKGROUND_RATE", parse_rate, "bytes a second, such as 100M or 1.5GiB/s, or bits, such as 40Mbit; not 0",
        "The most that the background transfers of a PE or an endpoint move over links, all together. Default: no cap.";
    verbs_devices: Vec<String> = "SYMRA_VERBS_DEVICES", parse_names, "names with commas between, such as mlx5_0,mlx5_1",
        "The RDMA devices that links may use. Default: all, the nearest to the PE's cores first.";
    verbs_port: u8 = "SYMRA_VERBS_PORT", |text| within(text, 1..=255), "1 to 255",
        "The port of those devices. Default: every active one.";
    verbs_gid_index: u8 = "SYMRA_VERBS_GID_INDEX", |text| text.parse().ok(), "0 to 255",
        "The entry of a port's address table. Default: a RoCE v2 address that reaches the peer, or 0 on InfiniBand.";
    verbs_mtu: u32 = "SYMRA_VERBS_MTU", |text| within(text, 256..=4096u32).filter(|mtu| mtu.is_power_of_two()), "256, 512, 1024, 2048 or 4096",
        "The most bytes in an RDMA packet. Default: the lesser of the two ports' MTUs.";
    verbs_partition_key: u16 = "SYMRA_VERBS_PKEY", parse_partition_key, "a hexadecimal key, such as 0x8001",
        "The InfiniBand partition. Default: the port's first.";
    verbs_service_level: u8 = "SYMRA_VERBS_SL", |text| within(text, 0..=15), "0 to 15",
        "The InfiniBand service level. Default: 0.";
    verbs_retry_time: Duration = "SYMRA_VERBS_RETRY_TIME", parse_seconds, "seconds, such as 30 or 0.5",
        "How long, at least, a NIC resends before its link fails. Default: 7.";
    verbs_rails: usize = "SYMRA_VERBS_RAILS", |text| within(text, 1..=MAX_RAILS), "1 to 8",
        "The most NICs that a large transfer is striped over. Default: 4.";
    verbs_on_demand: bool = "SYMRA_VERBS_ODP", parse_switch, "1 or 0",
        "Registers host memory without pinning it, where the device has on-demand paging. Default: 0.";
    pin_limit: usize = "SYMRA_PIN_LIMIT", parse_size, "a size, such as 220M",
        "The most host memory that a world or an endpoint pins for NICs; the rest is staged. Default: what `ulimit -l` allows.";
    bar1_limit: usize = "SYMRA_BAR1_LIMIT", parse_size, "a size, such as 220M",
        "The most memory of each GPU that an endpoint shows to NICs; the rest is staged. Default: what is free of its BAR1 aperture.";
    endpoint_address: SocketAddr = "SYMRA_ENDPOINT_ADDRESS", parse_address, "an IP, with or without a port, such as 10.0.0.1 or [fd00::1]:7000",
        "Where an endpoint listens for importers. Default: a free port at all of this host's IPs.";
    gpu_blocks: usize = "SYMRA_GPU_BLOCKS", |text| within(text, 1..=crate::gpu::MOST_BLOCKS), "1 to 64",
        "The most thread blocks, and so SMs, that a call on a stream takes. Default: 32. The least among the PEs holds, and less where more would not fit on a shared GPU.";
    gpu_system_scope: bool = "SYMRA_GPU_SYSTEM_SCOPE", parse_switch, "1 or 0",
        "Orders flags across the system even where all PEs share one GPU, to time what several GPUs pay. Default: 0.";
    trace: PathBuf = "SYMRA_TRACE", |text| Some(text.into()), "any name of a file",
        "Writes a timeline of the job's calls to this file, which Perfetto opens. It replaces what the file held.";
    check: bool = "SYMRA_CHECK", parse_switch, "1 or 0",
        "Delays and reorders transfers as far as OpenSHMEM allows, so that a missing quiet or fence shows. Default: 0, or 1 with a seed.";
    check_seed: u64 = "SYMRA_CHECK_SEED", |text| text.parse().ok(), "a whole number",
        "Repeats the order of the run in check mode that printed it. Default: a random one.";
    heap_limit: usize = "SYMRA_HEAP_LIMIT", parse_size, "a size, such as 512M or 1.5G",
        "The most that a PE's host heap may grow to. Default: all memory, or under `ulimit -v` an equal share of half of the address space.";
    symmetric_size: usize = "SHMEM_SYMMETRIC_SIZE", parse_openshmem_size, "a size, such as 20m or 3.1G",
        "The least that a PE's host heap must be able to grow to. It is never needed, and takes no memory.";
    print_version: () = "SHMEM_VERSION", |_| Some(()), "anything",
        "An OpenSHMEM program prints the library's version as it starts.";
    print_info: () = "SHMEM_INFO", |_| Some(()), "anything",
        "An OpenSHMEM program prints these variables as it starts.";
    debug: () = "SHMEM_DEBUG", |_| Some(()), "anything",
        "An OpenSHMEM program says when it starts and ends, and why a routine returns a failure.";
}

impl Settings {
    /// Reads the variables. An empty one counts as unset, and `SMA_*` is the old name of `SHMEM_*`.
    pub fn from_env() -> Result<Self> {
        Self::read(|name| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()))
    }

    /// Whether these settings, or a launcher such as `srun`, place this process in a job.
    #[doc(hidden)]
    pub fn is_in_a_job(&self) -> bool {
        self.pe.is_some() || self.n_pes.is_some() || crate::bootstrap::is_one_of_several()
    }

    /// The traffic class of urgent links that name none, or of background ones.
    pub(crate) fn class_of_links(&self, is_background: bool) -> u8 {
        self.background_traffic_class.filter(|_| is_background).or(self.traffic_class).unwrap_or(0)
    }

    /// Describes every variable, for a help text.
    #[doc(hidden)]
    pub fn help() -> String {
        Self::VARIABLES
            .iter()
            .map(|variable| format!("  {}\n          {}\n", variable.name, variable.meaning))
            .collect()
    }
}

fn parse<T>(
    name: &str,
    lookup: impl Fn(&str) -> Option<String>,
    parse: fn(&str) -> Option<T>,
    expected: &str,
) -> Result<Option<T>> {
    let set = |name: String| Some((lookup(&name).filter(|value| !value.trim().is_empty())?, name));
    let Some((value, name)) = set(name.into()).or_else(|| set(name.replace("SHMEM_", "SMA_"))) else { return Ok(None) };
    parse(value.trim()).map(Some).ok_or_else(|| Error::Setting { name, value, expected: expected.into() })
}

/// Reads a size such as `4096`, `64k`, `1.5G` or `2 GiB`. Every unit is a power of 1024.
pub fn parse_size(text: &str) -> Option<usize> {
    // The parser skips separators, and so would take a decimal comma for none at all.
    if text.contains(',') {
        return None;
    }
    parse_size::Config::new().with_binary().parse_size(text.trim()).ok()?.try_into().ok()
}

/// In bytes a second. Bits go by powers of 1000, as a link's speed does.
fn parse_rate(text: &str) -> Option<NonZeroU64> {
    let lower = text.to_ascii_lowercase();
    let amount = lower.strip_suffix("/s").unwrap_or(&lower).trim_end();
    NonZeroU64::new(match amount.strip_suffix("bit").or(amount.strip_suffix("bits")) {
        Some(bits) if !bits.contains(',') => parse_size::parse_size(bits.trim_end()).ok()? / 8,
        // Some mean bits by `Mb/s`, and some bytes.
        _ if text[..amount.len()].ends_with('b') && !amount.ends_with("ib") => return None,
        _ => parse_size(amount)? as u64,
    })
}

/// OpenSHMEM's form: a fraction rounds up, and whatever follows the multiplier is ignored.
fn parse_openshmem_size(text: &str) -> Option<usize> {
    let (number, unit) = text.split_at(text.find(|letter| "kKmMgGtT".contains(letter)).unwrap_or(text.len()));
    let power =
        unit.chars().next().and_then(|letter| "kmgt".find(letter.to_ascii_lowercase())).map_or(0, |index| index + 1);
    let number: f64 = number.trim().parse().ok()?;
    (number.is_finite() && number >= 0.0).then(|| (number * 1024f64.powi(power as i32)).ceil() as usize)
}

fn within<T: std::str::FromStr + PartialOrd>(text: &str, range: std::ops::RangeInclusive<T>) -> Option<T> {
    text.parse().ok().filter(|number| range.contains(number))
}

/// Reads `1`, `yes`, `on` or `true`, or their opposites, in any letter case.
pub fn parse_switch(text: &str) -> Option<bool> {
    let words = ["0", "1", "no", "yes", "off", "on", "false", "true"];
    words.iter().position(|word| word.eq_ignore_ascii_case(text)).map(|index| index % 2 == 1)
}

fn parse_address(text: &str) -> Option<SocketAddr> {
    let bare = || text.trim_matches(['[', ']']).parse().map(|ip: IpAddr| (ip, 0).into());
    text.parse().or_else(|_| bare()).ok()
}

fn parse_names(text: &str) -> Option<Vec<String>> {
    text.split(',').map(|name| (name.split_whitespace().count() == 1).then(|| name.trim().into())).collect()
}

/// In hexadecimal, as the kernel and the subnet manager write it. Without its top bit it is never zero.
fn parse_partition_key(text: &str) -> Option<u16> {
    u16::from_str_radix(text.to_ascii_lowercase().trim_start_matches("0x"), 16).ok().filter(|key| key << 1 != 0)
}

fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.trim_end_matches(['s', 'S']).trim_end().parse().ok()?;
    // Capped, so that a deadline can be computed from it.
    (seconds > 0.0).then(|| Duration::from_secs_f64(seconds.min(1e9)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Result<Settings> {
        Settings::read(|asked| (asked == name).then(|| value.into()))
    }

    #[test]
    fn sizes_work_as_people_type_them() {
        for text in ["1.5G", "1.5g", " 1.5 GiB\r\n", "1536mb", "1610612736"] {
            assert_eq!(with("SYMRA_HEAP_LIMIT", text).unwrap().heap_limit, Some(3 << 29), "{text:?}");
        }
        assert_eq!(with("SYMRA_HEAP_LIMIT", " ").unwrap().heap_limit, None);
    }

    #[test]
    fn rates_work_as_people_type_them() {
        let bytes = ["1.5G", "1.5g", " 1.5 GiB/s\r\n", "1536MB/S", "1.5gib"].map(|text| (text, 3 << 29));
        let bits = ["40Mbit", "40 mbit/s", "0.04GBIT", "40000kbits/s"].map(|text| (text, 5_000_000));
        for (text, rate) in bytes.into_iter().chain(bits) {
            assert_eq!(with("SYMRA_BACKGROUND_RATE", text).unwrap().background_rate, NonZeroU64::new(rate), "{text:?}");
        }
    }

    #[test]
    fn the_symmetric_size_is_read_as_openshmem_says() {
        for (text, bytes) in
            [("20m", 20 << 20), ("3.1M", 3250586), ("20kk", 20 << 10), (".5m", 1 << 19), ("1e3", 1000), ("0", 0)]
        {
            assert_eq!(with("SMA_SYMMETRIC_SIZE", text).unwrap().symmetric_size, Some(bytes), "{text}");
        }
    }

    #[test]
    fn seconds_work_as_people_type_them() {
        for text in ["2.5", "2.5s", " 2.5 S\r"] {
            assert_eq!(with("SYMRA_MEETING_TIMEOUT", text).unwrap().meeting_timeout, Some(Duration::from_millis(2500)));
        }
    }

    #[test]
    fn a_bad_value_is_named() {
        let bad = [
            ("SYMRA_HEAP_LIMIT", "1,5G"),
            ("SYMRA_HEAP_LIMIT", "-1"),
            ("SYMRA_HEAP_LIMIT", "lots"),
            ("SYMRA_PE", "-1"),
            ("SYMRA_BACKGROUND_RATE", "0"),
            ("SYMRA_BACKGROUND_RATE", "40Mb/s"),
            ("SYMRA_BACKGROUND_RATE", "40 Mb /S"),
            ("SYMRA_BACKGROUND_RATE", "40mbps"),
            ("SYMRA_BACKGROUND_RATE", "1,5Gbit"),
            ("SYMRA_BACKGROUND_RATE", "10%"),
            ("SHMEM_SYMMETRIC_SIZE", "-1m"),
            ("SMA_SYMMETRIC_SIZE", "1,5G"),
            ("SYMRA_MEETING_TIMEOUT", "nan"),
            ("SYMRA_MEETING_TIMEOUT", "5ms"),
            ("SYMRA_TICKET", "00"),
            ("SYMRA_VERBS_DEVICES", "mlx5_0,,"),
            ("SYMRA_VERBS_MTU", "1500"),
            ("SYMRA_VERBS_PKEY", "0x8000"),
            ("SYMRA_VERBS_SL", "16"),
            ("SYMRA_VERBS_ODP", "2"),
            ("SYMRA_ENDPOINT_ADDRESS", "node1:7000"),
            ("SYMRA_VERBS_RAILS", "0"),
        ];
        for (name, value) in bad {
            let message = with(name, value).unwrap_err().to_string();
            assert!(message.starts_with(&format!("{name}={value:?} is not valid: expected ")), "{message}");
        }
    }
}
