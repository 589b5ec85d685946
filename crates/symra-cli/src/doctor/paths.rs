//! The path that would be chosen.

use symra::{Path, Transport};

use super::finding::{About, Finding, about};

/// `ports` are those that links may use, or why there is none.
pub fn judge(transport: Option<Transport>, ports: &Result<Vec<String>, String>) -> Vec<Finding> {
    let within = match transport {
        Some(Transport::Tcp | Transport::Verbs) => linked(about("path", "within this host"), transport, ports),
        _ => about("path", "within this host").ok(Path::Mapped),
    };
    vec![within, linked(about("path", "to other hosts"), transport, ports)]
}

/// `rails` are what verbs would go over, or why they would not.
pub fn linked(about: About, transport: Option<Transport>, rails: &Result<Vec<String>, String>) -> Finding {
    match (transport, rails) {
        (Some(Transport::Shm), _) => about.warning("none, since SYMRA_TRANSPORT is shm", "unset SYMRA_TRANSPORT"),
        (Some(Transport::Tcp), _) => about.ok(format!("{}, as SYMRA_TRANSPORT asks", Path::Tcp)),
        (Some(Transport::Verbs), Err(why)) => {
            about.fault(format!("none: SYMRA_TRANSPORT is verbs, but {why}"), "unset SYMRA_TRANSPORT, to allow TCP")
        }
        (_, Err(why)) => about.ok(format!("{}, since {why}", Path::Tcp)),
        (_, Ok(rails)) => about.ok(format!("{}, over {}", Path::Verbs, rails.join(", "))),
    }
}
