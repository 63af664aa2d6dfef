//! Makes a failed bounds check trap at once, with no message.
//!
//! The evaluator has a thousand of them. Without the calls that would word the panic, a browser's optimising
//! compiler is done sooner, which a first evaluation waits for.

use std::error::Error;

use walrus::{FunctionKind, Module};

/// Parts of the names of the standard library's functions that only word a panic.
const WORDING: [&str; 3] = ["panic_bounds_check", "slice_index_fail", "unwrap_failed"];

/// Empties those functions in a module that has its names. `wasm-opt` then drops the calls.
pub fn trap_at_once(path: &str) -> Result<(), Box<dyn Error>> {
    let mut module = Module::from_file(path)?;
    for function in module.funcs.iter_mut() {
        let name = function.name.as_deref().unwrap_or_default();
        if name.starts_with("core")
            && WORDING.iter().any(|part| name.ends_with(part))
            && let FunctionKind::Local(local) = &mut function.kind
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    Ok(module.emit_wasm_file(path)?)
}
