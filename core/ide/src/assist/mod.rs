//! What an editor asks about the text: hover, definitions, references, completion and the rest.
//!
//! The answers come from the files' syntax trees, which any text has, so they need no
//! evaluation. Records add values and generated names, as far as they exist.

mod call;
mod comment;
mod complete;
mod describe;
mod format;
mod hover;
mod index;
mod indexer;
mod line_numbers;
mod made;
mod meanings;
mod navigate;
mod operands;
mod outline;
mod program;
mod rank;
mod rename;
mod resolve;

use std::cell::RefCell;
use std::sync::Arc;

pub use call::Signature;
pub use complete::Completions;
pub use hover::Hover;
pub use line_numbers::without_line_numbers;
pub use made::RecordCount;
pub use meanings::Meaning;
pub use program::Analysis;
pub use rename::{Renamable, Replacement};

use serde::{Serialize, Serializer};
use tdlab_base::names::Names;
use tdlab_base::places;
use tdlab_base::source::Place;
use ts_rs::TS;

/// What is kept from one question to the next.
#[derive(Default)]
pub struct Assist {
    names: RefCell<Names>,
    /// The files of the last analysis.
    files: RefCell<Vec<program::File>>,
    made: RefCell<made::Made>,
}

/// A range of bytes in the newest text of a file.
#[derive(Clone, Debug, PartialEq, Eq, TS)]
#[ts(as = "Place")]
pub struct Location {
    /// The path under which the file was found.
    pub path: Arc<str>,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Serialize for Location {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        places::current(|places| places.of_range(&self.path, self.start, self.end))?.serialize(serializer)
    }
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident $name:literal)*) => {
        /// What sort of thing an [`Entry`] is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
        #[non_exhaustive]
        #[serde(rename_all = "lowercase")]
        #[ts(rename = "EntryKind")]
        pub enum Kind { $(#[doc = concat!("`", $name, "`")] $(#[$doc])* $variant),* }

        impl Kind {
            /// Its name, which for a statement is the keyword.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

kinds! {
    Class "class" Multiclass "multiclass" Def "def" Defm "defm" Defset "defset" Deftype "deftype"
    Defvar "defvar" Foreach "foreach" If "if" Let "let" Field "field"
    /// (of a class or multiclass)
    Argument "argument"
    /// (of a loop, an operator or a dag, or `NAME`)
    Variable "variable"
    /// (a use of a name)
    Use "use"
    Keyword "keyword" Operator "operator" File "file" Folder "folder"
}

impl Kind {
    /// Whether it is declared inside a statement, and is none itself.
    fn is_part(self) -> bool {
        matches!(self, Self::Field | Self::Argument | Self::Variable)
    }
}

/// One line of an answer: a symbol, a completion, a reference or a hint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Entry {
    /// What it is.
    pub kind: Kind,
    /// Its name.
    pub label: String,
    /// TableGen that says more: its declaration, its line, or its value.
    pub detail: String,
    /// Its comment or its help, with code in backticks.
    pub doc: String,
    /// Where it is.
    #[serde(rename = "place")]
    pub location: Option<Location>,
    /// In an outline, how many entries are around it.
    pub depth: u32,
}

impl Entry {
    fn new(kind: Kind, label: &str, detail: String) -> Self {
        Self { kind, label: label.into(), detail, doc: String::new(), location: None, depth: 0 }
    }
}
