//! Finds the assignment that is to blame for each lost predicate, and words one finding for each.

use super::machine::Witness;
use super::{FINAL, Loss};
use tdlab_backend::diagnostic::{Diagnostic, count};
use tdlab_backend::intern::Map;
use tdlab_backend::names::Symbol;
use tdlab_backend::records::{AssignmentKind, Kind, Records, Value};
use tdlab_backend::source::Span;

/// The predicates that a message names, and the assignments of pseudos that notes point at.
const MOST_NAMED: usize = 3;
const MOST_NOTES: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// The `let` that overrode the predicate, or where there is none, the place that passes the pseudo.
    culprit: Span,
    /// The field that the `let` sets.
    overridden: Option<Symbol>,
    /// The pseudo's assignment.
    source: Span,
    witness: Option<Witness>,
}

impl Verdict {
    pub fn of(loss: &Loss, witness: Option<Witness>, records: &Records) -> Option<Self> {
        let last = |def, field| Some(records.last_assignment(records.def_data(def).origin, field)?.0);
        let last_let = |field| last(loss.real, field).filter(|it| it.kind != AssignmentKind::Declaration);
        let lost = Value::def(loss.predicate);
        let has_it = records.field_of_def(loss.real, loss.field).is_some_and(|value| {
            value == lost || records.parts_of_kind(value, Kind::List).is_some_and(|list| list.contains(&lost))
        });
        let of_final = || last_let(records.names.find(FINAL.as_bytes())?);
        let culprit = last_let(loss.field).filter(|_| !has_it).or_else(of_final);
        let source = last(loss.pseudo, loss.field)?;
        Some(Self {
            culprit: culprit.map_or(loss.passed, |it| it.span.to(it.value_span)),
            overridden: culprit.map(|it| it.field),
            source: source.span.to(source.value_span),
            witness,
        })
    }
}

type Case<'a> = (&'a Loss, Verdict);

/// Cases with the same key, in the order in which the keys first occur.
fn grouped<'a>(
    cases: impl Iterator<Item = Case<'a>>,
    key: fn(&Case<'a>) -> (Span, usize),
) -> Vec<Vec<Case<'a>>> {
    let (mut groups, mut known) = (Vec::<Vec<_>>::new(), Map::default());
    for case in cases {
        let at = *known.entry(key(&case)).or_insert(groups.len());
        groups.resize_with(groups.len().max(at + 1), Vec::new);
        groups[at].push(case);
    }
    groups
}

pub(super) fn findings(cases: &[(Loss, Verdict)], records: &Records, out: &mut Vec<Diagnostic>) {
    let cases = cases.iter().map(|(loss, verdict)| (loss, *verdict));
    out.extend(grouped(cases, |(_, it)| (it.culprit, 0)).iter().map(|cases| finding(cases, records)));
}

fn finding(cases: &[Case<'_>], records: &Records) -> Diagnostic {
    let name = |def| records.def_at(def).name();
    let (first, verdict) = cases[0];
    let mut reals: Vec<_> = cases.iter().map(|(loss, _)| name(loss.real).into_owned()).collect();
    reals.dedup();
    let by_predicate = grouped(cases.iter().copied(), |(loss, _)| (Span::default(), loss.predicate.index()));
    let mut lost: Vec<_> =
        by_predicate.iter().take(MOST_NAMED).map(|it| format!("`{}`", name(it[0].0.predicate))).collect();
    if by_predicate.len() > MOST_NAMED {
        lost.push(count(by_predicate.len() - MOST_NAMED, "other predicate"));
    }
    let last = lost.pop().unwrap_or_default();
    let lost = if lost.is_empty() { last } else { format!("{} and {last}", lost.join(", ")) };
    let (who, whose) = match &reals[..] {
        [one] => (format!("`{one}` loses"), "its pseudo requires"),
        many => (format!("{} instructions lose", many.len()), "their pseudos require"),
    };
    let field = records.names.text(first.field);
    let (how, help) = match verdict.overridden.map(|field| records.names.text(field)) {
        Some(set) if set == FINAL => (
            format!("this `let` overrides `{set}`"),
            format!("a `let` replaces the whole list; include the pseudo's `{field}` in it"),
        ),
        Some(set) => (
            format!("this `let` overrides `{set}`"),
            format!(
                "take `{set}` from the pseudo, and put what is set here in another field that reaches `{FINAL}`"
            ),
        ),
        None => (
            format!("the pseudo's `{field}` is not carried into `{FINAL}`"),
            format!("copy it in the class that takes the pseudo, as in `let {field} = ps.{field};`"),
        ),
    };
    let message = format!("{who} {lost}, which {whose}: {how}");
    let mut finding = Diagnostic::warning("lost-predicate", verdict.culprit, message).with_help(help);
    let by_source = grouped(cases.iter().copied(), |(loss, it)| (it.source, loss.predicate.index()));
    for (loss, verdict) in by_source.iter().take(MOST_NOTES).map(|cases| cases[0]) {
        let (pseudo, predicate, real) = (name(loss.pseudo), name(loss.predicate), name(loss.real));
        let effect = match verdict.witness {
            Some(Witness::Processor(def)) if records.def_at(def).is_anonymous() => {
                let processor = records.def_at(def).string("Name").unwrap_or_else(|_| name(def));
                format!("assembles for `{processor}`, which lacks it")
            }
            Some(Witness::Processor(def)) => format!("assembles for `{}`, which lacks it", name(def)),
            Some(Witness::Generation(def)) => format!("assembles for a bare `{}`, which lacks it", name(def)),
            Some(Witness::Least) => "assembles without it".into(),
            None => "does not".into(),
        };
        finding = finding
            .with_note(verdict.source, format!("`{pseudo}` gets `{predicate}` here, but `{real}` {effect}"));
    }
    finding.record = reals.first().cloned();
    finding.records = reals;
    finding
}
