//! How an optional group starts, which is all that a parser has to tell whether it is there.

use super::flaw::{Flaw, Ruled};
use super::tree::{Directive, Element, Kind};

fn first<'a, 'b>(elements: &'b [Element<'a>]) -> Option<&'b Element<'a>> {
    elements.iter().find(|element| !element.is_space())
}

/// The one anchor of a group. `candidate` says which elements could be offered as one.
pub fn anchor_of<'a, 'b>(
    group: &Element<'a>,
    branches: [&'b [Element<'a>]; 2],
    candidate: &dyn Fn(&Element<'a>) -> bool,
) -> Ruled<&'b Element<'a>> {
    let all = || branches.into_iter().flatten();
    let mut anchors = all().filter(|element| element.is_anchor);
    match (anchors.next(), anchors.next()) {
        (Some(anchor), None) => Ok(anchor),
        (Some(first), Some(second)) => {
            let flaw = Flaw::error(
                "format-group",
                &second.range,
                "an optional group has one anchor, and this is a second",
            );
            Err(flaw.also(&first.range, "the first is here"))
        }
        (None, _) => {
            let flaw = Flaw::error("format-group", &group.range, "this optional group has no anchor")
                .help("put `^` after the element whose presence decides whether the group is printed");
            Err(match all().find(|element| candidate(element)) {
                Some(element) => {
                    let end = element.range.end;
                    flaw.replace(format!("Anchor it on {}", element.name()), end..end, "^".into())
                        .also(&element.range, "this could be it")
                }
                None => flaw,
            })
        }
    }
}

/// Refuses a group whose first element a parser cannot try without failing.
pub fn check_start(group: &Element<'_>, then: &[Element<'_>]) -> Ruled {
    let start = first(then).map(Element::bare);
    if start
        .is_some_and(|it| matches!(it.kind, Kind::Literal(_) | Kind::Variable(_)) || it.is(Directive::Custom))
    {
        return Ok(());
    }
    let name = start.map_or("a space".into(), Element::name);
    let message = format!(
        "an optional group cannot start with {name}, since the parser could not tell whether it is there"
    );
    Err(Flaw::error("format-group", &start.unwrap_or(group).range, message)
        .help("start it with a literal, a variable or `custom`"))
}

/// The literal that decides whether a group without another branch is parsed.
fn guard<'a, 'b>(element: &'b Element<'a>) -> Option<&'b Element<'a>> {
    match &element.kind {
        Kind::Group { then, otherwise } if otherwise.is_empty() => {
            first(then).filter(|it| it.literal().is_some())
        }
        _ => None,
    }
}

/// Warns of each group that, when it is left out, takes what follows it for its own start.
pub fn check(elements: &[Element<'_>]) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    for (at, element) in elements.iter().enumerate() {
        if let Kind::Group { then, otherwise } = &element.kind {
            flaws.extend(check(then).into_iter().chain(check(otherwise)));
        }
        let Some(start) = guard(element) else { continue };
        for next in elements[at + 1..].iter().filter(|next| !next.is_space()) {
            let next_start = guard(next).unwrap_or(next);
            if next_start.literal() == start.literal() {
                flaws.push(*alike(element, start, next, next_start));
            }
            if next_start.literal() == start.literal() || guard(next).is_none() {
                break;
            }
        }
    }
    flaws
}

fn anchor_name(group: &Element<'_>) -> String {
    let Kind::Group { then, .. } = &group.kind else { return "this".into() };
    let anchor = then.iter().find(|element| element.is_anchor);
    anchor.map_or("a group".into(), |anchor| format!("`{}`", anchor.text))
}

fn alike(
    group: &Element<'_>,
    start: &Element<'_>,
    next: &Element<'_>,
    next_start: &Element<'_>,
) -> Box<Flaw> {
    let (earlier, literal) = (anchor_name(group), start.text);
    let later = if guard(next).is_some() {
        format!("the {literal} of {}", anchor_name(next))
    } else {
        format!("this {literal}")
    };
    let message = format!(
        "when {earlier} is left out, the parser takes {later} for the start of its group, so what is printed may not parse back"
    );
    Flaw::warning("format-round-trip", &next_start.range, message)
        .also(&start.range, format!("the group of {earlier} starts alike"))
        .help("start each optional group with a keyword of its own")
}
