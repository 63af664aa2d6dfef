//! Finds what a parser would lack to build the op: a member that is not given, or a type that is not known.

use std::ops::Range;

use super::uses::{Part, Uses};
use crate::ods::format::flaw::Flaw;
use crate::ods::format::tree::{Directive, Element};
use crate::ods::model::{Arity, Member, Op, Role, spelt};

struct Format<'a, 'b> {
    op: &'b Op<'a>,
    uses: &'b Uses<'a, 'b>,
    elements: &'b [Element<'b>],
}

pub fn check(op: &Op<'_>, uses: &Uses<'_, '_>, infers_results: bool, elements: &[Element<'_>]) -> Vec<Flaw> {
    let format = Format { op, uses, elements };
    let mut flaws = Vec::new();
    if uses.place(Part::Attributes).is_none() {
        flaws.push(*format.lacks_dictionary());
    }
    let gives_result_type = op.with_role(Role::Result).any(|(at, _)| uses.place(Part::Type(at)).is_some());
    let mut has_untyped = false;
    for (at, member) in op.members.iter().enumerate() {
        let must_be_given = matches!(member.role, Role::Operand | Role::Region | Role::Successor);
        let is_inferred = member.role == Role::Result && infers_results && !gives_result_type;
        if must_be_given && uses.covering(Part::Value(at)).is_none() {
            flaws.push(*format.lacks_member(member));
        } else if member.role.has_type() && !is_inferred && !has_untyped && !format.knows_type(at) {
            // One more type may give the others through a trait, so they are not reported with it.
            has_untyped = true;
            flaws.push(*format.lacks_type(at));
        }
    }
    flaws
}

impl Format<'_, '_> {
    fn end(&self) -> usize {
        self.elements.last().map_or(0, |last| last.range.end)
    }

    /// The element before which members are best added: the dictionary, or else the `:` of the types.
    fn tail(&self) -> Option<&Element<'_>> {
        let is_dictionary =
            |it: &&Element<'_>| it.is(Directive::AttrDict) || it.is(Directive::AttrDictWithKeyword);
        self.elements
            .iter()
            .find(is_dictionary)
            .or_else(|| self.elements.iter().rfind(|it| it.literal() == Some(":")))
    }

    /// What is underlined for something that is not there.
    fn gap(&self) -> Range<usize> {
        self.tail().or(self.elements.last()).map_or(0..0, |element| element.range.clone())
    }

    fn append(&self, flaw: Box<Flaw>, what: &str, text: &str) -> Box<Flaw> {
        flaw.insert(what, self.end(), format!("{}{text}", if self.elements.is_empty() { "" } else { " " }))
    }

    fn before_tail(&self, flaw: Box<Flaw>, what: &str, text: &str) -> Box<Flaw> {
        match self.tail() {
            Some(tail) => flaw.insert(what, tail.range.start, format!("{text} ")),
            None => self.append(flaw, what, text),
        }
    }

    fn lacks_dictionary(&self) -> Box<Flaw> {
        let flaw = Flaw::error("format-incomplete", &self.gap(), "`attr-dict` is missing")
            .help("every op needs it, for the attributes that the format does not name");
        self.before_tail(flaw, "attr-dict", "attr-dict")
    }

    fn lacks_member(&self, member: &Member<'_>) -> Box<Flaw> {
        let flaw = Flaw::error("format-incomplete", &self.gap(), format!("{} is missing", member.describe()))
            .note(&member.piece, "it is declared here");
        if member.name.is_empty() {
            return flaw.help(format!("give it a name, or use `{}s` for all of them", member.role.noun()));
        }
        let variable = format!("${}", member.name);
        let follows_another =
            self.op.with_role(member.role).any(|(at, _)| self.uses.place(Part::Value(at)).is_some());
        let text = match (member.role, member.arity) {
            (Role::Operand, Arity::Optional | Arity::Variadic) if follows_another => {
                format!("(`{}` {variable}^)?", member.name)
            }
            (Role::Operand | Role::Successor, _) if follows_another => format!("`,` {variable}"),
            _ => variable.clone(),
        };
        self.before_tail(flaw, &variable, &text)
    }

    fn lacks_type(&self, at: usize) -> Box<Flaw> {
        let member = &self.op.members[at];
        let range =
            self.uses.place(Part::Value(at)).cloned().or_else(|| Some(self.elements.last()?.range.clone()));
        let message =
            format!("the type of {} is not given, and the parser cannot work it out", member.describe());
        let reason = match member.has_fixed_type() {
            true => "it is declared here, and only its types can tell how many values it has".into(),
            false => {
                format!("it is declared here, and `{}` allows more than one type", spelt(member.constraint))
            }
        };
        let flaw =
            Flaw::error("format-incomplete", &range.unwrap_or(0..0), message).note(&member.piece, reason);
        if member.name.is_empty() {
            return flaw.help(format!(
                "give it a name and add its `type(...)`, or add `type({}s)`",
                member.role.noun()
            ));
        }
        let typed = format!("type(${})", member.name);
        let is_model = |&(other, it): &(usize, &Member<'_>)| it.role.has_type() && self.is_spelt(other);
        let help = match self.op.members.iter().enumerate().find(is_model) {
            Some((_, model)) => format!(
                "add `{typed}`; or if it is that of `${0}`, the trait `AllTypesMatch<[\"{0}\", \"{1}\"]>`",
                model.name, member.name
            ),
            None => format!("add `{typed}`"),
        };
        let ends_with_type = self.elements.last().is_some_and(|last| last.bare().is(Directive::Type));
        let separator = match (ends_with_type, member.role) {
            (false, _) => ":",
            (true, Role::Result) => "->",
            (true, _) => ",",
        };
        let flaw = match self.elements.last() {
            Some(last) => flaw.also_if_far(&last.range, "the format ends here, without it"),
            None => flaw,
        };
        self.append(flaw.help(help), &typed, &format!("`{separator}` {typed}"))
    }

    /// Whether the format spells a member's own type. One that is only inferred passes nothing on.
    fn is_spelt(&self, at: usize) -> bool {
        let part = if self.op.members[at].role == Role::Attribute { Part::Value(at) } else { Part::Type(at) };
        self.uses.place(part).is_some()
    }

    fn knows_type(&self, at: usize) -> bool {
        let member = &self.op.members[at];
        let is_counted = member.arity == Arity::One
            || member.role == Role::Operand && self.uses.place(Part::Value(at)).is_some();
        self.uses.covering(Part::Type(at)).is_some()
            || member.has_fixed_type() && is_counted
            || self.follows_by_trait(member)
    }

    fn follows_by_trait(&self, member: &Member<'_>) -> bool {
        let any_spelt = |names: Vec<String>| {
            names.iter().filter_map(|name| self.op.find(name)).any(|at| self.is_spelt(at))
        };
        let any_of_role = |role| self.op.with_role(role).any(|(at, _)| self.is_spelt(at));
        self.op.traits.iter().any(|it| {
            let links = |class, from, to| {
                it.def.is_a(class)
                    && it.names(to).iter().any(|name| *name == member.name)
                    && any_spelt(it.names(from))
            };
            match it.def.name_bytes() {
                b"SameTypeOperands" => member.role == Role::Operand && any_of_role(Role::Operand),
                b"SameOperandsAndResultType" => any_of_role(Role::Operand) || any_of_role(Role::Result),
                _ => {
                    links("AllTypesMatch", "values", "values")
                        || links("TypesMatchWith", "lhs", "rhs")
                        || links("ShapedTypeMatchesElementCountAndTypes", "shaped", "elements")
                }
            }
        })
    }
}
