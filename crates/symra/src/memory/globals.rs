//! Moves the program's global variables onto a memory file, at the same addresses, so that peers can
//! map them as they map the heap.
//!
//! This runs before `main`, and before the constructors of the C library and of any allocator, so it
//! does not allocate. It reads the variables without the C library, whose functions a sanitizer watches.

use std::cell::Cell;
use std::io;
use std::ops::Range;
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd, OwnedFd, RawFd};
use std::sync::{Mutex, Once};

use rustix::fs::{Mode, OFlags, SeekFrom, fstat, seek};
use rustix::io::{Errno, pread, pwrite};
use rustix::mm::{MapFlags, MremapFlags, ProtFlags, mmap, mmap_anonymous, mremap_fixed, munmap};
use zerocopy::IntoBytes;

use super::file::sealed_file;
use super::image::{Image, Writable, page_size};
use crate::process::lock;

const ACCESS: ProtFlags = ProtFlags::READ.union(ProtFlags::WRITE);

#[derive(Clone, Copy)]
enum State {
    Private,
    OtherThreads,
    Failed(Errno),
    Shared(File),
}

/// A descriptor that the program does not know of, and so may have closed or reused.
#[derive(Clone, Copy)]
struct File {
    fd: RawFd,
    inode: (u64, u64),
}

impl File {
    fn open(self) -> Option<BorrowedFd<'static>> {
        // SAFETY: it is used only if it still is our file.
        let fd = unsafe { BorrowedFd::borrow_raw(self.fd) };
        fstat(fd).is_ok_and(|stat| (stat.st_dev, stat.st_ino) == self.inode).then_some(fd)
    }
}

static STATE: Mutex<State> = Mutex::new(State::Private);

/// Makes the main program's global and static variables symmetric in the worlds that are joined later.
///
/// It takes effect only while the process has one thread, so call it from a constructor. Untouched
/// pages cost nothing. After a `fork`, the child has its own copy, as usual.
///
/// # Safety
/// Peers can then write to any of the program's variables.
pub unsafe fn share_globals() {
    if !matches!(*lock(&STATE), State::Private) {
        return;
    }
    // Each thread is a folder there, and a link to it.
    let alone = rustix::fs::stat(c"/proc/self/task").map(|tasks| tasks.st_nlink <= 3);
    // No lock is held meanwhile: ours may be among the variables that move.
    let state = match alone {
        Ok(true) => move_to_file(Image::of_program()).map_or_else(State::Failed, State::Shared),
        Ok(false) => State::OtherThreads,
        Err(error) => State::Failed(error),
    };
    *lock(&STATE) = state;
    static HANDLERS: Once = Once::new();
    // Being the first handlers, they take the copy last and put it in place first.
    // SAFETY: they are plain functions.
    HANDLERS.call_once(|| _ = unsafe { libc::pthread_atfork(Some(before_fork), Some(in_parent), Some(in_child)) });
}

/// The file that holds the variables, or why there is none.
pub(crate) fn file() -> Result<OwnedFd, String> {
    match *lock(&STATE) {
        State::Private => Err("they are not in the symmetric heap".into()),
        State::OtherThreads => Err(unshared("other threads were running when symra was loaded")),
        State::Failed(error) => Err(unshared(io::Error::from(error))),
        State::Shared(file) => {
            file.open().ok_or_else(|| unshared("the program closed their file"))?.try_clone_to_owned().map_err(unshared)
        }
    }
}

fn unshared(why: impl std::fmt::Display) -> String {
    format!("they are not in the symmetric heap, and this PE's globals could not be shared ({why})")
}

fn move_to_file(image: Image) -> rustix::io::Result<File> {
    let span = image.variables();
    // Clear of the standard streams, which may be closed.
    let file = rustix::io::fcntl_dupfd_cloexec(sealed_file(c"symra-globals", span.len())?, 3)?;
    let (stat, pagemap) = (fstat(&file)?, rustix::fs::open(c"/proc/self/pagemap", OFlags::CLOEXEC, Mode::empty()).ok());
    let write = |mut range: Range<usize>| {
        while !range.is_empty() {
            // SAFETY: mapped, and no other thread runs.
            let bytes = unsafe { std::slice::from_raw_parts(range.start as *const u8, range.len()) };
            range.start += pwrite(&file, bytes, (range.start - span.start) as u64)?;
        }
        Ok(())
    };
    // Peers read the whole span from the file.
    image.constants_among_variables().try_for_each(write)?;
    for part in image.writable() {
        for_each_used(&part, pagemap.as_ref().map(AsFd::as_fd), write)?;
    }
    for (index, Writable { pages, .. }) in image.writable().enumerate() {
        let (flags, offset) = (MapFlags::SHARED | MapFlags::FIXED, (pages.start - span.start) as u64);
        // SAFETY: the file holds the same bytes.
        let mapped = unsafe { mmap(pages.start as _, pages.len(), ACCESS, flags, &file, offset) };
        // Half-shared variables would be spoilt by the next fork.
        assert!(mapped.is_ok() || index == 0, "symra: cannot map the program's globals");
        mapped?;
    }
    Ok(File { fd: file.into_raw_fd(), inode: (stat.st_dev, stat.st_ino) })
}

/// Visits the runs of pages that hold anything but zeros, without touching those that were never used.
fn for_each_used(
    part: &Writable,
    pagemap: Option<BorrowedFd>,
    mut visit: impl FnMut(Range<usize>) -> rustix::io::Result<()>,
) -> rustix::io::Result<()> {
    const PRESENT_OR_SWAPPED: u64 = 3 << 62;
    let (page, mut entries) = (page_size(), [0u64; 4096]);
    for first in part.pages.clone().step_by(entries.len() * page) {
        let entries = &mut entries[..((part.pages.end - first) / page).min(4096)];
        let read = pagemap.map(|pagemap| pread(pagemap, entries.as_mut_bytes(), (first / page * 8) as u64));
        let known = read == Some(Ok(size_of_val(entries)));
        let is_used = |index: &usize| {
            let start = first + index * page;
            let touched = !known || start < part.zeroed_from || entries[*index] & PRESENT_OR_SWAPPED != 0;
            // SAFETY: within the page.
            touched && (start..start + page).step_by(8).any(|word| unsafe { (word as *const u64).read_volatile() } != 0)
        };
        let mut next = 0;
        while let Some(start) = (next..entries.len()).find(is_used) {
            next = start + (start..entries.len()).take_while(is_used).count().max(1);
            visit(first + start * page..first + next * page)?;
        }
    }
    Ok(())
}

thread_local! {
    /// During a fork: the address of the child's copy, or `None` if there was no memory for one.
    static COPY: Cell<Option<Option<usize>>> = const { Cell::new(None) };
}

/// Takes the child's copy now, since the parent runs on while the child would take it.
extern "C" fn before_fork() {
    let State::Shared(file) = *lock(&STATE) else { return };
    let image = Image::of_program();
    if image.is_fully_static() {
        // The C library would reset its own variables in the child, which are the parent's too.
        give_up(b"symra: a fully static program cannot fork: link with the shared C library\n");
    }
    COPY.set(Some(copy_of(image, file).ok()));
}

fn copy_of(image: Image, file: File) -> rustix::io::Result<usize> {
    let (span, file) = (image.variables(), file.open());
    // SAFETY: a new mapping.
    let copy =
        unsafe { mmap_anonymous(std::ptr::null_mut(), span.len(), ACCESS, MapFlags::PRIVATE | MapFlags::NORESERVE) }?
            as usize;
    let find = |what, otherwise| match file.map(|file| seek(file, what)) {
        Some(Ok(offset)) => offset as usize,
        Some(Err(Errno::NXIO)) => span.len(),
        _ => otherwise,
    };
    for Writable { pages, .. } in image.writable() {
        let (mut at, end) = (pages.start - span.start, pages.end - span.start);
        while at < end {
            let data = find(SeekFrom::Data(at as u64), at);
            at = find(SeekFrom::Hole(data as u64), end).min(end);
            for word in (data..at).step_by(64) {
                // SAFETY: within both mappings. Volatile, so that it does not become a call to `memcpy`.
                unsafe {
                    ((copy + word) as *mut [u64; 8]).write(((span.start + word) as *const [u64; 8]).read_volatile())
                };
            }
        }
    }
    Ok(copy)
}

extern "C" fn in_parent() {
    if let Some(Some(copy)) = COPY.take() {
        // SAFETY: made by `copy_of`.
        let _ = unsafe { munmap(copy as _, Image::of_program().variables().len()) };
    }
}

extern "C" fn in_child() {
    let Some(copy) = COPY.take() else { return };
    let image = Image::of_program();
    let put_in_place = |copy: usize, Writable { pages, .. }| {
        let from = copy + (pages.start - image.variables().start);
        // SAFETY: the copy holds the same bytes.
        unsafe { mremap_fixed(from as _, pages.len(), pages.len(), MremapFlags::MAYMOVE, pages.start as _) }.is_ok()
    };
    if !copy.is_some_and(|copy| image.writable().all(|part| put_in_place(copy, part))) {
        give_up(b"symra: no memory for a forked child's copy of the program's globals\n");
    }
    // Another thread of the parent may have held the lock; it does not exist here.
    if let Ok(mut state) = STATE.try_lock()
        && let State::Shared(file) = std::mem::replace(&mut *state, State::Private)
        && file.open().is_some()
    {
        // SAFETY: it still is our file.
        unsafe { rustix::io::close(file.fd) };
    }
}

fn give_up(message: &[u8]) -> ! {
    // SAFETY: the message is valid.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(1)
    }
}
