//! The types of OpenSHMEM's tables, and the sets of them that `routines.txt` names.

#[derive(Clone, Copy)]
pub struct Type {
    pub name: &'static str,
    pub c: &'static str,
    pub rust: &'static str,
    /// What it is a typedef of, on 64-bit Linux. Generics can tell only those apart.
    pub same_as: &'static str,
}

const TYPES: &[[&str; 4]] = &[
    ["float", "float", "f32", "float"],
    ["double", "double", "f64", "double"],
    ["longdouble", "long double", "LongDouble", "longdouble"],
    ["char", "char", "c_char", "char"],
    ["schar", "signed char", "i8", "schar"],
    ["short", "short", "i16", "short"],
    ["int", "int", "i32", "int"],
    ["long", "long", "i64", "long"],
    ["longlong", "long long", "i64", "longlong"],
    ["uchar", "unsigned char", "u8", "uchar"],
    ["ushort", "unsigned short", "u16", "ushort"],
    ["uint", "unsigned int", "u32", "uint"],
    ["ulong", "unsigned long", "u64", "ulong"],
    ["ulonglong", "unsigned long long", "u64", "ulonglong"],
    ["int8", "int8_t", "i8", "schar"],
    ["int16", "int16_t", "i16", "short"],
    ["int32", "int32_t", "i32", "int"],
    ["int64", "int64_t", "i64", "long"],
    ["uint8", "uint8_t", "u8", "uchar"],
    ["uint16", "uint16_t", "u16", "ushort"],
    ["uint32", "uint32_t", "u32", "uint"],
    ["uint64", "uint64_t", "u64", "ulong"],
    ["size", "size_t", "u64", "ulong"],
    ["ptrdiff", "ptrdiff_t", "i64", "long"],
    ["complexf", "symra_complexf_t", "ComplexF32", "complexf"],
    ["complexd", "symra_complexd_t", "ComplexF64", "complexd"],
    ["mem", "void", "u8", ""],
    ["8", "void", "u8", ""],
    ["16", "void", "u16", ""],
    ["32", "void", "u32", ""],
    ["64", "void", "u64", ""],
    ["128", "void", "[u64; 2]", ""],
];

const SETS: &[(&str, &str)] = &[
    ("real", "float double"),
    ("complex", "complexf complexd"),
    ("short", "short ushort"),
    ("old_int", "short int long longlong"),
    ("bitwise", "uint ulong ulonglong int32 int64 uint32 uint64"),
    ("amo", "int long longlong uint ulong ulonglong int32 int64 uint32 uint64 size ptrdiff"),
    ("reduce_bitwise", "uchar ushort uint ulong ulonglong int8 int16 int32 int64 uint8 uint16 uint32 uint64 size"),
    ("sized", "8 16 32 64 128"),
    ("words", "32 64"),
];

/// The types of sets that are joined by `+`. A type's name is also a set.
pub fn expand(sets: &str) -> Vec<Type> {
    let all = || TYPES.iter().map(|&[name, c, rust, same_as]| Type { name, c, rust, same_as });
    let standard = || all().take_while(|each| each.name != "complexf");
    let one = |set: &str| -> Vec<Type> {
        let names = SETS.iter().find(|(name, _)| *name == set).map_or(set, |(_, names)| names);
        match set {
            "rma" => standard().collect(),
            "by_value" => standard().filter(|each| each.name != "longdouble").collect(),
            _ => names.split(' ').map(|name| all().find(|each| each.name == name).expect("a known type")).collect(),
        }
    };
    sets.split('+').flat_map(one).collect()
}
