//! The rules of the format of a type or an attribute.

use std::ops::Range;

use super::flaw::{Flaw, Ruled};
use super::starts::{anchor_of, check_start};
use super::tree::{Directive, Element, Kind};
use crate::ods::model::{ByName, Parameter, Parametric};
use crate::ods::report::Piece;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    /// The format itself, or a group.
    Sequence,
    Struct,
    Custom,
}

struct Uses<'a, 'b> {
    parameters: &'b [Parameter<'a>],
    by_name: ByName,
    format: &'b [Element<'b>],
    /// Where each parameter is given.
    given: Vec<Option<Range<usize>>>,
}

pub fn check(parametric: &Parametric<'_>, elements: &[Element<'_>]) -> Vec<Flaw> {
    let parameters = &parametric.parameters;
    let by_name = ByName::new(parameters.len(), &|at| &parameters[at].name);
    let mut uses = Uses { parameters, by_name, format: elements, given: vec![None; parameters.len()] };
    let sound = elements.iter().try_for_each(|element| uses.visit(element, Within::Sequence));
    match sound.and_then(|()| uses.commas_after_structs(elements)) {
        Err(flaw) => vec![*flaw],
        Ok(()) => {
            (0..parameters.len()).filter_map(|at| uses.fault_of(at, elements)).map(|flaw| *flaw).collect()
        }
    }
}

fn misplaced(element: &Element<'_>, complaint: &str) -> Ruled {
    Err(Flaw::error("format-misplaced", &element.range, format!("{} {complaint}", element.name())))
}

impl<'a> Uses<'a, '_> {
    fn position(&self, name: &str) -> Option<usize> {
        self.by_name.find(name, &|at| &self.parameters[at].name).first().copied()
    }

    fn find(&self, name: &str, element: &Element<'_>) -> Ruled<usize> {
        self.position(name).ok_or_else(|| {
            let names = element.unused(self.format, self.parameters.iter().map(|parameter| &*parameter.name));
            Flaw::error("format-unknown-variable", &element.range, format!("there is no parameter `${name}`"))
                .suggest("$", name, names.into_iter())
                .note(&Piece::field("parameters"), "the parameters are declared here")
        })
    }

    /// The parameters that an element parses.
    fn parsed_by(&self, element: &Element<'_>) -> Vec<usize> {
        match element.kind {
            Kind::Variable(name) => self.position(name).into_iter().collect(),
            Kind::Directive(Directive::Params, _) => {
                (0..self.parameters.len()).filter(|&at| !self.parameters[at].is_self_type()).collect()
            }
            Kind::Directive(Directive::Ref, _) => Vec::new(),
            _ => element.arguments().iter().flat_map(|argument| self.parsed_by(argument)).collect(),
        }
    }

    fn give(&mut self, element: &Element<'_>) -> Ruled {
        for at in self.parsed_by(element) {
            if let Some(earlier) = self.given[at].replace(element.range.clone()) {
                let message = format!("parameter `${}` is given twice", self.parameters[at].name);
                return Err(Flaw::error("format-repeated", &element.range, message)
                    .also(&earlier, "it is first given here"));
            }
        }
        Ok(())
    }

    fn visit(&mut self, element: &Element<'_>, within: Within) -> Ruled {
        let arguments = element.arguments();
        match (&element.kind, within) {
            (Kind::Literal(_) | Kind::Space, Within::Sequence) | (Kind::Code, Within::Custom) => Ok(()),
            (Kind::Variable(name), _) => self.find(name, element).and_then(|_| self.give(element)),
            (Kind::Group { then, otherwise }, Within::Sequence) => self.group(element, then, otherwise),
            (Kind::Directive(Directive::Params, _), Within::Sequence | Within::Struct) => self.give(element),
            (Kind::Directive(Directive::Struct, _), Within::Sequence) => {
                if let Some(all) = arguments.iter().find(|it| it.is(Directive::Params) && arguments.len() > 1)
                {
                    return misplaced(all, "must be the only argument of `struct`");
                }
                arguments.iter().try_for_each(|it| self.visit(it, Within::Struct))
            }
            (Kind::Directive(Directive::Custom, _), Within::Sequence | Within::Struct) => {
                if within == Within::Struct
                    && !matches!(arguments, [one] if matches!(one.bare().kind, Kind::Variable(_)))
                {
                    return misplaced(
                        element,
                        "must have one parameter as its only argument when it is in a `struct`",
                    );
                }
                arguments.iter().try_for_each(|it| self.visit(it, Within::Custom))
            }
            (Kind::Directive(Directive::Ref, _), Within::Custom) => {
                arguments.iter().try_for_each(|it| self.refer(it.bare()))
            }
            (Kind::Directive(Directive::Qualified, _), _) => match element.bare().kind {
                Kind::Variable(_) => self.visit(element.bare(), within),
                _ => misplaced(element.bare(), "cannot be `qualified`; only a parameter can"),
            },
            (Kind::Code | Kind::Directive(Directive::Ref, _), _) => {
                misplaced(element, "can only be an argument of `custom`")
            }
            (_, Within::Struct) => misplaced(element, "cannot be an argument of `struct`"),
            (_, Within::Custom) => misplaced(element, "cannot be an argument of `custom`"),
            (_, Within::Sequence) => misplaced(element, "is only for the formats of operations"),
        }
    }

    fn refer(&self, element: &Element<'_>) -> Ruled {
        let Kind::Variable(name) = element.kind else {
            return misplaced(element, "cannot be an argument of `ref`");
        };
        match self.given[self.find(name, element)?] {
            Some(_) => Ok(()),
            None => misplaced(element, "has not been parsed yet, so `ref` cannot hand it on"),
        }
    }

    fn group(&mut self, group: &Element<'_>, then: &[Element<'_>], otherwise: &[Element<'_>]) -> Ruled {
        then.iter().chain(otherwise).try_for_each(|it| self.visit(it, Within::Sequence))?;
        let anchor = anchor_of(group, [then, otherwise], &|it| !self.parsed_by(it).is_empty())?;
        for element in then.iter().chain(otherwise) {
            let mut parsed = self.parsed_by(element).into_iter().map(|at| &self.parameters[at]);
            if let Some(parameter) = parsed.find(|parameter| !parameter.is_optional()) {
                let message = format!(
                    "parameter `${}` has no default, so it cannot be in an optional group",
                    parameter.name
                );
                return Err(Flaw::error("format-group", &element.range, message)
                    .note(&parameter.piece, "it is declared here")
                    .help(format!(
                        "declare it as `OptionalParameter<\"{}\">`, or with `DefaultValuedParameter`",
                        parameter.cpp_type
                    )));
            }
        }
        let takes_all = anchor.is(Directive::Params) || anchor.is(Directive::Struct);
        if !takes_all && self.parsed_by(anchor).is_empty() {
            let message = format!("{} cannot be an anchor, since it parses no parameter", anchor.name());
            return Err(Flaw::error("format-group", &anchor.range, message));
        }
        check_start(group, then)
    }

    fn commas_after_structs(&self, elements: &[Element<'_>]) -> Ruled {
        for (list, next) in elements.iter().zip(elements.iter().skip(1)) {
            let may_end_early = || self.parsed_by(list).iter().any(|&at| self.parameters[at].is_optional());
            if list.is(Directive::Struct) && next.literal() == Some(",") && may_end_early() {
                let message =
                    "a `struct` with optional parameters would take this comma for the start of another";
                return Err(Flaw::error("format-ambiguous", &next.range, message)
                    .also(&list.range, "the `struct` is here"));
            }
        }
        Ok(())
    }

    /// What is wrong with a parameter's being given or not.
    fn fault_of(&self, at: usize, elements: &[Element<'_>]) -> Option<Box<Flaw>> {
        let parameter: &Parameter<'a> = &self.parameters[at];
        let variable = format!("${}", parameter.name);
        match (&self.given[at], parameter.is_self_type()) {
            _ if parameter.is_optional() => None,
            (Some(range), true) => {
                let message = format!("`{variable}` is the attribute's own type, which MLIR prints after it");
                Some(Flaw::error("format-misplaced", range, message))
            }
            (None, false) => {
                let gap = elements.last().map_or(0..0, |last| last.range.clone());
                let flaw =
                    Flaw::error("format-incomplete", &gap, format!("parameter `{variable}` is missing"))
                        .note(&parameter.piece, "it is declared here, with no default");
                let comma = if self.given.iter().any(Option::is_some) { "`,` " } else { "" };
                Some(match elements.last().and_then(Element::literal) {
                    Some(">" | ")" | "]" | "}") => {
                        flaw.insert(&variable, gap.start, format!("{comma}{variable} "))
                    }
                    _ => flaw.insert(&variable, gap.end, format!(" {comma}{variable}")),
                })
            }
            _ => None,
        }
    }
}
