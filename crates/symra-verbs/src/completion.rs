//! The queue on which a device reports finished work, and the descriptor on which a thread sleeps for it.

use std::ffi::CStr;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd};
use std::ptr::null_mut;
use std::sync::Arc;

use crate::Device;
use crate::sys::{self, Owned, check};

/// A completion queue. Its file descriptor becomes readable at the first completion after [`Self::arm`].
pub struct Completions {
    pub(crate) queue: Owned<sys::ibv_cq>,
    channel: Owned<sys::ibv_comp_channel>,
    pub(crate) device: Arc<Device>,
}

impl Completions {
    pub(crate) fn new(device: &Arc<Device>, entries: u32) -> io::Result<Self> {
        let (library, context) = (device.library, device.context.raw);
        // SAFETY: the fields are dropped in the opposite order of their making.
        let completions = unsafe {
            let channel = Owned::new((library.ibv_create_comp_channel)(context), library.ibv_destroy_comp_channel)?;
            let queue = (library.ibv_create_cq)(context, entries as i32, null_mut(), channel.raw, 0);
            Self { queue: Owned::new(queue, library.ibv_destroy_cq)?, channel, device: device.clone() }
        };
        rustix::io::ioctl_fionbio(&completions, true)?;
        Ok(completions)
    }

    /// Takes the oldest completions, as many as there are and fit.
    #[inline]
    pub fn poll<'a>(&self, room: &'a mut [MaybeUninit<Completion>]) -> io::Result<&'a [Completion]> {
        // SAFETY: a `Completion` is an `ibv_wc`, and the call fills as many as it says.
        unsafe {
            let count =
                ((*self.device.context.raw).poll_cq)(self.queue.raw, room.len() as i32, room.as_mut_ptr().cast());
            let count = usize::try_from(count).map_err(|_| io::Error::other("the completion queue has failed"))?;
            Ok(std::slice::from_raw_parts(room.as_ptr().cast(), count))
        }
    }

    /// Clears the descriptor, and asks for the next completion to make it readable. Those that are
    /// already in the queue do not, so poll once more before sleeping.
    pub fn arm(&self) -> io::Result<()> {
        let library = self.device.library;
        let (mut queue, mut unused) = (null_mut(), null_mut());
        // SAFETY: the channel does not block. Every event is acknowledged, or destroying the queue would wait.
        unsafe {
            while (library.ibv_get_cq_event)(self.channel.raw, &mut queue, &mut unused) == 0 {
                (library.ibv_ack_cq_events)(queue, 1);
            }
            check(((*self.device.context.raw).req_notify_cq)(self.queue.raw, 0))
        }
    }
}

impl AsFd for Completions {
    fn as_fd(&self) -> BorrowedFd<'_> {
        // SAFETY: it is open for as long as the channel exists.
        unsafe { BorrowedFd::borrow_raw((*self.channel.raw).fd) }
    }
}

/// The end of a work request, and of all earlier ones in its queue.
#[repr(transparent)]
pub struct Completion(sys::ibv_wc);

impl Completion {
    /// The number that the request was posted with.
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.wr_id
    }

    /// Whether it succeeded. After a failure the queue pair is of no further use.
    #[inline]
    pub fn result(&self) -> Result<(), Status> {
        match self.0.status {
            sys::IBV_WC_SUCCESS => Ok(()),
            code => Err(Status { code, vendor: self.0.vendor_err }),
        }
    }

    /// The length of a message that was received, and the word that came with it.
    #[inline]
    pub fn message(&self) -> (usize, u32) {
        (self.0.byte_len as usize, u32::from_be(self.0.imm_data))
    }
}

/// Why a work request failed.
#[derive(Clone, Copy, Debug)]
pub struct Status {
    code: u32,
    vendor: u32,
}

impl Status {
    /// Whether it only follows from another request's failure.
    pub fn is_consequence(self) -> bool {
        self.code == sys::IBV_WC_WR_FLUSH_ERR
    }

    /// Whether the peer's device did not answer within the retry time.
    pub fn is_silence(self) -> bool {
        self.code == sys::IBV_WC_RETRY_EXC_ERR
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let meaning = match self.code {
            sys::IBV_WC_RETRY_EXC_ERR => "the peer's NIC does not answer",
            sys::IBV_WC_REM_ACCESS_ERR => "the peer's memory is no longer registered",
            sys::IBV_WC_REM_INV_REQ_ERR => "the peer's NIC refused a request",
            sys::IBV_WC_LOC_PROT_ERR => "the local memory is no longer registered",
            sys::IBV_WC_WR_FLUSH_ERR => "the NIC has closed the connection",
            _ => "the NIC reports a failure",
        };
        let library = sys::library().map_err(|_| std::fmt::Error)?;
        // SAFETY: it gives a static string for any number.
        let name = unsafe { CStr::from_ptr((library.ibv_wc_status_str)(self.code)) }.to_string_lossy();
        write!(f, "{meaning} (status {}, {name}; vendor's code {:#x})", self.code, self.vendor)
    }
}
