//! Shows what bulk transfers do to urgent ones on a link, as they are and when marked as background.
//!
//! Run it as a job of two hosts: `background [context|batch] [write|read] [BULK_KIB] [URGENT_KIB] [MS_EACH]`.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use symra::{Endpoint, MAX_DESCRIPTOR_LEN, Piece, Result};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Urgent,
    Bulk,
    Background,
}

/// Moves so many bytes, and waits until they have arrived.
type Transfer<'a> = &'a (dyn Fn(Kind, usize) -> Result<()> + Sync);

struct Trial<'a> {
    transfer: Transfer<'a>,
    bulk_len: usize,
    time: Duration,
}

impl Trial<'_> {
    /// The sorted times of transfers with pauses between them, and the Mbit/s of a second flow meanwhile.
    fn run(&self, kind: Kind, len: usize, pause: Duration, beside: Option<Kind>) -> Result<(Vec<Duration>, f64)> {
        let (stop, moved) = (AtomicBool::new(false), AtomicUsize::new(0));
        std::thread::scope(|scope| {
            let second = scope.spawn(|| {
                while let Some(kind) = beside.filter(|_| !stop.load(Relaxed)) {
                    (self.transfer)(kind, self.bulk_len)?;
                    moved.fetch_add(self.bulk_len, Relaxed);
                }
                Ok(())
            });
            std::thread::sleep(self.time / 10);
            let (start, before, mut times) = (Instant::now(), moved.load(Relaxed), Vec::new());
            let mut outcome = Ok(());
            while (times.is_empty() || start.elapsed() < self.time) && outcome.is_ok() {
                let begun = Instant::now();
                outcome = (self.transfer)(kind, len);
                times.push(begun.elapsed());
                std::thread::sleep(pause);
            }
            let second_rate = megabits(moved.load(Relaxed) - before, start.elapsed());
            stop.store(true, Relaxed);
            times.sort();
            outcome.and(second.join().expect("it does not panic")).map(|()| (times, second_rate))
        })
    }

    fn rates(&self, kind: Kind, len: usize, beside: Option<Kind>) -> Result<(f64, f64)> {
        let (times, second_rate) = self.run(kind, len, Duration::ZERO, beside)?;
        Ok((megabits(len * times.len(), times.iter().sum()), second_rate))
    }

    fn report(&self, urgent_len: usize) -> Result<()> {
        // Opens the links.
        [Kind::Urgent, Kind::Bulk, Kind::Background].into_iter().try_for_each(|kind| (self.transfer)(kind, 8))?;
        let [bulk, background] = [Kind::Bulk, Kind::Background].map(|kind| self.rates(kind, self.bulk_len, None));
        println!("alone: bulk {:.1} Mbit/s, background {:.1} Mbit/s", bulk?.0, background?.0);
        println!("beside      urgent Mbit/s (other)    8 bytes, p50/p99 us: back to back, every 5 ms (other)");
        for (name, beside) in [("nothing", None), ("bulk", Some(Kind::Bulk)), ("background", Some(Kind::Background))] {
            let (urgent, other) = self.rates(Kind::Urgent, urgent_len, beside)?;
            print!("{name:12}{urgent:8.1} ({other:7.1})");
            for pause in [Duration::ZERO, Duration::from_millis(5)] {
                let (times, other) = self.run(Kind::Urgent, 8, pause, beside)?;
                let [p50, p99] = [50, 99].map(|percent| times[times.len() * percent / 100].as_micros());
                print!("{p50:12}/{p99:<7} ({other:7.1})");
            }
            println!();
        }
        Ok(())
    }
}

fn megabits(bytes: usize, time: Duration) -> f64 {
    bytes as f64 * 8e-6 / time.as_secs_f64()
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let argument = |index, default: &str| std::env::args().nth(index).unwrap_or(default.into());
    let number = |index, default| {
        let text = argument(index, default);
        text.parse::<usize>().ok().filter(|&number| number > 0).ok_or(format!("{text} is no number above 0"))
    };
    let is_second = |index, words: [&str; 2]| {
        let text = argument(index, words[0]);
        words.contains(&&*text).then_some(text == words[1]).ok_or(format!("{text} is not {}", words.join(" or ")))
    };
    let (by_batch, reads) = (is_second(1, ["context", "batch"])?, is_second(2, ["write", "read"])?);
    let (bulk_len, urgent_len, millis) = (number(3, "4096")? << 10, number(4, "256")? << 10, number(5, "3000")?);

    let (world, endpoint, longest) = (symra::init()?, Endpoint::open()?, bulk_len.max(urgent_len));
    let (array, region) = (world.alloc::<u8>(longest)?, endpoint.alloc(longest)?);
    let descriptor = world.alloc::<u8>(MAX_DESCRIPTOR_LEN)?;
    if world.my_pe() == 1 {
        descriptor.put(0, 0, &region.export())?;
    }
    world.barrier()?;
    if world.my_pe() == 0 {
        println!("over {}", world.path_to(1)?);
        let contexts = [world.new_context()?, world.new_context()?, world.new_background_context()?];
        let on_context = |kind: Kind, len| {
            let (context, own) = (&contexts[kind as usize], array.slice(0..len)?);
            if reads { array.on(context)?.get_nbi(1, 0, &own) } else { array.on(context)?.put_nbi(1, 0, &own) }?;
            context.quiet()
        };
        let import = endpoint.import(&descriptor.to_vec())?;
        let in_batch = |kind, len| {
            let (pieces, mut batch) = ([Piece { local: 0, remote: 0, len }], endpoint.batch());
            if kind == Kind::Background {
                batch.background();
            }
            if reads { batch.read(&region, &import, &pieces) } else { batch.write(&region, &import, &pieces) }
                .start()?
                .wait(Duration::MAX)
        };
        let transfer: Transfer = if by_batch { &in_batch } else { &on_context };
        Trial { transfer, bulk_len, time: Duration::from_millis(millis as u64) }.report(urgent_len)?;
    }
    Ok(world.finalize()?)
}
