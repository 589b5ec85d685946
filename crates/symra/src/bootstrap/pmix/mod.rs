//! Has the launcher carry a fresh ticket from PE 0 to the others, through PMIx, which is loaded at run time.
//!
//! An MPI library in this process is a PMIx client too. Both must use one copy of the library, which
//! counts its clients.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::{null, null_mut};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use libloading::os::unix::{Library, RTLD_LAZY};

use super::Ticket;
use crate::error::{Error, Result};
use crate::process::{Event, Hook};

mod abi;
use abi::{Info, Proc, Value};

const LIBRARY: &str = "libpmix.so.2";
const TICKET: &CStr = c"symra.ticket";

#[derive(Clone, Copy)]
pub(super) struct Told {
    pub(super) task: (usize, usize),
    pub(super) ticket: Ticket,
}

/// Collective, but only the first time: a ticket serves any number of meetings. `None` without the library.
pub(super) fn ask(timeout: Duration) -> Option<Result<Told>> {
    static TOLD: OnceLock<Option<Result<Told>>> = OnceLock::new();
    TOLD.get_or_init(|| Some(Pmix::load()?.ask(timeout))).clone()
}

/// MPI may start after us. Before PMIx 5 it cannot if we have left, since the launcher then forgets this task.
/// With PMIx 5 and Open MPI 5 it cannot unless we have.
fn takes_a_client_back() -> bool {
    let major = |version: String| version.split('.').next()?.parse::<u32>().ok();
    std::env::var("PMIX_VERSION").ok().and_then(major).is_some_and(|major| major >= 5)
}

type Callback = extern "C" fn(c_int, *mut c_void);

struct Pmix {
    init: unsafe extern "C" fn(*mut Proc, *mut Info, usize) -> c_int,
    finalize: unsafe extern "C" fn(*const Info, usize) -> c_int,
    put: unsafe extern "C" fn(u8, *const c_char, *mut Value) -> c_int,
    commit: unsafe extern "C" fn() -> c_int,
    fence: unsafe extern "C" fn(*const Proc, usize, *const Info, usize, Callback, *mut c_void) -> c_int,
    get: unsafe extern "C" fn(*const Proc, *const c_char, *const Info, usize, *mut *mut Value) -> c_int,
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
}

impl Pmix {
    /// Takes the program's copy, or else the one that belongs to `mpirun`, or else the system's.
    fn load() -> Option<Self> {
        // SAFETY: the library is made to be loaded so, and is never unloaded. The types are those of `pmix.h`.
        unsafe {
            let open = |path: &str, flags| Library::open(Some(path), RTLD_LAZY | libc::RTLD_NODELETE | flags).ok();
            let in_folder = |name, rest| open(&format!("{}/{rest}{LIBRARY}", std::env::var(name).ok()?), 0);
            let library = open(LIBRARY, libc::RTLD_NOLOAD)
                .or_else(|| in_folder("OMPI_LIBDIR_LOC", ""))
                .or_else(|| in_folder("OPAL_PREFIX", "lib/"))
                .or_else(|| open(LIBRARY, 0))?;
            Some(Self {
                init: *library.get(b"PMIx_Init").ok()?,
                finalize: *library.get(b"PMIx_Finalize").ok()?,
                put: *library.get(b"PMIx_Put").ok()?,
                commit: *library.get(b"PMIx_Commit").ok()?,
                fence: *library.get(b"PMIx_Fence_nb").ok()?,
                get: *library.get(b"PMIx_Get").ok()?,
                describe: *library.get(b"PMIx_Error_string").ok()?,
            })
        }
    }

    fn ask(&self, timeout: Duration) -> Result<Told> {
        let mut me = Proc::UNKNOWN;
        // SAFETY: `me` is written, and there are no options.
        self.check("start", unsafe { (self.init)(&mut me, null_mut(), 0) })?;
        let told = self.share_ticket(me, timeout)?;
        let finalize = self.finalize;
        // SAFETY: it pairs with the call above.
        let finalize = move || _ = unsafe { finalize(null(), 0) };
        if takes_a_client_back() {
            finalize();
        } else {
            // A launcher fails a job whose task exits as a client, whatever its status.
            std::mem::forget([Event::CleanExit, Event::SuddenExit].map(|event| Hook::new(event, finalize)));
        }
        Ok(told)
    }

    fn share_ticket(&self, me: Proc, timeout: Duration) -> Result<Told> {
        let of = |rank| Proc { rank, ..me };
        let n_pes = self.read(&of(abi::RANK_WILDCARD), abi::JOB_SIZE, Value::number)?;
        if me.rank == 0 {
            let on_one_host = self.read(&of(abi::RANK_WILDCARD), abi::LOCAL_SIZE, Value::number) == Ok(n_pes);
            let ticket = if on_one_host { Ticket::new() } else { Ticket::across_hosts() }?;
            let text = CString::new(ticket.to_string()).expect("hexadecimal");
            // SAFETY: the library copies the value.
            self.check("take the ticket", unsafe {
                (self.put)(abi::GLOBAL, TICKET.as_ptr(), &mut Value::of_text(&text))
            })?;
        }
        // SAFETY: the library has started.
        self.check("send the ticket", unsafe { (self.commit)() })?;
        self.wait_for_all(timeout)?;
        // SAFETY: the library made the value.
        let ticket = self.read(&of(0), TICKET, |value| unsafe { value.text() }?.parse().ok())?;
        Ok(Told { task: (me.rank as usize, n_pes as usize), ticket })
    }

    /// With a deadline of our own, since not every launcher honours PMIx's.
    fn wait_for_all(&self, timeout: Duration) -> Result<()> {
        extern "C" fn done(status: c_int, sender: *mut c_void) {
            // SAFETY: it is the box below, and this is called at most once.
            let _ = unsafe { Box::from_raw(sender.cast::<mpsc::Sender<c_int>>()) }.send(status);
        }
        static COLLECT: Info = Info::flag(abi::COLLECT_DATA);
        let (sender, outcome) = mpsc::channel::<c_int>();
        // SAFETY: no list of tasks stands for all, and the option outlives the operation.
        let status = match unsafe { (self.fence)(null(), 0, &COLLECT, 1, done, Box::into_raw(Box::new(sender)).cast()) }
        {
            abi::SUCCESS => outcome.recv_timeout(timeout).map_err(|_| {
                Error::Meeting(format!(
                    "not all of the launcher's tasks came within {timeout:?} (SYMRA_MEETING_TIMEOUT)"
                ))
            })?,
            abi::OPERATION_SUCCEEDED => abi::SUCCESS,
            failure => failure,
        };
        self.check("gather the tasks", status)
    }

    /// The value is left allocated: how to free it differs between versions, and a process reads three.
    fn read<T>(&self, owner: &Proc, key: &CStr, convert: impl FnOnce(&Value) -> Option<T>) -> Result<T> {
        let mut value = null_mut();
        // SAFETY: `value` is written, and there are no options.
        self.check(&format!("find {key:?}"), unsafe { (self.get)(owner, key.as_ptr(), null(), 0, &mut value) })?;
        // SAFETY: the library made it.
        let converted = unsafe { value.as_ref() }.and_then(convert);
        converted.ok_or_else(|| Error::Meeting(format!("PMIx gave an unreadable {key:?}: use one build of symra")))
    }

    fn check(&self, action: &str, status: c_int) -> Result<()> {
        if status == abi::SUCCESS {
            return Ok(());
        }
        // SAFETY: every status has a static text.
        let cause = unsafe { CStr::from_ptr((self.describe)(status)) }.to_string_lossy();
        Err(Error::Meeting(format!(
            "the launcher's PMIx could not {action} ({cause}): put the launcher's own {LIBRARY} in LD_LIBRARY_PATH, \
             or do without it by setting SYMRA_MEETING=tcp://HOST:PORT"
        )))
    }
}
