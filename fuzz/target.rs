//! Each binary runs the target of its name.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (_, target) = symra::fuzz::TARGETS.iter().find(|(name, _)| *name == env!("CARGO_BIN_NAME")).unwrap();
    target(bytes);
});
