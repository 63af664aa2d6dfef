//! Renames in all files, and evaluates the result to see that the records are as they were.

use std::collections::HashMap;

use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::library;
use tdlab_base::source::{Files, Lookup, Sources, Span};
use tdlab_ide::assist::Replacement;
use tdlab_records::{Def, ValueKind, ValueRef};

use crate::Project;

/// How far lists and dags are compared.
const DEPTH: u32 = 3;

/// A project's files with some texts replaced.
struct Overlay<'a> {
    texts: HashMap<&'a str, Vec<u8>>,
    sources: &'a Sources,
    files: &'a dyn Files,
}

impl Files for Overlay<'_> {
    fn read(&self, path: &str) -> Lookup {
        match self.texts.get(path).map(Vec::as_slice).or_else(|| self.sources.text_of(path)) {
            Some(text) => Lookup::Found(text.into()),
            None if self.sources.known(path).is_some() => Lookup::Missing,
            None => self.files.read(path),
        }
    }
}

impl Project {
    /// The edits that give the name at `offset` of the file at `path` the name `new`, or the reason why
    /// there are none. `drafts` are as for [`analysis`](Self::analysis).
    ///
    /// No reference shows a name that is put together, as in `!cast<Instruction>("ADD" # suffix)`. So the
    /// edited files are evaluated and checked afresh, and must have no new error and the same records.
    pub fn rename(
        &self,
        files: &dyn Files,
        drafts: &[(&str, &[u8])],
        path: &str,
        offset: u32,
        new: &str,
    ) -> Result<Vec<Replacement>, String> {
        let sources = self.sources();
        let texts = drafts.iter().map(|&(path, text)| (path, text.to_vec())).collect();
        let mut overlay = Overlay { texts, sources, files };
        let is_current = self.input().is_complete()
            && drafts.iter().all(|&(path, text)| sources.text_of(path) == Some(text));
        let fresh = (!is_current).then(|| self.evaluate_again(&overlay));
        let before = fresh.as_ref().unwrap_or(self);

        let analysis = before.analysis(&overlay, drafts, path).ok_or("The file cannot be read.")?;
        let (old, replacements) = (analysis.renamable(offset)?.name, analysis.renaming(offset, new)?);
        let mut places = replacements.iter().map(|it| &it.location);
        if let Some(place) = places.find(|it| library::find(&it.path).is_some()) {
            return Err(format!("`{old}` is also named in {}, which is built in.", analysis.line_of(place)));
        }
        for file in replacements.chunk_by(|a, b| a.location.path == b.location.path) {
            let path = &*file[0].location.path;
            overlay.texts.insert(path, replaced(analysis.text_of(path).unwrap_or_default(), file));
        }
        drop(analysis);
        let after = self.evaluate_again(&overlay);
        match harm(before, &after) {
            Some(harm) => Err(format!("With `{old}` renamed, {harm}.")),
            None => Ok(replacements),
        }
    }

    fn evaluate_again(&self, files: &dyn Files) -> Self {
        Self::evaluate(self.options().clone(), files)
    }
}

fn replaced(text: &[u8], replacements: &[Replacement]) -> Vec<u8> {
    let (mut result, mut end) = (Vec::new(), 0);
    for Replacement { location, text: new } in replacements {
        result.extend(text.get(end..location.start as usize).unwrap_or_default());
        result.extend(new.as_bytes());
        end = location.end as usize;
    }
    result.extend(text.get(end..).unwrap_or_default());
    result
}

fn place(project: &Project, span: Span) -> String {
    format!("{}:{}", project.sources().path(span.source), project.sources().line_number(span))
}

/// What a rename has changed, other than names and strings.
fn harm(before: &Project, after: &Project) -> Option<String> {
    let evaluated = |project: &Project| project.diagnostics().to_vec();
    new_error(before, after, &evaluated)
        .or_else(|| changed_def(before, after))
        .or_else(|| unresolved_variable(before, after))
        .or_else(|| new_error(before, after, &Project::findings))
}

/// A rename moves no line, so an error is known by its line and its code.
fn new_error(before: &Project, after: &Project, of: &dyn Fn(&Project) -> Vec<Diagnostic>) -> Option<String> {
    let errors = |project| of(project).into_iter().filter(Diagnostic::is_error);
    let known: Vec<_> = errors(before).map(|it| (place(before, it.span), it.code)).collect();
    let error = errors(after).find(|it| !known.contains(&(place(after, it.span), it.code)))?;
    let message = error.message.split("; did you mean").next().unwrap_or_default();
    Some(format!("{} would have an error: {message}", place(after, error.span)))
}

/// A look-up that fails in a global variable is no error until a def reads it.
fn unresolved_variable(before: &Project, after: &Project) -> Option<String> {
    let unresolved = |project: &Project| -> Vec<String> {
        let pending = project.input().globals().into_iter().filter(|(_, value)| value.is_pending());
        pending.map(|(name, _)| project.records().names.text(name).into_owned()).collect()
    };
    let (old, new) = (unresolved(before), unresolved(after));
    let name = new.iter().find(|name| new.len() > old.len() && !old.contains(name))?;
    Some(format!("the variable `{name}` would have no value, since a name in it is put together"))
}

fn changed_def(before: &Project, after: &Project) -> Option<String> {
    let is_same = |(old, new): &(Def<'_>, Def<'_>)| {
        old.fields().len() == new.fields().len()
            && old.fields().zip(new.fields()).all(|(old, new)| is_alike(old.value(), new.value(), DEPTH))
    };
    if before.records().def_count() != after.records().def_count() {
        return Some("other defs would be made, since a name is put together or tested".into());
    }
    let (def, _) = before.records().defs().zip(after.records().defs()).find(|pair| !is_same(pair))?;
    Some(format!("`{}` at {} would get other values", def.name(), place(before, def.span())))
}

/// Strings may be made from names, and so are not compared.
fn is_alike(old: ValueRef<'_>, new: ValueRef<'_>, depth: u32) -> bool {
    let Some(depth) = depth.checked_sub(1) else { return true };
    match (old.kind(), new.kind()) {
        (ValueKind::Bit(old), ValueKind::Bit(new)) => old == new,
        (ValueKind::Int(old), ValueKind::Int(new)) => old == new,
        (ValueKind::Def(old), ValueKind::Def(new)) => old.id() == new.id(),
        (ValueKind::Bits(_), ValueKind::Bits(_)) => old.as_int() == new.as_int(),
        (ValueKind::List(old), ValueKind::List(new)) => {
            old.len() == new.len() && old.zip(new).all(|(old, new)| is_alike(old, new, depth))
        }
        (ValueKind::Dag(old), ValueKind::Dag(new)) => {
            let mut pairs = old.arguments().zip(new.arguments()).chain([(old.operator(), new.operator())]);
            old.arguments().len() == new.arguments().len()
                && pairs.all(|(old, new)| is_alike(old.value, new.value, depth))
        }
        (old, new) => std::mem::discriminant(&old) == std::mem::discriminant(&new),
    }
}
