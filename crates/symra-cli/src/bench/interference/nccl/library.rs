//! The part of NCCL that the flow calls, loaded at run time. The signatures are those of `nccl.h`.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use cudarc::driver::sys::CUstream;

pub type Comm = *mut c_void;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct UniqueId(pub [u8; 128]);

pub const UINT8: c_int = 1;
const FILE: &str = "libnccl.so.2";
/// Where the file lies below the folders that a person may name.
const FOLDERS: [&str; 5] = ["", "lib", "lib64", "nccl/lib", "nvidia/nccl/lib"];
const REMEDY: &str = "name it with --nccl (BENCH_NCCL_LIB), such as the site-packages folder that has pip's \
                      nvidia-nccl, or pass --flow symra";

/// A buffer, its length, its type, the peer, the communicator and the stream.
type Transfer = unsafe extern "C" fn(*mut c_void, usize, c_int, c_int, Comm, CUstream) -> c_int;

/// It is never unloaded, since its threads outlive a communicator.
#[derive(Clone, Copy)]
pub struct Library {
    get_version: unsafe extern "C" fn(*mut c_int) -> c_int,
    get_error_string: unsafe extern "C" fn(c_int) -> *const c_char,
    get_last_error: unsafe extern "C" fn(Comm) -> *const c_char,
    pub get_unique_id: unsafe extern "C" fn(*mut UniqueId) -> c_int,
    pub comm_init_rank: unsafe extern "C" fn(*mut Comm, c_int, UniqueId, c_int) -> c_int,
    pub comm_get_async_error: unsafe extern "C" fn(Comm, *mut c_int) -> c_int,
    pub comm_abort: unsafe extern "C" fn(Comm) -> c_int,
    pub send: Transfer,
    pub recv: Transfer,
}

impl Library {
    pub fn load(place: Option<&Path>) -> Result<Self> {
        let path = match place {
            Some(folder) if folder.is_dir() => {
                let found = FOLDERS.iter().map(|below| folder.join(below).join(FILE)).find(|file| file.exists());
                found.with_context(|| format!("there is no {FILE} in {folder:?}: {REMEDY}"))?
            }
            // Without a slash, the loader would not look in the current folder.
            Some(file) if file.exists() => std::path::absolute(file)?,
            other => other.unwrap_or(FILE.as_ref()).into(),
        };
        // SAFETY: NCCL has no conditions for being loaded, and each field has the type of its symbol.
        let load = || unsafe {
            let library: &libloading::Library = Box::leak(Box::new(libloading::Library::new(&path)?));
            Ok::<_, libloading::Error>(Self {
                get_version: *library.get("ncclGetVersion")?,
                get_error_string: *library.get("ncclGetErrorString")?,
                get_last_error: *library.get("ncclGetLastError")?,
                get_unique_id: *library.get("ncclGetUniqueId")?,
                comm_init_rank: *library.get("ncclCommInitRank")?,
                comm_get_async_error: *library.get("ncclCommGetAsyncError")?,
                comm_abort: *library.get("ncclCommAbort")?,
                send: *library.get("ncclSend")?,
                recv: *library.get("ncclRecv")?,
            })
        };
        load().map_err(|error| anyhow!("cannot load NCCL 2.13 or later ({:#}): {REMEDY}", anyhow!(error)))
    }

    /// Such as 2.28.9.
    pub fn version(&self) -> Result<String> {
        let mut code = 0;
        // SAFETY: fills in the number.
        self.check(unsafe { (self.get_version)(&mut code) }, "tell its version")?;
        Ok(format!("{}.{}.{}", code / 10_000, code / 100 % 100, code % 100))
    }

    pub fn check(&self, code: c_int, action: &str) -> Result<()> {
        if code != 0 {
            // SAFETY: both give a static string. The second does not look at its argument.
            let [kind, cause] = unsafe {
                [(self.get_error_string)(code), (self.get_last_error)(std::ptr::null_mut())]
                    .map(|text| CStr::from_ptr(text).to_string_lossy())
            };
            bail!("NCCL cannot {action}: {kind}. {cause}");
        }
        Ok(())
    }
}
