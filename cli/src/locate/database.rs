//! `tablegen_compile_commands.yml`, in which LLVM's CMake lists each root with its include folders.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use yaml_rust2::YamlLoader;

use super::surveyor::Surveyor;
use super::{Choice, without};
use crate::paths::{normal, real};
use crate::report::{self, printable};

const NAME: &str = "tablegen_compile_commands.yml";
/// How many roots are asked whether they include a file, nearest first.
const MOST_ROOTS: usize = 100;

struct Entry {
    root: PathBuf,
    folders: Vec<PathBuf>,
}

/// The choice of the first database that has a root for `file`: one of those that are `named`, or else the
/// nearest. Of several roots, the one that the conventions give goes first.
pub fn choose(
    file: &Path,
    given: &[PathBuf],
    named: &[PathBuf],
    surveyor: &mut Surveyor<'_>,
) -> Option<Choice> {
    let near = file.ancestors().skip(1).chain(given.first().map(PathBuf::as_path)).flat_map(databases_at);
    let mut paths = without(&[], named.iter().map(|path| normal(path)).chain(near));
    paths.retain(|path| path.is_file());
    paths.into_iter().find_map(|path| {
        let mut entries = read(&path);
        entries.iter_mut().for_each(|entry| entry.respell_like(file));
        let Entry { root, folders } = match entries.iter().position(|entry| entry.root == file) {
            Some(own) => entries.swap_remove(own),
            None => including(file, entries, given, surveyor)?,
        };
        let own = root.parent().map(Path::to_path_buf);
        let folders = without(given, folders.into_iter().chain(own).filter(|folder| folder.is_dir()));
        Some(Choice { root, folders, database: Some(path), installed: None })
    })
}

/// The entry for a file that is not listed itself. One that stands alone takes only the folders.
fn including(
    file: &Path,
    mut entries: Vec<Entry>,
    given: &[PathBuf],
    surveyor: &mut Surveyor<'_>,
) -> Option<Entry> {
    let likeliest = surveyor.find_root(given).root;
    let nearness = |root: &Path| root.iter().zip(file).take_while(|(a, b)| a == b).count();
    entries.sort_by_cached_key(|entry| Reverse((entry.root == likeliest, nearness(&entry.root))));
    let reaches =
        |entry: &Entry| surveyor.follow(&entry.root, &[given, &entry.folders].concat()).reaches_file;
    let entry = entries.into_iter().take(MOST_ROOTS).find(reaches)?;
    Some(if surveyor.stands_alone() { Entry { root: file.into(), ..entry } } else { entry })
}

impl Entry {
    /// CMake may know the checkout by its real path, where the user came to it through a link.
    fn respell_like(&mut self, file: &Path) {
        let Some(link) = file.ancestors().skip(1).find(|folder| folder.is_symlink()) else { return };
        let target = real(link);
        for path in self.folders.iter_mut().chain([&mut self.root]) {
            if let Ok(rest) = path.strip_prefix(&target) {
                *path = normal(&link.join(rest));
            }
        }
    }
}

/// Where a database may be: in a folder, or in one of its build folders.
fn databases_at(folder: &Path) -> Vec<PathBuf> {
    let is_build = |name: &str| name.starts_with("build") || name.starts_with("cmake-build");
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut builds: Vec<_> =
        entries.filter(|it| it.file_name().to_str().is_some_and(is_build)).map(|it| it.path()).collect();
    builds.sort();
    [folder.into()].into_iter().chain(builds).map(|it| it.join(NAME)).collect()
}

/// A root is listed once for each file that is generated from it; the first counts.
fn read(path: &Path) -> Vec<Entry> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string());
    let documents = text.and_then(|text| YamlLoader::load_from_str(&text).map_err(|error| error.to_string()));
    let documents = documents.unwrap_or_else(|reason| {
        let warning = format!("cannot read `{}`: {reason}", path.display());
        report::to_stderr(&format!("tdlab: warning: {}\n", printable(&warning)));
        Vec::new()
    });
    let absolute = |written: &str| normal(&path.with_file_name(written));
    let mut entries: Vec<Entry> = Vec::new();
    for document in &documents {
        let Some(root) = document["filepath"].as_str().map(absolute) else { continue };
        if entries.iter().all(|entry| entry.root != root) {
            let folders = document["includes"].as_str().unwrap_or_default().split(';');
            entries
                .push(Entry { root, folders: folders.filter(|it| !it.is_empty()).map(absolute).collect() });
        }
    }
    entries
}
