//! Errors as the exceptions of `symra.errors`.

use pyo3::prelude::*;
use symra::Error;

/// The exception's class, and the PE that is the cause.
fn kind(error: &Error) -> (&'static str, Option<usize>) {
    use Error::*;
    match *error {
        NoSuchPe { .. } | OutOfRange { .. } | NotSymmetric { .. } | Misaligned { .. } => ("ArgumentError", None),
        NotAMember { .. } | WrongDevice { .. } | Argument(_) => ("ArgumentError", None),
        OutOfMemory { pe, .. } => ("OutOfMemoryError", Some(pe)),
        Setting { .. } => ("SettingError", None),
        Meeting(_) => ("MeetingError", None),
        Mismatch { other_pe: pe, .. } | StreamMismatch { pe } => ("MismatchError", Some(pe)),
        Busy => ("BusyError", None),
        Pending(_) => ("PendingError", None),
        Died { pe, .. } => ("DiedError", Some(pe)),
        Left { pe, .. } => ("LeftError", Some(pe)),
        Link { pe, .. } => ("LinkError", Some(pe)),
        Deadlock { .. } => ("DeadlockError", None),
        Overdue { .. } => ("OverdueError", None),
        Aborted { .. } => ("AbortedError", None),
        OnPeer { pe, ref cause } => (kind(cause).0, Some(pe)),
        Descriptor(_) => ("DescriptorError", None),
        Stale(_) => ("StaleError", None),
        Unreachable(_) => ("UnreachableError", None),
        NeedsStaging { .. } => ("NeedsStagingError", None),
        TimedOut => ("TimedOutError", None),
        Cancelled => ("CancelledError", None),
        NotCapturable { .. } => ("NotCapturableError", None),
        Gpu(_) => ("GpuError", None),
        _ => ("Error", None),
    }
}

#[cold]
pub fn exception(error: Error) -> PyErr {
    let (class, pe) = kind(&error);
    Python::attach(|py| {
        let exception = py.import("symra.errors")?.getattr(class)?.call1((error.to_string(),))?;
        exception.setattr("pe", pe).map(|()| PyErr::from_value(exception))
    })
    .unwrap_or_else(|failure| failure)
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for symra::Result<T> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

#[cold]
pub fn argument(message: std::fmt::Arguments) -> PyErr {
    exception(Error::Argument(message.to_string()))
}

/// An `ArgumentError` with the formatted message.
macro_rules! refusal(($($message:tt)+) => ($crate::error::argument(format_args!($($message)+))));

/// Raises that unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::error::refusal!($($message)+)),
        }
    };
}
pub(crate) use {refusal, require};
