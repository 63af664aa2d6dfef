//! References and renaming, in every root of the workspace that has the declaration.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, Location, PrepareRenameResponse, TextDocumentPositionParams,
    TextEdit, WorkspaceEdit,
};
use tdlab_core::assist::Kind;
use tdlab_core::{Project, decode};

use super::documents::{Places, file_of};
use super::questions::Question;
use super::unit::spelling;
use super::workspace::Workspace;
use crate::input::read_file;
use crate::{headers, paths, report};

/// How many other roots are asked. A rename evaluates each of them twice.
const MOST_ROOTS: usize = 40;
const NO_FILE: &str = "This file is not open.";

/// The name at the cursor, as another root can be asked about it.
struct Subject {
    name: String,
    /// The file and the offset of its declaration; of the cursor, if the name is pasted together.
    file: PathBuf,
    offset: u32,
    /// Whether its uses include names that only evaluation makes.
    needs_records: bool,
    /// The files of the cursor's own root.
    covered: BTreeSet<PathBuf>,
}

impl Subject {
    fn at(
        workspace: &Workspace<'_>,
        Question { unit, analysis, path }: &Question<'_>,
        offset: u32,
    ) -> Option<Self> {
        let mut references = analysis.references(offset).into_iter();
        let is_here =
            |it: &tdlab_core::assist::Location| *it.path == **path && (it.start..=it.end).contains(&offset);
        let name = references.find(|it| it.location.as_ref().is_some_and(is_here))?.label;
        let declared = analysis
            .definition(offset)
            .into_iter()
            .next()
            .filter(|it| it.label.trim_matches(['$', '"']) == name);
        let needs_records = declared.as_ref().is_none_or(|it| {
            it.kind == Kind::Defm || it.kind == Kind::Def && unit.project.records().def(&name).is_none()
        });
        let (path, offset) = declared
            .and_then(|it| it.location)
            .map_or((path.as_str().into(), offset), |it| (it.path, it.start));
        let covered = analysis.texts().iter().map(|(path, _)| workspace.documents.file_at(path)).collect();
        Some(Self { name, file: workspace.documents.file_at(&path), offset, needs_records, covered })
    }
}

/// The files, with all that include them, directly or not, going by names alone.
fn with_includers<'a>(
    mut files: BTreeSet<&'a Path>,
    includes: &'a BTreeMap<PathBuf, Vec<String>>,
) -> BTreeSet<&'a Path> {
    let mut pending: Vec<_> = files.iter().copied().collect();
    while let Some(name) = pending.pop().map(|file| file.file_name()) {
        let includers =
            includes.iter().filter(|(_, names)| names.iter().any(|it| Path::new(it).file_name() == name));
        pending.extend(includers.map(|(file, _)| file.as_path()).filter(|file| files.insert(file)));
    }
    files
}

/// The files of the workspace that may reach both the declaration and a file, not yet covered, that has its
/// name. This only narrows the search, so it goes by the look of the lines.
fn candidates(
    workspace: &Workspace<'_>,
    subject: &Subject,
    origin: &Path,
) -> (Vec<PathBuf>, BTreeSet<PathBuf>) {
    let mut folders: Vec<_> = workspace.folders.iter().map(PathBuf::as_path).collect();
    if !folders.iter().any(|folder| origin.starts_with(folder)) {
        folders.extend(paths::checkout_of(origin).or(origin.parent()));
    }
    let on_disk = folders.into_iter().flat_map(headers::all_below).map(PathBuf::from);
    let (mut includes, mut naming) = (BTreeMap::new(), BTreeSet::new());
    for file in on_disk.chain(workspace.documents.open.keys().cloned()) {
        let bytes = match workspace.documents.open.get(&file) {
            Some(document) => document.text.clone().into_bytes(),
            None => read_file(&paths::text(&file)).unwrap_or_default(),
        };
        let text = String::from_utf8_lossy(&decode(bytes).0).into_owned();
        let quoted = text
            .split("include")
            .skip(1)
            .filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next());
        includes.insert(file.clone(), quoted.map(String::from).collect());
        if !subject.covered.contains(&file) && text.contains(&subject.name) {
            naming.insert(file);
        }
    }
    let reach_declaration = with_includers([subject.file.as_path()].into(), &includes);
    let reach_name = with_includers(naming.iter().map(PathBuf::as_path).collect(), &includes);
    (reach_declaration.intersection(&reach_name).map(PathBuf::from).collect(), naming)
}

/// The other roots that have the declaration and may use it, each with the declaration's path there. None
/// is evaluated yet. The last is one too many if there are more than [`MOST_ROOTS`].
fn other_roots<'a>(
    workspace: &'a Workspace<'a>,
    subject: &'a Subject,
    origin: &Path,
) -> impl Iterator<Item = (Project, String)> + use<'a> {
    let (files, mut naming) = candidates(workspace, subject, origin);
    let (documents, mut seen) = (&workspace.documents, subject.covered.clone());
    let roots = files.into_iter().filter_map(move |file| {
        if naming.is_empty() || seen.contains(&file) {
            return None;
        }
        let project = Project::new(workspace.options_for(&file).0);
        let path = spelling(&project, documents, &subject.file)?;
        let texts = project.analysis(documents, &[], &path)?.texts();
        let reached: Vec<_> = texts.iter().map(|(path, _)| documents.file_at(path)).collect();
        let news = reached.iter().filter(|file| naming.remove(*file)).count();
        seen.extend(reached);
        (news > 0).then_some((project, path))
    });
    roots.take(MOST_ROOTS + 1)
}

pub fn highlights(
    workspace: &Workspace<'_>,
    at: &TextDocumentPositionParams,
) -> Option<Vec<DocumentHighlight>> {
    let (question, offset) = Question::at(workspace, at)?;
    let text = question.text();
    let here = question.analysis.references(offset).into_iter().filter_map(|entry| {
        let place = entry.location.filter(|it| *it.path == question.path)?;
        let kind =
            if entry.kind == Kind::Use { DocumentHighlightKind::READ } else { DocumentHighlightKind::WRITE };
        Some(DocumentHighlight { range: text.range(place.start, place.end), kind: Some(kind) })
    });
    Some(here.collect())
}

pub fn references(
    workspace: &Workspace<'_>,
    at: &TextDocumentPositionParams,
    with_declaration: bool,
) -> Option<Vec<Location>> {
    let (question, offset) = Question::at(workspace, at)?;
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    let mut add = |analysis: &tdlab_core::assist::Analysis<'_>, offset| {
        let mut places = Places::new(analysis, &workspace.documents);
        let wanted = analysis
            .references(offset)
            .into_iter()
            .filter(|it| with_declaration || matches!(it.kind, Kind::Use | Kind::Let));
        let fresh = wanted
            .filter_map(|it| it.location)
            .filter(|it| seen.insert((workspace.documents.file_at(&it.path), it.start)));
        found.extend(fresh.filter_map(|it| places.of(&it)));
    };
    add(&question.analysis, offset);
    if let Some(subject) = Subject::at(workspace, &question, offset) {
        for (mut project, path) in other_roots(workspace, &subject, &file_of(&at.text_document.uri)) {
            if subject.needs_records {
                project.run(&workspace.documents, u64::MAX);
            }
            project
                .analysis(&workspace.documents, &[], &path)
                .inspect(|analysis| add(analysis, subject.offset));
        }
    }
    Some(found)
}

pub fn renamable(
    workspace: &Workspace<'_>,
    at: &TextDocumentPositionParams,
) -> Result<PrepareRenameResponse, String> {
    let (question, offset) = Question::at(workspace, at).ok_or(NO_FILE)?;
    let word = question.analysis.renamable(offset)?;
    let range = question.text().range(word.location.start, word.location.end);
    Ok(PrepareRenameResponse::RangeWithPlaceholder { range, placeholder: word.name })
}

pub fn rename(
    workspace: &Workspace<'_>,
    at: &TextDocumentPositionParams,
    new: &str,
) -> Result<WorkspaceEdit, String> {
    let (question, offset) = Question::at(workspace, at).ok_or(NO_FILE)?;
    question.analysis.renamable(offset)?;
    let subject = Subject::at(workspace, &question, offset).ok_or(NO_FILE)?;
    let Question { unit, analysis, path } = question;
    drop(analysis);

    let (documents, mut changes, mut seen) = (&workspace.documents, HashMap::new(), BTreeSet::new());
    let mut add = |project: &Project, path: &str, offset| {
        let replacements = project.rename(documents, &[], path, offset, new)?;
        let analysis = project.analysis(documents, &[], path).ok_or(NO_FILE)?;
        let mut places = Places::new(&analysis, documents);
        for replacement in replacements {
            let file = documents.file_at(&replacement.location.path);
            if !workspace.is_editable(unit, &file) {
                let place = analysis.line_of(&replacement.location);
                return Err(format!("`{}` is also named in {place}, which is a library's.", subject.name));
            }
            if let Some(Location { uri, range }) =
                places.of(&replacement.location).filter(|_| seen.insert((file, replacement.location.start)))
            {
                changes.entry(uri).or_insert_with(Vec::new).push(TextEdit::new(range, replacement.text));
            }
        }
        Ok::<(), String>(())
    };
    add(&unit.project, &path, offset)?;
    for (count, (project, path)) in
        other_roots(workspace, &subject, &file_of(&at.text_document.uri)).enumerate()
    {
        if count == MOST_ROOTS {
            return Err(format!(
                "`{}` is named in more than {}.",
                subject.name,
                report::counted(MOST_ROOTS, "other root")
            ));
        }
        add(&project, &path, subject.offset)?;
    }
    Ok(WorkspaceEdit::new(changes))
}
