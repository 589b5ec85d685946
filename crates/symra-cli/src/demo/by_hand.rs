//! The arguments with which a person starts one PE of a demo, on any host.

use anyhow::{Context, Result, ensure};
use symra::{MeetingUrl, Settings};

/// All of them are given, or none.
#[derive(clap::Args)]
pub struct ByHand {
    /// To start one PE by hand: the number of PEs in the job
    #[arg(value_name = "N_PES", requires = "first_gpu", conflicts_with = "n_pes")]
    job_size: Option<usize>,
    /// This PE's number, from 0
    pe: Option<usize>,
    /// PE 0's host, and a port that is free there
    #[arg(value_name = "tcp://IP:PORT")]
    meeting: Option<MeetingUrl>,
    /// The number of GPUs used on this host
    gpus: Option<usize>,
    /// This host's first PE
    first_pe: Option<usize>,
    /// This host's first GPU
    first_gpu: Option<usize>,
}

impl ByHand {
    pub fn is_given(&self) -> bool {
        self.job_size.is_some()
    }

    /// Those of the environment, with these arguments in place of its meeting.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::from_env()?;
        if self.is_given() {
            (settings.n_pes, settings.pe) = (self.job_size, self.pe);
            (settings.meeting, settings.ticket) = (self.meeting.clone(), None);
        }
        Ok(settings)
    }

    pub fn asks_for_gpus(&self) -> bool {
        self.gpus.is_some_and(|gpus| gpus > 0)
    }

    /// The host's PEs take its GPUs in turn.
    pub fn gpu(&self) -> Result<Option<usize>> {
        let (Some(pe), Some(gpus), Some(first_pe), Some(first_gpu)) =
            (self.pe, self.gpus, self.first_pe, self.first_gpu)
        else {
            return Ok(None);
        };
        ensure!(gpus > 0, "GPU memory needs GPUS to be at least 1");
        let place = pe.checked_sub(first_pe).with_context(|| format!("PE {pe} comes before FIRST_PE, {first_pe}"))?;
        Ok(Some(first_gpu.saturating_add(place % gpus)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pes_take_the_hosts_gpus_in_turn() {
        let gpu = |pe, gpus| {
            let (pe, gpus) = (Some(pe), Some(gpus));
            ByHand { job_size: Some(16), pe, meeting: None, gpus, first_pe: Some(8), first_gpu: Some(4) }.gpu().ok()?
        };
        assert_eq!([7, 8, 9, 10, 11].map(|pe| gpu(pe, 3)), [None, Some(4), Some(5), Some(6), Some(4)]);
        assert_eq!(gpu(8, 0), None);
    }
}
