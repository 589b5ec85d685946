//! Symmetric arrays in GPU memory, and what the host does with them. Its calls wait for no kernel.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use super::links::finish;
use super::memory::DeviceMemory;
use super::{Place, Shared};
use crate::Element;
use crate::error::{Result, check_range};
use crate::heap::{Heap, OwnedBlock};
use crate::transport::link::Span;
use crate::transport::verbs::Direction;

/// A symmetric array on the GPU, made by [`Gpu::alloc`](super::Gpu::alloc).
///
/// It is dropped as a [`Sym`](crate::Sym) is, once this PE's kernels are done with it.
pub struct GpuSym<T> {
    shared: Arc<Shared>,
    pub(super) block: OwnedBlock<DeviceMemory>,
    all: GpuSlice<T>,
}

/// Elements in GPU memory, symmetric or not, for calls on a [`Stream`](super::Stream).
#[derive(Clone, Copy, Debug)]
pub struct GpuSlice<T> {
    pub(super) address: u64,
    pub(super) len: usize,
    element: PhantomData<T>,
}

impl<T: Element> GpuSlice<T> {
    /// Any memory of the GPU, such as from `cudaMalloc`. Calls check that it is that.
    pub fn new(address: u64, len: usize) -> Self {
        Self { address, len, element: PhantomData }
    }

    /// The address of the first element.
    pub fn device_ptr(self) -> u64 {
        self.address
    }

    /// Some of the elements.
    pub fn slice(self, Range { start, end }: Range<usize>) -> Result<Self> {
        check_range(start, end.wrapping_sub(start), self.len)?;
        Ok(Self::new(self.address.wrapping_add(start.wrapping_mul(size_of::<T>()) as u64), end - start))
    }

    pub(super) fn bytes(self) -> Span {
        Span { start: self.address as usize, len: self.len.saturating_mul(size_of::<T>()) }
    }
}

impl<T: Element> GpuSym<T> {
    pub(super) fn new(heap: Arc<Heap<DeviceMemory>>, shared: Arc<Shared>, offset: usize, len: usize) -> Self {
        let all = GpuSlice::new(shared.heap_address(shared.world.my_pe as usize, offset as u64), len);
        Self { block: OwnedBlock::new(heap, offset), shared, all }
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.all.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The address of this PE's copy, which kernels also use to name the other PEs' copies.
    pub fn device_ptr(&self) -> u64 {
        self.all.address
    }

    /// All its elements, for a call on a stream.
    pub fn all(&self) -> GpuSlice<T> {
        self.all
    }

    /// Copies elements of the host to a PE. They have arrived on return.
    pub fn put(&self, pe: usize, offset: usize, from: &[T]) -> Result<()> {
        self.transfer(Direction::Write, pe, offset, Span::new(from.as_ptr(), size_of_val(from)), from.len())
    }

    /// Copies elements from a PE to the host.
    pub fn get(&self, pe: usize, offset: usize, to: &mut [T]) -> Result<()> {
        self.transfer(Direction::Read, pe, offset, Span::new(to.as_mut_ptr(), size_of_val(to)), to.len())
    }

    /// Writes to this PE's own copy.
    pub fn write(&self, offset: usize, from: &[T]) -> Result<()> {
        self.put(self.shared.world.my_pe as usize, offset, from)
    }

    /// Reads from this PE's own copy.
    pub fn read(&self, offset: usize, to: &mut [T]) -> Result<()> {
        self.get(self.shared.world.my_pe as usize, offset, to)
    }

    /// The elements of this PE's own copy.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        let mut elements = vec![T::new_zeroed(); self.len()];
        self.read(0, &mut elements).map(|()| elements)
    }

    fn transfer(&self, direction: Direction, pe: usize, offset: usize, host: Span, count: usize) -> Result<()> {
        let (shared, mut started) = (&self.shared, Vec::new());
        let is_linked = check_range(offset, count, self.len()).and_then(|()| shared.is_linked(pe))?;
        let in_heap =
            shared.heap_offset(self.all.address, 0).expect("it lies in the heap") + (offset * size_of::<T>()) as u64;
        let remote = shared.heap_address(pe, in_heap) as usize;
        // SAFETY: both sides have that many bytes, and the call waits for the end.
        unsafe {
            match (shared.seats.reach.links.as_ref().filter(|_| is_linked), direction) {
                (Some(links), _) => {
                    links.start(direction, remote, (host, &Place::Host), &mut started).and(finish(&mut started))
                }
                (None, Direction::Write) => shared.device.copy(host.start as _, remote as _, host.len),
                (None, Direction::Read) => shared.device.copy(remote as _, host.start as _, host.len),
            }
        }
    }
}
