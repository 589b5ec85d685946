//! Times loads alone and beside each other.
//!
//! A *trial* is one batch, posted at once and awaited once, and then single transfers. Beside a *rival*, that has
//! begun before the trial and goes on without a gap until after it. So all that is timed lies where both ran.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::load::{Count, Load, Traffic};
use super::plan::Plan;
use super::progress::Progress;
use super::ranks::{Order, Ranks};

/// A rival gives up once a batch has taken so many times its due, since strict priority would starve it for ever.
const PATIENCE: u32 = 4;
/// By which a batch is shortened that has outlasted its rival. Then it fits even with 1% of the link.
const SHORTER: u64 = 64;
/// Between single transfers, a rival gets up to this long to take the link back.
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Trial {
    pub count: u64,
    pub seconds: f64,
    /// The batch had not ended after `seconds`, when its rival gave up.
    pub is_starved: bool,
    /// The seconds of each single transfer.
    pub samples: Vec<f64>,
}

/// Each has one trial for each repeat.
#[derive(Default)]
pub struct CopyTrials {
    pub alone: Vec<Trial>,
    pub beside_flow: Vec<Trial>,
    pub flow_beside_it: Vec<Trial>,
}

/// What the warm-up has found of a load alone.
#[derive(Clone, Copy)]
struct Pace {
    count: u64,
    each: Duration,
}

impl Pace {
    fn of_batch(self) -> Duration {
        self.each.mul_f64(self.count as f64)
    }
}

pub struct Bench<'a> {
    pub ranks: Ranks<'a>,
    pub plan: &'a Plan,
    pub progress: &'a Progress,
}

impl Bench<'_> {
    /// Gives the trials of the flow alone, and those of each copy. The phases take turns, so that drift hits all alike.
    pub fn run(&self, flow: &mut Load, copies: &mut [Load]) -> Result<(Vec<Trial>, Vec<CopyTrials>)> {
        self.progress.expect((1 + copies.len() as u64) + self.plan.repeats * (1 + 3 * copies.len() as u64));
        let flow_pace = self.warm_up(flow)?;
        let paces = copies.iter_mut().map(|copy| self.warm_up(copy)).collect::<Result<Vec<_>>>()?;
        let (mut flow_alone, mut all) = (Vec::new(), Vec::from_iter(copies.iter().map(|_| CopyTrials::default())));
        for _ in 0..self.plan.repeats {
            for ((copy, &pace), trials) in copies.iter_mut().zip(&paces).zip(&mut all) {
                trials.alone.push(self.alone(copy, pace)?);
            }
            flow_alone.push(self.alone(flow, flow_pace)?);
            for ((copy, &pace), trials) in copies.iter_mut().zip(&paces).zip(&mut all) {
                let of_flow = self.beside((flow, flow_pace), (copy, pace), trials.flow_beside_it.last())?;
                let of_copy = self.beside((copy, pace), (flow, flow_pace), trials.beside_flow.last())?;
                trials.flow_beside_it.push(of_flow);
                trials.beside_flow.push(of_copy);
            }
        }
        Ok((flow_alone, all))
    }

    fn step(&self, what: String) -> Result<()> {
        self.progress.step(what);
        self.ranks.tell(Order::Stay)
    }

    fn warm_up(&self, load: &mut Load) -> Result<Pace> {
        self.step(format!("warming up the {}", load.name))?;
        let (traffic, span) = (&mut *load.traffic, self.plan.span);
        // Doubles the batch until it is long enough to tell the pace by. The first transfer also opens links.
        let mut ramp = |most: u64| {
            let mut count = 1;
            loop {
                let time = batch(traffic, count)?;
                if count == most || (count > 1 && time > span / 4) || time > span {
                    return anyhow::Ok(time.div_f64(count as f64));
                }
                count = most.min(2 * count);
            }
        };
        let (Count::Exactly(most) | Count::AtMost(most)) = load.shape.iters;
        let mut each = ramp(1).and_then(|_| ramp(most)).with_context(|| format!("the {}", load.name))?;
        let warmup = load.shape.warmup.within(span / 4, each);
        if warmup > 0 {
            // The better of the two, since a hiccup would make every batch short.
            each = each.min(batch(traffic, warmup)?.div_f64(warmup as f64));
        }
        Ok(Pace { count: load.shape.iters.within(span, each), each })
    }

    fn alone(&self, load: &mut Load, pace: Pace) -> Result<Trial> {
        self.step(format!("{} alone", load.name))?;
        let (seed, due) = (load.renew()?, self.plan.span.max(pace.of_batch()));
        let run = |load: &mut Load, count, samples| {
            trial(&mut *load.traffic, count, (samples, due), Duration::MAX, || {})
                .with_context(|| format!("the {}", load.name))
        };
        let of_batch = run(load, pace.count, 0)?;
        // Before the samples, each of which would mend it.
        load.check(&self.ranks, seed)?;
        Ok(Trial { samples: run(load, 1, self.plan.samples)?.samples, ..of_batch })
    }

    /// `last` is the same phase's trial in the repeat before.
    fn beside(
        &self,
        (load, pace): (&mut Load, Pace),
        (rival, rivals): (&mut Load, Pace),
        last: Option<&Trial>,
    ) -> Result<Trial> {
        self.step(format!("{} beside the {}", load.name, rival.name))?;
        let seeds = [load.renew()?, rival.renew()?];
        let due = self.plan.span.max(pace.of_batch()).max(rivals.each);
        // A shortened batch is made to last long, since it waits behind the rival's queue however short it is.
        let fitting = |trial: &Trial| match trial.is_starved {
            true => trial.count / SHORTER,
            false => (trial.count as f64 * 2.0 * due.as_secs_f64() / trial.seconds) as u64,
        };
        let (mut count, mut most) =
            (last.filter(|last| last.count < pace.count).map_or(pace.count, fitting), pace.count);
        // Two are under way, so that it keeps at least a quarter of its batch queued.
        let rivals_count = rivals.count.div_ceil(4);
        let trial = loop {
            count = count.clamp(1, most);
            let trial = contest((load, count), (rival, rivals_count), due, self.plan.samples)?;
            match trial.is_starved {
                true if count > 1 => most = count / 2,
                // A shortened batch may have slipped through, and only tells how long the next should be.
                false if count < most && trial.seconds < due.as_secs_f64() => {}
                _ => break trial,
            }
            count = fitting(&trial);
        };
        load.check(&self.ranks, seeds[0]).and_then(|()| rival.check(&self.ranks, seeds[1])).map(|()| trial)
    }
}

/// A trial of `count` transfers, which should take `due`, beside a rival.
fn contest(
    (load, count): (&mut Load, u64),
    (rival, rivals_count): (&mut Load, u64),
    due: Duration,
    samples: u64,
) -> Result<Trial> {
    let ((begun, has_begun), (alive, signs), patience) = (channel(), channel(), due * PATIENCE);
    std::thread::scope(|scope| {
        let traffic = &mut *rival.traffic;
        let thread = scope.spawn(move || keep_busy(traffic, rivals_count, begun, signs, patience));
        let run = |()| trial(&mut *load.traffic, count, (samples, due), patience, || _ = alive.send(()));
        let trial = has_begun.recv().map(run);
        drop(alive);
        thread.join().expect("it does not panic").with_context(|| format!("the {}", rival.name))?;
        trial?.with_context(|| format!("the {}", load.name))
    })
}

/// What ends more than `patience` after the last call of `alive` may have run without its rival, and does not count.
fn trial(
    traffic: &mut dyn Traffic,
    count: u64,
    (most_samples, due): (u64, Duration),
    patience: Duration,
    alive: impl Fn(),
) -> Result<Trial> {
    let mut last_sign = Instant::now();
    let mut timed = |count| {
        let has_rival = last_sign.elapsed() < patience;
        (last_sign, ()) = (Instant::now(), alive());
        batch(traffic, count).map(|time| (has_rival && last_sign.elapsed() < patience).then_some(time.as_secs_f64()))
    };
    let Some(seconds) = timed(count)? else {
        return Ok(Trial { count, seconds: patience.as_secs_f64(), is_starved: true, samples: Vec::new() });
    };
    let (start, mut samples) = (Instant::now(), Vec::new());
    while (samples.len() as u64) < most_samples && start.elapsed() < due {
        std::thread::sleep(LONGEST_PAUSE.min(due.div_f64(2.0 * most_samples as f64)));
        let begun = Instant::now();
        let Some(sample) = timed(1)? else {
            // Leaving it out would hide the worst of all.
            samples.extend((begun.elapsed() >= patience).then_some(patience.as_secs_f64()));
            break;
        };
        samples.push(sample);
    }
    Ok(Trial { count, seconds, is_starved: false, samples })
}

fn batch(traffic: &mut dyn Traffic, count: u64) -> Result<Duration> {
    traffic.announce(count)?;
    let start = Instant::now();
    traffic.post(count)?;
    traffic.wait().map(|()| start.elapsed())
}

/// Keeps two batches under way, until `signs` ends or has brought nothing for as long as `patience`.
fn keep_busy(
    traffic: &mut dyn Traffic,
    count: u64,
    begun: Sender<()>,
    signs: Receiver<()>,
    patience: Duration,
) -> Result<()> {
    let post = |traffic: &mut dyn Traffic| traffic.announce(count).and_then(|()| traffic.post(count));
    post(traffic).and_then(|()| post(traffic)).and_then(|()| traffic.wait()).and_then(|()| post(traffic))?;
    let (_, mut last_sign) = (begun.send(()), None);
    loop {
        traffic.wait()?;
        // A sign is noted no earlier than it was given, so the rival never gives up before the trial takes it to.
        let has_ended = loop {
            match signs.try_recv() {
                Ok(()) => last_sign = Some(Instant::now()),
                Err(why) => break why == TryRecvError::Disconnected,
            }
        };
        if has_ended || last_sign.is_some_and(|sign| sign.elapsed() >= patience) {
            return traffic.wait();
        }
        post(traffic)?;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::super::load::{Shape, Target, Way, private_endpoint};
    use super::*;

    const TRANSFER: Duration = Duration::from_millis(1);

    /// A link with strict priority: traffic that is not urgent stands still while an urgent batch is under way.
    struct Strict<'a> {
        urgent_batches: &'a AtomicUsize,
        is_urgent: bool,
        counts: Vec<u64>,
    }

    impl Traffic for Strict<'_> {
        fn post(&mut self, count: u64) -> Result<()> {
            self.urgent_batches.fetch_add(self.is_urgent.into(), SeqCst);
            self.counts.insert(0, count);
            Ok(())
        }

        fn wait(&mut self) -> Result<()> {
            std::thread::sleep(TRANSFER * self.counts.pop().unwrap() as u32);
            while !self.is_urgent && self.urgent_batches.load(SeqCst) > 0 {
                std::thread::sleep(TRANSFER);
            }
            self.urgent_batches.fetch_sub(self.is_urgent.into(), SeqCst);
            Ok(())
        }
    }

    #[test]
    fn what_moves_only_after_its_rival_has_given_up_does_not_count() {
        let (urgent_batches, region) = (&AtomicUsize::new(0), private_endpoint().unwrap().alloc(1).unwrap());
        let [mut low, mut high] = [false, true].map(|is_urgent| Load {
            name: String::new(),
            shape: Shape { size: 1, iters: Count::Exactly(1), warmup: Count::Exactly(0) },
            way: Way::default(),
            source: region.clone(),
            target: Target::There(0),
            traffic: Box::new(Strict { urgent_batches, is_urgent, counts: Vec::new() }),
        });
        let trial = contest((&mut low, 1), (&mut high, 1), 20 * TRANSFER, 5).unwrap();
        assert!(trial.is_starved && trial.samples.is_empty());
        let trial = contest((&mut high, 1), (&mut low, 1), 10_000 * TRANSFER, 5).unwrap();
        assert!(!trial.is_starved && trial.samples.len() == 5 && trial.samples.iter().all(|&seconds| seconds >= 0.001));
    }
}
