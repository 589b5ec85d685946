//! Links OpenSHMEM's usual command names to `symra`, so that `target/release` can go on the PATH.
//! Cargo cannot build a program named `oshc++`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let out_dir = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    let Some(programs) = out_dir.ancestors().nth(3) else { return };
    for alias in ["oshcc", "oshc++", "oshcxx", "oshrun"] {
        let _ = std::os::unix::fs::symlink("symra", programs.join(alias));
    }
}
