//! The one type that ties evaluation, output and the subjects together.

use std::io::Write;

use tdlab_analysis::inspect::{Explanation, Provenance, RecordId};
use tdlab_analysis::{diff, inspect};
use tdlab_backend::{GenerateError, Input, Subject};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::options::Options;
use tdlab_base::source::{File, Files, SourceId, Sources, Span};
use tdlab_clang::mve;
use tdlab_dump as dump;
use tdlab_eval::{Evaluator, Progress};
use tdlab_ide::assist;
use tdlab_llvm::{legality, predicates, sdnode};
use tdlab_records::Records;

/// A subject, which is brought up to date only when it is asked for.
#[derive(Default)]
struct Lazy<S> {
    /// How many leading defs are as it last saw them.
    unchanged: usize,
    is_current: bool,
    subject: S,
}

impl<S: Subject> Lazy<S> {
    fn get(&mut self, input: Input<'_>) -> &mut S {
        if !std::mem::replace(&mut self.is_current, true) {
            self.subject
                .update(input, std::mem::replace(&mut self.unchanged, input.records.next_def_index()));
        }
        &mut self.subject
    }
}

#[derive(Default)]
struct Subjects {
    sdnodes: Lazy<sdnode::SdNodes>,
    legality: Lazy<legality::Legality>,
    mve: Lazy<mve::Mve>,
    predicates: Lazy<predicates::Predicates>,
    overridden: Lazy<predicates::Overridden>,
    fingerprints: Lazy<diff::Fingerprints>,
    listing: Lazy<inspect::Listing>,
    assist: Lazy<assist::Assist>,
}

/// Runs `$body` for each subject. Trait objects would keep them all in the first part of the page's module.
macro_rules! for_each_subject {
    ($lazy:ident in $subjects:expr => $body:expr) => {
        for_each_subject!($lazy, $subjects, $body; sdnodes legality mve predicates overridden fingerprints listing assist)
    };
    ($lazy:ident, $subjects:expr, $body:expr; $($field:ident)*) => {{
        let Subjects { $($field),* } = &mut $subjects;
        $({ let $lazy = $field; $body; })*
    }};
}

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
    subjects: Subjects,
}

impl<'a> From<&'a Project> for Input<'a> {
    fn from(project: &'a Project) -> Self {
        Input::of(&project.evaluator)
    }
}

impl diff::Comparable for Project {
    fn fingerprints(&mut self) -> (&mut diff::Fingerprints, Input<'_>) {
        let input = Input::of(&self.evaluator);
        (self.subjects.fingerprints.get(input), input)
    }
}

impl Project {
    /// A project of which nothing has been read yet.
    pub fn new(options: Options) -> Self {
        Self { evaluator: Evaluator::new(options), subjects: Subjects::default() }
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
        if self.evaluator.is_done() {
            return Progress::Done;
        }
        let progress = self.evaluator.run(files, budget);
        self.note_changes();
        progress
    }

    /// Reads `path` again after it was edited, made or removed, and takes back the statements that
    /// looked at what changed. It may be called at any time; [`run`](Self::run) then goes on from there.
    pub fn refresh(&mut self, files: &dyn Files, path: &str) {
        self.evaluator.refresh(files, path);
        self.note_changes();
    }

    fn note_changes(&mut self) {
        let unchanged =
            std::mem::replace(&mut self.evaluator.unchanged_defs, self.evaluator.records.next_def_index());
        for_each_subject!(lazy in self.subjects => {
            (lazy.unchanged, lazy.is_current) = (lazy.unchanged.min(unchanged), false);
        });
    }

    /// Its settings.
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

    /// The errors, warnings and `dump` output of evaluation so far, in order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.evaluator.diagnostics
    }

    /// Whether evaluation has met an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics().iter().any(Diagnostic::is_error)
    }

    /// The last token that evaluation has read.
    #[doc(hidden)]
    pub fn position(&self) -> Span {
        self.evaluator.position()
    }

    /// How many top-level statements have been evaluated in all, those since taken back included.
    #[doc(hidden)]
    pub fn statements_run(&self) -> u64 {
        self.evaluator.statements_run
    }

    /// Keeps a text that is not TableGen, so that findings can point into it. It replaces one of the same name.
    #[doc(hidden)]
    pub fn attach(&mut self, name: &str, text: Vec<u8>) -> SourceId {
        self.evaluator.sources.attach(File::new(name, Some(text)))
    }

    /// What the checks of all subjects find in the records.
    pub fn findings(&mut self) -> Vec<Diagnostic> {
        let (input, mut findings) = (Input::of(&self.evaluator), Vec::new());
        for_each_subject!(lazy in self.subjects => lazy.get(input).findings(input, &mut findings));
        findings
    }

    /// Says which lost predicates are among the findings.
    #[doc(hidden)]
    pub fn configure_predicates(&mut self, settings: predicates::Settings) {
        self.subjects.predicates.subject.configure(settings);
    }

    /// The `let`s that are always overridden, in the files for whose paths `wanted` holds.
    /// There are none after an error, which may have cost the defs in which they stand.
    pub fn hints(&mut self, wanted: &dyn Fn(&str) -> bool) -> Vec<Diagnostic> {
        if self.has_errors() {
            return Vec::new();
        }
        let input = Input::of(&self.evaluator);
        self.subjects
            .overridden
            .get(input)
            .hints(input.records, &|span| wanted(input.sources.path(span.source)))
    }

    /// The names that [`generate`](Self::generate) takes: `print-records`, `gen-sd-node-info` and so on.
    pub fn actions() -> Vec<&'static str> {
        let mut actions = dump::ACTIONS.to_vec();
        for_each_subject!(lazy in Subjects::default() => actions.extend(lazy.subject.actions()));
        actions
    }

    /// Writes what the `llvm-tblgen` or `clang-tblgen` action of this name would, and gives its warnings.
    /// Evaluation should be done. If it had errors, or the action refuses, nothing is written.
    pub fn generate(&mut self, action: &str, out: &mut dyn Write) -> Result<Vec<Diagnostic>, GenerateError> {
        self.require_no_errors()?;
        let input = Input::of(&self.evaluator);
        for_each_subject!(lazy in self.subjects => if lazy.subject.actions().contains(&action) {
            return lazy.get(input).generate(action, input, out);
        });
        dump::generate(action, input, out).map(|()| Vec::new())
    }

    /// Writes what `--print-enums --class=CLASS` would: the names of the class's defs.
    pub fn print_enums(&self, class: &str, out: &mut dyn Write) -> Result<(), GenerateError> {
        self.require_no_errors()?;
        dump::enums(self.records(), class, out)
    }

    fn require_no_errors(&self) -> Result<(), GenerateError> {
        let errors: Vec<_> =
            self.diagnostics().iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
        if errors.is_empty() { Ok(()) } else { Err(GenerateError::Refused(errors)) }
    }

    /// The SelectionDAG nodes, and what their methods read.
    #[doc(hidden)]
    pub fn sdnodes(&mut self) -> (&mut sdnode::SdNodes, Input<'_>) {
        let input = Input::of(&self.evaluator);
        (self.subjects.sdnodes.get(input), input)
    }

    /// The GlobalISel legality table, and what its methods read.
    #[doc(hidden)]
    pub fn legality(&mut self) -> (&mut legality::Legality, Input<'_>) {
        let input = Input::of(&self.evaluator);
        (self.subjects.legality.get(input), input)
    }

    /// The MVE and CDE intrinsics, and what their methods read.
    #[doc(hidden)]
    pub fn mve(&mut self) -> (&mut mve::Mve, Input<'_>) {
        let input = Input::of(&self.evaluator);
        (self.subjects.mve.get(input), input)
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
    pub fn analysis(
        &mut self,
        files: &dyn Files,
        drafts: &[(&str, &[u8])],
        path: &str,
    ) -> Option<assist::Analysis<'_>> {
        let input = Input::of(&self.evaluator);
        self.subjects.assist.get(input).analysis(input, files, drafts, path)
    }

    /// The index for listing and filtering records, and what its methods read.
    #[doc(hidden)]
    pub fn listing(&mut self) -> (&mut inspect::Listing, Input<'_>) {
        let input = Input::of(&self.evaluator);
        (self.subjects.listing.get(input), input)
    }
}
