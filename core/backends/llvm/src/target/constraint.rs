//! The thirteen kinds of type constraint, and what each asks of concrete types.

use std::fmt;

use super::{ModalType, ValueType};

/// One entry of a profile's list. Values are numbered from the results on to the operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub value: i64,
    pub rule: Rule,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Is(ModalType),
    LanesAre(ModalType),
    Pointer,
    Integer,
    Float,
    Vector,
    /// Stands in a relation to the value of this number.
    Related(Relation, i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Same,
    /// The value is a node that names a type, and that type is the smaller.
    NamesSmaller,
    Smaller,
    LaneOf,
    SubvectorOf,
    SameLanes,
    SameSize,
}

/// The constraint classes, in the order of LLVM's `SDTC` enum, by which generated tables sort.
pub const CLASSES: [&str; 13] = [
    "SDTCisVT",
    "SDTCisPtrTy",
    "SDTCisInt",
    "SDTCisFP",
    "SDTCisVec",
    "SDTCisSameAs",
    "SDTCisVTSmallerThanOp",
    "SDTCisOpSmallerThanOp",
    "SDTCisEltOfVec",
    "SDTCisSubVecOfVec",
    "SDTCVecEltisVT",
    "SDTCisSameNumEltsAs",
    "SDTCisSameSizeAs",
];

impl Relation {
    pub const COUNT: usize = 7;

    pub fn holds(self, this: &ValueType, other: &ValueType) -> bool {
        match self {
            Self::Same => this == other,
            Self::Smaller | Self::NamesSmaller => is_smaller(this, other),
            Self::LaneOf => other.is_vector() && !this.is_vector() && this.lane() == other.lane(),
            Self::SubvectorOf => this
                .lanes()
                .zip(other.lanes())
                .is_some_and(|(few, many)| few.0 < many.0 && few.1 == many.1 && this.lane() == other.lane()),
            Self::SameLanes => this.lanes() == other.lanes(),
            // The name of an opaque type does not give its size.
            Self::SameSize => this.size().zip(other.size()).is_none_or(|(ours, theirs)| ours == theirs),
        }
    }

    fn is_symmetric(self) -> bool {
        matches!(self, Self::Same | Self::SameLanes | Self::SameSize)
    }

    /// What the first value must be or have, up to the name of the second.
    pub fn demand(self) -> &'static str {
        match self {
            Self::Same => "have the same type as",
            Self::NamesSmaller => "name a type narrower than",
            Self::Smaller => "be a narrower type of the same kind as",
            Self::LaneOf => "be the lane type of",
            Self::SubvectorOf => "be a shorter vector with the lanes of",
            Self::SameLanes => "have as many lanes as",
            Self::SameSize => "be as wide as",
        }
    }
}

/// LLVM compares like with like: by lane width, then by whole width. A fixed vector counts as smaller
/// than any scalable one.
fn is_smaller(small: &ValueType, big: &ValueType) -> bool {
    let measure = |ty: &ValueType| {
        ty.lane().zip(ty.size()).map(|(lane, (bits, is_scalable))| (is_scalable, lane.bits(), bits))
    };
    let are_alike = small.is_integer() == big.is_integer() && small.is_vector() == big.is_vector();
    are_alike && measure(small).zip(measure(big)).is_some_and(|(small, big)| small < big)
}

impl Rule {
    /// Its place in [`CLASSES`].
    pub fn kind(&self) -> usize {
        match self {
            Self::Is(_) => 0,
            Self::Pointer => 1,
            Self::Integer => 2,
            Self::Float => 3,
            Self::Vector => 4,
            Self::Related(Relation::Same, _) => 5,
            Self::Related(Relation::NamesSmaller, _) => 6,
            Self::Related(Relation::Smaller, _) => 7,
            Self::Related(Relation::LaneOf, _) => 8,
            Self::Related(Relation::SubvectorOf, _) => 9,
            Self::LanesAre(_) => 10,
            Self::Related(Relation::SameLanes, _) => 11,
            Self::Related(Relation::SameSize, _) => 12,
        }
    }

    pub fn class(&self) -> &'static str {
        CLASSES[self.kind()]
    }

    pub fn stated_type(&self) -> Option<&ModalType> {
        match self {
            Self::Is(ty) | Self::LanesAre(ty) => Some(ty),
            _ => None,
        }
    }

    /// Whether a value of type `actual` can meet the rule, whatever other values are.
    /// A type that is not defined for `mode` asks nothing.
    pub fn admits(&self, actual: &ValueType, mode: &str, pointer_width: Option<u32>) -> bool {
        match self {
            Self::Is(ty) => ty.in_mode(mode).is_none_or(|ty| ty.admits(actual, pointer_width)),
            Self::LanesAre(ty) => ty.in_mode(mode).is_none_or(|ty| Relation::LaneOf.holds(ty, actual)),
            Self::Pointer => actual.is_pointer(pointer_width),
            Self::Integer => actual.is_integer(),
            Self::Float => actual.is_float(),
            Self::Vector => actual.is_vector(),
            Self::Related(Relation::NamesSmaller, _) => *actual == ValueType::Other,
            Self::Related(..) => true,
        }
    }
}

impl Constraint {
    pub fn other(&self) -> Option<i64> {
        if let Rule::Related(_, other) = self.rule { Some(other) } else { None }
    }

    /// The one or two values that it mentions.
    pub fn values(&self) -> impl Iterator<Item = i64> + use<> {
        [self.value].into_iter().chain(self.other())
    }

    /// The same demand, spelt one way only.
    pub fn normalised(&self) -> Self {
        match self.rule {
            Rule::Related(relation, other) if relation.is_symmetric() && other < self.value => {
                Self { value: other, rule: Rule::Related(relation, self.value) }
            }
            _ => self.clone(),
        }
    }

    /// The same constraint with value `to` in the place of `from`.
    pub fn moved(&self, from: i64, to: i64) -> Self {
        match self.rule {
            Rule::Related(relation, other) if other == from => {
                Self { value: self.value, rule: Rule::Related(relation, to) }
            }
            _ => Self { value: to, rule: self.rule.clone() },
        }
    }

    /// The demand as a sentence, with values called as `name` calls them. Without a mode, it gives
    /// the type of each.
    pub fn in_words(&self, name: impl Fn(i64) -> String, mode: Option<&str>) -> String {
        let spell = |ty: &ModalType| {
            mode.and_then(|mode| ty.in_mode(mode)).map_or_else(|| ty.to_string(), ValueType::to_string)
        };
        let demand = match &self.rule {
            Rule::Is(ty) => format!("be {}", spell(ty)),
            Rule::LanesAre(ty) => format!("be a vector of {}", spell(ty)),
            Rule::Pointer => "be a pointer".into(),
            Rule::Integer => "be an integer type".into(),
            Rule::Float => "be a floating-point type".into(),
            Rule::Vector => "be a vector".into(),
            Rule::Related(relation, other) => format!("{} {}", relation.demand(), name(*other)),
        };
        format!("{} must {demand}", name(self.value))
    }
}

/// The constraint as TableGen would spell it, with its arguments evaluated.
impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}<{}", self.rule.class(), self.value)?;
        match &self.rule {
            Rule::Is(ty) if ty.as_fixed() == Some(&ValueType::Other) => f.write_str(", OtherVT>"),
            Rule::Is(ty) | Rule::LanesAre(ty) => write!(f, ", {ty}>"),
            Rule::Related(_, other) => write!(f, ", {other}>"),
            _ => f.write_str(">"),
        }
    }
}
