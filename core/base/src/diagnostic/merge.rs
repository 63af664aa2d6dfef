//! Reports once a mistake that the records of one multiclass or loop all have.

use super::Diagnostic;
use crate::intern::Map;

/// Keeps the gravest of the findings with one place and message, and notes on it how many there are.
/// Each comes with a list of what it is about, and those are joined.
pub fn merge_equal<T>(findings: Vec<(Vec<T>, Diagnostic)>) -> Vec<(Vec<T>, Diagnostic)> {
    let mut places = Map::default();
    let mut merged: Vec<(Vec<T>, Diagnostic, usize)> = Vec::new();
    for (about, finding) in findings {
        let place = *places.entry((finding.span, finding.message.clone())).or_insert(merged.len());
        let Some((known, kept, times)) = merged.get_mut(place) else {
            merged.push((about, finding, 1));
            continue;
        };
        known.extend(about);
        *times += 1;
        if finding.severity > kept.severity {
            *kept = finding;
        }
    }
    let counted = merged.into_iter().map(|(about, finding, times)| {
        let span = finding.span;
        match times {
            1 => (about, finding),
            _ => (about, finding.with_note(span, format!("this text gives that finding {times} times"))),
        }
    });
    counted.collect()
}
