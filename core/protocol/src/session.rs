//! What is held from one request to the next, and the requests that change it.

use std::collections::BTreeMap;
use std::mem::take;

use serde::{Deserialize, Serialize};
use tdlab_core::backend::places::Places;
use tdlab_core::backend::source::Place;
use tdlab_core::backend::{Arguments, Handler};
use tdlab_core::{Language, Options, Project, Span};
use ts_rs::TS;

use crate::bytes::Content;
use crate::client_files::ClientFiles;
#[cfg(feature = "full")]
use crate::pinned::Baseline;
use crate::version::{Clock, Version};
use crate::{Bytes, Step};

/// The work of the checks between looks at the clock.
const CHECK_BUDGET: u64 = 20_000;

/// What the command line would be told by flags.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The file to evaluate.
    pub root: String,
    /// As `-I`.
    pub include_dirs: Vec<String>,
    /// As `-D`.
    pub macros: Vec<String>,
    /// Which TableGen is accepted.
    pub language: Language,
    /// The backends' settings by their names; other keys are passed over. Changing them evaluates nothing again.
    #[ts(type = "Record<string, string>")]
    pub options: BTreeMap<String, String>,
}

impl Settings {
    fn of_evaluation(&self) -> Options {
        let mut options = Options::new(&self.root);
        options.include_dirs.clone_from(&self.include_dirs);
        options.macros.clone_from(&self.macros);
        options.language = self.language;
        options
    }
}

/// A project with its files. Questions are answered for as much of it as has been evaluated.
pub struct Session {
    pub(crate) present: Version,
    pub(crate) clock: Clock,
    #[cfg(feature = "full")]
    pub(crate) baseline: Option<Baseline>,
    pub(crate) options: BTreeMap<String, String>,
}

/// Like [`Requests`](tdlab_core::backend::Requests), for those that need the session to themselves.
pub(crate) trait Commands {
    fn add<A: Arguments, T: Serialize + TS + 'static>(
        &mut self,
        name: &'static str,
        parameters: A::Names,
        handler: impl for<'a> Handler<&'a mut Session, A, T>,
    );
}

pub(crate) fn commands(list: &mut impl Commands) {
    list.add("configure", ["settings"], |session: &mut Session, settings: Settings| {
        session.configure(settings);
        Ok(())
    });
    // Unlike `configure`, it refuses a value that makes no sense.
    list.add("setOption", ["name", "value"], |session: &mut Session, name: String, value: String| {
        session.present.project.set(&name, &value).map_err(|error| error.0)?;
        session.options.insert(name, value);
        session.apply_options();
        Ok(())
    });
    list.add("setFile", ["path", "bytes"], |session: &mut Session, path: String, bytes: Option<Bytes>| {
        session.set_file(&path, bytes.map(|bytes| bytes.0));
        Ok(())
    });
    list.add("supply", ["path", "file"], |session: &mut Session, path: String, file: Option<Content>| {
        session.supply(path, file.map(|file| file.0));
        Ok(())
    });
    list.add("run", ["milliseconds"], |session: &mut Session, time: f64| Ok(session.run(time)));
    list.add("check", ["milliseconds"], |session: &mut Session, time: f64| Ok(session.check(time)));
}

impl Session {
    /// One that has no files yet.
    pub fn new(settings: Settings, clock: Clock) -> Self {
        let mut present = Version::new(settings.of_evaluation(), ClientFiles::default());
        present.apply(&settings.options);
        Self {
            present,
            clock,
            #[cfg(feature = "full")]
            baseline: None,
            options: settings.options,
        }
    }

    /// Its project.
    pub fn project(&self) -> &Project {
        &self.present.project
    }

    /// Takes other settings, and keeps the files.
    pub fn configure(&mut self, settings: Settings) {
        let options = settings.of_evaluation();
        if options != *self.project().options() {
            self.present = Version::new(options, take(&mut self.present.files));
        }
        self.options = settings.options;
        self.apply_options();
    }

    fn apply_options(&mut self) {
        self.present.apply(&self.options);
        #[cfg(feature = "full")]
        if let Some(baseline) = &mut self.baseline {
            baseline.version.apply(&self.options);
        }
        self.forget_comparison();
    }

    /// Adds or changes one of the user's files, or with no bytes, removes it.
    pub fn set_file(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        self.present.set_file(path, bytes);
        self.forget_comparison();
    }

    /// Answers a [`Step::Needs`]; with no bytes, says that there is no such file.
    pub fn supply(&mut self, path: String, bytes: Option<Vec<u8>>) {
        self.present.supply(&path, bytes.map(Into::into));
    }

    /// Evaluates until the time is up. An edit may come between two calls.
    pub fn run(&mut self, milliseconds: f64) -> Step {
        self.present.run(self.clock, milliseconds)
    }

    /// Runs the backends' checks until the time is up, and says whether they are done.
    pub fn check(&self, milliseconds: f64) -> bool {
        let deadline = (self.clock)() + milliseconds;
        while !self.project().check(CHECK_BUDGET) {
            if (self.clock)() >= deadline {
                return false;
            }
        }
        true
    }

    fn forget_comparison(&mut self) {
        #[cfg(feature = "full")]
        if let Some(baseline) = &mut self.baseline {
            baseline.compared.take();
        }
    }
}

impl Places for Version {
    fn of_span(&self, span: Span) -> Option<Place> {
        self.project.sources().place(span)
    }

    fn is_own(&self, span: Span) -> bool {
        self.project.input().is_own(span)
    }
}

impl Places for Session {
    fn of_span(&self, span: Span) -> Option<Place> {
        self.present.of_span(span)
    }

    fn is_own(&self, span: Span) -> bool {
        self.present.is_own(span)
    }

    #[cfg(feature = "full")]
    fn baseline(&self) -> Option<&dyn Places> {
        Some(&self.baseline.as_ref()?.version)
    }
}
