//! A root's diagnostics as the editor shows them, by file.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use lsp_types::{
    CodeAction, CodeActionKind, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString,
    Range, TextEdit, Uri, WorkspaceEdit,
};
use tdlab_core::{Diagnostic, Fix, Project, Severity, Sources, Span};

use super::documents::{Documents, is_built_in, position};

/// A `dump` can print megabytes, which would stall an editor.
const LONGEST_MESSAGE: usize = 20_000;
const MOST_NOTES: usize = 50;

#[derive(Clone, PartialEq)]
pub struct Finding {
    pub diagnostic: lsp_types::Diagnostic,
    pub fix: Option<CodeAction>,
}

#[derive(Default, PartialEq)]
pub struct OfFile {
    pub uri: Option<Uri>,
    evaluated: Vec<Finding>,
    checked: Vec<Finding>,
}

impl OfFile {
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        self.evaluated.iter().chain(&self.checked)
    }
}

#[derive(Default)]
pub struct Findings {
    pub by_file: BTreeMap<PathBuf, OfFile>,
}

fn location(sources: &Sources, documents: &Documents, span: Span) -> Option<Location> {
    let place = sources.place(span)?;
    Some(Location::new(
        documents.uri_of(&place.path)?,
        Range::new(position(place.start), position(place.end)),
    ))
}

/// Where a diagnostic is shown: at its own place, unless that file is not open and one that led there is.
fn shown_at(diagnostic: &Diagnostic, sources: &Sources, documents: &Documents) -> Span {
    let spans = || [diagnostic.span].into_iter().chain(diagnostic.trace.iter().map(|note| note.span));
    let mut own = spans().filter(|span| !is_built_in(sources.path(span.source)));
    let is_open = |span: &Span| documents.open.contains_key(&documents.file_at(sources.path(span.source)));
    own.clone().find(is_open).or_else(|| own.next()).unwrap_or_default()
}

#[expect(clippy::mutable_key_type, reason = "the protocol's own type keys edits by address")]
fn action(
    fix: &Fix,
    fixed: &lsp_types::Diagnostic,
    sources: &Sources,
    documents: &Documents,
) -> Option<CodeAction> {
    let Location { uri, range } =
        location(sources, documents, fix.span).filter(|_| !is_built_in(sources.path(fix.span.source)))?;
    let further = fix.also.iter().filter_map(|&span| Some(location(sources, documents, span)?.range));
    let edits = [range].into_iter().chain(further).map(|range| TextEdit::new(range, fix.replacement.clone()));
    let changes = HashMap::from([(uri, edits.collect())]);
    Some(CodeAction {
        title: fix.label(),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![fixed.clone()]),
        edit: Some(WorkspaceEdit::new(changes)),
        is_preferred: Some(fix.shared == 0),
        ..Default::default()
    })
}

fn finding(diagnostic: &Diagnostic, at: Location, sources: &Sources, documents: &Documents) -> Finding {
    let Diagnostic { severity, code, message, span, notes, trace, help, fix, .. } = diagnostic;
    let mut message: String = message.chars().take(LONGEST_MESSAGE).collect();
    message.extend(help.iter().map(|help| format!("\nhelp: {help}")));
    let remarks = notes.iter().chain(trace).take(MOST_NOTES).map(|note| (note.span, &*note.message));
    let related = [(*span, "it arises here")].into_iter().chain(remarks).filter_map(|(span, message)| {
        let location = location(sources, documents, span).filter(|location| *location != at)?;
        Some(DiagnosticRelatedInformation { location, message: message.into() })
    });
    let diagnostic = lsp_types::Diagnostic {
        range: at.range,
        severity: Some(match severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
            Severity::Hint => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String((*code).into())),
        source: Some("tdlab".into()),
        message,
        related_information: Some(related.collect()),
        ..Default::default()
    };
    Finding { fix: fix.as_ref().and_then(|fix| action(fix, &diagnostic, sources, documents)), diagnostic }
}

fn by_file(project: &Project, checked: &[Diagnostic], documents: &Documents) -> BTreeMap<PathBuf, OfFile> {
    let (sources, mut files) = (project.sources(), BTreeMap::<PathBuf, OfFile>::new());
    let evaluated = project.diagnostics().iter().map(|it| (it, false));
    for (diagnostic, is_checked) in evaluated.chain(checked.iter().map(|it| (it, true))) {
        let span = shown_at(diagnostic, sources, documents);
        let Some(at) = location(sources, documents, span) else { continue };
        let file = files.entry(documents.file_at(sources.path(span.source))).or_default();
        file.uri = Some(at.uri.clone());
        let list = if is_checked { &mut file.checked } else { &mut file.evaluated };
        list.push(finding(diagnostic, at, sources, documents));
    }
    files
}

/// The files that evaluation has read to their ends.
fn finished_files(project: &Project, documents: &Documents) -> BTreeSet<PathBuf> {
    let sources = project.sources();
    let outwards = std::iter::successors(Some(project.position()), |span| sources.included_at(span.source));
    let unfinished: Vec<_> =
        outwards.filter(|_| !project.input().is_complete()).map(|span| span.source).collect();
    sources
        .ids()
        .filter(|id| !unfinished.contains(id))
        .map(|id| documents.file_at(sources.path(id)))
        .collect()
}

impl Findings {
    /// Takes in what evaluation has found so far, and gives the files for which that is news. A file keeps its
    /// earlier findings until there is news of it, so that they do not flicker with each key.
    pub fn update_early(&mut self, project: &Project, documents: &Documents) -> Vec<PathBuf> {
        let mut now = by_file(project, &[], documents);
        for file in finished_files(project, documents) {
            now.entry(file).or_default();
        }
        now.retain(|file, found| {
            found.evaluated != self.by_file.get(file).map_or(&[][..], |it| &it.evaluated)
        });
        let news = now.keys().cloned().collect();
        self.by_file.extend(now);
        news
    }

    /// Takes in all that there is, and gives the files that have or had findings.
    pub fn update(&mut self, project: &Project, documents: &Documents) -> Vec<PathBuf> {
        let before = std::mem::replace(&mut self.by_file, by_file(project, &project.findings(), documents));
        before.into_keys().chain(self.by_file.keys().cloned()).collect()
    }
}
