//! Calls on a program's CUDA stream. Each launches kernels and nothing else, so it can be captured in a graph.

use std::ffi::c_void;
use std::sync::Arc;

use cudarc::driver::sys::{self, CUpointer_attribute::*};

use super::driver::Device;
use super::module::{Module, arguments};
use super::place::attribute;
use super::{Gpu, GpuSlice, GpuTeam, Shared, WorldHandle};
use crate::error::{Error, Result, require};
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
        self.check_symmetric(remote).and_then(|()| self.check_local(local))?;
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
        self.launch(
            &self.shared.kernels,
            SIGNAL,
            (1, 1),
            arguments![self.world(), word.address, value, update, pe as i32],
        )
    }

    /// Holds the stream back until one symmetric word of this PE compares so with `value`.
    pub fn wait_until(&self, word: GpuSlice<u64>, cmp: Cmp, value: u64) -> Result<()> {
        self.check_word(word)?;
        self.launch(&self.shared.kernels, WAIT, (1, 1), arguments![self.world(), word.address, cmp as i32, value])
    }

    /// Holds the stream back until every member's stream has come this far, and all their earlier transfers, and those
    /// of their earlier kernels, are complete. It uses the team's own slot, as a kernel's barrier does.
    pub fn handle_wait(&self, team: &GpuTeam) -> Result<()> {
        require!(std::ptr::eq(&*team.shared, self.shared), "the team belongs to another GPU heap");
        self.launch(&self.shared.kernels, BARRIER, (1, 32), arguments![team.handle()])
    }

    /// Holds the stream back until its earlier transfers, and those of its earlier kernels, are complete.
    pub fn quiet(&self) -> Result<()> {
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
        self.shared.device.with(|| unsafe { module.launch(kernel, shape, self.stream, arguments) })
    }

    fn check_word(&self, word: GpuSlice<u64>) -> Result<()> {
        require!(word.len == 1, "a signal is one word, not {}", word.len);
        let misaligned = Error::Misaligned { address: word.address as usize, size: 8 };
        if word.address.is_multiple_of(8) { self.check_symmetric(word.bytes()) } else { Err(misaligned) }
    }

    fn check_symmetric(&self, Span { start, len }: Span) -> Result<()> {
        let refusal =
            || Error::NotSymmetric { address: start, bytes: len, why: "they are outside the GPU heap".into() };
        self.shared.heap_offset(start as u64, len).map(drop).ok_or_else(refusal)
    }

    /// Both ends must be this GPU's, since a kernel that touched anything else would end every PE under MPS.
    pub(super) fn check_local(&self, Span { start, len }: Span) -> Result<()> {
        if len == 0 || self.shared.heap_offset(start as u64, len).is_some() {
            return Ok(());
        }
        for address in [start, start.saturating_add(len - 1)] {
            let is_device = attribute(address, CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
                == Some(sys::CUmemorytype::CU_MEMORYTYPE_DEVICE as u64);
            let (own, found) = (
                self.shared.device.ordinal,
                attribute(address, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL).filter(|_| is_device),
            );
            let whose = || found.map_or("no GPU's".into(), |other| format!("that of GPU {other}"));
            require!(
                found == Some(own as u64),
                "the {len} bytes at {start:#x} must be memory of GPU {own}, but {address:#x} is {}",
                whose()
            );
        }
        Ok(())
    }
}
