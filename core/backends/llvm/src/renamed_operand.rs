//! An operand that was renamed in its list alone is missed by the string, the encoding and the pattern. Each of
//! their backends reports that, and this makes one error of them, at the operand.

use tdlab_backend::Input;
use tdlab_backend::diagnostic::{Diagnostic, Fix, Namespace, Note};
use tdlab_backend::intern::Map;
use tdlab_backend::point::{self, Step};
use tdlab_backend::records::Def;
use tdlab_backend::source::Span;

use crate::target::LISTS;

/// The fields that may name an operand.
const USERS: [&str; 5] = ["AsmString", "Constraints", "DisableEncoding", "Pattern", "Inst"];
/// How much of each is read.
const LONGEST: usize = 100_000;
/// How many of the errors become notes.
const MOST_NOTES: usize = 6;

/// What the errors of one mistake have in common, besides the name that they miss.
#[derive(PartialEq, Eq, Hash)]
enum Culprit {
    /// The `$name` of the only operand that nothing uses. A class may list it for many instructions.
    Operand(Span),
    Instruction(String),
}

/// Merges the errors of different checks that miss one operand.
pub fn merge(input: Input<'_>, findings: &mut Vec<Diagnostic>) {
    let mut groups = Map::<_, Vec<usize>>::default();
    for (position, finding) in findings.iter().enumerate().filter(|(_, it)| it.is_error()) {
        let missed = finding.unknown.as_deref().filter(|it| it.namespace == Namespace::Operand);
        if let Some((missed, record)) = missed.zip(finding.record.as_ref()) {
            let spare = input.records.def(record).and_then(|def| spare_operand(input, def));
            let culprit = spare.map_or_else(|| Culprit::Instruction(record.clone()), Culprit::Operand);
            groups.entry((missed.name.clone(), culprit)).or_default().push(position);
        }
    }
    let mut is_merged = vec![false; findings.len()];
    for ((name, culprit), group) in groups {
        let errors: Vec<_> = group.iter().map(|&position| &findings[position]).collect();
        if errors.iter().any(|error| error.code != errors[0].code) {
            findings[group[0]] = merged(input, &name, &culprit, &errors);
            group[1..].iter().for_each(|&position| is_merged[position] = true);
        }
    }
    let mut is_merged = is_merged.into_iter();
    findings.retain(|_| is_merged.next() == Some(false));
}

fn merged(input: Input<'_>, name: &str, culprit: &Culprit, errors: &[&Diagnostic]) -> Diagnostic {
    let (first, record) = (errors[0], errors[0].record.clone().unwrap_or_default());
    let message = format!("`{record}` uses `${name}` in several places, but has no such operand");
    let mut error = Diagnostic::error(first.code, first.span, message).with_record(record);
    match *culprit {
        Culprit::Operand(span) => {
            let written = String::from_utf8_lossy(input.sources.slice(span));
            error.span = span;
            error.message += &format!("; is `{written}` meant to be it?");
            error.help =
                Some("an operand has one name in its list, the string, the pattern and `Inst`".into());
            error.fix = Some(Fix::new(format!("Change to `${name}`"), span, format!("${name}")));
        }
        Culprit::Instruction(_) => error.help = Some("add it to the `outs` or the `ins`".into()),
    }
    for each in errors {
        error.records.extend(each.record.clone().filter(|record| !error.records.contains(record)));
    }
    if error.records.len() == 1 {
        error.records.clear();
    }
    for each in errors.iter().take(MOST_NOTES) {
        let fact = each.message.split("; ").next().unwrap_or_default();
        // The encoding's error stands at the operand too, and its first note at the field.
        let span = each.notes.first().filter(|_| each.code == "field-without-operand").map(|note| note.span);
        error.notes.push(Note { span: span.unwrap_or(each.span), message: fact.into() });
    }
    if error.fix.is_none() {
        error.notes.remove(0);
        error.notes.extend(first.notes.iter().cloned());
    }
    error
}

/// The `$name` of the one operand that nothing else in an instruction names, if that is spelt out.
fn spare_operand(input: Input<'_>, def: Def<'_>) -> Option<Span> {
    let texts: Vec<_> = USERS.iter().filter_map(|field| Some(def.get(field)?.abridged(LONGEST))).collect();
    let words = || texts.iter().flat_map(|it| it.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let mut spare = Vec::new();
    for (field, _) in LISTS {
        for (place, operand) in def.get(field)?.as_dag()?.arguments().enumerate() {
            let is_spare = operand.name.is_some_and(|name| words().all(|word| word != name));
            spare.extend(is_spare.then_some((field, place)));
        }
    }
    let [(field, place)] = spare[..] else { return None };
    let span = point::field(input.sources, def, field, &[Step::Operand(place), Step::Name])?.span;
    input.sources.slice(span).starts_with(b"$").then_some(span)
}
