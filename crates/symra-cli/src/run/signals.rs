//! The launcher's signals, read from a descriptor instead of being handled.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use libc::{SIGALRM, SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTTOU, SIGUSR1, SIGUSR2, SIGXCPU};

pub struct Signal {
    pub number: i32,
    /// A key was pressed, so the PEs, which share the terminal's process group, have had it too.
    pub from_terminal: bool,
}

pub struct Signals {
    queue: OwnedFd,
    original: libc::sigset_t,
}

impl Signals {
    pub fn block() -> io::Result<Self> {
        // SAFETY: the sets are plain data, and the new descriptor becomes ours.
        unsafe {
            let (mut set, mut original) = (std::mem::zeroed(), std::mem::zeroed());
            for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGCHLD] {
                libc::sigaddset(&mut set, signal);
            }
            let queue = libc::signalfd(-1, &set, libc::SFD_CLOEXEC);
            if queue < 0 {
                return Err(io::Error::last_os_error());
            }
            // The keeper writes to the terminal from the background.
            libc::sigaddset(&mut set, SIGTTOU);
            libc::sigprocmask(libc::SIG_BLOCK, &set, &mut original);
            // If it was inherited as ignored, children's statuses would be thrown away.
            libc::signal(SIGCHLD, libc::SIG_DFL);
            Ok(Self { queue: OwnedFd::from_raw_fd(queue), original })
        }
    }

    pub fn next(&self) -> io::Result<Signal> {
        // SAFETY: plain data, which one read fills.
        let info = unsafe {
            let mut info: libc::signalfd_siginfo = std::mem::zeroed();
            if libc::read(self.queue.as_raw_fd(), (&raw mut info).cast(), size_of_val(&info)) < 0 {
                return Err(io::Error::last_os_error());
            }
            info
        };
        let number = info.ssi_signo as i32;
        Ok(Signal { number, from_terminal: info.ssi_code == libc::SI_KERNEL && [SIGINT, SIGQUIT].contains(&number) })
    }

    /// Gives a child, between fork and exec, the mask that the launcher started with.
    pub fn restorer(&self) -> impl Fn() + Send + Sync + use<> {
        let original = self.original;
        // SAFETY: the set is valid.
        move || _ = unsafe { libc::sigprocmask(libc::SIG_SETMASK, &original, std::ptr::null_mut()) }
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.queue.as_fd()
    }
}
