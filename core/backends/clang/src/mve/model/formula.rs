//! A type as it is written, such as `VecOf<HalfSize<Scalar>>`, and what it comes to for one parameter type.

use std::rc::Rc;

use super::{LaneKind, Primitive, Scalar, Type, Vector};
use tdlab_backend::records::DefId;

pub(crate) struct Formula {
    /// The record that spells it; none for a dag nested in another.
    pub def: Option<DefId>,
    pub shape: Shape,
    pub operands: Vec<Rc<Formula>>,
    /// Operators in all, counting a shared one each time. This bounds the work of resolving.
    pub size: usize,
}

pub(crate) enum Shape {
    Fixed(Type),
    /// The entry of `params`.
    Parameter,
    /// A register of the first operand, or as many of it as the second has lanes.
    Vector,
    Predicate,
    Tuple(u32),
    Pointer {
        is_const: bool,
    },
    /// The size of the first operand with the kind of the second.
    CopyKind,
    Scale {
        times: u32,
        over: u32,
    },
}

/// Why a formula gives no type.
pub(crate) struct NoType {
    /// The innermost record that has none.
    pub def: Option<DefId>,
    pub reason: String,
}

impl Formula {
    pub fn resolve(&self, parameter: &Type, primitives: &[Primitive]) -> Result<Type, NoType> {
        let operand = |index: usize| {
            let resolved = self.operands.get(index).map(|operand| operand.resolve(parameter, primitives));
            resolved.transpose().map_err(|error| NoType { def: error.def.or(self.def), ..error })
        };
        let applied = self.shape.apply([operand(0)?, operand(1)?], parameter, primitives);
        applied.map_err(|reason| NoType { def: self.def, reason })
    }
}

impl Shape {
    fn apply(
        &self,
        [first, second]: [Option<Type>; 2],
        parameter: &Type,
        primitives: &[Primitive],
    ) -> Result<Type, String> {
        Ok(match *self {
            Self::Fixed(ref fixed) => fixed.clone(),
            Self::Parameter if *parameter == Type::Void => {
                return Err("it stands for the entry of `params`, which is `Void`".into());
            }
            Self::Parameter => parameter.clone(),
            Self::Vector => {
                let full = scalar(first)?.vector();
                let lanes = if second.is_some() { vector(second)?.lanes } else { full.lanes };
                Type::Vector(Vector { lanes, ..full })
            }
            Self::Predicate => match first.as_ref().and_then(Type::per_register) {
                Some(lanes) => Type::Predicate { lanes },
                None => return Err(mismatch("a number type", first)),
            },
            Self::Tuple(count) => Type::Tuple(vector(first)?, count),
            Self::Pointer { is_const } => {
                Type::Pointer { to: Rc::new(first.ok_or_else(|| mismatch("a type", None))?), is_const }
            }
            Self::CopyKind => {
                let bits = scalar(first)?.bits;
                find(primitives, scalar(second)?.kind, bits)?
            }
            Self::Scale { times, over } => {
                let Scalar { kind, bits, .. } = scalar(first)?;
                let scaled = bits.wrapping_mul(times).checked_div(over).ok_or("it divides a size by zero")?;
                find(primitives, kind, scaled)?
            }
        })
    }
}

fn scalar(operand: Option<Type>) -> Result<Scalar, String> {
    if let Some(Type::Scalar(scalar)) = operand {
        Ok(scalar)
    } else {
        Err(mismatch("a number type", operand))
    }
}

fn vector(operand: Option<Type>) -> Result<Vector, String> {
    if let Some(Type::Vector(vector)) = operand {
        Ok(vector)
    } else {
        Err(mismatch("a vector type", operand))
    }
}

fn mismatch(wanted: &str, found: Option<Type>) -> String {
    match found {
        Some(found) => format!("it needs {wanted}, but is given `{found}`"),
        None => format!("it lacks an operand, which should be {wanted}"),
    }
}

fn find(primitives: &[Primitive], kind: LaneKind, bits: u32) -> Result<Type, String> {
    let mut scalars = primitives.iter().map(|primitive| &primitive.scalar);
    match scalars.find(|scalar| (scalar.kind, scalar.bits) == (kind, bits)) {
        Some(scalar) => Ok(Type::Scalar(scalar.clone())),
        None if kind == LaneKind::Float => Err(format!("there is no {bits}-bit floating-point type")),
        None => Err(format!("there is no {bits}-bit integer type")),
    }
}
