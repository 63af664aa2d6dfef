//! Which root each open file is evaluated through, and keeping those roots up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lsp_types::{DidChangeTextDocumentParams, PublishDiagnosticsParams, TextDocumentItem, Uri};
use tdlab_core::{Options, Project};

use super::Command;
use super::documents::{Document, Documents, file_of, path_of};
use super::findings::Finding;
use super::unit::{Stage, Unit, spelling};
use crate::paths::{self, normal, real};
use crate::{Failure, locate};

/// Work that takes longer than this is reported as it goes on, and this often.
const REPORT_EVERY: Duration = Duration::from_millis(20);

/// A root with its include folders.
type Key = (String, Vec<String>);

fn key_of(options: &Options) -> Key {
    (options.root.clone(), options.include_dirs.clone())
}

pub struct Workspace<'a> {
    command: &'a Command,
    /// The folders that the editor has open.
    pub folders: Vec<PathBuf>,
    pub documents: Documents,
    pub units: BTreeMap<Key, Unit>,
    /// The unit of each open file.
    homes: BTreeMap<PathBuf, Key>,
    /// What the editor was last told of each file.
    published: BTreeMap<PathBuf, PublishDiagnosticsParams>,
    /// The files whose findings may differ from that.
    unpublished: BTreeSet<PathBuf>,
    last_report: Instant,
    /// Lines for the editor's log.
    pub log: Vec<String>,
}

impl<'a> Workspace<'a> {
    pub fn new(command: &'a Command, folders: Vec<PathBuf>) -> Self {
        Self {
            command,
            folders,
            documents: Documents::default(),
            units: BTreeMap::new(),
            homes: BTreeMap::new(),
            published: BTreeMap::new(),
            unpublished: BTreeSet::new(),
            last_report: Instant::now(),
            log: Vec::new(),
        }
    }

    pub fn unit_of(&self, file: &Path) -> Option<&Unit> {
        self.units.get(self.homes.get(file)?)
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let (path, file) = (path_of(&uri), file_of(&uri));
        // A file that is made beside it may be its root.
        path.parent().into_iter().for_each(|folder| _ = self.documents.disk.target(&paths::text(folder)));
        self.documents.open.insert(file.clone(), Document { uri, version, text });
        self.refresh(&self.documents.disk.paths_to(&file));
        self.place(&file);
        self.report_again();
    }

    pub fn change(
        &mut self,
        DidChangeTextDocumentParams { text_document, content_changes }: DidChangeTextDocumentParams,
    ) {
        let file = file_of(&text_document.uri);
        let Some(document) = self.documents.open.get_mut(&file) else { return };
        document.version = text_document.version;
        content_changes.into_iter().for_each(|change| document.apply(change));
        self.refresh(&self.documents.disk.paths_to(&file));
    }

    pub fn close(&mut self, uri: &Uri) {
        let file = file_of(uri);
        self.documents.open.remove(&file);
        self.homes.remove(&file);
        self.drop_unused();
        self.refresh(&self.documents.disk.paths_to(&file));
        self.report_again();
    }

    pub fn follow_disk(&mut self) {
        let mut changed = self.documents.disk.changed();
        changed.retain(|path| !self.documents.open.contains_key(&self.documents.file_at(path)));
        if !changed.is_empty() {
            self.refresh(&changed);
            self.place_troubled();
        }
    }

    fn refresh(&mut self, paths: &[String]) {
        self.units.values_mut().for_each(|unit| unit.refresh(&self.documents, paths));
    }

    /// Where a finding is shown depends on which files are open.
    fn report_again(&mut self) {
        self.units.values_mut().for_each(|unit| unit.stage = unit.stage.min(Stage::Checking));
    }

    /// The options for evaluating a file through its root, and the installed headers among its folders.
    pub fn options_for(&self, path: &Path) -> (Options, Option<PathBuf>) {
        let mut options = self.command.source.options(&paths::text(path));
        let finish = |options| self.command.source.with_language(options, Path::new(""), &self.documents);
        if self.command.source.is_as_given() {
            return (finish(options), None);
        }
        let given = [""].into_iter().chain(options.include_dirs.iter().map(String::as_str));
        let given: Vec<_> = given.map(|folder| normal(Path::new(folder))).collect();
        let choice = locate::choose(path, &given, &self.command.databases, &self.documents);
        options.root = paths::text(&choice.root);
        options.include_dirs.extend(choice.folders.iter().map(|folder| paths::text(folder)));
        (finish(options), choice.installed)
    }

    /// Gives an open file its unit. A header that could stand alone stays with a root that includes it, since
    /// it was most likely reached from there.
    fn place(&mut self, file: &Path) {
        let Some(path) = self.documents.open.get(file).map(|document| path_of(&document.uri)) else { return };
        let (options, installed) = self.options_for(&path);
        let is_own_root = real(Path::new(&options.root)) == file;
        let includes_it = |(key, unit): &(&Key, &Unit)| {
            is_own_root && key.0 != options.root && spelling(&unit.project, &self.documents, file).is_some()
        };
        let key =
            self.units.iter().find(includes_it).map_or_else(|| key_of(&options), |(key, _)| key.clone());
        if !self.units.contains_key(&key) {
            let flags: String = options.include_dirs.iter().map(|folder| format!(" -I {folder}")).collect();
            self.log.push(format!("evaluating {}{flags}", options.root));
            let mut project = Project::new(options);
            if let Err(Failure::Message(message)) = self.command.settings.apply(&mut project) {
                self.log.push(message);
            }
            if is_own_root && !self.command.source.is_as_given() {
                project.mark_rootless();
            }
            self.units.insert(key.clone(), Unit::new(project, installed));
        }
        self.homes.insert(file.into(), key);
        self.drop_unused();
    }

    /// Seeks a root again for each file whose unit lacks something, or no longer includes it.
    fn place_troubled(&mut self) {
        let is_troubled = |file: &&PathBuf| {
            self.unit_of(file).filter(|unit| unit.stage > Stage::Evaluating).is_some_and(|unit| {
                let is_root = self.documents.file_at(&unit.project.options().root) == **file;
                let outline = &unit.outline;
                !outline.files.contains(*file)
                    || !outline.missing.is_empty()
                    || is_root && outline.has_unknown_names
            })
        };
        let troubled: Vec<_> = self.homes.keys().filter(is_troubled).cloned().collect();
        troubled.iter().for_each(|file| self.place(file));
    }

    fn drop_unused(&mut self) {
        self.units.retain(|key, unit| {
            let is_used = self.homes.values().any(|home| home == key);
            if !is_used {
                self.unpublished.extend(unit.findings.by_file.keys().cloned());
            }
            is_used
        });
    }

    pub fn has_work(&self) -> bool {
        self.units.values().any(|unit| unit.stage != Stage::Done)
    }

    /// Does a slice of the most urgent work, and says whether a unit is done by it.
    pub fn work(&mut self) -> bool {
        let unfinished = self.units.iter_mut().filter(|(_, unit)| unit.stage != Stage::Done);
        let Some((key, unit)) = unfinished.min_by_key(|(_, unit)| (unit.stage, unit.since.elapsed())) else {
            return false;
        };
        let was_evaluating = unit.stage == Stage::Evaluating;
        unit.work(&self.documents);
        if unit.stage == Stage::Done {
            self.unpublished.extend(unit.findings.update(&unit.project, &self.documents));
            self.unpublished
                .extend(self.homes.iter().filter(|(_, home)| *home == key).map(|(file, _)| file.clone()));
            return true;
        }
        let has_ended = was_evaluating && unit.stage != Stage::Evaluating;
        if unit.since.elapsed() >= REPORT_EVERY && (has_ended || self.last_report.elapsed() >= REPORT_EVERY) {
            self.unpublished.extend(unit.findings.update_early(&unit.project, &self.documents));
            self.last_report = Instant::now();
        }
        if has_ended {
            let outline = unit.present_outline(&self.documents);
            if std::mem::replace(&mut unit.outline, outline) != unit.outline {
                self.place_troubled();
            }
        }
        false
    }

    /// What all the roots find in a file, each thing once. Warnings about installed headers are left out.
    pub fn findings_in(&self, file: &Path) -> Vec<&Finding> {
        let mut found = Vec::new();
        for unit in self.units.values() {
            let is_foreign = unit.installed.as_ref().is_some_and(|_| !self.is_editable(unit, file));
            let all = unit.findings.by_file.get(file).into_iter().flat_map(|it| it.all());
            let is_error =
                |it: &Finding| it.diagnostic.severity == Some(lsp_types::DiagnosticSeverity::ERROR);
            let fresh: Vec<_> =
                all.filter(|it| (!is_foreign || is_error(it)) && !found.contains(it)).collect();
            found.extend(fresh);
        }
        found
    }

    /// Whether a file is the user's: one that is not among the installed headers, and can be written.
    pub fn is_editable(&self, unit: &Unit, file: &Path) -> bool {
        // An installation may link to its headers.
        let installed =
            unit.installed.iter().flat_map(|top| ["", "llvm", "mlir", "clang"].map(|it| real(&top.join(it))));
        let is_read_only = file.metadata().is_ok_and(|it| it.permissions().readonly());
        !is_read_only && !installed.into_iter().any(|folder| file.starts_with(folder))
    }

    /// The diagnostics that the editor has not been told of.
    pub fn take_news(&mut self) -> Vec<PublishDiagnosticsParams> {
        let mut news = Vec::new();
        for file in std::mem::take(&mut self.unpublished) {
            let (document, last) = (self.documents.open.get(&file), self.published.get(&file));
            let known = self.units.values().find_map(|unit| unit.findings.by_file.get(&file)?.uri.as_ref());
            let Some(uri) = document.map(|it| &it.uri).or(known).or(last.map(|it| &it.uri)) else { continue };
            let diagnostics = self.findings_in(&file).into_iter().map(|it| it.diagnostic.clone()).collect();
            let now = PublishDiagnosticsParams::new(uri.clone(), diagnostics, document.map(|it| it.version));
            if last != Some(&now) {
                self.published.insert(file, now.clone());
                news.push(now);
            }
        }
        news
    }
}
