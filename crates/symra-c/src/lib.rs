//! libsymra: OpenSHMEM 1.6 for C and C++.
//!
//! The exports are made from `table/routines.txt`. The modules here translate handles, addresses and
//! errors, and leave all the work to the `symra` crate. Their functions are `unsafe` as C's are: a
//! pointer to private memory is checked for null and otherwise trusted.

#[cfg(target_arch = "x86_64")]
macro_rules! jump_instruction(() => ("jmp {}"));
#[cfg(target_arch = "aarch64")]
macro_rules! jump_instruction(() => ("b {}"));

/// An operation that changes a word of the host or of the GPU, by the name of its method.
macro_rules! atomic {
    ($call:ident, $ctx:ident, $dest:ident, $pe:ident, $method:ident $(, $operand:expr)*) => {
        $crate::rma::either(
            ($call, $ctx, $pe),
            (stringify!($dest), Call::on_host, $dest, 1),
            |word, pe| word.$method(pe, 0 $(, $operand)*),
            move |word, pe| word.$method(pe, 0 $(, $operand)*),
        )
    };
}

mod active_sets;
mod call;
mod codes;
mod collectives;
mod contexts;
mod gpu;
mod handles;
mod heap;
mod library;
mod numbers;
mod query;
mod regions;
mod rma;
mod teams;
mod waits;

/// Exports a function that continues in another, with whatever arguments it was given.
macro_rules! jump {
    ($name:ident => $target:path) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name() {
            std::arch::naked_asm!(jump_instruction!(), sym $target)
        }
    };
}

#[allow(unused, non_snake_case, clippy::all, clippy::undocumented_unsafe_blocks, reason = "generated")]
mod exports {
    use std::ffi::{c_char, c_int};
    use std::mem::forget;

    use symra::{Context, Endpoint, Import, Op, Team, Transfer};

    use crate::call::Call;
    use crate::codes::{array, code};
    use crate::collectives::{Group, Root};
    use crate::gpu::{at, index};
    use crate::handles::Handle;
    use crate::library::SERIALIZED;
    use crate::numbers::{ComplexF32, ComplexF64, LongDouble};
    use crate::regions::{find, make, take, timeout};
    use crate::rma::{BLOCKING, NBI};
    use crate::waits::{Mode::*, Set, Values::*};
    use crate::*;

    include!(concat!(env!("OUT_DIR"), "/exports.rs"));
}
