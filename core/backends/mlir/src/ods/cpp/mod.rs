//! The C++ class that `-gen-op-decls` makes of an op: what its user calls, and what they must write.

mod accessors;
mod builders;
mod hooks;

pub use accessors::getter;

use serde::Serialize;
use ts_rs::TS;

use super::format::tree::Element;
use super::model::{Op, cpp_class};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MlirCpp")]
pub struct Cpp {
    /// With its namespace.
    pub class: String,
    pub accessors: Vec<String>,
    /// Each `build`. For each there is a `create` that takes a location in the place of the state.
    pub builders: Vec<String>,
    pub hooks: Vec<Hook>,
}

/// A function that MLIR declares or calls, and does not define.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MlirHook")]
pub struct Hook {
    pub signature: String,
    /// What in the op asks for it.
    pub cause: String,
}

pub fn describe(op: &Op<'_>, format: &[Element<'_>]) -> Cpp {
    let (accessors, builders) = (accessors::list(op), builders::list(op));
    let hooks = hooks::list(op, format, &accessors, &builders);
    Cpp { class: cpp_class(op.def), accessors, builders, hooks }
}

/// A type and a name, as C++ is written.
pub fn declare(ty: &str, name: &str) -> String {
    let ty = ty.split_whitespace().collect::<Vec<_>>().join(" ");
    format!("{ty}{}{name}", if ty.ends_with(['&', '*']) { "" } else { " " })
}
