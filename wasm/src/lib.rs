//! The JavaScript face of `tdlab-protocol`: one dispatch, and a clock.
//!
//! Results stay in the module's memory until a request asks for a piece. Without the feature `full`, the
//! module only evaluates and lists records.

use tdlab_protocol::Session;
use tdlab_wasm_bridge as bridge;
use wasm_bindgen::prelude::*;
use web_sys::{WorkerGlobalScope, js_sys};

/// Faster and smaller than the standard library's.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(typescript_custom_section)]
const SCHEMA: &str = tdlab_protocol::SCHEMA;

#[wasm_bindgen(typescript_custom_section)]
const TYPED_DISPATCH: &str = include_str!("dispatch.d.ts");

/// A session of the protocol.
#[wasm_bindgen]
pub struct Engine(Session);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: JsValue,
    ) -> Result<Engine, JsError> {
        console_error_panic_hook::set_once();
        Ok(Self(Session::new(bridge::settings(settings)?, now)))
    }

    #[wasm_bindgen(variadic, skip_typescript)]
    pub fn ask(&mut self, name: &str, arguments: JsValue) -> Result<JsValue, JsError> {
        Ok(bridge::ask(&mut self.0, name, arguments, false)?)
    }

    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = askWithNulls, variadic, skip_typescript)]
    pub fn ask_with_nulls(&mut self, name: &str, arguments: JsValue) -> Result<JsValue, JsError> {
        Ok(bridge::ask(&mut self.0, name, arguments, true)?)
    }
}

#[wasm_bindgen(variadic, skip_typescript)]
pub fn call(name: &str, arguments: JsValue) -> Result<JsValue, JsError> {
    Ok(bridge::call(name, arguments)?)
}

/// Whether this build has a request or a function of that name.
#[wasm_bindgen(js_name = isRequest)]
pub fn is_request(name: &str) -> bool {
    tdlab_protocol::is_request(name)
}

/// Windows, workers and Node all have `performance`.
fn now() -> f64 {
    js_sys::global().unchecked_into::<WorkerGlobalScope>().performance().map_or(0.0, |clock| clock.now())
}
