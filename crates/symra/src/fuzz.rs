//! Every parser of bytes from another process, as a function that takes any bytes and must not panic.
//! `cargo xtask fuzz` runs them under libFuzzer.

type Target = fn(&[u8]);

/// By the names of their binaries in `fuzz/`.
pub const TARGETS: &[(&str, Target)] = &[
    ("channel", crate::transport::fuzz),
    ("meeting", crate::bootstrap::fuzz),
    ("card", crate::job::fuzz),
    ("opening", crate::transport::link::fuzz_opening),
    ("frames", crate::transport::link::fuzz_frames),
    ("descriptor", crate::endpoint::fuzz),
    ("round", crate::collective::fuzz),
];

#[test]
fn every_target_takes_seeded_bytes_and_has_a_binary() {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, target) in TARGETS {
        assert!(include_str!("../../../fuzz/Cargo.toml").contains(&format!("name = \"{name}\"")), "{name}");
        for len in 0..400 {
            // Mostly small bytes, since few others get past a first check.
            target(&Vec::from_iter((0..len).map(|_| random.u8(..) >> random.u8(..8) >> random.u8(..8))));
        }
    }
}
