//! Symmetric arrays in GPU memory.

use std::marker::PhantomData;
use std::sync::Arc;

use super::driver::Device;
use super::memory::DeviceMemory;
use crate::Element;
use crate::error::{Result, check_range};
use crate::heap::{Heap, OwnedBlock};

/// A symmetric array on the GPU, made by [`Gpu::alloc`](super::Gpu::alloc).
///
/// It is dropped as a [`Sym`](crate::Sym) is, once this PE's kernels are done with it. Its copies wait
/// for no kernel.
pub struct GpuSym<T> {
    pub(super) block: OwnedBlock<DeviceMemory>,
    device: Arc<Device>,
    address: u64,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Element> GpuSym<T> {
    pub(super) fn new(
        heap: Arc<Heap<DeviceMemory>>,
        device: Arc<Device>,
        offset: usize,
        address: u64,
        len: usize,
    ) -> Self {
        Self { block: OwnedBlock::new(heap, offset), device, address, len, element: PhantomData }
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The address of this PE's copy, which kernels also use to name the other PEs' copies.
    pub fn device_ptr(&self) -> u64 {
        self.address
    }

    /// Writes to this PE's own copy.
    pub fn write(&self, offset: usize, from: &[T]) -> Result<()> {
        // SAFETY: both sides have `from.len()` elements.
        unsafe { self.device.copy(from.as_ptr().cast(), self.at(offset, from.len())?, size_of_val(from)) }
    }

    /// Reads from this PE's own copy.
    pub fn read(&self, offset: usize, to: &mut [T]) -> Result<()> {
        // SAFETY: both sides have `to.len()` elements.
        unsafe { self.device.copy(self.at(offset, to.len())?, to.as_mut_ptr().cast(), size_of_val(to)) }
    }

    /// The elements of this PE's own copy.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        let mut elements = vec![T::new_zeroed(); self.len];
        self.read(0, &mut elements).map(|()| elements)
    }

    fn at(&self, offset: usize, count: usize) -> Result<*mut std::ffi::c_void> {
        check_range(offset, count, self.len).map(|()| (self.address as usize + offset * size_of::<T>()) as _)
    }
}
