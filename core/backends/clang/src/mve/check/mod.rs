//! Gathers the mistakes of every row, and reports those that a record's rows share as one.

mod blame;
mod names;

pub(super) use blame::{home, piece};

use super::emit::Listing;
use super::ir;
use super::mistake::{Culprit, Mistake};
use super::model::{Intrinsic, Model, Type};
use tdlab_backend::Consulted;
use tdlab_backend::diagnostic::{Diagnostic, Note, abridge};
use tdlab_backend::intern::Map;
use tdlab_backend::order::sorted_indexes;
use tdlab_backend::records::{Def, Records};
use tdlab_backend::source::Sources;

/// Different mistakes reported of one record.
const MOST_PER_RECORD: usize = 20;

/// Records that are named as sharing a mistake with the first.
const MOST_NAMED: usize = 3;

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

/// Those errors, and all that a closer look finds. `header` holds LLVM's intrinsics.
pub(super) fn all(
    records: &Records,
    sources: &Sources,
    model: &Model,
    header: Option<Consulted<'_>>,
) -> Vec<Finding> {
    let (mut found, context) = (failures(model), ir::Context::new(records, header));
    for index in model.kept() {
        // No code is generated for one that is only declared.
        if let Some(intrinsic) = model.rows[index].outcome.as_ref().ok().filter(|it| !it.is_header_only) {
            found.extend(
                context
                    .mistakes(records.def_at(model.rows[index].def), intrinsic)
                    .into_iter()
                    .map(|mistake| (index, Box::new(mistake))),
            );
            found.extend(lacking_ir_type(intrinsic).map(|mistake| (index, mistake)));
        }
    }
    names::check(records, model, &mut |index, mistake| found.push((index, mistake)));
    merge(records, sources, model, &found)
}

fn lacking_ir_type(intrinsic: &Intrinsic) -> Option<Box<Mistake>> {
    intrinsic.code_types.iter().find(|typed| !typed.ty.target().is_in_ir())?;
    // Only the steps that reach the output matter, and the listing knows which those are.
    let ty = Listing::of(intrinsic).err()?;
    let problem = format!("`codegen` uses `{ty}`, for which Clang's generator has no IR type");
    Some(Mistake::error("mve-no-ir-type", problem).with_help("leave this intrinsic to `CustomCodegen`"))
}

fn merge(records: &Records, sources: &Sources, model: &Model, found: &[Found]) -> Vec<Finding> {
    let order = sorted_indexes(found.len(), &|left, right| found[left].0.cmp(&found[right].0));
    let def_of = |&index: &usize| model.rows[found[index].0].def;
    let alone = |diagnostic: &Diagnostic| Finding { diagnostic: diagnostic.clone(), rows: Vec::new() };
    let mut findings: Vec<_> = model.declared.iter().filter_map(|it| it.as_ref().err()).map(alone).collect();
    // A slip in a multiclass's dag is in every record that it makes. The first stands for the others.
    let (mut first_at, mut sharers) = (Map::default(), Map::<usize, Vec<&str>>::default());
    for of_record in order.chunk_by(|left, right| def_of(left) == def_of(right)) {
        let mut distinct: Vec<(&Mistake, Vec<usize>)> = Vec::new();
        for (row, mistake) in of_record.iter().map(|&index| &found[index]) {
            match distinct.iter().position(|(known, _)| known.is_like(mistake)) {
                Some(at) if distinct[at].1.last() == Some(row) => {}
                Some(at) => distinct[at].1.push(*row),
                None if distinct.len() < MOST_PER_RECORD => distinct.push((mistake, vec![*row])),
                None => {}
            }
        }
        let def = records.def_at(def_of(&of_record[0]));
        for (mistake, rows) in distinct {
            let diagnostic = diagnose(def, sources, mistake, model, &rows);
            let is_in_dag = matches!(mistake.culprits.first(), Some(Culprit::Piece(_)));
            let key = (diagnostic.span, mistake.code, is_in_dag);
            let (first, first_def) = *first_at.entry(key).or_insert((findings.len(), def.id()));
            if is_in_dag && first_def != def.id() {
                sharers.entry(first).or_default().push(&model.rows[rows[0]].family);
                findings[first].rows.extend(rows);
            } else {
                findings.push(Finding { diagnostic, rows });
            }
        }
    }
    for (first, mut families) in sharers {
        families.dedup();
        let named = families[..families.len().min(MOST_NAMED)].join("`, `");
        let rest = families.len().saturating_sub(MOST_NAMED);
        let rest = if rest == 0 { String::new() } else { format!(" and {rest} more") };
        let diagnostic = &mut findings[first].diagnostic;
        let message = format!("the same text is also wrong in `{}`{rest}", abridge(&named));
        diagnostic.notes.push(Note { span: diagnostic.span, message });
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

fn diagnose(def: Def<'_>, sources: &Sources, mistake: &Mistake, model: &Model, rows: &[usize]) -> Diagnostic {
    let (span, is_exact) = blame::place(def, sources, &mistake.culprits).unwrap_or((blame::home(def), false));
    let mut message = format!("in {}: {}", subject(model, rows), mistake.problem);
    if let Some(detail) = &mistake.detail {
        let example = format!("for {}, ", model.rows[rows[0]].parameter.short_name());
        message.extend([": ", if rows.len() > 1 { &example } else { "" }, detail]);
    }
    let mut diagnostic =
        Diagnostic::new(mistake.severity, mistake.code, span, message).with_record(def.name());
    diagnostic.notes.extend(mistake.note.clone().filter(|note| note.span != def.span()));
    diagnostic.help = mistake.help.clone();
    diagnostic.trace = blame::trace(def, sources, span);
    diagnostic = diagnostic.with_suggestion(span, mistake.suggestion.clone());
    diagnostic.fix = diagnostic.fix.filter(|_| is_exact);
    diagnostic
}
