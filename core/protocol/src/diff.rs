//! How the present version differs from the baseline, and what a patch would make of it.

use serde::Serialize;
use tdlab_core::backend::Requests;
use tdlab_core::backend::source::Place;
use tdlab_core::diff::{
    Change, Comparison, Counts, Description, Diff, Group, KnownFindings, Remark, Tree, Version,
    apply_patch_in,
};
use tdlab_core::{Diagnostic, Project, Severity, Span};
use ts_rs::TS;

use crate::baseline::InBaseline;
use crate::pinned::{Baseline, Compared};
use crate::{Answer, Session};

/// Up to this many changes are shown under their causes from the start.
const FEW: usize = 60;
/// The bytes of a value, the elements of a list, the findings and the remarks on a patch that are shown.
const LONGEST_VALUE: usize = 300;
const MOST_ELEMENTS: usize = 50;
const MOST_FINDINGS: usize = 50;
const MOST_REMARKS: usize = 200;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct DiffSummary {
    named: Counts,
    anonymous: Counts,
    classes: Counts,
    baseline_failed: bool,
    new_findings: Vec<Diagnostic>,
    /// Their places are in the baseline's text.
    gone_findings: InBaseline<Vec<Diagnostic>>,
    /// How many there are of each, since only so many are listed.
    new_count: usize,
    gone_count: usize,
}

#[derive(Serialize, TS)]
struct DiffRows {
    total: usize,
    rows: Vec<DiffRow>,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum DiffRow {
    Cause {
        /// It lasts through edits elsewhere.
        id: String,
        label: &'static str,
        excerpt: Option<String>,
        place: Option<Place>,
        /// Whether the place is in the baseline's text.
        is_old: bool,
        count: usize,
        is_open: bool,
    },
    Change {
        #[serde(flatten)]
        description: Description,
        /// None for a def that was removed.
        place: Option<Span>,
        /// What to ask `why` for; none if the present version has no such field or def.
        why: Option<String>,
    },
}

#[derive(Serialize, TS)]
struct PatchedFile {
    path: String,
    /// None if the patch removes it.
    text: Option<String>,
}

#[derive(Serialize, TS)]
struct PatchResult {
    /// Empty if the patch does not fit.
    files: Vec<PatchedFile>,
    remarks: Vec<Remark>,
}

pub(crate) fn requests(list: &mut impl Requests<Session>) {
    list.add("diffSummary", ["key"], summary);
    list.add("diffRows", ["start", "count", "key", "filter", "toggled"], rows);
    list.add("tryPatch", ["patch", "listed", "isRepository"], try_patch);
}

/// All that the checks find, but for hints.
fn findings_of(project: &Project) -> Vec<Diagnostic> {
    let mut findings = project.findings();
    findings.retain(|finding| finding.severity != Severity::Hint);
    findings
}

impl Baseline {
    fn compare(&self, present: &Project) -> &Compared {
        self.compared.get_or_init(|| {
            let (before, after) = (findings_of(&self.version.project), findings_of(present));
            let (known_before, known_after) = (KnownFindings::of(&before), KnownFindings::of(&after));
            Compared {
                diff: Comparison::new(&self.version.project, present).diff(),
                new_findings: known_before.filter(after),
                gone_findings: known_after.filter(before),
            }
        })
    }
}

fn summary(session: &Session, key: u32) -> Answer<DiffSummary> {
    let baseline = session.ready_baseline(key)?;
    let Compared { diff, new_findings, gone_findings } = baseline.compare(session.project());
    let first = |all: &[Diagnostic]| all.iter().take(MOST_FINDINGS).cloned().collect();
    Ok(DiffSummary {
        named: diff.named,
        anonymous: diff.anonymous,
        classes: diff.classes,
        baseline_failed: baseline.version.project.has_errors(),
        new_findings: first(new_findings),
        gone_findings: InBaseline(first(gone_findings)),
        new_count: new_findings.len(),
        gone_count: gone_findings.len(),
    })
}

/// The causes, each followed by its changes if it is open. `toggled` holds the ids of those that
/// the user has opened or closed, and each word of `filter` must be in a record's or field's name.
fn rows(
    session: &Session,
    start: usize,
    count: usize,
    key: u32,
    filter: String,
    toggled: Vec<String>,
) -> Answer<DiffRows> {
    let (baseline, window) = (session.ready_baseline(key)?, start..start.saturating_add(count));
    let diff = &baseline.compare(session.project()).diff;
    let mut comparison = Comparison::new(&baseline.version.project, session.project());
    let groups = matching(&comparison, diff, &filter);
    let starts_open =
        groups.len() == 1 || groups.iter().map(|(_, changes)| changes.len()).sum::<usize>() <= FEW;
    let (mut total, mut rows) = (0, Vec::new());
    for (group, changes) in groups {
        let id = id_of(&comparison, group);
        let is_open = starts_open != toggled.contains(&id);
        if window.contains(&total) {
            let cause = &group.cause;
            rows.push(DiffRow::Cause {
                id,
                label: cause.label(),
                excerpt: comparison.excerpt(cause),
                place: cause.place.and_then(|(version, span)| comparison.sources(version).place(span)),
                is_old: matches!(cause.place, Some((Version::Old, _))),
                count: changes.len(),
                is_open,
            });
        }
        let listed = if is_open { &changes[..] } else { &[] };
        for (_, change) in (total + 1..window.end).zip(listed).skip(window.start.saturating_sub(total + 1)) {
            rows.push(change_row(&mut comparison, change));
        }
        total += 1 + listed.len();
    }
    Ok(DiffRows { total, rows })
}

/// The groups that have changes which match, with those.
fn matching<'d>(
    comparison: &Comparison<'_>,
    diff: &'d Diff,
    filter: &str,
) -> Vec<(&'d Group, Vec<&'d Change>)> {
    let filter = filter.to_ascii_lowercase();
    let is_wanted = |change: &&Change| {
        filter.is_empty() || {
            let (record, field) = (comparison.name(change), comparison.field(change));
            let text = format!("{record}.{}", field.unwrap_or_default()).to_ascii_lowercase();
            filter.split_whitespace().all(|word| text.contains(word))
        }
    };
    let groups =
        diff.groups.iter().map(|group| (group, group.changes.iter().filter(is_wanted).collect::<Vec<_>>()));
    groups.filter(|(_, changes)| !changes.is_empty()).collect()
}

fn id_of(comparison: &Comparison<'_>, group: &Group) -> String {
    let first = &group.changes[0];
    let (record, field) = (comparison.name(first), comparison.field(first).unwrap_or_default());
    format!("{} {record}{field}", group.cause.label())
}

fn change_row(comparison: &mut Comparison<'_>, change: &Change) -> DiffRow {
    let mut description = comparison.describe(change, LONGEST_VALUE);
    let Description { record, is_class, field, part, new, gained, lost, .. } = &mut description;
    for elements in [gained, lost].into_iter().filter(|it| it.len() > MOST_ELEMENTS) {
        let more = format!("{} more", elements.len() - MOST_ELEMENTS);
        elements.truncate(MOST_ELEMENTS);
        elements.push(more);
    }
    let keyword = if *is_class { "class " } else { "" };
    let field = field.as_ref().filter(|_| new.is_some() || !part.is_empty());
    let why = field.map(|field| format!("{keyword}{record}.{field}"));
    DiffRow::Change { description, place: comparison.place(change), why }
}

/// What a unified diff would make of the user's files and those that they include. `listed` are
/// the paths of all files of the folder or repository, as far as they are known.
fn try_patch(
    session: &Session,
    patch: String,
    listed: Vec<String>,
    is_repository: bool,
) -> Answer<PatchResult> {
    let (files, sources) = (&session.present.files, session.project().sources());
    let mut paths: Vec<_> = files.own.keys().cloned().collect();
    for path in sources.ids().map(|source| sources.path(source)) {
        if files.supplied.get(path).is_some_and(Option::is_some) && !paths.iter().any(|it| it == path) {
            paths.push(path.into());
        }
    }
    let patched = apply_patch_in(Tree { paths: &listed, is_repository }, patch.as_bytes(), &paths, files)
        .keeping_root(&session.project().options().root);
    let of_kind = |is_error| patched.remarks.iter().filter(move |it| it.is_error == is_error);
    let remarks = of_kind(true).chain(of_kind(false)).take(MOST_REMARKS).cloned().collect();
    let files = patched.files.into_iter().map(|(path, text)| PatchedFile {
        path,
        text: text.map(|text| String::from_utf8_lossy(&text).into()),
    });
    Ok(PatchResult { files: files.collect(), remarks })
}
