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
