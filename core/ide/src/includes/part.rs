//! One error for a file that was written to be included, and whose root cannot be found.

use tdlab_backend::Input;
use tdlab_base::diagnostic::{Diagnostic, Namespace, Note};

use super::MOST_LISTED;

/// Merges the unknown names of such a file. It is told from a file with mistakes by classes that nothing
/// suggests a mending for, the first or several, and by having more unknown names than defs that were made.
pub(super) fn merge(input: Input<'_>, diagnostics: &mut Vec<Diagnostic>) {
    let Some(at) = diagnostics.iter().position(Diagnostic::is_error) else { return };
    let first = &diagnostics[at];
    let Some(name) = first.unknown.as_deref().filter(|it| it.namespace != Namespace::Value).cloned() else {
        return;
    };
    let others: Vec<_> = diagnostics[at + 1..].iter().filter(|it| it.unknown.is_some()).cloned().collect();
    let is_strange =
        |error: &Diagnostic| error.code == first.code && error.fix.is_none() && error.help.is_none();
    let has_strangers = is_strange(first) || others.iter().filter(|it| is_strange(it)).count() > 1;
    if !has_strangers || others.is_empty() || others.len() < input.records.def_count() {
        return;
    }
    let (mut names, mut notes) = (vec![&name], Vec::new());
    for other in &others {
        if let Some(unknown) = other.unknown.as_deref().filter(|it| !names.contains(it)) {
            names.push(unknown);
            notes.push(Note { span: other.span, message: other.message.clone() });
        }
    }
    notes.truncate(MOST_LISTED);
    let first = &mut diagnostics[at];
    first.message += "; this file looks like a part of another, but no root that includes it was found";
    first.help = Some("evaluate the file that includes it, or add the `include` that it lacks".into());
    first.notes.extend(notes);
    let later = diagnostics.split_off(at + 1);
    diagnostics.extend(later.into_iter().filter(|it| it.unknown.is_none() && it.code != "limit"));
}
