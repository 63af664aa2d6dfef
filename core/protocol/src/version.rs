//! One version of a program: its project, and the files that the client has handed over.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Serialize;
#[cfg(feature = "full")]
use tdlab_core::template;
use tdlab_core::{BACKENDS, Files, LIBRARIES, Lookup, Options, Progress, Project, Search};
use ts_rs::TS;

/// Gives the milliseconds since some fixed time. Core has no clock of its own.
pub type Clock = fn() -> f64;

/// The operations between looks at the clock.
pub(crate) const BUDGET: u64 = 20_000;

/// What a client is asked for, as if it were a file, to learn of the headers that it can supply. Each line is
/// one's path, and then each name that it may declare and each file's name that it includes, with tabs between.
const HEADER_INDEX: &str = "<index>";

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

/// The user's own files hide those that were supplied from a library.
#[derive(Default)]
pub(crate) struct ClientFiles {
    pub own: HashMap<String, Arc<[u8]>>,
    /// The client's answers to [`Step::Needs`]; none where it has no such file.
    pub supplied: HashMap<String, Option<Arc<[u8]>>>,
}

impl ClientFiles {
    /// The file at a path, or that there is none, if the client has told.
    fn get(&self, path: &str) -> Option<Option<&Arc<[u8]>>> {
        self.own.get(path).map(Some).or_else(|| self.supplied.get(path).map(Option::as_ref))
    }
}

impl Files for ClientFiles {
    fn read(&self, path: &str) -> Lookup {
        match self.get(path) {
            Some(Some(bytes)) => Lookup::Found(bytes.to_vec()),
            Some(None) => Lookup::Missing,
            None => Lookup::Pending,
        }
    }

    fn share(&self, path: &str) -> Option<Arc<[u8]>> {
        self.get(path)?.cloned()
    }

    fn search(&self, folders: &[String], word: &str) -> Search {
        let Some(index) = self.supplied.get(HEADER_INDEX) else {
            return Search::Pending(HEADER_INDEX.into());
        };
        let (mut found, sought) = (self.own.search(folders, word), format!("\t{word}"));
        if let (Search::Found(paths), Some(index)) = (&mut found, index) {
            let index = String::from_utf8_lossy(index);
            let lines =
                index.lines().filter(|line| line.contains(&sought) && line.split('\t').any(|it| it == word));
            paths.extend(lines.filter_map(|line| line.split('\t').next()).map(String::from));
        }
        found
    }
}

pub(crate) struct Version {
    pub project: Project,
    pub files: ClientFiles,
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
        Self { project, files }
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
        self.project.refresh(&self.files, path);
    }

    /// The paths that are sure to be needed after the one that evaluation waits for.
    pub fn needs_ahead(&self) -> Vec<String> {
        let unknown = |name: &String| {
            let mut paths = self.project.options().paths_of(name);
            let path = paths.find(|path| !matches!(self.files.get(path), Some(None)))?;
            (self.files.get(&path).is_none() && LIBRARIES.iter().all(|(own, _)| own != name)).then_some(path)
        };
        self.project.includes_ahead().iter().filter_map(unknown).collect()
    }

    /// Takes at least one step, and goes on until the time is up.
    pub fn run(&mut self, clock: Clock, milliseconds: f64) -> Step {
        let deadline = clock() + milliseconds;
        loop {
            match self.project.run(&self.files, BUDGET) {
                Progress::Working if clock() < deadline => {}
                Progress::Working => return Step::Working,
                Progress::Done => return Step::Done,
                Progress::Needs(path) => return Step::Needs { path },
            }
        }
    }
}
