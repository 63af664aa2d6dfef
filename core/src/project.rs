//! The one type that ties evaluation, the backends and the questions together.

use std::cell::{Ref, RefCell, RefMut};
use std::io::Write;

use tdlab_analysis::diff;
use tdlab_analysis::inspect::{self, Explanation, Provenance, RecordId};
use tdlab_backend::{Backend, Fixes, GenerateError, Host, Input, Registration, SettingError};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::options::Options;
#[cfg(feature = "full")]
use tdlab_base::source::{File, Lookup, SourceId};
use tdlab_base::source::{Files, Sources, Span};
use tdlab_eval::{Evaluator, Progress};
#[cfg(feature = "full")]
use tdlab_ide::{assist, includes};
use tdlab_records::Records;

use crate::BACKENDS;

/// A root file with its settings, and all that has been worked out from it.
///
/// ```
/// use tdlab_core::{Options, Project};
///
/// let files = [("lamp.td", "class Lamp<int w> { int Watts = w; }  def Desk : Lamp<40>;")];
/// let project = Project::evaluate(Options::new("lamp.td"), &files);
/// assert_eq!(project.records().def("Desk").unwrap().int("Watts"), Ok(40));
/// ```
pub struct Project {
    evaluator: Evaluator,
    backends: Host,
    /// The diagnostics of a finished evaluation that had errors, with each mistake once.
    settled: Option<Vec<Diagnostic>>,
    /// Of the evaluator's diagnostics.
    fixes: Fixes,
    listing: RefCell<inspect::Listing>,
    fingerprints: RefCell<diff::Fingerprints>,
    #[cfg(feature = "full")]
    assist: assist::Assist,
    #[cfg(feature = "full")]
    offers: includes::Offers,
}

impl<'a> From<&'a Project> for Input<'a> {
    fn from(project: &'a Project) -> Self {
        project.input()
    }
}

impl diff::Comparable for Project {
    fn fingerprints(&self) -> (&RefCell<diff::Fingerprints>, Input<'_>) {
        (&self.fingerprints, self.input())
    }
}

impl Project {
    /// A project of which nothing has been read yet.
    pub fn new(options: Options) -> Self {
        let mut backends = Host::default();
        BACKENDS.iter().for_each(|&registration| backends.register(registration));
        Self {
            evaluator: Evaluator::new(options),
            backends,
            settled: None,
            fixes: Fixes::default(),
            listing: RefCell::default(),
            fingerprints: RefCell::default(),
            #[cfg(feature = "full")]
            assist: assist::Assist::default(),
            #[cfg(feature = "full")]
            offers: includes::Offers::default(),
        }
    }

    /// A project evaluated to the end, or as far as a file that is pending.
    pub fn evaluate(options: Options, files: &dyn Files) -> Self {
        let mut project = Self::new(options);
        project.run(files, u64::MAX);
        project
    }

    /// Evaluates statements until about `budget` operations are spent, and at least one step is taken.
    /// A million operations take some milliseconds.
    pub fn run(&mut self, files: &dyn Files, budget: u64) -> Progress {
        if !self.evaluator.is_done() {
            let progress = self.evaluator.run(files, budget);
            self.note_changes();
            if progress != Progress::Done {
                return progress;
            }
        }
        #[cfg(feature = "full")]
        if let Err(path) = self.advise(files) {
            return Progress::Needs(path);
        }
        #[cfg(feature = "full")]
        if self.options().consults_headers {
            return self.backends.consult(&self.evaluator, files, budget);
        }
        Progress::Done
    }

    /// After [`Progress::Needs`], the names in the `include`s that directly follow the one that waits. A slow
    /// supply of files can seek those meanwhile, at their [`Options::paths_of`].
    pub fn includes_ahead(&self) -> &[String] {
        &self.evaluator.includes_ahead
    }

    /// Rewords the errors of a finished evaluation, and settles their fixes. The error is the path of a pending file.
    #[cfg(feature = "full")]
    fn advise(&mut self, files: &dyn Files) -> Result<(), String> {
        let Some(settled) = self.settled.as_ref().filter(|_| self.offers.diagnostics().is_none()) else {
            return Ok(());
        };
        self.offers.make(&self.evaluator, settled, self.backends.input(&self.evaluator), files)?;
        if let Some(diagnostics) = crate::trial::without_harmful_fixes(self, files) {
            self.offers.replace(diagnostics);
        }
        Ok(())
    }

    /// Evaluates a new project, with no advice and no header consulted.
    #[cfg(feature = "full")]
    pub(crate) fn evaluate_for(&mut self, files: &dyn Files, budget: u64) -> Progress {
        self.evaluator.run(files, budget)
    }

    /// The errors of evaluation, as the evaluator gave them, and those of the checks.
    #[cfg(feature = "full")]
    pub(crate) fn all_errors(&self) -> Vec<Diagnostic> {
        self.evaluator
            .diagnostics
            .iter()
            .cloned()
            .chain(self.findings())
            .filter(Diagnostic::is_error)
            .collect()
    }

    /// Reads `path` again after it was edited, made or removed, and takes back the statements that
    /// looked at what changed. It may be called at any time; [`run`](Self::run) then goes on from there.
    pub fn refresh(&mut self, files: &dyn Files, path: &str) {
        #[cfg(feature = "full")]
        let before = self.sources().known(path).map(|file| self.sources().file(file).text.clone());
        self.evaluator.refresh(files, path);
        #[cfg(feature = "full")]
        self.backends.look_out(&self.evaluator, path, before);
        #[cfg(feature = "full")]
        self.offers.forget(path);
        #[cfg(feature = "full")]
        self.backends.forget(path);
        self.note_changes();
    }

    fn note_changes(&mut self) {
        self.backends.outdate();
        self.settled = self.evaluator.settled_diagnostics();
        if let Some(settled) = &mut self.settled {
            return self.fixes.secure(self.backends.input(&self.evaluator), settled);
        }
        let mut diagnostics = std::mem::take(&mut self.evaluator.diagnostics);
        self.fixes.secure(self.backends.input(&self.evaluator), &mut diagnostics);
        self.evaluator.diagnostics = diagnostics;
    }

    /// Adds a backend of your own, whose findings, actions and settings then stand beside the built-in ones.
    pub fn register<B: Backend>(&mut self) {
        self.backends.register(Registration::of::<B>());
    }

    /// Sets a backend's setting, as a user would type it. Nothing is evaluated again.
    pub fn set(&mut self, setting: &str, value: &str) -> Result<(), SettingError> {
        self.backends.set(&mut self.evaluator, setting, value)
    }

    /// Takes a backend's setting back to its default.
    pub fn unset(&mut self, setting: &str) -> Result<(), SettingError> {
        self.backends.unset(setting)
    }

    /// Sets a setting that takes a whole text, which findings then place at `path`.
    pub fn set_document(&mut self, setting: &str, path: &str, text: Vec<u8>) -> Result<(), SettingError> {
        self.backends.set_document(&mut self.evaluator, setting, path, text)
    }

    /// Adds, changes or removes a template. Unless another uses it, its findings are then among the project's.
    #[cfg(feature = "full")]
    pub fn set_template(&mut self, path: &str, text: Option<Vec<u8>>) -> SourceId {
        self.backends.outdate();
        self.evaluator.sources.attach(File::new(path, text))
    }

    /// Reads a template, and those that it includes, imports or extends; none if there is no such file.
    #[cfg(feature = "full")]
    pub fn load_template(&mut self, files: &dyn Files, path: &str) -> Option<SourceId> {
        let mut paths = vec![path.to_string()];
        for index in 0..tdlab_template::limits::TEMPLATES {
            let Some(path) = paths.get(index) else { break };
            let Lookup::Found(text) = files.read(path) else { continue };
            let template = self.set_template(path, Some(text));
            for part in tdlab_template::parts_of(self.sources(), template) {
                if !paths.contains(&part) {
                    paths.push(part);
                }
            }
        }
        self.sources().attached(path)
    }

    /// Says whether the user works on a file, or only includes it. Until this is first called, all are the user's.
    pub fn mark_own(&mut self, path: &str, is_own: bool) {
        self.backends.mark_own(path, is_own);
    }

    /// Says that no file was found that includes the root. If it was written to be included, its unknown
    /// names are then one error that says so, after the next [`run`](Self::run).
    #[cfg(feature = "full")]
    pub fn mark_rootless(&mut self) {
        self.offers.mark_rootless();
    }

    /// All that a backend or a query reads.
    pub fn input(&self) -> Input<'_> {
        self.backends.input(&self.evaluator)
    }

    /// What its evaluation was told.
    pub fn options(&self) -> &Options {
        &self.evaluator.options
    }

    /// The classes and defs so far. After an error, those that it did not touch.
    pub fn records(&self) -> &Records {
        &self.evaluator.records
    }

    /// The files that have been read.
    pub fn sources(&self) -> &Sources {
        &self.evaluator.sources
    }

    /// The errors, warnings and `dump` output of evaluation so far, in order. Once it is done, the unknown
    /// names that one missing `include` would define are one error, which offers that `include`.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        #[cfg(feature = "full")]
        if let Some(diagnostics) = self.offers.diagnostics() {
            return diagnostics;
        }
        self.settled.as_ref().unwrap_or(&self.evaluator.diagnostics)
    }

    /// Whether evaluation has met an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics().iter().any(Diagnostic::is_error)
    }

    /// The last token that evaluation has read.
    pub fn position(&self) -> Span {
        self.evaluator.position()
    }

    /// How many top-level statements have been evaluated in all, those since taken back included.
    pub fn statements_run(&self) -> u64 {
        self.evaluator.statements_run
    }

    /// Runs the backends' checks for about `budget` operations, and says whether they are done.
    /// An editor calls it between keys, so that [`findings`](Self::findings) then takes no time.
    pub fn check(&self, budget: u64) -> bool {
        self.backends.check(&self.evaluator, budget).is_ok()
    }

    /// While a long evaluation goes on after an edit: what is wrong with the defs that the edited text has made so
    /// far. It takes the rest of the project to be as at the last check, so [`findings`](Self::findings) may differ.
    #[cfg(feature = "full")]
    pub fn early_findings(&self) -> Vec<Diagnostic> {
        self.backends.early_findings(&self.evaluator)
    }

    /// Chooses how many threads [`findings`](Self::findings) runs the checks on. They find the same on any number.
    /// By default a project with many new defs gets one for each core.
    #[cfg(not(target_family = "wasm"))]
    pub fn set_threads(&mut self, threads: std::num::NonZero<usize>) {
        self.backends.set_threads(threads);
    }

    /// What the checks of all backends find in the records.
    pub fn findings(&self) -> Vec<Diagnostic> {
        #[cfg(feature = "full")]
        let merge = tdlab_llvm::renamed_operand::merge;
        #[cfg(not(feature = "full"))]
        let merge = |_: Input<'_>, _: &mut Vec<Diagnostic>| {};
        self.backends.findings(&self.evaluator, merge)
    }

    /// A backend with its model and checks up to date; none if it is not one of this project's.
    pub fn backend<B: Backend>(&self) -> Option<Ref<'_, B>> {
        self.backends.get(&self.evaluator)
    }

    /// The built-in names that [`generate`](Self::generate) takes: `print-records`, `gen-sd-node-info` and so on.
    pub fn actions() -> Vec<&'static str> {
        BACKENDS.iter().flat_map(|backend| backend.actions).copied().collect()
    }

    /// Writes what the `llvm-tblgen` or `clang-tblgen` action of this name would, and gives its warnings.
    /// Evaluation should be done. If it had errors, or the action refuses, nothing is written.
    pub fn generate(&self, action: &str, out: &mut dyn Write) -> Result<Vec<Diagnostic>, GenerateError> {
        let errors: Vec<_> = self.diagnostics().iter().filter(|it| it.is_error()).cloned().collect();
        if !errors.is_empty() {
            return Err(GenerateError::Refused(errors));
        }
        self.backends.generate(&self.evaluator, action, out)
    }

    /// Why a field of a record has its value. It evaluates overridden expressions, and leaves the
    /// project as it was. If there is no such field, the error suggests one.
    ///
    /// ```
    /// use tdlab_core::{Options, Project};
    ///
    /// let files = [("a.td", "class Lamp<int w> { int Watts = w; }  def Desk : Lamp<40> { let Watts = 9; }")];
    /// let mut project = Project::evaluate(Options::new("a.td"), &files);
    /// let desk = project.records().def("Desk").unwrap().into();
    /// let first = &project.why(desk, "Watts").unwrap().steps[0];
    /// assert_eq!((&*first.value.to_string(), &*first.verdict), ("40", "overridden by 2"));
    /// ```
    pub fn why(&mut self, record: RecordId, field: &str) -> Result<Explanation, String> {
        inspect::why(&mut self.evaluator, record, field)
    }

    /// How a record came to be. It leaves the project as it was.
    pub fn provenance(&mut self, record: RecordId) -> Provenance {
        inspect::provenance(&mut self.evaluator, record)
    }

    /// Prepares to answer an editor's questions about the file at `path`; none if there is no such file.
    /// `drafts` are the paths and texts of files that have been edited but not yet [refreshed](Self::refresh).
    /// Drop one analysis before asking for the next.
    #[cfg(feature = "full")]
    pub fn analysis(
        &self,
        files: &dyn Files,
        drafts: &[(&str, &[u8])],
        path: &str,
    ) -> Option<assist::Analysis<'_>> {
        self.assist.analysis(self.backends.input(&self.evaluator), files, drafts, path)
    }

    /// The index for listing and filtering records. Give it back before asking for it again.
    pub fn listing(&self) -> RefMut<'_, inspect::Listing> {
        self.listing.borrow_mut()
    }
}
