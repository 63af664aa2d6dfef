//! What a project is told before it starts.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Which TableGen is accepted, from the oldest to the newest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub enum Language {
    /// Exactly that of LLVM 22.
    #[default]
    #[serde(rename = "22")]
    Llvm22,
    /// That of LLVM 23.
    #[serde(rename = "23")]
    Llvm23,
    /// With what LLVM's main branch has added since.
    #[serde(rename = "trunk")]
    Trunk,
}

/// The settings of a project, as `llvm-tblgen`'s flags give them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The path of the file to evaluate.
    pub root: String,
    /// The folders in which an `include` is sought, after its path as written (`-I`).
    pub include_dirs: Vec<String>,
    /// Macros that are defined from the start (`-D`).
    pub macros: Vec<String>,
    /// Which TableGen is accepted.
    pub language: Language,
    /// Whether a template argument that is never read gets a warning.
    pub warn_unused_arguments: bool,
    /// How deep resolution may go. For more than the default, allow 1 KB of stack for each level.
    pub resolution_depth: u32,
    /// Whether to evaluate the further headers that some checks consult. No action needs them.
    pub consults_headers: bool,
}

impl Options {
    /// The root of a project that is read from standard input.
    pub const STANDARD_INPUT: &str = "<stdin>";

    /// The defaults, for the file at `root`.
    pub fn new(root: impl Into<String>) -> Self {
        Self {
            root: root.into(),
            include_dirs: Vec::new(),
            macros: Vec::new(),
            language: Language::default(),
            warn_unused_arguments: true,
            resolution_depth: crate::limits::RESOLUTION_DEPTH,
            consults_headers: true,
        }
    }

    /// The paths at which an `include` of `name` is sought, in order.
    pub fn paths_of(&self, name: &str) -> impl Iterator<Item = String> {
        let in_folders = self.include_dirs.iter().map(move |folder| match folder.as_bytes().last() {
            None => name.into(),
            Some(b'/') => format!("{folder}{}", name.trim_start_matches('/')),
            Some(_) => format!("{folder}/{}", name.trim_start_matches('/')),
        });
        std::iter::once(name.into()).chain(in_folders)
    }

    /// The root as a command line names it, which is how generated files credit it.
    pub fn root_as_given(&self) -> &str {
        if self.root == Self::STANDARD_INPUT { "-" } else { &self.root }
    }
}

/// Whether `name` is one that `#ifdef` could ask about.
pub fn is_macro_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
