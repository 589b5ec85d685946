//! Where the main program lies in memory, read from its ELF headers.

use std::ffi::{c_int, c_void};
use std::hash::{DefaultHasher, Hasher};
use std::io::BufRead;
use std::ops::Range;

use libc::{Elf64_Phdr, PF_R, PF_W, PT_GNU_RELRO, PT_INTERP, PT_LOAD, PT_NOTE};

#[derive(Clone, Copy)]
pub(crate) struct Image {
    bias: usize,
    headers: &'static [Elf64_Phdr],
}

/// Whole pages of variables.
pub(crate) struct Writable {
    pub(crate) pages: Range<usize>,
    /// From here on they started as zeros, not as bytes of the file.
    pub(crate) zeroed_from: usize,
}

pub(crate) fn page_size() -> usize {
    // SAFETY: always allowed, even before the C library's constructor has run.
    unsafe { libc::getauxval(libc::AT_PAGESZ) as usize }
}

impl Image {
    pub(crate) fn of_program() -> Self {
        unsafe extern "C" fn take_first(info: *mut libc::dl_phdr_info, _: usize, image: *mut c_void) -> c_int {
            // SAFETY: the first object is the program, whose headers stay mapped. `image` is ours.
            unsafe {
                let headers = std::slice::from_raw_parts((*info).dlpi_phdr, (*info).dlpi_phnum.into());
                image.cast::<Image>().write(Image { bias: (*info).dlpi_addr as usize, headers });
            }
            1
        }
        let mut image = Self { bias: 0, headers: &[] };
        // SAFETY: the callback gets what it expects.
        unsafe { libc::dl_iterate_phdr(Some(take_first), (&raw mut image).cast()) };
        image
    }

    fn segments(self, kind: u32) -> impl Iterator<Item = (&'static Elf64_Phdr, Range<usize>)> {
        self.headers.iter().filter(move |header| header.p_type == kind).map(move |header| {
            let start = self.bias.wrapping_add(header.p_vaddr as usize);
            (header, start..start + header.p_memsz as usize)
        })
    }

    /// In ascending order, without what the loader has made read-only.
    pub(crate) fn writable(self) -> impl Iterator<Item = Writable> {
        let page = page_size();
        self.segments(PT_LOAD).filter(|(header, _)| header.p_flags & PF_W != 0).filter_map(move |(header, bytes)| {
            let sealed = self.segments(PT_GNU_RELRO).find(|(_, sealed)| sealed.contains(&bytes.start));
            let start = sealed.map_or(bytes.start, |(_, sealed)| sealed.end) / page * page;
            let zeroed_from = (bytes.start + header.p_filesz as usize).next_multiple_of(page);
            (start < bytes.end).then(|| Writable { pages: start..bytes.end.next_multiple_of(page), zeroed_from })
        })
    }

    /// From the first variable to the last.
    pub(crate) fn variables(self) -> Range<usize> {
        self.writable().map(|part| part.pages).reduce(|first, last| first.start..last.end).unwrap_or(0..0)
    }

    /// What lies before the variables, and never changes.
    pub(crate) fn constants(self) -> Range<usize> {
        self.segments(PT_LOAD).next().map_or(0, |(_, bytes)| bytes.start)..self.variables().start
    }

    /// What never changes but lies between variables, as large constants do in the medium code model.
    pub(crate) fn constants_among_variables(self) -> impl Iterator<Item = Range<usize>> {
        let span = self.variables();
        let read_only = self.segments(PT_LOAD).filter(|(header, _)| header.p_flags & (PF_R | PF_W) == PF_R);
        let clip = move |(_, bytes): (_, Range<usize>)| bytes.start.max(span.start)..bytes.end.min(span.end);
        read_only.chain(self.segments(PT_GNU_RELRO)).map(clip).filter(|bytes| !bytes.is_empty())
    }

    /// Whether the C library is part of the program.
    pub(crate) fn is_fully_static(self) -> bool {
        self.segments(PT_INTERP).next().is_none()
    }

    /// Equal for copies of one executable: a hash of its build ID, or else of its file.
    pub(crate) fn identity(self) -> std::io::Result<u64> {
        let mut hasher = DefaultHasher::new();
        if let Some(build_id) =
            self.segments(PT_NOTE).find_map(|(header, notes)| build_id(notes, header.p_align as usize))
        {
            hasher.write(build_id);
            return Ok(hasher.finish());
        }
        let mut file = std::io::BufReader::with_capacity(1 << 16, std::fs::File::open("/proc/self/exe")?);
        while let bytes @ [_, ..] = file.fill_buf()? {
            hasher.write(bytes);
            let len = bytes.len();
            file.consume(len);
        }
        Ok(hasher.finish())
    }
}

fn build_id(notes: Range<usize>, align: usize) -> Option<&'static [u8]> {
    const NT_GNU_BUILD_ID: u32 = 3;
    // SAFETY: notes are loaded with the program, and are constant.
    let mut notes = unsafe { std::slice::from_raw_parts(notes.start as *const u8, notes.len()) };
    loop {
        let ([name_len, value_len, kind], _) = <[u32; 3] as zerocopy::FromBytes>::read_from_prefix(notes).ok()?;
        let start = (12 + name_len as usize).next_multiple_of(align.max(4));
        let value = start..start + value_len as usize;
        if kind == NT_GNU_BUILD_ID && notes.get(12..16)? == b"GNU\0" {
            return notes.get(value);
        }
        notes = notes.get(value.end.next_multiple_of(align.max(4))..)?;
    }
}
