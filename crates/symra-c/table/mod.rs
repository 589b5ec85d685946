//! Reads `routines.txt`. The build script makes the exports from it, and `cargo xtask generate` the headers.

#![allow(dead_code, reason = "each of the two uses a part")]

mod types;

pub use types::Type;

#[derive(Clone)]
pub struct Parameter {
    /// With `TYPE` where the routine's own type goes, and ending in `*` for a pointer.
    pub kind: &'static str,
    pub name: &'static str,
}

/// One C function.
#[derive(Clone)]
pub struct Routine {
    pub heading: &'static str,
    pub name: String,
    pub element: Option<Type>,
    pub returns: &'static str,
    /// With the context, if it takes one.
    pub parameters: Vec<Parameter>,
    pub variadic: bool,
    pub takes_context: bool,
    /// The name of the generic that selects it.
    pub generic: Option<String>,
    pub extension: bool,
    pub body: &'static str,
}

impl Routine {
    /// The name under which a profiler reaches it.
    pub fn shifted_name(&self) -> Option<String> {
        self.name.starts_with("shmem_").then(|| format!("p{}", self.name))
    }
}

pub fn routines() -> Vec<Routine> {
    let (mut heading, mut routines) = ("", Vec::new());
    for line in include_str!("routines.txt").lines() {
        if let Some(text) = line.strip_prefix("## ") {
            heading = text;
        } else if !line.is_empty() && !line.starts_with('#') {
            routines.extend(expand(heading, line).unwrap_or_else(|| panic!("cannot read: {line}")));
        }
    }
    routines
}

fn expand(heading: &'static str, line: &'static str) -> Option<Vec<Routine>> {
    let (sets, rest) = line.split_once(' ')?;
    let (forms, rest) = rest.trim_start().split_once(' ')?;
    let (signature, body) = rest.split_once(" => ")?;
    let (function, list) = signature.trim().strip_suffix(')')?.split_once('(')?;
    let Parameter { kind: returns, name: pattern } = declaration(function)?;
    let listed = list.split(", ").filter(|text| !["void", "..."].contains(text));
    let parameters = listed.map(declaration).collect::<Option<Vec<_>>>()?;

    let elements = if sets == "-" { vec![None] } else { types::expand(sets).into_iter().map(Some).collect() };
    let mut routines = Vec::new();
    for element in elements {
        let stem = pattern.replace('@', element.map_or("", |element| element.name));
        let plain = Routine {
            heading,
            name: stem.strip_prefix('=').map_or(format!("shmem_{stem}"), Into::into),
            element,
            returns,
            parameters: parameters.clone(),
            variadic: list.ends_with("..."),
            takes_context: false,
            generic: forms.contains('g').then(|| format!("shmem_{}", pattern.trim_start_matches("@_"))),
            extension: forms.contains('x'),
            body,
        };
        let parameters = [&[Parameter { kind: "shmem_ctx_t", name: "ctx" }], &parameters[..]].concat();
        let with_context =
            Routine { name: format!("shmem_ctx_{stem}"), parameters, takes_context: true, ..plain.clone() };
        routines.extend([plain].into_iter().chain(forms.contains('c').then_some(with_context)));
    }
    Some(routines)
}

fn declaration(text: &'static str) -> Option<Parameter> {
    let (kind, name) = text.split_at(text.rfind([' ', '*'])? + 1);
    Some(Parameter { kind: kind.trim_end(), name })
}
