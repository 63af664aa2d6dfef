//! The C types of arguments and results, and their names in C and in Clang's code generator.

use std::fmt;
use std::rc::Rc;

use serde::Serialize;
use ts_rs::TS;

/// Bits in an MVE register.
const REGISTER: u32 = 128;

/// What the bits of a number mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum LaneKind {
    /// A signed integer.
    Signed,
    /// An unsigned integer.
    Unsigned,
    /// A floating-point number.
    Float,
}

impl LaneKind {
    /// The letter of a type suffix: `s`, `u` or `f`.
    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::Signed => "s",
            Self::Unsigned => "u",
            Self::Float => "f",
        }
    }

    /// `signed`, `unsigned` or `float`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Signed => "signed",
            Self::Unsigned => "unsigned",
            Self::Float => "float",
        }
    }

    fn c_prefix(self) -> &'static str {
        match self {
            Self::Signed => "int",
            Self::Unsigned => "uint",
            Self::Float => "float",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scalar {
    pub kind: LaneKind,
    /// Never zero.
    pub bits: u32,
    /// A name such as `int`, in place of the regular one.
    pub c_name: Option<Rc<str>>,
}

/// A `PrimitiveType` record.
#[derive(Clone, PartialEq)]
pub(crate) struct Primitive {
    pub name: String,
    pub scalar: Scalar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Vector {
    pub kind: LaneKind,
    pub bits: u32,
    pub lanes: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Void,
    Scalar(Scalar),
    Vector(Vector),
    /// A struct of several vectors.
    Tuple(Vector, u32),
    Predicate {
        lanes: u32,
    },
    Pointer {
        to: Rc<Type>,
        is_const: bool,
    },
}

impl Scalar {
    pub const fn new(kind: LaneKind, bits: u32) -> Self {
        Self { kind, bits, c_name: None }
    }

    pub const U32: Self = Self::new(LaneKind::Unsigned, 32);

    /// The vector of this type that fills a register.
    pub fn vector(&self) -> Vector {
        Vector { kind: self.kind, bits: self.bits, lanes: REGISTER / self.bits }
    }
}

impl Type {
    pub fn bits(&self) -> u32 {
        match self {
            Self::Void => 0,
            Self::Scalar(scalar) => scalar.bits,
            Self::Vector(vector) => vector.bits.saturating_mul(vector.lanes),
            Self::Tuple(vector, count) => Self::Vector(*vector).bits().saturating_mul(*count),
            Self::Predicate { .. } => 16,
            Self::Pointer { .. } => 32,
        }
    }

    /// How many of it fit in a register; none of `void`.
    pub fn per_register(&self) -> Option<u32> {
        REGISTER.checked_div(self.bits())
    }

    /// The kind of the numbers that it holds.
    pub fn kind(&self) -> Option<LaneKind> {
        match self {
            Self::Scalar(Scalar { kind, .. }) => Some(*kind),
            Self::Vector(vector) | Self::Tuple(vector, _) => Some(vector.kind),
            Self::Void | Self::Predicate { .. } | Self::Pointer { .. } => None,
        }
    }

    /// What is left when all pointers have been followed.
    pub fn target(&self) -> &Self {
        match self {
            Self::Pointer { to, .. } => to.target(),
            _ => self,
        }
    }

    /// The type as C tells types apart: `int` is `int32_t`, and every predicate is `uint16_t`.
    pub fn without_aliases(&self) -> Self {
        match self {
            Self::Scalar(scalar) => Self::Scalar(Scalar::new(scalar.kind, scalar.bits)),
            Self::Predicate { .. } => Self::Scalar(Scalar::new(LaneKind::Unsigned, 16)),
            Self::Pointer { to, is_const } => {
                Self::Pointer { to: Rc::new(to.without_aliases()), is_const: *is_const }
            }
            _ => self.clone(),
        }
    }

    /// A number type as TableGen spells it, such as `s16`; any other as C does.
    pub fn short_name(&self) -> String {
        match self {
            Self::Void => "Void".into(),
            Self::Scalar(Scalar { kind, bits, c_name: None }) => format!("{}{bits}", kind.letter()),
            _ => self.to_string(),
        }
    }

    /// Appends its name in C.
    pub fn push_c_name(&self, out: &mut String) {
        let mut regular = |kind: LaneKind, sizes: &[u32]| {
            for (index, size) in sizes.iter().enumerate() {
                out.push_str(if index == 0 { kind.c_prefix() } else { "x" });
                out.push_str(itoa::Buffer::new().format(*size));
            }
            out.push_str("_t");
        };
        match self {
            Self::Void => out.push_str("void"),
            Self::Scalar(Scalar { c_name: Some(name), .. }) => out.push_str(name),
            Self::Scalar(scalar) => regular(scalar.kind, &[scalar.bits]),
            Self::Vector(vector) => regular(vector.kind, &[vector.bits, vector.lanes]),
            Self::Tuple(vector, count) => regular(vector.kind, &[vector.bits, vector.lanes, *count]),
            Self::Predicate { .. } => out.push_str("mve_pred16_t"),
            Self::Pointer { to, is_const } => {
                out.push_str(if *is_const { "const " } else { "" });
                to.push_c_name(out);
                out.push_str(" *");
            }
        }
    }

    /// Appends what stands before a name of this type in a C declaration.
    pub fn push_declarator(&self, out: &mut String) {
        self.push_c_name(out);
        out.push_str(Self::space_after(out));
    }

    /// What parts a type's name in C from the name that it declares.
    pub fn space_after(c_name: &str) -> &'static str {
        if c_name.ends_with('*') { "" } else { " " }
    }

    /// Whether Clang's generator can name it in LLVM IR.
    pub fn is_in_ir(&self) -> bool {
        match *self {
            Self::Void | Self::Tuple(..) => false,
            Self::Scalar(Scalar { kind, bits, .. }) | Self::Vector(Vector { kind, bits, .. }) => {
                kind != LaneKind::Float || matches!(bits, 16 | 32 | 64)
            }
            Self::Predicate { .. } | Self::Pointer { .. } => true,
        }
    }

    /// The C++ expression for its type in LLVM IR, if it has one.
    pub fn ir_expression(&self) -> Option<String> {
        let number = |kind, bits| match (kind, bits) {
            (LaneKind::Float, 16) => "HalfTy".into(),
            (LaneKind::Float, 32) => "FloatTy".into(),
            (LaneKind::Float, _) => "DoubleTy".into(),
            _ => format!("Int{bits}Ty"),
        };
        let vector = |lane: &str, lanes| format!("llvm::FixedVectorType::get({lane}, {lanes})");
        self.is_in_ir().then(|| match *self {
            Self::Scalar(Scalar { kind, bits, .. }) => number(kind, bits),
            Self::Vector(Vector { kind, bits, lanes }) => vector(&number(kind, bits), lanes),
            Self::Predicate { lanes } => vector("Builder.getInt1Ty()", lanes),
            _ => "Builder.getPtrTy()".into(),
        })
    }
}

/// Its name in C.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = String::new();
        self.push_c_name(&mut name);
        f.write_str(&name)
    }
}
