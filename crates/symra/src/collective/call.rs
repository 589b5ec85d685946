//! The arguments of a collective that all members must agree on. They travel with every flag, so a
//! disagreement is caught in the round in which it happens, and both calls can be shown.

use std::fmt;

use super::{Number, Op};

macro_rules! kinds {
    ($($kind:ident => $text:literal,)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Kind { $($kind),* }

        /// Braces stand for the call's arguments. `{low}` and `{high}` are halves of `{detail}`.
        const TEXTS: &[&str] = &[$($text),*];
    };
}

kinds! {
    Sync => "sync or barrier",
    Finalize => "finalize",
    Broadcast => "broadcast of {size} bytes from member {detail}",
    AllGather => "all-gather of {size} bytes",
    AllGatherVarying => "all-gather of varying lengths of {size}-byte elements",
    AllToAll => "all-to-all of {size} bytes",
    AllToAllVarying => "all-to-all of varying lengths of {size}-byte elements",
    AllReduce => "all-reduce ({op}) of {size} elements",
    ReduceScatter => "reduce-scatter ({op}) to {size} elements",
    InclusiveScan => "inclusive scan ({op}) of {size} elements",
    ExclusiveScan => "exclusive scan ({op}) of {size} elements",
    SplitStrided => "strided split of {size} PEs from {low} to {high}",
    Split2d => "2-D split with {size} columns",
    Form => "forming of a team",
    SyncSlot => "creation of a sync slot",
    Alloc => "allocation of {size} bytes aligned to 2^{detail}",
    Free => "free of the block at offset {size}",
    OpenGpu => "opening of a GPU",
    GpuTeam => "creation of a GPU team",
    StreamTeam => "creation of a team for streams",
    GpuAlloc => "GPU allocation of {size} bytes aligned to 2^{detail}",
    Recover => "recovery",
    GpuFree => "free of the GPU block at offset {size}",
}

/// The first word holds the kind, the operator and a detail; the second holds a size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Call(pub(super) [u64; 2]);

impl Call {
    #[inline(always)]
    pub(crate) fn new(kind: Kind, size: usize) -> Self {
        Self([kind as u64, size as u64])
    }

    /// Adds a root or the like, below 2^48.
    #[inline(always)]
    pub(crate) fn with(self, detail: usize) -> Self {
        Self([self.0[0] | (detail as u64) << 16, self.0[1]])
    }

    #[inline(always)]
    pub(crate) fn reducing<T: Number>(kind: Kind, count: usize, op: Op) -> Self {
        let name = const {
            let (mut name, mut index) = (0, 0);
            while index < T::NAME.len() {
                name |= (T::NAME.as_bytes()[index] as usize) << (8 * index);
                index += 1;
            }
            assert!(index <= 6, "the name of a number type has at most 6 bytes");
            name
        };
        Self([kind as u64 | (op as u64) << 8, count as u64]).with(name)
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [first, size] = self.0;
        let [kind, op, name @ ..] = first.to_le_bytes();
        let (Some(op), Some(text)) = (Op::ALL.get(op as usize), TEXTS.get(kind as usize)) else {
            return write!(f, "an unknown collective ({first:#x})");
        };
        let op = format!("{op:?} of {}", String::from_utf8_lossy(&name).trim_end_matches('\0'));
        let text = text.replace("{size}", &size.to_string());
        let text =
            text.replace("{low}", &((first >> 16) as u16).to_string()).replace("{high}", &(first >> 32).to_string());
        f.write_str(&text.replace("{detail}", &(first >> 16).to_string()).replace("{op}", &op.to_lowercase()))
    }
}
