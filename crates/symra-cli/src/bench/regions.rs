//! `symra bench regions`: PE 0 imports what PE 1 exports. Each row's floor is the easy case of the same call.

use std::time::Duration;

use anyhow::{Result, ensure};
use symra::{Access, Batch, Endpoint, Import, InPlace, MAX_DESCRIPTOR_LEN, Path, Piece, Region, World};

use super::timer::{Timer, repeat};
use super::{Output, size};
use crate::Memory;

/// The regions that 100 are set against.
const MANY: usize = 100_000;

#[derive(clap::Args)]
pub struct Args {
    /// How many scattered pieces a batch has
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..), default_value_t = 100_000)]
    pieces: u32,
    /// The bytes of each
    #[arg(long, value_parser = size, default_value = "4K")]
    size: usize,
    /// Where both sides' regions are
    #[arg(long, value_enum, ignore_case = true, default_value = "host")]
    pub memory: Memory,
    /// Register host memory of the program's own, instead of the endpoint's
    #[arg(long)]
    private: bool,
    #[command(flatten)]
    output: Output,
}

pub fn regions(world: &World, args: &Args) -> Result<u8> {
    ensure!(world.n_pes() == 2, "the benchmark needs 2 PEs");
    let (endpoint, len) = (Endpoint::open()?, args.size.saturating_mul(args.pieces as usize));
    let mut private = vec![1; if args.private { len } else { 0 }];
    let region = match args.memory {
        Memory::Gpu => endpoint.alloc_on_gpu(world.my_pe() % symra::gpu::count()?, len)?,
        // SAFETY: it is dropped after the region.
        Memory::Host if args.private => unsafe { endpoint.register(private.as_mut_ptr(), len, Access::ReadWrite) }?,
        Memory::Host => endpoint.alloc(len)?,
    };
    let cache = Sides::join(world, &endpoint, region)?;
    let path = cache.import.path();
    args.output.report(world, path, |timer| {
        let timer = &mut timer.over_links(true);
        time_pieces(world, timer, &cache, args)?;
        if args.memory == Memory::Gpu && path != Path::Mapped {
            time_staging(world, timer, &cache, &Sides::join(world, &endpoint, endpoint.alloc(len)?)?)?;
        }
        time_lookups(world, timer)
    })
}

/// Each PE's region, and its import of the other's.
struct Sides<'a> {
    endpoint: &'a Endpoint,
    region: Region,
    import: Import,
}

impl<'a> Sides<'a> {
    fn join(world: &World, endpoint: &'a Endpoint, region: Region) -> Result<Self> {
        let (mut own, mut both) = (region.export(), [0; 2 * MAX_DESCRIPTOR_LEN]);
        own.resize(MAX_DESCRIPTOR_LEN, 0);
        world.all_gather(&own, &mut both)?;
        let import = endpoint.import(&both[(1 - world.my_pe()) * MAX_DESCRIPTOR_LEN..])?;
        world.barrier()?;
        Ok(Self { endpoint, region, import })
    }

    /// Only PE 0 moves anything.
    fn mover<'b>(&'b self, world: &'b World, is_write: bool, pieces: &'b [Piece]) -> impl FnMut(u64) -> Result<()> {
        let add = if is_write { Batch::write } else { Batch::read };
        repeat(move || match world.my_pe() {
            0 => add(&mut self.endpoint.batch(), &self.region, &self.import, pieces).start()?.wait(Duration::MAX),
            _ => Ok(()),
        })
    }

    /// Whether one run takes every piece to its place.
    fn moves(
        &self,
        world: &World,
        is_write: bool,
        pieces: &[Piece],
        run: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<bool> {
        let (is_source, len) = (is_write == (world.my_pe() == 0), self.region.info().len);
        let (mut source, mut found) = (vec![0; len], vec![0; len]);
        fastrand::Rng::with_seed(1).fill(&mut source);
        self.region.write(0, if is_source { &source } else { &found })?;
        run(1)?;
        self.region.read(0, &mut found)?;
        let arrived = |&Piece { local, remote, len }: &Piece| {
            let (from, to) = if is_write { (local, remote) } else { (remote, local) };
            source[from..from + len] == found[to..to + len]
        };
        Ok(is_source || pieces.iter().all(arrived))
    }

    fn whole(&self) -> [Piece; 1] {
        [Piece { local: 0, remote: 0, len: self.import.len() }]
    }
}

fn time_pieces(world: &World, timer: &mut Timer, sides: &Sides, args: &Args) -> Result<()> {
    let [local, remote] = [1, 2].map(|seed| {
        let mut offsets = Vec::from_iter((0..args.pieces as usize).map(|page| page * args.size));
        fastrand::Rng::with_seed(seed).shuffle(&mut offsets);
        offsets
    });
    let pieces =
        Vec::from_iter(local.into_iter().zip(remote).map(|(local, remote)| Piece { local, remote, len: args.size }));
    for (name, is_write) in [("write_pieces", true), ("read_pieces", false)] {
        let (label, whole) = ((name, sides.import.len(), "one piece"), sides.whole());
        let (scattered, contiguous) = (sides.mover(world, is_write, &pieces), sides.mover(world, is_write, &whole));
        timer.time(label, scattered, contiguous, |run| sides.moves(world, is_write, &pieces, run))?;
    }
    Ok(())
}

fn time_staging(world: &World, timer: &mut Timer, gpu: &Sides, host: &Sides) -> Result<()> {
    for (name, is_write) in [("write_gpu", true), ("read_gpu", false)] {
        let (label, whole) = ((name, gpu.import.len(), "host memory"), gpu.whole());
        let (staged, plain) = (gpu.mover(world, is_write, &whole), host.mover(world, is_write, &whole));
        timer.time(label, staged, plain, |run| gpu.moves(world, is_write, &whole, run))?;
    }
    Ok(())
}

/// PE 1's regions, each of which holds its number, and PE 0's imports of them all.
struct Shelf {
    imports: Vec<Import>,
    descriptors: Vec<u8>,
    _regions: Vec<Region>,
    _memory: Region,
    endpoint: Endpoint,
}

impl Shelf {
    fn new(world: &World, count: usize) -> Result<Self> {
        let (endpoint, mut descriptors, mut regions) =
            (Endpoint::open()?, vec![0; count * MAX_DESCRIPTOR_LEN], Vec::new());
        let memory = endpoint.alloc(8 * count + 1)?;
        for (index, place) in descriptors.chunks_mut(MAX_DESCRIPTOR_LEN).enumerate().filter(|_| world.my_pe() == 1) {
            memory.write(8 * index, &index.to_ne_bytes())?;
            // SAFETY: a region keeps the allocation that it lies in.
            let region = unsafe { endpoint.register(memory.as_ptr().add(8 * index), 8, Access::ReadOnly) }?;
            place.iter_mut().zip(region.export()).for_each(|(place, byte)| *place = byte);
            regions.push(region);
        }
        world.broadcast(1, InPlace, &mut descriptors)?;
        let own = descriptors.chunks(MAX_DESCRIPTOR_LEN).filter(|_| world.my_pe() == 0);
        let imports = own.map(|descriptor| endpoint.import(descriptor)).collect::<symra::Result<_>>()?;
        Ok(Self { imports, descriptors, _regions: regions, _memory: memory, endpoint })
    }

    /// Reads a random region, through a new import or the one that is there.
    fn reader(&self, imports_again: bool) -> impl FnMut(u64) -> Result<()> {
        repeat(move || -> Result<()> {
            let Some(index) = fastrand::choice(0..self.imports.len()) else { return Ok(()) };
            let new = imports_again
                .then(|| self.endpoint.import(&self.descriptors[index * MAX_DESCRIPTOR_LEN..]))
                .transpose()?;
            let mut number = [0; 8];
            new.as_ref().unwrap_or(&self.imports[index]).read(0, &mut number)?;
            ensure!(number == index.to_ne_bytes(), "region {index} held {number:?}");
            Ok(())
        })
    }
}

fn time_lookups(world: &World, timer: &mut Timer) -> Result<()> {
    let rows = [("import_of_many", true), ("read_of_many", false)];
    if rows.iter().any(|(name, _)| timer.wants(name)) {
        let mut shelves = [Shelf::new(world, MANY)?, Shelf::new(world, 100)?];
        for (name, imports_again) in rows {
            let [many, few] = shelves.each_ref().map(|shelf| shelf.reader(imports_again));
            timer.time((name, 8, "100 regions"), many, few, |run| run(100).map(|()| true))?;
        }
        shelves.iter_mut().for_each(|shelf| shelf.imports.clear());
        world.barrier()?;
    }
    Ok(())
}
