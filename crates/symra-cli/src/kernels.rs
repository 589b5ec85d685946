//! Launches the command's own kernels, as any program would that uses `symra.cuh`.

use std::ffi::{CString, c_void};
use std::sync::Arc;

use anyhow::{Context, Result};
use cudarc::driver::{CudaContext, result, sys};
use symra::World;
use symra::gpu::Gpu;

/// Opens this PE's GPU. PEs take the GPUs in turn.
pub fn open_gpu(world: &World) -> Result<Gpu> {
    // Where there is none, opening the first says why, on every PE.
    Ok(world.open_gpu(world.my_pe() % symra::gpu::count().unwrap_or(1).max(1))?)
}

pub struct Kernels<'a> {
    gpu: &'a Gpu,
    module: sys::CUmodule,
    _context: Arc<CudaContext>,
}

impl<'a> Kernels<'a> {
    pub fn load(gpu: &'a Gpu, ptx: &str) -> Result<Self> {
        let context = CudaContext::new(gpu.ordinal())?;
        // SAFETY: the text ends in a zero.
        let module = unsafe { result::module::load_data(CString::new(ptx)?.as_ptr().cast()) }
            .context("cannot load the kernels")?;
        Ok(Self { gpu, module, _context: context })
    }

    /// Runs one block of a kernel to its end.
    ///
    /// # Safety
    /// The kernel's one parameter has the layout of `A`, and the kernel is sound with this value.
    pub unsafe fn run<A: Copy>(&self, name: &str, threads: u32, mut argument: A) -> Result<()> {
        let mut parameters = [(&raw mut argument).cast::<c_void>()];
        // SAFETY: the caller's promise.
        unsafe {
            let function = result::module::get_function(self.module, CString::new(name)?)?;
            result::launch_kernel(function, (1, 1, 1), (threads, 1, 1), 0, std::ptr::null_mut(), &mut parameters)?;
        }
        Ok(self.gpu.synchronize()?)
    }
}

impl Drop for Kernels<'_> {
    fn drop(&mut self) {
        // SAFETY: none of its kernels is running.
        let _ = unsafe { result::module::unload(self.module) };
    }
}
