//! Finds the root through which a file is evaluated, and the include folders that it needs.

mod database;
mod installed;
mod surveyor;

use std::path::{Path, PathBuf};

use tdlab_core::{Diagnostic, Files, Options, Project};

use crate::paths::{self, normal, real, seen_from};
use crate::report::printable;
use surveyor::Surveyor;

/// How a file is to be evaluated. The paths are absolute.
pub struct Choice {
    pub root: PathBuf,
    /// The folders to search after those that the user gave.
    pub folders: Vec<PathBuf>,
    /// The compilation database that said so.
    pub database: Option<PathBuf>,
    /// The headers of an installed LLVM, if they are among the folders.
    pub installed: Option<PathBuf>,
}

/// Asks a compilation database, then the tree's conventions, and for what is still missing, an installed
/// LLVM. All paths are absolute, and so are those that `files` is asked for.
pub fn choose(file: &Path, given: &[PathBuf], databases: &[PathBuf], files: &dyn Files) -> Choice {
    let mut surveyor = Surveyor::new(file, files);
    if let Some(choice) = database::choose(file, given, databases, &mut surveyor) {
        return choice;
    }
    let mut found = surveyor.find_root(given);
    // A project may keep its headers, or a copy of LLVM, in a folder of any name.
    if let Some(top) = paths::checkout_of(file).filter(|_| !found.missing.is_empty()) {
        surveyor.list_all_below(top);
        found = surveyor.find_root(given);
    }
    let installed = installed::folder_with(&found.missing);
    let own = found.root.parent().map(Path::to_path_buf);
    let folders = own.into_iter().chain(found.folders).chain(installed.clone());
    Choice { folders: without(given, folders), root: found.root, database: None, installed }
}

/// The include folder of an installed LLVM.
pub fn installed_headers() -> Option<String> {
    installed::folder_with(&["llvm/IR/Intrinsics.td".into()])?.into_os_string().into_string().ok()
}

/// Each of `folders` once, but for those that are `given`.
fn without(given: &[PathBuf], folders: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut kept = Vec::new();
    for folder in folders {
        if !given.contains(&folder) && !kept.contains(&folder) {
            kept.push(folder);
        }
    }
    kept
}

/// The files of a project, by absolute paths. Its root may be a pipe, which cannot be read again.
struct Known<'a> {
    root: &'a Path,
    project: &'a Project,
    files: &'a dyn Files,
}

impl Files for Known<'_> {
    fn read(&self, path: &str) -> tdlab_core::Lookup {
        let is_root = Path::new(path) == self.root;
        self.files.read(if is_root { &self.project.options().root } else { path })
    }
}

fn is_missing_file(error: &Diagnostic) -> bool {
    error.code == "missing-file"
}

/// Better options for a project that lacks a file or a name, and a line that says what was chosen. A file
/// that evaluates as it was given is left alone. Relative paths start from `home`.
pub fn improve(project: &Project, home: &Path, files: &dyn Files) -> Option<(Options, String)> {
    if !project.diagnostics().iter().any(|error| error.unknown.is_some() || is_missing_file(error)) {
        return None;
    }
    let (mut options, home) = (project.options().clone(), normal(home));
    let file = normal(&home.join(&options.root));
    let given = options.include_dirs.iter().map(|folder| normal(&home.join(folder)));
    let given: Vec<_> = [home.clone()].into_iter().chain(given).collect();
    let choice = choose(&file, &given, &[], &Known { root: &file, project, files });

    let is_part = real(&choice.root) != real(&file);
    let is_found = |error: &Diagnostic| {
        let name = String::from_utf8_lossy(project.sources().slice(error.span));
        choice.folders.iter().any(|folder| folder.join(name.trim_matches('"')).is_file())
    };
    if !is_part && !project.diagnostics().iter().filter(|error| is_missing_file(error)).any(is_found) {
        return None;
    }
    let working_folder = normal(Path::new(""));
    let shown = |path: &Path| seen_from(&working_folder, path);
    let mut line = format!("evaluating {}", shown(&choice.root));
    if is_part {
        options.root = seen_from(&home, &choice.root);
        line += &format!(", which includes {},", file.file_name().unwrap_or_default().display());
    }
    options.include_dirs.extend(choice.folders.iter().map(|folder| seen_from(&home, folder)));
    if !choice.folders.is_empty() {
        line += " with";
        line.extend(choice.folders.iter().map(|folder| format!(" -I {}", shown(folder))));
    }
    match (&choice.database, &choice.installed) {
        (Some(database), _) => line += &format!(", as {} says", shown(database)),
        (_, Some(_)) => line += ", the last from the installed LLVM",
        _ => {}
    }
    Some((options, format!("tdlab: note: {}\n", printable(line.trim_end_matches(',')))))
}
