//! The protocol's requests, read from and written to JavaScript values.
//!
//! Generic code is compiled in the crate that names its types, at that crate's level of optimisation. So the
//! readers and writers of all requests are made here, and built for size. `tdlab-wasm` is built for speed,
//! since its level is also that of the allocator and of link-time optimisation.

use serde_wasm_bindgen::{Deserializer, Error, Serializer};
use tdlab_protocol::{Answer, Session, Settings};
use wasm_bindgen::JsValue;

const PLAIN: Serializer = Serializer::new().serialize_maps_as_objects(true);

// A function as short as these would otherwise be compiled in its caller's crate.
#[inline(never)]
pub fn settings(value: JsValue) -> Result<Settings, Error> {
    serde_wasm_bindgen::from_value(value)
}

/// With `has_nulls`, what is absent from the answer is `null`, and not `undefined`.
#[inline(never)]
pub fn ask(session: &mut Session, name: &str, arguments: JsValue, has_nulls: bool) -> Answer<JsValue> {
    session.ask(name, Deserializer::from(arguments), &PLAIN.serialize_missing_as_null(has_nulls))
}

#[inline(never)]
pub fn call(name: &str, arguments: JsValue) -> Answer<JsValue> {
    tdlab_protocol::call(name, Deserializer::from(arguments), &PLAIN)
}
