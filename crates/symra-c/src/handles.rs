//! The handles of teams and contexts. Looking one up takes no lock, and one that was destroyed or never
//! made is found out rather than followed.

use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

/// `shmem_team_t` or `shmem_ctx_t`: a serial number above an index, or one of the predefined values.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Handle(pub usize);

pub const INVALID: Handle = Handle(0);

const INDEX_BITS: u32 = 20;
const PAGE: usize = 1 << 10;

struct Entry<T> {
    handle: AtomicUsize,
    value: AtomicPtr<T>,
}

type Page<T> = Box<[Entry<T>]>;

pub struct Handles<T> {
    pages: Box<[OnceLock<Page<T>>]>,
    /// How many indices have ever been used, and those of them that are free.
    indices: Mutex<(usize, Vec<usize>)>,
}

impl<T> Handles<T> {
    pub fn new() -> Self {
        Self { pages: (0..(1 << INDEX_BITS) / PAGE).map(|_| OnceLock::new()).collect(), indices: Mutex::default() }
    }

    /// [`INVALID`] if a million exist already.
    pub fn insert(&self, value: T) -> Handle {
        // Shared by all tables for the life of the process, so no handle ever recurs.
        static SERIAL: AtomicUsize = AtomicUsize::new(1);
        let (used, free) = &mut *self.indices.lock().unwrap_or_else(PoisonError::into_inner);
        let index = free.pop().unwrap_or(*used);
        let Some(page) = self.pages.get(index / PAGE) else { return INVALID };
        *used = (index + 1).max(*used);
        let empty = |_| Entry { handle: 0.into(), value: AtomicPtr::default() };
        let entry = &page.get_or_init(|| (0..PAGE).map(empty).collect())[index % PAGE];
        let handle = SERIAL.fetch_add(1, Ordering::Relaxed) << INDEX_BITS | index;
        entry.value.store(Box::into_raw(Box::new(value)), Ordering::Relaxed);
        // Release: pairs with the Acquire in `entry`.
        entry.handle.store(handle, Ordering::Release);
        Handle(handle)
    }

    #[inline]
    fn entry(&self, Handle(handle): Handle) -> Option<&Entry<T>> {
        let index = handle % (1 << INDEX_BITS);
        let entry = self.pages.get(index / PAGE)?.get()?.get(index % PAGE)?;
        (handle != 0 && entry.handle.load(Ordering::Acquire) == handle).then_some(entry)
    }

    /// A program must not destroy what another of its threads is using.
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&T> {
        // SAFETY: a live entry points to its value.
        self.entry(handle).map(|entry| unsafe { &*entry.value.load(Ordering::Relaxed) })
    }

    pub fn remove(&self, handle: Handle) -> Option<Box<T>> {
        let (_, free) = &mut *self.indices.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = self.entry(handle)?;
        entry.handle.store(0, Ordering::Relaxed);
        free.push(handle.0 % (1 << INDEX_BITS));
        // SAFETY: made by `insert`, and no longer reachable.
        Some(unsafe { Box::from_raw(entry.value.load(Ordering::Relaxed)) })
    }
}

impl<T> Drop for Handles<T> {
    fn drop(&mut self) {
        for entry in self.pages.iter().map_while(OnceLock::get).flatten() {
            self.remove(Handle(entry.handle.load(Ordering::Relaxed)));
        }
    }
}
