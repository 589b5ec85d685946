//! Calls on a program's CUDA stream. Each launches kernels and nothing else, so it can be captured in a graph.

use std::ffi::c_void;
use std::sync::Arc;

use cudarc::driver::sys;

use super::driver::Device;
use super::module::{Module, arguments};
use super::{Gpu, GpuSlice, GpuTeam, Shared, WorldHandle};
use crate::error::{Error, Result, require};
use crate::trace::span;
use crate::transport::link::Span;
use crate::{Cmp, Element};

const TRANSFER: usize = 0;
const SIGNAL: usize = 1;
const WAIT: usize = 2;
const BARRIER: usize = 3;
const QUIET: usize = 4;

pub(super) fn load(device: &Arc<Device>) -> Result<Module<5>> {
    let names = [c"symra_transfer", c"symra_signal", c"symra_wait", c"symra_barrier", c"symra_quiet"];
    Module::load(device.clone(), concat!(include_str!("stream.ptx"), "\0"), names)
}

/// A CUDA stream, for calls that take their place among its work. None blocks the host.
///
/// A call returns what is wrong with its arguments. What goes wrong later comes from [`Gpu::check`].
#[derive(Clone, Copy)]
pub struct Stream<'a> {
    pub(super) shared: &'a Shared,
    stream: sys::CUstream,
}

impl Gpu {
    /// Takes a `cudaStream_t` or `CUstream` of this GPU's primary context. Null is the default stream.
    ///
    /// # Safety
    /// It is one. The buffers and teams of each call, and this `Gpu`, live until the call's work has ended, and
    /// for as long as a graph that has captured it is launched.
    pub unsafe fn on_stream(&self, stream: *mut c_void) -> Stream<'_> {
        Stream { shared: &self.shared, stream: stream.cast() }
    }
}

impl Stream<'_> {
    /// Copies to symmetric memory of a PE. A signal or a barrier on this stream follows it there.
    pub fn put<T: Element>(&self, to: GpuSlice<T>, from: GpuSlice<T>, pe: usize) -> Result<()> {
        self.transfer(to.bytes(), from.bytes(), pe, true)
    }

    /// Copies from symmetric memory of a PE.
    pub fn get<T: Element>(&self, to: GpuSlice<T>, from: GpuSlice<T>, pe: usize) -> Result<()> {
        self.transfer(to.bytes(), from.bytes(), pe, false)
    }

    fn transfer(&self, to: Span, from: Span, pe: usize, is_put: bool) -> Result<()> {
        require!(to.len == from.len, "{} bytes do not match {}", from.len, to.len);
        let (remote, local) = if is_put { (to, from) } else { (from, to) };
        self.shared.symmetric_offset(remote).and_then(|_| self.shared.check_local(local))?;
        let _span = span(format_args!("stream {} of {} bytes, PE {pe}", if is_put { "put" } else { "get" }, to.len));
        let blocks =
            if self.shared.is_linked(pe)? { 1 } else { to.len.div_ceil(16 << 10).clamp(1, self.shared.blocks) };
        let arguments = arguments![self.world(), to.start, from.start, to.len, pe as i32, i32::from(is_put)];
        self.launch(&self.shared.kernels, TRANSFER, (blocks, 512), arguments)
    }

    /// Sets one symmetric word of a PE, once this stream's earlier puts to it have arrived.
    pub fn signal_set(&self, word: GpuSlice<u64>, value: u64, pe: usize) -> Result<()> {
        self.signal(word, value, 1, pe)
    }

    /// The same, but adds to it.
    pub fn signal_add(&self, word: GpuSlice<u64>, value: u64, pe: usize) -> Result<()> {
        self.signal(word, value, 4, pe)
    }

    fn signal(&self, word: GpuSlice<u64>, value: u64, update: i32, pe: usize) -> Result<()> {
        self.check_word(word).and(self.shared.is_linked(pe))?;
        let _span = span(format_args!("stream signal, PE {pe}"));
        self.launch(
            &self.shared.kernels,
            SIGNAL,
            (1, 1),
            arguments![self.world(), word.address, value, update, pe as i32],
        )
    }

    /// Holds the stream back until one symmetric word of this PE compares so with `value`.
    pub fn wait_until(&self, word: GpuSlice<u64>, cmp: Cmp, value: u64) -> Result<()> {
        let _span = self.check_word(word).map(|()| span("stream wait"))?;
        self.launch(&self.shared.kernels, WAIT, (1, 1), arguments![self.world(), word.address, cmp as i32, value])
    }

    /// Holds the stream back until every member's stream has come this far, and all their earlier transfers, and those
    /// of their earlier kernels, are complete. It uses the team's own slot, as a kernel's barrier does.
    pub fn handle_wait(&self, team: &GpuTeam) -> Result<()> {
        require!(std::ptr::eq(&*team.shared, self.shared), "the team belongs to another GPU heap");
        let _span = span("handle wait");
        self.launch(&self.shared.kernels, BARRIER, (1, 32), arguments![team.handle()])
    }

    /// Holds the stream back until its earlier transfers, and those of its earlier kernels, are complete.
    pub fn quiet(&self) -> Result<()> {
        let _span = span("stream quiet");
        self.launch(&self.shared.kernels, QUIET, (1, 1), arguments![self.world()])
    }

    fn world(&self) -> WorldHandle {
        WorldHandle { heap_len: self.shared.status.heap_len(), ..self.shared.world }
    }

    pub(super) fn launch<const N: usize>(
        &self,
        module: &Module<N>,
        kernel: usize,
        (blocks, threads): (usize, usize),
        arguments: &mut [*mut c_void],
    ) -> Result<()> {
        self.launch_rows(module, kernel, (blocks, [threads, 1]), arguments)
    }

    pub(super) fn launch_rows<const N: usize>(
        &self,
        module: &Module<N>,
        kernel: usize,
        shape: (usize, [usize; 2]),
        arguments: &mut [*mut c_void],
    ) -> Result<()> {
        // SAFETY: each caller has checked its kernel's arguments, and `on_stream` has the promise that they last.
        self.shared.device.inside(|| unsafe { module.launch(kernel, shape, self.stream, arguments) })
    }

    fn check_word(&self, word: GpuSlice<u64>) -> Result<()> {
        require!(word.len == 1, "a signal is one word, not {}", word.len);
        let misaligned = Error::Misaligned { address: word.address as usize, size: 8 };
        if word.address.is_multiple_of(8) {
            self.shared.symmetric_offset(word.bytes()).map(drop)
        } else {
            Err(misaligned)
        }
    }
}
