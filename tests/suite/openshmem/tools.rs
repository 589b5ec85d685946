//! The compiler wrappers, `oshrun`, and an installation.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::{Folder, passes, source, succeeds};
use crate::built::built;
use crate::harness::{Process, run};

#[test]
fn the_usual_names_compile_link_and_run_in_separate_steps() {
    let folder = Folder::new();
    for (compiler, language) in [("oshcc", "c"), ("oshc++", "c++")] {
        for step in [&format!("-Werror -c -x {language} ring.c"), "-Werror ring.o -o ring"] {
            let output = run(&mut folder.command(built(compiler), step));
            assert!(output.status.success() && output.stderr.is_empty(), "{compiler} {step}: {output}");
        }
        passes(2, &mut folder.command(built("oshrun"), "-n 2 ./ring"));
        passes(3, &mut folder.command(built("oshrun"), "-np 3 ./ring"));
    }
}

#[test]
fn oshrun_passes_variables_on() {
    let folder = Folder::new();
    folder.compile("cc ring.c -o ring");
    let mut oshrun =
        folder.command(built("oshrun"), "-x KEPT -np 1 -x GIVEN=a=b -x ABSENT ./ring KEPT GIVEN ABSENT -n");
    assert_eq!(succeeds(oshrun.env("KEPT", "1")), "KEPT=1\nGIVEN=a=b\nABSENT=unset\n-n=unset\npassed\n");
}

#[test]
fn the_compiler_answers_the_probes_of_a_configure_script() {
    let folder = Folder::new();
    let oshcc = |args| run(&mut folder.command(built("oshcc"), args));
    for probe in ["--version", "-v", "-dumpversion", "-S ring.c", "-fsyntax-only ring.c"] {
        let output = oshcc(probe);
        assert!(output.status.success() && !output.stderr.contains("warning"), "{probe}: {output}");
    }
    for (probe, text) in [("-E ring.c", "shmem_ctx_long_put"), ("-M ring.c", "shmem.h")] {
        let output = oshcc(probe);
        assert!(
            output.status.success() && output.stdout.contains(text) && output.stderr.is_empty(),
            "{probe}: {output}"
        );
    }
    for failing in ["", "missing.c", "--no-such-option ring.c", "early_thread.c"] {
        assert_eq!(oshcc(failing).status.code(), Some(1), "{failing}");
    }
}

#[test]
fn the_compiler_works_when_a_build_names_it_in_cc() {
    let folder = Folder::new();
    succeeds(folder.command(built("oshcc"), "ring.c -o ring").env("CC", built("oshcc")));
    folder.passes(2, "./ring");
}

#[test]
fn an_installation_that_was_moved_serves_its_compiler_pkg_config_and_cmake() {
    let folder = Folder::new();
    let mut install = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    install
        .args(["xtask", "install", "--from"])
        .arg(built(""))
        .arg("--prefix")
        .arg(folder.path("first place"))
        .current_dir(source("."));
    let output = Process::spawn(&mut install).wait(Duration::from_secs(900));
    assert!(output.status.success(), "{output}");
    let prefix = folder.path("second place");
    std::fs::rename(folder.path("first place"), &prefix).unwrap();

    compiler_works(&folder, &prefix);
    pkg_config_works(&folder, &prefix);
    cmake_works(&folder, &prefix);
    static_library_works(&folder, &prefix);
}

/// Runs the program with the installed launcher, and checks which library it loads.
fn runs_from(folder: &Folder, prefix: &Path, program: &str, is_static: bool) {
    passes(2, &mut folder.command(prefix.join("bin/oshrun"), &format!("-np 2 {program}")));
    let libraries = succeeds(&mut folder.command("ldd", program));
    let ours = libraries.lines().find(|line| line.contains("libsymra"));
    assert_eq!(ours.map(|line| line.contains(prefix.to_str().unwrap())), (!is_static).then_some(true), "{libraries}");
}

fn compiler_works(folder: &Folder, prefix: &Path) {
    for (compiler, args) in [("symra", "cc old_names.c"), ("oshcc", "globals.c"), ("oshc++", "-x c++ ring.c")] {
        succeeds(&mut folder.command(prefix.join("bin").join(compiler), args));
        runs_from(folder, prefix, "./a.out", false);
    }
}

fn pkg_config_works(folder: &Folder, prefix: &Path) {
    // As in a makefile, where the shell reads what pkg-config printed.
    let script = r#"eval "cc \"\$0\" $(pkg-config --cflags --libs symra) -o with_pkg_config""#;
    let mut shell = folder.command("sh", "-c");
    succeeds(shell.arg(script).arg(source("globals.c")).env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig")));
    runs_from(folder, prefix, "./with_pkg_config", false);
}

fn cmake_works(folder: &Folder, prefix: &Path) {
    let builds =
        [("found", "CMAKE_PREFIX_PATH", prefix.to_owned()), ("wrapped", "CMAKE_C_COMPILER", prefix.join("bin/oshcc"))];
    for (build, variable, value) in builds {
        let mut configure = folder.command("cmake", &format!("-B {build} -S"));
        succeeds(configure.arg(source(".")).arg(format!("-D{variable}={}", value.display())));
        succeeds(&mut folder.command("cmake", &format!("--build {build}")));
        runs_from(folder, prefix, &format!("{build}/ring"), false);
    }
    runs_from(folder, prefix, "found/ring_static", true);
}

fn static_library_works(folder: &Folder, prefix: &Path) {
    let library = prefix.join("lib/libsymra.a");
    let (global, exports) = (folder.symbols("--extern-only --defined-only", &library), folder.exports());
    assert!(global == exports, "{:?}", &global ^ &exports);
    for sources in ["ring.c profiler.c", "-fno-pie -no-pie globals.c", "children.c"] {
        let mut cc = folder.command("cc", sources);
        succeeds(cc.arg("-I").arg(prefix.join("include")).arg(&library).args(["-pthread", "-ldl", "-lm"]));
        runs_from(folder, prefix, "./a.out", true);
    }
}
