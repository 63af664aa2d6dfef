//! One root that is being evaluated for the editor, and how far that has got.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

use tdlab_core::assist::Analysis;
use tdlab_core::{Files, Lookup, Progress, Project, Search};

use super::documents::Documents;
use super::findings::Findings;

/// The operations between two looks at the client's messages; about a millisecond's worth.
const SLICE: u64 = 200_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Evaluating,
    /// The last record is made, and headers are being searched for the names that are unknown.
    Seeking,
    Checking,
    Done,
}

/// What the choice of a root and its folders depends on.
#[derive(Default, PartialEq)]
pub struct Outline {
    pub files: BTreeSet<PathBuf>,
    /// The errors about includes that lead nowhere.
    pub missing: Vec<String>,
    pub has_unknown_names: bool,
}

/// Puts off the search for a missing `include`, so that the error need not wait for it.
struct Unsearched<'a>(&'a Documents);

impl Files for Unsearched<'_> {
    fn read(&self, path: &str) -> Lookup {
        self.0.read(path)
    }

    fn search(&self, _: &[String], _: &str) -> Search {
        Search::Pending(String::new())
    }

    fn installed_headers(&self) -> Option<String> {
        self.0.installed_headers()
    }
}

pub struct Unit {
    pub project: Project,
    pub stage: Stage,
    /// When it was last edited.
    pub since: Instant,
    pub findings: Findings,
    /// As of the last time that it was evaluated to the end.
    pub outline: Outline,
    /// The headers of an installed LLVM, if it uses those.
    pub installed: Option<PathBuf>,
}

impl Unit {
    pub fn new(project: Project, installed: Option<PathBuf>) -> Self {
        let (findings, outline) = (Findings::default(), Outline::default());
        Self { project, stage: Stage::Evaluating, since: Instant::now(), findings, outline, installed }
    }

    /// Takes back the work that looked at these paths.
    pub fn refresh(&mut self, documents: &Documents, paths: &[String]) {
        for path in paths {
            if self.project.sources().known(path).is_some() {
                self.project.refresh(documents, path);
                (self.stage, self.since) = (Stage::Evaluating, Instant::now());
            }
        }
    }

    pub fn work(&mut self, documents: &Documents) {
        self.stage = match self.stage {
            Stage::Evaluating => match self.project.run(&Unsearched(documents), SLICE) {
                Progress::Working => Stage::Evaluating,
                Progress::Needs(_) => Stage::Seeking,
                Progress::Done => Stage::Checking,
            },
            Stage::Seeking => {
                self.project.run(documents, SLICE);
                Stage::Checking
            }
            _ if self.project.check(SLICE) => Stage::Done,
            _ => Stage::Checking,
        };
    }

    pub fn present_outline(&self, documents: &Documents) -> Outline {
        let (sources, diagnostics) = (self.project.sources(), self.project.diagnostics());
        let missing = diagnostics.iter().filter(|it| it.code == "missing-file");
        Outline {
            files: sources.ids().map(|id| documents.file_at(sources.path(id))).collect(),
            missing: missing.map(|it| it.message.clone()).collect(),
            has_unknown_names: diagnostics.iter().any(|it| it.unknown.is_some()),
        }
    }
}

/// The path under which a project includes a file, whether or not evaluation has got there.
pub fn spelling(project: &Project, documents: &Documents, file: &Path) -> Option<String> {
    let sources = project.sources();
    let mut read = sources.ids().map(|id| sources.path(id));
    let known = read.find(|path| documents.file_at(path) == file).map(String::from);
    known.or_else(|| {
        let texts = project.analysis(documents, &[], &project.options().root)?.texts();
        texts.into_iter().map(|(path, _)| path.to_string()).find(|path| documents.file_at(path) == file)
    })
}

/// Prepares for questions about a file, and gives its path in the project. One that the root does not reach
/// is taken to follow it.
pub fn analyse<'a>(
    project: &'a Project,
    documents: &Documents,
    file: &Path,
) -> Option<(Analysis<'a>, String)> {
    let path = spelling(project, documents, file).unwrap_or_else(|| crate::paths::text(file));
    Some((project.analysis(documents, &[], &path)?, path))
}
