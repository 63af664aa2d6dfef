//! Finds names that clash: in the generator, which keeps one intrinsic, or in C, which cannot choose.

use super::blame::home;
use crate::mve::mistake::Mistake;
use crate::mve::model::{Model, Row, Type};
use tdlab_backend::diagnostic::Note;
use tdlab_backend::intern::Map;
use tdlab_backend::records::Records;

/// Takes the index of a row, and what is wrong with it.
type Report<'a> = &'a mut dyn FnMut(usize, Box<Mistake>);

pub(super) fn check(records: &Records, model: &Model, report: Report<'_>) {
    duplicates(records, model, report);
    overloads(records, model, report);
}

fn note(records: &Records, row: &Row, message: String) -> Note {
    Note { span: home(records.def_at(row.def)), message }
}

fn duplicates(records: &Records, model: &Model, report: Report<'_>) {
    for namesakes in model.namesakes().filter(|rows| rows.len() > 1) {
        let sound: Vec<_> =
            namesakes.iter().copied().filter(|&row| model.rows[row].outcome.is_ok()).collect();
        let Some((&kept, dropped)) = sound.split_last() else { continue };
        let kept = &model.rows[kept];
        let winner = records.def_at(kept.def).name();
        for &index in dropped {
            let mistake = if model.rows[index].def == kept.def {
                Mistake::warning("mve-duplicate-name", "two entries of `params` give the same name".into())
            } else {
                let problem = format!("this is dropped, because `{winner}` generates the same name");
                let mistake = Mistake::warning("mve-duplicate-name", problem);
                let mistake = mistake.with_note(note(records, kept, format!("`{winner}` is defined here")));
                mistake.with_help("take the type out of one record's `params`, or rename one")
            };
            report(index, mistake);
        }
    }
}

fn overloads(records: &Records, model: &Model, report: Report<'_>) {
    let mut first_with_signature: Map<(&str, Vec<Type>), (&Row, &Type)> = Map::default();
    for index in model.kept() {
        let row = &model.rows[index];
        let Ok(intrinsic) = &row.outcome else { continue };
        let Some(name) = intrinsic.polymorphic_name.as_deref() else { continue };
        if name.is_empty() {
            let problem = "its polymorphic name is empty, so the header would not compile".into();
            let mistake = Mistake::warning("mve-bad-polymorphic-name", problem);
            report(index, mistake.with_help("a name with no type suffix needs `let pnt = PNT_None`"));
            continue;
        }
        let signature = (name, intrinsic.argument_types().map(Type::without_aliases).collect());
        let &mut (first, result) =
            first_with_signature.entry(signature).or_insert((row, &intrinsic.result.ty));
        if first.name == row.name {
            continue;
        }
        let is_same = result.without_aliases() == intrinsic.result.ty.without_aliases();
        let likeness = if is_same { "has the same signature as" } else { "differs only in its result from" };
        let problem =
            format!("as an overload of `{name}` it {likeness} `{}`, so C cannot choose", first.name);
        let mut mistake = Mistake::warning("mve-ambiguous-overload", problem);
        if first.def != row.def {
            mistake = mistake.with_note(note(records, first, format!("`{}` is defined here", first.name)));
        }
        report(index, mistake.with_help("give it no polymorphic name, with `let pnt = PNT_None`"));
    }
}
