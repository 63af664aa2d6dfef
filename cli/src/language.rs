//! Which TableGen an input is in: as `--language` says, or else as its tree does.

use std::path::Path;

use clap::ValueEnum;
use tdlab_core::root::{language_in, version_files};
use tdlab_core::{Files, Language, Lookup, Options};

use crate::paths::{normal, real, text};

#[derive(Clone, Copy, ValueEnum)]
pub enum Flag {
    /// Exactly LLVM 22
    #[value(name = "22")]
    Llvm22,
    /// LLVM 23
    #[value(name = "23")]
    Llvm23,
    /// With what LLVM's main branch has added since
    Trunk,
}

impl From<Flag> for Language {
    fn from(flag: Flag) -> Self {
        match flag {
            Flag::Llvm22 => Self::Llvm22,
            Flag::Llvm23 => Self::Llvm23,
            Flag::Trunk => Self::Trunk,
        }
    }
}

/// Relative paths in `options` start from `home`, and `files` is asked for absolute ones.
pub fn of_tree(options: &Options, home: &Path, files: &dyn Files) -> Option<Language> {
    let whole = |given: &String| text(&real(&normal(&home.join(given))));
    let folders: Vec<_> = options.include_dirs.iter().map(whole).collect();
    version_files(&whole(&options.root), &folders).iter().find_map(|path| match files.read(path) {
        Lookup::Found(bytes) => language_in(&String::from_utf8_lossy(&bytes)),
        _ => None,
    })
}
