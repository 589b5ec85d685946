//! One end of a reliable connection.

use std::io;
use std::mem::zeroed;
use std::ptr::null_mut;
use std::sync::Arc;

use crate::sys::{self, Owned, check};
use crate::{Chain, Completions, Device, Local};

/// How much a queue pair holds.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// Requests that are posted and not yet known to have completed.
    pub sends: u32,
    /// Receive buffers.
    pub receives: u32,
    /// The bytes of an inline request.
    pub inline: u32,
}

/// The way to the other end, and what both ends have agreed on.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    /// The other end's [`QueuePair::number`].
    pub peer_number: u32,
    /// The other port's InfiniBand address.
    pub peer_lid: u16,
    /// The index of our GID, and the other port's GID. Within an InfiniBand subnet none is needed.
    pub global: Option<(u8, [u8; 16])>,
    /// The number of the first packet in either direction, in 24 bits.
    pub first_packet: u32,
    /// The payload of a packet: a power of two from 256 to 4096.
    pub mtu: u32,
    /// How many READs can be under way in either direction.
    pub reads: u8,
    /// The class of all packets that this end sends, answers included. On RoCE v2 it is IP's.
    pub traffic_class: u8,
    /// From 0 to 15.
    pub service_level: u8,
    /// A packet is sent 7 times, 4.096 µs × 2^`timeout` apart, before the connection fails. From 1 to 31.
    pub timeout: u8,
}

/// A queue pair, with one completion queue for both its queues.
pub struct QueuePair {
    pair: Owned<sys::ibv_qp>,
    completions: Completions,
    capacity: Capacity,
    port: u8,
}

impl QueuePair {
    /// Makes one that can take receive buffers, with as much of `wanted` as the device gives.
    pub fn new(device: &Arc<Device>, port: u8, partition_index: u16, wanted: Capacity) -> io::Result<Self> {
        let (library, limits) = (device.library, device.limits());
        let most = limits.queue_depth.min(limits.completions / 2);
        let (sends, receives) = (wanted.sends.min(most), wanted.receives.min(most));
        // After an error every request completes, signalled or not.
        let completions = Completions::new(device, sends + receives)?;
        let mut inline = wanted.inline;
        let (pair, granted) = loop {
            let mut request = sys::ibv_qp_init_attr {
                qp_context: null_mut(),
                send_cq: completions.queue.raw,
                recv_cq: completions.queue.raw,
                srq: null_mut(),
                cap: sys::ibv_qp_cap {
                    max_send_wr: sends,
                    max_recv_wr: receives,
                    max_send_sge: 1,
                    max_recv_sge: 1,
                    max_inline_data: inline,
                },
                qp_type: sys::IBV_QPT_RC,
                sq_sig_all: 0,
            };
            // SAFETY: the pair is dropped before the completion queue, which keeps the device.
            match unsafe {
                Owned::new((library.ibv_create_qp)(device.domain.raw, &mut request), library.ibv_destroy_qp)
            } {
                Ok(pair) => break (pair, request.cap),
                // No query gives the largest inline size: a device only refuses what exceeds it.
                Err(_) if inline > 0 => inline /= 2,
                Err(error) => return Err(error),
            }
        };
        let capacity = Capacity { sends, receives, inline: granted.max_inline_data };
        let pair = Self { pair, completions, capacity, port };
        pair.modify(sys::IBV_QPS_INIT, sys::IBV_QP_PKEY_INDEX | sys::IBV_QP_PORT | sys::IBV_QP_ACCESS_FLAGS, |to| {
            (to.pkey_index, to.port_num) = (partition_index, port);
            to.qp_access_flags = sys::IBV_ACCESS_REMOTE_WRITE | sys::IBV_ACCESS_REMOTE_READ;
        })?;
        Ok(pair)
    }

    /// Names it at its port.
    pub fn number(&self) -> u32 {
        // SAFETY: the field never changes.
        unsafe { (*self.pair.raw).qp_num }
    }

    /// What the device gave.
    #[inline]
    pub fn capacity(&self) -> Capacity {
        self.capacity
    }

    /// Where its requests complete.
    #[inline]
    pub fn completions(&self) -> &Completions {
        &self.completions
    }

    /// Makes it ready to receive and send. On RoCE the kernel looks for the neighbour, which can take a second.
    pub fn connect(&self, path: &Path) -> io::Result<()> {
        let route = sys::IBV_QP_AV | sys::IBV_QP_PATH_MTU | sys::IBV_QP_DEST_QPN;
        let receiving = sys::IBV_QP_RQ_PSN | sys::IBV_QP_MAX_DEST_RD_ATOMIC | sys::IBV_QP_MIN_RNR_TIMER;
        self.modify(sys::IBV_QPS_RTR, route | receiving, |to| {
            to.path_mtu = sys::IBV_MTU_256 + (path.mtu / 256).max(1).ilog2();
            (to.dest_qp_num, to.rq_psn, to.max_dest_rd_atomic) = (path.peer_number, path.first_packet, path.reads);
            // 0.64 ms.
            to.min_rnr_timer = 12;
            (to.ah_attr.dlid, to.ah_attr.sl, to.ah_attr.port_num) = (path.peer_lid, path.service_level, self.port);
            if let Some((sgid_index, dgid)) = path.global {
                let traffic_class = path.traffic_class;
                to.ah_attr.is_global = 1;
                to.ah_attr.grh =
                    sys::ibv_global_route { dgid, flow_label: 0, sgid_index, hop_limit: 64, traffic_class };
            }
        })?;
        let retries = sys::IBV_QP_TIMEOUT | sys::IBV_QP_RETRY_CNT | sys::IBV_QP_RNR_RETRY;
        self.modify(sys::IBV_QPS_RTS, retries | sys::IBV_QP_SQ_PSN | sys::IBV_QP_MAX_QP_RD_ATOMIC, |to| {
            // 7 means for ever: for a peer without a receive buffer by the standard, and for silence on Soft-RoCE.
            (to.timeout, to.retry_cnt, to.rnr_retry) = (path.timeout, 6, 7);
            (to.sq_psn, to.max_rd_atomic) = (path.first_packet, path.reads);
        })
    }

    fn modify(&self, state: u32, mask: u32, fill: impl FnOnce(&mut sys::ibv_qp_attr)) -> io::Result<()> {
        // SAFETY: plain data.
        let mut attributes = sys::ibv_qp_attr { qp_state: state, ..unsafe { zeroed() } };
        fill(&mut attributes);
        let modify = self.completions.device.library.ibv_modify_qp;
        // SAFETY: the call only reads the attributes.
        check(unsafe { modify(self.pair.raw, &mut attributes, mask | sys::IBV_QP_STATE) })
    }

    /// Posts a chain, and leaves it empty. After an error, some of its requests may be under way.
    ///
    /// # Safety
    /// The device may use each request's local bytes until it completes or this queue pair is dropped.
    /// Those of an inline request must be readable during this call.
    #[inline]
    pub unsafe fn post(&self, chain: &mut Chain) -> io::Result<()> {
        // SAFETY: the list is read during the call only, and the caller vouches for the bytes.
        check(
            chain.drain(|first| unsafe {
                ((*(*self.pair.raw).context).post_send)(self.pair.raw, first, &mut null_mut())
            }),
        )
    }

    /// Posts a buffer for one message, whose completion will carry `id`.
    ///
    /// # Safety
    /// The device may write the buffer until then, or until this queue pair is dropped.
    #[inline]
    pub unsafe fn post_receive(&self, id: u64, buffer: Local) -> io::Result<()> {
        let mut entry = buffer.entry();
        let mut request = sys::ibv_recv_wr { wr_id: id, next: null_mut(), sg_list: &mut entry, num_sge: 1 };
        // SAFETY: as in `post`.
        check(unsafe { ((*(*self.pair.raw).context).post_recv)(self.pair.raw, &mut request, &mut null_mut()) })
    }
}
