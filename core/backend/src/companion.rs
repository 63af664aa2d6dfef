//! A header whose records a backend needs, but which cannot be included, and so is evaluated apart.
//!
//! Clang's MVE intrinsics call LLVM's, for example, and each project has a class `Intrinsic` of its own.

use std::cell::RefCell;

use tdlab_base::options::Options;
use tdlab_base::source::{Files, Lookup};
use tdlab_eval::{Evaluator, Progress};
use tdlab_records::Records;

/// A backend's request for a header.
#[derive(Clone)]
pub struct Companion {
    /// Its name, as an `include` would have it. Its own includes come from the same include folder.
    pub include: &'static str,
    /// A folder that is tried before all others.
    pub own_folder: Option<String>,
    /// Whether to go on to the project's include folders, and then to the installed headers.
    pub may_be_elsewhere: bool,
    /// Tells which of its includes are of no use, and are taken as empty.
    pub skips: fn(&str) -> bool,
}

/// A [`Companion`] that was found and evaluated.
#[derive(Clone, Copy)]
pub struct Consulted<'a> {
    /// Where it was found.
    pub path: &'a str,
    /// Its records; none if it has errors.
    pub records: Option<&'a Records>,
}

/// The search for one backend's companion, and its evaluation.
pub(crate) struct Consultation {
    pub backend: &'static str,
    request: Companion,
    /// Every path that was read. A change to any of them ends the consultation.
    asked: Vec<String>,
    state: State,
}

enum State {
    Seeking,
    Absent,
    Found { path: String, evaluator: Box<Evaluator> },
}

/// The files below one include folder.
struct Below<'a> {
    files: &'a dyn Files,
    folder: &'a str,
    skips: fn(&str) -> bool,
    asked: RefCell<&'a mut Vec<String>>,
}

impl Files for Below<'_> {
    fn read(&self, name: &str) -> Lookup {
        if (self.skips)(name) {
            return Lookup::Found(Vec::new());
        }
        let path = [self.folder, name].concat();
        let lookup = self.files.read(&path);
        self.asked.borrow_mut().push(path);
        lookup
    }
}

impl Consultation {
    pub fn new(backend: &'static str, request: Companion) -> Self {
        Self { backend, request, asked: Vec::new(), state: State::Seeking }
    }

    pub fn answers(&self, request: &Companion) -> bool {
        let Companion { include, own_folder, may_be_elsewhere, .. } = &self.request;
        (include, own_folder, may_be_elsewhere)
            == (&request.include, &request.own_folder, &request.may_be_elsewhere)
    }

    pub fn has_read(&self, path: &str) -> bool {
        self.asked.iter().any(|asked| asked == path)
    }

    pub fn is_done(&self) -> bool {
        match &self.state {
            State::Seeking => false,
            State::Absent => true,
            State::Found { evaluator, .. } => evaluator.is_done(),
        }
    }

    pub fn consulted(&self) -> Option<Consulted<'_>> {
        let State::Found { path, evaluator } = &self.state else { return None };
        let is_sound = evaluator.diagnostics.iter().all(|diagnostic| !diagnostic.is_error());
        evaluator.is_done().then(|| Consulted { path, records: is_sound.then_some(&evaluator.records) })
    }

    /// Goes on for about `budget` operations. `options` are the project's.
    pub fn run(&mut self, options: &Options, files: &dyn Files, budget: u64) -> Progress {
        let Companion { include, skips, .. } = self.request;
        if matches!(self.state, State::Seeking) {
            self.state = match self.seek(options, files) {
                Err(pending) => return Progress::Needs(pending),
                Ok(None) => State::Absent,
                Ok(Some(path)) => {
                    let mut own = Options::new(include);
                    own.language = options.language;
                    State::Found { path, evaluator: Box::new(Evaluator::new(own)) }
                }
            };
        }
        let State::Found { path, evaluator } = &mut self.state else { return Progress::Done };
        let folder = path.strip_suffix(include).unwrap_or_default();
        match evaluator.run(&Below { files, folder, skips, asked: RefCell::new(&mut self.asked) }, budget) {
            Progress::Needs(name) => Progress::Needs([folder, &name].concat()),
            progress => progress,
        }
    }

    /// The path of the header. The error is that of a file that is pending.
    fn seek(&mut self, options: &Options, files: &dyn Files) -> Result<Option<String>, String> {
        let Companion { include, own_folder, may_be_elsewhere, .. } = &self.request;
        let below = |folder: &String| format!("{folder}/{include}");
        let installed = std::iter::once_with(|| files.installed_headers().as_ref().map(below)).flatten();
        let elsewhere = may_be_elsewhere.then(|| options.paths_of(include).chain(installed));
        for path in own_folder.iter().map(below).chain(elsewhere.into_iter().flatten()) {
            self.asked.push(path.clone());
            match files.read(&path) {
                Lookup::Found(_) => return Ok(Some(path)),
                Lookup::Pending => return Err(path),
                Lookup::Missing => {}
            }
        }
        Ok(None)
    }
}
