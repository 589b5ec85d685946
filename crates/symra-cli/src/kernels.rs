//! Launches the command's own kernels, as any program would that uses `symra.cuh`.

use std::ffi::{CString, c_void};
use std::sync::Arc;

use anyhow::{Context, Result};
use cudarc::driver::{CudaContext, result, sys};
use symra::World;
use symra::gpu::{Gpu, Stream};

/// Opens this PE's GPU. PEs take the GPUs in turn.
pub fn open_gpu(world: &World) -> Result<Gpu> {
    // Where there is none, opening the first says why, on every PE.
    Ok(world.open_gpu(world.my_pe() % symra::gpu::count().unwrap_or(1).max(1))?)
}

/// With a stream of their own.
pub struct Kernels<'a> {
    gpu: &'a Gpu,
    module: sys::CUmodule,
    stream: sys::CUstream,
    _context: Arc<CudaContext>,
}

impl<'a> Kernels<'a> {
    pub fn load(gpu: &'a Gpu, ptx: &str) -> Result<Self> {
        let context = CudaContext::new(gpu.ordinal())?;
        // SAFETY: the text ends in a zero.
        let module = unsafe { result::module::load_data(CString::new(ptx)?.as_ptr().cast()) }
            .context("cannot load the kernels")?;
        let stream = result::stream::create(result::stream::StreamKind::NonBlocking)?;
        Ok(Self { gpu, module, stream, _context: context })
    }

    /// Starts one block of a kernel.
    ///
    /// # Safety
    /// The kernel's one parameter has the layout of `A`, and the kernel is sound with this value.
    pub unsafe fn launch<A: Copy>(&self, name: &str, threads: u32, argument: A) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.launch_grid(name, (1, threads), argument) }
    }

    /// # Safety
    /// As for [`launch`](Self::launch).
    pub unsafe fn launch_grid<A: Copy>(
        &self,
        name: &str,
        (blocks, threads): (u32, u32),
        mut argument: A,
    ) -> Result<()> {
        let mut parameters = [(&raw mut argument).cast::<c_void>()];
        // SAFETY: the caller's promise.
        unsafe {
            let function = result::module::get_function(self.module, CString::new(name)?)?;
            Ok(result::launch_kernel(function, (blocks, 1, 1), (threads, 1, 1), 0, self.stream, &mut parameters)?)
        }
    }

    /// Runs it to its end.
    ///
    /// # Safety
    /// As for [`launch`](Self::launch).
    pub unsafe fn run<A: Copy>(&self, name: &str, threads: u32, argument: A) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.launch(name, threads, argument) }.and_then(|()| Ok(self.gpu.synchronize()?))
    }

    /// # Safety
    /// What the calls are given lives until their work has ended.
    pub unsafe fn stream(&self) -> Stream<'_> {
        // SAFETY: the stream is of the GPU's primary context.
        unsafe { self.gpu.on_stream(self.stream.cast()) }
    }

    /// Records what `work` puts on the stream.
    pub fn capture(&self, work: impl FnOnce() -> Result<()>) -> Result<Graph<'_>> {
        // SAFETY: the stream and the graph are alive.
        unsafe {
            result::stream::begin_capture(self.stream, sys::CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_GLOBAL)?;
            let (outcome, graph) = (work(), result::stream::end_capture(self.stream));
            let (graph, mut runnable) = (outcome.and(graph.map_err(Into::into))?, std::ptr::null_mut());
            let made = sys::cuGraphInstantiateWithFlags(&mut runnable, graph, 0).result();
            made.and(result::graph::destroy(graph))?;
            Ok(Graph { kernels: self, runnable })
        }
    }
}

impl Drop for Kernels<'_> {
    fn drop(&mut self) {
        // SAFETY: none of its kernels is running.
        let _ = unsafe { (result::stream::destroy(self.stream), result::module::unload(self.module)) };
    }
}

pub struct Graph<'a> {
    kernels: &'a Kernels<'a>,
    runnable: sys::CUgraphExec,
}

impl Graph<'_> {
    /// Starts it on its stream.
    pub fn launch(&self) -> Result<()> {
        // SAFETY: both are alive, and each captured call has the promise that its arguments are.
        Ok(unsafe { result::graph::launch(self.runnable, self.kernels.stream) }?)
    }
}

impl Drop for Graph<'_> {
    fn drop(&mut self) {
        // SAFETY: the driver lets launches finish.
        let _ = unsafe { result::graph::exec_destroy(self.runnable) };
    }
}
