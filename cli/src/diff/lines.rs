//! The lines of a diff, which the terminal and a pull request share.

use tdlab_core::diff::{Comparison, Counts, Description, Diff, Group};

use crate::report::counted;

/// The bytes of a value that are shown on a terminal.
pub const TEXT_LIMIT: usize = 200;

/// A line for each sort of record that differs.
pub fn totals(diff: &Diff) -> Vec<String> {
    let mut lines = Vec::new();
    for (kind, Counts { added, removed, changed, fields, .. }) in
        [("named records", diff.named), ("anonymous records", diff.anonymous), ("classes", diff.classes)]
    {
        if added + removed + changed > 0 {
            let fields = counted(fields, "field");
            lines.push(format!("{kind}: {changed} changed in {fields}, {added} added, {removed} removed"));
        }
    }
    if diff.groups.is_empty() {
        lines.push("no record differs".into());
    }
    lines
}

pub fn heading(comparison: &Comparison<'_>, Group { cause, changes, .. }: &Group) -> String {
    let (Some((version, span)), Some(text)) = (cause.place, comparison.excerpt(cause)) else {
        return format!("{} ({})", cause.label(), changes.len());
    };
    let sources = comparison.sources(version);
    let (path, at) = (sources.path(span.source), sources.position(span));
    format!(
        "{path}:{}:{}: {}: {text} ({})",
        at.line,
        at.column,
        cause.label(),
        counted(changes.len(), "change")
    )
}

pub fn line(
    Description { record, is_class, field, part, old, new, gained, lost, .. }: &Description,
) -> String {
    let signed =
        |sign, elements: &[String]| elements.iter().map(|it| format!(" {sign}{it}")).collect::<String>();
    let record = if *is_class { &format!("class {record}") } else { record };
    let subject = match field {
        Some(field) => format!("{record}.{field}{part}"),
        None if *is_class => record.clone(),
        None => format!("{record}'s classes"),
    };
    match (old, new) {
        (Some(_), Some(_)) if !gained.is_empty() || !lost.is_empty() => {
            format!("~ {subject}:{}{}", signed('-', lost), signed('+', gained))
        }
        (Some(old), Some(new)) => {
            let [old, new] = [old, new].map(|text| if text.is_empty() { "nothing" } else { text });
            format!("~ {subject}: {old} -> {new}")
        }
        _ => {
            let (sign, value) =
                new.as_deref().map_or(('-', old.as_deref().unwrap_or_default()), |new| ('+', new));
            match field {
                Some(_) => format!("{sign} {subject} = {value}"),
                None if value.is_empty() || *is_class && value.starts_with('<') => {
                    format!("{sign} {record}{value}")
                }
                None => format!("{sign} {record} : {value}"),
            }
        }
    }
}
