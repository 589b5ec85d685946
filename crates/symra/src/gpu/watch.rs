//! Speaks for kernels that wait long: shows the wait on the PE's board, and reports it after a minute.

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use super::status::Status;
use crate::error::{Doing, Result};
use crate::job::Job;
use crate::process::spawn_aside;
use crate::wait::{REPORT_AFTER, SlowWait, Stall};

const LOOK_EVERY: Duration = Duration::from_millis(250);

pub(super) struct Watch(Option<(Sender<()>, JoinHandle<()>)>);

impl Watch {
    pub(super) fn start(job: Arc<Job>, status: Arc<Status>) -> Result<Self> {
        let (stop, stopped) = channel();
        let watch = move || {
            let (mut slow, mut longest) = (None, Duration::ZERO);
            while stopped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                let found = status.take_slow_wait();
                // A shorter one is a new one, or runs beside one that has been reported.
                if found.as_ref().is_none_or(|&(waited, _)| waited < longest && longest < REPORT_AFTER) {
                    (slow, longest) = (None, Duration::ZERO);
                }
                if let Some((waited, waiting_for)) = found {
                    longest = longest.max(waited);
                    // The kernel gives up by itself.
                    let _ = slow.get_or_insert_with(|| SlowWait::unattended(&job)).go_on(
                        waited,
                        None,
                        Stall { waiting_for, left: None },
                    );
                }
            }
        };
        Ok(Self(Some((stop, spawn_aside("symra-watch", watch).doing("start a thread for kernels' waits")?))))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.take().map(|(stop, thread)| (drop(stop), thread.join()));
    }
}
