//! What symmetric memory can hold.

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// Plain bytes: no padding, and valid whatever a peer writes. Derive the `zerocopy` traits to get it.
pub trait Element: FromBytes + IntoBytes + Immutable + Copy + Send + Sync + 'static {}

impl<T: FromBytes + IntoBytes + Immutable + Copy + Send + Sync + 'static> Element for T {}

/// An integer of up to 64 bits, which a PE can wait on.
pub trait Integer: Bits + Ord + std::fmt::Display {}

/// A number of 32 or 64 bits, which atomics work on.
pub trait Word: Bits {}

/// Private, so that no other size can pass for an atomic word.
mod sealed {
    pub trait Bits: super::Element {
        fn to_word(self) -> u64;
        fn from_word(bits: u64) -> Self;
    }
}
pub(crate) use sealed::Bits;

macro_rules! bits {
    ($($type:ty as $bits:ty: $($trait:ident)*;)*) => {$(
        impl Bits for $type {
            #[inline(always)]
            fn to_word(self) -> u64 {
                <$bits>::from_ne_bytes(self.to_ne_bytes()) as u64
            }

            #[inline(always)]
            fn from_word(bits: u64) -> Self {
                Self::from_ne_bytes((bits as $bits).to_ne_bytes())
            }
        }
        $(impl $trait for $type {})*
    )*};
}

bits! {
    i8 as u8: Integer;
    u8 as u8: Integer;
    i16 as u16: Integer;
    u16 as u16: Integer;
    i32 as u32: Integer Word;
    u32 as u32: Integer Word;
    i64 as u64: Integer Word;
    u64 as u64: Integer Word;
    isize as u64: Integer Word;
    usize as u64: Integer Word;
    f32 as u32: Word;
    f64 as u64: Word;
}
