//! The few types and constants of `pmix.h` that we use. They have not changed since PMIx 3.

use std::ffi::{CStr, c_char, c_int};

pub(super) const SUCCESS: c_int = 0;
pub(super) const OPERATION_SUCCEEDED: c_int = -157;
pub(super) const RANK_WILDCARD: u32 = u32::MAX - 1;
pub(super) const GLOBAL: u8 = 3;
pub(super) const JOB_SIZE: &CStr = c"pmix.job.size";
pub(super) const LOCAL_SIZE: &CStr = c"pmix.local.size";
pub(super) const COLLECT_DATA: &CStr = c"pmix.collect";
const BOOL: u16 = 1;
const STRING: u16 = 3;
const UINT32: u16 = 14;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Proc {
    pub(super) namespace: [u8; 256],
    pub(super) rank: u32,
}

impl Proc {
    pub(super) const UNKNOWN: Self = Self { namespace: [0; 256], rank: u32::MAX };
}

#[repr(C)]
pub(super) struct Value {
    kind: u16,
    data: Data,
}

#[repr(C)]
union Data {
    flag: bool,
    number: u32,
    text: *const c_char,
    largest: [usize; 3],
}

impl Value {
    /// It must not outlive `text`.
    pub(super) fn of_text(text: &CStr) -> Self {
        Self { kind: STRING, data: Data { text: text.as_ptr() } }
    }

    pub(super) fn number(&self) -> Option<u32> {
        match self.kind {
            // SAFETY: the kind says which field holds.
            UINT32 => Some(unsafe { self.data.number }),
            _ => None,
        }
    }

    /// # Safety
    /// The text, if there is one, still exists.
    pub(super) unsafe fn text(&self) -> Option<&str> {
        // SAFETY: the kind says which field holds, and the caller's promise.
        unsafe {
            (self.kind == STRING && !self.data.text.is_null()).then(|| CStr::from_ptr(self.data.text))?.to_str().ok()
        }
    }
}

#[repr(C)]
pub(super) struct Info {
    key: [u8; 512],
    flags: u32,
    value: Value,
}

// SAFETY: it only ever holds a flag.
unsafe impl Sync for Info {}

impl Info {
    pub(super) const fn flag(name: &CStr) -> Self {
        let mut key = [0; 512];
        key.split_at_mut(name.count_bytes()).0.copy_from_slice(name.to_bytes());
        Self { key, flags: 0, value: Value { kind: BOOL, data: Data { flag: true } } }
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;
    use std::process::Command;

    use super::*;

    #[test]
    #[ignore = "needs pmix.h"]
    fn types_and_constants_are_those_of_the_header() {
        let facts = [
            format!("PMIX_SUCCESS == {SUCCESS} && PMIX_OPERATION_SUCCEEDED == {OPERATION_SUCCEEDED}"),
            format!("PMIX_RANK_WILDCARD == {RANK_WILDCARD} && PMIX_GLOBAL == {GLOBAL}"),
            format!("PMIX_BOOL == {BOOL} && PMIX_STRING == {STRING} && PMIX_UINT32 == {UINT32}"),
            format!("!__builtin_strcmp(PMIX_JOB_SIZE, {JOB_SIZE:?})"),
            format!("!__builtin_strcmp(PMIX_LOCAL_SIZE, {LOCAL_SIZE:?})"),
            format!("!__builtin_strcmp(PMIX_COLLECT_DATA, {COLLECT_DATA:?})"),
            format!("sizeof(pmix_proc_t) == {}", size_of::<Proc>()),
            format!("offsetof(pmix_proc_t, rank) == {}", offset_of!(Proc, rank)),
            format!("sizeof(pmix_value_t) == {} && sizeof(pmix_data_type_t) == 2", size_of::<Value>()),
            format!("offsetof(pmix_value_t, data) == {}", offset_of!(Value, data)),
            format!("sizeof(pmix_info_t) == {}", size_of::<Info>()),
            format!("offsetof(pmix_info_t, flags) == {}", offset_of!(Info, flags)),
            format!("offsetof(pmix_info_t, value) == {}", offset_of!(Info, value)),
        ];
        let asserts = String::from_iter(facts.iter().map(|fact| format!("_Static_assert({fact}, \"\");\n")));
        let functions = "
            int (*init)(pmix_proc_t *, pmix_info_t *, size_t) = PMIx_Init;
            int (*finalize)(const pmix_info_t *, size_t) = PMIx_Finalize;
            int (*put)(uint8_t, const char *, pmix_value_t *) = PMIx_Put;
            int (*commit)(void) = PMIx_Commit;
            int (*fence)(const pmix_proc_t *, size_t, const pmix_info_t *, size_t, void (*)(int, void *), void *) =
                PMIx_Fence_nb;
            int (*get)(const pmix_proc_t *, const char *, const pmix_info_t *, size_t, pmix_value_t **) = PMIx_Get;
            const char *(*describe)(int) = PMIx_Error_string;";
        let source = tempfile::NamedTempFile::with_suffix(".c").unwrap();
        std::fs::write(&source, format!("#include <stddef.h>\n#include <pmix.h>\n{asserts}{functions}")).unwrap();
        let check = "cc -fsyntax-only -Werror=incompatible-pointer-types $(pkg-config --cflags pmix) \"$0\"";
        assert!(Command::new("sh").args(["-c", check]).arg(source.path()).status().unwrap().success());
    }
}
