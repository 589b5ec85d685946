//! The library's own kernels.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_void};
use std::sync::{Arc, Mutex};

use cudarc::driver::sys;

use super::driver::{Device, ask, check};
use crate::error::Result;
use crate::process::lock;

/// The addresses of some values, as a launch takes them. Casts, unlike calls, let a `let` keep temporaries alive.
macro_rules! arguments {
    ($($value:expr),*) => {
        &mut [$(&$value as *const _ as *mut std::ffi::c_void),*]
    };
}
pub(super) use arguments;

/// The number of a context, and a module in it.
type Loaded = (Option<u64>, usize);

/// By GPU and text. A module stays until its context goes, since some drivers never take back its memory otherwise.
static LOADED: Mutex<BTreeMap<(usize, usize), Loaded>> = Mutex::new(BTreeMap::new());

pub(super) struct Module<const N: usize> {
    _context: Arc<Device>,
    kernels: [usize; N],
    /// Whether a kernel is launched while the one before it still runs, which hides a part of what a launch takes.
    pub(super) starts_early: [bool; N],
}

impl<const N: usize> Module<N> {
    /// Loads every kernel now: loading one at its first launch could wait for a kernel that waits for it.
    /// The text ends in a zero. Either all its kernels begin with `detail::wait_for_the_last_kernel`, or none does.
    pub(super) fn load(device: Arc<Device>, ptx: &'static str, names: [&CStr; N]) -> Result<Self> {
        let starts_early = device.overlaps_launches && ptx.contains("//sm_90 ");
        let loaded = &mut *lock(&LOADED);
        // SAFETY: each call fills in the value that it is asked for.
        device.clone().with(|| unsafe {
            let context = ask("name the context", |id| sys::cuCtxGetId(std::ptr::null_mut(), id))?;
            let (known_in, module) = loaded.entry((device.ordinal, ptx.as_ptr() as usize)).or_default();
            if *known_in != Some(context) {
                let newer = starts_early.then(|| ptx.replace("//sm_90 ", "").replace(".target sm_70", ".target sm_90"));
                let text = newer.as_deref().unwrap_or(ptx).as_ptr().cast();
                *module = ask("load symra's kernels", |module| sys::cuModuleLoadData(module, text))? as usize;
                *known_in = Some(context);
            }
            let module = *module as sys::CUmodule;
            let mut loaded = Self { _context: device, kernels: [0; N], starts_early: [starts_early; N] };
            for (kernel, name) in loaded.kernels.iter_mut().zip(names) {
                *kernel =
                    ask("load a kernel", |kernel| sys::cuModuleGetFunction(kernel, module, name.as_ptr()))? as usize;
            }
            Ok(loaded)
        })
    }

    /// In the device's context.
    ///
    /// # Safety
    /// The arguments are the kernel's, and it is sound with them.
    pub(super) unsafe fn launch(
        &self,
        kernel: usize,
        (blocks, [columns, rows]): (usize, [usize; 2]),
        stream: sys::CUstream,
        arguments: &mut [*mut c_void],
    ) -> Result<()> {
        let (kernel, starts_early, none) = (self.kernels[kernel] as _, self.starts_early[kernel], std::ptr::null_mut());
        let [blocks, columns, rows] = [blocks, columns, rows].map(|count| count as u32);
        // SAFETY: the caller's promise. The attribute is integers and pointers, of which it uses one.
        let launched = unsafe {
            let mut early = sys::CUlaunchAttribute {
                id: sys::CUlaunchAttributeID::CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
                ..std::mem::zeroed()
            };
            early.value.programmaticStreamSerializationAllowed = 1;
            let config = sys::CUlaunchConfig {
                gridDimX: blocks,
                gridDimY: 1,
                gridDimZ: 1,
                blockDimX: columns,
                blockDimY: rows,
                blockDimZ: 1,
                sharedMemBytes: 0,
                hStream: stream,
                attrs: &mut early,
                numAttrs: starts_early.into(),
            };
            sys::cuLaunchKernelEx(&config, kernel, arguments.as_mut_ptr(), none)
        };
        check(launched, "launch a kernel on that stream")
    }
}
