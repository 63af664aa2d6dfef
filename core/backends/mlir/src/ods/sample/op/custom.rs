//! Writes an op by its `assemblyFormat`.

use super::instance::Instance;
use super::parts::{named, takes_first};
use crate::ods::format::tree::{Directive, Element, Kind};
use crate::ods::model::{Arity, Role, is_set, op_name};
use crate::ods::sample::line::{Greed, Line};
use crate::ods::sample::values::{Ty, bare_cpp};
use crate::ods::sample::{hole, is_keyword};

/// How the parser meets an element.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meeting {
    /// It looks whether anything optional is there.
    Tried,
    /// It is in a group that is known to be there.
    Expected,
}

struct Writer<'a, 'b> {
    instance: &'b Instance<'a, 'b>,
    /// The members that the format names.
    spelt: Vec<usize>,
    has_property_dictionary: bool,
    line: Line,
}

pub fn write(instance: &Instance<'_, '_>, format: &[Element<'_>]) -> Line {
    let name = op_name(instance.op.def);
    let mut writer = Writer {
        instance,
        spelt: named(instance.op, format),
        has_property_dictionary: format.iter().any(|it| it.is(Directive::PropDict)),
        line: instance.start(&name),
    };
    if !is_keyword(&name) {
        writer.line.doubt("its name is not one word, so only the generic form can be parsed");
    }
    format.iter().for_each(|element| writer.element(element, Meeting::Tried));
    writer.line
}

impl Writer<'_, '_> {
    fn member(&self, element: &Element<'_>) -> Option<usize> {
        if let Kind::Variable(name) = element.bare().kind { self.instance.op.find(name) } else { None }
    }

    fn element(&mut self, element: &Element<'_>, meeting: Meeting) {
        match &element.bare().kind {
            Kind::Literal(text) => self.line.literal(text, element),
            Kind::Space => self.line.space(element),
            Kind::Code => {}
            Kind::Variable(_) => {
                self.member(element).into_iter().for_each(|at| self.variable(at, element, meeting))
            }
            Kind::Directive(directive, arguments) => self.directive(*directive, arguments, element),
            Kind::Group { then, otherwise } => self.group(then, otherwise),
            Kind::Clauses(clauses) => self.clauses(clauses),
        }
    }

    fn is_unit(&self, element: &Element<'_>) -> bool {
        self.member(element)
            .is_some_and(|at| self.instance.slots[at].constant.as_ref().is_some_and(|it| it.is_unit()))
    }

    fn group(&mut self, then: &[Element<'_>], otherwise: &[Element<'_>]) {
        let Some(first) = then.iter().find(|it| !it.is_space()) else { return };
        let is_taken = takes_first(self.instance, then, otherwise);
        if !is_taken {
            self.absent(first);
        }
        for element in if is_taken { then } else { otherwise } {
            if std::ptr::eq(element, first) {
                self.element(element, Meeting::Tried);
            } else if !(element.is_anchor && self.is_unit(element)) {
                self.element(element, Meeting::Expected);
            }
        }
    }

    fn clauses(&mut self, clauses: &[Vec<Element<'_>>]) {
        for clause in clauses {
            let members = named(self.instance.op, clause);
            if members.iter().any(|&at| self.instance.slots[at].is_present) {
                let is_only_keyword = matches!(&clause[..], [_, only] if self.is_unit(only));
                let shown = if is_only_keyword { &clause[..1] } else { clause };
                shown.iter().for_each(|element| self.element(element, Meeting::Tried));
            }
        }
        clauses.iter().for_each(|clause| self.absent(&clause[0]));
    }

    /// Notes what the parser tries in vain at the start of a group.
    fn absent(&mut self, first: &Element<'_>) {
        if let Some(name) = first.custom_name() {
            return self.line.doubt(format!("the C++ of `custom<{name}>` decides how it is written"));
        }
        let member = self.member(first).map(|at| &self.instance.op.members[at]);
        self.line.beware(match (first.literal(), member.map(|it| it.role)) {
            (Some(literal), _) => Greed::of(literal),
            (_, Some(Role::Operand)) => Greed::Value,
            (_, Some(Role::Region)) => Greed::of("{"),
            (_, Some(_)) => Greed::Attribute,
            (_, None) => Greed::Type,
        });
    }

    fn variable(&mut self, at: usize, element: &Element<'_>, meeting: Meeting) {
        let (member, slot) = (&self.instance.op.members[at], &self.instance.slots[at]);
        let is_tried = meeting == Meeting::Tried && is_set(member.constraint, "isOptional");
        if !slot.is_present {
            if slot.constant.is_some() && !is_tried {
                self.line.doubt(format!("the format cannot do without `${}`", member.name));
            }
            return self.absent(element);
        }
        let Some(constant) = &slot.constant else {
            let names = slot.names.join(", ");
            self.line.value(&if self.is_nested(at) { format!("({names})") } else { names }, element);
            // After a value, `#` picks one of an op's results.
            self.line.beware(Greed::of("#"));
            if member.arity == Arity::Variadic {
                self.line.beware(Greed::of(","));
            }
            return;
        };
        constant.doubt.iter().for_each(|doubt| self.line.doubt(doubt));
        if is_tried && constant.whole.starts_with("array<") {
            self.line
                .doubt(format!("the parser cannot tell whether the dense array `${}` is there", member.name));
        }
        let is_whole = is_tried || element.is(Directive::Qualified);
        self.line.value(if is_whole { &constant.whole } else { &constant.short }, element);
    }

    fn is_nested(&self, at: usize) -> bool {
        self.instance.op.members[at].constraint.is_a("VariadicOfVariadic")
    }

    fn directive(&mut self, directive: Directive, arguments: &[Element<'_>], element: &Element<'_>) {
        match (directive, arguments) {
            (Directive::AttrDict, _) => self.dictionary("{", "}", element),
            (Directive::AttrDictWithKeyword, _) => self.dictionary("attributes {", "}", element),
            (Directive::PropDict, _) => self.dictionary("<{", "}>", element),
            (Directive::Operands, _) => self.all(Role::Operand, Greed::Value, element),
            (Directive::Regions, _) => self.all(Role::Region, Greed::of("{"), element),
            (Directive::Successors, _) => self.all(Role::Successor, Greed::of("^"), element),
            (Directive::Type, [of]) => self.type_of(of, element),
            (Directive::FunctionalType, [inputs, outputs]) => {
                let text = Instance::function_type(&self.types(inputs), &self.types(outputs));
                self.line.types(&text, element);
            }
            _ => {
                let name = element.custom_name().unwrap_or_default();
                self.line.value(&hole(name), element);
                self.line.doubt(format!("the C++ of `custom<{name}>` decides how it is written"));
            }
        }
    }

    fn all(&mut self, role: Role, if_none: Greed, element: &Element<'_>) {
        let names = self.instance.names(role);
        self.line.value(&names.join(", "), element);
        self.line.beware(if names.is_empty() { if_none } else { Greed::of(",") });
    }

    fn types(&self, of: &Element<'_>) -> Vec<&Ty> {
        match self.member(of) {
            Some(at) => self.instance.types_of(at),
            None => {
                self.instance.types(if of.is(Directive::Operands) { Role::Operand } else { Role::Result })
            }
        }
    }

    fn type_of(&mut self, of: &Element<'_>, element: &Element<'_>) {
        let (at, types) = (self.member(of), self.types(of));
        let member = at.map(|at| &self.instance.op.members[at]);
        let arity = member.map_or(Arity::Variadic, |it| it.arity);
        let class = member.and_then(|it| it.constraint.text("cppType")).map(|it| bare_cpp(&it));
        let may_be_short =
            arity == Arity::One && !element.is(Directive::Qualified) && !of.is(Directive::Qualified);
        let text = match types[..] {
            [Ty::Other(it)]
                if may_be_short && !it.body.is_empty() && it.classes.first() == class.as_ref() =>
            {
                it.body.clone()
            }
            [_, ..] if at.is_some_and(|at| self.is_nested(at)) => format!("({})", Instance::list(&types)),
            _ => Instance::list(&types),
        };
        self.line.types(&text, element);
        match (text.is_empty(), arity) {
            (true, Arity::Optional) => self.line.beware(Greed::Type),
            (true, _) => self.line.doubt(format!("`{}` cannot be parsed if it lists no type", element.text)),
            (false, Arity::Variadic) => self.line.beware(Greed::of(",")),
            (false, _) => {}
        }
    }

    /// Holds what the format does not name. With a `prop-dict`, that is where all of it goes.
    fn dictionary(&mut self, open: &str, close: &str, element: &Element<'_>) {
        let (mut entries, instance) = (Vec::new(), self.instance);
        if element.is(Directive::PropDict) == self.has_property_dictionary {
            let is_listed =
                |&at: &usize| self.has_property_dictionary || instance.op.members[at].role == Role::Attribute;
            let rest = (0..instance.slots.len()).filter(|at| !self.spelt.contains(at)).filter(is_listed);
            entries.extend(rest.filter_map(|at| instance.entry(at, &mut self.line)));
        }
        match entries.is_empty() {
            true => self.line.beware(Greed::of(if open == "{" {
                open
            } else {
                open.trim_end_matches([' ', '{'])
            })),
            false => self.line.spaced(&format!("{open}{}{close}", entries.join(", ")), element),
        }
    }
}
