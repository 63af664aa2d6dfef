//! What backends cannot read from the records. Changing one of these evaluates nothing again.

use std::fmt;

use serde::Serialize;
use tdlab_base::intern::{Map, Set};
use tdlab_base::source::SourceId;
use ts_rs::TS;

/// One option of a backend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Setting {
    /// Its one name, such as `hw-mode`. That is its flag and its key in a workspace; in JavaScript it is `hwMode`.
    pub name: &'static str,
    /// A few words for a control in the page.
    pub label: &'static str,
    /// A line for `--help`.
    pub help: &'static str,
    /// What it takes.
    #[serde(flatten)]
    pub kind: SettingKind,
    /// Which commands take it.
    pub steers: Steers,
}

/// The values that a [`Setting`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum SettingKind {
    /// `true` or `false`.
    Switch {
        /// Its value unless it is set.
        default: bool,
    },
    /// A whole number above 0.
    Number,
    /// A word, such as the name of a def.
    Name,
    /// The name of a class. `tdlab check` refuses one that the records lack.
    Class {
        /// Its value unless it is set.
        default: &'static str,
    },
    /// Any text, taken as it is. An empty one is a value too.
    Text {
        /// Its value unless it is set.
        default: &'static str,
    },
    /// A whole text that findings can point into: a file for the command, or what is pasted in the page.
    Document,
}

/// What a [`Setting`] has an effect on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Steers {
    /// Findings, so `tdlab check` takes it.
    Checks,
    /// Output, so the command takes it beside an action.
    Actions,
    /// Findings and output.
    Both,
}

/// Why a setting was not taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingError(pub String);

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SettingError {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Given {
    Switch(bool),
    Number(u32),
    Name(String),
    /// The digest tells apart two texts that were attached under one name.
    Document(SourceId, u32),
}

impl Setting {
    /// Reads a value as a user types it. A blank one is as if not set, unless any text will do.
    pub(crate) fn parse(&self, text: &str) -> Result<Option<Given>, SettingError> {
        let refusal = |wanted| SettingError(format!("`{}` takes {wanted}, not `{text}`", self.name));
        let is_text = matches!(self.kind, SettingKind::Text { .. });
        let text = if is_text { text } else { text.trim() };
        if text.is_empty() && !is_text {
            return Ok(None);
        }
        Ok(Some(match self.kind {
            SettingKind::Switch { .. } => {
                Given::Switch(text.parse().map_err(|_| refusal("`true` or `false`"))?)
            }
            SettingKind::Number => {
                let number = text.parse().ok().filter(|&number| number > 0);
                Given::Number(number.ok_or_else(|| refusal("a whole number above 0"))?)
            }
            SettingKind::Name | SettingKind::Class { .. } | SettingKind::Text { .. } => {
                Given::Name(text.into())
            }
            SettingKind::Document => return Err(refusal("a document")),
        }))
    }
}

/// The settings that a project has been given.
#[derive(Debug, Default)]
pub struct Settings {
    given: Map<&'static str, Given>,
    own_files: Option<Set<String>>,
}

impl Settings {
    /// The value of a [`SettingKind::Switch`].
    pub fn is_on(&self, setting: &Setting) -> bool {
        match self.given(setting.name) {
            Some(&Given::Switch(is_on)) => is_on,
            _ => setting.kind == SettingKind::Switch { default: true },
        }
    }

    /// The value of a [`SettingKind::Number`], if it is set.
    pub fn number(&self, setting: &Setting) -> Option<u32> {
        if let &Given::Number(number) = self.given(setting.name)? { Some(number) } else { None }
    }

    /// The value of a [`SettingKind::Name`] if it is set, or of a [`SettingKind::Class`] or a [`SettingKind::Text`].
    pub fn name(&self, setting: &Setting) -> Option<&str> {
        match (self.given(setting.name), setting.kind) {
            (Some(Given::Name(name)), _) => Some(name),
            (_, SettingKind::Class { default } | SettingKind::Text { default }) => Some(default),
            _ => None,
        }
    }

    /// Where the project's sources hold a [`SettingKind::Document`], if it is set.
    pub fn document(&self, setting: &Setting) -> Option<SourceId> {
        if let &Given::Document(source, _) = self.given(setting.name)? { Some(source) } else { None }
    }

    pub(crate) fn given(&self, name: &str) -> Option<&Given> {
        self.given.get(name)
    }

    /// Sets or clears a value, and says whether that changed it.
    pub(crate) fn give(&mut self, setting: &Setting, value: Option<Given>) -> bool {
        let is_new = self.given(setting.name) != value.as_ref();
        match value {
            Some(value) => self.given.insert(setting.name, value),
            None => self.given.remove(setting.name),
        };
        is_new
    }

    /// Until one file is marked either way, all are the user's own.
    pub(crate) fn owns(&self, path: &str) -> bool {
        self.own_files.as_ref().is_none_or(|paths| paths.contains(path))
    }

    pub(crate) fn mark_own(&mut self, path: &str, is_own: bool) {
        let paths = self.own_files.get_or_insert_default();
        if is_own {
            paths.insert(path.into());
        } else {
            paths.remove(path);
        }
    }
}
