//! Writes `shmem.h`, `pshmem.h` and `shmemx.h` from the table of routines.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::table::{self, Routine};

pub fn all() -> Vec<(PathBuf, String)> {
    let (extensions, standard): (Vec<_>, Vec<_>) = table::routines().into_iter().partition(|routine| routine.extension);
    let shifted =
        standard.iter().filter_map(|routine| Some(Routine { name: routine.shifted_name()?, ..routine.clone() }));
    let prelude = include_str!("../../crates/symra-c/table/prelude.h");
    let own_prelude = include_str!("../../crates/symra-c/table/extensions.h");
    let include = "#include \"shmem.h\"\n";
    vec![
        header("shmem", "OpenSHMEM 1.6", &[prelude, &prototypes(&standard), &generics(&standard)]),
        header("pshmem", "The profiling names of OpenSHMEM 1.6", &[include, &prototypes(&Vec::from_iter(shifted))]),
        header("shmemx", "What symra adds to OpenSHMEM", &[own_prelude, &prototypes(&extensions)]),
    ]
}

fn header(name: &str, title: &str, parts: &[&str]) -> (PathBuf, String) {
    let (guard, body) = (format!("SYMRA_{}_H", name.to_uppercase()), parts.join("\n"));
    let note = "Made by `cargo xtask generate` from crates/symra-c/table.";
    (
        format!("include/{name}.h").into(),
        format!("/* {title}. {note} */\n#ifndef {guard}\n#define {guard}\n\n{body}\n#endif\n"),
    )
}

fn declare(routine: &Routine, kind: &str, name: &str) -> String {
    let kind = kind.replace("TYPE", routine.element.map_or("", |element| element.c));
    if kind.ends_with('*') { format!("{kind}{name}") } else { format!("{kind} {name}") }
}

fn signature(routine: &Routine, name: &str) -> String {
    let mut list: Vec<String> = routine.parameters.iter().map(|each| declare(routine, each.kind, each.name)).collect();
    list.extend(routine.variadic.then(|| "...".into()).or_else(|| list.is_empty().then(|| "void".into())));
    let returns = routine.returns.replace("noreturn", "__attribute__((__noreturn__)) void");
    format!("{}({})", declare(routine, &returns, name), list.join(", "))
}

fn prototypes(routines: &[Routine]) -> String {
    let section = |routines: &[Routine]| {
        let lines: String =
            routines.iter().map(|routine| format!("SYMRA_API {};\n", signature(routine, &routine.name))).collect();
        format!("\n/* {} */\n{lines}", routines[0].heading)
    };
    let sections: String = routines.chunk_by(|a, b| a.heading == b.heading).map(section).collect();
    format!("#ifdef __cplusplus\nextern \"C\" {{\n#endif\n{sections}\n#ifdef __cplusplus\n}}\n#endif\n")
}

fn generics(routines: &[Routine]) -> String {
    // Of the routines whose types the compiler cannot tell apart, the first stands for all.
    let mut families: BTreeMap<&str, Vec<&Routine>> = BTreeMap::new();
    let form = |routine: &Routine| (routine.element.map(|element| element.same_as), routine.takes_context);
    for (generic, routine) in routines.iter().filter_map(|routine| Some((routine.generic.as_deref()?, routine))) {
        let family = families.entry(generic).or_default();
        if family.iter().all(|known| form(known) != form(routine)) {
            family.push(routine);
        }
    }
    let macros: String = families.iter().map(|(name, family)| c11_macro(name, family)).collect();
    let overloads: String =
        families.iter().flat_map(|(name, family)| family.iter().map(|each| overload(name, each, routines))).collect();
    format!(
        "#if defined(__cplusplus)
extern \"C++\" {{
static inline int shmem_sync(shmem_team_t team) {{ return shmem_team_sync(team); }}
{overloads}}}
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define SYMRA_FIRST(a, ...) (a)
#define SYMRA_SECOND(a, b, ...) (b)
/* Selected for a type that has no routine. It takes no arguments, so the call does not compile. */
void symra_no_routine_for_this_type(void);
#define shmem_sync(...) _Generic(SYMRA_FIRST(__VA_ARGS__, ), shmem_team_t: shmem_team_sync, default: shmem_sync)(__VA_ARGS__)
{macros}#endif
"
    )
}

/// Nothing if a C function has the same name and parameters.
fn overload(name: &str, routine: &Routine, all: &[Routine]) -> String {
    let signature_here = signature(routine, name);
    if all.iter().any(|other| other.name == name && signature(other, name) == signature_here) {
        return String::new();
    }
    let arguments: Vec<&str> = routine.parameters.iter().map(|parameter| parameter.name).collect();
    format!("static inline {signature_here} {{ return {}({}); }}\n", routine.name, arguments.join(", "))
}

/// Selects by the first pointer to data, which follows the context or team if there is one.
fn c11_macro(name: &str, family: &[&Routine]) -> String {
    let cases = |with_context: bool| -> String {
        let case = |routine: &&Routine| {
            let pointer =
                routine.parameters.iter().find(|parameter| parameter.kind.ends_with('*')).expect("there is data");
            let plain = declare(routine, pointer.kind.trim_start_matches("const "), "");
            // Older versions of OpenSHMEM had programs make their flags volatile.
            let qualifiers =
                ["", "volatile ", "const "].into_iter().take(if pointer.kind.starts_with("const") { 3 } else { 2 });
            qualifiers.map(|qualifier| format!(" {qualifier}{plain}: {},", routine.name)).collect::<String>()
        };
        family
            .iter()
            .filter(|routine| routine.takes_context == with_context)
            .map(|routine| format!("   {} \\\n", case(routine)))
            .collect()
    };
    let select = |argument: &str, cases: &str| {
        format!("_Generic(SYMRA_{argument}(__VA_ARGS__, ), \\\n{cases}    default: symra_no_routine_for_this_type)")
    };
    let selection = match (family[0].parameters[0].name, cases(true)) {
        ("team", _) => select("SECOND", &cases(false)),
        (_, with_context) if with_context.is_empty() => select("FIRST", &cases(false)),
        (_, with_context) => {
            select("FIRST", &format!("    shmem_ctx_t: {}, \\\n{}", select("SECOND", &with_context), cases(false)))
        }
    };
    format!("#define {name}(...) {selection}(__VA_ARGS__)\n")
}
