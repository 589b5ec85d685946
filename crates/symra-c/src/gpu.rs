//! The GPU heap, teams on it, and calls on a stream. These return codes, as those of regions do.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use symra::gpu::{Gpu, GpuSlice, GpuSym, GpuTeam, Stream, StreamTeam};
use symra::{Cmp, Element, Number, Op, bf16, f16};

use crate::call::Call;
use crate::codes::{Result, code, output, refuse, unknown};
use crate::handles::{Handle, Handles, INVALID};
use crate::library::{self, Library};
use crate::{rma, teams, waits};

/// As in `extensions.h`.
const KERNELS_ONLY: c_int = 1;

/// In the order in which they go.
pub struct OpenGpu {
    teams: Handles<Team>,
    arrays: Mutex<BTreeMap<u64, GpuSym<u8>>>,
    is_finished: AtomicBool,
    pub gpu: Gpu,
}

enum Team {
    Kernels(GpuTeam),
    Streams(Box<StreamTeam>),
}

impl OpenGpu {
    fn arrays(&self) -> MutexGuard<'_, BTreeMap<u64, GpuSym<u8>>> {
        self.arrays.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn team(&self, handle: Handle) -> Result<&Team> {
        self.teams.get(handle).ok_or_else(|| unknown::<GpuTeam>(handle))
    }

    pub fn for_kernels(&self, team: Handle) -> Result<&GpuTeam> {
        self.team(team).map(|team| match team {
            Team::Kernels(team) => team,
            Team::Streams(team) => team.for_kernels(),
        })
    }

    fn for_streams(&self, team: Handle) -> Result<&StreamTeam> {
        match self.team(team)? {
            Team::Streams(team) => Ok(team),
            Team::Kernels(_) => refuse("team: it was made with SHMEMX_KERNELS_ONLY".into()),
        }
    }
}

/// Runs a call that needs the GPU, and turns its outcome into a code.
pub fn with(call: Call, work: impl FnOnce(&'static OpenGpu) -> Result) -> c_int {
    code(|| call.library().gpu.get().map_or_else(|| refuse("no GPU is open: call shmemx_gpu_open first".into()), work))
}

pub fn open(call: Call, device: c_int) -> Result {
    let library = call.library();
    if let Some(open) = library.gpu.get() {
        return refuse(format!("GPU {} is open already", open.gpu.ordinal()));
    }
    // A negative number must fail on every PE, as any other bad one does.
    let gpu = library.world.open_gpu(device as usize).map_err(|error| match device {
        ..0 => symra::Error::Argument(format!("device: {device} is negative")),
        _ => error,
    })?;
    library.gpu.get_or_init(|| OpenGpu {
        teams: Handles::new(),
        arrays: Mutex::default(),
        is_finished: false.into(),
        gpu,
    });
    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(c_int, *mut u8), argument: *mut u8) -> c_int;
    }
    extern "C" fn at_exit(status: c_int, _: *mut u8) {
        if let Err(error) = library::current().filter(|_| status == 0).map_or(Ok(()), finish) {
            Call::new(c"exit").say(error);
            library::exit_without_handlers(1);
        }
    }
    // SAFETY: a plain function. It is registered after CUDA's own, and so runs while CUDA still works.
    unsafe { on_exit(at_exit, std::ptr::null_mut()) };
    Ok(())
}

/// Waits, once, for the GPUs of all PEs, whose work may need this one's.
pub fn finish(library: &Library) -> symra::Result<()> {
    let open = library.gpu.get().filter(|open| !open.is_finished.swap(true, Ordering::Relaxed));
    open.map_or(Ok(()), |open| open.gpu.synchronize().and_then(|()| library.world.barrier()))
}

/// # Safety
/// The pointer is null or valid, here and in all that follows.
pub unsafe fn alloc(open: &OpenGpu, size: usize, address: *mut *mut u8) -> Result {
    // SAFETY: the caller's promise.
    let address = unsafe { output("the place for the address", address) }?.write(std::ptr::null_mut());
    if size > 0 {
        let array = open.gpu.alloc(size)?;
        *address = array.device_ptr() as _;
        open.arrays().insert(array.device_ptr(), array);
    }
    Ok(())
}

pub fn free(open: &OpenGpu, address: *mut u8) -> Result {
    let array = open.arrays().remove(&(address as u64));
    match array {
        Some(array) => Ok(open.gpu.free(array)?),
        None if address.is_null() => Ok(()),
        None => refuse(format!("ptr: {address:p} is not from shmemx_gpu_malloc, or was freed")),
    }
}

pub unsafe fn create_team(call: Call, open: &OpenGpu, parent: Handle, flags: c_int, team: *mut Handle) -> Result {
    // SAFETY: the caller's promise.
    let handle = unsafe { output("the place for the handle", team) }?.write(INVALID);
    *handle = open.teams.insert(match (teams::find(call, "team", parent), flags) {
        (Some(team), 0) => Team::Streams(open.gpu.stream_team(team)?.into()),
        (Some(team), KERNELS_ONLY) => Team::Kernels(open.gpu.team(team)?),
        (Some(_), _) => return refuse(format!("flags: {flags} has an unknown bit")),
        (None, _) => return refuse("team: it is SHMEM_TEAM_INVALID".into()),
    });
    Ok(())
}

pub fn destroy_team(open: &OpenGpu, team: Handle) -> Result {
    open.teams.remove(team).map(drop).ok_or_else(|| unknown::<GpuTeam>(team))
}

/// Fills in a kernel's argument.
pub unsafe fn give<H>(handle: H, place: *mut u8, size: usize) -> Result {
    if size != size_of::<H>() || place.is_null() {
        return refuse(format!("the handle has {} bytes, and there are {size} at {place:p}", size_of::<H>()));
    }
    // SAFETY: the caller's promise.
    unsafe { place.cast::<H>().write_unaligned(handle) };
    Ok(())
}

/// A call on a stream.
pub struct On {
    pub open: &'static OpenGpu,
    pub stream: Stream<'static>,
}

/// # Safety
/// The stream is null or a `cudaStream_t`.
pub unsafe fn on(call: Call, stream: *mut u8, work: impl FnOnce(On) -> Result) -> c_int {
    // SAFETY: the caller's promise, and C programs keep their memory.
    with(call, |open| work(On { open, stream: unsafe { open.gpu.on_stream(stream.cast()) } }))
}

pub fn at<T: Element>(address: *const T, len: usize) -> GpuSlice<T> {
    GpuSlice::new(address as u64, len)
}

pub fn index(argument: &str, number: c_int) -> Result<usize> {
    number.try_into().or_else(|_| refuse(format!("{argument}: {number} is negative")))
}

/// The destination and the source of a collective, and the length of one member's part.
pub type Buffers = (*mut u8, *const u8, usize);

impl On {
    pub fn signal(&self, word: *mut u64, value: u64, sig_op: c_int, pe: c_int) -> Result {
        let (word, pe) = (at(word, 1), index("pe", pe)?);
        match sig_op {
            rma::SIGNAL_SET => Ok(self.stream.signal_set(word, value, pe)?),
            rma::SIGNAL_ADD => Ok(self.stream.signal_add(word, value, pe)?),
            _ => refuse(format!("sig_op: {sig_op} is neither SHMEM_SIGNAL_SET nor SHMEM_SIGNAL_ADD")),
        }
    }

    pub fn wait_until(&self, word: *mut u64, cmp: c_int, value: u64) -> Result {
        let known = |cmp: Cmp| Ok(self.stream.wait_until(at(word, 1), cmp, value)?);
        waits::known_comparison(cmp).map_or_else(|| refuse(format!("cmp: {cmp} is none of SHMEM_CMP_*")), known)
    }

    pub fn barrier(&self, team: Handle) -> Result {
        Ok(self.stream.barrier(self.open.for_streams(team)?)?)
    }

    pub fn broadcast(&self, team: Handle, (dest, source, len): Buffers, root: c_int) -> Result {
        Ok(self.stream.broadcast(self.open.for_streams(team)?, index("root", root)?, at(source, len), at(dest, len))?)
    }

    pub fn fcollect(&self, team: Handle, (dest, source, len): Buffers) -> Result {
        let team = self.open.for_streams(team)?;
        Ok(self.stream.all_gather(team, at(source, len), at(dest, len.saturating_mul(team.n_pes())))?)
    }

    pub fn alltoall(&self, team: Handle, (dest, source, len): Buffers) -> Result {
        let team = self.open.for_streams(team)?;
        let total = len.saturating_mul(team.n_pes());
        Ok(self.stream.all_to_all(team, at(source, total), at(dest, total))?)
    }

    pub fn reduce(&self, team: Handle, buffers: Buffers, (element, op): (c_int, c_int), scatters: bool) -> Result {
        // In the order of their numbers.
        macro_rules! each(($($type:ty),*) => ([$(Self::reduce_as::<$type>),*]));
        let types = each![f32, bf16, f16, f64, i8, u8, i16, u16, i32, u32, i64, u64];
        match (types.get(element.wrapping_sub(1) as usize), Op::ALL.get(op.wrapping_sub(101) as usize)) {
            (Some(reduce), Some(&op)) => reduce(self, self.open.for_streams(team)?, buffers, op, scatters),
            (None, _) => refuse(format!("type: {element} is none of SHMEMX_FLOAT to SHMEMX_UINT64")),
            (_, None) => refuse(format!("op: {op} is none of SHMEMX_SUM to SHMEMX_XOR")),
        }
    }

    fn reduce_as<T: Number>(&self, team: &StreamTeam, (dest, source, len): Buffers, op: Op, scatters: bool) -> Result {
        let (dest, source) = (at(dest.cast::<T>(), len), |len| at(source.cast::<T>(), len));
        Ok(match scatters {
            true => self.stream.reduce_scatter(team, op, source(len.saturating_mul(team.n_pes())), dest),
            false => self.stream.all_reduce(team, op, source(len), dest),
        }?)
    }
}
