//! Lists every way in which a built node departs from its description, and marks LLVM's first.

use std::sync::Arc;

use super::layout::Shape;
use super::{Built, Layout, Place, Producer, Side, Verdict, Violation, dump_name};
use crate::sdnode::checks::conjunction;
use crate::sdnode::model::{Constraint, Node, Profile, Property, Relation, Rule, ValueType};
use tdlab_backend::diagnostic::count;

/// How much of a description LLVM 22 has at hand when it verifies a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Nothing,
    Shape,
    Everything,
}

impl Reach {
    /// For a target-specific opcode with these descriptions.
    pub fn of(twins: &[&Arc<Node>]) -> Self {
        let Some(node) = twins.first() else { return Self::Nothing };
        if twins.iter().any(|twin| twin.shape_difference(node).is_some()) {
            Self::Nothing
        } else if twins.iter().any(|twin| twin.profile.constraints != node.profile.constraints) {
            Self::Shape
        } else {
            Self::Everything
        }
    }
}

struct Inspection<'a> {
    built: &'a Built,
    profile: &'a Profile,
    results: Layout,
    operands: Layout,
    violations: Vec<Violation>,
}

pub fn verify(built: &Arc<Built>, node: &Arc<Node>, mode: &str, width: Option<u32>, reach: Reach) -> Verdict {
    let mut inspection = Inspection::of_shape(built, &node.profile, &node.properties);
    let of_shape = inspection.violations.len();
    for (_, constraint) in node.profile.constraints_in_range() {
        inspection.check_constraint(constraint, mode, width);
    }
    let Inspection { results, operands, mut violations, .. } = inspection;

    // The generated table holds a profile's constraints last first, and LLVM walks that table.
    let shape = (0..of_shape).filter(|_| reach != Reach::Nothing);
    let types = (of_shape..violations.len()).rev().filter(|_| reach == Reach::Everything);
    let first = shape.chain(types).find(|&at| violations[at].is_verified);
    for (at, violation) in violations.iter_mut().enumerate() {
        violation.is_verified &= reach == Reach::Everything || reach == Reach::Shape && at < of_shape;
        violation.aborts = first == Some(at);
    }
    Verdict { built: built.clone(), node: node.clone(), results, operands, violations }
}

/// Whether the node would have the right shape if its description had these properties.
pub fn fits(built: &Built, profile: &Profile, properties: &[Property]) -> bool {
    Inspection::of_shape(built, profile, properties).violations.is_empty()
}

/// A place as LLVM's own messages call it.
fn name(place: Place) -> String {
    format!("{} #{}", place.side.noun(), place.position)
}

impl<'a> Inspection<'a> {
    fn of_shape(built: &'a Built, profile: &'a Profile, properties: &[Property]) -> Self {
        let [results, operands] = [Side::Result, Side::Operand]
            .map(|side| Layout::of(built, Shape::of(side, profile, properties), profile));
        let sides = [results.clone(), operands.clone()];
        let mut inspection = Self { built, profile, results, operands, violations: Vec::new() };
        for layout in &sides {
            if layout.has_right_count() {
                inspection.check_chain_and_glue(layout);
            } else {
                inspection.wrong_count(layout);
            }
            inspection.check_values(layout);
        }
        inspection
    }

    fn add(&mut self, code: &'static str, message: String, places: Vec<Place>, is_verified: bool) {
        self.violations.push(Violation { code, message, help: None, places, is_verified, aborts: false });
    }

    fn wrong_count(&mut self, layout: &Layout) {
        let (shape, side) = (layout.shape, layout.shape.side);
        let (bound, expected) = match shape.most() {
            Some(most) if most == shape.least() => ("", most),
            Some(most) if layout.count > most => ("at most ", most),
            _ => ("at least ", shape.least()),
        };
        let message = format!("{bound}{} expected, {} found", count(expected, side.noun()), layout.count);

        let surplus = if shape.is_variadic { 0..0 } else { layout.surplus() };
        let (chain, glue) = (layout.undescribed_chain(), layout.undescribed_glue());
        let listed = |verb: &str, chain: bool, values: usize, glue: bool| {
            let parts =
                [(chain, "a chain".into()), (values > 0, count(values, "value")), (glue, "glue".into())];
            let parts: Vec<String> =
                parts.into_iter().filter_map(|(is_so, part)| is_so.then_some(part)).collect();
            (!parts.is_empty()).then(|| format!("{verb} {}", conjunction(&parts)))
        };
        let lacking = listed("it lacks", layout.lacks_chain(), layout.values_lacking(), layout.lacks_glue());
        let extra =
            listed("the description has no place for", chain.is_some(), surplus.len(), glue.is_some());
        let differences: Vec<_> = lacking.into_iter().chain(extra).collect();
        self.violations.push(Violation {
            code: if side == Side::Result { "built-result-count" } else { "built-operand-count" },
            message,
            help: Some(differences.join(", and ")),
            places: chain.into_iter().chain(surplus).chain(glue).map(|position| side.at(position)).collect(),
            is_verified: true,
            aborts: false,
        });
    }

    fn check_chain_and_glue(&mut self, layout: &Layout) {
        let glue = if layout.shape.has_glue { "glue" } else { "glue or absent" };
        let wanted = [
            (layout.chain, ValueType::Other, "built-chain", "the chain", true),
            (layout.glue, ValueType::Glue, "built-glue", glue, layout.shape.has_glue),
        ];
        for (position, ty, code, what, is_verified) in wanted {
            if let Some(place) = position.map(|position| layout.shape.side.at(position))
                && let Some(actual) = self.built.ty(place).filter(|&actual| *actual != ty)
            {
                let message = format!("{} must be {what}, but is {}", name(place), dump_name(actual));
                self.add(code, message, vec![place], is_verified);
            }
        }
    }

    fn check_values(&mut self, layout: &Layout) {
        let side = layout.shape.side;
        let first_number = if side == Side::Result { 0 } else { self.profile.results };
        for (nth, position) in layout.values.clone().enumerate() {
            let place = side.at(position);
            let is_glue = self.built.ty(place) == Some(&ValueType::Glue);
            if layout.shape.is_variadic && layout.surplus().contains(&position) {
                let producer = self.built.operands.get(position).map(|operand| &operand.producer);
                if is_glue || matches!(producer, Some(Producer::Other | Producer::Type(_))) {
                    let message = format!("variadic {} must be a register or a register mask", name(place));
                    self.add("built-variadic", message, vec![place], true);
                }
            } else if is_glue
                && layout.has_right_count()
                && !self.profile.states(first_number.saturating_add(nth as i64), &ValueType::Glue)
            {
                self.add(
                    "built-glue",
                    format!("{} is glue, where a value belongs", name(place)),
                    vec![place],
                    false,
                );
            }
        }
    }

    fn place_of(&self, value: i64) -> Option<Place> {
        match value.checked_sub(self.profile.results)? {
            ..0 => self.results.value(value.try_into().ok()?),
            nth => self.operands.value(nth.try_into().ok()?),
        }
    }

    fn check_constraint(&mut self, constraint: &Constraint, mode: &str, width: Option<u32>) {
        let Some(places) = constraint.values().map(|value| self.place_of(value)).collect::<Option<Vec<_>>>()
        else {
            // With a fixed count, the count itself is the violation.
            let is_absent = |value| value >= self.profile.results && self.place_of(value).is_none();
            if self.profile.operands < 0
                && self.operands.has_right_count()
                && constraint.values().any(is_absent)
            {
                let message = format!("`{constraint}` speaks of an operand that is not there");
                self.add("built-operand-count", message, Vec::new(), false);
            }
            return;
        };
        let mut types: Vec<_> = places.iter().map(|&place| self.built.ty(place).cloned()).collect();
        let mut holds = types[0].as_ref().is_none_or(|ty| constraint.rule.admits(ty, mode, width));
        if let Rule::Related(relation, _) = constraint.rule {
            if relation == Relation::NamesSmaller && holds {
                let operand =
                    self.built.operands.get(places[0].position).filter(|_| places[0].side == Side::Operand);
                types[0] = match operand.map(|operand| &operand.producer) {
                    Some(Producer::Type(named)) => Some(named.clone()),
                    _ => None,
                };
            }
            holds &= match (&types[0], &types[1]) {
                (Some(this), Some(other)) => relation.holds(this, other),
                _ => true,
            };
        }
        if holds {
            return;
        }

        let demand =
            constraint.in_words(|value| self.place_of(value).map(name).unwrap_or_default(), Some(mode));
        let is_about_pointers = constraint.rule == Rule::Pointer
            || constraint
                .rule
                .stated_type()
                .and_then(|ty| ty.in_mode(mode))
                .is_some_and(|ty| ty.is_named("iPTR"));
        let setting = match (width, constraint.rule.stated_type()) {
            (Some(width), _) if is_about_pointers => format!(" of {width} bits"),
            (_, Some(ty)) if ty.as_fixed().is_none() => format!(" in mode {mode}"),
            _ => String::new(),
        };
        let actual = match &types[..] {
            [Some(this), Some(other)] => format!("they are {this} and {other}"),
            _ => format!("is {}", types[0].as_ref().map(ToString::to_string).unwrap_or_default()),
        };
        self.violations.push(Violation {
            code: "built-type",
            message: format!("{demand}{setting}, but {actual}"),
            help: Some(format!("the profile has `{constraint}`")),
            places,
            // Of the thirteen kinds, LLVM 22 checks the two that state a type.
            is_verified: constraint.rule.stated_type().is_some(),
            aborts: false,
        });
    }
}
