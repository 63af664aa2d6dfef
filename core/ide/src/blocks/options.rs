//! A block's options, as authors write them: `name`, `name=value`, `name="a value"`.

use serde::Serialize;
use tdlab_base::options::Language;
use ts_rs::TS;

use super::{Excerpt, Markup};

/// Those that may be written as words. `src` is only an attribute.
const NAMES: [&str; 13] = [
    "continue", "error", "files", "hidden", "language", "name", "optional", "readonly", "records", "setup",
    "skip", "theme", "view",
];
const VIEWS: [&str; 10] =
    ["records", "instructions", "sdnode", "patterns", "legality", "mve", "mlir", "output", "diff", "none"];
const THEMES: [(&str, Theme); 3] = [("auto", Theme::Auto), ("light", Theme::Light), ("dark", Theme::Dark)];
const LANGUAGES: [(&str, Language); 3] =
    [("22", Language::Llvm22), ("23", Language::Llvm23), ("trunk", Language::Trunk)];
const COMMENT: &str = "// tdlab:";
/// How a template gives its options, up to a `#}`.
pub const TEMPLATE_COMMENT: &str = "{# tdlab:";

/// What parts words, besides white space.
const SEPARATORS: &[char] = &[','];
/// Hugo and MkDocs put a fence's words in braces.
const FENCE_SEPARATORS: &[char] = &[',', '{', '}'];

/// The colours of a live block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "BlockTheme")]
pub enum Theme {
    /// Those that suit the page.
    #[default]
    Auto,
    /// Dark text on a light ground.
    Light,
    /// Light text on a dark ground.
    Dark,
}

/// How a block is evaluated and shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "BlockSettings")]
pub struct Settings {
    /// Which TableGen it is in, if it says.
    pub language: Option<Language>,
    /// The codes that it is meant to give; with none, it is meant to give some error.
    pub errors: Option<Vec<String>>,
    /// The query for the records to show.
    pub records: Option<String>,
    /// The id of its view, or `none`, if it says.
    pub view: Option<&'static str>,
    /// Its colours.
    pub theme: Theme,
    /// Whether a reader cannot edit it.
    pub is_read_only: bool,
    /// Whether an error of evaluation only keeps it from being live.
    pub is_optional: bool,
}

type Word = (String, String);

/// Of two that have one name, the later counts.
pub(super) struct Options(Vec<Word>);

impl Options {
    /// Takes the lines of options off `text`.
    pub fn read(markup: &Markup, text: &mut Excerpt) -> Result<Self, String> {
        let mut all = words(&markup.defaults, SEPARATORS);
        all.extend(words(&markup.fence, FENCE_SEPARATORS));
        all.retain(is_ours);
        all.extend(markup.attributes.iter().cloned());
        let comment = if text.text.starts_with(TEMPLATE_COMMENT) { TEMPLATE_COMMENT } else { COMMENT };
        for line in text.take_lines_with(comment) {
            let line = line.strip_suffix("#}").unwrap_or(&line);
            check_options(line)?;
            all.extend(words(line, SEPARATORS));
        }
        Ok(Self(all))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(each, _)| each == name).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn filled(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    pub fn list(&self, name: &str) -> Option<Vec<String>> {
        self.get(name).map(|value| value.split_whitespace().map(String::from).collect())
    }

    pub fn settings(&self) -> Result<Settings, String> {
        Ok(Settings {
            view: self.choice("view", &VIEWS.map(|id| (id, id)))?,
            theme: self.choice("theme", &THEMES)?.unwrap_or_default(),
            language: self.choice("language", &LANGUAGES)?,
            errors: self.list("error"),
            records: self.get("records").map(String::from),
            is_read_only: self.has("readonly"),
            is_optional: self.has("optional") && !self.has("error"),
        })
    }

    fn choice<T: Copy>(&self, name: &str, known: &[(&str, T)]) -> Result<Option<T>, String> {
        let Some(value) = self.get(name) else { return Ok(None) };
        if let Some(&(_, chosen)) = known.iter().find(|(spelling, _)| *spelling == value) {
            return Ok(Some(chosen));
        }
        let spellings: Vec<_> = known.iter().map(|(spelling, _)| *spelling).collect();
        Err(format!("`{name}` cannot be `{value}`; it is one of {}", spellings.join(", ")))
    }
}

/// Refuses a text of which a word is not an option of ours.
pub fn check_options(text: &str) -> Result<(), String> {
    match words(text, SEPARATORS).into_iter().find(|word| !is_ours(word)) {
        Some((name, _)) => Err(format!("a block has no option `{name}`")),
        None => Ok(()),
    }
}

fn is_ours((name, _): &Word) -> bool {
    NAMES.contains(&name.as_str())
}

fn words(mut text: &str, separators: &[char]) -> Vec<Word> {
    let is_gap = |c: char| c.is_whitespace() || separators.contains(&c);
    let mut words = Vec::new();
    loop {
        text = text.trim_start_matches(is_gap);
        if text.is_empty() {
            return words;
        }
        let (name, rest) = text.split_at(text.find(|c| is_gap(c) || c == '=').unwrap_or(text.len()));
        let (value, rest) = match rest.strip_prefix('=') {
            None => ("", rest),
            Some(rest) => match rest.chars().next() {
                Some(quote @ ('"' | '\'')) => rest[1..].split_once(quote).unwrap_or((&rest[1..], "")),
                _ => rest.split_at(rest.find(is_gap).unwrap_or(rest.len())),
            },
        };
        words.push((name.to_ascii_lowercase(), value.into()));
        text = rest;
    }
}
