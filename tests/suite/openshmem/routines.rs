//! Every routine, under each of its names, and the headers that declare them.

use std::collections::BTreeSet;

use super::{Folder, succeeds};
use crate::layout::Layout;

/// The programs that call routines with a type, and whether these have a form with a context.
const TYPED: [(&str, bool); 5] =
    [("transfers", true), ("atomics", true), ("waits", false), ("collectives", false), ("reductions", false)];
const UNTYPED: [(&str, bool); 2] = [("management", false), ("old_names", false)];
/// Those that have tests of their own, since no launcher starts them or they need a GPU.
const NO_JOBS: [&str; 3] = ["by_ticket", "regions", "gpu"];

/// The specification's routines whose names do not begin with `shmem`.
const OLD_NAMES: [&str; 7] = ["start_pes", "_my_pe", "_num_pes", "shmalloc", "shmemalign", "shrealloc", "shfree"];

/// Each form of the programs: its source, its macro and its executable.
fn forms<'a>(programs: &[(&'a str, bool)]) -> Vec<(&'a str, &'static str, String)> {
    let forms_of = |&(name, has_ctx): &(&'a str, bool)| {
        let forms = ["WITHOUT_CTX"].into_iter().chain(has_ctx.then_some("WITH_CTX"));
        forms.map(move |form| (name, form, format!("./{name}_{form}")))
    };
    programs.iter().flat_map(forms_of).collect()
}

/// Builds and runs each form of the programs, and returns the symbols that they import.
fn run_programs(folder: &Folder, compiler: &str, programs: &[(&str, bool)], sizes: &[usize]) -> BTreeSet<String> {
    let mut imports = BTreeSet::new();
    for (name, form, program) in forms(programs) {
        folder.compile(&format!("{compiler} -D{form} {name}.c -o {program}"));
        sizes.iter().for_each(|&n_pes| folder.passes(n_pes, &program));
        imports.extend(folder.symbols("--dynamic --undefined-only", program));
    }
    imports
}

fn assert_same(left: &BTreeSet<String>, right: &BTreeSet<String>) {
    let [only_left, only_right] = [left - right, right - left];
    assert!(left == right, "only on the left: {only_left:?}\nonly on the right: {only_right:?}");
}

fn is_routine(name: &str) -> bool {
    ["shmem_", "shmemx_", "pshmem_", "pshmemx_"].iter().any(|prefix| name.starts_with(prefix))
        || OLD_NAMES.contains(&name)
}

fn filtered(names: &BTreeSet<String>, keep: impl Fn(&str) -> bool) -> BTreeSet<String> {
    names.iter().filter(|name| keep(name)).cloned().collect()
}

#[test]
fn every_exported_routine_is_called_and_has_its_effect() {
    let folder = Folder::new();
    let mut called = run_programs(&folder, "cc -std=gnu99", &[&TYPED[..], &UNTYPED].concat(), &[1, 2, 3, 4]);
    // Here, since building them takes far longer than running them. Over links, the transfers and atomics do.
    for (_, form, program) in forms(&[&TYPED[..], &UNTYPED].concat()) {
        if Layout::of_run() == Layout::Mapped || form == "WITH_CTX" {
            folder.passes_checked(2, &program);
        }
    }
    for name in NO_JOBS {
        folder.compile(&format!("cc {name}.c -o {name}"));
        called.extend(folder.symbols("--dynamic --undefined-only", name));
    }
    assert_same(&filtered(&called, is_routine), &filtered(&folder.exports(), |name| !name.starts_with("pshmem")));
}

#[test]
fn every_routine_has_the_same_effect_under_its_profiling_name() {
    let folder = Folder::new();
    let plain = filtered(&folder.exports(), |name| name.starts_with("shmem_"));
    let renames: String = plain.iter().map(|name| format!("#define {name} p{name}\n")).collect();
    std::fs::write(folder.path("renames.h"), format!("#include <shmemx.h>\n#include <pshmem.h>\n{renames}")).unwrap();
    let called = run_programs(&folder, "cc -std=gnu99 -include renames.h", &[&TYPED[..], &UNTYPED].concat(), &[2]);
    let shifted = plain.iter().map(|name| format!("p{name}")).collect();
    assert_same(&filtered(&called, |name| name.starts_with("shmem_") || name.starts_with("pshmem_")), &shifted);
    assert_same(&filtered(&folder.exports(), |name| name.starts_with("pshmem_")), &shifted);
}

#[test]
fn every_c11_generic_serves_each_of_its_types() {
    run_programs(&Folder::new(), "cc -std=gnu11 -DGENERIC", &TYPED, &[2]);
}

#[test]
fn every_cpp_overload_serves_each_of_its_types() {
    run_programs(&Folder::new(), "c++ -std=c++11 -DGENERIC -x c++", &TYPED, &[2]);
}

#[test]
fn the_library_exports_what_the_headers_declare_and_nothing_else() {
    let folder = Folder::new();
    let text = succeeds(&mut folder.symra("cc -std=c99 -E -P -include pshmem.h -include shmemx.h -x c /dev/null"));
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let before_parentheses =
        text.split('(').filter_map(|part| part.trim_end().rsplit(|letter| !is_in_name(letter)).next());
    let declared = before_parentheses.filter(|name| is_routine(name)).map(Into::into).collect();
    assert_same(&declared, &folder.exports());
}

#[test]
fn each_header_stands_alone_in_every_language_standard() {
    let folder = Folder::new();
    for header in ["shmem.h", "shmemx.h", "pshmem.h", "mpp/shmem.h"] {
        for language in
            ["cc -std=c99 -Wstrict-prototypes", "cc -std=c11", "c++ -x c++ -std=c++11", "c++ -x c++ -std=c++20"]
        {
            folder.compile(&format!("{language} -pedantic -Wundef -DHEADER=<{header}> -c constants.c"));
        }
    }
}

#[test]
fn a_profiler_sees_the_calls_of_the_program_and_no_others() {
    let folder = Folder::new();
    folder.compile("cc ring.c profiler.c -o linked");
    folder.passes(2, "./linked");
    folder.compile("cc -shared -fPIC profiler.c -o profiler.so");
    folder.compile("cc ring.c -o ring");
    folder.passes(2, "env LD_PRELOAD=./profiler.so ./ring");
}
