//! One call from C: its name, its arguments, and the way out when one of them is wrong.

use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::io::Write;

use symra::gpu::{Gpu, GpuSym};
use symra::{Element, Error, Raw, Slice};

use crate::library::{self, Library};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Call(*const c_char);

/// Where a routine returns a value.
pub struct Output<T>(*mut T);

impl<T> Output<T> {
    pub fn set(&self, value: T) {
        // SAFETY: the promise of `Call::output`.
        unsafe { self.0.write_unaligned(value) }
    }
}

impl Call {
    #[inline(always)]
    pub fn new(routine: &'static CStr) -> Self {
        Self(routine.as_ptr())
    }

    #[inline(always)]
    pub fn library(self) -> &'static Library {
        library::current().unwrap_or_else(|| library::missing(self))
    }

    /// Prints one line, in one write.
    pub fn say(self, words: impl Display) {
        // SAFETY: a routine's name is a C string that lives for ever.
        let routine = unsafe { CStr::from_ptr(self.0) }.to_string_lossy();
        let _ =
            std::io::stderr().write_all(format!("symra: PE {}: {routine}: {words}\n", library::own_name()).as_bytes());
    }

    /// Says what is wrong with an argument, and ends the job.
    #[cold]
    #[inline(never)]
    pub fn refuse(self, argument: &str, why: impl Display) -> ! {
        self.say(format_args!("{argument}: {why}"));
        library::global_exit(1)
    }

    /// Ends the job on an error. One that an argument caused is laid to `argument`, or to `pe`.
    #[inline(always)]
    pub fn check<T>(self, argument: &str, result: symra::Result<T>) -> T {
        result.unwrap_or_else(|error| self.fail(argument, error))
    }

    #[cold]
    #[inline(never)]
    pub fn fail(self, argument: &str, error: Error) -> ! {
        match error {
            Error::NoSuchPe { pe, n_pes } => self.no_such_pe("pe", pe as isize, n_pes),
            Error::Mismatch { .. } | Error::Pending(_) | Error::Busy | Error::OnPeer { .. } => self.abort(error),
            _ if error.is_of_a_wait() => self.abort(error),
            _ => self.refuse(argument, error),
        }
    }

    /// Ends the job on an error that no argument caused.
    #[cold]
    pub fn abort(self, error: impl Display) -> ! {
        self.say(error);
        library::global_exit(1)
    }

    #[cold]
    pub fn no_such_pe(self, argument: &str, pe: isize, n_pes: usize) -> ! {
        self.refuse(argument, format_args!("PE {pe} is out of range: there are {n_pes} PEs"))
    }

    /// For a routine that returns its failure: `None` if it merely cannot be done.
    pub fn or_decline<T>(self, result: symra::Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error)
                if error.is_of_a_wait()
                    || matches!(error, Error::Mismatch { .. } | Error::Pending(_) | Error::Busy) =>
            {
                self.abort(error)
            }
            Err(error) => {
                self.debug(error);
                None
            }
        }
    }

    pub fn debug(self, words: impl Display) {
        if self.library().debug {
            self.say(words);
        }
    }

    /// # Safety
    /// The pointer is null, or valid while the result is used.
    #[inline(always)]
    pub unsafe fn output<T>(self, argument: &str, pointer: *mut T) -> Output<T> {
        self.not_null(argument, pointer, 1);
        Output(pointer)
    }

    /// A buffer in any memory.
    ///
    /// # Safety
    /// As for [`Raw::new`], or the pointer is null.
    #[inline(always)]
    pub unsafe fn buffer<T>(self, argument: &str, start: *const T, len: usize) -> Raw<T> {
        self.not_null(argument, start, len);
        // SAFETY: the caller's promise.
        unsafe { Raw::new(start, len) }
    }

    /// A private array.
    ///
    /// # Safety
    /// The pointer is null, or there are `len` elements that nobody writes during the call.
    pub unsafe fn array<'a, T>(self, argument: &str, start: *const T, len: usize) -> &'a [T] {
        self.not_null(argument, start, len);
        // SAFETY: the caller's promise.
        if len == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, len) } }
    }

    #[inline(always)]
    pub fn not_null<T>(self, argument: &str, pointer: *const T, len: usize) {
        if pointer.is_null() && len > 0 {
            self.refuse(argument, "it is a null pointer");
        }
    }

    #[inline(always)]
    pub fn symmetric<T: Element>(self, argument: &str, start: *const T, len: usize) -> Slice<'static, T> {
        self.check(argument, self.on_host(start, len))
    }

    #[inline(always)]
    pub fn on_host<T: Element>(self, start: *const T, len: usize) -> symra::Result<Slice<'static, T>> {
        // SAFETY: C has no references.
        unsafe { self.library().world.slice_at(start, len) }
    }

    /// `None` unless it starts in the GPU heap.
    #[inline(always)]
    pub fn on_gpu<T: Element>(self, argument: &str, start: *const T, len: usize) -> Option<GpuSym<T>> {
        let array = |gpu: &Gpu, len| gpu.array_at(crate::gpu::at(start, len));
        let open = self.library().gpu.get().filter(|open| array(&open.gpu, 0).is_ok())?;
        Some(self.check(argument, array(&open.gpu, len)))
    }

    /// Symmetric or constant memory, which the caller only reads.
    #[inline(always)]
    pub fn readable<T: Element>(self, start: *const T, len: usize) -> symra::Result<Slice<'static, T>> {
        // SAFETY: as above.
        unsafe { self.library().world.readable_slice_at(start, len) }
    }
}
