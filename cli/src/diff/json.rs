//! A diff for tools. Each change is spelt out as it is written, since all together may not fit in memory.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use tdlab_core::diff::{Cause, Comparison, Counts, Description, Diff, Group, Version};

/// The bytes of a value that are given.
const LIMIT: usize = 1 << 20;

/// The changes to classes stand apart, so that every `record` under `groups` is a def.
#[derive(Serialize)]
struct Whole<G, C> {
    named: Counts,
    anonymous: Counts,
    groups: G,
    classes: Classes<C>,
}

#[derive(Serialize)]
struct Classes<C> {
    #[serde(flatten)]
    counts: Counts,
    changes: C,
}

#[derive(Serialize)]
struct OfCause<C> {
    cause: &'static str,
    place: Option<Value>,
    count: usize,
    changes: C,
}

#[derive(Serialize)]
struct Change {
    kind: &'static str,
    record: String,
    anonymous: bool,
    field: Option<String>,
    part: String,
    old: Option<String>,
    new: Option<String>,
    gained: Vec<String>,
    lost: Vec<String>,
}

/// An array whose elements are made one at a time.
struct Lazy<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub fn write<'a>(
    comparison: &mut Comparison<'_>,
    diff: &'a Diff,
    is_summary: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let comparison = &RefCell::new(comparison);
    let changes = |group: &'a Group| {
        let listed = group.changes.iter().filter(move |_| !is_summary);
        listed.map(|change| Change::from(comparison.borrow_mut().describe(change, LIMIT)))
    };
    let groups = diff.groups.iter().filter(|group| !group.cause.is_of_classes()).map(|group| OfCause {
        cause: group.cause.label(),
        place: place(&comparison.borrow(), &group.cause),
        count: group.changes.len(),
        changes: Lazy(changes(group)),
    });
    let of_classes = diff.groups.iter().filter(|group| group.cause.is_of_classes()).flat_map(changes);
    let classes = Classes { counts: diff.classes, changes: Lazy(of_classes) };
    let whole = Whole { named: diff.named, anonymous: diff.anonymous, groups: Lazy(groups), classes };
    serde_json::to_writer_pretty(&mut *out, &whole)?;
    writeln!(out)
}

fn place(comparison: &Comparison<'_>, cause: &Cause) -> Option<Value> {
    let (version, span) = cause.place?;
    let sources = comparison.sources(version);
    let position = sources.saved_position(span);
    Some(json!({
        "version": if version == Version::Old { "old" } else { "new" },
        "file": sources.path(span.source),
        "line": position.line,
        "column": position.column,
        "text": comparison.excerpt(cause),
    }))
}

impl From<Description> for Change {
    fn from(
        Description { record, is_anonymous, field, part, old, new, gained, lost, .. }: Description,
    ) -> Self {
        let kind = match (&old, &new) {
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        };
        Self { kind, record, anonymous: is_anonymous, field, part, old, new, gained, lost }
    }
}
