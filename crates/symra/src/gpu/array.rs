//! Symmetric arrays in GPU memory, and what the host does with them. Its calls are complete on return.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use super::errands::PARCEL_LEN;
use super::links::{Links, finish};
use super::memory::DeviceMemory;
use super::{Gpu, Place, Shared};
use crate::element::{Bits, Integer, Word};
use crate::error::{Error, Result, check_range};
use crate::heap::{Heap, OwnedBlock};
use crate::trace::span;
use crate::transport::link::Span;
use crate::transport::mapped::Atomic;
use crate::transport::verbs::Direction;
use crate::wait::Stall;
use crate::{Cmp, Element};

/// A symmetric array on the GPU, made by [`Gpu::alloc`].
///
/// It is dropped as a [`Sym`](crate::Sym) is, once this PE's kernels are done with it.
pub struct GpuSym<T> {
    shared: Arc<Shared>,
    heap: Arc<Heap<DeviceMemory>>,
    /// `None` for a part of another.
    pub(super) block: Option<OwnedBlock<DeviceMemory>>,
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

impl Gpu {
    /// Elements of the heap as an array for the host's calls, which frees nothing.
    #[doc(hidden)]
    pub fn array_at<T: Element>(&self, all: GpuSlice<T>) -> Result<GpuSym<T>> {
        self.shared.symmetric_offset(all.bytes())?;
        Ok(GpuSym { shared: self.shared.clone(), heap: self.heap.clone(), block: None, all })
    }
}

impl<T: Element> GpuSym<T> {
    pub(super) fn new(heap: Arc<Heap<DeviceMemory>>, shared: Arc<Shared>, offset: usize, len: usize) -> Self {
        let all = GpuSlice::new(shared.heap_address(shared.world.my_pe as usize, offset as u64), len);
        Self { block: Some(OwnedBlock::new(heap.clone(), offset)), heap, shared, all }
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

    /// Where this PE's kernels find a PE's copy, if that is mapped.
    pub fn device_ptr_on(&self, pe: usize) -> Option<u64> {
        self.on(pe, 0, 0).ok().filter(|(_, links)| links.is_none()).map(|(address, _)| address as u64)
    }

    /// All its elements, for a call on a stream.
    pub fn all(&self) -> GpuSlice<T> {
        self.all
    }

    /// Copies elements of the host to a PE.
    pub fn put(&self, pe: usize, offset: usize, from: &[T]) -> Result<()> {
        self.transfer(Direction::Write, pe, offset, GpuSlice::new(from.as_ptr() as u64, from.len()), false)
    }

    /// Copies elements from a PE to the host.
    pub fn get(&self, pe: usize, offset: usize, to: &mut [T]) -> Result<()> {
        self.transfer(Direction::Read, pe, offset, GpuSlice::new(to.as_mut_ptr() as u64, to.len()), false)
    }

    /// Copies elements of the host or of this GPU to a PE.
    ///
    /// # Safety
    /// There are that many.
    #[doc(hidden)]
    pub unsafe fn put_raw(&self, pe: usize, offset: usize, from: *const T, count: usize) -> Result<()> {
        self.transfer(Direction::Write, pe, offset, GpuSlice::new(from as u64, count), true)
    }

    /// Copies elements from a PE to the host or to this GPU.
    ///
    /// # Safety
    /// There is room for that many.
    #[doc(hidden)]
    pub unsafe fn get_raw(&self, pe: usize, offset: usize, to: *mut T, count: usize) -> Result<()> {
        self.transfer(Direction::Read, pe, offset, GpuSlice::new(to as u64, count), true)
    }

    /// Writes to this PE's own copy.
    pub fn write(&self, offset: usize, from: &[T]) -> Result<()> {
        self.put(self.heap.job.me, offset, from)
    }

    /// Reads from this PE's own copy.
    pub fn read(&self, offset: usize, to: &mut [T]) -> Result<()> {
        self.get(self.heap.job.me, offset, to)
    }

    /// The elements of this PE's own copy.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        let mut elements = vec![T::new_zeroed(); self.len()];
        self.read(0, &mut elements).map(|()| elements)
    }

    /// The address of some elements on a PE, with the links if that is only a name.
    fn on(&self, pe: usize, offset: usize, count: usize) -> Result<(usize, Option<&Arc<Links>>)> {
        let is_linked = check_range(offset, count, self.len()).and_then(|()| self.shared.is_linked(pe))?;
        let in_heap = self.shared.symmetric_offset(self.all.bytes())? + (offset * size_of::<T>()) as u64;
        Ok((
            self.shared.heap_address(pe, in_heap) as usize,
            self.shared.seats.reach.links.as_ref().filter(|_| is_linked),
        ))
    }

    fn transfer(
        &self,
        direction: Direction,
        pe: usize,
        offset: usize,
        local: GpuSlice<T>,
        may_be_on_gpu: bool,
    ) -> Result<()> {
        let ((remote, links), local, device) = (self.on(pe, offset, local.len)?, local.bytes(), &self.shared.device);
        let name = if direction == Direction::Write { "put" } else { "get" };
        let (_span, mut started) = (span(format_args!("GPU {name} of {} bytes, PE {pe}", local.len)), Vec::new());
        let is_on_gpu = may_be_on_gpu && super::place::gpu_at(local.start).is_some();
        // SAFETY: both sides have that many bytes, and the call waits for the end.
        unsafe {
            match (links, direction) {
                (Some(links), _) => {
                    let place =
                        if is_on_gpu { self.shared.check_local(local).map(|()| &links.place)? } else { &Place::Host };
                    links.start(direction, remote, (local, place), &mut started).and(finish(&mut started))
                }
                (None, _) if !is_on_gpu && local.len <= PARCEL_LEN => {
                    self.shared.errands.copy_short(direction, local, remote)
                }
                (None, Direction::Write) => device.copy(local.start as _, remote as _, local.len),
                (None, Direction::Read) => device.copy(remote as _, local.start as _, local.len),
            }
        }
    }
}

impl<T: Bits> GpuSym<T> {
    fn apply(&self, pe: usize, index: usize, atomic: Atomic, _wanted: bool) -> Result<T> {
        let ((start, links), _span) = (self.on(pe, index, 1)?, span(format_args!("GPU atomic, PE {pe}")));
        let word = Span { start, len: size_of::<T>() };
        if !start.is_multiple_of(word.len) {
            return Err(Error::Misaligned { address: self.all.address as usize + index * word.len, size: word.len });
        }
        match links {
            Some(links) => links.start_atomic(word, atomic)?(),
            // SAFETY: just checked.
            None => unsafe { self.shared.errands.apply(word, atomic) },
        }
        .map(T::from_word)
    }
}

crate::slice::atomics!(GpuSym<T>);

impl<T: Integer> GpuSym<T> {
    /// An element of this PE's copy, with all that its writer put before it.
    pub fn peek(&self, index: usize) -> Result<T> {
        let mut element = [T::new_zeroed()];
        self.read(index, &mut element).map(|()| element[0])
    }

    /// Waits until an element of this PE's copy compares so with `value`, and returns it. It fails if a PE dies meanwhile.
    pub fn wait_until(&self, index: usize, cmp: Cmp, value: T) -> Result<T> {
        let mut seen = self.peek(index);
        let ready = || {
            seen = self.peek(index);
            !matches!(seen, Ok(element) if !cmp.holds(element, value))
        };
        let stall = || Stall { waiting_for: format!("a word of its GPU to be {} {value}", cmp.symbol()), left: None };
        self.heap.job.wait(None, ready, stall).and(seen)
    }
}
