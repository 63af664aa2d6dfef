//! One version of a program: its project, and the files that the client has handed over.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::Serialize;
#[cfg(feature = "full")]
use tdlab_core::template;
use tdlab_core::{BACKENDS, Contents, LIBRARIES, Options, Progress, Project};
use ts_rs::TS;

use crate::client_files::{ClientFiles, Guessing};

/// Gives the milliseconds since some fixed time. Core has no clock of its own.
pub type Clock = fn() -> f64;

/// The operations of an evaluation between looks at the clock: about a millisecond's.
const BUDGET: u64 = 200_000;

/// How a stretch of evaluation ended.
#[derive(Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Step {
    /// The last record is made.
    Done,
    /// The time is up.
    Working,
    /// Nothing more happens until a file is supplied.
    Needs {
        /// That file's.
        path: String,
    },
}

pub(crate) struct Version {
    pub project: Project,
    pub files: ClientFiles,
    /// The paths that have been taken for missing, and of which the client has yet to tell.
    guesses: RefCell<Vec<String>>,
}

impl Version {
    pub fn new(options: Options, files: ClientFiles) -> Self {
        let root = options.root.clone();
        let mut project = Project::new(options);
        // Until one file is marked, all would count as the user's.
        project.mark_own(&root, false);
        files.own.keys().for_each(|path| project.mark_own(path, true));
        #[cfg(feature = "full")]
        for (path, text) in files.own.iter().filter(|(path, _)| template::is_template(path)) {
            project.set_template(path, Some(text.to_vec()));
        }
        Self { project, files, guesses: RefCell::default() }
    }

    /// Gives each setting of the backends its value among `options`. One that makes no sense is as if not set.
    pub fn apply(&mut self, options: &BTreeMap<String, String>) {
        for setting in BACKENDS.iter().flat_map(|backend| backend.settings) {
            let value = options.get(setting.name);
            if value.is_none_or(|value| self.project.set(setting.name, value).is_err()) {
                let _ = self.project.unset(setting.name);
            }
        }
    }

    pub fn set_file(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        let is_own = bytes.is_some();
        #[cfg(feature = "full")]
        if template::is_template(path) {
            self.project.set_template(path, bytes.clone());
        }
        let before = match bytes {
            Some(bytes) => self.files.own.insert(path.into(), bytes.into()),
            None => self.files.own.remove(path),
        };
        if before.is_some() != is_own {
            self.project.mark_own(path, is_own);
            self.project.listing().forget();
        }
        self.guesses.get_mut().retain(|guess| guess != path);
        self.project.refresh(&self.files, path);
    }

    /// Takes the client's word on a path, and takes back what followed from a wrong guess.
    pub fn supply(&mut self, path: &str, bytes: Option<Contents>) {
        let guesses = self.guesses.get_mut();
        let was_wrong = bytes.is_some() && guesses.iter().any(|guess| guess == path);
        guesses.retain(|guess| guess != path);
        self.files.supplied.insert(path.into(), bytes);
        if was_wrong {
            self.project.refresh(&self.files, path);
        }
    }

    /// The paths that are sure to be needed later: the guesses, and those after the one that evaluation waits for.
    pub fn needs_ahead(&self) -> Vec<String> {
        let unknown = |name: &String| {
            let mut paths = self.project.options().paths_of(name);
            let path = paths.find(|path| !matches!(self.files.get(path), Some(None)))?;
            (self.files.get(&path).is_none() && LIBRARIES.iter().all(|(own, _)| own != name)).then_some(path)
        };
        let ahead = self.project.includes_ahead().iter().filter_map(unknown);
        self.guesses.borrow().iter().cloned().chain(ahead).collect()
    }

    /// Takes at least one step, and goes on until the time is up.
    pub fn run(&mut self, clock: Clock, milliseconds: f64) -> Step {
        let deadline = clock() + milliseconds;
        let options = &self.project.options().clone();
        let files = Guessing { files: &self.files, options, guesses: &self.guesses };
        loop {
            match self.project.run(&files, BUDGET) {
                Progress::Working if clock() < deadline => {}
                Progress::Working => return Step::Working,
                Progress::Done => {
                    let guess = self.guesses.borrow().first().cloned();
                    return guess.map_or(Step::Done, |path| Step::Needs { path });
                }
                Progress::Needs(path) => return Step::Needs { path },
            }
        }
    }
}
