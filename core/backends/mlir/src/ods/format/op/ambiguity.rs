//! Finds neighbours in an op's format of which the first would swallow the second.

use super::member_of;
use super::optional::may_be_absent;
use crate::ods::format::flaw::{Flaw, Ruled};
use crate::ods::format::tree::{Directive, Element, Kind};
use crate::ods::model::{Op, Role};

pub fn check(op: &Op<'_>, elements: &[Element<'_>]) -> Ruled {
    let takes_type = |it: &Element<'_>| may_take_type(op, it);
    let colon = Neighbours { op, is_first: &takes_type, is_second: &|it| it.literal() == Some(":") };
    if let Err([attribute, colon]) = colon.walk(elements, None, false) {
        let message = format!(
            "an attribute may end with `: type`, so `{}` would take this `:` for its own",
            attribute.bare().text
        );
        return Err(Flaw::error("format-ambiguous", &colon.range, message)
            .also(&attribute.range, "its constraint does not fix its type")
            .help("put a literal between them, or use another mark than `:`"));
    }
    let is_region = |it: &Element<'_>| member_of(op, it).is_some_and(|member| member.role == Role::Region);
    let brace = Neighbours { op, is_first: &|it| it.is(Directive::AttrDict), is_second: &is_region };
    if let Err([dictionary, region]) = brace.walk(elements, None, false) {
        let message = format!("`attr-dict` would take the `{{` of region `{}` for its own", region.text);
        return Err(Flaw::error("format-ambiguous", &dictionary.range, message)
            .also(&region.range, "the region may come right after it")
            .replace(
                "Change to `attr-dict-with-keyword`".into(),
                dictionary.range.clone(),
                "attr-dict-with-keyword".into(),
            ));
    }
    clause_keywords(elements)
}

/// Whether an element is an attribute that is parsed in its general form.
fn may_take_type(op: &Op<'_>, element: &Element<'_>) -> bool {
    member_of(op, element).is_some_and(|member| {
        let is_general =
            member.constraint.text("storageType").is_none_or(|it| it.trim() == "::mlir::Attribute");
        member.role == Role::Attribute
            && !member.has_fixed_type()
            && (is_general || element.is(Directive::Qualified))
    })
}

/// Two kinds of element, of which the second must not come right after the first.
struct Neighbours<'a, 'b> {
    op: &'b Op<'a>,
    is_first: &'b dyn Fn(&Element<'_>) -> bool,
    is_second: &'b dyn Fn(&Element<'_>) -> bool,
}

impl Neighbours<'_, '_> {
    /// `open` is an element of the first kind that may be the last thing parsed. It gives the same for the
    /// end of `elements`, or a pair that meets. The first element of a group `is_guarded`, and always there.
    fn walk<'c, 'd>(
        &self,
        elements: &'d [Element<'c>],
        mut open: Option<&'d Element<'c>>,
        is_guarded: bool,
    ) -> Result<Option<&'d Element<'c>>, [&'d Element<'c>; 2]> {
        for (at, element) in elements.iter().enumerate() {
            if let Some(first) = open.filter(|_| (self.is_second)(element)) {
                return Err([first, element]);
            }
            if let Kind::Group { then, otherwise } = &element.kind {
                let ends = [self.walk(then, open, true)?, self.walk(otherwise, open, false)?];
                open = open.or(ends[0]).or(ends[1]);
            } else if (self.is_first)(element) {
                open = Some(element);
            } else if is_guarded && at == 0 || !self.may_print_nothing(element) {
                open = None;
            }
        }
        Ok(open)
    }

    fn may_print_nothing(&self, element: &Element<'_>) -> bool {
        let is_dictionary = element.is(Directive::AttrDict) || element.is(Directive::AttrDictWithKeyword);
        is_dictionary || element.is_space() || member_of(self.op, element).is_some_and(may_be_absent)
    }
}

/// An `oilist` goes on for as long as it meets one of its keywords.
fn clause_keywords(elements: &[Element<'_>]) -> Ruled {
    let mut keywords: Vec<&Element<'_>> = Vec::new();
    for element in elements {
        let starts: Vec<_> = match &element.kind {
            Kind::Clauses(clauses) => clauses.iter().filter_map(|clause| clause.first()).collect(),
            _ => vec![element],
        };
        for start in starts.iter().filter(|start| start.literal().is_some()) {
            if let Some(keyword) = keywords.iter().find(|keyword| keyword.literal() == start.literal()) {
                let message =
                    format!("the `oilist` before it would take this {} for a clause of its own", start.text);
                return Err(Flaw::error("format-ambiguous", &start.range, message)
                    .also(&keyword.range, "that clause is here"));
            }
        }
        match element.kind {
            Kind::Clauses(_) => keywords.extend(starts),
            _ => keywords.clear(),
        }
    }
    Ok(())
}
