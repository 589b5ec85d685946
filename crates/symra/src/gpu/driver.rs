//! The CUDA driver, loaded at run time, and one GPU's primary context.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::Arc;

use cudarc::driver::sys::{self, CUdevice_attribute::*, CUresult};

use crate::error::{Error, Result};

/// The driver API that the embedded PTX and the calls here need.
const OLDEST_DRIVER: i32 = 12000;

pub(super) fn check(code: CUresult, action: &str) -> Result<()> {
    code.result().map_err(|error| {
        let cause = error.error_string().map(|text| text.to_string_lossy().into_owned()).unwrap_or_default();
        let is_of_a_capture = (CUresult::CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED as u32
            ..=CUresult::CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD as u32)
            .contains(&(code as u32));
        match is_of_a_capture {
            true => Error::NotCapturable { action: action.into(), cause },
            false => Error::Gpu(format!("CUDA cannot {action}: {cause} ({code:?})")),
        }
    })
}

/// Calls a driver function that returns its result through a pointer.
///
/// # Safety
/// `call` fills in the value if it succeeds.
pub(super) unsafe fn ask<T>(action: &str, call: impl FnOnce(*mut T) -> CUresult) -> Result<T> {
    let mut value = MaybeUninit::uninit();
    // SAFETY: the caller's promise.
    check(call(value.as_mut_ptr()), action).map(|()| unsafe { value.assume_init() })
}

/// The number of GPUs that this process can use. Having none, or no driver, is an error that says so.
pub fn count() -> Result<usize> {
    // SAFETY: plain queries, made only once the library is known to be there and new enough.
    unsafe {
        if !sys::is_culib_present() {
            return Err(Error::Gpu(
                "no NVIDIA driver is installed (libcuda.so.1 was not found); host memory needs none".into(),
            ));
        }
        let version = ask("tell its version", |version| sys::cuDriverGetVersion(version))?;
        if version < OLDEST_DRIVER {
            let (major, minor) = (version / 1000, version % 1000 / 10);
            return Err(Error::Gpu(format!("the NVIDIA driver supports CUDA {major}.{minor}, and symra needs 12.0")));
        }
        check(sys::cuInit(0), "start")?;
        ask("count the GPUs", |count| sys::cuDeviceGetCount(count)).map(|count| count as usize)
    }
}

pub(super) fn uuid_of(id: sys::CUdevice) -> Result<[u8; 16]> {
    // SAFETY: fills in the UUID.
    Ok(unsafe { ask("name the GPU", |uuid| sys::cuDeviceGetUuid_v2(uuid, id)) }?.bytes.map(|byte| byte as u8))
}

/// In the current context.
pub(super) fn new_event() -> Result<sys::CUevent> {
    // SAFETY: fills in the event.
    unsafe {
        ask("make an event", |event| sys::cuEventCreate(event, sys::CUevent_flags::CU_EVENT_DISABLE_TIMING as u32))
    }
}

/// Host memory that GPUs reach under the same address.
pub(super) struct Pinned {
    device: Arc<Device>,
    address: usize,
}

impl Pinned {
    pub(super) fn new(device: Arc<Device>, len: usize) -> Result<Self> {
        let flags = sys::CU_MEMHOSTALLOC_PORTABLE | sys::CU_MEMHOSTALLOC_DEVICEMAP;
        // SAFETY: fills in the address.
        let address =
            device.with(|| unsafe { ask("pin host memory", |address| sys::cuMemHostAlloc(address, len, flags)) })?;
        Ok(Self { device, address: address as usize })
    }

    pub(super) fn zeroed(device: Arc<Device>, len: usize) -> Result<Self> {
        // SAFETY: it has that many bytes.
        Self::new(device, len).inspect(|memory| unsafe { memory.address().write_bytes(0, len) })
    }

    pub(super) fn address(&self) -> *mut u8 {
        self.address as _
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        // SAFETY: it is ours, and not used again.
        let _ = self.device.with(|| check(unsafe { sys::cuMemFreeHost(self.address as _) }, "free"));
    }
}

pub(super) struct Device {
    pub(super) ordinal: usize,
    pub(super) uuid: [u8; 16],
    pub(super) total_memory: usize,
    pub(super) granule: usize,
    pub(super) multiprocessors: usize,
    /// Whether running kernels see what a NIC has written, with no flush.
    pub(super) orders_nic_writes: bool,
    /// Whether a kernel can be launched before the last has ended, in a graph too.
    pub(super) overlaps_launches: bool,
    id: sys::CUdevice,
    context: sys::CUcontext,
    /// Our own copies wait for none of the program's kernels, which may be waiting for us.
    stream: sys::CUstream,
}

// SAFETY: driver handles can be used from any thread.
unsafe impl Send for Device {}
// SAFETY: as above.
unsafe impl Sync for Device {}

impl Device {
    pub(super) fn open(ordinal: usize) -> Result<Self> {
        let count = count()?;
        if ordinal >= count {
            return Err(Error::Gpu(format!("there is no GPU {ordinal}: this process sees {count}")));
        }
        // SAFETY: each call fills in the value that it is asked for.
        unsafe {
            let id = ask("find the GPU", |id| sys::cuDeviceGet(id, ordinal as i32))?;
            let minimum = sys::CUmemAllocationGranularity_flags::CU_MEM_ALLOC_GRANULARITY_MINIMUM;
            let about = |what| ask("ask about the GPU", |value| sys::cuDeviceGetAttribute(value, what, id));
            let mut device = Self {
                ordinal,
                uuid: uuid_of(id)?,
                total_memory: ask("size the GPU", |bytes| sys::cuDeviceTotalMem_v2(bytes, id))?,
                granule: ask("share this GPU's memory", |bytes| {
                    sys::cuMemGetAllocationGranularity(bytes, &shareable(id), minimum)
                })?,
                orders_nic_writes: about(CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WRITES_ORDERING)?
                    >= sys::CUGPUDirectRDMAWritesOrdering::CU_GPU_DIRECT_RDMA_WRITES_ORDERING_OWNER as i32,
                multiprocessors: about(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)? as usize,
                overlaps_launches: about(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)? >= 9
                    && ask("tell its version", |version| sys::cuDriverGetVersion(version))? >= 12030,
                id,
                context: ask("open the GPU", |context| sys::cuDevicePrimaryCtxRetain(context, id))?,
                stream: std::ptr::null_mut(),
            };
            let flags = sys::CUstream_flags::CU_STREAM_NON_BLOCKING as u32;
            device.stream = device.with(|| ask("make a stream", |stream| sys::cuStreamCreate(stream, flags)))?;
            Ok(device)
        }
    }

    /// Runs driver calls in this GPU's context, and leaves the thread's own context as it was.
    pub(super) fn inside<R>(&self, calls: impl FnOnce() -> Result<R>) -> Result<R> {
        // SAFETY: the context is retained, and the pop matches the push.
        unsafe {
            if ask("name this thread's context", |context| sys::cuCtxGetCurrent(context))? == self.context {
                return calls();
            }
            check(sys::cuCtxPushCurrent_v2(self.context), "enter the GPU's context")?;
            let result = calls();
            sys::cuCtxPopCurrent_v2(&mut std::ptr::null_mut());
            result
        }
    }

    /// The same for calls other than launches, some of which would spoil a graph that the program is capturing.
    pub(super) fn with<R>(&self, calls: impl FnOnce() -> Result<R>) -> Result<R> {
        // SAFETY: the second exchange undoes the first.
        self.inside(|| unsafe {
            let mut mode = sys::CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED;
            sys::cuThreadExchangeStreamCaptureMode(&mut mode);
            let result = calls();
            sys::cuThreadExchangeStreamCaptureMode(&mut mode);
            result
        })
    }

    /// For PEs that share this GPU. It says so once.
    pub(super) fn warn_unless_under_mps(&self) {
        /// `CU_DEVICE_ATTRIBUTE_MPS_ENABLED`, from CUDA 12.3 on, which the bindings lack.
        const UNDER_MPS: u32 = 133;
        static ONCE: std::sync::Once = std::sync::Once::new();
        let mut is_under = 1;
        // SAFETY: the function's signature in `cuda.h`.
        unsafe {
            let ask =
                sys::culib().get::<unsafe extern "C" fn(*mut i32, u32, sys::CUdevice) -> u32>(b"cuDeviceGetAttribute");
            ask.iter().for_each(|ask| _ = ask(&mut is_under, UNDER_MPS, self.id));
        }
        let advice =
            "so their kernels take turns, and a barrier takes milliseconds: start them with `symra run`, or start MPS";
        (is_under == 0)
            .then(|| ONCE.call_once(|| eprintln!("symra: PEs share GPU {} without MPS, {advice}", self.ordinal)));
    }

    pub(super) fn allocation_properties(&self) -> sys::CUmemAllocationProp {
        shareable(self.id)
    }

    /// Runs one operation on our stream, to its end.
    fn run(&self, action: &str, start: impl FnOnce(sys::CUstream) -> Result<()>) -> Result<()> {
        self.with(|| {
            start(self.stream)?;
            // SAFETY: the stream is ours.
            check(unsafe { sys::cuStreamSynchronize(self.stream) }, action)
        })
    }

    /// # Safety
    /// Both ranges, each of host or GPU memory, are valid.
    pub(super) unsafe fn copy(&self, from: *const c_void, to: *mut c_void, len: usize) -> Result<()> {
        // SAFETY: the caller's promise.
        let copy = |stream| check(unsafe { sys::cuMemcpyAsync(to as u64, from as u64, len, stream) }, "copy");
        if len == 0 { Ok(()) } else { self.run("copy", copy) }
    }

    /// # Safety
    /// The range is GPU memory that nobody uses.
    pub(super) unsafe fn zero(&self, address: u64, len: usize) -> Result<()> {
        // SAFETY: the caller's promise.
        self.run("zero memory", |stream| check(unsafe { sys::cuMemsetD8Async(address, 0, len, stream) }, "zero memory"))
    }

    pub(super) fn synchronize(&self) -> Result<()> {
        // SAFETY: takes no arguments.
        self.with(|| check(unsafe { sys::cuCtxSynchronize() }, "finish the GPU's work"))
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: both are ours, and not used again.
        unsafe {
            if !self.stream.is_null() {
                let _ = self.with(|| check(sys::cuStreamDestroy_v2(self.stream), "destroy a stream"));
            }
            sys::cuDevicePrimaryCtxRelease_v2(self.id);
        }
    }
}

fn shareable(id: sys::CUdevice) -> sys::CUmemAllocationProp {
    sys::CUmemAllocationProp {
        type_: sys::CUmemAllocationType::CU_MEM_ALLOCATION_TYPE_PINNED,
        requestedHandleTypes: sys::CUmemAllocationHandleType::CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
        location: sys::CUmemLocation { type_: sys::CUmemLocationType::CU_MEM_LOCATION_TYPE_DEVICE, id },
        // SAFETY: the remaining fields are integers and a pointer, for which zero asks for nothing.
        ..unsafe { std::mem::zeroed() }
    }
}
