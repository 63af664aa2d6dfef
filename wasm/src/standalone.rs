//! The functions that need no evaluation.

use serde::{Deserialize, Serialize};
use tdlab_core::root;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A file's text as the editor should show it, whatever the encoding that it was saved in.
#[wasm_bindgen]
pub fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8_lossy(&tdlab_core::decode(bytes).0).into_owned()
}

/// The explanation of a diagnostic code, in Markdown.
#[wasm_bindgen]
pub fn explain(code: &str) -> Option<String> {
    tdlab_core::explain(code).map(String::from)
}

/// A file that might be the root.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Candidate {
    pub path: String,
    pub text: String,
    /// Whether the user has just added it.
    pub new: bool,
}

/// The path of the file that the user most likely wants evaluated.
#[wasm_bindgen(js_name = chooseRoot)]
pub fn choose_root(files: Vec<Ts<Candidate>>) -> Result<Option<String>, JsError> {
    let files = files.iter().map(Ts::to_rust).collect::<Result<Vec<Candidate>, _>>()?;
    let files =
        files.iter().map(|file| root::Candidate { path: &file.path, text: &file.text, is_new: file.new });
    Ok(root::choose_root(&files.collect::<Vec<_>>()).map(String::from))
}

/// What a survey needs to know of a file's text.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Scan {
    pub includes: Vec<String>,
    pub guarded: bool,
}

#[wasm_bindgen]
pub fn scan(text: &str) -> Result<Ts<Scan>, JsError> {
    let root::Scan { includes, guarded } = root::scan(text);
    Ok(Scan { includes, guarded }.into_ts()?)
}

/// What is known so far of a folder or a repository.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Tree {
    /// Its `.td` files; empty if it cannot be listed.
    pub listing: Vec<String>,
    /// The files that have been read, and at the same indexes, their scans.
    pub read: Vec<String>,
    pub scans: Vec<Scan>,
    pub absent: Vec<String>,
}

/// Holds only once `needs` is empty. Until then, read those files and ask again.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    pub root: String,
    pub include_dirs: Vec<String>,
    /// The root, and all that it includes.
    pub reached: Vec<String>,
    pub needs: Vec<String>,
}

/// Follows the includes of `file` through `include_dirs`; with none given, finds its root and folders.
#[wasm_bindgen]
pub fn survey(tree: Ts<Tree>, file: &str, include_dirs: Option<Vec<String>>) -> Result<Ts<Survey>, JsError> {
    let Tree { listing, read, scans, absent } = tree.to_rust()?;
    let mut tree = root::Tree::new(listing);
    for (path, Scan { includes, guarded }) in read.into_iter().zip(scans) {
        tree.learn(path, Some(root::Scan { includes, guarded }));
    }
    absent.into_iter().for_each(|path| tree.learn(path, None));
    let root::Survey { root, include_dirs, reached, needs } = match include_dirs {
        Some(folders) => tree.follow(file, folders),
        None => tree.find_root(file),
    };
    Ok(Survey { root, include_dirs, reached, needs }.into_ts()?)
}
