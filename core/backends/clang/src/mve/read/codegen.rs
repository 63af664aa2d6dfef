//! What a record's `codegen` demands of each parameter type.

use std::rc::Rc;

use super::{BYTES_PER_STEP, Reader};
use crate::mve::mistake::{Mistake, Read};
use crate::mve::model::{Body, LaneKind, Type, Typed};
use crate::mve::spelling;
use tdlab_backend::records::{Def, ValueRef};

/// A record's `codegen`.
pub(super) struct Codegen<'a> {
    pub body: Rc<Body>,
    /// The types that it mentions, by `TypeId`.
    pub types: Vec<Mention<'a>>,
    /// An operator that takes its name's suffix from the parameter type.
    pub appends_kind: Option<Def<'a>>,
}

/// A type, and the operator that makes a demand of it.
pub(super) type Mention<'a> = (ValueRef<'a>, Option<(Def<'a>, Demand)>);

#[derive(Clone, Copy)]
pub(super) enum Demand {
    IntegerOrPointer,
    Pointer,
    Number,
}

impl Demand {
    fn is_met_by(self, ty: &Type) -> bool {
        match ty {
            Type::Pointer { .. } => !matches!(self, Self::Number),
            Type::Scalar(scalar) if scalar.kind == LaneKind::Float => matches!(self, Self::Number),
            Type::Scalar(_) => !matches!(self, Self::Pointer),
            _ => false,
        }
    }

    pub fn refusal(self, operator: Def<'_>) -> Box<Mistake> {
        match self {
            Self::IntegerOrPointer => {
                misuse(operator, "cannot convert a value: only an integer or pointer type can")
                    .with_help("use `bitcast` to keep the bits, or `sitofp` to keep the number")
            }
            Self::Pointer => misuse(operator, "needs a conversion to a pointer type, and then an alignment")
                .with_help("for example, `(address (CPtr<Vector> $p), 4)`"),
            Self::Number => misuse(operator, "needs a number type, such as `Scalar`"),
        }
    }
}

impl Codegen<'_> {
    /// What its types come to for one parameter type.
    pub fn resolve(&self, reader: &mut Reader<'_>, parameter: &Type) -> Read<Vec<Rc<Typed>>> {
        if let Some(operator) = self.appends_kind.filter(|_| parameter.kind().is_none()) {
            return Err(misuse(operator, "takes its suffix from the entry of `params`, which is `Void`"));
        }
        let mut types = Vec::with_capacity(self.types.len());
        for &(written, demand) in &self.types {
            let typed = reader.typed(written, parameter)?;
            match demand {
                Some((operator, demand)) if !demand.is_met_by(&typed.ty) => {
                    return Err(demand.refusal(operator));
                }
                _ => types.push(typed),
            }
        }
        Ok(types)
    }

    /// The nodes or variables that each of its intrinsics will have.
    pub fn size(&self) -> usize {
        match &*self.body {
            Body::Generated(script) => script.size() + self.types.len(),
            Body::Custom(variables) => {
                variables.iter().map(|(name, value)| 1 + (name.len() + value.len()) / BYTES_PER_STEP).sum()
            }
        }
    }
}

pub(super) fn misuse(operator: Def<'_>, problem: &str) -> Box<Mistake> {
    let problem = format!("`{}` {problem}", spelling::of_def(operator));
    Mistake::error("mve-bad-dag", problem).at(operator)
}
