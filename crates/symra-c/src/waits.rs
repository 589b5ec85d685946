//! Waits and tests, on one word or on a set.

use std::cell::Cell;
use std::ffi::c_int;

use symra::gpu::GpuSym;
use symra::{Cmp, Element, Integer, Result, Slice};

use crate::call::Call;
use crate::rma::seldom;

pub const NOT_EQUAL: c_int = 2;

#[inline(always)]
pub fn known_comparison(cmp: c_int) -> Option<Cmp> {
    [Cmp::Eq, Cmp::Ne, Cmp::Gt, Cmp::Ge, Cmp::Lt, Cmp::Le].get(cmp.wrapping_sub(1) as usize).copied()
}

#[inline(always)]
fn comparison(call: Call, cmp: c_int) -> Cmp {
    known_comparison(cmp).unwrap_or_else(|| call.refuse("cmp", format_args!("{cmp} is none of SHMEM_CMP_*")))
}

/// Any operation on a symmetric word that names no PE.
#[inline(always)]
pub fn own_word<T: Element, R>(
    call: Call,
    argument: &str,
    word: *const T,
    on_host: impl FnOnce(&Slice<T>) -> Result<R>,
    on_gpu: impl FnOnce(&GpuSym<T>) -> Result<R>,
) -> R {
    call.check(
        argument,
        match call.on_host(word, 1) {
            Ok(word) => on_host(&word),
            Err(error) => seldom(move || on_gpu(&call.on_gpu(argument, word, 1).ok_or(error)?)),
        },
    )
}

pub fn lock<R>(call: Call, lock: *mut i64, operation: impl FnOnce(&Slice<u64>) -> Result<R>) -> R {
    call.check("lock", operation(&call.symmetric("lock", lock.cast(), 1)))
}

#[inline]
pub fn until<T: Integer>(call: Call, argument: &str, word: *mut T, cmp: c_int, value: T) -> T {
    let cmp = move || comparison(call, cmp);
    own_word(
        call,
        argument,
        word,
        |word| word.wait_until(0, cmp(), value),
        move |word| word.wait_until(0, cmp(), value),
    )
}

#[inline]
pub fn test<T: Integer>(call: Call, word: *mut T, cmp: c_int, value: T) -> c_int {
    let cmp = move || comparison(call, cmp);
    own_word(call, "ivar", word, |word| word.test(0, cmp(), value), move |word| Ok(cmp().holds(word.peek(0)?, value)))
        .into()
}

#[derive(Clone, Copy)]
pub enum Mode {
    Wait,
    Test,
}

/// What the words are compared with.
pub enum Values<T> {
    One(T),
    Each(*const T),
}

/// The words that a status array leaves in.
pub struct Set<T> {
    call: Call,
    /// `None` if the set is empty.
    words: Option<Slice<'static, T>>,
    status: *const c_int,
    cmp: Cmp,
    values: Values<T>,
}

impl<T: Integer> Set<T> {
    /// # Safety
    /// `status` and the values are null, or have `nelems` elements.
    pub unsafe fn new(
        call: Call,
        ivars: *mut T,
        nelems: usize,
        status: *const c_int,
        cmp: c_int,
        values: Values<T>,
    ) -> Self {
        call.library();
        if let Values::Each(values) = values {
            call.not_null("cmp_values", values, nelems);
        }
        let words = (nelems > 0).then(|| call.symmetric("ivars", ivars, nelems));
        let set = Self { call, words: None, status, cmp: comparison(call, cmp), values };
        Self { words: words.filter(|_| (0..nelems).any(|index| set.has(index))), ..set }
    }

    fn has(&self, index: usize) -> bool {
        // SAFETY: the promise of `new`.
        self.status.is_null() || unsafe { self.status.add(index).read() } == 0
    }

    fn holds(&self, words: &Slice<T>, index: usize) -> bool {
        let value = match self.values {
            Values::One(value) => value,
            // SAFETY: the promise of `new`.
            Values::Each(values) => unsafe { values.add(index).read() },
        };
        self.cmp.holds(self.call.check("ivars", words.peek(index)), value)
    }

    /// `None` if the set is empty, or a test finds nothing.
    fn look<R>(&self, mode: Mode, mut look: impl FnMut(&Slice<T>) -> Option<R>) -> Option<R> {
        let words = self.words.as_ref()?;
        let found = match mode {
            Mode::Wait => words.wait_for(|| look(words)).map(Some),
            Mode::Test => words.poll(|| look(words)),
        };
        self.call.check("ivars", found)
    }

    pub fn all(&self, mode: Mode) -> c_int {
        let mut next = 0;
        let all_have_held = |words: &Slice<T>| {
            next += (next..words.len()).take_while(|&index| !self.has(index) || self.holds(words, index)).count();
            (next == words.len()).then_some(())
        };
        (self.words.is_none() || self.look(mode, all_have_held).is_some()).into()
    }

    pub fn any(&self, mode: Mode) -> usize {
        thread_local!(static SEED: Cell<u64> = const { Cell::new(0) });
        // Every index must be returned in time, whatever the pattern of calls, so the search starts at random.
        let random = SEED.replace(SEED.get().wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407));
        let find = |words: &Slice<T>| {
            let start = ((random as u128 * words.len() as u128) >> 64) as usize;
            (start..words.len()).chain(0..start).find(|&index| self.has(index) && self.holds(words, index))
        };
        self.look(mode, find).unwrap_or(usize::MAX)
    }

    /// # Safety
    /// `indices` is null, or has room for an index for each word.
    pub unsafe fn some(&self, mode: Mode, indices: *mut usize) -> usize {
        let list = |words: &Slice<T>| {
            self.call.not_null("indices", indices, words.len());
            let found = (0..words.len()).filter(|&index| self.has(index) && self.holds(words, index));
            // SAFETY: the caller's promise.
            let count = found.enumerate().map(|(place, index)| unsafe { indices.add(place).write(index) }).count();
            (count > 0).then_some(count)
        };
        self.look(mode, list).unwrap_or(0)
    }
}
