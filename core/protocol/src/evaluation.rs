//! How far an evaluation has got, and what it came to.

use serde::Serialize;
use tdlab_core::backend::Requests;
use tdlab_core::backend::intern::Set;
use tdlab_core::backend::source::Place;
use tdlab_core::{Diagnostic, Severity};
use ts_rs::TS;

use crate::{Answer, Session};

const MOST_PROBLEMS: usize = 500;

/// An evaluation so far.
#[derive(Debug, Serialize, TS)]
pub struct Progress {
    /// Statements evaluated since the settings were given.
    pub statements: u64,
    /// The defs that there are.
    pub defs: usize,
    /// The file being read.
    pub path: String,
    /// Whether there has been an error.
    pub failed: bool,
    /// Whether an error is of an unknown name, for which only the full build offers an `include`.
    #[serde(rename = "lacksNames")]
    pub lacks_names: bool,
}

/// The little that a client is told of every finished evaluation.
#[derive(Debug, Serialize, TS)]
pub struct Summary {
    /// Whether the text has an error. A finding of a backend's checks is not one.
    pub failed: bool,
    /// How many defs there are.
    pub defs: usize,
    /// How many classes.
    pub classes: usize,
    /// How many errors, findings among them.
    pub errors: usize,
    /// How many warnings.
    pub warnings: usize,
    /// How many notes.
    pub notes: usize,
    /// The gravest first, and of those, the ones from the user's own files. Only so many are listed.
    pub problems: Vec<Diagnostic>,
    /// Marks for the user's own files, which are neither counted nor listed as problems.
    pub hints: Vec<Diagnostic>,
    /// The views, beyond Records and Diff, that the user's files call for. The small module does not say.
    #[cfg(feature = "full")]
    #[ts(as = "Option<Vec<crate::ViewSummary>>", optional)]
    pub views: Vec<crate::ViewSummary>,
    /// The paths under which the root and all that it includes were found.
    pub files: Vec<String>,
}

pub(crate) fn requests(list: &mut impl Requests<Session>) {
    list.add("progress", [], |session: &Session| Ok(session.progress()));
    list.add("needsAhead", [], |session: &Session| Ok(session.present.needs_ahead()));
    list.add("summary", [], |session: &Session| Ok(session.summary()));
    #[cfg(feature = "full")]
    list.add("earlyFindings", [], |session: &Session| Ok(session.project().early_findings()));
    list.add("mentionsAny", ["names"], mentions_any);
    list.add("source", ["place"], source);
}

impl Session {
    /// How far evaluation has got.
    pub fn progress(&self) -> Progress {
        let project = self.project();
        Progress {
            statements: project.statements_run(),
            defs: project.records().def_count(),
            path: project.sources().path(project.position().source).into(),
            failed: project.has_errors(),
            lacks_names: project.diagnostics().iter().any(|it| it.unknown.is_some()),
        }
    }

    /// What evaluation and the checks came to. It finishes the checks if they are not done.
    pub fn summary(&self) -> Summary {
        let (project, input) = (self.project(), self.project().input());
        let findings = project.findings();
        let all = |severity| {
            project.diagnostics().iter().chain(&findings).filter(move |it| it.severity == severity)
        };
        let listed = [Severity::Error, Severity::Warning, Severity::Note].into_iter().flat_map(|severity| {
            let from = |is_own| all(severity).filter(move |it| input.is_own(it.span) == is_own);
            from(true).chain(from(false))
        });
        let mut known = Set::default();
        let files = input.sources.ids().map(|it| input.sources.path(it)).filter(|&it| known.insert(it));
        Summary {
            files: files.map(String::from).collect(),
            failed: project.has_errors(),
            defs: project.records().def_count(),
            classes: project.records().classes().len(),
            errors: all(Severity::Error).count(),
            warnings: all(Severity::Warning).count(),
            notes: all(Severity::Note).count(),
            problems: listed.take(MOST_PROBLEMS).cloned().collect(),
            hints: all(Severity::Hint).take(MOST_PROBLEMS).cloned().collect(),
            #[cfg(feature = "full")]
            views: crate::views::called_for(input, &findings),
        }
    }
}

/// Whether evaluation has met any of these names, such as the backends' cues.
fn mentions_any(session: &Session, names: Vec<String>) -> Answer<bool> {
    Ok(names.iter().any(|name| session.project().records().names.find(name.as_bytes()).is_some()))
}

/// The text of the file or the document in which a place lies.
fn source(session: &Session, place: Place) -> Answer<String> {
    let sources = session.project().sources();
    let text = sources.text_of(&place.path).or_else(|| sources.attachment(&place.path));
    Ok(String::from_utf8_lossy(text.ok_or("that file is not included")?).into_owned())
}
