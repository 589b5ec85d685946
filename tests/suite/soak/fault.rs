//! What befalls the PEs of one job. Every process draws the same plan from the job's seed.

use std::process::Command;
use std::time::Duration;

use crate::harness::run;
use crate::recovery::die;

/// The commands that take a host off the network, and that bring it back.
pub type Cable = [&'static str; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Kill,
    Stop,
    /// For up to a second, which must lose nothing.
    Outage,
    /// For good.
    Cut,
}

#[derive(Clone, Copy, Debug)]
pub struct Fault {
    pub kind: Kind,
    pub pe: usize,
    after: Duration,
    lasts: Duration,
}

#[derive(Debug)]
pub struct Plan {
    pub seed: u64,
    pub n_pes: usize,
    /// Each befalls another PE. The first one's is alone on its host, where there are two.
    pub faults: Vec<Fault>,
}

impl Plan {
    /// `kinds` are those of the first fault. Delays are `slowness` times as long.
    pub fn new(seed: u64, kinds: &[Kind], slowness: u32) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let n_pes = random.usize(3..=if slowness > 1 { 4 } else { 6 });
        let mut pes = Vec::from_iter(0..n_pes);
        random.shuffle(&mut pes);
        let (kind, after) = (*random.choice(kinds).unwrap(), Duration::from_micros(random.u64(..40_000)) * slowness);
        let lasts = Duration::from_millis(random.u64(..if kind == Kind::Stop { 300 } else { 1000 }));
        let mut faults = vec![Fault { kind, pe: pes[0], after, lasts }];
        // Beside a cut, another death could leave no majority.
        if kind != Kind::Cut && random.bool() {
            // A wait notices a death after 0.1 s, so this one often comes during the agreement.
            let after = after
                + Duration::from_micros(if random.bool() {
                    random.u64(100_000..108_000)
                } else {
                    random.u64(..200_000)
                });
            faults.push(Fault { kind: Kind::Kill, pe: pes[1], after, lasts });
        }
        Self { seed, n_pes, faults }
    }

    pub fn befalls(&self, pe: usize) -> Option<Fault> {
        self.faults.iter().copied().find(|fault| fault.pe == pe)
    }

    pub fn survivors(&self) -> Vec<usize> {
        Vec::from_iter((0..self.n_pes).filter(|&pe| self.befalls(pe).is_none_or(|fault| !fault.is_final())))
    }
}

impl Fault {
    pub fn is_final(self) -> bool {
        matches!(self.kind, Kind::Kill | Kind::Cut)
    }

    /// Inflicts it on this process. Returns once it is over.
    pub fn inflict(self, [pull, mend]: Cable) {
        let shell = |script: String| assert!(run(Command::new("sh").args(["-ec", &script])).status.success());
        let (me, seconds) = (std::process::id(), self.lasts.as_secs_f64());
        std::thread::sleep(self.after);
        super::stamp("fault");
        match self.kind {
            Kind::Kill => die(),
            Kind::Stop => shell(format!("kill -STOP {me}; sleep {seconds}; kill -CONT {me}")),
            Kind::Outage => shell(format!("{pull}; sleep {seconds}; {mend}")),
            Kind::Cut => shell(pull.into()),
        }
    }
}
