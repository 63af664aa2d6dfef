//! The second project of an engine: the pinned version that the Diff view compares with.
//!
//! The page keeps it as JSON text, and drives its evaluation with questions, so it costs nothing until
//! the view is opened.

use std::collections::BTreeMap;
use std::mem::swap;

use serde::{Deserialize, Serialize};
use tdlab_core::Project;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::JSON;

use crate::diff::Compared;
use crate::engine::LinesByPath;
use crate::files::PageFiles;
use crate::{Engine, Language, Step};

/// The time that one question spends evaluating, and the operations between looks at the clock.
const SLICE_MS: f64 = 40.0;
const BUDGET: u32 = 20_000;

/// A baseline as it is stored. The settings that it leaves out are the present ones.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object)]
pub struct Pinned {
    pub files: BTreeMap<String, String>,
    /// For each file that is not UTF-8, the bytes that each U+FFFD of its text stands for.
    pub replaced: Option<BTreeMap<String, Vec<Vec<u8>>>>,
    pub root: Option<String>,
    pub include_dirs: Option<Vec<String>>,
    pub macros: Option<Vec<String>>,
    pub language: Option<Language>,
}

const REPLACEMENT: &str = "\u{FFFD}";

/// The bytes behind each U+FFFD that `String::from_utf8_lossy` gives.
fn replaced_in(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut replaced = Vec::new();
    for chunk in bytes.utf8_chunks() {
        replaced.extend(chunk.valid().matches(REPLACEMENT).map(Vec::from));
        if !chunk.invalid().is_empty() {
            replaced.push(chunk.invalid().to_vec());
        }
    }
    replaced
}

/// The bytes that `text` and `replaced` were made from.
fn restored(text: &str, replaced: &[Vec<u8>]) -> Vec<u8> {
    let mut runs = text.split(REPLACEMENT);
    let mut bytes = Vec::from(runs.next().unwrap_or_default());
    for (index, run) in runs.enumerate() {
        bytes.extend(replaced.get(index).map_or(REPLACEMENT.as_bytes(), Vec::as_slice));
        bytes.extend(run.as_bytes());
    }
    bytes
}

pub(crate) struct Baseline {
    /// The page's number for it.
    key: u32,
    pub project: Project,
    files: PageFiles,
    lines: LinesByPath,
    is_done: bool,
    /// Kept until either project changes.
    pub compared: Option<Compared>,
}

#[wasm_bindgen]
impl Engine {
    /// The present files and settings, as `setBaseline` takes them. It leaves out the headers that are
    /// found without an include folder, which are the site's own.
    #[wasm_bindgen(js_name = pinnedNow)]
    pub fn pinned_now(&self) -> Result<String, JsError> {
        let (sources, options) = (self.project.sources(), self.project.options());
        let is_kept = |path: &str| {
            let is_in = |folder: &String| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
            self.files.own.contains_key(path) || options.include_dirs.iter().any(is_in)
        };
        let mut files = BTreeMap::new();
        let mut replaced = BTreeMap::new();
        for source in sources.ids().filter(|&source| is_kept(sources.path(source))) {
            let (path, bytes) = (sources.path(source), sources.text(source));
            files.insert(path.into(), String::from_utf8_lossy(bytes).into());
            if str::from_utf8(bytes).is_err() {
                replaced.insert(path.into(), replaced_in(bytes));
            }
        }
        let pinned = Pinned {
            files,
            replaced: (!replaced.is_empty()).then_some(replaced),
            root: Some(options.root.clone()),
            include_dirs: Some(options.include_dirs.clone()),
            macros: Some(options.macros.clone()),
            language: Some(match options.language {
                tdlab_core::Language::Llvm22 => Language::Llvm22,
                tdlab_core::Language::Trunk => Language::Trunk,
            }),
        };
        let text = JSON::stringify(&pinned.into_ts()?.js_value()).ok().and_then(|text| text.as_string());
        text.ok_or_else(|| JsError::new("these files are too large to pin"))
    }

    /// Takes a baseline, and keeps what it shares with the last one. With no text, frees it.
    /// `_serial` sets a question apart from the like ones whose answers the page remembers.
    #[wasm_bindgen(js_name = setBaseline)]
    pub fn set_baseline(&mut self, _serial: u32, key: u32, json: &str) -> Result<(), JsError> {
        let earlier = self.baseline.take();
        if json.is_empty() {
            return Ok(());
        }
        let parsed =
            JSON::parse(json).ok().and_then(|value| Ts::<Pinned>::new_unchecked(value).to_rust().ok());
        let pinned = parsed.ok_or_else(|| JsError::new("the stored baseline cannot be read"))?;
        let mut options = self.project.options().clone();
        options.root = pinned.root.unwrap_or(options.root);
        options.include_dirs = pinned.include_dirs.unwrap_or(options.include_dirs);
        options.macros = pinned.macros.unwrap_or(options.macros);
        options.language = pinned.language.map_or(options.language, Language::in_core);

        let mut files = PageFiles::default();
        let replaced = pinned.replaced.unwrap_or_default();
        for (path, text) in pinned.files {
            let bytes = restored(&text, replaced.get(&path).map_or(&[], Vec::as_slice));
            files.own.insert(path, bytes);
        }
        let project = match earlier.filter(|earlier| *earlier.project.options() == options) {
            Some(Baseline { mut project, files: before, .. }) => {
                files.supplied = before.supplied;
                let paths = before.own.keys().chain(files.own.keys());
                for path in paths.filter(|&path| before.own.get(path) != files.own.get(path)) {
                    project.refresh(&files, path);
                }
                project
            }
            None => Project::new(options),
        };
        let lines = LinesByPath::default();
        self.baseline = Some(Baseline { key, project, files, lines, is_done: false, compared: None });
        Ok(())
    }

    /// Evaluates the baseline for a moment. It gives nothing if the one with this key has not been set.
    #[wasm_bindgen(js_name = runBaseline)]
    pub fn run_baseline(&mut self, _serial: u32, key: u32) -> Result<Option<Ts<Step>>, JsError> {
        if self.baseline.as_ref().is_none_or(|baseline| baseline.key != key) {
            return Ok(None);
        }
        loop {
            let step = self.in_baseline(&mut |engine| engine.run_for(BUDGET, SLICE_MS))?;
            let Some(baseline) = &mut self.baseline else { return Ok(None) };
            baseline.is_done = step == Step::Done;
            // What the page has supplied once need not be asked of it again.
            if let Step::Needs { path } = &step
                && let Some(text) = self.files.supplied.get(path)
            {
                baseline.files.supplied.insert(path.clone(), text.clone());
            } else {
                return Ok(Some(step.into_ts()?));
            }
        }
    }

    /// Answers a `needs` step of the baseline.
    #[wasm_bindgen(js_name = supplyBaseline)]
    pub fn supply_baseline(&mut self, _serial: u32, path: String, text: Option<String>) {
        if let Some(baseline) = &mut self.baseline {
            baseline.files.supplied.insert(path, text);
        }
    }
}

impl Baseline {
    pub fn is_ready(&self, key: u32) -> bool {
        self.key == key && self.is_done
    }
}

impl Engine {
    /// Runs `work` with the baseline in the place of the present project.
    pub(crate) fn in_baseline<T>(&mut self, work: &mut dyn FnMut(&mut Self) -> T) -> T {
        self.swap_with_baseline();
        let result = work(self);
        self.swap_with_baseline();
        result
    }

    fn swap_with_baseline(&mut self) {
        if let Some(baseline) = &mut self.baseline {
            swap(&mut self.project, &mut baseline.project);
            swap(&mut self.files, &mut baseline.files);
            swap(&mut self.lines, &mut baseline.lines);
        }
    }
}
