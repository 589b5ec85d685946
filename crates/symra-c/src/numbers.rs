//! C's number types that Rust lacks. `long_double.c` passes them by value and does their arithmetic.

use std::ffi::c_int;

use symra::internal::Kernel;
use symra::{Number, Op};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::call::Call;
use crate::handles::Handle;
use crate::rma;

macro_rules! numbers {
    ($($type:ident($parts:ty) = $name:literal { $($op:ident: $kernel:expr),* })*) => {$(
        #[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
        #[repr(transparent)]
        pub struct $type($parts);

        // SAFETY: the kernels stay within the bytes that they are given.
        unsafe impl Number for $type {
            const NAME: &str = $name;

            fn kernel(op: Op) -> Option<Kernel> {
                match op {
                    $(Op::$op => $kernel,)*
                    _ => None,
                }
            }
        }
    )*};
}

macro_rules! in_c {
    ($function:ident) => {{
        unsafe extern "C" {
            fn $function(
                outputs: *const *mut u8,
                n_outputs: usize,
                inputs: *const *mut u8,
                n_inputs: usize,
                len: usize,
            );
        }
        // SAFETY: the contract of a `Kernel`.
        Some(|outputs, inputs, len| unsafe {
            $function(outputs.as_ptr(), outputs.len(), inputs.as_ptr(), inputs.len(), len)
        })
    }};
}

numbers! {
    LongDouble([u64; 2]) = "ldbl" {
        Sum: in_c!(symra_longdouble_sum),
        Product: in_c!(symra_longdouble_product),
        Min: in_c!(symra_longdouble_min),
        Max: in_c!(symra_longdouble_max)
    }
    ComplexF32([f32; 2]) = "cf32" { Sum: f32::kernel(Op::Sum), Product: in_c!(symra_complexf_product) }
    ComplexF64([f64; 2]) = "cf64" { Sum: f64::kernel(Op::Sum), Product: in_c!(symra_complexd_product) }
}

/// Moves one `long double` for the C routines, which pass it by address.
unsafe extern "C" fn transfer(
    call: Call,
    ctx: Handle,
    remote: *mut LongDouble,
    value: &mut LongDouble,
    pe: c_int,
    is_put: bool,
) {
    if is_put { rma::put_one(call, ctx, remote, *value, pe) } else { *value = rma::get_one(call, ctx, remote, pe) }
}

// A name for C that the library does not export, which `no_mangle` cannot give.
std::arch::global_asm!(
    ".pushsection .text.symra_transfer, \"ax\"",
    ".balign 4; .globl symra_transfer; .hidden symra_transfer; symra_transfer:",
    jump_instruction!(),
    ".popsection",
    sym transfer,
);
