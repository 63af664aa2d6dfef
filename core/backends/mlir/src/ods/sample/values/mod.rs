//! Finds a type or an attribute that a constraint admits.

mod attribute;
mod expression;
mod parametric;
mod predicate;
mod ty;

pub use attribute::{Constant, constant};
pub use expression::{bare_cpp, transform};
pub use parametric::{dialect_types, parametric_line};
pub use predicate::Test;
pub use ty::{Ty, candidates};
