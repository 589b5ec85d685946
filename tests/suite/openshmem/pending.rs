//! What check mode says of C programs. The conformance programs run under it where they are built.

use super::{Folder, is_refusal};

#[test]
fn check_mode_names_a_buffer_that_is_changed_or_freed_too_soon_and_accuses_nobody_else() {
    let folder = Folder::new();
    folder.compile("cc pending.c -o pending");
    for (case, beginning, words) in [
        ("changes_source", "shmem_barrier_all: the source at", "put to PE 1 was changed"),
        ("unmaps_source", "shmem_barrier_all: the source at", "put to PE 1 was freed"),
        ("frees_destination", "shmem_barrier_all: the destination at", "get from PE 1 was changed or freed"),
        ("frees_block", "shmem_free: the block at", "a pending atomic on PE 1"),
        ("moves_block", "shmem_realloc: the block at", "a pending atomic on PE 1"),
    ] {
        let (seed, output) = folder.run_checked(2, &format!("./pending {case}"));
        assert!(is_refusal(&output, &[0], beginning) && output.stderr.contains(words), "{case}: {seed}: {output}");
    }
    for case in ["moves_and_frees_in_time", "spins", "leaves_it_to_finalize"] {
        folder.passes_checked(2, &format!("./pending {case}"));
    }
}
