//! Tries the fixes that are guesses on a copy of a small project, and takes back those that do harm.
//!
//! A near name may have the wrong type, and a header may have another class of the same name. Only evaluation can tell.

use std::cell::LazyCell;

use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::source::{Files, Lookup, Sources};

use crate::{Progress, Project};

/// A project of more records than this is not evaluated again for the sake of a fix.
const MOST_RECORDS: usize = 2_000;
/// How many fixes are tried, and in how many operations each must come to an end.
const MOST_TRIALS: usize = 4;
const BUDGET: u64 = 1_000_000;

/// The project's files, with one of them mended.
struct Mended<'a> {
    path: &'a str,
    text: Vec<u8>,
    known: &'a Sources,
    others: &'a dyn Files,
}

impl Files for Mended<'_> {
    fn read(&self, path: &str) -> Lookup {
        match self.known.known(path).map(|file| self.known.file(file)) {
            _ if path == self.path => Lookup::Found(self.text.clone()),
            Some(file) if file.exists => Lookup::Found(file.text.to_vec()),
            Some(_) => Lookup::Missing,
            None => self.others.read(path),
        }
    }
}

/// What is the same of an error after text before it has changed.
fn identity<'a>(error: &Diagnostic, project: &'a Project) -> (&'static str, &'a [u8]) {
    (error.code, project.sources().slice(error.span))
}

/// Evaluation has not seen the statement of a syntax error, so any error that the mended one has was there before.
fn is_guess(error: &Diagnostic) -> bool {
    error.fix.is_some() && (error.code != "syntax" || error.has_suggestion())
}

/// The project's diagnostics without their harmful fixes; none if they have no such fix.
pub(crate) fn without_harmful_fixes(project: &Project, files: &dyn Files) -> Option<Vec<Diagnostic>> {
    let (all, records) = (project.diagnostics(), project.records());
    if records.def_count() + records.classes().len() > MOST_RECORDS || all.iter().any(|it| it.code == "limit")
    {
        return None;
    }
    let (mut kept, before) = (None, LazyCell::new(|| project.all_errors()));
    for (position, error) in all.iter().enumerate().filter(|(_, it)| is_guess(it)).take(MOST_TRIALS) {
        if let Some(harm) = harm(project, &before, files, error) {
            let error = &mut kept.get_or_insert_with(|| all.to_vec())[position];
            error.fix = None;
            error.help = Some(format!("that alone would not mend it: {harm}"));
        }
    }
    kept
}

/// The message of an error that the fix leaves or brings. The project's own errors are `before`.
fn harm(project: &Project, before: &[Diagnostic], files: &dyn Files, error: &Diagnostic) -> Option<String> {
    let (fix, known) = (error.fix.as_ref()?, project.sources());
    let text = fix.apply(known.text(fix.span.source))?;
    let mut copy = Project::new(project.options().clone());
    let mended = Mended { path: known.path(fix.span.source), text, known, others: files };
    if copy.evaluate_for(&mended, BUDGET) != Progress::Done {
        return None;
    }
    let after = copy.all_errors();
    let is_harm = |new: &&Diagnostic| match &new.unknown {
        // Another name was just as unknown before, though evaluation did not come to it.
        Some(_) if new.code.starts_with("unknown-") => new.unknown == error.unknown,
        // A def that has yet to set a field of its class is no sign of a wrong class.
        _ if new.code == "unresolved" => false,
        _ => before.iter().all(|old| identity(old, project) != identity(new, &copy)),
    };
    let own = identity(error, project);
    let left: Vec<_> = after.iter().filter(|new| identity(new, &copy) == own).collect();
    let stays = left.len() >= before.iter().filter(|old| identity(old, project) == own).count();
    after.iter().find(is_harm).or(left.first().copied().filter(|_| stays)).map(|new| new.message.clone())
}
