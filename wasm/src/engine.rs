//! Drives one project for the worker: takes its files, and evaluates in steps.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use tdlab_core::{BACKENDS, GenerateError, Options, Project, Severity, SourceId, Span};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::{WorkerGlobalScope, js_sys};

use crate::baseline::Baseline;
use crate::files::PageFiles;
use crate::place::{Lines, Place};
use crate::problem::Problem;

const MOST_PROBLEMS: usize = 500;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub enum Language {
    #[serde(rename = "22")]
    Llvm22,
    #[serde(rename = "trunk")]
    Trunk,
}

/// What the command line would be told by flags.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object)]
pub struct Settings {
    pub root: String,
    pub include_dirs: Vec<String>,
    pub macros: Vec<String>,
    pub language: Language,
    /// The backends' settings, by names such as `sdnode-namespace`. Changing them evaluates nothing again.
    pub options: BTreeMap<String, String>,
}

/// How a stretch of evaluation ended.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Step {
    Done,
    Working,
    /// Nothing more happens until this file is supplied.
    Needs {
        path: String,
    },
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Progress {
    /// Statements evaluated since the settings were given.
    pub statements: f64,
    /// The file being read.
    pub path: String,
    /// Whether there has been an error so far.
    pub failed: bool,
}

/// The little that the page is told of every finished evaluation.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Summary {
    /// Whether the text has an error. A finding of a view's checks is not one.
    pub failed: bool,
    pub defs: usize,
    pub classes: usize,
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
    /// The gravest first, and of those, the ones from the user's own files. Only so many are listed.
    pub problems: Vec<Problem>,
    /// Marks for the user's own files, which are neither counted nor listed as problems.
    pub hints: Vec<Problem>,
}

/// A project with its files. Its questions are answered for the last evaluation that ran to its end.
#[wasm_bindgen]
pub struct Engine {
    pub(crate) project: Project,
    pub(crate) files: PageFiles,
    pub(crate) lines: LinesByPath,
    pub(crate) baseline: Option<Baseline>,
    options: BTreeMap<String, String>,
}

/// For the files in which a place has been asked for.
pub(crate) type LinesByPath = RefCell<HashMap<String, (SourceId, Lines)>>;

impl Language {
    pub(crate) fn in_core(self) -> tdlab_core::Language {
        match self {
            Self::Llvm22 => tdlab_core::Language::Llvm22,
            Self::Trunk => tdlab_core::Language::Trunk,
        }
    }
}

fn core_options(settings: &Settings) -> Options {
    let mut options = Options::new(&settings.root);
    options.include_dirs.clone_from(&settings.include_dirs);
    options.macros.clone_from(&settings.macros);
    options.language = settings.language.in_core();
    options
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: Ts<Settings>) -> Result<Engine, JsError> {
        console_error_panic_hook::set_once();
        let (files, lines, options) = Default::default();
        let project = Project::new(core_options(&settings.to_rust()?));
        let mut engine = Self { project, files, lines, baseline: None, options };
        engine.configure(settings)?;
        Ok(engine)
    }

    /// Takes other settings, and keeps the files.
    pub fn configure(&mut self, settings: Ts<Settings>) -> Result<(), JsError> {
        let settings = settings.to_rust()?;
        let options = core_options(&settings);
        if options != *self.project.options() {
            self.project = Project::new(options);
            self.files.own.keys().for_each(|path| self.project.mark_own(path, true));
        }
        self.options = settings.options;
        self.apply_options();
        self.forget_comparison();
        Ok(())
    }

    /// Adds or changes one of the user's files, or with no bytes, removes it.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        let is_own = bytes.is_some();
        let before = match bytes {
            Some(bytes) => self.files.own.insert(path.into(), bytes),
            None => self.files.own.remove(path),
        };
        if before.is_some() != is_own {
            self.project.listing().forget();
            self.project.mark_own(path, is_own);
        }
        self.lines.get_mut().remove(path);
        self.project.refresh(&self.files, path);
        self.forget_comparison();
    }

    /// Answers a `needs` step; with no text, says that there is no such file.
    pub fn supply(&mut self, path: String, text: Option<String>) {
        self.files.supplied.insert(path, text);
    }

    /// Evaluates until the time is up, looking at the clock after about every `budget` operations.
    pub fn run(&mut self, budget: u32, milliseconds: f64) -> Result<Ts<Step>, JsError> {
        Ok(self.run_for(budget, milliseconds)?.into_ts()?)
    }

    pub fn progress(&self) -> Result<Ts<Progress>, JsError> {
        let path = self.project.sources().path(self.project.position().source).into();
        Ok(Progress {
            statements: self.project.statements_run() as f64,
            path,
            failed: self.project.has_errors(),
        }
        .into_ts()?)
    }

    pub fn summary(&mut self) -> Result<Ts<Summary>, JsError> {
        let (hints, findings): (Vec<_>, Vec<_>) =
            self.project.findings().into_iter().partition(|it| it.severity == Severity::Hint);
        let engine = &*self;
        let (diagnostics, records) = (self.project.diagnostics(), self.project.records());
        let all = |severity| diagnostics.iter().chain(&findings).filter(move |it| it.severity == severity);
        let count = |severity| all(severity).count();
        let listed = [Severity::Error, Severity::Warning, Severity::Note].into_iter().flat_map(|severity| {
            let from = |own| all(severity).filter(move |it| engine.is_own(it.span) == own);
            from(true).chain(from(false))
        });
        let summary = Summary {
            failed: self.project.has_errors(),
            defs: records.def_count(),
            classes: records.classes().len(),
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
            notes: count(Severity::Note),
            problems: listed.take(MOST_PROBLEMS).map(|it| self.problem(it)).collect(),
            hints: hints.iter().take(MOST_PROBLEMS).map(|it| self.problem(it)).collect(),
        };
        Ok(summary.into_ts()?)
    }

    /// The output of an `llvm-tblgen` or `clang-tblgen` action, such as `print-records`.
    pub fn generate(&mut self, action: &str) -> Result<Vec<u8>, JsError> {
        let mut out = Vec::new();
        match self.project.generate(action, &mut out) {
            Ok(_) => Ok(out),
            Err(GenerateError::Refused(errors)) => {
                Err(JsError::new(errors.first().map_or("", |it| &it.message)))
            }
            Err(_) => Err(JsError::new(&format!("there is no action `{action}`"))),
        }
    }

    /// The text of the file in which a place lies.
    pub fn source(&self, place: Ts<Place>) -> Result<String, JsError> {
        let (path, sources) = (place.to_rust()?.path, self.project.sources());
        let attached = || self.lines.borrow().get(&path).map(|(source, _)| sources.text(*source));
        let text = sources.text_of(&path).or_else(attached);
        Ok(String::from_utf8_lossy(text.ok_or_else(|| JsError::new("that file is not included"))?)
            .into_owned())
    }
}

impl Engine {
    pub(crate) fn run_for(&mut self, budget: u32, milliseconds: f64) -> Result<Step, JsError> {
        let clock = js_sys::global().unchecked_into::<WorkerGlobalScope>().performance();
        let clock = clock.ok_or_else(|| JsError::new("there is no clock"))?;
        let deadline = clock.now() + milliseconds;
        let step = loop {
            match self.project.run(&self.files, budget.into()) {
                tdlab_core::Progress::Working if clock.now() < deadline => {}
                tdlab_core::Progress::Working => break Step::Working,
                tdlab_core::Progress::Done => break Step::Done,
                tdlab_core::Progress::Needs(path) => break Step::Needs { path },
            }
        };
        Ok(step)
    }

    /// Hands the views' options to the checks that they concern.
    pub(crate) fn apply_options(&mut self) {
        // An option may be a text that findings point into.
        self.lines.get_mut().clear();
        for setting in BACKENDS.iter().flat_map(|backend| backend.settings) {
            // One that makes no sense is as if not set.
            let value = self.options.get(setting.name).map_or("", String::as_str);
            let _ = self.project.set(setting.name, value).or_else(|_| self.project.set(setting.name, ""));
        }
    }

    fn forget_comparison(&mut self) {
        if let Some(baseline) = &mut self.baseline {
            baseline.compared = None;
        }
    }

    /// Whether a span lies in one of the user's files, rather than in a library.
    pub(crate) fn is_own(&self, span: Span) -> bool {
        self.files.owns(self.project.sources(), span)
    }
}
