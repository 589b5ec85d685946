//! What `infiniband/verbs.h` declares, under its names. The test below holds each layout against it.
//!
//! A structure that only the library allocates ends after the last field that we read.

#![allow(non_camel_case_types)]

use std::ffi::{c_char, c_int, c_void};
use std::io;
use std::sync::OnceLock;

macro_rules! structures {
    ($($extent:ident $name:ident $(align $align:literal)? { $($field:ident $(= $c:literal)?: $type:ty),* })*) => {
        $(#[repr(C $(, align($align))?)] #[derive(Clone, Copy)] pub struct $name { $(pub $field: $type),* })*

        /// Conditions in C that hold if the layouts agree.
        #[cfg(test)]
        fn layouts() -> Vec<String> {
            let mut facts = Vec::new();
            $(
                let name = concat!("struct ", stringify!($name));
                if stringify!($extent) == "whole" {
                    facts.push(format!("sizeof({name}) == {}", size_of::<$name>()));
                    facts.push(format!("_Alignof({name}) == {}", align_of::<$name>()));
                }
                $(
                    let field = [$($c,)? stringify!($field)][0];
                    if !field.starts_with('_') {
                        facts.push(format!("offsetof({name}, {field}) == {}", std::mem::offset_of!($name, $field)));
                        facts.push(format!("sizeof((({name} *)0)->{field}) == {}", size_of::<$type>()));
                    }
                )*
            )*
            facts
        }
    };
}

structures! {
    start ibv_device { _ops: [usize; 2], node_type: c_int, transport_type: c_int, name: [c_char; 64] }
    start ibv_context {
        device: *mut ibv_device,
        _before_poll: [usize; 11],
        poll_cq = "ops.poll_cq": unsafe extern "C" fn(*mut ibv_cq, c_int, *mut ibv_wc) -> c_int,
        req_notify_cq = "ops.req_notify_cq": unsafe extern "C" fn(*mut ibv_cq, c_int) -> c_int,
        _before_post: [usize; 12],
        post_send = "ops.post_send": unsafe extern "C" fn(*mut ibv_qp, *mut ibv_send_wr, *mut *mut ibv_send_wr) -> c_int,
        post_recv = "ops.post_recv": unsafe extern "C" fn(*mut ibv_qp, *mut ibv_recv_wr, *mut *mut ibv_recv_wr) -> c_int
    }
    start ibv_pd { context: *mut ibv_context }
    start ibv_mr { _before: [usize; 4], handle: u32, lkey: u32, rkey: u32 }
    start ibv_comp_channel { context: *mut ibv_context, fd: c_int }
    start ibv_cq { context: *mut ibv_context }
    start ibv_qp { context: *mut ibv_context, _between: [usize; 5], handle: u32, qp_num: u32 }
    whole ibv_device_attr {
        fw_ver: [c_char; 64], node_guid: u64, sys_image_guid: u64, max_mr_size: u64, page_size_cap: u64,
        _identity: [u32; 3], max_qp: c_int, max_qp_wr: c_int, _scatter: [u32; 4], max_cqe: c_int, max_mr: c_int,
        max_pd: c_int, max_qp_rd_atom: c_int, _reads: [u32; 2], max_qp_init_rd_atom: c_int, _others: [u32; 16],
        max_pkeys: u16, local_ca_ack_delay: u8, phys_port_cnt: u8
    }
    whole ibv_port_attr {
        state: u32, max_mtu: u32, active_mtu: u32, gid_tbl_len: c_int, port_cap_flags: u32, max_msg_sz: u32,
        _violations: [u32; 2], pkey_tbl_len: u16, lid: u16, sm_lid: u16, _physical: [u8; 8], link_layer: u8,
        flags: u8, port_cap_flags2: u16
    }
    whole ibv_gid_entry align 8 { gid: [u8; 16], gid_index: u32, port_num: u32, gid_type: u32, ndev_ifindex: u32 }
    whole ibv_wc {
        wr_id: u64, status: u32, opcode: u32, vendor_err: u32, byte_len: u32, imm_data: u32, qp_num: u32,
        _source: [u32; 4]
    }
    whole ibv_global_route align 8 { dgid: [u8; 16], flow_label: u32, sgid_index: u8, hop_limit: u8, traffic_class: u8 }
    whole ibv_ah_attr {
        grh: ibv_global_route, dlid: u16, sl: u8, src_path_bits: u8, static_rate: u8, is_global: u8, port_num: u8
    }
    whole ibv_qp_cap { max_send_wr: u32, max_recv_wr: u32, max_send_sge: u32, max_recv_sge: u32, max_inline_data: u32 }
    whole ibv_qp_init_attr {
        qp_context: *mut c_void, send_cq: *mut ibv_cq, recv_cq: *mut ibv_cq, srq: *mut c_void, cap: ibv_qp_cap,
        qp_type: u32, sq_sig_all: c_int
    }
    whole ibv_qp_attr {
        qp_state: u32, cur_qp_state: u32, path_mtu: u32, path_mig_state: u32, qkey: u32, rq_psn: u32, sq_psn: u32,
        dest_qp_num: u32, qp_access_flags: u32, cap: ibv_qp_cap, ah_attr: ibv_ah_attr, alt_ah_attr: ibv_ah_attr,
        pkey_index: u16, alt_pkey_index: u16, en_sqd_async_notify: u8, sq_draining: u8, max_rd_atomic: u8,
        max_dest_rd_atomic: u8, min_rnr_timer: u8, port_num: u8, timeout: u8, retry_cnt: u8, rnr_retry: u8,
        alt_port_num: u8, alt_timeout: u8, rate_limit: u32
    }
    whole ibv_sge { addr: u64, length: u32, lkey: u32 }
    whole ibv_send_wr {
        wr_id: u64, next: *mut ibv_send_wr, sg_list: *mut ibv_sge, num_sge: c_int, opcode: u32, send_flags: u32,
        imm_data: u32, remote_addr = "wr.rdma.remote_addr": u64, rkey = "wr.rdma.rkey": u32, _other_kinds: [u32; 19]
    }
    whole ibv_recv_wr { wr_id: u64, next: *mut ibv_recv_wr, sg_list: *mut ibv_sge, num_sge: c_int }
}

macro_rules! constants {
    ($($name:ident = $value:expr),* $(,)?) => {
        $(pub const $name: u32 = $value;)*
        #[cfg(test)]
        const CONSTANTS: &[(&str, u32)] = &[$((stringify!($name), $name)),*];
    };
}

constants! {
    IBV_TRANSPORT_IB = 0, IBV_PORT_ACTIVE = 4, IBV_QPF_GRH_REQUIRED = 1, IBV_MTU_256 = 1,
    IBV_GID_TYPE_IB = 0, IBV_GID_TYPE_ROCE_V2 = 2, IBV_LINK_LAYER_ETHERNET = 2,
    IBV_ACCESS_LOCAL_WRITE = 1, IBV_ACCESS_REMOTE_WRITE = 2, IBV_ACCESS_REMOTE_READ = 4, IBV_ACCESS_ON_DEMAND = 1 << 6,
    IBV_QPT_RC = 2, IBV_QPS_INIT = 1, IBV_QPS_RTR = 2, IBV_QPS_RTS = 3,
    IBV_QP_STATE = 1, IBV_QP_ACCESS_FLAGS = 1 << 3, IBV_QP_PKEY_INDEX = 1 << 4, IBV_QP_PORT = 1 << 5,
    IBV_QP_AV = 1 << 7, IBV_QP_PATH_MTU = 1 << 8, IBV_QP_TIMEOUT = 1 << 9, IBV_QP_RETRY_CNT = 1 << 10,
    IBV_QP_RNR_RETRY = 1 << 11, IBV_QP_RQ_PSN = 1 << 12, IBV_QP_MAX_QP_RD_ATOMIC = 1 << 13,
    IBV_QP_MIN_RNR_TIMER = 1 << 15, IBV_QP_SQ_PSN = 1 << 16, IBV_QP_MAX_DEST_RD_ATOMIC = 1 << 17,
    IBV_QP_DEST_QPN = 1 << 20,
    IBV_WR_RDMA_WRITE = 0, IBV_WR_SEND_WITH_IMM = 3, IBV_WR_RDMA_READ = 4,
    IBV_SEND_FENCE = 1, IBV_SEND_SIGNALED = 2, IBV_SEND_INLINE = 8,
    IBV_WC_SUCCESS = 0, IBV_WC_LOC_PROT_ERR = 4, IBV_WC_WR_FLUSH_ERR = 5, IBV_WC_REM_INV_REQ_ERR = 9,
    IBV_WC_REM_ACCESS_ERR = 10, IBV_WC_RETRY_EXC_ERR = 12,
}

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Library {
            $(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            /// From rdma-core 34 on.
            pub ibv_reg_dmabuf_mr: Option<unsafe extern "C" fn(*mut ibv_pd, u64, usize, u64, c_int, c_int) -> *mut ibv_mr>,
            _loaded: libloading::Library,
        }

        fn load() -> Result<Library, libloading::Error> {
            // SAFETY: the library's initialisers are harmless, and the types are those of its header.
            unsafe {
                let loaded = libloading::Library::new("libibverbs.so.1")?;
                let ibv_reg_dmabuf_mr = loaded.get(b"ibv_reg_dmabuf_mr").ok().map(|function| *function);
                Ok(Library { $($name: *loaded.get(stringify!($name).as_bytes())?,)* ibv_reg_dmabuf_mr, _loaded: loaded })
            }
        }
    };
}

functions! {
    ibv_get_device_list(*mut c_int) -> *mut *mut ibv_device;
    ibv_free_device_list(*mut *mut ibv_device);
    ibv_open_device(*mut ibv_device) -> *mut ibv_context;
    ibv_close_device(*mut ibv_context) -> c_int;
    ibv_query_device(*mut ibv_context, *mut ibv_device_attr) -> c_int;
    ibv_query_port(*mut ibv_context, u8, *mut ibv_port_attr) -> c_int;
    _ibv_query_gid_ex(*mut ibv_context, u32, u32, *mut ibv_gid_entry, u32, usize) -> c_int;
    ibv_query_pkey(*mut ibv_context, u8, c_int, *mut u16) -> c_int;
    ibv_alloc_pd(*mut ibv_context) -> *mut ibv_pd;
    ibv_dealloc_pd(*mut ibv_pd) -> c_int;
    ibv_reg_mr_iova2(*mut ibv_pd, *mut c_void, usize, u64, u32) -> *mut ibv_mr;
    ibv_dereg_mr(*mut ibv_mr) -> c_int;
    ibv_create_comp_channel(*mut ibv_context) -> *mut ibv_comp_channel;
    ibv_destroy_comp_channel(*mut ibv_comp_channel) -> c_int;
    ibv_create_cq(*mut ibv_context, c_int, *mut c_void, *mut ibv_comp_channel, c_int) -> *mut ibv_cq;
    ibv_destroy_cq(*mut ibv_cq) -> c_int;
    ibv_get_cq_event(*mut ibv_comp_channel, *mut *mut ibv_cq, *mut *mut c_void) -> c_int;
    ibv_ack_cq_events(*mut ibv_cq, u32);
    ibv_wc_status_str(u32) -> *const c_char;
    ibv_create_qp(*mut ibv_pd, *mut ibv_qp_init_attr) -> *mut ibv_qp;
    ibv_modify_qp(*mut ibv_qp, *mut ibv_qp_attr, u32) -> c_int;
    ibv_destroy_qp(*mut ibv_qp) -> c_int;
}

pub fn library() -> io::Result<&'static Library> {
    static LIBRARY: OnceLock<Result<Library, String>> = OnceLock::new();
    let explain = |error| format!("libibverbs cannot be loaded ({error}): install rdma-core 32 or later");
    let library = LIBRARY.get_or_init(|| load().map_err(explain));
    library.as_ref().map_err(|why| io::Error::new(io::ErrorKind::NotFound, why.as_str()))
}

/// An object of the library, and the function that destroys it.
pub struct Owned<T> {
    pub raw: *mut T,
    destroy: unsafe extern "C" fn(*mut T) -> c_int,
    maker: u32,
}

// SAFETY: libibverbs is thread-safe.
unsafe impl<T> Send for Owned<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for Owned<T> {}

impl<T> Owned<T> {
    /// Takes what a constructor has just returned: null stands for `errno`.
    ///
    /// # Safety
    /// `destroy` fits the object, and whatever the object was made from outlives this.
    pub unsafe fn new(raw: *mut T, destroy: unsafe extern "C" fn(*mut T) -> c_int) -> io::Result<Self> {
        if raw.is_null() {
            return Err(io::Error::last_os_error());
        }
        Ok(Self { raw, destroy, maker: std::process::id() })
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // A forked child shares the kernel's objects, and would take them from its parent.
        if self.maker == std::process::id() {
            // SAFETY: promised to `new`.
            unsafe { (self.destroy)(self.raw) };
        }
    }
}

/// For the calls that return an error's number. Some providers return -1 and set `errno` instead.
#[inline]
pub fn check(code: c_int) -> io::Result<()> {
    match code {
        0 => Ok(()),
        1.. => Err(io::Error::from_raw_os_error(code)),
        _ => Err(io::Error::last_os_error()),
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    #[test]
    #[ignore = "needs libibverbs-dev"]
    fn layouts_and_constants_are_those_of_the_header() {
        let constants = super::CONSTANTS.iter().map(|(name, value)| format!("{name} == {value}"));
        // Newer headers have made this structure longer. The function that we call fills only its start.
        let facts = super::layouts().into_iter().filter(|fact| !fact.starts_with("sizeof(struct ibv_port_attr)"));
        let asserts: String =
            facts.chain(constants).map(|fact| format!("_Static_assert({fact}, \"{fact}\");\n")).collect();
        let source = tempfile::Builder::new().suffix(".c").tempfile().unwrap();
        std::fs::write(&source, format!("#include <stddef.h>\n#include <infiniband/verbs.h>\n{asserts}")).unwrap();
        let compiled = Command::new("cc").arg("-fsyntax-only").arg(source.path()).output().unwrap();
        assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    }
}
