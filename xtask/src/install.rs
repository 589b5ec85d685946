//! Lays out an installation, which can be moved afterwards.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::table;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn install(shell: &Shell, prefix: &Path, built: Option<PathBuf>) -> Result<()> {
    if built.is_none() {
        cmd!(shell, "cargo build --release --locked").run()?;
    }
    let built = built.unwrap_or(crate::target_dir(shell).join("release"));
    // `install` replaces a file instead of writing into it, so running programs are not disturbed.
    let place = |from: &Path, to: &str, mode: &str| {
        let to = prefix.join(to);
        cmd!(shell, "install -D --mode={mode} {from} {to}").quiet().run()
    };
    place(&built.join("symra"), "bin/symra", "755")?;
    for alias in ["oshcc", "oshc++", "oshcxx", "oshrun"] {
        cmd!(shell, "ln -sf symra {prefix}/bin/{alias}").quiet().run()?;
    }
    for header in
        [shell.read_dir("include")?, shell.read_dir("include/mpp")?].concat().iter().filter(|path| path.is_file())
    {
        place(header, &header.strip_prefix(shell.current_dir())?.to_string_lossy(), "644")?;
    }
    place(&built.join("libsymra.so"), "lib/libsymra.so", "755")?;

    let scratch = shell.create_temp_dir()?;
    seal_archive(shell, &built.join("libsymra.a"), scratch.path())?;
    place(&scratch.path().join("libsymra.a"), "lib/libsymra.a", "644")?;
    for (file, folder) in
        [("symra.pc", "pkgconfig"), ("symraConfig.cmake", "cmake/symra"), ("symraConfigVersion.cmake", "cmake/symra")]
    {
        let text = shell.read_file(Path::new("xtask/templates").join(file))?.replace("@VERSION@", VERSION);
        shell.write_file(scratch.path().join(file), text)?;
        place(&scratch.path().join(file), &format!("lib/{folder}/{file}"), "644")?;
    }
    println!("Installed. Put {}/bin first on your PATH.", prefix.display());
    Ok(())
}

/// Makes an archive of one object in which only the routines are global, so that nothing of Rust's
/// clashes with a program's own. Those with a profiling name are weak, so that a profiler can replace them.
fn seal_archive(shell: &Shell, archive: &Path, folder: &Path) -> Result<()> {
    let routines = table::routines();
    let names: Vec<String> =
        routines.iter().flat_map(|routine| routine.shifted_name().into_iter().chain([routine.name.clone()])).collect();
    let _inside = shell.push_dir(folder);
    shell.write_file("global", names.join("\n"))?;
    shell.write_file("roots", names.iter().map(|name| format!("--undefined={name}\n")).collect::<String>())?;
    cmd!(shell, "ld -r --gc-sections --force-group-allocation --strip-debug @roots {archive} -o symra.o")
        .quiet()
        .run()?;
    cmd!(shell, "objcopy --keep-global-symbols=global --remove-section=.llvmbc --remove-section=.llvmcmd symra.o")
        .quiet()
        .run()?;
    cmd!(shell, "objcopy --wildcard --weaken-symbol=shmem_* symra.o").quiet().run()?;
    Ok(cmd!(shell, "ar crsD libsymra.a symra.o").quiet().run()?)
}
