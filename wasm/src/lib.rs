//! The JavaScript face of `tdlab-core`, and nothing else.
//!
//! Results stay in the module's memory. Each view has a file here that adds its questions to [`Engine`].

mod api;
pub mod assist;
mod baseline;
pub mod diff;
mod engine;
mod files;
mod legality;
mod mve;
pub mod place;
pub mod problem;
pub mod records;
pub mod reference;
mod sdnode;
pub mod standalone;
pub mod why;

pub use engine::{Engine, Language, Progress, Settings, Step, Summary};

/// Faster and smaller than the standard library's.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
