//! Compiles the kernels to PTX with a pinned NVRTC from PyPI, which needs no GPU.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use libloading::Library;
use xshell::Shell;

/// The oldest of CUDA 12, so that every driver of that series can load what it makes.
const NVRTC: &str = "nvidia-cuda-nvrtc-cu12==12.0.140";
const KERNELS: &[&str] = &[
    "crates/symra/src/gpu/collectives.cu",
    "crates/symra/src/gpu/copy.cu",
    "crates/symra/src/gpu/stream.cu",
    "crates/symra-cli/src/demo/graph/add.cu",
    "crates/symra-cli/src/demo/sync/gather.cu",
    "crates/symra-cli/src/bench/ops.cu",
    "tests/suite/gpu/cases.cu",
];

pub fn compile_all(shell: &Shell) -> Result<Vec<(PathBuf, String)>> {
    let libraries = crate::python_tool(shell, NVRTC)?.join("nvidia/cuda_nvrtc/lib");
    // SAFETY: NVIDIA's libraries. NVRTC looks for the first by name, and so finds it loaded.
    let (_builtins, nvrtc) = unsafe {
        (Library::new(libraries.join("libnvrtc-builtins.so.12.0"))?, Library::new(libraries.join("libnvrtc.so.12"))?)
    };
    let header = CString::new(shell.read_file("include/symra.cuh")?)?;
    let compile = |path: &&str| {
        // SAFETY: `nvrtc` is NVRTC.
        let ptx = unsafe { compile(&nvrtc, &CString::new(shell.read_file(path)?)?, &header) };
        Ok((Path::new(path).with_extension("ptx"), ptx.with_context(|| format!("cannot compile {path}"))?))
    };
    KERNELS.iter().map(compile).collect()
}

/// # Safety
/// The library has the functions of `nvrtc.h`.
unsafe fn compile(nvrtc: &Library, source: &CStr, header: &CStr) -> Result<String> {
    type Program = *mut c_void;
    type Texts = *const *const c_char;
    type Create = unsafe extern "C" fn(*mut Program, *const c_char, *const c_char, c_int, Texts, Texts) -> c_int;
    type Compile = unsafe extern "C" fn(Program, c_int, Texts) -> c_int;
    type Get<T> = unsafe extern "C" fn(Program, *mut T) -> c_int;

    // SAFETY: the signatures are those of `nvrtc.h`, and each buffer has the size that it asked for.
    unsafe {
        let mut program = std::ptr::null_mut();
        let create = nvrtc.get::<Create>(b"nvrtcCreateProgram")?;
        let created =
            create(&mut program, source.as_ptr(), c"kernel.cu".as_ptr(), 1, &header.as_ptr(), &c"symra.cuh".as_ptr());
        ensure!(created == 0, "NVRTC error {created}");
        let options = [c"--gpu-architecture=compute_70".as_ptr(), c"--std=c++11".as_ptr()];
        let compiled = nvrtc.get::<Compile>(b"nvrtcCompileProgram")?(program, options.len() as c_int, options.as_ptr());
        let text = |what: &str| -> Result<String> {
            let mut len = 0;
            nvrtc.get::<Get<usize>>(format!("nvrtcGet{what}Size").as_bytes())?(program, &mut len);
            let mut bytes = vec![0u8; len];
            nvrtc.get::<Get<u8>>(format!("nvrtcGet{what}").as_bytes())?(program, bytes.as_mut_ptr());
            Ok(CStr::from_bytes_until_nul(&bytes)?.to_str()?.to_owned())
        };
        // A warning counts as an error.
        let log = text("ProgramLog")?;
        ensure!(compiled == 0 && log.trim().is_empty(), "{log}");
        text("PTX")
    }
}
