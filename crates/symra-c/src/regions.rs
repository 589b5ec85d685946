//! Endpoints, regions, imports and batches. These calls need no job, return codes, and never end the process.

use std::any::Any;
use std::collections::HashMap;
use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};
use std::time::Duration;

use symra::{Access, Endpoint, Error, Import, Memory, Piece, Region, Transfer};

use crate::codes::{Result, array, output, refuse, unknown};
use crate::handles::{Handle, INVALID};

/// As in `extensions.h`.
const READ_ONLY: c_int = 1;
const NO_STAGING: c_int = 2;
const ON_HOST: c_int = -1;
const WRITE: c_int = 1;
const READ: c_int = 2;

#[repr(C)]
pub struct RegionInfo {
    id: u64,
    address: usize,
    size: usize,
    on_gpu: c_int,
    read_only: c_int,
    route: [u8; 24],
    why: [u8; 512],
}

#[repr(C)]
pub struct ImportInfo {
    size: usize,
    on_gpu: c_int,
    read_only: c_int,
    path: [u8; 24],
}

#[repr(C)]
pub struct List {
    direction: c_int,
    local: Handle,
    remote: Handle,
    pieces: *const Piece,
    count: usize,
}

/// Unlike a team, any of these may be released while another thread uses it, so they are counted.
static OBJECTS: LazyLock<RwLock<HashMap<usize, Arc<dyn Any + Send + Sync>>>> = LazyLock::new(Default::default);

pub fn find<T: Any + Send + Sync>(handle: Handle) -> Result<Arc<T>> {
    let object = OBJECTS.read().unwrap_or_else(PoisonError::into_inner).get(&handle.0).cloned();
    object.and_then(|object| object.downcast().ok()).ok_or_else(|| unknown::<T>(handle))
}

pub fn take<T: Any + Send + Sync>(handle: Handle) -> Result<Arc<T>> {
    let object = find(handle)?;
    let removed = OBJECTS.write().unwrap_or_else(PoisonError::into_inner).remove(&handle.0);
    removed.map(|_| object).ok_or_else(|| unknown::<T>(handle))
}

/// # Safety
/// Each pointer is null or valid, here and in all that follows.
pub unsafe fn make<T: Any + Send + Sync>(handle: *mut Handle, object: impl FnOnce() -> Result<T>) -> Result {
    static NEXT: AtomicUsize = AtomicUsize::new(0x5000_0001);
    // SAFETY: the caller's promise.
    let handle = unsafe { output("the place for the handle", handle) }?.write(INVALID);
    let object = Arc::new(object()?);
    *handle = Handle(NEXT.fetch_add(1, Ordering::Relaxed));
    OBJECTS.write().unwrap_or_else(PoisonError::into_inner).insert(handle.0, object);
    Ok(())
}

pub unsafe fn register(endpoint: Handle, start: *const u8, size: usize, flags: c_int) -> Result<Region> {
    if flags & !(READ_ONLY | NO_STAGING) != 0 {
        return refuse(format!("flags: {flags} has an unknown bit"));
    }
    let access = if flags & READ_ONLY == 0 { Access::ReadWrite } else { Access::ReadOnly };
    let options = if flags & NO_STAGING == 0 { access.into() } else { access.without_staging() };
    // SAFETY: the caller's promise.
    Ok(unsafe { find::<Endpoint>(endpoint)?.register(start, size, options) }?)
}

pub fn alloc(endpoint: Handle, size: usize, gpu: c_int) -> Result<Region> {
    match (find::<Endpoint>(endpoint)?, gpu) {
        (endpoint, ON_HOST) => Ok(endpoint.alloc(size)?),
        (endpoint, 0..) => Ok(endpoint.alloc_on_gpu(gpu as usize, size)?),
        _ => refuse(format!("gpu: {gpu} is neither a device number nor SHMEMX_ON_HOST")),
    }
}

pub fn release_region(region: Handle) -> Result {
    let region = take::<Region>(region)?;
    // The memory must be free on return, so another thread's call with it is waited for.
    while Arc::strong_count(&region) > 1 {
        std::thread::sleep(Duration::from_micros(50));
    }
    Ok(())
}

/// In slices, so that a release on another thread need not wait for it.
pub fn wait_until_idle(region: Handle, timeout: Duration) -> Result {
    let start = std::time::Instant::now();
    loop {
        let left = timeout.saturating_sub(start.elapsed());
        match find::<Region>(region)?.wait_until_idle(left.min(Duration::from_millis(50))) {
            Err(Error::TimedOut) if start.elapsed() < timeout => {}
            outcome => return Ok(outcome?),
        }
    }
}

/// As much as fits before the zero that ends it.
fn text<const N: usize>(words: &impl ToString) -> [u8; N] {
    let words = words.to_string().into_bytes();
    std::array::from_fn(|index| words.get(index).copied().filter(|_| index + 1 < N).unwrap_or(0))
}

impl From<&symra::RegionInfo> for RegionInfo {
    fn from(info: &symra::RegionInfo) -> Self {
        let (on_gpu, read_only) = ((info.memory == Memory::Gpu).into(), (info.access == Access::ReadOnly).into());
        Self {
            id: info.id,
            address: info.address,
            size: info.len,
            on_gpu,
            read_only,
            route: text(&info.route),
            why: text(&info.why),
        }
    }
}

pub unsafe fn region_info(region: Handle, info: *mut RegionInfo) -> Result {
    // SAFETY: the caller's promise.
    unsafe { output("info", info) }?.write(find::<Region>(region)?.info().into());
    Ok(())
}

pub unsafe fn import_info(import: Handle, info: *mut ImportInfo) -> Result {
    let import = find::<Import>(import)?;
    let (on_gpu, read_only) = ((import.memory() == Memory::Gpu).into(), (import.access() == Access::ReadOnly).into());
    // SAFETY: the caller's promise.
    unsafe { output("info", info) }?.write(ImportInfo {
        size: import.len(),
        on_gpu,
        read_only,
        path: text(&import.path()),
    });
    Ok(())
}

/// Fills an array that has `room`, and says how many there are in all.
unsafe fn fill<T>(start: *mut T, room: usize, count: *mut usize, all: Vec<T>) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        array("the array", start, room)?;
        output("the place for the count", count)?.write(all.len());
        all.into_iter().take(room).enumerate().for_each(|(index, one)| start.add(index).write(one));
    }
    Ok(())
}

pub unsafe fn list(endpoint: Handle, infos: *mut RegionInfo, room: usize, count: *mut usize) -> Result {
    // SAFETY: the caller's promise.
    unsafe { fill(infos, room, count, find::<Endpoint>(endpoint)?.regions().iter().map(Into::into).collect()) }
}

pub unsafe fn export(region: Handle, descriptor: *mut u8, room: usize, size: *mut usize) -> Result {
    let bytes = find::<Region>(region)?.export();
    if bytes.len() > room {
        return refuse(format!("the descriptor has {} bytes, and there is room for {room}", bytes.len()));
    }
    // SAFETY: the caller's promise.
    unsafe { fill(descriptor, room, size, bytes) }
}

pub unsafe fn read(import: Handle, offset: usize, dest: *mut u8, size: usize) -> Result {
    // SAFETY: the caller's promise.
    let dest = unsafe {
        array("dest", dest, size)?;
        if size == 0 { &mut [] } else { std::slice::from_raw_parts_mut(dest, size) }
    };
    Ok(find::<Import>(import)?.read(offset, dest)?)
}

pub unsafe fn start(
    endpoint: Handle,
    lists: &[List],
    event: *mut u8,
    (notified, tag): (Handle, u64),
    is_background: bool,
) -> Result<Transfer> {
    let (endpoint, notified) =
        (find::<Endpoint>(endpoint)?, (notified != INVALID).then(|| find::<Import>(notified)).transpose()?);
    let sides = lists.iter().map(|list| Ok((find::<Region>(list.local)?, find::<Import>(list.remote)?)));
    let (sides, mut batch) = (sides.collect::<Result<Vec<_>>>()?, endpoint.batch());
    for (list, (local, remote)) in lists.iter().zip(&sides) {
        // SAFETY: the caller's promise.
        let pieces = unsafe { array("pieces", list.pieces, list.count) }?;
        match list.direction {
            WRITE => batch.write(local, remote, pieces),
            READ => batch.read(local, remote, pieces),
            other => return refuse(format!("direction: {other} is neither SHMEMX_WRITE nor SHMEMX_READ")),
        };
    }
    notified.iter().for_each(|import| _ = batch.notify(import, tag));
    if is_background {
        batch.background();
    }
    if !event.is_null() {
        // SAFETY: the caller's promise.
        unsafe { batch.after_cuda_event(event.cast()) };
    }
    Ok(batch.start()?)
}

/// A negative one has no end.
pub fn timeout(seconds: f64) -> Result<Duration> {
    if seconds.is_nan() {
        refuse("seconds: it is not a number".into())
    } else {
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }
}

pub unsafe fn next_notification(endpoint: Handle, seconds: f64, region: *mut u64, tag: *mut u64) -> Result {
    // SAFETY: the caller's promise.
    let (region, tag) = unsafe { (output("region_id", region)?, output("tag", tag)?) };
    let notification = find::<Endpoint>(endpoint)?.next_notification(timeout(seconds)?).ok_or(Error::TimedOut)?;
    region.write(notification.region);
    tag.write(notification.tag);
    Ok(())
}
