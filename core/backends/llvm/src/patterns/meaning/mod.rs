//! What the defs that a pattern names stand for, and the sets of types that they state.

pub mod operator;
pub mod signature;
pub mod types;

pub use operator::{Effects, Kind, Operator};
pub use types::{Declared, Table, Types};
