//! Host memory and address space. Nothing here talks to another PE.

pub(crate) mod budget;
mod file;
pub(crate) mod globals;
mod image;
mod probe;
mod ranges;
mod segment;
mod share;
mod windows;

pub(crate) use {
    file::MemoryFile,
    image::Image,
    probe::check_mapped,
    ranges::Ranges,
    segment::{Reach, Segment},
    share::Share,
    windows::{Shape, Space, Windows},
};

/// The unit in which heaps grow: a huge page on the host, and CUDA's usual granularity.
pub(crate) const GRANULE: usize = 2 << 20;
