//! The requests that set and evaluate the baseline, with which the present is compared.
//!
//! The client stores it and drives its evaluation, so it costs nothing until it is asked for.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer, ser};
use tdlab_core::Language;
use tdlab_core::backend::{Requests, places};
use ts_rs::TS;

use crate::bytes::Content;
use crate::client_files::ClientFiles;
use crate::pinned::Baseline;
use crate::session::Commands;
use crate::version::Version;
use crate::{Answer, Session, Step};

/// The time that one request spends evaluating.
const SLICE_MS: f64 = 40.0;

/// A baseline as it is stored. The settings that it leaves out are the present ones.
#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
struct Pinned {
    #[ts(type = "Record<string, string>")]
    files: BTreeMap<String, String>,
    /// For each file that is not UTF-8, the bytes that each U+FFFD of its text stands for.
    #[ts(type = "Record<string, number[][]>", optional)]
    replaced: Option<BTreeMap<String, Vec<Vec<u8>>>>,
    root: Option<String>,
    include_dirs: Option<Vec<String>>,
    macros: Option<Vec<String>>,
    language: Option<Language>,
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

/// A part of an answer whose places lie in the baseline's text.
pub(crate) struct InBaseline<T>(pub T);

impl<T: Serialize> Serialize for InBaseline<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        places::current(|present| {
            let baseline = present.baseline().ok_or_else(|| ser::Error::custom("there is no baseline"))?;
            places::with(baseline, || self.0.serialize(serializer))
        })?
    }
}

crate::wrapper::described_as_its_parameter!(InBaseline);

/// `serial` sets a command apart from the like ones whose answers the client remembers.
pub(crate) fn commands(list: &mut impl Commands) {
    list.add("setBaseline", ["serial", "key", "pinned"], set);
    list.add("runBaseline", ["serial", "key"], run);
    list.add("supplyBaseline", ["serial", "path", "file"], supply);
}

pub(crate) fn requests(list: &mut impl Requests<Session>) {
    list.add("pinnedNow", [], pinned_now);
}

/// The present files and settings. It leaves out the headers that are found without an include
/// folder, which are the site's own.
fn pinned_now(session: &Session) -> Answer<Pinned> {
    let (sources, options) = (session.project().sources(), session.project().options());
    let is_kept = |path: &str| {
        let is_in = |folder: &String| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
        session.present.files.own.contains_key(path) || options.include_dirs.iter().any(is_in)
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
    Ok(Pinned {
        files,
        replaced: (!replaced.is_empty()).then_some(replaced),
        root: Some(options.root.clone()),
        include_dirs: Some(options.include_dirs.clone()),
        macros: Some(options.macros.clone()),
        language: Some(options.language),
    })
}

/// Takes a baseline, and keeps what it shares with the last one. With none, frees it.
fn set(session: &mut Session, _serial: u32, key: u32, pinned: Option<Pinned>) -> Answer<()> {
    let earlier = session.baseline.take().map(|baseline| baseline.version);
    let Some(pinned) = pinned else { return Ok(()) };
    let mut options = session.project().options().clone();
    options.root = pinned.root.unwrap_or(options.root);
    options.include_dirs = pinned.include_dirs.unwrap_or(options.include_dirs);
    options.macros = pinned.macros.unwrap_or(options.macros);
    options.language = pinned.language.unwrap_or(options.language);

    let earlier = earlier.filter(|earlier| *earlier.project.options() == options);
    let mut version = earlier.unwrap_or_else(|| Version::new(options, ClientFiles::default()));
    let gone: Vec<_> =
        version.files.own.keys().filter(|&path| !pinned.files.contains_key(path)).cloned().collect();
    for path in gone {
        version.set_file(&path, None);
    }
    let replaced = pinned.replaced.unwrap_or_default();
    for (path, text) in pinned.files {
        let bytes = restored(&text, replaced.get(&path).map_or(&[], Vec::as_slice));
        version.set_file(&path, Some(bytes));
    }
    version.apply(&session.options);
    session.baseline = Some(Baseline { key, version, is_done: false, compared: OnceCell::new() });
    Ok(())
}

/// Evaluates the baseline for a moment. It gives nothing if the one with this key has not been set.
fn run(session: &mut Session, _serial: u32, key: u32) -> Answer<Option<Step>> {
    let Some(baseline) = session.baseline.as_mut().filter(|baseline| baseline.key == key) else {
        return Ok(None);
    };
    loop {
        let step = baseline.version.run(session.clock, SLICE_MS);
        baseline.is_done = step == Step::Done;
        // What the client has supplied once need not be asked of it again.
        if let Step::Needs { path } = &step
            && let Some(bytes) = session.present.files.supplied.get(path)
        {
            baseline.version.supply(path, bytes.clone());
        } else {
            return Ok(Some(step));
        }
    }
}

/// Answers a `needs` step of the baseline.
fn supply(session: &mut Session, _serial: u32, path: String, file: Option<Content>) -> Answer<()> {
    if let Some(baseline) = &mut session.baseline {
        baseline.version.supply(&path, file.map(|file| file.0.into()));
    }
    Ok(())
}

impl Session {
    /// The baseline with this key, once it is evaluated.
    pub(crate) fn ready_baseline(&self, key: u32) -> Answer<&Baseline> {
        let baseline = self.baseline.as_ref().filter(|baseline| baseline.key == key && baseline.is_done);
        Ok(baseline.ok_or("the baseline is being evaluated")?)
    }
}
