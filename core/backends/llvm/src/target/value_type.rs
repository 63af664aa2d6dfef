//! Machine value types, known by the names that LLVM gives them in C++ and in DAG dumps.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use tdlab_backend::order::sorted;
use tdlab_backend::records::natural_order;

/// The mode whose types apply wherever another mode names none.
pub const DEFAULT_MODE: &str = "DefaultMode";

/// An integer or a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Integer(u32),
    Float(u32),
    BrainFloat,
    DoubleDouble,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ValueType {
    Scalar(Scalar),
    Vector {
        lane: Scalar,
        lanes: u32,
        is_scalable: bool,
    },
    /// The type of chains, basic blocks and condition codes.
    Other,
    Glue,
    /// A type with no structure, such as `Untyped`, or a wildcard, such as `iPTR`.
    Named(Arc<str>),
}

/// A type for each of some hardware modes, in the order in which LLVM numbers modes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModalType(Vec<(Arc<str>, ValueType)>);

impl Scalar {
    fn parse(name: &str) -> Option<Self> {
        match name {
            "bf16" => Some(Self::BrainFloat),
            "ppcf128" => Some(Self::DoubleDouble),
            _ => match name.split_at_checked(1)? {
                ("i", bits) => number(bits).map(Self::Integer),
                ("f", bits) => number(bits).map(Self::Float),
                _ => None,
            },
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Integer(bits) | Self::Float(bits) => bits,
            Self::BrainFloat => 16,
            Self::DoubleDouble => 128,
        }
    }
}

fn number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))
}

impl ValueType {
    /// The type that TableGen, C++ or a dump calls `name`.
    pub fn parse(name: &str) -> Self {
        match name {
            "Other" | "OtherVT" | "ch" => Self::Other,
            "Glue" | "FlagVT" | "glue" => Self::Glue,
            "untyped" => Self::Named("Untyped".into()),
            _ => Self::parse_numeric(name).unwrap_or_else(|| Self::Named(name.into())),
        }
    }

    fn parse_numeric(name: &str) -> Option<Self> {
        let fixed = name.strip_prefix("nx");
        let Some(rest) = fixed.unwrap_or(name).strip_prefix('v') else {
            return Scalar::parse(name).map(Self::Scalar);
        };
        let (lanes, lane) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        Some(Self::Vector { lane: Scalar::parse(lane)?, lanes: number(lanes)?, is_scalable: fixed.is_some() })
    }

    pub fn integer(bits: u32) -> Self {
        Self::Scalar(Scalar::Integer(bits))
    }

    pub fn is_named(&self, wanted: &str) -> bool {
        matches!(self, Self::Named(name) if **name == *wanted)
    }

    /// The type itself if it is a scalar, or that of a vector's lanes.
    pub fn lane(&self) -> Option<Scalar> {
        match *self {
            Self::Scalar(lane) | Self::Vector { lane, .. } => Some(lane),
            _ => None,
        }
    }

    /// A vector's lane count, and whether that is a minimum.
    pub fn lanes(&self) -> Option<(u32, bool)> {
        match *self {
            Self::Vector { lanes, is_scalable, .. } => Some((lanes, is_scalable)),
            _ => None,
        }
    }

    /// The width of a numeric type, and whether that is a minimum.
    pub fn size(&self) -> Option<(u64, bool)> {
        let (lanes, is_scalable) = self.lanes().unwrap_or((1, false));
        Some((u64::from(self.lane()?.bits()) * u64::from(lanes), is_scalable))
    }

    pub fn is_vector(&self) -> bool {
        self.lanes().is_some()
    }

    /// Whether it is an integer or a vector of them.
    pub fn is_integer(&self) -> bool {
        matches!(self.lane(), Some(Scalar::Integer(_)))
    }

    /// Whether it is a float or a vector of them.
    pub fn is_float(&self) -> bool {
        self.lane().is_some() && !self.is_integer()
    }

    fn is_capability(&self) -> bool {
        self.is_named("c64") || self.is_named("c128")
    }

    /// Whether it can hold a pointer of `width` bits, or of any width.
    pub fn is_pointer(&self, width: Option<u32>) -> bool {
        match *self {
            Self::Scalar(Scalar::Integer(bits)) => width.is_none_or(|width| width == bits),
            _ => self.is_capability(),
        }
    }

    /// Whether it stands for several types.
    pub fn is_wildcard(&self) -> bool {
        ["iPTR", "cPTR", "pAny", "iAny", "fAny", "vAny", "Any"].iter().any(|name| self.is_named(name))
    }

    /// Whether `actual` is this type, or one that this wildcard stands for.
    pub fn admits(&self, actual: &Self, pointer_width: Option<u32>) -> bool {
        let Self::Named(name) = self else { return self == actual };
        match &**name {
            "iPTR" => actual.is_integer() && actual.is_pointer(pointer_width),
            "cPTR" => actual.is_capability(),
            "pAny" => actual.is_pointer(pointer_width),
            "iAny" => actual.is_integer(),
            "fAny" => actual.is_float(),
            "vAny" => actual.is_vector(),
            "Any" => true,
            _ => self == actual,
        }
    }
}

impl ModalType {
    /// Of two entries for one mode, the first counts.
    pub fn new(entries: Vec<(Arc<str>, ValueType)>) -> Self {
        let mut entries = sorted(entries, |(left, _), (right, _)| mode_order(left, right));
        entries.dedup_by(|later, earlier| later.0 == earlier.0);
        Self(entries)
    }

    pub fn fixed(ty: ValueType) -> Self {
        Self(vec![(DEFAULT_MODE.into(), ty)])
    }

    pub fn entries(&self) -> &[(Arc<str>, ValueType)] {
        &self.0
    }

    /// The type, if no mode but the default names one.
    pub fn as_fixed(&self) -> Option<&ValueType> {
        match &self.0[..] {
            [(mode, ty)] if **mode == *DEFAULT_MODE => Some(ty),
            _ => None,
        }
    }

    pub fn in_mode(&self, mode: &str) -> Option<&ValueType> {
        let named = |wanted: &str| self.0.iter().find(|(mode, _)| **mode == *wanted).map(|(_, ty)| ty);
        named(mode).or_else(|| named(DEFAULT_MODE))
    }
}

/// The order in which LLVM numbers modes: the default, then by name.
pub fn mode_order(left: &str, right: &str) -> Ordering {
    let default_first = (left != DEFAULT_MODE).cmp(&(right != DEFAULT_MODE));
    default_first.then_with(|| natural_order(left.as_bytes(), right.as_bytes()))
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(bits) => write!(f, "i{bits}"),
            Self::Float(bits) => write!(f, "f{bits}"),
            Self::BrainFloat => f.write_str("bf16"),
            Self::DoubleDouble => f.write_str("ppcf128"),
        }
    }
}

/// The name that follows `MVT::` in C++.
impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Vector { lane, lanes, is_scalable: true } => write!(f, "nxv{lanes}{lane}"),
            Self::Vector { lane, lanes, is_scalable: false } => write!(f, "v{lanes}{lane}"),
            Self::Other => f.write_str("Other"),
            Self::Glue => f.write_str("Glue"),
            Self::Named(name) => f.write_str(name),
        }
    }
}

impl fmt::Display for ModalType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(ty) = self.as_fixed() {
            return ty.fmt(f);
        }
        let entries: Vec<_> = self.0.iter().map(|(mode, ty)| format!("{mode}: {ty}")).collect();
        write!(f, "{{{}}}", entries.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_survive_a_round_trip() {
        for name in
            ["i1", "i24", "bf16", "ppcf128", "v4bf16", "nxv16i8", "Other", "i64x8", "v", "vAny", "i08", "é"]
        {
            assert_eq!(ValueType::parse(name).to_string(), name);
        }
    }

    #[test]
    fn a_mode_without_a_type_takes_the_default() {
        let entry = |mode: &str, bits| (mode.into(), ValueType::integer(bits));
        let ty = ModalType::new(vec![entry("Wide", 64), entry(DEFAULT_MODE, 32)]);
        assert_eq!(ty.in_mode("Wide"), Some(&ValueType::integer(64)));
        assert_eq!(ty.in_mode("Tiny"), Some(&ValueType::integer(32)));
        assert_eq!(ModalType::new(vec![entry("Wide", 64)]).in_mode("Tiny"), None);
    }
}
