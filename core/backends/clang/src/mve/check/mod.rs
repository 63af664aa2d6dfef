//! Gathers the mistakes of every row, and reports those that a record's rows share as one.

mod blame;
mod builders;
mod code;
mod names;

use super::mistake::Mistake;
use super::model::{Model, Type};
use tdlab_backend::diagnostic::{Diagnostic, abridge};
use tdlab_backend::order::sorted_indexes;
use tdlab_backend::records::{Def, Records};
use tdlab_backend::source::Sources;

/// Different mistakes reported of one record.
const MOST_PER_RECORD: usize = 20;

/// A diagnostic, with the indexes of the rows that it concerns.
pub(super) struct Finding {
    pub diagnostic: Diagnostic,
    pub rows: Vec<usize>,
}

/// A mistake in the row of this index.
type Found = (usize, Box<Mistake>);

fn failures(model: &Model) -> Vec<Found> {
    let rows = model.rows.iter().enumerate();
    rows.filter_map(|(index, row)| Some((index, row.outcome.as_ref().err()?.clone()))).collect()
}

/// The errors that stop every output.
pub(super) fn errors(records: &Records, sources: &Sources, model: &Model) -> Vec<Finding> {
    merge(records, sources, model, &failures(model))
}

/// Those errors, and all that a closer look finds.
pub(super) fn all(records: &Records, sources: &Sources, model: &Model) -> Vec<Finding> {
    let mut found = failures(model);
    for index in model.kept() {
        if let Ok(intrinsic) = &model.rows[index].outcome {
            code::check(records, intrinsic, &mut |mistake| found.push((index, mistake)));
        }
    }
    names::check(records, model, &mut |index, mistake| found.push((index, mistake)));
    merge(records, sources, model, &found)
}

fn merge(records: &Records, sources: &Sources, model: &Model, found: &[Found]) -> Vec<Finding> {
    let order = sorted_indexes(found.len(), &|left, right| found[left].0.cmp(&found[right].0));
    let def_of = |&index: &usize| model.rows[found[index].0].def;
    let alone = |diagnostic: &Diagnostic| Finding { diagnostic: diagnostic.clone(), rows: Vec::new() };
    let mut findings: Vec<_> = model.declared.iter().filter_map(|it| it.as_ref().err()).map(alone).collect();
    for of_record in order.chunk_by(|left, right| def_of(left) == def_of(right)) {
        let mut distinct: Vec<(&Mistake, Vec<usize>)> = Vec::new();
        for (row, mistake) in of_record.iter().map(|&index| &found[index]) {
            match distinct.iter().position(|(known, _)| *known == &**mistake) {
                Some(at) if distinct[at].1.last() == Some(row) => {}
                Some(at) => distinct[at].1.push(*row),
                None if distinct.len() < MOST_PER_RECORD => distinct.push((mistake, vec![*row])),
                None => {}
            }
        }
        let def = records.def_at(def_of(&of_record[0]));
        for (mistake, rows) in distinct {
            findings
                .push(Finding { diagnostic: diagnose(def, sources, mistake, &subject(model, &rows)), rows });
        }
    }
    findings
}

/// Names rows of one record: "`vaddq` for f16, f32".
fn subject(model: &Model, rows: &[usize]) -> String {
    let rows = rows.iter().map(|&index| &model.rows[index]);
    let family = rows.clone().next().map_or("", |row| &*row.family);
    let types: Vec<_> =
        rows.filter(|row| row.parameter != Type::Void).map(|row| row.parameter.short_name()).collect();
    format!(
        "`{}`{}{}",
        abridge(family),
        if types.is_empty() { "" } else { " for " },
        abridge(&types.join(", "))
    )
}

fn diagnose(def: Def<'_>, sources: &Sources, mistake: &Mistake, subject: &str) -> Diagnostic {
    let (span, is_exact) = blame::place(def, sources, &mistake.culprits).unwrap_or((blame::home(def), false));
    let message = format!("in {subject}: {}", mistake.problem);
    let mut diagnostic =
        Diagnostic::new(mistake.severity, mistake.code, span, message).with_record(def.name());
    diagnostic.notes.extend(mistake.note.clone().filter(|note| note.span != def.span()));
    diagnostic.help = mistake.help.clone();
    diagnostic.trace = blame::trace(def, sources, span);
    diagnostic = diagnostic.with_suggestion(span, mistake.suggestion.clone());
    diagnostic.fix = diagnostic.fix.filter(|_| is_exact);
    diagnostic
}
