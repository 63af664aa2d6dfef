//! A node's description: its opcode, its profile and its properties.

use std::sync::Arc;

use super::{Constraint, DEFAULT_MODE, ModalType, Rule, ValueType, mode_order};
use tdlab_backend::order::sorted;
use tdlab_backend::records::DefId;
use tdlab_backend::source::Span;

/// An `SDTypeProfile`.
#[derive(Debug)]
pub struct Profile {
    pub id: DefId,
    pub name: String,
    pub is_anonymous: bool,
    pub span: Span,
    pub results: i64,
    /// Negative for any number.
    pub operands: i64,
    pub constraints: Vec<Constraint>,
}

/// An `SDNode`.
#[derive(Debug)]
pub struct Node {
    pub id: DefId,
    pub name: String,
    pub span: Span,
    pub opcode: String,
    /// The place of the first `::` in the opcode.
    pub(super) separator: Option<usize>,
    pub profile: Arc<Profile>,
    /// As written, repeats and all.
    pub properties: Vec<Property>,
    pub is_strict_fp: bool,
    pub target_flags: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    HasChain,
    OutGlue,
    InGlue,
    OptInGlue,
    Variadic,
    MemOperand,
    MayLoad,
    MayStore,
    SideEffect,
    Commutative,
    Associative,
}

impl Property {
    pub const ALL: [Self; 11] = {
        use Property::*;
        [
            HasChain,
            OutGlue,
            InGlue,
            OptInGlue,
            Variadic,
            MemOperand,
            MayLoad,
            MayStore,
            SideEffect,
            Commutative,
            Associative,
        ]
    };

    /// Those that reach the generated table, in the order in which it lists them.
    pub const GENERATED: [Self; 6] =
        [Self::HasChain, Self::OutGlue, Self::InGlue, Self::OptInGlue, Self::Variadic, Self::MemOperand];

    /// The name of its def.
    pub fn name(self) -> &'static str {
        match self {
            Self::HasChain => "SDNPHasChain",
            Self::OutGlue => "SDNPOutGlue",
            Self::InGlue => "SDNPInGlue",
            Self::OptInGlue => "SDNPOptInGlue",
            Self::Variadic => "SDNPVariadic",
            Self::MemOperand => "SDNPMemOperand",
            Self::MayLoad => "SDNPMayLoad",
            Self::MayStore => "SDNPMayStore",
            Self::SideEffect => "SDNPSideEffect",
            Self::Commutative => "SDNPCommutative",
            Self::Associative => "SDNPAssociative",
        }
    }
}

impl Profile {
    pub fn result_count(&self) -> usize {
        usize::try_from(self.results.max(0)).unwrap_or(usize::MAX)
    }

    /// The number of fixed operands, unless any number will do.
    pub fn operand_count(&self) -> Option<usize> {
        (self.operands >= 0).then(|| usize::try_from(self.operands).unwrap_or(usize::MAX))
    }

    /// The number of results and operands, unless it is open.
    pub fn value_count(&self) -> Option<i64> {
        (self.operands >= 0).then(|| self.results.saturating_add(self.operands))
    }

    pub fn has_value(&self, value: i64) -> bool {
        value >= 0 && self.value_count().is_none_or(|count| value < count)
    }

    /// The constraints that mention only values which exist, each with its place in the list.
    pub fn constraints_in_range(&self) -> impl DoubleEndedIterator<Item = (usize, &Constraint)> {
        self.constraints
            .iter()
            .enumerate()
            .filter(|(_, each)| each.values().all(|value| self.has_value(value)))
    }

    /// Whether a constraint gives the value exactly this type.
    pub fn states(&self, value: i64, ty: &ValueType) -> bool {
        let is_it = |rule: &Rule| matches!(rule, Rule::Is(stated) if stated.as_fixed() == Some(ty));
        self.constraints.iter().any(|each| each.value == value && is_it(&each.rule))
    }

    /// `result 0` or `operand 2`, where operands are counted without the chain.
    pub fn value_name(&self, value: i64) -> String {
        if value < self.results {
            format!("result {value}")
        } else {
            format!("operand {}", value.saturating_sub(self.results))
        }
    }

    /// The modes that the profile can tell apart: those in which all of its types are defined, or
    /// failing that all which it mentions. Never empty.
    pub fn modes(&self) -> Vec<&str> {
        let types: Vec<&ModalType> =
            self.constraints.iter().filter_map(|each| each.rule.stated_type()).collect();
        let modes = types.iter().flat_map(|ty| ty.entries()).map(|(mode, _)| &**mode);
        let mut modes = sorted(modes, |left, right| mode_order(left, right));
        modes.dedup();
        let is_complete = |mode: &&str| types.iter().all(|ty| ty.in_mode(mode).is_some());
        if modes.iter().any(is_complete) {
            modes.retain(is_complete);
        }
        if modes.is_empty() { vec![DEFAULT_MODE] } else { modes }
    }
}

impl Node {
    pub fn has(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }

    /// The opcode's namespace and enumerator, if it has both.
    pub fn opcode_parts(&self) -> Option<(&str, &str)> {
        let (namespace, name) = (&self.opcode[..self.separator?], &self.opcode[self.separator? + 2..]);
        (!namespace.is_empty() && !name.is_empty()).then_some((namespace, name))
    }

    /// Whether the opcode is a target's own, rather than one of `ISD`.
    pub fn is_target_specific(&self) -> bool {
        self.opcode_parts().is_some_and(|(namespace, _)| namespace != "ISD")
    }

    /// What keeps two descriptions of one opcode from sharing an entry of the generated table, said
    /// of this one.
    pub fn shape_difference(&self, other: &Self) -> Option<String> {
        let numbers = [
            ("result count", self.profile.results, other.profile.results),
            ("operand count", self.profile.operands, other.profile.operands),
            ("`IsStrictFP`", self.is_strict_fp.into(), other.is_strict_fp.into()),
            ("`TSFlags`", self.target_flags.into(), other.target_flags.into()),
        ];
        if let Some((what, ours, theirs)) = numbers.into_iter().find(|(_, ours, theirs)| ours != theirs) {
            return Some(format!("its {what} is {ours} in `{}` and {theirs} in `{}`", self.name, other.name));
        }
        let property = Property::GENERATED.into_iter().find(|&each| self.has(each) != other.has(each))?;
        let (with, without) = if self.has(property) { (self, other) } else { (other, self) };
        Some(format!("`{}` has `{}` and `{}` does not", with.name, property.name(), without.name))
    }
}
