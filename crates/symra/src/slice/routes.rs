//! Where each operation parts ways: a load, store or copy for a mapped PE, and frames for a linked one.
//! In check mode every PE looks linked, and operations turn off just before they become frames.
//!
//! The transfers are unsafe in that both sides must have the bytes, for as long as [`Return`] says.

use crate::job::Return;
use crate::memory::Reach;
use crate::transport::link::{COPY_UP_TO, Frame, Payload, Remote, Span};
use crate::transport::mapped::{Atomic, Strides, atomic, copy, copy_strided};
use crate::{Context, Raw, Result};

impl Context {
    #[inline(always)]
    pub(crate) unsafe fn put(&self, pe: usize, to: Reach, from: Raw<u8>, when: Return) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match to {
                Reach::Mapped(to) => copy(from.start, to, from.len),
                Reach::Linked(to) => self.write(pe, to, Span::new(from.start, from.len), when)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) unsafe fn get(&self, pe: usize, from: Reach, to: Raw<u8>, when: Return) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match from {
                Reach::Mapped(from) => copy(from, to.start, to.len),
                Reach::Linked(from) => self.read(pe, from, Span::new(to.start, to.len), when)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) unsafe fn put_strided(&self, pe: usize, to: Reach, from: *mut u8, strides: Strides) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match to {
                Reach::Mapped(to) => copy_strided(from, to, strides),
                Reach::Linked(to) => self.write_strided(pe, to, from, strides)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) unsafe fn get_strided(&self, pe: usize, from: Reach, to: *mut u8, strides: Strides) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            match from {
                Reach::Mapped(from) => copy_strided(from, to, strides),
                Reach::Linked(from) => self.read_strided(pe, from, to, strides)?,
            }
        }
        Ok(())
    }

    /// The word is aligned. Returns the old one, which over a link comes back only if it is `wanted`.
    #[inline(always)]
    pub(crate) fn atomic(&self, pe: usize, word: Reach, size: usize, operation: Atomic, wanted: bool) -> Result<u64> {
        match word {
            // SAFETY: a slice has checked it.
            Reach::Mapped(word) => Ok(unsafe { atomic(word, size, operation) }),
            Reach::Linked(word) => self.linked_atomic(pe, word, size, operation, wanted),
        }
    }

    #[inline(always)]
    pub(crate) unsafe fn put_signal(
        &self,
        pe: usize,
        to: Reach,
        from: Raw<u8>,
        (word, update): (Reach, Atomic),
        when: Return,
    ) -> Result<()> {
        // SAFETY: the caller's promise, and a slice has checked the word.
        unsafe {
            match (to, word) {
                (Reach::Mapped(to), Reach::Mapped(word)) => {
                    _ = (copy(from.start, to, from.len), atomic(word, 8, update))
                }
                (Reach::Linked(to), Reach::Linked(word)) => self.write_signal(pe, to, from, (word, update), when)?,
                _ => unreachable!("all of a PE's writable memory is mapped, or none"),
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn linked_atomic(&self, pe: usize, word: Remote, size: usize, operation: Atomic, wanted: bool) -> Result<u64> {
        match &self.check {
            Some(check) => check.atomic((self, pe), word, size, operation, wanted),
            None => self.job.linked_atomic(self.lane(), pe, word, size, operation, wanted),
        }
    }

    #[inline(never)]
    unsafe fn write_signal(
        &self,
        pe: usize,
        to: Remote,
        from: Raw<u8>,
        signal: (Remote, Atomic),
        when: Return,
    ) -> Result<()> {
        if let Some(check) = &self.check {
            // SAFETY: the caller's promise.
            return unsafe { check.put((self, pe), to, from, Some(signal), when) };
        }
        // SAFETY: the caller's promise, and the wait below.
        unsafe { self.write(pe, to, Span::new(from.start, from.len), Return::ForMore) }?;
        self.job.linked_atomic(self.lane(), pe, signal.0, 8, signal.1, false)?;
        self.job.send_now(self.lane(), pe);
        if when == Return::WhenDone && from.len > COPY_UP_TO {
            self.job.await_sources(self.lane(), pe)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) unsafe fn write(&self, pe: usize, to: Remote, from: Span, when: Return) -> Result<()> {
        if let Some(check) = &self.check {
            // SAFETY: the caller's promise.
            return unsafe { check.put((self, pe), to, Raw::new(from.start as _, from.len), None, when) };
        }
        // SAFETY: the caller's promise.
        unsafe { self.job.transfer(self.lane(), pe, Frame::Write { to, len: from.len }, Payload::From(from), when) }
    }

    #[inline(never)]
    pub(super) unsafe fn read(&self, pe: usize, from: Remote, to: Span, when: Return) -> Result<()> {
        if to.len == 0 {
            return Ok(());
        } else if let Some(check) = &self.check {
            // SAFETY: the caller's promise.
            return unsafe { check.get((self, pe), from, Raw::new(to.start as _, to.len), when) };
        }
        // SAFETY: the caller's promise.
        unsafe { self.job.transfer(self.lane(), pe, Frame::Read { from, len: to.len }, Payload::Into(to), when) }
    }
}
