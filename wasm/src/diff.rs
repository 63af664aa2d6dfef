//! The questions of the Diff view.

use serde::Serialize;
use tdlab_core::diff::{
    Change, Comparison, Counts, Description, Diff, KnownFindings, Tree, Version, apply_patch_in,
};
use tdlab_core::{Diagnostic, Span};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::place::Place;
use crate::problem::Problem;

/// Up to this many changes are shown under their causes from the start.
const FEW: usize = 60;
/// The bytes of a value, the elements of a list, the findings and the remarks on a patch that are shown.
const LONGEST_VALUE: usize = 300;
const MOST_ELEMENTS: usize = 50;
const MOST_FINDINGS: usize = 50;
const MOST_REMARKS: usize = 200;

/// How the present project differs from the baseline.
pub(crate) struct Compared {
    diff: Diff,
    new_findings: Vec<Diagnostic>,
    gone_findings: Vec<Diagnostic>,
}

#[derive(Serialize, Tsify)]
pub struct DiffCounts {
    pub added: usize,
    pub removed: usize,
    pub changed: usize,
    pub fields: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DiffSummary {
    pub named: DiffCounts,
    pub anonymous: DiffCounts,
    pub classes: DiffCounts,
    pub baseline_failed: bool,
    pub new_findings: Vec<Problem>,
    /// Their places are in the baseline's text.
    pub gone_findings: Vec<Problem>,
    /// How many there are of each, since only so many are listed.
    pub new_count: usize,
    pub gone_count: usize,
}

#[derive(Serialize, Tsify)]
pub struct DiffRows {
    pub total: usize,
    pub rows: Vec<DiffRow>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum DiffRow {
    Cause {
        /// It lasts through edits elsewhere.
        id: String,
        label: String,
        excerpt: Option<String>,
        place: Option<Place>,
        /// Whether the place is in the baseline's text.
        is_old: bool,
        count: usize,
        is_open: bool,
    },
    Change {
        record: String,
        /// None for a def that was removed.
        place: Option<Place>,
        field: Option<String>,
        /// What to ask `why` for; none if the present version has no such field or def.
        why: Option<String>,
        old: Option<String>,
        new: Option<String>,
        gained: Vec<String>,
        lost: Vec<String>,
    },
}

#[derive(Serialize, Tsify)]
pub struct PatchedFile {
    pub path: String,
    /// None if the patch removes it.
    pub text: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PatchRemark {
    pub line: usize,
    pub is_error: bool,
    pub message: String,
}

#[derive(Serialize, Tsify)]
pub struct PatchResult {
    /// Empty if the patch does not fit.
    pub files: Vec<PatchedFile>,
    pub remarks: Vec<PatchRemark>,
}

fn not_ready() -> JsError {
    JsError::new("the baseline is being evaluated")
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = diffSummary)]
    pub fn diff_summary(&mut self, key: u32) -> Result<Ts<DiffSummary>, JsError> {
        let compared = self.take_compared(key)?;
        let counts =
            |Counts { added, removed, changed, fields, .. }| DiffCounts { added, removed, changed, fields };
        let problems = |engine: &Self, all: &[Diagnostic]| {
            all.iter().take(MOST_FINDINGS).map(|it| engine.problem(it)).collect()
        };
        let summary = DiffSummary {
            named: counts(compared.diff.named),
            anonymous: counts(compared.diff.anonymous),
            classes: counts(compared.diff.classes),
            baseline_failed: self.baseline.as_ref().is_some_and(|baseline| baseline.project.has_errors()),
            new_findings: problems(self, &compared.new_findings),
            gone_findings: self.in_baseline(&mut |engine| problems(engine, &compared.gone_findings)),
            new_count: compared.new_findings.len(),
            gone_count: compared.gone_findings.len(),
        };
        self.keep_compared(compared);
        Ok(summary.into_ts()?)
    }

    /// The causes, each followed by its changes if it is open. `toggled` holds the ids of those that
    /// the user has opened or closed, and each word of `filter` must be in a record's or field's name.
    #[wasm_bindgen(js_name = diffRows)]
    pub fn diff_rows(
        &mut self,
        start: usize,
        count: usize,
        key: u32,
        filter: &str,
        toggled: Vec<String>,
    ) -> Result<Ts<DiffRows>, JsError> {
        let compared = self.take_compared(key)?;
        let baseline = self.baseline.as_mut().ok_or_else(not_ready)?;
        let mut comparison = Comparison::new(&baseline.project, &self.project);
        let (total, unplaced) =
            rows(&mut comparison, &compared.diff, start..start.saturating_add(count), filter, &toggled);
        drop(comparison);
        self.keep_compared(compared);
        let mut rows = Vec::new();
        for (mut row, at) in unplaced {
            let (DiffRow::Cause { place, .. } | DiffRow::Change { place, .. }) = &mut row;
            *place = at.and_then(|(version, span)| match version {
                Version::Old => self.in_baseline(&mut |engine| engine.place(span)),
                Version::New => self.place(span),
            });
            rows.push(row);
        }
        Ok(DiffRows { total, rows }.into_ts()?)
    }

    /// What a unified diff would make of the user's files and those that they include. `listed` are
    /// the paths of all files of the folder or repository, as far as they are known.
    #[wasm_bindgen(js_name = tryPatch)]
    pub fn try_patch(
        &self,
        patch: &str,
        listed: Vec<String>,
        is_repository: bool,
    ) -> Result<Ts<PatchResult>, JsError> {
        let sources = self.project.sources();
        let mut paths: Vec<_> = self.files.own.keys().cloned().collect();
        for path in sources.ids().map(|source| sources.path(source)) {
            if self.files.supplied.get(path).is_some_and(Option::is_some)
                && !paths.iter().any(|it| it == path)
            {
                paths.push(path.into());
            }
        }
        let tree = Tree { paths: &listed, is_repository };
        let patched = apply_patch_in(tree, patch.as_bytes(), &paths, &self.files)
            .keeping_root(&self.project.options().root);
        let files = patched.files.into_iter().map(|(path, text)| PatchedFile {
            path,
            text: text.map(|text| String::from_utf8_lossy(&text).into()),
        });
        let of_kind = |is_error| patched.remarks.iter().filter(move |it| it.is_error == is_error);
        let remarks = of_kind(true).chain(of_kind(false)).take(MOST_REMARKS);
        let remarks = remarks.map(|it| PatchRemark {
            line: it.line,
            is_error: it.is_error,
            message: it.message.clone(),
        });
        Ok(PatchResult { files: files.collect(), remarks: remarks.collect() }.into_ts()?)
    }
}

impl Engine {
    fn take_compared(&mut self, key: u32) -> Result<Compared, JsError> {
        let baseline = self.baseline.as_mut().filter(|it| it.is_ready(key)).ok_or_else(not_ready)?;
        if let Some(compared) = baseline.compared.take() {
            return Ok(compared);
        }
        let diff = Comparison::new(&baseline.project, &self.project).diff();
        let before = self.in_baseline(&mut |engine| {
            engine.apply_options();
            engine.project.findings()
        });
        let after = self.project.findings();
        let (known_before, known_after) = (KnownFindings::of(&before), KnownFindings::of(&after));
        Ok(Compared {
            diff,
            new_findings: known_before.filter(after),
            gone_findings: known_after.filter(before),
        })
    }

    fn keep_compared(&mut self, compared: Compared) {
        if let Some(baseline) = &mut self.baseline {
            baseline.compared = Some(compared);
        }
    }
}

/// A row, with the span that will be its place.
type Unplaced = (DiffRow, Option<(Version, Span)>);

/// How many rows there are, and those in the window.
fn rows(
    comparison: &mut Comparison<'_>,
    diff: &Diff,
    window: std::ops::Range<usize>,
    filter: &str,
    toggled: &[String],
) -> (usize, Vec<Unplaced>) {
    let filter = filter.to_ascii_lowercase();
    let is_wanted = |change: &&Change| {
        filter.is_empty() || {
            let (record, field) = (comparison.name(change), comparison.field(change));
            let text = format!("{record}.{}", field.unwrap_or_default()).to_ascii_lowercase();
            filter.split_whitespace().all(|word| text.contains(word))
        }
    };
    let groups: Vec<Vec<_>> =
        diff.groups.iter().map(|it| it.changes.iter().filter(is_wanted).collect()).collect();
    let shown = groups.iter().filter(|changes| !changes.is_empty()).count();
    let starts_open = shown == 1 || groups.iter().map(Vec::len).sum::<usize>() <= FEW;
    let (mut total, mut rows) = (0, Vec::new());
    for (group, changes) in diff.groups.iter().zip(groups).filter(|(_, changes)| !changes.is_empty()) {
        let (cause, label) = (&group.cause, group.cause.label());
        let id = format!("{label} {}", comparison.name(&group.changes[0]));
        let id = id + &comparison.field(&group.changes[0]).unwrap_or_default();
        let is_open = starts_open != toggled.contains(&id);
        if window.contains(&total) {
            let (excerpt, is_old) =
                (comparison.excerpt(cause), matches!(cause.place, Some((Version::Old, _))));
            let (label, count) = (label.into(), changes.len());
            rows.push((
                DiffRow::Cause { id, label, excerpt, place: None, is_old, count, is_open },
                cause.place,
            ));
        }
        let listed = if is_open { &changes[..] } else { &[] };
        for (_, change) in (total + 1..window.end).zip(listed).skip(window.start.saturating_sub(total + 1)) {
            rows.push(change_row(comparison, change));
        }
        total += 1 + listed.len();
    }
    (total, rows)
}

fn change_row(comparison: &mut Comparison<'_>, change: &Change) -> Unplaced {
    let Description { record, is_class, field, part, old, new, mut gained, mut lost, .. } =
        comparison.describe(change, LONGEST_VALUE);
    for elements in [&mut gained, &mut lost].into_iter().filter(|it| it.len() > MOST_ELEMENTS) {
        let more = format!("{} more", elements.len() - MOST_ELEMENTS);
        elements.truncate(MOST_ELEMENTS);
        elements.push(more);
    }
    let record = if is_class { format!("class {record}") } else { record };
    let why = field.as_ref().filter(|_| new.is_some() || !part.is_empty());
    let why = why.map(|field| format!("{record}.{field}"));
    let row = DiffRow::Change {
        record,
        place: None,
        field: field.map(|it| it + &part),
        why,
        old,
        new,
        gained,
        lost,
    };
    (row, comparison.place(change).map(|span| (Version::New, span)))
}
