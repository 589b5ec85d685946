//! `symra bench ops`: every operation beside its floor, the same work done with bare loads and stores.

mod bare;
mod collectives;
mod gpu;
mod links;
mod one_sided;
mod timer;

use std::io::Write;

use anyhow::{Result, ensure};
use symra::{Op, Path, World};

use crate::Memory;
use timer::{Floor, Row, Timer};

#[derive(clap::Args)]
pub struct Args {
    /// The number of PEs [default: 2]
    #[arg(short, value_name = "N")]
    pub n_pes: Option<usize>,
    /// Bytes for each PE, rounded up to a multiple of 4
    #[arg(long, value_delimiter = ',', value_parser = size, default_value = "8,256,4K,256K,8M")]
    sizes: Vec<usize>,
    /// Time only the operations whose names start so
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    only: Vec<String>,
    /// Give collectives private buffers instead of symmetric ones
    #[arg(long)]
    private: bool,
    /// With gpu, time the operations of kernels
    #[arg(long, value_enum, ignore_case = true, default_value = "host")]
    pub memory: Memory,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = symra::parse_size(text).filter(|bytes| (1..=1 << 40).contains(bytes));
    bytes.map(|bytes| bytes.next_multiple_of(4)).ok_or("expected a size from 1 to 1T, such as 100, 64k or 1.5M")
}

pub fn ops(world: &World, args: &Args) -> Result<u8> {
    ensure!(world.n_pes() >= 2, "the benchmark needs at least 2 PEs");
    let mut rows = Vec::new();
    let mut report = |row: Row| {
        if world.my_pe() == 0 && !args.json {
            print_row(&row, rows.is_empty())?;
        }
        rows.push(row);
        Ok(())
    };
    let mut timer = Timer::new(world, &args.only, &mut report);
    if args.memory == Memory::Gpu {
        gpu::time_all(world, &mut timer, &args.sizes)?;
    } else {
        let flags = bare::Flags::new(world)?;
        one_sided::time_words(world, &mut timer, &flags)?;
        collectives::time_meetings(world, &mut timer, &flags)?;
        let is_linked = world.reduce_value(Op::Max, u8::from(world.path_to(0)? != Path::Mapped))? == 1;
        if is_linked {
            links::time_busy_target(world, &mut timer)?;
        }
        for &bytes in &args.sizes {
            if is_linked {
                links::time_one_way(world, &mut timer, bytes)?;
            }
            one_sided::time_transfers(world, &mut timer, bytes)?;
            collectives::time_all(world, &mut timer, &flags, bytes, args.private)?;
        }
    }
    ensure!(!rows.is_empty(), "no operation's name starts with {}", args.only.join(" or "));
    if world.my_pe() == 0 && args.json {
        writeln!(
            std::io::stdout(),
            "{:#}",
            serde_json::json!({ "n_pes": world.n_pes(), "path": world.path_to(1)?.to_string(), "rows": rows })
        )?;
    }
    Ok(0)
}

fn print_row(row: &Row, first: bool) -> Result<()> {
    let mut out = std::io::stdout();
    if first {
        writeln!(out, "{:<20}{:>11}{:>13}{:>13}{:>8}  floor", "operation", "bytes", "µs", "floor µs", "ratio")?;
    }
    write!(out, "{:<20}{:>11}{:>13.4}", row.operation, row.bytes, row.micros)?;
    if let Some(Floor { floor, floor_micros, ratio }) = row.floor {
        write!(out, "{floor_micros:>13.4}{ratio:>8.2}  {floor}")?;
    }
    Ok(writeln!(out)?)
}
