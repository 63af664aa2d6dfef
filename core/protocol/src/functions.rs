//! The requests that need no project.

use serde::Deserialize;
use tdlab_core::backend::Requests;
use tdlab_core::backend::diagnostic::without_flags;
use tdlab_core::backend::source::Lines;
use tdlab_core::reference;
use tdlab_core::root::{self, Scan, Survey};
use ts_rs::TS;

use crate::{Answer, Bytes};

/// A file that might be the root.
#[derive(Deserialize, TS)]
struct Candidate {
    path: String,
    text: String,
    /// Whether the user has just added it.
    new: bool,
}

/// What is known so far of a folder or a repository.
#[derive(Deserialize, TS)]
struct Tree {
    /// Its `.td` files; empty if it cannot be listed.
    listing: Vec<String>,
    /// The files that have been read, and at the same indexes, their scans.
    read: Vec<String>,
    scans: Vec<Scan>,
    absent: Vec<String>,
}

pub(crate) fn requests(list: &mut impl Requests<()>) {
    list.add("decode", ["bytes"], decode);
    list.add("format", ["text"], format);
    list.add("explain", ["code"], |_: &(), code: String| Ok(tdlab_core::explain(&code).map(without_flags)));
    list.add("referenceEntries", [], |_: &()| Ok(reference::entries().collect::<Vec<_>>()));
    list.add("chooseRoot", ["files", "present"], choose_root);
    list.add("scan", ["text"], |_: &(), text: String| Ok(root::scan(&text)));
    list.add("survey", ["tree", "file", "includeDirs"], survey);
    list.add("versionFiles", ["root", "includeDirs"], |_: &(), file: String, folders: Vec<String>| {
        Ok(root::version_files(&file, &folders))
    });
    list.add("languageOfRef", ["name"], |_: &(), name: String| Ok(root::language_of_ref(&name)));
    list.add("languageIn", ["text"], |_: &(), text: String| Ok(root::language_in(&text)));
}

/// A file's text as an editor should show it.
fn decode(_: &(), bytes: Bytes) -> Answer<String> {
    Ok(String::from_utf8_lossy(&tdlab_core::decode(bytes.0).0).into_owned())
}

/// A text in LLVM's style. It fails at the text's first error of syntax.
fn format(_: &(), text: String) -> Answer<String> {
    let formatted = tdlab_core::formatter::format(text.as_bytes()).map_err(|error| {
        let text = tdlab_core::decode(text.clone().into_bytes()).0;
        let line = Lines::new(&text).point(&text, error.extent.start).line + 1;
        format!("line {line}: {}", error.message)
    })?;
    Ok(String::from_utf8_lossy(&formatted).into_owned())
}

/// The path of the file that the user most likely wants evaluated, given the `present` root if there is one.
fn choose_root(_: &(), files: Vec<Candidate>, present: Option<String>) -> Answer<Option<String>> {
    let files =
        files.iter().map(|file| root::Candidate { path: &file.path, text: &file.text, is_new: file.new });
    Ok(root::choose_root(&files.collect::<Vec<_>>(), present.as_deref()).map(String::from))
}

/// Follows the includes of `file` through `include_dirs`; with none given, finds its root and folders.
fn survey(_: &(), known: Tree, file: String, include_dirs: Option<Vec<String>>) -> Answer<Survey> {
    let mut tree = root::Tree::new(known.listing);
    for (path, scan) in known.read.into_iter().zip(known.scans) {
        tree.learn(path, Some(scan));
    }
    for path in known.absent {
        tree.learn(path, None);
    }
    Ok(match include_dirs {
        Some(folders) => tree.follow(&file, folders),
        None => tree.find_root(&file),
    })
}
