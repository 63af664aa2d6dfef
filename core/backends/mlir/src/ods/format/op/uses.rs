//! Works out what each element of an op's format gives, and refuses one that is misplaced or repeated.

use std::ops::Range;

use tdlab_backend::intern::Map;

use super::member_of;
use crate::ods::format::flaw::{Flaw, Ruled};
use crate::ods::format::tree::{Directive, Element, Kind};
use crate::ods::model::{Member, Op, Role};

/// Something that a format may give once. A member is known by its position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Value(usize),
    Type(usize),
    AllValues(Role),
    AllTypes(Role),
    Attributes,
    Properties,
}

/// Where an element stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    /// The format itself, a group or a clause.
    Sequence,
    Custom,
    Ref,
}

pub struct Uses<'a, 'b> {
    op: &'b Op<'a>,
    format: &'b [Element<'b>],
    given: Map<Part, Range<usize>>,
}

fn misplaced(element: &Element<'_>, complaint: &str) -> Box<Flaw> {
    Flaw::error("format-misplaced", &element.range, format!("{} {complaint}", element.name()))
}

impl<'a, 'b> Uses<'a, 'b> {
    pub fn of(op: &'b Op<'a>, elements: &'b [Element<'b>]) -> Ruled<Self> {
        let mut uses = Self { op, format: elements, given: Map::default() };
        elements.iter().try_for_each(|element| uses.visit(element, Within::Sequence))?;
        Ok(uses)
    }

    /// Where the format gives just this part.
    pub fn place(&self, part: Part) -> Option<&Range<usize>> {
        self.given.get(&part)
    }

    /// Where the format gives a part, by itself or with all of its role.
    pub fn covering(&self, part: Part) -> Option<&Range<usize>> {
        self.place(part).or_else(|| match part {
            Part::Value(member) => self.place(Part::AllValues(self.op.members[member].role)),
            Part::Type(member) => self.place(Part::AllTypes(self.op.members[member].role)),
            _ => None,
        })
    }

    fn overlapping(&self, part: Part) -> Option<&Range<usize>> {
        let any =
            |role, each: fn(usize) -> Part| self.op.with_role(role).find_map(|(at, _)| self.place(each(at)));
        self.covering(part).or_else(|| match part {
            Part::AllValues(role) => any(role, Part::Value),
            Part::AllTypes(role) => any(role, Part::Type),
            _ => None,
        })
    }

    fn describe(&self, part: Part) -> String {
        match part {
            Part::Value(member) => self.op.members[member].describe(),
            Part::Type(member) => format!("the type of {}", self.op.members[member].describe()),
            Part::AllValues(role) => format!("one of the {}s", role.noun()),
            Part::AllTypes(role) => format!("the type of one of the {}s", role.noun()),
            Part::Attributes => "the dictionary of attributes".into(),
            Part::Properties => "the dictionary of properties".into(),
        }
    }

    fn give(&mut self, part: Part, element: &Element<'_>, within: Within) -> Ruled {
        if within == Within::Ref {
            // `ref($x)` wants `$x` itself, while `ref(type($x))` is content with `type(operands)`.
            let earlier = if matches!(part, Part::Type(_)) { self.covering(part) } else { self.place(part) };
            let Some(earlier) = earlier.cloned() else {
                let message = format!(
                    "`ref` hands on what has been parsed, and {} has not been yet",
                    self.describe(part)
                );
                return Err(Flaw::error("format-misplaced", &element.range, message)
                    .help("give it earlier in the format"));
            };
            self.given.insert(part, earlier);
        } else if let Some(earlier) = self.overlapping(part) {
            let flaw = Flaw::error(
                "format-repeated",
                &element.range,
                format!("{} is given twice", self.describe(part)),
            );
            let flaw = flaw.also(earlier, "it is first given here");
            return Err(if within == Within::Custom {
                flaw.help(format!("`ref({})` hands it on without parsing it again", element.text))
            } else {
                flaw
            });
        } else {
            self.given.insert(part, element.range.clone());
        }
        Ok(())
    }

    fn find(&self, name: &str, element: &Element<'_>) -> Ruled<usize> {
        self.op.find(name).ok_or_else(|| {
            let names: Vec<_> =
                self.op.members.iter().map(|it| &*it.name).filter(|it| !it.is_empty()).collect();
            let known = names.iter().map(|name| format!("`${name}`")).collect::<Vec<_>>().join(", ");
            let flaw =
                Flaw::error("format-unknown-variable", &element.range, format!("the op has no `${name}`"))
                    .suggest("$", name, element.unused(self.format, names.iter().copied()).into_iter())
                    .help(if names.is_empty() {
                        "it has no named members".into()
                    } else {
                        format!("it has {known}")
                    });
            self.with_places_to_declare(flaw)
        })
    }

    /// Points at where a missing member would go: after the one that the format has before it, or at a list's end.
    fn with_places_to_declare(&self, mut flaw: Box<Flaw>) -> Box<Flaw> {
        let name_of = |member: &Member<'_>| match member.name.is_empty() {
            true => member.piece.clone(),
            false => member.name_piece.clone(),
        };
        let given =
            (0..self.op.members.len()).filter_map(|at| Some((self.place(Part::Value(at))?.start, at)));
        let before = given.max().map(|(_, at)| &self.op.members[at]);
        if let Some(member) = before {
            let message = format!("the format has it after `${}`, which is declared here", member.name);
            flaw = flaw.note(&name_of(member), message);
        }
        for member in self.last_members().filter(|&last| before.is_none_or(|it| !std::ptr::eq(it, last))) {
            let list = match member.role {
                Role::Operand | Role::Attribute | Role::Property => "argument",
                role => role.noun(),
            };
            flaw = flaw.note(&name_of(member), format!("its {list}s end here, without it"));
        }
        flaw
    }

    /// The last of the op's arguments, of its results, of its regions and of its successors.
    fn last_members(&self) -> impl Iterator<Item = &Member<'a>> {
        let last_of = |role| self.op.with_role(role).last().map(|(_, member)| member);
        let others = [Role::Result, Role::Region, Role::Successor].into_iter().filter_map(last_of);
        self.op.members[..self.op.argument_count].last().into_iter().chain(others)
    }

    fn visit(&mut self, element: &Element<'_>, within: Within) -> Ruled {
        let in_sequence = || match within {
            Within::Sequence => Ok(()),
            _ => Err(misplaced(element, "cannot be an argument of `custom` or `ref`")),
        };
        match &element.kind {
            Kind::Literal(_) | Kind::Space => in_sequence(),
            Kind::Code if within == Within::Custom => Ok(()),
            Kind::Code => Err(misplaced(element, "can only be an argument of `custom`")
                .help("a keyword goes between backticks")),
            Kind::Variable(name) => self.variable(self.find(name, element)?, element, within),
            Kind::Group { then, otherwise } => {
                in_sequence()?;
                then.iter().chain(otherwise).try_for_each(|inner| self.visit(inner, Within::Sequence))
            }
            Kind::Clauses(clauses) => {
                in_sequence()?;
                clauses.iter().flatten().try_for_each(|inner| self.visit(inner, Within::Sequence))
            }
            &Kind::Directive(directive, _) => {
                if matches!(directive, Directive::Custom | Directive::FunctionalType) {
                    in_sequence()?;
                }
                self.directive(directive, element, within)
            }
        }
    }

    fn variable(&mut self, at: usize, element: &Element<'_>, within: Within) -> Ruled {
        let member = &self.op.members[at];
        if member.role != Role::Result {
            return self.give(Part::Value(at), element, within);
        }
        let typed = format!("type({})", element.text);
        let is_typed = Element::leaves(self.format).iter().any(|other| other.bare().text == typed);
        Err(misplaced(element, "is a result, which is named before the `=`; a format can only give its type")
            .note(&member.name_piece, "it is declared here")
            .replace(format!("Change to `{typed}`"), element.range.clone(), typed)
            .without_edit_if(|_, _| is_typed))
    }

    fn directive(&mut self, directive: Directive, element: &Element<'_>, within: Within) -> Ruled {
        let mut arguments = element.arguments().iter();
        let mut all = |role| match within {
            Within::Custom => {
                Err(misplaced(element, "cannot be an argument of `custom`").help("name each one"))
            }
            _ => self.give(Part::AllValues(role), element, within),
        };
        match directive {
            Directive::Operands => all(Role::Operand),
            Directive::Regions => all(Role::Region),
            Directive::Successors => all(Role::Successor),
            Directive::Results => Err(misplaced(element, "can only stand in `type` or `functional-type`")),
            Directive::AttrDict | Directive::AttrDictWithKeyword => {
                self.give(Part::Attributes, element, within)
            }
            Directive::PropDict if within == Within::Ref => {
                Err(misplaced(element, "cannot be an argument of `ref`"))
            }
            Directive::PropDict => self.give(Part::Properties, element, within),
            Directive::Type | Directive::FunctionalType => {
                arguments.try_for_each(|it| self.type_of(it, within))
            }
            Directive::Custom => arguments.try_for_each(|it| self.visit(it, Within::Custom)),
            Directive::Ref if within == Within::Custom => {
                arguments.try_for_each(|it| self.visit(it, Within::Ref))
            }
            Directive::Ref => Err(misplaced(element, "can only be an argument of `custom`")),
            Directive::Qualified => arguments.try_for_each(|it| self.qualified(it, within)),
            Directive::Params | Directive::Struct | Directive::Oilist => {
                Err(misplaced(element, "is only for the formats of types and attributes"))
            }
        }
    }

    fn qualified(&mut self, element: &Element<'_>, within: Within) -> Ruled {
        self.visit(element, within)?;
        let is_attribute = member_of(self.op, element).is_some_and(|member| member.role == Role::Attribute);
        if is_attribute || element.bare().is(Directive::Type) {
            return Ok(());
        }
        Err(misplaced(element, "cannot be `qualified`; only an attribute or a `type(...)` can"))
    }

    fn type_of(&mut self, element: &Element<'_>, within: Within) -> Ruled {
        let part = match element.kind {
            Kind::Variable(name) => {
                let at = self.find(name, element)?;
                let member = &self.op.members[at];
                if !member.role.has_type() {
                    let complaint = format!(
                        "is the op's {}, and `type` is only for operands and results",
                        member.role.noun()
                    );
                    return Err(misplaced(element, &complaint).note(&member.piece, "it is declared here"));
                }
                Part::Type(at)
            }
            Kind::Directive(Directive::Operands | Directive::Results, _) if within == Within::Custom => {
                return Err(misplaced(element, "cannot be in an argument of `custom`")
                    .help("name each one, as in `type($x)`"));
            }
            Kind::Directive(Directive::Operands, _) => Part::AllTypes(Role::Operand),
            Kind::Directive(Directive::Results, _) => Part::AllTypes(Role::Result),
            _ => {
                return Err(misplaced(
                    element,
                    "has no type; `type` takes an operand, a result, `operands` or `results`",
                ));
            }
        };
        self.give(part, element, within)
    }
}
