//! `symra bench`. Its `ops` sets every operation beside its floor: the same work done with bare loads and stores.

mod bare;
mod collectives;
mod gpu;
pub mod interference;
mod links;
mod management;
mod one_sided;
pub mod regions;
mod streams;
mod threads;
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
    /// Bytes for each PE. Rows of numbers round them up to a multiple of 4
    #[arg(long, value_delimiter = ',', value_parser = size, default_value = "8,256,4K,256K,8M")]
    sizes: Vec<usize>,
    /// Give collectives private buffers instead of symmetric ones
    #[arg(long)]
    private: bool,
    /// Start the inputs so many bytes past an aligned address
    #[arg(long, value_name = "BYTES", default_value_t = 0)]
    offset: u8,
    /// Run the collectives on so many teams at once, whose PEs alternate
    #[arg(long, value_name = "N", default_value_t = 1)]
    teams: usize,
    /// With gpu, time the operations of kernels and streams
    #[arg(long, value_enum, ignore_case = true, default_value = "host")]
    pub memory: Memory,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
struct Output {
    /// Time only the operations whose names start so
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    only: Vec<String>,
    /// Take an eighth of the time, for rougher figures
    #[arg(long)]
    quick: bool,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = symra::internal::parse_size(text).filter(|bytes| (1..=1 << 40).contains(bytes));
    bytes.ok_or("expected a size from 1 to 1T, such as 100, 64k or 1.5M")
}

pub fn ops(world: &World, args: &Args) -> Result<u8> {
    ensure!(world.n_pes() >= 2, "the benchmark needs at least 2 PEs");
    let (teams, n_pes) = (args.teams, world.n_pes());
    ensure!((1..=n_pes / 2).contains(&teams), "{n_pes} PEs do not make {teams} teams of 2 or more");
    args.output.report(world, world.path_to(1)?, |timer| {
        if args.memory == Memory::Gpu {
            ensure!(teams == 1, "--teams is for host memory");
            return gpu::time_all(world, timer, args);
        }
        let (flags, column) = (bare::Flags::new(world, world)?, world.split_2d(teams)?.1);
        let team = collectives::OnTeam { world, team: &column, flags: &bare::Flags::new(world, &column)? };
        one_sided::time_words(world, timer, &flags)?;
        team.time_meetings(timer)?;
        management::time_all(world, timer, &flags)?;
        threads::time_all(world, timer)?;
        let is_linked = world.reduce_value(Op::Max, u8::from(world.path_to(0)? != Path::Mapped))? == 1;
        if is_linked {
            links::time_busy_target(world, timer)?;
        }
        for &bytes in &args.sizes {
            if is_linked {
                links::time_one_way(world, timer, bytes)?;
            }
            one_sided::time_transfers(world, timer, bytes, args.offset.into())?;
            one_sided::time_strided(world, timer, bytes.div_ceil(4))?;
            team.time_all(timer, bytes.next_multiple_of(4), args)?;
        }
        Ok(())
    })
}

impl Output {
    /// Has PE 0 print the rows that `work` times. `path` is that to PE 1.
    fn report(&self, world: &World, path: Path, work: impl FnOnce(&mut Timer) -> Result<()>) -> Result<u8> {
        let mut rows = Vec::new();
        let mut report = |row: Row| {
            if world.my_pe() == 0 && !self.json {
                print_row(&row, rows.is_empty().then_some(path))?;
            }
            rows.push(row);
            Ok(())
        };
        work(&mut Timer::new(world, self, &mut report))?;
        ensure!(!rows.is_empty(), "no operation's name starts with {}", self.only.join(" or "));
        if world.my_pe() == 0 && self.json {
            let report = serde_json::json!({ "n_pes": world.n_pes(), "path": path.to_string(), "rows": rows });
            writeln!(std::io::stdout(), "{report:#}")?;
        }
        Ok(0)
    }
}

/// The first row comes with the path, for the heading.
fn print_row(row: &Row, path: Option<Path>) -> Result<()> {
    let mut out = std::io::stdout();
    if let Some(path) = path {
        writeln!(
            out,
            "{:<20}{:>11}{:>13}{:>13}{:>8}  floor (by {path})",
            "operation", "bytes", "µs", "floor µs", "ratio"
        )?;
    }
    write!(out, "{:<20}{:>11}{:>13.4}", row.operation, row.bytes, row.micros)?;
    if let Some(Floor { floor, floor_micros, ratio }) = row.floor {
        write!(out, "{floor_micros:>13.4}{ratio:>8.2}  {floor}")?;
    }
    Ok(writeln!(out)?)
}
