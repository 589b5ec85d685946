//! Asks the kernel about memory that a caller has named.

use crate::error::{Result, require};

/// Checks that a range is mapped, and that its ends can be written if they are to be.
pub(crate) fn check_mapped(start: usize, len: usize, writable: bool) -> Result<()> {
    let page = rustix::param::page_size();
    let (first, last) = (start / page * page, (start + len - 1) / page * page);
    // SAFETY: neither call changes a byte. Kernels before 5.14 refuse both kinds of advice.
    let (is_mapped, takes) = unsafe {
        (libc::msync(first as _, last - first + 1, libc::MS_ASYNC) == 0, |at, advice| {
            libc::madvise(at as _, page, advice) == 0
        })
    };
    require!(is_mapped, "not all of the {len} bytes at {start:#x} are mapped");
    let is_read_only = |at: usize| !takes(at, libc::MADV_POPULATE_WRITE) && takes(at, libc::MADV_POPULATE_READ);
    require!(!(writable && (is_read_only(first) || is_read_only(last))), "the memory at {start:#x} is read-only");
    Ok(())
}
