//! The types of elements, under the names that NumPy and PyTorch share.

use std::ffi::CStr;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use symra::{bf16, f16};

use crate::error::refusal;

/// DLPack's codes.
pub const INT: u8 = 0;
pub const UINT: u8 = 1;
pub const FLOAT: u8 = 2;
pub const BFLOAT: u8 = 4;
pub const COMPLEX: u8 = 5;
pub const BOOL: u8 = 6;

#[derive(Clone, Copy, PartialEq)]
pub struct Dtype {
    pub code: u8,
    /// In bytes.
    pub size: usize,
}

/// The name, code and size, and the buffer protocol's format if it has one.
const KNOWN: [(&str, u8, usize, Option<&CStr>); 20] = [
    ("float32", FLOAT, 4, Some(c"f")),
    ("bfloat16", BFLOAT, 2, None),
    ("float16", FLOAT, 2, Some(c"e")),
    ("float64", FLOAT, 8, Some(c"d")),
    ("int8", INT, 1, Some(c"b")),
    ("int16", INT, 2, Some(c"h")),
    ("int32", INT, 4, Some(c"i")),
    ("int64", INT, 8, Some(c"l")),
    ("uint8", UINT, 1, Some(c"B")),
    ("uint16", UINT, 2, Some(c"H")),
    ("uint32", UINT, 4, Some(c"I")),
    ("uint64", UINT, 8, Some(c"L")),
    ("bool", BOOL, 1, Some(c"?")),
    ("complex64", COMPLEX, 8, Some(c"Zf")),
    ("complex128", COMPLEX, 16, Some(c"Zd")),
    ("float8_e4m3fn", 10, 1, None),
    ("float8_e4m3fnuz", 11, 1, None),
    ("float8_e5m2", 12, 1, None),
    ("float8_e5m2fnuz", 13, 1, None),
    ("float8_e8m0fnu", 14, 1, None),
];

impl Dtype {
    pub const BYTE: Self = Self { code: UINT, size: 1 };

    pub fn new(code: u8, size: usize) -> Option<Self> {
        KNOWN.iter().any(|known| (known.1, known.2) == (code, size)).then_some(Self { code, size })
    }

    /// From a name, a dtype of NumPy or PyTorch, or a class such as `numpy.int32` or `float`.
    pub fn named(dtype: &Bound<PyAny>) -> PyResult<Self> {
        let text: Bound<PyString> = dtype.cast::<PyType>().map_or_else(|_| dtype.str(), |class| class.name())?;
        let name = match (text.to_str()?, dtype.is_instance_of::<PyType>()) {
            ("int", true) => "int64",
            ("float", true) => "float64",
            ("complex", true) => "complex128",
            ("bool_", true) => "bool",
            (name, _) => name.strip_prefix("torch.").unwrap_or(name),
        };
        let known = KNOWN.iter().find(|known| known.0 == name).map(|&(_, code, size, _)| Self { code, size });
        known.ok_or_else(|| refusal!("{name:?} is none of the dtypes {}", KNOWN.map(|known| known.0).join(", ")))
    }

    /// From the buffer protocol's format. Only this machine's byte order will do.
    pub fn of_format(format: &[u8], size: usize) -> Option<Self> {
        let own_order = if cfg!(target_endian = "little") { b'<' } else { b'>' };
        let has_order = format.first().is_some_and(|first| [b'@', b'=', own_order].contains(first));
        let code = match &format[usize::from(has_order)..] {
            [b'b' | b'h' | b'i' | b'l' | b'q' | b'n'] => INT,
            [b'B' | b'H' | b'I' | b'L' | b'Q' | b'N' | b'c'] => UINT,
            [b'e' | b'f' | b'd'] => FLOAT,
            [b'Z', b'f' | b'd'] => COMPLEX,
            [b'?'] => BOOL,
            _ => return None,
        };
        Self::new(code, size)
    }

    fn row(self) -> &'static (&'static str, u8, usize, Option<&'static CStr>) {
        KNOWN.iter().find(|known| (known.1, known.2) == (self.code, self.size)).expect("no other is made")
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn format(self) -> Option<&'static CStr> {
        self.row().3
    }

    pub fn is_integer(self) -> bool {
        matches!(self.code, INT | UINT)
    }

    /// The bits of a Python number as such an element. An integer must fit.
    pub fn encode(self, value: &Bound<PyAny>) -> PyResult<u64> {
        Ok(match (self.code, self.size) {
            (INT | UINT, _) => by_integer!(self, T => value.extract::<T>()? as u64)?,
            (FLOAT, 2) => f16::from_f64(value.extract()?).to_bits().into(),
            (BFLOAT, _) => bf16::from_f64(value.extract()?).to_bits().into(),
            (FLOAT, 4) => value.extract::<f32>()?.to_bits().into(),
            (FLOAT, _) => value.extract::<f64>()?.to_bits(),
            (BOOL, _) => value.extract::<bool>()?.into(),
            _ => return Err(self.is_no_scalar()),
        })
    }

    pub fn decode(self, py: Python, bits: u64) -> PyResult<Py<PyAny>> {
        match (self.code, self.size) {
            (INT | UINT, _) => by_integer!(self, T => (bits as T).into_py_any(py)?),
            (FLOAT, 2) => f16::from_bits(bits as u16).to_f64().into_py_any(py),
            (BFLOAT, _) => bf16::from_bits(bits as u16).to_f64().into_py_any(py),
            (FLOAT, 4) => f32::from_bits(bits as u32).into_py_any(py),
            (FLOAT, _) => f64::from_bits(bits).into_py_any(py),
            (BOOL, _) => (bits != 0).into_py_any(py),
            _ => Err(self.is_no_scalar()),
        }
    }

    fn is_no_scalar(self) -> PyErr {
        refusal!("single elements of {} are not converted: use a view of NumPy or PyTorch", self.name())
    }
}

/// Evaluates the body with `$T` as a type of the dtype's size, which is all that moving elements needs.
macro_rules! by_size {
    ($dtype:expr, $T:ident => $body:expr) => {
        $crate::dtype::with_type!($dtype.size, $T => $body; 1 => u8, 2 => u16, 4 => u32, 8 => u64, _ => u128)
    };
}

/// Evaluates the body with `$T` as the dtype, or refuses one that is no integer.
macro_rules! by_integer {
    ($dtype:expr, $T:ident => $body:expr) => {
        match $dtype.is_integer() {
            true => Ok($crate::dtype::with_type!(($dtype.code == $crate::dtype::INT, $dtype.size), $T => $body;
                (true, 1) => i8, (true, 2) => i16, (true, 4) => i32, (true, _) => i64,
                (_, 1) => u8, (_, 2) => u16, (_, 4) => u32, _ => u64)),
            false => Err($crate::error::refusal!("this needs integers, not {}", $dtype.name())),
        }
    };
}

/// The same for the types that reductions take.
macro_rules! by_number {
    ($dtype:expr, $T:ident => $body:expr) => {
        match $dtype.code {
            $crate::dtype::FLOAT | $crate::dtype::BFLOAT => {
                Ok($crate::dtype::with_type!(($dtype.code, $dtype.size), $T => $body;
                    ($crate::dtype::BFLOAT, _) => symra::bf16, (_, 2) => symra::f16, (_, 4) => f32, _ => f64))
            }
            _ => $crate::dtype::by_integer!($dtype, $T => $body),
        }
    };
}

macro_rules! with_type {
    ($key:expr, $T:ident => $body:expr; $($pattern:pat => $type:ty),*) => {
        match $key {$(
            $pattern => {
                type $T = $type;
                $body
            }
        )*}
    };
}
pub(crate) use {by_integer, by_number, by_size, with_type};

/// The operator, and the numbers that it works on, for a reduction of such elements.
pub fn reduction(name: &str, dtype: Dtype) -> PyResult<(symra::Op, Dtype)> {
    use symra::Op::*;
    let op = one_of("op", name, ["sum", "product", "min", "max", "and", "or", "xor"], symra::Op::ALL)?;
    match (dtype.code, op) {
        (INT | UINT, _) | (FLOAT | BFLOAT, Sum | Product | Min | Max) => Ok((op, dtype)),
        (BOOL, Min | Max | And | Or | Xor) => Ok((op, Dtype::BYTE)),
        (COMPLEX, Sum) => Ok((op, Dtype { code: FLOAT, size: dtype.size / 2 })),
        _ => Err(refusal!("{name:?} does not apply to {}", dtype.name())),
    }
}

pub fn comparison(symbol: &str) -> PyResult<symra::Cmp> {
    use symra::Cmp::*;
    one_of("cmp", symbol, ["==", "!=", ">", ">=", "<", "<="], [Eq, Ne, Gt, Ge, Lt, Le])
}

fn one_of<T: Copy, const N: usize>(argument: &str, given: &str, names: [&str; N], values: [T; N]) -> PyResult<T> {
    let index = names.iter().position(|&name| name == given);
    index.map(|index| values[index]).ok_or_else(|| refusal!("{argument} is one of {names:?}, not {given:?}"))
}
