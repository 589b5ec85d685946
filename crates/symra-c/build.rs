//! Writes libsymra's exports from the table, and compiles the little that must be C.

mod table;

use std::path::PathBuf;

use table::Routine;

fn main() -> std::io::Result<()> {
    let exports: String = table::routines().iter().map(export).collect();
    std::fs::write(PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it")).join("exports.rs"), exports)?;
    cc::Build::new()
        .file("src/long_double.c")
        .flag("-fvisibility=hidden")
        .warnings_into_errors(true)
        .compile("long_double");
    println!("cargo::rerun-if-changed=table\ncargo::rerun-if-changed=src/long_double.c");
    // Our constructor must run before another library's starts a thread, and our exit handlers must stay.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,initfirst,-z,nodelete,-Bsymbolic-functions,-soname,libsymra.so");
    Ok(())
}

/// The body goes under the profiling name. The usual name jumps there, so a profiler can replace it.
fn export(routine: &Routine) -> String {
    let (name, body) = (&routine.name, routine.body);
    let (own_name, jump) = match routine.shifted_name() {
        Some(shifted) => (shifted.clone(), format!("jump!({name} => {shifted});\n")),
        None => (name.clone(), String::new()),
    };
    if body == "C" {
        return format!("unsafe extern \"C\" {{ fn symra_{name}(); }}\njump!({own_name} => symra_{name});\n{jump}");
    }
    let element = routine.element.map_or("()", |element| element.rust);
    let parameter =
        |parameter: &table::Parameter| format!("{}: {}, ", parameter.name, rust_type(parameter.kind, element));
    let parameters: String = routine.parameters.iter().map(parameter).collect();
    let has_context = routine.parameters.iter().any(|parameter| parameter.name == "ctx");
    let context = if has_context { "" } else { "let ctx = contexts::DEFAULT;" };
    format!(
        "#[unsafe(no_mangle)] pub unsafe extern \"C\" fn {own_name}({parameters}) -> {} {{\n\
         type T = {element}; let call = Call::new(c\"{name}\"); {context} unsafe {{ {body} }} }}\n{jump}",
        rust_type(routine.returns, element),
    )
}

fn rust_type(c: &str, element: &str) -> String {
    if let Some(target) = c.strip_suffix('*').map(str::trim_end) {
        let (qualifier, target) = target.strip_prefix("const ").map_or(("mut", target), |target| ("const", target));
        return format!("*{qualifier} {}", if target == "void" { "u8".into() } else { rust_type(target, element) });
    }
    let name = match c {
        "TYPE" => element,
        "void" | "shmem_ctx_session_config_t" => "()",
        "noreturn" => "!",
        "char" => "c_char",
        "int" => "c_int",
        "long" => "i64",
        "uint64_t" => "u64",
        "size_t" => "usize",
        "ptrdiff_t" => "isize",
        "double" => "f64",
        "shmem_ctx_t" | "shmem_team_t" | "shmemx_endpoint_t" | "shmemx_region_t" | "shmemx_import_t"
        | "shmemx_transfer_t" | "shmemx_gpu_team_t" => "Handle",
        "shmemx_region_info_t" => "regions::RegionInfo",
        "shmemx_import_info_t" => "regions::ImportInfo",
        "shmemx_list_t" => "regions::List",
        "shmem_team_config_t" => "teams::Config",
        _ => panic!("no Rust type for {c}"),
    };
    name.into()
}
