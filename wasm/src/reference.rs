//! The reference of statements and operators.

use serde::Serialize;
use tdlab_core::reference;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct ReferenceEntry {
    pub name: String,
    pub usage: String,
    pub help: String,
}

/// The help that the editor shows, for every statement and operator.
#[wasm_bindgen(js_name = referenceEntries)]
pub fn reference_entries() -> Result<Vec<Ts<ReferenceEntry>>, JsError> {
    let entries = reference::entries().map(|reference::Entry { name, usage, help, .. }| ReferenceEntry {
        name,
        usage: usage.into(),
        help: help.into(),
    });
    Ok(entries.map(|entry| entry.into_ts()).collect::<Result<_, _>>()?)
}
