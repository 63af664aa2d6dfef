//! Tells which of a built node's results and operands are its chain, its values and its glue.

use std::ops::Range;

use super::Built;
use crate::sdnode::model::{Profile, Property, ValueType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Result,
    Operand,
}

/// A result or an operand, counted as C++ does: chain and glue included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub side: Side,
    pub position: usize,
}

/// What a description asks of one side of a node.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub side: Side,
    pub has_chain: bool,
    pub has_glue: bool,
    pub may_have_glue: bool,
    /// The number of fixed values, unless any number will do.
    pub values: Option<usize>,
    pub is_variadic: bool,
}

/// How one side of a built node divides.
#[derive(Clone, Debug)]
pub struct Layout {
    pub shape: Shape,
    pub count: usize,
    pub chain: Option<usize>,
    pub values: Range<usize>,
    pub glue: Option<usize>,
}

impl Side {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Result => "result",
            Self::Operand => "operand",
        }
    }

    pub fn at(self, position: usize) -> Place {
        Place { side: self, position }
    }
}

impl Shape {
    pub fn of(side: Side, profile: &Profile, properties: &[Property]) -> Self {
        let has = |property| properties.contains(&property);
        let is_operand = side == Side::Operand;
        Self {
            side,
            has_chain: has(Property::HasChain),
            has_glue: has(if is_operand { Property::InGlue } else { Property::OutGlue }),
            may_have_glue: is_operand && has(Property::OptInGlue),
            values: if is_operand { profile.operand_count() } else { Some(profile.result_count()) },
            is_variadic: is_operand && has(Property::Variadic),
        }
    }

    pub fn least(self) -> usize {
        self.values.unwrap_or(0).saturating_add(usize::from(self.has_chain) + usize::from(self.has_glue))
    }

    pub fn most(self) -> Option<usize> {
        (self.values.is_some() && !self.is_variadic)
            .then(|| self.least().saturating_add(self.may_have_glue.into()))
    }
}

impl Layout {
    /// With the right count, places decide, as they do for LLVM. With a wrong one, types decide, so
    /// that one missing chain does not make every value after it look wrong.
    pub fn of(built: &Built, shape: Shape, profile: &Profile) -> Self {
        let count = built.count(shape.side);
        let is = |position: usize, ty: ValueType| built.ty(shape.side.at(position)) == Some(&ty);
        let has_too_many = shape.most().is_some_and(|most| count > most);
        let is_by_place = count >= shape.least() && !has_too_many;

        let glue = count.checked_sub(1).filter(|&last| {
            let is_optional_glue =
                count > shape.least() && (shape.most().is_some() || is(last, ValueType::Glue));
            if is_by_place {
                shape.has_glue || (shape.may_have_glue && is_optional_glue)
            } else {
                is(last, ValueType::Glue)
            }
        });
        let end = glue.unwrap_or(count);
        let (candidate, value_there) = match shape.side {
            Side::Result => (end.checked_sub(1), end as i64 - 1),
            Side::Operand => ((end > 0).then_some(0), profile.results),
        };
        let chain = candidate.filter(|&at| {
            if shape.has_chain {
                is_by_place || built.ty(shape.side.at(at)).is_none_or(|ty| *ty == ValueType::Other)
            } else {
                let is_a_value = shape.values == Some(end) && profile.states(value_there, &ValueType::Other);
                has_too_many && is(at, ValueType::Other) && !is_a_value
            }
        });
        let values = match shape.side {
            Side::Result => 0..chain.unwrap_or(end),
            Side::Operand => usize::from(chain.is_some())..end,
        };
        Self { shape, count, chain, values, glue }
    }

    pub fn has_right_count(&self) -> bool {
        self.count >= self.shape.least() && self.shape.most().is_none_or(|most| self.count <= most)
    }

    /// The place of the fixed value that is `nth` on this side.
    pub fn value(&self, nth: usize) -> Option<Place> {
        let is_there = nth < self.values.len() && self.shape.values.is_none_or(|fixed| nth < fixed);
        is_there.then(|| self.shape.side.at(self.values.start + nth))
    }

    /// The places after the fixed values.
    pub fn surplus(&self) -> Range<usize> {
        let fixed = self.shape.values.unwrap_or(usize::MAX).min(self.values.len());
        self.values.start + fixed..self.values.end
    }

    pub fn lacks_chain(&self) -> bool {
        self.shape.has_chain && self.chain.is_none()
    }

    pub fn lacks_glue(&self) -> bool {
        self.shape.has_glue && self.glue.is_none()
    }

    pub fn values_lacking(&self) -> usize {
        self.shape.values.unwrap_or(0).saturating_sub(self.values.len())
    }

    pub fn undescribed_chain(&self) -> Option<usize> {
        self.chain.filter(|_| !self.shape.has_chain)
    }

    pub fn undescribed_glue(&self) -> Option<usize> {
        self.glue.filter(|_| !self.shape.has_glue && !self.shape.may_have_glue)
    }
}
