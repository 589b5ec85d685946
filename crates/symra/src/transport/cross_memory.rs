//! Has the kernel copy between this process and another of the same host, in one step.
//!
//! It allows that where it would allow a debugger to attach: to the same user, unless Yama or a container forbids it.

use std::io;
use std::os::fd::AsFd;

use super::link::Span;

#[derive(Clone, Copy)]
pub(crate) struct OtherProcess(libc::pid_t);

impl OtherProcess {
    /// The one that listens behind a Unix socket. In another pid namespace it has the number 0, and cannot be read.
    pub(crate) fn behind(socket: &impl AsFd) -> io::Result<Self> {
        Ok(Self(nix::sys::socket::getsockopt(socket, nix::sys::socket::sockopt::PeerCredentials)?.pid()))
    }

    pub(crate) fn is_this_one(self) -> bool {
        self.0 as u32 == std::process::id()
    }

    /// Returns how many bytes it has copied, at least one.
    ///
    /// # Safety
    /// The local spans are writable.
    pub(crate) unsafe fn read(self, from: &[Span], to: &[Span]) -> io::Result<usize> {
        // SAFETY: the caller's promise. A span is an `iovec`.
        copied(unsafe {
            libc::process_vm_readv(self.0, to.as_ptr().cast(), to.len() as _, from.as_ptr().cast(), from.len() as _, 0)
        })
    }

    /// # Safety
    /// The local spans are readable, and the process has registered the others as writable.
    pub(crate) unsafe fn write(self, from: &[Span], to: &[Span]) -> io::Result<usize> {
        // SAFETY: as in `read`.
        copied(unsafe {
            libc::process_vm_writev(self.0, from.as_ptr().cast(), from.len() as _, to.as_ptr().cast(), to.len() as _, 0)
        })
    }

    pub(crate) fn can_read(self, address: usize) -> bool {
        let mut byte = 0u8;
        // SAFETY: our own byte.
        unsafe { self.read(&[Span { start: address, len: 1 }], &[Span::new(&raw mut byte, 1)]) }.is_ok()
    }
}

fn copied(result: isize) -> io::Result<usize> {
    usize::try_from(result).map_err(|_| io::Error::last_os_error())
}
