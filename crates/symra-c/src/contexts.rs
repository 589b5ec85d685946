//! Contexts, which in OpenSHMEM also say how PEs are numbered.

use std::ffi::{c_int, c_long};

use symra::{Context, Element, Result, Slice, Team, World};

use crate::call::Call;
use crate::handles::{Handle, INVALID};
use crate::teams;

pub const DEFAULT: Handle = Handle(1);
/// As in `extensions.h`. The standard options are only hints.
const BACKGROUND: c_long = 1 << 16;

pub struct TeamContext {
    context: Context,
    /// It is destroyed before its team.
    team: &'static Team,
    team_handle: Handle,
}

#[inline(always)]
fn find(call: Call, handle: Handle) -> &'static TeamContext {
    call.library().contexts.get(handle).unwrap_or_else(|| unknown(call, handle))
}

#[cold]
fn unknown(call: Call, handle: Handle) -> ! {
    match handle {
        INVALID => call.refuse("ctx", "it is SHMEM_CTX_INVALID"),
        DEFAULT => call.refuse("ctx", "the default context cannot be destroyed"),
        _ => call.refuse("ctx", format_args!("{:#x} is not a context, or was destroyed", handle.0)),
    }
}

/// Runs an operation on a context, with the world's number of a PE of the context's team.
#[inline(always)]
pub fn on<T: Element, R>(
    call: Call,
    ctx: Handle,
    (argument, slice): (&str, Slice<T>),
    pe: c_int,
    operation: impl FnOnce(&Slice<T>, usize) -> Result<R>,
) -> R {
    if ctx == DEFAULT {
        return call.check(argument, operation(&slice, pe as usize));
    }
    let own = find(call, ctx);
    call.check(argument, operation(&call.check("ctx", slice.on(&own.context)), world_pe(call, own.team, "pe", pe)))
}

#[inline(always)]
fn world_pe(call: Call, team: &Team, argument: &str, pe: c_int) -> usize {
    *team.world_pes().get(pe as usize).unwrap_or_else(|| call.no_such_pe(argument, pe as isize, team.n_pes()))
}

/// All that there is to do for a transfer of no elements, whose addresses may be anything.
#[cold]
pub fn check_target(call: Call, ctx: Handle, argument: &str, pe: c_int) {
    target(call, ctx, argument, pe);
}

/// The world's number of a PE of the context's team.
pub fn target(call: Call, ctx: Handle, argument: &str, pe: c_int) -> usize {
    world_pe(call, if ctx == DEFAULT { &call.library().world } else { find(call, ctx).team }, argument, pe)
}

#[inline(always)]
pub fn unless_invalid(call: Call, ctx: Handle, action: impl FnOnce(&Context) -> Result<()>) {
    match (ctx, call.library()) {
        (DEFAULT, library) => call.check("ctx", action(library.world.default_context())),
        (INVALID, _) => {}
        _ => call.check("ctx", action(&find(call, ctx).context)),
    }
}

#[inline(always)]
pub unsafe fn pe_quiet(call: Call, ctx: Handle, pes: *const c_int, npes: usize) {
    unless_invalid(call, ctx, |context| {
        // SAFETY: the program's pointer.
        let pes = unsafe { call.array("target_pes", pes, npes) };
        pes.iter().for_each(|&pe| check_target(call, ctx, "target_pes", pe));
        let is_meant = move |meant| pes.iter().any(|&pe| target(call, ctx, "target_pes", pe) == meant);
        if npes == 0 { Ok(()) } else { context.quiet_where(is_meant) }
    });
}

pub unsafe fn create(call: Call, team_handle: Handle, options: c_long, ctx: *mut Handle) -> c_int {
    // SAFETY: the program's pointer.
    let (library, output) = (call.library(), unsafe { call.output("ctx", ctx) });
    let new = if options & BACKGROUND == 0 { World::new_context } else { World::new_background_context };
    let make = |team| Some(TeamContext { context: call.or_decline(new(&library.world))?, team, team_handle });
    let handle =
        teams::find(call, "team", team_handle).and_then(make).map_or(INVALID, |new| library.contexts.insert(new));
    if let Some(team) = library.teams.get(team_handle).filter(|_| handle != INVALID) {
        team.contexts().push(handle);
    }
    output.set(handle);
    (handle == INVALID).into()
}

pub fn destroy(call: Call, ctx: Handle) {
    if ctx == INVALID || crate::library::is_over() {
        return;
    }
    let library = call.library();
    let old = library.contexts.remove(ctx).unwrap_or_else(|| unknown(call, ctx));
    library.teams.get(old.team_handle).inspect(|team| team.contexts().retain(|&other| other != ctx));
    call.check("ctx", old.context.quiet());
}

pub unsafe fn get_team(call: Call, ctx: Handle, team: *mut Handle) -> c_int {
    call.library();
    // SAFETY: the program's pointer.
    unsafe { call.output("team", team) }.set(match ctx {
        INVALID => INVALID,
        DEFAULT => teams::WORLD,
        _ => find(call, ctx).team_handle,
    });
    (ctx == INVALID).into()
}
