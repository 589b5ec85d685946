//! How the calls of `shmemx.h` for regions and GPUs fail: with a code, and a message that is kept for the thread.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use symra::Error;

use crate::handles::Handle;

/// Its code is a `SHMEMX_ERR_*` of `extensions.h`.
pub struct Failure(c_int, String);
pub type Result<T = ()> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match if let Error::OnPeer { cause, .. } = &error { cause } else { &error } {
            Error::Argument(_) | Error::OutOfRange { .. } | Error::Setting { .. } => 1,
            Error::NoSuchPe { .. } | Error::NotSymmetric { .. } | Error::Misaligned { .. } => 1,
            Error::Descriptor(_) => 3,
            Error::Stale(_) => 4,
            Error::Unreachable(_) => 5,
            Error::NeedsStaging { .. } => 6,
            Error::TimedOut | Error::Overdue { .. } => 7,
            Error::Cancelled => 8,
            Error::WrongDevice { .. } => 10,
            Error::NotCapturable { .. } => 11,
            Error::Mismatch { .. } | Error::StreamMismatch { .. } => 12,
            Error::Died { .. } | Error::Left { .. } | Error::Link { .. } => 13,
            _ => 9,
        };
        Self(code, error.to_string())
    }
}

pub fn refuse<T>(why: String) -> Result<T> {
    Err(Error::Argument(why).into())
}

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

/// Runs a call, and turns its outcome into a code.
pub fn code(work: impl FnOnce() -> Result) -> c_int {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Failure(9, "symra has a fault".into())));
    let Err(Failure(code, text)) = outcome else { return 0 };
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(text).unwrap_or_default()));
    code
}

pub fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub fn unknown<T>(Handle(handle): Handle) -> Failure {
    let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
    Failure(2, format!("{handle:#x} is no {kind}, or one that was released"))
}

/// # Safety
/// The pointer is null or valid, here and below.
pub unsafe fn output<'a, T>(name: &str, pointer: *mut T) -> Result<&'a mut std::mem::MaybeUninit<T>> {
    // SAFETY: the caller's promise.
    unsafe { pointer.cast::<std::mem::MaybeUninit<T>>().as_mut() }
        .map_or_else(|| refuse(format!("{name} is a null pointer")), Ok)
}

pub unsafe fn array<'a, T>(name: &str, start: *const T, len: usize) -> Result<&'a [T]> {
    if start.is_null() && len > 0 || std::alloc::Layout::array::<T>(len).is_err() {
        return refuse(format!("{name}: there are no {len} at {start:p}"));
    }
    // SAFETY: the caller's promise.
    Ok(if len == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, len) } })
}
