//! Waiting for other PEs to change this PE's copy.

use super::Slice;
use crate::Integer;
use crate::error::{Result, require};
use crate::memory::Reach;
use crate::transport::mapped::{Atomic, atomic};
use crate::wait::Stall;

/// How an element, on the left, is compared with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Cmp {
    Eq,
    Ne,
    Gt,
    Ge,
    Lt,
    Le,
}

impl Cmp {
    /// Whether `element` compares so with `value`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn holds<T: Ord>(self, element: T, value: T) -> bool {
        // One bit each for less, equal and greater.
        let accepted = [0b010, 0b101, 0b100, 0b110, 0b001, 0b011][self as usize];
        accepted >> (element.cmp(&value) as i8 + 1) & 1 != 0
    }

    pub(crate) fn symbol(self) -> &'static str {
        ["==", "!=", ">", ">=", "<", "<="][self as usize]
    }
}

impl<T: Integer> Slice<'_, T> {
    /// An element of this PE's copy, with all that its writer put before it, signalled or fenced.
    #[inline(always)]
    pub fn peek(&self, index: usize) -> Result<T> {
        self.watch(index).map(|load| load())
    }

    #[inline(always)]
    fn watch(&self, index: usize) -> Result<impl Fn() -> T + Copy> {
        let Reach::Mapped(word) = self.aligned(self.here(index, 1)?, index)? else {
            unreachable!("a PE maps its own memory")
        };
        // SAFETY: checked above, and the closure borrows the slice.
        Ok(move || T::from_word(unsafe { atomic(word, size_of::<T>(), Atomic::Load) }))
    }

    /// Whether an element of this PE's copy compares so with `value` now.
    #[inline(always)]
    pub fn test(&self, index: usize, cmp: Cmp, value: T) -> Result<bool> {
        let holds = cmp.holds(self.peek(index)?, value);
        self.poll(|| holds.then_some(())).map(|_| holds)
    }

    /// Waits until an element of this PE's copy compares so with `value`, and returns it.
    ///
    /// It fails if a PE dies meanwhile. After a minute it says once what it waits for, and goes on.
    #[inline(always)]
    pub fn wait_until(&self, index: usize, cmp: Cmp, value: T) -> Result<T> {
        let (load, mut seen) = (self.watch(index)?, value);
        let address = self.as_ptr().wrapping_add(index);
        let holds = || {
            seen = load();
            cmp.holds(seen, value)
        };
        let stall = move || Stall {
            waiting_for: format!("the word at {address:p} to be {} {value} (it is {})", cmp.symbol(), load()),
            left: None,
        };
        self.context.job.wait(None, holds, stall).map(|()| seen)
    }

    /// Waits until every element has compared so with `value`.
    pub fn wait_all(&self, cmp: Cmp, value: T) -> Result<()> {
        (0..self.len).try_for_each(|index| self.wait_until(index, cmp, value).map(drop))
    }

    /// Waits until some element compares so with `value`, and returns its index.
    pub fn wait_any(&self, cmp: Cmp, value: T) -> Result<usize> {
        require!(self.len > 0, "no element of an empty slice can end the wait");
        self.wait_for(|| (0..self.len).find(|&index| self.peek(index).is_ok_and(|element| cmp.holds(element, value))))
    }

    /// Looks once, as [`wait_for`](Self::wait_for) does until it finds something.
    #[doc(hidden)]
    pub fn poll<R>(&self, look: impl FnOnce() -> Option<R>) -> Result<Option<R>> {
        self.peek(0)?;
        let found = look();
        if found.is_none() {
            self.context.job.let_others_run();
        }
        Ok(found)
    }

    /// Waits until `look`, which [peeks](Self::peek) at the elements, finds something. It must depend on nothing else,
    /// or the wait may be taken for part of a deadlock: for a limit in time, use [`within`](crate::within).
    pub fn wait_for<R>(&self, mut look: impl FnMut() -> Option<R>) -> Result<R> {
        self.peek(0)?;
        let mut found = None;
        let has_found = || {
            found = look();
            found.is_some()
        };
        let stall =
            || Stall { waiting_for: format!("a change in the {} words at {:p}", self.len, self.as_ptr()), left: None };
        self.context.job.wait(None, has_found, stall)?;
        Ok(found.expect("the wait ended on it"))
    }
}
