//! The types of LLVM IR, which tell neither signed from unsigned nor one pointer from another.

use std::fmt;
use std::rc::Rc;

use crate::mve::model::{LaneKind, Type};

/// A scalar, or what each lane of a vector holds. The number is its width.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Integer(u32),
    Float(u32),
    Pointer,
}

#[derive(Clone, PartialEq)]
pub(super) enum IrType {
    Void,
    Scalar(Lane),
    /// With its count of lanes.
    Vector(u32, Lane),
    /// The results of a call that has several.
    Struct(Rc<[IrType]>),
}

impl Lane {
    fn of(kind: LaneKind, bits: u32) -> Self {
        if kind == LaneKind::Float { Self::Float(bits) } else { Self::Integer(bits) }
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Integer(bits) | Self::Float(bits) => bits,
            Self::Pointer => 32,
        }
    }

    fn mangled(self) -> String {
        match self {
            Self::Integer(bits) => format!("i{bits}"),
            Self::Float(bits) => format!("f{bits}"),
            Self::Pointer => "p0".into(),
        }
    }
}

impl IrType {
    pub const fn integer(bits: u32) -> Self {
        Self::Scalar(Lane::Integer(bits))
    }

    /// What a type stands for in a `codegen` dag; none if Clang's generator cannot name it.
    pub fn in_dag(ty: &Type) -> Option<Self> {
        ty.is_in_ir().then(|| match *ty {
            Type::Scalar(ref scalar) => Self::Scalar(Lane::of(scalar.kind, scalar.bits)),
            Type::Vector(vector) => Self::Vector(vector.lanes, Lane::of(vector.kind, vector.bits)),
            Type::Predicate { lanes } => Self::Vector(lanes, Lane::Integer(1)),
            _ => Self::Scalar(Lane::Pointer),
        })
    }

    /// The type of a C value, where a predicate is still an `mve_pred16_t`.
    pub fn in_c(ty: &Type) -> Option<Self> {
        match ty {
            Type::Void => Some(Self::Void),
            Type::Predicate { .. } => Some(Self::integer(16)),
            _ => Self::in_dag(ty),
        }
    }

    /// The type that a `ValueType` of this name stands for, such as `v4f32`.
    pub fn named(name: &str) -> Option<Self> {
        let lane = |name: &str| match name.split_at_checked(1)? {
            ("i", "PTR") => Some(Lane::Pointer),
            ("i", bits) => bits.parse().ok().filter(|&bits| bits > 0).map(Lane::Integer),
            ("f", bits @ ("16" | "32" | "64")) => bits.parse().ok().map(Lane::Float),
            _ => None,
        };
        let Some(vector) = name.strip_prefix('v') else { return lane(name).map(Self::Scalar) };
        let (count, rest) = vector.split_at(vector.find(['i', 'f'])?);
        Some(Self::Vector(count.parse().ok()?, lane(rest)?))
    }

    pub fn lane(&self) -> Option<Lane> {
        match *self {
            Self::Scalar(lane) | Self::Vector(_, lane) => Some(lane),
            Self::Void | Self::Struct(_) => None,
        }
    }

    /// The same shape, scalar or vector, with other lanes.
    pub fn with_lane(&self, lane: Lane) -> Self {
        match *self {
            Self::Vector(count, _) => Self::Vector(count, lane),
            _ => Self::Scalar(lane),
        }
    }

    /// The size of a scalar or a vector.
    pub fn bits(&self) -> Option<u64> {
        let count = if let Self::Vector(count, _) = *self { count } else { 1 };
        Some(u64::from(count) * u64::from(self.lane()?.bits()))
    }

    /// Its part in the name of an overloaded intrinsic, such as `v8i16`.
    pub fn mangled(&self) -> String {
        let lane = self.lane().map(Lane::mangled).unwrap_or_default();
        if let Self::Vector(count, _) = self { format!("v{count}{lane}") } else { lane }
    }
}

impl fmt::Display for IrType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Scalar(Lane::Integer(bits)) => write!(f, "i{bits}"),
            Self::Scalar(Lane::Float(16)) => f.write_str("half"),
            Self::Scalar(Lane::Float(32)) => f.write_str("float"),
            Self::Scalar(Lane::Float(_)) => f.write_str("double"),
            Self::Scalar(Lane::Pointer) => f.write_str("ptr"),
            Self::Vector(count, lane) => write!(f, "<{count} x {}>", Self::Scalar(*lane)),
            Self::Struct(parts) => {
                write!(f, "{{ {} }}", parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
