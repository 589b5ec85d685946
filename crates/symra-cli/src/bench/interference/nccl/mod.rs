//! `--flow nccl`: `ncclSend` on rank 0, and `ncclRecv` on rank 1.
//!
//! A send ends once NCCL has buffered it. So rank 1 answers each batch with a byte, and only that ends the batch.

mod library;
mod log;
mod watch;

use std::io::Write;

use anyhow::{Context, Result, anyhow};
use symra::Region;
use tempfile::NamedTempFile;

use super::cuda::Stream;
use super::load::{Load, Target, Traffic, Way, private_endpoint};
use super::options::Options;
use super::plan::Plan;
use super::ranks::{Order, Ranks};
use library::{Comm, Library, UINT8, UniqueId};
use watch::Watch;

/// NCCL's settings, which it takes only from the environment.
pub struct Environment {
    log: NamedTempFile,
    /// Whether the user has asked for the log too.
    is_log_wanted: bool,
}

impl Environment {
    /// # Safety
    /// The process has no other thread.
    pub unsafe fn set(options: &Options, class: u8) -> Result<Self> {
        let log = NamedTempFile::with_prefix("symra-nccl-").context("cannot make a file for NCCL's log")?;
        let is_log_wanted = std::env::var("NCCL_DEBUG").is_ok_and(|level| level.trim().eq_ignore_ascii_case("info"));
        // The flow stands for traffic between nodes, so it takes the network even within one. That also lets the
        // ranks share a GPU.
        let host = std::env::var("NCCL_HOSTID").unwrap_or_else(|_| format!("symra-{:x}", fastrand::u64(..)));
        let variables = [
            ("NCCL_DEBUG", Some("INFO".into())),
            ("NCCL_DEBUG_SUBSYS", Some("INIT,ENV,NET".into())),
            ("NCCL_DEBUG_FILE", Some(log.path().to_string_lossy().replace('%', "%%"))),
            ("NCCL_COMM_BLOCKING", Some("1".into())),
            ("NCCL_HOSTID", Some(host)),
            ("NCCL_IB_TC", Some(class.to_string())),
            ("NCCL_IB_HCA", options.hca.clone()),
            ("NCCL_IB_GID_INDEX", options.gid_index.map(|index| index.to_string())),
        ];
        for (name, value) in variables {
            // SAFETY: the caller's promise.
            value.inspect(|value| unsafe { std::env::set_var(name, value) });
        }
        Ok(Self { log, is_log_wanted })
    }

    fn into_log(self) -> String {
        let log = String::from_utf8_lossy(&std::fs::read(&self.log).unwrap_or_default()).into_owned();
        self.is_log_wanted.then(|| std::io::stderr().write_all(log.as_bytes()));
        log
    }
}

enum Part {
    Data,
    Answer,
}

/// One rank's end of the flow.
pub struct Nccl<'a> {
    ranks: Ranks<'a>,
    library: Library,
    comm: Comm,
    watch: Watch,
    stream: Stream,
    data: Region,
    answer: Region,
}

// SAFETY: any thread may use a communicator, as long as it is one at a time.
unsafe impl Send for Nccl<'_> {}

impl<'a> Nccl<'a> {
    /// Collective.
    pub fn connect(ranks: Ranks<'a>, plan: &Plan, environment: Environment) -> Result<(Self, Way)> {
        let connected = Self::open(ranks, plan).and_then(|mut nccl| {
            // The first transfer in each direction opens its connections, and waits for the peer's.
            nccl.transfer_and_answer(1).and_then(|()| nccl.stream.wait_for_all()).map(|()| nccl)
        });
        let (log, nccl) = (environment.into_log(), connected?);
        let way = log::way(&log, &format!("NCCL {}", nccl.library.version()?), plan.flow_class);
        Ok((nccl, way))
    }

    fn open(ranks: Ranks<'a>, plan: &Plan) -> Result<Self> {
        let (gpu, mut id) = (plan.gpu.expect("the plan has one for NCCL"), UniqueId([0; 128]));
        let mut prepare = || {
            let (library, endpoint) = (Library::load(plan.options.nccl.as_deref())?, private_endpoint()?);
            let (data, answer) = (endpoint.alloc_on_gpu(gpu, plan.flow_shape.size)?, endpoint.alloc_on_gpu(gpu, 1)?);
            let stream = Stream::new(gpu)?;
            if ranks.is_first() {
                // SAFETY: fills in the id.
                library.check(unsafe { (library.get_unique_id)(&mut id) }, "open a meeting")?;
            }
            Ok((library, stream, data, answer))
        };
        let (library, stream, data, answer) = ranks.agree(prepare())?;
        let [id, _] = ranks.exchange(&id.0.to_vec())?;
        let id = UniqueId(id.try_into().map_err(|_| anyhow!("rank 0 has sent no id of NCCL"))?);

        let (watch, mut comm) = (Watch::start(ranks.0, library)?, std::ptr::null_mut());
        stream.enter()?;
        // SAFETY: fills in the communicator, for the thread's GPU.
        let code = unsafe { (library.comm_init_rank)(&mut comm, 2, id, ranks.0.my_pe() as _) };
        library.check(code, "connect the ranks")?;
        // SAFETY: the watch is stopped before the communicator goes.
        unsafe { watch.include(comm) };
        Ok(Self { ranks, library, comm, watch, stream, data, answer })
    }

    /// Rank 0's load. Rank 1's buffer is the first of its targets.
    pub fn into_load(self, name: String, plan: &Plan, way: Way) -> Load<'a> {
        let source = self.data();
        Load { name, traffic: Box::new(self), shape: plan.flow_shape, way, source, target: Target::There(0) }
    }

    pub fn data(&self) -> Region {
        self.data.clone()
    }

    /// Rank 1's part in a batch. It meets rank 0 once it is ready, but before it could wait for rank 0's sends.
    pub fn receive(&mut self, count: u64) -> Result<()> {
        self.enqueue(Part::Data)?;
        self.ranks.0.sync()?;
        self.transfer_and_answer(count - 1)
    }

    /// Waits until nothing more is written to the buffer.
    pub fn settle(&self) -> Result<()> {
        self.stream.wait_for_all()
    }

    fn transfer_and_answer(&mut self, count: u64) -> Result<()> {
        (0..count).try_for_each(|_| self.enqueue(Part::Data))?;
        self.enqueue(Part::Answer)
    }

    fn enqueue(&mut self, part: Part) -> Result<()> {
        let (buffer, sends) = match part {
            Part::Data => (&self.data, self.ranks.is_first()),
            Part::Answer => (&self.answer, !self.ranks.is_first()),
        };
        let (call, action) = if sends { (self.library.send, "send") } else { (self.library.recv, "receive") };
        let (stream, peer) = (self.stream.take_place()?, self.ranks.is_first().into());
        // SAFETY: the buffers are freed only after the communicator, whose end stops its kernels.
        self.library
            .check(unsafe { call(buffer.as_ptr().cast(), buffer.info().len, UINT8, peer, self.comm, stream) }, action)
    }
}

impl Traffic for Nccl<'_> {
    fn announce(&mut self, count: u64) -> Result<()> {
        self.ranks.tell(Order::Receive(count))?;
        Ok(self.ranks.0.sync()?)
    }

    fn post(&mut self, count: u64) -> Result<()> {
        self.transfer_and_answer(count)?;
        self.stream.end_batch()
    }

    fn wait(&mut self) -> Result<()> {
        self.stream.wait_for_batch()
    }
}

impl Drop for Nccl<'_> {
    /// Aborting needs no peer, and after a good run there is nothing left to abort.
    fn drop(&mut self) {
        self.watch.stop();
        // SAFETY: it is not used again.
        let _ = self.stream.enter().map(|()| unsafe { (self.library.comm_abort)(self.comm) });
    }
}
