//! Work requests that are collected, and then posted with one ring of the device's doorbell.

use crate::sys;

/// Bytes of this process. The key is not looked at for an inline request.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    /// Where they start.
    pub address: usize,
    /// How many they are.
    pub len: u32,
    /// The local key of a registration that holds them.
    pub key: u32,
}

impl Local {
    pub(crate) fn entry(self) -> sys::ibv_sge {
        sys::ibv_sge { addr: self.address as u64, length: self.len, lkey: self.key }
    }
}

/// A place in the peer's memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Remote {
    /// Its address in the peer's process.
    pub address: u64,
    /// The remote key of a registration that holds it.
    pub key: u32,
}

/// What a request does with its local bytes.
#[derive(Clone, Copy, Debug)]
pub enum Work {
    /// Copies them to the peer.
    Write(Remote),
    /// Fills them from the peer.
    Read(Remote),
    /// Sends them, and one word beside them, into the peer's oldest receive buffer.
    Send(u32),
}

/// How a request is carried out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    /// It gives a completion even if it succeeds.
    pub signalled: bool,
    /// Its bytes are copied as it is posted, and need not be registered. Not for a READ.
    pub inline: bool,
    /// It starts only once all earlier READs have ended.
    pub fenced: bool,
}

/// Requests that wait to be posted. It allocates only as it is made.
pub struct Chain(Vec<(sys::ibv_send_wr, sys::ibv_sge)>);

// SAFETY: the pointers lead into the chain itself, and are set anew before each use.
unsafe impl Send for Chain {}

impl Chain {
    /// Makes room for `capacity` requests.
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    /// How many requests wait.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether none does.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a request, whose completion will carry `id`.
    #[inline]
    pub fn push(&mut self, id: u64, work: Work, local: Local, flags: Flags) {
        let (opcode, remote, word) = match work {
            Work::Write(remote) => (sys::IBV_WR_RDMA_WRITE, remote, 0),
            Work::Read(remote) => (sys::IBV_WR_RDMA_READ, remote, 0),
            Work::Send(word) => (sys::IBV_WR_SEND_WITH_IMM, Remote::default(), word),
        };
        let bit = |set: bool, bit: u32| u32::from(set) * bit;
        let request = sys::ibv_send_wr {
            wr_id: id,
            next: std::ptr::null_mut(),
            sg_list: std::ptr::null_mut(),
            // Some devices read an entry of length 0 as one of 2 GiB.
            num_sge: (local.len > 0).into(),
            opcode,
            send_flags: bit(flags.signalled, sys::IBV_SEND_SIGNALED)
                | bit(flags.inline, sys::IBV_SEND_INLINE)
                | bit(flags.fenced, sys::IBV_SEND_FENCE),
            imm_data: word.to_be(),
            remote_addr: remote.address,
            rkey: remote.key,
            _other_kinds: [0; 19],
        };
        self.0.push((request, local.entry()));
    }

    /// Gives the requests to `post` as a linked list, unless there are none, and forgets them.
    #[inline]
    pub(crate) fn drain(&mut self, post: impl FnOnce(*mut sys::ibv_send_wr) -> i32) -> i32 {
        let mut first = std::ptr::null_mut();
        for (request, entry) in self.0.iter_mut().rev() {
            (request.next, request.sg_list) = (first, entry);
            first = request;
        }
        let code = if first.is_null() { 0 } else { post(first) };
        self.0.clear();
        code
    }
}
