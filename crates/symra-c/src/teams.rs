//! Making, asking about and destroying teams.

use std::ffi::c_int;
use std::sync::{Mutex, MutexGuard, PoisonError};

use symra::Team;

use crate::call::{Call, Output};
use crate::contexts;
use crate::handles::{Handle, INVALID};

pub const WORLD: Handle = Handle(1);
pub const SHARED: Handle = Handle(2);
const NUM_CONTEXTS: i64 = 1;

/// `shmem_team_config_t`. It is only kept to be given back: a team can have any number of contexts.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Config {
    num_contexts: c_int,
}

pub struct SplitTeam {
    team: Team,
    config: Config,
    contexts: Mutex<Vec<Handle>>,
}

impl SplitTeam {
    /// Those that are destroyed with it.
    pub fn contexts(&self) -> MutexGuard<'_, Vec<Handle>> {
        self.contexts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `None` for `SHMEM_TEAM_INVALID`.
#[inline]
pub fn find(call: Call, argument: &str, handle: Handle) -> Option<&'static Team> {
    let library = call.library();
    Some(match handle {
        WORLD => &library.world,
        SHARED => &library.shared,
        INVALID => return None,
        _ => &library.teams.get(handle).unwrap_or_else(|| unknown(call, argument, handle)).team,
    })
}

fn unknown(call: Call, argument: &str, handle: Handle) -> ! {
    call.refuse(argument, format_args!("{:#x} is not a team, or was destroyed", handle.0))
}

/// The configuration, its mask, and where the new handle goes.
type Request = (*const Config, i64, *mut Handle);

/// A team that is about to be made. Until it is, its handle is invalid.
struct Pending(Config, Output<Handle>);

impl Pending {
    unsafe fn new(call: Call, [config_name, team_name]: [&str; 2], (config, mask, team): Request) -> Self {
        // SAFETY: the program's pointers.
        let (config, output) =
            unsafe { (call.array(config_name, config, (mask & NUM_CONTEXTS) as usize), call.output(team_name, team)) };
        output.set(INVALID);
        Self(config.first().copied().unwrap_or_default(), output)
    }

    fn fulfil(self, call: Call, team: Team) {
        self.1.set(call.library().teams.insert(SplitTeam { team, config: self.0, contexts: Mutex::default() }));
    }
}

pub unsafe fn split_strided(call: Call, parent: Handle, [start, stride, size]: [c_int; 3], request: Request) -> c_int {
    // SAFETY: the program's pointers.
    let pending = unsafe { Pending::new(call, ["config", "new_team"], request) };
    let split = |parent: &Team| {
        call.or_decline(parent.split_strided(start.try_into().ok()?, stride as isize, size.try_into().ok()?))
    };
    let Some(team) = find(call, "parent_team", parent).and_then(split) else { return 1 };
    team.into_iter().zip([pending]).for_each(|(team, pending)| pending.fulfil(call, team));
    0
}

pub unsafe fn split_2d(call: Call, parent: Handle, xrange: c_int, x: Request, y: Request) -> c_int {
    // SAFETY: the program's pointers.
    let (x, y) = unsafe {
        (Pending::new(call, ["xaxis_config", "xaxis_team"], x), Pending::new(call, ["yaxis_config", "yaxis_team"], y))
    };
    let split = |parent: &Team| call.or_decline(parent.split_2d(xrange.try_into().ok()?));
    let Some((row, column)) = find(call, "parent_team", parent).and_then(split) else { return 1 };
    x.fulfil(call, row);
    y.fulfil(call, column);
    0
}

pub unsafe fn create(call: Call, pes: *const c_int, npes: usize, team: *mut Handle) -> c_int {
    // SAFETY: the program's pointers.
    let (pending, pes) =
        unsafe { (Pending::new(call, ["", "team"], (std::ptr::null(), 0, team)), call.array("pes", pes, npes)) };
    let pes: Vec<usize> = pes.iter().map(|&pe| pe as usize).collect();
    call.or_decline(call.library().world.team(&pes)).map(|team| pending.fulfil(call, team)).is_none().into()
}

pub unsafe fn get_config(call: Call, team: Handle, mask: i64, config: *mut Config) -> c_int {
    if find(call, "team", team).is_none() {
        return 1;
    }
    if mask & NUM_CONTEXTS != 0 {
        // SAFETY: the program's pointer.
        unsafe { call.output("config", config) }
            .set(call.library().teams.get(team).map(|team| team.config).unwrap_or_default());
    }
    0
}

pub fn translate(call: Call, from: Handle, pe: c_int, to: Handle) -> Option<c_int> {
    let (from, to) = (find(call, "src_team", from)?, find(call, "dest_team", to)?);
    let in_world = from.world_pes().get(pe as usize)?;
    to.world_pes().iter().position(|pe| pe == in_world).map(|pe| pe as c_int)
}

pub fn destroy(call: Call, handle: Handle) {
    if handle == INVALID || crate::library::is_over() {
        return;
    }
    if [WORLD, SHARED].contains(&handle) {
        call.refuse("team", "a predefined team cannot be destroyed");
    }
    let team = call.library().teams.remove(handle).unwrap_or_else(|| unknown(call, "team", handle));
    team.contexts().iter().for_each(|&context| contexts::destroy(call, context));
}
