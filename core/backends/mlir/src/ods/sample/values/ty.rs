//! The types that samples are made of, and what MLIR's C++ would say of each.

use std::fmt;
use std::rc::Rc;

use crate::ods::sample::hole;

/// Each float's name in IR, its C++ class and its width.
const FLOATS: &[(&str, &str, i64)] = &[
    ("f32", "Float32Type", 32),
    ("f64", "Float64Type", 64),
    ("f16", "Float16Type", 16),
    ("bf16", "BFloat16Type", 16),
    ("f80", "Float80Type", 80),
    ("f128", "Float128Type", 128),
    ("tf32", "FloatTF32Type", 19),
    ("f8E5M2", "Float8E5M2Type", 8),
    ("f8E4M3FN", "Float8E4M3FNType", 8),
    ("f8E8M0FNU", "Float8E8M0FNUType", 8),
    ("f4E2M1FN", "Float4E2M1FNType", 4),
];

/// The other classes of which it is known which built-in types are in them.
const CLASSES: &[&str] = &[
    "IntegerType",
    "IndexType",
    "FloatType",
    "NoneType",
    "FunctionType",
    "TupleType",
    "ComplexType",
    "ShapedType",
    "VectorType",
    "FixedVectorType",
    "ScalableVectorType",
    "TensorType",
    "RankedTensorType",
    "UnrankedTensorType",
    "BaseMemRefType",
    "MemRefType",
    "UnrankedMemRefType",
];

const HIGHEST_RANK: i64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Signless,
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Tensor,
    MemRef,
    Vector,
    ScalableVector,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ty {
    Integer(Sign, i64),
    Index,
    /// A position in [`FLOATS`].
    Float(usize),
    None,
    Function,
    Tuple,
    Complex(Rc<Ty>),
    /// With no shape it is unranked.
    Shaped(Container, Option<Vec<i64>>, Rc<Ty>),
    Other(Rc<Other>),
}

/// A dialect's own type, or one that only C++ knows.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Other {
    /// Its C++ class, and then those of its interfaces.
    pub classes: Vec<String>,
    pub whole: String,
    /// What follows its name, which is all that an op prints if it takes no other class.
    pub body: String,
    pub doubt: Option<String>,
}

impl Ty {
    pub const I1: Self = Self::Integer(Sign::Signless, 1);
    pub const I32: Self = Self::Integer(Sign::Signless, 32);

    pub const F32: Self = Self::Float(0);

    pub fn unknown(what: &str, doubt: String) -> Self {
        Self::Other(Rc::new(Other { whole: hole(what), doubt: Some(doubt), ..Other::default() }))
    }

    pub fn doubt(&self) -> Option<&str> {
        if let Self::Other(other) = self { other.doubt.as_deref() } else { None }
    }

    pub fn element(&self) -> Option<&Self> {
        if let Self::Complex(element) | Self::Shaped(.., element) = self { Some(element) } else { None }
    }

    pub fn shape(&self) -> Option<&[i64]> {
        if let Self::Shaped(_, shape, _) = self { shape.as_deref() } else { None }
    }

    pub fn width(&self) -> Option<i64> {
        match *self {
            Self::Integer(_, width) => Some(width),
            Self::Float(at) => Some(FLOATS[at].2),
            _ => None,
        }
    }

    /// The same shape of another element, or that element if it has no shape.
    pub fn with_element(&self, element: Self) -> Self {
        match self {
            Self::Shaped(container, shape, _) => Self::Shaped(*container, shape.clone(), element.into()),
            _ => element,
        }
    }

    /// Whether it is of a C++ class, if that is known.
    pub fn is_a(&self, class: &str) -> Option<bool> {
        if class == "Type" {
            return Some(true);
        }
        let is_built_in = CLASSES.contains(&class) || FLOATS.iter().any(|it| it.1 == class);
        let own: &[&str] = match self {
            Self::Other(other) if other.classes.is_empty() => return None,
            Self::Other(other) if !is_built_in => {
                let is_it = |it: &String| {
                    it.strip_suffix(class).is_some_and(|rest| rest.is_empty() || rest.ends_with("::"))
                };
                return other.classes.iter().any(is_it).then_some(true);
            }
            Self::Other(_) => &[],
            Self::Integer(..) => &["IntegerType"],
            Self::Index => &["IndexType"],
            &Self::Float(at) => &["FloatType", FLOATS[at].1],
            Self::None => &["NoneType"],
            Self::Function => &["FunctionType"],
            Self::Tuple => &["TupleType"],
            Self::Complex(_) => &["ComplexType"],
            Self::Shaped(container, shape, _) => match (container, shape.is_some()) {
                (Container::Tensor, true) => &["ShapedType", "TensorType", "RankedTensorType"],
                (Container::Tensor, false) => &["ShapedType", "TensorType", "UnrankedTensorType"],
                (Container::MemRef, true) => &["ShapedType", "BaseMemRefType", "MemRefType"],
                (Container::MemRef, false) => &["ShapedType", "BaseMemRefType", "UnrankedMemRefType"],
                (Container::Vector, _) => &["ShapedType", "VectorType", "FixedVectorType"],
                (Container::ScalableVector, _) => &["ShapedType", "VectorType", "ScalableVectorType"],
            },
        };
        is_built_in.then(|| own.contains(&class))
    }

    /// What a C++ method such as `isSignlessInteger(32)` answers.
    pub fn is(&self, method: &str, width: Option<i64>) -> Option<bool> {
        let is_integer = |wanted: Option<Sign>| match *self {
            Self::Integer(sign, own) => {
                wanted.is_none_or(|it| it == sign) && width.is_none_or(|it| it == own)
            }
            _ => false,
        };
        let (is_index, is_float) = (*self == Self::Index, matches!(self, Self::Float(_)));
        Some(match method {
            "isInteger" => is_integer(None),
            "isSignlessInteger" | "isSignless" => is_integer(Some(Sign::Signless)),
            "isSignedInteger" | "isSigned" => is_integer(Some(Sign::Signed)),
            "isUnsignedInteger" | "isUnsigned" => is_integer(Some(Sign::Unsigned)),
            "isIndex" => is_index,
            "isIntOrIndex" => is_integer(None) || is_index,
            "isIntOrFloat" => is_integer(None) || is_float,
            "isIntOrIndexOrFloat" => is_integer(None) || is_index || is_float,
            "isSignlessIntOrIndex" => is_integer(Some(Sign::Signless)) || is_index,
            "isSignlessIntOrFloat" => is_integer(Some(Sign::Signless)) || is_float,
            "isSignlessIntOrIndexOrFloat" => is_integer(Some(Sign::Signless)) || is_index || is_float,
            "hasRank" | "hasStaticShape" | "isStrided" => self.shape().is_some(),
            "isScalable" | "allDimsScalable" => matches!(self, Self::Shaped(Container::ScalableVector, ..)),
            "hasTrait<ValueSemantics>" => matches!(self, Self::Shaped(it, ..) if *it != Container::MemRef),
            _ => {
                let name = method.strip_prefix("is")?;
                *self == Self::Float(FLOATS.iter().position(|it| it.0.eq_ignore_ascii_case(name))?)
            }
        })
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(Sign::Signless, width) => write!(f, "i{width}"),
            Self::Integer(Sign::Signed, width) => write!(f, "si{width}"),
            Self::Integer(Sign::Unsigned, width) => write!(f, "ui{width}"),
            Self::Index => f.write_str("index"),
            Self::Float(at) => f.write_str(FLOATS[*at].0),
            Self::None => f.write_str("none"),
            Self::Function => f.write_str("() -> ()"),
            Self::Tuple => f.write_str("tuple<i32, f32>"),
            Self::Complex(element) => write!(f, "complex<{element}>"),
            Self::Other(other) => f.write_str(&other.whole),
            Self::Shaped(container, shape, element) => {
                let (name, open, close) = match container {
                    Container::Tensor => ("tensor", "", ""),
                    Container::MemRef => ("memref", "", ""),
                    Container::Vector => ("vector", "", ""),
                    Container::ScalableVector => ("vector", "[", "]"),
                };
                write!(f, "{name}<{}", if shape.is_none() { "*x" } else { "" })?;
                shape.iter().flatten().try_for_each(|size| write!(f, "{open}{size}{close}x"))?;
                write!(f, "{element}>")
            }
        }
    }
}

/// The types to try, the plainest first. `numbers` are those that a constraint mentions, any of which may
/// be a width, a length or a rank.
pub fn candidates(numbers: &[i64], of_dialects: &[Ty]) -> Vec<Ty> {
    let with_numbers = |usual: &[i64]| -> Vec<i64> {
        usual.iter().chain(numbers.iter().filter(|&it| *it > 0 && !usual.contains(it))).copied().collect()
    };
    let widths = with_numbers(&[32, 64, 1, 8, 16]);
    let integers = |sign| widths.iter().map(move |&width| Ty::Integer(sign, width));
    let mut elements = vec![Ty::I32, Ty::F32, Ty::Index];
    elements.extend(integers(Sign::Signless).skip(1).chain((1..FLOATS.len()).map(Ty::Float)));
    elements.extend(integers(Sign::Signed).chain(integers(Sign::Unsigned)));

    let mut all = elements.clone();
    all.extend([Ty::F32, Ty::Float(1), Ty::I32].map(|element| Ty::Complex(element.into())));
    elements.swap(0, 1);
    let ranks = numbers.iter().filter(|&&rank| rank == 0 || (3..=HIGHEST_RANK).contains(&rank));
    let mut shapes = vec![Some(vec![4, 4])];
    shapes.extend(with_numbers(&[4]).into_iter().map(|length| Some(vec![length])));
    shapes.extend(ranks.map(|&rank| Some(vec![4; rank as usize])).chain([None]));
    for container in [Container::Tensor, Container::MemRef, Container::Vector, Container::ScalableVector] {
        if container == Container::Vector {
            shapes.swap(0, 1);
            shapes.pop();
        }
        for shape in &shapes {
            all.extend(elements.iter().map(|it| Ty::Shaped(container, shape.clone(), it.clone().into())));
        }
    }
    all.extend([Ty::Function, Ty::Tuple, Ty::None]);
    all.extend_from_slice(of_dialects);
    all
}
